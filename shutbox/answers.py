"""The shape of every answer. They are plain dictionaries, the same in Python as in JSON.

A figure is the float nearest to its exact value. On request, an `exact` dictionary beside each
group of figures holds them as fractions. Fields that begin with `back_` come only with two rows,
and those about power-ups only in a game that has some. openapi.yaml describes every field.
"""

from fractions import Fraction
from typing import Generic, Literal, NotRequired, Required, TypeAlias, TypedDict, TypeVar

TileNumbers: TypeAlias = tuple[int, ...]
PowerUps: TypeAlias = tuple[str, ...]
Details: TypeAlias = dict[str, tuple[int, ...]]
Basis: TypeAlias = Literal["optimal", "steady"]
ReasonCode: TypeAlias = Literal[
    "box_shut",
    "no_move",
    "only_move",
    "tie",
    "shuts_box",
    "more_playable",
    "easier_tiles",
    "smaller_total",
    "uncovers_more",
    "keeps_more",
    "keeps_power_up",
    "better_odds",
]

AnyMove = TypeVar("AnyMove")

# Parts that answers are made of


class MaybeExact(TypedDict):
    exact: NotRequired[dict[str, Fraction]]


class Figures(MaybeExact):
    shut_probability: float
    expected_score: float


class AimFigures(Figures):
    target_probability: NotRequired[float]
    expected_payout: NotRequired[float]


class Open(TypedDict):
    open: TileNumbers
    back_open: NotRequired[TileNumbers]
    held: NotRequired[PowerUps]


class Leaves(TypedDict):
    leaves: TileNumbers
    back_leaves: NotRequired[TileNumbers]
    keeps: NotRequired[PowerUps]


class Position(Open):
    variant: str
    score: int


class Prizes(TypedDict):
    payouts: NotRequired[dict[str, float]]


class Aim(Prizes):
    objective: NotRequired[str]
    target: NotRequired[int]


class Throw(TypedDict):
    roll: NotRequired[int]
    dice: NotRequired[tuple[int, ...]]


class Spending(TypedDict, total=False):
    spends: str | None
    keeps: PowerUps
    nudged: tuple[int, ...]


class LegalMove(Leaves, Spending):
    tiles: TileNumbers
    back_tiles: NotRequired[TileNumbers]


class Working(TypedDict, total=False):
    working: str


class RankedMove(LegalMove, Working):
    next_dice_count: int | None
    loss: float
    optimal: bool


class Roll(Throw, MaybeExact, Generic[AnyMove]):
    ways: int
    probability: float
    move_count: int
    best: AnyMove | None


class Rolls(TypedDict, Generic[AnyMove]):
    dice_count: int
    ways: int
    playable_ways: int
    bust_probability: float
    rolls: list[Roll[AnyMove]]


class Step(Open, Throw, MaybeExact, Generic[AnyMove]):
    dice_count: int
    played: AnyMove | None
    best: AnyMove | None
    dice_loss: float
    loss: float
    luck: float


class Account(Leaves, MaybeExact):
    start_value: float
    end_value: float
    total_loss: float
    total_luck: float
    final_score: int | None


class HouseRules(TypedDict):
    dice_set: str
    one_die_limit: int
    operations: tuple[str, ...]
    rows: int
    power_ups: NotRequired[PowerUps]


# One player


class Reason(TypedDict, total=False):
    reason: str
    reason_code: ReasonCode


class NextThrow(TypedDict):
    dice_count: int
    ways: int
    playable: int
    hardest_tile: int
    hardest_is_back: NotRequired[bool]
    ways_to_hardest: int


class Risk(TypedDict, total=False):
    next_bust_probability: float
    next_throw: NextThrow | None


class Explanation(Reason, Risk):
    pass


class Move(RankedMove, AimFigures, Explanation):
    pass


class BestMove(Position, Aim, Throw, Reason):
    turn_over: bool
    best: Move | None
    moves: list[Move]


class Playable(TypedDict):
    playable_tiles: TileNumbers
    back_playable_tiles: NotRequired[TileNumbers]


class LegalMoves(Position, Throw, Playable):
    turn_over: bool
    moves: list[LegalMove]


class ThrowOdds(Rolls[Move], AimFigures):
    pass


class RollOdds(Roll[Move]):
    pass


class ReviewedStep(Step[Move]):
    pass


class Odds(Position, Aim, AimFigures):
    best_dice_count: int | None
    throws: list[ThrowOdds]


class ScoreChance(MaybeExact):
    score: int
    probability: float
    cumulative: float


class Distributed(TypedDict, total=False):
    distribution: list[ScoreChance]


class WayOfPlaying(Aim):
    strategy: NotRequired[str]


class ScoreDistribution(Position, WayOfPlaying, AimFigures):
    expected_throws: float
    median: int
    distribution: list[ScoreChance]


class ItsChoice(Spending, total=False):
    dice_count: int | None
    tiles: TileNumbers | None
    back_tiles: TileNumbers | None


class Strategy(AimFigures, ItsChoice):
    name: str


class Strategies(Position, Throw, Prizes):
    strategies: list[Strategy]


class Review(Position, Aim, Account):
    steps: list[ReviewedStep]


class BotChoice(Spending):
    tiles: NotRequired[TileNumbers]
    back_tiles: NotRequired[TileNumbers]
    dice_count: NotRequired[int]
    probability: float


class BotsTurn(TypedDict):
    turn_over: NotRequired[bool]
    choices: list[BotChoice]
    choice: NotRequired[BotChoice | None]


class Bot(Position, Aim, Throw, AimFigures, BotsTurn, Distributed):
    skill: int


class WrongChoice(Throw):
    throw: str | None
    played: TileNumbers | int
    best: TileNumbers | int
    back_played: NotRequired[TileNumbers]
    back_best: NotRequired[TileNumbers]
    played_spends: NotRequired[str | None]
    best_spends: NotRequired[str | None]


class Mistake(Open, WrongChoice, MaybeExact):
    loss: float
    probability: float
    cost: float


class Evaluation(Position, Aim, AimFigures, Distributed):
    total_loss: float
    choice_count: int
    mistake_count: int
    mistakes: list[Mistake]


# Games and their tables


class VariantEntry(MaybeExact):
    id: str
    board: int
    one_die: str
    moves: str
    scoring: str
    best_shut_probability: float
    lowest_expected_score: float


class Variants(TypedDict):
    variants: list[VariantEntry]


class VariantDetail(VariantEntry, HouseRules):
    start: TileNumbers
    rules: dict[str, str]


class NamedGame(VariantDetail):
    name: str


class Games(TypedDict):
    games: list[NamedGame]
    large_games: list[str]


class BestMoves(TypedDict):
    best_moves: dict[str, TileNumbers]
    back_best_moves: NotRequired[dict[str, TileNumbers]]
    best_spends: NotRequired[dict[str, str | None]]


class Coaching(TypedDict, total=False):
    ranked_moves: dict[str, list[TileNumbers]]
    back_ranked_moves: dict[str, list[TileNumbers]]
    ranked_spends: dict[str, list[str | None]]
    best_details: dict[str, Details]
    ranked_details: dict[str, list[Details]]
    reasons: dict[str, str]
    reason_codes: dict[str, ReasonCode]


class TableRow(Open, Figures, BestMoves, Coaching):
    score: int
    dice_counts: tuple[int, ...]
    best_dice_count: int | None


class TableHeading(HouseRules):
    format_version: int
    variant: str
    objective: str
    board: int
    start: TileNumbers
    throws: list[str]


class VariantTable(TableHeading):
    positions: list[TableRow]


# Contests


class ContestFigures(TypedDict):
    win_probability: float
    expected_winnings: NotRequired[float]


class ContestMove(RankedMove, ContestFigures, Explanation):
    pass


class ContestThrow(Rolls[ContestMove], ContestFigures):
    pass


class Needs(TypedDict):
    to_win: int | None
    to_share: int | None


class Advice(Reason, total=False):
    needs: Needs
    best_dice_count: int | None
    throws: list[ContestThrow]
    turn_over: bool
    best: ContestMove | None
    moves: list[ContestMove]
    distribution: list[ScoreChance]


class Contest(Open, ContestFigures, Throw, Advice):
    variant: str
    basis: Basis
    seat: int
    win_probabilities: list[float]


class Action(ContestFigures):
    action: str


class Control(TypedDict, total=False):
    best_action: str
    actions: list[Action]


class HighRollers(Contest, Control):
    pass


class ContestStep(Step[ContestMove]):
    win_probabilities: list[float]


class ContestTurn(Open, Account):
    seat: int
    basis: Basis
    start_win_probabilities: list[float]
    steps: list[ContestStep]


class SeatAccount(TypedDict):
    seat: int
    total_loss: float
    total_luck: float


class NextTurn(TypedDict, total=False):
    variant: Required[str]
    basis: Basis
    skills: tuple[int, ...]
    players: int
    scores: tuple[int, ...]
    shut_box: str
    ties: str
    totals: tuple[int, ...]
    seat: int
    rounds_left: int
    until: int
    limit: int
    out: str
    wins_needed: int
    wins: tuple[int, ...]


class ContestReview(TypedDict):
    variant: str
    contest: str
    basis: Basis
    for_money: bool
    start_win_probabilities: list[float]
    win_probabilities: list[float]
    finished: bool
    next: NextTurn | None
    turns: list[ContestTurn]
    seats: list[SeatAccount]


class Problem(TypedDict):
    """RFC 9457. In Python, a refusal is an exception."""

    type: str
    title: str
    status: int
    detail: str
    errors: list[dict[str, str]]
