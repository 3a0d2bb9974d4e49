"""Deciding turns and contests of two, on the basis `optimal`."""

from dataclasses import replace

import pytest

from shutbox import CustomGame, questions
from shutbox.contests.knockout import Knockout as KnockoutStanding
from shutbox.contests.match import Match as MatchStanding
from shutbox.contests.tables import COMMON_VARIANTS
from shutbox.engine import graph, solver
from shutbox.engine.library import Library
from shutbox.game.catalogue import VARIANTS
from tests.contests.test_contests import asker
from tests.plain import contests
from tests.plain.standings import Knockout, Match, Round, Series
from tests.support.helpers import check_turn, close
from tests.support.samples import games, random_position
from tests.support.sweeps import keeping


@pytest.mark.parametrize(
    ("query", "chance"),
    [
        ("match?open=all&totals=0,0&until=50", 0.498861501),
        ("match?open=all&totals=80,70&until=100", 0.279728003),
        ("match?open=all&variant=thai&totals=0,0&rounds_left=3", 0.497096105),
        ("knockout?open=all&totals=20,20&limit=50", 0.381095947),
        ("knockout?open=all&totals=15,15&limit=45", 0.381095947),
        ("knockout?open=all&variant=thai&totals=0,0", 0.378600308),
        ("match?board=10&until=100&totals=100,91&seat=2&open=1,3,5", 1 / 12),
    ],
)
def test_figures_from_a_separate_solver(get, query, chance):
    answer = get(f"/contests/{query}")
    assert answer["basis"] == "optimal"
    assert answer["win_probabilities"][0] == pytest.approx(chance, abs=5e-10)


def test_the_limit_on_work_admits_what_it_promises():
    nine = {game for game in VARIANTS if game.board == 9 and game.scoring != "digital"}
    for game in nine | COMMON_VARIANTS:
        assert KnockoutStanding(game, 1, (0, 0), 45, "passes").basis == "optimal"
        assert MatchStanding(game, 1, (0, 0), "wins", rounds_left=9).basis == "optimal"
        assert game not in nine or MatchStanding(game, 1, (0, 0), "wins", 0, 50).basis == "optimal"


def small_contests(chance, game):
    seat, totals = chance.randint(1, 2), tuple(chance.choices(range(4), k=2))
    shut_box, end = chance.choice(["wins", "scores_zero"]), chance.randint(4, 7)
    scores = tuple(game.score(random_position(chance, game)) for _ in range(seat - 1))
    return [
        Round(2, scores, shut_box),
        Series(tuple(total % 2 for total in totals), chance.randint(2, 3), scores, shut_box),
        Match(totals, seat, rounds_left=chance.randint(1, 3), shut_box=shut_box),
        Match(totals, seat, until=end, shut_box=shut_box),
        Match((*totals, 2), 3, rounds_left=1, shut_box=shut_box),
        Match((totals[0], end + totals[1], 2), 3, until=end, shut_box=shut_box),
        Knockout(totals, seat, end, chance.choice(["reaches", "passes"])),
    ]


def rewritten(standing):
    """The same standing in other words."""
    if isinstance(standing, Knockout):
        one, two = (total + 60 for total in standing.totals)
        limit = standing.limit + 60 + (standing.out == "passes")
        return Knockout((99, two, 99, one), 6 - 2 * standing.seat, limit)
    if isinstance(standing, Match):
        totals = tuple(total + 150 for total in standing.totals)
        return replace(standing, totals=totals, until=standing.until and standing.until + 150)
    if isinstance(standing, Series):
        wins = tuple(each + 5 for each in standing.wins)
        return replace(standing, wins=wins, wins_needed=standing.wins_needed + 5)
    return standing


@keeping(8)
@games(60, largest=3, where=lambda game: game.scoring != "digital")
def test_small_contests_agree_with_the_plain_solver_however_they_are_written(box, game, chance):
    for standing in small_contests(chance, game):
        ask = asker(box, game, standing, "optimal")
        check_turn(ask, contests.present_turn(game, standing, "optimal"), game.positions())
        same = asker(box, game, rewritten(standing), "optimal")(game.full)
        assert same["win_probability"] == close(ask(game.full)["win_probability"])


class Sure(CustomGame):
    """Any throw may shut any tiles, so a contest need never end."""

    start = (1, 2)

    def moves(self, open, dice):
        return [open, open[:1]] if len(open) > 1 or sum(dice) > 6 else []


def test_a_contest_that_neither_player_need_lose_is_shared(box):
    asked = {"variant": Sure, "open": "all", "basis": "optimal"}
    assert box.knockout(**asked, totals=[0, 8], limit=9)["win_probability"] == close(0.5)
    assert box.match(**asked, totals=[0, 8], until=9)["win_probability"] == close(0.5)
    series = box.series(**asked, wins=[0, 0], wins_needed=2, shut_box="scores_zero")
    assert series["win_probability"] == close(0.5)


@pytest.mark.parametrize(
    ("question", "end"), [(questions.KNOCKOUT, "limit"), (questions.MATCH, "until")]
)
def test_a_contest_is_solved_once_and_alike_whatever_came_before(question, end, monkeypatch):
    def ask(library, *totals):
        asked = {"variant": "7-any_time-thai-sum", "open": "all", end: 30, "totals": totals}
        return question.ask(library, asked)

    later = [(3, 9), (20, 11), (29, 29), (2, 28)]
    afresh = []
    for totals in later:
        graph.MEMORY.forget(but_latest=0)
        afresh.append(ask(Library(), *totals))
    graph.MEMORY.forget(but_latest=0)
    ask(library := Library(), 0, 0)
    monkeypatch.delattr(solver, "values")
    assert [ask(library, *totals) for totals in later] == afresh


@pytest.mark.parametrize(
    ("query", "to_win", "to_share", "opening"),
    [
        ("round?scores=1", 0, 1, "You need 0 to win, or 1 to tie. "),
        ("round?scores=9,5&players=3&skills=0,0,0", 4, 5, "You need 4 or less to win, or 5 to"),
        ("round?scores=5&ties=earlier_seat", 4, 4, "You need 4 or less to win. "),
        ("round?scores=0&shut_box=scores_zero", None, 0, "You need 0 to tie. "),
        ("round?scores=135&scoring=digital", 134, 135, "You need 134 or less to win"),
        ("match?totals=100,91&until=100&seat=2", 8, 9, "You need 8 or less to win, or 9 to"),
        ("match?totals=3,9&rounds_left=1&seat=2", None, None, "No score can win or tie now. "),
        ("match?totals=3,9&rounds_left=1&seat=2&shut_box=wins", 0, 0, "You need 0 to win. "),
        ("match?totals=5,7&until=10&seat=2&shut_box=wins&variant=three_down", 0, 0, "You need 0"),
        ("match?totals=99,0&rounds_left=1&seat=2", 45, 45, "You need 45 or less to win. "),
    ],
)
def test_a_deciding_turn_says_what_it_needs(get, query, to_win, to_share, opening):
    asked, needs = f"/contests/{query}&open=4-6", {"to_win": to_win, "to_share": to_share}
    hint = get(f"{asked}&roll=7&explain=true")
    assert hint["needs"] == get(f"{asked}&explain=true")["needs"] == needs
    assert hint["reason"].startswith(opening)
    assert "needs" not in get(f"{asked}&roll=7")


@pytest.mark.parametrize(
    "query",
    ["round?players=2", "knockout?totals=44,44", "series?wins=0,0&wins_needed=1&scores=3"],
)
def test_a_turn_that_may_be_followed_has_no_needs(get, query):
    assert "needs" not in get(f"/contests/{query}&open=all&roll=7&explain=true")


def test_a_review_is_optimal_from_the_turn_that_can_be(box):
    stuck = {"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}
    review = box.contest_review(contest="match", totals=[0, 0, 0], rounds_left=1, turns=[stuck] * 3)
    assert [turn["basis"] for turn in review["turns"]] == ["steady", "steady", "optimal"]
