"""Positions as apps hold them: masks, and rows of flags."""

import pytest

from tests.plain.rules import back, front, mask
from tests.support.helpers import at, both_rows, refusal
from tests.support.samples import games, random_position


def spellings(row, board):
    """Each (parameter, value) that means these open tiles."""
    yield "mask", mask(row)
    for name, is_open in [("open", True), ("shut", False)]:
        listed = {tile: (tile in row) == is_open for tile in range(1, board + 1)}
        yield name, [*listed.values()]
        yield name, [*map(int, listed.values())]
        yield name, [tile * flag for tile, flag in listed.items()]
        yield name, ",".join(map(str, listed.values())).lower()
        yield name, str([*listed.values()])


@games(25, largest=8)
def test_every_spelling_of_a_position_gets_the_same_answer(box, game, chance):
    for tiles in [(), game.full, random_position(chance, game)]:
        clean = box.odds(**at(game, tiles))
        backs = [*spellings(back(tiles), game.board)]
        for name, value in spellings(front(tiles), game.board):
            back_name, back_value = chance.choice(backs)
            twin = {f"back_{back_name}": back_value} if game.rows == 2 else {}
            assert box.odds(variant=game.id, **{name: value}, **twin) == clean
        assert both_rows(clean, "open") == tiles


@pytest.mark.parametrize(
    "route",
    [
        "/best-move?roll=2&",
        "/legal-moves?roll=2&",
        "/odds?",
        "/score-distribution?",
        "/strategies?",
        "/bot?skill=5&",
        "/contests/round?",
        "/contests/match?totals=0,0&rounds_left=1&",
        "/contests/knockout?totals=0,0&",
        "/contests/long-game?",
        "/contests/series?wins=0,0&wins_needed=1&",
        "/contests/race?rivals=1,2&",
        "/contests/duel?",
        "/contests/high-rollers?",
    ],
)
def test_every_route_takes_them(get, route):
    clean = get(f"{route}open=1,3,4")
    for position in ("mask=13", "open=1,0,1,1,0,0,0,0,0", "shut=0+2+0+0+5+6+7+8+9"):
        assert get(route + position) == clean


def test_what_real_apps_send(client, get):
    best = get("/best-move?mask=7&roll=2")["best"]
    assert (best["tiles"], best["leaves"]) == ([2], [1, 3])
    assert get("/odds?board=10&open=1+2+3+0+5+6+0+8+9+0")["open"] == [1, 2, 3, 5, 6, 8, 9]
    query = {"shut": [True, True, *[False] * 6, True], "roll": 7}
    (hint,) = client.post("/best-moves", json={"queries": [query]}).json["results"]
    assert hint["open"] == [3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("query", "status", "says"),
    [
        ("open=1,0,1", 400, ["3", "9"]),
        ("board=4&shut=true,true,true,true,true", 400, ["5", "4"]),
        ("board=3&open=2,0,3", 400, ["open"]),
        ("board=3&open=1,1,0,3", 400, ["open"]),
        ("board=4&open=1,1,0,4", 400, ["open"]),
        ("board=3&open=true,0,3", 400, ["open"]),
        ("board=3&open=true,,false,true", 400, ["open"]),
        ("open=-234-678-", 400, ["mask", "true"]),
        ("open=1,1", 422, ["twice"]),
        ("mask=-1", 400, ["mask"]),
        ("mask=16777216", 400, ["mask"]),
        ("mask=512", 422, ["mask", "board"]),
        ("mask=7&open=1,2,3", 422, ["mask", "open"]),
        ("mask=7&shut=4-9", 422, ["mask", "shut"]),
    ],
)
def test_what_could_be_misread_is_refused(client, query, status, says):
    detail = refusal(client.get(f"/odds?{query}"), status)
    assert all(word in detail for word in says), detail


def test_an_object_of_flags_is_refused_with_the_spellings_that_work(client):
    body = {"open": {"1": True, "2": False}, "steps": []}
    assert "mask" in refusal(client.post("/review", json=body), 400)
