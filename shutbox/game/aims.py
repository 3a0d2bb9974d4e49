"""What a player plays for, and the one ranking of positions that follows from it.

A turn has at most 12 throws, so every figure is a whole number of 1 / 36**12. Figures are kept as
those whole numbers until an answer is written.
"""

from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from shutbox.game.tiles import MAX_BOARD

ONE: int = 36**MAX_BOARD

SHUT, SCORE, TARGET = "shut_probability", "expected_score", "target_probability"

# By name, in units of 1 / ONE. The solver passes arrays of integers where answers pass one.
Figures: TypeAlias = dict[str, Any]


class Objective(StrEnum):
    SHUT = "shut"
    SCORE = "score"
    TARGET = "target"


STORED_OBJECTIVES = (Objective.SHUT, Objective.SCORE)

_PRIORITIES = {
    Objective.SHUT: (SHUT, SCORE),
    Objective.SCORE: (SCORE, SHUT),
    Objective.TARGET: (TARGET, SCORE, SHUT),
}
_SIGN = {SHUT: 1, SCORE: -1, TARGET: 1}
_FIGURE_BITS = 112  # a digital expected score needs 110


class Aim(NamedTuple):
    objective: Objective
    target: int | None = None

    @property
    def unit(self) -> str:
        """The figure that this aim plays for."""
        return _PRIORITIES[self.objective][0]

    def gain(self, before: Figures, after: Figures) -> int:
        """How much better `after` is than `before`, in the aim's unit."""
        unit = self.unit
        change: int = after[unit] - before[unit]
        return _SIGN[unit] * change

    def ending(self, score: Any) -> Figures:
        """The figures of a turn that has ended on this score."""
        figures = {SHUT: ONE * (score == 0), SCORE: ONE * score}
        if self.target is not None:
            figures[TARGET] = ONE * (score <= self.target)
        return figures

    def merit(self, figures: Figures) -> Any:
        """The figures as one integer, higher being better, tie-breaks in its lower bits.

        The packing is linear, so an average of merits is the merit of the averaged figures.
        """
        merit = 0
        for name in _PRIORITIES[self.objective]:
            merit = (merit << _FIGURE_BITS) + _SIGN[name] * figures[name]
        return merit

    def unpack(self, merit: Any) -> Figures:
        """The figures that have this merit."""
        figures = {}
        first, *tie_breaks = _PRIORITIES[self.objective]
        for name in reversed(tie_breaks):
            figures[name] = _SIGN[name] * merit & (1 << _FIGURE_BITS) - 1
            merit = (merit - _SIGN[name] * figures[name]) >> _FIGURE_BITS
        return figures | {first: _SIGN[first] * merit}
