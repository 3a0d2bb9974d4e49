"""Getting from nothing to tables in memory."""

import os
import re
import subprocess
import sys
from pathlib import Path

from marshmallow import ValidationError

from shutbox.engine import store
from shutbox.engine.library import Library
from shutbox.errors import TableError, TablesNotBuiltError
from shutbox.game.custom import roster
from shutbox.game.custom.roster import Roster
from shutbox.game.custom.tabulated import Tabulated


class BuildFailedError(TableError):
    """The build has already said why on standard error."""


def load_tables(named: str | os.PathLike[str] | None, games: Roster = roster.USUAL) -> Library:
    """Raises `TableError`. Damaged tables are never rebuilt unasked: a disk may be failing."""
    folder = store.folder_named(named) if named else store.default_folder()
    if not is_built(folder):
        # In a process of its own, so that the server inherits none of its memory or children.
        command = [sys.executable, "-Pm", "precompute", "--if-needed", f"--tables={folder}"]
        environment = os.environ | {"SHUTBOX_VERIFY": "false"}
        if subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode:
            raise BuildFailedError(f"The tables could not be built in {folder}.")
    return Library(folder, games).preload()


def is_built(folder: Path) -> bool:
    """Whether the folder has a manifest of the present format. Raises if that is damaged."""
    try:
        store.read_manifest(folder)
    except TablesNotBuiltError:
        return False
    return True


def load_games(file: str | None) -> Roster:
    """With those of the file, each checked in every position. Raises `UnanswerableError`."""
    games = roster.with_file(file)
    for name, kind in games.items():
        if name not in roster.USUAL:
            Tabulated.of(kind)
    return games


def read_prefix(text: str) -> str:
    """With a slash in front and none behind, or else empty."""
    parts = [part for part in text.strip().split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise ValidationError("Give a path such as /games/shutbox, of letters, digits and -._~.")
    return "".join(f"/{part}" for part in parts)
