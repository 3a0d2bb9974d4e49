"""What every contest offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

import numpy as np

from shutbox.contests import steady
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.solution import Solution, solve_contest
from shutbox.engine.solver import Policy, TieBreak
from shutbox.engine.stakes import Shares
from shutbox.game.aims import LOWEST_SCORE
from shutbox.game.contest_rules import MAX_SKILL
from shutbox.game.game import Game
from shutbox.game.tiles import Array

Basis: TypeAlias = Literal["optimal", "steady"]


@dataclass(frozen=True)
class Standing(ABC):
    """All that matters of a contest, apart from the mover's tiles."""

    game: Game
    seat: int  # the mover's, from 1
    skills: tuple[int, ...] = field(default=(), kw_only=True)  # by seat; with any, it is `steady`

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    @abstractmethod
    def can_be_optimal(self) -> bool: ...

    @property
    def basis(self) -> Basis:
        return "optimal" if self.can_be_optimal and not self.skills else "steady"

    @property
    def every_skill(self) -> tuple[int, ...]:
        """Those that `steady` supposes."""
        return self.skills or (MAX_SKILL,) * self.players

    @abstractmethod
    def solve(self, library: Library) -> Solution[Array]:
        """The mover's play, with every seat's chance."""

    def solution(self, library: Library) -> Solution[Array]:
        return library.keep(self, lambda: self.solve(library))


@dataclass(frozen=True)
class OneBoxStanding(Standing):
    """Of two players who share a box. Its tiles are all there is to know, so play is perfect."""

    @property
    def players(self) -> int:
        return 2

    @property
    def can_be_optimal(self) -> bool:
        return True


@dataclass(frozen=True)
class ScoredStanding(Standing):
    """Of a contest in which players take whole turns, and only their final scores count."""

    @abstractmethod
    def shares(self, library: Library) -> Array:
        """[score index, seat] -> its chance if the turn ends so. A further column is winnings."""

    @abstractmethod
    def after(self, score: int) -> Self | None:
        """The standing once the turn has ended on this score, or None if that ends the contest."""

    @abstractmethod
    def terms(self) -> dict[str, object]:
        """The parameters of its contest's route that ask for this standing."""

    def work(self, library: Library) -> int:
        """About what solving it costs, in the unit of `Game.size`."""
        return self.game.size

    def policy(self, library: Library) -> Policy:
        """Every move of one who follows the hints. A hint needs only those of its own throw."""

        def make() -> Policy:
            graph, shares = library.graph(self.game), self.shares(library)
            own = shares[:, [-1 if shares.shape[1] > self.players else self.seat - 1]]
            ties = lowest_score_first(library, self.game)
            return solver.play(graph, own[graph.score_index], ties)[1]

        return library.keep((Policy, self), make)

    def solve(self, library: Library) -> Solution[Array]:
        game, graph, shares = self.game, library.graph(self.game), self.shares(library)
        ties, for_money = lowest_score_first(library, game), shares.shape[1] > self.players
        if self.basis == "optimal":
            return solve_contest(graph, self.seat, shares, graph.score_index, ties, for_money)

        # A hint needs only the mover's own figures. The seats' chances suppose that he takes none.
        own = shares[:, [self.seat - 1, -1] if for_money else [self.seat - 1]]
        skill, by_score = self.every_skill[self.seat - 1], shares[:, : self.players]
        at_skill = steady.WholeTurn(
            game,
            Shares(self.seat, lambda position: by_score[graph.score_index[game.places[position]]]),
            steady.outlooks(library, game, skill, by_score),
            policy=library.solo(game, LOWEST_SCORE).policy,
            skill=skill,
        )
        only_seat = 1  # in `own`
        hints = solve_contest(graph, only_seat, own, graph.score_index, ties, for_money)
        return replace(hints, at_skill=at_skill)


def lowest_score_first(library: Library, game: Game) -> TieBreak:
    """Equal choices go to the lower expected score, so that a lost turn is still played well."""

    def make() -> TieBreak:
        solo, house_rank = library.solo(game, LOWEST_SCORE), library.graph(game).house_rank
        by_house = np.argsort(house_rank).tolist()
        order = sorted(by_house, key=lambda place: -solo.stakes.value(solo.outlooks[place]))
        return TieBreak(np.argsort(order), solo.policy.dice_count[:, 0])

    return library.keep_fact((TieBreak, game), make)


def two_seats(wins: Array, players: int, mover: int, rival: int) -> Array:
    """[ending, seat], when the mover has a single rival. Seats count from 0."""
    shares = np.zeros((len(wins), players))
    shares[:, mover], shares[:, rival] = wins, 1 - wins
    return shares


class HeadToHead:
    """Seat 1's outlooks against one rival at most. A hint reads few, so they are made as read."""

    def __init__(self, wins: Array, players: int = 2) -> None:
        self.wins, self.players, self.nbytes = wins, players, wins.nbytes

    def __getitem__(self, place: int) -> Array:
        return head_to_head(self.wins.item(place), self.players)


def head_to_head(wins: float, players: int = 2) -> Array:
    return np.array((wins, 1 - wins)[:players])
