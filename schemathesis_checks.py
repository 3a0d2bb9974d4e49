"""What OpenAPI cannot say about shutbox, as schemathesis checks. It needs nothing from shutbox.

A request must get 422 exactly when `impossibilities` finds something wrong with it.
"""

import json
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any
from urllib.parse import parse_qs, urlsplit

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData

Query = dict[str, Any]

DEFAULTS = {"board": "9", "one_die": "high_shut", "moves": "any", "scoring": "sum"}
MAX_BATCH_TARGETS = 4


@schemathesis.check
def refused_only_if_impossible(_: Any, response: Any, case: Any) -> None:
    path = case.operation.path
    if response.status_code not in (200, 422) or response.request.method == "OPTIONS":
        return
    if case.method.upper() == "POST":
        query = present(json.loads(response.request.body))
    else:
        sent = parse_qs(urlsplit(response.request.url).query, keep_blank_values=True)
        query = {name: ",".join(values) for name, values in sent.items()}

    if path == "/best-moves" and response.status_code == 200:
        results = json.loads(response.content)["results"]
        for one, result in zip(query["queries"], results, strict=True):
            status = result["error"]["status"] if "error" in result else 200
            if status != 400:
                judge("/best-move", present(one), status)
    else:
        judge(path, query, response.status_code)


@schemathesis.hook
def filter_failure(_: Any, failure: Any, case: Any, response: Any) -> bool:
    """A batch refuses a bad query in its results, and is itself answered with 200."""
    if isinstance(failure, AcceptedNegativeData) and case.operation.path == "/best-moves":
        results = json.loads(response.content)["results"]
        return not any(result.get("error", {}).get("status") == 400 for result in results)
    return True


def judge(path: str, query: Query, status: int) -> None:
    reason = next(impossibilities(path, query), None)
    if (status == 422) != (reason is not None):
        raise AssertionError(
            f"{path} answered {status} to {query}, which has {reason or 'no fault'}"
        )


def present(query: Query) -> Query:
    return {name: value for name, value in query.items() if value is not None}


def numbers(value: object) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", re.sub(r"\.0+", "", str(value)))]


def number(query: Query, name: str, default: int = 0) -> int:
    return numbers(query.get(name, default))[0]


def rules_of(query: Query) -> dict[str, str]:
    named = dict(zip(DEFAULTS, query.get("variant", "").split("-"), strict=False))
    base = named if "variant" in query else DEFAULTS
    rules = {name: str(query.get(name, base[name])).strip().lower() for name in base}
    return rules | {"board": str(number(rules, "board"))}


def listed_tiles(value: object, board: int) -> list[int] | None:
    """None if they are not different tiles of this board."""
    if str(value).lower() == "all":
        return list(range(1, board + 1))
    spans = [numbers(item) for item in re.findall(r"[0-9.]+(?:-[0-9]+)?", str(value))]
    tiles = [tile for span in spans for tile in range(span[0], span[-1] + 1)]
    is_backwards = any(span[0] > span[-1] for span in spans)
    is_sound = len(set(tiles)) == len(tiles) and max(tiles, default=0) <= board
    return tiles if is_sound and not is_backwards else None


def impossibilities(path: str, query: Query) -> Iterator[str]:
    """Only the first is meaningful: each test supposes that the earlier ones passed."""
    if path == "/best-moves":
        aimed = [present(one) for one in query["queries"] if one.get("target") is not None]
        pairs = {(*list(rules_of(one).values())[1:], one["target"]) for one in aimed}
        if len(pairs) > MAX_BATCH_TARGETS:
            yield "too many targets"
    elif re.match(r"/(best|legal|odds|score|strategies|review|contests)", path):
        yield from question_faults(path, query)


def question_faults(path: str, query: Query) -> Iterator[str]:
    rules = rules_of(query)
    board = int(rules["board"])
    if "variant" in query and query["variant"] != "-".join(rules.values()):
        yield "a choice that conflicts with the variant"
    if "objective" in query and (query["objective"] == "target") != ("target" in query):
        yield "an objective and a target that conflict"
    if "strategy" in query and ("objective" in query or "target" in query):
        yield "both a strategy and an aim"

    if path == "/review" and "shut" not in query:
        query = {"open": "all"} | query
    if ("open" in query) == ("shut" in query):
        yield "neither or both of open and shut"
    listed = listed_tiles(query.get("open", query.get("shut")), board)
    if listed is None or listed_tiles(query.get("selected", ""), board) is None:
        yield "tiles that are not on the board once each"
        return
    lists_own_tiles = ("open" in query) != (query.get("role") == "opener")
    in_play = set(listed) if lists_own_tiles else set(range(1, board + 1)) - set(listed)

    if "roll" in query or "dice" in query or path in ("/best-move", "/legal-moves"):
        yield from throw_faults(query, rules, in_play)
    if path == "/review":
        yield from step_faults([present(step) for step in query["steps"]], rules, in_play)
    if path.startswith("/contests/"):
        yield from contest_faults(path.removeprefix("/contests/"), query, rules, in_play)


def throw_faults(query: Query, rules: dict[str, str], in_play: set[int]) -> Iterator[str]:
    dice = numbers(query.get("dice", ""))
    roll = number(query, "roll", sum(dice))
    if not roll or (dice and roll != sum(dice)):
        yield "no throw, or a roll that is not that of the dice"
    if not in_play:
        return
    counts = {count for count in (1, 2) if count <= roll <= 6 * count}
    counts &= {len(dice)} if dice else counts
    counts &= {number(query, "dice_count")} if "dice_count" in query else counts
    if rules["moves"] in ("match_dice", "thai") and not dice and number(query, "dice_count") != 1:
        yield "no faces"
    one_die = rules["one_die"]
    is_late = max(in_play) <= 6 if one_die.startswith("high") else sum(in_play) <= 6
    may_throw_one = one_die == "any_time" or (is_late and one_die != "never")
    allowed = {2} if not may_throw_one else {1} if one_die.endswith("forced") else {1, 2}
    if not counts & allowed:
        yield "a number of dice that is not allowed"


def step_faults(steps: list[Query], rules: dict[str, str], in_play: set[int]) -> Iterator[str]:
    for step in steps:
        if not in_play:
            yield "a step after the end"
        yield from throw_faults(step, rules, in_play)
        dice = sorted(numbers(step.get("dice", step.get("roll"))))
        subsets = [list(some) for n in range(1, 5) for some in combinations(sorted(in_play), n)]
        legal = {
            "any": [move for move in subsets if sum(move) == sum(dice)],
            "max_two": [move for move in subsets if sum(move) == sum(dice) and len(move) <= 2],
            "match_dice": [move for move in subsets if move in (dice, [sum(dice)])],
            "thai": [[tile] for tile in in_play if tile in (*dice, sum(dice))],
        }[rules["moves"]]
        move = listed_tiles(step["tiles"], int(rules["board"]))
        if move is None or sorted(move) not in (legal or [[]]):
            yield "an illegal move"
        in_play = in_play - set(move) if move else set()


def contest_faults(
    contest: str, query: Query, rules: dict[str, str], in_play: set[int]
) -> Iterator[str]:
    board = int(rules["board"])
    if contest == "long-game":
        if board not in (9, 10, 12) or (query.get("role") == "opener" and len(in_play) == board):
            yield "the wrong board, or a game that has ended"
    elif contest == "round":
        scores = numbers(query.get("scores", ""))
        if len(scores) >= number(query, "players", 2):
            yield "too many scores"
        if 0 in scores and query.get("shut_box") != "scores_zero":
            yield "a round that a shut box has ended"
        if not set(scores) <= possible_scores(board, rules["scoring"]):
            yield "a score that no tiles have"
    else:
        totals, seat = numbers(query["totals"]), number(query, "seat", 1)
        if rules["scoring"] == "digital" or seat > len(totals):
            yield "digital scoring, or a seat past the last"
        if contest == "match" and ("rounds_left" in query) == ("until" in query):
            yield "neither or both of rounds_left and until"
        if "until" in query and max(totals[seat - 1 :]) >= number(query, "until"):
            yield "a match that has ended"
        out_at = number(query, "limit", 45) + (query.get("out") == "passes")
        still_in = [total < out_at for total in totals]
        if contest == "knockout" and (not still_in[seat - 1] or sum(still_in) < 2):
            yield "a mover who is out or has won"


def possible_scores(board: int, scoring: str) -> set[int]:
    if scoring == "digital":
        sets = (some for n in range(board + 1) for some in combinations(range(1, board + 1), n))
        return {int("0" + "".join(map(str, tiles))) for tiles in sets}
    return set(range(1 + (board if scoring == "count" else board * (board + 1) // 2)))
