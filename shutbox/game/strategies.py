"""Rules of thumb. Each is a sort key over moves, and plays the legal move that sorts first."""

from collections.abc import Callable

from shutbox.game.tiles import Tiles, house_order, numbers

MoveOrder = Callable[[Tiles], tuple[int, ...]]

RULES_OF_THUMB: dict[str, MoveOrder] = {
    "fewest_tiles": house_order,
    "highest_tile": lambda move: (-move,),
    # The sentinel puts 1,2,3 before 1,2, so that adding the same tiles to two moves keeps their
    # order. The solver relies on that; no throw offers both a move and a part of it.
    "lowest_tiles": lambda move: (*numbers(move), 99),
    "most_tiles": lambda move: (-move.bit_count(), move),
}
