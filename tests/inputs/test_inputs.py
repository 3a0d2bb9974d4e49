"""Parameters as people really send them, on every route that takes them."""

import json
import re
from urllib.parse import parse_qsl, quote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import InvalidError, QuestionError
from tests.support.helpers import refusal
from tests.support.servers import ROOT
from tests.support.sweeps import SHARES

INPUTS = json.loads((ROOT / "tests/support/data/inputs.json").read_text())
SPELLINGS = [(clean, odd) for clean, some in INPUTS["same_answer"].items() for odd in some]
ROUTES = {
    "/best-move": "",
    "/legal-moves": "",
    "/odds": "",
    "/score-distribution": "",
    "/strategies": "",
    "/contests/round": "",
    "/contests/match": "totals=0,0&rounds_left=1&",
    "/contests/knockout": "totals=0,0&",
    "/contests/long-game": "",
}
THROW = {"roll", "dice"}
# What each route lacks of the parameters of /best-move.
LACKS = {
    "/best-move": set(),
    "/legal-moves": {"exact", "objective"},
    "/odds": THROW,
    "/score-distribution": THROW,
    "/strategies": {"objective"},
}


def lacks(route):
    return LACKS.get(route, {"exact", "objective"})


def address(route, query):
    kept = [pair for pair in query.split("&") if pair.partition("=")[0] not in lacks(route)]
    return f"{route}?{ROUTES[route]}{'&'.join(kept)}"


def without_dice(answer):
    """`dice` is echoed only if it was sent."""
    return {name: value for name, value in answer.items() if name != "dice"}


def as_body(query):
    body = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        body.setdefault(name.removesuffix("[]"), []).append(value)
    return {name: some[0] if len(some) == 1 else some for name, some in body.items() if name != "_"}


@pytest.mark.parametrize("route", ROUTES)
def test_every_spelling_gets_the_clean_answer(get, route):
    for clean, odd in SPELLINGS:
        assert without_dice(get(address(route, odd))) == get(address(route, clean)), odd


def test_every_spelling_works_in_a_body(client, get):
    queries = [as_body(odd) for _, odd in SPELLINGS]
    results = client.post("/best-moves", json={"queries": queries}).json["results"]
    assert [*map(without_dice, results)] == [get(f"/best-move?{clean}") for clean, _ in SPELLINGS]


def applies(route, case):
    """Whether the fault is still one on a route with fewer parameters, or an optional throw."""
    is_about_the_throw = case["names"] in {*THROW, "one_die"}
    if case["query"] == "open=1,2":
        return route in ("/best-move", "/legal-moves")
    if "objective" in case["query"]:
        return "objective" not in lacks(route)
    return not (is_about_the_throw and "roll" in lacks(route))


@pytest.mark.parametrize("case", INPUTS["refused"], ids=lambda case: case["query"])
def test_every_refusal_names_its_cause(client, case):
    for route in filter(lambda route: applies(route, case), ROUTES):
        response = client.get(address(route, case["query"]))
        assert case["names"] in refusal(response, case["status"]), route
        assert response.json["errors"][0].keys() - {"code"} == {"parameter", "detail"}

    (result,) = client.post("/best-moves", json={"queries": [as_body(case["query"])]}).json[
        "results"
    ]
    assert result["error"]["status"] == case["status"]
    assert case["names"] in result["error"]["detail"]


@pytest.mark.parametrize(
    "tiles",
    [
        "(1, 2, 3, 9)",
        "{9,3,2,1}",
        '["1","2","3","9"]',
        "1..3 9",
        "1 - 3, 9",
        "1\N{EN DASH}3,9",
        "1\N{FULLWIDTH COMMA}2\N{IDEOGRAPHIC COMMA}3\N{NO-BREAK SPACE}\N{FULLWIDTH DIGIT NINE}",
        "01,02,03,09",
        "1.0,2.0,3.0,9.0",
        "1\t2\r\n3\n9\n",
        ",1,,2,3,9",
    ],
)
def test_more_spellings_of_tiles(get, tiles):
    assert get("/odds", open=tiles)["open"] == [1, 2, 3, 9]


@pytest.mark.parametrize(
    "query",
    [
        "/odds?open=,",
        "/odds?open=all,1",
        "/odds?open=1-99999999999999999999999",
        "/odds?open=-1",
        "/odds?open=1.5",
        "/odds?open=null",
        "/odds?open=%ff%fe",
        "/odds?open=%D9%A1",
        f"/odds?open={'1,' * 300}",
        "/odds?open=all&target=1,000",
        "/odds?open=all&target=1.000",
        "/odds?open=all&target=1e3",
        "/odds?open=all&target=123456789101113",
        f"/odds?open=all&target={'9' * 3000}",
        "/odds?open=all&exact=",
        "/odds?open=all&board=9&board=9",
        "/odds?open=all&roll=9",
        "/best-move?open=all&dice=3-5",
        "/best-move?open=all&dice=53",
        "/best-move?open=all&dice=",
        "/contests/round?open=all&players=4&scores=3-5",
        "/contests/round?open=all&players=4&scores=3,,5",
        "/contests/round?open=all&players=4&scores=5&scores=&scores=6",
        "/contests/round?open=all&players=4&scores[1]=5",
        "/contests/knockout?open=all&totals[0]=10&totals[2]=0",
        "/contests/knockout?open=all&totals[0]=10&totals[0]=0",
        "/best-move?open=1,4&dice=5&dice=",
        "/variants/9-never-any-sum?variant=9-never-any-sum",
        "/contests/knockout?open=all&totals=all",
        "/contests/knockout?open=all&totals=0,-1",
        "/variants?variant=9-never-any-sum",
        "/variants/9-never-any-sum/table.csv?objective=target",
        "/health?verbose=1",
    ],
    ids=lambda query: query[:60],
)
def test_what_could_be_misread_is_refused(client, query):
    response = client.get(query)
    assert len(refusal(response, 400)) < 400
    assert response.json["errors"][0]["parameter"] == re.findall(r"[?&](\w+)", query)[-1]


def test_every_faulty_parameter_is_listed(client):
    response = client.get("/contests/match?open=x&roll=13&board=9")
    assert "totals: It is required" in refusal(response, 400)
    assert {error["parameter"] for error in response.json["errors"]} == {"totals", "open", "roll"}


def test_lists_of_numbers_keep_their_order_and_repeats(get):
    clean = get("/contests/match?open=all&rounds_left=2&totals=9,4,9")
    for totals in ("totals=9&totals=4&totals=9", "totals[2]=9&totals[0]=9&totals[1]=4"):
        assert get(f"/contests/match?open=all&rounds_left=2&{totals}") == clean
    assert get("/contests/match?open=all&rounds_left=2&totals=4,9,9") != clean


@pytest.mark.parametrize("share", SHARES)
def test_tiles_are_read_however_they_are_written(get, share):
    @settings(max_examples=round(300 * share))
    @given(st.sets(st.integers(1, 12), min_size=1), st.data())
    def check(tiles, data):
        spans = []
        for tile in sorted(tiles):
            if spans and spans[-1][-1] == tile - 1 and data.draw(st.booleans()):
                spans[-1] = [spans[-1][0], tile]
            else:
                spans.append([tile])
        dash = data.draw(st.sampled_from(["-", "..", " - ", "\N{EN DASH}"]))
        items = [dash.join(map(str, span)) for span in data.draw(st.permutations(spans))]
        separator = data.draw(st.sampled_from([",", ", ", " ", ";", " ; ", "+", "\n"]))
        frame = data.draw(st.sampled_from(["{}", "[{}]", "( {} )", " {} ", "{},"]))
        assert get("/odds", board=12, open=frame.format(separator.join(items)))["open"] == sorted(
            tiles
        )

    check()


NEAR_MISSES = st.text("0123456789,;-+. []()\"'_ealnox\0\n\N{MINUS SIGN}", max_size=12) | st.text()


@pytest.mark.parametrize("share", SHARES)
def test_any_text_is_refused_or_read_as_its_own_numbers(client, share):
    @settings(max_examples=round(1000 * share))
    @given(st.sampled_from(["open", "dice"]), NEAR_MISSES)
    def check(name, text):
        query = {"open": "all", "dice": "6,6"} | {name: quote(text, errors="replace")}
        response = client.get(
            f"/legal-moves?board=12&one_die=any_time&open={query['open']}&dice={query['dice']}"
        )
        if response.status_code != 200:
            assert refusal(response, response.status_code).startswith(name)
            assert response.status_code in (400, 422)
        elif "all" not in text.lower():
            written = {int(run) for run in "".join(c if c.isdigit() else " " for c in text).split()}
            read = response.json[name]
            assert written - {0} <= set(read)
            assert {min(read), max(read)} <= written if read else not written

    check()


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NEAR_MISSES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("share", SHARES)
def test_any_value_is_answered_or_refused_by_name(box, share):
    @settings(max_examples=round(500 * share))
    @given(st.sampled_from(["open", "dice", "roll", "variant", "exact", "board"]), JSON_VALUES)
    def check(name, value):
        query = {"open": "all", "dice": [6, 6], name: value}
        (result,) = box.best_moves([query])
        if isinstance(result, InvalidError):
            assert [fault.parameter for fault in result.faults] == [name]
        elif not isinstance(result, QuestionError):
            assert result["roll"] == sum(result["dice"])

    check()


@pytest.mark.parametrize("kind", ["float16", "float32", "float64", "longdouble"])
def test_floats_of_any_width_are_read_alike(box, kind):
    row, (roll, half) = np.array([1, 0, 1], kind), np.array([4, 4.5], kind)
    assert box.best_move(board=3, open=row, roll=roll) == box.best_move(board=3, open="1,3", roll=4)
    with pytest.raises(InvalidError, match=r"not 4\.5"):
        box.best_move(open=row[:1], roll=half)


@pytest.mark.parametrize(
    ("query", "would_help"),
    [
        *((each, True) for each in ("board=16", "roll=13", "dice=7,1", "dice=1,1,1")),
        *((each, False) for each in ("board=25", "roll=0", "shut=x", "shut=1-13", "rows=3")),
    ],
)
def test_a_bound_that_other_dice_would_lift_names_them(client, query, would_help):
    assert ("dice_set" in refusal(client.get(f"/best-move?{query}"), 400)) == would_help


@pytest.mark.parametrize("signs", ["+", "%2B", "+,-", "add,*", "/"])
def test_the_sign_of_an_operation_is_told_its_name(client, signs):
    assert "add for +" in refusal(client.get(f"/odds?open=all&operations={signs}"), 400)


def test_a_request_that_is_read_inside_another_keeps_its_own_bounds(box):
    def positions():
        assert box.legal_moves(board=12, open=[12], roll=12)["moves"]
        yield {"open": [5]}

    with pytest.raises(InvalidError, match=r"positions\[0\]\.open: Send tiles from 1 to 4"):
        box.evaluate(board=4, dice_set="2d2", positions=positions())
