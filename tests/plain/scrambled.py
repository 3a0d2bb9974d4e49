"""A game with rules drawn at random, to stand for anything that a user may write."""

import random
from functools import cache, cached_property

from tests.plain.rules import house_order, subsets, throws


class Scrambled:
    rows = 1

    def __init__(self, seed, most_tiles):
        chance = random.Random(seed)
        self.seed, self.dice_set = seed, chance.choice(["1d4", "2d2", "2d3", "2d4", "3d2"])
        self.most_dice, self.sides = map(int, self.dice_set.split("d"))
        self.full = tuple(sorted(chance.sample(range(1, 17), chance.randint(2, most_tiles))))
        self.sees = chance.choice([sum, tuple])  # of a throw
        self.legal_moves = cache(self.legal_moves)

    def _chance(self, *question):
        return random.Random(repr((self.seed, question)))

    def positions(self):
        return subsets(self.full)

    def score(self, tiles):
        return self._chance("score", tiles).randint(1, 4) if tiles else 0

    def dice_counts(self, tiles):
        chance = self._chance("dice", tiles)
        return sorted({*chance.choices(range(1, self.most_dice + 1), k=2)})

    def legal_moves(self, tiles, dice):
        chance = self._chance("moves", tiles, self.sees(sorted(dice)))
        moves = chance.choices(subsets(tiles)[1:], k=chance.randint(0, 3)) if tiles else []
        return sorted({*moves}, key=house_order)

    @cached_property
    def reads_faces(self):
        seen = {}
        for tiles in self.positions()[1:]:
            for count in self.dice_counts(tiles):
                for dice, _ in throws(self.sides, count, True):
                    moves = self.legal_moves(tiles, dice)
                    if seen.setdefault((tiles, sum(dice)), moves) != moves:
                        return True
        return False

    def throws(self, count):
        return throws(self.sides, count, self.reads_faces)

    def key(self, dice):
        return ",".join(map(str, dice)) if self.reads_faces else str(sum(dice))
