"""The WSGI layer in front of Flask: the path prefix, the metrics, the log and the fast path."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.http import replies
from service.http.monitoring import AccessLog, Metrics
from service.http.rendering import Headers
from service.http.sharing import WAS_KEPT, Sharing
from service.http.site import ROUTE


class Front:
    def __init__(
        self, flask: WSGIApplication, access_log: bool, prefix: str, fast_path: Sharing | None
    ) -> None:
        """What `fast_path` has kept never reaches Flask, so it is for an app with no hooks."""
        self.metrics = Metrics()
        self._log = AccessLog(self.metrics) if access_log else None
        self._flask, self._prefix, self._fast_path = flask, prefix, fast_path

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()

        def start(status: str, headers: Headers, *error: Any) -> Any:
            self._record(environ, status, headers, perf_counter() - started)
            return start_response(status, headers, *error)

        environ.setdefault("PATH_INFO", "")  # a server may leave an empty one out
        if self._prefix:
            _mount(environ, self._prefix)
        has_body = environ.get("CONTENT_LENGTH")  # which its route has to look at
        if not (kept := self._fast_path and not has_body and self._fast_path.kept(environ)):
            return self._flask(environ, start)
        environ[ROUTE] = kept.route
        status, headers, pieces = replies.to_send(environ, kept.reply)
        start(status, headers)
        return pieces

    def _record(
        self, environ: WSGIEnvironment, status: str, headers: Headers, seconds: float
    ) -> None:
        method, is_hit = environ["REQUEST_METHOD"], environ.get(WAS_KEPT, False)
        self.metrics.record(environ.get(ROUTE) or "other", method, status, is_hit, seconds)
        if self._log:
            size = 0 if method == "HEAD" else int(dict(headers).get("Content-Length", 0))
            self._log.write(environ, status, size, is_hit, seconds)


def _mount(environ: WSGIEnvironment, prefix: str) -> None:
    """A proxy may pass the prefix on or strip it, and a health check may not know of it."""
    environ["SCRIPT_NAME"] = prefix
    if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)
