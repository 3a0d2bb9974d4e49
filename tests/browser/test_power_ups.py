"""Power-ups, in every view of the explorer."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_keeper import chances, percents
from tests.browser.user import FULL, PHONE

EACH = "variant=classic-life_rethrow_nudge_wild"
SMALL = "variant=4-high_shut-any-sum-life_wild"


def held(user):
    return [text.removesuffix(" left") for text in user["#held button"].all_text_contents()]


def spend(user, kind):
    user[f"#held #{kind}"].click()
    user.wait()


@pytest.mark.parametrize(("game", "title"), [("thai", "(Jackpot)"), ("two_to_go", "Two to go")])
def test_they_are_counted_in_the_rules_beside_any_game(user, get, game, title):
    user.visit(f"/?variant={game}")
    expect(user["#held"]).to_be_hidden()
    user.choose("rules-life", 2)
    user.choose("rules-wild", 1)
    user.reload()
    assert held(user) == ["Life 2", "Wild 1"]
    user.sees("#settings-title", f"{title} with two lives and a wild")
    odds = get(f"/odds?variant={game}&power_ups=life,life,wild&open=all&held=all")
    user.sees("#headline", f"{odds['shut_probability']:.2%}")
    user.choose("game-name", "classic")
    user.sees("#settings-title", "Classic with two lives and a wild")
    user.choose("game-name", "double_shutter")
    user.sees("#notice", "The power-ups are left out.")
    expect(user["#held"]).to_be_hidden()


@pytest.mark.parametrize(
    ("rules", "field", "value", "why"),
    [
        ("rows=2&board=4", "life", 1, "“Power-ups: a life” cannot go with “Rows: Two rows”"),
        ("power_ups=nudge", "dice_set", "3d6", "“Power-ups: a nudge” cannot go with “Dice: Three"),
        ("power_ups=life", "wild", 6, "Choose up to 6 power-ups, not 7."),
        ("board=12&power_ups=life,rethrow", "nudge", 4, "too big to solve with these power-ups"),
    ],
)
def test_a_refusal_is_explained_at_its_field(user, rules, field, value, why):
    user.visit(f"/?{rules}")
    before = user.page.url
    user.choose(f"rules-{field}", value)
    user.sees(f"#rules-{field}-error", why)
    assert user.page.url == before


def test_a_turn_goes_on_until_nothing_can_be_spent(user):
    user.visit("/?power_ups=life,life&open=8,9")
    for left in (1, 0):
        user.set_dice(1, 1)
        user.sees("#status", "No tiles fit 1 & 1, but the turn is not over. Use your life.")
        spend(user, "life")
        assert held(user) == [f"Life {left}"]
    user.set_dice(1, 1)
    user.sees("#status", "The turn ends on 17.")
    assert [row[1] for row in user.rows("#review")] == ["life", "life", "stuck"]
    user.reload()
    user.press("Undo", "Undo")
    assert held(user) == ["Life 1"]


def test_a_tap_that_cannot_spend_says_why(user):
    user.visit(f"/?{EACH}&held=life,wild")
    spend(user, "wild")
    user.sees("#notice", "Your wild cannot be used before a throw.")
    user.set_dice(4, 4)
    spend(user, "life")
    user.sees("#notice", "cannot be used on this throw. A life lets you throw again when")
    spend(user, "nudge")
    user.sees("#notice", "You have no nudge left.")
    user.tap(9)
    assert (user.open_tiles(), held(user)) == (FULL, ["Life 1", "Re-throw 0", "Nudge 0", "Wild 1"])


def test_a_wild_is_spent_only_on_a_tile_that_needs_it(user):
    user.visit("/?power_ups=wild&open=7,8,9&dice=4,4")
    for pressed in ("true", "false", "true"):
        spend(user, "wild")
        expect(user["#wild"]).to_have_attribute("aria-pressed", pressed)
    user.tap(8)
    assert (user.open_tiles(), held(user)) == ([7, 9], ["Wild 1"])
    user.set_dice(1, 1)
    spend(user, "wild")
    user.tap(9)
    assert (user.open_tiles(), held(user)) == ([7], ["Wild 0"])


def test_a_nudge_shows_its_dice_on_a_phone(user):
    user.page.set_viewport_size(PHONE)
    user.visit(f"/?{EACH}&open=1,3,5,7&dice=4,4")
    spend(user, "nudge")
    user.tap(1)
    expect(user["#dice"]).to_have_accessible_name("Nudged: 4 & 5")
    user.tap(1, 7)
    user.reload()
    expect(user["#dice"]).to_have_accessible_name("Nudged: 3 & 4")
    for part in ("#tiles", "#held", "#next"):
        expect(user[part]).to_be_in_viewport(ratio=1)
    user.press("Use your nudge to shut 7")
    assert user.open_tiles() == [1, 3, 5]
    user.sees("#review", "nudged to 3 & 4")


def test_by_keyboard(user):
    user.visit(f"/?{EACH}&dice=4,4")
    user.tile(9).focus()
    for key in ("Tab", "Tab", "Enter"):
        user.key(key)
    expect(user["#rethrow"]).to_be_focused()
    user.set_dice(1, 1)
    user["#wild"].focus()
    for key in ("Space", *["Shift+Tab"] * 4, "Enter"):
        user.key(key)
    assert "steps=4,4:rethrow/1,1:9,wild" in user.page.url


def test_hints_are_for_what_is_still_held(user, get):
    user.visit(f"/?{EACH}&open=3,5,7&steps=1,1:life/1,1:rethrow&dice=1,1")
    hint = get(f"/best-move?{EACH}&open=3,5,7&held=nudge,wild&dice=1,1&explain=true")
    user.sees("#reason", hint["reason"])
    shown = [row[1] for row in user.rows("#moves")]
    assert shown == percents([move["shut_probability"] for move in hint["moves"]])
    expect(user["#next"]).to_have_text("Use your wild on the 7")


def test_a_box_is_shut_with_power_ups_in_hand(user):
    user.visit(f"/?{EACH}&open=8&dice=4,4")
    user.tap(8)
    user.sees("#status", "The box is shut!")


def test_setting_up_and_new_rules_keep_count(user):
    user.visit("/?power_ups=life,life&setup=true")
    for left in (1, 0, 2, 1):
        spend(user, "life")
        assert held(user) == [f"Life {left}"]
    user.press("Done")
    user.choose("rules-board", 8)
    user.choose("rules-life", 3)
    assert held(user) == ["Life 2"]


@pytest.mark.parametrize("game", ["classic", "classic-life"])
def test_a_link_that_spends_what_is_not_held_loses_its_review(user, game):
    user.visit(f"/?variant={game}&steps=4,4:9,wild&dice=1,2&selected=wild")
    user.sees("#notice", "The moves so far do not fit these rules")
    user.sees("#status", "You threw 1 & 2")


def test_keeping_score_with_a_correction_and_undo(user, get):
    user.visit(f"/?view=keeper&{SMALL}#seat=:Ann&seat=:Bob")
    user.press("Start the game")
    user.set_dice(6, 6)
    expect(user["#next"]).to_have_text("Tap a power-up")
    spend(user, "life")
    odds = get(f"/contests/round?{SMALL}&players=2&open=all&held=wild")
    assert chances(user) == percents(odds["win_probabilities"])
    user.set_dice(6, 6)
    spend(user, "wild")
    user.tap(4)
    user.set_dice(6, 6)
    user.press("Pass the dice")
    user.reload()
    assert held(user) == ["Life 1", "Wild 1"]
    user.sees("#scores", "6 & 6 used a life; 6 & 6 used a wild on the 4; 6 & 6 had no move.")
    user.press("Undo", "Undo", "Undo")
    assert held(user) == ["Life 0", "Wild 1"]

    user.visit(f"/?view=keeper#{SMALL}&turns=6,6:life/6,6:4,wild/6,6:&steps=6,6:life")
    user["#correct-1"].click()
    user.sees("#correction", "6 & 6 used a life")
    user.set_dice(6, 6)
    spend(user, "wild")
    user.tap(3)
    user.set_dice(6, 6)
    spend(user, "life")
    user.set_dice(6, 6)
    user.press("Pass the dice")
    assert user.rows("#scores")[0][1] == "7"
    assert held(user) == ["Life 0", "Wild 1"]


def test_bots_spend_them_and_the_game_is_reviewed(user):
    user.visit(f"/?view=keeper#shut_box=scores_zero&seat=100:&seat=0:&{SMALL}&seed=1&dice=6,6")
    user.sees("#verdict", "Skill and luck")
    turns = dict(parse_qsl(urlsplit(user.page.url).fragment))["turns"]
    assert turns.startswith(("6,6:life/", "6,6:4,wild/"))


def test_a_race_says_that_it_cannot_have_them(user):
    user.visit(f"/?view=keeper&{SMALL}#contest=race")
    user.press("Start the game")
    user.sees("#seating-contest-error", "A race cannot be played with power-ups.")


def test_the_sheet_says_what_is_held_in_each_exception(user, get):
    user.visit("/?view=learn&power_ups=life,wild")
    user.sees("#sheet .thumb", "only when you have no other move. Then use the first that you can")
    rows = [row for row in user.rows("#sheet") if row[1] != "not yet"]
    assert rows
    for position, thrown, _, _, figures in rows:
        tiles = ",".join(word for word in position.split() if word.isdigit())
        kinds = ",".join(word for word in position.split() if word.isalpha()) or "none"
        hint = get(f"/best-move?power_ups=life,wild&open={tiles}&held={kinds}&roll={thrown}")
        assert figures.endswith(f"{hint['best']['shut_probability']:.2%}")


def test_variants_has_the_game_s_own_row(user, get):
    user.visit("/?view=variants&power_ups=wild")
    expect(user["#no-power-ups"]).to_be_visible()
    user.sees("#named .best", "Classic with a wild")
    user.sees("#named .best", f"{get('/variants/classic-wild')['best_shut_probability']:.2%}")
    expect(user["#comparison .best"]).to_have_count(0)
