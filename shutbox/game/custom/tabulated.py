"""A custom game as the engine sees it: every answer of its members, written down once.

So a mistake in the class is found before any figure is given, and a hint runs none of its code.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from shutbox.errors import Code, unanswerable
from shutbox.game.custom import named, names, purity, script
from shutbox.game.custom.base import CustomGame
from shutbox.game.custom.members import Members
from shutbox.game.custom.watching import watching
from shutbox.game.dice import Throw, all_throws, ways_to_throw
from shutbox.game.game import MAX_SIZE, Game
from shutbox.game.rules import BuiltIn
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import paced

_Row: TypeAlias = dict[tuple[int, ...], set[Tiles]]  # a position's moves, by the faces thrown


class Tabulated(Game):
    """It is equal only to itself, so a class that is defined anew meets no old solution."""

    is_custom = True

    @staticmethod
    def of(kind: type[CustomGame]) -> "Tabulated":
        """Raises `UnanswerableError`. The result is kept on the class, and is freed with it."""
        if "_tabulated" not in vars(kind):
            made = Tabulated(Members(kind)) if kind in named.ALL else Tabulated.checked(kind)
            setattr(kind, "_tabulated", made)  # noqa: B010
        game: Tabulated = vars(kind)["_tabulated"]
        return game

    @staticmethod
    def checked(kind: type[CustomGame]) -> "Tabulated":
        """Our own games are spared this, since a test does it for them."""
        with script.running(kind.__module__):
            with watching() as reads:
                game = Tabulated(members := Members(kind))
                members.check_shut_box()
            names.check(members, reads)
            purity.check(members, game.positions[1:].tolist(), game._answers)
        return game

    def __init__(self, members: Members) -> None:
        self._members = members
        self.board, self.rows, self.dice_set = self.base.board, 1, self.base.dice_set
        self._check_size(len(self.positions) * len(all_throws(self.dice_set, by_faces=True)))
        self._place: Callable[[Tiles], int] = self.places.item
        in_play = self.positions[1:].tolist()
        self._scores: list[int] = [0, *(members.ask("score", each) for each in paced(in_play))]
        self._dice_counts: list[tuple[int, ...]] = [(self.dice_set.number,)]
        self._dice_counts += [members.ask("dice_counts", each) for each in paced(in_play)]
        self._list_moves(in_play)

    def _list_moves(self, in_play: list[Tiles]) -> None:
        """By totals, until two allowed throws have the same total but not the same moves."""
        ask, house_order = self._members.ask, cache(self.house_order)
        self._clear(by_faces=False)
        for index, position in enumerate(paced(in_play)):
            row = {faces: ask("moves", position, faces) for faces in self._allowed(position)}
            if not self._add(row, house_order):
                by_totals = copy(self)
                self._clear(by_faces=True)
                for earlier in paced(in_play[:index]):
                    self._add(by_totals._row(earlier), house_order)
                self._add(row, house_order)

    def _clear(self, by_faces: bool) -> None:
        """The moves of choice `n` will be `_moves[_ends[n] : _ends[n + 1]]`."""
        self._reads_faces = by_faces
        self._columns = self.throws
        self._moves, self._ends = array("H"), array("I", [0] * (1 + len(self._columns)))
        self._column_of = {
            throw.faces: self._columns[Throw.of(throw.faces, by_faces)]
            for throw in all_throws(self.dice_set, by_faces=True)
        }

    def _allowed(self, position: Tiles) -> list[tuple[int, ...]]:
        counts = self.dice_counts(position)
        return [
            each.faces for count in counts for each in ways_to_throw(self.dice_set, count, True)
        ]

    def _add(self, row: _Row, house_order: Callable[[Tiles], tuple[object, ...]]) -> bool:
        """As the next position's, unless throws that share a column have different moves."""
        by_column: dict[int, set[Tiles]] = {}
        for faces, moves in row.items():
            if by_column.setdefault(self._column_of[faces], moves) != moves:
                return False
        for column in self._columns.values():
            if listed := by_column.get(column):
                self._moves.extend(sorted(listed, key=house_order))
            self._ends.append(len(self._moves))
        self._check_size(self.size)
        return True

    def _row(self, position: Tiles) -> _Row:
        width = len(self._columns)
        first = self._place(position) * width
        ends = pairwise(self._ends[first : first + width + 1])
        by_column = [{*self._moves[start:end]} for start, end in ends]
        return {faces: by_column[self._column_of[faces]] for faces in self._allowed(position)}

    def _answers(self, member: str, position: Tiles) -> list[purity.Answer]:
        by_faces = (
            self._row(position) if member == "moves" else {(): getattr(self, member)(position)}
        )
        return [(member, position, faces, each) for faces, each in by_faces.items()]

    def _check_size(self, size: int) -> None:
        if size > MAX_SIZE:
            raise unanswerable(
                "variant",
                f"The game {self.id} is too large: its positions times its throws, plus its legal "
                f"moves, pass the limit of {MAX_SIZE:,}. Start with fewer tiles, or fewer dice.",
                Code.TOO_LARGE,
            )

    @property
    def id(self) -> str:
        return self._members.name

    @property
    def base(self) -> BuiltIn:
        return self._members.base

    @property
    def own_rules(self) -> Mapping[str, str]:
        return self._members.own_rules

    @property
    def start(self) -> Tiles:
        return self._members.start

    def dice_counts(self, position: Tiles) -> Sequence[int]:
        return self._dice_counts[self._place(position)]

    def legal_moves(self, position: Tiles, throw: Throw) -> list[Tiles]:
        if not position:
            return []
        choice = self._place(position) * len(self._columns) + self._columns[throw]
        return self._moves[self._ends[choice] : self._ends[choice + 1]].tolist()

    def edges(self, positions: Array) -> tuple[Array, Array]:
        width, ends = len(self._columns), np.asarray(self._ends)
        wanted = (self.places[positions, None] * width + np.arange(width)).ravel()
        firsts, counts = ends[wanted].astype(int), (ends[wanted + 1] - ends[wanted]).astype(int)
        choices = np.repeat(np.arange(len(wanted)), counts)
        earlier_in_choice = np.arange(len(choices)) - (counts.cumsum() - counts)[choices]
        return choices, np.asarray(self._moves)[firsts[choices] + earlier_in_choice]

    def score(self, position: Tiles) -> int:
        return self._scores[self._place(position)]

    @property
    def reads_faces(self) -> bool:
        return self._reads_faces

    @property
    def size(self) -> int:
        return len(self.positions) * len(self._columns) + len(self._moves)
