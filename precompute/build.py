"""Writing table files so that no reader ever sees half a build.

A file's name includes its checksum, so a new build never changes a file that the old manifest
lists. Replacing the manifest, which is one rename, is what switches from the old to the new.
"""

import hashlib
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from precompute import jobs, processes
from precompute.jobs import Job
from shutbox import files
from shutbox.engine import store
from shutbox.errors import TableError, TablesNotBuiltError

_LOCK = ".shutbox.lock"


def build(
    folder: Path, todo: Sequence[Job], only_if_needed: bool = False, at_once: int = 0
) -> None:
    """Build the tables into the folder, after any other build there has finished.

    With `only_if_needed`, sound files are kept, and a sound folder need not be writable. Raises
    `TableError`, before it touches anything, if the folder has someone else's manifest.
    `at_once` is the most processes, or 0 for one on each core.
    """
    listed = listed_in(folder)
    if only_if_needed and not _lacking(todo, _sound_files(folder)):
        return
    folder.mkdir(parents=True, exist_ok=True)
    with turn_at(folder):
        sums = _sound_files(folder) if only_if_needed else {}
        todo = _lacking(todo, sums)
        if not todo:
            return
        if not sys.stderr.isatty():  # a terminal gets a progress bar
            note = f"Building {len(todo)} table files in {folder}; allow about a minute."
            print(note, file=sys.stderr)
        found = _our_files(folder, listed)
        try:
            for name, content in processes.run(
                _file_content, todo, "Building", at_once or jobs.cores()
            ):
                checksum = hashlib.sha256(content).hexdigest()
                path = folder / f"{name}.{checksum[:12]}.npz"
                files.replace(path, content)
                sums[path.name] = checksum
            _sync(folder)
            files.replace(folder / store.MANIFEST, _manifest(folder, sums))
        except OSError:
            _remove(_our_files(folder, listed) - found)  # give back the space that this build took
            raise
        _sync(folder)
        _remove(_our_files(folder, listed) - {folder / name for name in sums})


def is_built(folder: Path) -> bool:
    """Whether the folder has a manifest of the present format. Raises if that is damaged."""
    try:
        store.read_manifest(folder)
    except TablesNotBuiltError:
        return False
    return True


@contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / _LOCK)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another build in {folder} to finish.", file=sys.stderr)
        held = lock.acquire()
    with held:
        yield


def _sound_files(folder: Path) -> dict[str, str]:
    """The sums of the files that are as the manifest says, by file name."""
    sound = {}
    with suppress(TableError):
        for name, checksum in store.read_manifest(folder).items():
            with suppress(OSError):
                if hashlib.sha256((folder / name).read_bytes()).hexdigest() == checksum:
                    sound[name] = checksum
    return sound


def _lacking(todo: Sequence[Job], sums: dict[str, str]) -> list[Job]:
    present = set(map(store.table_name, sums))
    return [job for job in todo if job.name not in present]


def _file_content(job: Job) -> tuple[str, bytes]:
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **job.build())
    return job.name, content.getvalue()


def _manifest(folder: Path, sums: dict[str, str]) -> bytes:
    manifest = {
        "format_version": store.FORMAT_VERSION,
        "digest": store.sum_of_sums(sums),
        "files": dict(sorted(sums.items())),
        "sizes": {name: (folder / name).stat().st_size for name in sorted(sums)},
    }
    return json.dumps(manifest, indent=1).encode() + b"\n"


def _sync(folder: Path) -> None:
    """Make the renames so far survive a power cut, where the system can."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def listed_in(folder: Path) -> set[str]:
    """The files in its manifest, if it has one. Raises `TableError` if that is not ours."""
    try:
        return store.named_in_manifest(folder)
    except TablesNotBuiltError:
        return set()


def _our_files(folder: Path, listed: set[str]) -> set[Path]:
    """Those that the manifest listed, and any that a killed build may have left."""
    tables = {job.name for job in jobs.all_jobs()}
    return {*folder.glob(files.PARTIAL)} | {
        path
        for path in folder.iterdir()
        if path.name in listed
        or (store.FILE_NAME.fullmatch(path.name) and store.table_name(path.name) in tables)
    }


def _remove(paths: set[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)
