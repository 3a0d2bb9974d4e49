"""A refusal quotes what was typed, states the game's own range, and gives only true advice."""

import shlex

import pytest
from click.testing import CliRunner

from service.app import make_app
from shutbox import InvalidError, questions
from shutbox.command.main import main
from shutbox.inputs.declaring import HOMES
from shutbox.inputs.spelling import whereabouts
from tests.support.helpers import refusal


def refused_command(line):
    result = CliRunner().invoke(main, shlex.split(line))
    assert result.exit_code == 2
    return result.stderr


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((text, text) for text in ("£7", "fünf", "五", "🎲")),
        ("a\x1bb", r"a\x1bb"),
        ("a\x9bb", r"a\x9bb"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}b", r"a\u202eb"),
        ("a\N{ZERO WIDTH SPACE}b", r"a\u200bb"),
        ("a\ud800b", r"a\ud800b"),
    ],
    ids=ascii,
)
def test_only_what_cannot_be_printed_is_escaped(client, box, typed, shown):
    for name in ("open", "target", "payouts", "variant", "scoring", typed):
        query = {"steps": [], name: typed}
        assert shown in refusal(client.post("/review", json=query), 400)
        with pytest.raises(InvalidError) as raised:
            box.review(**query)
        assert shown in str(raised.value)
    assert shown in refused_command(f"odds --open all --target {typed}")


@pytest.mark.parametrize(
    ("address", "stated"),
    [
        ("/odds?target=ten", "from 0 to 45,"),
        ("/odds?target=-1&board=12", "from 0 to 78,"),
        ("/odds?target=ten&scoring=count", "from 0 to 9,"),
        ("/odds?target=ten&variant=4-never-any-digital", "from 0 to 1234,"),
        ("/odds?target=ten&variant=double_shutter", "from 0 to 135,"),
        ("/odds?target=ten&variant=three_down", "such as 0 or 12,"),
        ("/odds?target=ten&scoring=wrong", "such as 0 or 12,"),
        ("/contests/round?scores=x", "from 0 to 45,"),
        ("/contests/race?scores=x&board=4", "from 0 to 10,"),
        ("/contests/knockout?totals=x,0", "such as 0 or 12,"),
        ("/odds?open=1,3,15", "from 1 to 9 "),
        ("/odds?open=x&variant=full_house", "from 1 to 12 "),
        ("/contests/high-rollers?open=x", "from 1 to 9 "),
        ("/odds?mask=x", "from 0 to 511,"),
        ("/odds?back_mask=-1&board=4&rows=2", "from 0 to 15,"),
        ("/best-move?roll=9&dice_set=2d4&board=8", "from 1 to 8,"),
    ],
)
def test_a_range_is_the_game_s_own(client, address, stated):
    assert stated in refusal(client.get(address), 400)


@pytest.mark.parametrize(
    ("address", "start"),
    [
        ("/odds?mask=1022", "mask=511"),
        ("/contests/high-rollers?mask=1022", "mask=511"),
        ("/odds?board=4&rows=2&mask=15&back_mask=30", "back_mask=15"),
        ("/odds?variant=three_down&mask=511", "mask=504"),
    ],
)
def test_a_mask_that_does_not_fit_is_told_which_bit_is_tile_1(client, address, start):
    said = refusal(client.get(address), 422)
    assert said.endswith(f"Tile 1 is bit 0, the lowest, so a turn starts with {start}.")
    assert "larger" not in said


def test_a_policy_is_not_told_to_send_the_mask_that_it_would_ignore(client):
    assert "mask" in refusal(client.get("/odds?open=149"), 400)
    assert "mask" not in refusal(client.post("/evaluate", json={"positions": [{"open": 149}]}), 400)


def test_every_slip_of_the_fingers_is_told_the_name():
    for names in {tuple(question.request.parameters()) for question in questions.ALL}:
        for name in names:
            for at in range(len(name)):
                head, letter, tail = name[:at], name[at], name[at + 1 :]
                swapped = head + tail[:1] + letter + tail[1:]
                for typed in (head + tail, f"{head}z{tail}", swapped, f"{name}s"):
                    assert whereabouts(typed, [name]) == f"Did you mean {name}?"
            assert whereabouts(name.title().replace("_", ""), names) == f"Did you mean {name}?"


@pytest.mark.parametrize("name", ["lives", "rethrows", "shut_box", "dice_count", "rounds"])
def test_another_word_is_no_slip(client, name):
    assert "Did you mean" not in refusal(client.get(f"/contests/race?{name}=1"), 400)
    assert "Did you mean" not in refused_command(f"race --{name} 1")


def test_a_parameter_of_another_route_is_called_that(client):
    for response, home in (
        (client.get("/contests/race?shut_box=wins_double"), "GET /contests/round"),
        (client.get("/strategies?format=csv"), "GET /score-distribution, GET /variants."),
        (client.post("/review", json={"explain": True}), "GET /best-move"),
        (client.get("/contests/round?skill=5"), "GET /bot. Did you mean skills?"),
    ):
        assert f"It is a parameter of {home}" in refusal(response, 400)
        assert "custom" not in response.text
    assert "It is a parameter of shutbox round" in refused_command("race --shut_box wins")
    assert "Did you mean --scoring?" in refused_command("race --scorring sum")


def test_the_routes_that_are_named_take_the_parameter(client):
    served = client.application.extensions["parameters"]
    assert HOMES.keys() == {name for names in served.values() for name in names}
    for name, routes in HOMES.items():
        assert all(name in served[tuple(each.split())] for each in routes[:4]), name


@pytest.mark.parametrize("prefix", ["", "/games/box"])
def test_a_missing_route_is_told_of_another_only_for_a_slip(tables, prefix):
    client = make_app(tables, prefix=prefix).test_client()
    for path, advice in (
        ("/best_move", f"Did you mean {prefix}/best-move?"),
        ("/contest/race", f"Did you mean {prefix}/contests/race?"),
        ("/contests/poker", f" {prefix}/docs lists the routes."),
        ("/best-score", f" {prefix}/docs lists the routes."),
    ):
        assert refusal(client.get(prefix + path), 404).endswith(advice)
