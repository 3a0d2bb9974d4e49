"""Correcting an earlier turn from the score sheet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import LONG_NAMES, WCAG, axe_for
from tests.browser.test_keeper import SHUT, SIX, SMALL, THREE
from tests.browser.test_score_sheet import sheet, visit
from tests.browser.user import PHONE, User


def correct(user, turn):
    user[f"#correct-{turn}"].click()
    user.wait()


def score_six(user):
    user.set_dice(6, 6)
    user.press("Pass the dice")


def test_the_later_turns_stay_and_so_does_the_one_being_played(user):
    visit(user, "match&steps=1,1:2&dice=1,2", [THREE, SIX, SHUT], "AB")
    correct(user, 1)
    user.reload()
    expect(user["#correction li"]).to_have_text(["1 & 2 shut 3", "6 & 6 had no move"])
    score_six(user)
    assert sheet(user) == ["1 | 6 tie | 6 tie", "2 | 0 | –"]
    user.sees("#status", "B You threw 1 & 2")
    assert user.open_tiles() == [1, 3]
    user.reload()
    user.press("Undo")
    assert sheet(user) == ["1 | 3 won | 6", "2 | 0 | –"]
    user.sees("#notice", "The correction of A's turn in round 1 is undone.")


def test_a_correction_can_be_given_up_and_a_bot_needs_none(user):
    user.visit(f"/?view=keeper#seat=:Ann&seat=0:&variant={SMALL}&turns={THREE}_{SIX}")
    expect(user["#score-sheet button"]).to_have_count(1)
    for way_out in ("Cancel the correction", "Undo"):
        correct(user, 1)
        user.press(way_out)
        expect(user["#scores h2"]).to_have_text("Ann wins")
        user.sees("#notice", "The correction is cancelled.")
        expect(user["#notice .undo"]).to_be_hidden()


def test_a_correction_can_be_undone_after_whatever_changes_no_play(user):
    visit(user, "series&wins_needed=3", [SIX, THREE], "AB")
    before = sheet(user)
    correct(user, 1)
    user.set_dice(3, 3)
    user.tap(1, 2, 3)
    user.tap(1)
    user.go_to("Play")
    user.go_to("Keep score")
    user.press("Undo")
    user.sees("#notice", "is undone.")
    assert sheet(user) == before


def test_no_turn_changes_hands_or_rounds(user):
    visit(user, "series&wins_needed=3", [SHUT, SIX, THREE], "AB")
    correct(user, 1)
    score_six(user)
    user.sees("#correction", "a turn that the sheet did not have")
    score_six(user)
    assert sheet(user) == ["1 | 6 tie | 6 tie", "2 | 6 | 3 won"]

    correct(user, 1)
    user.set_dice(3, 3)
    user.tap(1, 2, 3)
    user.sees("#notice", "1 later turn no longer counts")
    assert sheet(user) == ["1 | 0 won | –", "2 | 6 | 3 won"]


def test_a_racer_chooses_again_where_a_later_move_no_longer_fits(user):
    turns = ["5,4:9", "4,4:8", "3,4:2,5", "3,3:6", "1,1:"]
    visit(user, "race", turns, "AB", variant="classic")
    correct(user, 1)
    user.set_dice(1, 4)
    user.tap(5)
    user.sees("#status", "A You threw 3 & 4")
    user.sees("#notice", "A's turn in round 2 no longer fits. 3 & 4 shut 2, 5, but 5 is now shut.")
    user.tap(7)
    user.sees("#status", "A You threw 1 & 1")
    user.reload()
    user.sees("#correction h2", "A's turn in round 3")
    user.sees("#correction", "1 & 1 had no move, but now it has one.")
    user.tap(2)
    assert sheet(user) == ["1 | 5 | 8", "2 | 7 | 6", "3 | 2 | –"]
    expect(user["#correction"]).to_have_count(0)


def test_a_dropped_turn_in_play_is_counted(user):
    visit(user, "series&wins_needed=3&steps=1,1:2", [SIX], "AB")
    correct(user, 1)
    user.set_dice(3, 3)
    user.tap(1, 2, 3)
    user.sees("#notice", "1 later turn no longer counts")


def test_a_correction_can_be_undone_after_a_bot_has_thrown(user):
    turns = "_".join([SIX, THREE, SIX] * 2)
    seats = "contest=series&wins_needed=2&seat=0:&seat=0:Rob&seat=:Ann"
    user.visit(f"/?view=keeper#{seats}&variant={SMALL}&turns={turns}")
    before = sheet(user)
    correct(user, 3)
    user.set_dice(3, 3)
    user.tap(1, 2, 3)
    expect(user.page).to_have_url(re.compile("turns=([^_&]*_){6}"))  # a bot has had a turn
    user.sees("#notice", "The sheet is corrected")
    user.press("Undo")
    assert sheet(user) == before


def test_undo_goes_back_through_the_turns_that_a_correction_asked_for(user):
    visit(user, "series&wins_needed=3", [SHUT, THREE])
    correct(user, 1)
    score_six(user)
    score_six(user)
    user.reload()
    for status in ("B No move for 6 & 6", "B Throw", "A No move for 6 & 6", "A The sheet had"):
        user.press("Undo")
        user.sees("#status", status)
        expect(user["#correction"]).to_be_visible()


def test_undo_passes_over_the_turns_that_came_back_by_themselves(user):
    visit(user, "race", ["5,4:9", "4,4:8", "3,4:2,5"], "AB", variant="classic")
    correct(user, 1)
    user.set_dice(1, 4)
    user.tap(5)
    user.press("Undo", "Undo")
    user.sees("#status", "A You threw 1 & 4")


def test_undo_passes_over_a_turn_that_a_correction_gave_to_a_bot(user):
    seats = "contest=series&wins_needed=3&seat=:A&seat=0:&seat=:C"
    user.visit(
        f"/?view=keeper#{seats}&variant={SMALL}&turns={SIX}_{SIX}&original=turns={SHUT}_{SIX}"
    )
    user.press("Undo")
    user.sees("#status", "A No move for 6 & 6")


def test_a_one_die_throw_that_a_racer_may_no_longer_make_is_explained(user):
    turns = ["3,4:7", "1,1:2", "5:5"]
    visit(user, "race", turns, "AB", variant="7-high_shut-any-sum")
    correct(user, 1)
    user.set_dice(3, 3)
    user.tap(6)
    user.sees("#notice", "A's turn in round 2 no longer fits. 5 shut 5, but that throw is not")
    expect(user["#next"]).to_have_text("Throw two dice")


def test_the_right_throws_are_kept_with_a_tap_each(user):
    visit(user, "match", ["5,4:9/4,4:8/3,4:7/1,1:2/1,1:"], "AB", variant="classic")
    correct(user, 1)
    user.press("Keep 5 & 4, shut 9")
    user.set_dice(6, 1)
    user.tap(7)
    user.sees("#correction", "3 & 4 shut 7, but 7 is now shut.")
    user.press("Keep 3 & 4")
    user.tap(3, 4)
    user.press("Keep 1 & 1, shut 2", "Keep 1 & 1, no move")
    assert sheet(user) == ["1 | 20 | –"]


def test_a_throw_can_be_left_out_or_put_in(user):
    visit(user, "match", ["5,4:9/4,4:8/1,1:2/1,1:"], "AB", variant="classic")
    correct(user, 1)
    user.press("4 & 4 shut 8")
    expect(user["#correction li small"]).to_have_text(["not kept", "kept"])
    user.set_dice(3, 3)
    user.tap(6)
    user.press("1 & 1 shut 2", "Keep 1 & 1, no move")
    assert sheet(user) == ["1 | 29 | –"]


@pytest.mark.parametrize(
    ("variant", "turn"),
    [
        ("double_shutter", "5,4:9/1,1:1,b1/1,1:2/1,1:"),
        (f"{SMALL}-life_life", "6,6:life/6,6:life/r3:3/6,6:"),
    ],
)
def test_a_turn_that_is_kept_whole_changes_nothing(user, variant, turn):
    visit(user, "round", [turn], "AB", variant=variant)
    before = user.page.url
    correct(user, 1)
    for _ in turn.split("/"):
        user["#next"].click()
        user.wait()
    user.sees("#notice", "The sheet is as it was.")
    assert user.page.url == before


def test_a_screen_reader_hears_whose_turn_each_button_corrects(user):
    visit(user, "match", [THREE, SIX, SIX], "AB")
    expect(user["#correct-1"]).to_have_accessible_name("Correct A's turn in round 1: 3 won")
    user.press("Correct A's turn in round 2: 6")
    results = axe_for(user.page).run(user.page, options=WCAG)
    assert results.violations_count == 0, results.generate_report()


def test_a_bot_s_play_leaves_the_reader_s_place_and_link_alone(page):
    user = User(page)
    page.set_viewport_size(PHONE)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.add_init_script("window.setTimeout = (act, ms) => ms ? (window.bot = act) : act()")
    seats = LONG_NAMES.replace(":B", "0:B")
    user.visit(f"/?view=keeper#contest=match&{seats}&variant={SMALL}&turns={SIX}")
    user.press("Copy link")
    link = page.url
    user["#score-sheet .wide"].evaluate("(sheet) => sheet.scrollTo(150, 0)")
    while "BBB" in user[".mover"].inner_text():
        page.evaluate("bot()")
        user.wait()
    assert user["#score-sheet .wide"].evaluate("(sheet) => sheet.scrollLeft") == 150
    assert page.evaluate("String(getSelection())") == link != page.url
    user.set_dice(6, 6)
    expect(user["#link"]).to_be_hidden()


def test_a_bot_s_throw_neither_hides_what_undo_did_nor_brings_back_a_dismissed_notice(page):
    user = User(page)
    page.add_init_script("window.setTimeout = (act, ms) => ms ? (window.bot = act) : act()")
    user.visit("/?view=keeper#contest=match&seat=:A&seat=0:&variant=classic&turns=1,1:2/1,1:")
    correct(user, 1)
    user.press("Undo")
    for is_shown in (True, False):
        page.evaluate("bot()")
        user.wait()
        assert user["#notice"].is_visible() == is_shown
        if is_shown:
            user.press("Dismiss")
