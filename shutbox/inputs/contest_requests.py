"""The parameters of the contests."""

from collections.abc import Mapping
from dataclasses import replace

from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import (
    MAX_MARKERS,
    MAX_PLAYERS,
    MAX_RACE_PLAYERS,
    MAX_ROUNDS,
    MAX_SERIES_PLAYERS,
    MAX_SKILL,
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
from shutbox.inputs.declaring import Objects, Request
from shutbox.inputs.fields import (
    REQUIRED,
    Choice,
    Flag,
    Numbers,
    Probability,
    Scope,
    Whole,
    between,
)
from shutbox.inputs.requests import SCORES, OneRow, Position, Thrown, Turn, own_scores
from shutbox.inputs.spelling import MAX_ITEMS
from shutbox.inputs.tile_fields import Rows

MAX_REVIEWED_TURNS = 240

_ABOUT_SHUT_BOX = "What shutting the box earns."


class OnABasis(Request):
    basis = Choice(
        ["optimal", "steady"],
        about="optimal is refused where it is too much work, and steady is quick. If it is left "
        "out, the best that there is.",
    )


class Skilled(OnABasis):
    skills = Numbers(
        between(0, MAX_SKILL),
        between(1, MAX_PLAYERS),
        about="How often, in percent, each seat plays steadily and not at random, as the skill of "
        "/bot. In a race, the mover's and then each rival's.",
    )


class ContestHint(Thrown, OnABasis):
    explain = Flag(
        load_default=False,
        about="Also give any working and, in a round, match, knockout or series, say why the best "
        "move beats each other one.",
    )


class Contest(Position, ContestHint):
    pass


class ScoredContest(Contest, Skilled):
    distribution = Flag(
        load_default=False, about="Also give the chance of each of the mover's scores."
    )


class _InARound(ScoredContest):
    scores = Numbers(
        SCORES,
        between(0, MAX_ITEMS),
        own_scores,
        load_default=(),
        about="The scores of the seats that have played, in order.",
    )


class Round(_InARound):
    players = Whole(between(2, MAX_PLAYERS), load_default=2, about="The number of seats.")
    shut_box = Choice(ShutBox, load_default=ShutBox.WINS, about=_ABOUT_SHUT_BOX)
    ties = Choice(
        Ties, load_default=Ties.SPLIT, about="Who wins if several seats have the lowest score."
    )


class Series(_InARound):
    wins_needed = Whole(
        between(1, MAX_WINS_NEEDED),
        load_default=REQUIRED,
        about="The rounds to win: 3 for best of five.",
    )
    wins = Numbers(
        between(0, MAX_WINS_NEEDED),
        between(2, MAX_SERIES_PLAYERS),
        load_default=REQUIRED,
        about="The rounds won so far, one number for each seat.",
    )
    shut_box = Choice(
        [ShutBox.WINS, ShutBox.SCORES_ZERO], load_default=ShutBox.WINS, about=_ABOUT_SHUT_BOX
    )


class WithTotals(ScoredContest):
    totals = Numbers(
        SCORES,
        between(2, MAX_PLAYERS),
        lambda _: None,  # a game has no highest total
        load_default=REQUIRED,
        about="Each seat's total so far, counting the finished turns of this round.",
    )
    seat = Whole(
        between(1, MAX_PLAYERS), load_default=1, about="The seat to move, counting from 1."
    )


class Match(WithTotals):
    rounds_left = Whole(between(1, MAX_ROUNDS), about="The rounds to play, counting this one.")
    until = Whole(
        between(1, MAX_TOTAL),
        about="In place of rounds_left: it ends with the round in which a total reaches this.",
    )
    shut_box = Choice(
        [ShutBox.SCORES_ZERO, ShutBox.WINS], load_default=ShutBox.SCORES_ZERO, about=_ABOUT_SHUT_BOX
    )


class Knockout(WithTotals):
    limit = Whole(
        between(1, MAX_TOTAL), load_default=USUAL_LIMIT, about="The total that puts a player out."
    )
    out = Choice(
        Out, load_default=Out.REACHES, about="Whether a total must reach the limit or pass it."
    )


class LongGame(Contest):
    role = Choice(Role, load_default=Role.SHUTTER, about="The mover's side.")


class Race(Contest, Skilled):
    rivals = Rows(
        MAX_RACE_PLAYERS - 1,
        about="The open tiles of the others who still throw, in order, with / between: all/1,2,5.",
    )
    stuck = Choice(Stuck, load_default=Stuck.MISSES, about="What a throw with no move does.")
    scores = Numbers(
        SCORES,
        between(0, MAX_RACE_PLAYERS - 1),
        own_scores,
        load_default=(),
        about="Under stuck=out, the scores of those who are out.",
    )


class Duel(Contest):
    pass


class HighRollers(OneRow, ContestHint):
    players = Whole(
        between(1, 2), load_default=2, about="2 for the main game, or 1 for Big Numbers."
    )
    markers = Numbers(
        between(0, MAX_MARKERS),
        between(1, 2),
        about="Each player's markers before the throw, the asker's first. If it is left out, none.",
    )
    question_probability = Probability(
        load_default=0.5, about="The asker's chance of each question."
    )

    @classmethod
    def scope(cls, given: Mapping[str, object], games: Roster) -> Scope:
        return Scope(DEFAULT.dice_set, DEFAULT.board)


REVIEWED: dict[str, type[ScoredContest]] = {
    "round": Round,
    "match": Match,
    "knockout": Knockout,
    "series": Series,
}


# A review takes any contest's own parameters. What is needed, and defaults, go by `contest`.
TERMS = {
    name: replace(field, load_default=None)
    for kind in reversed(REVIEWED.values())
    for name, field in kind.parameters().items()
    if name not in ScoredContest.parameters()
}


class ContestReview(Position, Skilled):
    contest = Choice(
        REVIEWED,
        load_default=REQUIRED,
        about="The contest. Send its parameters as they stood at the start.",
    )
    turns = Objects(
        Turn,
        between(1, MAX_REVIEWED_TURNS),
        load_default=REQUIRED,
        about="The turns, in the order of play.",
    )

    class Meta:
        include = TERMS
