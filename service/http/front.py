"""The WSGI layer in front of Flask. An answer depends only on its address, so repeats stop here."""

from time import perf_counter
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from service.http import replies
from service.http.cache import ReplyCache
from service.http.monitoring import Metrics, log_access
from service.http.replies import Reply


class Front:
    def __init__(self, app: Flask, cache_bytes: int, access_log: bool) -> None:
        self.cache = ReplyCache(cache_bytes)
        self.metrics = Metrics()
        self._flask = app
        self._access_log = access_log

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        started = perf_counter()
        method = environ["REQUEST_METHOD"]
        may_gzip = replies.accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", ""))
        key = environ["PATH_INFO"], environ.get("QUERY_STRING", ""), may_gzip

        hit = self.cache.get(key) if method in ("GET", "HEAD") else None
        if hit:
            route, reply = hit
        else:
            route, reply = self._ask_flask(environ, method, may_gzip)
            if reply.tag:
                self.cache.put(key, route, reply)
        if "HTTP_IF_NONE_MATCH" in environ:
            reply = replies.revalidate(reply, environ["HTTP_IF_NONE_MATCH"])
        body = b"" if method == "HEAD" else reply.body

        seconds = perf_counter() - started
        self.metrics.record(route, method, reply.status, hit is not None, seconds)
        if self._access_log:
            log_access(environ, reply.status, len(body), hit is not None, seconds)
        start_response(reply.status, list(reply.headers))  # a copy: a server may add to it
        return [body]

    def _ask_flask(
        self, environ: WSGIEnvironment, method: str, may_gzip: bool
    ) -> tuple[str, Reply]:
        """The route's name and its reply. Calling Flask as a WSGI app would cost a tenth more."""
        with self._flask.request_context(environ) as context:
            try:
                response = self._flask.full_dispatch_request()
            except Exception as error:
                response = self._flask.handle_exception(error)
        return context.request.endpoint or "other", replies.finish(method, response, may_gzip)
