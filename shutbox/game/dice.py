"""Dice, and what they can show."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from shutbox.game.tiles import Array


class Dice(NamedTuple):
    """A set of like dice."""

    number: int
    sides: int

    @classmethod
    def read(cls, text: str) -> "Dice":
        """From the likes of 2d6."""
        return cls(*map(int, text.split("d")))

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"

    @property
    def counts(self) -> range:
        """How many of them might be thrown."""
        return range(1, self.number + 1)

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def totals(self) -> range:
        return range(1, self.number * self.sides + 1)

    def can_roll(self, count: int, total: int) -> bool:
        return count <= total <= count * self.sides

    def outcomes(self, count: int) -> int:
        """The number of equally likely ways in which that many can fall."""
        ways: int = self.sides**count
        return ways


LARGEST_DICE = Dice(6, 20)
DICE_SETS = [
    Dice(count, sides) for count in LARGEST_DICE.counts for sides in LARGEST_DICE.faces[1:]
]


class Throw(NamedTuple):
    """As much of a throw as the rules tell apart: `faces` is empty if only totals count."""

    total: int
    faces: tuple[int, ...] = ()

    @staticmethod
    @lru_cache(maxsize=2048)  # three dice of 20 sides have 1,770 throws
    def of(faces: tuple[int, ...], by_faces: bool) -> "Throw":
        return Throw(sum(faces), tuple(sorted(faces)) if by_faces else ())

    @property
    def key(self) -> str:
        return ",".join(map(str, self.faces or [self.total]))


@lru_cache(maxsize=1024)
def counts_that_roll(dice: Dice, total: int) -> tuple[int, ...]:
    """The numbers of the dice that can add up to the total."""
    return tuple(count for count in dice.counts if dice.can_roll(count, total))


@lru_cache(maxsize=256)
def ways_to_throw(dice: Dice, count: int, by_faces: bool) -> dict[Throw, int]:
    """Each throw of that many dice, with how many of their outcomes give it."""
    if by_faces:
        return Counter(Throw.of(faces, by_faces) for faces in product(dice.faces, repeat=count))
    by_total = reduce(np.convolve, [np.ones(dice.sides, np.int64)] * count)
    return {Throw(total): ways for total, ways in enumerate(by_total.tolist(), start=count)}


@lru_cache(maxsize=256)
def all_throws(dice: Dice, by_faces: bool) -> dict[Throw, int]:
    """Every throw of any number of the dice, with its column in the arrays."""
    throws = (throw for count in dice.counts for throw in ways_to_throw(dice, count, by_faces))
    return {throw: column for column, throw in enumerate(dict.fromkeys(throws))}


@lru_cache(maxsize=256)
def throw_chances(dice: Dice, by_faces: bool) -> Array:
    """Row 0 is for a shut box, which throws no dice."""
    columns = all_throws(dice, by_faces)
    table = np.zeros((1 + dice.number, len(columns)), np.int64)
    for count in dice.counts:
        for throw, ways in ways_to_throw(dice, count, by_faces).items():
            table[count, columns[throw]] = ways * dice.outcomes(dice.number - count)
    return table


class Operation(StrEnum):
    """A way to make one number of two faces."""

    ADD = "add"
    SUBTRACT = "subtract"
    MULTIPLY = "multiply"
    DIVIDE = "divide"

    def apply(self, small: int, large: int) -> int:
        """The result, or 0 if there is none."""
        match self:
            case Operation.ADD:
                return large + small
            case Operation.SUBTRACT:
                return large - small
            case Operation.MULTIPLY:
                return large * small
            case Operation.DIVIDE:
                return 0 if large % small else large // small
