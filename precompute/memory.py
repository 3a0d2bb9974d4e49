"""How much memory the command may use, and so how many processes it can run."""

import os
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

PROCESS_BYTES = 110 << 20  # enough for any of the usual tables

_PROC = Path("/proc/self")
_ASSUMED_BYTES = 4 << 30  # on a system that does not tell
_MOUNT = re.compile(r"^\S+ \S+ \S+ (\S+) (\S+) .* - cgroup", re.MULTILINE)
_OWN_GROUP = re.compile(r"^\d+:(?:[^:]*memory[^:]*)?:(.*)", re.MULTILINE)
# Of cgroup v2, then v1. The last also gives the limit of ancestors that a container cannot see.
_LIMIT_FILES = ("memory.max", "memory.high", "memory.limit_in_bytes", "memory.stat")
_LIMIT = re.compile(r"^(?:hierarchical_memory_limit )?(\d+)$", re.MULTILINE)


def fitting(needs: Iterable[int], most: int) -> list[int]:
    """The largest of the needs, as many as can be met at once, and at least one."""
    largest = sorted(needs, reverse=True)[:most]
    return largest[: bisect([*accumulate(largest)], limit() * 3 // 4) or 1]


def limit() -> int:
    """The machine's memory, or the lowest limit on this process's cgroup or any above it."""
    limits = [_ASSUMED_BYTES]
    with suppress(AttributeError, ValueError, OSError):
        limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for folder in _cgroups():
        for name in _LIMIT_FILES:
            limits += map(int, _LIMIT.findall(_text(folder / name)))
    return min(limits)


def _cgroups() -> Iterator[Path]:
    """A mount may show only a part of the tree, from its `root` down."""
    mounts = _MOUNT.findall(_text(_PROC / "mountinfo"))
    for own in map(Path, _OWN_GROUP.findall(_text(_PROC / "cgroup"))):
        for root, mount in mounts:
            for group in (own, *own.parents):
                if group.is_relative_to(root):
                    yield mount / group.relative_to(root)


def _text(path: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(path.read_bytes())
    return ""
