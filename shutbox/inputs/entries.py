"""The fields of a policy's entry: those that are read, those that are not, and a CSV's columns."""

import re
from collections.abc import Collection, Mapping
from string import ascii_lowercase
from typing import Any, NamedTuple

from marshmallow import ValidationError

from shutbox.inputs import spelling
from shutbox.inputs.fields import SCOPE
from shutbox.inputs.tile_fields import MAX_THROWS, MovesByThrow, SpendsByThrow

POSITION = ("open", "back_open", "held")

# The start of each kind of column's name, with the field that it stands for and how that is read.
_STARTS: dict[str, tuple[str, MovesByThrow[None]]] = {
    "move_": ("best_moves", MovesByThrow()),
    "back_move_": ("back_best_moves", MovesByThrow()),
    "spends_": ("best_spends", SpendsByThrow()),
}
_COLUMN = re.compile(f"({'|'.join(_STARTS)})" r"([0-9]{1,3}(?:_[0-9]{1,3}){0,2})")
# A column with no name, as `csv` and pandas call it. The first is an index of the rows.
_INDEX = re.compile(r"|unnamed: 0(\.[0-9]+)?")
_UNNAMED = re.compile(r"unnamed: [0-9]+")
_ONLY_IN_DOWNLOADS = frozenset(
    {"mask", "back_mask", "score", "shut_probability", "expected_score", "exact"}
    | {"dice_counts", "ranked_moves", "back_ranked_moves", "ranked_spends"}
    | {"best_details", "ranked_details", "reasons", "reason_codes"}
)


class Fields(NamedTuple):
    declared: dict[str, object]
    columns: dict[str, object]  # such as move_7 and back_move_3_5
    unknown: str | None  # the first, as it was spelled
    is_empty: bool


def name_of(heading: object) -> str:
    """A file that was opened as plain UTF-8 has its byte-order mark in the first heading."""
    return str(heading).removeprefix("\ufeff").strip().lower()


def sort(entry: Mapping[str, object], known: Collection[str]) -> Fields:
    declared: dict[str, object] = {}
    columns: dict[str, object] = {}
    unknown, is_empty = None, True
    for heading, cell in entry.items():
        name = name_of(heading)
        if name in known or _COLUMN.fullmatch(name):
            read = declared if name in known else columns
            if name in read:
                raise ValidationError({name: ["Two fields have this name. Keep only one."]})
            read[name] = cell
        elif _INDEX.fullmatch(name):
            continue
        elif unknown is None and not _is_ignored(name, cell):
            unknown = spelling.printable(heading)
        is_empty = is_empty and spelling.is_blank(cell)
    if len(columns) > 2 * MAX_THROWS:
        raise ValidationError({[*columns][-1]: [f"No game has {len(columns)} columns of moves."]})
    return Fields(declared, columns, unknown, is_empty)


def _is_ignored(name: str, cell: object) -> bool:
    if _UNNAMED.fullmatch(name):
        return spelling.is_blank(cell)
    return name in _ONLY_IN_DOWNLOADS or name.startswith("_")


def by_field(columns: Mapping[str, object]) -> dict[str, dict[str, Any]]:
    filled = {name: cell for name, cell in columns.items() if not spelling.is_blank(cell)}
    return {
        field: kind.read(
            {n: cell for n, cell in filled.items() if n.startswith(start)}, SCOPE.get()
        )
        for start, (field, kind) in _STARTS.items()
    }


def key_of(column: str) -> str:
    """The throw of a column, as a key of `best_moves`."""
    return column.lstrip(ascii_lowercase + "_").replace("_", ",")
