"""The contests, straight from docs/rules.md, in floats.

A standing's `after(score)` is the next standing or, if the contest is over, a list: each seat's
share of the win, then each seat's winnings.
"""

from dataclasses import dataclass, replace
from functools import cache

from tests.plain import turn


def won_by(winners, players):
    shares = [(seat in winners) / len(winners) for seat in range(players)]
    return shares + [players * share - 1 for share in shares]


def lowest_wins(totals):
    return won_by([seat for seat, total in enumerate(totals) if total == min(totals)], len(totals))


def added(totals, seat, score):
    return tuple(total + score * (index == seat - 1) for index, total in enumerate(totals))


@dataclass(frozen=True)
class Round:
    players: int = 2
    scores: tuple = ()
    shut_box: str = "wins"
    route = "round"

    @property
    def seat(self):
        return len(self.scores) + 1

    def after(self, score):
        if score == 0 and self.shut_box != "scores_zero":
            shares = won_by([self.seat - 1], self.players)[: self.players]
            return shares + [2 * (self.players - 1) if share else -2 for share in shares]
        if self.seat == self.players:
            return lowest_wins((*self.scores, score))
        return replace(self, scores=(*self.scores, score))


@dataclass(frozen=True)
class Match:
    totals: tuple
    seat: int = 1
    rounds_left: int | None = None
    until: int | None = None
    shut_box: str = "scores_zero"
    route = "match"

    def after(self, score):
        totals = added(self.totals, self.seat, score)
        if score == 0 and self.shut_box == "wins":
            return won_by([self.seat - 1], len(totals))
        if self.seat < len(totals):
            return replace(self, totals=totals, seat=self.seat + 1)
        if self.rounds_left == 1 or (self.until and max(totals) >= self.until):
            return lowest_wins(totals)
        rounds_left = self.rounds_left and self.rounds_left - 1
        return replace(self, totals=totals, seat=1, rounds_left=rounds_left)


@dataclass(frozen=True)
class Knockout:
    totals: tuple
    seat: int = 1
    limit: int = 45
    out: str = "reaches"
    route = "knockout"

    def after(self, score):
        out_at = self.limit + (self.out == "passes")
        totals = tuple(min(total, out_at) for total in added(self.totals, self.seat, score))
        left = [seat for seat, total in enumerate(totals) if total < out_at]
        if len(left) == 1:
            return won_by(left, len(totals))
        following = next((seat for seat in left if seat >= self.seat), left[0])
        return replace(self, totals=totals, seat=following + 1)


def mean(weighted):
    chances = [chance for chance, _ in weighted]
    columns = zip(*(outcome for _, outcome in weighted), strict=True)
    return [sum(map(float.__mul__, chances, map(float, column))) for column in columns]


@cache
def steady_player(rules):
    return turn.Player(rules, "score")


@cache
def float_throws(moves_rule, count):
    return [(dice, float(chance)) for dice, chance in turn.throws(moves_rule, count)]


class Mover:
    """Perfect play of one turn, for entry `goal` of the outcome that `stuck(tiles)` gives."""

    def __init__(self, rules, stuck, goal, by_score=True):
        self.rules, self.stuck, self.goal = rules, cache(stuck), goal
        self.steady = steady_player(rules) if by_score else None
        self.solve = cache(self.solve)

    def first_of_the_best(self, options, outcome, expected_score):
        if len(options) > 1:
            best = max(outcome(option)[self.goal] for option in options)
            options = [option for option in options if outcome(option)[self.goal] >= best - 1e-12]
        return min(options, key=expected_score) if self.steady and options[1:] else options[0]

    def best_move(self, tiles, dice):
        moves = turn.legal_moves(self.rules.moves, tiles, dice)
        return moves and self.first_of_the_best(
            moves,
            lambda move: self.outcome(turn.without(tiles, move)),
            lambda move: self.steady.figures(turn.without(tiles, move))["expected_score"],
        )

    def after(self, tiles, dice):
        move = self.best_move(tiles, dice)
        return self.outcome(turn.without(tiles, move)) if move else self.stuck(tiles)

    def throw(self, tiles, count):
        throws = float_throws(self.rules.moves, count)
        return mean([(chance, self.after(tiles, dice)) for dice, chance in throws])

    def solve(self, tiles):
        if not tiles:
            return self.stuck(tiles), None
        options = {n: self.throw(tiles, n) for n in reversed(turn.dice_counts(self.rules, tiles))}
        count = self.first_of_the_best(
            list(options), options.get, lambda n: self.steady.throw(tiles, n)["expected_score"]
        )
        return options[count], count

    def outcome(self, tiles):
        return self.solve(tiles)[0]


def reachable(start, scores):
    """The standings that can follow, each one after those that it leads to, cycles apart."""
    seen, order = set(), []

    def visit(standing):
        for score in scores:
            following = standing.after(score)
            if not isinstance(following, list) and following not in seen:
                seen.add(following)
                visit(following)
                order.append(following)

    visit(start)
    return order


def settle(values, improve):
    """Replace each value by `improve(key)` until none changes."""
    change = 1
    while change > 1e-13:
        change = 0
        for key, old in values.items():
            values[key] = improve(key)
            change = max(change, *(abs(a - b) for a, b in zip(old, values[key], strict=True)))


def present_turn(rules, size, start, basis):
    """The `Mover` for the standing `start`."""
    full = turn.board(size)
    scores = sorted({turn.score(rules, tiles) for tiles in turn.subsets(full)})
    players = getattr(start, "players", None) or len(start.totals)
    values = dict.fromkeys(reachable(start, scores), won_by(range(players), players))

    def worth(standing, score):
        following = standing.after(score)
        return following if isinstance(following, list) else values[following]

    def mover(standing):
        for_money = getattr(standing, "shut_box", None) == "wins_double"
        goal = standing.seat - 1 + players * for_money
        return Mover(rules, lambda tiles: worth(standing, turn.score(rules, tiles)), goal)

    if basis == "optimal":
        settle(values, lambda standing: mover(standing).outcome(full))
    else:
        finals = [(float(p), s) for s, p in steady_player(rules).distribution(full).items()]
        settle(values, lambda standing: mean([(p, worth(standing, s)) for p, s in finals]))
    return mover(start)


def long_game(rules, size):
    """A `Mover` for each role, over the tiles that he has to clear."""
    full = turn.board(size)
    positions = turn.subsets(full)
    values = {(seat, tiles): [0.5, 0.5] for seat in (0, 1) for tiles in positions}

    def mover(seat):
        def stuck(tiles):
            if not tiles:
                return won_by([seat], 2)[:2]
            if tiles == full:  # he throws again
                return values[seat, tiles]
            return values[1 - seat, turn.without(full, tiles)]

        return Mover(rules, stuck, seat, by_score=False)

    while True:
        before = dict(values)
        for seat in (0, 1):
            playing = mover(seat)
            values.update({(seat, tiles): playing.outcome(tiles) for tiles in positions})
        if all(abs(values[key][0] - before[key][0]) < 1e-14 for key in values):
            return {"shutter": mover(0), "opener": mover(1)}
