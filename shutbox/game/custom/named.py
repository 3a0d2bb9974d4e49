"""The custom games that come with shutbox. Their rules are from Wikipedia's "Shut the box"."""

from collections.abc import Iterable

from shutbox.game.custom.base import CustomGame


class TwoToGo(CustomGame):
    """Shut any open tiles that add up to the total, but the first move must include the 2."""

    first = 2

    def moves(self, open: tuple[int, ...], dice: tuple[int, ...]) -> Iterable[Iterable[int]]:
        moves = super().moves(open, dice)
        return [move for move in moves if self.first in move] if open == self.start else moves


class ThreeToGo(TwoToGo):
    """Shut any open tiles that add up to the total, but the first move must include the 3."""

    first = 3


class ThreeDown(CustomGame):
    """Only tiles 4 to 9 start open."""

    start = range(4, 10)


class AgainstAllOdds(CustomGame):
    """Only the odd tiles from 1 to 9 start open."""

    start = (1, 3, 5, 7, 9)


class EvenStevens(CustomGame):
    """Only the even tiles from 2 to 8 start open."""

    start = (2, 4, 6, 8)


class UnluckySeven(CustomGame):
    """Shut any open tiles that add up to the total, but a throw of 7 ends the turn."""

    def moves(self, open: tuple[int, ...], dice: tuple[int, ...]) -> Iterable[Iterable[int]]:
        return [] if sum(dice) == 7 else super().moves(open, dice)


ALL = (TwoToGo, ThreeToGo, ThreeDown, AgainstAllOdds, EvenStevens, UnluckySeven)
