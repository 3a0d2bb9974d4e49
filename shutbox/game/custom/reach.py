"""All that some names of a custom game lead to, in every branch of their code, run or not."""

import ast
import gc
import inspect
import sys
import sysconfig
import textwrap
from contextlib import suppress
from enum import Enum, auto
from types import FunctionType, ModuleType

from shutbox.game.custom import bytecode
from shutbox.game.custom.base import CustomGame

_INSTALLED = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
_STANDARD = sys.stdlib_module_names - {"builtins"}  # to which a class made by `exec` belongs
_BY_TEXT = {"getattr", "hasattr", "vars", "__dict__", "attrgetter", "methodcaller"}
_MOST_PARTS = 100  # of one value, which may be a large cache


class _Holds(Enum):
    """Which of a function's variables may hold the game."""

    NONE = auto()
    FIRST = auto()  # it is a method
    ANY = auto()  # the game has been handed on


class Reach:
    def __init__(self, game: CustomGame, *roots: str, reads_source: bool = False) -> None:
        """Only source shows what a class's body uses, as in `start = range(1, size)`."""
        self.definitions: set[tuple[type | None, str]] = set()  # that are read, with their class
        self.names: set[str] = set()  # of the game, that are read or set
        self.texts: set[str] = set()
        self.values: dict[int, object] = {}  # by id
        self._game, self._classes, self._reads_source = game, type(game).__mro__, reads_source
        self._waiting: list[tuple[object, _Holds]] = []
        self._reads_by_text = False

        for name in roots:
            self._read(name, _Holds.FIRST)
        seen = set()
        while self._waiting:
            value, holds = self._waiting.pop()
            if (id(value), holds) not in seen:
                seen.add((id(value), holds))
                self.values[id(value)] = value
                self._follow(value, holds)
            if self._reads_by_text and not self._waiting:
                self._read_by_text()

    def _read(self, name: str, holds: _Holds, classes: tuple[type, ...] | None = None) -> None:
        """From the game, or else from the first of these classes that has it."""
        kind = owner(name, self._classes if classes is None else classes)
        self.names.add(name.rstrip("="))
        holds = holds if holds is _Holds.ANY else _Holds.FIRST
        if classes is None:
            self._waiting.append((vars(self._game).get(name), holds))
        if kind:
            self._waiting.append((vars(kind)[name], holds))
        is_new = (kind, name) not in self.definitions
        self.definitions.add((kind, name))
        if kind and is_new and self._reads_source:
            for other in _used_to_define(kind, name):
                self._read(other, holds, (kind,))

    def _read_by_text(self) -> None:
        """The likes of getattr(self, "cost") and getattr(self, f"cost_{tile}")."""
        starts = tuple(text for text in self.texts if text.endswith("_") and text.strip("_"))
        ends = tuple(text for text in self.texts if text.startswith("_") and text.strip("_"))
        for name in dir(self._game):
            is_named = {name, name.rstrip("0123456789")} & self.texts
            is_read = (owner(name, self._classes), name) in self.definitions
            if not is_read and (is_named or name.startswith(starts) or name.endswith(ends)):
                self._read(name, _Holds.ANY)

    def _follow(self, value: object, holds: _Holds) -> None:
        parts: list[object] = []
        if isinstance(value, type | staticmethod) and holds is _Holds.FIRST:
            holds = _Holds.NONE
        if isinstance(value, str):
            self.texts.add(value)
        elif isinstance(value, FunctionType):
            parts = [vars(value), value.__defaults__, value.__kwdefaults__]
            if not is_library(value.__globals__.get("__name__"), self._game):
                self._follow_code(value, holds)
        elif isinstance(value, type):
            if value not in self._classes and not is_library(value.__module__, self._game):
                parts = [*vars(value).values(), *value.__bases__]
        elif value is not self._game and not isinstance(value, ModuleType):
            parts = gc.get_referents(value)[-_MOST_PARTS:]  # of any container or decorator
        self._waiting += [(part, holds) for part in parts]

    def _follow_code(self, function: FunctionType, holds: _Holds) -> None:
        code, outer = function.__code__, _outer_variables(function)
        codes = [*bytecode.nested(code)]
        dotted = [name for each in codes for name in bytecode.dotted_names(each)]
        words = {word for each in codes for word in each.co_names}
        selves = {name for name, *_ in dotted if outer.get(name) is self._game}
        selves.update(code.co_varnames[:1] if holds is _Holds.FIRST else ())
        is_handed_on = holds is _Holds.ANY or any(
            not rest and (name in selves or self._is_class(outer.get(name)))
            for name, *rest in dotted
        )
        holds = _Holds.ANY if is_handed_on else _Holds.NONE
        self._reads_by_text |= bool(words & _BY_TEXT) and (is_handed_on or "__dict__" in words)
        variables = {"", *(name for each in codes for name in each.co_varnames + each.co_cellvars)}

        for name, *rest in dotted:
            if name == "super" and rest:
                here = outer.get("__class__")
                after = self._classes.index(here) + 1 if here in self._classes else 0
                self._read(rest[0], holds, self._classes[after:])
            elif name in selves or (is_handed_on and name in variables):
                for attribute in rest if is_handed_on else rest[:1]:
                    self._read(attribute, holds)
            if code.co_name == "__post_init__" and name in code.co_varnames[: code.co_argcount]:
                self._read(name, holds)  # a dataclass's InitVar
            if name not in selves:
                self._follow_outer(outer.get(name), rest, holds)

        parts = [constant for each in codes for constant in each.co_consts]
        for module in (words - outer.keys()) & sys.modules.keys():  # it may be imported inside
            parts += getattr(sys.modules[module], "__dict__", {}).values()
        self._waiting += [(part, holds) for part in parts]

    def _follow_outer(self, value: object, attributes: list[str], holds: _Holds) -> None:
        while attributes and isinstance(value, ModuleType):
            value, attributes = vars(value).get(attributes[0]), attributes[1:]
        if attributes and isinstance(value, type) and value in self._classes:
            self._read(attributes[0], holds, value.__mro__)
        self._waiting.append((value, holds))

    def _is_class(self, value: object) -> bool:
        return isinstance(value, type) and value in self._classes


def owner(name: str, classes: tuple[type, ...]) -> type | None:
    return next((kind for kind in classes if name in vars(kind)), None)


def is_library(module: str | None, game: CustomGame) -> bool:
    """Whether its code is not the user's: installed, and in no package that the game comes from."""
    package = str(module).partition(".")[0]
    if module == CustomGame.__module__ or package in _STANDARD:
        return True
    is_installed = str(getattr(sys.modules.get(package), "__file__", "")).startswith(_INSTALLED)
    return is_installed and all(
        kind.__module__.partition(".")[0] != package for kind in type(game).__mro__
    )


def _outer_variables(function: FunctionType) -> dict[str, object]:
    outer = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            outer[name] = cell.cell_contents
    return outer


def _used_to_define(kind: type, name: str) -> set[str]:
    """The names in the statements of the class's body that define this one."""
    try:
        (tree,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return set()
    used = set()
    for statement in ast.iter_child_nodes(tree):
        if isinstance(statement, ast.FunctionDef):
            heading = [statement.args, *statement.decorator_list] * (statement.name == name)
            used |= {each.id for part in heading for each in _names_in(part)}
        elif any(each.id == name and type(each.ctx) is ast.Store for each in _names_in(statement)):
            used |= {each.id for each in _names_in(statement)}
    return used


def _names_in(tree: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
