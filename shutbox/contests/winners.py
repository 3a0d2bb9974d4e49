"""Who wins, among seats whose results do not depend on each other.

Every `steady` figure comes from `lowest`. Seats count from 0. Each function gives the
chances for every result that the mover may have, so his own row of `chances` is not read.

A row may add up to less than 1. The answer then covers only those outcomes, and the caller adds
the rest, such as a win by shutting the box.
"""

from enum import Enum, auto
from functools import cache

import numpy as np
from numpy.polynomial.legendre import leggauss

from shutbox.game.tiles import Array


class TieGoes(Enum):
    SHARED = auto()
    TO_EARLIER_SEAT = auto()
    TO_NOBODY = auto()


def lowest(chances: Array, mover: int, tie: TieGoes = TieGoes.SHARED) -> Array:
    """[the mover's score, seat] -> its chance of winning, from [seat, score] -> its chance.

    A seat wins with the score s if each rival is above s, or is level and lets it keep the win:

        wins(s) = P(s) * product over the rivals of (P(above s) + kept * P(s))

    The mover's score t is given. So he wins with the product alone, and another seat wins with any
    s below t, or keeps its part of a tie at t. An axis in front holds separate contests.
    """
    # Seats go first, so that each seat's numbers lie together, which is quicker.
    level = chances.swapaxes(0, -2).copy()
    kept_from_earlier, kept_from_later, weights = _parts_kept(tie, len(level))
    level[mover] = 0
    above = _above(level)
    above[mover] = 1  # which leaves the mover out of the products

    def factors(kept: Array) -> Array:
        """[seat, ..., part, s] -> P(above s) + kept * P(s). Only a shared tie has several parts."""
        by_part: Array = above[..., None, :] + kept[:, None] * level[..., None, :]
        return by_part

    unbeaten = _products_before(factors(kept_from_earlier))  # by the earlier rivals
    unbeaten *= _products_before(factors(kept_from_later)[::-1])[::-1]  # and by the later ones
    leads = weights @ unbeaten  # the mean over the parts, which is the product in the equation

    wins = level * leads
    shares: Array = wins.cumsum(axis=-1) - wins  # below the mover's score
    # In a tie, the mover is a later rival to the seats before him, and an earlier one to the rest.
    shares[:mover] += level[:mover] * ((kept_from_later * weights) @ unbeaten[:mover])
    shares[mover:] += level[mover:] * ((kept_from_earlier * weights) @ unbeaten[mover:])
    shares[mover] = leads[mover]
    return shares.swapaxes(0, -2).mT


def first(chances: Array, mover: int) -> Array:
    """[the mover's lap, seat] -> its chance of getting there first, from [seat, lap] -> its chance.

    A lap is a turn for each seat, in order. The last lap stands for never, which wins nothing.

        wins(t) = P(t) * product over earlier seats of P(after t)
                       * product over later seats of P(t or after)

    That is the lowest lap, with a tie going to the earlier seat.
    """
    shares = lowest(chances, mover, TieGoes.TO_EARLIER_SEAT)
    shares[-1, 0] -= np.delete(chances[:, -1], mover).prod()  # a tie at never went to seat 0
    return shares


def last(chances: Array, mover: int) -> Array:
    """[the mover's lap, seat] -> its chance of getting there last. No lap stands for never.

        wins(t) = P(t) * product over earlier seats of P(t or before)
                       * product over later seats of P(before t)

    That is the lowest lap, with the laps and the seats both read backwards.
    """
    backwards = lowest(chances[::-1, ::-1], len(chances) - 1 - mover, TieGoes.TO_EARLIER_SEAT)
    return backwards[::-1, ::-1]


def first_to_shut(chances: Array) -> Array:
    """[turn] -> the chance that it is the first to shut the box, from each one's own chance."""
    wins: Array = chances * np.cumprod([1, *(1 - chances)])[:-1]
    return wins


@cache
def _parts_kept(tie: TieGoes, players: int) -> Array:
    """What a seat keeps of a win when an earlier or a later rival is level, and that part's weight.

    A win shared with k others is worth 1 / (k + 1), which is the mean of u ** k for u from 0 to 1.
    So each rival who is level leaves a factor u, and Gauss-Legendre points give the mean exactly.
    """
    if tie is not TieGoes.SHARED:
        return np.array([[0.0], [tie is TieGoes.TO_EARLIER_SEAT], [1.0]])
    points, weights = leggauss((players + 1) // 2)
    return np.array([(points + 1) / 2, (points + 1) / 2, weights / 2])


def _above(chances: Array) -> Array:
    """[seat, score] -> the chance of any higher score."""
    higher = np.zeros(chances.shape)
    higher[..., :-1] = chances[..., :0:-1].cumsum(axis=-1)[..., ::-1]
    return higher


def _products_before(factors: Array) -> Array:
    """[seat, ...] -> the product of the factors of the seats before it."""
    products = np.ones(factors.shape)
    for seat in range(1, len(factors)):  # `cumprod` is several times slower on this axis
        np.multiply(products[seat - 1], factors[seat - 1], products[seat])
    return products
