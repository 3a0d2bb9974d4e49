"""Writing table files so that no reader ever sees half a build.

A file's name includes its checksum, so a new build never changes a file that the old manifest
lists. Replacing the manifest, which is one rename, is what switches from the old to the new.
"""

import hashlib
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock

from precompute import jobs
from precompute.jobs import Job
from shutbox.engine import store
from shutbox.errors import TablesNotBuiltError

_LOCK = ".shutbox.lock"
_PARTIAL = ".shutbox.partial"


def build(folder: Path, todo: Sequence[Job], only_if_needed: bool = False) -> None:
    """Build the tables into the folder, after any other build there has finished."""
    if only_if_needed and is_built(folder):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK):
        if only_if_needed and is_built(folder):
            return
        if not sys.stderr.isatty():  # a terminal gets a progress bar
            print(f"Building the tables in {folder}; allow a minute.", file=sys.stderr)
        found = set(_table_files(folder))
        sums = {}
        try:
            for name, content in jobs.run(_file_content, todo, "Building"):
                checksum = hashlib.sha256(content).hexdigest()
                path = folder / f"{name}.{checksum[:12]}.npz"
                _publish(path, content)
                sums[path.name] = checksum
            _sync(folder)
            _publish(folder / store.MANIFEST, _manifest(sums))
        except OSError:
            _remove_all_but(folder, found)  # give back the space that this build took
            raise
        _sync(folder)
        _remove_all_but(folder, {folder / name for name in sums})


def is_built(folder: Path) -> bool:
    """Whether the folder has a manifest of the present format. Raises if that is damaged."""
    try:
        store.read_manifest(folder)
    except TablesNotBuiltError:
        return False
    return True


def _file_content(job: Job) -> tuple[str, bytes]:
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **job.build(job.variant))
    return job.name, content.getvalue()


def _manifest(sums: dict[str, str]) -> bytes:
    manifest = {
        "format_version": store.FORMAT_VERSION,
        "digest": store.sum_of_sums(sums),
        "files": dict(sorted(sums.items())),
    }
    return json.dumps(manifest, indent=1).encode() + b"\n"


def _publish(path: Path, content: bytes) -> None:
    partial = path.with_name(_PARTIAL)
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _sync(folder: Path) -> None:
    """Make the renames so far survive a power cut, where the system can."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _table_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if store.FILE_NAME.fullmatch(path.name)]


def _remove_all_but(folder: Path, kept: set[Path]) -> None:
    for path in set(_table_files(folder)) - kept:
        path.unlink(missing_ok=True)
