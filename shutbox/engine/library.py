"""Where solutions come from: memory, else a table file, else the solver."""

import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Self

from shutbox.engine import policies, solution, store
from shutbox.engine.graph import Graph
from shutbox.engine.memory import Memory, T
from shutbox.engine.solution import Integers, Table
from shutbox.engine.solver import Policy
from shutbox.engine.stakes import Exact
from shutbox.engine.store import Arrays
from shutbox.errors import TableError
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.catalogue import NAMED, VARIANT_BOARDS, VARIANTS, game_id
from shutbox.game.rules import Game
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint

MEMORY_BYTES = 40 << 20

_LARGE_SIZE = 250_000  # in a game past this `Game.size`, even one layer is a long step


class Library:
    """It keeps the files it has read, and `MEMORY_BYTES` of the rest. Threads may share one."""

    def __init__(self, folder: Path | None = None) -> None:
        """Raises `TableError` if the folder is missing or damaged."""
        self._folder = store.Folder(folder) if folder else None
        self._needs_folder = True
        self._files: dict[str, Arrays] = {}
        self._stored: dict[tuple[Game, Aim], Table] = {}
        self._solved = Memory(MEMORY_BYTES)

    @classmethod
    def open(cls, named: str | os.PathLike[str] | None) -> Self:
        """On the folder that the user has named, or else on whatever the usual one can give."""
        if named := named or os.environ.get("SHUTBOX_TABLES"):
            return cls(store.folder_named(named))
        library = cls()
        with suppress(TableError, RuntimeError):  # the second is for a user with no home folder
            library = cls(store.default_folder())
        library._needs_folder = False
        return library

    def preload(self) -> Self:
        """Read every file now, so that nothing done to the folder can change or delay an answer."""
        while self._folder and (unread := self._folder.files.keys() - self._files.keys()):
            for name in unread:
                self._file(name)
        for game in {*map(stored_as, VARIANTS)}:  # so that forked workers share these too
            _ = Graph.of(game).layers, Graph.of(game).scores
        return self

    @property
    def digest(self) -> str:
        return store.sum_of_sums(self._folder.manifest.sums if self._folder else {})

    def graph(self, game: Game) -> Graph:
        checkpoint(before_long_step=game.size > _LARGE_SIZE)
        return Graph.of(game)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, which is remembered under the key."""
        return self._solved.recall(key, make)

    def arrays(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        """The table file of that name, or else the same arrays from `make`."""
        return self._file(name) or self.keep(name, lambda: _Made(make()))

    def table(self, game: Game, aim: Aim) -> Table:
        """Perfect play for a player alone."""
        key = game, aim
        if stored := self._stored.get(key):
            return stored
        if is_stored(game, aim) and (arrays := self._file(turn_file(game))):
            return self._stored.setdefault(key, stored_table(game, aim, arrays))
        return self.keep(key, lambda: solution.solve(self.graph(game), aim))

    def scores(self, game: Game) -> Array:
        """The scores that a turn can end on, ascending."""
        return self.keep((Graph, game), lambda: self.graph(game).scores)

    def rule_of_thumb(self, game: Game, name: str) -> Policy:
        return self.keep((game, name), lambda: policies.rule_of_thumb(self.graph(game), name))

    def _file(self, name: str) -> Arrays | None:
        if self._folder and name not in self._files:
            try:
                if arrays := self._folder.read(name):
                    self._files[name] = arrays
            except TableError:
                if self._needs_folder:
                    raise
        return self._files.get(name)


class _Made(Arrays):
    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.values())


def stored_as(game: Game) -> Game:
    """A position's value does not depend on the board, so the largest one's table serves all."""
    return game._replace(board=VARIANT_BOARDS[-1]) if game in VARIANTS else game


def is_stored(game: Game, aim: Aim) -> bool:
    """Whether a full set of tables has this one."""
    return aim.objective in STORED_OBJECTIVES and (game in VARIANTS or game in NAMED.values())


def turn_file(game: Game) -> str:
    return f"solo-{game_id(stored_as(game))}"


def turn_arrays(game: Game) -> Arrays:
    """What the game's `turn_file` holds."""
    arrays = {}
    for objective in STORED_OBJECTIVES:
        table = solution.solve(Graph.of(game), Aim(objective))
        arrays[f"{objective}_figures"] = table.outlooks.packed
        arrays[f"{objective}_dice_count"] = table.policy.dice_count
        arrays[f"{objective}_move"] = table.policy.move
    return arrays


def stored_table(game: Game, aim: Aim, arrays: Arrays) -> Table:
    figures, dice_count, move = (
        arrays[f"{aim.objective}_{name}"][: len(game.positions)]
        for name in ("figures", "dice_count", "move")
    )
    return Table(game, Exact(game, aim), Integers(figures), Policy(dice_count, move))
