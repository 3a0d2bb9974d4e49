"""A reason is never false: each of its claims is read back and checked with the plain solver."""

import re
from fractions import Fraction

from tests.helpers import at, both_rows
from tests.plain.rules import Game, without
from tests.plain.turn import Player
from tests.samples import games, random_aim, random_position

FIGURE = r"(-?\d+\.\d+)(%?)"


def bust_chance(player, tiles):
    throws = player.game.throws(player.best_dice_count(tiles)) if tiles else []
    return sum(p for dice, p in throws if not player.game.legal_moves(tiles, dice))


def true_fact(player, tiles):
    if not tiles:
        return "shuts the box"
    count = player.best_dice_count(tiles)
    ways = player.game.sides**count
    playable = (1 - bust_chance(player, tiles)) * ways
    share = f"all {ways}" if playable == ways else f"{playable} of {ways}"
    dice = "" if count == player.game.most_dice else [" of one die", " of two dice"][count - 1]
    return f"leaves {share} throws{dice} playable"


def check_odds(player, odds, best, other):
    figure_named = {
        "the chance of shutting the box": "shut_probability",
        "the expected score": "expected_score",
        f"the chance of scoring {player.target} or less": "target_probability",
        "the expected payout": "expected_payout",
    }
    pattern = rf"(?:(.*) is the same, and )?(.*) is {FIGURE} against {FIGURE}"
    alike, name, *shown = re.fullmatch(pattern, odds).groups()
    assert bool(alike) == (player.loss(other, best) == 0)
    assert not alike or best[figure_named[alike]] == other[figure_named[alike]]
    assert shown[0] != shown[2]
    for figures, digits, percent in [(best, *shown[:2]), (other, *shown[2:])]:
        value = figures[figure_named[name]] * (100 if percent else 1)
        assert round(value, len(digits.partition(".")[2])) == Fraction(digits)
        assert Fraction(digits) not in (0, 100) or Fraction(digits) == value
    assert (Fraction(shown[0]) < Fraction(shown[2])) == (name == "the expected score")


def check_reason(box, player, aim, tiles, dice):
    hint = box.best_move(**at(player.game, tiles), **aim, dice=dice, explain=True)
    reason, ranked = hint["reason"], player.ranked_moves(tiles, dice)
    left = [without(tiles, move) for move in ranked]
    busts = [bust_chance(player, each) for each in left]
    assert [*map(both_rows, hint["moves"])] == ranked
    assert [move["next_bust_probability"] for move in hint["moves"]] == [*map(float, busts)]

    names = [",".join(map(str, move)) for move in ranked]
    if not ranked:
        assert reason.endswith(f"the turn ends with a score of {player.game.score(tiles)}.")
    elif len(ranked) == 1:
        shuts = "" if left[0] else ", and it shuts the box"
        assert reason == f"Shutting {names[0]} is the only legal move{shuts}."
    else:
        facts, _, verdict = reason.partition(". ")
        own, others = (true_fact(player, each) for each in left[:2])
        others = "does too" if others == own else others
        assert facts == f"Shutting {names[0]} {own}, and shutting {names[1]} {others}"
        best, other = map(player.figures, left[:2])
        claim, _, odds = verdict.removesuffix(".").partition(": ")
        if best == other:
            assert claim == f"They are exactly as good, and {names[0]} comes first in house order"
        else:
            safer = (
                f"So {names[1]} is safer for the next throw, but {names[0]} is better in the end"
            )
            assert claim == (safer if busts[1] < busts[0] else f"In the end {names[0]} is better")
            check_odds(player, odds, best, other)


def test_every_position_and_throw_of_the_default_game(box):
    player = Player(Game())
    for tiles in player.game.positions()[1:]:
        for dice in player.game.allowed_throws(tiles):
            check_reason(box, player, {}, tiles, dice)


@games(40, largest=7, where=lambda game: game.rows == 1)
def test_other_games_and_aims(box, game, chance):
    aim = random_aim(chance, game)
    player = Player(game, **aim)
    for tiles in (game.full, random_position(chance, game)):
        for dice in game.allowed_throws(tiles):
            check_reason(box, player, aim, tiles, dice)


def test_a_reason_counts_the_next_throws_and_comes_only_on_request(get):
    asked = "/best-move?open=1,2,3,5,6,7&roll=11"
    hint = get(f"{asked}&explain=true")
    assert "Shutting 5,6 leaves all 36 throws playable" in hint["reason"]
    risks = {tuple(move["tiles"]): move["next_bust_probability"] for move in hint["moves"]}
    assert risks[1, 3, 7] == 13 / 36
    assert "reason" not in get(asked)
