"""Brings the mechanical parts of the spec into line with the app, and leaves the prose alone."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from marshmallow import RAISE

from service.app import make_app
from shutbox import __version__, questions
from shutbox.engine.library import Library
from shutbox.game.catalogue import in_words
from shutbox.game.rules import BuiltIn
from shutbox.inputs import fields, requests
from shutbox.inputs.declaring import Objects, Queries, Request
from shutbox.inputs.fields import Field
from spec import examples, values
from spec.values import NULL, Node, json_body, ref, resolved

Declared: TypeAlias = Mapping[str, Field[Any, Any]]

_RULES = {"OneDie": "one_die", "Moves": "moves", "Scoring": "scoring"}
_RENAMED = {requests.Download.parameters()["objective"].about: "TableObjective"}


def updated(written: Node, library: Library) -> Node:
    spec, app = copy.deepcopy(written), make_app(library)
    spec["info"]["version"] = __version__
    schemas = spec["components"]["schemas"]
    for name, shape in values.components().items():
        schemas[name] = shape | {"description": schemas[name]["description"]}
    for name, parameter in _RULES.items():
        schemas[name]["description"] = _with_each_rule(schemas[name]["description"], parameter)

    _write_queries(spec, app.extensions["parameters"])
    for question in questions.ALL:
        method, path = question.route.split()
        if method == "POST":
            _write_object(spec, json_body(spec, path)["schema"], question.request)
    examples.write(spec, app)
    return spec


def _with_each_rule(written: str, parameter: str) -> str:
    """The description's opening, then each choice in the rulebook's own words."""
    kind = requests.Rules.parameters()[parameter]
    assert isinstance(kind, fields.Choice)
    return written.split("- `")[0] + "".join(
        f"- `{name}`: {in_words(BuiltIn(**{parameter: rule}))[parameter]}\n"
        for name, rule in kind.choices.items()
    )


def _write_queries(spec: Node, routes: Mapping[tuple[str, str], Declared]) -> None:
    """A parameter that several routes share is a component."""
    gets = {path: declared for (method, path), declared in routes.items() if method == "GET"}
    uses = Counter(str(_in_query(*each)) for declared in gets.values() for each in declared.items())
    shared = {"Id": spec["components"]["parameters"]["Id"]}
    for path, declared in gets.items():
        operation = spec["paths"][path]["get"]
        written = [resolved(spec, each) for each in operation.get("parameters", [])]
        shown = {each["name"]: each["example"] for each in written if "example" in each}
        listed = [ref("Id", "parameters")] if "{id}" in path else []
        for name in _in_order(declared, (each["name"] for each in written)):
            parameter = declared[name]
            entry = _in_query(name, parameter)
            example = {"example": shown[name]} if name in shown else {}
            if uses[str(entry)] == 1:
                listed.append(entry | example)
                continue
            title = _RENAMED.get(parameter.about) or name.title().replace("_", "")
            if not entry.items() <= shared.setdefault(title, entry | example).items():
                raise ValueError(f"Two parameters would be called {title}: add one to _RENAMED.")
            listed.append(ref(title, "parameters"))
        if listed:
            operation["parameters"] = listed
    spec["components"]["parameters"] = shared


def _in_query(name: str, parameter: Field[Any, Any]) -> Node:
    schema = values.schema(parameter)
    is_array = isinstance(parameter, fields.Numbers | fields.Operations) or schema == ref(
        "PowerUps"
    )
    return {
        "name": name,
        "in": "query",
        **({"required": True} if parameter.required else {}),
        "description": _description(parameter),
        **({"explode": False} if is_array else {}),
        "schema": schema,
    }


def _write_object(spec: Node, reference: Node, request: type[Request]) -> None:
    schema, declared = resolved(spec, reference), request.parameters()
    names = _in_order(declared, schema.pop("properties", {}))
    required = [name for name in names if declared[name].required]
    prose = {"description": schema["description"]}
    schema.clear()
    schema |= {"type": "object", **prose, "additionalProperties": request().unknown != RAISE}
    schema |= {"required": required} if required else {}
    schema["properties"] = {name: _in_body(declared[name]) for name in names} | {
        name: {"description": "It is ignored.", "nullable": True} for name in request.ignored
    }
    for name, parameter in declared.items():
        if isinstance(parameter, Objects | Queries):
            item = parameter.item if isinstance(parameter, Objects) else requests.BestMove
            _write_object(spec, schema["properties"][name]["items"], item)


def _in_body(parameter: Field[Any, Any]) -> Node:
    """Null stands for a parameter that is left out."""
    schema = values.schema(parameter, in_body=True)
    prose = {"description": _description(parameter)}
    if "$ref" in schema:  # OpenAPI 3.0 ignores whatever stands beside one
        return schema if parameter.required else prose | {"oneOf": [schema, NULL]}
    return prose | schema | ({} if parameter.required else {"nullable": True})


def _description(parameter: Field[Any, Any]) -> str:
    default = parameter.load_default
    if parameter.required or default is None:
        return parameter.about
    spelled = ",".join(map(str, default)) if type(default) is tuple else str(default).lower()
    return f"{parameter.about} Default {f'`{spelled}`' if spelled else 'none'}."


def _in_order(declared: Declared, written: Iterable[str]) -> list[str]:
    """New names go last, because some generated clients take their arguments by position."""
    return [name for name in dict.fromkeys([*written, *declared]) if name in declared]
