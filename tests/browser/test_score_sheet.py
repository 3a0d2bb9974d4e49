"""What the score-keeper writes down, and the titles that it gives."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_keeper import SHUT, SIX, SMALL, THREE
from tests.browser.user import User


def visit(user, contest, turns, names="ABC", variant=SMALL):
    seats = "&".join(f"seat=:{name}" for name in names)
    user.visit(f"/?view=keeper#contest={contest}&{seats}&variant={variant}&turns={'_'.join(turns)}")
    expect(user["#notice"]).to_be_hidden()


def sheet(user):
    return [" | ".join(" ".join(cell.split()) for cell in row) for row in user.rows("#score-sheet")]


@pytest.mark.parametrize(
    ("contest", "turns", "lines"),
    [
        ("round", [SIX, THREE, SIX], ["1 | 6 | 3 won | 6"]),
        (
            "series",
            [THREE, SIX, THREE, SIX, SHUT, SIX, SIX, THREE, THREE],
            ["1 | 3 tie | 6 | 3 tie", "2 | 6 | 0 won | –", "3 | 6 | 6 | 3 won", "4 | 3 | – | –"],
        ),
        ("match", [SHUT, SIX, SHUT, SHUT], ["1 | 0 tie | 6 | 0 tie", "2 | 0 | – | –"]),
        (
            "knockout&limit=10",
            [SIX, THREE, SIX, SIX, THREE, THREE, SHUT, THREE],
            ["1 | 6 | 3 | 6", "2 | 6 out | 3 | 3", "3 | – | 0 | 3 out"],
        ),
        (
            "race&stuck=out",
            ["1,2:1,2", "6,6:", "1,1:2", "6,6:"],
            ["1 | 1, 2 | 6 out | 2", "2 | 3 out | – | –"],
        ),
    ],
)
def test_the_sheet_has_every_turn(user, contest, turns, lines):
    visit(user, contest, turns)
    expect(user["#score-sheet th"]).to_have_text(["Round", "A", "B", "C"])
    assert sheet(user) == lines


def test_a_finished_series_counts_its_last_win(user):
    visit(user, "series", [THREE, SIX, SIX, THREE, SIX, THREE], "AB")
    assert [row[:2] for row in user.rows("#scores")] == [["A", "1"], ["B", "2"]]
    assert sheet(user)[-1] == "3 | 6 | 3 won"


def test_a_player_with_no_chance_is_not_yet_out(user):
    visit(user, "knockout&limit=5", ["1,1:"], "AB", variant="1-never-any-sum")
    assert user.rows("#scores")[0] == ["A", "1", "0.00%"]


def test_the_rules_in_play_are_named_whatever_play_has(user):
    user.visit("/?variant=thai&view=keeper#contest=series&variant=9-high_shut-max_two-sum")
    user.sees("#in-play summary", "One or two tiles that add up")
    user.sees("#in-play-contest", "Best of three")
    user.visit("/?view=keeper#variant=double_shutter")
    user.sees("#in-play summary", "Double Shutter")


def test_a_race_is_told_by_its_own_rules(user):
    visit(user, "race&stuck=out", ["1,1:2"], "AB")
    expect(user["#in-play-words"]).to_contain_text("add up to the total")
    expect(user["#in-play-words"]).not_to_contain_text("throw again")
    visit(user, "race&stuck=out", ["1,1:2", "6,6:", "6,6:"], "AB")
    user.sees("#scores", "Everyone is out, so the lowest score wins.")


def test_a_race_on_two_rows_is_refused_in_a_players_words(user):
    user.visit("/?view=keeper&variant=double_shutter#contest=race")
    user["#start"].click()
    user.sees("#seating", "A race cannot be played with two rows.")


def test_a_copied_link_opens_the_same_game(user):
    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(user, "match", [SIX, THREE, SHUT])
    user.set_dice(6, 6)
    user.press("Pass the dice", "Copy link")
    user.sees("#copy-link", "Copied")
    lines, link = sheet(user), user.page.evaluate("navigator.clipboard.readText()")
    user.page.goto("/health")
    user.visit(link)
    assert sheet(user) == lines


def test_without_a_clipboard_the_link_is_selected(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    newcomer = User(page)
    visit(newcomer, "match", [SIX])
    newcomer.press("Copy link")
    assert newcomer.page.evaluate("String(getSelection())") == newcomer.page.url


# Turns on the classic box.
TWO_RIGHT = "5,4:9/4,4:8/1,1:2/1,1:"
TWO_WRONG = "5,4:2,3,4/4,4:1,7/1,1:"
ONE_RIGHT = "5,4:9/1,1:2/1,1:"
NO_CHOICE = "1,1:2/1,1:"
NO_TITLE = "The choices do not show who played best."


@pytest.mark.parametrize(
    ("turns", "says", "right"),
    [
        ([TWO_RIGHT, TWO_WRONG], "Played best: A", ["2 of 2", "0 of 2"]),
        ([TWO_RIGHT, TWO_RIGHT], "Played best: A", ["2 of 2", "1 of 1"]),
        ([TWO_WRONG, NO_CHOICE], NO_TITLE, ["0 of 2", "–"]),
        ([TWO_WRONG, ONE_RIGHT], NO_TITLE, ["0 of 2", "1 of 1"]),
    ],
)
def test_played_best_rests_on_the_choices(user, turns, says, right):
    visit(user, "round", turns, "AB", variant="classic")
    expect(user["#verdict > p"].first).to_have_text(says)
    assert [row[1] for row in user.rows("#verdict")] == right


def test_a_blunder_that_cost_nothing_in_a_lost_game_earns_no_title(user):
    shut = "5,4:9/4,4:8/3,4:7/3,3:6/2,3:1,4/5,5:2,3,5"
    turns = [shut, NO_CHOICE, shut, NO_CHOICE, shut, "5,4:2,3,4/1,1:"]
    visit(user, "match", turns, "AB", variant="classic")
    assert user.rows("#verdict")[1][1:3] == ["–", "0.00%"]
    expect(user["#verdict"]).not_to_contain_text("Played best: B")


def test_only_good_luck_is_luckiest(user):
    visit(user, "round", [NO_CHOICE, NO_CHOICE], "AB", variant="classic")
    assert [row[-1][0] for row in user.rows("#verdict")] == ["−", "−"]
    expect(user["#verdict"]).not_to_contain_text("Luckiest")
    visit(user, "round", ["1,1:2/1,1:1/1,1:", "6,6:6/6,6:"], "AB", variant="thai")
    expect(user["#verdict"]).not_to_contain_text("Luckiest")  # B gained a thousandth of a percent
    visit(user, "round", [SHUT], "AB")
    user.sees("#verdict", "Luckiest: A")


def test_the_score_keeper_shows_the_working(user):
    for contest, turn in [("round", "6,5:9,10,11/1,1:1/1,1:2/1,1:"), ("race", "6,5:9,10,11")]:
        visit(user, f"{contest}&hints=true&dice=6,4", [turn], "AB", variant="classroom")
        user.sees("#scores", "6 & 5 shut 9, 10, 11 (6 × 5 = 30 = 9 + 10 + 11)")
        user.sees("#working", "6 ")
