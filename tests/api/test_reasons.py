"""A reason is never false: each of its claims is read back and checked with the plain solver."""

import re
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.plain.rules import Game, back, front, numbers, without
from tests.plain.turn import Player
from tests.support.helpers import at, both_rows
from tests.support.samples import games, random_aim, random_position
from tests.support.sweeps import exhaustive, keeping

FIGURE = r"(-?\d+\.\d\d+)(%?)"
DICE = ["one die", "two dice", "three dice", "four dice", "five dice"]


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
    dice = "" if count == player.game.most_dice else f" of {DICE[count - 1]}"
    return f"{'all' if chance == 1 else f'{chance * ways} of'} {ways} throws{dice}"


def check_next_throw(player, tiles, said):
    if not tiles:
        assert said is None
        return
    count, chances = player.best_dice_count(tiles), by_tile(player, tiles)
    assert (said["dice_count"], said["ways"]) == (count, player.game.sides**count)
    assert Fraction(said["playable"], said["ways"]) == playable(player, tiles)
    least = Fraction(said["ways_to_hardest"], said["ways"])
    assert least == chances[hardest(said)] == min(chances.values())


def hardest(next_throw):
    return "back " * next_throw.get("hardest_is_back", False) + str(next_throw["hardest_tile"])


def first_fact(player, moves):
    """The code and the sentence of the first fact that favours the first of two moves."""
    own, others = (name(both_rows(move)) for move in moves)
    good, bad = left = [both_rows(move, "leaves") for move in moves]
    if not bad:
        return "better_odds", ""
    if not good:
        return "shuts_box", f"Shutting {own} shuts the box, and shutting {others} does not."
    if playable(player, good) > playable(player, bad):
        more, fewer = (share(player, each, playable(player, each)) for each in left)
        return "more_playable", f"leaves {more} playable, and shutting {others} leaves {fewer}."
    least = [min(by_tile(player, each).values()) for each in left]
    if least[0] > least[1]:
        more, fewer = map(share, [player] * 2, left, least)
        easy, hard = (hardest(move["next_throw"]) for move in moves)
        return "easier_tiles", (
            f"The hardest is the {easy}, and {more} can shut it. "
            f"After shutting {others}, the hardest is the {hard}, and {fewer} can shut it."
        )
    if (less := sum(numbers(good))) < (more := sum(numbers(bad))):
        return "smaller_total", f"add up to only {less}, and shutting {others} leaves {more}."
    more, fewer = (len(move["tiles"]) for move in moves)
    if player.game.rows == 2 and more > fewer:
        return "uncovers_more", f"{more} of the back tiles, and shutting {others} uncovers {fewer}."
    if len(good) > len(bad):
        more, fewer = len(good), len(bad)
        return "keeps_more", f"{more} tiles open to combine, and shutting {others} keeps {fewer}."
    return "better_odds", ""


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


def check_comparison(player, best, other):
    own, others = (name(both_rows(move)) for move in (best, other))
    figures = [player.figures(both_rows(move, "leaves")) for move in (best, other)]
    if figures[0] == figures[1]:
        assert other["reason"] == f"Shutting {own} is just as good as shutting {others}."
        assert other["reason_code"] == "tie"
        return
    code, fact = first_fact(player, (best, other))
    verdict = (
        rf"(?=Shutting {own} ).*{re.escape(fact)} In the end {own} is better"
        if fact
        else f"No simple count shows it, but shutting {own} is better than shutting {others}"
    )
    assert other["reason_code"] == code
    check_odds(player, re.fullmatch(rf"{verdict}: (.*)\.", other["reason"])[1], *figures)


def check_reason(box, player, aim, tiles, dice):
    hint = box.best_move(**at(player.game, tiles), **aim, dice=dice, explain=True)
    reason, moves, ranked = hint["reason"], hint["moves"], player.ranked_moves(tiles, dice)
    if (target := aim.get("target")) is not None:
        opening, _, reason = reason.partition(". ")
        assert opening == f"You need {target}" + " or less" * (target > 0)
    names, left = [*map(name, ranked)], [without(tiles, move) for move in ranked]
    assert [*map(both_rows, moves)] == ranked
    busts = [float(1 - playable(player, each)) for each in left]
    assert [move["next_bust_probability"] for move in moves] == busts

    for move, its_left in zip(moves, left, strict=True):
        check_next_throw(player, its_left, move["next_throw"])

    if not ranked:
        assert reason.endswith(f"the turn ends with a score of {player.game.score(tiles)}.")
        assert hint["reason_code"] == "no_move"
    elif len(ranked) == 1:
        shuts = "" if left[0] else ", and it shuts the box"
        assert reason == f"Shutting {names[0]} is the only legal move{shuts}."
        assert hint["reason_code"] == "only_move"
    else:
        assert not moves[0].keys() & {"reason", "reason_code"}
        assert (reason, hint["reason_code"]) == (moves[1]["reason"], moves[1]["reason_code"])
    for move in moves[1:]:
        check_comparison(player, moves[0], move)


@pytest.fixture(scope="module")
def player():
    return Player(Game())


@keeping(1)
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


@pytest.mark.parametrize("variant", ["classic", *map(exhaustive, ["classroom", "double_shutter"])])
def test_most_real_choices_have_a_fact(box, variant):
    """By how often perfect play meets them, of the choices whose best move is strictly best."""
    table = box.table(variant=variant, explain=True)
    game = Game(table["board"], operations=table["operations"], rows=table["rows"])
    reached, codes = Counter({game.full: 1.0}), Counter()
    for row in reversed(table["positions"][1:]):
        tiles = both_rows(row, "open")
        for dice, odds in game.throws(row["best_dice_count"]):
            key, chance = game.key(dice), reached[tiles] * odds
            codes[row["reason_codes"][key]] += chance
            move = {each: row[each].get(key, ()) for each in row if each.endswith("best_moves")}
            if move := both_rows(move, "best_moves"):
                reached[without(tiles, move)] += chance
    real = codes.total() - codes["no_move"] - codes["only_move"] - codes["tie"]
    assert 1 - codes["better_odds"] / real >= (0.9 if variant == "classic" else 0.85)


def test_the_hardest_tile_is_named(box):
    moves = box.best_move(open="1-8", roll=8, explain=True)["moves"]
    (move,) = (each for each in moves if each["tiles"] == (1, 7))
    assert move["reason"].startswith("Shutting 8 leaves easier tiles. The hardest is the 7, and 21")
    assert "shutting 1, 7, the hardest is the 8, and 11 of 36 throws can shut it." in move["reason"]
    assert box.best_move(open="none", roll=8, explain=True)["reason_code"] == "box_shut"


@pytest.mark.parametrize(
    ("contest", "standing"),
    [
        ("round", {"scores": [4], "players": 2}),
        ("round", {"players": 3, "shut_box": "wins_double"}),
        ("match", {"totals": [3, 9], "rounds_left": 2, "skills": [100, 50]}),
        ("knockout", {"totals": [40, 38]}),
        ("series", {"wins": [1, 0], "wins_needed": 2}),
    ],
)
def test_a_contests_reasons_follow_its_own_ranking(box, contest, standing):
    for roll in range(5, 13):
        hint = getattr(box, contest)(**standing, open="1-7", roll=roll, explain=True)
        best, *others = hint["moves"]
        stake = "You need 3 or less to win, or 4 to tie. " * ("scores" in standing)
        assert hint["reason"] == stake + others[0]["reason"]
        assert hint["reason_code"] == others[0]["reason_code"]
        for other in others:
            counts = {both_rows(m, "leaves"): m["next_dice_count"] for m in (best, other)}
            player = SimpleNamespace(game=Game(), best_dice_count=counts.get)
            check_next_throw(player, other["leaves"], other["next_throw"])
            if other["optimal"]:
                assert other["reason_code"] == "tie"
                continue
            assert other["reason_code"] == first_fact(player, (best, other))[0]
            said = re.search(rf"is {FIGURE} against {FIGURE}\.$", other["reason"])
            for move, digits in [(best, said[1]), (other, said[3])]:
                figure = move.get("expected_winnings", 100 * move["win_probability"])
                assert float(digits) == pytest.approx(figure, abs=0.005)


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
