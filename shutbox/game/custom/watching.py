"""Noting which names of a custom game are read: by its class's body, and as the game runs."""

import sys
from abc import ABCMeta
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import CodeType
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

Reads: TypeAlias = set[tuple[type, str]]  # each name, after the class that it was asked of

READ_BY_BODY = "_read_by_body"  # in each class

_reads: ContextVar[Reads | None] = ContextVar("reads", default=None)

# So that a game may also be an `ABC`, or follow a `Protocol`.
_Mixing = ABCMeta if TYPE_CHECKING else type(Protocol)


@contextmanager
def watching() -> Iterator[Reads]:
    reads: Reads = set()
    token = _reads.set(reads)
    try:
        yield reads
    finally:
        _reads.reset(token)


def is_by_dataclass(code: CodeType) -> bool:
    """It writes functions, such as `__hash__`, that name and read every field."""
    return code.co_qualname.startswith("__create_fn__")


class _Body(dict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        self.setdefault(READ_BY_BODY, set()).add(name)
        return value


class Watching(_Mixing):  # type: ignore[misc,valid-type]
    __instancecheck__ = ABCMeta.__instancecheck__  # since a game is no protocol itself

    def __new__(cls, name: str, bases: Any, body: dict[str, Any], **options: Any) -> Any:
        """A class that a call to `type` makes would otherwise belong to the module `abc`."""
        body = {"__module__": sys._getframe(1).f_globals.get("__name__"), **body}
        return super().__new__(cls, name, bases, body, **options)

    @classmethod
    def __prepare__(cls, *_: object, **__: object) -> _Body:
        return _Body()

    def __getattribute__(self, name: str) -> Any:
        if (reads := _reads.get()) is not None:
            reads.add((self, name))
        return super().__getattribute__(name)


class Watched(metaclass=Watching):
    if not TYPE_CHECKING:  # to which every name would then seem to exist

        def __getattribute__(self, name: str) -> Any:
            reads, read = _reads.get(), (type(self), name)
            if not (reads is None or read in reads or is_by_dataclass(sys._getframe(1).f_code)):
                reads.add(read)
            return super().__getattribute__(name)
