"""Whether the client of a request is still there."""

import fcntl
import selectors
import termios
from wsgiref.types import WSGIEnvironment


def has_left(environ: WSGIEnvironment) -> bool:
    """Whether it has closed its end of the connection. Only gunicorn lets us see that."""
    connection = environ.get("gunicorn.socket")
    if not connection:
        return False
    with selectors.DefaultSelector() as watch:
        watch.register(connection, selectors.EVENT_READ)
        is_readable = bool(watch.select(0))
    # A connection that is readable, but has no bytes to read, has been closed.
    return is_readable and not any(fcntl.ioctl(connection, termios.FIONREAD, bytes(4)))
