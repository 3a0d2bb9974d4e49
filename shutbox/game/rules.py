"""A game as a value. Each of its rules is stated here and nowhere else."""

from array import array
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from shutbox.game.dice import Dice, Operation, Throw, all_throws, ways_to_throw
from shutbox.game.tiles import Array, Tiles, full_board, mask, numbers, spell
from shutbox.pacing import paced

MAX_SIZE = 6_000_000  # see `Game.size`


class Rule(StrEnum):
    """A choice of rule. Its docstring says it in words, with blanks that `in_words` fills."""

    def __new__(cls, name: str, words: str = "") -> Self:
        rule = str.__new__(cls, name)
        rule._value_, rule.__doc__ = name, words
        return rule


class OneDie(Rule):
    """When fewer than all the dice may, or must, be thrown."""

    HIGH_SHUT = "high_shut", "You may throw {fewer} once every tile above {limit} is shut."
    HIGH_SHUT_FORCED = (
        "high_shut_forced",
        "You must throw {fewer} once every tile above {limit} is shut.",
    )
    LOW_TOTAL = "low_total", "You may throw {fewer} when the {tiles} add up to {limit} or less."
    LOW_TOTAL_FORCED = (
        "low_total_forced",
        "You must throw {fewer} when the {tiles} add up to {limit} or less.",
    )
    ANY_TIME = "any_time", "You may throw {any} on any throw."
    NEVER = "never", "You always throw {all}."


class Moves(Rule):
    """Which tiles a throw may shut."""

    ANY = "any", "Shut any open tiles that add up to {total}."
    MAX_TWO = "max_two", "Shut one or two open tiles that add up to {total}."
    MATCH_DICE = (
        "match_dice",
        "Shut the tile equal to the total, or both tiles equal to the two dice.",
    )
    THAI = "thai", "Shut exactly one tile, equal to either die or to the total."
    EITHER_OR_BOTH = (
        "either_or_both",
        "Shut the tile equal to the total, the tile of either die, or the tiles of both dice.",
    )


class Scoring(Rule):
    """What the tiles left open cost."""

    SUM = "sum", "Your score is the sum of the open tiles."
    DIGITAL = "digital", "Your score is the open tiles, ascending, written as one number."
    COUNT = "count", "Your score is the number of open tiles."
    FRONT_DOUBLE = (
        "front_double",
        "Your score is twice the sum of the open front tiles, plus the sum of the open back tiles.",
    )


SUMS = frozenset({Moves.ANY, Moves.MAX_TWO})  # the move rules that read only the total
ONLY_ADD = (Operation.ADD,)

# What the dice must be able to reach, from the exposed tiles.
_TO_REACH: dict[OneDie, Callable[[tuple[int, ...]], int]] = {
    **dict.fromkeys([OneDie.HIGH_SHUT, OneDie.HIGH_SHUT_FORCED], max),
    **dict.fromkeys([OneDie.LOW_TOTAL, OneDie.LOW_TOTAL_FORCED], sum),
}
_FORCED = frozenset({OneDie.HIGH_SHUT_FORCED, OneDie.LOW_TOTAL_FORCED})


class Game(NamedTuple):
    """The fields are the parameters that choose a game, with their defaults."""

    board: int = 9
    one_die: OneDie = OneDie.HIGH_SHUT
    moves: Moves = Moves.ANY
    scoring: Scoring = Scoring.SUM
    dice_set: Dice = Dice(2, 6)
    one_die_limit: int | None = None  # None for the dice's sides
    operations: tuple[Operation, ...] = ONLY_ADD
    rows: int = 1

    # Tiles

    @property
    def start(self) -> Tiles:
        return full_board(self.board * self.rows)

    def split(self, tiles: Tiles) -> tuple[Tiles, Tiles]:
        """The front row and the back row."""
        return tiles & full_board(self.board), tiles >> self.board

    def join(self, front: Tiles, back: Tiles) -> Tiles:
        return front | back << self.board

    def numbers(self, tiles: Tiles) -> tuple[int, ...]:
        """The numbers on the tiles, the front row's first."""
        if self.rows == 1:
            return numbers(tiles)
        front, back = self.split(tiles)
        return numbers(front) + numbers(back)

    def spell(self, tiles: Tiles) -> str:
        front, back = self.split(tiles)
        return f"{spell(front)} (back {spell(back)})" if back else spell(front)

    def opposite(self, row: Tiles) -> Tiles:
        """The tiles of the other row that stand in the same columns."""
        return int(_opposites(self.board)[row]) if self.rows > 1 else 0

    def exposed(self, position: Tiles) -> tuple[int, ...]:
        """The number on the foremost tile of each column."""
        if self.rows == 1:
            return numbers(position)
        front, back = self.split(position)
        return numbers(front) + numbers(back & ~self.opposite(front))

    @property
    def positions(self) -> Array:
        """Every position that can arise, ascending. A position's index here is its *place*."""
        return _positions(self.board, self.rows)[0]

    @property
    def places(self) -> Array:
        """[position] -> its place, or -1 if a back tile is shut behind an open one."""
        return _positions(self.board, self.rows)[1]

    def score(self, position: Tiles) -> int:
        """The score of a turn that ends with these tiles open."""
        tiles = self.numbers(position)
        match self.scoring:
            case Scoring.SUM:
                return sum(tiles)
            case Scoring.DIGITAL:
                return int(("{}" * len(tiles)).format(*tiles) or 0)
            case Scoring.COUNT:
                return len(tiles)
            case Scoring.FRONT_DOUBLE:
                return sum(tiles) + sum(numbers(self.split(position)[0]))

    # Dice

    @property
    def limit(self) -> int:
        return self.one_die_limit or self.dice_set.sides

    def dice_counts(self, position: Tiles) -> range:
        """The numbers of dice that may be thrown."""
        most = self.dice_set.number
        if to_reach := _TO_REACH.get(self.one_die):
            fewest = min(most, -(-to_reach(self.exposed(position) or (1,)) // self.limit))
        else:
            fewest = most if self.one_die is OneDie.NEVER else 1
        return range(fewest, (fewest if self.one_die in _FORCED else most) + 1)

    @property
    def reads_faces(self) -> bool:
        return self.moves not in SUMS or self.operations != ONLY_ADD

    @property
    def throws(self) -> dict[Throw, int]:
        """Every throw, with its column in a table."""
        return all_throws(self.dice_set, self.reads_faces)

    def ways_to_throw(self, count: int) -> dict[Throw, int]:
        return ways_to_throw(self.dice_set, count, self.reads_faces)

    # Moves

    def results(self, throw: Throw) -> set[int]:
        """What the tiles of a move may add up to, under the rules in `SUMS`."""
        if len(throw.faces) < 2:
            return {throw.total}
        return {operation.apply(*throw.faces) for operation in self.operations} - {0}

    def possible_moves(self, throw: Throw) -> Array:
        """Every move that the throw allows in some position."""
        total, faces = (throw.total,), throw.faces
        either = [(face,) for face in faces]
        match self.moves:
            case Moves.ANY:
                return self._adding_up(throw)
            case Moves.MAX_TWO:
                moves = self._adding_up(throw)
                return moves[np.bitwise_count(moves) <= 2]
            case Moves.MATCH_DICE:
                return self._on_board(total, faces)
            case Moves.THAI:
                return self._on_board(total, *either)
            case Moves.EITHER_OR_BOTH:
                return self._on_board(total, faces, *either)

    def _adding_up(self, throw: Throw) -> Array:
        by_total = _by_total(self.board, self.rows)
        results = [result for result in self.results(throw) if result < len(by_total)]
        return np.concatenate([np.zeros(0, np.int32), *(by_total[result] for result in results)])

    def _on_board(self, *moves: tuple[int, ...]) -> Array:
        real = (move for move in moves if len(set(move)) == len(move) and max(move) <= self.board)
        return np.array([*{mask(move) for move in real}], np.int32)

    def involved(self, move: Tiles) -> Tiles:
        """Its tiles and any in front of them. A move is legal if, of these, just its own stand."""
        return move | self.opposite(self.split(move)[1])

    def legal_moves(self, position: Tiles, throw: Throw) -> list[Tiles]:
        """The throw's moves in this position, in house order."""
        if not position:
            return []
        moves, involved = _candidates(self)[throw]
        if self.rows == 1:
            return [move for move in moves if move & position == move]
        return [
            move for move, tiles in zip(moves, involved, strict=True) if tiles & position == move
        ]

    @property
    def candidates(self) -> dict[Throw, tuple[Sequence[Tiles], Sequence[Tiles]]]:
        """Each throw's possible moves in house order, and the tiles that each involves."""
        return _candidates(self)

    def house_order(self, move: Tiles) -> tuple[int, list[int], int]:
        """The sort key of equal moves: fewest tiles, then the highest, then those in front."""
        return move.bit_count(), sorted(-tile for tile in self.numbers(move)), -self.split(move)[0]

    # The whole game

    @property
    def box(self) -> "Game":
        """The simplest game with the same positions."""
        return Game(self.board, rows=self.rows)

    @property
    def layout(self) -> "Game":
        """The simplest game with the same positions, throws and moves."""
        return Game(
            self.board,
            moves=self.moves,
            dice_set=self.dice_set,
            operations=self.operations,
            rows=self.rows,
        )

    @property
    def size(self) -> int:
        """Positions times throws, plus legal moves. Counting stops once it passes `MAX_SIZE`."""
        return _size(self.layout)

    def simplified(self) -> "Game":
        """The same game, with the house rules that have no effect at their defaults."""
        if self.dice_set.number == 1:
            return self._replace(one_die=Game().one_die, one_die_limit=None, operations=ONLY_ADD)
        if self.one_die in (OneDie.NEVER, OneDie.ANY_TIME) or self.limit == self.dice_set.sides:
            return self._replace(one_die_limit=None)
        return self


@cache
def _opposites(board: int) -> Array:
    rows = range(1 << board)
    return np.array([mask(board + 1 - tile for tile in numbers(row)) for row in rows], np.int32)


@cache
def _positions(board: int, rows: int) -> tuple[Array, Array]:
    every = np.arange(1 << board * rows, dtype=np.int32)
    if rows == 1:
        return every, every
    covered = _opposites(board).take(every & full_board(board))
    is_possible = covered & ~(every >> board) == 0
    return every[is_possible], np.where(is_possible, is_possible.cumsum(dtype=np.int32) - 1, -1)


@cache
def _by_total(board: int, rows: int) -> list[Array]:
    """[total] -> every set of tiles that adds up to it."""
    totals = np.zeros(1, np.uint8)
    for tile in [*range(1, board + 1)] * rows:
        totals = np.concatenate([totals, totals + tile])
    in_order = np.argsort(totals, kind="stable").astype(np.int32)
    return np.split(in_order, np.bincount(totals).cumsum()[:-1])


@lru_cache(maxsize=256)
def _candidates(game: Game) -> dict[Throw, tuple[Sequence[Tiles], Sequence[Tiles]]]:
    if game != game.layout:
        return _candidates(game.layout)
    by_throw = {
        throw: sorted(game.possible_moves(throw).tolist(), key=game.house_order)
        for throw in paced(game.throws)
    }
    return {
        throw: (array("i", moves), array("i", map(game.involved, moves)))
        for throw, moves in by_throw.items()
    }


@lru_cache(maxsize=1024)
def _size(game: Game) -> int:
    size = len(game.positions) * len(game.throws)
    for throw in game.throws:
        if size > MAX_SIZE:
            break
        # A move is legal in every position that the columns it does not touch can make.
        moves = game.possible_moves(throw)
        touched = moves & full_board(game.board)
        if game.rows > 1:
            touched |= _opposites(game.board)[moves >> game.board]
        size += int(((game.rows + 1) ** (game.board - np.bitwise_count(touched).astype(int))).sum())
    return size
