"""What OpenAPI cannot say about shutbox, as schemathesis checks. It needs nothing from shutbox.

A request that the schemas accept must get 400 if `out_of_bounds` finds a fault in it, otherwise 422
if `impossibilities` does, and otherwise 200. Bounds come from the spec. The server itself is asked
for its games' names, and for legal moves.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import prod
from operator import and_, or_
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData

Query = dict[str, Any]
Tiles = frozenset[int]  # a back tile is negative, and a power-up is over 100: see `holding`
Faces = tuple[int, ...]  # or the total alone, under rules that read no faces
# Each fault, and whether the request has it. A test may suppose that those before it found none.
Faults = Iterator[tuple[str, object]]

UNDECIDED = "a fault or none, which only solving can tell"
MAX_REQUEST_LINE = 4094
MAX_SIZE, MAX_DETAILED_SIZE, MAX_COACHED_CHOICES = 6_000_000, 1_000_000, 250_000
LOOKED_UP = (
    *("/legal-moves", "/best-move", "/odds", "/score-distribution", "/review"),
    "/variants/{id}",
)
KINDS = ("life", "rethrow", "nudge", "wild")
TURN_BY_TURN = ("round", "series", "match", "knockout")
ROWS = ("open", "shut", "back_open", "back_shut")
CHOICES = re.compile(
    "(back_)?(open|best_moves)|((back_)?move|spends)(_[0-9]{1,3})+|best_(dice_count|spends)|held"
)
IGNORED = re.compile(  # the other fields that a policy's entry may have
    "(back_)?(mask|ranked_moves)|(expected_)?score|shut_probability|exact|dice_counts|reasons"
    "|reason_codes|ranked_spends|(best|ranked)_details|_.*|unnamed: 0|",
    re.DOTALL,
)


class Server:
    """The one under test. `ask` takes a path and a query, and returns the answer's JSON."""

    def __init__(self, spec: Query, ask: Callable[[str, Query], Any]) -> None:
        self.spec, self.ask = spec, ask
        games = ask("/games", {"custom": "false"})["games"]
        self.ids: dict[str, str] = {game["name"]: game["id"] for game in games}

    def maximum(self, schema: str) -> int:
        return int(self.spec["components"]["schemas"][schema]["maximum"])

    def terms(self, contest: str) -> dict[str, bool]:
        """The parameters of a contest's own route, and whether it needs each."""
        shared = self.spec["components"]["parameters"]
        listed = self.spec["paths"][f"/contests/{contest}"]["get"]["parameters"]
        terms = (shared[each["$ref"].split("/")[-1]] if "$ref" in each else each for each in listed)
        return {term["name"]: term.get("required", False) for term in terms}


@cache
def server_of(operation: Any) -> Server:
    def ask(path: str, query: Query) -> Any:
        return operation.schema[path]["GET"].Case(query=query).call().json()

    return Server(operation.schema.raw_schema, ask)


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

    server = server_of(case.operation)
    judge(server, path, query, status)
    if path == "/best-moves" and status == 200:
        for one, result in zip(query["queries"], response.json()["results"], strict=True):
            if (own := result.get("error", {}).get("status", 200)) in judged:
                judge(server, "/best-move", present(one), own)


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


def judge(server: Server, path: str, query: Query, status: int) -> None:
    reason, expected = verdict(server, path, query)
    if status not in expected:
        raise AssertionError(f"{path} answered {status} to {query}, which has {reason}")


def verdict(server: Server, path: str, query: Query) -> tuple[str, set[int]]:
    name, hyphen, rest = query.get("variant", "classic").partition("-")
    variant = server.ids.get(name, name) + hyphen + rest
    if not variant[:1].isdigit():
        return "a custom game, whose rules only its server knows", {200, 400, 422}
    named = Rules.called(server, variant)
    rules = named.changed(query)
    for faults, status in [
        (out_of_bounds(query, named, rules), 404 if "{id}" in path else 400),
        (impossibilities(path, query, named, rules.simplified()), 422),
    ]:
        if reason := next((reason for reason, is_found in faults if is_found), None):
            return reason, {200, 422} if reason == UNDECIDED else {status}
    return "no fault", {200}


# Reading a request


def present(query: Query) -> Query:
    return {name: value for name, value in query.items() if value is not None}


def numbers(value: object) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", re.sub(r"\.0+", "", str(value)))]


def number(query: Query, name: str, default: int = 0) -> int:
    return numbers(query.get(name, default))[0]


def rivals(query: Query) -> list[str]:
    return [row for row in query.get("rivals", "").split("/") if row]


def prizes(query: Query) -> list[tuple[str, Fraction]]:
    table = query.get("payouts", {})
    pairs = table.items() if isinstance(table, dict) else re.findall(r"([0-9-]+):([-0-9.]+)", table)
    return [(scores.strip(), Fraction(str(prize))) for scores, prize in pairs]


def kinds(value: object) -> tuple[str, ...]:
    return tuple(kind for kind in KINDS for _ in range(str(value).count(kind)))


def holding(names: tuple[str, ...]) -> Tiles:
    """Two lives and a wild are 101, 102 and 401."""
    counts = enumerate(map(names.count, KINDS), 1)
    return Tiles(100 * kind + copy for kind, count in counts for copy in range(1, count + 1))


def held(standing: Tiles) -> tuple[str, ...]:
    return tuple(KINDS[each // 100 - 1] for each in sorted(standing) if each > 100)


def on_board(standing: Tiles) -> Tiles:
    return Tiles(tile for tile in standing if tile < 100)


def spending(standing: Tiles, tiles: Tiles | None, spends: str | None) -> Tiles | None:
    """A whole move. None unless the power-up is held."""
    if tiles is None or spends is None:
        return tiles
    copies = standing & holding((spends,) * len(standing))
    return tiles | {max(copies)} if copies else None


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def policy(query: Query) -> list[Query]:
    """What is read of each entry that is not blank, under plain names."""
    return [
        {
            key: cell
            for name, cell in entry.items()
            if CHOICES.fullmatch(key := name.strip().lower())
        }
        for entry in query.get("positions", [])
        if not all(map(is_blank, entry.values()))
    ]


def entry_moves(entry: Query, start: str = "move", field: str = "best_moves") -> Query:
    """One part of each throw's move, from a CSV's columns and from the field."""
    cells = {
        column[1].replace("_", ","): cell
        for name, cell in entry.items()
        if (column := re.fullmatch(start + r"_([0-9_]+)", name)) and not is_blank(cell)
    }
    return cells | present(entry.get(field) or {})


def back_moves(entry: Query) -> Query:
    return entry_moves(entry, "back_move", "back_best_moves")


class Rules(NamedTuple):
    server: Server
    board: int
    one_die: str
    moves: str
    scoring: str
    dice: int = 2
    sides: int = 6
    limit: int = 0  # for the dice's sides
    operations: frozenset[str] = frozenset(["add"])
    rows: int = 1
    power_ups: tuple[str, ...] = ()

    @classmethod
    def called(cls, server: Server, variant: str) -> "Rules":
        board, one_die, moves, scoring, *house_rules = variant.split("-")
        query = {}
        for part in house_rules:
            kind = "rows" if "rows" in part else "dice_set" if part[0].isdigit() else "operations"
            query["one_die_limit" if "limit" in part else "power_ups" if kinds(part) else kind] = (
                part
            )
        return cls(server, int(board), one_die, moves, scoring).changed(query).simplified()

    def changed(self, query: Query) -> "Rules":
        dice, sides = numbers(query.get("dice_set", (self.dice, self.sides)))
        operations = frozenset(re.findall("[a-z]+", str(query.get("operations", ""))))
        return self._replace(
            **{name: query[name] for name in query.keys() & {"one_die", "moves", "scoring"}},
            board=number(query, "board", self.board),
            dice=dice,
            sides=sides,
            limit=number(query, "one_die_limit", self.limit),
            operations=operations or self.operations,
            rows=number(query, "rows", self.rows),
            power_ups=kinds(query.get("power_ups", self.power_ups)),
        )

    def simplified(self) -> "Rules":
        """With the house rules that have no effect left out."""
        if self.dice == 1:
            return self._replace(one_die="high_shut", limit=0, operations=frozenset(["add"]))
        is_idle = self.one_die in ("never", "any_time") or self.limit == self.sides
        return self._replace(limit=0) if is_idle else self

    @property
    def has_house_rules(self) -> bool:
        return self != Rules(*self[:5]) or self.moves == "either_or_both"

    @property
    def adds_up(self) -> bool:
        return self.moves in ("any", "max_two")

    @property
    def reads_faces(self) -> bool:
        return not self.adds_up or self.operations != {"add"} or "nudge" in self.power_ups

    @property
    def full(self) -> Tiles:
        tiles = Tiles(range(-self.board if self.rows > 1 else 1, self.board + 1)) - {0}
        return tiles | holding(self.power_ups)

    @property
    def holdings(self) -> int:
        return prod(1 + self.power_ups.count(kind) for kind in KINDS)

    @property
    def choices(self) -> int:
        """Positions times throws."""
        positions: int = (self.rows + 1) ** self.board * self.holdings
        return positions * len(self.throws(*range(1, self.dice + 1)))

    def flags(self, value: object) -> list[str]:
        """The entries of a list that has one for each tile. Any other list has none."""
        entries = re.findall(r"[0-9-]+|true|false", re.sub(r"\.0+", "", str(value).lower()))
        is_row = {"0", "true", "false"} & {*entries} or entries == ["1"] * self.board
        return entries if is_row else []

    def row(self, value: object, may_be_flags: bool = True) -> Tiles | None:
        """None unless they are different tiles of this board."""
        if may_be_flags and (flags := self.flags(value)):
            return Tiles(tile for tile, flag in enumerate(flags, 1) if flag not in ("0", "false"))
        text = str(value).lower().replace("all", f"1-{self.board}")
        spans = [numbers(item) for item in re.findall(r"[0-9.]+(?:-[0-9]+)?", text)]
        tiles = [tile for span in spans for tile in range(span[0], span[-1] + 1)]
        is_sound = all(span[0] <= span[-1] <= self.board for span in spans)
        return Tiles(tiles) if is_sound and len({*tiles}) == len(tiles) else None

    def tiles(self, front: object, back: object, may_be_flags: bool = True) -> Tiles | None:
        one, other = self.row(front, may_be_flags), self.row(back, may_be_flags)
        if one is None or other is None or (other and self.rows == 1):
            return None
        return one | {-tile for tile in other}

    def position(self, query: Query) -> Tiles | None:
        """None unless each row is given once, with any `held`, and play can lead to it."""
        unspent = holding(
            self.power_ups if query.get("held") == "all" else kinds(query.get("held"))
        )
        if ("held" in query) != bool(self.power_ups) or not unspent <= self.full:
            return None
        standing: set[int] = set()
        for side, prefix in [(1, ""), (-1, "back_")]:
            sent = [name for name in ("open", "shut", "mask") if prefix + name in query]
            if len(sent) != (side in self.full):
                return None
            for name in sent:
                value = query[prefix + name]
                if name == "mask":
                    bits = reversed(f"{numbers(value)[0]:b}")
                    value = [tile for tile, bit in enumerate(bits, 1) if bit == "1"]
                if (row := self.row(value)) is None:
                    return None
                row = Tiles(range(1, self.board + 1)) - row if name == "shut" else row
                standing |= {side * tile for tile in row}
        behind = {tile - 1 - self.board for tile in standing if tile > 0}
        return unspent | standing if self.rows == 1 or behind <= standing else None

    def dice_counts(self, standing: Tiles) -> set[int]:
        exposed = [
            abs(tile) for tile in on_board(standing) if tile + 1 + self.board not in standing
        ]
        reach = max(exposed) if self.one_die.startswith("high") else sum(exposed)
        reach = 0 if self.one_die == "any_time" else reach
        fewer = (n for n in range(1, self.dice) if reach <= n * (self.limit or self.sides))
        allowed = {self.dice} if self.one_die == "never" else {self.dice, *fewer}
        return {min(allowed)} if self.one_die.endswith("forced") else allowed

    def throws(self, *counts: int) -> set[Faces]:
        faces = range(1, self.sides + 1)
        every = (each for count in counts for each in combinations_with_replacement(faces, count))
        return {each if self.reads_faces else (sum(each),) for each in every}

    def totals(self, faces: Faces) -> set[int]:
        low, high, both = faces[0], faces[-1], sum(faces)
        results = {"add": both, "subtract": high - low, "multiply": high * low}
        results["divide"] = 0 if high % low else high // low
        return {results[name] for name in self.operations} if faces[1:] else {both}


@cache
def legal_moves(rules: Rules, standing: Tiles, faces: Faces) -> set[Tiles | None]:
    """As the server lists them, with no tiles for no move."""
    query: Query = {name: getattr(rules, name) for name in ("board", "one_die", "moves", "scoring")}
    query |= {
        "dice_set": f"{rules.dice}d{rules.sides}",
        "one_die_limit": rules.limit or rules.sides,
    }
    query |= {"operations": ",".join(sorted(rules.operations)), "rows": rules.rows}
    query |= {"dice": ",".join(map(str, faces))} if rules.reads_faces else {"roll": sum(faces)}
    for side, name in [(1, "mask"), (-1, "back_mask")][: rules.rows]:
        query[name] = sum(1 << abs(tile) - 1 for tile in on_board(standing) if side * tile > 0)
    if rules.power_ups:
        query |= {
            "power_ups": ",".join(rules.power_ups),
            "held": ",".join(held(standing)) or "none",
        }
    answer = rules.server.ask("/legal-moves", query)
    assert "moves" in answer, f"/legal-moves answered {answer} to {query}, which has no fault"
    moves = {
        spending(standing, rules.tiles(m["tiles"], m.get("back_tiles"), False), m.get("spends"))
        for m in answer["moves"]
    }
    return moves or {Tiles()}


@cache
def size(rules: Rules) -> int:
    """Positions times throws, plus legal moves. Past `MAX_SIZE` it may be more than this."""
    throws, states = rules.throws(*range(1, rules.dice + 1)), rules.rows + 1
    ways = Counter({(0, 0): 1})  # pairs of a position and a move, by the move's total and length
    for front in range(1, rules.board + 1):
        back, before, ways = rules.board + 1 - front, ways, Counter()
        shut = [(front, 1), (back, 1), (front + back, 2)] if rules.rows > 1 else [(front, 1)]
        for (total, length), count in before.items():
            for more, longer in shut + [(0, 0)] * states:
                ways[total + more, length + longer] += count
    lengths = range(1, 3 if rules.moves == "max_two" else 2 * rules.board + 1)

    def moves(faces: Faces) -> int:
        low, high, both = faces[0], faces[-1], sum(faces)
        if rules.adds_up:
            return sum(ways[each] for each in product(rules.totals(faces), lengths))
        singles = {both} if rules.moves == "match_dice" else {both, low, high}
        has_pair = rules.moves != "thai" and low < high <= rules.board
        return sum(ways[tile, 1] for tile in singles) + has_pair * (1 << rules.board) // 4

    counted: int = rules.choices + rules.holdings * sum(map(moves, throws))
    if rules.power_ups and counted <= MAX_SIZE:
        for kind, count in spending_moves(rules).items():
            counted += count * (
                rules.holdings - rules.holdings // (1 + rules.power_ups.count(kind))
            )
    return counted


def spending_moves(rules: Rules) -> Counter[str]:
    """How many moves spend each kind, over every throw and set of open tiles."""
    tiles, positions = range(1, rules.board + 1), 1 << rules.board
    by_total: dict[int, set[Faces]] = {}
    for length in (1, 2) if rules.moves == "max_two" else tiles:
        for move in combinations(tiles, length):
            by_total.setdefault(sum(move), set()).add(move)
    # Bit p is set if the tile is open in the position whose mask is p.
    is_open = {
        t: int(("1" * 2 ** (t - 1) + "0" * 2 ** (t - 1)) * (positions >> t), 2) for t in tiles
    }

    def free(faces: Faces) -> set[Faces]:
        if rules.adds_up:
            return {move for total in rules.totals(faces) for move in by_total.get(total, ())}
        alone = [sum(faces), *(() if rules.moves == "match_dice" else faces)]
        moves = [*zip(alone), *[faces] * (rules.moves != "thai" and len({*faces}) == 2)]
        return {move for move in moves if move[-1] <= rules.board}

    counts: Counter[str] = Counter()
    singles: set[Faces] = {*zip(tiles)}
    for faces in rules.throws(*range(1, rules.dice + 1)):
        own = free(faces)
        playable = reduce(or_, (reduce(and_, map(is_open.__getitem__, move)) for move in own), 0)
        counts.update(life=positions - 1 - playable.bit_count(), rethrow=positions - 1)
        turned = (
            tuple(sorted([*faces[:at], face + by, *faces[at + 1 :]]))
            for at, face in enumerate(faces)
            for by in (-1, 1)
            if 1 <= face + by <= rules.sides
        )
        nudged = {move for other in turned for move in free(other)}
        for kind, moves in [("nudge", nudged), ("wild", singles)]:
            counts[kind] += sum(positions >> len(move) for move in moves - own)
    return counts


@cache
def possible_scores(rules: Rules) -> set[int]:
    tiles = range(1, rules.board + 1)
    if rules.scoring == "digital":
        return {int("0" + "".join(each)) for each in product(*(("", str(t)) for t in tiles))}
    scores = {0}
    for tile in tiles:
        front, back = (1, 1) if rules.scoring == "count" else (tile, rules.board + 1 - tile)
        both = front * (1 + (rules.scoring == "front_double")) + back
        scores |= {
            sum(each) for each in product(scores, [back, both] if rules.rows > 1 else [front])
        }
    return scores


# What earns a 400


def out_of_bounds(query: Query, named: Rules, rules: Rules) -> Faults:
    maximum, total = rules.server.maximum, rules.dice * rules.sides
    yield "an id whose dice cannot total its board", named.board > named.dice * named.sides
    if "board" in query or "variant" not in query:
        yield "a board that the dice cannot total", rules.board > total
    for scores, prize in prizes(query):
        yield "a prize for what is no score", not re.fullmatch(r"[0-9]+(-[0-9]+)?", scores)
        yield "a prize for too high a score", max(numbers(scores)) > maximum("Score")
        yield "too large or fine a prize", abs(prize) > 10**9 or (prize * 10**6).denominator > 1
    for entry in query.get("positions", []) if "otherwise" in query else []:
        for name in (name.strip().lower() for name in entry):
            yield "an unknown field", not CHOICES.fullmatch(name) and not IGNORED.fullmatch(name)
    for rival in rivals(query):
        yield "a rival that could be several", len({*re.findall(r"([,; ]) ?(?=.)", rival)}) > 1

    steps = [step for turn in [query, *query.get("turns", [])] for step in turn.get("steps", [])]
    for part in map(present, [query, *steps, *policy(query)]):
        faces = numbers(part.get("dice", ""))
        count = max(len(faces), number(part, "dice_count"), number(part, "best_dice_count"))
        yield "dice that are not in the set", count > rules.dice or max([0, *faces]) > rules.sides
        yield "a roll that the dice cannot total", number(part, "roll") > total
        lists = [part.get("selected"), part.get("back_selected")]
        rows = [part.get(name) for name in (*ROWS, "tiles", "back_tiles", "start")] + rivals(part)
        for row in [*rows, *entry_moves(part).values(), *back_moves(part).values()]:
            if flags := rules.flags(row):
                is_plain = {*flags} <= {"true", "false"} or {*flags} <= {"0", "1"}
                is_numbered = all(flag in ("0", str(tile)) for tile, flag in enumerate(flags, 1))
                yield "a row of the wrong length", len(flags) != rules.board
                yield "a row of mixed forms", not is_plain and not is_numbered
            else:
                lists.append(row)
        highest = max([0, *numbers(lists)])
        yield "a tile that the dice cannot total", highest > min(total, maximum("Board"))


# What earns a 422


def impossibilities(path: str, query: Query, named: Rules, rules: Rules) -> Faults:
    named = named._replace(power_ups=named.power_ups or rules.power_ups)
    if path == "/best-moves":  # it may need too many solves, or too large ones
        queries = [present(one) for one in query["queries"] if type(one) is dict]
        enlarging = {"variant", "dice_set", "operations", "rows", "power_ups"}
        large = [one for one in queries if {*one} & enlarging]
        yield UNDECIDED, len(queries) > 32 or len(large) > 3
    elif "{id}" in path:
        yield "power-ups that conflict with the id", rules != named
        yield from rule_faults(path, rules)
        is_coached = "true" in (str(query.get(name)).lower() for name in ("ranked", "explain"))
        is_too_large = size(rules) > MAX_DETAILED_SIZE or rules.choices > MAX_COACHED_CHOICES
        yield "too large a game to coach in", is_coached and is_too_large
    elif re.match(r"/(best|legal|odds|score|strategies|review|bot|evaluate|contests)", path):
        yield "a rule that conflicts with the variant", "variant" in query and rules != named
        yield from rule_faults(path, rules)
        yield from aim_faults(path, query)
        yield from question_faults(path, query, rules)


def rule_faults(path: str, rules: Rules) -> Faults:
    is_digital = rules.scoring == "digital"
    yield "a rule that reads the faces of too many dice", rules.reads_faces and rules.dice > 2
    yield "two rules that read the faces", not rules.adds_up and rules.operations != {"add"}
    yield "a clash with two rows", rules.rows > 1 and (not rules.adds_up or is_digital)
    yield "two rows on a large board", rules.rows > 1 and rules.board > 10
    yield "digital scoring on a large board", is_digital and rules.board > 12
    yield "front_double with one row", rules.scoring == "front_double" and rules.rows == 1
    yield "power-ups with two rows", rules.power_ups and rules.rows > 1
    yield "power-ups that make a large game", rules.power_ups and size(rules) > MAX_SIZE
    # Whether a large game is answered depends on the server's tables.
    yield UNDECIDED if path in LOOKED_UP else "too large a game", size(rules) > MAX_SIZE


def aim_faults(path: str, query: Query) -> Faults:
    implied = {aim for aim, name in [("target", "target"), ("payout", "payouts")] if name in query}
    stated = {query["objective"]} if "objective" in query else implied
    yield "aims that conflict", len(implied | stated) > 1
    yield "an aim without its parameter", implied != stated & {"target", "payout"}
    yield "a strategy and an aim", "strategy" in query and query.keys() & {"objective", "target"}
    spans = sorted((numbers(scores)[0], numbers(scores)[-1]) for scores, _ in prizes(query))
    yield "a prize whose range runs backwards", any(low > high for low, high in spans)
    yield "prizes that overlap", any(one[1] >= other[0] for one, other in pairwise(spans))
    is_perfect = query.get("otherwise", query.get("strategy", "shut")) in ("shut", "score")
    if path != "/strategies":
        yield "a way to throw, with no rule of thumb", "dice_strategy" in query and is_perfect


def question_faults(path: str, query: Query, rules: Rules) -> Faults:
    route, is_sent = path.split("/")[-1], query.keys() & {*ROWS, "mask", "back_mask", "held"}
    start = rules.position(query) if is_sent or route not in ("review", "evaluate") else rules.full
    yield "no single position on the board that play can lead to", start is None
    selected = rules.tiles(query.get("selected"), query.get("back_selected"), may_be_flags=False)
    yield "selected tiles that are not on the board once each", selected is None
    yield "a power-up that the game lacks", query.get("spends") not in (None, *rules.power_ups)
    start = start or Tiles()
    start = rules.full - start if query.get("role") == "opener" else start

    if query.keys() & {"roll", "dice"} or route in ("best-move", "legal-moves"):
        yield from throw_faults(query, rules, Tiles() if route == "high-rollers" else start)
    if route == "review":
        yield from turn_faults(query.get("turns", [query]), rules, start)
    if route == "evaluate":
        yield from policy_faults(query, rules, start)
    if path.startswith("/contests/"):
        yield from contest_faults(route, query, rules, start)


def throw_faults(query: Query, rules: Rules, standing: Tiles) -> Faults:
    dice, stated = numbers(query.get("dice", "")), number(query, "dice_count")
    roll = number(query, "roll", sum(dice))
    yield "no throw", not roll
    yield "a roll that is not that of the dice", dice and roll != sum(dice)
    if on_board(standing):
        yield "no faces", rules.reads_faces and not dice and 1 not in (stated, rules.dice)
        fitting = (n for n in rules.dice_counts(standing) if n <= roll <= n * rules.sides)
        yield "the wrong number of dice", not any({len(dice), stated} <= {0, n} for n in fitting)


def turn_faults(turns: list[Query], rules: Rules, standing: Tiles) -> Faults:
    for index, turn in enumerate(turns):
        yield "a turn after an unfinished one", index and on_board(standing)
        standing = rules.full if index else standing
        for step in map(present, turn["steps"]):
            yield "a step after the end", not on_board(standing)
            yield from throw_faults(step, rules, standing)
            faces = tuple(numbers(step.get("dice", step.get("roll"))))
            tiles = rules.tiles(step["tiles"], step.get("back_tiles"))
            move = spending(standing, tiles, step.get("spends"))
            yield "an illegal move", move not in legal_moves(rules, standing, faces)
            standing = standing - move if move else Tiles()


def policy_faults(query: Query, rules: Rules, start: Tiles) -> Faults:
    yield "a start that is not the game's", rules.row(query.get("start", "all")) != rules.row("all")
    keys = {",".join(map(str, each)): each for each in rules.throws(*range(1, rules.dice + 1))}
    dice: dict[Tiles, int] = {}
    chosen: dict[tuple[Tiles, Faces], set[Tiles | None]] = {}
    for entry in map(present, policy(query)):
        if rules.rows == 1 and rules.row(entry.get("back_open")) == Tiles():
            entry.pop("back_open", None)
        standing = rules.position(entry)
        yield "a position that is impossible or listed twice", standing is None or standing in dice
        standing = standing or Tiles()
        allowed = rules.dice_counts(standing) if on_board(standing) else set()
        dice[standing] = number(entry, "best_dice_count")
        yield "the wrong number of dice", dice[standing] not in {0, *allowed}
        front, back = entry_moves(entry), back_moves(entry)
        spends = entry_moves(entry, "spends", "best_spends")
        for key in front | back | spends:
            yield UNDECIDED if re.search(r"\d", key) else "a key that is no throw", key not in keys
            if keys[key] in rules.throws(*allowed):
                move = spending(
                    standing, rules.tiles(front.get(key), back.get(key)), spends.get(key)
                )
                yield "an illegal move", move not in legal_moves(rules, standing, keys[key])
                chosen[standing, keys[key]] = {move}

    reached = [] if "otherwise" in query else [start]
    for standing in filter(on_board, reached):
        counts = {dice[standing]} if dice.get(standing) else rules.dice_counts(standing)
        yield "no choice of dice", len(counts) > 1
        for faces in rules.throws(*counts):
            moves = chosen.get((standing, faces)) or legal_moves(rules, standing, faces)
            yield "no choice of move", len(moves) > 1
            reached += {standing - move for move in moves if move}.difference(reached)


def contest_faults(route: str, query: Query, rules: Rules, start: Tiles) -> Faults:
    contest = query["contest"] if route == "review" else route
    scores, players = numbers(query.get("scores", "")), number(query, "players", 2)
    yield "a score that no tiles have", scores and not {*scores} <= possible_scores(rules)
    yield "two rows", contest in ("long-game", "race") and rules.rows > 1
    yield "power-ups", contest not in TURN_BY_TURN and rules.power_ups
    yield "a contest that has ended", contest in ("race", "duel", "high-rollers") and not start
    if route == "review":
        own = rules.server.terms(contest)
        every = {name for each in TURN_BY_TURN for name in rules.server.terms(each)}
        yield "another contest's parameter", query.keys() & (every - own.keys())
        yield "too few parameters", any(own[name] and name not in query for name in own)
        yield "a double win", query.get("shut_box") == "wins_double" and contest != "round"

    if contest in ("round", "series"):
        wins = numbers(query.get("wins", ""))
        yield "a series that has ended", wins and max(wins) >= number(query, "wins_needed")
        yield "too many scores", len(scores) >= (len(wins) or players)
        yield "a round that has ended", 0 in scores and query.get("shut_box") != "scores_zero"
    elif contest in ("match", "knockout"):
        totals, seat = numbers(query["totals"]), number(query, "seat", 1)
        yield "digital scoring", rules.scoring == "digital"
        yield "a seat past the last", seat > len(totals)
        if contest == "match":
            until = number(query, "until")
            yield "no single end", ("rounds_left" in query) == ("until" in query)
            yield "a match that has ended", until and max(totals[seat - 1 :]) >= until
        else:
            out_at = number(query, "limit", 45) + (query.get("out") == "passes")
            still_in = [total < out_at for total in totals]
            yield "a mover who is out or has won", not still_in[seat - 1] or sum(still_in) < 2
        yield UNDECIDED, rules.has_house_rules and "rounds_left" not in query  # it may be too long
    elif contest == "long-game":
        yield "the wrong board", rules.board not in (9, 10, 12)
        yield "a game that has ended", query.get("role") == "opener" and start == rules.full
    elif contest == "race":
        rows = [rules.row(row) for row in rivals(query)]
        yield "a rival who is unsound or has won", not all([*rows, *scores])
        yield "too few or too many players", not 1 <= len(rows) + len(scores) <= 5
        yield "scores, though nobody goes out", scores and query.get("stuck") != "out"
        yield UNDECIDED, rules.has_house_rules  # it may be too long to follow
    elif contest == "high-rollers":
        faces, markers = numbers(query.get("dice", "")), query.get("markers", [0] * players)
        yield "a throw that is not two faces", query.keys() & {"roll", "dice"} and len(faces) != 2
        yield "markers for other players", len(numbers(markers)) != players

    if "skills" in query:
        seats = len(numbers(query.get("totals", query.get("wins", [0] * players))))
        seats = 1 + len(rivals(query)) if contest == "race" else seats
        yield "skills for other seats", len(numbers(query["skills"])) != seats
        yield "skills in perfect play", query.get("basis") == "optimal"

    yield UNDECIDED, len(query.get("turns", [])) > 1  # the contest may have ended
    if contest in (*TURN_BY_TURN, "race"):
        yield UNDECIDED, query.get("basis") == "optimal"  # perfect play may be too much work
