"""Which contest tables are precomputed, and under what names."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import SHOP_BOARDS
from shutbox.game.game import Game
from shutbox.game.rules import BuiltIn, OneDie

_COMMON_DICE = (OneDie.HIGH_SHUT, OneDie.LOW_TOTAL, OneDie.LOW_TOTAL_FORCED, OneDie.NEVER)
COMMON_VARIANTS = frozenset(BuiltIn(board, rule) for board in SHOP_BOARDS for rule in _COMMON_DICE)


def unforced(game: Game) -> Game:
    """In a common variant one die is never worse on a low total, so forcing it changes nothing."""
    is_forced = game in COMMON_VARIANTS and game.base.one_die is OneDie.LOW_TOTAL_FORCED
    return replace(game.base, one_die=OneDie.LOW_TOTAL) if is_forced else game


class ContestTable(NamedTuple):
    """A kind of table. Any that is not in the folder is built when it is first needed."""

    kind: str
    build: Callable[[Library, Game], Arrays]
    is_precomputed: Callable[[Game], bool]  # asked of the variants and the named games
    shared_with: Callable[[Game], Game] = unforced  # the game whose table serves

    def name(self, game: Game) -> str:
        return f"{self.kind}-{self.shared_with(game).id}"

    def stored(self, library: Library, game: Game) -> Arrays | None:
        return library.stored(self.shared_with(game), self.name(game))

    def of(self, library: Library, game: Game) -> Arrays:
        shared = self.shared_with(game)
        return self.stored(library, game) or library.keep(
            (self.kind, shared), lambda: self.build(library, shared)
        )
