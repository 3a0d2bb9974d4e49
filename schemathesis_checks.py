"""What OpenAPI cannot say about shutbox, as schemathesis checks. It needs nothing from shutbox.

A request that the schemas accept must get 400 exactly when `out_of_bounds` finds something wrong
with it, and otherwise 422 exactly when `impossibilities` does.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData

Query = dict[str, Any]
Tiles = frozenset[int]  # a back tile is negative
Faces = tuple[int, ...]  # or the total alone, under rules that read no faces

NAMED = {
    "classic": "9-high_shut-any-sum",
    "full_house": "12-high_shut-any-sum",
    "thai": "9-never-thai-sum",
    "double_shutter": "9-low_total-any-front_double-2rows",
    "twenty_twelve": "12-high_shut-any-sum-1d20",
    "classroom": "12-high_shut-any-sum-add_subtract_multiply_divide",
}
TERMS = {  # each contest's own parameters, and those of them that it needs
    "round": ({"players", "scores", "shut_box", "ties"}, set[str]()),
    "series": ({"wins_needed", "wins", "scores", "shut_box"}, {"wins_needed", "wins"}),
    "match": ({"totals", "seat", "rounds_left", "until", "shut_box"}, {"totals"}),
    "knockout": ({"totals", "seat", "limit", "out"}, {"totals"}),
}
ROWS = ("open", "shut", "back_open", "back_shut")
MAX_SCORE = 123456789101112
UNDECIDED = "a fault or none, which only solving can tell"
ENTRY = {"open", "back_open", "best_moves", "back_best_moves", "best_dice_count", "mask"}
ENTRY |= {"back_mask", "score", "shut_probability", "expected_score", "exact", "dice_counts"}
ENTRY |= {"ranked_moves", "back_ranked_moves", "reasons"}
MAX_REQUEST_LINE = 4094

# The checks


@schemathesis.check
def refused_only_if_impossible(_: Any, response: Any, case: Any) -> None:
    path, status = case.operation.path, response.status_code
    fits_the_schemas = case.meta is not None and case.meta.generation.mode.is_positive
    judged = (200, 422, 400, 404) if fits_the_schemas else (200, 422)
    if status not in judged or response.request.method == "OPTIONS" or "/static/" in path:
        return
    if case.method.upper() == "POST":
        query = present(json.loads(response.request.body))
    else:
        sent = parse_qs(urlsplit(response.request.url).query, keep_blank_values=True)
        query = {name: ",".join(values) for name, values in sent.items()}
        query |= {"variant": case.path_parameters["id"]} if "{id}" in path else {}

    judge(path, query, status)
    if path == "/best-moves" and status == 200:
        for one, result in zip(query["queries"], response.json()["results"], strict=True):
            if (own := result.get("error", {}).get("status", 200)) in judged:
                judge("/best-move", present(one), own)


@schemathesis.hook
def filter_failure(_: Any, failure: Any, case: Any, response: Any) -> bool:
    """False for what schemathesis takes for a failure, but is as documented."""
    if response.status_code == 414:  # the schemas cannot bound the length of a whole query
        sent = response.request
        return len(f"{sent.method} {sent.path_url} HTTP/1.1") <= MAX_REQUEST_LINE
    # A batch refuses a bad query in its results, and is itself answered with 200.
    if isinstance(failure, AcceptedNegativeData) and case.operation.path == "/best-moves":
        results = json.loads(response.content)["results"]
        return not any(result.get("error", {}).get("status") == 400 for result in results)
    if isinstance(failure, AcceptedNegativeData) and case.operation.path == "/evaluate":
        # A row of the CSV download has text, or nothing, where the schemas have a number.
        entries = json.loads(response.request.body).get("positions") or []
        return not any(entry.get("best_dice_count") == "" for entry in entries)
    return True


def judge(path: str, query: Query, status: int) -> None:
    reason, expected = verdict(path, query)
    if status not in expected:
        raise AssertionError(f"{path} answered {status} to {query}, which has {reason}")


def verdict(path: str, query: Query) -> tuple[str, set[int]]:
    if is_custom(query):
        return "a custom game, whose rules only its server knows", {200, 400, 422}
    if reason := next(out_of_bounds(query), None):
        return reason, {404 if "{id}" in path else 400}
    if reason := next(impossibilities(path, query), None):
        return reason, {200, 422} if reason == UNDECIDED else {422}
    return "no fault", {200}


# Reading a request


def present(query: Query) -> Query:
    return {name: value for name, value in query.items() if value is not None}


def is_custom(query: Query) -> bool:
    name = query.get("variant", "classic")
    return name not in NAMED and not name[:1].isdigit()


def numbers(value: object) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", re.sub(r"\.0+", "", str(value)))]


def number(query: Query, name: str, default: int = 0) -> int:
    return numbers(query.get(name, default))[0]


def row_entries(value: object, board: int) -> list[str]:
    """None of them, if the list is not a row."""
    entries = re.findall(r"[0-9-]+|true|false", re.sub(r"\.0+", "", str(value).lower()))
    return entries if {"0", "true", "false"} & {*entries} or entries == ["1"] * board else []


def listed_tiles(value: object, board: int, may_be_a_row: bool = False) -> Tiles | None:
    """None if they are not different tiles of this board."""
    if may_be_a_row and (entries := row_entries(value, board)):
        return Tiles(tile for tile, entry in enumerate(entries, 1) if entry not in ("0", "false"))
    if str(value).lower() == "all":
        return Tiles(range(1, board + 1))
    spans = [numbers(item) for item in re.findall(r"[0-9.]+(?:-[0-9]+)?", str(value))]
    tiles = [tile for span in spans for tile in range(span[0], span[-1] + 1)]
    is_backwards = any(span[0] > span[-1] for span in spans)
    is_sound = len(set(tiles)) == len(tiles) and max(tiles, default=0) <= board
    return Tiles(tiles) if is_sound and not is_backwards else None


def rivals(query: Query) -> list[str]:
    return [row for row in query.get("rivals", "").split("/") if row]


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def columns(entry: Query, prefix: str = "(?:back_)?") -> Query:
    """The cells of a CSV's row, by throw."""
    names = (re.fullmatch(prefix + r"move_([0-9]{1,3}(_[0-9]{1,3}){0,2})", name) for name in entry)
    return {name[1].replace("_", ","): entry[name[0]] for name in names if name}


def entry_moves(entry: Query, prefix: str) -> Query:
    cells = {key: cell for key, cell in columns(entry, prefix).items() if not is_blank(cell)}
    return cells | present(entry.get(f"{prefix}best_moves") or {})


def policy_entries(query: Query) -> list[Query]:
    """With plain names, and without the rows whose cells are all empty."""
    return [
        {name.strip().lower(): cell for name, cell in entry.items()}
        for entry in query.get("positions", [])
        if not all(map(is_blank, entry.values()))
    ]


def is_unknown(name: str) -> bool:
    is_unread = name.startswith("_") or name in ("", "unnamed: 0")
    return not (is_unread or name in ENTRY or columns({name: None}))


def prizes(query: Query) -> list[tuple[str, Fraction]]:
    table = query.get("payouts", {})
    pairs = table.items() if isinstance(table, dict) else re.findall(r"([0-9-]+):([-0-9.]+)", table)
    return [(scores.strip(), Fraction(str(prize))) for scores, prize in pairs]


# The rules


class Rules(NamedTuple):
    board: int
    one_die: str
    moves: str
    scoring: str
    dice: int = 2
    sides: int = 6
    limit: int = 0  # for the dice's sides
    operations: frozenset[str] = frozenset(["add"])
    rows: int = 1

    @classmethod
    def called(cls, name: str) -> "Rules":
        board, one_die, moves, scoring, *house_rules = NAMED.get(name, name).split("-")
        query = {}
        for part in house_rules:
            kind = "rows" if "rows" in part else "dice_set" if part[0].isdigit() else "operations"
            query["one_die_limit" if "limit" in part else kind] = part
        return cls(int(board), one_die, moves, scoring).changed(query).simplified()

    @classmethod
    def of(cls, query: Query) -> "Rules":
        return cls.called(query.get("variant", "classic")).changed(query)

    def changed(self, query: Query) -> "Rules":
        dice, sides = numbers(query.get("dice_set", (self.dice, self.sides)))
        return Rules(
            number(query, "board", self.board),
            query.get("one_die", self.one_die),
            query.get("moves", self.moves),
            query.get("scoring", self.scoring),
            dice,
            sides,
            number(query, "one_die_limit", self.limit),
            frozenset(re.findall("[a-z]+", str(query.get("operations", "")))) or self.operations,
            number(query, "rows", self.rows),
        )

    def simplified(self) -> "Rules":
        """With the house rules that have no effect left out."""
        if self.dice == 1:
            return self._replace(one_die="high_shut", limit=0, operations=frozenset(["add"]))
        is_idle = self.one_die in ("never", "any_time") or self.limit == self.sides
        return self._replace(limit=0) if is_idle else self

    @property
    def has_house_rules(self) -> bool:
        return self != Rules(*self[:4]) or self.moves == "either_or_both"

    @property
    def adds_up(self) -> bool:
        return self.moves in ("any", "max_two")

    @property
    def reads_faces(self) -> bool:
        return not self.adds_up or self.operations != {"add"}

    def join(self, front: Tiles, back: Tiles) -> Tiles:
        return front | {-tile for tile in back}

    def columns(self, standing: Tiles) -> list[list[int]]:
        """The tiles that stand in each, the foremost first."""
        pairs = ((tile, tile - 1 - self.board) for tile in range(1, self.board + 1))
        return [column for pair in pairs if (column := [t for t in pair if t in standing])]

    def dice_counts(self, standing: Tiles) -> set[int]:
        exposed = [abs(column[0]) for column in self.columns(standing)]
        reach = max(exposed) if self.one_die.startswith("high") else sum(exposed)
        allowed = {self.dice} | {
            count
            for count in range(1, self.dice)
            if self.one_die != "never"
            and (self.one_die == "any_time" or reach <= count * (self.limit or self.sides))
        }
        return {min(allowed)} if self.one_die.endswith("forced") else allowed

    def throws(self, *counts: int) -> set[Faces]:
        faces = range(1, self.sides + 1)
        every = (each for count in counts for each in combinations_with_replacement(faces, count))
        return {each if self.reads_faces else (sum(each),) for each in every}

    def results(self, faces: Faces) -> set[int]:
        if not self.reads_faces or len(faces) == 1:
            return {sum(faces)}
        low, high = sorted(faces)
        made = {"add": high + low, "subtract": high - low, "multiply": high * low}
        made["divide"] = 0 if high % low else high // low
        return {made[operation] for operation in self.operations} - {0}

    def legal_moves(self, standing: Tiles, faces: Faces) -> set[Tiles]:
        if self.adds_up:
            results, sets = self.results(faces), [(0, Tiles())]
            for column in self.columns(standing):
                sets += [
                    (more, tiles.union(column[:depth]))
                    for total, tiles in sets
                    for depth in range(1, len(column) + 1)
                    if (more := total + sum(map(abs, column[:depth]))) <= max(results, default=0)
                ]
            moves = {tiles for total, tiles in sets if total in results}
            return {move for move in moves if self.moves == "any" or len(move) <= 2}
        total: Faces = (sum(faces),)
        either: list[Faces] = [(face,) for face in faces]
        shapes = {
            "match_dice": [total, faces],
            "thai": [total, *either],
            "either_or_both": [total, faces, *either],
        }[self.moves]
        return {Tiles(move) for move in shapes if len(standing & {*move}) == len(move)}


@cache
def size(rules: Rules) -> int:
    """Positions times throws, plus legal moves."""
    throws, states = rules.throws(*range(1, rules.dice + 1)), rules.rows + 1
    positions: int = states**rules.board
    if not rules.adds_up:
        full = Tiles(range(1, rules.board + 1))
        moves = (move for faces in throws for move in rules.legal_moves(full, faces))
        return positions * len(throws) + sum(positions >> len(move) for move in moves)
    ways = Counter({(0, 0): 1})  # pairs of a position and a move, by the move's total and length
    for front in range(1, rules.board + 1):
        back, before, ways = rules.board + 1 - front, ways, Counter()
        shut = [(front, 1), (back, 1), (front + back, 2)] if rules.rows > 1 else [(front, 1)]
        for (total, length), count in before.items():
            for more, longer in shut + [(0, 0)] * states:
                ways[total + more, length + longer] += count
    results = Counter(result for faces in throws for result in rules.results(faces))
    return positions * len(throws) + sum(
        count * results[total]
        for (total, length), count in ways.items()
        if rules.moves == "any" or length <= 2
    )


@cache
def possible_scores(board: int, scoring: str, rows: int) -> set[int]:
    if scoring == "digital":
        sets = (some for n in range(board + 1) for some in combinations(range(1, board + 1), n))
        return {int("0" + "".join(map(str, tiles))) for tiles in sets}
    scores = {0}
    for tile in range(1, board + 1):
        front, back = (1, 1) if scoring == "count" else (tile, board + 1 - tile)
        both = front * (1 + (scoring == "front_double")) + back
        scores |= {
            each + more for each in scores for more in ([back, both] if rows > 1 else [front])
        }
    return scores


# What earns a 400


def out_of_bounds(query: Query) -> Iterator[str]:
    named, rules = Rules.called(query.get("variant", "classic")), Rules.of(query)
    largest = min(16, rules.dice * rules.sides)
    if named.board > named.dice * named.sides:
        yield "an id whose dice cannot total its board"
    if rules.board > largest and ("board" in query or "variant" not in query):
        yield "a board that the dice cannot total"
    for scores, prize in prizes(query):
        if not re.fullmatch(r"[0-9]+(-[0-9]+)?", scores) or max(numbers(scores)) > MAX_SCORE:
            yield "a prize for what is no score"
        if abs(prize) > 10**9 or (prize * 10**6).denominator > 1:
            yield "a prize that is too large or too fine"

    steps = [step for turn in [query, *query.get("turns", [])] for step in turn.get("steps", [])]
    read = re.compile("(back_)?(open|best_moves|move_.*)|best_dice_count")
    policy = [
        {name: entry[name] for name in filter(read.fullmatch, entry)}
        for entry in policy_entries(query)
    ]
    names = (name.strip().lower() for entry in query.get("positions", []) for name in entry)
    if "otherwise" in query and any(map(is_unknown, names)):
        yield "an unknown field, whose choice would be left to otherwise"
    for part in map(present, [query, *steps, *policy]):
        faces = numbers(part.get("dice", ""))
        counts = len(faces), number(part, "dice_count"), number(part, "best_dice_count")
        if max(counts) > rules.dice or max(faces, default=0) > rules.sides:
            yield "dice that are not in the set"
        if number(part, "roll") > rules.dice * rules.sides:
            yield "a roll that the dice cannot total"
        if any(len({*re.findall(r"([,; ]) ?(?=.)", row)}) > 1 for row in rivals(part)):
            yield "a rival that could be several"
        lists = [part.get(name) for name in ("selected", "back_selected")]
        moves = [move for prefix in ("", "back_") for move in entry_moves(part, prefix).values()]
        rows = [part.get(name) for name in (*ROWS, "tiles", "back_tiles", "start")]
        for row in [*rows, *moves, *rivals(part)]:
            entries = row_entries(row, rules.board)
            lists += [] if entries else [row]
            is_flags = {*entries} <= {"true", "false"} or {*entries} <= {"0", "1"}
            is_numbered = all(entry in ("0", str(tile)) for tile, entry in enumerate(entries, 1))
            if entries and (len(entries) != rules.board or not (is_flags or is_numbered)):
                yield "a row of the wrong length or of mixed forms"
        if max(numbers(lists), default=0) > largest:
            yield "a tile that the dice cannot total"


# What earns a 422. Only the first is meaningful: each test supposes that the earlier ones passed.


def impossibilities(path: str, query: Query) -> Iterator[str]:
    if path == "/best-moves":
        yield from batch_faults([present(one) for one in query["queries"] if type(one) is dict])
    elif "{id}" in path:
        yield from rule_faults(query)
        is_coached = "true" in (str(query.get(name)).lower() for name in ("ranked", "explain"))
        if is_coached and size(Rules.of(query).simplified()) > 1_000_000:
            yield "too large a game for ranked moves or reasons"
    elif re.match(r"/(best|legal|odds|score|strategies|review|bot|evaluate|contests)", path):
        yield from rule_faults(query)
        yield from aim_faults(query)
        yield from question_faults(path, query, Rules.of(query).simplified())


def batch_faults(queries: list[Query]) -> Iterator[str]:
    may_be_large = [
        one for one in queries if one.keys() & {"variant", "dice_set", "operations", "rows"}
    ]
    if len(queries) > 32 or len(may_be_large) > 3:
        yield UNDECIDED  # it may need too many solves, or too large ones


def rule_faults(query: Query) -> Iterator[str]:
    rules = Rules.of(query).simplified()
    if "variant" in query and rules != Rules.called(query["variant"]):
        yield "a rule that conflicts with the variant"
    if (rules.reads_faces and rules.dice > 2) or not (rules.adds_up or rules.operations == {"add"}):
        yield "a rule that reads the faces, with three dice or with another such"
    if rules.rows > 1 and (not rules.adds_up or rules.board > 10 or rules.scoring == "digital"):
        yield "a rule that cannot go with two rows"
    if rules.scoring == "digital" and rules.board > 12:
        yield "digital scoring on a large board"
    if rules.scoring == "front_double" and rules.rows == 1:
        yield "front_double with one row"
    if size(rules) > 6_000_000:
        yield "too large a game"


def aim_faults(query: Query) -> Iterator[str]:
    implied = {aim for aim, name in [("target", "target"), ("payout", "payouts")] if name in query}
    stated = {query["objective"]} if "objective" in query else implied
    if len(implied | stated) > 1 or implied != stated & {"target", "payout"}:
        yield "aims that conflict, or one without its parameter"
    if "strategy" in query and query.keys() & {"objective", "target"}:
        yield "both a strategy and an aim"
    spans = sorted((numbers(scores)[0], numbers(scores)[-1]) for scores, _ in prizes(query))
    if any(a > b for a, b in spans) or any(a[1] >= b[0] for a, b in pairwise(spans)):
        yield "prizes whose ranges run backwards or overlap"


def open_row(query: Query, prefix: str, board: int) -> Tiles | None:
    sent = [name for name in ("open", "shut", "mask") if prefix + name in query]
    if sent == ["mask"]:
        mask = number(query, prefix + "mask")
        return listed_tiles([bit + 1 for bit in range(16) if mask >> bit & 1], board)
    tiles = listed_tiles(query[prefix + sent[0]], board, True) if len(sent) == 1 else None
    return Tiles(range(1, board + 1)) - tiles if tiles is not None and sent == ["shut"] else tiles


def position(query: Query, rules: Rules) -> Tiles | None:
    """None unless it is given once, and play can lead to it."""
    front = open_row(query, "", rules.board)
    if rules.rows == 1:
        return None if query.keys() & {"back_open", "back_shut", "back_mask"} else front
    back = open_row(query, "back_", rules.board)
    if front is None or back is None or any(rules.board + 1 - tile not in back for tile in front):
        return None
    return rules.join(front, back)


def both_rows(front: object, back: object, rules: Rules, may_be_rows: bool = True) -> Tiles | None:
    one, other = (listed_tiles(row, rules.board, may_be_rows) for row in (front, back))
    is_sound = one is not None and other is not None and (rules.rows > 1 or not other)
    return rules.join(one or Tiles(), other or Tiles()) if is_sound else None


def question_faults(path: str, query: Query, rules: Rules) -> Iterator[str]:
    row = Tiles(range(1, rules.board + 1))
    full = rules.join(row, row if rules.rows > 1 else Tiles())
    is_left_out = not query.keys() & {*ROWS, "mask", "back_mask"}
    in_play = full if is_left_out and re.search("review|evaluate", path) else position(query, rules)
    if in_play is None:
        yield "no single position on the board that play can lead to"
        return
    if both_rows(query.get("selected"), query.get("back_selected"), rules, False) is None:
        yield "tiles that are not on the board once each"
    in_play = full - in_play if query.get("role") == "opener" else in_play

    if path == "/contests/high-rollers":
        yield from show_faults(query, in_play)
    elif "roll" in query or "dice" in query or path in ("/best-move", "/legal-moves"):
        yield from throw_faults(query, rules, in_play)
    by_thumb = query.get("otherwise", query.get("strategy", "shut")) not in ("shut", "score")
    if "dice_strategy" in query and path != "/strategies" and not by_thumb:
        yield "a way to throw, with no rule of thumb"
    if path == "/review":
        yield from turn_faults([query], rules, in_play, full)
    elif path == "/evaluate":
        yield from policy_faults(query, rules, in_play)
    elif path == "/contests/review":
        yield from turn_faults(query["turns"], rules, in_play, full)
        own, needed = TERMS[query["contest"]]
        others = {name for terms, _ in TERMS.values() for name in terms} - own
        is_double = query.get("shut_box") == "wins_double" and query["contest"] != "round"
        if query.keys() & others or needed - query.keys() or is_double:
            yield "a parameter that the contest lacks or needs"
        yield from standing_faults(query["contest"], query, rules)
        if len(query["turns"]) > 1:
            yield UNDECIDED  # the contest may have ended, or be too much to solve
    elif path.startswith("/contests/"):
        yield from contest_faults(path.removeprefix("/contests/"), query, rules, in_play, full)
    if query.get("basis") == "optimal" and not re.search("long-game|duel|high-rollers", path):
        yield UNDECIDED  # perfect play may be too much work


def throw_faults(query: Query, rules: Rules, in_play: Tiles) -> Iterator[str]:
    dice, stated = numbers(query.get("dice", "")), number(query, "dice_count")
    roll = number(query, "roll", sum(dice))
    if not roll or (dice and roll != sum(dice)):
        yield "no throw, or a roll that is not that of the dice"
    if not in_play:
        return
    if rules.reads_faces and not dice and 1 not in (stated, rules.dice):
        yield "no faces"
    if not any(
        count <= roll <= count * rules.sides and {len(dice), stated} <= {0, count}
        for count in rules.dice_counts(in_play)
    ):
        yield "a number of dice that is not allowed"


def turn_faults(turns: list[Query], rules: Rules, in_play: Tiles, full: Tiles) -> Iterator[str]:
    for index, turn in enumerate(turns):
        if index and in_play:
            yield "a turn after an unfinished one"
        in_play = full if index else in_play
        for step in map(present, turn["steps"]):
            if not in_play:
                yield "a step after the end"
            yield from throw_faults(step, rules, in_play)
            legal = rules.legal_moves(in_play, (*numbers(step.get("dice", step.get("roll"))),))
            move = both_rows(step["tiles"], step.get("back_tiles"), rules)
            if move not in (legal or {Tiles()}):
                yield "an illegal move"
            in_play = in_play - move if move else Tiles()


def policy_faults(query: Query, rules: Rules, start: Tiles) -> Iterator[str]:
    full_row = Tiles(range(1, rules.board + 1))
    if listed_tiles(query.get("start", "all"), rules.board, True) != full_row:
        yield "a start that is not the game's"
    keys = {",".join(map(str, each)): each for each in rules.throws(*range(1, rules.dice + 1))}
    dice: dict[Tiles, int] = {}
    moves: dict[tuple[Tiles, Faces], Tiles] = {}
    for entry in map(present, policy_entries(query)):
        rows: Query = {name: entry[name] for name in ("open", "back_open") if name in entry}
        if rules.rows == 1 and listed_tiles(rows.get("back_open"), rules.board, True) == Tiles():
            rows.pop("back_open", None)
        standing = position(rows, rules)
        if standing is None or standing in dice:
            yield "a position that is impossible or listed twice"
            return
        allowed = rules.dice_counts(standing) if standing else set()
        dice[standing] = number(entry, "best_dice_count")
        if dice[standing] not in {0, *allowed}:
            yield "a number of dice that is not allowed"
        front, back = entry_moves(entry, ""), entry_moves(entry, "back_")
        for key in front | back:
            if key not in keys:
                yield UNDECIDED if re.search(r"\d", key) else "a key that is no throw"
            if keys[key] not in rules.throws(*allowed):
                continue
            legal = rules.legal_moves(standing, keys[key])
            move = both_rows(front.get(key), back.get(key), rules)
            if move not in (legal or {Tiles()}):
                yield "an illegal move"
            moves[standing, keys[key]] = move or Tiles()

    reached = [] if "otherwise" in query else [start]
    for standing in filter(None, reached):
        counts = {dice[standing]} if dice.get(standing) else rules.dice_counts(standing)
        if len(counts) > 1:
            yield "no choice of dice"
        for faces in rules.throws(*counts):
            chosen = moves.get((standing, faces))
            options = {chosen} if chosen else rules.legal_moves(standing, faces)
            if len(options) > 1:
                yield "no choice of move"
            reached += {standing - move for move in options}.difference(reached)


def show_faults(query: Query, in_play: Tiles) -> Iterator[str]:
    dice, players = numbers(query.get("dice", "")), number(query, "players", 2)
    is_thrown = "roll" in query or "dice" in query
    if is_thrown and (len(dice) != 2 or number(query, "roll", sum(dice)) != sum(dice)):
        yield "a throw that is not two faces"
    if not in_play or len(numbers(query.get("markers", [0] * players))) != players:
        yield "a game that has ended, or not one count of markers for each player"


def contest_faults(
    contest: str, query: Query, rules: Rules, in_play: Tiles, full: Tiles
) -> Iterator[str]:
    if contest in ("long-game", "race") and rules.rows > 1:
        yield "two rows"
    if contest in ("race", "duel") and not in_play:
        yield "a contest that has ended"
    if contest == "long-game":
        if rules.board not in (9, 10, 12) or (query.get("role") == "opener" and in_play == full):
            yield "the wrong board, or a game that has ended"
    elif contest == "race":
        rows = [listed_tiles(row, rules.board, True) for row in rivals(query)]
        scores = numbers(query.get("scores", ""))
        if not all([*rows, *scores]) or not 1 <= len(rows) + len(scores) <= 5:
            yield "a row that is unsound or shut, or too few or too many players"
        possible = possible_scores(rules.board, rules.scoring, 1)
        if scores and (query.get("stuck") != "out" or not {*scores} <= possible):
            yield "a score that nobody can have"
        if rules.has_house_rules:
            yield UNDECIDED  # it may be too long to follow
    elif contest in TERMS:
        yield from standing_faults(contest, query, rules)


def standing_faults(contest: str, query: Query, rules: Rules) -> Iterator[str]:
    if contest in ("round", "series"):
        scores, wins = numbers(query.get("scores", "")), numbers(query.get("wins", ""))
        if wins and max(wins) >= number(query, "wins_needed"):
            yield "a series that has ended"
        if len(scores) >= (len(wins) or number(query, "players", 2)):
            yield "too many scores"
        if 0 in scores and query.get("shut_box") != "scores_zero":
            yield "a round that a shut box has ended"
        if not {*scores} <= possible_scores(rules.board, rules.scoring, rules.rows):
            yield "a score that no tiles have"
        return
    totals, seat = numbers(query["totals"]), number(query, "seat", 1)
    if rules.scoring == "digital" or seat > len(totals):
        yield "digital scoring, or a seat past the last"
    if contest == "match" and ("rounds_left" in query) == ("until" in query):
        yield "neither or both of rounds_left and until"
    if "until" in query and max(totals[seat - 1 :]) >= number(query, "until"):
        yield "a match that has ended"
    out_at = number(query, "limit", 45) + (query.get("out") == "passes")
    still_in = [total < out_at for total in totals]
    if contest == "knockout" and (not still_in[seat - 1] or sum(still_in) < 2):
        yield "a mover who is out or has won"
    if rules.has_house_rules and "rounds_left" not in query:
        yield UNDECIDED  # totals may rise too slowly
