"""Finished responses: the headers that all of our routes share, compression and conditions."""

import gzip
import hashlib
from functools import lru_cache
from typing import Literal, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Request, Response, request
from werkzeug.exceptions import HTTPException, PreconditionFailed
from werkzeug.http import quote_etag

from service.http import bodies, problems
from service.http.rendering import CORS, NPZ, Content, Headers

COMPRESS_FROM_BYTES = 1400  # a smaller body fits in one packet anyway
HOLD_COMPRESSED_BYTES = 3 << 20  # or a few slow readers could pin most of a worker's memory
CONDITIONS = ("HTTP_IF_MATCH", "HTTP_IF_NONE_MATCH")

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, OPTIONS",
    "Access-Control-Allow-Headers": "Content-Type, If-Match, If-None-Match, Authorization, *",
    "Access-Control-Max-Age": "86400",
}


class Packed(NamedTuple):
    """A body that is ready to be sent. Making this is the slow part of a reply."""

    data: bytes
    digest: str | None  # of the plain body, if it answers a GET
    encoding: Literal["gzip", "identity"] | None  # None if every client gets the same
    inflates_to: int = 0  # bytes, if the data is in gzip only until it is sent


def pack(environ: WSGIEnvironment, content: Content) -> Packed:
    body, headers = content.body, dict(content.headers)
    is_get = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    digest = hashlib.sha256(body).hexdigest()[:24] if is_get else None
    is_compressed = headers.get("Content-Type") == NPZ or "Content-Encoding" in headers
    if len(body) < COMPRESS_FROM_BYTES or is_compressed:
        return Packed(body, digest, None)
    if accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
        return Packed(gzip.compress(body, compresslevel=4, mtime=0), digest, "gzip")
    if len(body) > HOLD_COMPRESSED_BYTES:
        return Packed(gzip.compress(body, compresslevel=1), digest, "identity", len(body))
    return Packed(body, digest, "identity")


def with_usual_headers(own: Headers, body: Packed, is_public: bool) -> Headers:
    """A reply's own headers stand, and ours fill in for the rest."""
    given = {name.lower(): value for name, value in own}
    tag = body.digest if is_public and given.get("cache-control") != "no-store" else None
    usual = CORS | {"Cache-Control": "public, max-age=3600" if tag else "no-store"}
    if tag:
        usual["ETag"] = quote_etag(tag, weak=body.encoding == "gzip")
    if body.encoding == "gzip":
        usual["Content-Encoding"] = "gzip"

    headers = [each for each in own if each[0].lower() not in ("content-length", "vary")]
    headers += [each for each in usual.items() if each[0].lower() not in given]
    # In one line, since some caches read only the last.
    varies = [value for name, value in own if name.lower() == "vary"]
    if varies := varies + ["Accept-Encoding"] * bool(body.encoding):
        headers.append(("Vary", ", ".join(varies)))
    return [*headers, ("Content-Length", str(body.inflates_to or len(body.data)))]


def send(environ: WSGIEnvironment, response: Response, headers: Headers, body: Packed) -> None:
    """Make the response what this one client gets, which may be a 304, a 412 or a 503."""
    method, has_conditions = environ["REQUEST_METHOD"], not environ.keys().isdisjoint(CONDITIONS)
    response.headers.clear()
    for name, value in headers:
        response.headers.add(name, value)
    try:
        if method == "OPTIONS":
            for name, value in _PREFLIGHT.items():
                response.headers.setdefault(name, value)
        elif has_conditions and response.status_code < 300:
            _meet_conditions(response)
        is_sent = method != "HEAD" and response.status_code != 304
        response.response = bodies.to_send(body.data, bool(body.inflates_to)) if is_sent else []
    except HTTPException as error:
        refusal = problems.for_http_error(error)
        response.status, packed = refusal.status, Packed(refusal.get_data(), None, None)
        send(environ, response, with_usual_headers([*refusal.headers], packed, False), packed)


def _meet_conditions(response: Response) -> None:
    """Not by `make_conditional`, which refuses If-Match: * and gives its 412 the answer's body."""
    tag, _ = response.get_etag()
    if request.if_match and not request.if_match.contains(tag or ""):
        raise PreconditionFailed("If-Match does not hold this answer's strong ETag.")
    if tag and request.if_none_match.contains_weak(tag):
        response.status_code = 304


@lru_cache(maxsize=32)
def accepts_gzip(accept_encoding: str) -> bool:
    return Request({"HTTP_ACCEPT_ENCODING": accept_encoding}).accept_encodings["gzip"] > 0


@lru_cache(maxsize=32)
def prefers_csv(accept: str) -> bool:
    offered = ["application/json", "text/csv", "text/csv; charset=utf-8"]
    return Request({"HTTP_ACCEPT": accept}).accept_mimetypes.best_match(offered) in offered[1:]
