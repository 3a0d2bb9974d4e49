"""The view that compares variants."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.user import FULL, PHONE
from tests.support.sweeps import exhaustive

POWERED = "4-high_shut-any-sum-life_rethrow_nudge_wild"


def test_it_starts_from_the_game_being_played_and_keeps_its_filters(user):
    user.visit("/?variant=10-never-any-count&steps=5,4:9")
    user.go_to("Variants")
    expect(user["#filters-board"]).to_have_value("10")
    user.sees("#comparison .best", "Never allowed")
    user.sees("#comparison .best", "Your game")
    assert "_" not in user["#comparison"].inner_text()

    user.choose("filters-moves", "thai")
    user.go_to("Play")
    assert len(user.rows("#review")) == 1
    user.go_to("Variants")
    assert len(user.rows("#comparison")) == 6


def test_a_row_can_be_played_and_downloaded_for_either_aim(user, get):
    user.visit("/?view=variants&only_one_die=never&only_moves=any&sort=score")
    lowest = get("/variants/9-never-any-sum")["lowest_expected_score"]
    assert [row[1:3] for row in user.rows("#comparison")] == [["7.14%", f"{lowest:.2f}"]]
    expect(user["#comparison [aria-pressed=true]"]).to_have_text("Lowest expected score")

    def download(kind, aim):
        with user.page.expect_download() as started:
            user["#comparison"].get_by_role("link", name=kind).click()
        assert started.value.suggested_filename == f"9-never-any-sum.{aim}.{kind}"
        return started.value.path().read_text()

    assert download("csv", "shut").startswith("mask,open,")
    user.choose("downloads-aim", "score")
    assert json.loads(download("json", "score"))["objective"] == "score"

    user.press("Play")
    user.sees("#headline", "7.14%")


def test_the_figures_keep_their_headings_on_a_phone(user):
    user.page.set_viewport_size(PHONE)
    user.visit("/?view=variants")
    user["#comparison tbody tr"].nth(15).scroll_into_view_if_needed()
    expect(user["#comparison tbody tr"].first).not_to_be_in_viewport()
    for heading in "#variants-by-shut", "#variants-by-score":
        expect(user[heading]).to_be_in_viewport(ratio=0.99)


def test_sorting_by_tiles_keeps_the_sizes_of_a_game_together(user):
    user.page.set_viewport_size(PHONE)
    user.visit("/?view=variants&only_moves=any")
    user.press("Rules, by number of tiles")
    rules = [row[0] for row in user.rows("#comparison")]
    assert [int(re.search(r"Tiles: (\d+)", each)[1]) for each in rules] == [*range(1, 13)] * 6
    classic = next(place for place, each in enumerate(rules) if each.startswith("Classic"))
    assert rules[classic + 3].startswith("Full House")
    has_twelve = ["12" in row[0] for row in user.rows("#named")]
    assert has_twelve == sorted(has_twelve)


def test_the_rows_of_named_games_have_their_names(user):
    user.visit("/?view=variants&variant=9-never-any-sum")
    expect(user["#comparison .game-name"]).to_have_text(["Classic", "Thai (Jackpot)"])
    expect(user["#comparison tr"].filter(has_text="Classic")).to_contain_text("9.76%")


@pytest.mark.parametrize("game", ["classic", "thai", "double_shutter", POWERED])
def test_the_key_has_every_kind_of_column_and_field(user, client, game):
    def kind(column):
        return re.sub(r"\d+", "N", column)

    user.visit("/?view=variants")
    terms = ", ".join(user["#columns dt"].all_text_contents()).split(", ")
    columns = next(csv.reader(client.get(f"/variants/{game}/table.csv").text.splitlines()))
    assert set(map(kind, columns)) <= set(map(kind, terms))
    table = client.get(f"/variants/{game}/table.json").json
    assert set(table).union(*table["positions"]) <= set(terms)


def test_the_key_is_true_for_single_faces_and_for_two_rows(user, client):
    def row(game, **cells):
        rows = csv.DictReader(client.get(f"/variants/{game}/table.csv").text.splitlines())
        return next(row for row in rows if cells.items() <= row.items())

    user.visit("/?view=variants")
    user.sees("#columns", "move_4 is for a single die")
    thrown = row("classroom", open="3 4")
    assert (thrown["move_4"], thrown["move_1_3"]) == ("4", "4")
    assert "move_7" not in thrown

    user.sees("#columns", "no move only if both are")
    behind = row("double_shutter", open="", back_open="7")
    assert (behind["move_7"], behind["back_move_7"]) == ("", "7")

    user.sees("#columns", "front 2 covers back 8")
    assert row("double_shutter", open="2", back_open="8")["back_move_8"] == ""
    assert row("double_shutter", open="2", back_open="7 8")["back_move_7"] == "7"


@pytest.mark.parametrize(
    ("table", "row", "named"),
    [
        ("comparison", "Never allowed", "Throwing one die: Never allowed"),
        exhaustive(
            ("comparison", "Your game", "Throwing one die: Allowed once high tiles are shut")
        ),
        ("named", "Thai", "Thai (Jackpot)"),
    ],
)
def test_play_starts_a_full_board_and_names_the_rules(user, table, row, named):
    user.visit("/?view=variants&only_moves=any&shut=1&steps=5,4:9&dice=6,2")
    user[f"#{table} tr"].filter(has_text=row).get_by_role("button", name="Play").click()
    user.wait()
    assert user.open_tiles() == FULL
    assert "dice=" not in user.page.url
    user.sees("#notice", named)
