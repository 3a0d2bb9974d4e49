"""Power-ups on top of any plain game of one row. A position is a `Hand`, and a move a `Move`."""

from functools import cache
from typing import NamedTuple

from tests.plain.rules import Game, house_order, subsets, without

KINDS = ("life", "rethrow", "nudge", "wild")


class Move(NamedTuple):
    tiles: tuple
    spends: str | None = None


class Hand(NamedTuple):
    open: tuple
    held: tuple

    def __bool__(self):
        """A shut box is false whatever is held, as an empty tuple of tiles is."""
        return bool(self.open)

    def after(self, move):
        held = list(self.held)
        if move.spends:
            held.remove(move.spends)
        return Hand(without(self.open, move.tiles), tuple(held))


class Powered:
    rows = 1
    kinds = KINDS

    def __init__(self, game, power_ups):
        self.game, self.power_ups = game, tuple(sorted(power_ups, key=self.kinds.index))
        self.sides, self.most_dice = game.sides, game.most_dice
        self.full = Hand(game.full, self.power_ups)
        self.reads_faces = game.reads_faces or "nudge" in power_ups
        self.legal_moves = cache(self.legal_moves)

    @property
    def id(self):
        return f"{self.game.id}-{'_'.join(self.power_ups)}"

    def holdings(self):
        """In a download's order."""
        return sorted(
            set(subsets(self.power_ups)), key=lambda held: [*map(held.count, self.kinds)][::-1]
        )

    def positions(self):
        """One shut box, then each position after those that it can lead to."""
        every = [
            Hand(tiles, held) for tiles in self.game.positions()[1:] for held in self.holdings()
        ]
        return [Hand((), ()), *every]

    def exposed(self, hand):
        return hand.open

    def score(self, hand):
        return self.game.score(hand.open)

    def dice_counts(self, hand):
        return self.game.dice_counts(hand.open)

    throws, allowed_throws, key = Game.throws, Game.allowed_throws, Game.key

    def nudges(self, dice):
        """The throws that one die turned by one can make, the lowest first."""
        return sorted(
            tuple(sorted((*dice[:index], turned, *dice[index + 1 :])))
            for index, face in enumerate(dice)
            for turned in (face - 1, face + 1)
            if 1 <= turned <= self.sides
        )

    def nudged(self, hand, dice, move):
        allow = (n for n in self.nudges(dice) if move.tiles in self.game.legal_moves(hand.open, n))
        return next(allow) if move.spends == "nudge" else None

    def bought_by(self, kind, tiles, dice):
        """The sets of tiles that spending one of a kind could shut."""
        if kind == "life":
            return [] if self.game.legal_moves(tiles, dice) else [()]
        if kind == "rethrow":
            return [()]
        if kind == "nudge":
            return [move for new in self.nudges(dice) for move in self.game.legal_moves(tiles, new)]
        return [(tile,) for tile in tiles]

    def legal_moves(self, hand, dice):
        """Free first, then by kind, then in house order."""
        dice = tuple(sorted(dice))
        free = self.game.legal_moves(hand.open, dice)
        return [Move(tiles) for tiles in free] + [
            Move(tiles, kind)
            for kind in self.kinds
            if hand and kind in hand.held
            for tiles in sorted({*self.bought_by(kind, hand.open, dice)} - {*free}, key=house_order)
        ]

    def for_a_thumb(self, hand, dice):
        """The free moves, or else those of the first kind that has any."""
        moves = self.legal_moves(hand, dice)
        return [move for move in moves if move.spends == moves[0].spends]
