"""Our routes, as part of a Flask app that its user may add to.

The cache and the lane are behind our views, so Flask runs a user's hooks once for each request.
They get a response of that request's own, and a user's routes are left as they are.
"""

import gzip
from collections.abc import Callable, Iterator

from flask import Flask, Response, request, request_finished
from flask.typing import RouteCallable

from service.http import replies
from service.http.rendering import Content
from service.http.replies import Packed
from service.http.sharing import Shared, Sharing
from shutbox.game.custom.roster import Roster

ROUTE = "shutbox.route"  # in the environ

_SHARED = "shutbox.shared"  # in the environ


class Site:
    def __init__(self, app: Flask, sharing: Sharing, games: Roster) -> None:
        self.app, self._sharing, self.games = app, sharing, games
        self._routes: set[str | None] = {None}  # a request with no route gets our 404
        request_finished.connect(self._finish, app)  # after every hook, and a session's cookie

    def add(self, path: str, view: RouteCallable, method: str = "GET") -> None:
        """The path is as in the spec, and is also the name of its endpoint."""
        rule = path.replace("{", "<").replace("}", ">")
        options = {"methods": [method], "strict_slashes": False, "merge_slashes": False}
        self.app.add_url_rule(rule, path, view, None, **options)
        self._routes.add(path)

    def respond(self, route: str, work: Callable[[], Content]) -> Response:
        """The response of one of our views. The work may run twice, and on another thread."""
        environ = request.environ
        environ[ROUTE] = route  # already, since a hook that fails ends the request there
        shared = environ[_SHARED] = self._sharing.answer(environ, route, work)
        return Response(_Unread(shared.body), headers=shared.own_headers)

    def _finish(self, _: Flask, response: Response) -> None:
        """Caches in front may keep an answer only if its body is ours, and it sets no cookie."""
        environ = request.environ
        route = environ[ROUTE] = request.endpoint
        if route not in self._routes or response.is_streamed:
            return
        shared: Shared | None = environ.get(_SHARED)
        headers = [*response.headers]
        if shared and isinstance(response.response, _Unread):
            body = shared.body
        else:
            body = replies.pack(environ, Content(response.get_data(), headers))
        is_ours = shared and body.digest == shared.body.digest and response.status_code < 300
        if shared and body is shared.body and is_ours and headers == shared.own_headers:
            headers = shared.sent_headers
        else:
            is_public = bool(is_ours) and "Set-Cookie" not in response.headers
            headers = replies.with_usual_headers(headers, body, is_public)
        replies.send(environ, response, headers, body)


class _Unread:
    """A response's body, which is unpacked only if a hook reads it."""

    def __init__(self, body: Packed) -> None:
        self._body = body

    def __len__(self) -> int:
        return 1  # or werkzeug would take it for a stream

    def __iter__(self) -> Iterator[bytes]:
        data, _, encoding, inflates_to = self._body
        yield gzip.decompress(data) if encoding == "gzip" or inflates_to else data
