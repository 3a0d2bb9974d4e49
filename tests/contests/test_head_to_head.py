"""The contests that are played throw by throw: the race, the duel and High Rollers."""

from itertools import combinations_with_replacement

import pytest

from tests.plain.race import Race
from tests.plain.rules import Game, subsets
from tests.plain.shared_box import HighRollers, duellist
from tests.support.helpers import at, both_rows, check_turn, close, named, refusal
from tests.support.samples import games, random_position
from tests.support.sweeps import keeping


def has_one_row(game):
    return game.rows == 1


def check_race(box, game, stuck, rivals, scores=()):
    basis = "optimal" if len(rivals) + len(scores) == 1 else "steady"

    def ask(tiles, **throw):
        standing = {"stuck": stuck, "rivals": rivals or None, "scores": scores or None}
        answer = box.race(**at(game, tiles), **standing, **throw)
        assert answer["basis"] == basis
        assert sum(answer["win_probabilities"]) == close(1)
        return answer

    check_turn(ask, Race(game, stuck, basis).mover(rivals, scores), game.positions())


@keeping(8)
@games(20, largest=4, where=has_one_row)
def test_a_race_of_two(box, game, chance):
    for stuck in ("misses", "out"):
        check_race(box, game, stuck, (random_position(chance, game),))


@keeping(3)
@games(12, largest=3, where=has_one_row)
def test_a_race_of_three(box, game, chance):
    for stuck in ("misses", "out"):
        check_race(box, game, stuck, (game.full, random_position(chance, game)))


@pytest.mark.parametrize(
    ("game", "stuck", "rivals", "scores"),
    [
        (Game(6), "out", (), (4,)),
        (Game(5), "out", (), (4, 9, 4)),
        (Game(4, "any_time"), "out", ((1, 4),), (3, 7)),
        (Game(3, "never", "any", "count"), "out", ((1, 2), (3,), (1,)), (1, 1)),
        (Game(5, "low_total"), "misses", ((2, 5), (1, 3)), ()),
        (Game(2), "misses", ((1, 2), (2,), (1,), (2,), (1,)), ()),
        # Under `never` a lone 1 stays for ever, so these can end with no winner.
        (Game(4, "never"), "misses", ((1, 2, 3),), ()),
        (Game(4, "never"), "misses", ((1,),), ()),
        (Game(4, "never"), "misses", ((1,), (1, 2)), ()),
    ],
    ids=named,
)
def test_races_with_odd_standings(box, game, stuck, rivals, scores):
    check_race(box, game, stuck, rivals, scores)


def test_a_race_that_nobody_can_finish_is_split(get):
    assert get("/contests/race?one_die=never&open=1&rivals=1/1")["win_probabilities"] == close(
        [1 / 3] * 3
    )


@pytest.mark.parametrize("rivals", ["9", "9/9"])
def test_a_sure_winner_is_told_to_throw_dice_that_can_move(get, rivals):
    # A difference is never 6 or 9. Waiting costs nothing, but to wait for ever is no win.
    answer = get(f"/contests/race?operations=subtract&open=6&rivals={rivals}")
    assert (answer["win_probability"], answer["best_dice_count"]) == (1, 1)


def test_a_miss_in_a_race_only_passes_the_dice(get):
    missed = get("/contests/race?open=1,9&rivals=2,3/4&roll=5")
    *others, own = get("/contests/race?open=2,3&rivals=4/1,9")["win_probabilities"]
    assert (missed["best"], missed["win_probabilities"]) == (None, close([own, *others]))


@keeping(12)
@games(30, largest=7)
def test_a_duel(box, game, chance):
    check_turn(
        lambda tiles, **throw: box.duel(**at(game, tiles), **throw),
        duellist(game),
        game.positions(),
    )


@pytest.mark.parametrize(
    ("markers", "asked"),
    [((0,), None), ((3,), None), ((0, 0), 0.5), ((2, 0), 0.75), ((0, 1), 0), ((9, 9), 1)],
    ids=str,
)
def test_high_rollers(box, markers, asked):
    show = HighRollers(asked)
    standing = {"players": len(markers), "markers": markers, "question_probability": asked}
    for tiles in subsets((1, 2, 4, 5, 8))[2:]:
        answer = box.high_rollers(open=tiles, **standing)
        each = {"throw": show.throw(tiles, markers, 0)}
        if len(markers) == 2:
            each["pass"] = show.throw(tiles, markers, 1)
            assert {one["action"]: one["win_probability"] for one in answer["actions"]} == close(
                each
            )
            assert each[answer["best_action"]] == close(max(each.values()))
            assert sum(answer["win_probabilities"]) == close(1)
        assert answer["win_probability"] == close(max(each.values()))

        for dice in combinations_with_replacement(range(1, 7), 2):
            hint = box.high_rollers(open=tiles, dice=dice, **standing)
            moves = show.after_each_move(tiles, markers, 0, dice)
            assert {both_rows(move): move["win_probability"] for move in hint["moves"]} == close(
                moves
            )
            assert hint["win_probability"] == close(show.after(tiles, markers, 0, dice))
            assert not moves or hint["best"]["win_probability"] == hint["win_probability"]
            assert hint["turn_over"] == (not (moves or markers[0] or dice[0] == dice[1]))


def test_a_double_with_no_move_pays_for_itself(get):
    # 4 of the 36 throws make a 9, and the 6 doubles are thrown again.
    assert get("/contests/high-rollers?players=1&open=9")["win_probability"] == close(4 / 30)


def test_with_only_the_1_left_control_wins_and_big_numbers_is_lost(get):
    control = get("/contests/high-rollers?open=1&markers=0,5")
    assert (control["win_probability"], control["best_action"]) == (1, "pass")
    assert get("/contests/high-rollers?open=1&players=1&markers=9")["win_probability"] == 0


@pytest.mark.parametrize(
    ("query", "status", "says"),
    [
        ("race?", 422, "rivals"),
        ("race?rivals=all&scores=4", 422, "stuck"),
        ("race?rivals=none", 422, "rivals"),
        ("race?rivals=all&stuck=out&scores=0", 422, "scores"),
        ("race?rivals=all&stuck=out&scores=46", 422, "No set of tiles scores 46"),
        ("race?rivals=1/2/3&stuck=out&scores=1,2,3", 422, "6"),
        ("race?rivals=1/2/3/4/5/6", 400, "rivals"),
        ("race?rivals=1//2", 400, "rivals"),
        ("race?rivals=1,11", 422, "no tile 11"),
        ("race?rivals=all&rows=2&back_open=all", 422, "rows"),
        ("high-rollers?board=10", 400, "board"),
        ("high-rollers?players=3", 400, "players"),
        ("high-rollers?markers=1", 422, "markers"),
        ("high-rollers?markers=10,0", 400, "markers"),
        ("high-rollers?question_probability=1.5", 400, "question_probability"),
        ("high-rollers?question_probability=nan", 400, "question_probability"),
        ("high-rollers?dice=4", 422, "dice"),
    ],
)
def test_a_contest_that_cannot_be_says_why(client, query, status, says):
    assert says in refusal(client.get(f"/contests/{query}&open=all"), status)
