"""The race. `rows` has the mover's tiles, then the rivals'; an outcome has them, then `scores`."""

from fractions import Fraction
from functools import cache
from itertools import product

from tests.plain.choosing import Mover, mean, steady_player
from tests.plain.policies import Bot
from tests.plain.rules import without
from tests.plain.standings import lowest_wins


class Finisher:
    """Ignores the others and never goes out: plays to finish at all, and then to finish soon."""

    def __init__(self, game):
        self.game = game
        self.solve = cache(self.solve)

    def best_move(self, tiles, dice):
        moves = self.game.legal_moves(tiles, dice)
        return min(moves, key=lambda move: self.solve(without(tiles, move))[0], default=None)

    def throw(self, tiles, count):
        """Minus the chance of ever finishing, and the expected throws of those who do."""
        playable = finishes = throws = Fraction(0)
        for dice, chance in self.game.throws(count):
            if move := self.best_move(tiles, dice):
                (minus_finishes, later_throws), _ = self.solve(without(tiles, move))
                playable += chance
                finishes -= chance * minus_finishes
                throws -= chance * minus_finishes * later_throws
        return (-finishes / playable, 1 / playable + throws / finishes) if finishes else (0, 0)

    def solve(self, tiles):
        if not tiles:
            return (-1, 0), None
        options = [(self.throw(tiles, count), count) for count in self.game.dice_counts(tiles)]
        return min(options, key=lambda option: (option[0], -option[1]))

    def best_dice_count(self, tiles):
        return self.solve(tiles)[1]


class Race:
    def __init__(self, game, stuck, basis):
        self.game, self.stuck, self.basis = game, stuck, basis
        self.steady = steady_player(game) if stuck == "out" else Finisher(game)
        self.outcome = cache(self.outcome)

    def mover(self, rivals, scores=(), skills=None):
        """One who chooses perfectly now. `skills` are his, then the rivals'."""
        own, *others = skills = skills or (100,) * (1 + len(rivals))

        def stuck(tiles):
            if self.stuck == "misses":
                return moved(tiles)
            *rest, last = self.outcome(rivals, (*scores, self.game.score(tiles)), (*others,))
            return [last, *rest]

        def moved(tiles):
            if not tiles:
                return [1] + [0] * (len(rivals) + len(scores))
            outcome = list(self.outcome((*rivals, tiles), scores, (*others, own)))
            return [outcome.pop(len(rivals)), *outcome]

        def at_his_skill(tiles, dice=None):
            if not dice:
                return self.outcome((tiles, *rivals), scores, skills)
            moves = Bot(self.steady, own).move_chances(tiles, dice).items()
            left = [(p, moved(without(tiles, move))) for move, p in moves if p]
            return mean(left) if left else stuck(tiles)

        mover = Mover(self.game, stuck, moved)
        if self.basis == "steady":
            mover.chances = at_his_skill
        return mover

    def options(self, rows, scores, skills):
        """For each way to pick the dice that is open: (chance, outcome or None for no move)."""
        tiles, mover = rows[0], self.mover(rows[1:], scores, skills)

        def after(dice):
            return mover.chances(tiles, dice) if self.game.legal_moves(tiles, dice) else None

        def throws(count, picked=1):
            return [(picked * p, after(dice)) for dice, p in self.game.throws(count)]

        if self.basis == "optimal":
            return [*map(throws, self.game.dice_counts(tiles))]
        counts = Bot(self.steady, skills[0]).dice_chances(tiles).items()
        return [[each for count, p in counts if p for each in throws(count, p)]]

    def outcome(self, rows, scores, skills):
        if not rows:
            return lowest_wins(scores)[: len(scores)]
        if self.stuck == "out":
            out = self.mover(rows[1:], scores, skills).stuck(rows[0])
            options = self.options(rows, scores, skills)
            return max(mean([(p, after or out) for p, after in throws]) for throws in options)

        # Until someone moves, the dice go round, and each player keeps to one way to pick them.
        each = [
            self.options(rows[seat:] + rows[:seat], (), skills[seat:] + skills[:seat])
            for seat in range(len(rows))
        ]
        return max(
            min(until_someone_moves([own, *others]) for others in product(*each[1:]))
            for own in each[0]
        )


def until_someone_moves(throws_by_seat):
    players, all_missed, weighted = len(throws_by_seat), 1, []
    for seat, throws in enumerate(throws_by_seat):
        weighted += [(all_missed * p, o[-seat:] + o[:-seat]) for p, o in throws if o]
        all_missed *= sum(p for p, outcome in throws if not outcome)
    if all_missed == 1:
        return [1 / players] * players
    return mean([(chance / (1 - all_missed), outcome) for chance, outcome in weighted])
