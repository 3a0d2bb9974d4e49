"""The sums behind the generated figures. CI checks that the pages are up to date."""

import pytest

from shutbox.contests.knockout import Knockout
from shutbox.contests.match import Match
from shutbox.contests.round import Round
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import Stuck
from shutbox.game.rules import BuiltIn
from studies import advice, race_loss, steady_error
from studies.steady_loss import Playout


@pytest.mark.parametrize(
    ("start", "route", "query"),
    [
        (Round(DEFAULT, 1, 2, (), "wins"), "round", "players=3"),
        (Match(DEFAULT, 1, (0, 0), "scores_zero", 2), "match", "totals=0,0&rounds_left=2"),
        (Knockout(DEFAULT, 1, (0, 0), 12, "reaches"), "knockout", "totals=0,0&limit=12"),
    ],
)
def test_playing_a_contest_out_gives_the_chances_of_its_table(tables, get, start, route, query):
    playout = Playout(tables)
    said = get(f"/contests/{route}?open=all&{query}")["win_probabilities"]
    for seat, chance in enumerate(said, start=1):
        best, steady, blind = (
            playout.chance(start, seat, a) for a in ("optimal", "steady", "score")
        )
        assert best == pytest.approx(chance, abs=1e-10)
        assert blind < steady < best + 1e-10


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
        for odds, chance in advice.visits(box, "shut")
        for throw in odds["throws"]
        for roll in throw["rolls"]
        if throw["dice_count"] == odds["best_dice_count"]
        if roll["best"] and not roll["best"]["leaves"]
    )
    assert shut == pytest.approx(box.odds(open="all")["shut_probability"])


@pytest.mark.parametrize("stuck", Stuck)
def test_playing_a_race_out_gives_the_chances_of_its_table(tables, get, stuck):
    game = BuiltIn(7)
    perfect, steady = (race_loss.hinted(tables, game, stuck, each) for each in (False, True))
    best, hinted, blind = (
        race_loss.chances(tables.graph(game), player, perfect)
        for player in (perfect, steady, race_loss.blinkered(tables, game, stuck))
    )
    said = get(f"/contests/race?board=7&open=all&rivals=all&stuck={stuck}")["win_probabilities"]
    assert best == pytest.approx(said, abs=1e-10)
    for seat in (0, 1):
        assert blind[seat] < hinted[seat] < best[seat] + 1e-10
