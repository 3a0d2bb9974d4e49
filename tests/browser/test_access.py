"""Phones, keyboards and WCAG 2.2 AA."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.user import PHONE, Reference
from tests.support.sweeps import exhaustive

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
LONG_NAMES = "&".join(f"seat=:{letter * 24}" for letter in "ABCDEW")
SHUT = "5,4:9/4,4:8/3,4:7/3,3:6/2,3:1,4/5,5:2,3,5"
SCREENS = {
    "a move half picked": "/?steps=5,4:2,7&dice=4,4&selected=3&target=abc",
    "prizes, refused": "/?payouts=0:7,1-4:lots",
    "two rows being set up": "/?variant=double_shutter&shut=1,2&back_shut=9&setup=true",
    "a round, digitally": "/?variant=12-any_time-any-digital&objective=round&scores=159",
    "power-ups": "/?power_ups=life,rethrow,nudge,wild&steps=4,4:rethrow&dice=4,4&selected=7,nudge",
    "the sheet with power-ups": "/?view=learn&power_ups=nudge,wild",
    "the players": "/?view=keeper#contest=series",
    "a race": f"/?view=keeper#contest=race&seat=:{'W' * 24}&seat=:B&variant=classic&turns=5,4:9",
    "a result": "/?view=keeper#variant=classic&turns=1,1:2/1,1:_1,1:2/1,1:",
    "a long list of moves": "/?variant=classroom&steps=6,2:8&dice=4,4&objective=payout",
    "a score sheet": f"/?view=keeper#contest=series&{LONG_NAMES}&variant=classic&turns={SHUT}",
    "the sheet": "/?view=learn&variant=full_house",
    "the sheet of two rows": "/?view=learn&variant=double_shutter",
    "the quiz": "/?view=learn&quiz=1&picks=0n",
    "the variants": "/?view=variants&only_moves=any",
}
ONE_OF_EACH_VIEW = [
    "a move half picked",
    "prizes, refused",
    "power-ups",
    "a score sheet",
    "the quiz",
    "the variants",
]


def axe_for(page):
    """Axe would send its long script again for each run."""
    return Axe(axe_script="null") if page.evaluate("'axe' in window") else Axe()


@pytest.mark.parametrize(
    "screen", [name if name in ONE_OF_EACH_VIEW else exhaustive(name) for name in SCREENS]
)
def test_axe_finds_nothing_and_nothing_is_wider_than_a_phone(user, screen):
    user.visit(SCREENS[screen])
    user["details"].evaluate_all("all => all.forEach(details => { details.open = true })")
    for width, scheme in ((1200, "dark"), (340, "light")):
        user.page.set_viewport_size({"width": width, "height": 720})
        user.page.emulate_media(color_scheme=scheme)
        results = axe_for(user.page).run(user.page, options={**WCAG, "resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()
        assert user.page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("game", [exhaustive("classic"), exhaustive("classroom"), "double_shutter"])
def test_a_phone_shows_the_board_the_throw_and_the_hint_together(user, game):
    user.page.set_viewport_size(PHONE)
    user.visit(f"/?variant={game}&dice=6,5")
    for part in ("#tiles", "#dice", "#next", "#headline"):
        expect(user[part]).to_be_in_viewport(ratio=1)
    user["#moves button:visible"].last.click()
    user.wait()
    expect(user["#next"]).to_be_focused()
    for part in ("#tiles", "#dice", "#next", "#headline"):
        expect(user[part]).to_be_in_viewport(ratio=1)


def test_a_phone_shows_each_rule_with_its_answer(user, get):
    user.page.set_viewport_size(PHONE)
    user.visit("/")
    user.field("rules-rows").scroll_into_view_if_needed()
    user.choose("rules-one_die", "never")
    user.sees("#readout", f"{get('/odds?open=all&one_die=never')['shut_probability']:.2%}")
    for control in user["#settings select:visible"].all():
        control.focus()
        expect(user["#readout"]).to_be_in_viewport(ratio=1)


def test_the_reference_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/docs")
    Reference(page, "getOdds").execute(200)
    Reference(page, "playSeries")  # the widest parameters
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.locator("nav a").bounding_box()["height"] >= 44


def test_a_turn_of_thrown_dice_by_keyboard_alone(user):
    user.visit("/")
    user.reload()  # for the first Tab to start at the top
    for _ in range(20):
        user.page.keyboard.press("Tab")
        if user["#next:focus"].count():
            break
    for _ in range(20):  # more than any turn takes
        user.key("Enter")
    user.sees("#headline", "Final score")
    expect(user["#review .cost"]).to_have_count(0)
    expect(user["#next"]).to_be_focused()


def test_dark_and_light(user):
    def brightness(scheme):
        user.page.emulate_media(color_scheme=scheme)
        colour = user.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, colour.strip("rgb()").split(","))) / 3

    user.visit("/")
    assert brightness("dark") < 64 < 192 < brightness("light")
