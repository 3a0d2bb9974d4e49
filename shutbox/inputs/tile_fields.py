"""Fields for tiles: lists of their numbers, and rows with an entry for each."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from marshmallow import ValidationError

from shutbox.game.tiles import MAX_BOARD, Tiles, mask
from shutbox.inputs import spelling
from shutbox.inputs.fields import WIDEST, Kind, Scope, other_dice
from shutbox.inputs.spelling import quote

_PLAIN_TILES: dict[object, Tiles] = {
    spelled: mask([tile]) for tile in range(1, MAX_BOARD + 1) for spelled in (tile, str(tile))
}
_PLAIN_TYPES = frozenset({int, str})  # since True and 1.0 are keys equal to 1
_FLAGS = {"true": True, "false": False}
_NESTED = re.compile(r"\[\s*\[")  # as JSON writes a list of lists
_BETWEEN_LISTS = re.compile(r"(?<=\])\s*,\s*(?=\[)")
MAX_THROWS = 256  # two dice of 20 sides have 230


class Listed(NamedTuple):
    """A tile list as it was written. What it means depends on the board."""

    tiles: Tiles = 0  # from a list that can have no fault but a tile that is off the board
    spans: Sequence[tuple[int, int]] = ()  # from any other: the first and last tile of each item
    everything: bool = False


# A policy has up to a million lists. Equal ones share an object, and so do equal spans.
_shared = lru_cache(maxsize=4096)(Listed)


@cache
def _shared_span(first: int, last: int) -> tuple[int, int]:
    return first, last


class TileList(Kind[Listed]):
    """Tiles and ranges of tiles, or `all`, or `none`."""

    is_list = True
    other_spellings = ""

    def read(self, value: object, scope: Scope = WIDEST) -> Listed:
        items = spelling.items([*value] if isinstance(value, Set) else value)
        return _plain(items, scope) or self._listed(items, scope)

    def _listed(self, items: list[object], scope: Scope) -> Listed:
        # A spare comma is harmless, but commas alone must not pass for a shut box.
        items = [item for item in items if type(item) is not str or item] or items
        word = items[0].lower() if len(items) == 1 and isinstance(items[0], str) else None
        if word in ("all", "none"):
            return _shared(everything=word == "all")
        return _shared(spans=tuple(self._span(item, scope) for item in items))

    def _span(self, item: object, scope: Scope) -> tuple[int, int]:
        (first, last), most = spelling.span(item), scope.highest_tile
        if not (first and last and 0 < first <= most and 0 < last <= most):
            raise ValidationError(
                f"Send tiles from 1 to {most} with commas between, as in 1,2,5, or all, or none"
                f"{self.other_spellings}; {quote(item)} is not a tile."
                + other_dice(WIDEST.tiles, last if last and last > most else None, scope)
            )
        return _shared_span(first, last)


class Row(TileList):
    """A `TileList`, or a row with an entry for each tile of the board."""

    other_spellings = (
        ", or a row with an entry for each tile, as in true,false,true or 1,0,1 or 1,0,3, or else "
        "send mask"
    )

    def read(self, value: object, scope: Scope = WIDEST) -> Listed:
        if type(value) not in (list, str) and isinstance(value, Set):
            return super().read(value, scope)
        items = spelling.items(value)
        if listed := _plain(items, scope):
            return listed
        entries, board = [*map(_entry, items)], scope.board
        has_flags = any(entry == 0 or entry is True for entry in entries)
        if not has_flags and entries != [1] * (board or 1):
            return self._listed(items, scope)
        if board and len(entries) != board:
            raise ValidationError(
                "A list with a 0, true or false is a row, with one entry for each tile. This one "
                f"has {len(entries)}, but the board has {board}. For no tiles, send none."
            )
        chosen = [(tile, entry) for tile, entry in enumerate(entries, 1) if entry != 0]
        kinds = {type(entry) for entry in entries}
        is_flags = all(entry == 1 for _, entry in chosen)
        if len(kinds) > 1 or not (is_flags or all(tile == entry for tile, entry in chosen)):
            raise ValidationError(
                "A list with a 0, true or false is a row, from tile 1. Its entries must be all "
                "true or false, or all 1 or 0, or each the tile's own number or 0."
            )
        return _shared(mask(tile for tile, _ in chosen))


class Move(Row):
    """The tiles to shut, spelled in any way that a position's may be."""

    other_spellings = ", or a row with an entry for each tile, as in 1,0,1"


class _Rival(Row):
    other_spellings = ", or a row of flags, and put / between players, as in all/1,2,5"


class Rows(Kind[list[Listed]]):
    """Several players' rows: text with / between them, or a list of rows."""

    is_list = True
    item = _Rival()

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def read(self, value: object, scope: Scope = WIDEST) -> list[Listed]:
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
        return [self.item.read(row, scope) for row in rows]


def _plain(items: list[object], scope: Scope) -> Listed | None:
    """The list, if it is of different tiles in their usual spelling, as nearly all are.

    The general reading gives the same, but makes a batch of hints slower by half.
    """
    if not _PLAIN_TYPES.issuperset(map(type, items)):
        return None
    tiles = sum(map(_PLAIN_TILES.get, items, repeat(0)))
    is_plain = tiles.bit_count() == len(items) and not tiles >> scope.highest_tile
    return _shared(tiles) if is_plain else None


def _rows(part: object) -> list[object]:
    if not isinstance(part, str):
        return [part]
    text = spelling.clean(part)
    if _NESTED.match(text):
        text = _BETWEEN_LISTS.sub("/", spelling.unbracketed(text))
    return [row.strip() for row in text.split("/")]


def _entry(item: object) -> int | bool | None:
    if isinstance(item, str):
        return _FLAGS.get(item.lower(), spelling.whole(item))
    return bool(item) if isinstance(item, bool | np.bool_) else spelling.whole(item)


class MovesByThrow(Kind[dict[str, Listed]]):
    """A download's `best_moves`."""

    item = Move()

    def read(self, value: object, scope: Scope = WIDEST) -> dict[str, Listed]:
        if not isinstance(value, Mapping) or len(value) > MAX_THROWS:
            raise ValidationError(
                f'Send an object of tiles by throw, as in {{"8": [3, 5]}}, not {quote(value)}.'
            )
        moves = {}
        for key, tiles in value.items():
            try:
                if str(key) in moves:  # in Python, as both 3 and "3"
                    raise ValidationError("This throw is listed twice. List each throw once.")
                if tiles is not None:
                    moves[str(key)] = self.item.read(tiles, scope)
            except ValidationError as error:
                raise ValidationError({spelling.printable(key): error.messages}) from None
        return moves
