"""Scores add up, players go out at a limit, and the last one left wins.

A player's *room* is the fewest further points that put him out, so `reaches` and `passes` differ
only by one point of room.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from shutbox.contests import steady, winners
from shutbox.contests.of_two import TRIES, OfTwo
from shutbox.contests.standing import added, two_seats
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import MAX_TOTAL, USUAL_LIMIT, Out
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint

_STORED_ROOM = USUAL_LIMIT + 1
_STORED = np.s_[: _STORED_ROOM + 1, : _STORED_ROOM + 1]


@dataclass(frozen=True)
class Knockout(OfTwo):
    totals: tuple[Any, ...]
    limit: int
    out: Out

    @property
    def players(self) -> int:
        return len(self.totals)

    @cached_property
    def rooms(self) -> list[Any]:
        """0 or less for one who is out."""
        return [self.limit + (self.out == Out.PASSES) - total for total in self.totals]

    @cached_property
    def rivals(self) -> list[int]:
        """The other seats that are still in, counting from 0, in the order that they will play."""
        seats = [*range(self.seat, len(self.totals)), *range(self.seat - 1)]
        return [seat for seat in seats if np.count_nonzero(self.rooms[seat] > 0)]

    @property
    def can_be_optimal(self) -> bool:
        less, more = sorted(self.cell)
        return len(self.rivals) == 1 and self.is_affordable(TRIES * less * (2 * more - less))

    def won(self, score: Any) -> Any:
        return np.where((score >= self.rooms[self.seat - 1]) & (len(self.rivals) == 1), 0, np.nan)

    def following(self, score: Any) -> Self:
        return replace(self, seat=self.rivals[0] + 1, totals=added(self.totals, self.seat, score))

    def shares(self, library: Library) -> Array:
        if self.basis == "optimal":
            return two_seats(self.chances(library), self.players, self.seat - 1, self.rivals[0])
        room_after = (self.rooms[self.seat - 1] - library.scores(self.game)).clip(0)
        return self._steady_shares(library, room_after)

    # Perfect play. A cell is the mover's room, and his rival's.

    def blank(self, library: Library) -> Array:
        table = np.full((MAX_TOTAL + 2, MAX_TOTAL + 2), np.nan)
        if stored := TABLE.stored(library, self.game):
            table[_STORED] = stored["wins"]
        return table

    @property
    def cell(self) -> tuple[Any, ...]:
        rival = self.rivals[0] if self.rivals else 0  # with none, no cell is read
        return self.rooms[self.seat - 1], self.rooms[rival]

    def stages(self) -> Iterator[tuple[Self, Self]]:
        less, more = sorted(self.cell)
        for both in range(2, less + more + 1):
            other = np.arange(max(1, both - more), min(less, both // 2) + 1)
            turns = replace(self, seat=1, totals=(other - both, -other), limit=0, out=Out.REACHES)
            yield turns, turns.following(0)

    # Steady play

    def _steady_shares(self, library: Library, room_after: Array) -> Array:
        """Were everyone to play on until out, the winner would be the one who went out last."""
        seats, skills, rooms = [self.seat - 1, *self.rivals], self.every_skill, self.rooms
        own = _goes_out(library, self.game, skills[self.seat - 1], room_after)
        rivals = [_goes_out(library, self.game, skills[seat], rooms[seat]) for seat in seats[1:]]
        # Lap 0 has the mover's present turn, and each rival's first. The last lap is never.
        laps = max(own.shape[-1], *map(len, rivals))
        own = _lengthened(own, laps)
        # A rival who is in cannot go out in 0 turns, so his first turn is his entry 1.
        by_seat = np.array([np.zeros(laps), *(_lengthened(each[1:], laps) for each in rivals)])

        shares = np.zeros((len(room_after), self.players))
        shares[:, seats] = own @ winners.last(by_seat, mover=0)
        if by_seat[:, -1].any():  # some never go out, and they share the win
            stay = np.tile(by_seat[:, -1], (len(own), 1))
            stay[:, 0] = own[:, -1]
            shares[:, seats] = stay / stay.sum(axis=1, keepdims=True)
        return shares


def _table(library: Library, game: Game) -> Arrays:
    wins = Knockout(game, 1, (0, 0), _STORED_ROOM, Out.REACHES).table(library)[_STORED].copy()
    wins[0], wins[:, 0] = 0, 1  # where the knockout has ended
    return {"wins": wins}


TABLE = ContestTable("knockout", _table, COMMON_VARIANTS.__contains__)


def _goes_out(library: Library, game: Game, skill: int, room: Array | int) -> Array:
    """[..., turns] -> the chance of going out in the last of so many. The last entry is never."""
    turn = steady.point_chances(library, game, skill)
    still_in = library.keep((_still_in, game, skill), lambda: _still_in(turn))[room]
    never = still_in[..., -1:] * (turn[0] == 1)
    if (still_in[..., -1:] - never).max() > steady.NEGLIGIBLE:
        raise steady.too_slow("limit")
    return np.concatenate([-np.diff(still_in, prepend=1), never], axis=-1)


def _still_in(turn: Array) -> Array:
    """[room, turns] -> the chance that so many turns score less than it."""
    sums = [np.eye(MAX_TOTAL + 1)[0]]
    while sums[-1].sum() > steady.NEGLIGIBLE and turn[0] < 1 and len(sums) <= steady.MAX_LAPS:
        checkpoint()
        sums.append(np.convolve(sums[-1], turn)[: MAX_TOTAL + 1])
    return np.pad(np.cumsum(sums, axis=1), ((0, 0), (1, 0))).T


def _lengthened(goes_out: Array, laps: int) -> Array:
    """With never still last."""
    longer = np.zeros((*goes_out.shape[:-1], laps))
    longer[..., : goes_out.shape[-1] - 1], longer[..., -1] = goes_out[..., :-1], goes_out[..., -1]
    return longer
