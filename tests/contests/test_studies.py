"""The sums behind the generated figures. CI checks that the page is up to date."""

import pytest

from shutbox.contests.round import Round
from shutbox.game.catalogue import DEFAULT
from studies import advice, steady_error


def test_the_error_of_steady_chances_is_what_the_api_shows(tables, get):
    optimal, steady = (
        get(f"/contests/round?open=all&players=3&basis={basis}")["win_probabilities"]
        for basis in ("optimal", "steady")
    )
    widest = max(abs(one - other) for one, other in zip(optimal, steady, strict=True))
    assert steady_error.gap(
        tables, Round(DEFAULT, 1, 2, (), "wins"), [DEFAULT.start]
    ) == pytest.approx(100 * widest)


def test_the_positions_visited_lead_to_the_right_chance_of_shutting(box):
    shut = sum(
        chance * roll["probability"]
        for odds, chance in advice.visits(box)
        for throw in odds["throws"]
        for roll in throw["rolls"]
        if throw["dice_count"] == odds["best_dice_count"]
        if roll["best"] and not roll["best"]["leaves"]
    )
    assert shut == pytest.approx(box.odds(open="all")["shut_probability"])
