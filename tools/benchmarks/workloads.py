"""Endless, seeded streams of requests, as lines for requests.lua."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias, TypeVar
from urllib.parse import urlencode

from shutbox import Tablebase
from shutbox.answering.contests import most_turns
from shutbox.answering.hints import MAX_BATCH_MOVES, MAX_BATCH_SOLVES
from shutbox.contests.match import Match
from shutbox.engine.library import Library
from shutbox.game.contest_rules import ShutBox
from shutbox.game.strategies import RULES_OF_THUMB
from shutbox.inputs import requests
from shutbox.inputs.requests import MAX_BATCH
from tests.plain.rules import RULE_SETS, Game

Query: TypeAlias = dict[str, object]
T = TypeVar("T")

chance = random.Random(2026)


def get(path: str, query: Query) -> str:
    joined = {
        name: (",".join(map(str, value)) or "none") if isinstance(value, list | tuple) else value
        for name, value in query.items()
    }
    return f"{path}?{urlencode(joined, safe=',')}"


def post(path: str, body: Query) -> str:
    return f"{path} {json.dumps(body)}"


def different(draw: Callable[[], T]) -> Iterator[T]:
    seen = set()
    while True:
        drawn = draw()
        if (key := hash(str(drawn))) not in seen:
            seen.add(key)
            yield drawn


def roll(count: int) -> list[int]:
    return [chance.randint(1, 6) for _ in range(count)]


def game_hints(tablebase: Tablebase) -> Iterator[str]:
    """What an app asks while people play the default variant by its hints."""
    while True:
        tiles, count = Game().full, 2
        while count:
            total = sum(roll(count))
            yield get("/best-move", {"open": tiles, "roll": total})
            best = tablebase.best_move(open=tiles, roll=total)["best"]
            tiles, count = (best["leaves"], best["next_dice_count"] or 0) if best else ((), 0)


def position(
    rule_sets: Sequence[Game] = RULE_SETS, size: int = 12, with_throw: bool = False
) -> Query:
    game = chance.choice(rule_sets)._replace(board=size)
    tiles = tuple(tile for tile in game.full if chance.random() < 0.5)
    query: Query = {"variant": game.id, "open": tiles}
    if with_throw:
        dice = roll(chance.choice(game.dice_counts(tiles)))
        query |= {"dice": dice} if game.reads_faces else {"roll": sum(dice)}
    return query


def aimed(with_throw: bool = False) -> Query:
    return position(with_throw=with_throw) | {"objective": chance.choice(["shut", "score"])}


def lookups(path: str, with_throw: bool = False) -> Iterator[str]:
    return different(lambda: get(path, aimed(with_throw)))


def batches(size: int) -> Iterator[str]:
    while True:
        queries = different(lambda: aimed(with_throw=True))
        yield post("/best-moves", {"queries": list(islice(queries, size))})


_COMMON = [Game(one_die=one_die) for one_die in ("high_shut", "low_total", "never")]
_MAX_TWO = Game(12, moves="max_two").id


def _totals(players: int) -> list[int]:
    return [chance.randrange(45) for _ in range(players)]


def _round(players: int) -> Query:
    shut_box = chance.choice(["wins", "scores_zero", "wins_double"])
    scores = [chance.randint(1, 78) for _ in range(chance.randrange(players))]
    return {"players": players, "shut_box": shut_box} | ({"scores": scores} if scores else {})


CONTESTS: dict[str, tuple[str, Callable[[], Query]]] = {
    "round, optimal": ("round", lambda: _round(chance.randint(2, 6))),
    "match, optimal": ("match", lambda: {"totals": _totals(2), "rounds_left": 9}),
    "knockout, optimal": ("knockout", lambda: {"totals": _totals(2)}),
    "long game, optimal": ("long-game", dict),
    "round of 12, steady": ("round", lambda: _round(12)),
    "round of 4 under `max_two`, optimal": ("round", lambda: _round(4) | {"variant": _MAX_TWO}),
    "match of 12 over 20 rounds, steady": (
        "match",
        lambda: {"totals": _totals(12), "rounds_left": 20},
    ),
    "knockout of 12 to 200, steady": ("knockout", lambda: {"totals": _totals(12), "limit": 200}),
}


def contests(name: str) -> Iterator[str]:
    """From the full board, which is the slowest position."""
    route, settings = CONTESTS[name]

    def draw() -> str:
        query = position(RULE_SETS if route == "long-game" else _COMMON)
        buster = {"_": chance.getrandbits(60)}  # the long game has too few standings to differ
        return get(
            f"/contests/{route}", query | {"open": "all", "dice": roll(2)} | settings() | buster
        )

    return different(draw)


def skills_of(players: int) -> list[int]:
    """All different."""
    return [100 - 7 * seat for seat in range(players)]


def one_standing() -> Iterator[str]:
    standing = {"players": 3, "scores": [12]}
    return different(
        lambda: get(
            "/contests/round",
            position(_COMMON[:1], with_throw=True) | standing | {"_": chance.random()},
        )
    )


def every_route() -> Iterator[str]:
    """Mostly look-ups, with enough of all else to fill every cache many times over."""

    def any_board(with_throw: bool = False) -> Query:
        return position(size=chance.randint(1, 12), with_throw=with_throw)

    def variant_route() -> str:
        ending = chance.choice(["", "/table.json", "/table.csv", "/table.npz"])
        return f"/variants/{any_board()['variant']}{ending}?_={chance.getrandbits(60)}"

    def unique(*paths: str) -> str:
        return f"{chance.choice(paths)}?_={chance.getrandbits(60)}"

    def by_thumb() -> Query:
        return any_board() | {"strategy": chance.choice(list(RULES_OF_THUMB))}

    streams = [contests(name) for name in CONTESTS]
    weighted: list[tuple[int, Callable[[], str]]] = [
        (500, lambda: get("/best-move", aimed(with_throw=True))),
        (150, lambda: get("/legal-moves", any_board(with_throw=True))),
        (150, lambda: get("/odds", aimed() | {"exact": "true"})),
        (100, lambda: get("/score-distribution", aimed())),
        (10, lambda: get("/score-distribution", by_thumb())),
        (5, lambda: get("/strategies", any_board())),
        (5, lambda: get("/odds", any_board() | {"target": chance.randrange(80)})),
        (20, lambda: post("/review", aimed() | {"steps": []})),
        (10, lambda: next(batches(10))),
        (20, lambda: next(chance.choice(streams))),
        (10, lambda: get("/contests/round", any_board())),
        (5, variant_route),
        (5, lambda: unique("/variants", "/health", "/metrics", "/openapi.json", "/docs", "/")),
        (10, lambda: unique("/nowhere", "/best-move")),
    ]
    weights, draws = zip(*weighted, strict=True)
    return different(lambda: chance.choices(draws, weights)[0]())


def slowest() -> dict[str, str]:
    """Slow requests in the variants, by name."""
    hardest = "12-any_time-thai-digital"
    # The rule sets that are slowest to solve, then the queries with most moves.
    solves = [
        {"variant": hardest, "open": "all", "dice": [6, 5], "target": chance.randrange(10**9)}
        for _ in range(MAX_BATCH_SOLVES - 1)
    ]
    rich = {"variant": "12-any_time-any-digital", "roll": 12, "target": 10**9, "exact": True}
    # As many items as a list may have, each in a spelling that is slow to read.
    tiles = [f"( {tile} - {tile} )" for tile in Game(12).full] + ["( , )"] * 12
    contorted = rich | {"open": tiles, "dice": ["( 6 )"] * 2}
    totals = [chance.randrange(3) for _ in range(12)]  # a new standing, since solved ones are kept

    def batch(filler: Query) -> str:
        return post("/best-moves", {"queries": (solves + [filler] * MAX_BATCH)[:MAX_BATCH]})

    return {
        "a full batch with the most targets": batch(rich | {"open": "all"}),
        "the same, in the slowest spellings": batch(contorted),
        "the same, with misspelled names": batch({f"objectiv{end}": 1 for end in "ars"}),
        "the largest download": f"/variants/{hardest}/table.json?exact=true",
        "the longest match": get(
            "/contests/match",
            {"variant": "1-any_time-thai-sum", "open": "all", "totals": totals, "until": 200},
        ),
    }


MOST_THROWS = "9-any_time-any-digital-2d20-add_subtract_multiply_divide"
MOST_POSITIONS = "10-high_shut-max_two-front_double-3d20-2rows"
FIRST_SOLVE = f"/odds?variant={MOST_POSITIONS}&open=all&back_open=all"  # a first solve, the unit
LARGEST_COACHING = "/variants/double_shutter/table.json?exact=true&ranked=true&explain=true"
MOST_MOVES = "9-high_shut-any-sum-add_subtract_multiply_divide-2rows"  # 486, for a double 6
# Its turns seldom score, but may score much, so a match to a total has over a thousand rounds.
_RARE_POINTS = "3-never-any-front_double-2d2-add_subtract_divide-2rows"
_EASY_ROWS = "7-any_time-any-front_double-add_subtract_multiply_divide-2rows"
# Rounds near the limit on work, with their players.
LARGEST_ROUNDS = {
    "7-any_time-any-count-2d20-add_subtract_multiply_divide-2rows": 2,
    "15-any_time-max_two-count-2d20": 3,
    "11-any_time-any-digital-2d8": 2,
    "10-any_time-any-sum-2d12": 10,
    "9-never-match_dice-digital-1d9": 8,
    "double_shutter": 2,
}


def _match_review(variant: str, turns: list[list[Query]], **terms: object) -> str:
    """The review of a match of 12, from each turn's steps."""
    played = [{"steps": steps} for steps in turns]
    match = {"contest": "match", "totals": [0] * 12, **terms, "turns": played}
    return post("/contests/review", {"variant": variant, **match})


def _longest_review(variant: str, skills: list[int], **length: int) -> str:
    """Of as many turns of a match as are allowed, played by the hints for one player."""
    box, library = Tablebase(), Library()
    game = requests.Rules.read({"variant": variant}).variant
    assert game
    start = Match(game, 1, (0,) * len(skills), ShutBox.SCORES_ZERO, **length, skills=(*skills,))

    def steps() -> Iterator[Query]:
        rows: Any = {"variant": variant, "objective": "score", "open": "all"}
        rows["back_open"] = "all" if game.rows > 1 else None
        count: int | None = game.dice_set.number
        while count:
            dice = [chance.choice(game.dice_set.faces) for _ in range(count)]
            best: Any = box.best_move(**rows, dice=dice)["best"] or {"tiles": ()}
            yield {"dice": dice, "tiles": best["tiles"], "back_tiles": best.get("back_tiles")}
            rows |= {"open": best.get("leaves"), "back_open": best.get("back_leaves")}
            count = best.get("next_dice_count")

    def low_scoring() -> list[Query]:
        """So that the match goes on. Such a turn also has the most steps."""
        return max(([*steps()] for _ in range(20)), key=len)

    turns = [low_scoring() for _ in range(min(240, most_turns(library, start)))]
    return _match_review(variant, turns, totals=start.totals, skills=skills, **length)


def _richest_batch() -> str:
    query: Query = {"variant": MOST_MOVES, "open": "all", "back_open": "all", "dice": [6, 6]}
    query |= {"exact": True, "explain": True}
    targets = [n % 3 for n in range(MAX_BATCH_MOVES // 486)]  # as many solves as a batch may have
    return post("/best-moves", {"queries": [query | {"target": each} for each in targets]})


def filling_the_caches() -> Iterator[str]:
    for board in (16, 15, 14):
        for dice in ("3d6", "3d7"):
            yield f"/variants/{board}-high_shut-any-sum-{dice}"
    yield from (f"/variants/12-never-any-sum/table.npz?_={number}" for number in range(100))
    yield from islice(lookups("/odds"), 4000)


def hungriest(largest_policy: str) -> Iterator[str]:
    """The requests that take the most memory, in an order that brings them together."""
    for rule in ("any_time", "never"):
        yield from (largest_policy, largest_policy)
        yield f"/variants/16-{rule}-any-sum-3d7/table.json?exact=true"
        yield f"/variants/{MOST_POSITIONS.replace('high_shut', rule)}/table.json?exact=true"
    yield from (_richest_batch(), largest_policy, LARGEST_COACHING, FIRST_SOLVE)


def heaviest() -> dict[str, str]:
    """First requests that take much time or memory, by name."""
    in_series = {"variant": MOST_THROWS, "open": "all", "wins": [0, 0], "wins_needed": 10}
    stuck: list[Query] = [{"dice": [20, 20, 20], "tiles": []}]
    whole: Query = {"variant": MOST_POSITIONS, "open": "all", "back_open": "all"}
    return {
        "series": get("/contests/series", in_series),
        "review": _match_review(MOST_POSITIONS, [stuck] * 41, rounds_left=20),
        "round": get("/contests/round", {"variant": MOST_THROWS, "open": "all"}),
        "long game": get("/contests/long-game", {"board": 12, "dice_set": "3d20", "open": "all"}),
        "download": f"/variants/{MOST_POSITIONS}/table.json?exact=true",
        "download with reasons": LARGEST_COACHING,
        "batch with the most moves": _richest_batch(),
        "race": get(
            "/contests/race",
            {"board": 16, "dice_set": "3d6", "open": "all", "rivals": "/".join(["all"] * 5)},
        ),
        "race of six skills": get(
            "/contests/race",
            {"variant": "12-any_time-thai-sum", "open": "all", "rivals": "/".join(["all"] * 5)}
            | {"skills": skills_of(6)},
        ),
        "policy": post("/evaluate", {"variant": MOST_POSITIONS, "otherwise": "most_tiles"}),
        "rules of thumb": get("/strategies", whole),
        **{
            f"review of a match of {len(skills)} in `{variant}`": _longest_review(
                variant, skills, **length
            )
            for variant, skills, length in [
                (MOST_POSITIONS, skills_of(12), {"rounds_left": 20}),
                ("double_shutter", skills_of(12), {"until": 200}),
                ("classroom", skills_of(12), {"rounds_left": 20}),
                ("1-any_time-thai-count", [100] * 12, {"until": 200}),
                ("1-any_time-thai-count", [100] * 2, {"until": 200}),
                (_RARE_POINTS, [100] * 12, {"until": 200}),
                (_EASY_ROWS, [100] * 12, {"until": 200}),
            ]
        },
    }
