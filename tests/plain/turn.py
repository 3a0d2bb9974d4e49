"""Perfect play of one turn, in fractions. Figures are dictionaries with the API's names."""

from collections import Counter
from fractions import Fraction
from functools import cache

from tests.plain.rules import without


def average(weighted):
    """The mean of some (chance, figures)."""
    return {name: sum(p * figures[name] for p, figures in weighted) for name in weighted[0][1]}


def prize(payouts, score):
    """`payouts` is like {"0": 10, "1-4": "2.5"}."""
    for scores, paid in payouts.items():
        if int(scores.split("-")[0]) <= score <= int(scores.split("-")[-1]):
            return Fraction(str(paid))
    return Fraction(0)


class Player:
    def __init__(self, game, objective="shut", target=None, payouts=None):
        self.game, self.objective, self.target, self.payouts = game, objective, target, payouts
        self.solve, self.throw = cache(self.solve), cache(self.throw)
        self.best_move = cache(self.best_move)

    def stuck(self, tiles):
        final = self.game.score(tiles)
        figures = {"shut_probability": Fraction(not tiles), "expected_score": Fraction(final)}
        if self.objective == "target":
            figures["target_probability"] = Fraction(final <= self.target)
        if self.objective == "payout":
            paid = self.payouts(tiles) if callable(self.payouts) else prize(self.payouts, final)
            figures["expected_payout"] = Fraction(paid)
        return figures

    def cost(self, figures):
        shut, expected = figures["shut_probability"], figures["expected_score"]
        if self.objective == "target":
            return -figures["target_probability"], expected, -shut
        if self.objective == "payout":
            return -figures["expected_payout"], expected, -shut
        return (-shut, expected) if self.objective == "shut" else (expected, -shut)

    def loss(self, figures, best):
        return self.cost(figures)[0] - self.cost(best)[0]

    def ranked_moves(self, tiles, dice):
        moves = self.game.legal_moves(tiles, dice)
        return sorted(moves, key=lambda move: self.cost(self.figures(without(tiles, move))))

    def best_move(self, tiles, dice):
        return next(iter(self.ranked_moves(tiles, dice)), None)

    def after(self, tiles, dice):
        move = self.best_move(tiles, dice)
        return self.figures(without(tiles, move)) if move else self.stuck(tiles)

    def throw(self, tiles, count):
        return average([(p, self.after(tiles, dice)) for dice, p in self.game.throws(count)])

    def solve(self, tiles):
        """The figures, and how many dice to throw."""
        if not tiles:
            return self.stuck(tiles), None
        options = [(self.throw(tiles, count), count) for count in self.game.dice_counts(tiles)]
        return min(options, key=lambda option: (self.cost(option[0]), -option[1]))

    def figures(self, tiles):
        return self.solve(tiles)[0]

    def best_dice_count(self, tiles):
        return self.solve(tiles)[1]


def follow(player, start):
    """The chance of meeting each position, and of ending in each, for one who keeps to a policy."""
    met, ended = Counter({start: Fraction(1)}), Counter()
    for tiles in reversed(player.game.positions()[1:]):
        if tiles in met:
            for dice, chance in player.game.throws(player.best_dice_count(tiles)):
                if move := player.best_move(tiles, dice):
                    met[without(tiles, move)] += met[tiles] * chance
                else:
                    ended[tiles] += met[tiles] * chance
    for shut in [tiles for tiles in met if not tiles]:
        ended[shut] = met.pop(shut)
    return met, +ended


def distribution(player, start):
    """The chance of each final score."""
    finals = Counter()
    for tiles, chance in follow(player, start)[1].items():
        finals[player.game.score(tiles)] += chance
    return finals
