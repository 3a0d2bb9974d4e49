"""From a query string or a body to a dictionary for a request to read."""

import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType

from service.http import bodies
from shutbox.errors import Fault, InvalidError
from shutbox.inputs import sheet
from shutbox.inputs.declaring import from_json
from shutbox.inputs.fields import Field
from shutbox.inputs.spelling import REPEATED, printable
from shutbox.pacing import checkpoint

CACHE_BUSTER = "_"

# Parsed JSON can take 40 times its bytes, so a large body is counted first. Every value follows one
# of these marks. Each has room for any named game's download, as JSON or as the CSV's rows.
COUNTED_BYTES = 1 << 20
MAX_MARKS = {"{": 140_000, "[": 500_000, ":": 650_000, ",": 1_200_000}
MAX_NAMES = 10_000  # different ones, since the parser keeps only one copy of each
MAX_CELLS = 700_000  # of a CSV, which then takes about the memory that JSON may

# It matches a string that never ends too, or the search would start again at each quote within.
_STRING = re.compile(r'("(?:[^"\\]++|\\.?)*+"?)(\s*+:)?', re.DOTALL)
_INDEXED = re.compile(r"(\w+)\[([0-9]{0,3})\]")


def query_parameters(query_string: str, known: Mapping[str, Field[Any, Any]]) -> dict[str, object]:
    """Repeats of a list parameter, also as `open[]` or `open[0]`, are merged."""
    if not query_string.isascii():  # WSGI hands raw bytes over as Latin-1
        query_string = query_string.encode("latin-1", "replace").decode(errors="replace")
    parameters: dict[str, object] = {}
    lists: dict[str, list[tuple[str, str]]] = {}
    for name, value in parse_qsl(query_string, keep_blank_values=True):
        index = ""
        if name.endswith("]") and (indexed := _INDEXED.fullmatch(name)):
            name, index = indexed.groups()
        if name in known and known[name].is_list:
            lists.setdefault(name, []).append((index, value))
        elif name != CACHE_BUSTER:
            parameters[name] = REPEATED if name in parameters else value
    for name, parts in lists.items():
        parameters[name] = _merged(name, parts)
    return parameters


def _merged(name: str, parts: list[tuple[str, str]]) -> str | list[str]:
    """A list parameter, from each part's index (if it has one) and value."""
    by_index = dict(parts)
    if by_index.keys() == {""}:
        return parts[0][1] if len(parts) == 1 else [value for _, value in parts]
    try:
        return [by_index[str(index)] for index in range(len(parts))]
    except KeyError as missing:
        advice = f"{name}[{missing.args[0]}] is missing. Number the entries from 0, without a gap."
        raise InvalidError(Fault(name, advice)) from None


def check_no_parameters(body: bytes) -> None:
    """For the body of a GET, where some clients put an empty object."""
    if body.strip() not in (b"", b"{}", b"null"):
        raise InvalidError(Fault("body", "Send the parameters in the query: a GET has no body."))


def check_body_type(request: Request, takes_csv: bool) -> None:
    if not (request.is_json or (takes_csv and request.mimetype == "text/csv")):
        other = ", or CSV, with Content-Type: text/csv" * takes_csv
        raise UnsupportedMediaType(f"Send JSON, with Content-Type: application/json{other}.")
    if (request.content_encoding or "identity").lower() != "identity":
        raise UnsupportedMediaType("Send the body uncompressed: no Content-Encoding.")
    if request.is_json and (stray := query_parameters(request.environ.get("QUERY_STRING", ""), {})):
        name = printable(next(iter(stray)))
        raise InvalidError(Fault(name, "Send it in the body: a JSON request takes no query."))


def check_cells(body: bytes) -> None:
    checkpoint(before_long_step=len(body) > bodies.PIECE_BYTES)
    lines = max(map(body.count, b"\r\n"))
    if lines + sum(map(body.count, sheet.SEPARATORS.encode())) > MAX_CELLS:
        raise RequestEntityTooLarge(
            f"The CSV has too many cells: over {MAX_CELLS:,} commas, semicolons, tabs and line "
            "ends. The command shutbox evaluate has no such limit."
        )


def json_body(body: bytes) -> object:
    checkpoint(before_long_step=len(body) > bodies.PIECE_BYTES)
    if len(body) > COUNTED_BYTES:
        _check_counts(body.decode(json.detect_encoding(body), "replace"))
        checkpoint(before_long_step=True)
    return from_json(body)


def _check_counts(text: str) -> None:
    for mark, most in MAX_MARKS.items():
        if text.count(mark) > most:
            raise RequestEntityTooLarge(
                f"The body has too many values: over {most:,} of the character '{mark}'."
            )
    names: set[str] = set()
    strings = _STRING.finditer(text)
    while some := [*islice(strings, 1000)]:
        checkpoint()
        names.update(each[1] for each in some if each[2])
        if len(names) > MAX_NAMES:
            raise RequestEntityTooLarge(
                f"The body has over {MAX_NAMES:,} different names of fields."
            )
