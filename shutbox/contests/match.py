"""Scores add up over rounds, and the lowest total wins.

Matches and knockouts refuse games with large scores, so a score can be an array index.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from shutbox.contests import match_of_two, steady, winners
from shutbox.contests.standing import ScoredStanding, two_seats
from shutbox.contests.tables import COMMON_VARIANTS
from shutbox.engine.library import Library
from shutbox.game.contest_rules import ShutBox
from shutbox.game.tiles import Array
from shutbox.pacing import paced

_UNLIKELY = steady.NEGLIGIBLE / 10
# In the unit of `Game.size`: for a round, and for each seat and total if it may be the last.
_WORK_TO_ADD, _WORK_TO_DECIDE = 800, 7


@dataclass(frozen=True)
class Match(ScoredStanding):
    totals: tuple[int, ...]
    shut_box: ShutBox
    rounds_left: int = 0  # exactly one of these two is set
    until: int = 0

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def can_be_optimal(self) -> bool:
        is_short = 0 < self.rounds_left <= match_of_two.ROUNDS
        return is_short and self.players == 2 and self.game in COMMON_VARIANTS

    def terms(self) -> dict[str, object]:
        length = {"until": self.until} if self.until else {"rounds_left": self.rounds_left}
        return {"totals": self.totals, "seat": self.seat, **length, "shut_box": self.shut_box}

    def after(self, score: int) -> Self | None:
        totals = tuple(
            total + score * (seat == self.seat) for seat, total in enumerate(self.totals, 1)
        )
        if score == 0 and self.shut_box == ShutBox.WINS:
            return None
        if self.seat < self.players:
            return replace(self, seat=self.seat + 1, totals=totals)
        if self.rounds_left == 1 or 0 < self.until <= max(totals):
            return None
        return replace(self, seat=1, totals=totals, rounds_left=max(0, self.rounds_left - 1))

    def work(self, library: Library) -> int:
        work = super().work(library)
        for totals in self._round_ends(self._turns(library)) if self.until else ():
            work += _WORK_TO_ADD + _WORK_TO_DECIDE * self._in_reach(totals) * (self.players + 3)
        return work

    def shares(self, library: Library) -> Array:
        scores, mover = library.scores(self.game), self.seat - 1
        if self.basis == "optimal":
            lead = self.totals[1 - mover] - self.totals[mover]
            later_turns = 2 * self.rounds_left - self.seat
            wins = match_of_two.wins(library, self.game, self.shut_box, later_turns, lead)
            return two_seats(wins, 2, mover, 1 - mover)

        shares = self._to_a_total(library) if self.until else self._of_fixed_length(library)
        if self.shut_box == ShutBox.WINS:
            shares[0] = np.eye(self.players)[mover]
        return shares[scores]

    # Steady play. Both kinds of match give [the mover's score, seat] -> its chance.

    def _of_fixed_length(self, library: Library) -> Array:
        """Each final total is the present one, plus the sum of a known number of turns."""
        mover, rounds, turns = self.seat - 1, self.rounds_left, self._turns(library)
        top_score = turns.shape[1] - 1
        # A seat that is hopelessly behind is as lost when it is only just hopelessly behind.
        hopeless = rounds * top_score + 1
        behind = [min(total - min(self.totals), hopeless) for total in self.totals]
        sums = [
            steady.sum_chances(library, self.game, skill, self._adds_zero, rounds - (seat <= mover))
            for seat, skill in enumerate(self.every_skill)
        ]
        width = max(behind) + hopeless
        finals = np.array([_added(*each, width) for each in zip(sums, behind, strict=True)])
        own = behind[mover]
        is_lowest = winners.lowest(finals, mover).T[:, own : own + hopeless]
        later_seats = np.tile(range(self.players), rounds)[self.seat :]
        shares: Array = _mean_after(sums[mover], is_lowest).T + self._outright(turns, later_seats)
        return shares

    def _to_a_total(self, library: Library) -> Array:
        """From the last round back. A total below `until` is *short*.

        With the mover on the total t as a round ends, a seat's chance from then on is

            worth(t) = it is lowest - it is lowest and every total is short
                       + if t is short: it wins outright in the next round
                                        + mean of the next round's worth(t + his score)
        """
        mover, turns, seats = self.seat - 1, self._turns(library), np.arange(self.players)
        until, outright = self.until, self._outright(turns, seats)
        if _nobody_scores(turns):  # the match would go on for ever, so they share the win
            outright += 1 / self.players

        worth = np.zeros((self.players, until + turns.shape[1]))  # [seat, t]
        for totals in paced(reversed([*self._round_ends(turns)])):
            others_are_short = totals[:, :until].sum(axis=1).prod(where=seats != mover)
            in_later_rounds = _mean_after(turns[mover], worth)[:, :until]  # the next round's worth
            worth = self._won_as_round_ends(totals)
            worth[:, :until] += others_are_short * outright[:, None] + in_later_rounds

        own = self.totals[mover]
        in_this_round = self._outright(turns, seats[self.seat :])
        shares: Array = worth.T[own : own + turns.shape[1]] + in_this_round
        return shares

    def _won_as_round_ends(self, totals: Array) -> Array:
        """[seat, the mover's total] -> its chance to win as this round ends.

        It wins if it is lowest, unless every total is short, when the match goes on.
        """
        wins, width = np.zeros(totals.shape), totals.shape[1]
        if (least := width - self._in_reach(totals)) < width:
            in_reach, is_short = totals[:, least:], np.arange(least, width) < self.until
            both = np.array([in_reach, in_reach * is_short])
            is_lowest, is_lowest_and_all_short = winners.lowest(both, self.seat - 1).mT
            # `lowest` does not read the mover's row, so his being short is applied here.
            wins[:, least:] = is_lowest - is_lowest_and_all_short * is_short
        return wins

    def _round_ends(self, turns: Array) -> Iterator[Array]:
        """[seat, total] -> its chance as each round ends. Only short totals go on to the next.

        The mover's row is for a score of 0 now, with which the match lasts longest.
        """
        until, width = self.until, self.until + turns.shape[1]
        to_come = [*np.ones((self.seat, 1)), *turns[self.seat :]]
        now = [min(total, width - 1) for total in self.totals]
        totals = np.array([_added(*each, width) for each in zip(to_come, now, strict=True)])
        nobody_scores, add_turn = _nobody_scores(turns), partial(np.correlate, mode="full")
        backwards = turns[:, ::-1].copy()  # with which `correlate` is a quicker `convolve`
        for _ in paced(range(steady.MAX_LAPS)):
            yield totals
            short, totals = totals[:, :until], np.zeros(totals.shape)
            if short.sum(axis=1).prod() < steady.NEGLIGIBLE or nobody_scores:
                return
            totals[:, :-1] = [*map(add_turn, short, backwards)]
        raise steady.too_slow("until")

    def _in_reach(self, totals: Array) -> int:
        """How many of the highest totals matter. The lowest have been left behind.

        In a slow match, none does until some total has come within a turn of the end.
        """
        is_likely, top_score = totals.sum(axis=0) > _UNLIKELY, totals.shape[1] - 1 - self.until
        may_end = is_likely[max(0, self.until - top_score) :].any()
        return len(is_likely) - int(is_likely.argmax()) if may_end else 0

    @property
    def _adds_zero(self) -> bool:
        return self.shut_box != ShutBox.WINS

    def _turns(self, library: Library) -> Array:
        """[seat, score] -> its chance in a turn, unless that score wins outright."""
        game, skills = self.game, self.every_skill
        return np.array([steady.point_chances(library, game, s, self._adds_zero) for s in skills])

    def _outright(self, turns: Array, seats: Array) -> Array:
        """[seat] -> its chance to win by shutting the box, if these seats take turns."""
        shuts = (1 - turns.sum(axis=1)) * (not self._adds_zero)
        return np.bincount(seats, winners.first_to_shut(shuts[seats]), self.players).astype(float)


def _nobody_scores(turns: Array) -> bool:
    return bool(turns[:, 0].min() == 1)


def _added(points: Array, total: int, width: int) -> Array:
    """[total] -> its chance, once points with these chances are added to it."""
    after = np.zeros(width)
    after[total : total + len(points)] = points
    return after


def _mean_after(points: Array, worth: Array) -> Array:
    """[seat, t] -> the mean of `worth` at t + points, for each t that they cannot take past it."""
    return np.array([np.correlate(of_seat, points) for of_seat in worth])
