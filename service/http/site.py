"""Our routes, as part of a Flask app that its user may add to.

The cache and the lane are behind our views, so Flask runs a user's hooks once for each request.
They get a response of that request's own, and a user's routes are left as they are.
"""

import gzip
from collections.abc import Callable, Iterable, Iterator
from types import GeneratorType
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, current_app, request
from flask.typing import RouteCallable

from service.http import replies
from service.http.rendering import Content
from service.http.replies import Packed, Reply
from service.http.sharing import Shared, Sharing
from shutbox.game.custom.roster import Roster

ROUTE = "shutbox.route"  # in the environ

_SHARED = "shutbox.shared"  # in the environ
_OURS = "shutbox.routes"  # in the extensions of the app


class Site:
    def __init__(self, app: Flask, sharing: Sharing, games: Roster) -> None:
        self.app, self._sharing, self.games = app, sharing, games
        self._routes: set[str | None] = {None}  # a request with no route gets our 404
        app.response_class = _Finishing
        app.extensions[_OURS] = self._routes

    def add(self, path: str, view: RouteCallable, method: str = "GET") -> None:
        """The path is as in the spec, and is also the name of its endpoint."""
        rule = path.replace("{", "<").replace("}", ">")
        options = {"methods": [method], "strict_slashes": False, "merge_slashes": False}
        self.app.add_url_rule(rule, path, view, None, **options)
        self._routes.add(path)

    def respond(self, route: str, work: Callable[[], Content]) -> Response:
        """The response of one of our views. The work may run twice, and on another thread."""
        environ = request.environ
        shared = environ[_SHARED] = self._sharing.answer(environ, route, work)
        return _Finishing(_Unread(shared.body), headers=shared.headers)


class _Finishing(Response):
    """On our routes it gets our headers as it is sent: after every hook, and a session's cookie."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        route = environ[ROUTE] = request.endpoint
        if route not in current_app.extensions[_OURS] or self.is_streamed:
            return super().__call__(environ, start_response)
        status, headers, pieces = replies.to_send(environ, _after_hooks(self, environ))
        start_response(status, headers)
        return _Closing(pieces, self)


class _Closing:
    """A body that closes with its response. Werkzeug's `ClosingIterator` is slow to make."""

    def __init__(self, pieces: Iterable[bytes], response: Response) -> None:
        self._pieces, self._response = pieces, response

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._pieces)

    def close(self) -> None:
        if isinstance(self._pieces, GeneratorType):
            self._pieces.close()
        self._response.close()


class _Unread:
    """A response's body, which is unpacked only if a hook reads it."""

    def __init__(self, body: Packed) -> None:
        self._body = body

    def __len__(self) -> int:
        return 1  # or werkzeug would take it for a stream

    def __iter__(self) -> Iterator[bytes]:
        data, _, encoding = self._body
        yield gzip.decompress(data) if encoding == "gzip" else data


def _after_hooks(response: Response, environ: WSGIEnvironment) -> Reply:
    """Caches in front may keep a reply only if its body is still ours, and it sets no cookie."""
    shared: Shared | None = environ.get(_SHARED)
    status, headers = response.status, list(response.headers)
    if shared and isinstance(response.response, _Unread):
        if (status, headers) == (shared.reply.status, shared.headers):
            return shared.reply
        body = shared.body
    else:
        body = replies.pack(environ, Content(response.get_data(), headers))
    is_ours = shared is not None and body.digest == shared.body.digest
    is_public = is_ours and "Set-Cookie" not in response.headers
    return replies.finish(environ, status, headers, body, is_public)
