"""How far `steady` chances are from `optimal` ones, where both can be had."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from random import Random

from shutbox.contests.knockout import Knockout
from shutbox.contests.match import Match
from shutbox.contests.race import Race
from shutbox.contests.round import Round
from shutbox.contests.series import Series
from shutbox.contests.standing import ScoredStanding, Standing
from shutbox.contests.tables import COMMON_VARIANTS
from shutbox.engine.library import Library
from shutbox.game.catalogue import VARIANT_MOVES
from shutbox.game.contest_rules import SHOP_BOARDS, Out, ShutBox, Stuck
from shutbox.game.rules import BuiltIn, OneDie, Scoring
from shutbox.game.tiles import Tiles
from studies.markdown import Rows

_STANDINGS, _POSITIONS = 6, 8  # drawn for each start
_RULES = (ShutBox.WINS, ShutBox.SCORES_ZERO)
_SHOP = [BuiltIn(board) for board in SHOP_BOARDS]
_OTHERS = [
    BuiltIn(*choices)
    for choices in product(
        (5, 7, 9), (OneDie.HIGH_SHUT, OneDie.NEVER), VARIANT_MOVES, (Scoring.SUM, Scoring.COUNT)
    )
    if BuiltIn(*choices) not in COMMON_VARIANTS
]


def _starts(games: list[BuiltIn]) -> Iterator[tuple[str, Standing]]:
    for game, rule in product(games, _RULES):
        for later in (1, 2, 3, 5):
            yield "Round", Round(game, 1, later, (), rule)
        for wins in (1, 3, 10):
            yield "Series", Series(game, 1, (wins, wins), wins, (), rule)
        for rounds in (1, 3, 9):
            yield "Match", Match(game, 1, (0, 0), rule, rounds)
    for game, limit in product(games, (15, 30, 45)):
        yield "Knockout", Knockout(game, 1, (0, 0), limit, Out.REACHES)
    for game, stuck in product(games, Stuck):
        yield "Race", Race(game, 1, stuck, (game.start,))


def gap(library: Library, standing: Standing, positions: Iterable[Tiles]) -> float:
    """The most that any seat's chance differs in any of the positions, in percentage points."""
    optimal = standing.solution(library)
    steady = replace(standing, skills=standing.every_skill).solution(library).at_skill
    assert steady
    gaps = (abs(optimal.before(each) - steady.before(each)).max() for each in positions)
    return 100 * float(max(gaps))


def _gaps(library: Library, start: Standing, draw: Random) -> Iterator[float]:
    """The gap at the start, and in some positions of some standings that can follow."""
    game, standing = start.game, start
    rows, scores = game.positions[1:].tolist(), library.scores(game)[1:].tolist()
    yield gap(library, start, [game.start])
    for _ in range(_STANDINGS):
        if isinstance(standing, ScoredStanding):
            standing = standing.after(min(draw.choices(scores, k=2))) or start
        elif isinstance(start, Race):
            standing = replace(start, rivals=(draw.choice(rows),))
        yield gap(library, standing, [game.start, *draw.sample(rows, _POSITIONS)])


def _largest(library: Library, games: list[BuiltIn], draw: Random) -> dict[str, float]:
    """The widest gap found in each kind of contest."""
    by_kind: dict[str, list[Standing]] = {}
    for kind, start in _starts(games):
        if start.basis == "optimal":
            by_kind.setdefault(kind, []).append(start)
    return {
        kind: max(each for start in starts for each in _gaps(library, start, draw))
        for kind, starts in by_kind.items()
    }


def errors(library: Library) -> Rows:
    draw = Random(1)
    shop, others = _largest(library, _SHOP, draw), _largest(library, _OTHERS, draw)
    yield "Games", *shop
    for label, largest in (("Shop boxes", shop), ("Others", others)):
        yield label, *(f"{largest[kind]:.2f}" if kind in largest else "" for kind in shop)
