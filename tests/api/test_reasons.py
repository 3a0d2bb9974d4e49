"""A reason is never false: each of its claims is read back and checked with the plain solver."""

import re
from fractions import Fraction

import pytest

from tests.plain.rules import Game, back, front, without
from tests.plain.turn import Player, follow
from tests.support.helpers import at, both_rows
from tests.support.samples import games, random_aim, random_position
from tests.support.sweeps import keeping

FIGURE = r"(-?\d+\.\d+)(%?)"


def name(move):
    return ", ".join([*map(str, front(move)), *(f"back {tile}" for tile in back(move))])


def chance_of(player, tiles, test):
    """That the next throw has a move which passes the test."""
    throws = player.game.throws(player.best_dice_count(tiles))
    return sum(p for dice, p in throws if any(map(test, player.game.legal_moves(tiles, dice))))


def playable(player, tiles):
    return chance_of(player, tiles, bool) if tiles else 1


def by_tile(player, tiles):
    return {
        name((tile,)): chance_of(player, tiles, lambda move, tile=tile: tile in move)
        for tile in tiles
    }


def share(player, tiles, chance):
    count = player.best_dice_count(tiles)
    ways = player.game.sides**count
    dice = "" if count == player.game.most_dice else [" of one die", " of two dice"][count - 1]
    return f"{'all' if chance == 1 else f'{chance * ways} of'} {ways} throws{dice}"


def check_fact(player, fact, names, left):
    """It is true and favours the best move, and is left out only if there is no such fact."""
    (own, others), (good, bad) = names, left
    if not (good and bad):
        assert fact == f"Shutting {own} shuts the box, and shutting {others} does not." * bool(bad)
    elif playable(player, good) > playable(player, bad):
        more, fewer = (share(player, each, playable(player, each)) for each in left)
        assert (
            fact == f"Shutting {own} leaves {more} playable, and shutting {others} leaves {fewer}."
        )
    elif min(by_tile(player, good).values()) > min(by_tile(player, bad).values()):
        pattern = (
            f"Shutting {others} leaves the (.*), which (.*) could shut. "
            f"Shutting {own} leaves no tile harder than the (.*), which (.*) could."
        )
        said = re.fullmatch(pattern, fact).groups()
        for tiles, tile, count in [(bad, *said[:2]), (good, *said[2:])]:
            chances = by_tile(player, tiles)
            assert chances[tile] == min(chances.values())
            assert count == share(player, tiles, chances[tile])
    else:
        assert not fact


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
        assert 2 * abs(value - Fraction(digits)) * 10 ** len(digits.partition(".")[2]) <= 1
        assert Fraction(digits) not in (0, 100) or Fraction(digits) == value
    assert (Fraction(shown[0]) < Fraction(shown[2])) == (name == "the expected score")


def check_comparison(player, reason, names, left):
    (own, others), (best, other) = names, map(player.figures, left)
    if best == other:
        assert reason.startswith(f"Shutting {own} is exactly as good as shutting {others},")
        return
    verdict = f"(.*) In the end {own} is better|Shutting {own} is better than shutting {others}"
    fact, odds = re.fullmatch(rf"(?:{verdict}): (.*)\.", reason).groups()
    check_fact(player, fact or "", names, left)
    check_odds(player, odds, best, other)


def check_reason(box, player, aim, tiles, dice):
    hint = box.best_move(**at(player.game, tiles), **aim, dice=dice, explain=True)
    reason, moves, ranked = hint["reason"], hint["moves"], player.ranked_moves(tiles, dice)
    names, left = [*map(name, ranked)], [without(tiles, move) for move in ranked]
    assert [*map(both_rows, moves)] == ranked
    busts = [float(1 - playable(player, each)) for each in left]
    assert [move["next_bust_probability"] for move in moves] == busts

    if not ranked:
        assert reason.endswith(f"the turn ends with a score of {player.game.score(tiles)}.")
    elif len(ranked) == 1:
        shuts = "" if left[0] else ", and it shuts the box"
        assert reason == f"Shutting {names[0]} is the only legal move{shuts}."
    else:
        assert "reason" not in moves[0]
        assert reason == moves[1]["reason"]
    for move, other, its_left in zip(moves[1:], names[1:], left[1:], strict=True):
        check_comparison(player, move["reason"], (names[0], other), (left[0], its_left))


@pytest.fixture(scope="module")
def player():
    return Player(Game())


@keeping(2)
@pytest.mark.parametrize("part", range(8))
def test_every_position_and_throw_of_the_default_game(box, player, part):
    for tiles in player.game.positions()[1:][part::8]:
        for dice in player.game.allowed_throws(tiles):
            check_reason(box, player, {}, tiles, dice)


@keeping(15)
@games(40, largest=6)
def test_other_games_and_aims(box, game, chance):
    aim = random_aim(chance, game)
    player = Player(game, **aim)
    for tiles in (game.full, random_position(chance, game)):
        for dice in game.allowed_throws(tiles):
            check_reason(box, player, aim, tiles, dice)


def test_a_reason_counts_the_next_throws_and_comes_only_on_request(get):
    asked = "/best-move?open=1,2,3,5,6,7&roll=11"
    hint = get(f"{asked}&explain=true")
    assert "Shutting 5, 6 leaves all 36 throws playable" in hint["reason"]
    risks = {tuple(move["tiles"]): move["next_bust_probability"] for move in hint["moves"]}
    assert risks[1, 3, 7] == 13 / 36
    assert "reason" not in get(asked)


def test_nine_real_choices_in_ten_have_a_fact(box, player):
    """By how often perfect play meets them, of the choices whose best move is strictly best."""
    met = with_fact = 0
    for tiles, chance in follow(player, player.game.full)[0].items():
        for dice, odds in player.game.throws(player.best_dice_count(tiles)):
            hint = box.best_move(open=tiles, dice=dice, explain=True)
            if len(hint["moves"]) > 1 and not hint["moves"][1]["optimal"]:
                met += chance * odds
                with_fact += chance * odds * (" is better than " not in hint["reason"])
    assert with_fact / met >= 0.9


def test_the_hardest_tile_is_named(box):
    (move,) = (
        each
        for each in box.best_move(open="1-8", roll=8, explain=True)["moves"]
        if each["tiles"] == (1, 7)
    )
    assert "leaves the 8, which 11 of 36 throws could shut" in move["reason"]
    assert "which 21 of 36 throws could." in move["reason"]


def test_a_move_of_back_tiles_alone_is_named_by_them(box):
    hint = box.best_move(
        variant="double_shutter", open=[], back_open=[4, 5, 9], roll=9, explain=True
    )
    assert (
        "Shutting back 4, back 5 " in hint["reason"] or "shutting back 4, back 5" in hint["reason"]
    )
    assert "none" not in hint["reason"]


SIGNS = str.maketrans(
    {"\N{MULTIPLICATION SIGN}": "*", "\N{DIVISION SIGN}": "/", "\N{MINUS SIGN}": "-"}
)


def test_every_working_is_true_and_leads_from_the_dice_to_the_tiles(box):
    game = Game(12, operations=("add", "subtract", "multiply", "divide"))
    for tiles in (game.full, (1, 2, 3, 5)):
        for dice in game.allowed_throws(tiles):
            for move in box.best_move(**at(game, tiles), dice=dice, explain=True)["moves"]:
                steps = move["working"].translate(SIGNS).split(" = ")
                assert {eval(step) for step in steps} == {sum(move["tiles"])}
                assert re.findall(r"\d+", steps[0]) == [*map(str, sorted(dice, reverse=True))]
                assert steps[-1] == " + ".join(map(str, move["tiles"]))


def test_where_the_working_is_shown(box):
    asked, said = (
        {"variant": "classroom", "open": "9-11"},
        "6 \N{MULTIPLICATION SIGN} 5 = 30 = 9 + 10 + 11",
    )
    steps = [{"dice": [5, 6], "tiles": [9, 10, 11]}]
    for hint in (box.best_move, box.round, box.duel):
        assert hint(**asked, dice=[5, 6], explain=True)["best"]["working"] == said
        assert "working" not in hint(**asked, dice=[5, 6])["best"]
    (turn,) = box.contest_review(**asked, contest="round", turns=[{"steps": steps}])["turns"]
    for (step,) in (box.review(**asked, steps=steps)["steps"], turn["steps"]):
        assert step["played"]["working"] == step["best"]["working"] == said
    assert "working" not in box.best_move(open="all", roll=9, explain=True)["best"]


def test_rules_in_words_come_in_the_order_of_play(get):
    rules = get("/variants/4-low_total-any-sum-add_divide-2rows")["rules"]
    assert [*rules] == [
        "board",
        "rows",
        "dice_set",
        "one_die",
        "operations",
        "moves",
        "turn",
        "scoring",
    ]
    assert all(part in rules["turn"] for part in ("throw again", "turn ends", "shutting the box"))
