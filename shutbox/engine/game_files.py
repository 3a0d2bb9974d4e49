"""The table file of one game and aim, as `shutbox-precompute --variant` writes it.

It is a line of JSON, then a record for each place. A large game's file is mapped, and is too long
to check whenever it is opened. So each record has its own checksum, which every look-up checks.
"""

import json
import mmap
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from shutbox.engine import store
from shutbox.engine.outcomes import Outcome, by_look_up
from shutbox.engine.solution import Integers, Solo
from shutbox.engine.solver import Policy
from shutbox.engine.stakes import Exact
from shutbox.errors import TableError
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.catalogue import game_called
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles, subsets

_RECORDS_AT_ONCE = 1 << 15
_LONGEST_HEADING = 1 << 20
_SUM_BYTES = 4
_WHOLE = zlib.crc32(bytes(_SUM_BYTES))


def path_of(folder: Path, game: Game, aim: Aim) -> Path:
    return folder / f"game-{game.id}.{aim.objective}.table"


def found_in(folder: Path) -> dict[tuple[Game, Aim], Path]:
    """A file of another format counts as missing. A damaged one does not."""
    return {key: path for key, path in named_in(folder).items() if not _is_outdated(path)}


def named_in(folder: Path) -> dict[tuple[Game, Aim], Path]:
    found: dict[tuple[Game, Aim], Path] = {}
    for aim in map(Aim, STORED_OBJECTIVES):
        for path in sorted(folder.glob(f"game-*.{aim.objective}.table")):
            game = game_called(path.name.partition(".")[0].removeprefix("game-").replace("-", "_"))
            if game and path == path_of(folder, game, aim):
                found[game, aim] = path
    return found


def _layout() -> int:
    """A heading counts the formats from 2, the first to have these files."""
    return store.FORMAT_VERSION - 1


def _is_outdated(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return (heading := _read_heading(file)) is not None and heading["layout"] != _layout()
    return False


def _read_heading(file: BinaryIO) -> dict[str, Any] | None:
    """None if it does not match its checksum."""
    checksum, _, text = file.readline(_LONGEST_HEADING).removesuffix(b"\n").partition(b" ")
    return json.loads(text) if text and checksum == b"%08x" % zlib.crc32(text) else None


def record_type(game: Game, aim: Aim) -> np.dtype[np.void]:
    """A large game's moves are not stored, since they are ranked from the figures."""
    stakes, columns = Exact(game, aim), 0 if game.is_large else len(game.throws)
    extremes = [stakes.ending(0), stakes.ending(game.start)]  # every outlook is between these
    return np.dtype(
        [
            ("figures", Integers.of(extremes).packed.dtype),
            ("dice_count", "u1"),
            ("move", "<u2" if game.start >> 16 == 0 else "<u4", (columns,)),
            ("sum", f"<u{_SUM_BYTES}"),
        ]
    )


def content(
    game: Game, aim: Aim, merits: Array, policy: Policy, from_start: Outcome | None
) -> Iterator[bytes]:
    """The file, a piece at a time."""
    heading = {"layout": _layout(), "variant": game.id, "objective": aim.objective}
    if from_start:
        heading |= {"scores": [*from_start.chances.items()], "throws": from_start.throws}
    line = json.dumps(heading).encode()
    yield b"%08x %b\n" % (zlib.crc32(line), line)

    kind = record_type(game, aim)
    for first in range(0, len(merits), _RECORDS_AT_ONCE):
        some = slice(first, first + _RECORDS_AT_ONCE)
        records = np.zeros(len(merits[some]), kind)
        records["figures"] = Integers.of(merits[some].tolist(), kind["figures"].itemsize).packed
        records["dice_count"] = policy.dice_count[some, 0]
        if not game.is_large:
            records["move"] = policy.move[some, :, 0]
        records["sum"] = _sums(records, first)
        yield records.tobytes()


def _sums(records: Array, first_place: int) -> list[int]:
    """Each starts from the record's place, so a record that has moved fails too."""
    size, places = records.itemsize, range(first_place, first_place + len(records))
    parts = np.ndarray(len(records), f"V{size - _SUM_BYTES}", records, strides=size)
    return [*map(zlib.crc32, parts.tolist(), places)]


class GameFile:
    """Each method raises `TableError` at any damage that it meets."""

    nbytes = 0  # the pages are the file's, and all processes share them

    def __init__(self, path: Path, game: Game, aim: Aim) -> None:
        """Raises `FileNotFoundError` if there is no such file of the present format."""
        self._path, self._game, self._aim = path, game, aim
        self._kind = record_type(game, aim)
        self._size, self._width = self._kind.itemsize, self._kind["figures"].itemsize
        try:
            with path.open("rb") as file:
                self._heading = self._checked(_read_heading(file))
                self._first = file.tell()
                self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (FileNotFoundError, NotADirectoryError):
            raise FileNotFoundError(path) from None
        except OSError as error:
            raise store.unreadable(path, error) from None
        if len(self._map) != self._first + game.position_count * self._size:
            raise self._damaged("it is not of the right length")

    def _checked(self, heading: dict[str, Any] | None) -> dict[str, Any]:
        if heading is None:
            raise self._damaged("its heading does not match its checksum")
        if heading["layout"] != _layout():
            raise FileNotFoundError
        if (heading["variant"], heading["objective"]) != (self._game.id, self._aim.objective):
            raise self._damaged("it is for another game or aim")
        return heading

    def solo(self) -> Solo:
        """A small game's is read whole, and is just as if it had been solved."""
        game, stakes = self._game, Exact(self._game, self._aim)
        if game.is_large:
            from_start = Outcome(dict(self._heading["scores"]), self._heading["throws"])
            return LargeSolo(game, stakes, self, Policy(np.zeros(0)), from_start=from_start)
        self.check()
        figures, dice_count, move, _ = (
            self._records()[name].copy() for name in self._kind.names or ()
        )
        return Solo(game, stakes, Integers(figures), Policy(dice_count[:, None], move[..., None]))

    def check(self) -> None:
        """Every record's checksum."""
        records = self._records()
        for first in range(0, len(records), _RECORDS_AT_ONCE):
            some = records[first : first + _RECORDS_AT_ONCE]
            if some["sum"].tolist() != _sums(some, first):
                raise self._damaged("a record does not match its checksum")

    def __getitem__(self, place: int) -> int:
        return int.from_bytes(self.record(place)[: self._width], signed=True)

    def dice_count(self, place: int) -> int:
        return self.record(place)[self._width]

    def record(self, place: int) -> bytes:
        start = self._first + place * self._size
        record = self._map[start : start + self._size]
        # The checksum of anything that ends in its own checksum is a constant.
        if zlib.crc32(record, place) != _WHOLE:
            raise self._damaged("a record does not match its checksum")
        return record

    def _records(self) -> Array:
        return np.frombuffer(self._map, self._kind, offset=self._first)

    def _damaged(self, reason: str) -> TableError:
        return store.damaged(self._path, reason, self._game)


@dataclass(frozen=True, eq=False)
class LargeSolo(Solo):
    """It has no arrays: every figure and number of dice is looked up."""

    outlooks: GameFile
    from_start: Outcome = field(kw_only=True)

    def dice_count(self, position: Tiles) -> int | None:
        return self.outlooks.dice_count(self.place(position)) or None

    def outcome(self, position: Tiles) -> Outcome:
        """Quick only from the start, or from a position with few tiles."""
        if position == self.game.start:
            return self.from_start
        merit = np.vectorize(self.leaving, [object])
        dice_count = np.vectorize(self.dice_count, [int])
        return by_look_up(self.game, subsets(position), merit, dice_count)
