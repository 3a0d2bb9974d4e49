"""Our own answers, worked out once and shared between the clients that ask the same."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from service.http import replies
from service.http.clients import has_left
from service.http.lane import Lane
from service.http.rendering import Content, Headers
from service.http.replies import Packed
from shutbox.engine.memory import Memory

WAS_KEPT = "shutbox.was_kept"  # in the environ

_ENTRY_BYTES = 1800  # a generous figure for a kept answer's headers, tuples and slot


class Shared(NamedTuple):
    """An answer as its route gave it. No hook has seen it, so it suits every client."""

    route: str
    body: Packed
    own_headers: Headers
    sent_headers: Headers  # if no hook changes the response
    nbytes: int


class Sharing:
    def __init__(self, cache_bytes: int) -> None:
        self._lane: Lane[Shared] = Lane()
        self._cache = Memory(cache_bytes, _ENTRY_BYTES)
        self._largest = cache_bytes // 8  # one download must not push out thousands of hints

    def kept(self, environ: WSGIEnvironment) -> Shared | None:
        kept: Shared | None = self._cache.get(_key(environ))
        environ[WAS_KEPT] = kept is not None
        return kept

    def answer(self, environ: WSGIEnvironment, route: str, work: Callable[[], Content]) -> Shared:
        """From the cache, or from the same request that is under way, or else from the work."""

        def work_out() -> Shared:
            content = work()
            body = replies.pack(environ, content)
            sent = replies.with_usual_headers(content.headers, body, is_public=True)
            address = len(environ["PATH_INFO"]) + len(environ.get("QUERY_STRING", ""))
            shared = Shared(route, body, content.headers, sent, address + len(body.data))
            if "ETag" in dict(sent) and _ENTRY_BYTES + shared.nbytes <= self._largest:
                self._cache.put(key, shared)
            return shared

        key = _key(environ)
        return self.kept(environ) or self._lane.run(key, work_out, partial(has_left, environ))


def _key(environ: WSGIEnvironment) -> Hashable:
    """All that an answer to GET depends on. Any other request is like no other."""
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        return object()
    return (
        environ.get("SCRIPT_NAME"),
        environ["PATH_INFO"],
        environ.get("QUERY_STRING"),
        replies.accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")),
        replies.prefers_csv(environ.get("HTTP_ACCEPT", "")),
    )
