import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import aims, fractions, positions, refusal, variant_id
from tests.plain import turn as plain


def random_steps(data, rules, tiles):
    """A turn of legal but careless play, which may stop early."""
    steps = []
    while tiles and data.draw(st.integers(0, 15)) < 15:
        count = data.draw(st.sampled_from(plain.dice_counts(rules, tiles)))
        dice = tuple(data.draw(st.integers(1, 6)) for _ in range(count))
        move = data.draw(st.sampled_from(plain.legal_moves(rules.moves, tiles, dice) or [()]))
        steps.append({"dice": dice, "tiles": move})
        tiles = plain.without(tiles, move) if move else ()
    return steps


@settings(max_examples=200)
@given(positions(), aims, st.data())
def test_luck_and_loss_explain_the_whole_result(client, position, aim, data):
    size, rules, tiles = position
    steps = random_steps(data, rules, tiles)
    body = {"variant": variant_id(size, rules), "open": tiles, "steps": steps, "exact": True, **aim}
    review = client.post("/review", json=body).json
    total = fractions(review)
    sign = -1 if aim["objective"] == "score" else 1
    explained = sign * (total["total_luck"] - total["total_loss"])
    assert total["end_value"] == total["start_value"] + explained

    each = [fractions(step) for step in review["steps"]]
    assert total["total_luck"] == sum(step["luck"] for step in each)
    assert total["total_loss"] == sum(step["loss"] + step["dice_loss"] for step in each)
    assert all(step["loss"] >= 0 and step["dice_loss"] >= 0 for step in each)
    is_over = not review["leaves"] or (steps and not steps[-1]["tiles"])
    assert review["final_score"] == (plain.score(rules, review["leaves"]) if is_over else None)


@settings(max_examples=50)
@given(positions(largest=7), aims, st.data())
def test_each_step_agrees_with_the_plain_solver(box, position, aim, data):
    size, rules, tiles = position
    steps = random_steps(data, rules, tiles)
    review = box.review(variant=variant_id(size, rules), open=tiles, steps=steps, exact=True, **aim)
    player = plain.Player(rules, **aim)
    for sent, step in zip(steps, review["steps"], strict=True):
        best = next(iter(player.ranked_moves(tiles, sent["dice"])), None)
        before, thrown, ideal, actual = (
            player.cost(figures)[0]
            for figures in (
                player.figures(tiles),
                player.throw(tiles, len(sent["dice"])),
                player.figures(plain.without(tiles, best)) if best else player.stuck(tiles),
                player.figures(plain.without(tiles, sent["tiles"]))
                if best
                else player.stuck(tiles),
            )
        )
        expected = {"dice_loss": thrown - before, "luck": thrown - ideal, "loss": actual - ideal}
        assert (step["open"], step["exact"]) == (tiles, expected)
        assert (step["best"] and step["best"]["tiles"]) == best
        assert (step["played"]["tiles"] if best else ()) == sent["tiles"]
        tiles = plain.without(tiles, sent["tiles"])


@pytest.mark.parametrize(
    ("step", "count", "is_costly"),
    [
        ({"roll": 3, "tiles": [3]}, 1, False),
        ({"roll": 3, "dice_count": 2, "tiles": [3]}, 2, True),
        ({"roll": 8, "tiles": []}, 2, True),
    ],
)
def test_the_best_count_that_can_make_the_roll_is_assumed(box, step, count, is_costly):
    (reviewed,) = box.review(open=[1, 2, 3], steps=[step])["steps"]
    assert (reviewed["dice_count"], reviewed["dice_loss"] > 0) == (count, is_costly)


@pytest.mark.parametrize(
    ("rules", "step", "parameter", "reason"),
    [
        ({}, {"roll": 8, "tiles": [1, 6]}, ".tiles", "add up to 7, but the roll is 8"),
        ({}, {"roll": 9, "tiles": [9]}, ".tiles", "Tile 9 is already shut"),
        ({}, {"roll": 8, "tiles": []}, ".tiles", "must be played"),
        ({}, {"roll": 8, "tiles": [4, 4]}, ".tiles", "listed twice"),
        ({}, {"roll": 11, "tiles": [11]}, ".tiles", "no tile 11"),
        ({}, {"tiles": [8]}, ".roll", "Send the throw"),
        ({}, {"dice": [4], "tiles": [4]}, ".dice", "one_die=high_shut requires two"),
        ({}, {"roll": 4, "dice_count": 1, "tiles": [4]}, ".dice_count", "requires two"),
        ({}, {"roll": 8, "dice_count": 1, "tiles": [8]}, ".dice_count", "cannot roll 8"),
        ({}, {"dice": [4, 4], "dice_count": 1, "tiles": [8]}, ".dice_count", "lists 2"),
        ({"moves": "max_two"}, {"roll": 6, "tiles": [1, 2, 3]}, ".tiles", "one or two"),
        ({"moves": "match_dice"}, {"dice": [5, 3], "tiles": [2, 6]}, ".tiles", "8 or 3,5"),
        ({"moves": "thai"}, {"dice": [5, 3], "tiles": [3, 5]}, ".tiles", "exactly one"),
        ({"moves": "thai"}, {"roll": 8, "tiles": [8]}, ".dice", "depends on the faces"),
        ({"open": [9]}, {"roll": 8, "tiles": []}, "", "the box is shut"),
    ],
)
def test_an_illegal_step_is_named_with_its_reason(client, rules, step, parameter, reason):
    response = client.post(
        "/review", json=rules | {"steps": [{"dice": [5, 4], "tiles": [9]}, step]}
    )
    detail = refusal(response, 422)
    assert "Step 2" in detail
    assert reason in detail
    assert response.json["errors"][0]["parameter"] == f"steps[1]{parameter}"


def test_no_step_follows_a_stuck_one(client):
    steps = [{"roll": 2, "tiles": []}, {"roll": 9, "tiles": [9]}]
    assert "already over" in refusal(
        client.post("/review", json={"open": [9], "steps": steps}), 422
    )


@pytest.mark.parametrize(
    ("step", "named"),
    [({"roll": 9}, "steps[0].tiles"), ({"roll": 9, "tile": [9]}, "tiles?"), (9, "steps[0]")],
)
def test_a_malformed_step_is_named(client, step, named):
    assert named in refusal(client.post("/review", json={"steps": [step]}), 400)
