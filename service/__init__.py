"""The HTTP service."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def create_app(tables: str | os.PathLike[str] | None = None) -> "Flask":
    """The WSGI app, on the tables in this folder. They are built if missing or outdated."""
    # Imported late, for the reason given in `cli.main`.
    from precompute.settings import switched_on
    from service import app, startup

    loaded = startup.load_tables(tables, startup.load_games(os.environ.get("SHUTBOX_GAMES")))
    prefix = startup.read_prefix(os.environ.get("SHUTBOX_PATH_PREFIX", ""))
    return app.make_app(loaded, switched_on("SHUTBOX_ACCESS_LOG"), prefix=prefix)
