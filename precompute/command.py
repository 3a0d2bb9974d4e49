"""The flags of `shutbox-precompute`, and what each does."""

import argparse
import errno
from pathlib import Path

from precompute import games
from precompute.build import build, listed_in
from precompute.jobs import all_jobs, cores
from precompute.options import Options, warn, whole
from precompute.verify import verify
from shutbox.command import streams
from shutbox.engine import store
from shutbox.errors import QuestionError, TableError
from shutbox.game.game import MAX_BUILT_SIZE, Game
from shutbox.inputs import meaning, requests


@streams.guarded("shutbox-precompute")
def main() -> None:
    options = Options("shutbox-precompute", description="Build the Shut the Box tables.")
    options.tables()
    about = "build only this built-in game, which may be a large one; it may repeat"
    options.add_argument("--variant", action="append", type=_game, metavar="ID", help=about)
    options.value("--jobs", whole(1, 256), cores(), "the most processes that solve at once")
    options.switch("--verify", "check the existing tables and build nothing")
    options.switch("--if-needed", "build only what is missing, damaged or of another format")
    chosen = options.parse_args()
    if chosen.verify and chosen.if_needed:
        warn(options, "--if-needed is ignored, since --verify (SHUTBOX_VERIFY) builds nothing.")
    folder = chosen.tables
    try:
        paths = _verify(folder, chosen) if chosen.verify else _build(folder, chosen)
        size = sum(path.stat().st_size for path in paths)
    except TableError as error:
        options.fail(str(error))
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from None
        options.fail(
            f"Cannot write tables in {folder}: {error.strerror or error}. Give --tables a writable "
            f"folder with {'room for them' if chosen.variant else '32 MB free'}."
        )
    state = "verified" if chosen.verify else "ready"
    print(f"{len(paths)} table files, {games.in_bytes(size)}, {state} in {folder}")


def _build(folder: Path, chosen: argparse.Namespace) -> list[Path]:
    if chosen.variant:
        tables = games.Table.of(chosen.variant)
        games.build_all(folder, tables, chosen.if_needed, chosen.jobs)
        return [table.path(folder) for table in tables]
    build(folder, all_jobs(), chosen.if_needed, chosen.jobs)
    if chosen.if_needed:
        games.build_all(folder, games.Table.outdated_in(folder), True, chosen.jobs)
    return [folder / name for name in store.read_manifest(folder)]


def _verify(folder: Path, chosen: argparse.Namespace) -> list[Path]:
    """Without --variant, all that the folder has."""
    tables = games.Table.of(chosen.variant) if chosen.variant else games.Table.found_in(folder)
    paths = [table.path(folder) for table in tables]
    if not chosen.variant and (listed_in(folder) or not tables):
        verify(folder, all_jobs(), chosen.jobs)
        paths += [folder / name for name in store.read_manifest(folder)]
    if tables:
        games.verify_all(folder, tables, chosen.jobs)
    return paths


def _game(name: str) -> Game:
    try:
        game = meaning.any_game(requests.Rules.read({"variant": name}))
    except QuestionError as error:
        raise argparse.ArgumentTypeError(error.faults[0].detail) from None
    if game.is_custom:
        raise argparse.ArgumentTypeError(f"{game.id} is a custom game, and is solved on first use.")
    if game.size > MAX_BUILT_SIZE:
        raise argparse.ArgumentTypeError(
            f"{game.id} has a size of {game.size:,}, and the limit is {MAX_BUILT_SIZE:,}."
        )
    return game
