"""Scores add up over rounds, and the lowest total wins.

Matches and knockouts refuse games with large scores, so a score can be an array index.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from shutbox.contests import steady
from shutbox.contests.standing import ScoredStanding, two_seats
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint

TABLE_ROUNDS = 9

_BLOCK_ROUNDS = 6  # that are followed at once
_BLOCK_SCORES = 64  # a game with fewer scores has lighter rounds, and a block takes more of them
_LEVEL = 2e-15  # chances this close differ by little more than their rounding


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
        is_short = 0 < self.rounds_left <= TABLE_ROUNDS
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

    def shares(self, library: Library) -> Array:
        scores = library.graph(self.game).scores
        if self.basis == "optimal":
            lead = self.totals[2 - self.seat] - self.totals[self.seat - 1]
            later = TABLE.of(library, self.game)[self.shut_box][2 * self.rounds_left - self.seat]
            wins = _wins_after(later, scores, np.array([lead]), self.shut_box)
            return two_seats(wins[:, 0], 2, self.seat - 1, 2 - self.seat)

        turn, outright = steady.point_chances(library, self.game), 0.0
        if self.shut_box == ShutBox.WINS:
            outright, turn[0] = turn[0], 0
        shares = (self._play_until if self.until else self._play_rounds)(turn, outright)
        if self.shut_box == ShutBox.WINS:
            shares[0] = np.arange(self.players) == self.seat - 1
        return shares[scores]

    def _play_rounds(self, turn: Array, outright: float) -> Array:
        """[the mover's score, seat]. `turn` leaves out the scores that win outright."""
        players, top_score = len(self.totals), len(turn) - 1
        full_rounds = np.ones(1)
        for _ in range(self.rounds_left - 1):
            full_rounds = np.convolve(full_rounds, turn)
        one_more = np.convolve(full_rounds, turn)

        # A seat that is hopelessly behind is as lost when it is only just hopelessly behind.
        hopeless = self.rounds_left * top_score + 1
        behind = [min(total - min(self.totals), hopeless) for total in self.totals]
        width = max(behind) + hopeless
        others = [
            _shifted(one_more if seat >= self.seat else full_rounds, behind[seat], width)
            for seat in self._other_seats()
        ]
        own = behind[self.seat - 1]
        mover = [_shifted(full_rounds, own + score, width) for score in range(len(turn))]
        shares: Array = np.einsum("ct,wt->cw", mover, self._lowest(np.array(others)))

        later_turns = np.arange(self.rounds_left * players - self.seat)
        first_to_shut = outright * (1 - outright) ** later_turns
        return shares + np.bincount((self.seat + later_turns) % players, first_to_shut, players)

    def _play_until(self, turn: Array, outright: float) -> Array:
        """As `_play_rounds`, for as many rounds as the match may go on."""
        steady.check_pace(turn, self.until - max(self.totals), "until")
        players, until, width = self.players, self.until, self.until + len(turn)
        first_to_shut = outright * (1 - outright) ** np.arange(players)
        # [total before a turn, points past the end after it] -> its chance
        crossing = _shifts(_shifted(turn, 0, width))[:until, until:].copy()
        blocks = self._running_totals(turn)
        totals = next(blocks)
        others, mover = np.split(totals[0], [players - 1])  # the present round
        shares: Array = mover @ self._decided(others, until).T
        shares[:, self.seat :] += first_to_shut[: players - self.seat]
        while True:
            checkpoint()
            short = totals[..., :until]
            others_short, mover_short = np.split(short[:-1].sum(axis=2), [players - 1], axis=1)
            goes_on = mover_short * others_short.prod(axis=1, keepdims=True)  # [round, his score]
            shares += np.outer(goes_on.sum(axis=0), first_to_shut)
            # In a slow match, many rounds pass before any total comes near the end.
            if totals[1:, :, until:].sum() > steady.NEGLIGIBLE:
                # Later on, the lowest totals are left behind and can be cut off.
                least = (short[0].sum(axis=0) > steady.NEGLIGIBLE).argmax()
                shares += self._later_rounds(short[..., least:], crossing[least:])
            if turn[0] == 1:  # nobody will ever score again
                shares += goes_on[-1, :, None] / players
            if turn[0] == 1 or goes_on[-1].max() < steady.NEGLIGIBLE:
                return shares
            totals = next(blocks)

    def _running_totals(self, turn: Array) -> Iterator[Array]:
        """[round, row, total] -> its chance as that round ends, were the match never to stop.

        There is a row for each other seat, then one for each score that the mover may now take.
        Rounds come a block at a time, and a block begins with the last round of the one before.
        """
        width, own, seats = self.until + len(turn), self.totals[self.seat - 1], self._other_seats()
        now = [min(self.totals[seat], width - 1) for seat in seats] + [*range(own, own + len(turn))]
        is_to_play = [seat >= self.seat for seat in seats] + [False] * len(turn)
        rounds = _BLOCK_ROUNDS + _BLOCK_SCORES // len(turn)
        # The points that further turns add. Those still to play in a round take one turn more.
        added = [_shifted(np.ones(1), 0, width), _shifted(turn, 0, width)]
        turns_taken = np.add.outer(range(rounds + 1), is_to_play)  # [round, row] -> index in added
        while True:
            for _ in range(rounds):
                added.append(np.convolve(added[-1], turn)[:width])
            yield _shifts(np.array(added))[turns_taken, now]
            del added[:rounds]

    def _later_rounds(self, short: Array, crossing: Array) -> Array:
        """[the mover's score, seat] -> its chance to win in a block's rounds after the first.

        Totals only rise, so one that is short always was. One past the end has just crossed it.
        """
        others, mover = np.split(short, [self.players - 1], axis=1)
        ends, short_totals = np.dstack([others[1:], others[:-1] @ crossing]), short.shape[-1]
        if_short, if_past = np.split(self._decided(ends, short_totals).mT, [short_totals], axis=1)
        shares: Array = (mover[1:] @ if_short + mover[:-1] @ (crossing @ if_past)).sum(axis=0)
        return shares

    def _decided(self, others: Array, short_totals: int) -> Array:
        """As `_lowest`, but nobody wins while everyone has one of the first, short totals."""
        shares = self._lowest(others)
        shares[..., :short_totals] -= self._lowest(others[..., :short_totals])
        return shares

    def _other_seats(self) -> list[int]:
        return [seat for seat in range(len(self.totals)) if seat != self.seat - 1]

    def _lowest(self, others: Array) -> Array:
        """[..., seat, the mover's total] -> its chance of the lowest total."""
        by_seat = np.argsort([self.seat - 1, *self._other_seats()])
        return steady.shares_by_total(others).take(by_seat, axis=-2)


def _shifted(chances: Array, by: int, width: int) -> Array:
    row = np.zeros(width)
    row[by : by + len(chances)] = chances
    return row


def _shifts(chances: Array) -> Array:
    """[..., points, total] -> its chance once those points are added. It is a view."""
    padded = np.concatenate([np.zeros_like(chances), chances], axis=-1)
    return sliding_window_view(padded, chances.shape[-1], axis=-1)[..., ::-1, :]


def _work_back(library: Library, game: Game, known: Arrays | None = None) -> Arrays:
    """For two players, the mover's chance as [turns left, lead]. A lead of 0 is mid-row.

    Each row is worked out from the one before, which is taken from `known` if it is given.
    """
    graph = library.graph(game)
    scores = graph.scores
    widest = TABLE_ROUNDS * scores[-1] + 1
    leads = np.arange(-widest, widest + 1)
    arrays = {}
    for shut_box in (ShutBox.SCORES_ZERO, ShutBox.WINS):
        rows = [(1 + np.sign(leads)) / 2]
        for turns in range(1, 2 * TABLE_ROUNDS):
            next_turn = known[shut_box][turns - 1] if known else rows[-1]
            least, most = _leads_that_matter(next_turn, scores[-1])
            row = []
            for some in solver.batches(graph, np.arange(least, most + 1)):
                payoff = _wins_after(next_turn, scores, some, shut_box)[graph.score_index]
                row.append(solver.values(graph, payoff)[-1])
            rows.append(np.concatenate(row)[leads.clip(least, most) - least])
        arrays[str(shut_box)] = np.array(rows)
    return arrays


def _leads_that_matter(next_turn: Array, top_score: int) -> tuple[int, int]:
    """Past these, every score leads to where the next turn's row is level, and so this row is."""
    widest = len(next_turn) // 2
    first = np.flatnonzero(abs(next_turn - next_turn[0]) > _LEVEL)[0] - widest
    last = np.flatnonzero(abs(next_turn - next_turn[-1]) > _LEVEL)[-1] - widest
    return max(-widest, -last - 1), min(widest, top_score - first + 1)


TABLE = ContestTable("match", _work_back, _work_back, COMMON_VARIANTS.__contains__)


def _wins_after(next_turn: Array, scores: Array, leads: Array, shut_box: ShutBox) -> Array:
    """[score, lead] -> the mover's chance, from the other player's by lead in the next turn."""
    wins: Array = 1 - next_turn.take(len(next_turn) // 2 + scores[:, None] - leads, mode="clip")
    if shut_box == ShutBox.WINS:
        wins[0] = 1
    return wins
