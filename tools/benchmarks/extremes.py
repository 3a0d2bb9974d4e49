"""Requests near the limits, drawn at random on every route, for the search to try."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from benchmarks.workloads import chance, get, post
from shutbox import QuestionError, Tablebase
from shutbox.answering import contests, hints
from shutbox.contests.standing import ScoredStanding
from shutbox.engine.library import Library
from shutbox.game import catalogue
from shutbox.game.dice import DICE_SETS, Operation
from shutbox.game.game import MAX_BUILT_SIZE, MAX_DETAILED_SIZE, MAX_SIZE, Game
from shutbox.game.power_ups import KINDS, MAX_POWER_UPS, in_order
from shutbox.game.rules import RULES, BuiltIn, Moves, OneDie, Scoring
from shutbox.game.strategies import RULES_OF_THUMB
from shutbox.inputs import contest_requests, holding, requests, standings

T = TypeVar("T")
Query: TypeAlias = dict[str, Any]

_library = Library()


def pick(*choices: T) -> T:
    return chance.choice(choices)


def games(most_size: int = MAX_SIZE, like: Game | None = None) -> Iterator[Game]:
    """Some rules on each board that they allow within that size, from the largest board down.

    With `like`, they are that game's but for one, and the boards are no more than one larger.
    """
    while True:
        rules, count = _rules(), chance.randint(1, MAX_POWER_UPS)
        names = pick((), (), in_order(chance.choices([*KINDS], k=count)))
        if like and (changed := pick(*RULES, "")):
            rules, names = replace(like.base, **{changed: getattr(rules, changed)}), like.power_ups
        elif like:
            rules = like.base
        largest = catalogue.largest_board(rules.dice_set)
        largest = min(largest, like.board + 1) if like else largest
        boards = (replace(rules, board=board).simplified() for board in range(largest, 0, -1))
        sound = (_with(game, names) for game in boards if not any(catalogue.conflicts(game)))
        if fitting := [game for game in sound if game and game.size <= most_size]:
            # A small board is quick to solve, so the limits let much more be asked of it.
            yield from fitting[0 if like else pick(0, 0, 0, chance.randrange(len(fitting))) :]
            return


def _with(game: Game, names: tuple[str, ...]) -> Game | None:
    with suppress(QuestionError):
        return holding.powered(game, names, "") if names else game
    return None


def _rules() -> BuiltIn:
    if chance.random() < 0.1:  # some limits spare these
        return pick(*catalogue.NAMED.values())
    dice, operations = pick(*DICE_SETS), chance.sample([*Operation], chance.randint(1, 4))
    return BuiltIn(
        one_die=pick(OneDie.ANY_TIME, *OneDie),
        moves=pick(Moves.ANY, Moves.MAX_TWO, *Moves),
        scoring=pick(*Scoring),
        dice_set=dice._replace(number=pick(2, dice.number)),
        operations=pick(BuiltIn.operations, tuple(filter(operations.__contains__, Operation))),
        rows=pick(1, 1, 2),
    ).simplified()


def start(game: Game) -> Query:
    return {"variant": game.id} | dict.fromkeys(game.fields("open", 0), "all")


def _faces(game: Game, position: int) -> tuple[int, ...]:
    return tuple(chance.choices(game.dice_set.faces, k=pick(*game.dice_counts(position))))


def _moves(game: Game, position: int, faces: tuple[int, ...]) -> list[int]:
    throw = next(t for t in game.throws if t.total == sum(faces) and t.faces in ((), faces))
    return game.legal_moves(position, throw)


def _richest_throw(game: Game) -> Query:
    tried = [tuple(sorted(_faces(game, game.start))) for _ in range(20)]
    return {"dice": [*max(tried, key=lambda faces: len(_moves(game, game.start, faces)))]}


def _aim() -> Query:
    prizes = ",".join(f"{score}:{chance.uniform(-1e9, 1e9):.6f}" for score in range(120))
    return pick({}, {"objective": "score"}, {"target": chance.randrange(30)}, {"payouts": prizes})


def _turn(game: Game) -> tuple[Query, int]:
    """A lucky one, so that a contest goes on, and its score."""
    position, steps = game.start, []
    while position & game.all_tiles:
        tried = [tuple(sorted(_faces(game, position))) for _ in range(6)]
        faces = max(tried, key=lambda each: bool(_moves(game, position, each)))
        move = pick(*_moves(game, position, faces) or [0])
        steps.append({"dice": faces, **game.fields("tiles", move)})
        if not move:
            break
        position ^= move
    return {"steps": steps}, game.score(position)


def _skills(players: int) -> Query:
    return pick({}, {"skills": chance.sample(range(101), players)})


def _terms(contest: str) -> Query:
    players = pick(2, 2, 3, 6, 6 if contest == "series" else 12)
    totals = {"totals": [chance.randrange(3) for _ in range(players)]}
    total = pick(200, 200, 46, 50, chance.randint(5, 200))
    length = pick({"until": total}, {"rounds_left": pick(20, 9, chance.randint(1, 20))})
    terms: dict[str, Query] = {
        "round": {"players": players, "shut_box": pick("wins", "scores_zero", "wins_double")},
        "match": totals | length | {"shut_box": pick("scores_zero", "scores_zero", "wins")},
        "knockout": totals | {"limit": total},
        "series": {"wins": [0] * players, "wins_needed": 10, "shut_box": "scores_zero"},
    }
    return terms[contest] | _skills(players)


def _asking(path: str, more: Callable[[Game], Query] = lambda _: {}) -> Callable[[Game], str]:
    return lambda game: get(path, start(game) | more(game))


def _scored(contest: str) -> Callable[[Game], str]:
    details = {"explain": True, "distribution": True}
    return _asking(
        f"/contests/{contest}", lambda game: _terms(contest) | details | _richest_throw(game)
    )


def _race(game: Game) -> Query:
    players = pick(2, 3, 6, 6)
    rivals = {"rivals": "/".join(["all"] * (players - 1)), "stuck": pick("misses", "out")}
    return rivals | _skills(players)


def _contest_review(game: Game) -> str:
    """Of as many turns as are allowed."""
    contest = pick("round", "match", "match", "knockout", "knockout", "series")
    asked = {"variant": game.id, "contest": contest, "turns": [{"steps": []}]} | _terms(contest)
    turns: list[Query] = []
    try:
        first = standings.reviewed(contest_requests.ContestReview.read(asked), game, _library)
        most = min(contests.most_turns(_library, first), contest_requests.MAX_REVIEWED_TURNS)
    except QuestionError:
        return post("/contests/review", asked)
    standing: ScoredStanding | None = first
    while standing and len(turns) < most:
        turn, score = _turn(game)
        turns.append(turn)
        standing = standing.after(score)
    return post("/contests/review", asked | {"turns": turns})


def _batch(game: Game) -> str:
    """As many solves and moves as are allowed, in one game."""
    query: Query = start(game) | _richest_throw(game) | {"exact": True, "explain": True}
    solves = min(hints.MAX_BATCH_SOLVES, hints.MAX_BATCH_SIZE // game.size)
    moves = len(_moves(game, game.start, tuple(query["dice"])))
    count = min(requests.MAX_BATCH, hints.MAX_BATCH_MOVES // max(1, moves))
    return post("/best-moves", {"queries": [query | {"target": n % solves} for n in range(count)]})


def _batch_of_many_games(_: Game) -> str:
    """Most are large, and have no tables."""
    drawn = [next(games(MAX_BUILT_SIZE)) for _ in range(pick(30, 100, 300))]
    some = [game for game in drawn if not game.power_ups]
    some += [game for game in drawn if game.power_ups][: hints.MAX_BATCH_POWERED]
    queries = [start(game) | {"dice": _faces(game, game.start)} for game in some]
    return post("/best-moves", {"queries": (queries * requests.MAX_BATCH)[: requests.MAX_BATCH]})


def _policy(game: Game) -> str:
    asked = {"variant": game.id, "otherwise": pick(*RULES_OF_THUMB), "max_mistakes": 1000}
    if chance.random() < 0.5:  # with as much of a download as a body may hold
        rows = reversed(Tablebase().table(variant=game.id)["positions"])
        fields = [*game.fields("open", 0), *game.fields("best_moves", 0), "best_dice_count"]
        some = islice(rows, 450_000 // (len(fields) // 2 * (1 + len(game.throws))))
        asked["positions"] = [{name: row.get(name) for name in fields} for row in some]
    return post("/evaluate", asked | _aim() | {"exact": True, "distribution": True})


def _download(ending: str) -> Callable[[Game], str]:
    return lambda game: f"/variants/{game.id}/table.{ending}"


_EXACT = {"exact": True}

# How to ask each of a game, and the largest size to try.
ROUTES: dict[str, tuple[Callable[[Game], str], int]] = {
    name: (draw, MAX_SIZE)
    for name, draw in {
        "best-move": _asking(
            "/best-move", lambda game: _richest_throw(game) | _aim() | _EXACT | {"explain": True}
        ),
        "best-moves": _batch,
        "best-moves in many games": _batch_of_many_games,
        "odds": _asking("/odds", lambda _: _aim() | _EXACT),
        "score-distribution": _asking("/score-distribution", lambda _: _aim() | _EXACT),
        "strategies": _asking("/strategies", lambda _: _EXACT),
        "review": lambda game: post("/review", start(game) | _aim() | _turn(game)[0]),
        "bot": _asking("/bot", lambda _: _aim() | {"skill": 50, "distribution": True}),
        "evaluate": _policy,
        "variant": lambda game: f"/variants/{game.id}?exact=true",
        "table.json": _download("json?exact=true"),
        "table.csv": _download("csv"),
        "table.npz": _download("npz"),
        **{contest: _scored(contest) for contest in contest_requests.REVIEWED},
        "long-game": _asking("/contests/long-game"),
        "race": _asking("/contests/race", _race),
        "duel": _asking("/contests/duel"),
        "contest review": _contest_review,
    }.items()
} | {
    "legal-moves": (_asking("/legal-moves", _richest_throw), MAX_BUILT_SIZE * 10),
    "table.json in full": (
        _download("json?exact=true&ranked=true&explain=true"),
        MAX_DETAILED_SIZE,
    ),
}
