"""The explorer and the API reference."""

from pathlib import Path
from urllib.parse import quote

import flask_swagger_ui
from flask import Response, redirect, request
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response as BaseResponse

from service.http.rendering import Content
from service.http.site import Site
from shutbox.pacing import checkpoint

_STATIC = Path(__file__).parent.parent / "static"
_SWAGGER = Path(flask_swagger_ui.__file__).parent / "dist"

_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ts": "application/typescript; charset=utf-8",
}
_HEADERS = {
    "Cache-Control": "no-cache",  # revalidated, so that a page never mixes two releases' files
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
}


def register(site: Site) -> None:
    paths = [*_STATIC.rglob("*"), _SWAGGER / "swagger-ui-bundle.js", _SWAGGER / "swagger-ui.css"]
    # An address has no folder, so no two files may have one name.
    files = {path.name: path for path in paths if path.suffix in _MEDIA_TYPES}

    def read(name: str) -> Content:
        if name not in files:
            raise NotFound("There is no such file.")
        path = files[name]
        checkpoint(before_long_step=path.parent == _SWAGGER)  # large, and slow to compress
        media_type = ("Content-Type", _MEDIA_TYPES[path.suffix])
        return Content(path.read_bytes(), [media_type, *_HEADERS.items()])

    def file(name: str, route: str = "/static/{name}") -> Response:
        return site.respond(route, lambda: read(name))

    # The pages' links are relative, so it matters whether their address ends with a slash.
    def explorer() -> BaseResponse:
        if request.script_root and not request.environ["PATH_INFO"]:
            return redirect(f"{quote(request.script_root)}/")
        return file("index.html", "/")

    def docs() -> BaseResponse:
        return redirect("../docs") if request.path.endswith("/") else file("docs.html", "/docs")

    site.add("/", explorer)
    site.add("/docs", docs)
    site.add("/static/{name}", file)
