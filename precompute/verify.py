"""Checking that stored tables are right, and not merely unchanged."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from precompute import jobs
from precompute.jobs import Job
from shutbox.engine import solver, store
from shutbox.engine.store import Arrays
from shutbox.engine.table import Table, average
from shutbox.game.aims import ONE
from shutbox.game.rules import dice_counts, throws, ways_to_throw
from shutbox.game.tiles import POSITIONS, Tiles, spell


def verify(folder: Path, todo: Sequence[Job]) -> None:
    """Raise `TableError` at the first wrong file."""
    sums = store.read_manifest(folder)
    for name, checksum in sums.items():
        store.read_file(folder / name, checksum)
    if missing := {job.name for job in todo} - set(map(store.table_name, sums)):
        raise store.damaged(folder / store.MANIFEST, f"it does not list {min(missing)}")
    for _ in jobs.run(partial(_verify_file, folder, sums), todo, "Verifying"):
        pass


def _verify_file(folder: Path, sums: dict[str, str], job: Job) -> None:
    name = next(name for name in sums if store.table_name(name) == job.name)
    stored = store.read_file(folder / name, sums[name])
    if fault := find_fault(job, stored):
        raise store.damaged(folder / name, fault)


def find_fault(job: Job, stored: Arrays) -> str | None:
    """What is wrong with a file's arrays, if anything."""
    solved = job.build(job.variant)
    if _layout(stored) != _layout(solved):
        return "its arrays have the wrong names, shapes or types"
    if job.build is not jobs.build_turn:
        # Solving a contest again works each value out from those that follow it. Floats may differ
        # in the last bits between processors.
        for name in solved:
            if not np.allclose(stored[name], solved[name], rtol=0, atol=10 * solver.TOLERANCE):
                return f"a value in {name} does not follow from its successors"
        return None
    for table in store.turn_tables(job.variant.rules, stored):
        for position in POSITIONS:
            if not _follows(table, position):
                return (
                    f"the entry for objective={table.aim.objective}, open={spell(position)} "
                    "does not follow from its successors"
                )
    return None


def _layout(arrays: Arrays) -> dict[str, object]:
    return {name: (array.shape, array.dtype.name) for name, array in arrays.items()}


def _follows(table: Table, position: Tiles) -> bool:
    """One step of the rules in plain integers, as the hints take it, without the solver."""
    rules, stuck = table.rules, table.stuck(position)
    best_moves = dict.fromkeys(throws(rules.moves), 0)
    options = []
    for count in dice_counts(rules.one_die, position):
        outcomes = []
        for throw, ways in ways_to_throw(rules.moves, count).items():
            best_moves[throw], figures = next(iter(table.ranked_moves(position, throw)), (0, stuck))
            outcomes.append((ways, figures))
        figures = average(outcomes)
        options.append((table.aim.merit(figures), count, figures))
    _, count, figures = max(options)
    return (
        table.figures(position) == (figures if position else stuck)
        and 0 <= table.score_part.item(position) < ONE
        and table.best_dice_count(position) == (count if position else None)
        and table.move[position].tolist() == list(best_moves.values())
    )
