"""The edges of the one-player routes."""

import pytest

from shutbox.answering import hints
from tests.support.helpers import refusal


def test_no_legal_move_is_an_ordinary_answer(get):
    hint = get("/best-move?open=1,9&roll=5")
    assert (hint["turn_over"], hint["best"], hint["moves"], hint["score"]) == (True, None, [], 10)


@pytest.mark.parametrize(
    "throw", ["roll=1&one_die=never", "roll=12&one_die=low_total_forced", "roll=4&moves=thai"]
)
@pytest.mark.parametrize("route", ["/best-move", "/legal-moves", "/contests/round"])
def test_a_shut_box_takes_any_throw(get, route, throw):
    answer = get(f"{route}?open=none&{throw}")
    assert (answer["turn_over"], answer["moves"]) == (True, [])


def test_strategies_on_a_shut_box_with_a_bare_roll(get):
    entries = get("/strategies?open=none&roll=4&moves=thai")["strategies"]
    assert {(entry["tiles"], entry["shut_probability"]) for entry in entries} == {(None, 1)}


def test_selected_narrows_the_moves_but_does_not_end_the_turn(get):
    narrowed = get("/legal-moves?open=all&roll=8&selected=1,3")
    assert [move["tiles"] for move in narrowed["moves"]] == [[1, 3, 4]]
    assert narrowed["playable_tiles"] == [1, 3, 4]
    none_left = get("/legal-moves?open=all&roll=8&selected=9")
    assert (none_left["moves"], none_left["turn_over"]) == ([], False)


def test_the_median_is_decided_exactly(get):
    # With 1, 2 open and one die, a score of 2 or less has a chance of exactly 1/2.
    answer = get("/score-distribution?open=1,2&exact=true")
    assert answer["distribution"][2]["exact"]["cumulative"] == "1/2"
    assert answer["median"] == 2


def test_variants_are_listed_and_filtered(get):
    assert len({entry["id"] for entry in get("/variants")["variants"]}) == 864
    some = get("/variants?board=10&moves=thai")["variants"]
    assert len(some) == 18
    assert {(entry["board"], entry["moves"]) for entry in some} == {(10, "thai")}


def test_a_batch_answers_each_query_as_the_single_route_does(client):
    queries = [
        {"open": [1, 2, 5, 9], "roll": 8, "exact": True},
        {"shut": "none", "dice": [6, 6], "variant": "12-never-thai-digital", "target": 99},
        {"open": [1, 11], "roll": 12},
        {"open": [1], "rol": 1},
    ]
    results = client.post("/best-moves", json={"queries": [*queries, 7]}).json["results"]
    singles = [client.get("/best-move", query_string=query) for query in queries]
    assert [single.status_code for single in singles] == [200, 200, 422, 400]
    assert results[:4] == [s.json if s.status_code == 200 else {"error": s.json} for s in singles]
    assert results[4]["error"]["detail"].startswith("query: Send an object")


def test_batch_limits(client):
    def post(queries):
        return client.post("/best-moves", json={"queries": queries})

    assert post([]).json == {"results": []}
    assert len(post([{"open": "all", "roll": 9}] * 1000).json["results"]) == 1000
    assert "1000" in refusal(post([{}] * 1001), 400)

    aimed = [{"open": "1-4", "roll": 9, "target": n} for n in range(32)]
    assert post(aimed + [query | {"board": 12} for query in aimed]).status_code == 200
    assert "32" in refusal(post([*aimed, aimed[0] | {"scoring": "count"}]), 422)
    large = [query | {"board": 16, "dice_set": "3d6"} for query in aimed[:16]]
    assert "20,000,000" in refusal(post(large), 422)


def test_a_batch_lists_only_so_many_moves(client, monkeypatch):
    richest = {"variant": "classroom", "open": "all", "dice": [6, 6]}
    assert len(client.get("/best-move", query_string=richest).json["moves"]) == 137
    monkeypatch.setattr(hints, "MAX_BATCH_MOVES", 2 * 137)
    assert client.post("/best-moves", json={"queries": [richest] * 2}).status_code == 200
    refused = client.post("/best-moves", json={"queries": [richest] * 3})
    assert "411 legal moves" in refusal(refused, 422)
