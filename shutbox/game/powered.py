"""Any game of one row, with power-ups.

Each is a bit of the position, above the tiles, and a move that spends one clears its bit. So the
engine takes them for tiles that score nothing. Repeats of a kind are spent from the highest bit
down, which makes equal holdings one position.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np

from shutbox.game import power_ups
from shutbox.game.dice import Dice, Throw, all_throws
from shutbox.game.game import MAX_SIZE, Game
from shutbox.game.power_ups import KINDS
from shutbox.game.rules import BuiltIn
from shutbox.game.tiles import Array, Tiles, move_name, numbers
from shutbox.pacing import paced

# The field that stands beside one of tiles: for a position, and for a move.
_HELD = {"open": "held", "leaves": "keeps"}
_SPENT = {"tiles": "spends", "move": "spends", "played": "played_spends", "best": "best_spends"}
_SPENT |= {"best_moves": "best_spends", "ranked_moves": "ranked_spends"}
_CHOICES_AT_ONCE = 1 << 16


class Powered(Game):
    def __init__(self, plain: Game, names: tuple[str, ...]) -> None:
        self._plain, self.power_ups = plain, names
        self.board, self.rows, self.dice_set = plain.board, plain.rows, plain.dice_set
        self._id = f"{plain.id}-{'_'.join(names)}"
        self.bits = {name: self.holding([name] * names.count(name)) for name in names}  # by kind
        self.needs_faces = any(KINDS[name].plays for name in names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Powered) and (self.plain, self.id) == (other.plain, other.id)

    def __hash__(self) -> int:
        return hash(self._id)

    # What is held

    def holding(self, names: Sequence[str]) -> Tiles:
        """The bits for some of the game's power-ups."""
        first = self.power_ups.index
        return sum((1 << names.count(name)) - 1 << self.board + first(name) for name in {*names})

    def held(self, bits: Tiles) -> tuple[str, ...]:
        return _named(self.power_ups, bits >> self.board)

    def spending(self, position: Any, name: str) -> Any:
        """The bit that a move which spends one of that kind clears, or 0 if none is held."""
        bits = self.bits.get(name, 0)
        return (position & bits) + (bits & -bits) >> 1 & bits

    # Moves

    def legal_moves(self, position: Tiles, throw: Throw) -> list[Tiles]:
        if not (tiles := position & self.all_tiles):
            return []
        free = self.plain.legal_moves(tiles, self._as_plain(throw))
        moves = free.copy()
        for name in self.bits:
            if (bit := self.spending(position, name)) and not (free and KINDS[name].only_if_stuck):
                shut = {each for each in _shuts(name, self.plain.start) if each & tiles == each}
                for other in _plays(name, throw, self.dice_set):
                    shut.update(self.plain.legal_moves(tiles, self._as_plain(other)))
                moves += [bit | each for each in sorted(shut.difference(free), key=_house_order)]
        return moves

    def _as_plain(self, throw: Throw) -> Throw:
        return throw if self.plain.reads_faces else Throw(throw.total)

    def edges(self, positions: Array) -> tuple[Array, Array]:
        """To be sorted, a move is one number: its choice, its tiles, and any bit that it spends."""
        tiles, width = positions & self.all_tiles, len(self.throws)
        plain_choices, plain_moves = self.plain.edges(tiles)
        indices, columns = np.divmod(plain_choices, len(self.plain.throws))
        firsts = indices * width << 32 | plain_moves.astype(int) << 8

        def playing(name: str | None) -> Array:
            players = _players(name, self.dice_set, self.reads_faces, self.plain.reads_faces)
            by_edge = players.take(columns, axis=0)
            found: Array = (firsts[:, None] + (by_edge << 32))[by_edge >= 0]
            return found

        keys = [playing(None)]
        is_stuck = np.bincount(keys[0] >> 32, minlength=len(tiles) * width) == 0
        for name in self.bits:
            bits = (self.spending(positions, name) * (tiles > 0) >> self.board).repeat(width)
            bits *= is_stuck | (not KINDS[name].only_if_stuck)  # by choice, and 0 if it may not
            choices, others = np.flatnonzero(bits), playing(name)
            keys.append((others | (spent := bits[others >> 32])).compress(spent > 0))
            open_tiles, choices = tiles[choices // width], choices << 32 | bits[choices]
            for shut in _shuts(name, self.plain.start):
                keys.append(choices.compress(open_tiles & shut == shut) | shut << 8)

        key = np.sort(np.concatenate(keys))
        twins = 1 + np.flatnonzero(key[1:] ^ key[:-1] < 256)  # shut the same as the move before
        has_free_twin = key[key.searchsorted(key[twins] & ~255)] & 255 == 0
        key = np.delete(key, twins[has_free_twin | (key[twins] == key[twins - 1])])
        return key >> 32, key >> 8 & self.all_tiles | (key & 255) << self.board

    @property
    def reads_faces(self) -> bool:
        return self.needs_faces or self.plain.reads_faces

    @property
    def size(self) -> int:
        return _size(self)

    # Positions

    @property
    def start(self) -> Tiles:
        return self.plain.start | sum(self.bits.values())

    @property
    def position_count(self) -> int:
        return self.plain.position_count * prod(1 + b.bit_count() for b in self.bits.values())

    @property
    def positions(self) -> Array:
        return _positions(self)[0]

    @property
    def places(self) -> Array:
        return _positions(self)[1]

    @property
    def alike(self) -> tuple[Array, Array]:
        some, which = self.plain.alike
        return some, np.resize(which, self.position_count)

    # In answers and messages

    def fields(self, name: str, tiles: Tiles) -> Any:
        found: dict[str, Any] = {name: numbers(tiles & self.all_tiles)}
        if name in _HELD:
            found[_HELD[name]] = self.held(tiles)
        elif name in _SPENT:
            found[_SPENT[name]] = self.spent(tiles)
        return found

    def details(self, position: Tiles, throw: Throw, move: Tiles) -> dict[str, Any]:
        found: dict[str, Any] = {"keeps": self.held(position ^ move)}
        if (name := self.spent(move)) and (other := self.played(position, throw, move)):
            found[KINDS[name].plays_as] = other.faces
        return found

    def played(self, position: Tiles, throw: Throw, move: Tiles) -> Throw | None:
        if not (name := self.spent(move)):
            return throw
        tiles, shut = position & self.all_tiles, move & self.all_tiles
        others = _plays(name, throw, self.dice_set)
        legal = self.plain.legal_moves
        return next((each for each in others if shut in legal(tiles, self._as_plain(each))), None)

    def spent(self, move: Tiles) -> str | None:
        return self.held(move)[0] if move >> self.board else None

    def name(self, move: Tiles) -> str:
        return power_ups.naming(move_name(self.numbers(move)), self.spent(move))

    def spell(self, tiles: Tiles) -> str:
        held = ",".join(self.held(tiles)) or "none"
        return f"{self.plain.spell(tiles & self.all_tiles)} (holding {held})"

    # The rest is the plain game's

    @property
    def plain(self) -> Game:
        return self._plain

    @property
    def id(self) -> str:
        return self._id

    @property
    def base(self) -> BuiltIn:
        return self.plain.base

    @property
    def own_rules(self) -> Mapping[str, str]:
        return {**self.plain.own_rules, "power_ups": power_ups.in_words(self.power_ups)}

    @property
    def same_moves(self) -> Game:
        return Powered(self.plain.same_moves, self.power_ups)

    def dice_counts(self, position: Tiles) -> Sequence[int]:
        return self.plain.dice_counts(position & self.all_tiles)

    def score(self, position: Tiles) -> int:
        return self.plain.score(position & self.all_tiles)


@lru_cache(maxsize=1024)
def _named(names: tuple[str, ...], bits: int) -> tuple[str, ...]:
    return tuple(name for at, name in enumerate(names) if bits >> at & 1)


@lru_cache(maxsize=256)
def _shuts(name: str, start: Tiles) -> list[Tiles]:
    return KINDS[name].shuts(start)


@lru_cache(maxsize=4096)
def _plays(name: str, throw: Throw, dice: Dice) -> list[Throw]:
    """Lowest faces first."""
    others = plays(throw.faces, dice) if (plays := KINDS[name].plays) else ()
    return sorted({Throw.of(faces, True) for faces in others}, key=lambda each: each.faces)


@lru_cache(maxsize=256)
def _players(name: str | None, dice: Dice, by_faces: bool, plain_by_faces: bool) -> Array:
    """[plain column] -> the columns of the throws that play it, freely or by that kind, then -1."""
    columns = all_throws(dice, plain_by_faces)
    found: list[set[int]] = [set() for _ in columns]
    for throw, column in all_throws(dice, by_faces).items():
        for other in _plays(name, throw, dice) if name else [throw]:
            found[columns[other if plain_by_faces else Throw(other.total)]].add(column)
    widest = max(map(len, found))
    return np.array([[*each, *[-1] * (widest - len(each))] for each in found], int)


_house_order = lru_cache(maxsize=4096)(BuiltIn(24).house_order)


@lru_cache(maxsize=16)
def _positions(game: Powered) -> tuple[Array, Array]:
    """By what is held, and then by the tiles."""
    positions = game.plain.positions
    for name, bits in game.bits.items():
        some = [game.holding([name] * count) for count in range(bits.bit_count() + 1)]
        positions = (np.array(some, np.int32)[:, None] | positions).ravel()
    places = np.full(game.start + 1, -1, np.int32)
    places[positions] = np.arange(len(positions))
    return positions, places


@lru_cache(maxsize=1024)
def _size(game: Powered) -> int:
    """Moves are counted with everything held. Counting stops once there are too many."""
    holdings, width = game.position_count // game.plain.position_count, len(game.throws)
    if (least := holdings * game.plain.size) > MAX_SIZE:
        return least
    size, starts = game.position_count * width, game.plain.positions | sum(game.bits.values())
    for some in paced(np.array_split(starts, 1 + len(starts) * width // _CHOICES_AT_ONCE)):
        if size <= MAX_SIZE:
            _, moves = game.edges(some)
            size += holdings * len(moves)
            for bits in game.bits.values():  # less those of the holdings that lack the kind
                size -= holdings // (1 + bits.bit_count()) * int(np.count_nonzero(moves & bits))
    return size
