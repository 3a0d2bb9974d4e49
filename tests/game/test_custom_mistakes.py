"""A mistake in a user's class or file is named, with its place, before any figure is given."""

import sys
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest

from shutbox import CustomGame, InvalidError, Tablebase, UnanswerableError
from shutbox.game.custom import roster
from shutbox.game.custom.members import Members
from shutbox.game.custom.named import UnluckySeven


def only_at_5_9(given):
    """A member that is wrong in one position, which the question does not ask about."""

    def member(name):
        def answer(self, open, *dice):
            if open != (5, 9) or dice not in ((), ((2, 3),)):
                return getattr(CustomGame, name)(self, open, *dice)
            return given() if callable(given) else given

        return answer

    return member


WRONG = {
    "moves": [None, 5, [5], [[]], [[4]], [[5, 5]], [[17]], [[True]], [["5"]], "5", [[[5]]]],
    "dice_counts": [None, 2, [], [0], [3], [True], "2"],
    "score": [None, 0, -1, 1.5, "14", True, 10**20, float("nan")],
}


@pytest.mark.parametrize(
    ("name", "given"),
    [(name, given) for name in WRONG for given in [*WRONG[name], lambda: 1 / 0]],
    ids=lambda value: "raising" if callable(value) else repr(value),
)
def test_a_wrong_answer_names_the_game_member_position_throw_and_line(box, name, given):
    game = type("MyGame", (CustomGame,), {name: only_at_5_9(given)(name)})
    with pytest.raises(UnanswerableError) as caught:
        box.legal_moves(variant=game, open=[1], roll=1)
    thrown = " and a throw of 2,3" * (name == "moves")
    assert f"my_game, with tiles 5,9 open{thrown}, {name} " in str(caught.value)
    assert " of test_custom_mistakes.py)" in str(caught.value)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"base": "nonsense"}, "base is 'nonsense'"),
        ({"base": "double_shutter"}, "of one row"),
        ({"base": "9-never-thai-sum-3d6"}, "cannot go with dice_set=3d6"),
        *(({"start": start}, "start is") for start in ([], [0], [17], [1, 1], "4-9", 9, [2.5])),
        ({"start": property(lambda _: [2, 1])}, "start is a property"),
        ({"score": lambda *_: sys.exit()}, "score raised SystemExit"),
        ({"base": "9-never-any-digital", "start": range(1, 14)}, "score (that of its base) gave"),
        ({"board": 12}, "Put that rule in base"),
        ({"moves": "thai"}, "moves raised TypeError"),
        ({"__init__": lambda self, size: None}, "Making the game mine raised TypeError"),
        ({"base": "9-never-any-sum-3d20", "start": range(1, 17), "score": None}, "too large"),
    ],
)
def test_a_class_that_cannot_be_a_game(box, members, cause):
    with pytest.raises(UnanswerableError, match="mine") as caught:
        box.odds(variant=type("Mine", (CustomGame,), members), open="all")
    assert cause in str(caught.value)


def test_helpers_and_any_kind_of_list_are_welcome(box):
    class Roundabout(CustomGame):
        dice_and_tiles = tuple(range(10))

        def __init__(self):
            self.start = iter([9, 8, 7, 6, 5, 4])

        def moves(self, open, dice):
            yield from map(set, super().moves(open, dice))

        def score(self, open):
            return np.float32(sum(self.dice_and_tiles[tile] for tile in open))

    tables = [box.table(variant=game)["positions"] for game in (Roundabout, "three_down")]
    assert tables[0] == tables[1]


def test_a_class_may_be_frozen_or_choose_its_base_late(box):
    @dataclass(frozen=True)
    class Frozen(CustomGame):
        base: str = "4-never-any-sum"

    class Late(CustomGame):
        def __init__(self):
            super().__init__()
            self.base = "4-never-any-sum"

    class TinyStart(CustomGame):
        base, start = "16-never-any-sum-3d20", (1, 2, 3, 4)

    for game in (Frozen, Late, TinyStart):
        assert box.odds(variant=game, open="all")["open"] == (1, 2, 3, 4)


def test_the_base_gives_moves_for_a_throw_that_its_dice_cannot_show():
    tiles = tuple(range(1, 10))
    sets = {each for count in tiles for each in combinations(tiles, count) if sum(each) == 24}
    assert set(CustomGame().moves(tiles, (12, 12))) == sets
    assert CustomGame().moves(tiles, (-1,)) == []


def test_each_rule_is_said_by_the_class_that_made_it():
    class Dearer(UnluckySeven):
        """Each tile costs 2."""

        def score(self, open):
            return 2 * len(open)

    class Unsaid(Dearer):
        start = (1, 2)

    assert Members(Unsaid).own_rules == {
        "board": "These tiles start open: 1,2.",
        "moves": UnluckySeven.__doc__,
        "scoring": "Each tile costs 2.",
    }


def test_a_game_may_be_named_as_its_class_is(box):
    assert box.odds(variant="UnluckySeven", open="all")["variant"] == "unlucky_seven"


def test_an_instance_is_not_a_game(box):
    with pytest.raises(InvalidError, match="Send the class CustomGame"):
        box.odds(variant=CustomGame(), open="all")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Classic"], "classic is taken"),
        (["UnluckySeven"], "unlucky_seven is taken"),
        (["MyGame", "my_game"], "my_game is taken"),
        (["Würfel"], "ASCII"),
    ],
)
def test_a_name_must_be_free_and_fit_in_an_address(folder, names, cause):
    with pytest.raises(UnanswerableError, match=cause):
        Tablebase(folder, games=[type(name, (CustomGame,), {}) for name in names])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "FileNotFoundError"),
        ("import shutbox\nclass A(shutbox.CustomGame)\n", "line 2"),
        ("\n\nimport nothing_of_that_name\n", "(line 3 of games.py). ModuleNotFoundError"),
        ("raise SystemExit", "SystemExit"),
        ("from shutbox import CustomGame\nclass _Helper(CustomGame): pass", "defines no subclass"),
    ],
)
def test_a_file_that_gives_no_games(tmp_path, text, cause):
    if text:
        (tmp_path / "games.py").write_text(text)
    with pytest.raises(UnanswerableError, match=r"games\.py") as caught:
        roster.with_file(str(tmp_path / "games.py"))
    assert cause in str(caught.value)
