"""A slow, failing or busy network, and a proxy in between."""

import re

from playwright.sync_api import expect

from tests.browser.user import Reference, User

HINTS = re.compile("/best-move")


def hold(page, pattern):
    """Keeps these requests waiting until the returned function is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        for route in reversed(held):  # the oldest answer comes last
            route.continue_()
        page.unroute(pattern)

    return release


def test_no_tap_is_dropped_while_answers_are_late(newcomer, get):
    newcomer.visit("/")
    newcomer.press("Set up tiles")
    release = hold(newcomer.page, re.compile("/odds"))
    for tile in (2, 4, 6, 7, 9):
        newcomer.tile(tile).click()
    assert newcomer.open_tiles() == [1, 3, 5, 8]
    expect(newcomer["#busy"]).to_be_visible()
    release()
    newcomer.wait()
    expect(newcomer["#busy"]).to_be_hidden()
    newcomer.sees("#headline", f"{get('/odds?open=1,3,5,8')['shut_probability']:.2%}")


def test_taps_ahead_of_the_answers_are_played_in_order(newcomer):
    newcomer.visit("/")
    release = hold(newcomer.page, re.compile("/legal-moves"))
    newcomer["[name=first]"].select_option("6")
    newcomer["[name=second]"].select_option("3")
    newcomer.button("Set dice").click()
    for tile in (2, 3, 4):
        newcomer.tile(tile).click()
    release()
    newcomer.wait()
    assert newcomer.open_tiles() == [1, 5, 6, 7, 8, 9]


def test_two_presses_ahead_of_the_answer_throw_once(newcomer):
    newcomer.visit("/")
    release = hold(newcomer.page, re.compile("/legal-moves"))
    for _ in range(2):
        newcomer["#next"].press("Enter")
    release()
    newcomer.wait()
    newcomer.press("Undo")
    expect(newcomer["#next"]).to_have_text("Throw two dice")
    expect(newcomer["#undo"]).to_be_disabled()


def test_dice_set_during_a_slow_pass_do_not_go_to_the_next_seat(newcomer):
    newcomer.visit("/?view=keeper#variant=3-high_shut-any-sum&dice=6,6")
    release = hold(newcomer.page, re.compile("/contests/review"))
    newcomer.button("Pass the dice").click()
    newcomer.button("Set dice").click()
    release()
    newcomer.wait()
    newcomer.sees("#status", "Player 2 Throw the dice")
    newcomer.sees("#notice", "was not played")


def test_a_list_keeps_every_key_press_while_answers_are_late(newcomer):
    newcomer.visit("/?board=3")
    board = newcomer.field("rules-board")
    release = hold(newcomer.page, re.compile("/variants/5-"))
    for _ in range(2):
        board.press("ArrowDown")
    expect(newcomer[".tile"]).to_have_count(4)  # the first press is in, and the second is not
    board.press("ArrowDown")
    release()
    newcomer.wait()
    expect(board).to_have_value("6")
    expect(newcomer[".tile"]).to_have_count(6)


def test_a_late_answer_does_not_change_the_dice_being_chosen(newcomer):
    newcomer.visit("/")
    release = hold(newcomer.page, HINTS)
    newcomer.button("Set dice").click()
    newcomer["[name=first]"].press("5")
    release()
    newcomer.wait()
    expect(newcomer["[name=first]"]).to_have_value("5")


def test_a_click_outlasts_the_correction_that_it_sends(newcomer):
    newcomer.page.set_viewport_size({"width": 1200, "height": 1600})  # no scrolling hides the shift
    newcomer.visit("/?target=5")
    newcomer.type("aim-target", "abc")
    newcomer["#aim-target"].fill("7")
    newcomer["#next"].hover()
    with newcomer.page.expect_response(re.compile("target=7")) as answer:
        newcomer.page.mouse.down()
    answer.value.finished()
    newcomer.page.evaluate("fetch('health').then(() => new Promise(requestAnimationFrame))")
    newcomer.page.mouse.up()
    newcomer.sees("#status", "You threw")
    expect(newcomer["#aim-target-error"]).to_be_empty()


def test_a_lost_connection_is_forgotten_once_the_server_answers(newcomer):
    newcomer.visit("/")
    newcomer.page.route(HINTS, lambda route: route.abort(), times=1)
    newcomer.button("Throw two dice").click()
    newcomer.sees("#trouble", "cannot be reached")
    newcomer.go_to("Variants")
    expect(newcomer["#trouble"]).to_be_hidden()


def test_a_failed_request_can_be_tried_again(newcomer):
    newcomer.visit("/?steps=5,4:9")
    newcomer.page.route(HINTS, lambda route: route.abort(), times=1)
    newcomer.button("Throw two dice").click()
    newcomer.sees("#trouble", "cannot be reached")
    newcomer.page.route(HINTS, lambda route: route.fulfill(status=502, body="<h1>Oh</h1>"), times=1)
    newcomer.button("Try again").click()
    newcomer.sees("#trouble", "failed (502)")
    newcomer.press("Try again")
    expect(newcomer["#trouble"]).to_be_hidden()
    newcomer.sees("#headline", "Best move")
    assert len(newcomer.rows("#review")) == 1


def test_a_busy_server_is_asked_again_when_it_says(page):
    newcomer = User(page)
    newcomer.page.clock.install()
    busy = {"status": 503, "headers": {"Retry-After": "20"}, "json": {"detail": "Busy."}}
    newcomer.page.route(HINTS, lambda route: route.fulfill(**busy), times=1)
    newcomer.page.goto("/?dice=5,4")
    newcomer.sees("#trouble", "The server is busy")
    newcomer.page.clock.fast_forward(5_000)
    expect(newcomer["#trouble"]).to_be_visible()
    newcomer.page.clock.fast_forward(15_000)
    newcomer.sees("#headline", "Best move: 9")
    expect(newcomer["#trouble"]).to_be_hidden()


def test_the_pages_work_under_a_path_prefix(newcomer, server):
    prefix, strays = f"{server.url}/games/box/", []

    def proxy(route):
        if route.request.url.startswith(prefix):
            route.continue_(url=route.request.url.replace(prefix, f"{server.url}/"))
        else:
            strays.append(route.request.url)
            route.abort()

    newcomer.page.route("**", proxy)
    newcomer.visit(f"{prefix}?dice=5,4")
    newcomer.press("Shut 9")
    newcomer.go_to("Variants")
    links = newcomer["a[href]"].evaluate_all("links => links.map(link => link.href)")
    assert [link for link in [newcomer.page.url, *links] if not link.startswith(prefix)] == []
    newcomer.page.get_by_role("link", name="API").click()
    Reference(newcomer.page, "getHealth").execute(200)
    assert strays == []
