"""A policy as a sheet: the CSV download, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from shutbox.errors import Fault, InvalidError, QuestionError
from shutbox.inputs.entries import POSITION, name_of
from shutbox.inputs.requests import MAX_POSITIONS
from shutbox.inputs.spelling import printable
from shutbox.pacing import paced

Records: TypeAlias = Iterator[tuple[int, list[str]]]  # each after the number of its first line

SEPARATORS = ",;\t"
MAX_COLUMNS = 1000
FORM = "CSV in UTF-8, with commas, semicolons or tabs, whose header has the column open"

_HEAD = 1 << 14  # the characters in which to look for the header
_IN_AN_ENTRY = re.compile(r"positions\[([0-9]+)\]\.?(.*)")


@contextmanager
def as_parameters(body: bytes, others: Mapping[str, object]) -> Iterator[dict[str, object]]:
    """The others, with the sheet as `positions`. A refusal from this block names the line."""
    if "variant" not in others:
        raise InvalidError(Fault("variant", "It is required, since a CSV names no game."))
    if "positions" in others:
        raise InvalidError(Fault("positions", "Leave it out: the CSV's rows are the positions."))
    lines: list[int] = []
    try:
        yield {**others, "positions": _rows(_records(body), lines)}
    except QuestionError as error:
        raise type(error)(*(_by_line(fault, lines) for fault in error.faults)) from None


def separator(body: bytes) -> str | None:
    """The one that sets a heading `open` apart. None if the body is no sheet."""
    for line in _text(body).read(_HEAD).replace('"', "").splitlines():
        for mark in SEPARATORS:
            if mark in line and "open" in map(name_of, line.split(mark)):
                return mark
    return None


def _text(body: bytes) -> io.TextIOWrapper:
    """A note may be in any code page. In a cell that is read, a replaced character is refused."""
    return io.TextIOWrapper(io.BytesIO(body), "utf-8-sig", "replace", newline="")


def _records(body: bytes) -> Records:
    if not (mark := separator(body)):
        raise InvalidError(Fault("body", f"Send {FORM}."))
    reader = csv.reader(_text(body), delimiter=mark, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in paced(reader):
            if len(cells) > MAX_COLUMNS:
                raise _refusal(line, f"It has over {MAX_COLUMNS:,} columns.")
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _refusal(line, f"It cannot be read as CSV: {error}. Check its quotes.") from None


def _header(records: Records) -> list[str]:
    """A title may stand above it, since a single cell holds no choice."""
    wide = ((line, cells) for line, cells in records if sum(map(bool, map(str.strip, cells))) > 1)
    line, headings = next(wide, (1, []))
    names = [name_of(each) or f"unnamed: {index}" for index, each in enumerate(headings)]
    if "open" not in names:
        raise _refusal(line, "The header must come first, with open and the columns of choices.")
    for index, name in enumerate(names):
        if (first := names.index(name)) < index:
            both = f"Columns {first + 1} and {index + 1} are both {printable(name)}"
            raise _refusal(line, f"{both}. Keep only one.")
    return names


def _rows(records: Records, lines: list[int]) -> Iterator[dict[str, str]]:
    """It notes in `lines` where each row stood."""
    names = _header(records)
    # A short row ends in empty cells. Only these mean anything, and a header may be very long.
    empty = {name: "" for name in POSITION if name in names}
    for line, cells in records:
        if len(cells) > len(names):
            raise _refusal(
                line,
                f"The header has {len(names)} cells, but this row has {len(cells)}. Put quotes "
                "around any that holds the separator.",
            )
        if len(lines) == MAX_POSITIONS:
            raise _refusal(line, f"Send at most {MAX_POSITIONS:,} rows.")
        lines.append(line)
        yield empty | dict(zip(names, cells, strict=False))


def _refusal(line: int, detail: str) -> InvalidError:
    return InvalidError(Fault("body", f"Line {line}: {detail}"))


def _by_line(fault: Fault, lines: list[int]) -> Fault:
    if not (entry := _IN_AN_ENTRY.fullmatch(fault.parameter)):
        return fault
    index, column = int(entry[1]), entry[2] and f", column {entry[2]}"
    detail = fault.detail.removeprefix(f"Position {index + 1}: ")
    return Fault("body", f"Line {lines[index]}{column}: {detail}", fault.code)
