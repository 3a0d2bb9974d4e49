"""The first to win a number of rounds. A round with a tie for first counts for nobody.

A tied round is played again, so all that matters of later rounds is each seat's *edge*: its chance
of winning the next one that is decided. With two players the edge is the same at every score of
wins, because a tie is then always worth that same fraction of the way from a loss to a win.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from math import factorial
from typing import Any, Self

import numpy as np

from shutbox.contests import perfect_round, round, steady
from shutbox.contests.of_two import TRIES, OfTwo
from shutbox.contests.standing import ScoredStanding, two_seats
from shutbox.contests.winners import TieGoes
from shutbox.engine.library import Library
from shutbox.game.contest_rules import MAX_SKILL, ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array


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
    def wins(self) -> tuple[int, ...]:
        return tuple(self.wins_needed - need for need in self.needs)

    @property
    def can_be_optimal(self) -> bool:
        return self.players == 2 and (
            perfect_round.always_optimal_players(self.game) > 0
            or perfect_round.is_affordable(self.game, self.players, TRIES)
        )

    is_deciding = False  # the last seat can always tie

    def won(self, score: int) -> float:
        needs = self.following(score).needs
        return np.nan if all(needs) else float(not needs[self.seat - 1])

    def following(self, score: int) -> Self:
        scores = (*self.scores, score)
        if self.seat < self.players and (score or self.shut_box == ShutBox.SCORES_ZERO):
            return replace(self, seat=self.seat + 1, scores=scores)
        is_tied = scores.count(min(scores)) > 1
        needs = self.needs if is_tied else self._won_by(scores.index(min(scores)))
        return replace(self, seat=1, needs=needs, scores=())

    def _won_by(self, winner: int) -> tuple[int, ...]:
        return tuple(need - (seat == winner) for seat, need in enumerate(self.needs))

    def shares(self, library: Library) -> Array:
        # Each seat's chance of this round, by the mover's score index, and of a new one.
        if self.basis == "optimal" and not _is_sure_of_the_best(library, self.game):
            decider = _Decider(self.game, self.seat, 2 - self.seat, self.scores, self.shut_box)
            this_round = two_seats(decider.chances(library), 2, self.seat - 1, 2 - self.seat)
            edge = decider.table(library)[-1]
            opening = np.array([edge, 1 - edge])
        else:
            rules = self.every_skill, self.shut_box, TieGoes.TO_NOBODY
            winners = partial(round.played_steadily, library, self.game, *rules)
            first_seat = winners(())[0]
            opening = steady.score_chances(library, self.game, self.every_skill[0]) @ first_seat
            this_round = winners(self.scores)[0] if self.scores else first_seat
        if_tied = _series_shares(self.needs, opening)
        if_won = [_series_shares(self._won_by(seat), opening) for seat in range(self.players)]
        shares: Array = if_tied + this_round @ (np.array(if_won) - if_tied)
        return shares


def _is_sure_of_the_best(library: Library, game: Game) -> bool:
    """If so, steady play is perfect, and there may be no round that is ever decided."""
    at_random, at_best = (steady.score_chances(library, game, skill) for skill in (0, MAX_SKILL))
    return bool(at_best[at_random.nonzero()[0][0]] == 1)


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


class _Decider(round.Round, OfTwo):
    """A round of two that is played again while it is tied. The last cell is its start."""

    def won(self, score: Any) -> Any:
        share = super().won(score)
        return np.where(share % 1, np.nan, share)

    def following(self, score: Any) -> Self:
        return super().following(score) if self.later else replace(self, seat=1, later=1, scores=())

    @property
    def kind(self) -> Hashable:
        return "series", self.shut_box

    def blank(self, library: Library) -> Array:
        return np.full(len(self.possible_scores) + 1, np.nan)

    @property
    def cell(self) -> tuple[Any, ...]:
        return (self.possible_scores.searchsorted(self.scores[0] if self.scores else np.inf),)

    def stages(self) -> Iterator[tuple[Self, Self]]:
        start = replace(self, seat=1, later=1, scores=())
        yield start, start.following(self.possible_scores[:, None])
