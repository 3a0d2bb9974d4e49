"""Scores add up, players go out at a limit, and the last one left wins.

A player's *room* is the fewest further points that put him out, so `reaches` and `passes` differ
only by one point of room.
"""

from dataclasses import dataclass

import numpy as np

from shutbox import answers
from shutbox.contests import advice, standings, steady
from shutbox.engine import graph, solver
from shutbox.engine.graph import Array
from shutbox.engine.store import Arrays, Tables
from shutbox.errors import unanswerable
from shutbox.game.contest_rules import Out, has_full_tables, stored_as
from shutbox.game.rules import Variant
from shutbox.inputs.schemas import Query

DEFAULT_LIMIT = TABLE_LIMIT = 45


@dataclass(frozen=True)
class Knockout:
    totals: tuple[int, ...]
    seat: int
    limit: int
    out: Out

    @property
    def rooms(self) -> list[int]:
        return [max(0, self.limit + (self.out == Out.PASSES) - total) for total in self.totals]

    @property
    def rivals(self) -> list[int]:
        """The other seats that are still in, counting from 0, in the order that they will play."""
        seats = [*range(self.seat, len(self.totals)), *range(self.seat - 1)]
        return [seat for seat in seats if self.rooms[seat]]

    def basis(self, variant: Variant) -> answers.Basis:
        is_stored = len(self.rivals) == 1 and self.limit <= TABLE_LIMIT
        return "optimal" if is_stored and has_full_tables(variant) else "steady"

    def stakes(self, tables: Tables, variant: Variant, basis: answers.Basis) -> advice.Stakes:
        scores, _ = graph.distinct_scores(variant.rules.scoring, variant.board)
        room_after = (self.rooms[self.seat - 1] - scores).clip(0)
        if basis == "optimal":
            (rival,) = self.rivals
            wins = 1 - tables.files[file_name(variant)]["wins"][self.rooms[rival], room_after]
            shares = standings.two_seats(wins, len(self.totals), self.seat - 1, rival)
        else:
            shares = self._steady_shares(steady.score_chances(tables, variant), room_after)
        return advice.by_score(tables, variant, basis, self.seat, shares)

    def _steady_shares(self, turn: Array, room_after: Array) -> Array:
        """Were everyone to play on until out, the winner would be the one who went out last."""
        is_out = _out_within(turn, max(self.rooms))
        # A lap is a turn for each seat, from the mover on. These are the chances of being out by
        # its end and by its start, as [seat in order of play, the mover's present score, lap].
        mover = is_out[room_after, :-1]
        rivals = [is_out[self.rooms[seat], 1:] for seat in self.rivals]
        by_end = np.array(np.broadcast_arrays(mover, *rivals))
        by_start = np.pad(by_end[..., :-1], ((0, 0), (0, 0), (1, 0)))

        earlier_are_out = steady.products_before(by_end)
        later_are_out = steady.products_before(by_start[::-1])[::-1]
        goes_out_last = (by_end - by_start) * earlier_are_out * later_are_out
        shares = np.zeros((len(room_after), len(self.totals)))
        shares[:, [self.seat - 1, *self.rivals]] = goes_out_last.sum(axis=2).T
        return shares


def _out_within(turn: Array, most_room: int) -> Array:
    """[room, turns] -> the chance of being out after that many turns, until it is certain."""
    points = np.zeros(most_room)
    points[0] = 1
    still_in = [np.cumsum(points)]
    while still_in[-1][-1] > steady.NEGLIGIBLE:
        points = np.convolve(points, turn)[:most_room]
        still_in.append(np.cumsum(points))
    return 1 - np.pad(np.array(still_in).T, ((1, 0), (0, 1)))


def answer(tables: Tables, query: Query) -> answers.Contest:
    turn = advice.Turn.read(query)
    totals, seat = standings.read(query, turn.variant, "knockout")
    limit, out = query.get("limit", DEFAULT_LIMIT), query.get("out", Out.REACHES)
    contest = Knockout(totals, seat, limit, out)
    if not contest.rooms[seat - 1]:
        raise unanswerable(
            "seat",
            f"Seat {seat} is out: its total of {totals[seat - 1]} {out} the limit of {limit}.",
        )
    if not contest.rivals:
        raise unanswerable("totals", f"The knockout has ended: seat {seat} is the last one left.")
    return advice.advise(turn, contest.stakes(tables, turn.variant, contest.basis(turn.variant)))


def file_name(variant: Variant) -> str:
    return f"knockout-{stored_as(variant).id}"


def build(variant: Variant) -> Arrays:
    """For two players, the mover's chance as [his room, the other's room]."""
    scores = graph.scores(variant.rules.scoring, variant.board)
    most_room = TABLE_LIMIT + 1
    wins = np.zeros((most_room + 1, most_room + 1))
    wins[:, 0] = 1
    for both in range(2, 2 * most_room + 1):
        rooms = np.arange(max(1, both - most_room), min(most_room, both - 1) + 1)
        # A shut box costs no room, so standings with the same room in all depend on each other.
        change = 1.0
        while change > solver.SETTLED:
            previous = wins.copy()
            for own in solver.batches(rooms):
                payoff = 1 - wins[both - own, (own - scores[:, None]).clip(0)]
                wins[own, both - own] = solver.solve(variant.rules, payoff)[-1]
            change = np.abs(wins - previous).max()
    return {"wins": wins}
