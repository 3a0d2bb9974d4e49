"""From answers to responses."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request

from shutbox import formats

JSON = "application/json"
CSV = "text/csv; charset=utf-8"
HANDED = "shutbox.response"


class HandedResponse(Response):
    """One that `Front` takes whole, to finish and send. Flask turns any other into one."""

    automatically_set_content_length = False

    def __call__(self, environ: WSGIEnvironment, _: StartResponse) -> Iterable[bytes]:
        environ[HANDED] = request.endpoint or "other", self
        return ()


def as_json(answer: object, status: int = 200, media_type: str = JSON) -> Response:
    return HandedResponse(formats.json(answer), status, content_type=media_type)
