"""From answers to response bodies."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from flask import Response


def as_json(answer: object, status: int = 200, media_type: str = "application/json") -> Response:
    return Response(_encode(answer), status, content_type=media_type)


def fragment(part: object) -> orjson.Fragment:
    """Part of a JSON answer, encoded ahead of the rest."""
    return orjson.Fragment(_encode(part))


def _encode(answer: object) -> bytes:
    # The only values that JSON lacks are fractions, which go out as strings.
    encoded = orjson.dumps(answer, default=str)
    # orjson's result holds kilobytes of spare room, which a cache would keep without counting it.
    return bytes(memoryview(encoded))


def as_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Response:
    """RFC 4180. Every cell is a number or one of our own names, never a user's text."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    return Response(text.getvalue(), content_type="text/csv; charset=utf-8")


def records_as_csv(records: Sequence[Mapping[str, Any]]) -> Response:
    """A row for each record. An exact figure gets a column named `exact_` and the figure."""
    rows = [
        {name: value for name, value in record.items() if name != "exact"}
        | {f"exact_{name}": value for name, value in record.get("exact", {}).items()}
        for record in records
    ]
    return as_csv(list(rows[0]), (row.values() for row in rows))
