"""Writing table files so that no reader ever sees half a build.

An archive's name includes its checksum, so a new build never changes one that the old manifest
lists. Replacing the manifest, which is one rename, is what switches from the old to the new.
"""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from operator import methodcaller
from pathlib import Path

from filelock import FileLock, Timeout

from precompute import jobs, memory, processes
from precompute.games import Table
from precompute.jobs import Job
from shutbox import files
from shutbox.engine import store
from shutbox.errors import TableError

_LOCK = ".shutbox.lock"
_SPARE_BYTES = 1 << 16  # for each file's heading, and the rest of its last block


def build(
    folder: Path, todo: Sequence[Job | Table], only_if_needed: bool = False, at_once: int = 0
) -> list[Path]:
    """Build the files, after any other build in the folder has finished, and give their paths.

    With `only_if_needed`, intact files are kept, and a sound folder need not be writable. Raises
    `TableError`, before it writes a table, if the folder is another program's or has no room.
    `at_once` is the most processes, or 0 for one on each core.
    """
    listed, at_once = store.named_in_manifest(folder), at_once or jobs.cores()
    if only_if_needed and len(kept := _intact(folder, todo)) == len(todo):
        return [*kept.values()]
    folder.mkdir(parents=True, exist_ok=True)
    with _turn_at(folder):
        kept = _intact(folder, todo) if only_if_needed else {}
        paths, todo = [*kept.values()], [job for job in todo if job not in kept]
        _remove_partial(folder)  # which a killed build has left
        if of_games := [job for job in todo if isinstance(job, Table)]:
            _announce_needs(folder, of_games, at_once)
        if (archives := len(todo) - len(of_games)) and not sys.stderr.isatty():
            _say(f"Building {archives} table files in {folder}; allow about a minute.")
        try:
            label = "Building" if archives else None  # a game tells its own progress
            paths += processes.run(methodcaller("write", folder), todo, label, at_once)
            if archives:
                _write_manifest(folder, sorted(path for path in paths if path.suffix == ".npz"))
        finally:
            _remove_partial(folder)
            if archives:
                _remove_unlisted(folder, listed)
    return paths


def in_bytes(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 0.1):.1f} MB"


def _intact(folder: Path, todo: Sequence[Job | Table]) -> dict[Job | Table, Path]:
    paths = {}
    for job in todo:
        with suppress(TableError):
            paths[job] = job.intact_file(folder)
    return paths


def _turn_at(folder: Path) -> AbstractContextManager[object]:
    lock = FileLock(folder / _LOCK)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        _say(f"Waiting for another build in {folder} to finish.")
        return lock.acquire()


def _announce_needs(folder: Path, todo: Sequence[Table], at_once: int) -> None:
    disk = sum(table.disk_bytes + _SPARE_BYTES for table in todo)
    if (lacking := disk - shutil.disk_usage(folder).free) > 0:
        raise TableError(
            f"The tables need {in_bytes(disk)} of disk, which is {in_bytes(lacking)} more "
            f"than {folder} has free. Make room, or give --tables another folder."
        )
    peak = sum(memory.fitting((table.memory_bytes for table in todo), at_once))
    needs = f"{in_bytes(disk)} of disk, and about {in_bytes(peak)} of memory"
    _say(f"Building tables in {folder}. They need {needs}.")


def _write_manifest(folder: Path, archives: Sequence[Path]) -> None:
    sums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in archives}
    manifest = {
        "format_version": store.FORMAT_VERSION,
        "digest": store.sum_of_sums(sums),
        "files": sums,
        "sizes": {path.name: path.stat().st_size for path in archives},
    }
    _sync(folder)
    files.replace(folder / store.MANIFEST, json.dumps(manifest, indent=1).encode() + b"\n")
    _sync(folder)


def _sync(folder: Path) -> None:
    """Make the renames so far survive a power cut, where the system can."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_unlisted(folder: Path, once_listed: set[str]) -> None:
    """Our archives that the manifest lacks: the old ones after a build, and the new if it fails."""
    listed, ours = store.named_in_manifest(folder), {job.name for job in jobs.all_jobs()}
    for name in {path.name for path in folder.iterdir()} - listed:
        is_ours = store.FILE_NAME.fullmatch(name) and store.table_name(name) in ours
        if is_ours or name in once_listed:
            (folder / name).unlink(missing_ok=True)


def _remove_partial(folder: Path) -> None:
    for path in folder.glob(files.PARTIAL):
        path.unlink(missing_ok=True)


def _say(message: str) -> None:
    print(message, file=sys.stderr)
