"""The app factory."""

from flask import Flask

from service.http import problems
from service.http.front import Front, Repeats
from service.http.monitoring import Metrics
from service.http.sharing import Sharing
from service.http.site import Site
from service.routes import operations, pages, questions
from shutbox.engine.library import Library

CACHE_BYTES = 24 << 20


def make_app(
    library: Library,
    access_log: bool = False,
    cache_bytes: int = CACHE_BYTES,
    prefix: str = "",
    fast_repeats: bool = False,
) -> Flask:
    """With `fast_repeats` a cached answer skips Flask, so the app must be given no hooks."""
    app = Flask("service", static_folder=None)
    sharing, metrics = Sharing(cache_bytes), Metrics()
    site = Site(app, sharing, library.games)
    problems.register(app)
    questions.register(site, library)
    operations.register(site, library, metrics)
    pages.register(site)
    inner = Repeats(app.wsgi_app, sharing) if fast_repeats else app.wsgi_app
    app.wsgi_app = Front(inner, metrics, access_log, prefix)  # type: ignore[method-assign]
    return app
