"""A custom game as the engine sees it: every answer of its members, written down once.

So a mistake in the class is found before any figure is given, and a hint runs none of its code.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from shutbox.errors import Code, unanswerable
from shutbox.game.custom import CustomGame
from shutbox.game.dice import Throw, all_throws, ways_to_throw
from shutbox.game.game import MAX_SIZE, Game
from shutbox.game.members import Members
from shutbox.game.rules import BuiltIn
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import paced


class _FacesMatterError(Exception):
    """Two allowed throws have the same total, but not the same moves."""


class Tabulated(Game):
    """It is equal only to itself, so a class that is defined anew meets no old solution."""

    is_custom = True

    @staticmethod
    def of(kind: type[CustomGame]) -> "Tabulated":
        """Raises `UnanswerableError`. The result is kept on the class, and is freed with it."""
        if "_tabulated" not in vars(kind):
            setattr(kind, "_tabulated", Tabulated(Members(kind)))  # noqa: B010
        game: Tabulated = vars(kind)["_tabulated"]
        return game

    def __init__(self, members: Members) -> None:
        self._members = members
        self.board, self.rows, self.dice_set = self.base.board, 1, self.base.dice_set
        self._check_size(len(self.positions) * len(all_throws(self.dice_set, by_faces=True)))
        self._place: Callable[[Tiles], int] = self.places.item
        in_play = self.positions[1:].tolist()
        self._scores = [0, *map(members.score, paced(in_play))]
        self._dice_counts = [(self.dice_set.number,), *map(members.dice_counts, paced(in_play))]
        try:
            self._list_moves(by_faces=False)
        except _FacesMatterError:
            self._list_moves(by_faces=True)

    def _list_moves(self, by_faces: bool) -> None:
        """Afterwards, the moves of choice `n` are `_moves[_ends[n] : _ends[n + 1]]`."""
        self._reads_faces, self._moves, self._ends = by_faces, array("H"), array("I", [0])
        self._columns, house_order = self.throws, cache(self.house_order)
        faces_of = {
            count: [
                (throw.faces, self._columns[Throw.of(throw.faces, by_faces)])
                for throw in ways_to_throw(self.dice_set, count, by_faces=True)
            ]
            for count in self.dice_set.counts
        }
        for position, counts in zip(paced(self.positions.tolist()), self._dice_counts, strict=True):
            by_column: dict[int, set[Tiles]] = {}
            for count in counts if position else ():
                for faces, column in faces_of[count]:
                    moves = self._members.moves(position, faces)
                    if by_column.setdefault(column, moves) != moves:
                        raise _FacesMatterError
            for column in self._columns.values():
                if listed := by_column.get(column):
                    self._moves.extend(sorted(listed, key=house_order))
                self._ends.append(len(self._moves))
            self._check_size(self.size)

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
