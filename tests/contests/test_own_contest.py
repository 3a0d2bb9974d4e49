"""examples/own_contest.py, against a simulation and against the match that we solve ourselves."""

import math
import random
import re
import sys
from functools import partial
from itertools import cycle

import pytest

from examples import own_contest
from examples.own_contest import Contest, Earnings, Over, first_to
from tests.plain.rules import Game
from tests.plain.standings import Match
from tests.support.bots import Table
from tests.support.helpers import close
from tests.support.servers import succeed
from tests.support.sweeps import exhaustive


@pytest.mark.parametrize("goal", [70, exhaustive(200)])
def test_it_agrees_with_a_simulation(server, box, goal):
    table, skills, games = Table(box, Game(), random.Random(1)), (100, 60), 2000

    def first_seat_wins():
        totals, seats = [0, 0], cycle([0, 1, 1, 0])
        while max(totals) < goal:
            seat = next(seats)
            totals[seat] += 45 - table.turn(skills[seat])
        return totals[0] >= goal

    printed = succeed(sys.executable, own_contest.__file__, server.url, goal)
    said = float(re.search(r"([\d.]+)% of the time", printed)[1]) / 100
    won = sum(first_seat_wins() for _ in range(games)) / games
    assert abs(won - said) <= 3.5 * math.sqrt(said * (1 - said) / games)


def test_the_rule_is_the_one_that_it_describes():
    after = partial(first_to, 200)
    assert after(Earnings((10, 20), 1), 5) == Earnings((10, 60), 2)
    assert after(Earnings((10, 60), 2), 45).seat == 1
    assert after(Earnings((155, 199), 3), 0) == Over((1, 0))


@pytest.mark.parametrize("length", [{"rounds_left": 2}, {"until": 12}])
def test_given_the_rule_of_a_match_it_agrees_with_ours(server, box, length):
    def after(standing, score):
        following = standing.after(score)
        return Over(tuple(following[:2])) if isinstance(following, list) else following

    start, skills = Match((3, 8), 2, **length), [90, 30]
    contest = Contest(server.url, after, start, skills)
    ours = partial(box.match, open="all", totals=start.totals, seat=2, skills=skills, **length)
    assert contest.chances(start) == close(ours()["win_probabilities"])
    hinted = contest.hint(start, open="all", roll=8)["moves"]
    assert {tuple(move["tiles"]): move["expected_payout"] / 1e6 for move in hinted} == close(
        {move["tiles"]: move["win_probability"] for move in ours(roll=8)["moves"]}
    )
