"""Power-ups in each subcommand that takes them."""

import pytest

from tests.command.test_shutbox_command import run  # noqa: F401

GAME = "--board 5 --power-ups rethrow,nudge,wild"
STUCK = f"{GAME} --open 4 --held nudge --dice 1,2"
STEPS = '[{"dice": [6, 6], "tiles": [2], "spends": "wild"}]'
NUDGE = "your nudge to shut 4 (throw becomes 1,3)"
QUERY = '{"open": [1], "roll": 9, "power_ups": "life", "held": "all"}'


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"hint 4 1,2 {GAME} --held nudge", "Use your nudge to shut 4. It is the only legal move"),
        (
            f"hint 4 1,3 {GAME} --held rethrow --explain",
            "Shut 4 and the box is shut, without",
        ),
        (f"best-move {STUCK}", "open 4 holding nudge,"),
        (f"best-moves --queries '[{QUERY}]'", "1 holding life 9 your life"),
        (f"legal-moves {STUCK} --spends nudge", NUDGE),
        (f"odds {GAME} --open 4 --held wild", "your wild on the 4"),
        (f"score-distribution {GAME} --open 4 --held wild", "Shuts box: 100.00%"),
        (f"strategies {STUCK}", f"fewest_tiles {NUDGE}"),
        (f"bot {STUCK} --skill 50 --seed 1", f"the bot will use {NUDGE}"),
        (f"review {GAME} --steps '{STEPS}'", "your wild on the 2"),
        (f"evaluate {GAME} --otherwise fewest_tiles", "your re-throw"),
        (f"variant {GAME}", "Each turn starts with these power-ups: re-throw, nudge, wild."),
        ("table --board 1 --dice-set 1d2 --power-ups life --format csv", "held,spends_1,spends_2"),
        (f"round {STUCK}", NUDGE),
        (f"match {STUCK} --totals 0,0 --rounds-left 1", NUDGE),
        ("knockout --power-ups nudge --open 4 --held all --dice 1,2 --totals 44,44", NUDGE),
        (f"series {STUCK} --wins 0,0 --wins-needed 1", NUDGE),
        (
            f"contest-review --contest round {GAME} --turns '[{{\"steps\": {STEPS}}}]'",
            "wild on the 2",
        ),
    ],
    ids=lambda value: value.split()[0],
)
def test_a_subcommand_names_what_is_held_and_spent(run, line, says):  # noqa: F811
    printed = run(line).stdout
    assert says in " ".join(printed.split())
    assert "None" not in printed


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hint all 8 --power-ups life", "Send the unspent power-ups"),
        ("hint all 8 --lives 2", "power_ups=life"),
        ("hint all 8 --rerolls 2", "power_ups=rethrow"),
        ("race --open all --rivals all --power-ups life", "cannot go with a race"),
    ],
)
def test_a_bad_option_names_its_cause(run, line, says):  # noqa: F811
    assert says in run(line, status=2).stderr
