"""Sums over players who all play for the lowest expected score, whatever the others do."""

import numpy as np

from shutbox.engine import policies
from shutbox.engine.library import Library
from shutbox.errors import unanswerable
from shutbox.game.aims import LOWEST_SCORE
from shutbox.game.contest_rules import MAX_PLAYERS
from shutbox.game.game import Game
from shutbox.game.tiles import Array

MAX_TURNS_EACH = 1000  # that a player may be expected to need to reach a total
NEGLIGIBLE = 1e-13  # a contest with no last round is followed until it is this unlikely to go on
_NEARLY_NOTHING = 1e-25  # changes no figure, and lets a factor be divided out of a product

# A win shared with k others is worth 1 / (k + 1), which is the integral of u**k from 0 to 1. So a
# share is the integral of a polynomial, which these Gauss-Legendre points give without error.
_points, _weights = np.polynomial.legendre.leggauss(MAX_PLAYERS // 2)
TIE_POINTS: Array = (_points + 1) / 2
TIE_WEIGHTS: Array = _weights / 2


def score_chances(library: Library, game: Game) -> Array:
    """[score index] -> its chance in a whole turn."""

    def make() -> Array:
        graph, policy = library.graph(game), library.solo(game, LOWEST_SCORE).policy
        return (policies.score_chances(graph, policy, game.start)[:, 0] / graph.one).astype(float)

    return library.keep_fact((score_chances, game), make)


def point_chances(library: Library, game: Game) -> Array:
    """[score] -> its chance in a whole turn, for scores that are small enough to add up."""
    return np.bincount(library.graph(game).scores, score_chances(library, game))


def check_pace(turn: Array, points: int, parameter: str) -> None:
    """Refuse a contest that would take too long to follow. One that can never end is no work."""
    pace, is_reached = turn @ np.arange(len(turn)), points <= 0
    if pace and not is_reached and points > MAX_TURNS_EACH * (pace + points * (1 - turn.sum())):
        raise unanswerable(
            parameter,
            f"A turn in this game adds {pace:.2g} points on average, so {points} more would take "
            f"over the limit of {MAX_TURNS_EACH} turns each. Lower it.",
        )


def above(chances: Array) -> Array:
    """Along the last axis, the chance of anything higher."""
    higher = np.zeros_like(chances)
    higher[..., :-1] = np.cumsum(chances[..., :0:-1], axis=-1)[..., ::-1]
    return higher


def not_below(chances: Array) -> Array:
    """[tie point, ..., total] -> the chance of being higher, plus the point times that of a tie."""
    factor: Array = np.multiply.outer(TIE_POINTS, chances)
    factor += above(chances)
    return factor


def shares_by_total(others: Array) -> Array:
    """[..., who, the mover's total] -> the share of the win, if the lowest total takes it.

    `others` is [..., seat, total] -> independent chances, and `who` is the mover and then those
    seats. Chances that add up to less than 1 give the shares of that part of the outcomes alone.
    """
    factors = not_below(others)
    factors += _NEARLY_NOTHING
    of_all = factors.prod(axis=-2, keepdims=True)
    of_the_rest = np.divide(of_all, factors, out=factors)
    mover_leads = np.einsum("u,u...->...", TIE_WEIGHTS, of_all)
    mover_higher = others * np.einsum("u,u...->...", TIE_WEIGHTS, of_the_rest)
    mover_level = others * np.einsum("u,u...->...", TIE_WEIGHTS * TIE_POINTS, of_the_rest)
    # If the mover ends on t, the seat wins with any lower total, and shares with t itself.
    seat_leads = np.cumsum(mover_higher, axis=-1) - mover_higher + mover_level
    return np.concatenate([mover_leads, seat_leads], axis=-2)


def products_before(factors: Array) -> Array:
    """Along the first axis, the product of all the earlier entries."""
    products = np.ones_like(factors)
    products[1:] = np.cumprod(factors[:-1], axis=0)
    return products
