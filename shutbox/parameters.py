"""The keyword arguments of `Tablebase`, for type checkers. They are those of the HTTP API.

`make docs` writes this file from the declarations in `shutbox.inputs`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Required, TypeAlias, TypedDict

from shutbox.game.custom.base import CustomGame

TileList: TypeAlias = Iterable[int] | str


class _Thrown(TypedDict, total=False):
    roll: int
    dice: Sequence[int]


class Step(_Thrown, total=False):
    dice_count: int
    tiles: Required[TileList]
    back_tiles: TileList
    spends: str


class Turn(TypedDict, total=False):
    steps: Required[Sequence[Step]]


class _Rules(TypedDict, total=False):
    variant: str | type[CustomGame]
    board: int
    one_die: str
    moves: str
    scoring: str
    dice_set: str
    one_die_limit: int
    operations: Iterable[str] | str
    rows: int
    power_ups: Iterable[str] | str


class _OneRow(TypedDict, total=False):
    open: TileList
    shut: TileList
    mask: int


class _Position(_Rules, _OneRow, total=False):
    back_open: TileList
    back_shut: TileList
    back_mask: int
    held: Iterable[str] | str


class _Aimed(TypedDict, total=False):
    objective: str
    target: int
    payouts: Mapping[str, float] | Mapping[int, float] | str | Callable[..., float]


class _Exactness(TypedDict, total=False):
    exact: bool


class BestMove(_Position, _Thrown, _Aimed, _Exactness, total=False):
    explain: bool


class LegalMoves(_Position, _Thrown, total=False):
    selected: TileList
    back_selected: TileList
    spends: str


class Odds(_Position, _Aimed, _Exactness):
    pass


class _ByThumb(TypedDict, total=False):
    dice_strategy: str


class ScoreDistribution(_Position, _Aimed, _ByThumb, _Exactness, total=False):
    strategy: str


class Strategies(_Position, _Thrown, _ByThumb, _Exactness, total=False):
    payouts: Mapping[str, float] | Mapping[int, float] | str | Callable[..., float]


class Review(_Position, _Aimed, _Exactness, Turn):
    pass


class _Distributed(TypedDict, total=False):
    distribution: bool


class Bot(_Position, _Thrown, _Aimed, _Distributed, total=False):
    skill: Required[int]
    seed: int


class _Evaluate(_Position, _Aimed, _ByThumb, _Distributed, _Exactness, total=False):
    positions: Iterable[Mapping[str, object]]
    otherwise: str
    start: TileList
    max_mistakes: int


class Evaluate(_Evaluate, total=False):
    policy: Callable[..., object]
    dice_policy: Callable[..., object]


class Games(_Exactness, total=False):
    custom: bool


class Variants(_Exactness, total=False):
    board: int
    one_die: str
    moves: str
    scoring: str


class OneVariant(_Rules, _Exactness):
    pass


class _Download(_Rules, total=False):
    objective: str


class VariantTable(_Download, _Exactness, total=False):
    ranked: bool
    explain: bool


class _OnABasis(TypedDict, total=False):
    basis: str


class _ContestHint(_Thrown, _OnABasis, total=False):
    explain: bool


class _Contest(_Position, _ContestHint):
    pass


class _Skilled(_OnABasis, total=False):
    skills: Sequence[int]


class _ScoredContest(_Contest, _Skilled, total=False):
    distribution: bool


class _InARound(_ScoredContest, total=False):
    scores: Sequence[int]


class Round(_InARound, total=False):
    players: int
    shut_box: str
    ties: str


class _WithTotals(_ScoredContest, total=False):
    totals: Required[Sequence[int]]
    seat: int


class Match(_WithTotals, total=False):
    rounds_left: int
    until: int
    shut_box: str


class Knockout(_WithTotals, total=False):
    limit: int
    out: str


class Series(_InARound, total=False):
    wins_needed: Required[int]
    wins: Required[Sequence[int]]
    shut_box: str


class LongGame(_Contest, total=False):
    role: str


class Race(_Contest, _Skilled, total=False):
    rivals: Iterable[TileList] | str
    stuck: str
    scores: Sequence[int]


class Duel(_Contest):
    pass


class HighRollers(_OneRow, _ContestHint, total=False):
    players: int
    markers: Sequence[int]
    question_probability: float


class ContestReview(_Position, _Skilled, total=False):
    contest: Required[str]
    turns: Required[Sequence[Turn]]
    scores: Sequence[int]
    wins_needed: int
    wins: Sequence[int]
    shut_box: str
    totals: Sequence[int]
    seat: int
    limit: int
    out: str
    rounds_left: int
    until: int
    players: int
    ties: str
