"""Refusing a custom game whose answers depend on anything but their arguments."""

from collections.abc import Callable, Iterable
from itertools import chain, cycle, islice
from typing import Any, TypeAlias

from shutbox.errors import UnanswerableError, unanswerable
from shutbox.game.custom.base import NOT_COVERED
from shutbox.game.custom.members import Members
from shutbox.game.tiles import Tiles, numbers
from shutbox.pacing import paced

# A member, its arguments and its result.
Answer: TypeAlias = tuple[str, Tiles, tuple[int, ...], Any]
Answers: TypeAlias = Callable[[str, Tiles], list[Answer]]  # all of a member's, in one position

LEAST_QUESTIONS = 50_000  # of each member: an answer that varies once in 10,000 then shows

_INSTANCES = 24
_STRIDE = 61  # between the positions that new instances are asked about
_RULE = f"It must not depend on a counter, a flag or a random draw: {NOT_COVERED}."


def check(members: Members, in_play: list[Tiles], answers: Answers) -> None:
    """Ask for the `answers` again, in other orders. Raises `UnanswerableError`."""
    kind = type(members.game)
    if detail := vars(kind).get("_impurity"):  # a flag on the class would by now be spent
        raise unanswerable("variant", detail)
    own = [*filter(members.overrides, ("moves", "dice_counts", "score"))]
    try:
        _ask_again(members, own, in_play[::-1], answers)
        _ask_new_instances(members, own, in_play[::-_STRIDE], answers)
    except UnanswerableError as error:
        setattr(kind, "_impurity", error.faults[0].detail)  # noqa: B010
        raise


def _ask_again(members: Members, own: list[str], positions: list[Tiles], answers: Answers) -> None:
    """First with `score` and `dice_counts` after a different throw in each position."""
    for index, position in enumerate(paced(positions)):
        asked: list[Answer] = []
        for member in own:
            at = index % (1 + len(asked))
            asked[at:at] = answers(member, position)[::-1]
        _compare(members, asked)
    for member in own:
        every = chain.from_iterable(answers(member, position) for position in positions)
        once = [*islice(every, LEAST_QUESTIONS // 2)]
        _compare(members, islice(cycle(once), LEAST_QUESTIONS - 2 * len(once)))


def _ask_new_instances(
    members: Members, own: list[str], positions: list[Tiles], answers: Answers
) -> None:
    """They show what an instance settles once and then keeps, as in a cache."""
    for index in range(_INSTANCES):
        new, some = Members(type(members.game)), [positions[0], *positions[1:][index::_INSTANCES]]
        for name, first, second in (
            ("start", numbers(members.start), numbers(new.start)),
            ("base", members.base.id, new.base.id),
            ("start", new.game.start, members.game.start),  # a member may have set them
            ("base", new.game.base, members.game.base),
        ):
            if first != second:
                detail = f"In the game {members.name}, {name} was {first}, and then {second}."
                raise unanswerable("variant", f"{detail} {_RULE}")
        # The first instance had its members in the other order.
        _compare(new, (each for member in own for at in some for each in answers(member, at)[::-1]))


def _compare(members: Members, answers: Iterable[Answer]) -> None:
    for member, position, faces, first in paced(answers):
        if (second := members.ask(member, position, faces)) != first:
            detail = f"gave {_shown(first)}, and then {_shown(second)}. {_RULE}"
            raise members.mistake(member, position, faces, detail)


def _shown(answer: object) -> object:
    if isinstance(answer, set):
        return sorted([*numbers(move)] for move in answer)
    return [*answer] if isinstance(answer, tuple) else answer
