"""Health, metrics and the spec."""

from pathlib import Path
from urllib.parse import quote

import yaml
from flask import request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

import shutbox
from service.http.monitoring import Metrics
from service.http.rendering import Content, as_json
from service.http.site import Site
from service.routes.binding import bind
from shutbox.engine.library import Library
from shutbox.engine.store import FORMAT_VERSION
from shutbox.game.custom import roster
from shutbox.game.custom.roster import Roster
from shutbox.inputs.declaring import Request

_PACKAGE = Path(__file__).parent.parent
_SERVERS = b"\nservers:\n  - url: %b\n"


def register(site: Site, library: Library, metrics: Metrics) -> None:
    # A wheel has the spec inside the package; a checkout has it at the top.
    packaged = _PACKAGE / "openapi.yaml"
    spec_text = (packaged if packaged.exists() else _PACKAGE.parent / packaged.name).read_bytes()
    # The pattern of a game's id lists the names of the custom games.
    spec_text = spec_text.replace(_names(roster.USUAL), _names(library.games))
    spec = yaml.load(spec_text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    tables = {"format_version": FORMAT_VERSION, "digest": library.digest}
    status = {"status": "ok", "version": shutbox.__version__, "tables": tables}

    def exposition(_: Request) -> Content:
        return Content.of(metrics.exposition(), CONTENT_TYPE_PLAIN_0_0_4).cached("no-store")

    def spec_yaml(_: Request) -> Content:
        text = spec_text.replace(_SERVERS % b"/", _SERVERS % _root().encode(), 1)
        return Content.of(text, "text/yaml; charset=utf-8").cached("no-cache")

    def spec_json(_: Request) -> Content:
        here = spec["servers"][0] | {"url": _root()}
        return as_json(spec | {"servers": [here]}).cached("no-cache")

    bind(site, "GET /health", Request, lambda _: as_json(status).cached("no-store"))
    bind(site, "GET /metrics", Request, exposition)
    bind(site, "GET /openapi.yaml", Request, spec_yaml)
    bind(site, "GET /openapi.json", Request, spec_json)


def _names(games: Roster) -> bytes:
    return f"|{'|'.join(games)})".encode()


def _root() -> str:
    return quote(request.script_root) or "/"
