"""A list of tiles means the same however it is spelled."""

import pytest

from shutbox import UnanswerableError


def graded(box, column):
    entry = {"open": "all", "best_moves": {"3": [1, 2]}, "move_3": column}
    return box.evaluate(board=4, otherwise="most_tiles", positions=[entry])


@pytest.mark.parametrize("column", ["1-2", "2,1", [1.0, 2], "1,1,0,0"])
def test_a_column_agrees_with_best_moves_in_any_spelling(box, column):
    assert graded(box, column) == graded(box, [1, 2])


@pytest.mark.parametrize("column", ["3", "1-2,2", "1,2,4-3"])
def test_a_column_with_other_tiles_or_a_mistake_differs(box, column):
    with pytest.raises(UnanswerableError, match="It differs from best_moves"):
        graded(box, column)


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [("1-5,3", "Tile 3 is listed twice"), ("1,5-3", "5-3 runs backwards"), ("8-10", "no tile 10")],
)
def test_valid_items_may_still_be_no_position(box, tiles, cause):
    with pytest.raises(UnanswerableError, match=cause):
        box.odds(open=tiles)
