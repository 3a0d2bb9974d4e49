"""Nothing is lost by accident, every change can be undone, and errors stay beside their field."""

import pytest
from playwright.sync_api import expect

from tests.browser.user import FULL
from tests.support.sweeps import exhaustive, sampled

MID_TURN = "/?steps=5,4:9/4,4:8"
UP_TO_7 = FULL[:7]


@pytest.mark.parametrize("throw", ["", "&dice=1,1"], ids=["between throws", "after the turn"])
def test_a_stray_tap_changes_nothing(user, throw):
    user.visit(f"/?steps=5,4:9/1,1:2{throw}")
    address, review = user.page.url, user.rows("#review")
    user.tap(3, 9)
    assert (user.page.url, user.rows("#review")) == (address, review)
    user.sees("#notice", "Set up tiles")


def test_double_taps_do_one_thing(user):
    user.visit("/?dice=5,4")
    user.tap(2)
    user.tile(7).dblclick()
    user.wait()
    assert user.open_tiles() == [1, 3, 4, 5, 6, 8, 9]
    user.button("Throw two dice").dblclick(delay=100)
    user.wait()
    assert len(user.open_tiles()) == 7
    user.press("Undo")
    expect(user["#next"]).to_have_text("Throw two dice")
    assert len(user.rows("#review")) == 1


def test_enter_after_the_last_move_keeps_the_review(user):
    user.visit("/?open=4,5&dice=4,5")
    user["#moves button"].focus()
    for _ in range(3):
        user.key("Enter")
    user.sees("#review h2", "Review of the turn")


def test_every_change_can_be_undone_even_after_a_reload(user):
    user.visit(MID_TURN)
    changes = [
        lambda: user.choose("rules-scoring", "count"),
        lambda: user.choose("aim-objective", "score"),
        lambda: user.set_dice(3, 4),
        lambda: user.tap(3, 4),
        lambda: user.choose("rules-board", 12),
        lambda: user.press("New turn"),
    ]
    seen = []
    for change in changes:
        seen.append((user.page.url, user["#analysis"].inner_text()))
        change()
    user.reload()
    for before in reversed(seen):
        user.press("Undo")
        assert (user.page.url, user["#analysis"].inner_text()) == before
    user.press("Undo", "Undo")  # the moves that came with the address
    assert user.open_tiles() == FULL[:8]


def test_new_rules_keep_the_tiles_and_say_what_they_do_to_the_moves(user):
    user.visit("/?steps=5,4:2,3,4&dice=6,5")
    user.choose("rules-one_die", "never")
    user.sees("#notice", "judged by the new rules")
    assert len(user.rows("#review")) == 1
    user.choose("rules-moves", "max_two")
    user.sees("#notice", "do not fit these rules")
    expect(user["#next"]).to_have_text("Shut 5, 6")
    user.choose("rules-board", 10)
    assert user.open_tiles() == [1, 5, 6, 7, 8, 9, 10]


def test_another_aim_keeps_the_round_and_says_that_it_judges_again(user):
    user.visit(f"{MID_TURN}&objective=round&players=4&scores=12,7")
    user.choose("aim-objective", "shut")
    user.sees("#notice", "now judged by the new aim: shutting the box")
    user.reload()
    user.choose("aim-objective", "round")
    expect(user["#aim-players"]).to_have_value("4")
    expect(user["#aim-scores"]).to_have_value("12,7")


@pytest.mark.parametrize("dice_first", [True, False])
def test_a_real_box_is_copied_in_any_order(user, dice_first):
    user.visit("/")
    if dice_first:
        user.set_dice(5, 3)
    user.press("Set up tiles")
    user.sees("#status", "Setting up")
    user.tap(2, 4, 6, 7, 9)
    if not dice_first:
        user.set_dice(5, 3)
    user.press("Done")
    assert user.open_tiles() == [1, 3, 5, 8]
    user.sees("#headline", "20.83%")
    expect(user["#review"]).to_have_count(0)


def test_only_the_dice_that_may_be_thrown_are_offered(user):
    user.visit("/?one_die=high_shut_forced&open=1,2,7&dice=3,4")
    expect(user["#set-dice [name=second] option[value='']"]).to_have_count(0)
    user.press("Shut 7")
    expect(user["#set-dice select:visible"]).to_have_count(1)
    user.set_dice(3)
    expect(user["#next"]).to_have_text("Shut 1, 2")


@pytest.mark.parametrize(
    ("aim", "name", "text", "says"),
    sampled(
        [
            ("target=5", "target", "5.5", "Type a whole number from 0"),
            ("target=5", "target", "", "Type the highest score that will do"),
            ("objective=round", "players", "1", "from 2 to 12"),
            ("objective=round", "scores", "<img src=x>", "not '<img'"),
            ("objective=round", "scores", "12, 7", "2 scores are too many for 2 players"),
            ("objective=round", "scores", "46", "No set of tiles scores 46 in this game."),
            ("objective=round", "scores", "0", "With “A shut box: Scores 0, and can be tied”"),
        ],
        3,
    ),
)
def test_an_error_is_beside_its_field_and_the_rest_is_kept(user, aim, name, text, says):
    user.visit(f"{MID_TURN}&{aim}")
    shown = user["#analysis"].inner_text()
    user.type(f"aim-{name}", text)
    user.sees(f"#aim-{name}-error", says)
    expect(user[f"#aim-{name}"]).to_have_value(text)
    expect(user[f"#aim-{name}"]).to_be_focused()
    expect(user["#analysis"]).to_be_hidden()
    user.reload()
    user.sees(f"#aim-{name}-error", says)
    assert user.open_tiles() == UP_TO_7
    user.press("Undo")
    assert user["#analysis"].inner_text() == shown


def test_fields_that_must_agree_can_be_changed_in_either_order(user):
    user.visit("/?objective=round")
    user.type("aim-scores", "12, 7")
    user.type("aim-players", "3")
    assert [row[1] for row in user.rows("#seats")] == ["12", "7", "playing"]

    user.choose("rules-scoring", "front_double")
    user.sees("#rules-scoring-error", "cannot go with “Rows: One row”")
    user.choose("rules-board", 4)
    user.choose("rules-rows", 2)
    assert user.open_tiles(back=True) == [1, 2, 3, 4]
    expect(user["#rules .error:not(:empty)"]).to_have_count(0)


def test_too_many_tiles_are_refused_with_the_true_limit(user):
    """These dice can make 36, so the limit is not what they reach."""
    user.visit("/?variant=classroom")
    user.choose("rules-board", 13)
    user.sees("#rules-board-error", "Tiles go up to what the dice add up to, which is 12.")
    assert user.open_tiles() == [*FULL, 10, 11, 12]


def test_back_puts_the_field_back_with_its_figures(user):
    user.visit("/?target=10")
    shown = user["#analysis"].inner_text()
    user.type("aim-target", "5")
    user.page.keyboard.type("5")
    user.page.go_back()
    expect(user["#aim-target"]).to_have_value("10")
    user.wait()
    assert user["#analysis"].inner_text() == shown


@pytest.mark.parametrize(
    ("address", "where", "says", "tiles"),
    [
        ("open=<img src=x>", "#notice", "tiles do not fit", FULL),
        ("variant=..&open=1-7", "#notice", "rules make no game", UP_TO_7),
        ("open=1-7&dice=4", "#notice", "not allowed here. You may throw one", UP_TO_7),
        ("steps=5,4:9/1,1:8", "#notice", "do not fit these rules", UP_TO_7),
        ("steps=x/:/&selected=y&objective=constructor", "#notice", "aim is unknown", FULL),
        ("open=1-7#variant=classic&turns=1,1:9_x", "#notice", "scores do not make", UP_TO_7),
    ],
)
def test_a_faulty_address_keeps_what_makes_sense(user, address, where, says, tiles):
    user.visit(f"/?{address}")
    expect(user[where]).to_be_visible()
    user.sees(where, says)
    assert user.open_tiles() == tiles
    user.sees("#headline", "With perfect play")


def test_a_tapped_move_is_played_when_the_player_goes_on(user):
    user.visit("/?variant=classroom&dice=6,2")
    user.tap(8)  # 6 + 2, or the start of 6 * 2
    user.set_dice(3, 3)
    assert 8 not in user.open_tiles()
    user.sees("#status", "You threw 3 & 3")
    user.tap(6)
    user.press("Set up tiles")
    assert user.open_tiles() == [1, 2, 3, 4, 5, 7, 9, 10, 11, 12]


def test_part_of_a_move_does_not_reopen_in_silence(user):
    user.visit("/?dice=6,2&selected=3")
    user.set_dice(3, 3)
    user.sees("#notice", "Nothing was shut: 3 was only part of a move.")


def test_a_round_outlasts_rules_that_it_does_not_suit(user):
    user.visit("/?objective=round&players=4&scores=12,30")
    shown = user["#analysis"].inner_text()
    user.choose("rules-scoring", "count")
    user.sees("#aim-scores-error", "No set of tiles scores 12")
    user.reload()
    user.choose("rules-scoring", "sum")
    assert user["#analysis"].inner_text() == shown
    expect(user["#aim .error:not(:empty)"]).to_have_count(0)


@pytest.mark.parametrize(
    ("position", "field", "there", "back"),
    [
        ("board=12&shut=3,11", "rules-board", 9, 12),
        exhaustive(("shut=2,5", "game-name", "three_down", "classic")),
        ("rows=2&board=4&shut=1&back_shut=4", "rules-rows", 1, 2),
        exhaustive(("rows=2&board=4&shut=1&back_shut=4", "rules-board", 5, 4)),
    ],
)
def test_shut_tiles_are_shut_again_when_the_rules_come_back(user, position, field, there, back):
    user.visit(f"/?{position}")
    tiles = user.open_tiles(), user.open_tiles(back=True)
    user.choose(field, there)
    user.reload()
    user.choose(field, back)
    assert (user.open_tiles(), user.open_tiles(back=True)) == tiles


def test_a_back_tile_that_new_rules_must_open_is_named(user):
    user.visit("/?rows=2&board=4&shut=1&back_shut=4")
    user.choose("rules-board", 5)
    user.sees("#notice", "Open again, behind an open tile: back 4.")
    expect(user["#notice"]).not_to_contain_text("stay shut")


@pytest.mark.parametrize(
    ("address", "tile", "rule"),
    [
        ("two_to_go&dice=5,3", 8, "the first move must include the 2."),
        ("classroom&open=8,9&dice=5,3", 9, "add, subtract, multiply or divide"),
        ("classic&power_ups=nudge&open=3,7,9&dice=5,3&selected=nudge", 3, "A nudge "),
        ("unlucky_seven&dice=4,3", 7, "a throw of 7 ends the turn."),
    ],
)
def test_a_refused_tap_quotes_the_rule(user, address, tile, rule):
    user.visit(f"/?variant={address}")
    user.tap(tile)
    user.sees("#notice", rule)


def test_a_covered_tile_says_so(user):
    user.visit("/?variant=double_shutter&dice=3,4")
    user.tap(7, row="Back tile")
    user.sees("#notice", "Shut the tile in front of back 7 first.")
