"""Nothing in a policy, or in a move, is dropped or misread in silence."""

import csv
import io
import json
import math
from fractions import Fraction

import numpy as np
import pytest

import shutbox
from shutbox import pacing
from tests.support.helpers import refusal
from tests.support.samples import named_games

SMALL = {"open": [1, 2, 3], "otherwise": "fewest_tiles"}


def grade(box, entry, **more):
    return box.evaluate(**SMALL, positions=[{"open": [1, 2, 3]} | entry], exact=True, **more)


def as_pandas_reads(cell):
    return cell if " " in cell else float(cell or math.nan)


def as_pandas_writes_json(cell):
    return as_pandas_reads(cell) if cell else None


@pytest.mark.parametrize("read", [str, as_pandas_reads, as_pandas_writes_json])
@pytest.mark.parametrize("variant", ["classic", "4-high_shut-any-sum-2rows", "5-any_time-thai-sum"])
def test_the_rows_of_a_csv_are_graded_as_the_json_is(client, box, variant, read):
    rows = csv.DictReader(io.StringIO(client.get(f"/variants/{variant}/table.csv").text))
    positions = [{name: read(cell) for name, cell in row.items()} for row in rows]
    graded = box.evaluate(variant=variant, positions=positions, otherwise="most_tiles")
    table = box.table(variant=variant)
    assert graded == box.evaluate(**table)
    assert graded["total_loss"] == 0
    choices = (
        len(row["best_moves"]) + bool(row["open"] or row.get("back_open"))
        for row in table["positions"]
    )
    assert graded["choice_count"] == sum(choices)


@pytest.mark.parametrize(
    "entry",
    [
        {"move_3": "1 2"},
        {" Best_Moves ": {"3": [1, 2]}},
        {"move_3": "1 2", "move_4": np.float32("nan"), "best_dice_count": "", "_log": [1]},
        {"move_3": "1 2", "best_moves": {"3": [2, 1]}},
        {"best_moves": {"3": [1, 2, 0]}},
        {"best_moves": {"3": [True, True, False], "12": []}},
    ],
    ids=repr,
)
def test_spellings_of_one_mistake(box, entry):
    graded = grade(box, entry, board=3)
    assert graded["exact"]["shut_probability"] == Fraction(35, 108)
    assert (graded["choice_count"], graded["mistake_count"]) == (1, 1)


@pytest.mark.parametrize(
    ("entry", "error", "name"),
    [
        ({"move_3": "1 x"}, shutbox.InvalidError, "move_3"),
        ({"move_3": "1 3"}, shutbox.UnanswerableError, "move_3"),
        ({"back_best_moves": {"13": [1]}}, shutbox.UnanswerableError, "back_best_moves.13"),
        ({"best_moves": None, "moves": {"3": [1, 2]}}, shutbox.InvalidError, "moves"),
        ({"back_move_3": "", "moves": {"3": [1, 2]}}, shutbox.InvalidError, "moves"),
        ({"move_3": "1 2", "Move_3 ": "3"}, shutbox.InvalidError, "move_3"),
        ({"OPEN": [1, 2]}, shutbox.InvalidError, "open"),
        ({"move_13": "1"}, shutbox.UnanswerableError, "move_13"),
        ({"move_3": "3", "best_moves": {"3": [1, 2]}}, shutbox.UnanswerableError, "move_3"),
        ({"best_moves": {"3": [1, 2, 0]}}, shutbox.InvalidError, "best_moves.3"),
        ({"best_moves": {"3": [1, 2], "4": [True, 2]}}, shutbox.InvalidError, "best_moves.4"),
        ({"best_moves": {"3": [1, 2], 3: [3]}}, shutbox.InvalidError, "best_moves.3"),
    ],
)
def test_a_bad_cell_is_named(box, entry, error, name):
    with pytest.raises(error) as raised:
        grade(box, entry)
    assert raised.value.faults[0].parameter == f"positions[0].{name}"


def classic_rows(client, old, new):
    text = client.get("/variants/classic/table.csv").text
    return [*csv.DictReader(io.StringIO(text.replace(old, new)))]


@pytest.mark.parametrize(
    ("old", "new"), [("move_7", "Move_7"), ("move_7", "move_7 "), ("mask", "\ufeffmask")]
)
def test_a_columns_case_and_spaces_do_not_matter(client, box, old, new):
    graded = box.evaluate(positions=classic_rows(client, old, new), otherwise="most_tiles")
    assert (round(graded["shut_probability"], 5), graded["mistake_count"]) == (0.09761, 0)


def test_misnamed_columns_are_not_left_to_the_rule_of_thumb(client):
    body = {"positions": classic_rows(client, "move_", "roll_"), "otherwise": "most_tiles"}
    assert refusal(client.post("/evaluate", json=body), 400).startswith("positions[0].roll_1:")


def test_a_misnamed_number_of_dice_is_told_its_name(client):
    body = {"otherwise": "most_tiles", "open": [4], "positions": [{"open": [4], "dice_count": 2}]}
    detail = refusal(client.post("/evaluate", json=body), 400)
    assert detail.startswith("positions[0].dice_count:")
    assert "best_dice_count" in detail


@pytest.mark.parametrize(
    "field", [{"Notes": "a"}, {"3": [1, 2]}, {"move 3": None}, {"Unnamed: 7": "3"}], ids=repr
)
def test_an_unknown_field_is_refused_only_with_otherwise(client, field):
    entry = {"open": [4], "best_dice_count": 2, "best_moves": {}}
    body = {"open": [4], "positions": [{"open": [1]}, entry | field]}
    assert client.post("/evaluate", json=body).json["mistake_count"] == 1
    refused = client.post("/evaluate", json=body | {"otherwise": "most_tiles"})
    assert refusal(refused, 400).startswith(f"positions[1].{next(iter(field))}:")


def test_an_index_and_fields_marked_as_the_users_own_are_ignored(box):
    fields = {"": "7", "Unnamed: 0": 7, "Unnamed: 9": math.nan, "_move_3": "1 2", "_": [1]}
    assert grade(box, fields) == grade(box, {})


def test_every_field_of_a_download_is_known(box):
    table = box.table(board=3, rows=2, exact=True, ranked=True, explain=True)
    assert box.evaluate(**table, otherwise="most_tiles")["mistake_count"] == 0


@pytest.mark.parametrize("blank", ["", " ", None, math.nan])
def test_a_row_of_empty_cells_is_no_row(box, blank):
    rows = [{"": index, "open": blank, "move_3": blank} for index in range(2)]
    graded = box.evaluate(**SMALL, positions=[*rows, {"open": "1 2 3", "move_3": "1 2"}])
    assert (graded["choice_count"], graded["mistake_count"]) == (1, 1)


def test_a_move_for_a_throw_that_cannot_come_is_passed_over(box):
    positions = [{"open": [1, 2], "best_moves": {"1": [1], "3": [1, 2]}}]
    graded = box.evaluate(one_die="never", open=[1, 2], positions=positions, exact=True)
    assert (graded["exact"]["shut_probability"], graded["choice_count"]) == (Fraction(1, 18), 1)


def test_a_function_may_return_a_row_and_is_asked_once_for_each_choice(box):
    asked = []

    def policy(tiles, throw):
        asked.append((tiles, throw))
        return np.array([1, 1, 0])

    assert box.evaluate(board=3, **SMALL, policy=policy)["mistake_count"] == 1
    assert asked == [((1, 2, 3), 3)]
    with pytest.raises(shutbox.UnanswerableError, match="the board has 4"):
        box.evaluate(board=4, **SMALL, policy=policy)


@pytest.mark.parametrize("row", [[1, 2, 0], [1, 1, 0], [True, True, False], "1,1,0"], ids=repr)
def test_a_step_may_spell_its_move_as_a_row(box, row):
    assert box.review(board=3, steps=[{"roll": 3, "tiles": row}])["leaves"] == (3,)
    contests = (
        box.contest_review(
            contest="round", board=3, turns=[{"steps": [{"roll": 3, "tiles": each}]}]
        )
        for each in (row, [1, 2])
    )
    assert next(contests) == next(contests)


@pytest.mark.parametrize("name", named_games())
def test_every_named_games_download_can_be_sent_back(client, get, name):
    spaced = json.dumps(get(f"/variants/{name}/table.json?exact=true"))
    graded = client.post("/evaluate", data=spaced, content_type="application/json").json
    assert (graded["total_loss"], graded["mistake_count"]) == (0, 0)


def test_reading_and_entering_a_policy_each_pass_a_checkpoint_for_every_entry(box):
    def checkpoints(positions):
        passed = []
        pacing.watched(lambda: box.evaluate(**SMALL, positions=positions), passed.append)
        return len(passed)

    positions = box.table()["positions"]
    checkpoints([])  # which solves what the others need
    assert checkpoints(positions) - checkpoints([]) >= 2 * len(positions)
