"""The app factory."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

from service.http import problems
from service.http.front import Front
from service.http.sharing import Sharing
from service.http.site import Site
from service.routes import operations, pages, questions
from shutbox.engine.library import Library

Function = TypeVar("Function", bound=Callable[..., object])

CACHE_BYTES = 24 << 20


class _NoSessions(SessionInterface):
    """Flask would make an empty session for each request."""

    _session = NullSession()  # which refuses every change

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._session


class _Sealed(Flask):
    """An app that nobody adds to, and so can do without some of Flask's work."""

    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes by path and method alone, as the fast path does. Flask would parse the host."""
        if request is None:
            return None
        return self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Function) -> Function:
        """Nothing here is async, and Flask would inspect the view on every request."""
        return func

    # There are no hooks, and Flask would look for them at each of these steps.

    def preprocess_request(self) -> None:
        pass

    def process_response(self, response: Response) -> Response:
        return response

    def do_teardown_request(self, exc: BaseException | None = None) -> None:
        pass

    def do_teardown_appcontext(self, exc: BaseException | None = None) -> None:
        pass


def make_app(
    library: Library,
    access_log: bool = False,
    cache_bytes: int = CACHE_BYTES,
    prefix: str = "",
    is_sealed: bool = False,
) -> Flask:
    """A sealed app, as `shutbox-serve` makes, answers repeats in front of Flask."""
    app = (_Sealed if is_sealed else Flask)("service", static_folder=None)
    sharing = Sharing(cache_bytes)
    site = Site(app, sharing, library.games)
    front = Front(app.wsgi_app, access_log, prefix, fast_path=sharing if is_sealed else None)
    problems.register(app)
    questions.register(site, library)
    operations.register(site, library, front.metrics)
    pages.register(site)
    app.wsgi_app = front  # type: ignore[method-assign]
    return app
