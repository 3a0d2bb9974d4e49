"""Which games exist, what they are called, and their rules in words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any

from shutbox.errors import Code, Fault
from shutbox.game.dice import Dice, Operation
from shutbox.game.game import Game
from shutbox.game.rules import MAX_MOVES, ONLY_ADD, RULES, SUMS, BuiltIn, Moves, OneDie, Scoring
from shutbox.game.tiles import MAX_BOARD

MAX_ROWS = 2
MAX_TWO_ROW_BOARD = 10
MAX_DIGITAL_BOARD = 12
MAX_SCORE = int("".join(map(str, range(1, MAX_DIGITAL_BOARD + 1))))  # that of a full digital board
MAX_LIMIT = sum(range(MAX_BOARD + 1))  # no position's tiles add up to more

DEFAULT = BuiltIn()

_COUNTS = dict(enumerate(["one", "two", "three", "four", "five", "six"], start=1))

# The 864 *variants* are the games with no house rules.
VARIANT_BOARDS = DEFAULT.dice_set.totals
VARIANT_MOVES = (Moves.ANY, Moves.MAX_TWO, Moves.MATCH_DICE, Moves.THAI)
VARIANT_SCORINGS = (Scoring.SUM, Scoring.DIGITAL, Scoring.COUNT)
VARIANTS = dict.fromkeys(
    BuiltIn(*choices)
    for choices in product(VARIANT_BOARDS, OneDie, VARIANT_MOVES, VARIANT_SCORINGS)
)

NAMED = {
    "classic": DEFAULT,
    "full_house": BuiltIn(12),
    "thai": BuiltIn(one_die=OneDie.NEVER, moves=Moves.THAI),
    "double_shutter": BuiltIn(one_die=OneDie.LOW_TOTAL, scoring=Scoring.FRONT_DOUBLE, rows=2),
    "twenty_twelve": BuiltIn(12, dice_set=Dice(1, 20)),
    "classroom": BuiltIn(12, operations=tuple(Operation)),
}


STORED = frozenset([*VARIANTS, *NAMED.values()])  # the games that have table files


@cache
def largest_board(dice: Dice) -> int:
    return min(MAX_BOARD, dice.number * dice.sides)


def choices(game: Game) -> dict[str, Any]:
    """The base's choice for each rule, as an answer gives it."""
    values = {name: getattr(game.base, name) for name in RULES} | {"one_die_limit": game.base.limit}
    return {name: _plain(value) for name, value in values.items()}


def _plain(value: object) -> object:
    if type(value) is tuple:
        return tuple(map(str, value))
    return value if isinstance(value, int) else str(value)


def cite(game: Game, rule: str) -> str:
    """One of the game's rules as a message names it: as in a query, unless it is the game's own."""
    if rule in game.own_rules:
        return game.id
    chosen = choices(game)[rule]
    return f"{rule}={','.join(chosen) if type(chosen) is tuple else chosen}"


def id_pattern(separator: str = "-", group: str = "({pattern})") -> str:
    """A regular expression for the ids of built-in games."""
    parts = (
        (separator + group.format(name=name, pattern=rule.pattern), rule.is_house_rule)
        for name, rule in RULES.items()
    )
    joined = "".join(f"({part})?" if is_optional else part for part, is_optional in parts)
    return joined.removeprefix(separator)


_ID = re.compile(id_pattern("_", "(?P<{name}>{pattern})"))


@lru_cache(maxsize=2048)
def game_called(name: str) -> BuiltIn | None:
    """The built-in game with this name or id, written with underscores for its hyphens."""
    parts = _ID.fullmatch(name)
    if not parts:
        return NAMED.get(name)
    given: dict[str, Any] = {rule: RULES[rule].read(parts[rule]) for rule in RULES if parts[rule]}
    game = BuiltIn(**given)
    return game.simplified() if game.board <= largest_board(game.dice_set) else None


def conflicts(game: BuiltIn) -> Iterator[Fault]:
    """Why the game cannot be played, or solved."""
    said = {name: cite(game, name) for name in RULES}
    has_operations, has_two_rows = game.operations != ONLY_ADD, game.rows > 1
    is_digital, is_doubled = game.scoring is Scoring.DIGITAL, game.scoring is Scoring.FRONT_DOUBLE
    sums, two_dice = "It needs moves=any or moves=max_two.", "It reads two dice at most."
    board, up_to = game.board, "It needs a board of up to {}.".format
    for clash, first, second, reason in (
        (has_operations and game.moves not in SUMS, "operations", "moves", sums),
        (has_operations and game.dice_set.number > 2, "operations", "dice_set", two_dice),
        (game.moves not in SUMS and game.dice_set.number > 2, "moves", "dice_set", two_dice),
        (has_two_rows and game.moves not in SUMS, "rows", "moves", sums),
        (has_two_rows and board > MAX_TWO_ROW_BOARD, "rows", "board", up_to(MAX_TWO_ROW_BOARD)),
        (is_digital and has_two_rows, "scoring", "rows", "It needs one row."),
        (is_digital and board > MAX_DIGITAL_BOARD, "scoring", "board", up_to(MAX_DIGITAL_BOARD)),
        (is_doubled and not has_two_rows, "scoring", "rows", "It needs rows=2."),
    ):
        if clash:
            detail = f"{said[first]} cannot go with {said[second]}. {reason}"
            yield Fault(first, detail, Code.CLASH, clashes_with=second)
    if game not in VARIANTS and game.has_too_many_moves:
        yield Fault(
            "board",
            f"{said['board']} with {said['dice_set']}, {said['operations']} and {said['rows']} is "
            f"too large a game: from a full board its throws have more moves than the limit of "
            f"{MAX_MOVES:,}. Choose a smaller board or fewer throws.",
            Code.TOO_LARGE,
        )


def dice_in_words(count: int) -> str:
    return f"{_COUNTS[count]} {'die' if count == 1 else 'dice'}"


def in_words(game: Game) -> dict[str, str]:
    """A sentence or two for each of the game's rules, by parameter, in the order of play."""
    return _in_words(game.base, bool(game.power_ups)) | dict(game.own_rules)


def _in_words(game: BuiltIn, has_power_ups: bool) -> dict[str, str]:
    dice, limit, board = game.dice_set, game.limit, game.board
    between = {count: _COUNTS[count] for count in range(2, dice.number)}  # one die and all
    limits = ", ".join(f"{count * limit} for {word}" for count, word in between.items())
    fewer = ", ".join(["one", *between.values()])
    blanks = {
        "fewer": f"one die (or {', or '.join(between.values())})" if between else "one die",
        "limit": f"{limit} ({limits})" if between else limit,
        "any": f"{fewer} or {dice_in_words(dice.number)}" if between else "one die or two",
        "all": dice_in_words(dice.number),
        "tiles": "open tiles" if game.rows == 1 else "exposed tiles",
        "total": "the total" if game.operations == ONLY_ADD else "the result",
    }
    one_die = game.one_die if dice.number > 1 else OneDie.NEVER
    words = {"board": f"Tiles 1 to {board} start open." if board > 1 else "Tile 1 starts open."}
    if game.rows > 1:
        words["rows"] = (
            f"A back row runs from {board} down to 1. A back tile is exposed, and can be shut, "
            "once the tile in front of it is shut, even in the same move. Only exposed tiles "
            "decide how many dice you throw."
        )
    words["dice_set"] = f"You play with {dice_in_words(dice.number)} of {dice.sides} sides."
    words["one_die"] = one_die.words.format_map(blanks)
    if game.operations != ONLY_ADD:
        *others, last = game.operations
        words["operations"] = (
            f"With two dice, {', '.join(others)}{' or ' * bool(others)}{last} their faces, the "
            "larger first, for a whole result above 0. One die is its face."
        )
    words["moves"] = game.moves.words.format_map(blanks)
    no_move = "no move" + " and no power-up can help" * has_power_ups
    words["turn"] = (
        f"Then throw again. Your turn ends when a throw has {no_move}, or when no tile is left "
        "open: that is shutting the box, and it scores 0."
    )
    words["scoring"] = game.scoring.words.format_map(blanks)
    return words
