"""The HTTP service."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def create_app(tables: str | os.PathLike[str] | None = None) -> "Flask":
    """The WSGI app, on the tables in this folder. They are built if missing or outdated."""
    # Imported late: prometheus-client decides on import whether workers share their metrics,
    # and the server's settings, which are in this package, must come first.
    from service import app, startup

    return app.make_app(startup.load_tables(tables), startup.wants_access_log())
