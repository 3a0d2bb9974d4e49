"""A review's steps, checked against the rules before anything is solved."""

from typing import NamedTuple, Self

from shutbox.errors import inside, unanswerable
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Tiles
from shutbox.inputs import holding, meaning, requests


class Step(NamedTuple):
    sent: requests.Step
    throw: Throw
    dice_counts: list[int]  # that could have made the throw
    move: Tiles


class Turn(NamedTuple):
    steps: list[Step]
    positions: list[Tiles]  # at the start, then after each step
    final_score: int | None  # None while it goes on

    @classmethod
    def of(cls, game: Game, start: Tiles, sent: list[requests.Step]) -> Self:
        """Raises `UnanswerableError`."""
        steps, positions, is_over = [], [start], not start & game.all_tiles
        for index, each in enumerate(sent):
            with inside("steps", index):
                if is_over:
                    is_shut = not positions[-1] & game.all_tiles
                    cause = "the box is shut" if is_shut else "the last throw had no move"
                    raise unanswerable("", f"The turn is already over: {cause}. Remove this step.")
                step = _step(game, positions[-1], each)
            steps.append(step)
            positions.append(positions[-1] ^ step.move)
            is_over = not step.move or not positions[-1] & game.all_tiles
        return cls(steps, positions, game.score(positions[-1]) if is_over else None)


def _step(game: Game, position: Tiles, sent: requests.Step) -> Step:
    stated, roll, dice = sent.dice_count, sent.roll, sent.dice
    if stated and dice and len(dice) != stated:
        raise unanswerable("dice_count", f"It is {stated}, but dice lists {len(dice)}.")
    if stated and roll and not game.dice_set.can_roll(stated, roll):
        raise unanswerable("dice_count", f"It is {stated}, which cannot roll {roll}.")
    if stated:
        meaning.dice_counts(sent, game, position, stated)
    dice = (roll,) if stated == 1 and roll and not dice else dice
    thrown = requests.Thrown.of({"roll": roll, "dice": dice})
    throw = meaning.throw(thrown, game, position)
    counts = meaning.dice_counts(thrown, game, position, stated)
    move = meaning.tiles(sent.tiles, sent.back_tiles, "tiles", game)
    move |= holding.spent(sent.spends, position, game)
    meaning.check_move(game, position, throw, move)
    return Step(sent, throw, counts, move)
