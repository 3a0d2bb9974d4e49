"""How races and High Rollers are asked for, stored and bounded."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from precompute import verify
from precompute.jobs import Job
from shutbox import InvalidError, Tablebase, UnanswerableError, pacing, questions
from shutbox.contests import steady_race
from shutbox.engine.library import Library
from shutbox.game.rules import BuiltIn, OneDie

TWO_RIVALS = [[1, 2, 3], [1, 3]]


@pytest.mark.parametrize(
    "rivals",
    [
        "all/1,3",
        " 1-3 / 3 1 ",
        "[[1, 2, 3], [1, 3]]",
        "1,1,1/true,false,true",
        ["all", "1,3"],
        ({1, 2, 3}, range(1, 4, 2)),
        np.array([[1, 2, 3], [1, 0, 3]]),
    ],
    ids=repr,
)
def test_rivals_may_be_spelled_as_any_position_is(box, rivals):
    race = {"board": 3, "open": [2, 3]}
    assert box.race(**race, rivals=rivals) == box.race(**race, rivals=TWO_RIVALS)


def test_a_repeated_rivals_parameter_is_one_rival_each_time(get):
    race = "/contests/race?open=all&"
    assert get(race + "rivals=1&rivals=2") == get(race + "rivals=1/2")


@pytest.mark.parametrize(
    "rivals", [[1, 2, 5], 7, "all/", {"a": [1]}, [None], ["all"] * 6], ids=repr
)
def test_rivals_that_could_be_misread_are_refused(box, rivals):
    with pytest.raises(InvalidError, match="rivals"):
        box.race(open="all", rivals=rivals)


@pytest.mark.parametrize("nobody", ["", []], ids=repr)
def test_an_empty_list_of_rivals_is_none(box, nobody):
    last = {"open": "all", "stuck": "out", "scores": [7]}
    assert box.race(**last, rivals=nobody) == box.race(**last)


@pytest.mark.parametrize(
    "asked", [" .6", "60 %", "6e-1", Fraction(3, 5), Decimal("0.6"), np.float64(0.6)], ids=repr
)
def test_a_chance_may_be_spelled_in_many_ways(box, asked):
    clean = box.high_rollers(open="1-4", question_probability=0.6)
    assert box.high_rollers(open="1-4", question_probability=asked) == clean


@pytest.mark.parametrize(
    "asked", [60, -0.1, "1e999", 10**400, True, float("nan"), Decimal("sNaN"), "", [0.5]], ids=type
)
def test_what_is_no_chance_is_refused(box, asked):
    with pytest.raises(InvalidError, match="from 0 to 1"):
        box.high_rollers(open="all", question_probability=asked)


@pytest.mark.parametrize(
    ("method", "query", "says"),
    [
        ("race", {"open": "none", "rivals": "all"}, "has ended"),
        ("duel", {"open": "none"}, "has ended"),
        ("high_rollers", {"open": "none"}, "has ended"),
        ("high_rollers", {"open": [10]}, "board of 9"),
        ("high_rollers", {"open": "all", "roll": 8}, "both dice"),
        ("high_rollers", {"open": "all", "roll": 8, "dice": [3, 4]}, "roll is 8"),
        (
            "race",
            {"board": 12, "dice_set": "3d20", "one_die": "never", "open": "all", "rivals": "all"},
            "the limit is 2,600,000,000",
        ),
    ],
)
def test_a_question_with_no_answer_says_why(box, method, query, says):
    with pytest.raises(UnanswerableError, match=says):
        getattr(box, method)(**query)


def test_a_course_too_long_to_keep_gives_the_same_chances(box, monkeypatch):
    race = {"board": 6, "one_die": "never", "open": "all", "rivals": "all/1,2,4"}
    kept = box.race(**race)["win_probabilities"]
    monkeypatch.setattr(steady_race, "_BLOCK", 500)
    monkeypatch.setattr(steady_race, "_MOST_KEPT", 0)
    assert Tablebase().race(**race)["win_probabilities"] == pytest.approx(kept, abs=1e-13)


@pytest.mark.parametrize(
    ("question", "query"),
    [
        (questions.RACE, {"board": 7, "rivals": "all"}),
        (questions.RACE, {"board": 12, "rivals": "all/all"}),
        (questions.DUEL, {"variant": "double_shutter", "back_open": "all"}),
        (questions.HIGH_ROLLERS, {}),
    ],
)
def test_the_hints_after_the_first_need_no_solving(folder, question, query):
    library = Library(folder)

    def checkpoints(**turn):
        passed = []
        pacing.watched(lambda: question.ask(library, query | turn), passed.append)
        return len(passed)

    assert checkpoints(open="all") > 5 * checkpoints(open="1-5", dice=[1, 4])


@pytest.mark.parametrize(
    ("kind", "array"),
    [
        ("race_misses", "left"),
        ("race_misses", "dice_count"),
        ("race_out", "left"),
        ("race_out", "last"),
    ],
)
def test_a_race_table_is_checked_by_its_equations(kind, array):
    job = Job(BuiltIn(6, OneDie.ANY_TIME), kind)
    stored = job.build()
    assert verify.find_fault(job, stored) is None
    stored[array][21, 9] += 1 if array == "dice_count" else 1e-9
    assert "does not follow" in verify.find_fault(job, stored)


@pytest.mark.parametrize("rivals", ["1,2;3,4", "1 2; 3", "1,2 3,4", "all,all", "all;1", "1|2"])
def test_rivals_with_another_mark_between_them_are_shown_the_slash(box, rivals):
    with pytest.raises(InvalidError, match="/ between players"):
        box.race(open="all", rivals=rivals)


@pytest.mark.parametrize("rival", ["1;2;3", "1, 2,3", "1 - 2; 3;", "[1, 2, 3]"])
def test_tiles_with_one_mark_between_them_are_one_rival(box, rival):
    race = {"board": 3, "open": [2, 3]}
    assert box.race(**race, rivals=rival) == box.race(**race, rivals="all")
