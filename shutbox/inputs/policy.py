"""A user's policy: from a list of positions, from functions, and from a rule of thumb."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from marshmallow import ValidationError

from shutbox.engine.graph import Graph
from shutbox.engine.solver import Policy
from shutbox.errors import inside, unanswerable, within
from shutbox.game.dice import Throw
from shutbox.game.tiles import Array, Tiles
from shutbox.inputs import entries, holding, meaning, requests, spelling, tile_fields
from shutbox.inputs.fields import Scope
from shutbox.inputs.spelling import printable, quote
from shutbox.inputs.tile_fields import SPENDS, Listed
from shutbox.pacing import paced

_PARTS = ("best_moves", "back_best_moves", "best_spends")  # of a move
_WITH_SPENT = "tiles and what is spent, as in ((2, 6), None)"
_BOTH_ROWS = "front tiles and the back tiles"


class UsersPolicy:
    """Each method raises `UnanswerableError` for a choice that is illegal, or is missing."""

    def __init__(
        self, request: requests.Evaluate, graph: Graph, best: Policy, otherwise: Policy | None
    ) -> None:
        self._graph, self._game = graph, graph.game
        self._throws = [*self._game.throws]
        self._by_key = {throw.key: throw for throw in self._throws}
        self._move_for = getattr(request, "policy", None)  # only Python can send these
        self._dice_for = getattr(request, "dice_policy", None)

        self._has_moves = graph.move_counts > 1
        self._has_dice = graph.may_throw.sum(axis=0) > 1
        base = otherwise or best  # where there is no choice, every policy is alike
        self.policy = Policy(base.dice_count.copy(), base.move.astype(np.int32))
        if not otherwise:
            self.policy.move[self._has_moves] = -1
            self.policy.dice_count[self._has_dice] = 0
        self.choice_count = 0  # of those that `positions` gave
        listed: set[Tiles] = set()
        for index, entry in enumerate(paced(request.positions or ())):
            if not entry.is_empty:
                with inside("positions", index):
                    self._enter(entry, listed)

    def _enter(self, entry: requests.PolicyEntry, listed: set[Tiles]) -> None:
        game = self._game
        if game.rows > 1 and not entry.back_open:
            raise unanswerable("back_open", "With rows=2, each position needs back_open.")
        meaning.open_row(entry.open, "open", game)
        position = meaning.possible(meaning.tiles(entry.open, entry.back_open, "open", game), game)
        position |= holding.held(entry.held, game)
        if position in listed:
            raise unanswerable("open", f"The position {game.spell(position)} is listed twice.")
        listed.add(position)
        place = game.places.item(position)
        if entry.best_dice_count:
            with self._at("best_dice_count", position):
                self._set_dice(position, entry.best_dice_count)
            self.choice_count += 1
        parts = [self._keyed(name, getattr(entry, name), entry.columns) for name in _PARTS]
        for throw in {throw: None for part in parts for throw in part}:
            # A table that was made under other rules for the dice may list throws that cannot come.
            if position & game.all_tiles and self._graph.may_roll[place, game.throws[throw]]:
                name = next(part[throw][0] for part in parts if throw in part)
                move = (part[throw][1] if throw in part else None for part in parts)
                with self._at(name, position, throw):
                    self.choice_count += bool(self._set_move(position, throw, *move))

    def _keyed(
        self, field: str, moves: Mapping[str, Any] | None, columns: Mapping[str, Mapping[str, Any]]
    ) -> dict[Throw, tuple[str, Any]]:
        """One part of the move for each throw, after the name to give in an error."""
        by_throw: dict[Throw, tuple[str, Any]] = {}
        for key, tiles in (moves or {}).items():
            throw = self._by_key.get(key) or self._throw(key, f"{field}.{printable(key)}")
            if throw in by_throw:
                raise unanswerable(field, "A throw is listed twice. List each throw once.")
            by_throw[throw] = f"{field}.{throw.key}", tiles
        for name, tiles in columns.get(field, {}).items():
            key = entries.key_of(name)
            throw = self._by_key.get(key) or self._throw(key, name)
            other, first = by_throw.setdefault(throw, (name, tiles))
            if first != tiles:
                raise unanswerable(name, f"It differs from {other}. List each throw once.")
        return by_throw

    def _throw(self, key: str, name: str) -> Throw:
        """From a key that is spelled otherwise than in a download, such as 5,3 for 3,5."""
        try:
            numbers = sorted(spelling.whole(item) or 0 for item in spelling.items(key))
            return self._by_key[",".join(map(str, numbers))]
        except (ValidationError, KeyError):
            raise unanswerable(
                name,
                f"{quote(key)} is not a throw of this game. Its keys run from "
                f"{self._throws[0].key} to {self._throws[-1].key}.",
            ) from None

    def _at(
        self, parameter: str, position: Tiles, throw: Throw | None = None
    ) -> AbstractContextManager[None]:
        moment = f"and a throw of {throw.key}" if throw else "before the throw"
        return within(
            lambda _: parameter, lambda: f"With tiles {self._game.spell(position)} open, {moment}"
        )

    def _set_dice(self, position: Tiles, count: object) -> None:
        allowed = self._game.dice_choices(position)
        if (number := spelling.whole(count)) not in allowed:
            cure = " or ".join(map(str, allowed)) or "none"
            raise unanswerable("", f"The number of dice must be {cure}, not {quote(count)}.")
        self.policy.dice_count[self._game.places[position]] = number

    def _set_move(
        self,
        position: Tiles,
        throw: Throw,
        front: Listed | None,
        back: Listed | None,
        spends: str | None,
    ) -> Tiles:
        game = self._game
        move = meaning.tiles(front, back, "tiles", game) | holding.spent(spends, position, game)
        meaning.check_move(game, position, throw, move)
        self.policy.move[game.places.item(position), game.throws[throw]] = move
        return move

    def decide(self, places: Array) -> None:
        """Play has reached these places. Ask the functions, and see that no choice is missing."""
        graph, policy = self._graph, self.policy
        if self._dice_for:
            for position in graph.positions[places[self._has_dice[places]]].tolist():
                with self._at("dice_policy", position):
                    if (count := self._call(self._dice_for, position)) is not None:
                        self._set_dice(position, count)
        for place in places[policy.dice_count[places, 0] == 0]:
            self._lack(place)

        can_arise = graph.chances[policy.dice_count[places, 0]] > 0
        if self._move_for:
            for index, column in np.argwhere(can_arise & self._has_moves[places]).tolist():
                self._ask_move(
                    self._move_for, graph.positions.item(places[index]), self._throws[column]
                )
        for index, column in np.argwhere(can_arise & (policy.move[places, :, 0] < 0)):
            self._lack(places[index], self._throws[column])
        policy.move[places] = policy.move[places].clip(0)

    def _ask_move(self, function: Callable[..., object], position: Tiles, throw: Throw) -> None:
        with self._at("policy", position, throw):
            given = self._call(function, position, throw.faces or throw.total)
            if given is None:
                return
            names = [*self._game.fields("tiles", 0)]
            values = spelling.parts(given, 2) or [] if names[1:] else [given]
            if len(values) != len(names):
                both = _WITH_SPENT if self._game.power_ups else _BOTH_ROWS
                raise unanswerable("", f"Return the {both}, not {quote(given)}.")
            parts, scope = dict(zip(names, values, strict=True)), Scope(board=self._game.board)
            try:
                front, back = (
                    tile_fields.move(parts.get(n, ()), scope) for n in ("tiles", "back_tiles")
                )
                spends = None if (kind := parts.get("spends")) is None else SPENDS.read(kind, scope)
            except ValidationError as error:
                raise unanswerable("", f"The function gave no move. {error.messages[0]}") from None
            self._set_move(position, throw, front, back, spends)

    def _call(self, function: Callable[..., object], position: Tiles, *throw: object) -> object:
        try:
            return function(*self._game.fields("open", position).values(), *throw)
        except Exception as error:
            raise unanswerable("", f"The function raised {error!r}.") from error

    def _lack(self, place: int, throw: Throw | None = None) -> None:
        with self._at("positions", self._graph.positions.item(place), throw):
            wanted = "move" if throw else "number of dice"
            raise unanswerable("", f"The policy gives no {wanted}. Add one, or send otherwise.")
