"""The one interface of a game. The engine, the contests and the answers see nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from shutbox.game.dice import Dice, Throw, all_throws, throw_chances, ways_to_throw
from shutbox.game.tiles import Array, Tiles, full_board, mask, move_name, numbers, spell

if TYPE_CHECKING:
    from shutbox.game.rules import BuiltIn

# See `Game.size`.
MAX_DETAILED_SIZE = 1_000_000  # of one whose every move may be listed, or followed in a race
MAX_SIZE = 6_000_000  # of a game that is solved on first use
MAX_BUILT_SIZE = 2_500_000_000  # of one that the precompute solves


class Game(ABC):
    """Solutions are kept under their game, so two games may be equal only if they play alike."""

    board: int
    rows: int
    dice_set: Dice
    power_ups: tuple[str, ...] = ()
    is_custom: ClassVar[bool] = False  # see `plain`

    # What each kind of game says

    @property
    @abstractmethod
    def id(self) -> str: ...

    @property
    @abstractmethod
    def base(self) -> "BuiltIn":
        """The built-in game whose choices of rule describe this one, apart from `own_rules`."""

    @property
    @abstractmethod
    def start(self) -> Tiles:
        """The open tiles as each turn starts."""

    @abstractmethod
    def dice_counts(self, position: Tiles) -> Sequence[int]:
        """The numbers of dice that may be thrown, ascending."""

    @abstractmethod
    def legal_moves(self, position: Tiles, throw: Throw) -> list[Tiles]:
        """The throw's moves in this position, in house order."""

    @abstractmethod
    def edges(self, positions: Array) -> tuple[Array, Array]:
        """`legal_moves` for every throw in many positions: each move's choice, and the move.

        The choices ascend, and are numbered `index of the position * len(throws) + column`.
        """

    @abstractmethod
    def score(self, position: Tiles) -> int:
        """The score of a turn that ends with these tiles open. Only a shut box scores 0."""

    @property
    @abstractmethod
    def reads_faces(self) -> bool:
        """Whether two throws with the same total may have different moves."""

    @property
    @abstractmethod
    def size(self) -> int:
        """Positions times throws, plus legal moves."""

    # What a kind of game may also say

    @property
    def own_rules(self) -> Mapping[str, str]:
        """In words, each rule that takes the place of the base's, by that rule's parameter."""
        return MappingProxyType({})

    @property
    def same_moves(self) -> "Game":
        """The simplest game with the same positions, throws and moves, whose arrays it shares."""
        return self

    @property
    def plain(self) -> "Game":
        """The same game without power-ups."""
        return self

    @property
    def alike(self) -> tuple[Array, Array]:
        """Some positions, and [place] -> which of them has the same score and numbers of dice."""
        return self.positions, np.arange(self.position_count)

    @property
    def is_large(self) -> bool:
        """Then it is only looked up, and a server must make no array that goes by place."""
        return self.size > MAX_SIZE

    # Tiles

    @cached_property
    def all_tiles(self) -> Tiles:
        """The bits of a position that are tiles. With none of them, the box is shut."""
        return full_board(self.board * self.rows)

    @property
    def position_count(self) -> int:
        count: int = (self.rows + 1) ** (self.start.bit_count() // self.rows)
        return count

    @property
    def positions(self) -> Array:
        """Every position that can arise, ascending. A position's index here is its *place*."""
        return _positions(self.board, self.rows, self.start)[0]

    @property
    def places(self) -> Array:
        """[position] -> its place, or -1 if it cannot arise."""
        return _positions(self.board, self.rows, self.start)[1]

    @property
    def place(self) -> Callable[[Tiles], int]:
        """`places` for one position. If every set of tiles can arise, each is its own place."""
        return int if self.position_count == self.start + 1 else self.places.item

    def split(self, tiles: Tiles) -> tuple[Tiles, Tiles]:
        """The front row, and the rest: a back row, or power-ups."""
        return tiles & full_board(self.board), tiles >> self.board

    def join(self, front: Tiles, back: Tiles) -> Tiles:
        return front | back << self.board

    def by_row(self, tiles: Tiles) -> tuple[tuple[int, ...], ...]:
        """The numbers on the tiles, for each row that the box has."""
        return tuple(map(numbers, self.split(tiles)[: self.rows]))

    def numbers(self, tiles: Tiles) -> tuple[int, ...]:
        """The numbers on the tiles, the front row's first."""
        return numbers(tiles & self.all_tiles) if self.rows == 1 else sum(self.by_row(tiles), ())

    def fields(self, name: str, tiles: Tiles) -> Any:
        """A position or a move in an answer: its front row by that name, then any rest."""
        if self.rows == 1:
            return {name: numbers(tiles)}
        return dict(zip((name, f"back_{name}"), self.by_row(tiles), strict=True))

    def details(self, position: Tiles, throw: Throw, move: Tiles) -> Any:
        """Any further fields of a move."""
        return {}

    def spent(self, move: Tiles) -> str | None:
        """The kind of power-up, unless the move is free."""
        return None

    def played(self, position: Tiles, throw: Throw, move: Tiles) -> Throw | None:
        """The throw that the move's tiles fit, which a power-up may have changed or set aside."""
        return throw

    def spell(self, tiles: Tiles) -> str:
        """A position, for a message."""
        front, back = self.split(tiles)
        return f"{spell(front)} (back {spell(back)})" if back else spell(front)

    def name(self, move: Tiles) -> str:
        return move_name(*self.by_row(move))

    def opposite(self, row: Tiles) -> Tiles:
        """The tiles of the other row that stand in the same columns."""
        return int(opposites(self.board)[row]) if self.rows > 1 else 0

    def exposed(self, position: Tiles) -> tuple[int, ...]:
        """The number on the foremost tile of each column."""
        if self.rows == 1:
            return self.numbers(position)
        front, back = self.split(position)
        return numbers(front) + numbers(back & ~self.opposite(front))

    def involved(self, move: Tiles) -> Tiles:
        """The move's tiles and any in front of them. Of these, only its own may be open."""
        return move | self.opposite(self.split(move)[1])

    def house_order(self, move: Tiles) -> tuple[int, list[int], int]:
        """The sort key of equal moves: fewest tiles, then the highest, then those in front."""
        tiles = self.numbers(move)
        return len(tiles), sorted(-tile for tile in tiles), -self.split(move)[0]

    # Dice

    def dice_choices(self, position: Tiles) -> Sequence[int]:
        """As `dice_counts`, but a shut box has none."""
        return self.dice_counts(position) if position & self.all_tiles else ()

    @property
    def throws(self) -> dict[Throw, int]:
        """Every throw, with its column in the arrays."""
        return all_throws(self.dice_set, self.reads_faces)

    @property
    def chances(self) -> Array:
        """[dice count, throw] -> its chance, in outcomes of all the dice."""
        return throw_chances(self.dice_set, self.reads_faces)

    def ways_to_throw(self, count: int) -> dict[Throw, int]:
        return ways_to_throw(self.dice_set, count, self.reads_faces)


@cache
def opposites(board: int) -> Array:
    """[one row's tiles] -> those of the other row that stand in the same columns."""
    rows = range(1 << board)
    return np.array([mask(board + 1 - tile for tile in numbers(row)) for row in rows], np.int32)


@lru_cache(maxsize=64)
def _positions(board: int, rows: int, start: Tiles) -> tuple[Array, Array]:
    every = np.arange(1 << board * rows, dtype=np.int32)
    is_possible = every & ~start == 0
    if rows > 1:  # no back tile is shut behind an open one
        is_possible &= opposites(board).take(every & full_board(board)) & ~(every >> board) == 0
    if is_possible.all():
        return every, every  # one array of 24 tiles takes 67 MB
    return every[is_possible], np.where(is_possible, is_possible.cumsum(dtype=np.int32) - 1, -1)
