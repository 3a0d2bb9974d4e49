"""The schema that every request extends, and how its faults are reported."""

import json
from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError

from shutbox.errors import Fault, InvalidError
from shutbox.game.custom import roster
from shutbox.game.custom.roster import Roster
from shutbox.inputs import spelling
from shutbox.inputs.fields import SCOPE, WIDEST, Default, Field, Scope
from shutbox.inputs.spelling import REPEATED, printable, quote, whereabouts
from shutbox.pacing import checkpoint, paced

MAX_FAULTS = 10
_MAX_NAMED = 6
_MAX_UNKNOWN = 3

HOMES: dict[str, list[str]] = {}  # the routes that take each parameter, which `questions` fills in


class Request(Schema):
    """Parameters that are each valid. Whether they make sense together is for `meaning`.

    `read` gives an object of the schema's own class, with an attribute for each field. So the one
    declaration of a parameter also gives its type.
    """

    ignored: ClassVar[Collection[str]] = ()  # names to pass over
    max_body_bytes: ClassVar[int] = 1 << 20

    sent: Mapping[str, object]  # its values, less the defaults

    @classmethod
    def read(cls, given: object, games: Roster = roster.USUAL, whole: str = "body") -> Self:
        """Raises `InvalidError`, which names `whole` if what is given is no mapping."""
        if not isinstance(given, Mapping):
            raise InvalidError(Fault(whole, _no_object(given)))
        outer = SCOPE.set(cls.scope(given, games))
        try:
            return cls.parse(given)
        except ValidationError as error:
            raise InvalidError(*islice(_faults("", error.messages), MAX_FAULTS)) from None
        finally:
            SCOPE.reset(outer)

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        """From a first look at the parameters that the bounds of the others depend on."""
        return WIDEST

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """`load`, with null as left out, and with advice for an unknown name."""
        known = cls.parameters()
        if unknown := [name for name in given if name not in known and name not in cls.ignored]:
            faults = unknown_names(unknown, known)
            raise ValidationError({fault.parameter: [fault.detail] for fault in faults})
        sent = {name: value for name, value in given.items() if value is not None}
        return cls.of(cls._only(frozenset(sent)).load(sent))

    @classmethod
    def of(cls, sent: Mapping[str, object]) -> Self:
        """From values that are loaded already."""
        request = object.__new__(cls)
        request.__dict__ = {**cls._defaults(), **sent}
        request.sent = sent
        return request

    @classmethod
    @cache
    def parameters(cls) -> Mapping[str, Field[Any, Any]]:
        """The fields, in the order of the bases, which marshmallow reverses."""
        declared: dict[str, Any] = cls().fields
        bases = [base for base in cls.__bases__ if issubclass(base, Request)]
        inherited = [name for base in bases for name in base.parameters()]
        return {name: declared[name] for name in (*inherited, *declared)}

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, object]:
        return {name: field.load_default for name, field in cls.parameters().items()}

    @classmethod
    @lru_cache(maxsize=256)
    def _only(cls, sent: frozenset[str]) -> Self:
        """marshmallow visits every field, and most requests send few of them."""
        declared = cls.parameters().items()
        names = [name for name, field in declared if field.required or name in sent]
        return cls(only=names, unknown=EXCLUDE)  # `parse` has looked for unknown names


def _no_object(given: object) -> str:
    return f"Send an object of parameters, not {quote(given)}."


def unknown_names(names: Collection[object], known: Collection[str]) -> list[Fault]:
    def advice(name: object) -> str:
        found = whereabouts(str(name), known, HOMES.get(str(name), ()))
        if len(known) <= _MAX_NAMED:
            return f"{found} Known: {', '.join(sorted(known)) or 'none'}.".lstrip()
        listed = "The API reference lists them, as does the command's --help."
        custom = " Other rules for moves or scoring can be a custom game: see docs/custom-games.md."
        return found or listed + custom * ("variant" in known)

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


@dataclass(eq=False)
class Queries(Field[list[object], Default]):
    """An array of objects that are left for the caller to read."""

    lengths: range

    def read(self, value: object, scope: Scope) -> list[object]:
        return _array(value, self.lengths)


@dataclass(eq=False)
class Objects(Field[list[Item], Default]):
    """As `List(Nested(item))`, but it passes checkpoints and stops at the first faulty object."""

    item: type[Item]
    lengths: range

    def read(self, value: object, scope: Scope) -> list[Item]:
        # Each is let go once it is read, so a large CSV is never in memory twice.
        items = deque(_array(value, self.lengths))
        return [self._load(index, items.popleft()) for index in paced(range(len(items)))]

    def _load(self, index: int, given: object) -> Item:
        if not isinstance(given, Mapping):
            raise ValidationError({index: [_no_object(given)]})
        try:
            return self.item.parse(given)
        except ValidationError as error:
            raise ValidationError({index: error.messages}) from None


def _array(value: object, lengths: range) -> list[object]:
    least, most = lengths[0], lengths[-1]
    items = spelling.parts(value, most)
    if items is None:
        raise ValidationError(f"Send an array of objects, not {quote(value)}.")
    if len(items) not in lengths:
        count = len(value) if isinstance(value, Collection) else "more"
        wanted = f"at least {least}" if len(items) < least else f"at most {most} at a time"
        raise ValidationError(f"Send {wanted}, not {count}.")
    return items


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
