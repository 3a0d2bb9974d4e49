"""Random requests get a documented answer, or the refusal that schemathesis_checks.py expects."""

import random
import sys
from collections import Counter
from contextlib import nullcontext

import jsonschema_rs
import pytest
import schemathesis
from schemathesis.core.failures import FailureGroup

from schemathesis_checks import KINDS, Rules, Server, judge, size
from shutbox.game import power_ups
from shutbox.game.catalogue import game_called
from shutbox.game.powered import Powered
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
SPENDING_STEPS = [
    {"dice": [6, 6], "tiles": [], "spends": "life"},
    {"dice": [1, 2], "tiles": [], "spends": "life"},
    {"dice": [1, 2], "tiles": [], "spends": "rethrow"},
    {"dice": [1, 2], "tiles": [2], "spends": "nudge"},
    {"dice": [1, 2], "tiles": [3], "spends": "wild"},
    {"roll": 3, "tiles": [1], "spends": "wild"},
]
HOLDING_ENTRIES = [
    {"open": [1, 2], "held": ["life"], "best_moves": {"4": []}, "best_spends": {"4": "life"}},
    {"open": [1, 2], "held": ["life"], "best_moves": {"3": [1, 2]}, "best_spends": {"3": None}},
    {"open": [1, 2], "held": [], "best_spends": {"4": "life"}},
    {"open": [], "held": ["life"]},
    {"open": [], "held": []},
    {"open": "1 2", "held": "wild", "move_3": "2", "spends_3": "wild", "spends_4": ""},
    {"open": "1 2", "held": "", "move_3": "1 2", "ranked_spends": {}},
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
        "4-never-any-sum-wild_life",
        "classic-life",
    ],
    "board": [3, 4, 4, 4, 9],
    "dice_set": ["2d6", "1d8", "2d4", "3d3"],
    "one_die_limit": [1, 5, 6],
    "operations": [["add"], ["subtract"], ["add", "multiply", "divide"]],
    "rows": [1, 2],
    "power_ups": [[], ["life"], ["wild", "life"], ["life", "life", "wild"], ["nudge"], [*KINDS]],
    "held": ["all", "all", "all", "none", "life", "wild,life", "life,life"],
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
WITH_POWER_UPS = {
    "steps": [*([step] for step in SPENDING_STEPS), SPENDING_STEPS[:1] * 2, SPENDING_STEPS[2:4]],
    "turns": [[{"steps": [step]}] for step in SPENDING_STEPS],
    "positions": [
        *([entry] for entry in HOLDING_ENTRIES),
        HOLDING_ENTRIES[2:5],
        HOLDING_ENTRIES[3:],
    ],
}
REFUSE_POWER_UPS = {f"/contests/{name}" for name in ("long-game", "race", "duel", "high-rollers")}
USUALLY_SENT = {"open": 0.9, "board": 0.7, "roll": 0.4, "dice": 0.4, "rounds_left": 0.5}
USUALLY_SENT |= {"power_ups": 0.4, "rivals": 0.9, "otherwise": 0.5, "positions": 0.7}
RARELY_SENT = dict.fromkeys(["shut", "mask", "back_open", "back_shut", "back_mask", "held"], 0.04)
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
    if query.get("power_ups") or "life" in query.get("variant", ""):
        if "variant" not in query:
            query["board"] = chance.choice([3, 4])
        for name, values in WITH_POWER_UPS.items():
            if name in query and chance.random() < 0.8:
                query[name] = chance.choice(values)
        if "open" in query and chance.random() < 0.9:
            query["held"] = chance.choice(LIKELY["held"])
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
    wanted = Counter(plain=answers, powered=0 if path in REFUSE_POWER_UPS else answers)
    while +wanted or len(statuses) < len(validators):
        query = likely_query(schemas, required, chance)
        if method == "GET":
            query = {name: spelled(value) for name, value in query.items()}
        sent = {"query_string" if method == "GET" else "json": query}
        response = client.open(path, method=method, **sent)
        judge(asked, path, query, response.status_code)
        validators[response.status_code].validate(response.json)
        statuses[response.status_code] += 1
        if response.status_code == 200:
            wanted["powered" if '"held"' in response.text else "plain"] -= 1
        assert statuses.total() < 5000, (statuses, wanted)


@pytest.mark.parametrize("ending", ["", "/table.json", "/table.csv", "/table.npz"])
@pytest.mark.parametrize(
    ("variant", "sent", "status"),
    [
        ("3-never-any-sum", ",".join(KINDS), 200),
        ("3-never-any-sum-wild_life", "life,wild", 200),
        ("3-never-any-sum-wild_life", "life", 422),
        ("3-never-any-sum-life", "none", 422),
        ("3-never-any-sum-3d4", "nudge", 422),
        ("double_shutter", "life", 422),
        ("full_house", ",".join(KINDS), 422),
    ],
)
def test_a_games_page_and_downloads_take_power_ups(client, asked, ending, variant, sent, status):
    path, query = "/variants/{id}" + ending, {"power_ups": sent}
    query |= dict.fromkeys(["ranked", "explain", "exact"], "true") if "json" in ending else {}
    response = client.get(path.format(id=variant), query_string=query)
    assert response.status_code == status
    judge(asked, path, query | {"variant": variant}, status)
    if response.is_json:
        content = resolved(OPERATIONS["GET", path])["responses"][str(status)]["content"]
        jsonschema_rs.validate(closed(content[response.mimetype]["schema"]), response.json)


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
        ({"open": "1", "variant": "classic", "power_ups": "life", "held": "all"}, 422, "no fault"),
        ({"open": "1", "variant": "classic-life"}, 200, "no single position"),
        ({"open": "1", "power_ups": "life", "held": "life,life"}, 200, "no single position"),
        ({"open": "1", "held": "none"}, 200, "no single position"),
        ({"open": "1", "variant": "full_house-life_rethrow_nudge_wild"}, 200, "large game"),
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
        ("/review", {"power_ups": ["life"], "steps": SPENDING_STEPS[1:2]}, 200, "illegal move"),
        ("/review", {"power_ups": KINDS, "steps": SPENDING_STEPS[2:4]}, 422, "no fault"),
        ("/review", {"power_ups": KINDS, "steps": SPENDING_STEPS[2:3] * 2}, 200, "illegal move"),
        ("/contests/duel", {"open": "1", "power_ups": "life", "held": "all"}, 200, "power-ups"),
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


@pytest.mark.parametrize("names", [("life", "life", "wild"), ("rethrow",), KINDS], ids="_".join)
@pytest.mark.parametrize(
    "plain",
    [
        "9-high_shut-any-sum",
        "7-never-max_two-sum-2d4-subtract_multiply_divide",
        "5-any_time-any-sum-1d8",
        "7-never-match_dice-sum",
        "5-never-thai-sum",
        "8-never-either_or_both-sum",
    ],
)
def test_the_service_measures_power_ups_as_the_checks_do(asked, plain, names):
    assert (*power_ups.KINDS,) == KINDS
    game = Powered(game_called(plain.replace("-", "_")), names)
    assert size(Rules.called(asked, game.id)) == game.size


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
