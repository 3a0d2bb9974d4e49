"""Asking a custom game's members. Any mistake is an `UnanswerableError` that says where it is."""

import inspect
import reprlib
import traceback
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import product
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

from shutbox.errors import UnanswerableError, unanswerable
from shutbox.game.catalogue import MAX_SCORE
from shutbox.game.custom import CustomGame, MemberError, is_whole, name_of, snake_case
from shutbox.game.rules import RULES
from shutbox.game.tiles import MAX_BOARD, Tiles, mask, numbers, spell

T = TypeVar("T")

# Each member that can be overridden, with the built-in rule whose place it then takes.
_REPLACES = {"start": "board", "dice_counts": "one_die", "moves": "moves", "score": "scoring"}
# Words that suggest that a name was meant as a member.
_WORDS = {
    "base": ("base", "variant"),
    "start": ("start", "starting", "initial", "tiles"),
    "dice_counts": ("dice",),
    "moves": ("moves",),
    "score": ("score", "scoring", "points"),
}
# Tuples and lists are iterable too, but naming them first makes the check much quicker.
_COLLECTIONS = (tuple, list, Iterable)
_PACKAGE = Path(__file__).parent.parent


class Members:
    """One instance of the class, whose answers come back checked, and with tiles as masks."""

    def __init__(self, kind: type[CustomGame]) -> None:
        self.name = name_of(kind)
        try:
            self._game = kind()
            CustomGame.__init__(self._game)  # the class may have an __init__ of its own
            self._check_names()
        except MemberError as error:
            raise unanswerable("variant", f"In the game {self.name}, {error}") from None
        except (Exception, SystemExit) as error:
            detail = f"Making the game {self.name} raised {error!r}{place_of(error)}."
            raise unanswerable("variant", detail) from error
        self.base, self.start = self._game._base_rules, mask(self._game.start or ())

    def _overrides(self, member: str) -> bool:
        if member == "start":
            return self._game.start != numbers(self._game._base_rules.start)
        found = inspect.getattr_static(self._game, member)
        return found is not vars(CustomGame)[member]

    def _check_names(self) -> None:
        """A misnamed member would be ignored, and the answers be those of another game."""
        methods = inspect.getmembers(type(self._game), inspect.isfunction)
        used = {name for _, method in methods for name in _names_in(method.__code__)}
        missing = [member for member in _WORDS if not self._overrides(member)]
        for name in sorted({*dir(self._game)} - {*dir(CustomGame)}):
            if name in RULES:
                raise MemberError(f"{name} would be ignored. Put that rule in base, or rename it.")
            words = [] if name in used or name.startswith("_") else snake_case(name).split("_")
            for word, member in product(words, missing):
                if get_close_matches(word, _WORDS[member], cutoff=0.75):
                    raise MemberError(
                        f"{name} would be ignored. Did you mean {member}? If it is a helper, "
                        "start its name with _."
                    )

    @property
    def own_rules(self) -> dict[str, str]:
        """Words for each built-in rule that the game replaces."""
        return {
            rule: self._words(each) for each, rule in _REPLACES.items() if self._overrides(each)
        }

    def _words(self, member: str) -> str:
        """The docstring of the nearest class that does not speak only of other members."""
        for kind in type(self._game).__mro__:
            defined = vars(kind).keys() & _REPLACES.keys()
            if kind.__doc__ and kind is not CustomGame and (member in defined or not defined):
                return " ".join(kind.__doc__.split())
            if member in defined:
                break
        if member == "start":
            return f"These tiles start open: {spell(self.start)}."
        return "This game has a rule of its own."

    def dice_counts(self, position: Tiles) -> tuple[int, ...]:
        return self._ask("dice_counts", self._read_counts, position)

    def moves(self, position: Tiles, faces: tuple[int, ...]) -> set[Tiles]:
        return self._ask("moves", _read_moves, position, faces)

    def score(self, position: Tiles) -> int:
        return self._ask("score", _read_score, position)

    def _ask(
        self,
        member: str,
        read: Callable[[Any, Tiles], T],
        position: Tiles,
        faces: tuple[int, ...] = (),
    ) -> T:
        try:
            answer = getattr(self._game, member)
            given = answer(numbers(position), faces) if faces else answer(numbers(position))
            return read(given, position)
        except (Exception, SystemExit) as error:
            raise self._mistake(member, position, faces, error) from error

    def _mistake(
        self, member: str, position: Tiles, faces: tuple[int, ...], error: BaseException
    ) -> UnanswerableError:
        thrown = f" and a throw of {','.join(map(str, faces))}" if faces else ""
        where = f"In the game {self.name}, with tiles {spell(position)} open{thrown}, {member}"
        if not isinstance(error, MemberError):
            return unanswerable("variant", f"{where} raised {error!r}{place_of(error)}.")
        code = getattr(getattr(self._game, member), "__code__", None)
        line = _line(code.co_filename, code.co_firstlineno) if code else ""
        whose = line if self._overrides(member) else " (that of its base)"
        return unanswerable("variant", f"{where}{whose} {error}")

    def _read_counts(self, given: object, _: Tiles) -> tuple[int, ...]:
        dice = self.base.dice_set
        counts = [*given] if isinstance(given, Iterable) else []
        if not counts or not all(is_whole(count) and count in dice.counts for count in counts):
            raise MemberError(
                f"gave {reprlib.repr(given)}. Give a list of one or more numbers of dice, from 1 "
                f"to the {dice.number} of {dice}."
            )
        return tuple(sorted({*map(int, counts)}))


def _names_in(code: CodeType) -> set[str]:
    """The attributes and globals that the code mentions."""
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _read_moves(given: Any, position: Tiles) -> set[Tiles]:
    if not isinstance(given, _COLLECTIONS):
        raise MemberError(f"gave {reprlib.repr(given)}. Give a list of moves, or [] for none.")
    moves = set()
    for listed in given:
        tiles = tuple(listed) if isinstance(listed, _COLLECTIONS) else listed
        try:
            move = _move(*tiles)
        except TypeError:  # it is no list of numbers
            move = 0
        if not move or move & ~position:
            raise MemberError(
                f"gave the move {reprlib.repr(tiles)}. Give each move as a list of one or more "
                "different open tiles, as in [[8], [3, 5]]."
            )
        moves.add(move)
    return moves


@lru_cache(maxsize=1 << 14, typed=True)
def _move(*tiles: Any) -> Tiles:
    """0 unless they are different tiles."""
    are_tiles = all(is_whole(tile) and 1 <= tile <= MAX_BOARD for tile in tiles)
    return mask(map(int, tiles)) if are_tiles and len({*tiles}) == len(tiles) else 0


def _read_score(given: Any, _: Tiles) -> int:
    score: Any = given if isinstance(given, Real) and not isinstance(given, bool) else 0
    if not 0 < score <= MAX_SCORE or score % 1:
        raise MemberError(f"gave {reprlib.repr(given)}. Give a whole number from 1 to {MAX_SCORE}.")
    return int(score)


def place_of(error: BaseException) -> str:
    """The last line outside this package that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if _PACKAGE not in Path(frame.filename).parents]
    return _line(outside[-1].filename, outside[-1].lineno) if outside else ""


def _line(file: str, number: int | None) -> str:
    return f" (line {number} of {Path(file).name})"
