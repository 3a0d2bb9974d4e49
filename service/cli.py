"""The `shutbox-serve` command."""

import atexit
import gc
import os
import shutil
import socket
import sys
import tempfile

from precompute.jobs import cores
from precompute.options import Options
from service import startup
from service.server import Server
from shutbox.errors import TableError
from shutbox.inputs.fields import Whole, between


def main() -> None:
    options = Options("shutbox-serve", description="Serve the Shut the Box tablebase.")
    options.value("--host", str.strip, "127.0.0.1", "the address to listen on")
    options.value("--port", Whole(between(0, 65535)).deserialize, 8000, "0 takes any free port")
    options.value("--workers", Whole(between(1, 256)).deserialize, cores(), "how many processes")
    options.tables()
    options.switch("--access-log", "write a line of JSON for each request to standard output")
    chosen = options.parse_args()

    # Tried first, so that a port in use is reported before a build and not after it.
    _bind(options, chosen.host, chosen.port).close()
    try:
        tables = startup.load_tables(chosen.tables)
        _share_metrics()
    except startup.BuildFailedError:
        sys.exit(1)
    except TableError as error:
        options.fail(str(error))
    except OSError as error:
        options.fail(f"Cannot make a temporary folder: {error.strerror}. Set TMPDIR to another.")
    except KeyboardInterrupt:
        sys.exit(130)

    from service.app import make_app  # late, for the reason given in `create_app`

    app = make_app(tables, chosen.access_log)
    gc.freeze()  # or each worker's collector would touch, and so copy, the shared pages
    listener = _bind(options, chosen.host, chosen.port)
    Server(app, f"fd://{listener.detach()}", chosen.workers).run()


def _bind(options: Options, host: str, port: int) -> socket.socket:
    """gunicorn would log a failure here five times over, a second apart."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=socket.SOMAXCONN)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        options.fail(
            f"Cannot listen on {host} port {port}: {reason}. "
            "Change --host or --port (SHUTBOX_HOST, SHUTBOX_PORT)."
        )


def _share_metrics() -> None:
    """Give the workers a fresh folder to count in, and remove it when the server stops."""
    folder, owner = tempfile.mkdtemp(prefix="shutbox-metrics-"), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # workers inherit this hook
            shutil.rmtree(folder, ignore_errors=True)
