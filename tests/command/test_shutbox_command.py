"""The `shutbox` command gives the routes' answers, and lays them out for people."""

import json
import re
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from shutbox import Tablebase, questions
from shutbox.command import layout
from shutbox.command.examples import EXAMPLES
from shutbox.command.main import main
from tests.support.servers import BIN, ROOT, clean_environment, succeed

STEPS = {"open": "1-6", "steps": [{"roll": 7, "tiles": [3, 4]}]}


@pytest.fixture
def run(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHUTBOX_TABLES", str(folder))
    monkeypatch.setenv("COLUMNS", "100")

    def run(line, status=0, warns=False, **options):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        assert bool(result.stderr) == bool(status or warns)
        assert not (status and result.stdout)
        return result

    return run


def test_every_method_is_a_subcommand_with_an_option_for_every_parameter():
    methods = {name for name in vars(Tablebase) if not name.startswith("_")}
    assert {name.replace("-", "_") for name in main.commands} == {*methods, "hint"}
    for question in questions.ALL:
        command = main.commands[question.name.replace("_", "-")]
        assert {option.name for option in command.params} >= question.request.parameters().keys()


@pytest.mark.parametrize("name", main.commands)
def test_the_help_gives_examples_that_work(run, name):
    for example in EXAMPLES[name]:
        assert f"shutbox {example}" in run(f"{name} --help").stdout
        assert run(example).stdout.isascii()


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("hint 1,3,5,8 8", "/best-move?open=1,3,5,8&roll=8"),
        (
            "hint all 5,3 --moves thai --explain",
            "/best-move?open=all&dice=5,3&moves=thai&explain=1",
        ),
        ("hint --mask 13 --dice 4 --exact", "/best-move?mask=13&dice=4&exact=true"),
        ("odds --open 1 --open 4 --one_die never", "/odds?open=1,4&one_die=never"),
        ("odds --open 1-4 --payouts 0:-1.5", "/odds?open=1-4&payouts=0:-1.5"),
        ("bot --open all --skill 50 --seed 3", "/bot?open=all&skill=50&seed=3"),
        ("race --open 1-3 --rivals all/1,2", "/contests/race?open=1-3&rivals=all/1,2"),
        ("variant --variant double_shutter", "/variants/double_shutter"),
        ("games", "/games"),
    ],
)
def test_json_is_the_routes_own_answer(run, client, line, path):
    assert run(f"{line} --json").stdout_bytes == client.get(path).data + b"\n"


@pytest.mark.parametrize("ending", ["json", "csv", "npz"])
def test_a_table_is_the_download(run, client, tmp_path, ending):
    download = client.get(f"/variants/thai/table.{ending}?objective=score").data
    asked = "table --variant thai --objective score"
    assert run(f"{asked} --format {ending}").stdout_bytes == download
    run(f"{asked} --output thai.{ending}")
    assert (tmp_path / f"thai.{ending}").read_bytes() == download


@pytest.mark.parametrize(
    ("name", "choice", "written", "warns"),
    [
        ("t.xlsx", "", "json", True),
        ("t.csv.gz", "", "json", True),
        ("t.json", "--format csv", "csv", True),
        ("t.csv", "--json", "json", True),
        ("t.CSV", "", "csv", False),
        ("t.txt", "--format csv", "csv", False),
        ("t", "", "json", False),
    ],
)
def test_an_ending_that_misleads_gets_a_warning(run, tmp_path, name, choice, written, warns):
    said = run(f"table --board 4 -o {name} {choice}", warns=warns).stderr
    assert ("json, csv, npz" in said) == warns
    assert (tmp_path / name).read_bytes() == run(f"table --board 4 --format {written}").stdout_bytes


def test_a_refused_table_leaves_the_file_as_it_was(run, tmp_path):
    (tmp_path / "kept.json").write_text("kept")
    run("table --board 13 --output kept.json", status=2)
    assert (tmp_path / "kept.json").read_text() == "kept"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_comes_from_a_file_or_standard_input(run, client, tmp_path, encoding):
    answer = client.post("/review", json={**STEPS, "objective": "score"}).json
    body = json.dumps({**STEPS, "objective": "shut"}).encode(encoding)
    (tmp_path / "turn.json").write_bytes(body)
    for source in ("turn.json", "-"):
        printed = run(f"review {source} --objective score --json", input=body).stdout
        assert json.loads(printed) == answer


def test_a_batch_keeps_a_refusal_in_its_place(run, client):
    body = {"queries": [{"open": "all", "roll": 9}, {"open": "all", "rol": 9}]}
    printed = run("best-moves - --json", input=json.dumps(body)).stdout
    assert json.loads(printed) == client.post("/best-moves", json=body).json
    assert "Query 2: rol:" in run("best-moves -", input=json.dumps(body)).stdout


def test_a_table_that_the_command_wrote_is_graded_as_perfect(run):
    run("table --variant thai --output thai.json")
    assert json.loads(run("evaluate thai.json --json").stdout)["total_loss"] == 0


def test_evaluate_takes_a_csv_from_a_file_or_a_pipe(run):
    table = run("table --variant thai --format csv").stdout
    run("table --variant thai --output t.txt --format csv")
    printed = run("evaluate t.txt --variant thai --json").stdout
    assert json.loads(printed)["total_loss"] == 0
    assert run("evaluate - --variant thai --json", input=table).stdout == printed
    assert "variant: It is required" in run("evaluate t.txt", status=2).stderr
    said = run("evaluate - --variant thai", status=2, input="open;move_3\n\n1 2 3;1 x").stderr
    assert "Line 3, column move_3" in said


def test_evaluate_says_which_downloads_it_takes(run):
    run("table --board 4 --output t.npz")
    assert re.search("JSON download.*CSV", run("evaluate t.npz", status=2).stderr)


@pytest.mark.parametrize("body", ["[]", "null", "0"])
def test_options_do_not_hide_a_body_that_is_no_object(run, body):
    said = run("evaluate - --otherwise most_tiles", status=2, input=body).stderr
    assert "body: Send an object" in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hint 1,3,13 8", "open: "),
        ("hint 1 3 5 8", "commas and no spaces"),
        ("hint all", "Give OPEN and THROW"),
        ("hint all 8 --moves thai", "dice: "),
        ("odds --open all --board 9 --board 10", "board: "),
        ("odds --opne all", "--open"),
        ("review --steps '[{'", "steps: It cannot be read as JSON"),
        ("review missing.json", "missing.json"),
        ("table --json --format csv", "conflicts"),
        ("odds --open all --target ''", "target: "),
        ("odds --open all --target=-1", "target: "),
        ("hint all 9 --moves", "--moves"),
        ("hint --target --board 9 all 9", "--target"),
        ("games --tables ''", "--tables"),
        ("games --tables here --tables there", "--tables"),
        ("table --output ''", "--output"),
        ("table --output a.json -o b.json", "--output"),
        ("table --format ''", "--format"),
        ("table --exact -o a.csv", "--exact needs the format json"),
        ("table --format csv --format json", "--format"),
        ("table --tables -o a.json", "--tables"),
    ],
)
def test_a_refusal_names_its_cause_and_exits_with_2(run, line, cause):
    assert cause in run(line, status=2).stderr


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("hnit", " Did you mean hint?"), ("bestmove", " Did you mean best-move?"), ("rollers", "")],
)
def test_a_subcommand_is_suggested_only_for_a_slip(run, typed, advice):
    assert run(typed, status=2).stderr.endswith(f"No such command '{typed}'.{advice}\n")


@pytest.mark.parametrize("name", main.commands)
@pytest.mark.parametrize("following", ["", "--json", "--tables here"])
def test_an_option_with_no_value_is_refused(run, name, following):
    for option in main.commands[name].params:
        if isinstance(option, click.Option) and not option.is_flag and option.name != "scores":
            cause = run(f"{name} {option.opts[0]} {following}", status=2).stderr
            assert f"'{option.opts[0]}'" in cause


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("round --open 1-4 --scores", "round --open 1-4"),
        ("round --scores --open 1-4", "round --open 1-4"),
        ("race --scores --open 1-3 --rivals 1,2", "race --open 1-3 --rivals 1,2"),
        ("odds --shut ''", "odds --open all"),
        ("legal_moves --open 1-3 --roll 3", "legal-moves --open 1-3 --roll 3"),
        ("table --board 3 --format csv --format CSV", "table --board 3 --format csv"),
    ],
)
def test_an_empty_list_or_a_harmless_repeat_is_answered(run, line, same):
    assert run(line).stdout == run(same).stdout


def test_a_bare_scores_replaces_those_of_the_body(run):
    body = {"contest": "round", "open": "1-6", "scores": [2], "turns": [{"steps": []}]}
    printed = run("contest-review - --scores --json", input=json.dumps(body)).stdout
    assert json.loads(printed)["turns"][0]["seat"] == 1


@pytest.mark.parametrize("line", ["games --tables nowhere", "table --output nowhere/table.json"])
def test_a_missing_folder_is_named(run, line):
    assert "nowhere" in run(line, status=1).stderr


@pytest.mark.parametrize(("role", "verb"), [("shutter", "Shut"), ("opener", "Open")])
def test_each_side_of_the_long_game_is_told_what_it_does(run, role, verb):
    asked = f"long-game --role {role} --open 1,2,3"
    assert re.search(rf"\n{verb} [\d, ]+\.\n\n{verb} +Leaves", run(f"{asked} --roll 6").stdout)
    assert re.search(rf"\nThrown +Chance +{verb} ", run(asked).stdout)


def test_a_distribution_has_bars_in_proportion(run, get):
    chances = [each["probability"] for each in get("/score-distribution?open=1-4")["distribution"]]
    lines = run("score-distribution --open 1-4").stdout.splitlines()[-len(chances) :]
    assert [line.count("#") for line in lines] == [round(40 * p / max(chances)) for p in chances]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-9, "<0.0001%"), (0.0003, "0.0300%"), (0.999999, ">99.99%"), (1, "100.00%")],
)
def test_rounding_never_makes_a_chance_certain_or_impossible(chance, shown):
    assert layout.percent(chance) == shown


def test_the_manual_shows_what_is_printed(run):
    page = (ROOT / "docs/command.md").read_text()
    shown = re.findall(r"```text\n\$ shutbox (.*?)\n(.*?)```", page, re.DOTALL)
    assert shown
    for line, output in shown:
        assert run(line).stdout == output


@pytest.mark.parametrize("program", [[BIN / "shutbox"], [sys.executable, "-m", "shutbox"]])
def test_it_needs_no_tables_and_no_names_that_a_user_may_have_taken(program, tmp_path):
    for name in ("service", "precompute", "flask"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    bare = clean_environment(HOME=tmp_path, XDG_CACHE_HOME=tmp_path, PYTHONPATH=tmp_path)
    printed = succeed(*program, "hint", "1,2,3,5,6,7", "11", cwd=tmp_path, env=bare)
    assert "Shutting 5, 6 leaves all 36 throws playable" in printed


def test_a_reader_that_stops_early_gets_no_traceback():
    pipeline = f"{shlex.quote(str(BIN / 'shutbox'))} table --board 12 --format csv | head -n 1"
    result = subprocess.run(pipeline, shell=True, capture_output=True, env=clean_environment())
    assert result.stdout.startswith(b"mask,open,")
    assert result.stderr == b""


@pytest.mark.parametrize(("shut_box", "percentages"), [("wins_double", 2), ("wins", 4)])
def test_a_review_for_money_gives_luck_and_losses_in_stakes(run, shut_box, percentages):
    """Winnings of 1 are also a chance of 1, so the figures cannot tell which they are."""
    body = {"contest": "round", "players": 2, "scores": [5], "shut_box": shut_box, "open": [2]}
    body["turns"] = [{"steps": [{"dice": [3, 3], "tiles": []}]}]
    printed = run("contest-review -", input=json.dumps(body)).stdout
    assert printed.splitlines()[-1].count("%") == percentages


def test_a_half_is_rounded_alike_in_the_reason_and_the_table(run):
    printed = run("hint 1,2,3,4,5 5 --objective score").stdout
    assert (printed.count("5.63"), printed.count("5.62")) == (2, 0)


def test_money_is_checked_across_repeated_prizes(run):
    result = run("odds --open 1 --payouts 0:1.000 --payouts 1:€2", status=2)
    assert "may mean thousands" in result.stderr


@pytest.mark.parametrize(
    ("line", "manner"),
    [
        ("round --open 1-6 --roll 7", "playing for a low score"),
        ("race --open 1-6 --rivals 1-5", "playing to finish"),
        ("race --open 1-6 --rivals 1-5 --stuck out", "playing for a low score"),
    ],
)
def test_each_of_the_mover_s_two_chances_says_what_it_supposes(run, line, manner):
    answer = json.loads(run(f"{line} --skills 0,100 --json").stdout)
    shown = dict(re.findall(r"Seat 1 wins, (.*): +(\S+)", run(f"{line} --skills 0,100").stdout))
    steady, hinted = answer["win_probabilities"][0], answer["win_probability"]
    assert shown == {manner: f"{steady:.2%}", "by the hints": f"{hinted:.2%}"}
    assert not re.search("playing|hints", run(line).stdout)


@pytest.mark.parametrize("basis", ["steady", "optimal"])
def test_a_steady_review_says_what_its_figures_suppose(run, basis):
    body = {"contest": "round", "basis": basis, "open": "1-6", "turns": [{"steps": []}]}
    printed = run("contest-review -", input=json.dumps(body)).stdout
    labels = "Wins are when playing for a low score. Luck and mistakes are by the hints."
    assert (labels in printed) == (basis == "steady")
