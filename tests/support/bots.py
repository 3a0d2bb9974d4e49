"""Seeded play by the product's own bots, for simulations."""

from functools import cache

from tests.plain.rules import without
from tests.support.helpers import at, both_rows
from tests.support.samples import roll


class Table:
    def __init__(self, box, game, chance):
        self.box, self.game, self.chance = box, game, chance
        self._choices = cache(self._choices)

    def _choices(self, skill, tiles, dice=None):
        asked = {**at(self.game, tiles), "dice": dice, "skill": skill, "objective": "score"}
        choices = self.box.bot(**asked)["choices"]
        return choices, [choice["probability"] for choice in choices]

    def throw(self, skill, tiles):
        """The tiles left after one throw, which are the same if it has no move."""
        (thrown,) = self.chance.choices(*self._choices(skill, tiles))
        dice = tuple(sorted(roll(self.chance, self.game, thrown["dice_count"])))
        moves, chances = self._choices(skill, tiles, dice)
        return without(tiles, both_rows(*self.chance.choices(moves, chances))) if moves else tiles

    def turn(self, skill):
        """The score of a whole one."""
        before, tiles = None, self.game.full
        while tiles and tiles != before:
            before, tiles = tiles, self.throw(skill, tiles)
        return self.game.score(tiles)
