"""The app factory."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from service.http import problems
from service.http.front import Front
from service.routes import operations, pages, questions
from shutbox.engine.library import Library

Function = TypeVar("Function", bound=Callable[..., object])

CACHE_BYTES = 24 << 20


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes by path and method alone, as the cache does. Flask would parse the host too."""
        if request is None:
            return None
        return self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Function) -> Function:
        """Nothing here is async, and Flask would inspect the view on every request."""
        return func


def make_app(
    library: Library, access_log: bool = False, cache_bytes: int = CACHE_BYTES, prefix: str = ""
) -> Flask:
    app = _App("service", static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    front = Front(app, cache_bytes, access_log, prefix)
    problems.register(app)
    questions.register(app, library)
    operations.register(app, library, front.metrics)
    pages.register(app)
    app.wsgi_app = front  # type: ignore[method-assign]
    return app
