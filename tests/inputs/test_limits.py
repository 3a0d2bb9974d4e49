"""Each limit that docs/api.md states lets its figure through, and refuses the next.

Those on time, on headers and on a batch's solves are in test_server_faults.py, test_bodies.py and
test_hints.py.
"""

from itertools import islice, permutations

import pytest

from shutbox.engine import solver
from shutbox.game import rules
from tests.support.helpers import refusal

HIGHEST_SCORE = 123456789101112
SMALL = {"board": 3, "open": "all"}
STUCK = {"steps": [{"roll": 12, "tiles": []}]}
SEATS = SMALL | {"totals": [0, 0]}


def zeros(count):
    return [0] * count


def longest_turn(steps):
    """All 20 tiles of two rows, one at a time, and then whatever is left of `steps`."""
    front = [{"dice": [tile], "tiles": [tile]} for tile in range(1, 11)]
    back = [{"dice": [tile], "tiles": [], "back_tiles": [tile]} for tile in range(1, 11)]
    return {"board": 10, "rows": 2, "dice_set": "1d10", "steps": (front + back + front)[:steps]}


def longest_match(turns):
    seats = {"totals": zeros(12), "rounds_left": 20}
    return SMALL | seats | {"contest": "match", "turns": [STUCK] * turns}


def prizes(count):
    return ",".join(f"{score}:1" for score in range(count))


def race(players):
    return SMALL | {"rivals": "/".join(["all"] * (players - 1))}


# The route, the parameter, its limit, and the query that has it at a given size.
LIMITS = [
    ("/odds", "open", 400, lambda n: {"open": "1,".ljust(n - 1) + "2"}),
    ("/odds", "target", HIGHEST_SCORE, lambda n: SMALL | {"target": n}),
    ("/odds", "payouts", 200, lambda n: SMALL | {"payouts": prizes(n)}),
    ("/odds", "payouts", 10**9, lambda n: SMALL | {"payouts": f"0:{n}"}),
    ("/odds", "payouts", 10**9, lambda n: SMALL | {"payouts": f"0:-{n}"}),
    ("/odds", "payouts", 6, lambda n: SMALL | {"payouts": f"0:0.{'1' * n}"}),
    ("/odds", "payouts", HIGHEST_SCORE, lambda n: SMALL | {"payouts": f"0-{n}:1"}),
    ("/best-moves", "queries", 1000, lambda n: {"queries": [SMALL | {"roll": 3}] * n}),
    ("/contests/review", "turns", 240, longest_match),
    ("/contests/round", "players", 12, lambda n: SMALL | {"players": n}),
    (
        "/contests/round",
        "scores",
        HIGHEST_SCORE,
        lambda n: {"variant": "12-never-any-digital", "open": [1], "scores": n},
    ),
    ("/contests/match", "totals", 12, lambda n: SMALL | {"totals": zeros(n), "rounds_left": 1}),
    (
        "/contests/match",
        "totals",
        HIGHEST_SCORE,
        lambda n: SMALL | {"totals": [0, n], "rounds_left": 1},
    ),
    ("/contests/match", "rounds_left", 20, lambda n: SEATS | {"rounds_left": n}),
    ("/contests/match", "until", 200, lambda n: SEATS | {"until": n}),
    ("/contests/knockout", "totals", 12, lambda n: SMALL | {"totals": zeros(n)}),
    ("/contests/knockout", "limit", 200, lambda n: SEATS | {"limit": n}),
    ("/contests/series", "wins", 6, lambda n: SMALL | {"wins": zeros(n), "wins_needed": 1}),
    ("/contests/series", "wins_needed", 10, lambda n: SMALL | {"wins": [0, 0], "wins_needed": n}),
    ("/contests/race", "rivals", 6, race),
    ("/contests/high-rollers", "markers", 9, lambda n: {"open": "all", "markers": [0, n]}),
]
POSTED = ("/best-moves", "/review", "/contests/review")


def ask(client, path, query):
    return client.post(path, json=query) if path in POSTED else client.get(path, query_string=query)


@pytest.mark.parametrize(
    ("path", "parameter", "limit", "query"),
    LIMITS,
    ids=[f"{path} {parameter} {limit}" for path, parameter, limit, _ in LIMITS],
)
def test_the_limit_is_answered_and_one_more_is_a_400(client, path, parameter, limit, query):
    within, past = (ask(client, path, query(size)) for size in (limit, limit + 1))
    assert within.status_code == 200, within.text
    refusal(past, 400)
    assert past.json["errors"][0]["parameter"] == parameter


def test_a_list_has_up_to_24_items(client):
    # No round has room for so many scores, but that is found only once they have been read.
    refusal(ask(client, "/contests/round", SMALL | {"scores": [1] * 24}), 422)
    assert "24" in refusal(ask(client, "/contests/round", SMALL | {"scores": [1] * 25}), 400)


def test_those_who_are_out_count_towards_a_races_six_players(client):
    out = {"stuck": "out", "scores": [1, 2]}
    assert ask(client, "/contests/race", race(4) | out).status_code == 200
    assert "6 players" in refusal(ask(client, "/contests/race", race(5) | out), 422)


def test_a_game_may_not_be_too_large(client):
    game = {"dice_set": "2d20", "operations": "add,multiply", "open": [1], "dice": [1, 2]}
    assert ask(client, "/legal-moves", game | {"board": 12}).status_code == 200
    assert "30,000" in refusal(ask(client, "/legal-moves", game | {"board": 14}), 422)
    large = {"board": 17, "dice_set": "3d6", "open": [1]}
    assert "6,000,000" in refusal(ask(client, "/strategies", large), 422)


def test_a_review_has_a_step_for_each_tile_of_the_largest_board(client):
    assert ask(client, "/review", longest_turn(20)).status_code == 200
    assert "already over" in refusal(ask(client, "/review", longest_turn(24)), 422)
    assert "24" in refusal(ask(client, "/review", longest_turn(25)), 400)


def test_a_big_boards_review_has_fewer_turns(client):
    # The game's size is 3,934,208, which goes 30 times into 120,000,000.
    stuck = {"steps": [{"roll": 18, "tiles": []}]}
    game = {"board": 16, "dice_set": "3d6", "open": [1], "contest": "round"}
    response = ask(client, "/contests/review", game | {"turns": [stuck] * 31})
    assert "30 turns" in refusal(response, 422)
    assert response.json["errors"][0]["parameter"] == "turns"


def test_a_steady_race_may_not_be_too_long_to_follow(client):
    slow = race(3) | {"board": 9, "dice_set": "3d20", "one_die": "never"}
    assert "2,600,000,000" in refusal(ask(client, "/contests/race", slow), 422)


def test_a_race_with_a_loose_player_needs_a_smaller_game(client):
    big = race(2) | {"variant": "15-any_time-any-sum-4d8", "board": 15, "skills": "100,99"}
    assert "up to 1,000,000" in refusal(ask(client, "/contests/race", big), 422)


def test_a_refusal_comes_before_any_solve(client, monkeypatch):
    monkeypatch.delattr(solver, "decide")
    monkeypatch.delattr(rules.BuiltIn, "edges")
    game, illegal = {"board": 11, "dice_set": "2d7"}, {"steps": [{"roll": 9, "tiles": [8]}]}
    assert "add up to 8" in refusal(ask(client, "/review", game | illegal), 422)
    turns = [{"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}] * 9 + [illegal]
    match = game | {"contest": "match", "totals": [0, 0], "rounds_left": 20, "turns": turns}
    assert "Turn 10" in refusal(ask(client, "/contests/review", match), 422)

    monkeypatch.delattr(rules.BuiltIn, "legal_moves")
    unbuilt = {"variant": "18-high_shut-any-sum-3d19", "open": [1], "dice": [1]}
    (result,) = ask(client, "/best-moves", {"queries": [unbuilt]}).json["results"]
    assert "not built" in result["error"]["detail"]


@pytest.mark.parametrize("path", POSTED)
def test_a_body_has_up_to_a_mebibyte(client, path):
    def post(size):
        return client.post(path, data="{}".ljust(size), content_type="application/json")

    assert "JSON" not in refusal(post(1 << 20), 400)
    refusal(post((1 << 20) + 1), 413)


def test_a_policy_may_be_larger_but_not_endless(client):
    policy = {
        "data": '{"otherwise": "most_tiles"}'.ljust(12 << 20),
        "content_type": "application/json",
    }
    assert client.post("/evaluate", **policy).status_code == 200
    promise = {"CONTENT_LENGTH": str((12 << 20) + 1)}
    refusal(client.post("/evaluate", **policy, environ_overrides=promise), 413)


@pytest.mark.parametrize(
    ("mark", "most"), [("{", 140_000), ("[", 500_000), (":", 650_000), (",", 1_200_000)]
)
def test_a_large_body_has_a_bounded_number_of_values(client, mark, most):
    def post(count):
        body = '{"otherwise": "most_tiles", "throws": "%s"}'
        body %= mark * (count - body.count(mark))
        return client.post("/evaluate", data=body.ljust(2 << 20), content_type="application/json")

    assert post(most).status_code == 200
    assert f"{most:,} of the character '{mark}'" in refusal(post(most + 1), 413)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_body_has_a_bounded_number_of_names(client, encoding):
    def post(count):
        names = ",".join(f'"\\"{name}" :"v{name}"' for name in range(count - 2))
        body = f'{{"otherwise": "most_tiles", "throws": {{{names}}}}}'.ljust(2 << 20)
        return client.post("/evaluate", data=body.encode(encoding), content_type="application/json")

    assert post(10_000).status_code == 200
    assert "10,000 different names" in refusal(post(10_001), 413)


def test_a_policy_has_a_bounded_number_of_different_moves(client):
    def post(count):
        moves = [*islice(permutations(range(1, 13), 5), count)]
        rows = (dict(enumerate(moves[first : first + 256])) for first in range(0, count, 256))
        positions = [{"open": [1], "best_moves": row} for row in rows]
        return client.post("/evaluate", json={"positions": positions})

    # These are no throws of the game, but that is found only once every move has been read.
    assert "not a throw" in refusal(post(65_536), 422)
    assert "65,536 different" in refusal(post(65_537), 400)
