"""The score-keeper."""

import pytest
from playwright.sync_api import expect

from tests.browser.user import User
from tests.support.sweeps import exhaustive

SMALL = "3-high_shut-any-sum"  # for short games


def chances(user):
    return [row[2] for row in user.rows("#scores")]


def percents(figures):
    return [f"{figure:.2%}" for figure in figures]


def test_a_round_with_real_dice(user, get, client):
    ann, bob = "<b>Ann</b> & co: #1", "Bob_/,"
    user.visit("/")
    user.go_to("Keep score")
    user.type("seating-name-1", ann)
    user.type("seating-name-2", bob)
    user.press("Start the game")
    assert chances(user) == percents(get("/contests/round?open=all")["win_probabilities"])
    expect(user["#moves, #headline"]).to_have_count(0)

    user.set_dice(1, 2)
    user.tap(1, 2)
    user.set_dice(1, 1)
    user.press("Pass the dice")
    user.reload()
    user.sees("#status", bob)
    assert chances(user) == percents(get("/contests/round?open=all&scores=42")["win_probabilities"])
    user.press("Show hints")
    user.set_dice(1, 1)
    user.press("Shut 2")
    user.set_dice(1, 1)
    user.press("Pass the dice")

    expect(user["#scores h2"]).to_have_text(f"{ann} wins")
    assert [row[:2] for row in user.rows("#scores")] == [[ann, "42"], [bob, "43"]]
    stuck = {"dice": [1, 1], "tiles": []}
    firsts = [{"dice": [1, 2], "tiles": [1, 2]}, {"dice": [1, 1], "tiles": [2]}]
    turns = [{"steps": [first, stuck]} for first in firsts]
    seats = client.post("/contests/review", json={"contest": "round", "turns": turns}).json["seats"]
    assert [row[2] for row in user.rows("#verdict")] == percents(s["total_loss"] for s in seats)

    user.press("New game", "Undo")
    user.sees("#scores h2", "wins")


SIX, THREE, SHUT = "6,6:", "1,2:3/6,6:", "3,3:1,2,3"  # turns on the small box, by their score


@pytest.mark.parametrize(
    ("contest", "turns", "tallies", "mover", "standing"),
    [
        ("match", [SIX, THREE, SHUT, SIX], "12 3 0", 2, "totals=12,3,0&seat=2&rounds_left=2"),
        (
            "knockout&limit=10",
            [SIX, THREE, THREE, SIX, THREE, SHUT],
            "12 6 3",
            2,
            "totals=12,6,3&seat=2&limit=10",
        ),
        (
            "series",
            [SIX, SHUT, THREE, THREE, SIX, SIX],  # a shut box, a tie, and one turn more
            "0 1 0",
            2,
            "wins=0,1,0&wins_needed=2&scores=6",
        ),
    ],
)
def test_the_standings(user, get, contest, turns, tallies, mover, standing):
    seats = "seat=:A&seat=:B&seat=:C"
    user.visit(f"/?view=keeper#contest={contest}&{seats}&variant={SMALL}&turns={'_'.join(turns)}")
    assert [row[1] for row in user.rows("#scores")] == tallies.split()
    expect(user[".mover"]).to_have_text("ABC"[mover - 1])
    odds = get(f"/contests/{contest.split('&')[0]}?variant={SMALL}&open=all&{standing}")
    assert chances(user) == percents(odds["win_probabilities"])


def test_a_race_in_which_a_player_goes_out(user, get):
    user.visit("/?view=keeper&board=4#contest=race&stuck=out&seat=:A&seat=:B&seat=:C")
    user.press("Start the game")
    user.set_dice(6, 6)
    user.press("Pass the dice")
    user.set_dice(3, 4)
    user.tap(3, 4)
    user.sees("#status", "C")
    race = get("/contests/race?board=4&stuck=out&open=all&rivals=1,2&scores=10")
    assert chances(user) == percents(reversed(race["win_probabilities"]))
    user.set_dice(1, 1)
    user.tap(2)
    assert user.open_tiles() == [1, 2]
    user.set_dice(3)
    user.tap(1, 2)
    expect(user["#scores h2"]).to_have_text("B wins")
    expect(user["#verdict"]).to_have_count(0)


@pytest.mark.parametrize(
    "contest",
    [
        "round",
        exhaustive("match&rounds=2"),
        exhaustive("knockout&limit=5"),
        exhaustive("series&wins_needed=1"),
        "race",
    ],
)
def test_bots_play_to_the_end(user, contest):
    user.visit(f"/?view=keeper&board=4#contest={contest}&seat=100:&seat=0:")
    user.button("Start the game").click()
    expect(user["#scores thead:visible"]).to_contain_text("Share of the win")
    assert sum(float(share.rstrip("%")) for share in chances(user)) == 100


def test_undo_passes_over_a_bot_s_turn(user):
    user.visit(f"/?view=keeper#contest=match&seat=:Ann&seat=90:&variant={SMALL}&dice=6,6")
    user.button("Pass the dice").click()
    user.sees("#scores h2", "Round 2 of 3")
    user.press("Undo")
    user.sees("#status", "Ann No move for 6 & 6")


def test_a_contest_that_the_rules_do_not_allow(user):
    user.visit("/?view=keeper&scoring=digital#contest=match")
    user.press("Start the game")
    user.sees("#seating-contest-error", "A match cannot be played with")
    user.choose("rules-scoring", "sum")
    expect(user["#seating .error:not(:empty)"]).to_have_count(0)


def test_the_next_standing_is_the_reviews(newcomer):
    def give_seat_3_the_dice(route):
        answer = route.fetch().json()
        if answer["contest"] == "match":
            answer["next"] |= {"seat": 3, "totals": [6, 1, 0]}
        route.fulfill(json=answer)

    newcomer.page.route("**/contests/review", give_seat_3_the_dice)
    seats = "seat=:A&seat=:B&seat=:C"
    newcomer.visit(f"/?view=keeper#contest=match&{seats}&variant={SMALL}&turns={SIX}")
    expect(newcomer[".mover"]).to_have_text("C")
    assert "totals=6,1,0&seat=3" in newcomer["#requests"].text_content()


def test_undo_goes_back_through_a_reopened_link_and_no_further(user):
    user.visit(f"/?view=keeper#contest=series&wins_needed=1&variant={SMALL}&turns={THREE}_{SIX}")
    user.sees("#scores h2", "Player 1 wins")
    for status, tiles in [
        ("Player 2 No move for 6 & 6", [1, 2, 3]),
        ("Player 2 Throw", [1, 2, 3]),
        ("Player 1 No move for 6 & 6", [1, 2]),
        ("Player 1 Throw", [1, 2]),
        ("Player 1 You threw 1 & 2", [1, 2, 3]),
        ("Player 1 Throw", [1, 2, 3]),
    ]:
        user.press("Undo")
        user.sees("#status:visible", status)
        assert user.open_tiles() == tiles
    expect(user["#undo"]).to_be_disabled()


def test_undo_gives_a_racer_back_their_own_row(user):
    user.visit("/?view=keeper#contest=race&variant=classic&turns=5,4:9_4,4:8_3,4:7")
    user.press("Undo")
    user.sees("#status", "Player 1 You threw 3 & 4")
    assert user.open_tiles() == [1, 2, 3, 4, 5, 6, 7, 8]


def test_play_and_the_score_keeper_each_undo_their_own_steps(user):
    user.visit("/?view=keeper")
    user.press("Start the game", "Show hints")
    user.set_dice(5, 4)
    user.press("Show hints")
    user.go_to("Play")
    user.set_dice(6, 2)
    user.go_to("Keep score")
    user.press("Undo")
    user.sees("#status", "Player 1 Throw")
    expect(user["#hints"]).to_have_attribute("aria-pressed", "false")

    user.set_dice(1, 2)
    user.go_to("Play")
    user.sees("#status", "You threw 6 & 2")
    user.press("Undo")
    expect(user["#status"]).to_have_text("Throw two dice, or set the dice that you threw.")
    user.go_to("Keep score")
    user.sees("#status", "Player 1 You threw 1 & 2")


def test_a_race_that_nobody_can_finish_is_split(user):
    user.visit("/?view=keeper#contest=race&variant=2-never-any-sum&turns=1,1:2")
    user.sees("#status", "Player 2")
    user.set_dice(1, 1)
    user.tap(2)
    expect(user["#scores h2"]).to_have_text("Player 1 and Player 2 share the win")
    user.sees("#scores", "No row can be shut")
    assert chances(user) == ["50.00%", "50.00%"]


def test_the_form_uses_players_words(user):
    user.visit("/?view=keeper#contest=series")
    user.sees("#seating-contest", "four-sided box")
    user.sees("#seating-wins_needed option:checked", "Best of three")


@pytest.mark.parametrize(("first", "second"), [("Ann", " ann"), ("Player 2", "")])
def test_two_equal_names_are_refused(user, first, second):
    user.visit(f"/?view=keeper#seat=:{first}&seat=:{second}")
    user.press("Start the game")
    user.sees("#seating-name-2-error", "Player 1 has this name")
    user.type("seating-name-2", "Bob")
    expect(user["#seating-name-2-error"]).to_be_empty()
    user.press("Start the game")
    expect(user[".mover:visible"]).to_have_text(first)


def test_a_link_with_two_equal_names_still_opens(user):
    user.visit(f"/?view=keeper#seat=:Ann&seat=:Ann&variant={SMALL}&turns={THREE}_{SIX}")
    assert [row[:2] for row in user.rows("#scores")] == [["Ann", "3"], ["Ann", "6"]]


def test_a_second_tap_does_not_land_on_what_took_the_box_s_place(page):
    user = User(page)
    page.clock.set_fixed_time(0)
    user.visit(f"/?view=keeper#variant={SMALL}&turns={THREE}&dice=6,6")
    spot = user["#next"].bounding_box()
    x, y = spot["x"] + 10, spot["y"] + 10
    page.mouse.click(x, y)
    user.wait()
    # Where New game falls depends on the screen and the names, so it is put under the finger.
    under = {"position": "fixed", "left": f"{spot['x']}px", "top": f"{spot['y']}px"}
    user["#new-game"].evaluate("(button, style) => Object.assign(button.style, style)", under)
    for seconds, has_left in [(0.45, False), (1.5, True)]:
        page.clock.set_fixed_time(seconds)
        page.mouse.click(x, y)
        user.wait()
        assert user["#seating"].is_visible() == has_left


def test_the_way_back_from_the_api_keeps_the_game_and_the_names(page):
    user = User(page)
    page.route("**/openapi.json", lambda route: None)  # the reference itself is slow to draw
    user.visit(f"/?view=keeper#seat=:Ann&seat=:Bob&variant={SMALL}&turns={THREE}")
    page.get_by_role("link", name="API", exact=True).click()
    page.locator("body > nav a[href*='#']").click()
    user.sees("#status", "Bob Throw")
    assert user.rows("#scores")[0][:2] == ["Ann", "3"]
