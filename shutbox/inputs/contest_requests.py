"""The parameters of the contests."""

from collections.abc import Mapping

from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import (
    MAX_MARKERS,
    MAX_PLAYERS,
    MAX_RACE_PLAYERS,
    MAX_ROUNDS,
    MAX_SERIES_PLAYERS,
    MAX_TOTAL,
    MAX_WINS_NEEDED,
    USUAL_LIMIT,
    Out,
    Role,
    ShutBox,
    Stuck,
    Ties,
)
from shutbox.game.custom.roster import Roster
from shutbox.inputs.declaring import Objects, Request, defaulted, optional, required
from shutbox.inputs.fields import Flag, Numbers, Probability, Scope, Whole, between, one_of
from shutbox.inputs.requests import SCORES, OneRow, Position, Thrown, Turn
from shutbox.inputs.spelling import MAX_ITEMS
from shutbox.inputs.tile_fields import Rows

MAX_REVIEWED_TURNS = 240

_ABOUT_SHUT_BOX = "What shutting the box earns."


class OnABasis(Request):
    basis = optional(
        one_of(["optimal", "steady"]),
        "optimal is refused where it is too much work, and steady is quick. If it is left out, the "
        "best that there is.",
    )


class ContestHint(Thrown, OnABasis):
    explain = defaulted(Flag(), False, "In a game with operations, also give each move's working.")


class Contest(Position, ContestHint):
    pass


class ScoredContest(Contest):
    distribution = defaulted(Flag(), False, "Also give the chance of each of the mover's scores.")


class _InARound(ScoredContest):
    scores = defaulted(
        Numbers(SCORES, between(0, MAX_ITEMS)),
        (),
        "The scores of the seats that have played, in order.",
    )


class Round(_InARound):
    players = defaulted(Whole(between(2, MAX_PLAYERS)), 2, "The number of seats.")
    shut_box = defaulted(one_of(ShutBox), ShutBox.WINS, _ABOUT_SHUT_BOX)
    ties = defaulted(one_of(Ties), Ties.SPLIT, "Who wins if several seats have the lowest score.")


class Series(_InARound):
    wins_needed = required(
        Whole(between(1, MAX_WINS_NEEDED)), "The rounds to win: 3 for best of five."
    )
    wins = required(
        Numbers(between(0, MAX_WINS_NEEDED), between(2, MAX_SERIES_PLAYERS)),
        "The rounds won so far, one number for each seat.",
    )
    shut_box = defaulted(one_of([ShutBox.WINS, ShutBox.SCORES_ZERO]), ShutBox.WINS, _ABOUT_SHUT_BOX)


class WithTotals(ScoredContest):
    totals = required(
        Numbers(SCORES, between(2, MAX_PLAYERS)),
        "Each seat's total so far, counting the finished turns of this round.",
    )
    seat = defaulted(Whole(between(1, MAX_PLAYERS)), 1, "The seat to move, counting from 1.")


class Match(WithTotals):
    rounds_left = optional(Whole(between(1, MAX_ROUNDS)), "The rounds to play, counting this one.")
    until = optional(
        Whole(between(1, MAX_TOTAL)),
        "In place of rounds_left: it ends with the round in which a total reaches this.",
    )
    shut_box = defaulted(
        one_of([ShutBox.SCORES_ZERO, ShutBox.WINS]), ShutBox.SCORES_ZERO, _ABOUT_SHUT_BOX
    )


class Knockout(WithTotals):
    limit = defaulted(
        Whole(between(1, MAX_TOTAL)), USUAL_LIMIT, "The total that puts a player out."
    )
    out = defaulted(one_of(Out), Out.REACHES, "Whether a total must reach the limit or pass it.")


class LongGame(Contest):
    role = defaulted(one_of(Role), Role.SHUTTER, "The mover's side.")


class Race(Contest):
    rivals = optional(
        Rows(MAX_RACE_PLAYERS - 1),
        "The open tiles of the others who still throw, in order, with / between: all/1,2,5.",
    )
    stuck = defaulted(one_of(Stuck), Stuck.MISSES, "What a throw with no move does.")
    scores = defaulted(
        Numbers(SCORES, between(0, MAX_RACE_PLAYERS - 1)),
        (),
        "Under stuck=out, the scores of those who are out.",
    )


class Duel(Contest):
    pass


class HighRollers(OneRow, ContestHint):
    players = defaulted(Whole(between(1, 2)), 2, "2 for the main game, or 1 for Big Numbers.")
    markers = optional(
        Numbers(between(0, MAX_MARKERS), between(1, 2)),
        "Each player's markers before the throw, the asker's first. If it is left out, none.",
    )
    question_probability = defaulted(Probability(), 0.5, "The asker's chance of each question.")

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        return Scope(DEFAULT.dice_set, DEFAULT.board)


REVIEWED: dict[str, type[ScoredContest]] = {
    "round": Round,
    "match": Match,
    "knockout": Knockout,
    "series": Series,
}


class ContestReview(Position, OnABasis):
    contest = required(
        one_of(REVIEWED), "The contest. Send its parameters as they stood at the start."
    )
    turns = required(
        Objects(Turn, between(1, MAX_REVIEWED_TURNS)), "The turns, in the order of play."
    )


# A review takes any contest's own parameters. What is needed, and defaults, go by `contest`.
TERMS = {
    name: optional(parameter.kind, parameter.about)
    for kind in reversed(REVIEWED.values())
    for name, parameter in kind.parameters.items()
    if name not in ScoredContest.parameters
}
ContestReview.parameters |= TERMS
