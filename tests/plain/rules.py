"""The rules, straight from docs/rules.md.

A position or a move is an ascending tuple of tiles, in which back tile 3 is written -3.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

ONE_DIE = ["high_shut", "high_shut_forced", "low_total", "low_total_forced", "any_time", "never"]
OPERATIONS = ("add", "subtract", "multiply", "divide")


def subsets(tiles):
    return [some for count in range(len(tiles) + 1) for some in combinations(tiles, count)]


@lru_cache(maxsize=2**16)
def without(tiles, move):
    if hasattr(tiles, "held"):
        return tiles.after(move) if move else tiles
    return tuple(tile for tile in tiles if tile not in move)


def front(tiles):
    return tuple(tile for tile in tiles if tile > 0)


def back(tiles):
    return numbers(without(tiles, front(tiles)))


def numbers(tiles):
    return tuple(sorted(map(abs, tiles)))


def mask(row):
    return sum(2 ** (tile - 1) for tile in row)


def house_order(move):
    return len(move), [-number for number in reversed(numbers(move))], -mask(front(move))


def adding_up_to(total, tiles):
    if total == 0:
        return [()]
    return [
        (tile, *rest)
        for index, tile in enumerate(tiles)
        if abs(tile) <= total
        for rest in adding_up_to(total - abs(tile), tiles[index + 1 :])
    ]


def results(operations, dice):
    if len(dice) != 2:
        return {sum(dice)}
    low, high = sorted(dice)
    each = {"add": high + low, "subtract": high - low, "multiply": high * low}
    each["divide"] = 0 if high % low else high // low
    return {each[operation] for operation in operations} - {0}


@cache
def throws(sides, count, reads_faces):
    """(dice, chance) for each throw. Where only totals matter, one throw stands for its total."""
    kind = (lambda dice: tuple(sorted(dice))) if reads_faces else sum
    outcomes = list(product(range(1, sides + 1), repeat=count))
    example = {kind(dice): tuple(sorted(dice)) for dice in outcomes}
    ways = Counter(kind(dice) for dice in outcomes)
    return [(example[key], Fraction(ways[key], len(outcomes))) for key in ways]


@lru_cache(maxsize=2**17)
def moves_for(rule, operations, tiles, dice):
    """In house order, as if no tile covered another."""
    if rule in ("any", "max_two"):
        moves = [move for total in results(operations, dice) for move in adding_up_to(total, tiles)]
        return sorted((m for m in moves if rule == "any" or len(m) <= 2), key=house_order)
    moves = {(sum(dice),)}
    if rule in ("thai", "either_or_both"):
        moves |= {(face,) for face in dice}
    if rule in ("match_dice", "either_or_both") and len(set(dice)) == 2:
        moves.add(tuple(sorted(dice)))
    return sorted((move for move in moves if set(move) <= set(tiles)), key=house_order)


class Game(NamedTuple):
    """The fields are the API's parameters."""

    board: int = 9
    one_die: str = "high_shut"
    moves: str = "any"
    scoring: str = "sum"
    dice_set: str = "2d6"
    one_die_limit: int | None = None
    operations: tuple = ("add",)
    rows: int = 1

    @property
    def most_dice(self):
        return int(self.dice_set.partition("d")[0])

    @property
    def sides(self):
        return int(self.dice_set.partition("d")[2])

    @property
    def reads_faces(self):
        return self.moves not in ("any", "max_two") or self.operations != ("add",)

    @property
    def id(self):
        has_choice = self.most_dice > 1
        one_die = self.one_die if has_choice else "high_shut"
        parts = [str(self.board), one_die, self.moves, self.scoring]
        if self.dice_set != "2d6":
            parts.append(self.dice_set)
        is_limited = has_choice and one_die not in ("any_time", "never")
        if is_limited and self.one_die_limit not in (None, self.sides):
            parts.append(f"limit{self.one_die_limit}")
        if has_choice and self.operations != ("add",):
            parts.append("_".join(self.operations))
        return "-".join(parts + ["2rows"] * (self.rows == 2))

    @property
    def full(self):
        row = range(1, self.board + 1)
        return (*(-tile for tile in reversed(row) if self.rows == 2), *row)

    def behind(self, tile):
        return -(self.board + 1 - tile)

    def is_possible(self, tiles):
        return self.rows == 1 or all(self.behind(tile) in tiles for tile in front(tiles))

    def positions(self):
        """The shut box first, and each position after those that it can lead to."""
        return [tiles for tiles in subsets(self.full) if self.is_possible(tiles)]

    def exposed(self, tiles):
        return numbers(without(tiles, tuple(map(self.behind, front(tiles)))))

    def score(self, tiles):
        if self.scoring == "digital":
            return int("0" + "".join(str(tile) for tile in tiles))
        if self.scoring == "front_double":
            return 2 * sum(front(tiles)) + sum(back(tiles))
        return sum(numbers(tiles)) if self.scoring == "sum" else len(tiles)

    def dice_counts(self, tiles):
        exposed, limit = self.exposed(tiles), self.one_die_limit or self.sides

        def may_throw(count):
            return {
                "high_shut": all(tile <= count * limit for tile in exposed),
                "low_total": sum(exposed) <= count * limit,
                "any_time": True,
                "never": False,
            }[self.one_die.removesuffix("_forced")]

        allowed = [*filter(may_throw, range(1, self.most_dice)), self.most_dice]
        return allowed[:1] if self.one_die.endswith("_forced") else allowed

    def throws(self, count):
        return throws(self.sides, count, self.reads_faces)

    def allowed_throws(self, tiles):
        return [dice for count in self.dice_counts(tiles) for dice, _ in self.throws(count)]

    def key(self, dice):
        """The throw's name in a download."""
        return ",".join(map(str, sorted(dice))) if self.reads_faces else str(sum(dice))

    def legal_moves(self, tiles, dice):
        """In house order."""
        moves = moves_for(self.moves, self.operations, tiles, dice)
        return [move for move in moves if self.rows == 1 or self.is_possible(without(tiles, move))]


RULE_SETS = [
    Game(9, *choices)
    for choices in product(
        ONE_DIE, ["any", "max_two", "match_dice", "thai"], ["sum", "digital", "count"]
    )
]
