"""Sets of tiles as bit masks: bit t - 1 is set when the set holds tile t.

A *position* is the set of open tiles, and a *move* is the set of tiles that it shuts.
"""

from collections.abc import Iterable
from typing import TypeAlias

Tiles: TypeAlias = int

MAX_BOARD = 12
POSITIONS = range(1 << MAX_BOARD)

_NUMBERS = [
    tuple(tile for tile in range(1, MAX_BOARD + 1) if tiles >> (tile - 1) & 1)
    for tiles in POSITIONS
]


def numbers(tiles: Tiles) -> tuple[int, ...]:
    """The tiles' numbers, ascending."""
    return _NUMBERS[tiles]


def mask(tile_numbers: Iterable[int]) -> Tiles:
    """The set of the tiles with these numbers."""
    return sum({1 << (tile - 1) for tile in tile_numbers})


def full_board(board: int) -> Tiles:
    """Tiles 1 to `board`."""
    return (1 << board) - 1


def house_order(tiles: Tiles) -> tuple[int, int]:
    """The sort key of equal moves: fewest tiles, then highest, from the largest down."""
    return tiles.bit_count(), -tiles


def spell(tiles: Tiles) -> str:
    """The tiles as a message writes them."""
    return ",".join(map(str, numbers(tiles))) or "none"
