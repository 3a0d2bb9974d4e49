"""Checking that stored tables are right, and not merely unchanged.

No table is built again. Each stored value is checked against the stored values that follow it.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from precompute import processes
from precompute.jobs import Job
from shutbox.contests.tables import ContestTable
from shutbox.engine import solo_files, solver, store
from shutbox.engine.library import Library
from shutbox.engine.solution import Solo
from shutbox.engine.store import Arrays
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles

_WRONG_LAYOUT = "its arrays have the wrong names, shapes or types"


def verify(folder: Path, todo: Sequence[Job], at_once: int) -> None:
    """Raise `TableError` at the first wrong file."""
    sums = store.read_manifest(folder)
    for name, checksum in sums.items():
        store.read_file(folder / name, checksum)
    if missing := {job.name for job in todo} - set(map(store.table_name, sums)):
        raise store.damaged(folder / store.MANIFEST, f"it does not list {min(missing)}")
    for _ in processes.run(partial(_verify_file, folder, sums), todo, "Verifying", at_once):
        pass


def _verify_file(folder: Path, sums: dict[str, str], job: Job) -> None:
    name = next(name for name in sums if store.table_name(name) == job.name)
    stored = store.read_file(folder / name, sums[name])
    if fault := find_fault(job, stored):
        raise store.damaged(folder / name, fault)


def find_fault(job: Job, stored: Arrays) -> str | None:
    """What is wrong with a file's arrays, if anything."""
    try:
        return (
            _contest_fault(job.contest, job.game, stored)
            if job.contest
            else _turn_fault(job.game, stored)
        )
    except (KeyError, IndexError, TypeError, ValueError):
        return _WRONG_LAYOUT


def _contest_fault(contest: ContestTable, game: Game, stored: Arrays) -> str | None:
    implied = contest.equations(Library(), game, stored)
    if _layout(stored) != _layout(implied):
        return _WRONG_LAYOUT
    for name in stored:
        # Floats may differ in the last bits between processors.
        if not np.allclose(stored[name], implied[name], rtol=0, atol=10 * solver.TOLERANCE):
            return f"a value in {name} does not follow from its successors"
    return None


def _layout(arrays: Arrays) -> dict[str, object]:
    return {name: (array.shape, array.dtype.name) for name, array in arrays.items()}


def _turn_fault(game: Game, stored: Arrays) -> str | None:
    for objective in STORED_OBJECTIVES:
        solo = solo_files.solo(game, Aim(objective), stored)
        if solo.policy.move.dtype.kind + solo.policy.dice_count.dtype.kind != "uu":
            return _WRONG_LAYOUT
        if fault := first_fault(solo, game.positions):
            return fault
    return None


def first_fault(solo: Solo, positions: Array) -> str | None:
    for position in positions.tolist():
        if not _follows(solo, position):
            return (
                f"the entry for objective={solo.stakes.aim.objective}, "
                f"open={solo.game.spell(position)} does not follow from its successors"
            )
    return None


def _follows(solo: Solo, position: Tiles) -> bool:
    """One step of the rules in plain integers, as the hints take it, without the solver."""
    game, stuck = solo.game, solo.stakes.ending(position)
    best_moves = dict.fromkeys(game.throws, 0)
    options = []
    for count in game.dice_counts(position) if position else ():
        ways, outlooks = game.ways_to_throw(count), []
        for throw in ways:
            best_moves[throw], outlook = next(iter(solo.ranked(position, throw)), (0, stuck))
            outlooks.append(outlook)
        options.append((solo.stakes.mean([*ways.values()], outlooks), count))
    if max(options, default=(stuck, 0)) != (solo.before(position), solo.dice_count(position) or 0):
        return False
    best = [*best_moves.values()]
    return game.is_large or best == solo.policy.move[solo.place(position), :, 0].tolist()
