"""Which contest tables are precomputed, and under what names."""

from collections.abc import Callable
from typing import NamedTuple

from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import game_id
from shutbox.game.contest_rules import SHOP_BOARDS
from shutbox.game.rules import Game, OneDie

_COMMON_DICE = (OneDie.HIGH_SHUT, OneDie.LOW_TOTAL, OneDie.LOW_TOTAL_FORCED, OneDie.NEVER)
COMMON_VARIANTS = frozenset(Game(board, rule) for board in SHOP_BOARDS for rule in _COMMON_DICE)


def unforced(game: Game) -> Game:
    """In a common variant one die is never worse on a low total, so forcing it changes nothing."""
    is_forced = game in COMMON_VARIANTS and game.one_die is OneDie.LOW_TOTAL_FORCED
    return game._replace(one_die=OneDie.LOW_TOTAL) if is_forced else game


class ContestTable(NamedTuple):
    """A kind of table. Any that is not in the folder is built when it is first needed."""

    kind: str
    build: Callable[[Library, Game], Arrays]
    equations: Callable[[Library, Game, Arrays], Arrays]  # each value, from those that follow it
    is_precomputed: Callable[[Game], bool]  # asked of the variants and the named games
    shared_with: Callable[[Game], Game] = unforced  # the game whose table serves

    def name(self, game: Game) -> str:
        return f"{self.kind}-{game_id(self.shared_with(game))}"

    def of(self, library: Library, game: Game) -> Arrays:
        return library.arrays(self.name(game), lambda: self.build(library, self.shared_with(game)))
