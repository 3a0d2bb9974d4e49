"""The shape of every answer. They are plain dictionaries, the same in Python as in JSON.

A figure is the float nearest to its exact value. On request, an `exact` dictionary beside each
group of figures holds them as fractions. openapi.yaml describes every field.
"""

from fractions import Fraction
from typing import Literal, NotRequired, TypeAlias, TypedDict

TileNumbers: TypeAlias = tuple[int, ...]


class _MaybeExact(TypedDict):
    exact: NotRequired[dict[str, Fraction]]


class _Figures(_MaybeExact):
    shut_probability: float
    expected_score: float


class _AimFigures(_Figures):
    target_probability: NotRequired[float]


class _Position(TypedDict):
    variant: str
    open: TileNumbers
    score: int


class _Aim(TypedDict):
    objective: NotRequired[str]
    target: NotRequired[int]


class _Throw(TypedDict):
    roll: NotRequired[int]
    dice: NotRequired[tuple[int, ...]]


class LegalMove(TypedDict):
    tiles: TileNumbers
    leaves: TileNumbers


class _RankedMove(LegalMove):
    next_dice_count: int | None
    loss: float
    optimal: bool


class Move(_RankedMove, _AimFigures):
    pass


class BestMove(_Position, _Aim, _Throw):
    turn_over: bool
    best: Move | None
    moves: list[Move]


class LegalMoves(_Position, _Throw):
    turn_over: bool
    moves: list[LegalMove]
    playable_tiles: TileNumbers


class RollOdds(_Throw, _MaybeExact):
    ways: int
    probability: float
    move_count: int
    best: Move | None


class ThrowOdds(_AimFigures):
    dice_count: int
    ways: int
    playable_ways: int
    bust_probability: float
    rolls: list[RollOdds]


class Odds(_Position, _Aim, _AimFigures):
    best_dice_count: int | None
    throws: list[ThrowOdds]


class ScoreChance(_MaybeExact):
    score: int
    probability: float
    cumulative: float


class ScoreDistribution(_Position, _Aim, _AimFigures):
    strategy: NotRequired[str]
    median: int
    distribution: list[ScoreChance]


class Strategy(_Figures):
    name: str
    tiles: NotRequired[TileNumbers | None]


class Strategies(_Position, _Throw):
    strategies: list[Strategy]


class ReviewedStep(_Throw, _MaybeExact):
    open: TileNumbers
    dice_count: int
    played: Move | None
    best: Move | None
    dice_loss: float
    loss: float
    luck: float


class Review(_Position, _Aim, _MaybeExact):
    start_value: float
    end_value: float
    total_loss: float
    total_luck: float
    leaves: TileNumbers
    final_score: int | None
    steps: list[ReviewedStep]


class VariantEntry(_MaybeExact):
    id: str
    board: int
    one_die: str
    moves: str
    scoring: str
    best_shut_probability: float
    lowest_expected_score: float


class Variants(TypedDict):
    variants: list[VariantEntry]


class VariantDetail(VariantEntry):
    rules: dict[str, str]


class TableRow(_Figures):
    open: TileNumbers
    score: int
    best_dice_count: int | None
    best_moves: dict[str, TileNumbers]


class VariantTable(TypedDict):
    format_version: int
    variant: str
    objective: str
    positions: list[TableRow]


Basis: TypeAlias = Literal["optimal", "steady"]


class _ContestFigures(TypedDict):
    win_probability: float
    expected_winnings: NotRequired[float]


class ContestMove(_RankedMove, _ContestFigures):
    pass


class ContestThrow(_ContestFigures):
    dice_count: int


class Contest(_ContestFigures, _Throw):
    variant: str
    open: TileNumbers
    basis: Basis
    seat: int
    win_probabilities: list[float]
    best_dice_count: NotRequired[int | None]
    throws: NotRequired[list[ContestThrow]]
    turn_over: NotRequired[bool]
    best: NotRequired[ContestMove | None]
    moves: NotRequired[list[ContestMove]]
