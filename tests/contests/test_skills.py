"""Players of any strength: their chances are true, and flatter nobody."""

import math
import random
from dataclasses import asdict
from itertools import pairwise

import pytest

from shutbox import CustomGame, Tablebase, UnanswerableError
from shutbox.answering.contests import most_turns
from shutbox.contests.match import Match as MatchStanding
from shutbox.game.catalogue import NAMED, VARIANTS
from tests.plain import contests
from tests.plain.race import Race
from tests.plain.rules import Game, without
from tests.plain.standings import Knockout, Match, Round, Series, lowest_wins, players_in
from tests.support.bots import Table
from tests.support.helpers import at, check_turn, close, named, refusal
from tests.support.samples import as_sent, careless_turn, games, random_position, random_standing
from tests.support.sweeps import keeping

LEVELS = [0, 35, 60, 90, 100]


@pytest.mark.parametrize(
    ("query", "chances", "with_hints"),
    [
        ("round?skills=100,0", [0.787770775, 0.212229225], 0.787954444),
        ("round?skills=0,100", [0.214221926, 0.785778074], 0.504935130),
        ("round?players=3&skills=60,90,0", [0.326456838, 0.519871031, 0.153672131], 0.491770580),
        ("round?players=3&basis=steady", [0.342380572, 0.333032037, 0.324587391], 0.343113462),
        ("match?totals=0,0&rounds_left=5&skills=100,0", [0.959905581, 0.040094419], 0.959914277),
        (
            "match?totals=10,14,30&rounds_left=1",
            [0.641568218, 0.352635577, 0.005796205],
            0.641727989,
        ),
        ("match?totals=22,14,30&rounds_left=1&seat=2", [0.621334921, 0.378665079, 0], None),
        ("knockout?totals=0,0&skills=90,60", [0.571968468, 0.428031532], 0.600145373),
        ("series?wins=0,0&wins_needed=3&skills=60,100", [0.220221661, 0.779778339], 0.268377649),
    ],
)
def test_figures_from_a_separate_solver(get, query, chances, with_hints):
    answer = get(f"/contests/{query}&open=all")
    assert answer["basis"] == "steady"
    assert [round(chance, 9) for chance in answer["win_probabilities"]] == chances
    assert with_hints in (None, round(answer["win_probability"], 9))


def check(box, game, standing, skills):
    """The whole turn in this standing, and the start of every standing that can follow."""

    def ask(tiles, now=standing, **throw):
        return getattr(box, now.route)(**at(game, tiles), **asdict(now), skills=skills, **throw)

    values = contests.values_after(game, standing, "steady", skills)
    check_turn(ask, contests.present_turn(game, standing, "steady", skills), game.positions())
    for following, outcome in values.items():
        assert ask(game.full, following)["win_probabilities"] == close(outcome[: len(skills)])


@keeping(6)
@games(50, largest=4, where=lambda game: game.scoring != "digital")
def test_unlike_skills_against_the_plain_solver_in_every_standing(box, game, chance):
    standing = random_standing(chance, game)
    check(box, game, standing, chance.sample(LEVELS, players_in(standing)))


ALWAYS_SHUT = Game(2, "any_time", "thai", dice_set="2d2")  # by perfect play


@pytest.mark.parametrize(
    ("game", "standing", "skills"),
    [
        (Game(3, "any_time"), Match((2, 5, 1), 2, until=7, shut_box="wins"), [0, 100, 50]),
        (Game(3, "any_time", scoring="count"), Match((9, 1, 0), 2, until=4), [100, 20, 70]),
        (Game(4, "any_time", "thai", "digital"), Round(3, (12,), "wins_double"), [9, 40, 80]),
        (Game(4, "any_time"), Round(4, (3,), "scores_zero", "earlier_seat"), [50, 0, 100, 30]),
        (ALWAYS_SHUT, Knockout((0, 1, 0), 2, limit=3), [100, 0, 100]),
        (ALWAYS_SHUT, Knockout((0, 1, 0), 1, limit=3), [100, 0, 50]),
        (ALWAYS_SHUT, Match((0, 1), 1, until=3), [100, 10]),
    ],
    ids=named,
)
def test_the_rarer_contests_against_the_plain_solver(box, game, standing, skills):
    check(box, game, standing, skills)


@keeping(3)
@games(16, largest=3, where=lambda game: game.rows == 1)
def test_a_race_against_the_plain_solver(box, game, chance):
    for stuck in ("misses", "out"):
        rivals = (game.full, random_position(chance, game))[: chance.randint(1, 2)]
        scores = (game.score(game.full),) * (stuck == "out" and chance.randint(0, 1))
        skills = tuple(chance.sample(LEVELS, 1 + len(rivals)))
        terms = {"stuck": stuck, "rivals": rivals, "scores": scores or None, "skills": skills}
        check_turn(
            lambda tiles, terms=terms, **throw: box.race(**at(game, tiles), **terms, **throw),
            Race(game, stuck, "steady").mover(rivals, scores, skills),
            game.positions(),
        )


def test_a_race_in_which_no_throw_has_a_move_is_shared(get):
    asked = "board=2&dice_set=4d2&one_die=never&open=all&rivals=all&skills=50,100"
    for stuck in ("misses", "out"):
        assert get(f"/contests/race?{asked}&stuck={stuck}")["win_probabilities"] == [0.5, 0.5]


def test_a_game_too_large_for_a_table_of_its_scores_gets_the_same_chances(folder, get, monkeypatch):
    monkeypatch.setattr("shutbox.contests.steady._MOST_CELLS", 0)
    asked = {"open": "1-7", "roll": 9, "players": 3, "skills": "20,90,50"}
    swept = Tablebase(folder).round(**asked)["win_probabilities"]
    monkeypatch.undo()
    assert swept == close(get("/contests/round", **asked)["win_probabilities"])


def assert_as_often_as_said(results, said):
    for seat, chance in enumerate(said):
        won = sum(shares[seat] for shares in results) / len(results)
        assert abs(won - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / len(results))


@keeping(1)
@pytest.mark.parametrize(
    "start",
    [Round(3), Match((0, 4, 2), until=15), Knockout((0, 0, 3), limit=12), Series((0, 1, 0), 2)],
    ids=named,
)
def test_bots_win_as_often_as_the_chances_say(box, start):
    game, skills = Game(6, "any_time"), [0, 100, 50]
    table = Table(box, game, random.Random(1))

    def play(standing):
        while not isinstance(standing, list):
            standing = standing.after(table.turn(skills[standing.seat - 1]))
        return standing

    said = getattr(box, start.route)(**at(game, game.full), **asdict(start), skills=skills)
    assert_as_often_as_said([play(start) for _ in range(2000)], said["win_probabilities"])


def test_bots_win_a_race_as_often_as_the_chances_say(box):
    game, skills = Game(6, "any_time"), [0, 100, 50]
    table = Table(box, game, random.Random(1))

    def play():
        rows, scores = dict.fromkeys(range(3), game.full), {}
        while rows and all(rows.values()):
            for seat, tiles in [*rows.items()]:
                rows[seat] = table.throw(skills[seat], tiles)
                if not rows[seat]:
                    return [seat == each for each in range(3)]
                if rows[seat] == tiles:
                    scores[seat] = game.score(rows.pop(seat))
        return lowest_wins([scores[seat] for seat in range(3)])

    said = box.race(**at(game, game.full), rivals="all/all", stuck="out", skills=skills)
    assert_as_often_as_said([play() for _ in range(3000)], said["win_probabilities"])


@pytest.mark.parametrize("skills", [None, [30, 100, 70]])
@pytest.mark.parametrize(
    "standing",
    [Round(3), Match((0, 0, 0), until=70), Knockout((0, 0, 0), limit=70), Series((0, 0, 0), 2)],
    ids=named,
)
def test_chances_never_move_between_turns(box, standing, skills):
    game, chance, turns = Game(), random.Random(3), []
    terms = {"contest": standing.route, **asdict(standing), "basis": "steady", "skills": skills}
    while not isinstance(standing, list):
        *_, (tiles, _, move) = steps = careless_turn(chance, game, game.full)
        turns.append({"steps": as_sent(game, steps)})
        standing = standing.after(game.score(without(tiles, move)))
    review = box.contest_review(**terms, turns=turns)
    assert {turn["basis"] for turn in review["turns"]} == {"steady"}
    for turn, following in pairwise(review["turns"]):
        assert following["start_win_probabilities"] == close(turn["steps"][-1]["win_probabilities"])

    so_far = box.contest_review(**terms, turns=turns[:1])
    assert so_far["next"].get("skills") == (skills and tuple(skills))
    hint = getattr(box, terms["contest"])(**so_far["next"], open="all")
    assert hint["win_probabilities"] == close(so_far["win_probabilities"])


@pytest.mark.parametrize("skills", ["", "&skills=40,40,40,40"])
@pytest.mark.parametrize(
    "query",
    [
        "match?totals=0,0,0,0&rounds_left=1",
        "match?totals=5,5,5,5&until=60",
        "round?players=4&shut_box=scores_zero&basis=steady",
        "series?wins=1,1,1,1&wins_needed=3&shut_box=scores_zero",
    ],
)
def test_equal_players_in_equal_seats_get_equal_chances(get, query, skills):
    answer = get(f"/contests/{query}&open=all{skills}")
    assert answer["win_probabilities"] == close([0.25] * 4)
    assert answer["win_probability"] > 0.25


def test_steady_is_every_skill_at_100(get):
    for asked in ("round?players=3&scores=9,7", "race?rivals=all/1-5"):
        plain = get(f"/contests/{asked}&open=all&basis=steady")
        assert plain == get(f"/contests/{asked}&open=all&skills=100,100,100")


def test_a_custom_game_takes_skills(box):
    class Same(CustomGame):
        def score(self, open):
            return sum(open)

    own, usual = (box.round(variant=game, open="all", skills=[0, 60]) for game in (Same, "classic"))
    assert own["win_probabilities"] == close(usual["win_probabilities"])


@pytest.mark.parametrize(
    ("query", "status", "says"),
    [
        ("round?skills=50", 422, "skills: It lists 1, but there are 2 seats"),
        ("knockout?totals=0,50,0&skills=50,50", 422, "skills: It lists 2, but there are 3 seats"),
        ("race?rivals=all&stuck=out&scores=3&skills=1,2,3", 422, "2 who still throw"),
        ("round?skills=50,101", 400, "skills: Send whole numbers from 0 to 100"),
        ("round?skills=50,-1", 400, "skills: Send whole numbers from 0 to 100"),
        ("round?skills=50,0.5", 400, "skills: Send whole numbers from 0 to 100"),
        ("round?skills=50,50&basis=optimal", 422, "basis=optimal cannot go with skills"),
        ("duel?skills=50,50", 400, "skills: There is no such parameter"),
    ],
)
def test_skills_that_cannot_be(client, query, status, says):
    assert says in refusal(client.get(f"/contests/{query}&open=all"), status)


def test_a_contest_that_is_too_slow_to_follow_is_refused(box):
    class Trifling(CustomGame):
        """Only a double 6 has no move."""

        start = (1,)

        def dice_counts(self, open):
            return [2]

        def moves(self, open, dice):
            return [] if dice == (6, 6) else [[1]]

    for ask, end in ((box.match, "until"), (box.knockout, "limit")):
        with pytest.raises(UnanswerableError, match=f"{end}: .* 2,000 turns each"):
            ask(variant=Trifling, open="all", totals=[0, 0], basis="steady", **{end: 200})


def test_a_long_review_of_a_very_slow_match_is_refused_before_any_turn_is_read(client):
    slow = {"variant": "3-never-any-front_double-2d2-add_subtract_divide-2rows", "until": 200}
    review = slow | {"contest": "match", "totals": [0] * 12, "turns": [{"steps": []}] * 240}
    assert "a review takes up to" in refusal(client.post("/contests/review", json=review), 422)


@pytest.mark.parametrize("players", [2, 12])
def test_every_named_game_and_the_slowest_variant_allow_the_longest_review(tables, players):
    slowest = next(game for game in VARIANTS if game.id == "1-any_time-thai-count")
    for game in (slowest, *NAMED.values()):
        match = MatchStanding(game, 1, (0,) * players, "scores_zero", until=200)
        assert most_turns(tables, match) >= 240
