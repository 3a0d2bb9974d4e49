"""Why the best move beats another, as a code and a sentence, in facts that a player can count."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from shutbox import answers
from shutbox.answering.presenter import Figure, Presenter
from shutbox.engine.solution import Solution
from shutbox.game.catalogue import dice_in_words
from shutbox.game.game import Game
from shutbox.game.power_ups import called
from shutbox.game.tiles import Tiles
from shutbox.pacing import paced

_FEWEST_DECIMALS = 2  # as the explorer and the command write all but a tiny or huge figure


class NextThrow(NamedTuple):
    """What the outcomes of the best number of dice can do in a position."""

    dice_count: int  # 0 for a shut box
    ways: int
    playable: int  # of the ways, those that have a free move
    ending: int  # and those that have no move of any kind
    hardest: Tiles  # the open tile that the fewest ways could shut
    ways_to_hardest: int


class Option(NamedTuple):
    """A legal move, and what it leaves."""

    game: Game
    move: Tiles
    left: Tiles  # the open tiles alone
    outlook: Any
    next_throw: NextThrow

    @property
    def name(self) -> str:
        return f"{'using ' * bool(self.spends)}{self.game.name(self.move)}"

    @property
    def spends(self) -> str | None:
        return self.game.spent(self.move)

    @property
    def doing(self) -> str:
        return self.name if self.spends else f"shutting {self.name}"

    @property
    def total(self) -> int:
        return sum(self.game.numbers(self.left))

    @property
    def kept(self) -> int:
        return self.left.bit_count()

    @property
    def uncovered(self) -> int:
        return self.game.split(self.move)[0].bit_count() if self.game.rows > 1 else 0

    @property
    def hardest(self) -> str:
        return self.game.name(self.next_throw.hardest)

    @property
    def playable(self) -> str:
        return self._throws(self.next_throw.playable)

    @property
    def to_hardest(self) -> str:
        return self._throws(self.next_throw.ways_to_hardest)

    def _throws(self, some: int) -> str:
        dice_count, ways = self.next_throw[:2]
        dice = "" if dice_count == self.game.dice_set.number else f" of {dice_in_words(dice_count)}"
        return f"{'all' if some == ways else f'{some} of'} {ways} throws{dice}"


class _Fact(NamedTuple):
    code: answers.ReasonCode
    measure: Callable[[Option], float]  # the fact holds if the best move has more of it
    sentence: str


# The plainest first.
_FACTS = (
    _Fact(
        "shuts_box",
        lambda option: not option.left,
        "{best.doing} shuts the box, and {other.doing} does not.",
    ),
    _Fact(
        "more_playable",
        lambda option: option.next_throw.playable / option.next_throw.ways,
        "{best.doing} leaves {best.playable} playable{free}, and {other.doing} leaves "
        "{other.playable}.",
    ),
    _Fact(
        "easier_tiles",
        lambda option: option.next_throw.ways_to_hardest / option.next_throw.ways,
        "{best.doing} leaves easier tiles. The hardest is the {best.hardest}, and "
        "{best.to_hardest} can shut it{free}. After {other.doing}, the hardest is the "
        "{other.hardest}, and {other.to_hardest} can shut it.",
    ),
    _Fact(
        "smaller_total",
        lambda option: -option.total,
        "{best.doing} leaves tiles that add up to only {best.total}, and "
        "{other.doing} leaves {other.total}.",
    ),
    _Fact(
        "uncovers_more",
        lambda option: option.uncovered,
        "{best.doing} uncovers {best.uncovered} of the back tiles, and "
        "{other.doing} uncovers {other.uncovered}.",
    ),
    _Fact(
        "keeps_more",
        lambda option: option.kept,
        "{best.doing} keeps {best.kept} tiles open to combine, and {other.doing} "
        "keeps {other.kept}.",
    ),
)


def explain(
    presenter: Presenter[Any, Any],
    position: Tiles,
    ranked: list[tuple[Tiles, Any]],
    moves: Sequence[answers.Explanation],
) -> answers.Reason:
    """The hint's reason. Each of its moves gains its next throw, and each but the best a reason."""
    game, left = presenter.game, [position ^ move for move, _ in ranked]
    options = options_of(game, position, ranked, next_throws(presenter.solution, left))
    for move, option in zip(paced(moves), options, strict=True):
        next_throw = option.next_throw
        move["next_bust_probability"] = presenter.ratio(next_throw.ending, next_throw.ways)
        move["next_throw"] = _as_data(game, next_throw) if option.left else None
        if option is not options[0]:
            move["reason_code"], move["reason"] = _comparison(presenter, options[0], option)
    code, sentence = reason(presenter, position, options)
    return {"reason": sentence, "reason_code": code}


def at_stake(to_win: int | None, to_share: int | None) -> str:
    """What a reason starts with, in a turn that ends a contest."""
    if to_share is None:
        return "No score can win or tie now."
    if to_win is None:
        return f"{needed(to_share)} to tie."
    return f"{needed(to_win)} to win{f', or {to_share} to tie' * (to_share > to_win)}."


def needed(score: int) -> str:
    return f"You need {score}{' or less' * (score > 0)}"


def options_of(
    game: Game, position: Tiles, ranked: list[tuple[Tiles, Any]], throws: Mapping[Tiles, NextThrow]
) -> list[Option]:
    return [
        Option(game, move, (position ^ move) & game.all_tiles, outlook, throws[position ^ move])
        for move, outlook in ranked
    ]


def next_throws(solution: Solution[Any], positions: Sequence[Tiles]) -> dict[Tiles, NextThrow]:
    if not positions:
        return {}
    game, here = solution.game, np.array(positions, np.int32)
    counts = np.array([solution.dice_count(position) or 0 for position in positions])
    outcomes = game.dice_set.outcomes(game.dice_set.number)
    all_ways = game.dice_set.sides**counts
    ways = game.chances[counts] * all_ways[:, None] // outcomes
    choices, moves = game.edges(here)
    can_shut, is_stuck = np.zeros(ways.shape, np.int32), np.ones(ways.shape, bool)
    np.bitwise_or.at(can_shut.ravel(), choices, moves * (moves <= game.all_tiles))
    is_stuck.ravel()[choices] = False
    playable, ending = (ways * (can_shut > 0)).sum(axis=1), (ways * is_stuck).sum(axis=1)

    tiles = 1 << np.arange(game.board * game.rows)[::-1]  # of equals, the highest is named
    by_tile = np.einsum("pt,ptb->pb", ways, can_shut[..., None] & tiles > 0)
    by_tile[here[:, None] & tiles == 0] = outcomes + 1
    columns = counts, all_ways, playable, ending, tiles[by_tile.argmin(1)], by_tile.min(1)
    return dict(zip(positions, map(NextThrow, *(each.tolist() for each in columns)), strict=True))


def _as_data(game: Game, throw: NextThrow) -> answers.NextThrow:
    described: answers.NextThrow = {
        "dice_count": throw.dice_count,
        "ways": throw.ways,
        "playable": throw.playable,
        "hardest_tile": game.numbers(throw.hardest)[0],
        "ways_to_hardest": throw.ways_to_hardest,
    }
    if game.rows > 1:
        described["hardest_is_back"] = bool(game.split(throw.hardest)[1])
    return described


def reason(
    presenter: Presenter[Any, Any], position: Tiles, options: Sequence[Option]
) -> tuple[answers.ReasonCode, str]:
    """For the first of the options, which are ranked."""
    if not position & presenter.game.all_tiles:
        return "box_shut", "The box is shut, so there is nothing to play."
    if not options:
        score = presenter.game.score(position)
        return "no_move", f"This throw has no move, so the turn ends with a score of {score}."
    best, *others = options
    if others:
        code, sentence = _comparison(presenter, best, others[0])
    else:
        ending = "" if best.left else ", and it shuts the box"
        subject = "It" if best.spends else _capital(best.doing)
        code, sentence = "only_move", f"{subject} is the only legal move{ending}."
    if best.spends:
        again = "" if best.move & best.game.all_tiles else " and throw again"
        sentence = f"Use {best.game.name(best.move)}{again}. {sentence}"
    return code, sentence


def _comparison(
    presenter: Presenter[Any, Any], best: Option, other: Option
) -> tuple[answers.ReasonCode, str]:
    stakes = presenter.solution.stakes
    is_tie = stakes.merit(best.outlook) - stakes.merit(other.outlook) <= stakes.tolerance
    odds = "" if is_tie else _odds(*map(presenter.ranked_by, (best.outlook, other.outlook)))
    at_once = ", which shuts the box at once" * bool(other.spends and best.left and not other.left)
    rival = other.doing + at_once
    verdict = f"is just as good as {rival}." if is_tie else f"is better than {rival}: {odds}."
    if other.spends and not best.spends:
        keep = "keep your {} for later" if best.left else "the box is shut, without your {}"
        advice = f"Shut {best.name} and {keep.format(called(other.spends))}."
        return "keeps_power_up", f"{advice} That {verdict}"
    if is_tie:
        return "tie", f"{_capital(best.doing)} {verdict}"
    for fact in _FACTS if other.left else ():  # with some prizes, it pays not to shut the box
        if fact.measure(best) > fact.measure(other):
            free = " without a power-up" * bool(best.game.power_ups)
            sentence = _capital(fact.sentence.format(best=best, other=other, free=free))
            return fact.code, f"{sentence} In the end {best.name} is better: {odds}."
    if other.spends and other.spends != best.spends:
        why = f"Your {called(other.spends)} is worth keeping, so"
    else:
        why = "No simple count shows it, but"
    return "better_odds", f"{why} {best.doing} {verdict}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _odds(best: list[Figure], other: list[Figure]) -> str:
    """The first figure in which they differ."""
    own, others = next(pair for pair in zip(best, other, strict=True) if pair[0] != pair[1])
    alike = "" if own is best[0] else f"{best[0].name} is the same, and "
    scale, sign = (100, "%") if own.is_chance else (1, "")
    first, second = _apart([scale * own.value, scale * others.value], own.unit)
    return f"{alike}{own.name} is {first}{sign} against {second}{sign}"


def _apart(values: list[int], unit: int) -> list[str]:
    """With as many decimals as tell them apart, and from 0 and 100 unless they are that."""

    def rounded(value: int, decimals: int) -> int:
        size: int = (2 * abs(value) * 10**decimals + unit) // (2 * unit)
        return -size if value < 0 else size

    marks = {*values, 0, 100 * unit}
    decimals = _FEWEST_DECIMALS
    while len({rounded(mark, decimals) for mark in marks}) < len(marks):
        decimals += 1
    digits = [f"{abs(rounded(value, decimals)):0{decimals + 1}}" for value in values]
    return [
        f"{'-' * (value < 0)}{each[:-decimals]}.{each[-decimals:]}"
        for value, each in zip(values, digits, strict=True)
    ]
