"""Health, metrics and the spec."""

from pathlib import Path

import yaml
from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

import shutbox
from service.http.monitoring import Metrics
from service.http.rendering import as_json
from service.routes.binding import bind
from shutbox.engine.store import FORMAT_VERSION, Tables
from shutbox.inputs.schemas import Parameters, Query

_PACKAGE = Path(__file__).parent.parent


def register(app: Flask, tables: Tables, metrics: Metrics) -> None:
    # A wheel has the spec inside the package; a checkout has it at the top.
    packaged = _PACKAGE / "openapi.yaml"
    spec_text = (packaged if packaged.exists() else _PACKAGE.parent / packaged.name).read_bytes()
    spec = yaml.load(spec_text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    def health(_: Query) -> Response:
        loaded = {"format_version": FORMAT_VERSION, "digest": tables.digest}
        return _fresh(as_json({"status": "ok", "version": shutbox.__version__, "tables": loaded}))

    def exposition(_: Query) -> Response:
        return _fresh(Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4))

    def spec_yaml(_: Query) -> Response:
        return Response(spec_text, content_type="text/yaml; charset=utf-8")

    bind(app, "/health", Parameters(), health)
    bind(app, "/metrics", Parameters(), exposition)
    bind(app, "/openapi.yaml", Parameters(), spec_yaml)
    bind(app, "/openapi.json", Parameters(), lambda _: as_json(spec))


def _fresh(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response
