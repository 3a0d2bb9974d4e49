"""The WSGI layer in front of Flask. An answer depends only on its address, so repeats stop here."""

import threading
from collections.abc import Iterable
from time import perf_counter
from typing import NamedTuple, NoReturn
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import LRUCache
from flask import Flask, Response, request

from service.http import bodies, problems, replies
from service.http.lane import Lane
from service.http.monitoring import AccessLog, Metrics
from service.http.rendering import HANDED, HandedResponse
from service.http.replies import Reply
from shutbox.errors import HeavyWorkError

_ENTRY_BYTES = 1600  # a generous figure for a cached reply's headers, tuples and slot
_IS_HEAVY = "shutbox.is_heavy"


class _Outcome(NamedTuple):
    route: str
    reply: Reply
    size: int  # in the cache


class Front:
    def __init__(self, app: Flask, cache_bytes: int, access_log: bool, prefix: str = "") -> None:
        self.metrics = Metrics()
        self._log = AccessLog(self.metrics) if access_log else None
        self._prefix = prefix
        self._lane: Lane[_Outcome] = Lane()
        self._cache: LRUCache[object, _Outcome] = LRUCache(cache_bytes, lambda kept: kept.size)
        self._cache_lock = threading.Lock()
        self._flask = app.wsgi_app
        app.response_class = HandedResponse
        app.register_error_handler(HeavyWorkError, _put_off)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        method = environ["REQUEST_METHOD"]
        if self._prefix:
            _mount(environ, self._prefix)
        key = _key(environ) if method in ("GET", "HEAD") else object()

        with self._cache_lock:
            hit = self._cache.get(key)
        route, reply, _ = hit or self._work_out(key, environ)
        if "HTTP_IF_NONE_MATCH" in environ or "HTTP_IF_MATCH" in environ:
            reply = replies.under_conditions(reply, environ)
        try:
            pieces = bodies.to_send(b"" if method == "HEAD" else reply.body)
        except problems.BusyError as error:
            reply = replies.finish(environ, problems.for_http_error(error))
            pieces = [reply.body]

        seconds = perf_counter() - started
        self.metrics.record(route, method, reply.status, hit is not None, seconds)
        if self._log:
            size = 0 if method == "HEAD" else len(reply.body)
            self._log.write(environ, reply.status, size, hit is not None, seconds)
        start_response(reply.status, list(reply.headers))  # a copy: a server may add to it
        return pieces

    def _work_out(self, key: object, environ: WSGIEnvironment) -> _Outcome:
        outcome = self._ask_flask(environ)
        if _IS_HEAVY in environ:
            try:
                outcome = self._lane.run(key, lambda: self._ask_flask(environ))
            except problems.BusyError as error:
                refusal = replies.finish(environ, problems.for_http_error(error))
                return outcome._replace(reply=refusal)
        # One download must not push out thousands of hints.
        if outcome.reply.tag and outcome.size <= self._cache.maxsize // 8:
            with self._cache_lock:
                self._cache[key] = outcome
        return outcome

    def _ask_flask(self, environ: WSGIEnvironment) -> _Outcome:
        self._flask(environ, _never_started)
        route, response = environ.pop(HANDED)
        reply = replies.finish(environ, response)
        address = len(environ["PATH_INFO"]) + len(environ.get("QUERY_STRING", ""))
        return _Outcome(route, reply, _ENTRY_BYTES + address + len(reply.body))


def _key(environ: WSGIEnvironment) -> object:
    """All that an answer to GET depends on."""
    return (
        environ.get("SCRIPT_NAME"),
        environ["PATH_INFO"],
        environ.get("QUERY_STRING"),
        replies.accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")),
        replies.prefers_csv(environ.get("HTTP_ACCEPT", "")),
    )


def _mount(environ: WSGIEnvironment, prefix: str) -> None:
    """A proxy may pass the prefix on or strip it, and a health check may not know of it."""
    environ["SCRIPT_NAME"] = prefix
    if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)


def _put_off(_: HeavyWorkError) -> Response:
    request.environ[_IS_HEAVY] = True
    return Response(status=503)


def _never_started(*_: object) -> NoReturn:
    raise AssertionError("Flask sent a response that was not of its response_class.")
