"""Reading words, numbers and lists however people spell them, and quoting them back safely."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import islice
from numbers import Integral, Real

import numpy as np
from marshmallow import ValidationError

from shutbox.game.power_ups import pointer

MAX_TEXT = 400
MAX_ITEMS = 24
_MAX_HOMES = 4

REPEATED = object()  # stands for the values of a name that a JSON object has more than once

# What phones and word processors put for ASCII: full-width forms, dashes, wide spaces.
_TO_ASCII = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*range(0x2010, 0x2015), 0x2212], ord("-"))
    | dict.fromkeys([0xA0, 0x2009, 0x202F, 0x3000], ord(" "))
    | {0x3001: ord(",")}
)
# "1.000" and "1,000" are a thousand to many people, so three-digit groups of that look are refused.
_WHOLE = re.compile(r"\+?(0?[1-9][0-9]{0,19}|00?)(?:\.(?!000$)0+)?")
_NOT_LISTS = (str, bytes, bytearray, Mapping, Set)
_BRACKETED = re.compile(r"\[(.*)\]|\((.*)\)|\{(.*)\}", re.DOTALL)
_QUOTED = re.compile(r"""(["'])(.+)\1""")
_SEPARATOR = re.compile(r"\s*[,;+]\s*|\s+")
_DASH = re.compile(r"(?<=[0-9])(?:\s+-\s+|\.\.)(?=[0-9])")
_TO = re.compile(r"-|\.\.")
_WORD_BREAK = re.compile(r"[\s_-]+")


def quote(value: object) -> str:
    """A user's value, made short and safe to put in a message: `repr` escapes the unprintable."""
    if value is REPEATED:
        return "a value that is given more than once"
    if isinstance(value, str):
        return repr(value[:40]) + ("..." if len(value) > 40 else "")
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    if isinstance(value, np.integer | np.floating):
        return str(value)
    if isinstance(value, int | float):
        return "that number" if abs(value) > 1e20 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


def printable(name: object) -> str:
    """A name that a user sent, made short and safe to put in a message."""
    return repr(str(name)[:40])[1:-1]


def whereabouts(typed: str, names: Iterable[str], homes: Sequence[str] = ()) -> str:
    """For a name that is none of these: who takes it, and which it is a slip for. Or nothing."""
    said = [advice] if (advice := pointer(typed[:80])) else []
    if homes:
        others = " and others" * (len(homes) > _MAX_HOMES)
        said.append(f"It is a parameter of {', '.join(homes[:_MAX_HOMES])}{others}.")
    slips = _slips(typed[:80])
    if likeness := {name: len(both) for name in names if (both := slips & _slips(name))}:
        said.append(f"Did you mean {max(likeness, key=likeness.__getitem__)}?")
    return " ".join(said)


@lru_cache(maxsize=256)
def _slips(name: str) -> frozenset[str]:
    """Two names have one in common if a letter was added, dropped, changed or moved."""
    bare = "".join(filter(str.isalnum, name.lower()))
    return frozenset(bare[:at] + bare[at + 1 :] for at in range(len(bare) + 1)) - {""}


def clean(text: str, most: int = MAX_TEXT) -> str:
    if len(text) > most:
        raise ValidationError(f"The value is longer than the limit of {most} characters.")
    return (text if text.isascii() else text.translate(_TO_ASCII)).strip()


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """In lower case, with underscores between its parts."""
    return _WORD_BREAK.sub("_", clean(text).lower())


def whole(value: object) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, str):
        return _whole_in_text(value)
    if isinstance(value, float | np.floating):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def is_blank(cell: object) -> bool:
    """As a spreadsheet's empty cell is read: by `csv` as text, and by pandas as NaN."""
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, Real) and cell != cell)


@lru_cache(maxsize=1024)
def _whole_in_text(text: str) -> int | None:
    match = _WHOLE.fullmatch(clean(text))
    return int(match[1]) if match else None


def span(item: object) -> tuple[int | None, int | None]:
    """The ends of a range such as 1-4. A single number is both."""
    ends = _TO.split(clean(item), maxsplit=1) if isinstance(item, str) else [item]
    return whole(ends[0]), whole(ends[-1])


def backwards(first: int, last: int) -> str:
    return f"The range {first}-{last} runs backwards: {last}-{first}?"


def parts(value: object, most: int) -> list[object] | None:
    """The members of a list, or of any iterable that has an order; at most one more than `most`."""
    if type(value) in (list, tuple) or (
        not isinstance(value, _NOT_LISTS)
        and isinstance(value, Iterable)
        and getattr(value, "ndim", 1) == 1  # a data frame would give the names of its columns
    ):
        return [*islice(value, most + 1)]  # type: ignore[call-overload]
    return None


def items(value: object, most: int = MAX_ITEMS) -> list[object]:
    """The items of a list, of its text, or of a list of such texts."""
    if type(value) is list and len(value) <= most and str not in map(type, value):
        return value  # as the loop below would, but a batch has a thousand
    listed = None if type(value) is str else parts(value, most)
    found: list[object] = []
    for part in [value] if listed is None else listed:
        if isinstance(part, str):
            # A blank part of a list keeps its place, or the seats after it would move up.
            found += _split(part) or [""] * bool(listed)
        else:
            found.append(part)
    if len(found) > most:
        raise ValidationError(f"The list is longer than the limit of {most} items.")
    return found


def unbracketed(text: str) -> str:
    bracketed = _BRACKETED.fullmatch(text)
    return bracketed[bracketed.lastindex or 0].strip() if bracketed else text


def mixes_separators(text: str) -> bool:
    """As 1,2;3,4 does, which looks like two lists."""
    return len({each.strip() for each in _SEPARATOR.findall(_bare(text).strip(",;+ "))}) > 1


def _bare(text: str) -> str:
    return _DASH.sub("-", unbracketed(text))


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...]:
    text = clean(text)
    found = _SEPARATOR.split(_bare(text), maxsplit=MAX_ITEMS)
    if not found[-1]:
        found.pop()
    return tuple(quoted[2] if (quoted := _QUOTED.fullmatch(item)) else item for item in found)
