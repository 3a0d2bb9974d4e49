"""How far `steady` chances are from `optimal` ones, where both can be had."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from statistics import median

from shutbox.contests.knockout import Knockout
from shutbox.contests.match import Match
from shutbox.contests.race import Race
from shutbox.contests.round import Round
from shutbox.contests.series import Series
from shutbox.contests.standing import ScoredStanding, Standing
from shutbox.engine.library import Library
from shutbox.game.catalogue import VARIANT_MOVES
from shutbox.game.contest_rules import SHOP_BOARDS, Out, ShutBox, Stuck
from shutbox.game.rules import BuiltIn, OneDie, Scoring
from studies.markdown import Rows

_RULES = (ShutBox.WINS, ShutBox.SCORES_ZERO)
_SHOP = [BuiltIn(board) for board in SHOP_BOARDS]
_OTHERS = [
    BuiltIn(*choices)
    for choices in product(
        (5, 7, 9), (OneDie.HIGH_SHUT, OneDie.NEVER), VARIANT_MOVES, (Scoring.SUM, Scoring.COUNT)
    )
]


def _starts(games: list[BuiltIn]) -> Iterator[tuple[str, Standing]]:
    for game, rule in product(games, _RULES):
        for later in (1, 2, 3, 5):
            yield "Rounds of 2 to 6", Round(game, 1, later, (), rule)
        for wins in (1, 3, 10):
            yield "Series of 2", Series(game, 1, (wins, wins), wins, (), rule)
        for rounds in (1, 3, 9):
            yield "Matches of 2", Match(game, 1, (0, 0), rule, rounds)
    for game, limit in product(games, (15, 30, 45)):
        yield "Knockouts of 2", Knockout(game, 1, (0, 0), limit, Out.REACHES)
    for game, stuck in product(games, Stuck):
        yield "Races of 2", Race(game, 1, stuck, (game.start,))


def gap(library: Library, standing: Standing) -> float:
    """The most that any seat's chance differs as the turn starts, in percentage points."""
    optimal, steady = (
        replace(standing, steady=each).solution(library).before(standing.game.start)
        for each in (False, True)
    )
    return 100 * float(abs(optimal - steady).max())


def _second_turns(library: Library, starts: Iterable[Standing]) -> Iterator[Standing]:
    for start in starts:
        if isinstance(start, ScoredStanding):
            yield from filter(None, map(start.after, library.scores(start.game)[1::8].tolist()))


def errors(library: Library) -> Rows:
    yield "Contests", "Games", "Cases", "Median", "Largest", "Largest at the second turn"
    for label, games in (("Shop boxes", _SHOP), ("Others", _OTHERS)):
        by_kind: dict[str, list[Standing]] = {}
        for kind, start in _starts(games):
            if start.basis == "optimal":
                by_kind.setdefault(kind, []).append(start)
        for kind, starts in by_kind.items():
            gaps = [gap(library, start) for start in starts]
            later = [gap(library, each) for each in _second_turns(library, starts)]
            figures = (f"{each:.3f}" for each in (median(gaps), max(gaps)))
            yield kind, label, len(gaps), *figures, f"{max(later):.3f}" if later else ""
