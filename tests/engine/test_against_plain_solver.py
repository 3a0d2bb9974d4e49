"""Every one-player answer, against the Fraction solver, exactly."""

import random
from fractions import Fraction
from itertools import accumulate

import pytest

from tests.plain.policies import THUMBS, Policy
from tests.plain.rules import OPERATIONS, RULE_SETS, Game, back, front, mask, without
from tests.plain.turn import Player, distribution, follow
from tests.support.helpers import at, both_rows, by_row
from tests.support.samples import games, random_aim, random_position
from tests.support.sweeps import keeping


def check_table(box, game, objective):
    player = Player(game, objective)
    table = box.table(**game._asdict(), objective=objective, exact=True)
    assert table["variant"] == game.id
    in_order = sorted(game.positions(), key=lambda tiles: (mask(back(tiles)), mask(front(tiles))))
    for tiles, row in zip(in_order, table["positions"], strict=True):
        best = {game.key(d): player.best_move(tiles, d) for d in game.allowed_throws(tiles)}
        best = {key: move for key, move in best.items() if move}
        figures, dice_count = player.solve(tiles)
        expected = {
            **by_row(game, "open", tiles),
            "score": game.score(tiles),
            **{name: float(value) for name, value in figures.items()},
            "exact": figures,
            "best_dice_count": dice_count,
            "dice_counts": tuple(game.dice_counts(tiles)) if tiles else (),
            "best_moves": {key: front(move) for key, move in best.items()},
        }
        if game.rows == 2:
            expected["back_best_moves"] = {key: back(move) for key, move in best.items()}
        assert row == expected


@keeping(8)
@pytest.mark.parametrize(
    "game", [pytest.param(g._replace(board=7)) for g in RULE_SETS], ids=lambda g: g.id
)
def test_every_position_of_every_stored_rule_set(box, game):
    check_table(box, game, "shut")
    check_table(box, game, "score")


@keeping(24)
@games(120, largest=7)
def test_every_position_under_any_house_rules(box, game, chance):
    check_table(box, game, chance.choice(["shut", "score"]))


def check_position(box, player, aim, tiles):
    """`/odds`, and `/best-move` and `/legal-moves` for each throw."""
    game, asked = player.game, at(player.game, tiles)
    odds = box.odds(**asked, **aim, exact=True)
    assert (odds["exact"], odds["best_dice_count"]) == player.solve(tiles)
    assert (both_rows(odds, "open"), odds["score"]) == (tiles, game.score(tiles))
    assert [throw["dice_count"] for throw in odds["throws"]] == game.dice_counts(tiles)

    for throw in odds["throws"]:
        bust = 0
        for roll, (dice, p) in zip(throw["rolls"], game.throws(throw["dice_count"]), strict=True):
            hint = box.best_move(**asked, **aim, dice=dice, exact=True)
            assert [*map(both_rows, hint["moves"])] == player.ranked_moves(tiles, dice)
            for move in hint["moves"]:
                leaves = without(tiles, both_rows(move))
                figures, next_count = player.solve(leaves)
                loss = player.loss(figures, player.after(tiles, dice))
                assert both_rows(move, "leaves") == leaves
                assert move["exact"] == figures | {"loss": loss}
                assert all(move[name] == float(value) for name, value in move["exact"].items())
                assert (move["next_dice_count"], move["optimal"]) == (next_count, loss == 0)

            listed, legal = box.legal_moves(**asked, dice=dice), game.legal_moves(tiles, dice)
            assert [*map(both_rows, listed["moves"])] == legal
            assert set(both_rows(listed, "playable_tiles")) == set().union(*legal)
            assert (roll["best"], roll["move_count"]) == (hint["best"], len(legal))
            assert roll["exact"]["probability"] == p == Fraction(roll["ways"], throw["ways"])
            assert hint["turn_over"] == listed["turn_over"] == (not legal)
            bust += p * (not legal)
        expected = player.throw(tiles, throw["dice_count"]) | {"bust_probability": bust}
        assert throw["exact"] == expected
        assert Fraction(throw["playable_ways"], throw["ways"]) == 1 - bust


@keeping(30)
@games(100, largest=7)
def test_hints_odds_and_legal_moves(box, game, chance):
    aim = random_aim(chance, game)
    check_position(box, Player(game, **aim), aim, random_position(chance, game))


@pytest.mark.parametrize(
    ("game", "aim"),
    [
        (Game(12, "any_time", "any", "digital"), {"objective": "score"}),
        (Game(12, "low_total", "max_two", "digital"), {"objective": "target", "target": 1210}),
        (Game(12, "high_shut_forced", "thai", "count"), {"objective": "shut"}),
        (Game(12, operations=OPERATIONS), {"objective": "score"}),
        (
            Game(12, scoring="digital"),
            {"objective": "payout", "payouts": {"0-999": "999999.999999"}},
        ),
        (Game(16, dice_set="3d6"), {"objective": "shut"}),
        (Game(14, "low_total", "either_or_both", dice_set="2d8"), {"objective": "score"}),
        (Game(10, "any_time", dice_set="3d20"), {"objective": "score"}),
        (Game(9, "low_total", "any", "front_double", rows=2), {"objective": "score"}),
    ],
    ids=lambda value: getattr(value, "id", None) or value["objective"],
)
def test_large_games_from_a_few_tiles(box, game, aim):
    """The plain solver need only visit what can follow, while the product's numbers are wide."""
    player, chance = Player(game, **aim), random.Random(1)
    sampled = (tuple(sorted(chance.sample(game.full, 7))) for _ in range(10**4))
    possible = filter(game.is_possible, sampled)
    for _ in range(3):
        check_position(box, player, aim, next(possible))


@keeping(25)
@games(80, largest=7)
def test_distributions(box, game, chance):
    tiles, aim, thumb = (
        random_position(chance, game),
        random_aim(chance, game),
        chance.choice([*THUMBS]),
    )
    for way, player in [(aim, Player(game, **aim)), ({"strategy": thumb}, Policy(game, thumb))]:
        answer = box.score_distribution(**at(game, tiles), **way, exact=True)
        scores, chances = zip(*sorted(distribution(player, tiles).items()), strict=True)
        rows = list(zip(scores, chances, accumulate(chances), strict=True))
        assert rows == [
            (row["score"], row["exact"]["probability"], row["exact"]["cumulative"])
            for row in answer["distribution"]
        ]
        assert answer["median"] == next(score for score, _, up_to in rows if 2 * up_to >= 1)
        throws = sum(follow(player, tiles)[0].values())
        assert answer["exact"] == player.figures(tiles) | {"expected_throws": throws}


@keeping(15)
@games(50, largest=7)
def test_strategies(box, game, chance):
    tiles = random_position(chance, game)
    players = {name: Player(game, name) for name in ("shut", "score")}
    players |= {name: Policy(game, name) for name in THUMBS}
    before = box.strategies(**at(game, tiles), exact=True)["strategies"]
    assert {entry["name"]: (entry["exact"], entry["dice_count"]) for entry in before} == {
        name: player.solve(tiles) for name, player in players.items()
    }

    for dice in chance.choices(game.allowed_throws(tiles), k=4):
        for entry in box.strategies(**at(game, tiles), dice=dice, exact=True)["strategies"]:
            player = players[entry["name"]]
            assert both_rows(entry) == player.best_move(tiles, dice)
            assert entry["exact"] == player.after(tiles, dice)
