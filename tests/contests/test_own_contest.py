"""examples/own_contest.py, against a simulation and against the match that we solve ourselves."""

import math
import random
import re
import subprocess
import sys
from functools import partial
from itertools import cycle

import pytest

from examples import own_contest
from examples.own_contest import Contest, Earnings, Over, RefusedError, first_to, full_box
from tests.plain.rules import Game
from tests.plain.standings import Match, Round
from tests.support.bots import Table
from tests.support.helpers import close
from tests.support.servers import clean_environment, succeed
from tests.support.sweeps import exhaustive


def by_the_rules_of(standing, score):
    following = standing.after(score)
    return Over(tuple(following[:2])) if isinstance(following, list) else following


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
    start, skills = Match((3, 8), 2, **length), [90, 30]
    contest = Contest(server.url, by_the_rules_of, start, skills)
    ours = partial(box.match, open="all", totals=start.totals, seat=2, skills=skills, **length)
    assert contest.chances(start) == close(ours()["win_probabilities"])
    hinted = contest.hint(start, open="all", roll=8)["moves"]
    assert {tuple(move["tiles"]): move["expected_payout"] / 1e6 for move in hinted} == close(
        {move["tiles"]: move["win_probability"] for move in ours(roll=8)["moves"]}
    )


@pytest.mark.parametrize(
    ("variant", "goal"),
    [
        ("thai", 50),
        ("three_down", 30),
        ("4-low_total-any-front_double-2rows", 40),
        ("9-high_shut-any-count", 12),
        ("9-high_shut-any-digital", 123456700),
    ],
)
def test_it_plays_any_variant(server, capsys, variant, goal):
    own_contest.main(server.url, str(goal), variant)
    assert re.fullmatch(
        r"Playing .*% of the time.\nAfter .*% by the hints.\n", capsys.readouterr().out
    )


def test_a_turn_earns_what_it_takes_off_the_variant_s_own_score(server, box):
    variant = "3-never-any-count"

    def scores(skill):
        asked = {"variant": variant, "open": "all", "objective": "score", "skill": skill}
        return {
            row["score"]: row["probability"]
            for row in box.bot(**asked, distribution=True)["distribution"]
        }

    # With a goal of 1, the first to shut anything wins, and the turns go 1, 2, 2, 1.
    one, two = scores(100)[3], scores(60)[3]
    wins = (1 - one) * (1 + one * two**2) / (1 - (one * two) ** 2)
    assert f" {wins:.2%} of" in succeed(
        sys.executable, own_contest.__file__, server.url, 1, variant
    )


@pytest.mark.parametrize(
    "variant", ["thai", "three_down", "4-low_total-any-front_double-2rows", "6-never-any-digital"]
)
def test_its_hints_agree_with_ours_in_any_variant(server, box, variant):
    start, skills = Round(), [90, 30]
    contest = Contest(server.url, by_the_rules_of, start, skills, variant)
    asked = {**full_box(server.url, variant), "dice": [4, 5]}
    ours = box.round(**asked, skills=skills)
    hinted = contest.hint(start, **asked)["moves"]
    assert [move["expected_payout"] / 1e6 for move in hinted] == close(
        [move["win_probability"] for move in ours["moves"]]
    )


def test_it_shows_why_the_server_refused(server, client):
    command = [sys.executable, own_contest.__file__, server.url, "50", "clasic"]
    result = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    detail = client.get("/variants/clasic").json["detail"]
    assert (result.returncode, result.stderr) == (1, f"{detail}\n")

    contest = Contest(server.url, partial(first_to, 10), Earnings(), [100, 100], "thai")
    with pytest.raises(RefusedError) as refusal:
        contest.hint(Earnings(), open="all", roll=8)
    assert (
        str(refusal.value) == client.get("/best-move?variant=thai&open=all&roll=8").json["detail"]
    )


def test_it_refuses_a_hint_that_needs_too_many_prizes(server):
    def after(standing, score):
        return Over((1 / (1 + score), score / (1 + score)))

    contest = Contest(server.url, after, Earnings(), [100, 100], "9-high_shut-any-digital")
    with pytest.raises(RefusedError, match=r"needs \d+ prizes, and payouts takes 200"):
        contest.hint(Earnings(), open="all", roll=8)


def test_it_stops_past_its_number_of_standings(server, monkeypatch):
    monkeypatch.setattr(own_contest, "MAX_STANDINGS", 1000)
    with pytest.raises(RefusedError, match="more than 1,000 standings"):
        Contest(server.url, partial(first_to, 10**9), Earnings(), [100, 100])
