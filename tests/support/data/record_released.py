"""Records released/COMMIT.json.gz: a seeded sample of what a release does.

    PYTHONPATH=A_CHECKOUT_OF_IT python tests/support/data/record_released.py COMMIT ITS_TABLES

test_released.py observes today's product with the same functions. To add a release, subclass the
latest asker with questions about what is new, list it in `RELEASES`, and record it.
"""

import base64
import csv
import gzip
import hashlib
import io
import json
import random
import re
import shlex
import subprocess
import sys
from contextlib import chdir
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import numpy as np
from click.testing import CliRunner

import service
import shutbox

SAMPLES = Path(__file__).with_name("released")
ONE_DIE = ["high_shut", "high_shut_forced", "low_total", "low_total_forced", "any_time", "never"]
MOVES = ["any", "max_two", "match_dice", "thai"]
SCORING = ["sum", "digital", "count"]
STRATEGIES = ["shut", "score", "fewest_tiles", "highest_tile", "lowest_tiles", "most_tiles"]
# What `shutbox.answers` and `shutbox.parameters` hold only to define their types with.
NOT_PROMISED = {"AnyMove", "Callable", "Fraction", "Generic", "Iterable", "Literal", "Mapping"}
NOT_PROMISED |= {"NotRequired", "Required", "Sequence", "Set", "TypeAlias", "TypedDict", "TypeVar"}


def fingerprints(columns):
    """Whole tables are too large to keep, so each column leaves a checksum."""
    return {
        name: hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]
        for name, cells in columns.items()
    }


def of_csv(content):
    header, *rows = csv.reader(io.StringIO(content.decode()))
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    return {"header": dict(enumerate(header)), "columns": fingerprints(columns)}


def of_npz(content):
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        types = {name: array.dtype.str for name, array in archive.items()}
        arrays = {name: array.tolist() for name, array in archive.items()}
    return {"types": types, "arrays": fingerprints(arrays)}


def of_json(content):
    answer = json.loads(content)
    for name in answer.keys() & {"positions", "variants"}:
        rows = answer[name]
        answer[name] = fingerprints({field: [row[field] for row in rows] for field in rows[0]})
    for result in answer.get("results", []):
        if "error" in result:
            result["error"] = {"status": result["error"]["status"]}
    return answer


def body_of(path, response):
    if path.partition("?")[0] in ("/", "/docs", "/metrics", "/openapi.yaml", "/openapi.json"):
        return {}
    if path.startswith("/static/"):
        return {}
    if path == "/health":
        answer = response.json
        return {"status": answer["status"], "has": dict.fromkeys([*answer, *answer["tables"]])}
    readers = {"text/csv": of_csv, "application/octet-stream": of_npz}
    return readers.get(response.mimetype, of_json)(response.data)


def over_http(client, path, body=None):
    sent = {"data": body, "content_type": "text/csv"} if isinstance(body, str) else {"json": body}
    response = client.get(path) if body is None else client.post(path, **sent)
    seen = {"status": response.status_code, "type": response.content_type}
    if response.status_code == 200:
        seen["body"] = body_of(path, response)
        seen["saved_as"] = response.headers.get("Content-Disposition")
    return json.loads(json.dumps(seen))


# A sample holds {"function": NAME} in place of one of these.
FUNCTIONS = {
    "prize": lambda tiles: 5 * (not tiles) - 0.1 * (3 in tiles),
    "prize of two rows": lambda front, back: -2 * len(front) - len(back),
    "by the total": lambda tiles, roll: [1, 2] if roll == 3 and {1, 2} <= {*tiles} else None,
    "by the faces": lambda tiles, dice: [dice[0]] if dice[0] in tiles else None,
    "illegal": lambda tiles, roll: [9],
    "two dice": lambda tiles: 2,
}


def in_python(box, method, query):
    """The answer or the refusal, with the types that JSON would lose spelled out."""

    def spelled(value):
        if isinstance(value, dict):
            return {name: spelled(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [*map(spelled, value)]
        if isinstance(value, shutbox.QuestionError):
            return [type(value).__name__, value.faults[0].parameter]
        return repr(value) if isinstance(value, tuple | Fraction) else value

    functions = {
        name: FUNCTIONS[value["function"]]
        for name, value in query.items()
        if isinstance(value, dict) and "function" in value
    }
    try:
        return spelled(getattr(box, method)(**query | functions))
    except shutbox.QuestionError as error:
        return spelled(error)


def run_shutbox(tables, line, given=None):
    """In this process, since starting one for each line would take a minute."""
    from shutbox.command.main import main  # the first release has none

    settings = {"SHUTBOX_TABLES": str(tables)}
    return CliRunner().invoke(main, shlex.split(line), given, settings, catch_exceptions=False)


def in_a_shell(tables, line, given=None):
    """What a script can rely on. `given` is on standard input, and in the file body.json."""
    with TemporaryDirectory() as folder, chdir(folder):
        Path("body.json").write_text(given or "")
        result = run_shutbox(tables, line, given)
        written = {path.name: path.read_bytes() for path in Path().glob("out.*")}
    seen = {"status": result.exit_code, "prints": bool(result.stdout_bytes), "files": [*written]}
    if result.exit_code:
        seen["says_why"] = bool(result.stderr)
    elif "--json" in line or line.startswith("table"):
        content = b"".join(written.values()) or result.stdout_bytes
        seen["body"] = {b"{": of_json, b"P": of_npz}.get(content[:1], of_csv)(content)
    return json.loads(json.dumps(seen))


def subcommands(tables):
    """The options of each, as its help lists them."""

    def options(name):
        text = help_of(name).partition("Options:")[2]
        listed = re.findall(r"^  (?:(-\w), )?(--[a-z-]+)", text, re.MULTILINE)
        return dict.fromkeys(option for pair in listed for option in pair if option)

    def help_of(name):
        return run_shutbox(tables, f"{name} --help").stdout

    listing = help_of("").partition("Commands:")[2]
    return {
        name: options(name) for name in ["", *re.findall(r"^  ([a-z-]+)", listing, re.MULTILINE)]
    }


IN_NODE = """
import { readFileSync } from "node:fs";
import * as shutbox from "shutbox";

const named = (names) => Object.fromEntries(names.map((name) => [name, null]));
const refusal = (error) => ({
  name: error.name,
  parameter: error.parameter,
  is: named(Object.keys(shutbox).filter((name) => error instanceof shutbox[name])),
});
const answer = (table, [method, query]) => {
  try {
    return table[method](query);
  } catch (error) {
    return refusal(error);
  }
};
const use = ([download, calls]) =>
  shutbox.Table.load(`data:,${encodeURIComponent(JSON.stringify(download))}`).then((table) => ({
    members: { ...new shutbox.Table(download) },
    answers: calls.map((call) => answer(table, call)),
  }), refusal);

const tables = await Promise.all(JSON.parse(readFileSync(0, "utf8")).map(use));
console.log(JSON.stringify({ exports: named(Object.keys(shutbox)), tables }));
"""


def in_node(jobs, node="node"):
    """The module's exports, and what it makes of each (download, calls)."""
    command, root = [node, "--input-type=module", "-e", IN_NODE], Path(service.__file__).parents[1]
    return json.loads(subprocess.check_output(command, input=json.dumps(jobs).encode(), cwd=root))


def table_folder(folder):
    """The format, and each table's arrays in brief: built tables are too large to keep."""

    def brief(array):
        if array.dtype.kind == "f":  # the last bits depend on the processor
            content = float(array.ravel() @ np.cos(np.arange(array.size)))
        else:
            content = hashlib.sha256(array.tobytes()).hexdigest()[:16]
        return [array.dtype.str, list(array.shape), content]

    def arrays(name):
        with np.load(Path(folder, name), allow_pickle=False) as archive:
            return [[name, *brief(archive[name])] for name in sorted(archive)]

    manifest = json.loads(Path(folder, "manifest.json").read_bytes())
    tables = {name.partition(".")[0]: arrays(name) for name in manifest["files"]}
    return {"format_version": manifest["format_version"], "tables": tables}


def game_files(variant):
    """What `shutbox-precompute --variant` writes, in base 64."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-Pm", "precompute", "--variant", variant, "--tables", folder]
        subprocess.run(command, check=True)
        paths = sorted(Path(folder).glob("game-*"))
        return {path.name: base64.b64encode(path.read_bytes()).decode() for path in paths}


def flags(command):
    program = Path(sys.executable).with_name(command)
    text = subprocess.run([program, "--help"], capture_output=True, text=True, check=True).stdout
    return dict.fromkeys(re.findall(r"--[a-z-]+|SHUTBOX_[A-Z_]+", text))


def names():
    def public(holder):
        return {name: value for name, value in vars(holder).items() if not name.startswith("_")}

    def keys(module):
        return {
            name: {
                "required": sorted(getattr(value, "__required_keys__", [])),
                "optional": sorted(getattr(value, "__optional_keys__", [])),
            }
            for name, value in public(module).items()
            if name not in NOT_PROMISED
        }

    errors = [getattr(shutbox, name) for name in shutbox.__all__ if name.endswith("Error")]
    return {
        "package": {
            "all": dict.fromkeys(shutbox.__all__),
            "methods": dict.fromkeys(name for name in dir(shutbox.Tablebase) if name[0] != "_"),
            "bases": {e.__name__: dict.fromkeys(b.__name__ for b in e.__mro__) for e in errors},
            "fault": list(shutbox.Fault._fields[:2]),
        },
        "answers": keys(shutbox.answers),
        "parameters": keys(shutbox.parameters),
    }


def as_text(value):
    if isinstance(value, list):
        return ("/" if value and isinstance(value[0], list) else ",").join(map(as_text, value))
    return str(value)


def get(path, query):
    return [f"{path}?{urlencode({name: as_text(query[name]) for name in query}, safe=',')}"]


class First:
    """Random questions. Most have an answer, and the others record a refusal."""

    DOWNLOADS = (
        "/variants/4-high_shut-any-sum/table.json?exact=true",
        "/variants/5-low_total_forced-thai-digital/table.json?objective=score",
    )

    def __init__(self, box):
        self.box, self.random = box, random.Random(1)

    def pick(self, *choices):
        return self.random.choice(choices)

    def maybe(self, **query):
        return query if self.random.random() < 0.5 else {}

    def rules(self, common=False):
        size = self.pick(9, 10, 12) if common else self.pick(9, 12, self.random.randint(1, 12))
        if common and self.random.random() < 0.7:
            return [size, self.pick("high_shut", "low_total", "never"), "any", "sum"]
        return [size, self.pick(*ONE_DIE), self.pick(*MOVES), self.pick(*SCORING)]

    def variant(self):
        return "-".join(map(str, self.rules()))

    def position(self, common=False):
        rules, share = self.rules(common), self.pick(0.3, 0.6, 0.8, 1)
        tiles = [tile for tile in range(1, rules[0] + 1) if self.random.random() < share]
        choices = dict(zip(("board", "one_die", "moves", "scoring"), rules, strict=True))
        named = self.pick(choices, {"variant": "-".join(map(str, rules))})
        return named | {self.pick("open", "open", "open", "shut"): tiles}

    def throw(self):
        dice = [self.random.randint(1, 6) for _ in range(self.pick(1, *[2] * 7))]
        return self.pick({"roll": sum(dice)}, *[{"dice": dice}] * 4)

    def aim(self):
        target = {"target": self.pick(0, 2, 7, 20, 159)}
        aim = self.pick({}, {"objective": "shut"}, {"objective": "score"}, target)
        return aim | self.maybe(exact=True)

    def hint(self):
        return self.position() | self.throw() | self.aim()

    def review(self):
        start = self.box.odds(**self.position())
        asked, steps = {"variant": start["variant"], "open": start["open"]}, []
        here = start
        while here["open"] and self.random.random() < 0.9:
            count = self.pick(*here["throws"])["dice_count"]
            dice = [self.random.randint(1, 6) for _ in range(count)]
            moves = self.box.legal_moves(**asked | {"open": here["open"]}, dice=dice)["moves"]
            move = self.pick(*moves or [{"tiles": (), "leaves": ()}])
            steps.append({"dice": dice, "tiles": move["tiles"]})
            here = self.box.odds(**asked | {"open": move["leaves"]})
        return asked | self.aim() | {"steps": steps}

    def numbers(self, count, most):
        return [self.random.randint(1, most) for _ in range(count)]

    def contest(self, route):
        players = self.pick(2, 2, 2, 3, 4, 7)
        seats = {"totals": self.numbers(players, 30), "seat": self.random.randint(1, players)}
        length = self.pick(*({"rounds_left": n} for n in (1, 3, 12)), {"until": 50})
        standing = {
            "round": {
                "players": players,
                "scores": self.numbers(self.random.randrange(players), 20),
                "shut_box": self.pick("wins", "scores_zero", "wins_double"),
            },
            "match": seats | length | self.maybe(shut_box="wins"),
            "knockout": seats | self.maybe(limit=self.pick(31, 60)) | self.maybe(out="passes"),
            "long-game": {"role": self.pick("shutter", "opener")},
        }[route]
        return self.position(common=True) | self.maybe(**self.throw()) | standing

    def requests(self):
        for _ in range(60):
            yield get("/best-move", self.hint())
            yield get("/best-move", self.hint())
            selected = self.maybe(selected=self.numbers(1, 5))
            yield get("/legal-moves", self.position() | self.throw() | selected)
            throw = self.maybe(**self.throw())
            yield get("/strategies", self.position() | throw | self.maybe(exact=True))
        for _ in range(40):
            yield ["/review", self.review()]
            for route in ("round", "match", "knockout", "long-game"):
                yield get(f"/contests/{route}", self.contest(route))
        for _ in range(30):
            yield get("/odds", self.position() | self.aim())
            play = self.pick(self.aim(), {"strategy": self.pick(*STRATEGIES)})
            yield get("/score-distribution", self.position() | play | self.maybe(format="csv"))
        for _ in range(8):
            yield ["/best-moves", {"queries": [self.hint() for _ in range(6)]}]
            yield get(f"/variants/{self.variant()}", self.maybe(exact=True))
            aim = self.maybe(objective="score")
            yield get(f"/variants/{self.variant()}/table.json", aim | self.maybe(exact=True))
            yield get(f"/variants/{self.variant()}/table.csv", aim)
            yield get(f"/variants/{self.variant()}/table.npz", aim)
        yield from ([path] for path in PATHS.split())
        yield from BODIES

    def calls(self):
        """One for each method."""
        start, thrown = {"open": [1, 2, 5, 9], "exact": True}, {"open": [1, 3, 4], "dice": [3, 1]}
        steps = [{"dice": [5, 4], "tiles": [9]}, {"roll": 12, "tiles": []}]
        return {
            "best_move": start | thrown,
            "best_moves": {"queries": [thrown, {"open": [11], "roll": 2}, {"opne": "all"}]},
            "legal_moves": thrown,
            "odds": start | {"target": 3},
            "score_distribution": start,
            "strategies": start | thrown,
            "review": start | {"steps": steps},
            "variants": {"board": 3, "moves": "thai", "scoring": "sum"},
            "variant": {"variant": "9-never-any-sum", "exact": True},
            "table": {"variant": "3-any_time-thai-sum", "exact": True},
            "round": thrown,
            "match": thrown | {"totals": [3, 8], "until": 30},
            "knockout": thrown | {"totals": [3, 8]},
            "long_game": thrown,
        }.items()

    def further(self, tables, downloads):
        """What there is to record beside HTTP and Python."""
        return {}


PATHS = """
    / /docs /health /metrics /openapi.yaml /openapi.json /variants /variants?exact=true
    /variants?format=csv /variants?board=3&moves=thai&exact=true&format=csv
    /nowhere /review /best-moves /variants/13-never-any-sum /variants/9-never-any-sum/table.xml
    /variants/9-never-any-sum/table.csv?objective=target /variants?board=13 /health?verbose=1
    /odds /odds?open=1&shut=2 /odds?open=1,1 /odds?open=11 /odds?open=13 /odds?open=159
    /odds?open=0,1,2 /odds?open=all&board=13 /odds?open=all&board=0 /odds?open=all&roll=9
    /odds?open=all&scorring=sum /odds?open=all&moves=some /odds?open=all&objective=target
    /odds?open=all&objective=score&target=3 /odds?open=all&target=1,000 /odds?open=all&exact=
    /odds?open=all&variant=9-never-any-sum&board=12 /odds?open=all&variant=9-never
    /best-move?open=all /best-move?open=all&roll=13 /best-move?open=all&roll=0
    /best-move?open=all&roll=7&roll=8 /best-move?open=all&dice=7,1 /best-move?open=all&dice=1,2,3
    /best-move?open=all&roll=9&dice=4,4 /legal-moves?open=1,2&roll=3&selected=4
    /score-distribution?open=all&strategy=most_tiles&objective=score
    /score-distribution?open=all&strategy=best /strategies?open=all&objective=score
    /contests/round?open=all&players=13 /contests/round?open=all&scores=3,4
    /contests/round?open=all&scores=0 /contests/match?open=all /contests/match?open=all&totals=0,0
    /contests/match?open=all&totals=0,0&until=9&rounds_left=1
    /contests/match?open=all&totals=0,0&rounds_left=21 /contests/knockout?open=all&totals=0,0&seat=3
    /contests/knockout?open=all&totals=45,0 /contests/knockout?open=all&totals=0,0&limit=201
    /contests/long-game?open=all&board=8 /contests/long-game?open=all&role=keeper
"""
BODIES = [
    ["/best-move", {}],
    ["/best-moves", {}],
    ["/best-moves", []],
    ["/best-moves", {"queries": []}],
    ["/best-moves", {"queries": [{}] * 1001}],
    ["/best-moves", {"queries": [7, {"open": {"1": True}, "roll": 1}]}],
    ["/review", {}],
    ["/review", {"steps": [{"roll": 9}]}],
    ["/review", {"steps": [{"roll": 9, "tiles": [8]}]}],
    ["/review", {"steps": [{"roll": 9, "tiles": []}]}],
    ["/review", {"steps": [{"roll": 9, "tiles": [9]}] * 21}],
    ["/review", {"open": [9], "steps": [{"roll": 9, "tiles": [9]}] * 2}],
    ["/review", {"open": [4], "steps": [{"roll": 4, "tiles": [4]}]}],
    ["/review", {"open": [4], "steps": [{"roll": 4, "dice_count": 3, "tiles": [4]}]}],
]


class Second(First):
    """House rules, payouts, bots, policies, more contests, the command and the module."""

    DOWNLOADS = (
        "/variants/5-high_shut_forced-any-sum-3d3/table.json?exact=true",
        "/variants/4-any_time-any-count-2d4-add_multiply/table.json?objective=score",
        "/variants/3-low_total-any-front_double-limit3-2rows/table.json",
    )
    POSTED = ("best_moves", "review", "evaluate", "contest_review")
    CONTESTS = ("round", "match", "knockout", "series", "long_game", "race", "duel", "high_rollers")

    def game(self, rows=None):
        """Small, so that it is solved at once. Its rules go together."""
        rows, dice_set = rows or self.pick(1, 1, 2), self.pick("2d6", "2d4", "2d3", "3d3", "1d8")
        rules = {
            "board": self.pick(4, 5, 6) if rows == 1 else self.pick(2, 3, 4),
            "rows": rows,
            "dice_set": dice_set,
            "one_die": self.pick(*ONE_DIE),
            "moves": self.pick("any", "any", "max_two"),
            "scoring": self.pick("sum", "count", "sum" if rows == 1 else "front_double"),
        }
        if dice_set.startswith("2"):
            operations = self.random.sample(["add", "subtract", "multiply", "divide"], 2)
            faces = {"moves": self.pick("either_or_both", *MOVES)} if rows == 1 else {}
            rules |= self.pick({}, {"operations": operations}, faces)
        rules |= self.maybe(one_die_limit=self.pick(1, 3, 5))
        return self.pick(rules, {"variant": self.box.variant(**rules)["id"]})

    def row(self, tiles, board, prefix=""):
        """In any of its spellings."""
        every = range(1, board + 1)
        name, value = self.pick(
            ("open", list(tiles)),
            ("shut", [tile for tile in every if tile not in tiles]),
            ("mask", sum(1 << tile - 1 for tile in tiles)),
            ("open", [int(tile in tiles) for tile in every]),
            ("open", [tile * (tile in tiles) for tile in every]),
            ("shut", [tile not in tiles for tile in every]),
        )
        return {prefix + name: "none" if value == [] else value}

    def somewhere(self, game):
        """A position in which tiles are left, as a table lists it."""
        positions = self.box.table(**game)["positions"][1:]
        return max(self.random.choices(positions, k=2), key=lambda entry: entry["score"])

    def spelled(self, game, entry):
        board = self.box.variant(**game)["board"]
        back = self.row(entry["back_open"], board, "back_") if "back_open" in entry else {}
        return self.row(entry["open"], board) | back

    def thrown(self, asked):
        """A throw that the rules allow."""
        throws = self.pick(*self.box.odds(**asked)["throws"])
        sides = int(self.box.variant(variant=self.id(asked))["dice_set"][2:])
        return {"dice": self.numbers(throws["dice_count"], sides)}

    def id(self, asked):
        return self.box.odds(**asked)["variant"]

    def place(self, rows=None):
        game = self.game(rows)
        return game | self.spelled(game, self.somewhere(game))

    def moment(self, rows=None, thrown=0.8):
        """Most have a throw, since an answer without one is long."""
        asked = self.place(rows)
        return asked | (self.thrown(asked) if self.random.random() < thrown else {})

    def goal(self):
        payouts = {"payouts": self.pick("0:10,1-4:2", "0:2.5,3-9:-0.125", "1:1")}
        return self.pick({}, {"objective": "score"}, {"target": self.pick(1, 3)}, payouts)

    def steps(self, asked):
        """A whole turn of careless play."""
        steps, variant = [], self.id(asked)
        while True:
            throw = self.thrown(asked)
            move = self.pick(*self.box.legal_moves(**asked, **throw)["moves"] or [{"tiles": ()}])
            steps.append(throw | {name: move[name] for name in move if name.endswith("tiles")})
            left = {name.replace("leaves", "open"): move[name] for name in move if "leaves" in name}
            if not any(left.values()):
                return steps
            asked = {"variant": variant} | left

    def policy(self):
        """A few entries of a download that plays for another aim."""
        game = self.game()
        entries = self.box.table(**game, objective="score")["positions"]
        positions = self.maybe(positions=self.random.sample(entries, 5))
        otherwise = {"otherwise": self.pick(*STRATEGIES[2:]), "max_mistakes": self.pick(0, 2, 4)}
        return game | positions | otherwise | self.goal() | self.maybe(exact=True)

    def terms(self, contest):
        players = self.pick(2, 2, 3)
        totals = {"totals": self.numbers(players, 5), "seat": self.random.randint(1, players)}
        scores = self.maybe(scores=self.numbers(players - 1, 2))
        shut_box = self.maybe(shut_box=self.pick("wins", "scores_zero"))
        wins = [won - 1 for won in self.numbers(players, 2)]
        return {
            "round": {"players": players} | scores | shut_box | self.maybe(shut_box="wins_double"),
            "match": totals | self.pick({"rounds_left": 2}, {"until": 9}) | shut_box,
            "knockout": totals | {"limit": self.pick(6, 9)} | self.maybe(out="passes"),
            "series": {"wins": wins, "wins_needed": self.pick(2, 3)} | scores | shut_box,
        }[contest]

    def played_contest(self):
        contest, asked = self.pick(*self.CONTESTS[:4]), self.place()
        back = {"back_open": "all"} if self.id(asked).endswith("2rows") else {}
        start = {"variant": self.id(asked), "open": "all"} | back
        turns = [{"steps": self.steps(each)} for each in (asked, start)[: self.pick(1, 2, 2)]]
        return asked | self.terms(contest) | {"contest": contest, "turns": turns}

    def race(self):
        rivals = {"rivals": [self.random.sample(range(1, 5), 2) for _ in range(self.pick(1, 1, 2))]}
        stuck = self.pick({}, {"stuck": "out"}, {"stuck": "out", "scores": [2]})
        return self.moment(rows=1) | rivals | stuck

    def high_rollers(self):
        players = self.pick(1, 2, 2)
        markers = self.maybe(markers=[count - 1 for count in self.numbers(players, 3)])
        asked = self.row(sorted(self.random.sample(range(1, 10), 5)), 9) | {"players": players}
        dice = self.pick({}, *[{"dice": self.numbers(2, 6)}] * 3)
        return asked | markers | dice | self.maybe(question_probability=0.75)

    def questions(self):
        """One of each kind, by the name of its method."""
        exact, reviewed = self.maybe(exact=True), self.place()
        yield "best_move", self.moment(thrown=1) | self.goal() | exact | self.maybe(explain=True)
        yield "best_moves", {"queries": [self.moment(thrown=0.8) | self.goal() for _ in range(2)]}
        selected = self.pick({}, {"selected": [1]}, {"back_selected": [2]})
        yield "legal_moves", self.moment(thrown=1) | selected
        yield "odds", self.place() | self.goal() | exact
        play = self.pick(self.goal(), {"strategy": self.pick(*STRATEGIES)})
        yield "score_distribution", self.place() | play | exact
        yield "strategies", self.moment() | exact
        yield "review", reviewed | self.goal() | exact | {"steps": self.steps(reviewed)}
        for _ in range(2):
            skill = {"skill": self.pick(0, 35, 80, 100)} | self.maybe(seed=self.pick(0, 7, 2**40))
            yield "bot", self.moment() | self.goal() | skill
        yield "evaluate", self.policy()
        for contest in self.CONTESTS[:4]:
            yield contest, self.moment() | self.terms(contest) | self.maybe(distribution=True)
        yield "race", self.race()
        yield "duel", self.moment()
        yield "high_rollers", self.high_rollers()
        yield "contest_review", self.played_contest()

    def requests(self):
        for _ in range(12):
            for method, query in self.questions():
                name = method.replace("_", "-").replace("contest-", "contests/")
                path = f"/contests/{name}" if method in self.CONTESTS else f"/{name}"
                yield [path, query] if method in self.POSTED else get(path, query)
        for _ in range(5):
            game = f"/variants/{self.box.variant(**self.game())['id']}"
            yield get(game, self.maybe(exact=True))
            for ending in ("json", "csv", "npz"):
                yield get(f"{game}/table.{ending}", self.maybe(objective="score"))
            yield [
                "/evaluate",
                self.box.table(**self.game(), objective="score") | {"objective": "shut"},
            ]
        yield from ([path] for path in SECOND_PATHS.split())
        yield from SECOND_BODIES

    def calls(self):
        def graded(policy, **query):
            functions = {"policy": {"function": policy}, "dice_policy": {"function": "two dice"}}
            return "evaluate", {"board": 4, "otherwise": "fewest_tiles"} | functions | query

        two_rows = {"board": 2, "rows": 2}
        both = two_rows | {"open": "all", "back_open": "all", "roll": 3}
        return [
            *self.questions(),
            ("games", {"exact": True}),
            ("variant", {"variant": "double_shutter"}),
            ("table", two_rows | {"exact": True}),
            ("long_game", {"open": "1-6", "roll": 7, "one_die_limit": 5}),
            ("best_move", {"open": "1-5", "roll": 5, "payouts": {"function": "prize"}}),
            ("best_move", both | {"payouts": {"function": "prize of two rows"}}),
            graded("by the total", exact=True),
            graded("by the faces", moves="thai", max_mistakes=3),
            graded("illegal"),
            ("bot", {"open": "all", "skill": 101}),
        ]

    def lines(self):
        """Each command line, with what it is given to read."""
        for method, query in [*self.questions(), *self.questions()]:
            words = [method.replace("_", "-"), "--json"]
            for name, value in query.items():
                is_json = name in ("queries", "steps", "positions", "turns")
                text = json.dumps(value) if is_json else as_text(value)
                words += [f"--{name.replace('_', '-')}", *[text] * (value is not True)]
            yield [shlex.join(words)]
            if method in self.POSTED:
                yield [f"{words[0]} {self.pick('-', 'body.json')} --json", json.dumps(query)]
        yield from ([line.strip()] for line in LINES.strip().splitlines())
        yield ["review - --objective score --json", '{"steps": [], "objective": "shut"}']
        yield ["review -", "{"]

    def module_calls(self, download):
        game = {"variant": download["variant"]}
        for _ in range(15):
            position = self.spelled(game, self.somewhere(game))
            yield ["odds", position]
            yield ["bestMove", position | self.thrown(game | position)]
            yield ["bestMove", position | self.throw()]
        for position in ({}, {"open": "1-2"}, {"open": [7]}, {"open": [1, 1]}, {"opne": "all"}):
            yield ["odds", position]

    def further(self, tables, downloads):
        calls = [[path, [*self.module_calls(download)]] for path, download in downloads.items()]
        jobs = [(downloads[path], each) for path, each in calls]
        return {
            "subcommands": subcommands(tables),
            "shell": [[line, in_a_shell(tables, *line)] for line in self.lines()],
            "module": {"calls": calls, "seen": in_node([*jobs, NO_TABLE])},
            "folder": table_folder(tables),
        }


NO_TABLE = [{"format_version": 1}, []]
SECOND_PATHS = """
    /games /games?exact=true /static/shutbox.js /static/shutbox.d.ts /variants/classroom
    /variants/twenty_twelve/table.npz /variants/thai/table.csv /variants/full_house?exact=true
    /best-move?variant=double_shutter&open=all&back_open=all&roll=9&explain=true
    /best-move?variant=classroom&open=1-3,9-11&dice=6,5 /best-move?variant=classroom&open=1&roll=3
    /best-move?variant=twenty_twelve&open=all&roll=20&exact=true
    /legal-moves?board=16&dice_set=3d6&open=1,2,15,16&roll=18
    /score-distribution?open=1-4&payouts=0:7,1-4:2&format=csv
    /contests/round?open=all&roll=8&players=3&distribution=true
    /contests/round?open=all&roll=8&moves=max_two&scoring=count
    /contests/match?open=all&roll=8&totals=3,8&rounds_left=2&distribution=true
    /contests/knockout?open=all&roll=8&totals=30,38&distribution=true
    /contests/series?open=all&roll=8&wins=1,0&wins_needed=3
    /contests/series?open=1-6&roll=7&wins=0,1&wins_needed=2&scores=3&shut_box=scores_zero
    /contests/series?open=all&roll=8&wins=1,0,2&wins_needed=3
    /contests/long-game?open=1-6&roll=7
    /contests/long-game?open=1,2&dice=4,3&role=opener&dice_set=2d8
    /contests/race?open=1-6&roll=8&rivals=7 /contests/race?open=1-6&roll=8&rivals=all&stuck=out
    /contests/race?open=1-6&roll=8&scores=4&stuck=out
    /contests/race?open=all&roll=8&rivals=all/1,2,5
    /contests/duel?open=all&roll=9 /contests/high-rollers?open=2,4,9&markers=0,1
    /evaluate /contests/review /odds?mask=512 /odds?mask=1&open=1 /odds?open=1,0,1 /odds?open=0
    /odds?open=1&rows=2 /odds?open=1&back_open=1 /odds?open=1&back_open=1&rows=2&board=3
    /odds?open=1&dice_set=4d6 /odds?open=1&dice_set=2d21 /odds?open=1&board=17&dice_set=3d6
    /odds?open=1&scoring=front_double /odds?open=1&operations=multiply&moves=thai
    /odds?open=1&payouts=0:1,0-2:3 /odds?open=1&payouts=0:1&target=3 /odds?open=1&objective=payout
    /bot?open=all /bot?open=all&skill=101 /contests/series?open=all&wins=0,2&wins_needed=2
    /contests/series?open=all&wins=0&wins_needed=2 /contests/race?open=all
    /contests/race?open=all&rivals=all&scores=3 /contests/duel?open=none
    /contests/high-rollers?open=all&roll=7 /contests/high-rollers?open=all&markers=1
"""
SECOND_BODIES = [
    ["/best-moves", {"queries": [{"mask": 31, "roll": 5, "payouts": {"0": 10, "1-4": 2}}]}],
    ["/evaluate", {"otherwise": "highest_tile", "max_mistakes": 2}],
    ["/evaluate", {"open": [4], "positions": [{"open": [4], "best_dice_count": 2, "note": 1}]}],
    ["/evaluate", {}],
    ["/evaluate", {"open": [1, 2], "positions": [{"open": [1, 2], "best_moves": {"3": [1]}}]}],
    ["/evaluate", {"otherwise": "most_tiles", "max_mistakes": -1}],
    ["/contests/review", {"contest": "round", "turns": [{"steps": [{"roll": 9, "tiles": [9]}]}]}],
    ["/contests/review", {"contest": "round", "turns": []}],
    ["/contests/review", {"contest": "match", "turns": [{"steps": []}]}],
]
LINES = """
    hint 1,3,5,8 8 --json
    hint all 5,3 --moves thai --explain --json
    hint 8 --mask 149 --json
    hint 1-4 --dice 4 --target 1 --json
    hint 1,2 8 --back_open 3,6,8,9 --variant double_shutter --json
    hint 1,3,5,8 8
    odds --open 1 --open 2 --one-die=never --json
    round --open 1-6 --roll 7 --json --scores
    long-game --open 1-6 --roll 7 --role shutter --json
    games --json
    variants --board 3 --moves thai --exact --json
    variant --variant thai --json
    variant --board 5 --dice-set 2d8 --json
    table --board 4
    table --board 4 --exact --json
    table --board 4 --format csv --objective score
    table --board 3 --rows 2 --output out.csv
    table --board 4 -o out.npz
    table --board 4 -o out.json --format csv
    --version
    -h
    odds --open 1-6
    odds --open 1-6 --tables nowhere
    table --board 4 -o nowhere/out.json
    table --board 99 -o out.json
    table --board 4 --json --format csv
    odds --open 11 --json
    odds --open all --target 1 --target 2
    odds --opne all
    hint all
    review nowhere.json
    nothing
"""


class Third(Second):
    """Skills, reasons, custom games, more dice, a policy as CSV, and the files of `--variant`."""

    DOWNLOADS = (
        "/variants/4-any_time-any-sum-4d2/table.json?ranked=true&explain=true",
        "/variants/even_stevens/table.json?objective=score&exact=true",
    )
    CUSTOM = ("three_down", "against_all_odds", "even_stevens")

    def __init__(self, box):
        self.box, self.random = box, random.Random(3)

    def game(self, rows=None):
        many_dice = {"board": 6, "dice_set": self.pick("4d2", "6d2"), "one_die": "high_shut"}
        new = self.pick(many_dice, {"variant": self.pick(*self.CUSTOM)})
        return self.pick(super().game(rows), super().game(rows), new)

    def goal(self):
        return self.pick(*[super().goal()] * 3, {"payouts": "shut:£7, 1 to 4:£2"})

    def terms(self, contest):
        terms = super().terms(contest)
        seats = terms.get("players") or len(terms.get("totals") or terms["wins"])
        skills = {"skills": [self.pick(0, 40, 100) for _ in range(seats)]}
        ties = self.maybe(ties="earlier_seat") if contest == "round" else {}
        return terms | ties | self.pick({}, {}, skills, {"basis": "steady"})

    def questions(self):
        for method, query in super().questions():
            if method in self.CONTESTS:
                query |= self.maybe(explain=True)
            if method in ("bot", "evaluate"):
                query |= self.maybe(distribution=True)
            yield method, query

    def requests(self):
        yield from takewhile(lambda request: request != ["/games"], super().requests())
        yield from ([path] for path in THIRD_PATHS.split())
        policy = "open;best_dice_count;move_3\n1 2 3;1;1 2\n"
        for query in ("variant=3-any_time-any-sum&otherwise=most_tiles", "variant=classic"):
            yield [f"/evaluate?{query}", policy]

    def further(self, tables, downloads):
        return super().further(tables, downloads) | {"game_files": game_files(GAME_FILES)}


GAME_FILES = "5-low_total-any-sum-3d3"  # small, since the sample holds its files whole
THIRD_PATHS = """
    /games?custom=false /games?custom=true /variants/two_to_go /variants/three_down/table.csv
    /best-move?variant=unlucky_seven&open=all&roll=7&explain=true
    /legal-moves?variant=24-high_shut-any-sum-4d6&open=1,2,22-24&roll=24
    /odds?variant=20-high_shut-any-sum-4d6&open=all
    /contests/round?open=1-6&roll=7&scores=1&explain=true /contests/round?open=all&skills=0,100
    /contests/match?open=all&roll=8&totals=80,70,75&until=100&skills=100,60,0
    /contests/match?open=all&roll=8&totals=80,70&until=100&basis=steady
    /contests/match?open=1-7&roll=8&totals=30,41&rounds_left=9&seat=2&shut_box=wins&board=12
    /contests/knockout?open=all&roll=8&totals=0,0&out=passes&one_die=low_total_forced&board=10
    /contests/race?open=1-6&roll=8&rivals=all/1,2,5&skills=100,50,0
    /contests/round?open=all&skills=0,100&basis=optimal /contests/round?open=all&skills=0
"""

RELEASES = {"ce01362": First, "6f6542d": Second, "ae606de": Third}  # oldest first


def sample_of(commit):
    return json.loads(gzip.decompress((SAMPLES / f"{commit}.json.gz").read_bytes()))


def main(commit, tables):
    tables = Path(tables).resolve()
    box, client = shutbox.Tablebase(tables), service.create_app(tables).test_client()
    asker = RELEASES[commit](box)
    sample = {
        "http": [[request, over_http(client, *request)] for request in asker.requests()],
        "python": [[*call, in_python(box, *call)] for call in asker.calls()],
        "flags": {command: flags(command) for command in ("shutbox-serve", "shutbox-precompute")},
        "names": names(),
        "downloads": {path: client.get(path).json for path in asker.DOWNLOADS},
    }
    earlier = map(sample_of, takewhile(lambda other: other != commit, RELEASES))
    downloads = {
        path: each["downloads"][path] for each in [*earlier, sample] for path in each["downloads"]
    }
    sample |= asker.further(tables, downloads)
    (SAMPLES / f"{commit}.json.gz").write_bytes(gzip.compress(json.dumps(sample).encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
