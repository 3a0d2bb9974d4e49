"""From answers to bytes."""

import csv as _csv
import io
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import orjson

from shutbox import answers
from shutbox.errors import Fault, InvalidError, QuestionError
from shutbox.game.catalogue import game_called

DOWNLOADS = ("json", "csv", "npz")

_encode = partial(orjson.dumps, default=str)  # JSON lacks only fractions, which go out as strings


def json(answer: object) -> bytes:
    # orjson's result holds kilobytes of spare room, which a cache would keep without counting it.
    return bytes(memoryview(_encode(answer)))


def json_with_array(answer: Mapping[str, object], name: str, items: Iterable[object]) -> bytes:
    """The answer with a long array added, whose items are never all in memory at once."""
    content = io.BytesIO()
    content.write(json({**answer, name: []}).removesuffix(b"]}"))
    for index, item in enumerate(items):
        content.write(b"," * (index > 0) + _encode(item))
    content.write(b"]}")
    return content.getvalue()


def problem(status: int, title: str, detail: str, faults: Iterable[Fault] = ()) -> answers.Problem:
    return {
        "type": "about:blank",
        "title": title,
        "status": status,
        "detail": detail,
        "errors": [*map(_described, faults)],
    }


def _described(fault: Fault) -> dict[str, str]:
    return {name: str(value) for name, value in fault._asdict().items() if value is not None}


def refusal(error: QuestionError) -> answers.Problem:
    if isinstance(error, InvalidError):
        return problem(400, "Bad Request", str(error), error.faults)
    return problem(422, "Unprocessable Content", str(error), error.faults)


def batch(results: Iterable[answers.BestMove | QuestionError]) -> bytes:
    sent = (
        {"error": refusal(each)} if isinstance(each, QuestionError) else each for each in results
    )
    return json_with_array({}, "results", sent)


def variant(answer: answers.VariantDetail, prefix: str = "") -> bytes:
    """With the paths of its downloads. A large game has none."""
    if (game := game_called(answer["id"].replace("-", "_"))) and game.is_large:
        return json(answer)
    table = f"{prefix}/variants/{answer['id']}/table"
    return json({**answer, "tables": {ending: f"{table}.{ending}" for ending in DOWNLOADS}})


def csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """RFC 4180. Every cell is a number or one of our own names, never a user's text."""
    text = io.StringIO()
    writer = _csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode()


def records_as_csv(records: Iterable[Mapping[str, object]]) -> bytes:
    """A row for each record. An exact figure gets a column named `exact_` and the figure."""
    rows = []
    for record in records:
        row = dict(record)
        if isinstance(exact := row.pop("exact", None), dict):
            row |= {f"exact_{name}": value for name, value in exact.items()}
        rows.append(row)
    return csv(list(rows[0]), (row.values() for row in rows))
