"""Random requests get a documented answer, or the refusal that schemathesis_checks.py expects."""

import random
import sys
from collections import Counter
from contextlib import nullcontext

import jsonschema_rs
import pytest
import schemathesis
from schemathesis.core.failures import FailureGroup

from schemathesis_checks import Rules, Server, judge, size
from shutbox.game.catalogue import game_called
from tests.plain.rules import Game
from tests.support.servers import ROOT, succeed
from tests.support.specs import OPERATIONS, SPEC, closed, resolved

STEPS = [
    {"roll": 3, "tiles": [3]},
    {"dice": [1, 2], "tiles": [1, 2]},
    {"dice": [6, 6], "tiles": []},
    {"roll": 1, "dice_count": 1, "tiles": [1]},
    {"dice": [4, 1], "tiles": [1], "back_tiles": [4]},
    {"roll": 14, "tiles": []},
    {"roll": 3, "tiles": [1, 2, 0, 0]},
]
ENTRIES = [
    {"open": [1, 2, 3], "best_dice_count": 2, "best_moves": {"3": [1, 2]}},
    {"open": [1, 2], "best_dice_count": 1, "best_moves": {"3": [1, 2], "4": []}},
    {"open": [1], "best_dice_count": 1},
    {"open": [2], "best_dice_count": 2, "best_moves": {"2": [1]}},
    {"open": [1], "back_open": [4], "best_moves": {"5": [1]}, "back_best_moves": {"5": [4]}},
    {"open": "1 2 3", "move_3": "1 2", "move_4": ""},
    {"open": [1, 2, 3], "best_moves": {"1": [2], "3": [1, 1, 0, 0]}},
    {"open": [1, 2, 3], "roll": 3, "tiles": [1, 2]},
    {"open": [1], "tiles": [13]},
    {"": 0, "open": "1 2 3", " Move_3": "1 2", "_note": [13], "score": 6},
    {"open": "", "move_3": ""},
]
# Small games, and a few with stored tables, so that no request needs a long solve.
LIKELY = {
    "open": ["all", "none", "1,2", "1,2,3", "2,4", "1,3", "1,5,7", "2,2", "5,13", "1,0,3,0"],
    "shut": ["none", "all", "4-9", "1", "true,false,true,true"],
    "mask": [0, 7, 13, 600],
    "back_open": ["all", "2-4"],
    "back_shut": ["none", "1"],
    "back_mask": [15],
    "selected": ["1", "2,4"],
    "back_selected": ["none", "4"],
    "roll": [1, 3, 6, 7, 12, 13],
    "dice": [[1], [6], [1, 2], [3, 3], [6, 6], [7, 1], [1, 2, 2]],
    "variant": [
        "classic",
        "5-any_time-thai-count",
        "4-low_total-any-sum-2rows",
        "13-never-any-sum",
    ],
    "board": [3, 4, 4, 4, 9],
    "dice_set": ["2d6", "1d8", "2d4", "3d3"],
    "one_die_limit": [1, 5, 6],
    "operations": [["add"], ["subtract"], ["add", "multiply", "divide"]],
    "rows": [1, 2],
    "target": [0, 9],
    "payouts": ["0:10,1-4:2", "0-3:1.5,3:-1", "1:9999999999"],
    "players": [2, 3, 7],
    "scores": [[0], [7], [3, 7], [46, 1]],
    "totals": [[0, 0], [44, 45], [10, 46, 3]],
    "seat": [1, 2, 3],
    "skills": [[100, 60], [0, 50, 100]],
    "rounds_left": [1, 10],
    "until": [10, 45],
    "limit": [10, 45],
    "wins": [[0, 0], [1, 0, 1]],
    "wins_needed": [1, 2],
    "rivals": ["all", "1,2/3", "none", "0,1,1,0", "1,1", "1,2;3,4", "1;2"],
    "markers": [[1], [0, 2]],
    "format": ["json"],
    "steps": [[], *([step] for step in STEPS), STEPS[:2], STEPS[2:4]],
    "turns": [[{"steps": each}] * n for n in (1, 2) for each in ([], STEPS[:1], STEPS[2:3])],
    "positions": [*([entry] for entry in ENTRIES), ENTRIES[:3], ENTRIES[:1] * 2],
}
USUALLY_SENT = {"open": 0.9, "board": 0.7, "roll": 0.4, "dice": 0.4, "rounds_left": 0.5}
USUALLY_SENT |= {"rivals": 0.9, "otherwise": 0.5, "positions": 0.7}
RARELY_SENT = dict.fromkeys(["shut", "mask", "back_open", "back_shut", "back_mask"], 0.04)
TERMS = {  # each contest's own parameters, and those of them that it needs
    "round": ({"players", "scores", "shut_box", "ties"}, set()),
    "series": ({"wins_needed", "wins", "scores", "shut_box"}, {"wins_needed", "wins"}),
    "match": ({"totals", "seat", "rounds_left", "until", "shut_box"}, {"totals"}),
    "knockout": ({"totals", "seat", "limit", "out"}, {"totals"}),
}


@pytest.fixture(scope="module")
def asked(client):
    return Server(SPEC, lambda path, query: client.get(path, query_string=query).json)


def likely_value(name, schema, chance):
    schema = schema.get("oneOf", [schema])[0]
    ends = [schema[end] for end in ("minimum", "maximum") if end in schema]
    values = LIKELY.get(name) or schema.get("enum") or ends or [True]
    fitting = [value for value in values if not ends or ends[0] <= value <= ends[1]]
    return chance.choice(fitting)


def likely_query(schemas, required, chance):
    query = {
        name: likely_value(name, schema, chance)
        for name, schema in schemas.items()
        if name in required or chance.random() < (USUALLY_SENT | RARELY_SENT).get(name, 0.12)
    }
    if "contest" in query:  # another contest's parameter is a fault, and would be in nearly all
        own, needed = TERMS[query["contest"]]
        others = {name for terms, _ in TERMS.values() for name in terms} - own
        query = {name: query[name] for name in query if name not in others or chance.random() < 0.1}
        query |= {
            name: chance.choice(LIKELY[name]) for name in sorted(needed) if chance.random() < 0.9
        }
    if query.get("rows") == 2 or "2rows" in query.get("variant", ""):
        query = {"back_open": "all"} | query | {"board": 4}
    return query


def spelled(value):
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()


@pytest.mark.parametrize(
    ("method", "path"),
    [
        (method, path)
        for (method, path), operation in OPERATIONS.items()
        if "422" in operation["responses"] and "{id}" not in path and path != "/best-moves"
    ],
)
@pytest.mark.parametrize("answers", [8, pytest.param(30, marks=pytest.mark.exhaustive)])
def test_likely_requests(client, asked, method, path, answers):
    """Most of what schemathesis draws conflicts somewhere. These lie on both sides of each line."""
    operation, chance, statuses = resolved(OPERATIONS[method, path]), random.Random(1), Counter()
    if method == "POST":
        body = operation["requestBody"]["content"]["application/json"]["schema"]
        schemas, required = body["properties"], body.get("required", [])
    else:
        schemas = {each["name"]: each["schema"] for each in operation["parameters"]}
        required = [each["name"] for each in operation["parameters"] if each.get("required")]
    validators = {
        status: jsonschema_rs.validator_for(closed(next(iter(content.values()))["schema"]))
        for status in (200, 400, 422)
        for content in [operation["responses"][str(status)]["content"]]
    }
    while statuses[200] < answers or len(statuses) < len(validators):
        query = likely_query(schemas, required, chance)
        if method == "GET":
            query = {name: spelled(value) for name, value in query.items()}
        sent = {"query_string" if method == "GET" else "json": query}
        response = client.open(path, method=method, **sent)
        judge(asked, path, query, response.status_code)
        validators[response.status_code].validate(response.json)
        statuses[response.status_code] += 1
        assert statuses.total() < 5000, statuses


def test_a_number_past_either_bound_is_named_in_a_400(client):
    checked = 0
    for (method, path), operation in OPERATIONS.items():
        for each in resolved(operation.get("parameters", [])):
            if each["schema"].get("type") == "integer":
                for past in (each["schema"]["minimum"] - 1, each["schema"]["maximum"] + 1):
                    response = client.open(path, method=method, query_string={each["name"]: past})
                    assert response.status_code == 400
                    assert each["name"] in [fault["parameter"] for fault in response.json["errors"]]
                    checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    ("query", "status", "reason"),
    [
        ({"open": "1,9"}, 422, "no fault"),
        ({"open": "1,9"}, 400, "no fault"),
        ({"open": "1,10"}, 200, "no single position"),
        ({"open": "1,13"}, 422, "tile that the dice cannot total"),
        ({"open": "1,0,1"}, 200, "wrong length"),
    ],
)
def test_the_check_catches_a_wrong_refusal_and_a_wrong_answer(asked, query, status, reason):
    with pytest.raises(AssertionError, match=reason):
        judge(asked, "/odds", query, status)


@pytest.mark.parametrize(
    ("path", "query", "status", "reason"),
    [
        ("/review", {"steps": [{"roll": 3, "tiles": [1, 2]}]}, 422, "no fault"),
        ("/review", {"steps": [{"roll": 3, "tiles": [1, 3]}]}, 200, "illegal move"),
        ("/evaluate", {"open": [1, 2], "positions": []}, 200, "no choice of dice"),
        ("/odds", {"open": "1", "variant": "full_house", "board": 9}, 200, "conflicts"),
        ("/bot", {"open": "1", "board": 17, "dice_set": "3d6", "skill": 0}, 200, "large"),
    ],
)
def test_the_check_holds_each_route_to_what_the_server_says(asked, path, query, status, reason):
    with pytest.raises(AssertionError, match=reason):
        judge(asked, path, query, status)


@pytest.mark.parametrize(
    "game",
    [
        Game(6, "any_time", operations=("add", "subtract", "multiply", "divide")),
        Game(4, "any_time", rows=2),
        Game(5, "any_time", "max_two", dice_set="3d4", rows=2),
        Game(7, "any_time", "either_or_both"),
    ],
    ids=lambda game: game.id,
)
def test_the_service_measures_a_game_as_the_checks_do(asked, game):
    throws = {game.key(dice): dice for dice in game.allowed_throws(game.full)}
    pairs = [(tiles, dice) for tiles in game.positions() for dice in throws.values()]
    counted = len(pairs) + sum(len(game.legal_moves(*pair)) for pair in pairs)
    assert size(Rules.called(asked, game.id)) == counted
    assert game_called(game.id.replace("-", "_")).size == counted


@pytest.mark.parametrize(("line", "is_deserved"), [(4094, False), (4095, True)])
def test_the_contract_test_accepts_a_414_only_for_a_long_line(server, line, is_deserved):
    config = schemathesis.Config()  # the import above has registered the hooks already
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json", config=config)
    operation = schema["/odds"]["GET"]
    padding = line - len("GET /odds?open=all&_= HTTP/1.1")
    case = operation.Case(query={"open": "all", "_": "a" * padding})
    response = case.call()
    assert response.status_code == (414 if is_deserved else 200)

    def objects(*_):
        raise AssertionError("as the checks of valid and of invalid data do")

    response.status_code = 414
    with nullcontext() if is_deserved else pytest.raises(FailureGroup):
        case.validate_response(response, checks=[objects])


@pytest.mark.parametrize(
    "effort",
    [
        pytest.param(["--phases=fuzzing", "--max-examples=2"], id="sample"),
        pytest.param(  # all phases but the stateful one, since the service has no state
            ["--phases=examples,coverage,fuzzing", "--max-examples=15"],
            id="sweep",
            marks=pytest.mark.exhaustive,
        ),
    ],
)
def test_schemathesis_finds_no_fault(server, effort):
    """This is also the test of the example that users run against their own deployment."""
    options = ["--seed=1", "--generation-database=none", *effort]
    report = succeed(sys.executable, ROOT / "examples/contract_test.py", server.url, *options)
    assert f"Tested: {len(OPERATIONS) - 1}" in report  # all but /openapi.json itself
