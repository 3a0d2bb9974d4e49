"""A player of any contest, in floats. An *outcome* is a list of figures, one for each seat."""

from functools import cache, lru_cache
from operator import mul

from tests.plain import turn
from tests.plain.rules import without


def mean(weighted):
    chances = [float(chance) for chance, _ in weighted]
    columns = zip(*(outcome for _, outcome in weighted), strict=True)
    return [sum(map(mul, chances, column)) for column in columns]


@lru_cache(maxsize=8)
def steady_player(game):
    return turn.Player(game, "score")


@lru_cache(maxsize=2**14)
def options_in(game, tiles, count):
    """(chance, the legal moves) for each throw. Every `Mover` of a game asks the same."""
    return [(float(p), game.legal_moves(tiles, dice)) for dice, p in game.throws(count)]


class Mover:
    """Chooses dice and moves for entry `goal` of the outcome.

    `stuck(tiles)` is the outcome of a throw with no move. `moved(tiles)` is that of leaving those
    tiles; without it the mover throws again, and `stuck(())` is the outcome of a shut box.
    """

    def __init__(self, game, stuck, moved=None, goal=0, by_score=True):
        self.game, self.goal = game, goal
        self.stuck, self.moved = cache(stuck), moved or self.outcome
        self.steady = steady_player(game) if by_score else None
        self.solve = cache(self.solve)

    def first_of_the_best(self, options, outcome, steady_figures):
        if len(options) > 1:
            figures = {option: outcome(option)[self.goal] for option in options}
            best = max(figures.values())
            options = [option for option in options if figures[option] >= best - 1e-12]
        if self.steady and options[1:]:
            return min(options, key=lambda option: steady_figures(option)["expected_score"])
        return options[0] if options else None

    def best_of(self, tiles, moves):
        return self.first_of_the_best(
            moves,
            lambda move: self.moved(without(tiles, move)),
            lambda move: self.steady.figures(without(tiles, move)),
        )

    def after_best_of(self, tiles, moves):
        move = self.best_of(tiles, moves)
        return self.moved(without(tiles, move)) if move else self.stuck(tiles)

    def best_move(self, tiles, dice):
        return self.best_of(tiles, self.game.legal_moves(tiles, dice))

    def after(self, tiles, dice):
        return self.after_best_of(tiles, self.game.legal_moves(tiles, dice))

    def throw(self, tiles, count):
        options = options_in(self.game, tiles, count)
        return mean([(chance, self.after_best_of(tiles, moves)) for chance, moves in options])

    def solve(self, tiles):
        if not tiles:
            return self.stuck(tiles), None
        options = {n: self.throw(tiles, n) for n in reversed(self.game.dice_counts(tiles))}
        count = self.first_of_the_best(
            list(options), options.get, lambda n: self.steady.throw(tiles, n)
        )
        return options[count], count

    def chances(self, tiles, dice=None):
        """The outcome that the seats are told of. A steady contest puts another in its place."""
        return self.after(tiles, dice) if dice else self.outcome(tiles)

    def outcome(self, tiles):
        return self.solve(tiles)[0]

    def best_dice_count(self, tiles):
        return self.solve(tiles)[1]
