"""The small parts that answers are put together from."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias, TypeVar

from shutbox import answers
from shutbox.game.aims import Aim, Objective
from shutbox.game.catalogue import game_id
from shutbox.game.dice import Throw
from shutbox.game.rules import Game
from shutbox.game.tiles import Tiles, numbers
from shutbox.inputs import requests
from shutbox.pacing import paced

T = TypeVar("T")

Ratio: TypeAlias = Callable[[float, int], float]  # makes an answer's figure from the engine's


EXACT: answers.MaybeExact = {}  # holds, for the type checker, the place of what `finished` adds
_NESTING = frozenset({dict, list})


class _Exactly(float):
    """A figure that remembers its fraction, until `finished` writes that down."""

    __slots__ = ("fraction",)
    fraction: Fraction


def _exactly(numerator: float, denominator: int) -> float:
    figure = _Exactly(numerator / denominator)
    figure.fraction = Fraction(int(numerator), denominator)  # exact stakes deal in integers
    return figure


def ratio(exact: bool = False) -> Ratio:
    return _exactly if exact else operator.truediv


def finished(answer: T) -> T:
    """The answer, with an `exact` dictionary beside each group of figures that remember theirs."""
    if isinstance(answer, dict):
        exact = {}
        for name, part in answer.items():
            if type(part) is _Exactly:
                answer[name], exact[name] = float(part), part.fraction
            elif type(part) in _NESTING:
                finished(part)
        if exact:
            answer["exact"] = exact
    elif isinstance(answer, list):
        for part in answer:
            finished(part)
    return answer


def open_tiles(game: Game, position: Tiles) -> answers.Open:
    if game.rows == 1:
        return {"open": numbers(position)}
    front, back = game.split(position)
    return {"open": numbers(front), "back_open": numbers(back)}


def leaves(game: Game, position: Tiles) -> answers.Leaves:
    if game.rows == 1:
        return {"leaves": numbers(position)}
    front, back = game.split(position)
    return {"leaves": numbers(front), "back_leaves": numbers(back)}


def move(game: Game, tiles: Tiles, left: Tiles) -> answers.LegalMove:
    if game.rows == 1:
        return {"tiles": numbers(tiles), "leaves": numbers(left)}
    front, back = game.split(tiles)
    return {"tiles": numbers(front), "back_tiles": numbers(back), **leaves(game, left)}


def heading(game: Game, position: Tiles) -> answers.Position:
    """The fields that every answer for one player starts with."""
    return {"variant": game_id(game), **open_tiles(game, position), "score": game.score(position)}


def aim(aim: Aim) -> answers.Aim:
    described: answers.Aim = {"objective": str(aim.objective)}
    if aim.target is not None:
        described["target"] = aim.target
    elif aim.payouts.prizes:
        described["payouts"] = {
            f"{first}-{last}" if first < last else str(first): amount / aim.payouts.scale
            for first, last, amount in aim.payouts.prizes
        }
    return described


def echo(request: requests.Thrown) -> answers.Throw:
    """The throw, as it was sent."""
    if request.dice:
        return {"roll": sum(request.dice), "dice": request.dice}
    return {"roll": request.roll} if request.roll else {}


def throw(throw: Throw) -> answers.Throw:
    return {"roll": throw.total, "dice": throw.faces} if throw.faces else {"roll": throw.total}


def figures(aim: Aim, of: Sequence[float], one: int, ratio: Ratio) -> answers.AimFigures:
    """From `stakes.Figures`, or the like of them in floats."""
    prize, score, shut = of
    described: answers.AimFigures = {
        "shut_probability": ratio(shut, one),
        "expected_score": ratio(score, one),
    }
    if aim.target is not None:
        described["target_probability"] = ratio(prize, one)
    elif aim.objective is Objective.PAYOUT:
        described["expected_payout"] = ratio(prize, one * aim.payouts.scale)
    return described


def distribution(chances: dict[int, int], one: int, ratio: Ratio) -> list[answers.ScoreChance]:
    """From the chance of each possible score, lowest first."""
    return [
        {"score": score, "probability": ratio(chance, one), "cumulative": ratio(so_far, one)}
        for (score, chance), so_far in zip(
            paced(chances.items()), accumulate(chances.values()), strict=True
        )
    ]
