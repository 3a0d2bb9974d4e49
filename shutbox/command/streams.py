"""Ending in one line, and not a traceback, when output is closed or the disk is full."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def guarded(prefix: str) -> Iterator[None]:
    """Exit with 1 if the block's output cannot be written."""
    # Python gives None for a closed stream, and printing to None passes for a success. Opened the
    # wrong way round, the null device fails on use, just as the closed stream should.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a user's characters
            sys.stdout.reconfigure(errors="backslashreplace")
        yield
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):
            where = error.filename or "the output"
            print(f"{prefix}: Cannot write {where}: {error.strerror}.", file=sys.stderr)
        _drop_unwritten()
        sys.exit(1)


def _drop_unwritten() -> None:
    """Or Python would try it again on the way out, complain, and exit with 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()
