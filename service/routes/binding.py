"""Tying a route to the request that it reads."""

from collections.abc import Callable
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response, request
from werkzeug.exceptions import NotFound

from service.http import bodies, parsing
from service.http.rendering import Content
from service.http.site import Site
from shutbox.errors import InvalidError
from shutbox.game.custom.roster import USUAL, Roster
from shutbox.game.rules import RULES
from shutbox.inputs import sheet
from shutbox.inputs.declaring import Request, unknown_names
from shutbox.inputs.requests import Evaluate, Games, Rules

Asked = TypeVar("Asked", bound=Request)


def bind(site: Site, route: str, kind: type[Asked], answer: Callable[[Asked], Content]) -> None:
    """Serve a route such as `GET /odds`. An `{id}` in it stands for the `RULES`."""
    method, path = route.split()
    in_path = ("variant", *RULES) if "{id}" in path else {}
    parameters = {name: each for name, each in kind.parameters().items() if name not in in_path}

    def query(environ: WSGIEnvironment, id: str | None) -> dict[str, object]:
        given = parsing.query_parameters(environ.get("QUERY_STRING", ""), parameters)
        if id is not None:
            _check_exists(id, site.games)
            if faults := unknown_names(given, parameters):
                raise InvalidError(*faults)
            given["variant"] = id
        return given

    def content(given: object) -> Content:
        asked = kind.read(given, site.games)
        answered = answer(asked)
        return answered.cached("no-cache") if method == "GET" and _is_editable(asked) else answered

    def get(id: str | None = None) -> Response:
        environ = request.environ
        if environ.get("CONTENT_LENGTH"):
            with bodies.received(request, kind.max_body_bytes) as body:
                parsing.check_no_parameters(body)
        return site.respond(path, lambda: content(query(environ, id)))

    def post() -> Response:
        parsing.check_body_type(request, takes_csv=kind is Evaluate)
        environ, is_json = request.environ, request.is_json

        def work() -> Content:
            if is_json:
                return content(parsing.json_body(body))
            parsing.check_cells(body)
            with sheet.as_parameters(body, query(environ, None)) as given:
                return content(given)

        with bodies.received(request, kind.max_body_bytes) as body:
            return site.respond(path, work)

    site.add(path, post if method == "POST" else get, method)
    site.app.extensions.setdefault("parameters", {})[method, path] = parameters  # for tools/spec


def _is_editable(asked: Request) -> bool:
    """Whether the answer depends on the operator's games, which any restart may change."""
    if isinstance(asked, Rules) and asked.variant:
        return asked.variant.plain.is_custom and asked.variant.plain.id not in USUAL
    return isinstance(asked, Games)


def _check_exists(variant: str, games: Roster) -> None:
    try:
        Rules.read({"variant": variant}, games)
    except InvalidError as error:
        raise NotFound(f"There is no such variant. {error.faults[0].detail}") from None
