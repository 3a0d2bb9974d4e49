"""The explorer with the named custom games, and with an operator's."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import BOTS_NEVER_PAUSE, watched_page
from tests.browser.user import DESKTOP, FULL, PHONE, User
from tests.support.sweeps import exhaustive, sampled

STARTS = {
    "two_to_go": FULL,
    "three_to_go": FULL,
    "three_down": [4, 5, 6, 7, 8, 9],
    "against_all_odds": [1, 3, 5, 7, 9],
    "even_stevens": [2, 4, 6, 8],
    "unlucky_seven": FULL,
    "odd_dice": [1, 2, 4, 5, 7],
    "far_tile": [1, 2, 3, 4, 5, 6, 14],
    "constructor": [1, 2],
}
AIMS = ["score", "target", "payout", "round"]
CONTESTS = ["round", "match&rounds=2", "knockout&limit=5", "series&wins_needed=1", "race&stuck=out"]
ODD_RULE = "Throw one die or three, and shut the total or one <b>face</b>."


@pytest.fixture(scope="module")
def operators_tab(browser, operators_server):
    with watched_page(browser, operators_server) as (page, faults):
        page.add_init_script(BOTS_NEVER_PAUSE)
        yield page, faults


@pytest.fixture
def user(operators_tab):
    page, faults = operators_tab
    faults.clear()
    page.set_viewport_size(DESKTOP)
    yield User(page)
    assert faults == []


@pytest.mark.parametrize(
    ("game", "start"),
    [
        case if case[0] in ("three_down", "constructor") else exhaustive(case)
        for case in STARTS.items()
    ],
)
def test_a_game_is_chosen_by_name_and_shown_in_every_view(user, operators_box, game, start):
    title = game.replace("_", " ").capitalize()
    chance = f"{operators_box.odds(variant=game, open='all')['shut_probability']:.2%}"
    user.visit("/")
    user.choose("game-name", game)
    assert user.page.url.endswith(f"/?variant={game}")
    expect(user["#game-name option:checked"]).to_have_text(title)
    assert user.open_tiles() == start
    user.sees("#headline", chance)
    user.go_to("Learn")
    user.sees("#sheet h2", title)
    expect(user["#sheet dd"].last).to_have_text(chance)
    user.go_to("Variants")
    own_rule = operators_box.variant(variant=game)["rules"]["moves" if start == FULL else "board"]
    for text in title, own_rule, "Your game", chance:
        user.sees("#named .best", text)


@pytest.mark.parametrize(("game", "aim"), sampled(product(["three_down", "far_tile"], AIMS), 3))
def test_every_aim_can_be_played_for(user, game, aim):
    user.visit(f"/?variant={game}&objective={aim}")
    expect(user["#aim .error:not(:empty)"]).to_have_count(0)
    assert 1 < len(user.rows("#distribution")) <= 14


def test_a_turn_with_a_gap_in_the_dice_outlasts_a_reload(user):
    user.visit("/?variant=odd_dice")
    assert user["#in-words"].text_content().count(ODD_RULE) == 1
    user.set_dice(1, 2, 4)
    user.tap(7)
    user.set_dice(1, 4)
    user.sees("#notice", "That throw is not allowed here.")
    user.set_dice(4)
    user.reload()
    assert user.open_tiles() == [1, 2, 4, 5]
    assert len(user.rows("#review")) == 1
    user.press("Shut 4", "New turn")
    assert user.open_tiles() == STARTS["odd_dice"]


def test_a_tile_outside_the_start_stays_down(user):
    user.visit("/?variant=three_down&open=1,4")
    user.sees("#notice", "tiles do not fit this box")
    expect(user[".tile.shut"]).to_have_text(["1", "2", "3"])
    user.press("Set up tiles")
    user.tap(5, 2)
    user.sees("#notice", "Tile 2 is never open in this game.")
    assert user.open_tiles() == [4, 6, 7, 8, 9]
    user.choose("game-name", "classic")
    assert user.open_tiles() == [1, 2, 3, 4, 6, 7, 8, 9]


def test_single_rules_cannot_be_changed(user):
    user.visit("/?variant=far_tile")
    user.field("game-name")
    expect(user["#fixed-rules"]).to_be_visible()
    expect(user["#rules"]).to_be_hidden()
    # As for an edit that was waiting behind the choice of the game.
    user["#rules-scoring"].select_option("count", force=True)
    user.wait()
    user.sees("#notice", "cannot be changed one by one")
    assert user.page.url.endswith("/?variant=far_tile")

    user.choose("game-name", "classic")
    expect(user["#fixed-rules"]).to_be_hidden()
    user.choose("rules-board", 10)
    assert user.open_tiles() == [*FULL, 10]


@pytest.mark.parametrize(
    ("game", "contest"),
    [
        case if case == ("odd_dice", "round") else exhaustive(case)
        for case in product(["even_stevens", "odd_dice"], CONTESTS)
    ],
)
def test_bots_play_every_contest_to_the_end(user, game, contest):
    user.visit(f"/?view=keeper&variant={game}#contest={contest}&seat=100:&seat=0:")
    user.button("Start the game").click()
    expect(user["#scores thead:visible"]).to_contain_text("Share of the win")


def test_every_seat_begins_from_the_start(user, get):
    user.visit("/?view=keeper#variant=three_down&turns=4,5:9/1,1:")
    assert user.open_tiles() == STARTS["three_down"]
    odds = get("/contests/round?variant=three_down&open=all&scores=30")["win_probabilities"]
    assert [row[2] for row in user.rows("#scores")] == [f"{chance:.2%}" for chance in odds]


def test_a_contest_that_cannot_take_the_scores_says_so(user):
    user.visit("/?view=keeper&variant=far_tile#contest=match")
    user.press("Start the game")
    user.sees("#seating-contest-error", "A match takes scores of up to 300")


def test_the_sheet_does_not_take_the_dice_from_the_base(user):
    user.visit("/?view=learn&variant=odd_dice")
    assert user["#sheet"].inner_text().count(ODD_RULE) == 1
    user.sees(".thumb", "Throw as many dice as you may")


@pytest.mark.parametrize(
    ("address", "name", "value", "says"),
    [
        ("/?board=12", "rows", 2, "cannot go with “Tiles: 12”. It needs a board of up to 10."),
        exhaustive(("/?rows=2&board=4", "moves", "thai", "It needs “A throw shuts: Any tiles")),
        ("/?board=16&dice_set=1d20", "dice_set", "6d20", "too big to solve"),
    ],
)
def test_a_refused_rule_names_its_cause_as_the_form_does(user, address, name, value, says):
    user.visit(address)
    user.choose(f"rules-{name}", value)
    user.sees(f"#rules-{name}-error", says)


@pytest.mark.parametrize("address", ["/?", "/?view=keeper#"], ids=["Play", "Keep score"])
def test_a_games_own_rule_is_in_view_while_it_is_played(user, address):
    user.page.set_viewport_size(PHONE)
    user.visit(f"{address}variant=two_to_go")
    user.set_dice(3, 1)
    user.sees("#status", "No move")
    rule = user[".own-rules:visible"]
    expect(rule).to_have_text(re.compile(r"^Shut [^.]* the first move must include the 2\.$"))
    expect(rule).to_be_in_viewport(ratio=1)
