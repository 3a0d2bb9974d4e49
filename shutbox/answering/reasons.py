"""Why the best move beats the next, in facts that a player can check."""

from fractions import Fraction
from itertools import count

from shutbox.engine.solution import Solo
from shutbox.game.aims import Objective
from shutbox.game.catalogue import dice_in_words
from shutbox.game.tiles import Tiles


def playable_next(solo: Solo, position: Tiles) -> tuple[int, int]:
    """How many outcomes of the best number of dice have a move here, and how many there are."""
    game, dice_count = solo.game, solo.dice_count(position)
    if not dice_count:
        return 1, 1  # a shut box cannot bust
    moves = solo.policy.move[game.places[position], :, 0].tolist()
    ways = game.ways_to_throw(dice_count).items()
    playable = sum(each for throw, each in ways if moves[game.throws[throw]])
    return playable, game.dice_set.outcomes(dice_count)


def reason(solo: Solo, position: Tiles, ranked: list[tuple[Tiles, int]]) -> str:
    spell = solo.game.spell
    if not position:
        return "The box is shut, so there is nothing to play."
    if not ranked:
        score = solo.game.score(position)
        return f"This throw has no move, so the turn ends with a score of {score}."
    best, outlook = ranked[0]
    if len(ranked) == 1:
        ending = ", and it shuts the box" if best == position else ""
        return f"Shutting {spell(best)} is the only legal move{ending}."

    other, other_outlook = ranked[1]
    fact, other_fact = (_fact(solo, position ^ move) for move in (best, other))
    other_fact = "does too" if other_fact == fact else other_fact
    facts = f"Shutting {spell(best)} {fact}, and shutting {spell(other)} {other_fact}."
    odds = _odds(solo, outlook, other_outlook)
    if not odds:
        return f"{facts} They are exactly as good, and {spell(best)} comes first in house order."
    own, others = (Fraction(*playable_next(solo, position ^ move)) for move in (best, other))
    if own < others:
        safer = f"So {spell(other)} is safer for the next throw"
        return f"{facts} {safer}, but {spell(best)} is better in the end: {odds}."
    return f"{facts} In the end {spell(best)} is better: {odds}."


def _fact(solo: Solo, position: Tiles) -> str:
    dice_count = solo.dice_count(position)
    if not dice_count:
        return "shuts the box"
    playable, ways = playable_next(solo, position)
    share = f"all {ways}" if playable == ways else f"{playable} of {ways}"
    is_usual = dice_count == solo.game.dice_set.number
    return f"leaves {share} throws{'' if is_usual else f' of {dice_in_words(dice_count)}'} playable"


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
            own, others = _apart(
                [Fraction(value * (100 if is_chance else 1), unit) for value in values]
            )
            sign = "%" * is_chance
            return f"{alike}{name} is {own}{sign} against {others}{sign}"
        if name and not alike:
            alike = f"{name} is the same, and "
    return None


def _apart(values: list[Fraction]) -> list[str]:
    """With as many decimals as tell them apart, and from 0 and 100 unless they are that."""
    marks = {*values, Fraction(0), Fraction(100)}
    decimals = next(n for n in count(1) if len({round(mark, n) for mark in marks}) == len(marks))
    digits = [f"{abs(round(value * 10**decimals)):0{decimals + 1}}" for value in values]
    return [
        f"{'-' * (value < 0)}{each[:-decimals]}.{each[-decimals:]}"
        for value, each in zip(values, digits, strict=True)
    ]
