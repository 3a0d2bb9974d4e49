"""Perfect play for two players who take whole turns, from the rules of their contest alone.

A table has the mover's chance as a turn starts, in a *cell* for each standing that differs in what
matters. It is filled in a *stage* at a time, from the end of the contest back, as far as questions
need. No cell's value depends on which others were solved with it.
"""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from shutbox.contests.standing import ScoredStanding
from shutbox.engine import solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.settling import settle_each
from shutbox.game.contest_rules import MAX_WORK_OF_TWO, TURNS_TO_PREPARE
from shutbox.game.tiles import Array
from shutbox.pacing import paced

TRIES = 4  # about how often each standing of a cycle is solved
_LEAST_SIZE = 3000  # even a tiny game takes time to sweep


class OfTwo(ScoredStanding):
    """With arrays for its numbers, one of these is many standings."""

    @property
    def kind(self) -> Hashable:
        """Those of one kind and game share a table."""
        return type(self)

    @abstractmethod
    def blank(self, library: Library) -> Array:
        """Its table, with NaN in each cell that is not precomputed."""

    @property
    @abstractmethod
    def cell(self) -> tuple[Any, ...]: ...

    @abstractmethod
    def stages(self) -> Iterator[tuple[Self] | tuple[Self, Self]]:
        """All that can follow. Each leads to earlier stages, or to its partner in a pair."""

    def is_affordable(self, turns: int) -> bool:
        work = (self.game.size + _LEAST_SIZE) * max(2, self.game.dice_set.number)
        return (TURNS_TO_PREPARE + turns) * work <= MAX_WORK_OF_TWO

    def table(self, library: Library) -> Array:
        """With every standing that can follow this one."""
        table = library.keep_with_graphs((self.kind, self.game), lambda: self.blank(library))
        if np.isnan(_Turns.of(self, table).payoff(table)).any():
            graph, draft = library.graph(self.game), table.copy()
            for stage in paced(self.stages()):
                if any(np.isnan(draft[each.cell]).any() for each in stage):
                    _solve(graph, draft, *(_Turns.of(each, table) for each in stage))
                    for each in stage:  # other threads read the table, and see no guess there
                        table[each.cell] = draft[each.cell]
        return table

    def chances(self, library: Library) -> Array:
        """[score index] -> the mover's chance if his turn ends so."""
        table = self.table(library)
        return _Turns.of(self, table).payoff(table).ravel()


class _Turns(NamedTuple):
    """Standings that are solved side by side, with their cells as flat indices."""

    cells: Array  # [row, column]
    won: Array  # [score index, row, column], as `ScoredStanding.won`
    next_cells: Array  # likewise

    @classmethod
    def of(cls, standings: OfTwo, table: Array) -> Self:
        scores = standings.possible_scores[:, None, None]
        cells = np.atleast_2d(np.ravel_multi_index(standings.cell, table.shape, "clip"))
        following = np.ravel_multi_index(standings.following(scores).cell, table.shape, "clip")
        return cls(cells, *np.broadcast_arrays(standings.won(scores), following, cells)[:2])

    def payoff(self, table: Array) -> Array:
        return np.where(np.isnan(self.won), 1 - table.take(self.next_cells), self.won)

    def solve(self, graph: Graph, table: Array) -> None:
        payoff = self.payoff(table).reshape(len(self.won), -1)
        # Where the contest is as good as decided, neighbours have the same at stake.
        is_new = np.append(True, np.diff(payoff).any(axis=0))
        chances = []
        for some in solver.batches(graph, np.flatnonzero(is_new)):
            columns = payoff[:, some.repeat(1 + (len(some) == 1))]  # a lone one rounds otherwise
            chances.append(solver.values(graph, columns[graph.score_index])[-1, : len(some)])
        table.put(self.cells, np.concatenate(chances)[is_new.cumsum() - 1])


def _solve(graph: Graph, table: Array, turns: _Turns, *replies: _Turns) -> None:
    """With `replies`, each column is a cycle, as when both players shut the box."""

    def step(columns: Array, guess: Array) -> Array:
        table.put(turns.cells[0, columns], guess)
        for each in (*replies, turns):
            _Turns(*(part[..., columns] for part in each)).solve(graph, table)
        solved: Array = table.take(turns.cells[0, columns])
        return solved

    if replies:  # a cycle that neither player need leave stays at the first guess, and is shared
        settle_each(step, np.full(turns.cells.size, 0.5))
    else:
        turns.solve(graph, table)
