"""Many dice, many tiles, and games that are only looked up."""

from collections import Counter

import pytest
from playwright.sync_api import expect

import shutbox
from tests.browser.conftest import watched_page
from tests.browser.user import DESKTOP, PHONE, User
from tests.support.large import LARGE, THE_300
from tests.support.servers import shutbox_serve

TOPS = "tiles => tiles.map(tile => tile.offsetTop)"


@pytest.fixture(scope="module")
def large_tab(browser, large_tables):
    with shutbox_serve(large_tables) as server, watched_page(browser, server) as tab:
        yield tab


@pytest.fixture
def player(large_tab):
    """A user of a server that has the large game's tables."""
    page, faults = large_tab
    faults.clear()
    page.set_viewport_size(DESKTOP)
    yield User(page)
    assert faults == []


def lines_of_tiles(user):
    return list(Counter(user[".tile"].evaluate_all(TOPS)).values())


def fits_a_phone(user):
    return user.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_six_dice_on_a_phone(user, get):
    user.page.set_viewport_size(PHONE)
    user.visit("/?one_die=low_total")
    user.choose("rules-dice_set", "6d6")
    user.sees("#next", "Throw six dice")
    user.choose("rules-one_die_limit", 300)
    user.set_dice(1, 2, 3, 4, 5, 6)
    hint = get("/best-move", variant="9-low_total-any-sum-6d6-limit300", open="all", roll=21)
    user.sees("#headline", f"{hint['best']['expected_score']:.2f}")
    user.sees("#status", "(total 21)")
    expect(user[".die.face"]).to_have_count(6)
    assert fits_a_phone(user)


def test_seventeen_tiles_wrap_into_even_lines(user):
    user.visit("/?variant=17-high_shut-thai-sum-1d17&dice=17")
    assert lines_of_tiles(user) == [9, 8]
    user.page.set_viewport_size(PHONE)
    assert lines_of_tiles(user) == [6, 6, 5]
    user.tap(17)
    assert user.open_tiles() == list(range(1, 17))


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_large_game_is_played_with_hints(player, large_tables, screen):
    player.page.set_viewport_size(screen)
    player.visit(f"/?variant={LARGE}")
    player.sees("#distribution", "0 (shut)")
    player.set_dice(6, 5, 3, 1)
    best = shutbox.Tablebase(large_tables).best_move(variant=LARGE, open="all", roll=15)["best"]
    player.sees("#headline", f"{best['expected_score']:.2f}")
    player.sees("#distribution", "too large to chart")
    for part in ("#tiles", "#dice", "#next", "#headline"):
        expect(player[part]).to_be_in_viewport(ratio=0.99)
    player.press(player["#next"].inner_text())
    assert player.open_tiles() == list(best["leaves"])
    assert len(player.rows("#review")) == 1

    player.visit(f"/?variant={LARGE}&open=1-12")
    player.sees("#distribution", "0 (shut)")


def test_the_game_list_offers_the_large_games(player):
    player.visit("/")
    player.choose("game-name", LARGE)
    assert player.open_tiles() == list(range(1, 17))
    player.reload()
    for part in ("#game-name option:checked", "#settings-title"):
        player.sees(part, "Large game (16 tiles); Dice: Four dice of 6 sides")


@pytest.mark.parametrize("aim", ["target=5", "objective=payout", "objective=round"])
def test_an_aim_that_a_large_game_lacks_has_no_figures(player, aim):
    player.visit(f"/?variant={LARGE}&{aim}")
    player.sees("#aim-objective-error", "This game is too large for")
    expect(player["#headline"]).to_be_hidden()
    player.choose("aim-objective", "score")
    player.sees("#headline", "Aim: the lowest score")
    expect(player["#aim-objective-error"]).to_be_empty()


def test_the_views_that_a_large_game_lacks_say_so(player):
    player.visit(f"/?variant={LARGE}&view=learn")
    player.sees("#learn", "too large for rules of thumb")

    player.go_to("Keep score")
    for contest in ("round", "race"):
        player.choose("seating-contest", contest)
        player.press("Start the game")
        player.sees("#seating-contest-error", "too large for contests and bots")

    player.go_to("Variants")
    player.sees("#named .best", "Too large to download")
    expect(player["#named .best a"]).to_have_count(0)
    player.visit("/?view=variants&dice_set=4d3")
    expect(player["#named .best a"]).to_have_count(3)


def test_without_tables_an_address_and_the_form_give_the_command(user):
    command = f"shutbox-precompute --variant {THE_300}"
    user.page.set_viewport_size(PHONE)
    user.visit(f"/?variant={THE_300}")
    user["#notice code"].click()
    assert user.page.evaluate("String(getSelection())").strip() == command

    user.choose("rules-board", 24)
    user.choose("rules-dice_set", "4d6")
    expect(user["#rules-dice_set-error code"]).to_have_text(command)
    assert fits_a_phone(user)
