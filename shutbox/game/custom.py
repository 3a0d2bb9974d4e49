"""The public class for a game of one's own."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from numbers import Integral

from shutbox.game import catalogue
from shutbox.game.dice import Throw
from shutbox.game.rules import BuiltIn
from shutbox.game.tiles import MAX_BOARD, mask, numbers


class CustomGame:
    """A game of one row of tiles. Subclass it, and override whatever differs from `base`.

    `open` and `dice` are ascending tuples of the open tiles and of the faces thrown. Pass the class
    itself as `variant`. Its name in snake case is the game's id, and its docstring says the rule.
    """

    base: str = "classic"
    """The name or id of a built-in game. It gives the dice, and every rule not overridden."""

    start: Iterable[int] | None = None
    """The tiles that are open as each turn starts. On `self`, it is an ascending tuple."""

    def __init__(self) -> None:
        base = _built_in(self.base)
        start = numbers(base.start) if self.start is None else _tiles(self.start)
        self.start = start
        self._base_rules = replace(base, board=max(base.board, start[-1]))

    def dice_counts(self, open: tuple[int, ...]) -> Iterable[int]:
        """The numbers of dice that may be thrown: at least one."""
        return tuple(self._base_rules.dice_counts(mask(open)))

    def moves(self, open: tuple[int, ...], dice: tuple[int, ...]) -> Iterable[Iterable[int]]:
        """The legal moves, each of one or more open tiles. With none, the turn ends."""
        throw = Throw.of(tuple(dice), self._base_rules.reads_faces)
        return [*_moves(self._base_rules, tuple(open), throw)]

    def score(self, open: tuple[int, ...]) -> int:
        """A whole number above 0. It is not asked of a shut box, which scores 0."""
        return self._base_rules.score(mask(open))


# A position's throws are asked one after another, and many of them have the same total.
_mask = lru_cache(maxsize=8)(mask)


@lru_cache(maxsize=64)
def _moves(game: BuiltIn, open: tuple[int, ...], throw: Throw) -> list[tuple[int, ...]]:
    return [*map(numbers, game.legal_moves(_mask(open), throw))]


class MemberError(ValueError):
    """A member of a custom game has, or gives, a value that is not allowed."""


def name_of(kind: type[CustomGame]) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", kind.__name__).lower()


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _built_in(name: object) -> BuiltIn:
    word = re.sub(r"[\s_-]+", "_", name.strip().lower()) if isinstance(name, str) else ""
    game = catalogue.game_called(word)
    if not game or game.rows > 1:
        raise MemberError(
            f"base is {reprlib.repr(name)}. Give the name or id of a built-in game of one row, "
            "such as 'classic' or '12-never-any-sum'. To build on a custom game, subclass it."
        )
    for fault in catalogue.conflicts(game):
        raise MemberError(f"base is {name!r}, but {fault.detail}")
    return game


def _tiles(start: object) -> tuple[int, ...]:
    tiles = [*start] if isinstance(start, Iterable) else []
    are_tiles = all(is_whole(tile) and 1 <= tile <= MAX_BOARD for tile in tiles)
    if not (tiles and are_tiles and len({*tiles}) == len(tiles)):
        raise MemberError(
            f"start is {reprlib.repr(start)}. Give one or more different tiles from 1 to "
            f"{MAX_BOARD}, as in range(4, 10)."
        )
    return tuple(sorted(map(int, tiles)))
