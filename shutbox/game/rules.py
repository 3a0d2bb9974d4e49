"""The built-in games. Each of their rules is stated here and nowhere else."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np

from shutbox.game.dice import Dice, Operation, Throw
from shutbox.game.game import MAX_SIZE, Game, opposites
from shutbox.game.rulebook import Rule, Worded, choice, rule
from shutbox.game.tiles import Array, Tiles, full_board, mask, numbers
from shutbox.pacing import paced

MAX_MOVES = 30_000  # of all the throws together, as a large game starts

_PAIRS_AT_ONCE = 1 << 20  # of a position and a move, when looking for the legal ones


class OneDie(Worded):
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


class Moves(Worded):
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


class Scoring(Worded):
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


_OPERATION = f"({'|'.join(Operation)})"


@dataclass(frozen=True)
class BuiltIn(Game):
    """The fields are the parameters that choose a game, in the order of its id."""

    board: int = rule(9, "2[0-4]|1[0-9]|[1-9]", int, is_house_rule=False)
    one_die: OneDie = choice(OneDie.HIGH_SHUT, affects_moves=False)
    moves: Moves = choice(Moves.ANY)
    scoring: Scoring = choice(Scoring.SUM, affects_moves=False)
    dice_set: Dice = rule(Dice(2, 6), "[1-6]d(20|1[0-9]|[2-9])", Dice.read)
    one_die_limit: int | None = rule(  # None for the dice's sides
        None,
        "limit(300|[12][0-9][0-9]|[1-9][0-9]?)",
        lambda part: int(part.removeprefix("limit")),
        form="limit{}",
        affects_moves=False,
    )
    operations: tuple[Operation, ...] = rule(
        ONLY_ADD,
        f"{_OPERATION}(_{_OPERATION})*",
        lambda part: tuple(each for each in Operation if each in part),
    )
    rows: int = rule(1, "2rows", lambda _: 2, form="{}rows")

    def __hash__(self) -> int:
        return hash(self.id)  # a hint looks its game up several times

    @cached_property
    def id(self) -> str:
        return "-".join(
            declared.write(getattr(self, name))
            for name, declared in RULES.items()
            if not declared.is_house_rule or getattr(self, name) != declared.default
        )

    @property
    def base(self) -> "BuiltIn":
        return self

    @cached_property
    def start(self) -> Tiles:
        return full_board(self.board * self.rows)

    def score(self, position: Tiles) -> int:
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

    @cached_property
    def limit(self) -> int:
        return self.one_die_limit or self.dice_set.sides

    def dice_counts(self, position: Tiles) -> range:
        most = self.dice_set.number
        if to_reach := _TO_REACH.get(self.one_die):
            fewest = min(most, -(-to_reach(self.exposed(position) or (1,)) // self.limit))
        else:
            fewest = most if self.one_die is OneDie.NEVER else 1
        return range(fewest, (fewest if self.one_die in _FORCED else most) + 1)

    @cached_property
    def reads_faces(self) -> bool:
        return self.moves not in SUMS or self.operations != ONLY_ADD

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
                return self._adding_up(throw, self.start.bit_count())
            case Moves.MAX_TWO:
                return self._adding_up(throw, 2)
            case Moves.MATCH_DICE:
                return self._on_board(total, faces)
            case Moves.THAI:
                return self._on_board(total, *either)
            case Moves.EITHER_OR_BOTH:
                return self._on_board(total, faces, *either)

    def _adding_up(self, throw: Throw, most_tiles: int) -> Array:
        """Each is a set from one half of the tiles, with a set from the other half."""
        low, high = _halves(self.board, self.rows, most_tiles)
        pairs = (
            (low[part][:, None] | high[result - part]).ravel()
            for result in self.results(throw)
            for part in low
            if result - part in high
        )
        moves: Array = np.concatenate([np.zeros(0, np.int32), *pairs])
        return moves[np.bitwise_count(moves) <= most_tiles]

    def _on_board(self, *moves: tuple[int, ...]) -> Array:
        real = (move for move in moves if len(set(move)) == len(move) and max(move) <= self.board)
        return np.array([*{mask(move) for move in real}], np.int32)

    def legal_moves(self, position: Tiles, throw: Throw) -> list[Tiles]:
        if not position:
            return []
        moves, involved = _candidates(self.same_moves)[throw]
        pairs = zip(moves, involved)  # noqa: B905, since `strict` is slow
        return [move for move, tiles in pairs if tiles & position == move]

    def edges(self, positions: Array) -> tuple[Array, Array]:
        candidates = _candidates(self.same_moves).values()
        moves, involved = (np.concatenate(part) for part in zip(*candidates, strict=True))
        columns = np.repeat(np.arange(len(candidates)), [len(each) for each, _ in candidates])
        choices, legal = [], []
        step = 1 + _PAIRS_AT_ONCE // (1 + len(moves))
        for first in paced(range(0, len(positions), step)):
            is_legal = positions[first : first + step, None] & involved == moves
            index, move = np.divmod(np.flatnonzero(is_legal), len(moves))  # `nonzero` is slower
            choices.append((first + index) * len(candidates) + columns[move])
            legal.append(moves[move])
        return np.concatenate(choices), np.concatenate(legal)

    # The whole game

    @cached_property
    def same_moves(self) -> "BuiltIn":
        idle = {name: each.default for name, each in RULES.items() if not each.affects_moves}
        return _shared(replace(self, **idle))

    @property
    def alike(self) -> tuple[Array, Array]:
        is_plain = self.rows == 1 and self.scoring is not Scoring.DIGITAL
        return _by_highest_total_and_count(self.board) if is_plain else super().alike

    @cached_property
    def size(self) -> int:
        return _measure(self.same_moves)[0]

    @property
    def has_too_many_moves(self) -> bool:
        return self.is_large and _measure(self.same_moves)[1] > MAX_MOVES

    def simplified(self) -> "BuiltIn":
        """The same game, with the house rules that have no effect at their defaults."""
        if self.dice_set.number == 1:
            return replace(self, one_die=BuiltIn.one_die, one_die_limit=None, operations=ONLY_ADD)
        if self.one_die in (OneDie.NEVER, OneDie.ANY_TIME) or self.limit == self.dice_set.sides:
            return replace(self, one_die_limit=None)
        return self


RULES: dict[str, Rule] = {each.name: each.metadata[Rule] for each in fields(BuiltIn)}


@lru_cache(maxsize=1024)
def _shared(game: BuiltIn) -> BuiltIn:
    """One object for equal games, so that a cache finds it without comparing their fields."""
    return game


def _totals(tiles: Sequence[int]) -> Array:
    """[a set of them, as bits] -> its total."""
    totals = np.zeros(1, np.int32)
    for tile in tiles:
        totals = np.concatenate([totals, totals + tile])
    return totals


@cache
def _halves(board: int, rows: int, most_tiles: int) -> list[dict[int, Array]]:
    """For each half of the tiles, its sets by their total. All sets of 24 would fill the memory."""
    tiles, halves = [*range(1, board + 1)] * rows, []
    for first, last in pairwise([0, len(tiles) // 2, len(tiles)]):
        totals = _totals(tiles[first:last])
        sets = np.arange(len(totals), dtype=np.int32)
        sets = sets[np.bitwise_count(sets) <= most_tiles]
        totals = totals[sets]
        halves.append({total: sets[totals == total] << first for total in {*totals.tolist()}})
    return halves


@cache
def _by_highest_total_and_count(board: int) -> tuple[Array, Array]:
    positions = np.arange(1 << board, dtype=np.int32)
    highest = np.arange(board + 1, dtype=np.int32).repeat([1, *(1 << np.arange(board))])
    keys = (_totals(range(1, board + 1)) << 10) | (highest << 5) | np.bitwise_count(positions)
    one_with = np.full(keys.max() + 1, -1, np.int32)
    one_with[keys] = positions
    return one_with[one_with >= 0], (np.cumsum(one_with >= 0) - 1).astype(np.uint16).take(keys)


@lru_cache(maxsize=64)  # the variants have 48, and a large game's may take 300 kB
def _candidates(game: BuiltIn) -> dict[Throw, tuple[Sequence[Tiles], Sequence[Tiles]]]:
    """Each throw's possible moves in house order, and the tiles that each involves."""
    by_throw = {
        throw: sorted(game.possible_moves(throw).tolist(), key=game.house_order)
        for throw in paced(game.throws)
    }
    return {
        throw: (array("i", moves), array("i", map(game.involved, moves)))
        for throw, moves in by_throw.items()
    }


@lru_cache(maxsize=1024)
def _measure(game: BuiltIn) -> tuple[int, int]:
    """Its size, and its number of possible moves. Counting stops once both are too many."""
    size, move_count = game.position_count * len(game.throws), 0
    for throw in game.throws:
        if size > MAX_SIZE and move_count > MAX_MOVES:
            break
        # A move is legal in every position that the columns it does not touch can make.
        moves = game.possible_moves(throw)
        touched = moves & full_board(game.board)
        if game.rows > 1:
            touched |= opposites(game.board)[moves >> game.board]
        size += int(((game.rows + 1) ** (game.board - np.bitwise_count(touched).astype(int))).sum())
        move_count += len(moves)
    return size, move_count
