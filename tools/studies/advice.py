"""Common advice against perfect play to shut the box, in the default variant."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shutbox import Tablebase, answers
from shutbox.answers import TileNumbers
from shutbox.game.catalogue import DEFAULT
from shutbox.game.dice import Throw
from shutbox.game.tiles import mask, numbers
from studies.markdown import Rows, percent

Moveset = list[answers.Move]  # best first
Opinion = tuple[Moveset, Moveset]  # the moves that some advice is for, and those it is against


class Decision(NamedTuple):
    """A choice on which some advice has an opinion."""

    frequency: float  # in a turn of perfect play
    loss: float


def high_tiles_first(moves: Moveset) -> Opinion:
    highest = max(moves, key=lambda move: move["tiles"][::-1])
    return [highest], [move for move in moves if move != highest]


def two_small_beat_one(moves: Moveset) -> Opinion:
    two = [move for move in moves if len(move["leaves"]) == 2 and max(move["leaves"]) <= 6]
    return two, [move for move in moves if len(move["leaves"]) == 1]


def keep_seven_playable(moves: Moveset) -> Opinion:
    keep = [move for move in moves if DEFAULT.legal_moves(mask(move["leaves"]), Throw(7))]
    return keep, [move for move in moves if move not in keep]


def visits(box: Tablebase) -> Iterator[tuple[answers.Odds, float]]:
    """Every position, and the chance that perfect play from the full board reaches it."""
    reached: defaultdict[TileNumbers, float] = defaultdict(float)
    reached[numbers(DEFAULT.start)] = 1
    for position in range(DEFAULT.start, 0, -1):
        odds = box.odds(open=numbers(position))
        yield odds, reached[odds["open"]]
        for roll in _best_throw(odds)["rolls"]:
            if roll["best"]:
                reached[roll["best"]["leaves"]] += reached[odds["open"]] * roll["probability"]


def _best_throw(odds: answers.Odds) -> answers.ThrowOdds:
    return next(each for each in odds["throws"] if each["dice_count"] == odds["best_dice_count"])


def move_decisions(box: Tablebase, advice: Callable[[Moveset], Opinion]) -> Iterator[Decision]:
    """Where the advice allows several moves, it is credited with the best of them."""
    for odds, chance in visits(box):
        chances = {roll["roll"]: roll["probability"] for roll in _best_throw(odds)["rolls"]}
        for roll in range(2, 13):  # a 1 never offers a choice
            moves = box.best_move(open=odds["open"], roll=roll)["moves"]
            if moves and all(opinion := advice(moves)):
                (advised, *_), (other, *_) = opinion
                loss = max(0, advised["loss"] - other["loss"])
                yield Decision(chance * chances.get(roll, 0), loss)


def dice_decisions(box: Tablebase) -> Iterator[Decision]:
    for odds, chance in visits(box):
        if len(odds["throws"]) == 2:
            loss = _best_throw(odds)["shut_probability"] - odds["throws"][0]["shut_probability"]
            yield Decision(chance, loss)


def verdicts(box: Tablebase) -> Rows:
    yield "Advice", "Right", "Worst loss"
    for name, cases in {
        "Shut the highest tiles": move_decisions(box, high_tiles_first),
        "Leave two tiles of 6 or less, not one": move_decisions(box, two_small_beat_one),
        "Keep a 7 playable": move_decisions(box, keep_seven_playable),
        "Always take the single die": dice_decisions(box),
    }.items():
        decisions = list(cases)
        right = sum(case.frequency for case in decisions if case.loss == 0)
        share = right / sum(case.frequency for case in decisions)
        yield name, f"{share:.1%}", percent(max(case.loss for case in decisions))


def rules_of_thumb(box: Tablebase) -> Rows:
    yield "`strategy`", "Shuts the box", "Expected score"
    for way in box.strategies(open="all")["strategies"]:
        yield f"`{way['name']}`", percent(way["shut_probability"]), f"{way['expected_score']:.2f}"
