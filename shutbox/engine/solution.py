"""A solved turn, and the one ranking of its moves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Protocol, TypeVar

import numpy as np

from shutbox.engine import policies, solver
from shutbox.engine.graph import Graph
from shutbox.engine.solver import Policy, TieBreak
from shutbox.engine.stakes import Exact, Outlook, Shares, Stakes
from shutbox.game.aims import Aim
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import checkpoint

_Held = TypeVar("_Held", covariant=True)


class ByPlace(Protocol[_Held]):
    @property
    def nbytes(self) -> int: ...

    def __getitem__(self, place: int, /) -> _Held: ...


class Integers:
    """Integers of any size, in a fraction of the memory that Python's own would take."""

    def __init__(self, packed: Array) -> None:
        self.packed, self.nbytes = packed, packed.nbytes

    @classmethod
    def of(cls, integers: list[int], width: int = 0) -> "Integers":
        width = width or max(max(integers), -min(integers)).bit_length() // 8 + 1
        content = b"".join([each.to_bytes(width, signed=True) for each in integers])
        return cls(np.frombuffer(content, f"V{width}"))

    def __getitem__(self, place: int) -> int:
        return int.from_bytes(self.packed.item(place), signed=True)


@dataclass(frozen=True, eq=False)
class Solution(Generic[Outlook]):
    """Perfect play of one game for some stakes."""

    game: Game
    stakes: Stakes[Outlook]
    outlooks: ByPlace[Outlook]  # the mover's, once a move has left that position
    policy: Policy | None = None  # without one, choices are worked out from the outlooks
    ties: TieBreak | None = None  # without one, they go by house order and to the most dice
    at_skill: "Solution[Outlook] | None" = None  # what a contest's chances suppose, if not this

    @property
    def nbytes(self) -> int:
        others = (part.nbytes for part in (self.policy, self.ties, self.at_skill) if part)
        return 2 * self.outlooks.nbytes + sum(others)  # the stakes may hold as much as the outlooks

    @cached_property
    def place(self) -> Callable[[Tiles], int]:
        """From a position to its index in the arrays."""
        return self.game.place

    def leaving(self, position: Tiles) -> Outlook:
        return self.outlooks[self.place(position)]

    def ranked(self, position: Tiles, throw: Throw) -> list[tuple[Tiles, Outlook]]:
        """The legal moves, best first, each with the outlook that it leaves."""
        moves = self.game.legal_moves(position, throw)
        if not moves:
            return []
        place, outlooks = self.place, self.outlooks
        if self.ties:
            rank = self.ties.rank
            moves.sort(key=lambda move: rank.item(place(position ^ move)))
        options = [(move, outlooks[place(position ^ move)]) for move in moves]
        return self._best_first(options) if len(options) > 1 else options

    def _best_first(self, options: list[tuple[int, Outlook]]) -> list[tuple[int, Outlook]]:
        """As in the solver, those within the tolerance of the best remaining keep their order."""
        if not self.stakes.tolerance:
            return sorted(options, key=lambda option: self.stakes.merit(option[1]), reverse=True)
        merits = [self.stakes.merit(outlook) for _, outlook in options]
        level, levels = max(merits), {}
        for merit in sorted(merits, reverse=True):
            level = levels[merit] = merit if merit < level - self.stakes.tolerance else level
        order = sorted(range(len(options)), key=lambda index: -levels[merits[index]])
        return [options[index] for index in order]

    def after(self, position: Tiles, throw: Throw) -> Outlook:
        """The outlook once the throw is played perfectly, or has found no move."""
        ranked = self.ranked(position, throw)
        return ranked[0][1] if ranked else self.stuck(position, throw)

    def stuck(self, position: Tiles, throw: Throw) -> Outlook:
        """The outlook of a throw that has no move."""
        return self.stakes.ending(position)

    def ways_to_throw(self, dice_count: int) -> dict[Throw, int]:
        """The throws that these stakes tell apart."""
        return self.game.ways_to_throw(dice_count)

    def throwing(self, position: Tiles, dice_count: int) -> Outlook:
        """The outlook of throwing that many dice, and playing perfectly from then on."""
        checkpoint()
        ways = self.ways_to_throw(dice_count)
        return self.stakes.mean([*ways.values()], [self.after(position, throw) for throw in ways])

    def before(self, position: Tiles) -> Outlook:
        """The outlook of a mover who is about to throw."""
        count = self.dice_count(position)
        return self.throwing(position, count) if count else self.stakes.ending(position)

    def dice_count(self, position: Tiles) -> int | None:
        """How many dice to throw; None for a shut box."""
        if not position & self.game.all_tiles:
            return None
        place = self.place(position)
        if self.policy:
            stored: int = self.policy.dice_count.item(place)
            return stored
        counts = list(reversed(self.game.dice_counts(position)))
        if len(counts) == 1:
            return counts[0]
        if self.ties and self.ties.dice_count is not None:
            counts.sort(key=self.ties.dice_count.item(place).__ne__)
        return self._best_first([(count, self.throwing(position, count)) for count in counts])[0][0]

    def loss(self, best: Outlook, chosen: Outlook) -> float:
        """How much worse `chosen` is, in the stakes' unit."""
        loss = self.stakes.value(best) - self.stakes.value(chosen)
        return loss if loss > self.stakes.tolerance else 0


@dataclass(frozen=True, eq=False)
class Solo(Solution[int]):
    """A solution for a player alone. It is exact, and its outlooks also hold before a throw."""

    stakes: Exact
    policy: Policy

    @property
    def nbytes(self) -> int:
        return (
            self.outlooks.nbytes + self.policy.nbytes + 40 * len(self.stakes.aim.payouts.by_place)
        )

    def before(self, position: Tiles) -> int:
        return self.leaving(position)


def solve(graph: Graph, aim: Aim) -> Solo:
    merits, policy = merits_and_policy(graph, aim)
    return Solo(graph.game, Exact(graph.game, aim), Integers.of(merits.tolist()), policy)


def merits_and_policy(graph: Graph, aim: Aim) -> tuple[Array, Policy]:
    """A large game's policy has no moves, since they would take more room than its merits."""
    endings = Exact(graph.game, aim).endings(graph)[:, None]
    if graph.game.is_large:
        merits, policy = solver.values_and_dice(graph, endings, None)
    else:
        merits, policy = solver.play(graph, endings, TieBreak(graph.house_rank))
        policy.move[~graph.may_roll] = 0
    return merits[:, 0], policy


def solve_contest(
    graph: Graph, seat: int, shares: Array, kinds: Array, ties: TieBreak, for_money: bool = False
) -> Solution[Array]:
    """A turn with these outlooks, as [kind of ending, figure]. `kinds` goes by place."""
    game, endings = graph.game, shares.take(kinds, axis=0)
    stakes = Shares(seat, lambda position: shares[kinds[game.places[position]]], for_money)
    if shares.shape[1] == 1:
        outlooks, policy = solver.values_and_dice(graph, endings, ties)
    else:
        value, policy = solver.play(graph, endings[:, [stakes.column]], ties)
        outlooks = policies.follow(graph, policy, endings)
        outlooks[:, [stakes.column]] = value  # so that moves are ranked as the policy ranked them
    return Solution(game, stakes, outlooks, policy, ties)
