"""Why the best move beats another, in facts that a player can check."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from shutbox.engine.solution import Solo
from shutbox.game.aims import Objective
from shutbox.game.catalogue import dice_in_words
from shutbox.game.tiles import Tiles


class NextThrow(NamedTuple):
    """What the outcomes of the best number of dice can do in a position."""

    dice_count: int  # 0 for a shut box
    ways: int
    playable: int  # of the ways, those that have a move
    hardest: Tiles  # the open tile that the fewest ways could shut
    ways_to_hardest: int


class Option(NamedTuple):
    """A legal move, and what it leaves."""

    move: Tiles
    outlook: int
    next_throw: NextThrow


def next_throws(solo: Solo, positions: Sequence[Tiles]) -> list[NextThrow]:
    game, here = solo.game, np.array(positions, np.int32)
    counts = np.array([solo.dice_count(position) or 0 for position in positions])
    outcomes = game.dice_set.outcomes(game.dice_set.number)
    all_ways = game.dice_set.sides**counts
    ways = game.chances[counts] * all_ways[:, None] // outcomes
    can_shut = np.zeros(ways.shape, np.int32)
    np.bitwise_or.at(can_shut.ravel(), *game.edges(here))
    playable = np.where(here, (ways * (can_shut > 0)).sum(axis=1), 1)  # a shut box cannot bust

    tiles = 1 << np.arange(game.start.bit_length())[::-1]  # of equals, the highest is named
    by_tile = np.einsum("pt,ptb->pb", ways, can_shut[..., None] & tiles > 0)
    by_tile[here[:, None] & tiles == 0] = outcomes + 1
    columns = counts, all_ways, playable, tiles[by_tile.argmin(axis=1)], by_tile.min(axis=1)
    return [*map(NextThrow, *(column.tolist() for column in columns))]


def reason(solo: Solo, position: Tiles, options: Sequence[Option]) -> str:
    """For the first of the options, which are ranked."""
    if not position:
        return "The box is shut, so there is nothing to play."
    if not options:
        score = solo.game.score(position)
        return f"This throw has no move, so the turn ends with a score of {score}."
    if len(options) == 1:
        ending = ", and it shuts the box" if options[0].move == position else ""
        return f"Shutting {solo.game.name(options[0].move)} is the only legal move{ending}."
    return comparison(solo, options[0], options[1])


def comparison(solo: Solo, best: Option, other: Option) -> str:
    own, others = solo.game.name(best.move), solo.game.name(other.move)
    odds = _odds(solo, best.outlook, other.outlook)
    if not odds:
        return (
            f"Shutting {own} is exactly as good as shutting {others}, and is first in house order."
        )
    if fact := _fact(solo, best, other):
        return f"{fact} In the end {own} is better: {odds}."
    return f"Shutting {own} is better than shutting {others}: {odds}."


def _fact(solo: Solo, best: Option, other: Option) -> str | None:
    """The plainest that favours the best move."""
    name, good, bad = solo.game.name, best.next_throw, other.next_throw
    own, others = name(best.move), name(other.move)

    def share(ways: int, throw: NextThrow) -> str:
        is_usual = throw.dice_count == solo.game.dice_set.number
        dice = "" if is_usual else f" of {dice_in_words(throw.dice_count)}"
        return f"{'all' if ways == throw.ways else f'{ways} of'} {throw.ways} throws{dice}"

    if not bad.dice_count:  # with some prizes, it pays not to shut the box
        return None
    if not good.dice_count:
        return f"Shutting {own} shuts the box, and shutting {others} does not."
    if good.playable * bad.ways > bad.playable * good.ways:
        return (
            f"Shutting {own} leaves {share(good.playable, good)} playable, and shutting {others} "
            f"leaves {share(bad.playable, bad)}."
        )
    if good.ways_to_hardest * bad.ways > bad.ways_to_hardest * good.ways:
        return (
            f"Shutting {others} leaves the {name(bad.hardest)}, which "
            f"{share(bad.ways_to_hardest, bad)} could shut. Shutting {own} leaves no tile harder "
            f"than the {name(good.hardest)}, which {share(good.ways_to_hardest, good)} could."
        )
    return None


def _odds(solo: Solo, best: int, other: int) -> str | None:
    """The first figure, in the order that ranks moves, in which the outlooks differ."""
    stakes, aim = solo.stakes, solo.stakes.aim
    shutting = "the chance of shutting the box"
    prize = {
        Objective.SHUT: shutting,
        Objective.TARGET: f"the chance of scoring {aim.target} or less",
        Objective.PAYOUT: "the expected payout",
    }.get(aim.objective)
    names, units = (prize, "the expected score", shutting), (stakes.unit, stakes.one, stakes.one)
    alike = ""
    for name, unit, *values in zip(
        names, units, stakes.figures(best), stakes.figures(other), strict=True
    ):
        if name and values[0] != values[1]:
            is_chance = name.startswith("the chance")
            own, others = _apart([value * (100 if is_chance else 1) for value in values], unit)
            sign = "%" * is_chance
            return f"{alike}{name} is {own}{sign} against {others}{sign}"
        if name and not alike:
            alike = f"{name} is the same, and "
    return None


def _apart(values: list[int], unit: int) -> list[str]:
    """With as many decimals as tell them apart, and from 0 and 100 unless they are that."""

    def rounded(value: int, decimals: int) -> int:
        size: int = (2 * abs(value) * 10**decimals + unit) // (2 * unit)
        return -size if value < 0 else size

    marks = {*values, 0, 100 * unit}
    decimals = next(n for n in count(1) if len({rounded(mark, n) for mark in marks}) == len(marks))
    digits = [f"{abs(rounded(value, decimals)):0{decimals + 1}}" for value in values]
    return [
        f"{'-' * (value < 0)}{each[:-decimals]}.{each[-decimals:]}"
        for value, each in zip(values, digits, strict=True)
    ]
