"""What only a JSON download has: moves' details and, on request, every move and the reasons."""

from functools import cache, partial

import numpy as np

from shutbox import answers
from shutbox.answering import reasons
from shutbox.answering.presenter import Alone
from shutbox.engine.solution import Solo
from shutbox.errors import Code, unanswerable
from shutbox.game.dice import Throw
from shutbox.game.game import MAX_DETAILED_SIZE, Game
from shutbox.game.tiles import Tiles
from shutbox.inputs import requests
from shutbox.pacing import paced

MAX_COACHED_CHOICES = 250_000  # positions times throws

_CHOICES_AT_ONCE = 1 << 15


def check_size(game: Game, request: requests.VariantTable) -> None:
    choices = game.position_count * len(game.throws)
    is_too_large = game.size > MAX_DETAILED_SIZE or choices > MAX_COACHED_CHOICES
    if (request.ranked or request.explain) and is_too_large:
        raise unanswerable(
            "ranked" if request.ranked else "explain",
            f"{game.id} has a size of {game.size:,}, of which {choices:,} are positions times "
            f"throws. A download with ranked or explain takes up to {MAX_DETAILED_SIZE:,} and "
            f"{MAX_COACHED_CHOICES:,}. Leave both out, or choose a smaller game.",
            Code.TOO_LARGE,
        )


class Coach:
    def __init__(self, solo: Solo, ranked: bool, explain: bool) -> None:
        game = solo.game
        self._solo, self._ranked, self._explain = solo, ranked, explain
        self._presenter = Alone(solo)
        self._rows = cache(partial(game.fields, "ranked_moves"))
        self._keys = {throw: throw.key for throw in game.throws}
        groups = np.array_split(
            game.positions, 1 + len(game.positions) * len(game.throws) // _CHOICES_AT_ONCE
        )
        self._next_throws: dict[Tiles, reasons.NextThrow] = {}
        for some in paced(groups if explain else ()):
            self._next_throws |= reasons.next_throws(solo, some.tolist())

    def about(self, position: Tiles, best_moves: list[Tiles]) -> answers.Coaching:
        solo, game = self._solo, self._solo.game
        described: answers.Coaching = {}
        if game.power_ups:
            described["best_details"] = {
                key: details
                for (throw, key), move in zip(self._keys.items(), best_moves, strict=True)
                if (details := self._details(position, throw, move))
            }
        if not (self._ranked or self._explain):
            return described
        counts = game.dice_choices(position)
        throws = {throw: None for count in counts for throw in game.ways_to_throw(count)}
        by_key = {self._keys[throw]: solo.ranked(position, throw) for throw in throws}
        if self._ranked:
            for name in self._rows(0):
                described[name] = {  # type: ignore[literal-required]
                    key: [self._rows(move)[name] for move, _ in ranked]
                    for key, ranked in by_key.items()
                    if ranked
                }
        if self._ranked and game.power_ups:
            described["ranked_details"] = {
                key: listed
                for throw, (key, ranked) in zip(throws, by_key.items(), strict=True)
                if any(listed := [self._details(position, throw, move) for move, _ in ranked])
            }
        if self._explain:
            sentences, codes = described["reasons"], described["reason_codes"] = {}, {}
            for key, ranked in by_key.items():
                options = reasons.options_of(game, position, ranked[:2], self._next_throws)
                codes[key], sentences[key] = reasons.reason(self._presenter, position, options)
        return described

    def _details(self, position: Tiles, throw: Throw, move: Tiles) -> answers.Details:
        """Those that a reader could not work out without the rules, such as `nudged`."""
        game = self._solo.game
        details = game.details(position, throw, move) if game.spent(move) else {}
        return {name: faces for name, faces in details.items() if name != "keeps"}
