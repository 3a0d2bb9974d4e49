"""What every contest offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from shutbox.contests import steady
from shutbox.engine import solver
from shutbox.engine.graph import Graph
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
    def players(self) -> int:
        return 2

    @property
    def can_be_optimal(self) -> bool:
        return True

    @cached_property
    def basis(self) -> Basis:
        return "optimal" if not self.skills and self.can_be_optimal else "steady"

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
class ScoredStanding(Standing):
    """Of a contest in which players take whole turns, and only their final scores count."""

    @abstractmethod
    def shares(self, library: Library) -> Array:
        """[score index, seat] -> its chance if the turn ends so. A further column is winnings."""

    @abstractmethod
    def won(self, score: Any) -> Any:
        """The mover's share of the win if this score ends the contest, or else NaN."""

    @abstractmethod
    def following(self, score: Any) -> Self:
        """The next standing, if there is one. These two are the contest's rules."""

    def after(self, score: int) -> Self | None:
        return self.following(score) if np.isnan(self.won(score)) else None

    @property
    def possible_scores(self) -> Array:
        return Graph.of(self.game).scores

    @cached_property
    def is_deciding(self) -> bool:
        """Whether this turn ends the contest whatever it scores."""
        return self.seat == self.players and not np.isnan(self.won(self.possible_scores)).any()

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


def share_if_lowest(own: Any, others: Sequence[Any]) -> Any:
    return prod(own <= each for each in others) / (1 + sum(own == each for each in others))


def added(totals: tuple[Any, ...], seat: int, score: Any) -> tuple[Any, ...]:
    return (*totals[: seat - 1], totals[seat - 1] + score, *totals[seat:])


def two_seats(wins: Any, players: int = 2, mover: int = 0, rival: int = 1) -> Array:
    """[..., seat], when the mover has a single rival at most. Seats count from 0."""
    shares = np.zeros((*np.shape(wins), max(2, players)))
    shares[..., mover], shares[..., rival] = wins, 1 - wins
    return shares[..., :players]
