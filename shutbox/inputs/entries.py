"""The fields of a policy's entry that are not declared: a CSV's columns, and all the rest."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias

from marshmallow import ValidationError

from shutbox.inputs import spelling
from shutbox.inputs.fields import Numbers, Scope
from shutbox.inputs.tile_fields import MAX_THROWS, Listed, MovesByThrow
from shutbox.pacing import paced

Entry: TypeAlias = Mapping[Any, object]

THROW = Numbers(lambda scope: scope.dice_set.totals, lambda scope: scope.dice_set.counts)

_COLUMN = re.compile(r"(back_)?move_([0-9]{1,3}(?:_[0-9]{1,3}){0,2})")
_CELLS = MovesByThrow()
_NAME_OF_A_MOVE = re.compile(r"(back)?(best)?(move|tile)s?")
_NEAR = 0.85  # at 0.8, "title" and "times" would be near "tiles"
# Fields that an entry may well have, and that are known not to be its moves.
_NO_MOVES = frozenset(
    {"shut", "back_shut", "mask", "back_mask", "score", "shut_probability", "expected_score"}
    | {"exact", "dice_counts", "ranked_moves", "back_ranked_moves", "reasons"}
)


def columns(entry: Entry) -> list[str]:
    """Its names such as move_7 and back_move_3_5."""
    found = [name for name in entry if isinstance(name, str) and _COLUMN.fullmatch(name)]
    if len(found) > 2 * MAX_THROWS:
        raise ValidationError(f"No game has {len(found)} columns of moves.")
    return found


def moves(entry: Entry, names: list[str], prefix: str, scope: Scope) -> dict[str, Listed]:
    """By column, for the row of tiles whose columns have this prefix."""
    cells = {name: entry[name] for name in names if name.startswith(prefix)}
    filled = {name: cell for name, cell in cells.items() if not spelling.is_blank(cell)}
    return _CELLS.read(filled, scope)


@lru_cache(maxsize=1024)
def key_of(column: str) -> str:
    """The throw of a column, as a key of `best_moves`."""
    return column.partition("move_")[2].replace("_", ",")


def stray(entry: Entry, declared: Collection[str], scope: Scope) -> str | None:
    """The first unknown field that could hold a move."""
    for name in paced(entry):
        is_unknown = name not in declared and name not in _NO_MOVES
        if is_unknown and (
            _has_parts(entry[name]) or _is_throw(name, scope) or _is_near(str(name)[:40])
        ):
            return spelling.printable(name)
    return None


def _has_parts(value: object) -> bool:
    if isinstance(value, str | bytes) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Collection) and len(value) > 0


def _is_throw(name: object, scope: Scope) -> bool:
    try:
        return bool(THROW.read(name, scope))
    except ValidationError:
        return False


@lru_cache(maxsize=1024)
def _is_near(name: str) -> bool:
    letters = re.sub("[^a-z]", "", name.lower())
    return bool(
        _NAME_OF_A_MOVE.fullmatch(letters)
        or get_close_matches(letters, ["bestmoves", "tiles"], cutoff=_NEAR)
    )
