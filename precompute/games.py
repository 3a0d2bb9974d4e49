"""`--variant`: the files of one game, which stand beside the others and outlast their rebuilds."""

import random
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from precompute import build, memory, processes, verify
from shutbox import files
from shutbox.engine import game_files, solution, store
from shutbox.engine.game_files import GameFile, LargeSolo
from shutbox.engine.graph import Graph, Layer
from shutbox.engine.outcomes import by_look_up
from shutbox.errors import TableError
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.game import Game
from shutbox.game.tiles import Array

_SAMPLE = 5000  # positions of a large game, whose figures `--verify` works out
_SPARE_BYTES = 1 << 16  # for each file's heading, and the rest of its last block
_BYTES_BESIDE_A_RECORD = 110  # in memory, while it is solved
_SECONDS_BETWEEN_LINES = 10


class Table(NamedTuple):
    game: Game
    aim: Aim

    @classmethod
    def of(cls, games: Sequence[Game]) -> list["Table"]:
        return [cls(game, Aim(each)) for game in dict.fromkeys(games) for each in STORED_OBJECTIVES]

    @classmethod
    def found_in(cls, folder: Path) -> list["Table"]:
        return [cls(*key) for key in game_files.named_in(folder)]

    @classmethod
    def outdated_in(cls, folder: Path) -> list["Table"]:
        current = game_files.found_in(folder)
        return [table for table in cls.found_in(folder) if table not in current]

    @property
    def disk_bytes(self) -> int:
        return self.game.position_count * game_files.record_type(*self).itemsize

    @property
    def memory_bytes(self) -> int:
        solving = self.disk_bytes + self.game.position_count * _BYTES_BESIDE_A_RECORD
        return memory.PROCESS_BYTES + solving

    def path(self, folder: Path) -> Path:
        return game_files.path_of(folder, *self)


def build_all(folder: Path, todo: Sequence[Table], only_if_needed: bool, at_once: int) -> None:
    """Raises `TableError` before it starts, if the folder is another program's or has no room."""
    build.listed_in(folder)
    if only_if_needed and not (todo := [each for each in todo if not _is_sound(folder, each)]):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with build.turn_at(folder):
        _remove_partial(folder)  # which a killed build has left
        needed = sum(table.disk_bytes + _SPARE_BYTES for table in todo)
        if (lacking := needed - shutil.disk_usage(folder).free) > 0:
            raise TableError(
                f"The tables need {in_bytes(needed)} of disk, which is {in_bytes(lacking)} more "
                f"than {folder} has free. Make room, or give --tables another folder."
            )
        peak = sum(memory.fitting((table.memory_bytes for table in todo), at_once))
        print(
            f"Building tables in {folder}. They need {in_bytes(needed)} of disk, and about "
            f"{in_bytes(peak)} of memory.",
            file=sys.stderr,
        )
        try:
            for _ in processes.run(partial(write, folder), todo, None, at_once):
                pass
        finally:
            _remove_partial(folder)


def write(folder: Path, table: Table) -> None:
    game, aim = table
    progress = _Progress(table)
    merits, policy = solution.merits_and_policy(_Watched(game, progress), aim)

    def merit(positions: Array) -> Array:
        return merits[game.places[positions]]

    def dice_count(positions: Array) -> Array:
        progress.add(len(positions) * game.size // game.position_count)
        return policy.dice_count.take(game.places[positions])

    from_start = by_look_up(game, game.positions, merit, dice_count) if game.is_large else None
    files.replace(table.path(folder), game_files.content(game, aim, merits, policy, from_start))


class _Progress:
    """It says now and then how far the work has come, which is counted as `Game.size` is."""

    def __init__(self, table: Table) -> None:
        self._name = f"{table.game.id} {table.aim.objective}"
        # Following a large game's play from the start is about as much work as solving it.
        self._done, self._total = 0, table.game.size * (1 + table.game.is_large)
        self._began = time.monotonic()
        self._due = self._began + _SECONDS_BETWEEN_LINES / 2

    def add(self, work: int) -> None:
        self._done += work
        if (now := time.monotonic()) >= self._due:
            share, self._due = self._done / self._total, now + _SECONDS_BETWEEN_LINES
            left = tqdm.format_interval((now - self._began) * (1 - share) / share)
            sys.stderr.write(f"{self._name}: {share:.0%}, about {left} left\n")


class _Watched(Graph):
    """Its sweep counts towards the progress."""

    def __init__(self, game: Game, progress: _Progress) -> None:
        super().__init__(game)
        self._progress = progress

    def sweep(self) -> Iterator[Layer]:
        for layer in super().sweep():
            yield layer
            self._progress.add(layer.choices.size + len(layer.leaves) - len(layer.places))


def verify_all(folder: Path, todo: Sequence[Table], at_once: int) -> None:
    """Raises `TableError` at the first file that is missing or wrong."""
    for _ in processes.run(partial(check, folder), todo, "Verifying", at_once):
        pass


def check(folder: Path, table: Table) -> None:
    """Every checksum, and figures against their successors: in a large game, those of a sample."""
    game, path = table.game, table.path(folder)
    try:
        file = GameFile(path, *table)
    except FileNotFoundError:
        state = f"is not of format {store.FORMAT_VERSION}" if path.exists() else "is not built"
        raise TableError(f"{path} {state}. {game_files.cure(folder, game)}") from None
    file.check()
    solo = file.solo()
    places: Sequence[int] = range(game.position_count)
    if isinstance(solo, LargeSolo):
        places = [0, *random.Random(0).sample(places, min(_SAMPLE, len(places))), places[-1]]
        _, score, shut = solo.stakes.figures(solo.before(game.start))
        chances = solo.from_start.chances
        found = sum(chances.values()), sum(map(int.__mul__, chances, chances.values()))
        if (*found, chances.get(0, 0)) != (solo.stakes.one, score, shut):
            raise file.damaged("the chances of its final scores do not fit its figures")
    if fault := verify.first_fault(solo, game.positions[places]):
        raise file.damaged(fault)


def _is_sound(folder: Path, table: Table) -> bool:
    with suppress(TableError, FileNotFoundError):
        GameFile(table.path(folder), *table).check()
        return True
    return False


def _remove_partial(folder: Path) -> None:
    for path in folder.glob(files.PARTIAL):
        path.unlink(missing_ok=True)


def in_bytes(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 0.1):.1f} MB"
