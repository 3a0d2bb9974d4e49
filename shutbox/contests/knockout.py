"""Scores add up, players go out at a limit, and the last one left wins.

A player's *room* is the fewest further points that put him out, so `reaches` and `passes` differ
only by one point of room.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from shutbox.contests import steady
from shutbox.contests.standing import ScoredStanding, two_seats
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.settling import settle
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import USUAL_LIMIT, Out
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint

_MOST_ROOM = USUAL_LIMIT + 1  # in the table
_SETTLED = 1e-13  # what is left after a step is smaller again by the chance of a shut box


@dataclass(frozen=True)
class Knockout(ScoredStanding):
    totals: tuple[int, ...]
    limit: int
    out: Out

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def rooms(self) -> list[int]:
        return [max(0, self.limit + (self.out == Out.PASSES) - total) for total in self.totals]

    @property
    def rivals(self) -> list[int]:
        """The other seats that are still in, counting from 0, in the order that they will play."""
        seats = [*range(self.seat, len(self.totals)), *range(self.seat - 1)]
        return [seat for seat in seats if self.rooms[seat]]

    @property
    def can_be_optimal(self) -> bool:
        return len(self.rivals) == 1 and self.limit <= USUAL_LIMIT and self.game in COMMON_VARIANTS

    def terms(self) -> dict[str, object]:
        return {"totals": self.totals, "seat": self.seat, "limit": self.limit, "out": self.out}

    def after(self, score: int) -> Self | None:
        totals = tuple(
            total + score * (seat == self.seat) for seat, total in enumerate(self.totals, 1)
        )
        following = replace(self, seat=self.rivals[0] + 1, totals=totals)
        return following if following.rivals else None

    def shares(self, library: Library) -> Array:
        room_after = (self.rooms[self.seat - 1] - library.graph(self.game).scores).clip(0)
        if self.basis == "optimal":
            (rival,) = self.rivals
            wins = 1 - TABLE.of(library, self.game)["wins"][self.rooms[rival], room_after]
            return two_seats(wins, self.players, self.seat - 1, rival)

        turn = steady.point_chances(library, self.game)
        if turn[0] == 1:  # nobody will ever score again, so those who are still in share the win
            is_in = np.tile(np.array(self.rooms) > 0, (len(room_after), 1))
            is_in[:, self.seat - 1] = room_after > 0
            split: Array = is_in / is_in.sum(axis=1, keepdims=True)
            return split
        steady.check_pace(turn, max(self.rooms), "limit")
        return self._steady_shares(turn, room_after)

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
        checkpoint()
        points = np.convolve(points, turn)[:most_room]
        still_in.append(np.cumsum(points))
    return 1 - np.pad(np.array(still_in).T, ((1, 0), (0, 1)))


def _build(library: Library, game: Game) -> Arrays:
    """For two players, the mover's chance as [his room, the other's room]."""
    graph, wins = library.graph(game), _decided()
    for both in range(2, 2 * _MOST_ROOM + 1):
        own = np.arange(max(1, both - _MOST_ROOM), min(_MOST_ROOM, both - 1) + 1)
        _settle(graph, wins, own, both - own)
    return {"wins": wins}


def _settle(graph: Graph, wins: Array, own: Array, other: Array) -> None:
    """A shut box costs no room, so each standing and its mirror image depend on each other."""

    def step(guess: Array) -> Array:
        wins[own, other] = guess
        for half in np.array_split(np.arange(len(own)), min(2, len(own))):
            for some in solver.batches(graph, half):
                wins[own[some], other[some]] = _one_turn(graph, wins, own[some], other[some])
        solved: Array = wins[own, other]
        return solved

    in_line = wins[own - 1, other] + wins[own, other - 1] - wins[own - 1, other - 1]
    settle(step, in_line.clip(0, 1), _SETTLED)


def _equations(library: Library, game: Game, known: Arrays) -> Arrays:
    graph, wins = library.graph(game), _decided()
    for pairs in solver.batches(graph, np.argwhere(wins[1:, 1:] == 0) + 1):
        own, other = pairs.T
        wins[own, other] = _one_turn(graph, known["wins"], own, other)
    return {"wins": wins}


def _decided() -> Array:
    wins = np.zeros((_MOST_ROOM + 1, _MOST_ROOM + 1))
    wins[:, 0] = 1
    return wins


def _one_turn(graph: Graph, wins: Array, own: Array, other: Array) -> Array:
    payoff = 1 - wins[other, (own - graph.scores[:, None]).clip(0)]
    at_start: Array = solver.values(graph, payoff[graph.score_index])[-1]
    return at_start


TABLE = ContestTable("knockout", _build, _equations, COMMON_VARIANTS.__contains__)
