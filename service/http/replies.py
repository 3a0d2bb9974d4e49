"""Finished responses: the headers that all routes share, compression and conditions."""

import gzip
import hashlib
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from wsgiref.types import WSGIEnvironment

from flask import Request, Response
from werkzeug.exceptions import PreconditionFailed

from service.http import problems

Headers: TypeAlias = list[tuple[str, str]]

COMPRESS_FROM_BYTES = 1400  # a smaller body fits in one packet anyway

_CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS"),
    ("Access-Control-Allow-Headers", "Content-Type, If-Match, If-None-Match, Authorization, *"),
    ("Access-Control-Max-Age", "86400"),
]
_KEEP = ("Cache-Control", "public, max-age=3600")
_DO_NOT_KEEP = ("Cache-Control", "no-store")
_ALREADY_COMPRESSED = "application/octet-stream"  # an npz download


class Reply(NamedTuple):
    status: str
    headers: Headers
    body: bytes
    tag: str | None = None  # set if the reply depends on nothing but the address


def finish(environ: WSGIEnvironment, response: Response) -> Reply:
    """The reply for what a route returned, whole even for HEAD. Its own Cache-Control stands."""
    method, status, body = environ["REQUEST_METHOD"], response.status, response.get_data()
    given = _CORS | dict(iter(response.headers))
    tag = None
    if method in ("GET", "HEAD") and status[0] == "2" and given.get("Cache-Control") != "no-store":
        tag = hashlib.sha256(body).hexdigest()[:24]
        given["ETag"] = f'"{tag}"'
    given.setdefault(*(_KEEP if tag else _DO_NOT_KEEP))

    if len(body) >= COMPRESS_FROM_BYTES and given["Content-Type"] != _ALREADY_COMPRESSED:
        given["Vary"] = ", ".join(filter(None, [given.get("Vary"), "Accept-Encoding"]))
        if accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
            body = gzip.compress(body, compresslevel=4, mtime=0)
            given["Content-Encoding"] = "gzip"
            if tag:
                given["ETag"] = f'W/"{tag}"'
    given["Content-Length"] = str(len(body))
    return Reply(status, [*given.items(), *(_PREFLIGHT * (method == "OPTIONS"))], body, tag)


def under_conditions(reply: Reply, environ: WSGIEnvironment) -> Reply:
    """412 if the client wants another reply than this one, and 304 if it has this one already."""
    if reply.status[0] != "2" or environ["REQUEST_METHOD"] == "OPTIONS":
        return reply
    asked = Request(environ, populate_request=False)
    if asked.if_match and not asked.if_match.contains(reply.tag or ""):
        error = PreconditionFailed("If-Match does not hold this answer's strong ETag.")
        return finish(environ, problems.for_http_error(error))
    if reply.tag is None or not asked.if_none_match.contains_weak(reply.tag):
        return reply
    about_body = ("Content-Type", "Content-Length", "Content-Encoding")
    headers = [header for header in reply.headers if header[0] not in about_body]
    return Reply("304 Not Modified", headers, b"", reply.tag)


@lru_cache(maxsize=32)
def accepts_gzip(accept_encoding: str) -> bool:
    return Request({"HTTP_ACCEPT_ENCODING": accept_encoding}).accept_encodings["gzip"] > 0


@lru_cache(maxsize=32)
def prefers_csv(accept: str) -> bool:
    offered = ["application/json", "text/csv", "text/csv; charset=utf-8"]
    return Request({"HTTP_ACCEPT": accept}).accept_mimetypes.best_match(offered) in offered[1:]
