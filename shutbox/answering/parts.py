"""The small parts that answers are put together from."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias, TypeVar

from shutbox import answers
from shutbox.game.aims import Aim, Objective
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Tiles
from shutbox.inputs import requests
from shutbox.pacing import paced

T = TypeVar("T")

Ratio: TypeAlias = Callable[[float, int], float]  # makes an answer's figure from the engine's


# mypy wants every optional key of an answer accounted for. This stands for `exact`, added later.
EXACT: answers.MaybeExact = {}
_NESTING = frozenset({dict, list})


class _FloatWithFraction(float):
    """With `exact=true`, an answer is built just as without it, but of these.

    `with_fractions` then swaps each for a plain float, and lists the fractions beside them.
    """

    __slots__ = ("fraction",)
    fraction: Fraction


def _with_fraction(numerator: float, denominator: int) -> float:
    figure = _FloatWithFraction(numerator / denominator)
    figure.fraction = Fraction(int(numerator), denominator)  # exact stakes deal in integers
    return figure


def ratio(exact: bool = False) -> Ratio:
    return _with_fraction if exact else operator.truediv


def with_fractions(answer: T) -> T:
    """The answer, with an `exact` dictionary beside each group of figures."""
    if isinstance(answer, dict):
        exact = {}
        for name, part in answer.items():
            if type(part) is _FloatWithFraction:
                answer[name], exact[name] = float(part), part.fraction
            elif type(part) in _NESTING:
                with_fractions(part)
        if exact:
            answer["exact"] = exact
    elif isinstance(answer, list):
        for part in answer:
            with_fractions(part)
    return answer


def open_tiles(game: Game, position: Tiles) -> answers.Open:
    described: answers.Open = game.fields("open", position)
    return described


def move(
    game: Game, position: Tiles, throw: Throw, move: Tiles, flip: Tiles = 0
) -> answers.LegalMove:
    described: answers.LegalMove = game.fields("tiles", move)
    described |= game.fields("leaves", position ^ move ^ flip)
    described |= game.details(position, throw, move)
    return described


def heading(game: Game, position: Tiles) -> answers.Position:
    """The fields that every answer for one player starts with."""
    return {"variant": game.id, **open_tiles(game, position), "score": game.score(position)}


def aim(aim: Aim) -> answers.Aim:
    described: answers.Aim = {"objective": str(aim.objective)}
    if aim.target is not None:
        described["target"] = aim.target
    elif aim.payouts.prizes:
        described["payouts"] = payouts(aim)["payouts"]
    return described


def payouts(aim: Aim) -> answers.Prizes:
    """Nothing, unless the aim has a prize table."""
    table = {
        f"{first}-{last}" if first < last else str(first): amount / aim.payouts.scale
        for first, last, amount in aim.payouts.prizes
    }
    return {"payouts": table} if table else {}


def echo(request: requests.Thrown) -> answers.Throw:
    """The throw, as it was sent."""
    if dice := request.dice:
        return {"roll": sum(dice), "dice": dice}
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


def distribution(chances: Mapping[int, float], one: int, ratio: Ratio) -> list[answers.ScoreChance]:
    """From the chance of each possible score, lowest first."""
    return [
        {"score": score, "probability": ratio(chance, one), "cumulative": ratio(so_far, one)}
        for (score, chance), so_far in zip(
            paced(chances.items()), accumulate(chances.values()), strict=True
        )
    ]
