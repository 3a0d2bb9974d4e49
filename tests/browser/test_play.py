"""Playing a turn: one aim throughout, any game, and an address for everything."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from shutbox.game.rules import Moves, OneDie, Scoring
from tests.browser.user import FULL


def test_a_whole_turn_with_a_mistake_an_undo_and_a_review(user, box):
    user.visit("/")
    user.sees("#headline", "9.76%")
    user.set_dice(5, 4)
    assert len(user.rows("#moves")) == 8
    user.sees("#reason", box.best_move(open="all", dice=[5, 4], explain=True)["reason"])
    user.press("Shut 9", "Undo")
    assert user.open_tiles() == FULL

    user.tap(2, 3, 4)
    assert user.open_tiles() == [1, 5, 6, 7, 8, 9]
    user.set_dice(1, 2)
    user.sees("#status", "The turn ends on 36")
    steps = [{"dice": [5, 4], "tiles": [2, 3, 4]}, {"dice": [1, 2], "tiles": []}]
    user.sees("#review h2", "Review of the turn")
    user.sees("#review", f"{box.review(steps=steps)['total_loss']:.2%}")


def test_a_round_is_played_for_on_every_card(user, get):
    user.visit("/")
    user.choose("aim-objective", "round")
    user.type("aim-players", "4")
    user.type("aim-scores", "12, 7")
    for dice in ((3, 3), (4, 2)):
        user.set_dice(*dice)
        user["#next"].click()
        user.wait()
    assert [row[-1] for row in user.rows("#review")] == ["none", "none"]

    tiles = ",".join(map(str, user.open_tiles()))
    odds = get("/contests/round", open=tiles, players=4, scores="12,7", distribution="true")
    user.sees("#headline", f"{odds['win_probability']:.2%}")
    beats = sum(each["probability"] for each in odds["distribution"] if each["score"] < 7)
    user.sees("#distribution .mark", f"Beats the best so far, 7: {beats:.2%}")
    seats = [("Player 1", "12"), ("Player 2", "7"), ("You", "playing"), ("Player 4", "to play")]
    chances = [f"{chance:.2%}" for chance in odds["win_probabilities"]]
    assert user.rows("#seats") == [[*each, c] for each, c in zip(seats, chances, strict=True)]
    user["#rolls summary"].click()
    best = odds["throws"][-1]["rolls"][-1]["best"]
    assert user.rows("#rolls")[-1][-1] == f"{best['win_probability']:.2%}"
    for card in user[".answer .card:visible"].all():
        expect(card).to_contain_text("Aim: winning a round of 4")


def test_a_rounds_hint_has_the_apis_reason(user, get):
    user.visit("/?objective=round&scores=7&dice=5,4")
    hint = get("/contests/round?open=all&scores=7&dice=5,4&explain=true")
    expect(user["#reason"]).to_have_text(hint["reason"])


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        ("open=9&dice=6,6", ["12", "9", "to play"]),
        ("open=none", ["12", "0", "no turn"]),
        ("open=none&shut_box=scores_zero", ["12", "0", "to play"]),
    ],
)
def test_a_finished_turn_has_its_score_among_the_seats(user, ending, scores):
    user.visit(f"/?objective=round&players=3&scores=12&{ending}")
    assert [row[1] for row in user.rows("#seats")] == scores


def test_only_the_impossible_reads_0_and_only_the_certain_100(user):
    user.visit("/")
    written = {
        0: "0.00%",
        1e-13: "0.00%",
        2.8e-9: "<0.01%",
        -2.8e-9: "−<0.01%",
        0.0001: "0.01%",
        1 - 2.8e-9: ">99.99%",
        1 - 1e-15: "100.00%",
    }
    write = "async (chances) => chances.map((await import('/static/format.js')).percent)"
    assert user.page.evaluate(write, [*written]) == [*written.values()]


def test_one_die_against_two(user):
    user.visit("/?open=1,2,3")
    assert [row[:2] for row in user.rows("#throws")] == [
        ["One die", "33.33%"],
        ["Two dice", "18.98%"],
    ]


@pytest.mark.parametrize("scoring", ["sum", "digital"])
def test_the_chart_has_few_bars_with_their_values_and_marks_the_target(user, get, scoring):
    user.visit(f"/?board=12&scoring={scoring}&target=23")
    rows = user.rows("#distribution")
    mark = next(index for index, row in enumerate(rows) if len(row) == 1)
    chance = get("/odds", open="all", board=12, scoring=scoring, target=23)["target_probability"]
    assert rows[mark] == [f"↑ Makes the target of 23: {chance:.2%}"]
    assert rows[mark - 1][0].endswith("23")
    assert rows[mark - 1][2] == f"{chance:.2%}"
    bars = [float(row[1].strip("<%")) for row in rows if len(row) == 3]
    assert len(bars) <= 18
    assert sum(bars) == pytest.approx(100, abs=0.1)


def test_double_shutter_has_two_rows(user, get):
    user.visit("/")
    user.choose("game-name", "double_shutter")
    front, back = user.tile(2).bounding_box(), user.tile(8, "Back tile").bounding_box()
    assert back["x"] == front["x"]
    assert back["y"] < front["y"]
    user.set_dice(6, 4)
    user.tap(8, row="Back tile")
    user.tap(2)
    user.reload()
    assert (user.open_tiles(), user.open_tiles(back=True)) == (
        [1, 3, 4, 5, 6, 7, 8, 9],
        [1, 2, 3, 4, 5, 6, 7, 9],
    )
    odds = get("/odds", variant="double_shutter", shut=2, back_shut=8)
    user.sees("#headline", f"{odds['expected_score']:.2f}")
    user.sees("#review tbody", "back 8")

    user.press("Set up tiles")
    user.tap(9, row="Back tile")
    user.sees("#notice", "Shut the tile in front of back 9 first")
    user.tap(2)
    assert user.open_tiles(back=True) == FULL


def test_house_rules(user, get):
    user.visit("/")
    user.choose("rules-dice_set", "3d6")
    user.choose("rules-board", 13)
    user.set_dice(6, 6, 1)
    hint = get("/best-move", board=13, dice_set="3d6", open="all", roll=13)
    assert len(user.rows("#moves")) == len(hint["moves"])
    user.sees("#headline", f"{hint['best']['expected_score']:.2f}")


def test_a_move_that_is_part_of_a_longer_one_waits_to_be_confirmed(user):
    user.visit("/?variant=classroom&dice=5,3")
    user.tap(2)  # 5 - 3, or the start of 2 + 6
    expect(user["#next"]).to_have_text("Shut 2")
    user.press("Shut 2")
    assert user.open_tiles() == [1, *range(3, 13)]


def test_every_rule_and_game_of_the_api_is_offered_in_words(user, get):
    user.visit("/")
    offered = "options => options.map(option => option.value)"
    for rule, choices in {"one_die": OneDie, "moves": Moves, "scoring": Scoring}.items():
        options = user[f"#rules-{rule} option"]
        assert options.evaluate_all(offered) == list(choices)
        for name in options.all_text_contents():
            user.sees("#rules .glossary", name)
    games = [game["name"] for game in get("/games?custom=true")["games"]]
    assert user["#game-name option:enabled"].evaluate_all(offered) == games
    assert not re.search(r"_|low total|high shut", user["#settings"].text_content())


def test_a_changed_variant_and_aim_survive_in_a_shared_address(user, get):
    user.visit("/")
    user.choose("rules-board", 12)
    user.choose("rules-moves", "thai")
    user.choose("aim-objective", "target")
    user.type("aim-target", "30")
    user.set_dice(6, 5)
    user.press("Shut 11")
    odds = get("/odds?board=12&moves=thai&target=30&shut=11")
    user.sees("#headline", f"{odds['target_probability']:.2%}")

    shown, address = user["#analysis"].inner_text(), user.page.url
    user.page.goto("/health")
    user.visit(address)
    assert user["#analysis"].inner_text() == shown
    assert user.open_tiles() == odds["open"]
    expect(user["#aim-target"]).to_have_value("30")


@pytest.mark.parametrize(
    ("address", "tiles", "next_step"),
    [
        ("variant=10-high_shut-any-sum&open=1&open=3&open=10&dice=6&dice=4", [1, 3, 10], "Shut 10"),
        ("board=10&shut=2,4-9&dice=6,4", [1, 3, 10], "Shut 10"),
        ("board=10&open[]=1&open[]=3&open[]=10&roll=10", [1, 3, 10], "Shut 10"),
        ("mask=13&roll=4", [1, 3, 4], "Shut 4"),
        ("open=1-6&steps=5,1:6/r5:1,4&dice=2,3&selected=2", [2, 3, 5], "Shut 5"),
        ("objective=round&open=1-6&roll=7&scores=1", [1, 2, 3, 4, 5, 6], "Shut 2, 5"),
        ("objective=round&open=1-6&roll=7&players=2&scores=3", [1, 2, 3, 4, 5, 6], "Shut 1, 6"),
        ("open=none", [], "Turn over"),
    ],
)
def test_addresses_are_spelled_as_for_the_api(user, address, tiles, next_step):
    user.visit(f"/?{address}")
    assert user.open_tiles() == tiles
    expect(user["#next"]).to_have_text(next_step)
    expect(user["#notice"]).to_be_hidden()


def test_the_requests_shown_can_be_copied_and_run(user, program):
    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.visit("/?steps=5,4:9&dice=4,4")
    program("curl")
    user["#requests summary"].click()
    user.sees("#requests", "/best-move?")
    for button in user["#requests button"].all():
        button.click()
        expect(button).to_have_text("Copied")
        command = user.page.evaluate("navigator.clipboard.readText()")
        answer = json.loads(subprocess.run(command, shell=True, capture_output=True).stdout)
        assert "9-high_shut-any-sum" in answer.values()


def test_the_working_is_in_the_hint_the_list_and_the_review(user):
    user.visit("/?variant=classroom&dice=6,5")
    best = "6 × 5 = 30 = 9 + 10 + 11"
    user.sees("#headline", best)
    assert best in user.rows("#moves")[0][0]
    user.press("Shut 11")
    (step,) = user.rows("#review")
    assert "6 + 5 = 11" in step[1]
    assert best in step[3]


def test_a_move_has_the_same_name_everywhere(user):
    user.visit("/?variant=double_shutter&open=2&back_open=8,9&dice=6,5")
    name = "2, back 9"
    expect(user["#next"]).to_have_text(f"Shut {name}")
    expect(user["#headline h2"]).to_have_text(f"Best move: {name}")
    assert user.rows("#moves")[0][0] == name
    user.press(f"Shut {name}")
    assert user.rows("#review")[0][1] == name


def test_a_long_list_shows_its_best_few_until_it_is_opened(user, get):
    moves = get("/best-move?variant=classroom&open=all&dice=6,5")["moves"]
    user.visit("/?variant=classroom&dice=6,5")
    expect(user["#moves button:visible"]).to_have_count(5)
    user["#moves summary"].click()
    user.tap(3)
    expect(user["#moves button:visible"]).to_have_count(len(moves))
    user.set_dice(6, 4)
    expect(user["#moves button:visible"]).to_have_count(5)


def test_the_rules_come_in_the_apis_order(user, get):
    user.visit("/?variant=classroom")
    expect(user["#in-words"]).to_have_text(" ".join(get("/variants/classroom")["rules"].values()))


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ("payouts=0:10,1-5:2.5&open=none", ["0", "10"]),
        ("payouts=0:10,1-5:2.5&open=1,2&dice=6,6", ["3", "2.5"]),
        ("payouts=0:10,1-5:2.5&open=9&dice=6,6", ["9", "0"]),
        ("target=5&open=9&dice=6,6", ["9", "Missed"]),
    ],
)
def test_a_finished_turn_says_what_it_won(user, ending, outcome):
    user.visit(f"/?{ending}")
    expect(user["#headline dd"]).to_have_text(outcome)


def test_the_chart_breaks_at_the_prizes(user, get):
    payouts = "0:10,1-3:2,8-12:1"
    user.visit(f"/?payouts={payouts}")
    rows = user.rows("#distribution")
    bands = [row[0].split(":")[0] for row in rows]
    assert bands[:4] == ["0 (shut)", "↑ Prize of 10, for 0", "1–3", "↑ Prize of 2, for 1–3"]
    assert bands[4:10] == ["4–5", "6–7", "8–10", "11–12", "↑ Prize of 1, for 8–12", "13–15"]
    scores = get("/score-distribution", open="all", payouts=payouts)["distribution"]
    chance = sum(each["probability"] for each in scores if 8 <= each["score"] <= 12)
    assert rows[8][0].endswith(f"{chance:.2%}")


def test_when_one_die_is_advised_one_is_shown_and_offered(user):
    user.visit("/?open=1,2,9&dice=5,4")
    user.press("Shut 9")
    expect(user["#dice .die"]).to_have_count(1)
    expect(user["[name=second]"]).to_have_value("")
    user.press("New turn")
    expect(user["#dice .die"]).to_have_count(2)
    expect(user["[name=second]"]).not_to_have_value("")
