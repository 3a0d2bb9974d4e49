"""Games with power-ups, against the plain solver and the figures of a separate one."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import shutbox
from shutbox.game.custom import purity
from shutbox.inputs import meaning, requests
from tests.api import test_review
from tests.contests import test_contest_review
from tests.contests.test_contests import asker
from tests.engine import test_against_plain_solver as solver
from tests.engine import test_policies
from tests.game.test_custom_games import written_out
from tests.plain import contests
from tests.plain.policies import THUMBS, Policy, mistakes
from tests.plain.power_ups import KINDS, Hand, Move, Powered
from tests.plain.rules import Game
from tests.plain.scrambled import Scrambled
from tests.plain.standings import Knockout, Match, Round, Series
from tests.plain.turn import Player, distribution
from tests.support.bots import Table
from tests.support.helpers import at, both_rows, check_turn, close, named
from tests.support.samples import (
    as_sent,
    random_aim,
    random_game,
    random_position,
    random_standing,
    roll,
    with_power_ups,
)
from tests.support.sweeps import exhaustive, sampled

ONE_OF_EACH = ",".join(KINDS)


@pytest.mark.parametrize(
    ("variant", "power_ups", "shut", "score"),
    [
        ("classic", "life", 0.201217911403, 7.682090546314),
        ("classic", "life,life,life", 0.392332408760, 4.592293807673),
        ("classic", "rethrow", 0.201971852694, 7.452413772644),
        ("classic", "nudge", 0.321787542310, 5.804399327585),
        ("classic", "wild", 0.450564450239, 3.233234101457),
        ("classic", ONE_OF_EACH, 0.963072711407, 0.177597178311),
        ("full_house", "life,life", 0.023333682371, 26.434887611815),
    ],
)
def test_the_figures_of_a_separate_solver(get, variant, power_ups, shut, score):
    entry = get(f"/variants/{variant}", power_ups=power_ups)
    found = entry["best_shut_probability"], entry["lowest_expected_score"]
    assert found == pytest.approx((shut, score), abs=5e-13, rel=0)


@pytest.mark.parametrize(
    ("query", "moves", "chances"),
    [
        (
            "open=1,3,5,7&power_ups=life,nudge&dice=4,4",
            [([1, 7], None), ([3, 5], None), ([7], "nudge"), ([1, 3, 5], "nudge")],
            [0.767361111, 0.673225309, 0.359953704, 0.305555556],
        ),
        (
            "open=1,2,3,9&power_ups=rethrow&dice=1,2",
            [([3], None), ([1, 2], None), ([], "rethrow")],
            [0.183656264, 0.115655007, 0.113568816],
        ),
        ("open=8,9&power_ups=life&dice=1,1", [([], "life")], [0.030864198]),
    ],
)
def test_the_hints_of_a_separate_solver(get, query, moves, chances):
    found = get(f"/best-move?{query}&held=all")["moves"]
    assert [*map(both_rows, found)] == moves
    assert [move["shut_probability"] for move in found] == pytest.approx(chances, abs=5e-10)


def check_position(box, player, aim, hand):
    """`/odds`, and `/best-move` and `/legal-moves` for each throw."""
    game, asked = player.game, at(player.game, hand)
    odds = box.odds(**asked, **aim, exact=True)
    assert (odds["exact"], odds["best_dice_count"]) == player.solve(hand)
    assert (both_rows(odds, "open"), odds["score"]) == (hand, game.score(hand))
    assert [throw["dice_count"] for throw in odds["throws"]] == game.dice_counts(hand)
    for throw in odds["throws"]:
        count, bust = throw["dice_count"], 0
        for each, (dice, p) in zip(throw["rolls"], game.throws(count), strict=True):
            legal = check_legal_moves(box, game, hand, dice)
            best = check_hint(box, player, aim, hand, dice)
            assert (each["best"], each["move_count"]) == (best, len(legal))
            assert each["exact"]["probability"] == p
            bust += p * (not legal)
        assert throw["exact"] == player.throw(hand, count) | {"bust_probability": bust}
        assert Fraction(throw["playable_ways"], throw["ways"]) == 1 - bust


def check_hint(box, player, aim, hand, dice):
    hint = box.best_move(**at(player.game, hand), **aim, dice=dice[::-1], exact=True)
    ranked = player.ranked_moves(hand, dice)
    assert [*map(both_rows, hint["moves"])] == ranked
    assert (both_rows(hint, "open"), hint["turn_over"]) == (hand, not ranked)
    for said, move in zip(hint["moves"], ranked, strict=True):
        figures, next_count = player.solve(hand.after(move))
        loss = player.loss(figures, player.after(hand, dice))
        assert both_rows(said, "leaves") == hand.after(move)
        assert said["exact"] == figures | {"loss": loss}
        assert (said["next_dice_count"], said["optimal"]) == (next_count, loss == 0)
        assert said.get("nudged") == player.game.nudged(hand, dice, move)
    return hint["best"]


def check_legal_moves(box, game, hand, dice):
    legal = game.legal_moves(hand, dice)
    for spends in (None, *set(game.power_ups)):
        listed = box.legal_moves(**at(game, hand), dice=dice, spends=spends)
        of_the_kind = [move for move in legal if move.spends == spends]
        assert [
            (both_rows(move), both_rows(move, "leaves"), move.get("nudged"))
            for move in listed["moves"]
        ] == [
            (move, hand.after(move), game.nudged(hand, dice, move))
            for move in (of_the_kind if spends else legal)
        ]
        assert {*listed["playable_tiles"]} == {tile for move in of_the_kind for tile in move.tiles}
        assert listed["turn_over"] == (not legal)
    return legal


def hints(box, game, chance):
    aim = random_aim(chance, game)
    player = Player(game, **aim)
    for hand in {game.full, random_position(chance, game)}:
        check_position(box, player, aim, hand)


def as_entry(hand, count, moves):
    return hand._asdict() | {
        "best_dice_count": count,
        "best_moves": {key: move.tiles for key, move in moves.items()},
        "best_spends": {key: move.spends for key, move in moves.items()},
    }


def policies(box, game, chance):
    """As a list and as functions."""
    moves, counts, positions = {}, {}, []
    for hand in game.positions()[1:]:
        if chance.random() < 0.6:
            counts[hand] = chance.choice(game.dice_counts(hand))
            chosen = {
                game.key(dice): chance.choice(legal)
                for dice in game.allowed_throws(hand)
                if (legal := game.legal_moves(hand, dice)) and chance.random() < 0.7
            }
            moves |= {(hand, key): move for key, move in chosen.items()}
            positions.append(as_entry(hand, counts[hand], chosen))
    aim, thumb = random_aim(chance, game), chance.choice([*THUMBS])
    perfect, policy = Player(game, **aim), Policy(game, thumb, moves, counts, **aim)
    start = chance.choice([game.full, random_position(chance, game)])
    asked = {**at(game, start), **aim, "otherwise": thumb, "exact": True, "distribution": True}
    graded = box.evaluate(**asked, positions=positions, max_mistakes=1000)

    loss = perfect.loss(policy.figures(start), perfect.figures(start))
    assert graded["exact"] == policy.figures(start) | {"total_loss": loss}
    assert dict(map(test_policies.as_plain, graded["mistakes"])) == mistakes(policy, perfect, start)
    finals = {row["score"]: row["exact"]["probability"] for row in graded["distribution"]}
    assert finals == distribution(policy, start)

    def move_for(tiles, held, throw):
        key = game.key(throw) if isinstance(throw, tuple) else str(throw)
        return moves.get((Hand(tiles, held), key))

    functions = {"policy": move_for, "dice_policy": lambda *hand: counts.get(Hand(*hand))}
    assert box.evaluate(**asked, **functions, max_mistakes=1000) == graded | {"choice_count": 0}


def any_contest(box, game, chance):
    standing = random_standing(chance, game)
    basis = chance.choice(["optimal", "steady"]) if standing.route == "round" else "steady"
    ask, mover = asker(box, game, standing, basis), contests.present_turn(game, standing, basis)
    check_turn(ask, mover, game.positions())
    rows = ask(game.full, distribution=True)["distribution"]
    finals = {score: float(p) for score, p in distribution(mover, game.full).items()}
    assert {row["score"]: row["probability"] for row in rows} == close(finals)


def check_size(game):
    """Positions times throws, and the moves for them all."""
    asked = {"variant": game.game.id, "power_ups": game.power_ups}
    made = meaning.game(requests.Rules.read(asked, {}))
    counts = range(1, game.most_dice + 1)
    throws = {game.key(dice): dice for count in counts for dice, _ in game.throws(count)}
    hands = [Hand(tiles, held) for tiles in game.game.positions() for held in game.holdings()]
    moves = sum(len(game.legal_moves(hand, dice)) for hand in hands for dice in throws.values())
    assert made.size == len(hands) * len(throws) + moves


def reviews_of_hints(box, game, chance):
    aim, hand, steps = random_aim(chance, game), game.full, []
    while hand and (not steps or steps[-1][2]):
        dice = roll(chance, game, box.odds(**at(game, hand), **aim)["best_dice_count"])
        best = box.best_move(**at(game, hand), **aim, dice=dice)["best"]
        steps.append((hand, dice, both_rows(best) or ()))
        hand = both_rows(best, "leaves") if best else hand
    asked = {"variant": game.game.id, "power_ups": game.power_ups}
    review = box.review(**asked, **aim, steps=as_sent(game, steps))
    assert (review["total_loss"], review["final_score"]) == (0, game.score(hand))


# Each with the most tiles that the plain solver can take quickly.
CHECKS = {
    "hints": (hints, 5),
    "distributions": (solver.test_distributions, 5),
    "strategies": (solver.test_strategies, 4),
    "bots": (test_policies.test_a_bot_has_the_figures_and_choices_of_the_plain_one, 4),
    "bots_scores": (test_policies.test_a_bots_final_scores_are_those_of_the_plain_one, 3),
    "prizes": (test_policies.test_the_prize_of_a_rule_of_thumb_is_that_of_the_plain_one, 4),
    "policies": (policies, 4),
    "reviews": (
        test_review.test_luck_and_loss_agree_with_the_plain_solver_and_explain_the_result,
        4,
    ),
    "reviews_of_hints": (reviews_of_hints, 6),
    "contests": (any_contest, 3),
    "contest_reviews": (
        test_contest_review.test_careless_play_is_booked_as_the_plain_solver_books_it,
        3,
    ),
}


def seeded_game(chance, most_tiles, is_custom):
    if is_custom:
        game = Scrambled(chance.random(), most_tiles)
        game.id = written_out(game)
    else:
        game = random_game(chance, most_tiles)
        while game.rows > 1 or (game.scoring == "digital" and most_tiles < 4):
            game = random_game(chance, most_tiles)
    return with_power_ups(chance, game)


def is_lively(game):
    """The plain solver would take too long over a contest in which hardly anyone scores."""
    return not 0.9 < Player(game).figures(game.full)["shut_probability"] < 1


@pytest.mark.parametrize("seed", sampled(range(20), 1))
@pytest.mark.parametrize("base", ["built_in", "custom"])
@pytest.mark.parametrize("check", CHECKS)
def test_any_small_game_agrees_with_the_plain_solver(box, folder, monkeypatch, check, base, seed):
    monkeypatch.setattr(purity, "LEAST_QUESTIONS", 0)
    (run, most_tiles), chance = CHECKS[check], random.Random(f"{check} {base} {seed}")
    game = seeded_game(chance, most_tiles, base == "custom")
    while "contest" in check and not is_lively(game):
        game = seeded_game(chance, most_tiles, base == "custom")
    run(shutbox.Tablebase(folder, [game.game.id]) if base == "custom" else box, game, chance)


@pytest.mark.parametrize("seed", sampled(range(30), 5))
def test_a_games_size_counts_every_holding(seed):
    check_size(seeded_game(random.Random(seed), 5, is_custom=False))


@pytest.mark.parametrize(
    "power_ups",
    [*([kind] * 2 for kind in KINDS), KINDS, ["life"] * 6],
    ids="_".join,
)
def test_each_kind_twice_and_all_together(box, power_ups):
    game = Powered(Game(4, dice_set="2d3"), power_ups)
    hints(box, game, random.Random(game.id))
    check_size(game)


@pytest.mark.parametrize("basis", ["optimal", "steady"])
@pytest.mark.parametrize(
    "standing",
    [Round(2), Match((1, 0), 1, rounds_left=2), Knockout((1, 0), 2, limit=3), Series((0, 1), 2)],
    ids=named,
)
@pytest.mark.parametrize(
    "power_ups", [["rethrow"], *map(exhaustive, [["life", "life"], ["nudge"], ["wild"]])]
)
def test_each_contest_on_both_bases(box, standing, basis, power_ups):
    game = Powered(Game(3, "any_time", scoring="count", dice_set="2d4"), power_ups)
    mover = contests.present_turn(game, standing, basis)
    check_turn(asker(box, game, standing, basis), mover, game.positions())


@pytest.mark.parametrize("basis", ["optimal", "steady"])
@pytest.mark.parametrize(
    "standing",
    [
        Series((0, 1), 2, (), "scores_zero"),
        Series((0, 0), 2, (1,), "scores_zero"),
        Series((0, 1), 2),
        Match((0, 2), until=4),
        Knockout((0, 2), limit=4),
    ],
    ids=named,
)
def test_contests_in_which_every_turn_can_shut_the_box(box, standing, basis):
    """One that nobody can win is split evenly."""
    game = Powered(Game(2, dice_set="2d2"), ["wild", "wild"])
    mover = contests.present_turn(game, standing, basis)
    check_turn(asker(box, game, standing, basis), mover, game.positions())


def test_payouts_from_a_function_see_only_the_tiles(box):
    game, seen = Powered(Game(4, dice_set="2d3"), ["life", "wild"]), set()

    def paid(tiles):
        seen.add(tiles)
        return len(tiles) % 3

    player = Player(game, "payout", payouts=lambda hand: len(hand.open) % 3)
    odds = box.odds(**at(game, game.full), payouts=paid, exact=True)
    assert odds["exact"] == player.figures(game.full)
    assert seen == {*game.game.positions()}


def test_seeded_play_by_a_bot_agrees_with_its_distribution(box):
    game, turns = Powered(Game(5, dice_set="2d4"), ["life", "rethrow", "nudge"]), 3000
    table = Table(box, game, random.Random(1))
    played = Counter(table.turn(50) for _ in range(turns))
    rows = box.bot(**at(game, game.full), skill=50, objective="score", distribution=True)
    chances = {row["score"]: row["probability"] for row in rows["distribution"]}
    assert played.keys() <= chances.keys()
    for score, p in chances.items():
        assert abs(played[score] - turns * p) <= 4 * (turns * p * (1 - p)) ** 0.5 + 1


def test_a_bots_seeded_choice_is_drawn_as_often_as_it_says(get):
    asked = "/bot?open=1,2,3&power_ups=life,rethrow,wild&held=all&roll=12&skill=0"
    drawn = Counter(get(f"{asked}&seed={seed}")["choice"]["spends"] for seed in range(200))
    assert drawn == pytest.approx({"life": 40, "rethrow": 40, "wild": 120}, abs=20)


def test_a_shut_box_may_still_hold_power_ups(box):
    asked = {"power_ups": ONE_OF_EACH, "board": 3, "held": "all"}
    best = box.best_move(**asked, open=[3], dice=[1, 2])["best"]
    assert (both_rows(best), both_rows(best, "leaves")) == (Move((3,)), Hand((), KINDS))
    assert box.best_move(**asked, open=[], dice=[1, 2])["moves"] == []
    assert box.odds(**asked, open=[])["shut_probability"] == 1
    assert box.score_distribution(**asked, open=[])["expected_throws"] == 0
