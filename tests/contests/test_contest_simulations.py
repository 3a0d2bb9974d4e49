"""A race played with seeded dice by the product's own hints is won as often as it says.

It checks what agreement with the plain solvers cannot: that their shared equations are the game.
"""

import math
import random
from functools import cache

from tests.plain.rules import Game
from tests.support.samples import roll

GAMES = 20_000


def test_a_simulated_race(box):
    chance, game = random.Random(1), Game(4, "any_time")

    @cache
    def ask(own, rival, total=None):
        return box.race(variant=game.id, open=own, rivals=[rival], roll=total)

    def first_seat_wins():
        rows, seat = [game.full, (2, 3, 4)], 0
        while all(rows):
            standing = rows[seat], rows[1 - seat]
            dice = roll(chance, game, ask(*standing)["best_dice_count"])
            if best := ask(*standing, sum(dice))["best"]:
                rows[seat] = best["leaves"]
            seat = 1 - seat
        return not rows[0]

    said = ask(game.full, (2, 3, 4))["win_probability"]
    won = sum(first_seat_wins() for _ in range(GAMES)) / GAMES
    assert abs(won - said) <= 3.5 * math.sqrt(said * (1 - said) / GAMES)
