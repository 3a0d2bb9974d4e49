"""Refusing a custom game whose answers depend on anything but their arguments."""

import pickle
import random
from collections.abc import Callable, Iterable
from itertools import chain, cycle, islice
from typing import Any, TypeAlias

from shutbox.errors import UnanswerableError, unanswerable
from shutbox.game.custom.base import NOT_COVERED
from shutbox.game.custom.members import Members
from shutbox.game.custom.names import Uses
from shutbox.game.custom.reach import Reach
from shutbox.game.tiles import Tiles, numbers
from shutbox.pacing import paced

Answer: TypeAlias = tuple[
    str, Tiles, tuple[int, ...], Any
]  # a member, its arguments and its result

_STRIDE = 61  # between the positions that a new instance is asked about
_INSTANCES = 24  # to make, if the class has a random generator
_DRAWS = 100_000  # questions more, in the positions where a member draws from one
_RANDOM = ("random.", "secrets.", "numpy.random.")
_RULE = f"It must not depend on a counter, a flag or a random draw: {NOT_COVERED}."


def check(
    members: Members, uses: Uses, in_play: list[Tiles], answers: Callable[[Tiles], list[Answer]]
) -> None:
    """Ask for the `answers` again, in other orders. Raises `UnanswerableError`."""
    kind = type(members.game)
    if detail := vars(kind).get("_impurity"):  # a flag on the class would by now be spent
        raise unanswerable("variant", detail)
    generators = _generators(uses.playing)
    instances = _INSTANCES if generators or _generators(uses.making) else 1
    try:
        _ask_again(members, generators, in_play, answers)
        _ask_new_instances(members, instances, in_play, answers)
    except UnanswerableError as error:
        setattr(kind, "_impurity", error.faults[0].detail)  # noqa: B010
        raise


def _ask_again(
    members: Members,
    generators: list[object],
    in_play: list[Tiles],
    answers: Callable[[Tiles], list[Answer]],
) -> None:
    """Backwards, with `score` and `dice_counts` after a different throw in each position."""
    drawing, state = [], _state(generators)
    for index, position in enumerate(paced(in_play[::-1])):
        if not (asked := answers(position)[::-1]):
            return
        for _ in range(sum(member != "moves" for member, *_ in asked[-2:])):
            asked.insert(index % len(asked), asked.pop())
        _compare(members, asked)
        if generators and state != (state := _state(generators)):
            drawing.append(position)
    _compare(members, islice(chain.from_iterable(map(answers, paced(cycle(drawing)))), _DRAWS))


def _ask_new_instances(
    members: Members, count: int, in_play: list[Tiles], answers: Callable[[Tiles], list[Answer]]
) -> None:
    """They show what an instance settles once and then keeps, as in a cache."""
    start, *sample = in_play[::-_STRIDE]
    for index in paced(range(count)):
        new = Members(type(members.game))
        for name, first, second in (
            ("start", numbers(members.start), numbers(new.start)),
            ("base", members.base.id, new.base.id),
            ("start", new.game.start, members.game.start),  # a member may have set them
            ("base", new.game.base, members.game.base),
        ):
            if first != second:
                detail = f"In the game {members.name}, {name} was {first}, and then {second}."
                raise unanswerable("variant", f"{detail} {_RULE}")
        asked = [each for position in (*sample[index::count], start) for each in answers(position)]
        for member in ("moves", "dice_counts", "score"):  # the first instance had the other order
            _compare(new, paced(each for each in asked[::-1] if each[0] == member))


def _compare(members: Members, answers: Iterable[Answer]) -> None:
    for member, position, faces, first in answers:
        if (second := members.ask(member, position, faces)) != first:
            detail = f"gave {_shown(first)}, and then {_shown(second)}. {_RULE}"
            raise members.mistake(member, position, faces, detail)


def _shown(answer: object) -> object:
    if isinstance(answer, set):
        return sorted([*numbers(move)] for move in answer)
    return [*answer] if isinstance(answer, tuple) else answer


def _generators(reach: Reach) -> list[object]:
    """The random generators that it leads to, and the functions that make them."""

    def is_random(value: object) -> bool:
        module = getattr(value if callable(value) else type(value), "__module__", None)
        return isinstance(value, random.Random) or f"{module}.".startswith(_RANDOM)

    return [*filter(is_random, reach.values.values())]


def _state(generators: list[object]) -> object:
    """It changes with every draw."""
    try:
        return pickle.dumps(generators)
    except Exception:  # the system's generator has no state to show
        return object()
