"""marshmallow fields that take a value however it is spelled, and never guess.

Each takes text, as a query string has it, or the matching JSON or Python type.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Never, TypeAlias, TypeVar, cast

import numpy as np
from marshmallow import ValidationError, fields, missing

from shutbox.game import catalogue
from shutbox.game.custom import roster
from shutbox.game.custom.base import CustomGame, snake_case
from shutbox.game.custom.roster import Roster
from shutbox.game.custom.tabulated import Tabulated
from shutbox.game.dice import DICE_SETS, LARGEST_DICE, Dice, Operation
from shutbox.game.game import Game
from shutbox.game.power_ups import KINDS, MAX_POWER_UPS, called, in_order
from shutbox.game.powered import Powered
from shutbox.inputs import spelling
from shutbox.inputs.spelling import quote

T = TypeVar("T")
if TYPE_CHECKING:
    import typing_extensions

    Default = typing_extensions.TypeVar("Default", default=None)
else:
    Default = TypeVar("Default")

REQUIRED: Never = cast("Never", missing)  # as the default, so that its type adds nothing

_DECIMAL = re.compile(r"\+?((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)\s*(%?)")
_FLAGS = dict.fromkeys(["true", "1", "yes", "on"], True)
_FLAGS |= dict.fromkeys(["false", "0", "no", "off"], False)
_DICE_SETS = {str(dice): dice for dice in DICE_SETS}
_KINDS = {spelling.word(said): name for name in KINDS for said in (name, called(name))}
_OPERATIONS = {str(operation): operation for operation in Operation}


class Scope(NamedTuple):
    """What reading one parameter needs to know of the rest of its request.

    The defaults allow the most, and stand for whatever could not be read.
    """

    dice_set: Dice = LARGEST_DICE
    board: int | None = None
    custom_board: int = 0  # a custom game may have tiles that its dice cannot reach
    games: Roster = roster.USUAL
    given: Mapping[str, object] = {}  # unread, for a message that needs the whole game
    moves: dict[object, Any] | None = None  # those of a policy that are read, by their spelling

    @property
    def highest_tile(self) -> int:
        return max(catalogue.largest_board(self.dice_set), self.custom_board)

    @property
    def tiles(self) -> range:
        return between(1, self.highest_tile)

    def allowed(self, bounds: "Bounds") -> range:
        return bounds if isinstance(bounds, range) else bounds(self)


Bounds: TypeAlias = range | Callable[[Scope], range]
# The range that a refusal states, where more is let through than this game uses. None if unknown.
Own: TypeAlias = Callable[[Scope], range | None]

WIDEST = Scope()
SCOPE = ContextVar("scope", default=WIDEST)  # that of the request which is being read


def between(least: int, most: int) -> range:
    """The whole numbers from `least` to `most`, both included."""
    return range(least, most + 1)


def _other_dice(bounds: Bounds, number: int | None, scope: Scope) -> str:
    """What to add to the refusal of a number, if larger dice would allow it."""
    if number is None or number not in WIDEST.allowed(bounds):
        return ""
    why = ": tiles go up to what the dice add up to, whatever the operations"
    return (
        f" This game has dice_set={scope.dice_set}{why * (WIDEST.allowed(bounds) == WIDEST.tiles)}."
    )


def whole_in(
    value: object,
    bounds: Bounds,
    scope: Scope,
    own: Own | None = None,
    wanted: str = "a whole number {}",
) -> int:
    number, allowed = spelling.whole(value), scope.allowed(bounds)
    if number is None or number not in allowed:
        stated = own(scope) if own else allowed
        which = f"from {stated[0]} to {stated[-1]}" if stated else "such as 0 or 12"
        advice = f"Send {wanted.format(which)}, not {quote(value)}."
        raise ValidationError(advice + _other_dice(bounds, number, scope))
    return number


def span_of(allowed: range) -> str:
    return f"{allowed[0]} to {allowed[-1]}" if allowed[1:] else str(allowed[0])


@dataclass(eq=False, kw_only=True)
class Field(fields.Field[T], Generic[T, Default]):
    """A kind of parameter. Each has its own `read`, and any settings as fields of a dataclass."""

    about: str = ""  # for the spec, the command's help, and the refusal if it is required
    load_default: Default = cast("Default", None)  # noqa: RUF009

    is_list = False  # if so, a query string may repeat the parameter, and the parts are merged

    def __post_init__(self) -> None:
        super().__init__(
            load_default=self.load_default,
            required=self.load_default is missing,
            error_messages={"required": f"It is required. {self.about}"},
        )

    def read(self, value: object, scope: Scope) -> T:
        """Raises `ValidationError`."""
        raise NotImplementedError

    def deserialize(self, value: object, *_: Any, **__: Any) -> T:
        """It skips marshmallow's validators and hooks, which take time though we have none."""
        return super().deserialize(value) if value is missing else self.read(value, SCOPE.get())

    if TYPE_CHECKING:  # a loaded request has a value under the field's name, or else the default

        def __get__(self, request: object, owner: object) -> T | Default: ...


@dataclass(eq=False)
class Whole(Field[int, Default]):
    """A whole number in a range: 8, "8", " 8 " or 8.0."""

    allowed: Bounds
    own: Own | None = None

    def read(self, value: object, scope: Scope) -> int:
        return whole_in(value, self.allowed, scope, self.own)


class Probability(Field[float, Default]):
    """From 0 to 1: 0.6, ".6", "6e-1" or "60%"."""

    def read(self, value: object, scope: Scope) -> float:
        number = value
        if isinstance(value, str) and (parts := _DECIMAL.fullmatch(spelling.clean(value))):
            number = float(Decimal(parts[1]) / (100 if parts[2] else 1))
        if isinstance(number, Decimal) and number.is_finite():
            number = float(number)
        is_flag = isinstance(number, bool)
        if isinstance(number, Real) and not is_flag and number <= 1 and not number < 0:
            return float(number)
        raise ValidationError(f"Send a chance from 0 to 1, such as 0.6, not {quote(value)}.")


@dataclass(eq=False)
class Numbers(Field[tuple[int, ...], Default]):
    """Whole numbers that keep their order and repeats."""

    allowed: Bounds
    lengths: Bounds
    own: Own | None = None

    is_list = True

    def read(self, value: object, scope: Scope) -> tuple[int, ...]:
        lengths = scope.allowed(self.lengths)
        items = spelling.items(value, most=max(lengths[-1], LARGEST_DICE.number))
        if len(items) not in lengths:
            raise ValidationError(
                f"Send {span_of(lengths)} numbers with commas between, not {len(items)}."
                + _other_dice(self.lengths, len(items), scope)
            )
        wanted = "whole numbers {}, with commas between"
        return tuple([whole_in(item, self.allowed, scope, self.own, wanted) for item in items])


@dataclass(eq=False)
class Choice(Field[T, Default]):
    """One of some names, in any case, with hyphens, underscores or spaces between the words."""

    among: Iterable[T]

    @cached_property
    def choices(self) -> dict[str, T]:
        return {str(choice): choice for choice in self.among}

    def read(self, value: object, scope: Scope) -> T:
        return _chosen(self.choices, value)


def _chosen(choices: Mapping[str, T], value: object, wanted: str = "") -> T:
    if isinstance(value, str) and (name := spelling.word(value)) in choices:
        return choices[name]
    wanted = wanted or f"one of {', '.join(choices)}"
    raise ValidationError(f"Send {wanted}, not {quote(value)}.")


class Flag(Field[bool, Default]):
    """true or false, or the text of either."""

    def read(self, value: object, scope: Scope) -> bool:
        if isinstance(value, bool | np.bool_):
            return bool(value)
        return _chosen(_FLAGS, value, "true or false")


class DiceSet(Field[Dice, Default]):
    """Dice as players write them: 3d6, 2 D8, or d20 for one."""

    def read(self, value: object, scope: Scope) -> Dice:
        parts = isinstance(value, str) and re.fullmatch(r"(\d?)_?d_?(\d+)", spelling.word(value))
        most, sides = LARGEST_DICE
        wanted = f"1 to {most} dice of 2 to {sides} sides, as in 2d6 or 1d20"
        return _chosen(_DICE_SETS, f"{parts[1] or 1}d{parts[2]}" if parts else value, wanted)


class Operations(Field[tuple[Operation, ...], Default]):
    """Some of the operations, in any order."""

    is_list = True

    def read(self, value: object, scope: Scope) -> tuple[Operation, ...]:
        items = spelling.items([*value] if isinstance(value, set | frozenset) else value)
        if not items or any(type(item) is str and not item.strip("-*/") for item in items):
            # A + separates items, and in a query it is a space, so there may be nothing to quote.
            raise ValidationError(
                "Send names with commas between, not signs or blanks: add for +, subtract for -, "
                "multiply for * and divide for /."
            )
        chosen = {_chosen(_OPERATIONS, item) for item in items}
        return tuple(operation for operation in Operation if operation in chosen)


@dataclass(eq=False)
class PowerUps(Field[tuple[str, ...], Default]):
    """Kinds of power-up in any order, with repeats, or `none`."""

    takes_all: bool = False  # which is read as ("all",)

    is_list = True

    def read(self, value: object, scope: Scope) -> tuple[str, ...]:
        items = spelling.items([*value] if isinstance(value, set | frozenset) else value)
        word = spelling.word(items[0]) if len(items) == 1 and isinstance(items[0], str) else None
        if word == "none" or (word == "all" and self.takes_all):
            return ("all",) * (word == "all")
        if len(items) > MAX_POWER_UPS:
            raise ValidationError(f"Send up to {MAX_POWER_UPS} power-ups, not {len(items)}.")
        wanted = f"a list of {', '.join(KINDS)}, or {'all, or ' * self.takes_all}none"
        return in_order(_chosen(_KINDS, item, wanted) for item in items)


class GameName(Field[Game, Default]):
    """A game's id or name, or in Python a custom game's class."""

    def read(self, value: object, scope: Scope) -> Game:
        """A mistake in a custom game is no fault of spelling, and raises `UnanswerableError`."""
        if roster.is_custom_game(value):
            return Tabulated.of(value)
        for spell in (spelling.word, snake_case) if isinstance(value, str) else ():
            if game := _called(spell(str(value).strip()).replace("-", "_"), scope.games):
                return game
        if isinstance(value, CustomGame):
            raise ValidationError(f"Send the class {type(value).__name__}, not an instance of it.")
        raise ValidationError(
            f"Send an id such as {catalogue.DEFAULT.id}, which joins a board that the dice can "
            "total, one_die, moves, scoring and any house rules, or one of "
            f"{', '.join([*catalogue.NAMED, *scope.games])}, not {quote(value)}. Either may end in "
            f"up to {MAX_POWER_UPS} power-ups, as in classic-life_wild."
        )


def _called(name: str, games: Roster, names: tuple[str, ...] = ()) -> Game | None:
    """Power-ups may end the name, but a game whose whole name it is comes first."""
    if plain := catalogue.game_called(name) or (name in games and Tabulated.of(games[name])):
        return Powered(plain, in_order(names)) if names else plain
    start, _, last = name.rpartition("_")
    is_power_up = last in KINDS and len(names) < MAX_POWER_UPS
    return _called(start, games, (*names, last)) if is_power_up else None


class Function(Field[Callable[..., object], Default]):
    """Only Python can send one."""

    def read(self, value: object, scope: Scope) -> Callable[..., object]:
        if not callable(value):
            raise ValidationError(f"Send a Python function, not {quote(value)}.")
        return value
