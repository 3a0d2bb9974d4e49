"""Refusing whatever a custom game's class says and its members ignore."""

import dataclasses
import inspect
from collections.abc import Iterator
from typing import NamedTuple

from shutbox.errors import unanswerable
from shutbox.game.custom.base import MEMBERS, NOT_COVERED, CustomGame
from shutbox.game.custom.members import Members
from shutbox.game.custom.reach import Reach, owner
from shutbox.game.rules import RULES


class Uses(NamedTuple):
    """What the members lead to, and what making an instance does."""

    playing: Reach
    making: Reach

    @classmethod
    def of(cls, game: CustomGame, reads_source: bool) -> "Uses":
        making = Reach(game, "__init__", "__init_subclass__", reads_source=reads_source)
        return cls(Reach(game, *MEMBERS, reads_source=reads_source), making)


def check(members: Members) -> Uses:
    """Raises `UnanswerableError`."""
    game = members.game
    uses = Uses.of(game, reads_source=False)
    if _unused(game, uses):  # source is slow to read, and seldom needed
        uses = Uses.of(game, reads_source=True)
    for fault in (*_hidden_members(game, uses), *_hidden_values(game), *_unused(game, uses)):
        raise unanswerable("variant", f"In the game {members.name}, {fault}")
    return uses


def _unused(game: CustomGame, uses: Uses) -> list[str]:
    playing, making = uses
    # What `__init__` reads is of use only if it prepares something for the members.
    reaches = uses if (making.names | making.texts) & playing.names else [playing]
    faults = []
    for name in dir(game):
        kind = owner(name, type(game).__mro__)
        value = vars(kind)[name] if kind else None
        is_used = any(
            (kind, name) in each.definitions
            or (inspect.isroutine(value) and id(value) in each.values)  # by another name
            for each in reaches
        )
        if not (is_used or name.startswith("_")):
            whose = f" (from {kind.__name__})" if kind and kind is not type(game) else ""
            faults.append(
                f"{name}{whose} would be ignored: it is not a member, and no member uses it. "
                + "Put that rule in base. " * (name in RULES)
                + f"The members are {', '.join(MEMBERS[:-1])} and {MEMBERS[-1]}. A leading _ marks "
                "a name as your own. For lives, re-throws, stopping or weighted dice, "
                f"{NOT_COVERED}."
            )
    return faults


def _hidden_members(game: CustomGame, uses: Uses) -> Iterator[str]:
    """A class may replace its parents' members, and a mixin a game's. Others must not clash."""
    read = uses.playing.definitions | uses.making.definitions
    for name in (*MEMBERS, "__init__"):
        last, *others = (kind for kind in type(game).__mro__ if name in vars(kind))
        for kind in others:
            value = vars(kind)[name]
            if (kind, name) in read:
                last = kind
            elif not _may_replace(last, kind) and _says_more(name, value, vars(last)[name]):
                yield (
                    f"{name} of {kind.__name__} would be ignored, since {last.__name__} comes "
                    f"before it and has its own. List {kind.__name__} earlier among the bases, or "
                    f"define {name} in the game's own class."
                )


def _may_replace(earlier: type, later: type) -> bool:
    is_mixed_in = issubclass(later, CustomGame) and not issubclass(earlier, CustomGame)
    return later in earlier.__mro__ or later is CustomGame or is_mixed_in


def _says_more(name: str, hidden: object, shown: object) -> bool:
    if name == "__init__":
        return inspect.isfunction(hidden) and bool({*hidden.__code__.co_names} & {*MEMBERS})
    is_declared_only = hidden is None or getattr(hidden, "__isabstractmethod__", False)
    return not is_declared_only and repr(hidden) != repr(shown)


def _hidden_values(game: CustomGame) -> Iterator[str]:
    """A dataclass sets each field to its default, over the value in a subclass that is not one."""
    kind: type = type(game)
    for field in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
        value = inspect.getattr_static(kind, field.name, field.default)
        if not hasattr(value, "__set__") and repr(value) != repr(field.default):
            yield (
                f"{field.name} would be ignored, since a parent's field takes its place. Give it a "
                "type, and make its class a dataclass."
            )
