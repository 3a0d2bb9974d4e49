"""Sets of tiles as bit masks: bit t - 1 is set when the set holds tile t.

A *position* is the set of open tiles, and a *move* is the set of tiles that it shuts. On a box with
two rows, the back row's bits come above the front row's.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Tiles: TypeAlias = int
Array: TypeAlias = NDArray[Any]

MAX_BOARD = 24

_LOW = [tuple(bit + 1 for bit in range(8) if byte >> bit & 1) for byte in range(256)]
_MIDDLE, _HIGH = ([tuple(tile + by for tile in tiles) for tiles in _LOW] for by in (8, 16))


def numbers(row: Tiles) -> tuple[int, ...]:
    """The numbers of one row's tiles, ascending."""
    return _LOW[row & 255] + _MIDDLE[row >> 8 & 255] + _HIGH[row >> 16]


def mask(tile_numbers: Iterable[int]) -> Tiles:
    """The set of the tiles with these numbers."""
    return sum({1 << (tile - 1) for tile in tile_numbers})


def full_board(board: int) -> Tiles:
    """Tiles 1 to `board`."""
    return (1 << board) - 1


def subsets(tiles: Tiles) -> Array:
    """Ascending."""
    found = np.zeros(1, np.int32)
    for tile in numbers(tiles):
        found = np.concatenate([found, found | mask([tile])])
    return found


def move_name(front: Iterable[int], back: Iterable[int] = ()) -> str:
    """A move as it is named to a player, wherever that is: 2, back 9."""
    return ", ".join([*map(str, front), *(f"back {tile}" for tile in back)])


def spell(row: Tiles) -> str:
    """One row's tiles as a message writes them."""
    return ",".join(map(str, numbers(row))) or "none"
