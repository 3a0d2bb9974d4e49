"""Prizes are rows to fill in, and an aim that is refused has no figures."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect


def cells(user):
    return user[".prize input"].evaluate_all("cells => cells.map(cell => cell.value)")


def type_row(user, row, *texts):
    user.field("aim-payouts")
    user[".prize input"].nth(3 * row).focus()
    for text in texts:
        user.page.keyboard.press("ControlOrMeta+a")
        user.page.keyboard.press("Delete")
        user.page.keyboard.type(text)
        user.key("Tab")


def sees_figure_for(user, get, payouts):
    expect(user["#headline"]).to_be_visible()
    user.sees("#headline", f"{get('/odds', open='all', payouts=payouts)['expected_payout']:.2f}")


def test_a_landlord_fills_in_adds_and_removes_rows(user, get):
    user.visit("/")
    user.choose("aim-objective", "payout")
    type_row(user, 0, "shut", "", "£1,000")
    type_row(user, 1, "1", "4", "£2")
    user.press("Add a prize")
    type_row(user, 2, "5 to 9", "", "50p")
    sees_figure_for(user, get, "0:1000,1-4:2,5-9:0.5")
    user.reload()
    assert cells(user) == ["0", "", "£1000", "1", "4", "£2", "5", "9", "£0.50"]
    user.field("aim-payouts")
    user.press("Remove this prize")
    sees_figure_for(user, get, "1-4:2,5-9:0.5")
    user.press("Undo")
    sees_figure_for(user, get, "0:1000,1-4:2,5-9:0.5")


@pytest.mark.parametrize(
    "payouts", ["0:10,1-4:2", "shut:$10, 1 to 4:$2", "0=10 1..4=2", '{"0": 10, "1-4": 2}']
)
def test_an_address_fills_the_rows_however_it_spells_them(user, get, payouts):
    user.visit(f"/?payouts={quote(payouts)}")
    assert cells(user) == ["0", "", "10", "1", "4", "2"]
    sees_figure_for(user, get, "0:10,1-4:2")


def test_a_faulty_row_is_refused_for_its_own_fault(user):
    user.visit("/?objective=payout")
    for texts, says in {
        ("1,2", "", "2"): "one whole number, not “1,2”",
        ("1-4", "6", "2"): "one whole number, not “1-4”",
        ("1", "4", "2,50"): "not “2,50”",
        ("1", "4", ""): "the prize for a score of 1 to 4",
        ("", "4", "2"): "the score that it starts from",
        ("5", "1", "2"): "runs backwards",
        ("0", "4", "2"): "A score of 0 has two prizes",
    }.items():
        type_row(user, 1, *texts)
        user.sees("#aim-payouts-error", says)
        assert cells(user) == ["0", "", "10", *texts]
        expect(user["#headline"]).to_be_hidden()


def test_a_row_is_not_refused_while_it_is_being_typed_and_a_cell_holds_one_figure(user, get):
    user.visit("/?payouts=0:£10")
    user.field("aim-payouts")
    user.press("Add a prize")
    type_row(user, 1, "6")
    sees_figure_for(user, get, "0:10")
    type_row(user, 1, "6", "", "1,000p")
    sees_figure_for(user, get, "0:10,6:10")
    type_row(user, 1, "6", "", "2;5:3")
    user.sees("#aim-payouts-error", "Type a prize such as")


@pytest.mark.parametrize("view", ["play", "learn"])
@pytest.mark.parametrize("aim", ["target=abc", "payouts=0:lots"])
def test_a_refused_aim_has_no_figures_even_with_the_rules_folded(user, view, aim):
    user.visit(f"/?view={view}&{aim}&steps=5,4:9&dice=6,2")
    expect(user[".answer:visible"]).to_have_count(0)
    user["#settings > summary"].click()
    assert "%" not in user["main"].inner_text()
    user.sees("#settings-title", "aim: refused")
    user.press("Change the aim")
    expect(user["#aim input:focus"]).to_be_visible()
    user.choose("aim-objective", "shut")
    expect(user["#refused-aim"]).to_be_hidden()
    assert "%" in user["main"].inner_text()


def test_play_goes_on_without_hints_and_views_with_no_aim_are_whole(user):
    user.visit("/?target=abc&dice=6,2")
    expect(user["#next"]).to_have_text("Tap the tiles")
    user.tap(8)
    assert 8 not in user.open_tiles()
    user.go_to("Variants")
    expect(user["#comparison"]).to_be_visible()
    expect(user["#refused-aim"]).to_be_hidden()
