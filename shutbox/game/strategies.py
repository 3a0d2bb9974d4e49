"""Rules of thumb. Each gives every tile a weight, and plays the legal move that weighs least."""

from collections.abc import Callable
from enum import StrEnum

import numpy as np

from shutbox.game.game import Game
from shutbox.game.power_ups import KINDS
from shutbox.game.tiles import MAX_BOARD, Array, Tiles, full_board

# Powers of 3, so that a tile outweighs all lesser ones, even in two rows.
_A_TILE = 3 ** (MAX_BOARD + 1)
_A_POWER_UP = 100 * _A_TILE  # more than all the tiles

RULES_OF_THUMB: dict[str, Callable[[int], int]] = {
    "fewest_tiles": lambda tile: _A_TILE - 3**tile,
    "highest_tile": lambda tile: -(3**tile),
    "lowest_tiles": lambda tile: -(3 ** (MAX_BOARD - tile)),
    "most_tiles": lambda tile: 3**tile - _A_TILE,
}
HOUSE_ORDER = "fewest_tiles"


class DiceStrategy(StrEnum):
    """How many of the allowed dice a rule of thumb throws."""

    FEWEST = "fewest"  # that can reach the total of the exposed tiles, or else the most
    MOST = "most"


def rank_positions(game: Game, rule: str) -> Array:
    """[place] -> how the rule of thumb likes to leave that position, 0 being its first choice."""
    tiles = [*range(1, game.board + 1)] * game.rows
    front_bits = game.board if game.rows > 1 else 0
    weights = [RULES_OF_THUMB[rule](tile) << front_bits for tile in tiles]
    weights += [_A_POWER_UP * (1 + [*KINDS].index(name)) for name in game.power_ups]
    left = sum(
        weight * (game.positions >> bit & 1).astype(np.int64) for bit, weight in enumerate(weights)
    )
    # The lightest move leaves the most weight. Of two moves alike, the one in front comes first.
    front = game.positions & full_board(front_bits)
    return np.argsort(np.argsort(front - left))


def dice_by_thumb(game: Game, position: Tiles, strategy: DiceStrategy) -> int:
    allowed = game.dice_counts(position)
    if strategy is DiceStrategy.MOST:
        return allowed[-1]
    needed = -(-sum(game.exposed(position)) // game.dice_set.sides)
    return next((count for count in allowed if count >= needed), allowed[-1])
