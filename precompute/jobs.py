"""The usual table files, which are numpy archives that the manifest lists."""

import hashlib
import io
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from precompute import memory
from shutbox import files
from shutbox.contests import knockout, long_game, match, perfect_round, race_of_two
from shutbox.contests.tables import ContestTable
from shutbox.engine import solo_files, store
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import NAMED, VARIANTS
from shutbox.game.game import Game

_MAX_PROCESSES = 8
_TABLES = [module.TABLE for module in (perfect_round, match, knockout, long_game)]
_CONTESTS = {table.kind: table for table in (*_TABLES, *race_of_two.TABLES.values())}
# The slowest first, so that the processes end together.
_GAMES = [*reversed(VARIANTS), *NAMED.values()]


class Job(NamedTuple):
    game: Game
    kind: str = ""  # of a contest's table, or else empty

    @property
    def contest(self) -> ContestTable | None:
        return _CONTESTS.get(self.kind)

    @property
    def name(self) -> str:
        return self.contest.name(self.game) if self.contest else solo_files.name(self.game)

    @property
    def memory_bytes(self) -> int:
        return memory.PROCESS_BYTES

    def build(self) -> Arrays:
        return (
            self.contest.build(Library(), self.game)
            if self.contest
            else solo_files.arrays(self.game)
        )

    def write(self, folder: Path) -> Path:
        archive = io.BytesIO()
        np.savez_compressed(archive, allow_pickle=False, **self.build())
        path = folder / f"{self.name}.{hashlib.sha256(archive.getvalue()).hexdigest()[:12]}.npz"
        files.replace(path, archive.getvalue())
        return path

    def intact_file(self, folder: Path) -> Path:
        """Raises `TableError` if it is missing, of another format, or fails its checksum."""
        sums = store.read_manifest(folder)
        if not (name := store.by_table(sums).get(self.name)):
            raise store.damaged(folder / store.MANIFEST, f"it does not list {self.name}")
        store.checked_content(folder / name, sums[name])
        return folder / name


def turn_jobs() -> list[Job]:
    return [*dict.fromkeys(Job(solo_files.stored_as(game)) for game in reversed(_GAMES))]


def all_jobs() -> list[Job]:
    contests = (
        Job(table.shared_with(game), kind)
        for game in _GAMES
        for kind, table in _CONTESTS.items()
        if table.is_precomputed(game)
    )
    return [*dict.fromkeys(contests), *turn_jobs()]


def cores() -> int:
    """How many processes are worth running at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MAX_PROCESSES)
