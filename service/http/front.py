"""WSGI middleware: the path prefix, the metrics and the log, and a short way to cached answers."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.http import bodies, replies
from service.http.monitoring import AccessLog, Metrics
from service.http.rendering import Headers
from service.http.sharing import WAS_KEPT, Sharing
from service.http.site import ROUTE

_FOR_FLASK = ("CONTENT_LENGTH", *replies.CONDITIONS)


class Front:
    def __init__(
        self, app: WSGIApplication, metrics: Metrics, access_log: bool, prefix: str
    ) -> None:
        self._app, self._metrics, self._prefix = app, metrics, prefix
        self._log = AccessLog(metrics) if access_log else None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()

        def start(status: str, headers: Headers, *error: Any) -> Any:
            seconds, route = perf_counter() - started, environ.get(ROUTE) or "other"
            method, is_hit = environ["REQUEST_METHOD"], environ.get(WAS_KEPT, False)
            self._metrics.record(route, method, status, is_hit, seconds)
            if self._log:
                size = 0 if method == "HEAD" else int(dict(headers).get("Content-Length", 0))
                self._log.write(environ, status, size, is_hit, seconds)
            return start_response(status, headers, *error)

        environ.setdefault("PATH_INFO", "")  # a server may leave an empty one out
        if self._prefix:
            _mount(environ, self._prefix)
        return self._app(environ, start)


def _mount(environ: WSGIEnvironment, prefix: str) -> None:
    """A proxy may pass the prefix on or strip it, and a health check may not know of it."""
    environ["SCRIPT_NAME"] = prefix
    if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)


class Repeats:
    """Answers a plain GET of something small from the views' cache, without Flask's own cost."""

    def __init__(self, app: WSGIApplication, sharing: Sharing) -> None:
        self._app, self._sharing = app, sharing

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_plain = environ["REQUEST_METHOD"] == "GET" and environ.keys().isdisjoint(_FOR_FLASK)
        kept = self._sharing.kept(environ) if is_plain else None
        if kept and len(kept.body.data) <= bodies.PIECE_BYTES and not kept.body.inflates_to:
            environ[ROUTE] = kept.route
            start_response("200 OK", [*kept.sent_headers])  # a copy, since a server may add to it
            return [kept.body.data]
        # The cache ignores these headers, so routing must too.
        environ.update(HTTP_HOST="localhost", HTTP_UPGRADE="")
        return self._app(environ, start_response)
