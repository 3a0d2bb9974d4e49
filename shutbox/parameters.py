"""The keyword arguments of `Tablebase`, for type checkers. They are those of the HTTP API."""

from collections.abc import Sequence, Set
from typing import Required, TypeAlias, TypedDict

TileList: TypeAlias = Sequence[int] | Set[int] | str


class _Choices(TypedDict, total=False):
    board: int
    one_die: str
    moves: str
    scoring: str


class _Position(_Choices, total=False):
    variant: str
    open: TileList
    shut: TileList


class _Throw(TypedDict, total=False):
    roll: int
    dice: Sequence[int]


class _Exact(TypedDict, total=False):
    exact: bool


class _Aim(_Exact, total=False):
    objective: str
    target: int


class BestMove(_Position, _Throw, _Aim):
    pass


class LegalMoves(_Position, _Throw, total=False):
    selected: TileList


class Odds(_Position, _Aim):
    pass


class ScoreDistribution(_Position, _Aim, total=False):
    strategy: str


class Strategies(_Position, _Throw, _Exact):
    pass


class Step(_Throw, total=False):
    dice_count: int
    tiles: Required[TileList]


class Review(_Position, _Aim):
    steps: Sequence[Step]


class Variants(_Choices, _Exact):
    pass


class OneVariant(_Exact):
    variant: str


class VariantTable(OneVariant, total=False):
    objective: str


class Round(_Position, _Throw, total=False):
    players: int
    scores: Sequence[int]
    shut_box: str


class _Standings(_Position, _Throw, total=False):
    totals: Required[Sequence[int]]
    seat: int


class Match(_Standings, total=False):
    rounds_left: int
    until: int
    shut_box: str


class Knockout(_Standings, total=False):
    limit: int
    out: str


class LongGame(_Position, _Throw, total=False):
    role: str
