"""The programs in examples/. test_generated_requests.py runs the schemathesis one."""

import json
import re
import subprocess
import sys
import threading

import pytest
from werkzeug import Response
from werkzeug.serving import make_server

from shutbox.game.strategies import RULES_OF_THUMB
from tests.support.servers import ROOT
from tests.support.specs import OPERATIONS


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("variant", "seed", "ending"),
    [("9-high_shut-any-sum", 1, "stuck on"), ("3-any_time-thai-count", 6, "The box is shut!")],
)
def test_the_bot_plays_a_faultless_turn(server, box, variant, seed, ending):
    output = run(sys.executable, "examples/bot.py", server.url, variant, seed).stdout
    steps = [
        {"dice": json.loads(dice), "tiles": json.loads(tiles or "[]")}
        for dice, tiles in re.findall(r"Threw (\[.*?\]): (?:shut (\[.*?\]))?", output)
    ]
    review = box.review(variant=variant, steps=steps)
    assert ending in output
    assert review["total_loss"] == 0
    assert review["final_score"] is not None


@pytest.mark.parametrize(
    ("variant", "sign"),
    [
        ("classic-life_life_wild", " with a "),
        ("double_shutter", "shut"),
        ("twenty_twelve", "[18]"),
    ],
)
def test_the_bot_plays_other_games_to_the_end(server, variant, sign):
    output = run(sys.executable, "examples/bot.py", server.url, variant, 2).stdout
    assert sign in output
    assert re.search(r"for a score of \d+\.$|The box is shut!$", output)


def test_the_learners_loss_falls(box, tmp_path):
    picture = tmp_path / "loss.png"
    output = run(sys.executable, "examples/q_learning.py", 25_000, picture).stdout
    first, *_, last, to_beat = map(float, re.findall(r"[\d.]+$", output, re.MULTILINE))
    assert last < first / 2
    scores = {
        each["name"]: each["expected_score"] for each in box.strategies(open="all")["strategies"]
    }
    best_by_thumb = min(scores[name] for name in RULES_OF_THUMB)
    assert to_beat == pytest.approx(best_by_thumb - scores["score"], abs=1e-4)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_bot_passes_on_a_refusal(server):
    assert "Send an id" in run(sys.executable, "examples/bot.py", server.url, "13").stderr


@pytest.mark.parametrize("variant", ["9-high_shut-any-sum", "12-any_time-match_dice-digital"])
def test_offline_hints_are_those_of_the_api(client, get, program, tmp_path, variant):
    table = tmp_path / "table.json"
    table.write_bytes(client.get(f"/variants/{variant}/table.json").data)
    for tiles, dice in [("1,3,5,8", "5,3"), ("3,5,9", "5,3"), ("1,2,4", "4"), ("9", "6,6")]:
        best = get("/best-move", variant=variant, open=tiles, dice=dice)["best"]
        expected = f"Shut {', '.join(map(str, best['tiles']))}." if best else "No move."
        shown = run(program("node"), "examples/offline_hints.mjs", table, tiles, dice).stdout
        assert shown.strip() == expected


@pytest.mark.parametrize(("fault", "code"), [({}, 0), ({"version": 1}, 1)])
def test_the_contract_test_judges_a_mock_by_a_spec_in_a_file(fault, code):
    content = OPERATIONS["GET", "/health"]["responses"]["200"]["content"]["application/json"]
    answer = json.dumps(content["examples"]["up"]["value"] | fault)
    mock = make_server("127.0.0.1", 0, Response(answer, mimetype="application/json"))
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    command = [sys.executable, "contract_test.py", f"http://127.0.0.1:{mock.port}", "--mock"]
    command += ["--spec", "../openapi.yaml", "--include-path=/health", "--phases=fuzzing"]
    command += ["--max-examples=1", "--generation-database=none"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "examples")
    mock.shutdown()
    assert (ran.returncode, "Tested: 1" in ran.stdout) == (code, True), ran.stdout
