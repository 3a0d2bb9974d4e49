"""openapi.yaml and shutbox/parameters.py against the code. Nothing here needs a server."""

import re
import types
import typing
from fractions import Fraction

import jsonschema_rs
import pytest

import shutbox
from shutbox import answers, questions
from shutbox.answering import contests, hints
from shutbox.engine.library import Library
from shutbox.game.game import MAX_SIZE
from shutbox.game.rules import MAX_MOVES
from spec import examples, keywords, layout
from spec.updating import updated
from tests.support.servers import BIN, ROOT, succeed
from tests.support.specs import OPERATIONS, SPEC, closed, resolved

STALE = "Run make docs, and commit what it writes."


def test_the_spec_has_the_declared_parameters_and_the_live_examples(tables):
    written = layout.text(updated(SPEC, tables))
    assert (ROOT / "openapi.yaml").read_text().splitlines() == written.splitlines(), STALE


def test_the_python_keywords_are_the_declared_parameters():
    assert (ROOT / "shutbox/parameters.py").read_text() == keywords.module(), STALE


def test_the_routes_are_the_same_on_both_sides(client):
    rules = client.application.url_map.iter_rules()
    served = {(m, rule.endpoint) for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}
    assert served == OPERATIONS.keys()
    assert all({"412", "503"} <= each["responses"].keys() for each in OPERATIONS.values())


def test_the_spec_is_served_and_has_the_version_of_the_package(client, get):
    assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
    assert get("/openapi.json") == SPEC
    assert SPEC["info"]["version"] == shutbox.__version__


def test_the_examples_do_not_depend_on_a_machines_own_tables(large_tables, monkeypatch):
    monkeypatch.setattr(Library, "digest", "0" * 64)
    assert updated(SPEC, Library(large_tables)) == SPEC


@pytest.mark.parametrize("route", OPERATIONS, ids=" ".join)
def test_every_answer_problem_and_header_has_an_example_that_fits_its_schema(route):
    def shown(part):
        alone = [{"value": part["example"]}] if "example" in part else []
        return [*part.get("examples", {}).values(), *alone]

    operation, sent = resolved(OPERATIONS[route]), []
    for response in operation["responses"].values():
        sent += [*response.get("content", {}).values(), *response.get("headers", {}).values()]
    assert [part for part in sent if not shown(part)] == []
    bodies = operation.get("requestBody", {}).get("content", {}).values()
    for part in [*sent, *bodies, *operation.get("parameters", [])]:
        for example in shown(part):
            jsonschema_rs.validate(closed(part["schema"]), example["value"])


def test_a_shared_headers_example_is_true_of_each_answer(client):
    for operation in resolved([*OPERATIONS.values()]):
        answer = operation["responses"]["200"]
        shown = {name: header["example"] for name, header in answer.get("headers", {}).items()}
        if shown:
            assert re.fullmatch('"[0-9a-f]{24}"', shown.pop("ETag"))
            example, *_ = next(iter(answer["content"].values()))["examples"].values()
            live = client.get(example["summary"].removeprefix("GET "))
            assert shown == {name: live.headers[name] for name in shown}


def test_an_example_must_get_its_own_status(client):
    with pytest.raises(ValueError, match="example of 422, but gets 200"):
        examples.ask(SPEC, client.application, "GET /odds?open=all", "422")


def test_every_choice_is_explained():
    for name, schema in SPEC["components"]["schemas"].items():
        for choice in schema.get("enum", []):
            assert f"`{choice}`" in schema["description"], name


def test_the_limits_in_prose_are_those_of_the_code():
    limits = {
        "Unanswerable": [MAX_SIZE, MAX_MOVES],
        "/best-moves": [hints.MAX_BATCH_SOLVES, hints.MAX_BATCH_SIZE, hints.MAX_BATCH_POWERED],
        "/contests/review": [contests.MAX_REVIEW_SIZE],
    }
    described = SPEC["components"]["responses"] | {p: o for (_, p), o in OPERATIONS.items()}
    for name, numbers in limits.items():
        for number in numbers:
            assert f" {number:,}" in described[name]["description"]
            assert f" {number:,}" in (ROOT / "docs/api.md").read_text()


JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", Fraction: "string"}
ONLY_IN_HTTP = {answers.VariantDetail: {"tables"}}
# Python shares these with answers that may have no throw or no objective.
LOOSER_IN_PYTHON = {"roll", "objective"}


def check_type(hint, said, where, move):
    """A Python type is that of its schema, all the way down. `move` stands for `AnyMove`."""
    hint = move if hint is answers.AnyMove else hint
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    is_union = origin in (typing.Union, types.UnionType)
    assert jsonschema_rs.is_valid(closed(said), None) == (types.NoneType in arguments), where
    if is_union:
        options = [each for each in said.get("oneOf", [said]) if each.get("enum") != [None]]
        kinds = [each for each in arguments if each is not types.NoneType]
        assert len(kinds) == len(options), where
        for kind, option in zip(kinds, options, strict=True):
            check_type(kind, option | {"nullable": False}, where, move)
    elif typing.is_typeddict(origin):
        fields, extra = typing.get_type_hints(origin), ONLY_IN_HTTP.get(hint, set())
        never_exact = {"exact"} if move is answers.ContestMove else set()
        names = fields.keys() - never_exact
        assert names | extra == said["properties"].keys() - never_exact, where
        required = set(said.get("required", [])) - extra
        assert required - LOOSER_IN_PYTHON <= origin.__required_keys__ <= required, where
        for name in names:
            check_type(fields[name], said["properties"][name], f"{where}.{name}", move)
    elif origin in (list, tuple):
        assert said["type"] == "array", where
        check_type(arguments[0], said["items"], f"{where}[]", move)
    elif origin is dict:
        assert said["type"] == "object", where
        for inner in said.get("properties", {}).values() or [said["additionalProperties"]]:
            check_type(arguments[1], inner, f"{where}[]", move)
    elif origin is typing.Literal:
        assert said["enum"] == [*arguments], where
    else:
        assert said["type"] == JSON_TYPES[hint], where


@pytest.mark.parametrize(
    "question", [q for q in questions.ALL if q is not questions.BEST_MOVES], ids=lambda q: q.name
)
def test_a_method_takes_its_request_and_gives_the_answer_of_the_spec(question):
    signature = typing.get_type_hints(getattr(shutbox.Tablebase, question.name))
    response = resolved(OPERATIONS[tuple(question.route.split())])["responses"]["200"]
    said = response["content"]["application/json"]["schema"]
    move = answers.ContestMove if "/contests/" in question.route else answers.Move
    check_type(signature["return"], said, question.name, move)
    assert typing.get_args(signature["query"])[0].__name__ == question.request.__name__


MISSPELLED = """\
import shutbox
from shutbox import answers
from shutbox.inputs.contest_requests import Match

def misspell(box: shutbox.Tablebase, request: Match) -> answers.Throw:
    box.match(open="all", totals=[0, 0], rounds_left=request.seat)["win_probability"]
    box.match(open="all", totals=[0, 0], round_left=3)  # wrong
    box.match(open="all", totals=[0, 0], rounds_left="three")  # wrong
    box.match(open="all")  # wrong
    box.odds(open="all")["shut_probabilty"]  # wrong
    request.round_left  # wrong
    request.rounds_left + 1  # wrong
    return {"rol": 8}  # wrong
"""


def test_mypy_rejects_a_misspelled_keyword_field_or_key(tmp_path):
    (tmp_path / "use.py").write_text(MISSPELLED)
    mypy = f"{BIN / 'mypy'} --no-error-summary {tmp_path / 'use.py'} || true"
    refused = re.findall(r"use\.py:(\d+): error", succeed("sh", "-c", mypy, cwd=ROOT))
    wrong = {n for n, line in enumerate(MISSPELLED.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, refused)) == wrong
