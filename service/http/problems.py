"""Every error, as an RFC 9457 problem."""

import urllib.parse

from flask import Flask, Response, current_app, request
from werkzeug import exceptions

from service.http.rendering import CORS
from shutbox import formats
from shutbox.answers import Problem
from shutbox.errors import QuestionError, TableError
from shutbox.inputs.spelling import quote, whereabouts

RETRY_SECONDS = 2


class BusyError(exceptions.ServiceUnavailable):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Try again in {RETRY_SECONDS} seconds.")


def register(app: Flask) -> None:
    app.register_error_handler(QuestionError, lambda error: _respond(formats.refusal(error)))
    app.register_error_handler(TableError, _for_damage)
    app.register_error_handler(exceptions.HTTPException, for_http_error)


def _respond(found: Problem) -> Response:
    return Response(formats.json(found), found["status"], content_type="application/problem+json")


def _for_damage(error: TableError) -> Response:
    """A large game's file is checked as it is read. Its path is for the operator alone."""
    current_app.logger.error("%s", error)
    detail = "A table file of this game is damaged. The server's log says how to build it again."
    return for_http_error(exceptions.InternalServerError(detail))


def for_http_error(error: exceptions.HTTPException) -> Response:
    if error.response is not None:  # a user's own
        return current_app.make_response(error.response)
    status, detail, headers = error.code or 500, str(error.description), {}
    if isinstance(error, exceptions.MethodNotAllowed):
        headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
        detail = f"This route does not take {quote(request.method)}. Use {headers['Allow']}."
    elif isinstance(error, BusyError):
        headers["Retry-After"] = str(RETRY_SECONDS)
        headers["Access-Control-Expose-Headers"] = "Retry-After"
    elif status == 500:  # if it is a hook that failed, nothing else will add these
        headers = CORS | {"Cache-Control": "no-store"}
    elif status == 404 and request.url_rule is None:
        root, rules = urllib.parse.quote(request.script_root), current_app.url_map.iter_rules()
        routes = [root + rule.rule for rule in rules if not rule.arguments]
        advice = whereabouts(root + request.path, routes) or f"{root}/docs lists the routes."
        detail = f"There is no route {quote(request.path)}. {advice}"
    title = "Content Too Large" if status == 413 else error.name  # as RFC 9110 names it
    response = _respond(formats.problem(status, title, detail))
    # A user's error may have headers of its own, such as WWW-Authenticate.
    response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    response.headers.update(headers)
    return response
