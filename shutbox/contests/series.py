"""The first to win a number of rounds. A round with a tie for first counts for nobody.

A tied round is played again, so all that matters of later rounds is each seat's *edge*: its chance
of winning the next one that is decided. With two players the edge is the same at every score of
wins, because a tie is then always worth that same fraction of the way from a loss to a win.
"""

from dataclasses import dataclass, field, replace
from functools import reduce
from math import factorial
from typing import Self

import numpy as np

from shutbox.contests import perfect_round, round, steady
from shutbox.contests.standing import ScoredStanding, lowest_score_first
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.contests.winners import TieGoes
from shutbox.engine import policies, solver
from shutbox.engine.library import Library
from shutbox.engine.settling import settle
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array

_RULES = (ShutBox.WINS, ShutBox.SCORES_ZERO)
_USUAL_ESTIMATES = 4  # of an edge, before it settles


@dataclass(frozen=True)
class Series(ScoredStanding):
    needs: tuple[int, ...]  # the rounds that each seat has still to win
    wins_needed: int = field(compare=False)  # from the start, which changes no figure
    scores: tuple[int, ...]
    shut_box: ShutBox

    @property
    def players(self) -> int:
        return len(self.needs)

    @property
    def can_be_optimal(self) -> bool:
        return self.players == 2 and (
            perfect_round.always_optimal_players(self.game) > 0
            or perfect_round.is_affordable(self.game, self.players, _USUAL_ESTIMATES)
        )

    def terms(self) -> dict[str, object]:
        return {
            "wins_needed": self.wins_needed,
            "wins": tuple(self.wins_needed - need for need in self.needs),
            "scores": self.scores,
            "shut_box": self.shut_box,
        }

    def after(self, score: int) -> Self | None:
        scores = (*self.scores, score)
        if self.seat < self.players and (score or self.shut_box == ShutBox.SCORES_ZERO):
            return replace(self, seat=self.seat + 1, scores=scores)
        is_tied = scores.count(min(scores)) > 1
        needs = self.needs if is_tied else self._won_by(scores.index(min(scores)))
        return replace(self, seat=1, needs=needs, scores=()) if all(needs) else None

    def _won_by(self, winner: int) -> tuple[int, ...]:
        return tuple(need - (seat == winner) for seat, need in enumerate(self.needs))

    def shares(self, library: Library) -> Array:
        def winners(scores: tuple[int, ...]) -> Array:
            """[the mover's score index, seat] -> its chance of this round."""
            terms = self.every_skill, scores, self.shut_box, TieGoes.TO_NOBODY
            return round.played_steadily(library, self.game, *terms)[0]

        if self.basis == "optimal":
            table = TABLE.stored(library, self.game) or library.keep_arrays(
                (Series, self.game, self.shut_box),
                lambda: _solve(library, self.game, self.shut_box),
            )
            first_seat, opening = table[self.shut_box], table[f"{self.shut_box}_round"]
        else:
            first_seat = winners(())
            opening = steady.score_chances(library, self.game, self.every_skill[0]) @ first_seat
        # Under `optimal` a seat with a score before it is the last, so no skill is supposed.
        this_round = winners(self.scores) if self.scores else first_seat
        if_tied = _series_shares(self.needs, opening)
        if_won = [_series_shares(self._won_by(seat), opening) for seat in range(self.players)]
        shares: Array = if_tied + this_round @ (np.array(if_won) - if_tied)
        return shares


def _series_shares(needs: tuple[int, ...], round_chances: Array) -> Array:
    """[seat] -> its chance of the series, between two rounds.

    A seat that needs n wins takes the last round, after n - 1 wins of its own and some w(j), short
    of its need, for each other seat j. Those earlier rounds may come in any order:

        chance = edge * sum over all such w of (total of w)! * product of edge(j) ** w(j) / w(j)!
    """
    if not all(needs):
        return np.array([float(need == 0) for need in needs])
    if not round_chances.any():
        return np.full(len(needs), 1 / len(needs))
    edges = round_chances / round_chances.sum()
    # Term k is for k wins, so convolving the other seats' terms groups them by their total.
    terms = [
        np.array([edge**wins / factorial(wins) for wins in range(need)])
        for edge, need in zip(edges, needs, strict=True)
    ]
    shares = []
    for seat, need in enumerate(needs):
        others = reduce(np.convolve, terms[:seat] + terms[seat + 1 :])
        orders = [float(factorial(need - 1 + wins)) for wins in range(len(others))]
        shares.append(edges[seat] * terms[seat][-1] * (others @ orders))
    return np.array(shares)


def _one_round(library: Library, game: Game, shut_box: ShutBox, opening: Array) -> Arrays:
    """A round of two played perfectly, when later rounds go to the seats by the `opening` chances.

    It gives each seat's chance of the round: by the first seat's score index, and from the start.
    """
    graph, ties = library.graph(game), lowest_score_first(library, game)
    first, second = opening / opening.sum() if opening.any() else (0.5, 0.5)
    indices = np.arange(len(graph.scores))
    winners = np.empty((len(indices), 2))
    for to_beat in solver.batches(graph, indices):
        lower, higher = indices < to_beat[:, None], indices > to_beat[:, None]
        chances = policies.best_replies(graph, ties, lower + second * ~(lower | higher))
        winners[to_beat] = np.column_stack([(chances * higher).sum(1), (chances * lower).sum(1)])
    if shut_box == ShutBox.WINS:
        winners[0] = 1, 0
    worth = winners[:, 0] + first * (1 - winners.sum(axis=1))
    from_start = policies.best_replies(graph, ties, worth[None])[0] @ winners
    return {str(shut_box): winners, f"{shut_box}_round": from_start}


def _equations(library: Library, game: Game, known: Arrays) -> Arrays:
    rounds = (_one_round(library, game, rule, known[f"{rule}_round"]) for rule in _RULES)
    return {name: array for solved in rounds for name, array in solved.items()}


def _solve(library: Library, game: Game, shut_box: ShutBox) -> Arrays:
    solved: Arrays = {}

    def step(opening: Array) -> Array:
        solved.update(_one_round(library, game, shut_box, opening))
        return solved[f"{shut_box}_round"]

    settle(step, np.full(2, 0.5))
    return solved


def _build(library: Library, game: Game) -> Arrays:
    return {name: array for rule in _RULES for name, array in _solve(library, game, rule).items()}


TABLE = ContestTable("series", _build, _equations, COMMON_VARIANTS.__contains__)
