"""Contests played with seeded dice by the product's own hints are won as often as it says."""

import math
import random
from dataclasses import asdict
from functools import cache, partial

import pytest

from shutbox.engine import solver
from tests.plain import turn
from tests.plain.contests import Knockout, Match, Round

GAMES = 4000
PUB = turn.Rules("high_shut", "any", "sum")


@pytest.fixture(autouse=True)
def _solve_each_standing_once(monkeypatch):
    """All the hints of a turn come from the same solve, and repeating it would take minutes."""
    play, follow, solved, followed = solver.play, solver.follow, {}, {}

    def play_once(rules, payoff, tie_break):
        if (key := payoff.tobytes()) not in solved:
            solved[key] = play(rules, payoff, tie_break)
        return solved[key]

    def follow_once(policy, payoff):
        if (key := (id(policy), hash(payoff.tobytes()))) not in followed:
            followed[key] = follow(policy, payoff)
        return followed[key]

    monkeypatch.setattr(solver, "play", play_once)
    monkeypatch.setattr(solver, "follow", follow_once)


def play_turn(dice, before_throw, hint, tiles):
    """The tiles left. `before_throw` and `hint` give the answers without and with a throw."""
    count = before_throw(open=tiles)["best_dice_count"]
    while count:
        answer = hint(open=tiles, roll=sum(dice.randint(1, 6) for _ in range(count)))
        if answer["turn_over"]:
            break
        tiles, count = answer["best"]["leaves"], answer["best"]["next_dice_count"]
    return tiles


def assert_won_as_often_as_said(results, chances):
    for seat, chance in enumerate(chances):
        standard_error = math.sqrt(chance * (1 - chance) / GAMES)
        won = sum(result[seat] for result in results) / GAMES
        assert abs(won - chance) <= 3.5 * standard_error


@pytest.mark.parametrize(
    ("size", "start", "basis"),
    [
        (9, Round(3), "optimal"),
        (9, Round(3, (9,), "wins_double"), "optimal"),
        (9, Match((10, 16), 2, rounds_left=2), "optimal"),
        (9, Knockout((25, 30)), "optimal"),
        (9, Round(8, (6, 11)), "steady"),
        (7, Match((0, 4, 9), 2, rounds_left=3, shut_box="wins"), "steady"),
        (6, Match((20, 12, 15), 2, until=25), "steady"),
        (7, Knockout((20, 30, 10), 3), "steady"),
    ],
    ids=str,
)
def test_simulated_contests(box, size, start, basis):
    dice, full = random.Random(1), turn.board(size)

    @cache
    def hints(standing):
        return cache(partial(getattr(box, start.route), board=size, **asdict(standing)))

    for_score = [
        cache(partial(ask, board=size, objective="score")) for ask in (box.odds, box.best_move)
    ]

    def play():
        standing, adviser = start, [hints(start)] * 2
        while True:
            standing = standing.after(turn.score(PUB, play_turn(dice, *adviser, full)))
            if isinstance(standing, list):
                return standing
            adviser = [hints(standing)] * 2 if basis == "optimal" else for_score

    said = hints(start)(open=full)
    assert said["basis"] == basis
    assert_won_as_often_as_said([play() for _ in range(GAMES)], said["win_probabilities"])


def test_simulated_long_game(box):
    dice, full = random.Random(1), turn.board(9)
    shutter, opener = (cache(partial(box.long_game, role=role)) for role in ("shutter", "opener"))

    def play():
        tiles = full
        while tiles := play_turn(dice, shutter, shutter, tiles):
            if (tiles := play_turn(dice, opener, opener, tiles)) == full:
                return [0, 1]
        return [1, 0]

    said = shutter(open=full)["win_probabilities"]
    assert_won_as_often_as_said([play() for _ in range(GAMES)], said)
