import pytest

from tests.plain.rules import without
from tests.plain.turn import Player
from tests.support.helpers import at, both_rows, refusal
from tests.support.samples import as_sent, careless_turn, games, random_aim, random_position
from tests.support.sweeps import keeping


@keeping(30)
@games(80, largest=7)
def test_luck_and_loss_agree_with_the_plain_solver_and_explain_the_result(box, game, chance):
    start, aim = random_position(chance, game), random_aim(chance, game)
    player, whole = Player(game, **aim), careless_turn(chance, game, start)
    steps = chance.choice([whole, whole, whole[:-1]])
    review = box.review(**at(game, start), **aim, steps=as_sent(game, steps), exact=True)

    leaves = start
    for (tiles, dice, move), step in zip(steps, review["steps"], strict=True):
        leaves = without(tiles, move)
        thrown, ideal = player.throw(tiles, len(dice)), player.after(tiles, dice)
        assert step["exact"] == {
            "dice_loss": player.loss(thrown, player.figures(tiles)),
            "luck": player.loss(thrown, ideal),
            "loss": player.loss(player.figures(leaves), ideal) if move else 0,
        }
        assert both_rows(step, "open") == tiles
        assert both_rows(step["best"]) == player.best_move(tiles, dice)
        assert both_rows(step["played"]) == (move or None)

    total, each = review["exact"], [step["exact"] for step in review["steps"]]
    sign = -1 if aim["objective"] == "score" else 1
    assert total["start_value"] == -sign * player.cost(player.figures(start))[0]
    assert total["total_luck"] == sum(step["luck"] for step in each)
    assert total["total_loss"] == sum(step["loss"] + step["dice_loss"] for step in each)
    explained = sign * (total["total_luck"] - total["total_loss"])
    assert total["end_value"] == total["start_value"] + explained
    assert both_rows(review, "leaves") == leaves
    assert review["final_score"] == (game.score(leaves) if steps == whole else None)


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
        ({"moves": "match_dice"}, {"dice": [5, 3], "tiles": [2, 6]}, ".tiles", "8 or 3, 5"),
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
