"""How a built-in game declares each of its rules, once, as a field."""

from collections.abc import Callable
from dataclasses import field
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")
Choice = TypeVar("Choice", bound="Worded")


class Worded(StrEnum):
    """The choices of a rule. Each is also said in `words`, with blanks that `in_words` fills."""

    words: str

    def __new__(cls, name: str, words: str = "") -> Self:
        choice = str.__new__(cls, name)
        choice._value_, choice.words = name, words
        return choice


class Rule(NamedTuple):
    """How one rule is written in a game's id, and whether it changes the game's moves."""

    default: Any
    pattern: str  # of its part of an id
    read: Callable[[str], object]  # that part
    form: str  # of that part, with {} for the value
    is_house_rule: bool  # which an id leaves out when it is at its default
    affects_moves: bool

    def write(self, value: object) -> str:
        return self.form.format("_".join(value) if type(value) is tuple else value)


def rule(
    default: T,
    pattern: str,
    read: Callable[[str], T],
    form: str = "{}",
    is_house_rule: bool = True,
    affects_moves: bool = True,
) -> T:
    """A field of `BuiltIn`."""
    declared = Rule(default, pattern, read, form, is_house_rule, affects_moves)
    return field(default=default, metadata={Rule: declared})


def choice(default: Choice, affects_moves: bool = True) -> Choice:
    """One of the choices that every id spells out."""
    kind = type(default)
    return rule(default, "|".join(kind), kind, is_house_rule=False, affects_moves=affects_moves)
