"""Every one-player answer, against the Fraction solver, exactly."""

from fractions import Fraction
from functools import cache
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import aims, allowed_throws, positions, throw_key, tiles_of, variant_id
from tests.plain import turn as plain

THUMBS = ["fewest_tiles", "highest_tile", "lowest_tiles", "most_tiles"]
SPREAD = [
    plain.Rules("high_shut", "any", "sum"),
    plain.Rules("high_shut_forced", "max_two", "digital"),
    plain.Rules("low_total", "match_dice", "count"),
    plain.Rules("low_total_forced", "thai", "sum"),
    plain.Rules("any_time", "any", "digital"),
    plain.Rules("never", "any", "count"),
]
player_for = cache(plain.Player)


@pytest.mark.parametrize("objective", ["shut", "score"])
@pytest.mark.parametrize(
    ("size", "rules"),
    [(9, rules) for rules in plain.RULE_SETS] + [(12, rules) for rules in SPREAD],
    ids=lambda value: str(value) if isinstance(value, int) else "-".join(value),
)
def test_every_position(box, size, rules, objective):
    player = plain.Player(rules, objective)
    rows = box.table(variant=variant_id(size, rules), objective=objective, exact=True)["positions"]
    assert len(rows) == 2**size
    for mask, row in enumerate(rows):
        tiles = tuple(tiles_of(mask))
        ranked = {dice: player.ranked_moves(tiles, dice) for dice in allowed_throws(rules, tiles)}
        figures, dice_count = player.solve(tiles)
        assert row == {
            "open": tiles,
            "score": plain.score(rules, tiles),
            **{name: float(value) for name, value in figures.items()},
            "exact": figures,
            "best_dice_count": dice_count,
            "best_moves": {throw_key(rules, d): moves[0] for d, moves in ranked.items() if moves},
        }


@pytest.mark.parametrize(
    ("size", "rules", "target"),
    [
        (9, plain.Rules("high_shut", "any", "sum"), 7),
        (9, plain.Rules("any_time", "thai", "count"), 2),
        (12, plain.Rules("low_total", "max_two", "digital"), 1210),
    ],
)
def test_every_position_for_a_target(box, size, rules, target):
    player = plain.Player(rules, "target", target)
    for tiles in plain.subsets(plain.board(size))[1:]:
        odds = box.odds(variant=variant_id(size, rules), open=tiles, target=target, exact=True)
        assert (odds["exact"], odds["best_dice_count"]) == player.solve(tiles)
        for throw in odds["throws"]:
            throws = plain.throws(rules.moves, throw["dice_count"])
            best = [next(iter(player.ranked_moves(tiles, dice)), None) for dice, _ in throws]
            assert [roll["best"] and roll["best"]["tiles"] for roll in throw["rolls"]] == best


@given(positions(largest=9), aims)
def test_hints_odds_and_legal_moves(box, position, aim):
    size, rules, tiles = position
    player = player_for(rules, **aim)
    asked = {"variant": variant_id(size, rules), "open": tiles}
    odds = box.odds(**asked, **aim, exact=True)
    counts = plain.dice_counts(rules, tiles) if tiles else []
    assert [throw["dice_count"] for throw in odds["throws"]] == counts

    for throw in odds["throws"]:
        bust = 0
        throws = plain.throws(rules.moves, throw["dice_count"])
        for roll, (dice, chance) in zip(throw["rolls"], throws, strict=True):
            hint = box.best_move(**asked, **aim, dice=dice, exact=True)
            assert [move["tiles"] for move in hint["moves"]] == player.ranked_moves(tiles, dice)
            for move in hint["moves"]:
                assert move["leaves"] == plain.without(tiles, move["tiles"])
                figures, next_count = player.solve(move["leaves"])
                loss = player.cost(figures)[0] - player.cost(hint["best"]["exact"])[0]
                assert move["exact"] == figures | {"loss": loss}
                assert (move["next_dice_count"], move["optimal"]) == (next_count, loss == 0)

            legal = [move["tiles"] for move in box.legal_moves(**asked, dice=dice)["moves"]]
            assert legal == plain.legal_moves(rules.moves, tiles, dice)
            assert (roll["best"], roll["move_count"]) == (hint["best"], len(legal))
            assert roll["exact"]["probability"] == chance == Fraction(roll["ways"], throw["ways"])
            bust += chance * hint["turn_over"]
        expected = player.throw(tiles, throw["dice_count"]) | {"bust_probability": bust}
        assert throw["exact"] == expected
        assert Fraction(throw["playable_ways"], throw["ways"]) == 1 - bust


@given(positions(largest=9), aims | st.sampled_from(THUMBS))
def test_distributions(box, position, way):
    size, rules, tiles = position
    is_thumb = isinstance(way, str)
    player = plain.RuleOfThumb(rules, way) if is_thumb else player_for(rules, **way)
    asked = {"strategy": way} if is_thumb else way
    answer = box.score_distribution(
        variant=variant_id(size, rules), open=tiles, exact=True, **asked
    )
    rows = [(row["score"], row["exact"]["probability"]) for row in answer["distribution"]]
    assert rows == sorted(player.distribution(tiles).items())
    assert answer["exact"] == player.figures(tiles)


@given(positions(), aims)
def test_distributions_add_up_and_agree_with_the_odds(box, position, aim):
    size, rules, tiles = position
    asked = {"variant": variant_id(size, rules), "open": tiles, "exact": True, **aim}
    answer = box.score_distribution(**asked)
    chance = {row["score"]: row["exact"]["probability"] for row in answer["distribution"]}
    cumulative = dict(zip(chance, accumulate(chance.values()), strict=True))
    assert sum(chance.values()) == 1
    assert [row["exact"]["cumulative"] for row in answer["distribution"]] == [*cumulative.values()]
    assert answer["median"] == min(s for s in chance if cumulative[s] >= Fraction(1, 2))
    assert answer["exact"]["expected_score"] == sum(s * chance[s] for s in chance)
    assert answer["exact"] == box.odds(**asked)["exact"]


@given(positions(largest=9), st.data())
def test_strategies(box, position, data):
    size, rules, tiles = position
    players = {name: player_for(rules, name) for name in ("shut", "score")}
    players |= {name: plain.RuleOfThumb(rules, name) for name in THUMBS}
    asked = {"variant": variant_id(size, rules), "open": tiles, "exact": True}
    before = {entry["name"]: entry["exact"] for entry in box.strategies(**asked)["strategies"]}
    assert before == {name: player.figures(tiles) for name, player in players.items()}

    dice = data.draw(st.sampled_from(allowed_throws(rules, tiles)))
    for entry in box.strategies(**asked, dice=dice)["strategies"]:
        player = players[entry["name"]]
        move = next(iter(player.ranked_moves(tiles, dice)), None)
        after = player.figures(plain.without(tiles, move)) if move else player.stuck(tiles)
        assert (entry["tiles"], entry["exact"]) == (move, after)
