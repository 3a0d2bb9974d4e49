"""Whole contests, reviewed in their own unit."""

import random
from dataclasses import asdict
from itertools import pairwise

import pytest

from tests.plain import contests
from tests.plain.rules import Game, without
from tests.plain.standings import Knockout, Match, Round, Series, players_in
from tests.support.helpers import at, both_rows, close, named, refusal
from tests.support.samples import (
    as_sent,
    careless_turn,
    games,
    random_position,
    random_standing,
    roll,
)
from tests.support.sweeps import keeping


def hint(box, game, standing, tiles, **throw):
    return getattr(box, standing.route)(**at(game, tiles), **asdict(standing), **throw)


def play(game, standing, start, play_turn, most=12):
    """Each (standing, steps), and the standing or the result that they lead to."""
    turns = []
    while not isinstance(standing, list) and len(turns) < most:
        steps = play_turn(standing, game.full if turns else start)
        turns.append((standing, steps))
        tiles, _, move = steps[-1]
        standing = standing.after(game.score(without(tiles, move)))
    return turns, standing


def review(box, game, turns):
    standing, ((start, _, _), *_) = turns[0]
    sent = [{"steps": as_sent(game, steps)} for _, steps in turns]
    return box.contest_review(
        contest=standing.route, **at(game, start), **asdict(standing), turns=sent
    )


@keeping(12)
@games(40, largest=4, where=lambda game: game.scoring != "digital")
def test_careless_play_is_booked_as_the_plain_solver_books_it(box, game, chance):
    turns, end = play(
        game,
        random_standing(chance, game),
        random_position(chance, game),
        lambda _, tiles: careless_turn(chance, game, tiles),
        most=4,
    )
    answer, players = review(box, game, turns), players_in(turns[0][0])
    for (standing, steps), turn in zip(turns, answer["turns"], strict=True):
        mover = contests.present_turn(game, standing, turn["basis"])
        goal = mover.goal
        for (tiles, dice, move), step in zip(steps, turn["steps"], strict=True):
            thrown, ideal = mover.throw(tiles, len(dice))[goal], mover.after(tiles, dice)[goal]
            left = mover.outcome(without(tiles, move)) if move else mover.stuck(tiles)
            assert step["dice_loss"] == close(mover.outcome(tiles)[goal] - thrown)
            assert (step["luck"], step["loss"]) == close((ideal - thrown, ideal - left[goal]))
            seats = mover.chances(without(tiles, move)) if move else left
            assert step["win_probabilities"] == close(seats[:players])
            assert both_rows(step["best"]) == mover.best_move(tiles, dice)
        assert turn["start_value"] == close(mover.outcome(steps[0][0])[goal])
        assert turn["end_value"] == close(left[goal])
        assert left[goal] == close(turn["start_value"] + turn["total_luck"] - turn["total_loss"])
        assert (turn["seat"], turn["final_score"]) == (
            standing.seat,
            game.score(without(tiles, move)),
        )

    assert [seat["seat"] for seat in answer["seats"]] == [*range(1, players + 1)]
    for seat in answer["seats"]:
        own = [step for t in answer["turns"] if t["seat"] == seat["seat"] for step in t["steps"]]
        assert seat["total_luck"] == close(sum(step["luck"] for step in own))
        assert seat["total_loss"] == close(sum(step["loss"] + step["dice_loss"] for step in own))
    assert answer["finished"] == isinstance(end, list)
    following = end if answer["finished"] else hint(box, game, end, game.full)["win_probabilities"]
    assert answer["win_probabilities"] == close(following[:players])
    if answer["finished"]:
        assert answer["next"] is None
    else:
        full = {name: "all" for name in at(game, game.full) if name.endswith(("open", "held"))}
        assert getattr(box, end.route)(**answer["next"], **full) == hint(box, game, end, game.full)


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (Game(), Round(5, (), "wins_double")),
        (Game(), Round(8)),
        (Game(7, "never", "thai"), Round(4, (), "scores_zero", "earlier_seat")),
        (Game(), Match((0, 0), rounds_left=3)),
        (Game(), Match((0, 0, 0), until=40)),
        (Game(), Knockout((20, 0, 10))),
        (Game(), Series((0, 0), 3)),
        (Game(4, "any_time", dice_set="3d3", rows=2), Series((0, 0, 0), 2)),
    ],
    ids=named,
)
def test_following_the_hints_loses_exactly_nothing(box, game, start):
    chance = random.Random(2)

    def by_the_hints(standing, tiles):
        steps = []
        while tiles:
            dice = roll(chance, game, hint(box, game, standing, tiles)["best_dice_count"])
            move = both_rows(hint(box, game, standing, tiles, dice=dice)["best"]) or ()
            steps.append((tiles, dice, move))
            tiles = without(tiles, move) if move else ()
        return steps

    turns, result = play(game, start, game.full, by_the_hints, most=240)
    answer = review(box, game, turns)
    assert {each["total_loss"] for each in answer["turns"] + answer["seats"]} == {0}
    assert answer["finished"]
    assert answer["win_probabilities"] == close(result[: players_in(start)])
    if answer["basis"] == "optimal":
        for turn, following in pairwise(answer["turns"]):
            at_its_end = turn["steps"][-1]["win_probabilities"]
            assert following["start_win_probabilities"] == close(at_its_end)
    at_first = hint(box, game, start, game.full)
    assert answer["start_win_probabilities"] == close(at_first["win_probabilities"])


def test_a_move_for_the_contest_is_no_mistake_though_it_is_one_alone(box):
    steps = [{"roll": 7, "tiles": [3, 4]}]
    answer = box.contest_review(contest="round", open="1-6", scores=[2], turns=[{"steps": steps}])
    (turn,) = answer["turns"]
    assert (turn["total_loss"], turn["final_score"], answer["finished"]) == (0, None, False)
    assert round(box.review(open="1-6", steps=steps)["total_loss"], 4) == 0.0284


NINE = {"roll": 9, "tiles": [9]}
STUCK = {"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}


def test_the_next_turn_is_the_unfinished_one_if_there_is_one(box):
    terms = {"players": 3, "ties": "earlier_seat", "shut_box": "wins", "basis": "steady"}
    answer = box.contest_review(contest="round", **terms, turns=[STUCK, {"steps": [NINE]}])
    assert answer["next"] == {"variant": answer["variant"], **terms, "scores": (43,)}
    assert {turn["basis"] for turn in answer["turns"]} == {"steady"}


def test_one_steady_turn_makes_the_review_steady(box):
    """The first turn puts a seat out, and a knockout of two is solved in full."""
    knockout = {"contest": "knockout", "totals": [40, 0, 0], "turns": [STUCK, STUCK]}
    mixed = box.contest_review(**knockout)
    assert [turn["basis"] for turn in mixed["turns"]] == ["steady", "optimal"]
    assert mixed["basis"] == "steady"
    assert box.contest_review(**knockout | {"totals": [0, 0]})["basis"] == "optimal"


@pytest.mark.parametrize(
    ("body", "status", "parameter"),
    [
        ({"turns": [STUCK, {"steps": [NINE, NINE]}]}, 422, "turns[1].steps[1].tiles"),
        (
            {"turns": [STUCK, {"steps": [{"dice": [4], "tiles": [4]}]}]},
            422,
            "turns[1].steps[0].dice",
        ),
        ({"turns": [{"steps": [*STUCK["steps"], NINE]}]}, 422, "turns[0].steps[2]"),
        ({"turns": [STUCK] * 3}, 422, "turns[2]"),
        ({"turns": [{"steps": [NINE]}, STUCK]}, 422, "turns["),
        ({"open": [9], "turns": [{"steps": [NINE]}, STUCK]}, 422, "turns[1]"),
        ({"totals": [0, 0]}, 422, "totals"),
        ({"contest": "knockout"}, 422, "totals"),
        ({"board": 12, "players": 12, "basis": "optimal"}, 422, "basis"),
        ({"contest": "knockout", "totals": [0, 0], "ties": "split"}, 422, "ties"),
        ({"contest": "duel"}, 400, "contest"),
        ({"turns": []}, 400, "turns"),
        ({"turns": [STUCK] * 241}, 400, "turns"),
        ({"turns": [STUCK, {"steps": [{"roll": 13, "tiles": []}]}]}, 400, "turns[1].steps[0].roll"),
    ],
)
def test_a_fault_is_named_with_its_turn_and_step(client, body, status, parameter):
    response = client.post("/contests/review", json={"contest": "round", "turns": [STUCK]} | body)
    refusal(response, status)
    assert response.json["errors"][0]["parameter"].startswith(parameter)
