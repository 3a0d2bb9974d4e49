"""marshmallow fields that take a value however it is spelled, and never guess.

Each takes text, as a query string has it, or the matching JSON or Python type.
"""

import re
from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np
from marshmallow import ValidationError, fields

from shutbox.game.tiles import MAX_BOARD

T = TypeVar("T")

MAX_TEXT = 400
MAX_ITEMS = 24

# What phones and word processors put for ASCII: full-width forms, dashes, wide spaces.
_TO_ASCII = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*range(0x2010, 0x2015), 0x2212], ord("-"))
    | dict.fromkeys([0xA0, 0x2009, 0x202F, 0x3000], ord(" "))
    | {0x3001: ord(",")}
)
# "1.000" and "1,000" are a thousand to many people, so three-digit groups of that look are refused.
_WHOLE = re.compile(r"\+?(0?[1-9][0-9]{0,19}|00?)(?:\.(?!000$)0+)?")
_PLAIN_LIST = re.compile(r"[0-9,]*[0-9]")
_BRACKETED = re.compile(r"\[(.*)\]|\((.*)\)|\{(.*)\}", re.DOTALL)
_QUOTED = re.compile(r"""(["'])(.+)\1""")
_SEPARATOR = re.compile(r"\s*[,;+]\s*|\s+")
_DASH = re.compile(r"(?<=[0-9])(?:\s+-\s+|\.\.)(?=[0-9])")
_WORD_BREAK = re.compile(r"[\s_-]+")


def quote(value: object) -> str:
    """A user's value, made short and safe to put in a message."""
    if isinstance(value, str):
        return ascii(value[:40]) + ("..." if len(value) > 40 else "")
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    if isinstance(value, int | float):
        return "that number" if abs(value) > 1e20 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


def _clean(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise ValidationError(f"The value is longer than the limit of {MAX_TEXT} characters.")
    return (text if text.isascii() else text.translate(_TO_ASCII)).strip()


def _word(text: str) -> str:
    return _WORD_BREAK.sub("_", _clean(text).lower())


def _whole(value: object) -> int | None:
    if isinstance(value, str):
        match = _WHOLE.fullmatch(_clean(value))
        return int(match[1]) if match else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def _whole_in(allowed: range, value: object, wanted: str) -> int:
    number = value if type(value) is int else _whole(value)
    if number is None or number not in allowed:
        raise ValidationError(f"Send {wanted.format(_span_of(allowed))}, not {quote(value)}.")
    return number


def _span_of(allowed: range) -> str:
    return f"{allowed[0]} to {allowed[-1]}"


def between(least: int, most: int) -> range:
    """The whole numbers from `least` to `most`, both included."""
    return range(least, most + 1)


class Whole(fields.Field[int]):
    """A whole number in a range: 8, "8", " 8 " or 8.0."""

    def __init__(self, allowed: range, **options: Any) -> None:
        super().__init__(**options)
        self.allowed = allowed

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        return _whole_in(self.allowed, value, "a whole number from {}")


class Choice(fields.Field[T]):
    """One of some names, in any case, with hyphens, underscores or spaces between the words."""

    def __init__(self, choices: Mapping[str, T], wanted: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices
        self._spellings = {**choices, **{_word(name): choices[name] for name in choices}}
        self._wanted = wanted or f"one of {', '.join(choices)}"

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> T:
        if isinstance(value, str):
            name = value if value in self._spellings else _word(value)
            if name in self._spellings:
                return self._spellings[name]
        raise ValidationError(f"Send {self._wanted}, not {quote(value)}.")


def one_of(names: Iterable[str], **options: Any) -> Choice[Any]:
    """A `Choice` among strings or the members of a string enum."""
    return Choice({str(name): name for name in names}, **options)


class Flag(Choice[bool]):
    """true or false, or the text of either."""

    def __init__(self) -> None:
        yes, no = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
        super().__init__(dict.fromkeys(yes, True) | dict.fromkeys(no, False), "true or false")

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        return bool(value) if isinstance(value, bool | np.bool_) else super()._deserialize(value)


class ListField(fields.Field[T]):
    """A list, as an array or as text. A query string may repeat it, and the parts are merged."""

    def _items(self, value: Any, most: int = MAX_ITEMS) -> list[Any]:
        if isinstance(value, np.ndarray):
            value = value.tolist()
        is_list = isinstance(value, list | tuple | range)
        items: list[Any] = []
        for part in value if is_list else [value]:
            # A blank part of a list keeps its place, or the seats after it would move up.
            items += (_split(part) or [""] * is_list) if isinstance(part, str) else [part]
            if len(items) > most:
                raise ValidationError(f"The list is longer than the limit of {most} items.")
        return items


def _split(text: str) -> list[str]:
    text = _clean(text)
    if _PLAIN_LIST.fullmatch(text):  # by far the most common
        return text.split(",")
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[bracketed.lastindex or 0].strip()
    items = _SEPARATOR.split(_DASH.sub("-", text), maxsplit=MAX_ITEMS)
    if not items[-1]:
        items.pop()
    return [quoted[2] if (quoted := _QUOTED.fullmatch(item)) else item for item in items]


class Numbers(ListField[tuple[int, ...]]):
    """Whole numbers that keep their order and repeats."""

    def __init__(self, allowed: range, lengths: range, **options: Any) -> None:
        super().__init__(**options)
        self.allowed, self.lengths = allowed, lengths

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[int, ...]:
        items = self._items(value, most=self.lengths[-1])
        if len(items) not in self.lengths:
            raise ValidationError(
                f"Send {_span_of(self.lengths)} numbers with commas between, not {len(items)}."
            )
        wanted = "whole numbers from {}, with commas between"
        return tuple([_whole_in(self.allowed, item, wanted) for item in items])


class Listed(NamedTuple):
    """A tile list as it was written. What it means depends on the board."""

    spans: list[tuple[int, int]]  # first and last tile of each item
    everything: bool = False


_TILES = between(1, MAX_BOARD)
_SPANS: dict[object, tuple[int, int]] = {
    spelling: (tile, tile) for tile in _TILES for spelling in (tile, str(tile))
}


class TileList(ListField[Listed]):
    """Tiles and ranges of tiles, or `all`, or `none`."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Listed:
        items = self._items(list(value) if isinstance(value, Set) else value)
        # A spare comma is harmless, but commas alone must not pass for a shut box.
        items = [item for item in items if type(item) is not str or item] or items
        word = items[0].lower() if len(items) == 1 and isinstance(items[0], str) else None
        if word in ("all", "none"):
            return Listed([], everything=word == "all")
        return Listed([_span(item) for item in items])


def _span(item: object) -> tuple[int, int]:
    if type(item) in (int, str) and (span := _SPANS.get(item)):
        return span
    ends = item.split("-", 1) if isinstance(item, str) else [item]
    first, last = _whole(ends[0]) or 0, _whole(ends[-1]) or 0
    if first not in _TILES or last not in _TILES:
        raise ValidationError(
            f"Send tiles from 1 to {MAX_BOARD} with commas between, as in 1,2,5, or all, or none; "
            f"{quote(item)} is not a tile."
        )
    return first, last
