"""What a policy is worth beside perfect play, exactly, and where it loses the difference."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from shutbox.engine import policies
from shutbox.engine.graph import Graph
from shutbox.engine.solution import Solo
from shutbox.engine.solver import Policy
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import checkpoint, paced

_CHOICES_AT_ONCE = 1 << 14  # each holds Python integers, which are slow and large


class Mistake(NamedTuple):
    """Of the dice, if `column` is None, or else of the move for the throw in that column."""

    place: int
    column: int | None
    loss: int  # in the stakes' unit
    chance: int  # of meeting it, in units of 1 / (`Graph.one` * `Graph.ways`)


def grade(
    graph: Graph, best: Solo, policy: Policy, start: Tiles, decide: Callable[[Array], None]
) -> tuple[int, Iterator[Mistake]]:
    """The policy's outlook from the start, and every mistake that it can meet, one at a time.

    `decide` is called with the places that play reaches, before their choices are read.
    """
    visits = np.zeros(len(graph.positions), object)

    def arrive(places: Array, chances: Array) -> None:
        visits[places] = chances
        decide(places)

    endings = best.stakes.endings(graph)
    ends = policies.flow(graph, policy, start, arrive).astype(object)
    checkpoint()
    outlooks = (best.outlooks[place] for place in paced(range(len(visits))))
    value = np.array([*map(best.stakes.value, outlooks)], object)

    def mistakes(here: Array) -> Iterator[Mistake]:
        stuck = np.array([*map(best.stakes.value, endings[here])], object)

        def after(moves: Array) -> Array:
            leaves = policies.leaves_of(graph, here, moves.clip(0))
            return np.where(moves > 0, value[leaves], stuck[:, None])

        chances = graph.chances[policy.dice_count[here, 0]]
        after_best = after(best.policy.move[here, :, 0])
        dice_loss = value[here] - (chances * after_best).sum(axis=1) // graph.ways
        for index in dice_loss.nonzero()[0]:
            place = here.item(index)
            yield Mistake(place, None, dice_loss[index], visits[place] * graph.ways)
        move_loss = np.where(chances, after_best - after(policy.move[here, :, 0]), 0)
        rows, columns = move_loss.nonzero()
        places, losses = here[rows].tolist(), move_loss[rows, columns]
        meeting = visits[here[rows]] * chances[rows, columns]
        yield from map(Mistake, places, columns.tolist(), losses, meeting)

    reached, step = visits.nonzero()[0][::-1], _CHOICES_AT_ONCE // len(graph.game.throws)
    groups = (reached[first : first + step] for first in paced(range(0, len(reached), step)))
    return ends @ endings // graph.one, chain.from_iterable(map(mistakes, groups))
