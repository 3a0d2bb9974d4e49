"""How a request declares its parameters, and reads them."""

import json
from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import ClassVar, Generic, Self, TypeVar, overload

from marshmallow import EXCLUDE, Schema, ValidationError

from shutbox.errors import Fault, InvalidError
from shutbox.game.custom import roster
from shutbox.game.custom.roster import Roster
from shutbox.inputs import spelling
from shutbox.inputs.fields import WIDEST, Kind, Scope, Sent
from shutbox.inputs.spelling import REPEATED, closest, printable, quote
from shutbox.pacing import checkpoint, paced

T = TypeVar("T", covariant=True)
Value = TypeVar("Value")

MAX_FAULTS = 10
_OBJECT = (dict, Mapping)  # the first is far quicker to check
_MAX_NAMED = 6
_MAX_UNKNOWN = 3  # finding the nearest name is slow


class Parameter(Generic[T]):
    """The one declaration of a parameter. On a request it reads as the value sent, or `default`."""

    def __init__(self, kind: Kind[T], about: str, default: T, is_required: bool = False) -> None:
        self.kind, self.about, self.default, self.is_required = kind, about, default, is_required

    @overload
    def __get__(self, request: None, owner: object) -> Self: ...
    @overload
    def __get__(self, request: "Request", owner: object) -> T: ...
    def __get__(self, request: "Request | None", owner: object) -> Self | T:
        return self if request is None else self.default


def defaulted(kind: Kind[Value], default: Value, about: str) -> Parameter[Value]:
    return Parameter(kind, about, default)


def optional(kind: Kind[Value], about: str) -> Parameter[Value | None]:
    return Parameter[Value | None](kind, about, None)  # type: ignore[arg-type]


def required(kind: Kind[Value], about: str) -> Parameter[Value]:
    return Parameter(kind, about, None, is_required=True)  # type: ignore[arg-type]


class Request:
    """Parameters that are each valid. Whether they make sense together is for `meaning`.

    Null is read as left out. `vars(request)` holds those that were sent.
    """

    parameters: ClassVar[dict[str, Parameter[object]]] = {}
    ignored: ClassVar[Collection[str] | None] = ()  # names to pass over; None for all others
    max_body_bytes: ClassVar[int] = 1 << 20

    def __init_subclass__(cls) -> None:
        inherited = [vars(each) for each in (*cls.__mro__[1:], cls)]
        names = [name for each in inherited for name in each if isinstance(each[name], Parameter)]
        cls.parameters = {name: getattr(cls, name) for name in names}

    def __init__(self, sent: dict[str, object]) -> None:
        self.__dict__ = sent

    @classmethod
    def read(cls, given: object, games: Roster = roster.USUAL, whole: str = "body") -> Self:
        """Raises `InvalidError`, which names `whole` if what is given is no mapping."""
        try:
            return cls.load(
                given, cls.scope(given, games) if isinstance(given, _OBJECT) else WIDEST
            )
        except ValidationError as error:
            faults = _faults(whole if isinstance(error.messages, list) else "", error.messages)
            raise InvalidError(*islice(faults, MAX_FAULTS)) from None

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        """From a first look at the parameters that the bounds of the others depend on."""
        return WIDEST

    @classmethod
    def load(cls, given: object, scope: Scope) -> Self:
        """As `read`, for a request inside another. Raises marshmallow's own error."""
        if not isinstance(given, _OBJECT):
            raise ValidationError(f"Send an object of parameters, not {quote(given)}.")
        if not given.keys() <= cls.parameters.keys():
            names = [] if cls.ignored is None else [n for n in given if n not in cls.ignored]
            if unknown := unknown_names(names, cls.parameters):
                raise ValidationError({name: [detail] for name, detail in unknown})
            given = {name: given[name] for name in cls.parameters if name in given}
        sent = Sent({name: value for name, value in given.items() if value is not None})
        sent.scope = scope
        faults = cls.faults_of_defaults(sent)
        try:
            request = cls(cls._schema(frozenset(sent)).load(sent))
        except ValidationError as error:
            raise ValidationError(error.messages_dict | faults) from None
        if faults:
            raise ValidationError(faults)
        return request

    @classmethod
    def faults_of_defaults(cls, sent: Sent) -> dict[str, list[str]]:
        """A parameter that is left out is never read, but its default may not suit the others."""
        return {}

    @classmethod
    @lru_cache(maxsize=256)
    def _schema(cls, sent: frozenset[str]) -> Schema:
        """With only the fields that are sent or required, since marshmallow visits every one."""
        declared = cls.parameters.items()
        wanted = {name: each for name, each in declared if each.is_required or name in sent}
        schema = Schema.from_dict({name: each.kind for name, each in wanted.items()})()
        schema.unknown = EXCLUDE  # `load` has looked for those already
        for name in wanted.keys() - sent:
            schema.fields[name].required = True
            schema.fields[name].error_messages = {
                "required": f"It is required. {wanted[name].about}"
            }
        return schema


def unknown_names(names: Collection[object], known: Collection[str]) -> list[Fault]:
    def advice(name: object) -> str:
        if nearest := closest(str(name), known):
            return f"Did you mean {nearest}?"
        if len(known) <= _MAX_NAMED:
            return f"Known: {', '.join(sorted(known)) or 'none'}."
        listed = "The API reference lists them, as does the command's --help."
        custom = (
            "A house rule that has no parameter can be a custom game: see docs/custom-games.md."
        )
        return f"{listed} {custom}" if "variant" in known else listed

    unknown = islice((name for name in names if name not in known), _MAX_UNKNOWN)
    return [
        Fault(printable(name), f"There is no such parameter here. {advice(name)}")
        for name in unknown
    ]


def _faults(path: str, messages: object) -> Iterator[Fault]:
    if isinstance(messages, list):
        yield Fault(path, " ".join(messages))
    elif isinstance(messages, dict):
        for key, inner in messages.items():
            step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
            yield from _faults(path + step, inner)


Item = TypeVar("Item", bound=Request)


class Queries(Kind[list[object]]):
    """An array of objects that are left for the caller to read."""

    def __init__(self, lengths: range) -> None:
        super().__init__()
        self.lengths = lengths

    def read(self, value: object, scope: Scope = WIDEST) -> list[object]:
        least, most = self.lengths[0], self.lengths[-1]
        items = spelling.parts(value, most)
        if items is None:
            raise ValidationError(f"Send an array of objects, not {quote(value)}.")
        if len(items) not in self.lengths:
            count = len(value) if isinstance(value, Collection) else "more"
            wanted = f"at least {least}" if len(items) < least else f"at most {most} at a time"
            raise ValidationError(f"Send {wanted}, not {count}.")
        return items


class Objects(Kind[list[Item]]):
    """An array of objects, each with the parameters of `item`."""

    def __init__(self, item: type[Item], lengths: range) -> None:
        super().__init__()
        self.item, self.lengths = item, lengths
        self._array = Queries(lengths)

    def read(self, value: object, scope: Scope = WIDEST) -> list[Item]:
        # Each is let go once it is read, so a large CSV is never in memory twice.
        items = deque(self._array.read(value))
        return [self._load(index, items.popleft(), scope) for index in paced(range(len(items)))]

    def _load(self, index: int, item: object, scope: Scope) -> Item:
        try:
            return self.item.load(item, scope)
        except ValidationError as error:
            raise ValidationError({index: error.messages}) from None


def from_json(body: bytes) -> object:
    """A body in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return json.loads(body, object_pairs_hook=_members)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except UnicodeDecodeError:
        reason = "it is not text in UTF-8 or UTF-16"
    except RecursionError:
        reason = "it is nested too deeply"
    except ValueError:
        reason = "it holds a number with too many digits"
    raise InvalidError(Fault("body", f"It cannot be read as JSON: {reason}."))


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A repeated name is refused by whatever reads it, so that it fails only its own query."""
    checkpoint()
    members = dict(pairs)
    if len(members) < len(pairs):
        counts = Counter(name for name, _ in pairs)
        members |= {name: REPEATED for name in members if counts[name] > 1}
    return members
