"""Finished responses: the headers that all of our routes share, compression and conditions."""

import gzip
import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Request
from werkzeug.exceptions import HTTPException, PreconditionFailed

from service.http import bodies, problems
from service.http.rendering import NPZ, Content, Headers

COMPRESS_FROM_BYTES = 1400  # a smaller body fits in one packet anyway

_CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, OPTIONS",
    "Access-Control-Allow-Headers": "Content-Type, If-Match, If-None-Match, Authorization, *",
    "Access-Control-Max-Age": "86400",
}


class Packed(NamedTuple):
    """A body as it is sent. Making this is the slow part of a reply."""

    data: bytes
    digest: str | None  # of the plain body, if it answers a GET
    encoding: Literal["gzip", "identity"] | None  # None if every client gets the same


class Reply(NamedTuple):
    status: str
    headers: Headers
    body: bytes
    tag: str | None = None  # set if the reply depends on nothing but the address


def pack(environ: WSGIEnvironment, content: Content) -> Packed:
    body, headers = content.body, dict(content.headers)
    is_get = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    digest = hashlib.sha256(body).hexdigest()[:24] if is_get else None
    is_compressed = headers.get("Content-Type") == NPZ or "Content-Encoding" in headers
    if len(body) < COMPRESS_FROM_BYTES or is_compressed:
        return Packed(body, digest, None)
    if accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
        return Packed(gzip.compress(body, compresslevel=4, mtime=0), digest, "gzip")
    return Packed(body, digest, "identity")


def finish(
    environ: WSGIEnvironment, status: str, own: Headers, body: Packed, is_public: bool = False
) -> Reply:
    """The whole reply, even for HEAD. Its own headers stand, and ours fill in for the rest."""
    given = {name.lower(): value for name, value in own}
    may_keep = is_public and status[0] == "2" and given.get("cache-control") != "no-store"
    tag = body.digest if may_keep else None
    usual = _CORS | {"Cache-Control": "public, max-age=3600" if tag else "no-store"}
    if environ["REQUEST_METHOD"] == "OPTIONS":
        usual |= _PREFLIGHT
    if tag:
        usual["ETag"] = f'W/"{tag}"' if body.encoding == "gzip" else f'"{tag}"'
    if body.encoding == "gzip":
        usual["Content-Encoding"] = "gzip"

    headers = [each for each in own if each[0].lower() not in ("content-length", "vary")]
    headers += [each for each in usual.items() if each[0].lower() not in given]
    # In one line, since some caches read only the last.
    varies = [value for name, value in own if name.lower() == "vary"]
    if varies := varies + ["Accept-Encoding"] * bool(body.encoding):
        headers.append(("Vary", ", ".join(varies)))
    return Reply(status, [*headers, ("Content-Length", str(len(body.data)))], body.data, tag)


def to_send(environ: WSGIEnvironment, reply: Reply) -> tuple[str, Headers, Iterable[bytes]]:
    """The status, the headers and the pieces of the body that this one client gets."""
    if "HTTP_IF_NONE_MATCH" in environ or "HTTP_IF_MATCH" in environ:
        reply = _under_conditions(reply, environ)
    try:
        pieces = bodies.to_send(b"" if environ["REQUEST_METHOD"] == "HEAD" else reply.body)
    except problems.BusyError as error:
        return to_send(environ, _refusal(environ, error))
    return reply.status, list(reply.headers), pieces  # a copy, since a server may add to it


def _under_conditions(reply: Reply, environ: WSGIEnvironment) -> Reply:
    """412 if the client wants another reply than this one, and 304 if it has this one already."""
    if reply.status[0] != "2" or environ["REQUEST_METHOD"] == "OPTIONS":
        return reply
    asked = Request(environ, populate_request=False)
    if asked.if_match and not asked.if_match.contains(reply.tag or ""):
        error = PreconditionFailed("If-Match does not hold this answer's strong ETag.")
        return _refusal(environ, error)
    if reply.tag is None or not asked.if_none_match.contains_weak(reply.tag):
        return reply
    about_body = ("Content-Type", "Content-Length", "Content-Encoding")
    headers = [header for header in reply.headers if header[0] not in about_body]
    return Reply("304 NOT MODIFIED", headers, b"", reply.tag)


def _refusal(environ: WSGIEnvironment, error: HTTPException) -> Reply:
    response = problems.for_http_error(error)
    body = Packed(response.get_data(), None, None)
    return finish(environ, response.status, list(response.headers), body)


@lru_cache(maxsize=32)
def accepts_gzip(accept_encoding: str) -> bool:
    return Request({"HTTP_ACCEPT_ENCODING": accept_encoding}).accept_encodings["gzip"] > 0


@lru_cache(maxsize=32)
def prefers_csv(accept: str) -> bool:
    offered = ["application/json", "text/csv", "text/csv; charset=utf-8"]
    return Request({"HTTP_ACCEPT": accept}).accept_mimetypes.best_match(offered) in offered[1:]
