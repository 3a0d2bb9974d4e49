"""Where solutions come from: memory, else a table file, else the solver."""

import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Self

from shutbox.engine import game_files, graph, policies, solo_files, solution, store
from shutbox.engine.game_files import GameFile
from shutbox.engine.graph import Graph
from shutbox.engine.memory import Memory, T
from shutbox.engine.solution import Solo
from shutbox.engine.solver import Policy
from shutbox.engine.store import Arrays
from shutbox.errors import Code, TableError, TablesNotBuiltError, UnanswerableError, unanswerable
from shutbox.game.aims import Aim
from shutbox.game.catalogue import STORED, VARIANTS
from shutbox.game.custom import roster
from shutbox.game.custom.roster import Roster
from shutbox.game.game import MAX_BUILT_SIZE, Game
from shutbox.game.strategies import DiceStrategy
from shutbox.game.tiles import Array
from shutbox.pacing import checkpoint

MEMORY_BYTES = 40 << 20

_FACT_BYTES = 6 << 20
_SLOW_SIZE = 250_000  # in a game past this `Game.size`, even one layer is a long step


class Library:
    """It keeps the files it has read, and `MEMORY_BYTES` of the rest. Threads may share one."""

    def __init__(self, folder: Path | None = None, games: Roster = roster.USUAL) -> None:
        """Raises `TableError` if the folder is missing or damaged."""
        self.games = games
        self._path = folder
        self._game_files = game_files.found_in(folder) if folder else {}
        try:
            self._folder = store.Folder(folder) if folder else None
        except TablesNotBuiltError:
            if not self._game_files:
                raise
            self._folder = None
        self._needs_folder = True  # or else what is damaged there is solved
        self._stored: dict[tuple[Game, Aim], Solo] = {}
        self._solved = Memory(MEMORY_BYTES)
        self._facts = Memory(_FACT_BYTES, overhead=16 << 10)

    @classmethod
    def open(cls, named: str | os.PathLike[str] | None, games: Roster = roster.USUAL) -> Self:
        """On the folder that the user has named, or else on whatever the usual one can give."""
        if named := named or os.environ.get("SHUTBOX_TABLES"):
            return cls(store.folder_named(named), games)
        library = cls(games=games)
        with suppress(TableError, RuntimeError):  # the second is for a user with no home folder
            library = cls(store.default_folder(), games)
        library._needs_folder = False
        return library

    def preload(self) -> Self:
        """Read every file now, so that nothing done to the folder can change or delay an answer."""
        if self._folder:
            self._folder.read_all()
        self.read_game_files()
        # Forked workers share these too.
        for game in {*map(solo_files.stored_as, VARIANTS)}:
            _ = Graph.of(game).layers
        return self

    def read_game_files(self) -> None:
        """Those that the folder has now. Raises `TableError` at damage, having read the rest."""
        faults = []
        for key, path in (game_files.found_in(self._path) if self._path else {}).items():
            try:
                self._stored[key] = GameFile(path, *key).solo()
                self._game_files[key] = path
            except FileNotFoundError:
                pass
            except TableError as fault:
                faults.append(str(fault))
        if faults:
            raise TableError("\n".join(faults))

    @property
    def digest(self) -> str:
        return store.sum_of_sums(self._folder.manifest.sums if self._folder else {})

    @property
    def large_games(self) -> set[Game]:
        """Those with any table file, which may yet prove unreadable."""
        return {game for game, _ in [*self._game_files] if game.is_large}

    def graph(self, game: Game) -> Graph:
        checkpoint(before_long_step=game.size > _SLOW_SIZE)
        return Graph.of(game)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, which is remembered under the key."""
        return self._solved.recall(key, make)

    def keep_fact(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `keep`, for what is small and often needed. A large solution cannot push it out."""
        return self._facts.recall(key, make)

    def keep_with_graphs(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `keep`, for a large table that must outlast the solutions that it serves."""
        return graph.MEMORY.recall(key, make)

    def stored(self, game: Game, name: str) -> Arrays | None:
        """The game's table file. A name alone must not find one, as a custom game may take any."""
        try:
            return self._folder.read(name) if self._folder and game in STORED else None
        except TableError:
            if self._needs_folder:
                raise
            return None

    def solo(self, game: Game, aim: Aim) -> Solo:
        """Perfect play for a player alone."""
        key = game, aim
        if stored := self._stored.get(key):
            return stored
        if stored := self._read(game, aim):
            return self._stored.setdefault(key, stored)
        if game.is_large:
            raise _not_built(game)
        return self.keep(key, lambda: solution.solve(self.graph(game), aim))

    def needs_solving(self, game: Game, aim: Aim) -> bool:
        """Whether `solo` runs the solver, if the solution is not in memory."""
        is_built = solo_files.is_stored(game, aim) or (game, aim) in self._game_files
        return not (is_built or game.is_large)

    def scores(self, game: Game) -> Array:
        """The scores that a turn can end on, ascending."""
        return self.keep_fact((Graph, game), lambda: self.graph(game).scores)

    def rule_of_thumb(self, game: Game, name: str, dice: DiceStrategy) -> Policy:
        return self.keep(
            (game, name, dice), lambda: policies.rule_of_thumb(self.graph(game), name, dice)
        )

    def _read(self, game: Game, aim: Aim) -> Solo | None:
        """From one of the usual tables, or else from the game's own file."""
        if solo_files.is_stored(game, aim) and (held := self.stored(game, solo_files.name(game))):
            return solo_files.solo(game, aim, held)
        if path := self._game_files.get((game, aim)):
            try:
                return GameFile(path, game, aim).solo()
            except FileNotFoundError:
                pass
            except TableError:
                if self._needs_folder or game.is_large:
                    raise
            self._game_files.pop((game, aim), None)
        return None


def _not_built(game: Game) -> UnanswerableError:
    if game.size > MAX_BUILT_SIZE:
        detail = (
            f"{game.id} is too large a game to solve: its size is {game.size:,}, and the limit is "
            f"{MAX_BUILT_SIZE:,}. Only its legal moves can be asked for."
        )
    else:
        detail = (
            f"{game.id} is a large game, and its tables are not built. Run this, with the same "
            "--tables if one is set, and then restart or reload any server: "
            f"shutbox-precompute --variant {game.id}"
        )
    return unanswerable("variant", detail, Code.TOO_LARGE)
