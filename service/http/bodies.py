"""Bodies on their way in and out."""

import gzip
import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext

import gevent
from flask import Request
from werkzeug import exceptions

from service.http import lane, rooms
from shutbox.errors import Fault, InvalidError

BODY_SECONDS = 10
PIECE_BYTES = 32 << 10  # a smaller body needs no room


@contextmanager
def received(request: Request, limit: int) -> Iterator[bytes]:
    """The request's body, of at most this many bytes. It takes up room until the block ends."""
    promised = request.content_length or 0
    _check_size(promised, limit)
    # A hook may have read the body already, and another may want it later.
    body = _receive(request, limit) or request.get_data()
    request.stream = io.BytesIO(body)
    _check_size(len(body), limit)
    if len(body) < promised:
        raise _broken()
    with rooms.arriving.holding(body) if len(body) > PIECE_BYTES else nullcontext():
        yield body


def _receive(request: Request, limit: int) -> bytes:
    stalled = exceptions.RequestTimeout(f"The body did not arrive within {BODY_SECONDS} seconds.")
    seconds = BODY_SECONDS if lane.has_event_loop() else None  # nothing else can interrupt a read
    pieces, size = [], 0
    with gevent.Timeout(seconds, stalled), ExitStack() as held:
        while piece := _next_piece(request):
            pieces.append(piece)
            size += len(piece)
            _check_size(size, limit)  # a chunked body promises no length
            if size > PIECE_BYTES:
                held.enter_context(rooms.arriving.holding(piece))
    return b"".join(pieces)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise exceptions.RequestEntityTooLarge(f"The body is over the limit of {limit >> 20} MiB.")


def _next_piece(request: Request) -> bytes:
    try:
        return request.stream.read(PIECE_BYTES)
    except (exceptions.RequestTimeout, exceptions.RequestEntityTooLarge):
        raise
    except Exception:  # each server has its own errors for a bad chunk or trailer
        raise _broken() from None


def _broken() -> InvalidError:
    return InvalidError(Fault("body", "It was cut short, or its chunks are malformed."))


def to_send(body: bytes, inflate: bool) -> Iterable[bytes]:
    """An answer in pieces, so that a server can tell a slow reader from one that has stopped."""
    if len(body) <= PIECE_BYTES and not inflate:
        return [body]
    pieces = _pieces(body, inflate)
    next(pieces)  # takes the room now, while a refusal can still be sent
    return pieces


def _pieces(body: bytes, inflate: bool) -> Iterator[bytes]:
    source = gzip.GzipFile(fileobj=io.BytesIO(body)) if inflate else io.BytesIO(body)
    with rooms.leaving.holding(body):
        yield b""
        while piece := source.read(PIECE_BYTES):
            yield piece
