"""Scores add up over rounds, and the lowest total wins.

Matches and knockouts refuse games with large scores, so a score can be an array index.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from typing import Any, Self

import numpy as np

from shutbox.contests import steady, winners
from shutbox.contests.of_two import TRIES, OfTwo
from shutbox.contests.standing import added, share_if_lowest, two_seats
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import MAX_ROUNDS, MAX_TOTAL, ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import paced

_STORED_ROUNDS = 9
_UNLIKELY = steady.NEGLIGIBLE / 10
# In the unit of `Game.size`: for a round, and for each seat and total if it may be the last.
_WORK_TO_ADD, _WORK_TO_DECIDE = 800, 7


@dataclass(frozen=True)
class Match(OfTwo):
    totals: tuple[Any, ...]
    shut_box: ShutBox
    rounds_left: int = 0  # exactly one of these two is set
    until: int = 0

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def can_be_optimal(self) -> bool:
        if self.is_deciding or self.players > 2:
            return self.is_deciding
        if self.until:
            return self.is_affordable(TRIES * 2 * prod(self.cell[1:]) + self._top_score)
        return self.is_affordable((self.cell[0] - 1) ** 2 * self._top_score // 2)

    def won(self, score: Any) -> Any:
        totals = [*added(self.totals, self.seat, score)]
        is_last = sum(t >= self.until for t in totals) > 0 if self.until else self.rounds_left == 1
        share = share_if_lowest(totals.pop(self.seat - 1), totals)
        share = np.where(is_last & (self.seat == self.players), share, np.nan)
        return np.where((score == 0) & (self.shut_box == ShutBox.WINS), 1, share)

    def following(self, score: Any) -> Self:
        seat, totals = self.seat % self.players + 1, added(self.totals, self.seat, score)
        rounds_left = max(0, self.rounds_left - (seat == 1))
        return replace(self, seat=seat, totals=totals, rounds_left=rounds_left)

    def work(self, library: Library) -> int:
        work = super().work(library)
        for totals in self._round_ends(self._turns(library)) if self.until else ():
            work += _WORK_TO_ADD + _WORK_TO_DECIDE * self._in_reach(totals) * (self.players + 3)
        return work

    def shares(self, library: Library) -> Array:
        scores, mover = library.scores(self.game), self.seat - 1
        if self.basis == "optimal" and not self.is_deciding:  # where no later play is supposed
            return two_seats(self.chances(library), 2, mover, 1 - mover)

        shares = self._to_a_total(library) if self.until else self._of_fixed_length(library)
        if self.shut_box == ShutBox.WINS:
            shares[0] = np.eye(self.players)[mover]
        return shares[scores]

    # Perfect play. A cell is the seat and the points that each is short of `until`, or else the
    # turns left and the mover's lead.

    @property
    def kind(self) -> Hashable:
        return "match", self.shut_box, bool(self.until)

    @property
    def _top_score(self) -> int:
        return int(self.possible_scores[-1])

    def _widest_lead(self, rounds: int) -> int:
        """Any wider one is just as safe."""
        return max(rounds, _STORED_ROUNDS) * self._top_score + 1

    def _leads(self, rounds: int) -> Array:
        return np.arange(-self._widest_lead(rounds), self._widest_lead(rounds) + 1)

    def blank(self, library: Library) -> Array:
        if self.until:
            return np.full((2, MAX_TOTAL + 1, MAX_TOTAL + self._top_score + 1), np.nan)
        table = np.full((2 * MAX_ROUNDS + 1, len(self._leads(MAX_ROUNDS))), np.nan)
        if stored := TABLE.stored(library, self.game):
            table[self._stored_cells] = stored[self.shut_box]
        return table

    @property
    def _stored_cells(self) -> tuple[slice, Array]:
        return np.s_[: 2 * _STORED_ROUNDS], self._widest_lead(MAX_ROUNDS) + self._leads(0)

    @property
    def cell(self) -> tuple[Any, ...]:
        one, two = self.totals
        if self.until:  # once seat 1 is there, only the lead matters
            end = np.maximum(one, self.until)
            return self.seat - 1, end - one, end - two
        lead, widest = (two - one) * (3 - 2 * self.seat), self._widest_lead(self.rounds_left)
        middle = self._widest_lead(MAX_ROUNDS)
        return 2 * self.rounds_left + 1 - self.seat, middle + np.clip(lead, -widest, widest)

    def stages(self) -> Iterator[tuple[Self] | tuple[Self, Self]]:
        if not self.until:
            for turns in range(1, self.cell[0]):
                rounds, seat = (turns + 1) // 2, 1 + turns % 2
                totals = added((0, 0), 3 - seat, self._leads(rounds))
                yield (replace(self, seat=seat, totals=totals, rounds_left=rounds),)
            return
        end, (_, first, second) = self.until, self.cell
        leads = np.arange(1, second + self._top_score + 1)
        yield (replace(self, seat=2, totals=added((end, end), 2, -leads)),)
        for both in range(2, first + second + 1):
            own = np.arange(max(1, both - second), min(first, both - 1) + 1)
            opening = replace(self, seat=1, totals=(end - own, end - both + own))
            yield opening, opening.following(0)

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


def _table(library: Library, game: Game) -> Arrays:
    arrays = {}
    for rule in (ShutBox.SCORES_ZERO, ShutBox.WINS):
        match = Match(game, 1, (0, 0), rule, _STORED_ROUNDS)
        arrays[str(rule)] = rows = match.table(library)[match._stored_cells].copy()
        rows[0] = share_if_lowest(0, [match._leads(0)])  # where the match has ended
    return arrays


TABLE = ContestTable("match", _table, COMMON_VARIANTS.__contains__)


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
