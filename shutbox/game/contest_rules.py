"""The choices that contests add to a variant, and their limits."""

from enum import StrEnum

from shutbox.game.rules import Moves, OneDie, Scoring, Variant

MAX_PLAYERS = 12
MAX_ROUNDS = 20
MAX_TOTAL = 200  # for `until` in a match and `limit` in a knockout
SHOP_BOARDS = (9, 10, 12)


class ShutBox(StrEnum):
    """What shutting the box earns."""

    WINS = "wins"
    SCORES_ZERO = "scores_zero"
    WINS_DOUBLE = "wins_double"


class Out(StrEnum):
    """When a total knocks its player out."""

    REACHES = "reaches"
    PASSES = "passes"


class Role(StrEnum):
    """The two sides of the long game."""

    SHUTTER = "shutter"
    OPENER = "opener"


def has_full_tables(variant: Variant) -> bool:
    """Whether rounds of several players, matches and knockouts are precomputed for the variant."""
    one_die, moves, scoring = variant.rules
    is_common = one_die not in (OneDie.HIGH_SHUT_FORCED, OneDie.ANY_TIME)
    return (
        variant.board in SHOP_BOARDS and is_common and (moves, scoring) == (Moves.ANY, Scoring.SUM)
    )


def stored_as(variant: Variant) -> Variant:
    """The variant whose contest tables serve this one.

    With `any` moves and `sum` scoring, one die is never worse on a low total, so being forced to
    throw it changes nothing.
    """
    if has_full_tables(variant) and variant.rules.one_die == OneDie.LOW_TOTAL_FORCED:
        return Variant(variant.board, variant.rules._replace(one_die=OneDie.LOW_TOTAL))
    return variant
