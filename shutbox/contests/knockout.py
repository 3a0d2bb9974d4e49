"""Scores add up, players go out at a limit, and the last one left wins.

A player's *room* is the fewest further points that put him out, so `reaches` and `passes` differ
only by one point of room.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from shutbox.contests import knockout_of_two, steady, winners
from shutbox.contests.standing import ScoredStanding, two_seats
from shutbox.contests.tables import COMMON_VARIANTS
from shutbox.engine.library import Library
from shutbox.game.contest_rules import MAX_TOTAL, USUAL_LIMIT, Out
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint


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
        seats, rooms = [*range(self.seat, len(self.totals)), *range(self.seat - 1)], self.rooms
        return [seat for seat in seats if rooms[seat]]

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
        room_after = (self.rooms[self.seat - 1] - library.scores(self.game)).clip(0)
        if self.basis == "optimal":
            (rival,) = self.rivals
            table = knockout_of_two.TABLE.of(library, self.game)["wins"]
            wins = 1 - table[self.rooms[rival], room_after]
            return two_seats(wins, self.players, self.seat - 1, rival)

        return self._steady_shares(library, room_after)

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
