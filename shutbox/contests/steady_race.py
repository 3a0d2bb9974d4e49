"""A race in which every later choice ignores the other rows.

The rows are then independent. All that matters of one is its *course*, which is its chance of being
shut in each lap, and its final score if nobody shuts a row.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, log

import numpy as np

from shutbox.contests import steady, winners
from shutbox.engine import policies, solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.solver import Policy, TieBreak
from shutbox.errors import unanswerable
from shutbox.game.aims import LOWEST_SCORE
from shutbox.game.contest_rules import Stuck
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import checkpoint, paced

MAX_WORK = 2_600_000_000  # steps from a row to another, times the laps that they are followed for

# Rows are followed until each is this unlikely to be shut any later. The lap of a later finish
# matters only if a slower rival finishes about then, so the error is under a fiftieth of this.
_LATE = 1e-9
_BLOCK = 1 << 19  # figures worked on at once
_MOST_KEPT = 4 << 20  # figures; a longer course is worked out again for each standing


def policy(library: Library, game: Game, stuck: Stuck) -> Policy:
    """What a steady player does when he does not choose at random."""
    if stuck is Stuck.OUT:
        return library.solo(game, LOWEST_SCORE).policy
    return library.keep((_finisher, game), lambda: _finisher(library.graph(game)))


def outlooks(
    library: Library,
    game: Game,
    stuck: Stuck,
    skills: tuple[int, ...],
    rivals: tuple[Tiles, ...],
    scores: tuple[int, ...],
) -> tuple[Array, Array]:
    """[place, seat] -> its chance once the mover has left that row, and once he is stuck on it."""
    graph, players = library.graph(game), len(skills) + len(scores)
    paces = {skill: _Pace.of(library, game, stuck, skill) for skill in skills}
    own, rows = paces[skills[0]], game.places[list(rivals)]
    _check_work([own, *(paces[skill] for skill in {*skills[1:]})], stuck)

    # The rivals throw before the mover does again, so here he is the last seat. Beyond their
    # courses, one lap stands for all that are later, and one for never.
    courses = {
        skill: np.vstack([block[:, rows] for block in paces[skill].course(library)])
        for skill in {*skills[1:]}
    }
    chances = np.zeros((len(skills), max(map(len, courses.values()), default=0) + 2))
    for seat, skill in enumerate(skills[1:]):
        chances[seat, : len(courses[skill])] = courses[skill][:, seat]
        chances[seat, -1] = 1 - paces[skill].finishes[rows[seat]]
    by_lap = np.zeros((chances.shape[1], players))
    mover_last = winners.first(chances, mover=len(rivals))
    by_lap[:, : len(skills)] = np.roll(mover_last, 1, axis=1)  # which puts him first again

    never, if_mover_never_shuts = 1 - own.finishes[:, None], by_lap[-1]
    leaving, lap = never * if_mover_never_shuts, 0
    for block in paced(own.course(library)):
        # With `clip`, laps past the rivals' courses all read the one for later.
        leaving += block.T @ by_lap[:-1].take(range(lap, lap + len(block)), axis=0, mode="clip")
        lap += len(block)

    if stuck is Stuck.MISSES:
        leaving += never * chances[:-1, -1].prod() / players  # if no row is ever shut, they share
        ending = leaving
    else:
        by_score = _with_no_row_shut(library, game, skills, rivals, scores)
        leaving += steady.outlooks(library, game, skills[0], by_score)
        ending = if_mover_never_shuts + by_score[graph.score_index]
    leaving[0] = ending[0] = np.eye(players)[0]
    return leaving.clip(0, 1), ending.clip(0, 1)


def _with_no_row_shut(
    library: Library,
    game: Game,
    skills: tuple[int, ...],
    rivals: tuple[Tiles, ...],
    scores: tuple[int, ...],
) -> Array:
    """[the score index that the mover goes out on, seat] -> its chance of winning on scores."""
    possible, rows = library.scores(game), zip(skills[1:], rivals, strict=True)
    throwing = [steady.score_chances(library, game, skill, row) for skill, row in rows]
    chances = np.array([0 * possible, *throwing, *(possible == score for score in scores)], float)
    chances[:, 0] = 0
    shares = winners.lowest(chances, mover=0)
    shares[0] = 0
    return shares


@dataclass(frozen=True)
class _Pace:
    """How a steady player's row goes on. A *step* is a way that a throw can change a row."""

    game: Game
    stuck: Stuck
    skill: int
    finishes: Array  # [place] -> the chance that the row is ever shut
    laps: int  # about how many have to be followed
    step_count: int

    @staticmethod
    def of(library: Library, game: Game, stuck: Stuck, skill: int) -> "_Pace":
        """finishes = sum over moves of (chance * finishes after it) / (1 - chance of staying)"""

        def make() -> _Pace:
            finishes, slowest, count = (game.positions == 0).astype(float), 0.0, 0
            for places, leaves, chances in _steps(library, game, stuck, skill):
                here, owners = np.unique(places, return_inverse=True)
                stays = np.bincount(owners, chances * (leaves == places))
                moving = np.bincount(owners, chances * finishes[leaves])
                finishes[here] = moving / np.where(moving > 0, 1 - stays, 1)
                slowest = max(slowest, stays[moving > 0].max(initial=0))
                count += len(chances)
            waiting = ceil(log(_LATE, slowest)) if slowest else 0
            return _Pace(game, stuck, skill, finishes, game.start.bit_count() + waiting, count)

        return library.keep_fact((_Pace, game, stuck, skill), make)

    @property
    def nbytes(self) -> int:
        return self.finishes.nbytes

    def course(self, library: Library) -> Iterable[Array]:
        """[lap, place] -> the chance that the row is shut in that lap, in blocks of laps."""
        if self.laps * len(self.finishes) > _MOST_KEPT:
            return self._follow(library)
        key = "course", self.game, self.stuck, self.skill
        return library.keep_with_graphs(key, lambda: [*self._follow(library)])

    def _follow(self, library: Library) -> Iterator[Array]:
        """shut in lap t + 1 = sum over the steps of (chance * shut in lap t from where it leads)"""
        steps = _steps(library, self.game, self.stuck, self.skill)
        places, leaves, chances = map(np.concatenate, zip(*steps, strict=True))
        shut, block = (self.game.positions == 0).astype(float), []
        to_come = self.finishes - shut
        while to_come.max() > _LATE:
            checkpoint()
            shut = np.bincount(places, chances * shut.take(leaves), len(shut))
            to_come -= shut
            block.append(shut)
            if len(block) * len(shut) > _BLOCK:
                yield np.array(block)
                block = []
        yield np.array([*block, to_come])


def _steps(library: Library, game: Game, stuck: Stuck, skill: int) -> Iterator[tuple[Array, ...]]:
    """By layer, from the fewest tiles: where the steps lead from and to, and their chances."""
    graph, usual = library.graph(game), policy(library, game, stuck)
    for layer in graph.layers:
        places, chances = policies.loose_steps(graph, layer, usual, skill / 100)
        is_taken = (chances > 0) & ((stuck is Stuck.MISSES) | (layer.leaves != places))
        yield places[is_taken], layer.leaves[is_taken].astype(np.intp), chances[is_taken]


def _check_work(paces: list[_Pace], stuck: Stuck) -> None:
    if (work := sum(pace.step_count * pace.laps for pace in paces)) > MAX_WORK:
        raise unanswerable(
            "stuck",
            f"stuck={stuck} makes too long a race of this game: following every row to its end "
            f"takes {work:,} steps, and the limit is {MAX_WORK:,}. Choose a smaller board, fewer "
            "sides, fewer different skills, or stuck=out.",
        )


def _finisher(graph: Graph) -> Policy:
    """The play with the best chance of ever shutting a row, and then the fewest throws to do it.

    A miss only costs a turn. With m the chance of a move, and sums over the throws that have one,

        finishes = sum(chance * finishes after the move) / m
        speed = (sum(chance * speed after the move) - finishes) / m.
    """
    ties, decisions = TieBreak(graph.house_rank), []
    finishes = (graph.positions == 0).astype(float)[:, None]
    speed = np.zeros_like(finishes)  # minus the expected throws, counting a failure as none

    for layer in graph.layers:
        # A miss reads its own position, still at 0, and dividing by this allows for throwing again.
        moving = 1 - solver.miss_chances(graph, layer)
        moving[moving == 0] = np.finfo(float).eps

        by_edge = finishes.take(layer.leaves, axis=0)
        by_choice = layer.reduce(np.maximum, by_edge)
        by_dice = solver.throw_values(graph, layer, by_choice) / moving
        finishes[layer.places] = best = by_dice.max(axis=0)

        is_safest = by_edge >= solver.good_enough(by_choice).take(layer.owners, axis=0)
        by_edge = np.where(is_safest, speed.take(layer.leaves, axis=0), -np.inf)
        by_choice, leaves = solver.best_moves(layer, by_edge, ties)
        speeds = (solver.throw_values(graph, layer, by_choice) - best) / moving
        speeds[by_dice < solver.good_enough(best)] = -np.inf
        speed[layer.places], dice_count = solver.best_dice(layer, speeds, ties)
        decisions.append(solver.Decision(layer, leaves, dice_count))
    return Policy.of(graph, decisions)
