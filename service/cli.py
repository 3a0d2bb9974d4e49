"""The `shutbox-serve` command."""

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

# Each core has a worker, so numpy's own threads would only compete. It reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from click import ClickException
from marshmallow import ValidationError

from precompute import settings
from precompute.jobs import cores
from precompute.settings import value, whole
from service import startup
from shutbox import files
from shutbox.errors import QuestionError, TableError

_UNSENT_BYTES = 128 << 10
# Whether `socket` has a name for this option depends on the headers that Python was built with.
_TCP_NOTSENT_LOWAT = {"linux": 25, "darwin": 0x201}


def main() -> None:
    if sys.platform == "win32":
        sys.exit("shutbox-serve: It needs Linux or macOS. On Windows, run it in WSL or Docker.")
    from service import server  # late, since it cannot be imported on Windows

    settings.run(
        "shutbox-serve",
        _serve,
        value("--host", _host, "127.0.0.1", "The address to listen on."),
        value("--port", whole(0, 65535), 8000, "0 takes any free port."),
        value("--workers", whole(1, 256), cores(), "How many processes."),
        value("--connections", whole(1, 10**6), server.CONNECTIONS, "The most for each worker."),
        value("--keep-alive", whole(1, 3600), server.IDLE_SECONDS, "Idle seconds allowed."),
        value("--path-prefix", startup.read_prefix, "/", "The path that a proxy serves it at."),
        settings.tables(),
        value("--games", str, "", "A Python file of custom games."),
        value("--address-file", str, "", "A file to write its host and port to."),
        settings.switch("--access-log", "Print a line of JSON for each request."),
    )


def _serve(
    host: str,
    port: int,
    path_prefix: str,
    tables: Path,
    games: str,
    address_file: str,
    access_log: bool,
    workers: int,
    connections: int,
    keep_alive: int,
) -> None:
    """Serve the Shut the Box tablebase."""
    from service import server
    from service.app import make_app
    from service.http.outlet import Outlet

    # Until gunicorn takes over. Leaving by an exception ends a build that is under way.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # Tried first, so that a port in use is reported before a build and not after it.
    _bind(host, port).close()
    try:
        library = startup.load_tables(tables, startup.load_games(games))
        app = make_app(library, access_log, prefix=path_prefix, fast_repeats=True)
    except startup.BuildFailedError:
        sys.exit(1)
    except QuestionError as error:
        raise ClickException(error.faults[0].detail) from None
    except (TableError, OSError) as error:
        raise ClickException(str(error)) from None
    except KeyboardInterrupt:
        sys.exit(130)

    gc.freeze()  # or each worker's collector would touch, and so copy, the shared pages
    listener = _bind(host, port)
    if address_file:
        _write_address(listener, address_file)
    address = f"fd://{listener.detach()}"
    sys.stderr = Outlet(sys.stderr)
    limits = workers, connections, keep_alive
    server.Server(app, address, *limits, on_reload=library.read_game_files).run()


def _write_address(listener: socket.socket, name: str) -> None:
    host, port, *_ = listener.getsockname()
    try:
        files.write(name, f"{f'[{host}]' if ':' in host else host}:{port}\n".encode())
    except OSError as error:
        reason = f"Cannot write {name}: {error.strerror}. Change --address-file."
        raise ClickException(reason) from None


def _host(text: str) -> str:
    if not text.strip():
        raise ValidationError("Name an address, such as 127.0.0.1 or 0.0.0.0.")
    return text.strip()


def _bind(host: str, port: int) -> socket.socket:
    """gunicorn would log a failure here five times over, a second apart."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(
            address, family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=address[0] == "::"
        )
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ClickException(
            f"Cannot listen on {host} port {port}: {reason}. "
            "Change --host or --port (SHUTBOX_HOST, SHUTBOX_PORT)."
        ) from None
    # Or the kernel takes megabytes for each client, and a slow reader's progress does not show.
    with suppress(KeyError, OSError):  # not every kernel has it
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT[sys.platform], _UNSENT_BYTES)
    return listener
