"""Asking a custom game's members. Any mistake is an `UnanswerableError` that says where it is."""

import inspect
import re
import reprlib
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import Any

from shutbox.errors import UnanswerableError, unanswerable
from shutbox.game.catalogue import MAX_SCORE
from shutbox.game.custom.base import (
    MAX_TILE,
    CustomGame,
    MemberError,
    is_whole,
    name_of,
    own_classes,
)
from shutbox.game.tiles import Tiles, mask, numbers, spell

# Each member that can be overridden, with the built-in rule whose place it then takes.
_REPLACES = {"start": "board", "dice_counts": "one_die", "moves": "moves", "score": "scoring"}
# Tuples and lists are iterable too, but naming them first makes the check much quicker.
_COLLECTIONS = (tuple, list, Iterable)
_PACKAGE = Path(__file__).parents[2]


class Members:
    """One instance of the class, whose answers come back checked, and with tiles as masks."""

    def __init__(self, kind: type[CustomGame]) -> None:
        self.name = name_of(kind)
        try:
            if isinstance(kind.start, Iterator):  # only one instance could read it
                kind.start = tuple(kind.start)
            self.game = kind()
            CustomGame.__init__(self.game)  # the class may have an __init__ of its own
        except MemberError as error:
            raise unanswerable("variant", f"In the game {self.name}, {error}") from None
        except (Exception, SystemExit) as error:
            detail = f"Making the game {self.name} raised {error!r}{place_of(error)}."
            raise unanswerable("variant", detail) from error
        self.base, self.start = self.game._base_rules, mask(self.game.start or ())

    def overrides(self, member: str) -> bool:
        if member == "start":
            return self.start != self.base.start
        return inspect.getattr_static(self.game, member) is not vars(CustomGame)[member]

    @property
    def own_rules(self) -> dict[str, str]:
        """Words for each built-in rule that the game replaces."""
        return {rule: self._words(each) for each, rule in _REPLACES.items() if self.overrides(each)}

    def _words(self, member: str) -> str:
        """The docstring of the nearest class that does not speak only of other members."""
        for kind in own_classes(type(self.game)):
            defined, words = vars(kind).keys() & _REPLACES.keys(), (kind.__doc__ or "").split()
            # A dataclass with no docstring is given its signature as one.
            is_signature = re.fullmatch(rf"{re.escape(kind.__name__)}\(.*\)", "".join(words))
            if words and not is_signature and (member in defined or not defined):
                return " ".join(words)
            if member in defined:
                break
        if member == "start":
            return f"These tiles start open: {spell(self.start)}."
        return "This game has a rule of its own."

    def ask(self, member: str, position: Tiles, faces: tuple[int, ...] = ()) -> Any:
        """A set of moves, a tuple of numbers of dice, or a score."""
        try:
            if member == "moves":
                return _read_moves(self.game.moves(numbers(position), faces), position)
            if member == "score":
                return _read_score(self.game.score(numbers(position)))
            return self._read_counts(self.game.dice_counts(numbers(position)))
        except MemberError as error:
            raise self.mistake(member, position, faces, str(error)) from error
        except (Exception, SystemExit) as error:
            detail = f"{self._where(position, faces)}, {member} raised {error!r}{place_of(error)}."
            raise unanswerable("variant", detail) from error

    def check_shut_box(self) -> None:
        """It scores 0 whatever `score` does, which would lose a bonus."""
        given: Any = 0
        with suppress(Exception, SystemExit):  # `score` need not allow for it
            given = self.game.score(())
        if isinstance(given, Real) and given < 0:
            detail = f"gave {given}, but a shut box always scores 0. For a bonus, use payouts."
            raise self.mistake("score", 0, (), detail)

    def mistake(
        self, member: str, position: Tiles, faces: tuple[int, ...], detail: str
    ) -> UnanswerableError:
        code = getattr(getattr(self.game, member), "__code__", None)
        line = _line(code.co_filename, code.co_firstlineno) if code else ""
        whose = line if self.overrides(member) else " (that of its base)"
        return unanswerable("variant", f"{self._where(position, faces)}, {member}{whose} {detail}")

    def _where(self, position: Tiles, faces: tuple[int, ...]) -> str:
        tiles = f"tiles {spell(position)}" if position else "no tiles"
        thrown = f" and a throw of {','.join(map(str, faces))}" if faces else ""
        return f"In the game {self.name}, with {tiles} open{thrown}"

    def _read_counts(self, given: object) -> tuple[int, ...]:
        dice = self.base.dice_set
        counts = [*given] if isinstance(given, Iterable) else []
        if not counts or not all(is_whole(count) and count in dice.counts for count in counts):
            raise MemberError(
                f"gave {reprlib.repr(given)}. Give a list of one or more numbers of dice, from 1 "
                f"to the {dice.number} of {dice}."
            )
        return tuple(sorted({*map(int, counts)}))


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
    are_tiles = all(is_whole(tile) and 1 <= tile <= MAX_TILE for tile in tiles)
    return mask(map(int, tiles)) if are_tiles and len({*tiles}) == len(tiles) else 0


def _read_score(given: Any) -> int:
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
