"""Tying a path to the schema of its parameters."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import NotFound

from service.http import parsing
from shutbox.errors import Fault, InvalidError
from shutbox.inputs.schemas import OneVariant, Parameters, Query

_PATH_SCHEMA = OneVariant()


def bind(
    app: Flask,
    path: str,
    schema: Parameters,
    respond: Callable[[Query], Response],
    method: str = "GET",
) -> None:
    """Serve `path`, written as in the spec. An `{id}` in it is the parameter `variant`."""

    def view(**in_path: str) -> Response:
        given: Any
        if method == "POST":
            given = parsing.json_body(request)
        else:
            given = parsing.query_parameters(request.environ.get("QUERY_STRING", ""), schema)
        if in_path:
            given = _with_variant(given, in_path["id"])
        return respond(schema.read(given))

    app.add_url_rule(path.replace("{id}", "<id>"), path, view, methods=[method])
    app.extensions.setdefault("schemas", {})[method, path] = schema  # for the contract tests


def _with_variant(given: Query, variant_id: str) -> Query:
    try:
        _PATH_SCHEMA.read({"variant": variant_id})
    except InvalidError as error:
        raise NotFound(f"There is no such variant. {error.faults[0].detail}") from None
    if "variant" in given:
        raise InvalidError(Fault("variant", "The path names the variant already. Leave it out."))
    return given | {"variant": variant_id}
