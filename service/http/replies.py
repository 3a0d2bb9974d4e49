"""Finished responses: the headers that all routes share, compression and revalidation."""

import gzip
import hashlib
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from flask import Response
from werkzeug.http import parse_accept_header, parse_etags

Headers: TypeAlias = list[tuple[str, str]]

COMPRESS_FROM_BYTES = 1400  # a smaller body fits in one packet anyway

_CORS = [("Access-Control-Allow-Origin", "*"), ("Access-Control-Expose-Headers", "ETag")]
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST, OPTIONS"),
    ("Access-Control-Allow-Headers", "Content-Type, If-None-Match, Authorization, *"),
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


def finish(method: str, response: Response, may_gzip: bool) -> Reply:
    """The reply for what a route returned, whole even for HEAD. Its own Cache-Control stands."""
    status, given, body = response.status, dict(iter(response.headers)), response.get_data()
    tag = None
    if method in ("GET", "HEAD") and status[0] == "2" and given.get("Cache-Control") != "no-store":
        tag = hashlib.sha256(body).hexdigest()[:24]
        given["ETag"] = f'"{tag}"'
    given.setdefault(*(_KEEP if tag else _DO_NOT_KEEP))

    if len(body) >= COMPRESS_FROM_BYTES and given["Content-Type"] != _ALREADY_COMPRESSED:
        given["Vary"] = "Accept-Encoding"
        if may_gzip:
            body = gzip.compress(body, compresslevel=4, mtime=0)
            given["Content-Encoding"] = "gzip"
            if tag:
                given["ETag"] = f'W/"{tag}"'
    given["Content-Length"] = str(len(body))
    return Reply(status, [*given.items(), *_CORS, *(_PREFLIGHT * (method == "OPTIONS"))], body, tag)


def revalidate(reply: Reply, if_none_match: str) -> Reply:
    """304 if the client has this reply already."""
    if reply.tag is None or not parse_etags(if_none_match).contains_weak(reply.tag):
        return reply
    about_body = ("Content-Type", "Content-Length", "Content-Encoding")
    headers = [header for header in reply.headers if header[0] not in about_body]
    return Reply("304 Not Modified", headers, b"", reply.tag)


@lru_cache(maxsize=32)
def accepts_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding)["gzip"] > 0
