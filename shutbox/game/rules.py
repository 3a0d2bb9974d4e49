"""The rulebook. Each rule is stated here and nowhere else.

A *rule set* is a choice of `OneDie`, `Moves` and `Scoring`; a *variant* adds the board's size.
"""

from collections import Counter
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from shutbox.game.tiles import MAX_BOARD, POSITIONS, Tiles, full_board, house_order, numbers

FACES = range(1, 7)
DICE_COUNTS = (1, 2)


class OneDie(StrEnum):
    """When one die may, or must, be thrown."""

    HIGH_SHUT = "high_shut"
    HIGH_SHUT_FORCED = "high_shut_forced"
    LOW_TOTAL = "low_total"
    LOW_TOTAL_FORCED = "low_total_forced"
    ANY_TIME = "any_time"
    NEVER = "never"


class Moves(StrEnum):
    """Which tiles a throw may shut."""

    ANY = "any"
    MAX_TWO = "max_two"
    MATCH_DICE = "match_dice"
    THAI = "thai"


class Scoring(StrEnum):
    """What the tiles left open cost."""

    SUM = "sum"
    DIGITAL = "digital"
    COUNT = "count"


class RuleSet(NamedTuple):
    one_die: OneDie
    moves: Moves
    scoring: Scoring

    @property
    def id(self) -> str:
        return "-".join(self)


class Variant(NamedTuple):
    board: int
    rules: RuleSet

    @property
    def id(self) -> str:
        return f"{self.board}-{self.rules.id}"

    @property
    def start(self) -> Tiles:
        return full_board(self.board)


RULE_SETS = [RuleSet(*choices) for choices in product(OneDie, Moves, Scoring)]
VARIANTS = [Variant(board, rules) for board in range(1, MAX_BOARD + 1) for rules in RULE_SETS]
DEFAULT_VARIANT = Variant(9, RuleSet(OneDie.HIGH_SHUT, Moves.ANY, Scoring.SUM))
FACES_MATTER = frozenset({Moves.MATCH_DICE, Moves.THAI})


class Throw(NamedTuple):
    """As much of a throw as the move rule tells apart: `faces` is empty if only totals count."""

    total: int
    faces: tuple[int, ...] = ()

    @classmethod
    def of(cls, moves: Moves, dice: tuple[int, ...]) -> "Throw":
        return cls(sum(dice), tuple(sorted(dice)) if moves in FACES_MATTER else ())

    @property
    def key(self) -> str:
        return ",".join(map(str, self.faces or [self.total]))


def has_low_total(position: Tiles) -> bool:
    """Whether one die could shut the box in a single throw."""
    return sum(numbers(position)) <= max(FACES)


def dice_counts(rule: OneDie, position: Tiles) -> tuple[int, ...]:
    """The numbers of dice that may be thrown, fewest first."""
    high_tiles_shut = position.bit_length() <= max(FACES)
    match rule:
        case OneDie.HIGH_SHUT:
            return (1, 2) if high_tiles_shut else (2,)
        case OneDie.HIGH_SHUT_FORCED:
            return (1,) if high_tiles_shut else (2,)
        case OneDie.LOW_TOTAL:
            return (1, 2) if has_low_total(position) else (2,)
        case OneDie.LOW_TOTAL_FORCED:
            return (1,) if has_low_total(position) else (2,)
        case OneDie.ANY_TIME:
            return (1, 2)
        case OneDie.NEVER:
            return (2,)


def allows(rule: Moves, throw: Throw, move: Tiles) -> bool:
    """Whether the throw may shut these tiles, supposing that they are open."""
    tiles = numbers(move)
    match rule:
        case Moves.ANY:
            return sum(tiles) == throw.total
        case Moves.MAX_TWO:
            return sum(tiles) == throw.total and len(tiles) <= 2
        case Moves.MATCH_DICE:
            return tiles in ((throw.total,), throw.faces)
        case Moves.THAI:
            return len(tiles) == 1 and tiles[0] in (throw.total, *throw.faces)


def score(rule: Scoring, position: Tiles) -> int:
    """The score of a turn that ends with these tiles open."""
    tiles = numbers(position)
    match rule:
        case Scoring.SUM:
            return sum(tiles)
        case Scoring.DIGITAL:
            return int("".join(map(str, tiles)) or 0)
        case Scoring.COUNT:
            return len(tiles)


MAX_SCORE = max(score(rule, POSITIONS[-1]) for rule in Scoring)


@cache
def ways_to_throw(rule: Moves, dice_count: int) -> dict[Throw, int]:
    """Each throw of that many dice, with how many of the 6 or 36 outcomes give it."""
    return Counter(Throw.of(rule, dice) for dice in product(FACES, repeat=dice_count))


@cache
def throws(rule: Moves) -> tuple[Throw, ...]:
    """Every throw, in the order of a table's columns."""
    return tuple(ways_to_throw(rule, 1) | ways_to_throw(rule, 2))


@cache
def possible_moves(rule: Moves, throw: Throw) -> tuple[Tiles, ...]:
    """The throw's moves on the largest full board, in house order."""
    allowed = (move for move in _WITHIN_REACH if allows(rule, throw, move))
    return tuple(sorted(allowed, key=house_order))


def legal_moves(rule: Moves, position: Tiles, throw: Throw) -> list[Tiles]:
    """The throw's moves in this position, in house order."""
    return [move for move in possible_moves(rule, throw) if move & position == move]


_WITHIN_REACH = [move for move in POSITIONS[1:] if sum(numbers(move)) <= 2 * max(FACES)]

IN_WORDS: dict[OneDie | Moves | Scoring, str] = {
    OneDie.HIGH_SHUT: "You may throw one die once every tile above 6 is shut.",
    OneDie.HIGH_SHUT_FORCED: "You must throw one die once every tile above 6 is shut.",
    OneDie.LOW_TOTAL: "You may throw one die when the open tiles add up to 6 or less.",
    OneDie.LOW_TOTAL_FORCED: "You must throw one die when the open tiles add up to 6 or less.",
    OneDie.ANY_TIME: "You may throw one die or two on any throw.",
    OneDie.NEVER: "You always throw two dice.",
    Moves.ANY: "Shut any open tiles that add up to the total.",
    Moves.MAX_TWO: "Shut one or two open tiles that add up to the total.",
    Moves.MATCH_DICE: "Shut the tile equal to the total, or both tiles equal to the two dice.",
    Moves.THAI: "Shut exactly one tile, equal to either die or to the total.",
    Scoring.SUM: "Your score is the sum of the open tiles.",
    Scoring.DIGITAL: "Your score is the open tiles, ascending, written as one number.",
    Scoring.COUNT: "Your score is the number of open tiles.",
}
