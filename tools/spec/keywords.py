"""The text of shutbox/parameters.py: a typed dictionary for each request."""

from collections.abc import Iterator
from typing import Any

from marshmallow import RAISE

from shutbox import questions
from shutbox.inputs import fields, payouts, requests, tile_fields
from shutbox.inputs.declaring import Objects, Request
from shutbox.inputs.fields import Field

_HEADING = '''\
"""The keyword arguments of `Tablebase`, for type checkers. They are those of the HTTP API.

`make docs` writes this file from the declarations in `shutbox.inputs`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Required, TypeAlias, TypedDict

from shutbox.game.custom.base import CustomGame

TileList: TypeAlias = Iterable[int] | str
'''

_TYPES: dict[type[Field[Any, Any]], str] = {
    fields.Whole: "int",
    fields.Probability: "float",
    fields.Flag: "bool",
    fields.Choice: "str",
    fields.DiceSet: "str",
    fields.GameName: "str | type[CustomGame]",
    fields.Numbers: "Sequence[int]",
    fields.Operations: "Iterable[str] | str",
    fields.PowerUps: "Iterable[str] | str",
    fields.Function: "Callable[..., object]",
    tile_fields.TileList: "TileList",
    tile_fields.Rows: "Iterable[TileList] | str",
    payouts.PrizeTable: "Mapping[str, float] | Mapping[int, float] | str | Callable[..., float]",
}

_IN_PYTHON: dict[type[Request], type[Request]] = {requests.Evaluate: requests.EvaluateInPython}

# The requests that have a public name. A batch is a plain list in Python.
_ASKED: list[type[Request]] = [requests.Step, requests.Turn, *(q.request for q in questions.ALL)]
_PUBLIC = {
    _IN_PYTHON.get(each, each): each.__name__ for each in _ASKED if each is not requests.BestMoves
}


def module() -> str:
    ordered = dict.fromkeys(each for request in _PUBLIC for each in _after_its_bases(request))
    return "\n\n".join([_HEADING, *map(_class, ordered)])


def _bases(request: type[Request]) -> list[type[Request]]:
    return [base for base in request.__bases__ if base is not Request]


def _after_its_bases(request: type[Request]) -> Iterator[type[Request]]:
    for base in _bases(request):
        yield from _after_its_bases(base)
    yield request


def _name(request: type[Request]) -> str:
    return _PUBLIC.get(request) or f"_{request.__name__.lstrip('_')}"


def _class(request: type[Request]) -> str:
    bases = _bases(request)
    keys = [
        f"{name}: Required[{_type(each)}]" if each.required else f"{name}: {_type(each)}"
        for name, each in request.parameters().items()
        if not any(name in base.parameters() for base in bases)
    ]
    parents = ", ".join(map(_name, bases)) or "TypedDict"
    heading = f"class {_name(request)}({parents}{', total=False' * bool(keys)}):"
    return "\n    ".join([heading, *(keys or ["pass"])]) + "\n"


def _type(kind: Field[Any, Any]) -> str:
    if isinstance(kind, Objects):
        takes_any_key = kind.item().unknown != RAISE
        return (
            "Iterable[Mapping[str, object]]" if takes_any_key else f"Sequence[{_name(kind.item)}]"
        )
    for each in type(kind).__mro__:
        if each in _TYPES:
            return _TYPES[each]
    raise NotImplementedError(f"Add a type for {type(kind).__name__} here.")
