"""Scores add up over rounds, and the lowest total wins.

Matches and knockouts refuse digital scoring, so their scores run from 0 without a gap and serve
as array indices.
"""

from dataclasses import dataclass

import numpy as np

from shutbox import answers
from shutbox.contests import advice, standings, steady
from shutbox.engine import graph, solver
from shutbox.engine.graph import Array
from shutbox.engine.store import Arrays, Tables
from shutbox.errors import unanswerable
from shutbox.game.contest_rules import ShutBox, has_full_tables, stored_as
from shutbox.game.rules import Variant
from shutbox.inputs.schemas import Query

TABLE_ROUNDS = 9


@dataclass(frozen=True)
class Match:
    totals: tuple[int, ...]
    seat: int
    shut_box: ShutBox
    rounds_left: int = 0  # exactly one of these two is set
    until: int = 0

    def basis(self, variant: Variant) -> answers.Basis:
        is_stored = len(self.totals) == 2 and 0 < self.rounds_left <= TABLE_ROUNDS
        return "optimal" if is_stored and has_full_tables(variant) else "steady"

    def stakes(self, tables: Tables, variant: Variant, basis: answers.Basis) -> advice.Stakes:
        if basis == "optimal":
            shares = self._optimal_shares(tables.files[file_name(variant)][self.shut_box], variant)
        else:
            shares = self._steady_shares(steady.score_chances(tables, variant))
        return advice.by_score(tables, variant, basis, self.seat, shares)

    def _optimal_shares(self, table: Array, variant: Variant) -> Array:
        scores, _ = graph.distinct_scores(variant.rules.scoring, variant.board)
        lead = self.totals[2 - self.seat] - self.totals[self.seat - 1]
        later_turns = 2 * self.rounds_left - self.seat
        wins = _wins_after(table[later_turns], scores, np.array([lead]), self.shut_box)
        return standings.two_seats(wins[:, 0], 2, self.seat - 1, 2 - self.seat)

    def _steady_shares(self, chances: Array) -> Array:
        turn = chances.copy()
        outright = 0.0
        if self.shut_box == ShutBox.WINS:
            outright, turn[0] = turn[0], 0
        play_out = self._play_until if self.until else self._play_rounds
        shares = play_out(turn, outright)
        if self.shut_box == ShutBox.WINS:
            shares[0] = np.arange(len(self.totals)) == self.seat - 1
        return shares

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
        shares = self._lowest(np.array(others), np.array(mover))

        later_turns = np.arange(self.rounds_left * players - self.seat)
        first_to_shut = outright * (1 - outright) ** later_turns
        return shares + np.bincount((self.seat + later_turns) % players, first_to_shut, players)

    def _play_until(self, turn: Array, outright: float) -> Array:
        """As `_play_rounds`, one round at a time for as long as the match may go on."""
        players, width = len(self.totals), self.until + len(turn)
        totals, certain = [min(total, width - 1) for total in self.totals], np.ones(1)
        others = np.array(
            [
                _shifted(turn if seat >= self.seat else certain, totals[seat], width)
                for seat in self._other_seats()
            ]
        )
        own = totals[self.seat - 1]
        mover = np.array([_shifted(certain, own + score, width) for score in range(len(turn))])

        first_to_shut = outright * (1 - outright) ** np.arange(players)
        shares = np.zeros((len(turn), players))
        shares[:, self.seat :] = first_to_shut[: players - self.seat]
        while True:
            # The round decides the match unless every total is still short.
            shares += self._lowest(others, mover)
            others, mover = others[:, : self.until], mover[:, : self.until]
            goes_on = mover.sum(axis=1) * others.sum(axis=1).prod()
            if goes_on.max() < steady.NEGLIGIBLE:
                return shares
            shares += np.outer(goes_on, first_to_shut) - self._lowest(others, mover)
            others = np.array([np.convolve(row, turn) for row in others])
            mover = np.array([np.convolve(row, turn) for row in mover])

    def _other_seats(self) -> list[int]:
        return [seat for seat in range(len(self.totals)) if seat != self.seat - 1]

    def _lowest(self, others: Array, mover: Array) -> Array:
        own, theirs = steady.lowest_total_shares(others, mover)
        return np.insert(theirs, self.seat - 1, own, axis=1)


def _shifted(chances: Array, by: int, width: int) -> Array:
    row = np.zeros(width)
    row[by : by + len(chances)] = chances
    return row


def answer(tables: Tables, query: Query) -> answers.Contest:
    turn = advice.Turn.read(query)
    totals, seat = standings.read(query, turn.variant, "match")
    if ("rounds_left" in query) == ("until" in query):
        raise unanswerable("rounds_left", "Send exactly one of rounds_left and until.")
    shut_box = query.get("shut_box", ShutBox.SCORES_ZERO)
    contest = Match(totals, seat, shut_box, query.get("rounds_left", 0), query.get("until", 0))
    for waiting, total in enumerate(totals[seat - 1 :], start=seat):
        if 0 < contest.until <= total:
            raise unanswerable(
                "totals",
                f"The match ended before this round: seat {waiting} has yet to finish a turn in "
                f"it, and its total of {total} has already reached until={contest.until}.",
            )
    return advice.advise(turn, contest.stakes(tables, turn.variant, contest.basis(turn.variant)))


def file_name(variant: Variant) -> str:
    return f"match-{stored_as(variant).id}"


def build(variant: Variant) -> Arrays:
    """For two players, the mover's chance as [turns left, lead]. A lead of 0 is mid-row."""
    scores, ending = graph.distinct_scores(variant.rules.scoring, variant.board)
    widest = TABLE_ROUNDS * scores[-1] + 1
    leads = np.arange(-widest, widest + 1)
    arrays = {}
    for shut_box in (ShutBox.SCORES_ZERO, ShutBox.WINS):
        rows = [(1 + np.sign(leads)) / 2]
        for turns in range(1, 2 * TABLE_ROUNDS):
            # Past these leads the scores cannot change who is ahead, so the row stays level.
            least, most = -(turns // 2) * scores[-1] - 1, (turns + 1) // 2 * scores[-1] + 1
            row = []
            for some in solver.batches(np.arange(least, most + 1)):
                payoff = _wins_after(rows[-1], scores, some, shut_box)[ending]
                row.append(solver.solve(variant.rules, payoff)[variant.start])
            rows.append(np.concatenate(row)[leads.clip(least, most) - least])
        arrays[str(shut_box)] = np.array(rows)
    return arrays


def _wins_after(next_turn: Array, scores: Array, leads: Array, shut_box: ShutBox) -> Array:
    """[score, lead] -> the mover's chance, from the other player's by lead in the next turn."""
    wins: Array = 1 - next_turn.take(len(next_turn) // 2 + scores[:, None] - leads, mode="clip")
    if shut_box == ShutBox.WINS:
        wins[0] = 1
    return wins
