"""Imperfect play: rules of thumb, bots and anyone's policy, and what their mistakes cost."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import inf

from tests.plain.rules import house_order, numbers, without
from tests.plain.turn import Player, average, follow

# A move comes before a shorter one that it starts with. Other ties stay in house order.
THUMBS = {
    "fewest_tiles": house_order,
    "highest_tile": lambda move: [*(-number for number in reversed(numbers(move))), 0],
    "lowest_tiles": lambda move: [*numbers(move), inf],
    "most_tiles": lambda move: (-len(move), numbers(move)[::-1]),
}


class Policy(Player):
    """Plays the listed `moves[tiles, key]` and `dice[tiles]`, and otherwise by a rule of thumb."""

    def __init__(self, game, otherwise, moves=(), dice=(), dice_strategy="fewest", **aim):
        super().__init__(game, **aim)
        self.order, self.moves, self.dice = THUMBS[otherwise], dict(moves), dict(dice)
        self.is_thrifty = dice_strategy == "fewest"

    def by_thumb(self, tiles, dice):
        if hasattr(tiles, "held"):
            moves = self.game.for_a_thumb(tiles, dice)
            return min(moves, key=lambda move: self.order(move.tiles), default=None)
        return min(self.game.legal_moves(tiles, dice), key=self.order, default=None)

    def best_move(self, tiles, dice):
        return self.moves.get((tiles, self.game.key(dice)), self.by_thumb(tiles, dice))

    def solve(self, tiles):
        if not tiles:
            return self.stuck(tiles), None
        allowed, total = self.game.dice_counts(tiles), sum(self.game.exposed(tiles))
        enough = [
            count for count in allowed if self.is_thrifty and total <= count * self.game.sides
        ]
        count = self.dice.get(tiles, min(enough, default=max(allowed)))
        return self.throw(tiles, count), count


def mistakes(policy, perfect, start):
    """(played, best, loss, probability) by (tiles, the throw's key or None for the dice)."""
    found = {}
    for tiles, met in follow(policy, start)[0].items():
        count = policy.best_dice_count(tiles)
        if loss := perfect.loss(perfect.throw(tiles, count), perfect.figures(tiles)):
            found[tiles, None] = count, perfect.best_dice_count(tiles), loss, met
        for dice, chance in policy.game.throws(count):
            move, best = policy.best_move(tiles, dice), perfect.best_move(tiles, dice)
            after = move and perfect.figures(without(tiles, move))
            if loss := move and perfect.loss(after, perfect.after(tiles, dice)):
                found[tiles, policy.game.key(dice)] = move, best, loss, met * chance
    return found


class Bot:
    """Plays as `perfect` does `skill` times in 100, and otherwise at random."""

    def __init__(self, perfect, skill):
        self.perfect, self.game, self.skill = perfect, perfect.game, Fraction(skill) / 100
        self.figures, self.finals = cache(self.figures), cache(self.finals)

    def chances(self, options, best):
        return {
            option: self.skill * (option == best) + (1 - self.skill) / len(options)
            for option in options
        }

    def dice_chances(self, tiles):
        return self.chances(self.game.dice_counts(tiles), self.perfect.best_dice_count(tiles))

    def move_chances(self, tiles, dice):
        return self.chances(self.game.legal_moves(tiles, dice), self.perfect.best_move(tiles, dice))

    def after(self, tiles, dice):
        if moves := self.move_chances(tiles, dice):
            return average([(p, self.figures(without(tiles, move))) for move, p in moves.items()])
        return self.perfect.stuck(tiles)

    def finals(self, tiles, dice=None):
        """The chance of each final score."""
        if not tiles or (dice and not self.move_chances(tiles, dice)):
            return {self.game.score(tiles): 1}
        if dice:
            moves = self.move_chances(tiles, dice).items()
            branches = [(p, self.finals(without(tiles, move))) for move, p in moves]
        else:
            branches = [
                (picked * chance, self.finals(tiles, thrown))
                for count, picked in self.dice_chances(tiles).items()
                for thrown, chance in self.game.throws(count)
            ]
        return sum((Counter({s: p * each[s] for s in each}) for p, each in branches), Counter())

    def figures(self, tiles):
        if not tiles:
            return self.perfect.stuck(tiles)
        return average(
            [
                (picked * chance, self.after(tiles, dice))
                for count, picked in self.dice_chances(tiles).items()
                for dice, chance in self.game.throws(count)
            ]
        )
