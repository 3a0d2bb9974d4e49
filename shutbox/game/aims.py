"""What a player alone plays for."""

from enum import StrEnum
from typing import NamedTuple


class Objective(StrEnum):
    SHUT = "shut"
    SCORE = "score"
    TARGET = "target"
    PAYOUT = "payout"


STORED_OBJECTIVES = (Objective.SHUT, Objective.SCORE)
_ALL_OR_NOTHING = (Objective.SHUT, Objective.TARGET)


class Prize(NamedTuple):
    """What the final scores from `first` to `last` pay."""

    first: int
    last: int
    amount: int


class Payouts(NamedTuple):
    """A prize table. Amounts are whole numbers of 1 / `scale`."""

    prizes: tuple[Prize, ...] = ()
    scale: int = 1
    by_place: tuple[int, ...] = ()  # for prizes that depend on more than the score


class Aim(NamedTuple):
    """Every aim is the highest expected prize, then the lowest expected score, then a shut box."""

    objective: Objective
    target: int | None = None
    payouts: Payouts = Payouts()

    def prize(self, score: int) -> int:
        if self.objective in _ALL_OR_NOTHING:
            return int(score <= (self.target or 0))
        return sum(amount for first, last, amount in self.payouts.prizes if first <= score <= last)


SHUT_THE_BOX, LOWEST_SCORE = Aim(Objective.SHUT), Aim(Objective.SCORE)
