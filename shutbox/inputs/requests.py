"""The parameters of each question: the one definition of valid input, however it is asked."""

from collections.abc import Mapping
from typing import Self, TypeVar

from marshmallow import ValidationError

from shutbox.game import catalogue
from shutbox.game.aims import STORED_OBJECTIVES, Objective
from shutbox.game.catalogue import DEFAULT, MAX_SCORE
from shutbox.game.custom.roster import Roster
from shutbox.game.game import Game
from shutbox.game.rules import Moves, OneDie, Scoring
from shutbox.game.strategies import RULES_OF_THUMB, DiceStrategy
from shutbox.game.tiles import MAX_BOARD, full_board
from shutbox.inputs import entries, spelling
from shutbox.inputs.declaring import Objects, Queries, Request, defaulted, optional, required
from shutbox.inputs.fields import (
    WIDEST,
    DiceSet,
    Flag,
    Function,
    GameName,
    Kind,
    Numbers,
    Operations,
    Scope,
    Sent,
    Whole,
    between,
    one_of,
)
from shutbox.inputs.payouts import PrizeTable
from shutbox.inputs.tile_fields import Listed, Move, MovesByThrow, Row, TileList

T = TypeVar("T")

MAX_BATCH = 1000
MAX_STEPS = 20
MAX_MISTAKES = 1000
MAX_POSITIONS = 1 << MAX_BOARD

SCORES = between(0, MAX_SCORE)
_GAME = GameName()
_MASK = Whole(between(0, full_board(MAX_BOARD)))
_DICE_COUNT = Whole(lambda scope: scope.dice_set.counts)


class Rules(Request):
    variant = optional(
        _GAME, "A game's id or name: all the rules in one. Any sent beside it must agree."
    )
    board = defaulted(
        Whole(lambda scope: scope.tiles),
        DEFAULT.board,
        "The number of tiles in a row: at most what the dice can total.",
    )
    one_die = defaulted(one_of(OneDie), DEFAULT.one_die, "When fewer dice may, or must, be thrown.")
    moves = defaulted(one_of(Moves), DEFAULT.moves, "Which tiles a throw may shut.")
    scoring = defaulted(one_of(Scoring), DEFAULT.scoring, "What the tiles left open cost.")
    dice_set = defaulted(DiceSet(), DEFAULT.dice_set, "The dice, such as 3d6, 2d8 or 1d20.")
    one_die_limit = optional(
        Whole(between(1, catalogue.MAX_LIMIT)),
        "The highest tile (high_shut) or open total (low_total) that allows one die. If it is left "
        "out, the dice's number of sides.",
    )
    operations = defaulted(
        Operations(), DEFAULT.operations, "What the player may do with two dice to get a number."
    )
    rows = defaulted(
        Whole(between(1, catalogue.MAX_ROWS)), DEFAULT.rows, "2 for a box with a back row."
    )

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        game: Game | None = _peek(_GAME, given.get("variant"), DEFAULT, Scope(games=games))
        dice, board = (game.dice_set, game.board) if game else (None, None)
        if "dice_set" in given or "board" in given:
            dice = _peek(Rules.dice_set.kind, given.get("dice_set"), dice)
            board = _peek(Rules.board.kind, given.get("board"), board)
        custom_board = game.board if game and game.is_custom else 0
        return Scope(dice or WIDEST.dice_set, board, custom_board, games)

    @classmethod
    def faults_of_defaults(cls, sent: Sent) -> dict[str, list[str]]:
        if "dice_set" in sent and "board" not in sent and "variant" not in sent:
            dice, most = sent.scope.dice_set, sent.scope.highest_tile
            if DEFAULT.board > most:
                return {
                    "board": [f"Send one of up to {most}: {dice} cannot total {DEFAULT.board}."]
                }
        return {}


def _peek(kind: Kind[T], value: object, if_left_out: T | None, scope: Scope = WIDEST) -> T | None:
    """None if the value is wrong, which reading the whole request will report."""
    try:
        return if_left_out if value is None else kind.read(value, scope)
    except ValidationError:
        return None


class OneRow(Request):
    open = optional(Row(), "The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.")
    shut = optional(Row(), "The shut tiles, in place of open.")
    mask = optional(_MASK, "In place of open: bit t - 1 is set when tile t is open.")


class Position(Rules, OneRow):
    back_open = optional(Row(), "With two rows, the open tiles of the back row.")
    back_shut = optional(Row(), "The shut tiles of the back row, in place of back_open.")
    back_mask = optional(_MASK, "The back row as a mask, in place of back_open.")


class Thrown(Request):
    roll = optional(
        Whole(lambda scope: scope.dice_set.totals),
        "The total thrown. Send roll, or dice, or both if they agree.",
    )
    dice = optional(
        Numbers(lambda scope: scope.dice_set.faces, lambda scope: scope.dice_set.counts),
        "The faces thrown, such as 5,3. Rules that read the faces need them.",
    )


class Exactness(Request):
    exact = defaulted(Flag(), False, "Also give every figure as an exact fraction.")


class Aimed(Request):
    objective = optional(
        one_of(Objective), "What to play for: shut, unless target or payouts says otherwise."
    )
    target = optional(
        Whole(SCORES), "Play to end on this score or less. It conflicts with any other aim."
    )
    payouts = optional(
        PrizeTable(), "Play for the best expected prize, such as 0:10,1-4:2. Other scores pay 0."
    )


class BestMove(Position, Thrown, Aimed, Exactness):
    explain = defaulted(
        Flag(), False, "Also say why the best move beats each other one, with any working."
    )


class BestMoves(Request):
    queries = required(Queries(between(0, MAX_BATCH)), "An array of /best-move queries.")


class BestMovesInPython(Request):
    queries = required(Queries(between(0, 2**62)), BestMoves.queries.about)


class LegalMoves(Position, Thrown):
    selected = optional(
        TileList(),
        "Keep only the moves that include these tiles, for apps that work tap by tap. It does not "
        "change turn_over.",
    )
    back_selected = optional(TileList(), "As selected, for the back row.")


class Odds(Position, Aimed, Exactness):
    pass


class ByThumb(Request):
    dice_strategy = defaulted(
        one_of(DiceStrategy), DiceStrategy.FEWEST, "How many dice a rule of thumb throws."
    )


class ScoreDistribution(Position, Aimed, ByThumb, Exactness):
    strategy = optional(
        one_of([*map(str, STORED_OBJECTIVES), *RULES_OF_THUMB]),
        "A way of playing, in place of objective and target. Any payouts are then only counted.",
    )


class Strategies(Position, Thrown, ByThumb, Exactness):
    payouts = optional(
        PrizeTable(), "Also give each one's expected prize, by the likes of 0:10,1-4:2."
    )


class Step(Thrown):
    dice_count = optional(_DICE_COUNT, "How many dice were thrown, if roll leaves that open.")
    tiles = required(Move(), "The tiles shut, or [] for a throw that ended the turn.")
    back_tiles = optional(Move(), "With two rows, the back tiles shut.")


class Turn(Request):
    steps = required(Objects(Step, between(0, MAX_STEPS)), "An array of throws and moves.")


class Review(Position, Aimed, Exactness, Turn):
    pass


class Distributed(Request):
    distribution = defaulted(Flag(), False, "Also give the chance of each final score.")


class Bot(Position, Thrown, Aimed, Distributed):
    skill = required(
        Whole(between(0, 100)), "How often, in percent, the bot plays its best and not at random."
    )
    seed = optional(
        Whole(between(0, 2**63 - 1)),
        "Also draw one choice, the same for the same query. Use a new seed for each turn, or a "
        "match repeats the same mistakes in every round.",
    )


class PolicyEntry(Request):
    ignored = None

    open = required(Row(), "The open tiles.")
    back_open = optional(Row(), "With two rows, the open tiles of the back row.")
    best_moves = optional(MovesByThrow(), "The tiles to shut, by throw.")
    back_best_moves = optional(MovesByThrow(), "With two rows, the back tiles to shut, by throw.")
    best_dice_count = optional(_DICE_COUNT, "How many dice to throw.")

    move_columns: Mapping[str, Listed] = {}
    back_move_columns: Mapping[str, Listed] = {}
    unknown: str | None = None  # the first field that nothing reads or accounts for
    is_empty = False  # as a sheet's blank row is

    @classmethod
    def load(cls, given: object, scope: Scope) -> Self:
        """It may also be a row of the CSV download."""
        if not isinstance(given, Mapping):
            return super().load(given, scope)
        sent, columns, unknown, is_empty = entries.sort(given, cls.parameters)
        for name in ("open", "back_open"):
            # Null leaves a parameter out, but in a CSV's row it is how JSON writes an empty cell.
            if name in sent and spelling.is_blank(sent[name]):
                sent[name] = [] if columns or sent[name] is not None else None
        if spelling.is_blank(sent.get("best_dice_count")):
            sent["best_dice_count"] = None
        entry = super().load(sent, scope)
        if columns:
            entry.move_columns = entries.moves(columns, "move_", scope)
            entry.back_move_columns = entries.moves(columns, "back_", scope)
        entry.unknown, entry.is_empty = unknown, is_empty
        return entry


class Evaluate(Position, Aimed, ByThumb, Distributed, Exactness):
    ignored = ("format_version", "throws")  # so that a download can be sent back
    max_body_bytes = 12 << 20  # double_shutter's exact download is 8.6 MB, and more with spaces

    positions = optional(
        Objects(PolicyEntry, between(0, MAX_POSITIONS)), "The policy, as in a JSON download."
    )
    otherwise = optional(one_of(RULES_OF_THUMB), "The rule of thumb for every choice left out.")
    start = optional(Row(), "The game's starting tiles, as in a download. They must agree.")
    max_mistakes = defaulted(Whole(between(0, MAX_MISTAKES)), 20, "How many mistakes to list.")

    @classmethod
    def load(cls, given: object, scope: Scope) -> Self:
        request = super().load(given, scope)
        for index, entry in enumerate(request.positions or ()):
            if request.otherwise and entry.unknown:
                advice = (
                    "There is no such field, so any choice in it would be left to otherwise. "
                    "Choices go in best_dice_count, and in best_moves or columns such as move_7. "
                    "To have a field ignored, start its name with _."
                )
                raise ValidationError({"positions": {index: {entry.unknown: [advice]}}})
        return request


class EvaluateInPython(Evaluate):
    policy = optional(Function(), "From the open tiles and the throw to a move.")
    dice_policy = optional(Function(), "From the open tiles to a number of dice.")


class Variants(Exactness):
    board = optional(Whole(catalogue.VARIANT_BOARDS), "Only the variants with this many tiles.")
    one_die = optional(one_of(OneDie), "Only those with this rule for one die.")
    moves = optional(one_of(catalogue.VARIANT_MOVES), "Only those with this rule for moves.")
    scoring = optional(one_of(catalogue.VARIANT_SCORINGS), "Only those with this scoring.")


class Games(Exactness):
    custom = defaulted(Flag(), False, "Also list the custom games, after the others.")


class OneVariant(Rules, Exactness):
    pass


class Download(Rules):
    objective = defaulted(one_of(STORED_OBJECTIVES), Objective.SHUT, "What the table plays for.")


class VariantTable(Download, Exactness):
    ranked = defaulted(Flag(), False, "Also list every legal move of each throw, best first.")
    explain = defaulted(Flag(), False, "Also give the reason for each hint.")
