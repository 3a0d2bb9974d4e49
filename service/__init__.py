"""The HTTP service."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def create_app(tables: str | os.PathLike[str] | None = None) -> "Flask":
    """The WSGI app, on the tables in this folder. They are built if missing or outdated."""
    from service import app, startup  # late, for the reason given in `cli.main`

    loaded = startup.load_tables(tables, startup.load_games(os.environ.get("SHUTBOX_GAMES")))
    return app.make_app(loaded, startup.wants_access_log(), prefix=startup.wanted_prefix())
