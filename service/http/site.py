"""Our routes, as part of a Flask app that its user may add to.

The cache and the lane are behind our views, so Flask runs a user's hooks once for each request.
They get a response of that request's own, and a user's routes are left as they are.
"""

import gzip
from collections.abc import Callable, Iterator

from flask import Flask, Response, request, request_finished
from flask.typing import RouteCallable
from werkzeug.datastructures import Headers

from service.http import replies
from service.http.rendering import Content
from service.http.replies import Packed, Reply
from service.http.sharing import Shared, Sharing

ROUTE = "shutbox.route"  # in the environ

_SHARED = "shutbox.shared"


class Site:
    def __init__(self, app: Flask, sharing: Sharing) -> None:
        self.app, self._sharing = app, sharing
        self._routes: set[str | None] = {None}  # a request with no route gets our 404
        request_finished.connect(self._finish, app)  # after every hook, and the session's cookie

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
        return self.app.response_class(_Unread(shared.body), headers=shared.headers)

    def _finish(self, _: Flask, response: Response) -> None:
        environ, route = request.environ, request.endpoint
        environ[ROUTE] = route
        if route in self._routes and not response.is_streamed:
            reply = _after_hooks(response, environ.get(_SHARED))
            response.status, headers, response.response = replies.to_send(environ, reply)
            response.headers = Headers(headers)


class _Unread:
    """A response's body, which is unpacked only if a hook reads it."""

    def __init__(self, body: Packed) -> None:
        self._body = body

    def __len__(self) -> int:
        return 1  # or werkzeug would take it for a stream

    def __iter__(self) -> Iterator[bytes]:
        data, _, encoding = self._body
        yield gzip.decompress(data) if encoding == "gzip" else data


def _after_hooks(response: Response, shared: Shared | None) -> Reply:
    """Caches in front may keep a reply only if its body is still ours, and it sets no cookie."""
    status, headers = response.status, list(response.headers)
    if shared and isinstance(response.response, _Unread):
        if (status, headers) == (shared.reply.status, shared.headers):
            return shared.reply
        body = shared.body
    else:
        body = replies.pack(request.environ, Content(response.get_data(), headers))
    is_ours = shared is not None and body.digest == shared.body.digest
    is_public = is_ours and "Set-Cookie" not in response.headers
    return replies.finish(request.environ, status, headers, body, is_public)
