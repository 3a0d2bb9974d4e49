import random
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutbox.contests import knockout, match, round
from shutbox.game.rules import DEFAULT_VARIANT, OneDie, Variant
from tests.helpers import positions, refusal, variant_id
from tests.plain import contests, turn
from tests.plain.contests import Knockout, Match, Round
from tests.plain.turn import Rules

PUB = Rules("high_shut", "any", "sum")


def close(expected):
    return pytest.approx(expected, abs=1e-10, rel=0)


def check_turn(ask, mover, rules, size):
    """Compare the answers for some positions, before and after each throw."""
    everything = turn.subsets(turn.board(size))[1:]
    for tiles in [everything[-1], *random.Random(1).choices(everything, k=6)]:
        answer = ask(tiles)
        players = len(answer["win_probabilities"])
        outcome, dice_count = mover.solve(tiles)
        played_for = "expected_winnings" if mover.goal >= players else "win_probability"
        assert answer["win_probabilities"] == close(outcome[:players])
        assert answer[played_for] == close(outcome[mover.goal])
        assert answer["best_dice_count"] == dice_count
        for throw in answer["throws"]:
            assert throw[played_for] == close(mover.throw(tiles, throw["dice_count"])[mover.goal])

        for dice, _ in turn.throws(rules.moves, dice_count):
            hint, after = ask(tiles, dice=dice), mover.after(tiles, dice)
            assert hint["win_probabilities"] == close(after[:players])
            assert (hint["best"]["tiles"] if hint["best"] else []) == mover.best_move(tiles, dice)
            assert len(hint["moves"]) == len(turn.legal_moves(rules.moves, tiles, dice))
            for move in hint["moves"]:
                left = mover.outcome(turn.without(tiles, move["tiles"]))
                assert move["win_probability"] == close(left[hint["seat"] - 1])
                assert move["loss"] == close(after[mover.goal] - left[mover.goal])
                assert move["optimal"] == (move["loss"] == 0)


@pytest.mark.parametrize(
    ("size", "rules", "standing", "basis"),
    [
        (9, PUB, Round(2), "optimal"),
        (9, Rules("any_time", "thai", "count"), Round(2, (), "scores_zero"), "optimal"),
        (9, Rules("never", "max_two", "count"), Round(2, (), "wins_double"), "optimal"),
        (9, PUB, Round(4, (7, 7)), "optimal"),
        (9, Rules("never", "any", "sum"), Round(6, (0, 9, 0, 0), "scores_zero"), "optimal"),
        (10, Rules("low_total_forced", "any", "sum"), Round(3, (12,), "wins_double"), "optimal"),
        (6, Rules("low_total", "match_dice", "digital"), Round(8, (15, 15, *[123] * 5)), "optimal"),
        (9, PUB, Match((20, 14), 1, rounds_left=1), "optimal"),
        (9, PUB, Match((30, 21), 1, rounds_left=1, shut_box="wins"), "optimal"),
        (9, PUB, Match((10**6, 0), 2, rounds_left=1, shut_box="wins"), "optimal"),
        (9, PUB, Knockout((42, 41), 2), "optimal"),
        (9, PUB, Knockout((3, 9, 4), 1, limit=5, out="passes"), "optimal"),
        (4, PUB, Round(4), "steady"),
        (4, Rules("any_time", "thai", "digital"), Round(5, (12, 12), "wins_double"), "steady"),
        (2, PUB, Round(12, (1, 0, 3, 0, 2, 0), "scores_zero"), "steady"),
        (4, PUB, Match((3, 0, 5), 2, rounds_left=2), "steady"),
        (3, PUB, Match((0, 900, 2), 3, rounds_left=3, shut_box="wins"), "steady"),
        (3, Rules("never", "any", "count"), Match((0, 1, 0), 1, until=4), "steady"),
        (3, PUB, Match((2, 5, 1), 2, until=7, shut_box="wins"), "steady"),
        (3, PUB, Match((8, 5, 6), 2, until=7), "steady"),
        (3, PUB, Match((500, 5, 6), 2, until=7), "steady"),
        (4, PUB, Knockout((0, 3, 1), 2, limit=7), "steady"),
        (3, Rules("any_time", "thai", "count"), Knockout((1, 9, 0, 2), 3, 3, "passes"), "steady"),
    ],
    ids=str,
)
def test_against_the_plain_solver(box, size, rules, standing, basis):
    def ask(tiles, **throw):
        question = getattr(box, standing.route)
        answer = question(variant=variant_id(size, rules), open=tiles, **asdict(standing), **throw)
        assert (answer["basis"], answer["seat"]) == (basis, standing.seat)
        return answer

    check_turn(ask, contests.present_turn(rules, size, standing, basis), rules, size)


@pytest.mark.parametrize(
    "standing",
    [
        Round(5),
        Round(4, (), "scores_zero"),
        Round(5, (), "wins_double"),
        Match((2, 0), 1, rounds_left=4),
        Match((0, 3), 2, rounds_left=3, shut_box="wins"),
        Knockout((0, 0), 1, limit=9),
    ],
    ids=str,
)
def test_the_deep_tables_against_the_plain_solver(tables, monkeypatch, standing):
    """Many turns ahead is too slow in plain Python on 9 tiles, so this builds tables for 3."""
    monkeypatch.setattr(round, "has_full_tables", lambda _: True)
    monkeypatch.setattr(match, "has_full_tables", lambda _: True)
    monkeypatch.setattr(knockout, "has_full_tables", lambda _: True)
    contest = {"round": round, "match": match, "knockout": knockout}[standing.route]
    variant = Variant(3, DEFAULT_VARIANT.rules)
    small = replace(tables, files={contest.file_name(variant): contest.build(variant)})
    settings = {name: value for name, value in asdict(standing).items() if value is not None}

    def ask(tiles, **throw):
        position = ([(tile, tile) for tile in tiles], False)
        answer = contest.answer(small, {"variant": variant, "open": position, **settings, **throw})
        assert answer["basis"] == "optimal"
        return answer

    check_turn(ask, contests.present_turn(PUB, 3, standing, "optimal"), PUB, 3)


@pytest.mark.parametrize("rules", [PUB, Rules("low_total_forced", "max_two", "digital")], ids=str)
def test_the_long_game_against_the_plain_solver(box, rules):
    for role, mover in contests.long_game(rules, 9).items():

        def ask(tiles, role=role, **throw):
            position = {"open" if role == "shutter" else "shut": tiles}
            return box.long_game(variant=variant_id(9, rules), role=role, **position, **throw)

        if role == "shutter":
            check_turn(ask, mover, rules, 9)
        else:  # he never has all 9 to clear
            check_turn(ask, mover, rules, 8)


@pytest.mark.parametrize("contest", [round, match, knockout])
def test_the_two_low_total_rules_may_share_tables(tables, contest):
    forced = Variant(9, DEFAULT_VARIANT.rules._replace(one_die=OneDie.LOW_TOTAL_FORCED))
    shared = tables.files[contest.file_name(forced)]
    for name, solved in contest.build(forced).items():
        np.testing.assert_allclose(shared[name], solved, rtol=0, atol=1e-12)


@given(positions(), st.lists(st.integers(0, 60), min_size=2, max_size=12), st.data())
def test_chances_add_up_to_one(box, position, totals, data):
    size, rules, tiles = position
    asked = {"variant": variant_id(size, rules), "open": tiles}
    seat = data.draw(st.integers(1, len(totals)))
    shut_box = data.draw(st.sampled_from(["wins", "scores_zero"]))
    scores = [1] * (seat - 1)
    answers = [box.round(**asked, players=len(totals), scores=scores, shut_box=shut_box)]
    if rules.scoring != "digital":
        asked |= {"totals": totals, "seat": seat}
        answers += [
            box.match(**asked, rounds_left=data.draw(st.integers(1, 20)), shut_box=shut_box),
            box.match(
                **asked, until=max(totals) + data.draw(st.integers(1, 40)), shut_box=shut_box
            ),
            box.knockout(**asked, limit=data.draw(st.integers(max(totals) + 1, 200))),
        ]
    for answer in answers:
        assert sum(answer["win_probabilities"]) == pytest.approx(1, abs=1e-11)
        assert answer["win_probabilities"][seat - 1] == answer["win_probability"]


@pytest.mark.parametrize(
    ("query", "basis"),
    [
        ("round?players=6&board=12&one_die=never&shut_box=wins_double", "optimal"),
        ("round?players=7", "steady"),
        ("round?players=7&scores=1,2,3,4,5,6&board=11", "optimal"),
        ("round?variant=9-any_time-thai-digital", "optimal"),
        ("round?variant=10-any_time-thai-digital", "steady"),
        ("round?players=3&one_die=any_time", "steady"),
        ("match?totals=0,0&rounds_left=9&board=10&one_die=low_total", "optimal"),
        ("match?totals=0,0&rounds_left=10", "steady"),
        ("match?totals=0,0&until=50", "steady"),
        ("knockout?totals=0,0&out=passes&board=12&one_die=low_total_forced", "optimal"),
        ("knockout?totals=0,0&limit=46", "steady"),
        ("long-game?variant=12-never-thai-count", "optimal"),
    ],
)
def test_which_questions_get_which_basis(get, query, basis):
    assert get(f"/contests/{query}&open=all")["basis"] == basis


def test_the_best_move_changes_with_the_score_to_beat(get):
    def best(score):
        return get(f"/contests/round?open=1-6&roll=7&scores={score}")["best"]["tiles"]

    assert (best(1), best(2), best(3)) == ([2, 5], [3, 4], [1, 6])


@pytest.mark.parametrize(
    "query", ["match?totals=500,0&rounds_left=1", "match?totals=900,0,0&rounds_left=2"]
)
def test_a_lost_turn_is_played_for_the_lowest_score(get, query):
    hint = get(f"/contests/{query}&open=all&roll=10")
    for_score = get("/best-move?open=all&roll=10&objective=score")
    assert [move["tiles"] for move in hint["moves"]] == [m["tiles"] for m in for_score["moves"]]
    assert {(m["win_probability"], m["loss"], m["optimal"]) for m in hint["moves"]} == {
        (0, 0, True)
    }
    assert get(f"/contests/{query}&open=1,2")["best_dice_count"] == 1


@pytest.mark.parametrize(
    "query",
    [
        "round?open=none&players=12",
        "match?open=all&totals=0,123456789101112&rounds_left=9",
        "match?open=all&totals=0,123456789101112,5000&rounds_left=20",
        "long-game?open=none",
        "long-game?open=all&role=opener&roll=1",
    ],
)
def test_a_certain_win_is_an_ordinary_answer(get, query):
    assert get(f"/contests/{query}")["win_probability"] == 1


def test_the_long_game_has_its_own_ways(get):
    again = get("/contests/long-game?open=all&moves=match_dice&dice=6,6")
    assert (again["turn_over"], again["best"], again["moves"]) == (False, None, [])
    start = get("/contests/long-game?open=all&moves=match_dice")
    assert again["win_probability"] == close(start["win_probability"])

    opener = get("/contests/long-game?shut=1,3&role=opener&dice=3")
    assert (opener["seat"], opener["best"]["tiles"]) == (2, [3])
    assert opener["best"]["leaves"] == [2, 3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("round?scores=4,5", "too many for 2 players"),
        ("round?scores=0", "ended when seat 1 shut the box"),
        ("round?players=3&scores=5,0&shut_box=wins_double", "ended when seat 2"),
        ("round?scores=46", "No set of tiles scores 46"),
        ("round?scores=21&scoring=digital", "No set of tiles scores 21"),
        ("match?totals=0,0", "exactly one of rounds_left and until"),
        ("match?totals=0,0&until=9&rounds_left=2", "exactly one of"),
        ("match?totals=0,50&until=50", "ended before this round"),
        ("match?totals=0,0&rounds_left=1&seat=3", "no seat 3"),
        ("match?totals=0,0&rounds_left=1&scoring=digital", "digital"),
        ("knockout?totals=0,0&scoring=digital", "digital"),
        ("knockout?totals=45,0,0", "Seat 1 is out"),
        ("knockout?totals=0,46&out=passes", "has ended"),
        ("long-game?board=11", "9, 10 or 12"),
    ],
)
def test_a_contest_that_cannot_be_says_why(client, query, says):
    assert says in refusal(client.get(f"/contests/{query}&open=all"), 422)


def test_the_one_die_rule_of_an_opener_looks_at_the_shut_tiles(client):
    response = client.get("/contests/long-game?open=1,2&role=opener&dice=3")
    assert "looks at the shut tiles" in refusal(response, 422)


def test_an_opener_cannot_move_once_the_shutter_has_won(client):
    assert "has ended" in refusal(client.get("/contests/long-game?open=none&role=opener"), 422)
