"""The choices that contests add to a game, and their limits."""

from enum import StrEnum

MAX_PLAYERS = 12
MAX_SKILL = 100  # the percent of choices that are not at random
MAX_ROUNDS = 20
MAX_TOTAL = 200  # for `until` in a match and `limit` in a knockout
MAX_ADDED_SCORE = 300  # of a turn, in a contest that adds scores up
USUAL_LIMIT = 45  # of a knockout
MAX_SERIES_PLAYERS = 6
MAX_WINS_NEEDED = 10
MAX_RACE_PLAYERS = 6
MAX_OPTIMAL_RACE_TILES = 10
MAX_MARKERS = 9  # that a player of High Rollers may be said to hold
MAX_OPTIMAL_WORK = 200_000_000  # of a round or a series: see `perfect_round.is_affordable`
MAX_WORK_OF_TWO = 2_800_000_000  # of a match or a knockout: see `OfTwo.is_affordable`
TURNS_TO_PREPARE = 30  # laying out a game and its tie-break is about that much work
SHOP_BOARDS = (9, 10, 12)


class ShutBox(StrEnum):
    """What shutting the box earns."""

    WINS = "wins"
    SCORES_ZERO = "scores_zero"
    WINS_DOUBLE = "wins_double"


class Ties(StrEnum):
    """Who wins a round in which several seats have the lowest score."""

    SPLIT = "split"
    EARLIER_SEAT = "earlier_seat"


class Out(StrEnum):
    """When a total knocks its player out."""

    REACHES = "reaches"
    PASSES = "passes"


class Role(StrEnum):
    """The two sides of the long game."""

    SHUTTER = "shutter"
    OPENER = "opener"


class Stuck(StrEnum):
    """What a throw with no move does in a race."""

    MISSES = "misses"
    OUT = "out"


class Action(StrEnum):
    """What the player with control may do in High Rollers."""

    THROW = "throw"
    PASS = "pass"
