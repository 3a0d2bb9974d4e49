"""Fields for tiles: lists of their numbers, and rows with an entry for each."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import compress, count, repeat
from typing import Any, NamedTuple

import numpy as np
from marshmallow import ValidationError

from shutbox.game.power_ups import KINDS
from shutbox.game.tiles import MAX_BOARD, Tiles, mask, numbers
from shutbox.inputs import spelling
from shutbox.inputs.fields import Choice, Default, Field, Scope
from shutbox.inputs.spelling import quote

_PLAIN_TILES: dict[object, Tiles] = {
    spelled: mask([tile]) for tile in range(1, MAX_BOARD + 1) for spelled in (tile, str(tile))
}
_PLAIN_TYPES = frozenset({int, str})  # since True and 1.0 are keys equal to 1
_JSON_ITEMS = frozenset({int, str, bool, float})
_FLAGS = {"true": True, "false": False}
_NESTED = re.compile(r"\[\s*\[")  # as JSON writes a list of lists
_BETWEEN_LISTS = re.compile(r"(?<=\])\s*,\s*(?=\[)")
SPENDS = Choice(KINDS)
MAX_THROWS = 256  # two dice of 20 sides have 230
_MAX_LISTS = 1 << 16  # more than a game that can be graded has

# What the refusal of a tile adds, for each use of a row.
_OR_A_POSITION = (
    ", or a row with an entry for each tile, as in true,false,true or 1,0,1 or 1,0,3, or else "
    "send mask"
)
_OR_A_MOVE = ", or a row with an entry for each tile, as in 1,0,1"
_OR_RIVALS = ", or a row of flags, and put / between players, as in all/1,2,5"


class Listed(NamedTuple):
    """A tile list as it was written. What it means depends on the board."""

    tiles: Tiles = 0
    everything: bool = False
    mistake: str = ""  # such as a repeat. Each item is valid, so it is for `meaning` to refuse.


class TileList(Field[Listed, Default]):
    """Tiles and ranges of tiles, or `all`, or `none`."""

    is_list = True

    def read(self, value: object, scope: Scope) -> Listed:
        return _tile_list(value, scope, "")


class Row(TileList[Default]):
    """A `TileList`, or a row with an entry for each tile of the board."""

    def read(self, value: object, scope: Scope) -> Listed:
        # A policy's masks are not read.
        return _row(value, scope, _OR_A_POSITION if scope.moves is None else _OR_A_MOVE)


class Move(Row[Default]):
    """The tiles to shut, spelled in any way that a position's may be."""

    def read(self, value: object, scope: Scope) -> Listed:
        return move(value, scope)


@dataclass(eq=False)
class Rows(Field[list[Listed], Default]):
    """Several players' rows: text with / between them, or a list of rows."""

    most: int

    is_list = True

    def read(self, value: object, scope: Scope) -> list[Listed]:
        value = value.tolist() if isinstance(value, np.ndarray) else value
        listed = spelling.parts(value, self.most)
        rows = [row for part in ([value] if listed is None else listed) for row in _rows(part)]
        if rows == [""]:
            return []
        if len(rows) > self.most:
            raise ValidationError(f"Send at most {self.most} rows.")
        for row in rows:
            # A bare number could be a row of one tile, or a tile of one row.
            if not isinstance(row, Iterable) or (isinstance(row, str) and not row):
                raise ValidationError(
                    "Send each player's tiles with / between, as in all/1,2,5, or a list of lists; "
                    f"{quote(row)} is not a row."
                )
            if isinstance(row, str) and spelling.mixes_separators(row):
                raise ValidationError(
                    f"{quote(row)} could be one player's tiles or several players'. Put commas "
                    "between tiles and / between players, as in 1,2/3,4."
                )
        return [_row(row, scope, _OR_RIVALS) for row in rows]


def _rows(part: object) -> list[object]:
    if not isinstance(part, str):
        return [part]
    text = spelling.clean(part)
    if _NESTED.match(text):
        text = _BETWEEN_LISTS.sub("/", spelling.unbracketed(text))
    return [row.strip() for row in text.split("/")]


class MovesByThrow(Field[dict[str, Any], Default]):
    """A download's `best_moves`."""

    wanted = 'tiles by throw, as in {"8": [3, 5]}'

    def read_one(self, value: object, scope: Scope) -> object:
        return move(value, scope)

    def read(self, value: object, scope: Scope) -> dict[str, Any]:
        if not isinstance(value, Mapping) or len(value) > MAX_THROWS:
            raise ValidationError(f"Send an object of {self.wanted}, not {quote(value)}.")
        moves = {}
        for key, each in value.items():
            try:
                if str(key) in moves:  # in Python, as both 3 and "3"
                    raise ValidationError("This throw is listed twice. List each throw once.")
                if each is not None:
                    moves[str(key)] = self.read_one(each, scope)
            except ValidationError as error:
                raise ValidationError({spelling.printable(key): error.messages}) from None
        return moves


class SpendsByThrow(MovesByThrow[Default]):
    """A download's `best_spends`."""

    wanted = 'power-ups by throw, as in {"8": "wild"}'

    def read_one(self, value: object, scope: Scope) -> object:
        return SPENDS.read(value, scope)


def move(value: object, scope: Scope) -> Listed:
    """A policy has up to a million moves, but few different ones, so each is read only once."""
    known, key = scope.moves, _key(value)
    if known is None or key is None:
        return _row(value, scope, _OR_A_MOVE)
    if key not in known:
        if len(known) == _MAX_LISTS:
            raise ValidationError(
                f"The policy has over {_MAX_LISTS:,} different lists of tiles to shut. Spell each "
                "move in one way throughout."
            )
        known[key] = _row(value, scope, _OR_A_MOVE)
    listed: Listed = known[key]
    return listed


def _key(value: object) -> object:
    """None for what only Python can send. A list has its types too, since True equals 1."""
    if type(value) is list and (types := {*map(type, value)}) <= _JSON_ITEMS:
        return (*types, *value)
    return value if type(value) is str else None


def _tile_list(value: object, scope: Scope, other_spellings: str) -> Listed:
    items = spelling.items([*value] if isinstance(value, Set) else value)
    return _plain(items, scope) or _listed(items, scope, other_spellings)


def _row(value: object, scope: Scope, other_spellings: str) -> Listed:
    if type(value) not in (list, str) and isinstance(value, Set):
        return _tile_list(value, scope, other_spellings)
    items = spelling.items(value)
    if listed := _plain(items, scope):
        return listed
    entries, board = [*map(_entry, items)], scope.board
    kinds = {*map(type, entries)}
    if 0 not in entries and bool not in kinds and entries != [1] * (board or 1):
        return _listed(items, scope, other_spellings)
    if board and len(entries) != board:
        raise ValidationError(
            "A list with a 0, true or false is a row, with one entry for each tile. This one "
            f"has {len(entries)}, but the board has {board}. For no tiles, send none."
        )
    tiles, marks = [*compress(count(1), entries)], [*filter(None, entries)]
    if len(kinds) > 1 or marks not in (tiles, [1] * len(tiles)):
        raise ValidationError(
            "A list with a 0, true or false is a row, from tile 1. Its entries must be all "
            "true or false, or all 1 or 0, or each the tile's own number or 0."
        )
    return Listed(mask(tiles))


def _plain(items: list[object], scope: Scope) -> Listed | None:
    """A quick reading of what nearly every list is: different tiles in their usual spelling."""
    if not _PLAIN_TYPES.issuperset(map(type, items)):
        return None
    tiles = sum(map(_PLAIN_TILES.get, items, repeat(0)))
    is_plain = tiles.bit_count() == len(items) and not tiles >> scope.highest_tile
    return Listed(tiles) if is_plain else None


def _listed(items: list[object], scope: Scope, other_spellings: str) -> Listed:
    # A spare comma is harmless, but commas alone must not pass for a shut box.
    items = [item for item in items if type(item) is not str or item] or items
    word = items[0].lower() if len(items) == 1 and isinstance(items[0], str) else None
    if word in ("all", "none"):
        return Listed(everything=word == "all")
    tiles, mistake, most = 0, "", scope.highest_tile
    for item in items:
        first, last = spelling.span(item)
        if not (first and last and 0 < first <= most and 0 < last <= most):
            raise ValidationError(
                f"Send tiles from 1 to {min(most, scope.board or most)} with commas between, as in "
                f"1,2,5, or all, or none{other_spellings}; {quote(item)} is not a tile."
            )
        if first > last:
            mistake = mistake or spelling.backwards(first, last)
            continue
        span = (1 << last) - (1 << first - 1)
        if tiles & span and not mistake:
            mistake = f"Tile {numbers(tiles & span)[0]} is listed twice. List each tile once."
        tiles |= span
    return Listed(tiles, mistake=mistake)


def _entry(item: object) -> int | bool | None:
    if isinstance(item, str):
        return _FLAGS.get(item.lower(), spelling.whole(item))
    return bool(item) if isinstance(item, bool | np.bool_) else spelling.whole(item)
