"""The `shutbox-serve` command."""

import gc
import os
import signal
import socket
import sys
from contextlib import suppress

# Each core has a worker, so numpy's own threads would only compete. It reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from marshmallow import ValidationError

from precompute.jobs import cores
from precompute.options import Options, whole
from service import startup
from shutbox import files
from shutbox.errors import QuestionError, TableError

_UNSENT_BYTES = 128 << 10
# Whether `socket` has a name for this option depends on the headers that Python was built with.
_TCP_NOTSENT_LOWAT = {"linux": 25, "darwin": 0x201}


def main() -> None:
    options = Options("shutbox-serve", description="Serve the Shut the Box tablebase.")
    if sys.platform == "win32":
        options.fail("The server needs Linux or macOS. On Windows, run it in WSL or Docker.")
    # Imported late, since they cannot be imported on Windows.
    from service import server
    from service.app import make_app
    from service.http.outlet import Outlet

    options.value("--host", _host, "127.0.0.1", "the address to listen on")
    options.value("--port", whole(0, 65535), 8000, "0 takes any free port")
    options.value("--workers", whole(1, 256), cores(), "how many processes")
    options.value("--connections", whole(1, 10**6), server.CONNECTIONS, "the most for each worker")
    options.value("--keep-alive", whole(1, 3600), server.IDLE_SECONDS, "idle seconds allowed")
    options.value("--path-prefix", startup.read_prefix, "/", "the path that a proxy serves it at")
    options.tables()
    options.value("--games", str, "", "a Python file of custom games")
    options.value("--address-file", str, "", "a file to write its host and port to")
    options.switch("--access-log", "write a line of JSON for each request to standard output")
    chosen = options.parse_args()

    # Until gunicorn takes over. Leaving by an exception ends a build that is under way.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # Tried first, so that a port in use is reported before a build and not after it.
    _bind(options, chosen.host, chosen.port).close()
    try:
        tables = startup.load_tables(chosen.tables, startup.load_games(chosen.games))
        app = make_app(tables, chosen.access_log, prefix=chosen.path_prefix, fast_repeats=True)
    except startup.BuildFailedError:
        sys.exit(1)
    except QuestionError as error:
        options.fail(error.faults[0].detail)
    except (TableError, OSError) as error:
        options.fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)

    gc.freeze()  # or each worker's collector would touch, and so copy, the shared pages
    listener = _bind(options, chosen.host, chosen.port)
    if chosen.address_file:
        _write_address(options, listener, chosen.address_file)
    address = f"fd://{listener.detach()}"
    sys.stderr = Outlet(sys.stderr)
    limits = chosen.workers, chosen.connections, chosen.keep_alive
    server.Server(app, address, *limits, on_reload=tables.read_game_files).run()


def _write_address(options: Options, listener: socket.socket, name: str) -> None:
    host, port, *_ = listener.getsockname()
    try:
        files.write(name, f"{f'[{host}]' if ':' in host else host}:{port}\n".encode())
    except OSError as error:
        options.fail(f"Cannot write {name}: {error.strerror}. Change --address-file.")


def _host(text: str) -> str:
    if not text.strip():
        raise ValidationError("Name an address, such as 127.0.0.1 or 0.0.0.0.")
    return text.strip()


def _bind(options: Options, host: str, port: int) -> socket.socket:
    """gunicorn would log a failure here five times over, a second apart."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(
            address, family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=address[0] == "::"
        )
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        options.fail(
            f"Cannot listen on {host} port {port}: {reason}. "
            "Change --host or --port (SHUTBOX_HOST, SHUTBOX_PORT)."
        )
    # Or the kernel takes megabytes for each client, and a slow reader's progress does not show.
    with suppress(KeyError, OSError):  # not every kernel has it
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT[sys.platform], _UNSENT_BYTES)
    return listener
