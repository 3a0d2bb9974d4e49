"""Writes each example answer, with its headers, by making the request that is its summary."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn
from unittest import mock

import yaml
from flask import Flask
from werkzeug.test import TestResponse

from service.http import lane
from service.http.problems import BusyError
from service.http.rendering import NPZ
from spec.values import Node, json_body, resolved

# What a sound request needs to get each of these statuses.
_SENT: dict[str, Node] = {
    "412": {"headers": {"If-Match": '"another"'}},
    "413": {"environ_overrides": {"CONTENT_LENGTH": str(1 << 30)}},
    "415": {"content_type": "text/plain"},
}


def write(spec: Node, app: Flask) -> None:
    """The app must be new. A header that answers share has the value that the first one gave it."""
    headers: dict[str, Node] = {}
    # The metrics go first, while they hold no times.
    for status, response, example in sorted(_all(spec), key=lambda e: "/metrics" not in str(e[2])):
        live = ask(spec, app, example["summary"], status)
        if not _is_close(example.get("value"), value := _value(spec, live)):
            example["value"] = value
        for name, header in response.get("headers", {}).items():
            target, text = resolved(spec, header), live.headers[name]
            if headers.setdefault(header.get("$ref", example["summary"]), example) is example:
                target["example"] = int(text) if target["schema"]["type"] == "integer" else text


def ask(spec: Node, app: Flask, request: str, status: str) -> TestResponse:
    method, address = request.split()
    body = json_body(spec, address)["example"] if method == "POST" else None
    with _conditions(status):
        live = app.test_client().open(address, method=method, json=body, **_SENT.get(status, {}))
    if live.status_code != int(status):
        raise ValueError(f"{request} is an example of {status}, but gets {live.status}.")
    return live


def _all(spec: Node) -> Iterator[tuple[str, Node, Node]]:
    operations = [each for item in spec["paths"].values() for each in item.values()]
    listed = [pair for each in operations for pair in each["responses"].items()]
    for status, each in {str(pair): pair for pair in listed}.values():
        response = resolved(spec, each)
        for content in response.get("content", {}).values():
            for example in content.get("examples", {}).values():
                yield status, response, example


def _conditions(status: str) -> AbstractContextManager[object]:
    """No request can bring these about alone."""

    def time_out(_: float, error: Exception) -> NoReturn:
        raise error

    if status == "408":
        return mock.patch("gevent.Timeout", time_out)
    if status == "503":
        return mock.patch.object(lane.Lane, "run", side_effect=BusyError(lane._TOO_MANY))
    return nullcontext()


def _value(spec: Node, live: TestResponse) -> object:
    if live.request.path.startswith("/openapi."):
        info = {name: spec["info"][name] for name in ("title", "version")}
        abridged = {"openapi": spec["openapi"], "info": info, "paths": {}}
        return abridged if live.is_json else yaml.safe_dump(abridged, sort_keys=False)
    if live.request.path == "/games":  # whichever of them this machine has built
        return live.get_json() | {"large_games": []}
    if live.mimetype == NPZ:  # an externalValue would stop generators that try to open it
        return live.data[:2].decode()
    return live.json if live.is_json else live.text


class _Roughly(float):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, float) and math.isclose(self, other, abs_tol=1e-11, rel_tol=0)


def _is_close(written: object, live: object) -> bool:
    """Floats of contests differ in their last bits between processors, and so does the digest."""
    old, new = (re.sub('"[0-9a-f]{64}"', '""', json.dumps(each)) for each in (written, live))
    return bool(json.loads(old, parse_float=_Roughly) == json.loads(new))
