"""The parameters of each question: the one definition of valid input, however it is asked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from marshmallow import INCLUDE, ValidationError, validates_schema

from shutbox.errors import unanswerable
from shutbox.game import catalogue
from shutbox.game.aims import STORED_OBJECTIVES, Objective
from shutbox.game.catalogue import DEFAULT, MAX_SCORE
from shutbox.game.contest_rules import MAX_SKILL
from shutbox.game.custom.roster import Roster
from shutbox.game.game import Game
from shutbox.game.power_ups import KINDS
from shutbox.game.rules import RULES, Moves, OneDie, Scoring
from shutbox.game.strategies import RULES_OF_THUMB, DiceStrategy
from shutbox.game.tiles import MAX_BOARD, full_board
from shutbox.inputs import entries, spelling
from shutbox.inputs.declaring import Objects, Queries, Request
from shutbox.inputs.fields import (
    REQUIRED,
    SCOPE,
    WIDEST,
    Choice,
    DiceSet,
    Flag,
    Function,
    GameName,
    Numbers,
    Operations,
    PowerUps,
    Scope,
    Whole,
    between,
)
from shutbox.inputs.payouts import PrizeTable
from shutbox.inputs.tile_fields import Move, MovesByThrow, Row, SpendsByThrow, TileList

MAX_BATCH = 1000
MAX_STEPS = MAX_BOARD  # each but the last shuts a tile or spends a power-up
MAX_MISTAKES = 1000
MAX_POSITIONS = 1 << 17  # a game with more is large

SCORES = between(0, MAX_SCORE)
_MASKS = between(0, full_board(MAX_BOARD))


def _dice_counts(scope: Scope) -> range:
    return scope.dice_set.counts


def _own_masks(scope: Scope) -> range | None:
    return between(0, full_board(scope.board)) if scope.board else None


def own_scores(scope: Scope) -> range | None:
    """A built-in game scores most at its start. A custom game would have to be searched."""
    rules = {name: scope.given.get(name) for name in Rules.parameters()}
    try:
        asked = Rules.parse(rules)
    except ValidationError:
        return None
    game = asked.variant or replace(DEFAULT, **{name: getattr(asked, name) for name in RULES})
    return None if game.plain.is_custom else SCORES[: game.score(game.start) + 1]


class Rules(Request):
    variant = GameName(
        about="A game's id or name: all the rules in one. Any sent beside it must agree."
    )
    board = Whole(
        lambda scope: scope.tiles,
        load_default=DEFAULT.board,
        about="The number of tiles in a row: at most what the dice can total.",
    )
    one_die = Choice(
        OneDie, load_default=DEFAULT.one_die, about="When fewer dice may, or must, be thrown."
    )
    moves = Choice(Moves, load_default=DEFAULT.moves, about="Which tiles a throw may shut.")
    scoring = Choice(Scoring, load_default=DEFAULT.scoring, about="What the tiles left open cost.")
    dice_set = DiceSet(load_default=DEFAULT.dice_set, about="The dice, such as 3d6, 2d8 or 1d20.")
    one_die_limit = Whole(
        between(1, catalogue.MAX_LIMIT),
        about="The highest tile (high_shut) or open total (low_total) that allows one die. If it "
        "is left out, the dice's number of sides.",
    )
    operations = Operations(
        load_default=DEFAULT.operations,
        about="What the player may do with two dice to get a number.",
    )
    rows = Whole(
        between(1, catalogue.MAX_ROWS),
        load_default=DEFAULT.rows,
        about="2 for a box with a back row.",
    )
    power_ups = PowerUps(
        about="The power-ups that a player holds as each turn starts, such as life,life,wild. They "
        "may also go beside a variant that has none."
    )

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        widest = Scope(games=games)

        def peek(name: str, if_left_out: object) -> Any:
            """None if the value is wrong, which reading the whole request will report."""
            try:
                value = given.get(name)
                return if_left_out if value is None else cls.parameters()[name].read(value, widest)
            except ValidationError:
                return None

        game: Game | None = peek("variant", DEFAULT)
        dice, board = peek("dice_set", game and game.dice_set), peek("board", game and game.board)
        custom_board = game.board if game and game.plain.is_custom else 0
        return Scope(dice or WIDEST.dice_set, board, custom_board, games, given)

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """The default board may be too large for the dice."""
        request, scope = super().parse(given), SCOPE.get()
        if "dice_set" in request.sent and not request.variant and request.board not in scope.tiles:
            why = f"{scope.dice_set} cannot total {request.board}"
            raise ValidationError({"board": [f"Send one of up to {scope.highest_tile}: {why}."]})
        if game := request.variant:
            # An answer's id must lead back to its game, and a whole name would come first.
            name = game.plain.id
            for kind in game.power_ups or request.power_ups or ():
                if (name := f"{name}_{kind}") in scope.games:
                    detail = f"With these, {game.plain.id} could be taken for {name}. Rename one."
                    raise unanswerable("power_ups", detail)
        return request


class OneRow(Request):
    open = Row(about="The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.")
    shut = Row(about="The shut tiles, in place of open.")
    mask = Whole(
        _MASKS, _own_masks, about="In place of open: bit t - 1 is set when tile t is open."
    )


class Position(Rules, OneRow):
    back_open = Row(about="With two rows, the open tiles of the back row.")
    back_shut = Row(about="The shut tiles of the back row, in place of back_open.")
    back_mask = Whole(_MASKS, _own_masks, about="The back row as a mask, in place of back_open.")
    held = PowerUps(takes_all=True, about="With power_ups, those still unspent, or all, or none.")


class Thrown(Request):
    roll = Whole(
        lambda scope: scope.dice_set.totals,
        about="The total thrown. Send roll, or dice, or both if they agree.",
    )
    dice = Numbers(
        lambda scope: scope.dice_set.faces,
        _dice_counts,
        about="The faces thrown, such as 5,3. Rules that read the faces need them.",
    )


class Exactness(Request):
    exact = Flag(load_default=False, about="Also give every figure as an exact fraction.")


class Aimed(Request):
    objective = Choice(
        Objective, about="What to play for: shut, unless target or payouts says otherwise."
    )
    target = Whole(
        SCORES,
        own_scores,
        about="Play to end on this score or less. It conflicts with any other aim.",
    )
    payouts = PrizeTable(
        about="Play for the best expected prize, such as 0:10,1-4:2. Other scores pay 0."
    )


class BestMove(Position, Thrown, Aimed, Exactness):
    explain = Flag(
        load_default=False,
        about="Also say why the best move beats each other one, with any working.",
    )


class BestMoves(Request):
    queries = Queries(
        between(0, MAX_BATCH), load_default=REQUIRED, about="An array of /best-move queries."
    )


class BestMovesInPython(Request):
    queries = Queries(
        between(0, 2**62), load_default=REQUIRED, about="Any number of hints' queries."
    )


class LegalMoves(Position, Thrown):
    selected = TileList(
        about="Keep only the moves that include these tiles, for apps that work tap by tap. It "
        "does not change turn_over."
    )
    back_selected = TileList(about="As selected, for the back row.")
    spends = Choice(KINDS, about="Keep only the moves that spend this power-up.")


class Odds(Position, Aimed, Exactness):
    pass


class ByThumb(Request):
    dice_strategy = Choice(
        DiceStrategy,
        load_default=DiceStrategy.FEWEST,
        about="How many dice a rule of thumb throws.",
    )


class ScoreDistribution(Position, Aimed, ByThumb, Exactness):
    strategy = Choice(
        [*map(str, STORED_OBJECTIVES), *RULES_OF_THUMB],
        about="A way of playing, in place of objective and target. Any payouts are then only "
        "counted.",
    )


class Strategies(Position, Thrown, ByThumb, Exactness):
    payouts = PrizeTable(about="Also give each one's expected prize, by the likes of 0:10,1-4:2.")


class Step(Thrown):
    dice_count = Whole(_dice_counts, about="How many dice were thrown, if roll leaves that open.")
    tiles = Move(
        load_default=REQUIRED, about="The tiles shut: [] if the turn ended, or to throw again."
    )
    back_tiles = Move(about="With two rows, the back tiles shut.")
    spends = Choice(KINDS, about="The power-up spent. Without it, the move is free.")


class Turn(Request):
    steps = Objects(
        Step, between(0, MAX_STEPS), load_default=REQUIRED, about="An array of throws and moves."
    )


class Review(Position, Aimed, Exactness, Turn):
    pass


class Distributed(Request):
    distribution = Flag(load_default=False, about="Also give the chance of each final score.")


class Bot(Position, Thrown, Aimed, Distributed):
    skill = Whole(
        between(0, MAX_SKILL),
        load_default=REQUIRED,
        about="How often, in percent, the bot plays its best and not at random.",
    )
    seed = Whole(
        between(0, 2**63 - 1),
        about="Also draw one choice, the same for the same query. Use a new seed for each turn, or "
        "a match repeats the same mistakes in every round.",
    )


class PolicyEntry(Request):
    """It may also be a row of the CSV download."""

    class Meta:
        unknown = INCLUDE  # `entries.sort` deals with the others

    open = Row(load_default=REQUIRED, about="The open tiles.")
    back_open = Row(about="With two rows, the open tiles of the back row.")
    best_moves = MovesByThrow(about="The tiles to shut, by throw.")
    back_best_moves = MovesByThrow(about="With two rows, the back tiles to shut, by throw.")
    held = PowerUps(takes_all=True, about="With power_ups, those still unspent, or all, or none.")
    best_spends = SpendsByThrow(about="With power_ups, the one to spend, by throw. Null is none.")
    best_dice_count = Whole(_dice_counts, about="How many dice to throw.")

    columns: Mapping[str, Mapping[str, Any]] = {}  # a CSV's, by the field that they stand for
    stray: str | None  # the first field that nothing reads or accounts for
    is_empty: bool  # as a sheet's blank row is

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        sent, columns, stray, is_empty = entries.sort(given, cls.parameters())
        for name in entries.POSITION:
            # Null leaves a parameter out, but in a CSV's row it is how JSON writes an empty cell.
            if name in sent and spelling.is_blank(sent[name]):
                sent[name] = [] if columns or sent[name] is not None else None
        if spelling.is_blank(sent.get("best_dice_count")):
            sent["best_dice_count"] = None
        entry = super().parse(sent)
        del entry.sent  # nothing reads it, and a policy has very many entries
        entry.stray, entry.is_empty = stray, is_empty
        if columns:
            entry.columns = entries.by_field(columns)
        return entry


class Evaluate(Position, Aimed, ByThumb, Distributed, Exactness):
    ignored = ("format_version", "throws")  # so that a download can be sent back
    max_body_bytes = 12 << 20  # double_shutter's exact download is 8.6 MB, and more with spaces

    positions = Objects(
        PolicyEntry, between(0, MAX_POSITIONS), about="The policy, as in a JSON download."
    )
    otherwise = Choice(RULES_OF_THUMB, about="The rule of thumb for every choice left out.")
    start = Row(about="The game's starting tiles, as in a download. They must agree.")
    max_mistakes = Whole(
        between(0, MAX_MISTAKES), load_default=20, about="How many mistakes to list."
    )

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        return super().scope(given, games)._replace(moves={})

    @validates_schema
    def check_stray_fields(self, loaded: Mapping[str, Any], **_: object) -> None:
        for index, entry in enumerate(loaded.get("positions") or ()):
            if loaded.get("otherwise") and entry.stray:
                advice = (
                    "There is no such field, so any choice in it would be left to otherwise. "
                    "Choices go in best_dice_count, and in best_moves or columns such as move_7. "
                    "To have a field ignored, start its name with _."
                )
                raise ValidationError({"positions": {index: {entry.stray: [advice]}}})


class EvaluateInPython(Evaluate):
    policy = Function(about="From the open tiles and the throw to a move.")
    dice_policy = Function(about="From the open tiles to a number of dice.")


class Variants(Exactness):
    board = Whole(catalogue.VARIANT_BOARDS, about="Only the variants with this many tiles.")
    one_die = Choice(OneDie, about="Only those with this rule for one die.")
    moves = Choice(catalogue.VARIANT_MOVES, about="Only those with this rule for moves.")
    scoring = Choice(catalogue.VARIANT_SCORINGS, about="Only those with this scoring.")


class Games(Exactness):
    custom = Flag(load_default=True, about="Whether to list the custom games, after the others.")


class OneVariant(Rules, Exactness):
    pass


class Download(Rules):
    objective = Choice(
        STORED_OBJECTIVES, load_default=Objective.SHUT, about="What the table plays for."
    )


class VariantTable(Download, Exactness):
    ranked = Flag(load_default=False, about="Also list every legal move of each throw, best first.")
    explain = Flag(load_default=False, about="Also give the reason for each hint.")
