"""Under `steady` the mover has two chances, and each says what it supposes."""

import pytest
from playwright.sync_api import expect

from tests.browser.user import SMALL_PHONE

LOW_SCORE = "playing for a low score"


@pytest.mark.parametrize(
    ("contest", "manner"),
    [("match", LOW_SCORE), ("race&stuck=out", LOW_SCORE), ("race", "playing to finish")],
)
def test_in_keep_score(user, contest, manner):
    user.page.set_viewport_size(SMALL_PHONE)
    seats = "seat=:Ann&seat=60:&variant=6-high_shut-any-sum"
    user.visit(f"/?view=keeper#contest={contest}&{seats}&hints=true&dice=3,4")
    user.sees("#scores thead", f"Chance to win, {manner}")
    user.sees("#headline dt", "by the hints")
    user.sees("#moves thead", "by the hints")
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_in_play_and_its_review(user, get):
    user.page.set_viewport_size(SMALL_PHONE)
    variant = "9-high_shut-any-digital"
    user.visit(f"/?variant={variant}&objective=round&players=12&steps=5,4:9&dice=6,2")
    hint = get("/contests/round", variant=variant, open="1-8", players=12, dice="6,2")
    user.sees("#headline .stats", f"Wins the round, by the hints{hint['win_probability']:.2%}")
    user.sees("#seats thead", f"Wins the round, {LOW_SCORE}")
    assert user.rows("#seats")[0][-1] == f"{hint['win_probabilities'][0]:.2%}"
    user.sees("#review", "by the hints")


@pytest.mark.parametrize(
    "address", ["/?objective=round", "/?view=keeper#seat=:A&seat=:B&variant=classic&hints=true"]
)
def test_under_optimal_there_is_one_chance_and_no_label(user, address):
    user.visit(f"{address}&dice=3,4")
    user.sees("#headline", "Wins the round")
    for label in ("by the hints", LOW_SCORE):
        expect(user["#analysis"]).not_to_contain_text(label)
