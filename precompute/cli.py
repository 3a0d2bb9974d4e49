"""The `shutbox-precompute` command."""

import sys
from concurrent.futures.process import BrokenProcessPool

from precompute.build import build
from precompute.jobs import all_jobs
from precompute.options import Options, warn
from precompute.verify import verify
from shutbox.command import streams
from shutbox.engine import store
from shutbox.errors import TableError


@streams.guarded("shutbox-precompute")
def main() -> None:
    options = Options("shutbox-precompute", description="Build the Shut the Box tables.")
    options.tables()
    options.switch("--verify", "check the existing tables and build nothing")
    options.switch("--if-needed", "build only what is missing, damaged or of another format")
    chosen = options.parse_args()
    if chosen.verify and chosen.if_needed:
        warn(options, "--if-needed is ignored, since --verify (SHUTBOX_VERIFY) builds nothing.")
    folder = chosen.tables
    try:
        if chosen.verify:
            verify(folder, all_jobs())
        else:
            build(folder, all_jobs(), chosen.if_needed)
        files = store.read_manifest(folder)
        size = sum((folder / name).stat().st_size for name in files)
    except TableError as error:
        options.fail(str(error))
    except OSError as error:
        options.fail(
            f"Cannot write tables in {folder}: {error.strerror or error}. "
            "Give --tables a writable folder with 32 MB free."
        )
    except BrokenProcessPool:
        options.fail("A solver process was killed, perhaps for lack of memory. Run it again.")
    except KeyboardInterrupt:
        sys.exit(130)
    state = "verified" if chosen.verify else "ready"
    print(f"{len(files)} table files, {size / 1e6:.1f} MB, {state} in {folder}")
