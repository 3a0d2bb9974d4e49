"""An operator's games, each as far from the built-in ones as it can be in some way."""

import shutbox


class OddDice(shutbox.CustomGame):
    """Throw one die or three, and shut the total or one <b>face</b>."""

    base = "7-never-any-sum-3d4"
    start = (1, 2, 4, 5, 7)

    def dice_counts(self, open):
        return [3] if 7 in open else [1, 3]

    def moves(self, open, dice):
        return [[tile] for tile in open if tile in dice or tile == sum(dice)]


class FarTile(shutbox.CustomGame):
    """The die cannot reach the 14, and each open tile scores its cube."""

    base = "6-never-any-sum-1d6"
    start = (1, 2, 3, 4, 5, 6, 14)

    def score(self, open):
        return sum(tile**3 for tile in open)


class Constructor(shutbox.CustomGame):
    """Its name is a property of every JavaScript object."""

    start = (1, 2)
