"""One turn, straight from docs/rules.md, in fractions. Tiles are ascending tuples."""

from collections import Counter, namedtuple
from fractions import Fraction
from functools import cache
from itertools import combinations, product

ONE_DIE = ["high_shut", "high_shut_forced", "low_total", "low_total_forced", "any_time", "never"]
MOVES = ["any", "max_two", "match_dice", "thai"]
SCORING = ["sum", "digital", "count"]

Rules = namedtuple("Rules", "one_die moves scoring")
RULE_SETS = [Rules(*choices) for choices in product(ONE_DIE, MOVES, SCORING)]


def board(size):
    return tuple(range(1, size + 1))


def subsets(tiles):
    return [some for count in range(len(tiles) + 1) for some in combinations(tiles, count)]


def without(tiles, move):
    return tuple(tile for tile in tiles if tile not in move)


def score(rules, tiles):
    if rules.scoring == "digital":
        return int("0" + "".join(str(tile) for tile in tiles))
    return sum(tiles) if rules.scoring == "sum" else len(tiles)


def dice_counts(rules, tiles):
    may = {
        "high_shut": all(tile <= 6 for tile in tiles),
        "low_total": sum(tiles) <= 6,
        "any_time": True,
        "never": False,
    }[rules.one_die.removesuffix("_forced")]
    if not may:
        return [2]
    return [1] if rules.one_die.endswith("_forced") else [1, 2]


@cache
def throws(moves_rule, count):
    """(dice, chance) for each throw. Where only totals matter, one pair stands for its total."""
    kind = sum if moves_rule in ("any", "max_two") else lambda dice: tuple(sorted(dice))
    outcomes = list(product(range(1, 7), repeat=count))
    example = {kind(dice): tuple(sorted(dice)) for dice in outcomes}
    ways = Counter(kind(dice) for dice in outcomes)
    return [(example[key], Fraction(ways[key], len(outcomes))) for key in ways]


def house_order(move):
    return len(move), [-tile for tile in reversed(move)]


def adding_up_to(total, tiles):
    if total == 0:
        return [()]
    return [
        (tile, *rest)
        for index, tile in enumerate(tiles)
        if tile <= total
        for rest in adding_up_to(total - tile, tiles[index + 1 :])
    ]


@cache
def legal_moves(moves_rule, tiles, dice):
    """In house order."""
    total = sum(dice)
    if moves_rule == "thai":
        moves = {(tile,) for tile in (*dice, total) if tile in tiles}
    elif moves_rule == "match_dice":
        moves = {(total,)} if total in tiles else set()
        if len(set(dice)) == 2 and set(dice) <= set(tiles):
            moves.add(tuple(sorted(dice)))
    else:
        moves = [m for m in adding_up_to(total, tiles) if moves_rule == "any" or len(m) <= 2]
    return sorted(moves, key=house_order)


class Player:
    """Perfect play for one objective. Figures are dictionaries with the API's names."""

    def __init__(self, rules, objective, target=None):
        self.rules, self.objective, self.target = rules, objective, target
        self.solve = cache(self.solve)

    def stuck(self, tiles):
        final = score(self.rules, tiles)
        figures = {"shut_probability": Fraction(not tiles), "expected_score": Fraction(final)}
        if self.objective == "target":
            figures["target_probability"] = Fraction(final <= self.target)
        return figures

    def cost(self, figures):
        shut, expected = figures["shut_probability"], figures["expected_score"]
        if self.objective == "target":
            return -figures["target_probability"], expected, -shut
        return (-shut, expected) if self.objective == "shut" else (expected, -shut)

    def ranked_moves(self, tiles, dice):
        moves = legal_moves(self.rules.moves, tiles, dice)
        return sorted(moves, key=lambda move: self.cost(self.figures(without(tiles, move))))

    def dice_choices(self, tiles):
        return dice_counts(self.rules, tiles)

    def throw(self, tiles, count):
        total = dict.fromkeys(self.stuck(tiles), 0)
        for dice, chance in throws(self.rules.moves, count):
            moves = self.ranked_moves(tiles, dice)
            after = self.figures(without(tiles, moves[0])) if moves else self.stuck(tiles)
            for name in total:
                total[name] += chance * after[name]
        return total

    def solve(self, tiles):
        """The figures, and how many dice to throw."""
        if not tiles:
            return self.stuck(tiles), None
        options = [(self.throw(tiles, count), count) for count in self.dice_choices(tiles)]
        return min(options, key=lambda option: (self.cost(option[0]), -option[1]))

    def figures(self, tiles):
        return self.solve(tiles)[0]

    def distribution(self, tiles):
        """The chance of each final score."""
        finals, reached = Counter(), Counter({tiles: Fraction(1)})
        for here in reversed(subsets(tiles)[1:]):
            if here in reached:
                for dice, chance in throws(self.rules.moves, self.solve(here)[1]):
                    if moves := self.ranked_moves(here, dice):
                        reached[without(here, moves[0])] += reached[here] * chance
                    else:
                        finals[score(self.rules, here)] += reached[here] * chance
        finals[0] += reached[()]
        return +finals


class RuleOfThumb(Player):
    def __init__(self, rules, name):
        super().__init__(rules, "shut")
        self.order = {
            "fewest_tiles": house_order,
            "highest_tile": lambda move: [-tile for tile in reversed(move)],
            "lowest_tiles": lambda move: move,
            "most_tiles": lambda move: (-len(move), move[::-1]),
        }[name]

    def ranked_moves(self, tiles, dice):
        return sorted(legal_moves(self.rules.moves, tiles, dice), key=self.order)

    def dice_choices(self, tiles):
        allowed = dice_counts(self.rules, tiles)
        return allowed if len(allowed) == 1 else [1 if sum(tiles) <= 6 else 2]
