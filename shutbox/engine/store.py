"""Reading table files. docs/tables.md describes them; `precompute` writes them."""

import errno
import hashlib
import io
import json
import os
import re
import shlex
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import platformdirs

from shutbox.errors import TableError, TablesNotBuiltError
from shutbox.game.game import Game
from shutbox.game.tiles import Array

# Raise it whenever a build would give other files, so that servers rebuild theirs. A table whose
# arrays change takes a new name too, so that every name in an older folder can still be read.
# The files of `--variant` are read only at the format that wrote them.
FORMAT_VERSION = 2
MANIFEST = "manifest.json"
FILE_NAME = re.compile(r"[a-z_]+-[a-z0-9_-]+\.[0-9a-f]{12}\.npz")

_LISTED = re.compile(f'"({FILE_NAME.pattern})"')

Arrays: TypeAlias = dict[str, Array]


class Manifest(NamedTuple):
    format_version: int
    sums: dict[str, str]  # SHA-256, by file name
    sizes: dict[str, int]  # in bytes, by file name; format 1 has none


class Folder:
    """The archives that a manifest lists. Each is read, checked and kept when it is asked for."""

    def __init__(self, path: Path) -> None:
        """Raises `TableError` if the manifest is damaged, or a file is missing or cut short."""
        self.path = path
        self._read: dict[str, Arrays] = {}
        self._adopt(any_manifest(path))
        while fault := next(filter(None, map(self._fault, self.manifest.sums)), None):
            self._catch_up(fault)

    def read(self, table: str) -> Arrays | None:
        """None if there is no such table here. Raises `TableError`."""
        while table not in self._read and (name := self._files.get(table)):
            try:
                self._read[table] = read_file(self.path / name, self.manifest.sums[name])
            except TableError as fault:
                self._catch_up(fault)
        return self._read.get(table)

    def read_all(self) -> None:
        while unread := self._files.keys() - self._read.keys():  # a build may add to them
            self.read(unread.pop())

    def _adopt(self, manifest: Manifest) -> None:
        self.manifest, self._files = manifest, by_table(manifest.sums)

    def _fault(self, name: str) -> TableError | None:
        path = self.path / name
        try:
            size = path.stat().st_size
        except OSError as error:
            return unreadable(path, error)
        if size != self.manifest.sizes.get(name, size):
            return damaged(path, "its size is not the one in the manifest")
        return None

    def _catch_up(self, fault: TableError) -> None:
        """Raise the fault, unless a build has replaced the tables since the manifest was read."""
        latest = any_manifest(self.path)
        if latest == self.manifest:
            raise fault
        self._adopt(latest)


def default_folder() -> Path:
    """`SHUTBOX_TABLES` if it is set, or else the user's cache directory."""
    chosen = os.environ.get("SHUTBOX_TABLES")
    return folder_named(chosen) if chosen else platformdirs.user_cache_path("shutbox")


def folder_named(name: str | os.PathLike[str]) -> Path:
    # Unlike Path.expanduser, this leaves the ~ of an unknown user alone and does not raise.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def sum_of_sums(sums: dict[str, str]) -> str:
    """The digest of a set of tables. It also guards the manifest against a lost entry."""
    listing = "".join(f"{checksum}  {name}\n" for name, checksum in sorted(sums.items()))
    return hashlib.sha256(listing.encode()).hexdigest()


def manifest_text(folder: Path) -> str:
    """That of a manifest that a build wrote, though it may have been damaged since."""
    path = folder / MANIFEST
    try:
        text = path.read_text("utf-8-sig", "replace")
    except (FileNotFoundError, NotADirectoryError):
        raise TablesNotBuiltError(f"There are no tables in {folder}. {cure(folder)}") from None
    except OSError as error:
        raise unreadable(path, error) from None
    # Other programs have a manifest.json too, and some of theirs have a format_version.
    if not ('"format_version"' in text and '"digest"' in text and _LISTED.search(text)):
        raise TableError(
            f"{path} is not a manifest of shutbox's tables, and is left as it is. Name another "
            "folder. If the file is a damaged one of shutbox's, delete it and build again."
        )
    return text


def named_in_manifest(folder: Path) -> set[str]:
    """The table files that it names, whatever its format or damage, if there is one."""
    try:
        return {*_LISTED.findall(manifest_text(folder))}
    except TablesNotBuiltError:
        return set()


def any_manifest(folder: Path) -> Manifest:
    """The folder's manifest. One of an unknown format lists nothing that can be read here."""
    path, text = folder / MANIFEST, manifest_text(folder)
    try:
        manifest = json.loads(text)
        if not 1 <= manifest["format_version"] <= FORMAT_VERSION:
            return Manifest(manifest["format_version"], {}, {})
        sums = dict(manifest["files"])
        if manifest["digest"] != sum_of_sums(sums) or not all(map(FILE_NAME.fullmatch, sums)):
            raise damaged(path, "its list of files does not match its digest")
        return Manifest(manifest["format_version"], sums, dict(manifest.get("sizes", {})))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path, "it is cut short or garbled") from None


def read_manifest(folder: Path) -> dict[str, str]:
    """The SHA-256 sum of each table file, by file name, if they are of the present format."""
    manifest = any_manifest(folder)
    if manifest.format_version != FORMAT_VERSION:
        path = folder / MANIFEST
        raise TablesNotBuiltError(f"{path} is not of format {FORMAT_VERSION}. {cure(folder)}")
    return manifest.sums


def checked_content(path: Path, checksum: str) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None
    if hashlib.sha256(content).hexdigest() != checksum:
        raise damaged(path, "its SHA-256 sum is not the one in the manifest")
    return content


def read_file(path: Path, checksum: str) -> Arrays:
    """The arrays in a table file, which must have this SHA-256 sum."""
    try:
        with np.load(io.BytesIO(checked_content(path, checksum)), allow_pickle=False) as archive:
            return dict(archive)
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise damaged(path, "it does not hold plain numpy arrays") from None


def by_table(file_names: Iterable[str]) -> dict[str, str]:
    return {table_name(name): name for name in file_names}


def table_name(file_name: str) -> str:
    """A file's name without its checksum and ending."""
    return file_name.partition(".")[0]


def damaged(path: Path, reason: str, game: Game | None = None) -> TableError:
    return TableError(f"{path} is damaged: {reason}. {cure(path.parent, game)}")


def unreadable(path: Path, error: OSError) -> TableError:
    if isinstance(error, FileNotFoundError):
        return damaged(path, "it is missing")
    check = "the limit on memory" if error.errno == errno.ENOMEM else "its type and permissions"
    return TableError(f"{path} cannot be read: {error.strerror}. Check {check}.")


def cure(folder: Path, game: Game | None = None) -> str:
    """The command that builds the usual tables, or else the game's own files."""
    flags = f"--variant {game.id} --if-needed " if game else ""
    return f"Run: shutbox-precompute {flags}--tables {shlex.quote(str(folder))}"
