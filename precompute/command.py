"""The flags of `shutbox-precompute`, and what each does."""

import errno
from collections.abc import Sequence
from pathlib import Path

import click

from precompute import settings
from precompute.build import build, in_bytes
from precompute.games import Table
from precompute.jobs import all_jobs, cores
from precompute.verify import verify as verify_files
from shutbox.command import streams
from shutbox.engine import store
from shutbox.errors import QuestionError, TableError
from shutbox.game.game import MAX_BUILT_SIZE, Game
from shutbox.inputs import meaning, requests

_NAME = "shutbox-precompute"


@streams.guarded(_NAME)
def main() -> None:
    about = "Build only this built-in game, which may be a large one. It may repeat."
    settings.run(
        _NAME,
        _precompute,
        settings.tables(),
        click.Option(["--variant"], multiple=True, type=_game, metavar="ID", help=about),
        settings.value("--jobs", settings.whole(1, 256), cores(), "The most processes at once."),
        settings.switch("--verify", "Check the existing tables and build nothing."),
        settings.switch("--if-needed", "Build only what is missing, damaged or of another format."),
    )


def _precompute(
    tables: Path, variant: Sequence[Game], jobs: int, verify: bool, if_needed: bool
) -> None:
    """Build the Shut the Box tables."""
    if verify and if_needed:
        warning = "--if-needed is ignored, since --verify (SHUTBOX_VERIFY) builds nothing."
        click.echo(f"{_NAME}: {warning}", err=True)
    try:
        if verify:
            of_games = Table.of(variant) or Table.named_in(tables)
            only_games = variant or (not store.named_in_manifest(tables) and of_games)
            paths = [] if only_games else verify_files(tables, all_jobs(), jobs)
            paths += verify_files(tables, of_games, jobs)
        else:
            paths = build(tables, Table.of(variant) or all_jobs(), if_needed, jobs)
            if if_needed and not variant:
                build(tables, Table.outdated_in(tables), if_needed, jobs)
        size = in_bytes(sum(path.stat().st_size for path in paths))
    except TableError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from None
        raise click.ClickException(
            f"Cannot write tables in {tables}: {error.strerror or error}. Give --tables a writable "
            f"folder with {'room for them' if variant else '32 MB free'}."
        ) from None
    print(f"{len(paths)} table files, {size}, {'verified' if verify else 'ready'} in {tables}")


def _game(name: str) -> Game:
    try:
        game = meaning.any_game(requests.Rules.read({"variant": name}))
    except QuestionError as error:
        raise ValueError(error.faults[0].detail) from None
    if game is not game.base:
        raise ValueError(
            f"{game.id} is a custom game or has power-ups, and is solved on first use."
        )
    if game.size > MAX_BUILT_SIZE:
        raise ValueError(f"{game.id} has a size of {game.size:,}. The limit is {MAX_BUILT_SIZE:,}.")
    return game
