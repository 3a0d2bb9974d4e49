"""`--variant`: the files of one game, which stand beside the others and outlast their rebuilds."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from precompute import memory
from shutbox import files
from shutbox.engine import game_files, solution, store
from shutbox.engine.game_files import GameFile
from shutbox.engine.graph import Graph, Layer
from shutbox.engine.outcomes import by_look_up
from shutbox.errors import TableError
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.game import Game
from shutbox.game.tiles import Array

_BYTES_BESIDE_A_RECORD = 110  # in memory, while it is solved
_SECONDS_BETWEEN_LINES = 10


class Table(NamedTuple):
    game: Game
    aim: Aim

    @classmethod
    def of(cls, games: Sequence[Game]) -> list["Table"]:
        return [cls(game, Aim(each)) for game in dict.fromkeys(games) for each in STORED_OBJECTIVES]

    @classmethod
    def named_in(cls, folder: Path) -> list["Table"]:
        return [cls(*key) for key in game_files.named_in(folder)]

    @classmethod
    def outdated_in(cls, folder: Path) -> list["Table"]:
        current = game_files.found_in(folder)
        return [table for table in cls.named_in(folder) if table not in current]

    @property
    def disk_bytes(self) -> int:
        return self.game.position_count * game_files.record_type(*self).itemsize

    @property
    def memory_bytes(self) -> int:
        solving = self.disk_bytes + self.game.position_count * _BYTES_BESIDE_A_RECORD
        return memory.PROCESS_BYTES + solving

    def path(self, folder: Path) -> Path:
        return game_files.path_of(folder, *self)

    def write(self, folder: Path) -> Path:
        game, aim = self
        graph = _Watched(game, f"{game.id} {aim.objective}")
        merits, policy = solution.merits_and_policy(graph, aim)

        def merit(positions: Array) -> Array:
            return merits[game.places[positions]]

        def dice_count(positions: Array) -> Array:
            graph.count(len(positions) * game.size // game.position_count)
            return policy.dice_count.take(game.places[positions])

        from_start = by_look_up(game, game.positions, merit, dice_count) if game.is_large else None
        files.replace(self.path(folder), game_files.content(game, aim, merits, policy, from_start))
        return self.path(folder)

    def intact_file(self, folder: Path) -> Path:
        """Raises `TableError` if it is missing, of another format, or fails a checksum."""
        path = self.path(folder)
        try:
            GameFile(path, *self).check()
        except FileNotFoundError:
            state = f"is not of format {store.FORMAT_VERSION}" if path.exists() else "is not built"
            raise TableError(f"{path} {state}. {store.cure(folder, self.game)}") from None
        return path


class _Watched(Graph):
    """It says now and then how far the work has come, which is counted as `Game.size` is."""

    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game)
        # Following a large game's play from the start is about as much work as solving it.
        self._name, self._done, self._total = name, 0, game.size * (1 + game.is_large)
        self._began = time.monotonic()
        self._due = self._began + _SECONDS_BETWEEN_LINES / 2

    def sweep(self) -> Iterator[Layer]:
        for layer in super().sweep():
            yield layer
            self.count(layer.choices.size + len(layer.leaves) - len(layer.places))

    def count(self, work: int) -> None:
        self._done += work
        if (now := time.monotonic()) >= self._due:
            share, self._due = self._done / self._total, now + _SECONDS_BETWEEN_LINES
            left = tqdm.format_interval((now - self._began) * (1 - share) / share)
            sys.stderr.write(f"{self._name}: {share:.0%}, about {left} left\n")
