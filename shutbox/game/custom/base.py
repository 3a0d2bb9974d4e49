"""The public class for a game of one's own."""

import re
import reprlib
from abc import ABC
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from typing import Generic, Protocol

from shutbox.errors import Code
from shutbox.game import catalogue
from shutbox.game.custom.watching import Watched
from shutbox.game.dice import Throw
from shutbox.game.rules import BuiltIn
from shutbox.game.tiles import Tiles, mask, numbers

MAX_TILE, MAX_DICE = 16, 3  # since its code is called for every position and set of faces
MEMBERS = ("base", "start", "dice_counts", "moves", "score")
NOT_COVERED = 'see "Not covered" in docs/rules.md'


class CustomGame(Watched):
    """A game of one row of tiles. Subclass it, and override whatever differs from `base`.

    `open` and `dice` are ascending tuples of the open tiles and of the faces thrown. Pass the class
    itself as `variant`. Its name in snake case is the game's id, and its docstring says the rule.

    An answer may depend only on its arguments. A public name that no member uses is refused.
    """

    base: str = "classic"
    """The name or id of a built-in game. It gives the dice, and every rule not overridden."""

    start: Iterable[int] | None = None
    """The tiles that are open as each turn starts. On `self`, it is an ascending tuple."""

    _base_rules: BuiltIn
    _start_mask: Tiles
    _usual_start: tuple[int, ...] | None = None  # the base's

    def __init__(self) -> None:
        """It is run again after a subclass's own, which may have set `base` or `start`."""
        base = _built_in(self.base)
        usual = numbers(base.start)
        start = (
            usual if self.start is None or self.start is self._usual_start else _tiles(self.start)
        )
        rules = replace(base, board=max(base.board, start[-1]))
        # The class may be frozen.
        vars(self).update(_usual_start=usual, _base_rules=rules, _start_mask=mask(start))
        with suppress(AttributeError):
            object.__setattr__(self, "start", start)  # which may be a slot
        if self.start != start:
            raise MemberError("start is a property. Set it as an attribute: start = range(4, 10).")

    def dice_counts(self, open: tuple[int, ...]) -> Iterable[int]:
        """The numbers of dice that may be thrown: at least one."""
        return tuple(self._base_rules.dice_counts(mask(open)))

    def moves(self, open: tuple[int, ...], dice: tuple[int, ...]) -> Iterable[Iterable[int]]:
        """The legal moves, each of one or more open tiles. With none, the turn ends."""
        throw = Throw.of(tuple(dice), self._base_rules.reads_faces)
        return [*_moves(self._base_rules, _mask(tuple(open)), throw, self._start_mask)]

    def score(self, open: tuple[int, ...]) -> int:
        """A whole number above 0. A shut box scores 0, and may not be given less."""
        return self._base_rules.score(mask(open))


# A position's throws are asked one after another, and many of them have the same total.
_mask = lru_cache(maxsize=64)(mask)


@lru_cache(maxsize=64)
def _moves(game: BuiltIn, open: Tiles, throw: Throw, start: Tiles) -> list[tuple[int, ...]]:
    possible = _possible_moves(game, throw, open | start)
    return [tiles for move, tiles in possible if move & open == move]


@lru_cache(maxsize=512)
def _possible_moves(
    game: BuiltIn, throw: Throw, tiles: Tiles
) -> list[tuple[Tiles, tuple[int, ...]]]:
    """The throw need not be one that the dice can give: a subclass may have doubled it."""
    moves = game.possible_moves(throw).tolist() if throw.total > 0 else []
    within = sorted((move for move in moves if move & tiles == move), key=game.house_order)
    return [(move, numbers(move)) for move in within]


class MemberError(ValueError):
    """A member of a custom game has, or gives, a value that is not allowed."""


def own_classes(kind: type) -> list[type]:
    """It and its parents, less ours and Python's."""
    others = *CustomGame.__mro__, ABC, Generic, Protocol
    return [each for each in kind.__mro__ if each not in others]


def name_of(kind: type[CustomGame]) -> str:
    return snake_case(kind.__name__)


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _built_in(name: object) -> BuiltIn:
    word = re.sub(r"[\s_-]+", "_", name.strip().lower()) if isinstance(name, str) else ""
    game = catalogue.game_called(word)
    if not game or game.rows > 1:
        raise MemberError(
            f"base is {reprlib.repr(name)}. Give the name or id of a built-in game of one row, "
            "such as 'classic' or '12-never-any-sum'. To build on a custom game, subclass it. "
            "Send any power_ups beside the game."
        )
    if game.board > MAX_TILE or game.dice_set.number > MAX_DICE:
        raise MemberError(
            f"base is {name!r}, but a custom game has up to {MAX_TILE} tiles and {MAX_DICE} dice."
        )
    for fault in catalogue.conflicts(game):
        if fault.code is not Code.TOO_LARGE:  # the custom game may start with fewer tiles
            raise MemberError(f"base is {name!r}, but {fault.detail}")
    return game


def _tiles(start: object) -> tuple[int, ...]:
    tiles = [*start] if isinstance(start, Iterable) else []
    are_tiles = all(is_whole(tile) and 1 <= tile <= MAX_TILE for tile in tiles)
    if not (tiles and are_tiles and len({*tiles}) == len(tiles)):
        raise MemberError(
            f"start is {reprlib.repr(start)}. Give one or more different tiles from 1 to "
            f"{MAX_TILE}, as in range(4, 10)."
        )
    return tuple(sorted(map(int, tiles)))
