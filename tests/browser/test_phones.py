"""On a small screen, what matters next is in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.user import LANDSCAPE, SMALL_PHONE
from tests.support.sweeps import exhaustive

TO_THE_FOOT = "field => scrollBy(0, field.getBoundingClientRect().bottom - innerHeight)"
# The matches of a pattern that the browser has wrapped, and how many matches there are in all.
WRAPPED = """(main, pattern) => {
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode())
    for (const match of texts.currentNode.data.matchAll(new RegExp(pattern, "g"))) {
      const range = new Range();
      range.setStart(texts.currentNode, match.index);
      range.setEnd(texts.currentNode, match.index + match[0].length);
      found.push([match[0], new Set([...range.getClientRects()].map(({ top }) => top)).size]);
    }
  return [found.filter(([, lines]) => lines > 1).map(([text]) => text), found.length];
}"""
SIX_SEATS = "&".join(f"seat=:{name}" for name in "ABCDEF")


@pytest.fixture(params=[SMALL_PHONE, LANDSCAPE], ids=["upright", "on its side"])
def user(user, request):
    user.page.set_viewport_size(request.param)
    return user


def in_view(user, *parts):
    for part in parts:
        expect(user[part]).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("game", [exhaustive("classic"), "classroom", exhaustive("double_shutter")])
def test_after_a_throw_the_box_and_the_hint(user, game):
    user.visit(f"/?variant={game}")
    user.field("game-name")  # the open rules push the box down the page
    user.set_dice(6, 5)
    in_view(user, "#tiles", "#dice", "#next", "#headline")


def test_after_a_throw_the_power_ups(user):
    user.visit("/?power_ups=life,rethrow,nudge,wild&open=3,5,7")
    user.set_dice(1, 1)
    in_view(user, "#tiles", "#status", "#held", "#next")


def test_the_top_links_are_high_enough_for_a_finger(user):
    user.visit("/")
    assert min(link.bounding_box()["height"] for link in user["nav a"].all()) >= 44


def test_after_start_the_box(user):
    user.visit(f"/?view=keeper&board=4#{SIX_SEATS}")
    user.press("Start the game")
    in_view(user, "#tiles", "#status", "#next", "#set-dice", "#scores h2")


def test_after_the_last_move_the_winner_and_then_the_form(user):
    user.visit(f"/?view=keeper#{SIX_SEATS}&hints=true&variant=3-high_shut-any-sum&dice=3,3")
    user["#moves button"].click()
    user.wait()
    in_view(user, "#scores h2")
    user.press("New game")
    in_view(user, "#seating-contest")


@pytest.mark.parametrize(
    ("address", "field"),
    [
        (f"&scoring=digital#contest=match&{SIX_SEATS}", "contest"),
        (f"#{SIX_SEATS.replace('B', 'A')}", "name-2"),
    ],
)
def test_after_a_refusal_its_reason(user, address, field):
    user.visit(f"/?view=keeper{address}")
    for _ in range(2):
        user.press("Start the game")
        in_view(user, f"#seating-{field}", f"#seating-{field}-error")


def test_after_a_refused_rule_its_reason(user):
    user.visit("/")
    user.field("rules-scoring").evaluate(TO_THE_FOOT)
    user.choose("rules-scoring", "front_double")
    in_view(user, "#rules-scoring", "#rules-scoring-error")


def test_the_focus_ring_is_clear_of_the_error(user):
    user.visit("/?target=5")
    user.type("aim-target", "abc")
    ring_ends = """field => {
      const { outlineWidth, outlineOffset } = getComputedStyle(field);
      const ring = parseFloat(outlineWidth) + parseFloat(outlineOffset);
      return field.getBoundingClientRect().bottom + ring;
    }"""
    assert user["#aim-target"].evaluate(ring_ends) <= user["#aim-target-error"].bounding_box()["y"]


@pytest.mark.parametrize(
    ("address", "whole"),
    [
        ("double_shutter&steps=6,6:2,7,b3/5,4:9&dice=6,5", r"back\s\d"),
        ("classroom&steps=6,6:1,2,3,4,5,6,7,8", r"\d+( [+×] \d+)+"),
        ("classroom&dice=6,6", r"\d+( [+×] \d+)+"),
    ],
    ids=["back tiles", "a review", "long sums"],
)
def test_a_back_tile_or_a_sum_stays_on_one_line(user, address, whole):
    user.visit(f"/?variant={address}")
    user["#moves details"].evaluate_all("all => all.forEach(details => { details.open = true })")
    wrapped, count = user["main"].evaluate(WRAPPED, whole)
    assert count > 0
    assert wrapped == []
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_change_of_rules_leaves_the_page_where_it_is(user):
    user.visit("/?steps=5,4:9")
    user.field("rules-board").focus()
    user.key("ArrowDown")
    in_view(user, "#rules-board")
