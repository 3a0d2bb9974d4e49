"""Reading table files. docs/tables.md describes them; `precompute` writes them."""

import hashlib
import io
import json
import os
import re
import shlex
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import platformdirs

from shutbox.engine.graph import Array
from shutbox.engine.table import Table, target_table
from shutbox.errors import TableError, TablesNotBuiltError
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.rules import RULE_SETS, RuleSet

# Raise it whenever a build would give other files, so that servers rebuild theirs.
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
FILE_NAME = re.compile(r"(turn|round|match|knockout|long_game)-[a-z0-9_-]+\.[0-9a-f]{12}\.npz")
TURN_ARRAYS = ("shut", "score_whole", "score_part", "dice_count", "move")

Arrays: TypeAlias = dict[str, Array]


@dataclass(frozen=True)
class Tables:
    """Every table, in memory, so that nothing done to the files can change an answer."""

    digest: str
    files: dict[str, Arrays]
    turns: dict[tuple[RuleSet, Aim], Table]

    def turn(self, rules: RuleSet, aim: Aim) -> Table:
        """Perfect play for this aim."""
        if aim.target is not None:
            return target_table(rules, aim.target)
        return self.turns[rules, aim]


def default_folder() -> Path:
    """`SHUTBOX_TABLES` if it is set, or else the user's cache directory."""
    chosen = os.environ.get("SHUTBOX_TABLES")
    return folder_named(chosen) if chosen else platformdirs.user_cache_path("shutbox")


def folder_named(name: str | os.PathLike[str]) -> Path:
    # Unlike Path.expanduser, this leaves the ~ of an unknown user alone and does not raise.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def turn_file(rules: RuleSet) -> str:
    return f"turn-{rules.id}"


def turn_tables(rules: RuleSet, arrays: Arrays) -> list[Table]:
    """The tables held in a rule set's file."""
    return [
        Table(rules, Aim(goal), **{name: arrays[f"{goal}_{name}"] for name in TURN_ARRAYS})
        for goal in STORED_OBJECTIVES
    ]


def sum_of_sums(sums: dict[str, str]) -> str:
    """The digest of a set of tables. It also guards the manifest against a lost entry."""
    listing = "".join(f"{checksum}  {name}\n" for name, checksum in sorted(sums.items()))
    return hashlib.sha256(listing.encode()).hexdigest()


def read_manifest(folder: Path) -> dict[str, str]:
    """The SHA-256 sum of each table file, by file name."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format_version"] != FORMAT_VERSION:
            raise TablesNotBuiltError(f"{path} is not of format {FORMAT_VERSION}. {_cure(folder)}")
        sums = dict(manifest["files"])
        if manifest["digest"] != sum_of_sums(sums) or not all(map(FILE_NAME.fullmatch, sums)):
            raise damaged(path, "its list of files does not match its digest")
    except (FileNotFoundError, NotADirectoryError):
        raise TablesNotBuiltError(f"There are no tables in {folder}. {_cure(folder)}") from None
    except OSError as error:
        raise _unreadable(path, error) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path, "it is not a manifest of tables") from None
    return sums


def read_file(path: Path, checksum: str) -> Arrays:
    """The arrays in a table file, which must have this SHA-256 sum."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        raise damaged(path, "it is missing") from None
    except OSError as error:
        raise _unreadable(path, error) from None
    if hashlib.sha256(content).hexdigest() != checksum:
        raise damaged(path, "its SHA-256 sum is not the one in the manifest")
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            return dict(archive)
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise damaged(path, "it does not hold plain numpy arrays") from None


def load(folder: Path) -> Tables:
    """Read and check every table. Raises `TableError`."""
    sums = read_manifest(folder)
    try:
        files = {table_name(name): read_file(folder / name, sums[name]) for name in sums}
    except TableError:
        if read_manifest(folder) == sums:
            raise
        return load(folder)  # a build replaced the tables while they were being read
    try:
        turns = [t for rules in RULE_SETS for t in turn_tables(rules, files[turn_file(rules)])]
    except KeyError as missing:
        raise damaged(folder / MANIFEST, f"the tables lack {missing}") from None
    return Tables(sum_of_sums(sums), files, {(table.rules, table.aim): table for table in turns})


def table_name(file_name: str) -> str:
    """A file's name without its checksum and ending."""
    return file_name.partition(".")[0]


def damaged(path: Path, reason: str) -> TableError:
    return TableError(f"{path} is damaged: {reason}. {_cure(path.parent)}")


def _unreadable(path: Path, error: OSError) -> TableError:
    return TableError(f"{path} cannot be read: {error.strerror}. Check its type and permissions.")


def _cure(folder: Path) -> str:
    return f"Run: shutbox-precompute --tables {shlex.quote(str(folder))}"
