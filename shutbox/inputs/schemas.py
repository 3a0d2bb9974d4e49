"""The parameters of each question: the one definition of valid input, for HTTP and for Python.

A schema checks each parameter by itself. Whether they make sense together is for `meaning`.
"""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

from marshmallow import Schema, ValidationError, fields, missing

from shutbox.errors import Fault, InvalidError
from shutbox.game.aims import STORED_OBJECTIVES, Objective
from shutbox.game.contest_rules import MAX_PLAYERS, MAX_ROUNDS, MAX_TOTAL, Out, Role, ShutBox
from shutbox.game.rules import FACES, MAX_SCORE, VARIANTS, Moves, OneDie, Scoring
from shutbox.game.strategies import RULES_OF_THUMB
from shutbox.game.tiles import MAX_BOARD
from shutbox.inputs.fields import (
    MAX_ITEMS,
    Choice,
    Flag,
    Numbers,
    TileList,
    Whole,
    between,
    one_of,
    quote,
)

Query: TypeAlias = dict[str, Any]

MAX_BATCH = 1000
MAX_STEPS = 20
MAX_FAULTS = 10
_MAX_UNKNOWN = 3  # finding the nearest name is slow

_SCORES = between(0, MAX_SCORE)


class Parameters(Schema):
    """A schema that refuses what it does not know, and reads null as left out."""

    def read(self, given: object, whole: str = "body") -> Query:
        """The parameters in clean form. `InvalidError` names `whole` if they are no mapping."""
        try:
            return self.check(given)
        except ValidationError as error:
            faults = _faults(whole if isinstance(error.messages, list) else "", error.messages)
            raise InvalidError(*islice(faults, MAX_FAULTS)) from None

    def check(self, given: object) -> Query:
        """As `read`, raising marshmallow's own error."""
        if not isinstance(given, Mapping):
            raise ValidationError(f"Send an object of parameters, not {quote(given)}.")
        if not given.keys() <= self.fields.keys():
            unknown = islice((name for name in given if name not in self.fields), _MAX_UNKNOWN)
            raise ValidationError({printable(name): [self._hint(name)] for name in unknown})
        # As `load` does, but that visits every field, sent or not, and costs more than an answer.
        sent = self._if_left_out | {
            name: value for name, value in given.items() if value is not None
        }
        query, errors = {}, {}
        for name, value in sent.items():
            try:
                query[name] = self.fields[name].deserialize(value)
            except ValidationError as error:
                errors[name] = error.messages
        if errors:
            raise ValidationError(errors)
        return query

    @cached_property
    def _if_left_out(self) -> Query:
        """What makes each required field report that it is missing."""
        return {name: missing for name, field in self.fields.items() if field.required}

    def _hint(self, name: object) -> str:
        if nearest := closest(str(name), self.fields):
            return f"There is no such parameter here. Did you mean {nearest}?"
        return f"There is no such parameter here. Known: {', '.join(self.fields) or 'none'}."


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was probably meant."""
    return next(iter(get_close_matches(typed[:40].lower(), list(names), n=1)), None)


def printable(name: object) -> str:
    """A name that a user sent, made short and safe to put in a message."""
    return ascii(str(name)[:40])[1:-1]


def _faults(path: str, messages: Any) -> Iterator[Fault]:
    if isinstance(messages, list):
        yield Fault(path, " ".join(messages))
        return
    for key, inner in messages.items():
        step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
        yield from _faults(path + step, inner)


def _required(advice: str) -> dict[str, Any]:
    return {"required": True, "error_messages": {"required": f"It is required: {advice}."}}


class Objects(fields.Field[list[Any]]):
    """An array of objects. Without a schema for them, they are left for the caller to read."""

    def __init__(self, most: int, schema: Parameters | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.most, self.schema = most, schema

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise ValidationError(f"Send an array of objects, not {quote(value)}.")
        if len(value) > self.most:
            raise ValidationError(f"Send at most {self.most} at a time, not {len(value)}.")
        return [self._read(index, item) for index, item in enumerate(value)]

    def _read(self, index: int, item: object) -> object:
        try:
            return self.schema.check(item) if self.schema else item
        except ValidationError as error:
            raise ValidationError({index: error.messages}) from None


class _Choices(Parameters):
    board = Whole(between(1, MAX_BOARD))
    one_die = one_of(OneDie)
    moves = one_of(Moves)
    scoring = one_of(Scoring)


class _Variant(Parameters):
    variant = Choice(
        {variant.id: variant for variant in VARIANTS},
        "an id such as 9-high_shut-any-sum, which joins a board, one_die, moves and scoring",
    )


class _Position(_Choices, _Variant):
    open = TileList()
    shut = TileList()


class _Throw(Parameters):
    roll = Whole(between(1, 2 * max(FACES)))
    dice = Numbers(FACES, between(1, 2))


class _Exact(Parameters):
    exact = Flag()


class _Aim(_Exact):
    objective = one_of(Objective)
    target = Whole(_SCORES)


class BestMove(_Position, _Throw, _Aim):
    pass


class BestMoves(Parameters):
    queries = Objects(MAX_BATCH, **_required("an array of /best-move queries"))


class LegalMoves(_Position, _Throw):
    selected = TileList()


class Odds(_Position, _Aim):
    pass


class ScoreDistribution(_Position, _Aim):
    strategy = one_of([*STORED_OBJECTIVES, *RULES_OF_THUMB])


class Strategies(_Position, _Throw, _Exact):
    pass


class Step(_Throw):
    dice_count = Whole(between(1, 2))
    tiles = TileList(**_required("the tiles shut, or [] for a throw that ended the turn"))


class Review(_Position, _Aim):
    steps = Objects(MAX_STEPS, Step(), **_required("an array of throws and moves"))


class Variants(_Choices, _Exact):
    pass


class OneVariant(_Variant, _Exact):
    pass


class VariantArrays(_Variant):
    objective = one_of(STORED_OBJECTIVES)


class VariantTable(VariantArrays, _Exact):
    pass


class Round(_Position, _Throw):
    players = Whole(between(2, MAX_PLAYERS))
    scores = Numbers(_SCORES, between(0, MAX_ITEMS))
    shut_box = one_of(ShutBox)


class _Standings(_Position, _Throw):
    totals = Numbers(_SCORES, between(2, MAX_PLAYERS), **_required("one total for each seat"))
    seat = Whole(between(1, MAX_PLAYERS))


class Match(_Standings):
    rounds_left = Whole(between(1, MAX_ROUNDS))
    until = Whole(between(1, MAX_TOTAL))
    shut_box = one_of([ShutBox.SCORES_ZERO, ShutBox.WINS])


class Knockout(_Standings):
    limit = Whole(between(1, MAX_TOTAL))
    out = one_of(Out)


class LongGame(_Position, _Throw):
    role = one_of(Role)
