"""An operator's file of games, in the command and in the server."""

import json
import re
import subprocess
import sys

import pytest
import yaml

from service import create_app
from service.startup import load_games
from shutbox import CustomGame
from shutbox.game.custom.tabulated import Tabulated
from tests.support.servers import BIN, ROOT, clean_environment, shutbox_serve, succeed

GAMES = '''
import shutbox


class NoDoubles(shutbox.CustomGame):
    """A <double> ends the turn."""

    base = "5-high_shut-any-sum"

    def moves(self, open, dice):
        return [] if len(dice) > len({*dice}) else super().moves(open, dice)
'''
HINT = "/best-move?variant=no_doubles&open=all&dice=2,2"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games.py").write_text(GAMES)
    return tmp_path / "games.py"


def test_the_command_takes_the_file_before_or_after_the_subcommand_or_from_a_variable(file):
    hint = ["hint", "all", "2,2", "--variant", "no_doubles"]
    printed = {
        succeed(BIN / "shutbox", "--games", file, *hint),
        succeed(BIN / "shutbox", *hint, "--games", file),
        succeed(BIN / "shutbox", *hint, env=clean_environment(SHUTBOX_GAMES=file)),
    }
    assert len(printed) == 1
    assert "no move" in printed.pop()
    assert "A <double> ends the turn." in succeed(BIN / "shutbox", "games", "--games", file)
    assert "no_doubles" in succeed(BIN / "shutbox", "games", "--games", file, "--json")


def test_an_edit_shows_at_once_and_nothing_is_stored(file, spare_folder):
    before = sorted(spare_folder.iterdir())
    table = [BIN / "shutbox", "table", "--variant", "no_doubles", "--games", file]
    for board in (5, 6):
        file.write_text(GAMES.replace("5-high", f"{board}-high"))
        assert json.loads(succeed(*table, "--tables", spare_folder))["board"] == board
    assert sorted(spare_folder.iterdir()) == before


def test_a_mistake_stops_the_command_and_the_server_in_one_line(file, folder):
    file.write_text(GAMES.replace("[] if", "[[9]] if"))
    odds = [BIN / "shutbox", "odds", "--open=all", "--variant=no_doubles"]
    serve = [BIN / "shutbox-serve", "--tables", folder, "--port=0"]
    for command, statuses in [(odds, {2}), (serve, {1, 2})]:
        options = {"capture_output": True, "text": True, "env": clean_environment()}
        result = subprocess.run([*command, "--games", file], timeout=120, **options)
        assert result.returncode in statuses
        (line,) = result.stderr.splitlines()
        assert "no_doubles, with tiles 1 open and a throw of 1,1, moves (line 10 of" in line


def test_create_app_reads_the_variable(file, folder, client, monkeypatch):
    monkeypatch.setenv("SHUTBOX_GAMES", str(file))
    assert create_app(folder).test_client().get(HINT).json["turn_over"]
    assert client.get(HINT).status_code == 400


@pytest.mark.parametrize(
    ("phases", "examples"),
    [("fuzzing", 5), pytest.param("coverage,fuzzing", 25, marks=pytest.mark.exhaustive)],
)
def test_the_served_spec_and_the_contract_test_accept_the_games(file, few_tables, phases, examples):
    with shutbox_serve(few_tables, "--games", file) as server:
        assert json.loads(server.request(HINT).body)["turn_over"]
        for path in ("/openapi.yaml", "/openapi.json"):
            spec = yaml.load(server.request(path).body, yaml.CSafeLoader)
            assert re.match(spec["components"]["schemas"]["VariantId"]["pattern"], "no_doubles")
        options = ["--seed=1", f"--max-examples={examples}", "--generation-database=none"]
        options += [f"--phases={phases}", "--include-path-regex=^/(games|variants/.id.)$"]
        report = succeed(sys.executable, ROOT / "examples/contract_test.py", server.url, *options)
        assert "Tested: 2" in report


SCRIPT = """
from __future__ import annotations
import dataclasses, pathlib, pickle, sys
import shutbox, early_neighbour

print("loading")
TILES = int(pathlib.Path(__file__).with_name("tiles.txt").read_text())


@dataclasses.dataclass
class Chatty(shutbox.CustomGame):
    start: range = range(1, TILES + 1)
    penalty: int = early_neighbour.PENALTY

    def score(self, open):
        from late_neighbour import cost

        sys.stdout.write("scoring\\n")
        return cost(pickle.loads(pickle.dumps(self)), open)
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "games.py").write_text(SCRIPT)
    (tmp_path / "tiles.txt").write_text("2")
    (tmp_path / "early_neighbour.py").write_text("PENALTY = 3")
    (tmp_path / "late_neighbour.py").write_text("def cost(game, open): return game.penalty")
    return tmp_path / "games.py"


def test_the_file_runs_as_a_script_and_prints_to_standard_error(script):
    command = [BIN / "shutbox", "table", "--games=~/games.py", "--variant", "chatty"]
    home = clean_environment(HOME=script.parent)
    result = subprocess.run(command, capture_output=True, text=True, env=home)
    assert {*result.stderr.split()} == {"loading", "scoring"}
    assert [row["score"] for row in json.loads(result.stdout)["positions"]] == [0, 3, 3, 3]


def test_a_server_keeps_its_output_and_path(script, capsys):
    path = [*sys.path]
    assert Tabulated.of(load_games(str(script))["chatty"]).score(1) == 3
    assert (capsys.readouterr().out, sys.path) == ("", path)


def test_other_games_print_as_ever(file, capsys):
    class Loud(CustomGame):
        start = (1,)

        def __init__(self):
            print("own")

    file.write_text(f"{GAMES}\nprint(1)")
    load_games(str(file))
    Tabulated.of(Loud)
    printed = capsys.readouterr()
    assert ({*printed.out.split()}, printed.err) == ({"own"}, "1\n")
