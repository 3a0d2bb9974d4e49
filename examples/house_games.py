"""Three custom games. docs/custom-games.md takes them to a served hint and an offline table.

shutbox --games examples/house_games.py hint all 4,4 --variant double_trouble
"""

from collections.abc import Iterable

import shutbox


class DoubleTrouble(shutbox.CustomGame):
    """Shut any open tiles that add up to the total, but a double counts twice."""

    def moves(self, open: tuple[int, ...], dice: tuple[int, ...]) -> Iterable[Iterable[int]]:
        is_double = len(dice) == 2 and dice[0] == dice[1]
        return super().moves(open, dice + dice if is_double else dice)


class CostlySeven(shutbox.CustomGame):
    """Your score is the sum of the open tiles, but the 7 costs triple."""

    def score(self, open: tuple[int, ...]) -> int:
        return sum(open) + 14 * (7 in open)


class ShortTen(shutbox.CustomGame):
    """Tiles 3 to 10 start open, and you may throw one die once at most two are left."""

    base = "10-never-any-sum"
    start = range(3, 11)

    def dice_counts(self, open: tuple[int, ...]) -> Iterable[int]:
        return [1, 2] if len(open) <= 2 else [2]
