"""Two players on one box: the duel, and High Rollers."""

from functools import cache
from itertools import product

from tests.plain.choosing import Mover
from tests.plain.rules import Game, without

TELEVISION = Game(9, "never")


def duellist(game):
    mover = Mover(game, lambda _: [0, 1], lambda tiles: mover.outcome(tiles)[::-1], by_score=False)
    return mover


class HighRollers:
    """Every figure is the chance of seat 0. `markers` has a count for each seat."""

    def __init__(self, question_probability=0.5):
        self.question_probability = question_probability
        self.throw, self.before_question = cache(self.throw), cache(self.before_question)

    def before_question(self, tiles, markers):
        if len(markers) == 1:
            return self.throw(tiles, markers, 0)
        if tiles == (1,):
            return self.question_probability
        either = [self.throw(tiles, markers, seat) for seat in (0, 1)]
        asked = self.question_probability
        return asked * max(either) + (1 - asked) * min(either)

    def after_each_move(self, tiles, markers, seat, dice):
        markers = changed(markers, seat, dice[0] == dice[1])
        return {
            move: self.before_question(left, markers) if left else float(seat == 0)
            for move in TELEVISION.legal_moves(tiles, dice)
            for left in [without(tiles, move)]
        }

    def after(self, tiles, markers, seat, dice):
        if moves := self.after_each_move(tiles, markers, seat, dice):
            return (max, min)[seat](moves.values())
        markers = changed(markers, seat, (dice[0] == dice[1]) - 1)
        return self.throw(tiles, markers, seat) if markers[seat] >= 0 else float(seat == 1)

    def throw(self, tiles, markers, seat):
        """A double with no move pays for itself, so it is as if it had not been thrown."""
        counted = [
            dice
            for dice in product(range(1, 7), repeat=2)
            if dice[0] != dice[1] or TELEVISION.legal_moves(tiles, dice)
        ]
        return sum(self.after(tiles, markers, seat, dice) for dice in counted) / len(counted)


def changed(markers, seat, by):
    return tuple(count + by * (index == seat) for index, count in enumerate(markers))
