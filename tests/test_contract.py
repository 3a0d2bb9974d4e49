"""openapi.yaml against the code."""

import json
import random
import re
import subprocess
import sys
import typing

import jsonschema_rs
import pytest
import yaml

import shutbox
from schemathesis_checks import judge
from shutbox import answers
from shutbox.inputs import fields, schemas
from tests.servers import ROOT

SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text())
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
}
PAGES = {("GET", "/"), ("GET", "/docs"), ("GET", "/static/{name}")}


def resolved(node):
    """With every reference replaced by what it refers to, and every allOf merged."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SPEC["components"][kind][name])
    merged = {name: resolved(value) for name, value in node.items() if name != "allOf"}
    for part in resolved(node.get("allOf", [])):
        for name, value in part.items():
            if name == "properties":
                value = merged.get(name, {}) | value
            elif name == "required":
                value = merged.get(name, []) + value
            merged[name] = value
    return merged


def closed(schema):
    """As a JSON Schema that refuses undocumented fields. The spec leaves room for new ones."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {name: closed(value) for name, value in schema.items()}
    if "properties" in strict:
        strict.setdefault("additionalProperties", False)
    return {"anyOf": [{"type": "null"}, strict]} if schema.get("nullable") else strict


def examples():
    for (_, path), operation in OPERATIONS.items():
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        for status, response in resolved(operation["responses"]).items():
            for media_type, content in response.get("content", {}).items():
                for example in content.get("examples", {}).values():
                    yield pytest.param(
                        example,
                        body.get("example"),
                        int(status),
                        media_type,
                        content["schema"],
                        id=f"{path} {example['summary']}",
                    )


@pytest.mark.parametrize(("example", "body", "status", "media_type", "schema"), list(examples()))
def test_every_example_is_the_live_answer(client, example, body, status, media_type, schema):
    method, address = example["summary"].split()
    response = client.open(address, method=method, json=body if method == "POST" else None)
    assert (response.status_code, response.mimetype) == (status, media_type)
    live = response.json if response.is_json else response.text
    if address.startswith("/contests/") and status == 200:
        # Floats differ in their last bits between processors.
        to_11_places = {"parse_float": lambda text: pytest.approx(float(text), abs=1e-11)}
        assert live == json.loads(json.dumps(example["value"]), **to_11_places)
    else:
        assert live == example["value"]
    jsonschema_rs.validate(closed(schema), live)


def test_the_routes_are_the_same_on_both_sides(client):
    rules = client.application.url_map.iter_rules()
    served = {(m, rule.endpoint) for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}
    assert served == OPERATIONS.keys()


def check_parameters(documented, required, schema):
    assert documented.keys() == schema.fields.keys()
    assert set(required) == {name for name, field in schema.fields.items() if field.required}
    for name, field in schema.fields.items():
        said, *_ = documented[name].get("oneOf", [documented[name]])  # the other is null
        if isinstance(field, fields.Whole):
            assert (said["minimum"], said["maximum"]) == (field.allowed[0], field.allowed[-1])
        elif isinstance(field, fields.Flag):
            assert said["type"] == "boolean"
        elif isinstance(field, fields.Choice) and "pattern" in said:
            assert all(re.search(said["pattern"], choice) for choice in field.choices)
        elif isinstance(field, fields.Choice):
            assert set(said["enum"]) == field.choices.keys()
        elif isinstance(field, fields.Numbers):
            lengths, items = field.lengths, said["items"]
            assert (said.get("minItems", 0), said["maxItems"]) == (lengths[0], lengths[-1])
            assert (items["minimum"], items["maximum"]) == (field.allowed[0], field.allowed[-1])
        elif isinstance(field, schemas.Objects):
            assert said["maxItems"] == field.most
            check_object(said["items"], field.schema or schemas.BestMove())


def check_object(said, schema):
    check_parameters(said["properties"], said.get("required", []), schema)


@pytest.mark.parametrize("key", sorted(OPERATIONS.keys() - PAGES), ids=" ".join)
def test_the_parameters_and_their_limits_are_the_same_on_both_sides(client, key):
    operation, schema = resolved(OPERATIONS[key]), client.application.extensions["schemas"][key]
    if "requestBody" in operation:
        check_object(operation["requestBody"]["content"]["application/json"]["schema"], schema)
    else:
        listed = operation.get("parameters", [])
        documented = {p["name"]: p["schema"] for p in listed if p["in"] == "query"}
        required = [p["name"] for p in listed if p.get("required") and p["in"] == "query"]
        check_parameters(documented, required, schema)
        assert all(p.get("description") or p["schema"].get("description") for p in listed)


@pytest.mark.parametrize("name", ["Variant", "Board", "OneDie", "Moves", "Scoring", "Objective"])
def test_defaults_that_could_conflict_are_only_in_prose(name):
    assert "default" not in resolved(SPEC["components"]["parameters"][name])["schema"]


def check_shape(hint, said):
    """A Python type of an answer has the fields of its schema, all the way down."""
    if typing.is_typeddict(hint):
        (said,) = [option for option in said.get("oneOf", [said]) if "properties" in option]
        hints = typing.get_type_hints(hint)
        only_in_http = {"tables"} if hint is answers.VariantDetail else set()
        assert hints.keys() | only_in_http == said["properties"].keys()
        assert hint.__required_keys__ <= set(said["required"])
        for name, inner in hints.items():
            check_shape(inner, said["properties"][name])
    elif typing.get_origin(hint) is list:
        check_shape(typing.get_args(hint)[0], said["items"])
    elif type(None) in typing.get_args(hint):
        assert jsonschema_rs.is_valid(closed(said), None)
        check_shape(typing.get_args(hint)[0], said)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("best_move", "/best-move"),
        ("legal_moves", "/legal-moves"),
        ("odds", "/odds"),
        ("score_distribution", "/score-distribution"),
        ("strategies", "/strategies"),
        ("review", "/review"),
        ("variants", "/variants"),
        ("variant", "/variants/{id}"),
        ("table", "/variants/{id}/table.json"),
        ("round", "/contests/round"),
        ("match", "/contests/match"),
        ("knockout", "/contests/knockout"),
        ("long_game", "/contests/long-game"),
    ],
)
def test_the_python_types_are_those_of_the_spec(method, path):
    hints = typing.get_type_hints(getattr(shutbox.Tablebase, method))
    (operation,) = resolved(SPEC["paths"][path]).values()
    check_shape(
        hints["return"], operation["responses"]["200"]["content"]["application/json"]["schema"]
    )

    (keywords,) = typing.get_args(hints["query"])
    schema = getattr(schemas, keywords.__name__)()
    assert typing.get_type_hints(keywords).keys() == schema.fields.keys()


def test_the_spec_is_served_and_has_the_version_of_the_package(client, get):
    assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
    assert get("/openapi.json") == SPEC
    assert SPEC["info"]["version"] == shutbox.__version__


LIKELY = {
    "open": ["all", "none", "1,2", "1,2,3", "2,4,6", "1,5,7", "3-9", "2,2", "5,11"],
    "shut": ["none", "all", "4-9", "1"],
    "selected": ["1", "2,4"],
    "roll": [1, 3, 6, 7, 12],
    "dice": ["1", "6", "1,2", "3,3", "6,6"],
    "variant": ["9-high_shut-any-sum", "12-any_time-thai-count"],
    "board": [3, 9, 10, 12],
    "target": [0, 9],
    "players": [2, 3, 7],
    "scores": ["0", "7", "7,21", "46,1"],
    "totals": ["0,0", "44,45", "10,46,3"],
    "seat": [1, 2, 3],
    "rounds_left": [1, 10],
    "until": [10, 45],
    "limit": [10, 45],
    "exact": ["true"],
    "format": ["json"],
}
USUALLY_SENT = {"open": 0.9, "totals": 1, "roll": 0.5, "dice": 0.4, "rounds_left": 0.6}


@pytest.mark.parametrize(
    "path",
    [
        path
        for method, path in OPERATIONS
        if "422" in OPERATIONS[method, path]["responses"] and method == "GET"
    ],
)
def test_likely_queries_get_a_documented_answer_or_a_deserved_422(client, path):
    """Most of what schemathesis draws conflicts somewhere. These lie on both sides of the line."""
    operation, chance, statuses = resolved(OPERATIONS["GET", path]), random.Random(1), []
    for _ in range(400):
        query = {
            p["name"]: str(chance.choice(LIKELY.get(p["name"]) or p["schema"]["enum"]))
            for p in operation["parameters"]
            if chance.random() < USUALLY_SENT.get(p["name"], 0.2)
        }
        response = client.get(path, query_string=query)
        judge(path, query, response.status_code)
        said = operation["responses"][str(response.status_code)]["content"][response.mimetype]
        jsonschema_rs.validate(closed(said["schema"]), response.json)
        statuses.append(response.status_code)
    assert set(statuses) == {200, 422}
    assert statuses.count(200) > 40


def test_the_422_check_catches_a_wrong_refusal_and_a_wrong_answer():
    with pytest.raises(AssertionError, match="no fault"):
        judge("/odds", {"open": "1,9"}, 422)
    with pytest.raises(AssertionError, match="not on the board"):
        judge("/odds", {"open": "1,10"}, 200)


def test_schemathesis_finds_no_fault(server):
    """This is also the test of the example that users run against their own deployment."""
    command = [sys.executable, ROOT / "examples/contract_test.py", server.url]
    result = subprocess.run([*command, "--seed=1", "--max-examples=60"], capture_output=True)
    assert result.returncode == 0, result.stdout.decode() + result.stderr.decode()
