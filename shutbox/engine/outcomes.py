"""How a turn of a large game ends, found from its figures, since it has no stored moves."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from shutbox.engine.graph import denominator
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import paced

LookUp: TypeAlias = Callable[[Array], Array]  # from positions

_POSITIONS_AT_ONCE = 1024


class Outcome(NamedTuple):
    """In units of 1 / `Graph.one`."""

    chances: dict[int, int]  # of each possible final score, lowest first
    throws: int  # their mean number


def by_look_up(game: Game, positions: Array, merit: LookUp, dice_count: LookUp) -> Outcome:
    """As `policies.flow`, over only those of the ascending positions that the last one leads to."""
    start, ways = positions.item(-1), game.dice_set.outcomes(game.dice_set.number)
    open_counts, is_reached = np.bitwise_count(positions), positions == start
    chance, ends, throws = np.zeros(len(positions), object), Counter[int](), 0
    chance[-1] = denominator(game)
    for count in range(start.bit_count(), 0, -1):
        reached = np.flatnonzero(is_reached & (open_counts == count))
        for first in paced(range(0, len(reached), _POSITIONS_AT_ONCE)):
            some = reached[first : first + _POSITIONS_AT_ONCE]
            here, arriving = positions[some], chance[some]
            chance[some], throws = 0, throws + arriving.sum()
            by_throw = game.chances[dice_count(here)]
            choices, left = _best_moves(game, here, by_throw > 0, merit)
            moving = (arriving // ways)[choices // len(game.throws)] * by_throw.ravel()[choices]
            np.add.at(chance, targets := positions.searchsorted(left), moving)
            is_reached[targets] = True

            by_throw.ravel()[choices] = 0
            stuck = arriving // ways * by_throw.sum(axis=1)
            for position, each in zip(here.tolist(), stuck.tolist(), strict=True):
                ends[game.score(position)] += each
    ends[0] = chance[0]
    return Outcome({score: ends[score] for score in sorted(ends) if ends[score]}, throws)


def _best_moves(game: Game, here: Array, can_come: Array, merit: LookUp) -> tuple[Array, Array]:
    """The choices that can come and have a move, and the position that each one's best leaves."""
    choices, moves = game.edges(here)
    is_met = can_come.ravel()[choices]
    choices = choices[is_met]
    left = here[choices // len(game.throws)] ^ moves[is_met]
    playable, firsts, counts = np.unique(choices, return_index=True, return_counts=True)
    merits = merit(left)
    best = np.flatnonzero(merits == np.maximum.reduceat(merits, firsts).repeat(counts))
    return playable, left[best[best.searchsorted(firsts)]]  # of equals, the first in house order
