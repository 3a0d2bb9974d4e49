"""A race in which every later choice ignores the other rows.

The rows are then independent, and all that matters of one is its chance of being still open after
each number of throws, and, if nobody shuts a row, its final score.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, log

import numpy as np

from shutbox.contests import steady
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

MAX_WORK = 1_000_000_000  # positions, times throws of the dice, times the turns to follow

# Rows are followed until each is this unlikely to be shut any later. The order of later finishes
# matters only if there are two, so the error is about the square of this.
_LATE = 1e-7
_BLOCK = 1 << 19  # figures worked on at once
_MOST_KEPT = 3 << 20  # figures; a longer course is worked out again for each standing


@dataclass(frozen=True)
class Pace:
    """How a steady player's row goes on, by its place."""

    policy: Policy
    leaves: Array  # [throw, place] -> the place after it, or 0 if it puts the player out
    finishes: Array  # [place] -> the chance that the row is ever shut
    turns: int  # about how many have to be followed

    @staticmethod
    def of(library: Library, game: Game, stuck: Stuck) -> "Pace":
        return library.keep((Pace, game, stuck), lambda: _pace(library, game, stuck))

    @property
    def nbytes(self) -> int:
        return self.policy.nbytes + self.leaves.nbytes + self.finishes.nbytes

    def course(self, graph: Graph) -> Iterator[Array]:
        """[turns, place] -> the chance that the row is not yet shut, and at last that it never is.

        It comes in blocks, each starting with the last line of the one before.
        """
        chances = (graph.chances.T / graph.ways).take(self.policy.dice_count[:, 0], axis=1)
        late = self.finishes * (graph.positions > 0)  # the chance of being shut, but not yet
        block = [late]
        while late.max() > _LATE:
            checkpoint()
            late = np.einsum("tp,tp->p", chances, late.take(self.leaves))
            block.append(late)
            if len(block) * len(late) > _BLOCK:
                yield np.array(block) + (1 - self.finishes)
                block = [late]
        yield np.array([*block, 0 * late]) + (1 - self.finishes)


class _Course(list[Array]):
    @property
    def nbytes(self) -> int:
        return sum(block.nbytes for block in self)


def outlooks(
    library: Library, game: Game, stuck: Stuck, rivals: tuple[Tiles, ...], scores: tuple[int, ...]
) -> tuple[Array, Array]:
    """[place, seat] -> its chance once the mover has left that row, and once he is stuck on it."""
    pace = Pace.of(library, game, stuck)
    players, rows = 1 + len(rivals) + len(scores), game.places[list(rivals)]
    leaving = np.zeros((len(pace.finishes), players))
    without_mover = np.zeros(players)
    for block in paced(_course(library, game, stuck, pace)):
        weights = _first_to_finish(block[:, rows].T, players)
        leaving += np.einsum("tp,st->sp", block, weights).T
        without_mover += weights.sum(axis=1)

    if stuck is Stuck.MISSES:
        leaving += (1 - pace.finishes[:, None]) * (1 - pace.finishes[rows]).prod() / players
        ending = leaving
    else:
        graph = library.graph(game)
        by_score = _lowest_score(graph, pace.policy, rivals, scores)
        leaving += policies.follow(graph, pace.policy, by_score)
        ending = without_mover + by_score
    leaving[0] = ending[0] = np.eye(players)[0]
    return leaving.clip(0, 1), ending.clip(0, 1)


def _course(library: Library, game: Game, stuck: Stuck, pace: Pace) -> Iterable[Array]:
    work, figures = pace.turns * pace.leaves.size, pace.turns * len(pace.finishes)
    if work > MAX_WORK:
        raise unanswerable(
            "stuck",
            f"stuck={stuck} makes too long a race of this game: {len(pace.finishes):,} positions "
            f"times {len(game.throws)} throws times {pace.turns:,} turns to follow pass the limit "
            f"of {MAX_WORK:,}. Choose a smaller board, fewer sides, or stuck=out.",
        )

    if figures > _MOST_KEPT:
        return pace.course(library.graph(game))
    return library.keep((_Course, game, stuck), lambda: _Course(pace.course(library.graph(game))))


def _first_to_finish(rivals: Array, players: int) -> Array:
    """[seat, turns] -> its chance of shutting a row first, for each unit of the mover's course.

    `rivals` is their courses, as [rival, turns]. In each turn they throw before the mover.
    """
    before, after = rivals[:, :-1], rivals[:, 1:]
    others_open = steady.products_before(after) * steady.products_before(before[::-1])[::-1]
    weights = np.zeros((players, rivals.shape[1]))
    weights[1 : 1 + len(rivals), :-1] = (before - after) * others_open
    weights[0] = np.diff(after.prod(axis=0), prepend=0, append=0)
    return weights


def _lowest_score(
    graph: Graph, policy: Policy, rivals: tuple[Tiles, ...], scores: tuple[int, ...]
) -> Array:
    """[the place that the mover goes out on, seat] -> its chance of winning with no row shut."""
    throwing = [policies.score_chances(graph, policy, row)[:, 0] / graph.one for row in rivals]
    others = np.array([*throwing, *(graph.scores == score for score in scores)], float)
    others[:, 0] = 0
    shares = steady.shares_by_total(others).T
    shares[0] = 0
    return shares.take(graph.score_index, axis=0)


def _pace(library: Library, game: Game, stuck: Stuck) -> Pace:
    graph = library.graph(game)
    is_shut = (graph.positions == 0).astype(float)[:, None]
    if stuck is Stuck.MISSES:
        finishes, policy = _finisher(graph, is_shut)
    else:
        policy = library.solo(game, LOWEST_SCORE).policy
        finishes = policies.follow(graph, policy, is_shut)

    places = np.arange(len(graph.positions))
    leaves = policies.leaves_of(graph, places, policy.move[:, :, 0])
    if stuck is Stuck.OUT:
        leaves[policy.move[:, :, 0] == 0] = 0
    stays = graph.chances[policy.dice_count[:, 0]] * (leaves == places[:, None])
    slowest = stays.sum(axis=1)[finishes[:, 0] > 0].max() / graph.ways
    turns = game.board + (ceil(log(_LATE, slowest)) if slowest else 0)
    return Pace(policy, np.ascontiguousarray(leaves.T, np.intp), finishes[:, 0], turns)


def _finisher(graph: Graph, is_shut: Array) -> tuple[Array, Policy]:
    """The best chance of ever shutting each row, and the play that takes the fewest throws to.

    A miss only costs a turn. With m the chance of a move, and sums over the throws that have one,

        finishes = sum(chance * finishes after the move) / m
        speed = (sum(chance * speed after the move) - finishes) / m.
    """
    finishes, ties, decisions = is_shut.copy(), TieBreak(graph.house_rank), []
    speed = np.zeros_like(is_shut)  # minus the expected throws, counting a failure as none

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
    return finishes, Policy.of(graph, decisions)
