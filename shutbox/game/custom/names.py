"""Refusing whatever a custom game's class says and its members ignore."""

import dataclasses
import inspect
from collections.abc import Iterator
from itertools import islice
from types import CellType, CodeType
from typing import get_origin

from shutbox.errors import unanswerable
from shutbox.game.custom.base import MEMBERS, NOT_COVERED, CustomGame, own_classes
from shutbox.game.custom.members import Members
from shutbox.game.custom.watching import READ_BY_BODY, Reads, is_by_dataclass
from shutbox.game.power_ups import pointer
from shutbox.game.rules import RULES

_MAKING = ("__new__", "__init__", "__post_init__")
_INSIDE = ("__code__", "__annotate__", "__wrapped__", "fget", "func")  # a function or a decorator
_MOST_PARTS = 10_000


def check(members: Members, reads: Reads) -> None:
    """`reads` are those of making the game and asking it. Raises `UnanswerableError`."""
    game = members.game
    for fault in (*_hidden_members(type(game)), *_hidden_values(type(game)), *_unused(game, reads)):
        raise unanswerable("variant", f"In the game {members.name}, {fault}")


def _unused(game: CustomGame, reads: Reads) -> Iterator[str]:
    """A mention stands for a branch that was not taken, unless a parent's was read in its place."""
    classes = own_classes(type(game))
    read = {(_owner(kind, name), name) for kind, name in reads}
    read |= {(kind, name) for kind in classes for name in _read_by_body(kind)}
    mentions = [(at, _mentions(code)) for kind in classes for at, code in vars(kind).items()]
    for name in dir(game):
        owner = _owner(type(game), name)
        is_a_type = get_origin(inspect.getattr_static(game, name, None))  # for annotations
        if name.startswith("_") or name in MEMBERS or (owner, name) in read or is_a_type:
            continue
        is_read_elsewhere = any((kind, name) in read for kind in classes)
        idle = (name,) if owner else _MAKING  # a method may name itself, and a maker what it sets
        if is_read_elsewhere or not any(name in each for at, each in mentions if at not in idle):
            yield _ignored(name, owner, type(game))


def _read_by_body(kind: type) -> set[str]:
    """A plain mixin's cannot be watched, so each value counts that a later one may be made from."""
    if issubclass(kind, CustomGame):
        return {*vars(kind).get(READ_BY_BODY, ())}
    values = [
        name
        for name, each in vars(kind).items()
        if not name.startswith("__") and getattr(each, "__defaults__", not inspect.isroutine(each))
    ]
    return {name for name in values[:-1] if not _home(name)}


def _ignored(name: str, owner: type | None, kind: type) -> str:
    whose = f" (from {owner.__name__})" if owner and owner is not kind else ""
    return (
        f"{name}{whose} would be ignored: it is not a member, and no member uses it. "
        + f"{_home(name)} ".lstrip()
        + f"The members are {', '.join(MEMBERS[:-1])} and {MEMBERS[-1]}. A leading _ marks a name "
        f"as your own. For stopping or weighted dice, {NOT_COVERED}."
    )


def _home(name: str) -> str:
    """Where a name belongs, if it stands for a rule."""
    if name == "power_ups":
        return "Send power_ups beside the game, or at the end of its name."
    return "Put that rule in base." if name in RULES else pointer(name)


def _owner(kind: type, name: str) -> type | None:
    return next((each for each in kind.__mro__ if name in vars(each)), None)


def _mentions(value: object) -> set[str]:
    """The names and texts in a function, and in any that it wraps."""
    found, parts = set[str](), [value]
    for part in islice(parts, _MOST_PARTS):  # which grows as it is read
        if isinstance(part, CodeType) and not is_by_dataclass(part):
            found.update(part.co_names)
            found.update(part.co_varnames if part.co_name == "__post_init__" else ())  # InitVars
            parts += part.co_consts if part.co_name != "__annotate__" else ()
        elif isinstance(part, str) and part is not value:
            found.add(part)
        elif isinstance(part, dict | list | tuple):
            parts += filter(callable, part.values() if isinstance(part, dict) else part)
        elif (callable(part) or hasattr(part, "__get__")) and not isinstance(part, type):
            parts += filter(None, (getattr(part, name, None) for name in _INSIDE))
            cells = getattr(part, "__closure__", None) or ()
            parts += (cell.cell_contents for cell in cells if cell != CellType())
    return found


def _hidden_members(kind: type) -> Iterator[str]:
    """A class may replace its parents' members, and a mixin a game's. Others must not clash."""
    for name in (*MEMBERS, "__init__"):
        last, *others = (each for each in kind.__mro__ if name in vars(each))
        for other in others:
            if _asks([last], "super", name) or _asks(own_classes(kind), other.__name__, name):
                last = other
            elif not _may_replace(last, other) and _says_more(name, other, last):
                yield (
                    f"{name} of {other.__name__} would be ignored, since {last.__name__} comes "
                    f"before it and has its own. List {other.__name__} earlier among the bases, or "
                    f"define {name} in the game's own class."
                )


def _asks(classes: list[type], whom: str, name: str) -> bool:
    values = (value for kind in classes if kind is not CustomGame for value in vars(kind).values())
    return any({whom, name} <= _mentions(value) for value in values)


def _may_replace(earlier: type, later: type) -> bool:
    is_mixed_in = issubclass(later, CustomGame) and not issubclass(earlier, CustomGame)
    return later in earlier.__mro__ or later is CustomGame or is_mixed_in


def _says_more(name: str, later: type, earlier: type) -> bool:
    hidden = vars(later)[name]
    if name == "__init__":
        return not _mentions(hidden).isdisjoint(MEMBERS)
    is_declared_only = hidden is None or getattr(hidden, "__isabstractmethod__", False)
    return not is_declared_only and repr(hidden) != repr(vars(earlier)[name])


def _hidden_values(kind: type) -> Iterator[str]:
    """A dataclass sets each field to its default, over the value in a subclass that is not one."""
    for field in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
        value = inspect.getattr_static(kind, field.name, field.default)
        if not hasattr(value, "__set__") and repr(value) != repr(field.default):
            yield (
                f"{field.name} would be ignored, since a parent's field takes its place. Give it a "
                "type, and make its class a dataclass."
            )
