"""marshmallow fields that take a value however it is spelled, and never guess.

Each takes text, as a query string has it, or the matching JSON or Python type.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from marshmallow import ValidationError, fields, missing

from shutbox.game import catalogue
from shutbox.game.custom import roster
from shutbox.game.custom.base import CustomGame, snake_case
from shutbox.game.custom.roster import Roster
from shutbox.game.custom.tabulated import Tabulated
from shutbox.game.dice import DICE_SETS, LARGEST_DICE, Dice, Operation
from shutbox.game.game import Game
from shutbox.inputs import spelling
from shutbox.inputs.spelling import quote

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

_DECIMAL = re.compile(r"\+?((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)\s*(%?)")


class Scope(NamedTuple):
    """What reading one parameter needs to know of the rest of its request.

    The defaults allow the most, and stand for whatever could not be read.
    """

    dice_set: Dice = LARGEST_DICE
    board: int | None = None
    custom_board: int = 0  # a custom game may have tiles that its dice cannot reach
    games: Roster = roster.USUAL

    @property
    def highest_tile(self) -> int:
        return max(catalogue.largest_board(self.dice_set), self.custom_board)

    @property
    def tiles(self) -> range:
        return between(1, self.highest_tile)

    def allowed(self, bounds: "Bounds") -> range:
        return bounds if isinstance(bounds, range) else bounds(self)


Bounds: TypeAlias = range | Callable[[Scope], range]

WIDEST = Scope()


class Sent(dict[str, object]):
    """A request's parameters. marshmallow hands them to each field, and so their scope too."""

    __slots__ = ("scope",)
    scope: Scope


def between(least: int, most: int) -> range:
    """The whole numbers from `least` to `most`, both included."""
    return range(least, most + 1)


def other_dice(bounds: Bounds, number: int | None, scope: Scope) -> str:
    """What to add to the refusal of a number, if larger dice would allow it."""
    if number is None or number not in WIDEST.allowed(bounds):
        return ""
    advice = f" That needs a larger dice_set than {scope.dice_set}"
    if WIDEST.allowed(bounds) == WIDEST.tiles:
        return f"{advice}: tiles go up to what the dice add up to, whatever the operations."
    return f"{advice}."


def _whole_in(bounds: Bounds, value: object, wanted: str, scope: Scope) -> int:
    number, allowed = value if type(value) is int else spelling.whole(value), scope.allowed(bounds)
    if number is None or number not in allowed:
        advice = f"Send {wanted.format(span_of(allowed))}, not {quote(value)}."
        raise ValidationError(advice + other_dice(bounds, number, scope))
    return number


def span_of(allowed: range) -> str:
    return f"{allowed[0]} to {allowed[-1]}" if allowed[1:] else str(allowed[0])


class Kind(fields.Field[T]):
    """A kind of value."""

    is_list = False  # if so, a query string may repeat the parameter, and the parts are merged

    def read(self, value: object, scope: Scope = WIDEST) -> T:
        """Raises `ValidationError`."""
        raise NotImplementedError

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> T:
        """How marshmallow reads a field. `data` is the whole `Sent`."""
        if value is missing:  # a schema has only the fields that are sent or required
            raise self.make_error("required")
        return self.read(value, data.scope)


class Whole(Kind[int]):
    """A whole number in a range: 8, "8", " 8 " or 8.0."""

    def __init__(self, allowed: Bounds) -> None:
        super().__init__()
        self.allowed = allowed

    def read(self, value: object, scope: Scope = WIDEST) -> int:
        return _whole_in(self.allowed, value, "a whole number from {}", scope)


class Probability(Kind[float]):
    """From 0 to 1: 0.6, ".6", "6e-1" or "60%"."""

    def read(self, value: object, scope: Scope = WIDEST) -> float:
        number = value
        if isinstance(value, str) and (parts := _DECIMAL.fullmatch(spelling.clean(value))):
            number = float(Decimal(parts[1]) / (100 if parts[2] else 1))
        if isinstance(number, Decimal) and number.is_finite():
            number = float(number)
        is_flag = isinstance(number, bool)
        if isinstance(number, Real) and not is_flag and number <= 1 and not number < 0:
            return float(number)
        raise ValidationError(f"Send a chance from 0 to 1, such as 0.6, not {quote(value)}.")


class Numbers(Kind[tuple[int, ...]]):
    """Whole numbers that keep their order and repeats."""

    is_list = True

    def __init__(self, allowed: Bounds, lengths: Bounds) -> None:
        super().__init__()
        self.allowed, self.lengths = allowed, lengths

    def read(self, value: object, scope: Scope = WIDEST) -> tuple[int, ...]:
        lengths = scope.allowed(self.lengths)
        items = spelling.items(value, most=max(lengths[-1], LARGEST_DICE.number))
        if len(items) not in lengths:
            raise ValidationError(
                f"Send {span_of(lengths)} numbers with commas between, not {len(items)}."
                + other_dice(self.lengths, len(items), scope)
            )
        wanted = "whole numbers from {}, with commas between"
        return tuple([_whole_in(self.allowed, item, wanted, scope) for item in items])


class Choice(Kind[T]):
    """One of some names, in any case, with hyphens, underscores or spaces between the words."""

    def __init__(self, choices: Mapping[str, T], wanted: str = "") -> None:
        super().__init__()
        self.choices = choices
        self._spellings = {**choices, **{spelling.word(name): choices[name] for name in choices}}
        self._wanted = wanted or f"one of {', '.join(choices)}"

    def read(self, value: object, scope: Scope = WIDEST) -> T:
        if isinstance(value, str):
            name = value if value in self._spellings else spelling.word(value)
            if name in self._spellings:
                return self._spellings[name]
        raise ValidationError(f"Send {self._wanted}, not {quote(value)}.")


def one_of(names: Iterable[Name]) -> Choice[Name]:
    """A `Choice` among strings or the members of a string enum."""
    return Choice({str(name): name for name in names})


class Flag(Choice[bool]):
    """true or false, or the text of either."""

    def __init__(self) -> None:
        yes, no = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
        super().__init__(dict.fromkeys(yes, True) | dict.fromkeys(no, False), "true or false")

    def read(self, value: object, scope: Scope = WIDEST) -> bool:
        return bool(value) if isinstance(value, bool | np.bool_) else super().read(value)


class DiceSet(Choice[Dice]):
    """Dice as players write them: 3d6, 2 D8, or d20 for one."""

    def __init__(self) -> None:
        most, sides = LARGEST_DICE
        wanted = f"1 to {most} dice of 2 to {sides} sides, as in 2d6 or 1d20"
        super().__init__({str(dice): dice for dice in DICE_SETS}, wanted)

    def read(self, value: object, scope: Scope = WIDEST) -> Dice:
        parts = isinstance(value, str) and re.fullmatch(r"(\d?)_?d_?(\d+)", spelling.word(value))
        return super().read(f"{parts[1] or 1}d{parts[2]}" if parts else value)


class Operations(Kind[tuple[Operation, ...]]):
    """Some of the operations, in any order."""

    is_list = True
    item = one_of(Operation)

    def read(self, value: object, scope: Scope = WIDEST) -> tuple[Operation, ...]:
        items = spelling.items([*value] if isinstance(value, set | frozenset) else value)
        if not items or any(type(item) is str and not item.strip("-*/") for item in items):
            # A + separates items, and in a query it is a space, so there may be nothing to quote.
            raise ValidationError(
                "Send names with commas between, not signs or blanks: add for +, subtract for -, "
                "multiply for * and divide for /."
            )
        chosen = {self.item.read(item) for item in items}
        return tuple(operation for operation in Operation if operation in chosen)


class GameName(Kind[Game]):
    """A game's id or name, or in Python a custom game's class."""

    def read(self, value: object, scope: Scope = WIDEST) -> Game:
        """A mistake in a custom game is no fault of spelling, and raises `UnanswerableError`."""
        name = spelling.word(value) if isinstance(value, str) else ""
        if game := catalogue.game_called(name):
            return game
        if isinstance(value, str) and name not in scope.games:
            name = snake_case(value.strip())  # as its class is spelled
        if roster.is_custom_game(kind := scope.games.get(name, value)):
            return Tabulated.of(kind)
        if isinstance(value, CustomGame):
            raise ValidationError(f"Send the class {type(value).__name__}, not an instance of it.")
        raise ValidationError(
            f"Send an id such as {catalogue.DEFAULT.id}, which joins a board, "
            "one_die, moves, scoring and any house rules, or one of "
            f"{', '.join([*catalogue.NAMED, *scope.games])}, not {quote(value)}."
        )


class Function(Kind[Callable[..., object]]):
    """Only Python can send one."""

    def read(self, value: object, scope: Scope = WIDEST) -> Callable[..., object]:
        if not callable(value):
            raise ValidationError(f"Send a Python function, not {quote(value)}.")
        return value
