"""The `shutbox-precompute` command. It imports late, since even that may run out of memory."""

import os
import sys
from contextlib import redirect_stderr
from multiprocessing import ProcessError

# A lack of memory or processes may be raised as any of these.
_SHORTAGES = MemoryError, ImportError, SystemError, OSError, RuntimeError, ProcessError


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or importing numpy starts a thread for each core
    try:
        with redirect_stderr(None):  # hashlib logs a traceback for each part that it cannot load
            import numpy  # noqa: F401  (first, as its OpenBLAS exits if memory is short)

            from precompute import command
        command.main()
    except KeyboardInterrupt:
        _say("Interrupted. The tables that were there are whole.")
        sys.exit(130)
    except _SHORTAGES as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")
    else:
        return
    _say(
        f"Stopped, perhaps for lack of memory or processes ({reason}). "
        "Allow it more, or lower --jobs."
    )
    sys.exit(1)


def _say(message: str) -> None:
    print(f"shutbox-precompute: {message}", file=sys.stderr)
