"""Correcting an earlier turn from the score sheet."""

import re

from playwright.sync_api import expect

from tests.browser.test_keeper import SHUT, SIX, SMALL, THREE
from tests.browser.test_score_sheet import sheet, visit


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
    user.sees("#correction", "The sheet had: 1 & 2 shut 3; 6 & 6 had no move.")
    score_six(user)
    assert sheet(user) == ["1 | 6 tie | 6 tie", "2 | 0 | –"]
    user.sees("#status", "B You threw 1 & 2")
    assert user.open_tiles() == [1, 3]
    user.press("Undo")
    assert sheet(user) == ["1 | 3 won | 6", "2 | 0 | –"]


def test_a_correction_can_be_given_up_and_a_bot_needs_none(user):
    user.visit(f"/?view=keeper#seat=:Ann&seat=0:&variant={SMALL}&turns={THREE}_{SIX}")
    expect(user["#score-sheet button"]).to_have_count(1)
    for way_out in ("Cancel the correction", "Undo"):
        correct(user, 1)
        user.press(way_out)
        expect(user["#scores h2"]).to_have_text("Ann wins")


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
    user.tap(7)
    user.sees("#status", "A You threw 1 & 1")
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
