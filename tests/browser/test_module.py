"""The JavaScript module, in Node and in Chromium, and the example page that plays with it."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from itertools import combinations_with_replacement, cycle
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

import shutbox
from shutbox.answers import ReasonCode
from shutbox.game.power_ups import KINDS
from tests.support.data.record_released import sample_of
from tests.support.helpers import as_json
from tests.support.servers import ROOT, free_port, running, succeed
from tests.support.sweeps import exhaustive, sampled

CLASSIC = "9-high_shut-any-sum"
TWO_ROWS = "5-low_total-any-front_double-2rows"
FEWEST_DICE = "9-high_shut_forced-any-sum-3d4"  # one die for a lone 4, and two for a lone 7
SIX_DICE = "6-low_total-any-sum-6d2"
POWERED = "3-high_shut-any-sum-2d4-life_life_nudge_wild"
WHOLE_TABLES = [
    (CLASSIC, "shut"),
    ("10-low_total_forced-max_two-digital", "score"),
    ("8-high_shut_forced-match_dice-count", "score"),
    ("7-any_time-thai-sum", "shut"),
    ("1-never-any-sum", "shut"),
    ("8-low_total-either_or_both-sum-limit5", "shut"),
    ("7-high_shut-any-sum-add_subtract_multiply_divide", "score"),
    ("7-high_shut-thai-sum-2d12-limit3", "shut"),  # faces that sort wrongly as text
    ("8-high_shut-any-sum-1d20", "shut"),
    ("9-high_shut-any-sum-3d4", "shut"),
    ("8-low_total_forced-any-count-3d3", "score"),
    ("10-never-any-sum-4d3", "shut"),
    (SIX_DICE, "score"),
    (TWO_ROWS, "score"),
    ("5-high_shut_forced-max_two-sum-limit3-add_subtract-2rows", "shut"),
]
POWERED_TABLES = [
    (POWERED, "score"),
    ("5-never-any-sum-1d6-rethrow_nudge_nudge", "shut"),
    ("5-low_total-any-count-3d3-wild_wild", "shut"),
]
CUSTOM_TABLES = [
    ("two_to_go", "shut"),
    ("three_to_go", "score"),
    ("three_down", "shut"),
    ("against_all_odds", "score"),
    ("even_stevens", "shut"),
    ("unlucky_seven", "score"),
    ("odd_dice", "shut"),
    ("far_tile", "score"),
    ("odd_dice-life_wild", "shut"),
]
COACHED_TABLES = [
    ("7-high_shut-any-sum", "objective=shut"),
    ("6-low_total-any-count-3d3", "objective=score&exact=true"),  # ties, and three numbers of dice
    ("5-any_time-thai-sum", "objective=shut&exact=true"),
    ("4-low_total-any-front_double-2rows", "objective=score"),
    ("odd_dice", "objective=shut"),
    ("three_down", "objective=score&exact=true"),
    (POWERED, "objective=shut&exact=true"),
    ("4-any_time-thai-count-life_rethrow_nudge_wild", "objective=score"),
    ("even_stevens-rethrow_nudge", "objective=shut"),
]
# Small tables that have totals, faces, six dice, two rows, power-ups and a custom game among them.
SAMPLE = [
    "7-any_time-thai-sum",
    SIX_DICE,
    TWO_ROWS,
    POWERED,
    "odd_dice",
    "4-low_total-any-front_double-2rows",
]
POSITION = ("open", "back_open", "held")
IN_FULL = "ranked=true&explain=true"
DOWN, ALLOWED = ".row [aria-pressed=true]", ".row :enabled"  # on the example page
SEEDED_DICE = "let state = 7; Math.random = () => (state = state * 75 % 65537) / 65537"

# Given the module, it answers a job's calls. A refusal is the parameter at fault.
ANSWER = """async ({ Table, QuestionError }, job) => {
  const { url, calls } = JSON.parse(job);
  const table = await Table.load(url);
  return JSON.stringify(calls.map(([method, query]) => {
    try {
      return table[method](query);
    } catch (error) {
      if (error instanceof QuestionError) return error.parameter;
      throw error;
    }
  }));
}"""


def mostly_exhaustive(tables):
    params = [pytest.param(table, id=table[0]) for table in tables]
    return [param if param.id in SAMPLE else exhaustive(param) for param in params]


def table_url(server, variant, objective="shut"):
    return f"{server.url}/variants/{variant}/table.json?objective={objective}"


@pytest.fixture(scope="module")
def node(program):
    """What a script prints, with the module imported by the package's name."""

    def run(script, given=""):
        script = f"import * as shutbox from 'shutbox'; {script}"
        return succeed(program("node"), "--input-type=module", "-e", script, input=given, cwd=ROOT)

    return run


@pytest.fixture(scope="module")
def static_site(tmp_path_factory):
    """A plain file server on another origin, with the module."""
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    shutil.copytree(ROOT / "service/static", folder / "service/static")
    (folder / "health").touch()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", port]
    with running(command, port, cwd=folder) as site:
        yield site.url, folder


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        context.add_init_script(SEEDED_DICE)
        yield context.new_page()


@pytest.fixture(params=["node", "chromium"])
def answers(request, server):
    def in_node(job):
        read = "(await import('node:fs')).readFileSync(0, 'utf8')"
        script = f"console.log(await ({ANSWER})(shutbox, {read}))"
        return request.getfixturevalue("node")(script, job)

    def in_chromium(job):
        tab = request.getfixturevalue("tab")
        site = f"{request.getfixturevalue('static_site')[0]}/"
        if tab.url != site:
            tab.goto(site)
        script = f"async job => ({ANSWER})(await import('{server.url}/static/shutbox.js'), job)"
        return tab.evaluate(script, job)

    run = in_node if request.param == "node" else in_chromium
    return lambda url, calls: json.loads(run(json.dumps({"url": url, "calls": calls})))


def kept(answer, *names):
    names += ("shut_probability", "expected_score")
    return answer and {name: answer[name] for name in names if name in answer}


def as_move(best):
    tiles = ("tiles", "leaves", "back_tiles", "back_leaves")
    return kept(best, *tiles, "spends", "keeps", "nudged", "next_dice_count")


@pytest.fixture(
    scope="module", params=mostly_exhaustive(WHOLE_TABLES + POWERED_TABLES + CUSTOM_TABLES)
)
def whole_table(request, operators_server, operators_box):
    """A table's address, and calls with the API's answers: every position and every throw."""
    (variant, objective), server, box = request.param, operators_server, operators_box
    url = table_url(server, variant, objective)
    download = json.loads(server.request(url.removeprefix(server.url)).body)
    most, sides = map(int, download.get("dice_set", "2d6").split("d"))
    throws = [
        faces[::-1]
        for count in range(1, most + 1)
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]
    cases = []
    for entry in download["positions"]:
        position = {name: entry[name] for name in POSITION if name in entry}
        odds = as_json(box.odds(variant=variant, objective=objective, **position))
        counts = [throw["dice_count"] for throw in odds["throws"]]
        figures = kept(odds, *POSITION, "score", "best_dice_count")
        cases.append((["odds", position], figures | {"dice_counts": counts}))
        best = {
            (throw["dice_count"], tuple(roll.get("dice", [roll["roll"]]))): as_move(roll["best"])
            for throw in odds["throws"]
            for roll in throw["rolls"]
        }
        for dice in throws:
            forbidden = "dice" if counts else None
            by_total = best.get((len(dice), (sum(dice),)), forbidden)
            expected = best.get((len(dice), dice[::-1]), by_total)
            cases.append((["bestMove", position | {"dice": dice}], expected))
    return url, cases


def test_whole_tables_give_the_answers_of_the_api(whole_table, answers):
    url, cases = whole_table
    given = answers(url, [call for call, _ in cases])
    wrong = [(case, got) for case, got in zip(cases, given, strict=True) if got != case[1]]
    assert wrong[:3] == []


@pytest.mark.parametrize("variant", [exhaustive("17-high_shut-thai-sum-1d17")])
def test_masks_past_16_bits(node, server, box, variant):
    queries = [{"mask": 1 << 16 | 5, "dice": [17]}, {"shut": [2], "dice": [16]}]
    job = {"url": table_url(server, variant), "calls": [["bestMove", each] for each in queries]}
    given = node(f"console.log(await ({ANSWER})(shutbox, {json.dumps(json.dumps(job))}))")
    hints = [as_json(box.best_move(variant=variant, **each)) for each in queries]
    assert json.loads(given) == [as_move(hint["best"]) for hint in hints]


def as_ranked(move):
    """Floats that are subtracted lose their last digits, but a tie must still be exactly 0."""
    loss = pytest.approx(move["loss"], abs=1e-13) if move["loss"] else 0
    exact = {"exact": kept(move["exact"], "loss")} if "exact" in move else {}
    return as_move(move) | {"loss": loss} | exact


@pytest.fixture(scope="module", params=mostly_exhaustive(COACHED_TABLES))
def coached_table(request, operators_server, operators_box):
    """As `whole_table`, for ranked moves, reasons and the bot."""
    (variant, options), box = request.param, operators_box
    game = {"variant": variant, "objective": "score" if "score" in options else "shut"}
    exact, skills, cases = "exact" in options, cycle([0, 1, 33, 60, 90, 99, 100]), []

    def ask_bot(query):
        query = query | {"skill": next(skills)}
        cases.append((["bot", query], as_json(box.bot(**game, **query))))

    for entry in box.table(**game)["positions"]:
        position = {name: entry[name] for name in POSITION if name in entry}
        ask_bot(position)
        rolls = [roll for each in box.odds(**game, **position)["throws"] for roll in each["rolls"]]
        for roll in rolls or [{"roll": 3}]:  # a shut box takes any throw
            query = position | {name: roll[name] for name in ("roll", "dice") if name in roll}
            hint = as_json(box.best_move(**game, **query, explain=True, exact=exact))
            moves = [*map(as_ranked, hint["moves"])]
            best = None
            if moves:
                why = {name: hint[name] for name in ("reason", "reason_code")}
                moves[0] |= why
                best = as_move(hint["best"]) | why
                best |= {"exact": kept(hint["best"]["exact"])} if exact else {}
            cases += [(["moves", query], moves), (["bestMove", query], best)]
            ask_bot(query)
    return f"{operators_server.url}/variants/{variant}/table.json?{options}&{IN_FULL}", cases


def is_as_the_api(method, given, expected):
    if method != "bot":
        return given == expected
    possible = [choice for choice in expected["choices"] if choice["probability"]] or [None]
    turn = {name: expected[name] for name in ("turn_over", "choices") if name in expected}
    return any(given == turn | {"choice": choice} for choice in possible)


def test_whole_tables_rank_explain_and_play_as_the_api_does(coached_table, answers):
    url, cases = coached_table
    given = answers(url, [call for call, _ in cases])
    wrong = [
        (call, got, expected)
        for (call, expected), got in zip(cases, given, strict=True)
        if not is_as_the_api(call[0], got, expected)
    ]
    assert wrong[:3] == []


def test_the_module_of_the_second_release_reads_the_fullest_downloads(node, server):
    """6f6542d.js is that release's shutbox.js, and the sample has what it answered then."""
    sample = sample_of("6f6542d")["module"]
    jobs = [
        {"url": f"{server.url}{path}{'&' if '?' in path else '?'}{IN_FULL}", "calls": calls}
        for path, calls in sample["calls"]
    ]
    script = f"""
        const released = await import("./tests/support/data/released/6f6542d.js");
        for (const job of {json.dumps(jobs)}) {{
          console.log(await ({ANSWER})(released, JSON.stringify(job)));
        }}
    """
    then = [
        [answer and answer.get("parameter", answer) for answer in table["answers"]]
        for table in sample["seen"]["tables"][: len(jobs)]
    ]
    assert [*map(json.loads, node(script).splitlines())] == then


def test_readers_that_know_no_power_ups_refuse_them(node, program, server, tmp_path):
    table = tmp_path / "table.json"
    table.write_bytes(server.request(f"/variants/{POWERED}/table.json").body)
    script = f"""
        const released = await import("./tests/support/data/released/6f6542d.js");
        const loading = released.Table.load("{table_url(server, POWERED)}");
        console.log(String(await loading.catch((error) => error)));
    """
    assert node(script) == "TableError: This module reads format_version 1, not 2.\n"
    command = [program("node"), ROOT / "examples/offline_hints.mjs", table, "3", "1,1"]
    example = subprocess.run(command, capture_output=True, text=True)
    assert (example.stdout, example.returncode) == ("", 1)
    assert "without power-ups" in example.stderr


def test_a_download_that_lacks_a_holding_is_refused(node, get):
    download = get("/variants/1-never-any-sum-life_life_wild/table.json")
    del download["positions"][-2:]
    script = f"try {{ new shutbox.Table({json.dumps(download)}) }} catch (e) {{ console.log(e) }}"
    assert "The table has 10 of its 12 positions." in node(script)


POSITIONS = [
    *({"open": tiles} for tiles in ([8, 1, 5, 3], ["1", " 3"], "1-3, 8", "ALL", "none", [], [1])),
    {"shut": [2, 4]},
    {"mask": 149},
    {"mask": 0},
    {"open": [1, 0, 1, 0, 1, 0, 0, 1, 0]},
    {"open": "1 2 3 0 5 6 0 8 9"},
    {"open": [1] * 9},
    {"shut": [True, True, *[False] * 6, True]},
    {"open": [3, 5], "shut": None},
    *({"open": tiles} for tiles in ([10], [0, 1], [1, 1], [1.5], [None], [[1]], "3-1", ",")),
    *({"open": tiles} for tiles in ("135", "000000001", "-234-678-", {"1": True}, [True] * 8)),
    {"open": [1, 1, 3, 0, 0, 0, 0, 0, 0]},
    {"open": [True, 0, 0, 0, 0, 0, 0, 0, 0]},
    *({"mask": mask} for mask in (512, -1, 1.5, True, [1])),
    {"open": [1], "mask": 1},
    {"open": "all", "back_open": "all"},
    {"open": "all", "taregt": 5},
    *({"open": "all", "held": held} for held in ("all", "none", [], ["life"], None)),
    {},
]
THROWS = [
    *({"roll": roll} for roll in (1, 2, 6, 7, "7", 12, 13, 0, 2.5, True, None)),
    *({"dice": dice} for dice in ([5, 3], "3,5", [4], [], [7, 1], [0, 3], [1, 1, 1])),
    {"roll": 8, "dice": [5, 3]},
    {"roll": 7, "dice": [5, 3]},
]
AROUND_THE_START = [
    *({name: tiles} for name in ("open", "shut") for tiles in ("all", "none", [1, 4], "4-9", [9])),
    *({name: [flag] * 3 + [1] * 6} for name in ("open", "shut") for flag in (0, 1)),
    *({"mask": mask} for mask in (504, 511, 1, 512)),
    {"shut": [10]},
]
HELD = [
    *("all", "ALL", ["all"], "none", ["none"], [], "", None, "wild", "Wild, life", "life life"),
    *(["wild", "life", "nudge", "life"], ["life"] * 3, ["wild"] * 2, ["rethrow"], ["lives"]),
    *(["all", "life"], ["none", "life"], [None], [""], [["life"]], [1], ",", 0, 1, True, False),
    {"life": 1},
]
BACK_ROWS = [
    {"open": [1], "back_open": [2, 5]},
    {"shut": "all", "back_shut": [True, False, False, False, False]},
    {"mask": 3, "back_mask": 25},
    {"open": [1], "back_open": [1]},
    {"open": [1]},
]


@pytest.mark.parametrize(
    ("variant", "queries"),
    [
        (CLASSIC, [position | {"roll": 3} for position in POSITIONS]),
        (CLASSIC, [{"open": tiles} | throw for tiles in ("all", "1-4", []) for throw in THROWS]),
        ("9-never-thai-sum", [{"open": "all"} | throw for throw in THROWS]),
        (FEWEST_DICE, [{"open": tiles, "roll": n} for tiles in ([4], [7], [9]) for n in range(14)]),
        (TWO_ROWS, [position | {"roll": 5} for position in BACK_ROWS]),
        ("three_down", [position | {"roll": 9} for position in AROUND_THE_START]),
        (POWERED, [{"open": [1, 3], "held": held, "dice": [4, 4]} for held in HELD]),
        (POWERED, [{"mask": m, "held": "all"} | throw for m in (0, 5) for throw in THROWS]),
    ],
    ids=["positions", "throws", "faces", "totals", "back rows", "start", "held", "nudges"],
)
def test_it_reads_and_refuses_what_the_api_does(answers, server, client, variant, queries):
    batch = {"queries": [{"variant": variant} | query for query in queries]}
    results = client.post("/best-moves", json=batch).json["results"]
    given = answers(table_url(server, variant), [["bestMove", query] for query in queries])
    for query, result, got in zip(queries, results, given, strict=True):
        assert isinstance(got, str) if "error" in result else got == as_move(result["best"]), query


# Expressions about the classic `download` and its `table`, with part of their JSON or their error.
ONLY_JAVASCRIPT = [
    ("table.odds({open: new Set([3, 1])}).open", "[1,3]"),
    ("table.odds({shut: new Uint8Array(9).fill(1, 2)}).open", "[1,2]"),
    ("table.odds({open: [1, 3, 5]}).exact.shut_probability", '"5/24"'),
    ("(table.odds({mask: 5}).open.pop(), table.odds({mask: 5}).open)", "[1,3]"),
    ("table.start", "[1,2,3,4,5,6,7,8,9]"),
    ("table.start.pop()", "TypeError"),
    ("table.odds([1, 2])", "QuestionError: open: Give an object"),
    ("table.odds({open: 5})", "QuestionError: open: Give a list"),
    ("table.odds({open: Array(9)})", "open: undefined is not a whole number from 1 to 9."),
    ("table.odds({open: [0, 1, 2]})", "one entry for each tile: 9, not 3. Tiles count from 1."),
    ("table.bestMove({mask: 511, roll: 13})", "roll: 13 is not a whole number from 1 to 12."),
    ("table.bestMove({mask: 511, dice: [4]})", "the number of dice must be 2."),
    ("table.moves({mask: 511, roll: 8})", "TableError: table.moves needs every legal move"),
    ("table.bot({mask: 511, skill: 50})", "Download it with ranked=true, or make it with"),
    ("'reason' in table.bestMove({mask: 511, roll: 8})", "false"),
    ("'reason_code' in table.bestMove({mask: 511, roll: 8})", "false"),
    ("new Table(address)", "TableError: Give the parsed JSON"),
    ("new Table(fetch(address).then((reply) => reply.json()))", "not a promise."),
    ("new Table({...download, format_version: 3})", "reads format_version 1 or 2, not 3."),
    ("new Table({...download, positions: download.positions.slice(1)})", "511 of its 512"),
    ("Table.load(`${service}/variants/13/table.json`)", "Send an id"),
    ("Table.load(`${service}/variants/9-never-any-sum/table.csv`)", "TableError: There is no"),
]


@pytest.fixture(scope="module")
def outcomes(node, server):
    expressions = [expression for expression, _ in ONLY_JAVASCRIPT]
    runs = ", ".join(f"(download, table) => ({each})" for each in expressions)
    printed = node(f"""
        const {{ Table }} = shutbox, service = "{server.url}";
        const address = "{table_url(server, CLASSIC)}&exact=true";
        const text = await (await fetch(address)).text();
        for (const run of [{runs}]) {{
          const download = JSON.parse(text), table = new Table(download);
          try {{ console.log(JSON.stringify(await run(download, table))); }}
          catch (error) {{ console.log(String(error).replaceAll("\\n", " ")); }}
        }}
    """)
    return dict(zip(expressions, printed.splitlines(), strict=True))


@pytest.mark.parametrize(("expression", "shown"), ONLY_JAVASCRIPT)
def test_what_only_javascript_can_send(outcomes, expression, shown):
    assert shown in outcomes[expression]


@pytest.fixture(scope="module")
def coached(node, server):
    """What each expression gives, or its error. `bot` asks about 1, 2 and 3 with a throw of 3."""

    def evaluate(*expressions):
        return node(f"""
            const table = await shutbox.Table.load(
              "{table_url(server, "5-high_shut_forced-any-sum")}&ranked=true");
            const query = {{ open: [1, 2, 3], roll: 3 }};
            const bot = (more) => table.bot({{ ...query, skill: 50, ...more }});
            for (const run of [{", ".join(f"() => ({each})" for each in expressions)}]) {{
              try {{ console.log(JSON.stringify(run())); }}
              catch (error) {{ console.log(String(error)); }}
            }}
        """).splitlines()

    return evaluate


def test_the_bot_draws_by_its_chances(coached):
    draws = {
        "random: () => 0": "[3]",
        "random: () => 0.7499": "[3]",
        "random: () => 0.75": "[1,2]",
        "random: () => 1 - 2 ** -53": "[1,2]",
        "random: () => 1 - 2 ** -53, skill: 100": "[3]",
        "random: () => 0.4999, skill: 0": "[3]",
        "random: () => 0.5, skill: '0'": "[1,2]",
    }
    assert coached(*(f"bot({{{more}}}).choice.tiles" for more in draws)) == [*draws.values()]
    by_default = [f"Math.random = () => {number}, bot().choice.tiles" for number in (0.7, 0.8)]
    assert coached(*by_default) == ["[3]", "[1,2]"]


def test_the_bot_and_ranked_moves_say_what_is_wrong(coached):
    refusals = {
        "bot({skill: undefined})": "skill: Give how often the bot plays its best",
        "bot({skill: 0.6})": "skill: 0.6 is not a whole number from 0 to 100.",
        "bot({skill: 101})": "skill: 101 is not",
        "bot({skill: -1})": "skill: -1 is not",
        "bot({skill: ''})": 'skill: "" is not',
        "bot({skill: true})": "skill: true is not",
        "bot({random: 0.5})": "random: Give a function like Math.random, not 0.5.",
        "bot({random: 0.5, open: []})": "random: Give a function",
        "bot({random: () => 1})": "random: It must return a number that is at least 0 and less",
        "bot({random: () => -0.1})": "random: It must return",
        "bot({random: () => NaN})": "random: It must return",
        "bot({random: () => null})": "random: It must return",
        "bot({seed: 7})": "seed: It is not a parameter here.",
        "bot({roll: 0})": "roll: 0 is not",
        "bot({dice: [1, 2]})": "dice: That throw cannot be made here",
        "table.moves({...query, roll: 7})": "roll: That throw cannot be made here",
        "table.moves({open: [1]})": "roll: Give the throw",
    }
    for shown, start in zip(coached(*refusals), refusals.values(), strict=True):
        assert shown.startswith(f"QuestionError: {start}")


def test_changing_an_answer_leaves_the_table_alone(coached):
    changes = ["bot().choices[0].tiles.pop()", "table.moves(query)[1].tiles.pop()"]
    shown = coached(*changes, "table.moves(query).map((move) => move.tiles)")
    assert shown == ["3", "2", "[[3],[1,2]]"]


def test_a_download_from_before_the_house_rules_still_works(node, get):
    download = get("/variants/6-high_shut-thai-sum/table.json")
    old = {name: download[name] for name in ("format_version", "variant", "objective", "positions")}
    for entry in old["positions"]:
        del entry["dice_counts"]
    query = {"open": [2, 5], "dice": [5, 3]}
    script = f"console.log(new shutbox.Table({json.dumps(old)}).bestMove({query}).tiles)"
    assert node(script) == "[ 5 ]\n"


@pytest.mark.parametrize("variant", sampled([variant for variant, _ in WHOLE_TABLES], 3))
def test_a_download_without_dice_counts_is_given_the_same(node, server, variant):
    script = f"""
        const reply = await fetch("{table_url(server, variant)}");
        const {{ board, start, ...old }} = await reply.json();
        const given = old.positions.map((entry) => entry.dice_counts);
        for (const entry of old.positions) delete entry.dice_counts;
        const table = new shutbox.Table(old);
        const odds = ({{ open, back_open }}) => table.odds({{ open, back_open }});
        const counts = old.positions.map((entry) => odds(entry).dice_counts);
        console.log(JSON.stringify([[board, start, given], [table.board, table.start, counts]]));
    """
    downloaded, worked_out = json.loads(node(script))
    assert worked_out == downloaded


def test_a_download_from_before_the_codes_still_has_reasons(node, get):
    old = get("/variants/3-never-any-sum/table.json?explain=true")
    for entry in old["positions"]:
        entry.pop("reason_codes", None)
    move = f"new shutbox.Table({json.dumps(old)}).bestMove({{open: 'all', roll: 3}})"
    names = node(f"console.log(Object.keys({move}).join(' '))").split()
    assert [name for name in names if "reason" in name] == ["reason"]


def test_the_types_have_every_code_that_a_move_can_have():
    types = (ROOT / "service/static/shutbox.d.ts").read_text()
    declared = re.findall(r'"(\w+)"', re.search(r"type ReasonCode =[^;]+", types)[0])
    assert set(declared) == set(get_args(ReasonCode)) - {"box_shut", "no_move"}


def test_the_types_have_every_power_up():
    types = (ROOT / "service/static/shutbox.d.ts").read_text()
    assert re.findall(r'"(\w+)"', re.search(r"type PowerUp =[^;]+", types)[0]) == [*KINDS]


def test_the_package_has_the_projects_version():
    assert json.loads((ROOT / "package.json").read_text())["version"] == shutbox.__version__


def open_example(tab, static_site, download):
    """In a folder of its own, so that the tab has no other table for that address in its cache."""
    url, site = static_site
    folder = Path(tempfile.mkdtemp(dir=site))
    shutil.copy(ROOT / "examples/play.html", folder)
    if download:
        (folder / "table.json").write_bytes(download)
    tab.goto(f"{url}/{folder.name}/play.html")
    return tab.get_by_role("status")


@pytest.mark.parametrize("variant", [exhaustive(CLASSIC), TWO_ROWS, exhaustive("odd_dice")])
def test_the_example_page_plays_a_faultless_turn(
    tab, static_site, operators_server, operators_box, variant
):
    download, box = operators_server.request(f"/variants/{variant}/table.json"), operators_box
    hint = open_example(tab, static_site, download.body)
    steps = []
    while not steps or tab.locator("#throw").is_enabled():
        tab.click("#throw")
        dice = re.findall(r"\d+", hint.inner_text().partition(":")[0])
        steps.append({"dice": dice, "tiles": tab.locator("#front .hinted").all_inner_texts()})
        if back_tiles := tab.locator("#back .hinted").all_inner_texts():
            steps[-1]["back_tiles"] = back_tiles
        if tab.locator("#follow").is_enabled():
            tab.click("#follow")
    review = box.review(variant=variant, steps=steps)
    assert len(steps) > 2
    assert review["total_loss"] == 0
    score = review["final_score"]
    expect(hint).to_contain_text(f"You score {score}." if score else "The box is shut!")


def finish_turn(tab):
    while (button := tab.locator("#throw:enabled, #follow:enabled")).count():
        button.click()


def as_step(line):
    """From the page's "It threw 3, 4: shut 2, back 5."."""
    thrown, _, shut = line.partition(":")
    step = {"dice": re.findall(r"\d+", thrown), "tiles": re.findall(r"(?<!back) (\d+)", shut)}
    back_tiles = re.findall(r"back\s(\d+)", shut)
    return step | ({"back_tiles": back_tiles} if back_tiles else {})


@pytest.mark.parametrize(
    ("variant", "skill"),
    [(CLASSIC, "Easy"), exhaustive((TWO_ROWS, "Perfect")), exhaustive(("odd_dice", "Perfect"))],
)
def test_the_example_page_has_reasons_and_an_opponent(
    tab, static_site, operators_server, operators_box, variant, skill
):
    download = operators_server.request(f"/variants/{variant}/table.json?{IN_FULL}")
    hint, box = open_example(tab, static_site, download.body), operators_box
    tab.click("#throw")
    start = {"open": "all"} | ({"back_open": "all"} if variant == TWO_ROWS else {})
    dice = as_step(hint.inner_text())["dice"]
    reason = box.best_move(variant=variant, **start, dice=dice, explain=True)["reason"]
    expect(tab.locator("#reason")).to_have_text(reason)
    expect(tab.locator("#pass")).to_be_disabled()

    finish_turn(tab)
    yours = int(re.search(r"score (\d+)|$", hint.inner_text())[1] or 0)
    tab.get_by_label("Skill").select_option(label=skill)
    tab.click("#pass")
    steps = [*map(as_step, tab.locator("#steps li").all_inner_texts())]
    review = box.review(variant=variant, steps=steps)
    assert (review["total_loss"] == 0) == (skill == "Perfect")
    its = review["final_score"]
    result = f"It scores {its} to your {yours}: you {'win' if yours < its else 'lose'}."
    tie = f"You both score {its}: a tie."
    expect(tab.locator("#result")).to_have_text(tie if its == yours else result)
    expect(tab.locator("#pass")).to_be_disabled()

    tab.click("#restart")
    expect(tab.locator("#steps li")).to_have_count(0)


@pytest.fixture
def example(tab, static_site, client):
    """Opens the example page with a game's table, and gives its hint."""

    def open_game(variant, options=IN_FULL):
        download = client.get(f"/variants/{variant}/table.json?{options}")
        hint = open_example(tab, static_site, download.data)
        expect(hint).to_contain_text("Throw")  # so the table has loaded
        return hint

    return open_game


def throw(tab, *faces, sides=6):
    numbers = [(face - 0.5) / sides for face in faces]
    tab.evaluate("numbers => { Math.random = () => numbers.shift() }", numbers)
    tab.click("#throw")


def tap(tab, *buttons):
    """A number is a front tile. As with a finger, a button that is switched off is tapped too."""
    for button in buttons:
        tab.click(f"#front-{button}" if isinstance(button, int) else f"#{button}", force=True)


def ids(tab, selector):
    return set(tab.locator(selector).evaluate_all("all => all.map((each) => each.id)"))


def front(*tiles):
    return {f"front-{tile}" for tile in tiles}


def test_the_example_page_plays_only_a_move_of_the_throw_in_hand(tab, example, box):
    hint = example(CLASSIC)
    tap(tab, 9)
    throw(tab, 4, 1)
    tap(tab, 9, 2, 4, 5, "throw")
    assert ids(tab, DOWN) == front(2)
    assert ids(tab, ALLOWED) == front(2, 3)

    tap(tab, 2)
    assert ids(tab, DOWN) == set()
    tap(tab, 4, 1, 1, 5)
    expect(hint).to_have_text("Throw 2 dice.")
    expect(tab.locator("#odds")).to_contain_text(f"{box.odds(shut=[1, 4])['shut_probability']:.2%}")

    throw(tab, 4, 1)
    tap(tab, 1, 4)
    assert ids(tab, DOWN) == front(1, 4)
    assert ids(tab, ALLOWED) == front(2, 3, 5)


def test_the_example_page_keeps_a_partly_tapped_hint_for_a_keyboard(tab, example):
    hint = example(CLASSIC)
    throw(tab, 6, 6)
    expect(tab.locator("#follow")).to_be_focused()
    words, hinted = hint.inner_text(), ids(tab, ".hinted")
    first, second = hinted
    tab.press(f"#{first}", "Enter")
    expect(tab.locator(f"#{first}")).to_be_focused()
    expect(hint).to_contain_text(f"{words} That is the hint. Finish your move")
    expect(tab.locator("#throw")).to_be_disabled()
    assert ids(tab, ".hinted") == hinted

    tab.press(f"#{second}", "Space")
    expect(tab.locator("#throw")).to_be_focused()
    assert ids(tab, DOWN) == hinted


def test_the_example_page_waits_when_a_move_is_part_of_another(tab, example):
    hint = example("6-never-any-sum-add_subtract")
    throw(tab, 4, 1)
    tap(tab, 3)
    expect(hint).to_contain_text("Your move is whole")
    tap(tab, 2)
    expect(hint).to_have_text("Throw 2 dice.")

    tap(tab, "restart")
    throw(tab, 4, 1)
    tap(tab, 3)
    throw(tab, 1, 1)
    assert (ids(tab, DOWN), ids(tab, ALLOWED)) == (front(3), front(2))


def test_the_example_page_plays_both_rows(tab, example):
    example(TWO_ROWS)
    throw(tab, 2, 3)
    tap(tab, "back-5", 5)
    assert ids(tab, DOWN) == front(5)
    throw(tab, 1, 2)
    tap(tab, "back-1", 2)
    assert ids(tab, DOWN) == front(5, 2) | {"back-1"}
    expect(tab.locator("#throw")).to_be_enabled()


def test_the_example_page_spends_power_ups(tab, example):
    hint, held = example(POWERED), tab.locator("#held button")
    expect(held).to_have_text(["life ×2", "nudge ×1", "wild ×1"])
    throw(tab, 4, 4, sides=4)
    assert ids(tab, ALLOWED) == {"life", "wild"}
    tap(tab, "wild", "wild", 3)
    assert ids(tab, DOWN) == set()
    tap(tab, "wild", 3)
    throw(tab, 4, sides=4)
    tap(tab, "wild", "life")
    throw(tab, 4, sides=4)
    tap(tab, "nudge", 1, 2)
    expect(hint).to_have_text("The box is shut!")
    expect(held).to_have_text(["life ×1", "nudge ×0", "wild ×0"])

    tab.evaluate("Math.random = () => 0.99")
    tab.click("#pass")
    expect(tab.locator("#steps")).to_contain_text("use a wild and shut")


def test_the_example_page_gives_the_figure_of_the_move_being_tapped(tab, example, box):
    example(CLASSIC)
    throw(tab, 4, 1)
    tap(tab, 2)
    chance = box.odds(shut=[2, 3])["shut_probability"]
    expect(tab.locator("#odds")).to_contain_text(f"{chance:.2%}")


def test_the_example_page_keeps_a_lost_turn_as_it_ended(tab, example):
    hint = example(CLASSIC, options="")
    throw(tab, 1, 1)
    tap(tab, 2)
    throw(tab, 1, 1)
    tap(tab, 9, 2, "throw")
    expect(hint).to_have_text("You threw 1, 1: no move. You score 43.")
    expect(tab.locator("#odds")).to_have_text("Your turn is over.")
    tab.click("#restart")
    assert ids(tab, DOWN) == set()


def test_the_example_page_names_the_options_that_its_table_lacks(tab, static_site, client):
    open_example(tab, static_site, client.get(f"/variants/{CLASSIC}/table.json").data)
    expect(tab.locator("#result")).to_contain_text("make the table with --ranked")
    tab.click("#throw")
    assert ids(tab, ALLOWED) == ids(tab, ".hinted")
    expect(tab.locator("#reason")).to_contain_text("make the table with --explain")
    finish_turn(tab)
    expect(tab.locator("#pass")).to_be_disabled()


def test_the_example_page_keeps_tiles_outside_the_start_down(tab, static_site, client):
    open_example(tab, static_site, client.get("/variants/three_down/table.json").data)
    expect(tab.locator("#front [aria-pressed=true]:disabled")).to_have_text(["1", "2", "3"])


def test_the_example_script_reads_a_custom_game(program, operators_server, operators_box, tmp_path):
    table = tmp_path / "table.json"
    table.write_bytes(operators_server.request("/variants/odd_dice/table.json").body)

    def shown(tiles, dice):
        command = [program("node"), ROOT / "examples/offline_hints.mjs", table, tiles, dice]
        result = subprocess.run(command, capture_output=True, text=True)
        return (result.stdout + result.stderr).strip()

    for tiles, dice in [("7,1,2,4,5", "4,1,2"), ("2,4,5", "4"), ("2,4,5", "3,2,3")]:
        [tile] = operators_box.best_move(variant="odd_dice", open=tiles, dice=dice)["best"]["tiles"]
        assert shown(tiles, dice) == f"Shut {tile}."
    assert shown("5", "1") == "No move."
    assert shown("2,4", "2,2") == "The number of dice must be 1 or 3."
    assert shown("3", "3") == "Give some of 1,2,4,5,7, once each."


def test_the_example_page_says_how_to_make_its_table(tab, static_site):
    expect(open_example(tab, static_site, None)).to_contain_text("404. Make one: shutbox table")
