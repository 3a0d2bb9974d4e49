"""Whether the client of a request is still there."""

import fcntl
import select
import termios
from wsgiref.types import WSGIEnvironment


def has_left(environ: WSGIEnvironment) -> bool:
    """Whether it has closed its end of the connection. Only gunicorn lets us see that."""
    connection = environ.get("gunicorn.socket")
    if not connection:
        return False
    watch = select.poll()
    watch.register(connection, select.POLLIN)
    # A connection that is readable, but has no bytes to read, has been closed.
    return bool(watch.poll(0)) and not any(fcntl.ioctl(connection, termios.FIONREAD, bytes(4)))
