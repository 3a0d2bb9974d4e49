"""The custom games that can be asked by name: ours, then a user's. Mistakes are unanswerable."""

import re
import reprlib
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TypeAlias, TypeGuard

from shutbox.errors import unanswerable
from shutbox.game import catalogue
from shutbox.game.custom import named, script
from shutbox.game.custom.base import CustomGame, name_of
from shutbox.game.custom.members import place_of

Roster: TypeAlias = Mapping[str, type[CustomGame]]

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")  # safe in an address, a header and a pattern
_MAX_NAME = 64


def is_custom_game(value: object) -> TypeGuard[type[CustomGame]]:
    return isinstance(value, type) and issubclass(value, CustomGame)


def with_games(games: Iterable[object]) -> Roster:
    if not isinstance(games, Iterable) or isinstance(games, str):
        raise unanswerable("games", f"Give a list of classes, not {reprlib.repr(games)}.")
    roster: dict[str, type[CustomGame]] = {}
    for kind in (*named.ALL, *games):
        if not is_custom_game(kind):
            raise unanswerable("games", f"{reprlib.repr(kind)} is not a subclass of CustomGame.")
        name = name_of(kind)
        if not _NAME.fullmatch(name) or len(name) > _MAX_NAME:
            raise unanswerable(
                "games",
                f"Rename the class {kind.__name__}: a game's name is words of ASCII letters and "
                f"digits, with up to {_MAX_NAME} characters.",
            )
        if name in catalogue.NAMED or roster.setdefault(name, kind) is not kind:
            raise unanswerable("games", f"The name {name} is taken. Rename {kind.__name__}.")
    return MappingProxyType(roster)


USUAL = with_games([])


def with_file(name: str | None) -> Roster:
    """With the games that a Python file defines. A class whose name starts with _ is a helper."""
    if not name:
        return USUAL
    try:
        module = script.load(name)
    except (Exception, SystemExit) as error:
        detail = f"{name} cannot be loaded{place_of(error)}. {type(error).__name__}: {error}"
        raise unanswerable("games", detail) from error
    games = [
        each
        for each in vars(module).values()
        if is_custom_game(each) and each.__module__ == module.__name__ and each.__name__[0] != "_"
    ]
    if not games:
        raise unanswerable("games", f"{name} defines no subclass of shutbox.CustomGame.")
    return with_games(games)
