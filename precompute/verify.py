"""Checking that stored tables are right, and not merely unchanged.

A player's values are checked against the stored ones that follow them. A contest is solved again.
"""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from precompute import processes
from precompute.games import Table
from precompute.jobs import Job
from shutbox.contests.tables import ContestTable
from shutbox.engine import solo_files, solver, store
from shutbox.engine.game_files import GameFile, LargeSolo
from shutbox.engine.library import Library
from shutbox.engine.solution import Solo
from shutbox.engine.store import Arrays
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.game import Game
from shutbox.game.tiles import Tiles

_SAMPLE = 5000  # positions of a large game, whose figures are worked out
_WRONG_LAYOUT = "its arrays have the wrong names, shapes or types"


def verify(folder: Path, todo: Sequence[Job | Table], at_once: int) -> list[Path]:
    """The files' paths. Raises `TableError` at the first that is missing or wrong."""
    if any(isinstance(job, Job) for job in todo):  # a server reads all that the manifest lists
        for name, checksum in store.read_manifest(folder).items():
            store.checked_content(folder / name, checksum)
    return processes.run(partial(check, folder), todo, "Verifying", at_once)


def check(folder: Path, job: Job | Table) -> Path:
    path = job.intact_file(folder)
    if isinstance(job, Table):
        if fault := _solo_fault(GameFile(path, *job).solo()):
            raise store.damaged(path, fault, job.game)
    elif fault := find_fault(job, store.read_file(path, store.read_manifest(folder)[path.name])):
        raise store.damaged(path, fault)
    return path


def find_fault(job: Job, stored: Arrays) -> str | None:
    """What is wrong with an archive's arrays, if anything."""
    try:
        return (
            _contest_fault(job.contest, job.game, stored)
            if job.contest
            else _turn_fault(job.game, stored)
        )
    except (KeyError, IndexError, TypeError, ValueError):
        return _WRONG_LAYOUT


def _contest_fault(contest: ContestTable, game: Game, stored: Arrays) -> str | None:
    implied = contest.build(Library(), game)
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
        if fault := _solo_fault(solo):
            return fault
    return None


def _solo_fault(solo: Solo) -> str | None:
    game = solo.game
    places: Sequence[int] = range(game.position_count)
    if isinstance(solo, LargeSolo):
        places = [0, *random.Random(0).sample(places, min(_SAMPLE, len(places))), places[-1]]
        _, score, shut = solo.stakes.figures(solo.before(game.start))
        chances = solo.from_start.chances
        found = sum(chances.values()), sum(map(int.__mul__, chances, chances.values()))
        if (*found, chances.get(0, 0)) != (solo.stakes.one, score, shut):
            return "the chances of its final scores do not fit its figures"
    for position in game.positions[places].tolist():
        if not _follows(solo, position):
            entry = f"objective={solo.stakes.aim.objective}, open={game.spell(position)}"
            return f"the entry for {entry} does not follow from its successors"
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
