"""Seeded games, positions, aims and turns for the property tests."""

import random

import pytest

from shutbox.game.catalogue import NAMED
from tests.plain.power_ups import KINDS, Powered
from tests.plain.rules import ONE_DIE, OPERATIONS, Game, without
from tests.plain.standings import Knockout, Match, Round, Series
from tests.support.helpers import by_row

DICE_SETS = ["2d6"] * 5 + ["1d6", "1d20", "2d2", "2d3", "2d4", "2d8", "3d2", "3d3", "3d6"]
DICE_SETS += ["4d2", "5d3", "6d2"]


def named_games():
    """Every name. The tables of all but the smallest games are left to the long sweep."""
    return [
        pytest.param(name, marks=[pytest.mark.exhaustive] * (game.board * game.rows > 9))
        for name, game in NAMED.items()
    ]


def random_game(chance, largest):
    """Any rules that go together. Two rows have about as many positions as `largest` tiles."""
    game = Game(dice_set=chance.choice(DICE_SETS), rows=chance.choice([1, 1, 2]))
    moves = ["any", "max_two"]
    if game.rows == 1 and game.most_dice < 3:
        moves += ["any", "match_dice", "thai", "either_or_both"]
    most = min(largest if game.rows == 1 else round(largest * 0.6), game.most_dice * game.sides)
    game = game._replace(
        board=max(chance.randint(1, most) for _ in range(3)),
        one_die=chance.choice(ONE_DIE),
        moves=chance.choice(moves),
        scoring=chance.choice(["sum", "count", "digital" if game.rows == 1 else "front_double"]),
        one_die_limit=chance.choice([None, chance.randint(1, 7)]),
    )
    if game.moves in ("any", "max_two") and game.most_dice < 3 and chance.random() < 0.5:
        some = tuple(operation for operation in OPERATIONS if chance.random() < 0.5)
        game = game._replace(operations=some or ("subtract",))
    return game


def with_power_ups(chance, game):
    """One to three, which may repeat."""
    kinds = [kind for kind in KINDS if kind != "nudge" or game.most_dice < 3]
    return Powered(game, chance.choices(kinds, k=chance.randint(1, 3)))


def games(count, largest, where=lambda game: True):
    """Runs a test on `count` different games, each with its own seeded `chance`."""

    def parametrize(test):
        chance, found = random.Random(test.__name__), {}
        while len(found) < count:
            if where(game := random_game(chance, largest)):
                found[game.id] = game
        cases = [pytest.param(game, random.Random(name), id=name) for name, game in found.items()]
        return pytest.mark.parametrize(("game", "chance"), cases)(test)

    return parametrize


def random_position(chance, game):
    """Never a shut box, and more often a full one than an empty one."""
    return max(
        chance.choices(game.positions()[1:], k=3), key=lambda at: len(getattr(at, "open", at))
    )


def random_aim(chance, game):
    """The same for the API and for a plain `Player`."""
    scores = sorted(set(map(game.score, game.positions())))
    low, high = sorted(chance.choices(scores[1:], k=2))
    prizes = [10, 1, 0, -1, 2.5, -0.000001, 0.1]
    payouts = {"0": chance.choice(prizes), f"{low}-{high}": chance.choice(prizes)}
    return chance.choice(
        [
            {"objective": "shut"},
            {"objective": "score"},
            {"objective": "target", "target": chance.choice(scores)},
            {"objective": "payout", "payouts": payouts},
        ]
    )


def random_standing(chance, game):
    """A short contest of two or three."""
    players, shut_box = chance.choice([2, 3]), chance.choice(["wins", "scores_zero"])
    seat, totals = chance.randint(1, players), tuple(chance.choices(range(4), k=players))
    scores = tuple(game.score(random_position(chance, game)) for _ in range(seat - 1))
    return chance.choice(
        [
            Round(players, scores, chance.choice([shut_box, "wins_double"])),
            Match(totals, seat, rounds_left=chance.randint(1, 4 - players), shut_box=shut_box),
            Knockout(totals, seat, limit=4, out=chance.choice(["reaches", "passes"])),
            Series(tuple(total % 2 for total in totals), 2, scores, shut_box),
        ]
    )


def roll(chance, game, count):
    return tuple(chance.randint(1, game.sides) for _ in range(count))


def careless_turn(chance, game, tiles):
    """(open tiles, dice, move or ()) for each step of a whole turn of legal play."""
    steps = []
    while tiles:
        dice = roll(chance, game, chance.choice(game.dice_counts(tiles)))
        move = chance.choice(game.legal_moves(tiles, dice) or [()])
        steps.append((tiles, dice, move))
        tiles = without(tiles, move) if move else ()
    return steps


def as_sent(game, steps):
    return [{"dice": dice, **by_row(game, "tiles", move)} for _, dice, move in steps]
