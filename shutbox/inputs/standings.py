"""From a contest's parameters to its standing. Each function raises `UnanswerableError` if none."""

from dataclasses import replace
from functools import singledispatch
from typing import TypeVar

from shutbox.contests import high_rollers, knockout, match, race, round, series
from shutbox.contests.standing import ScoredStanding, Standing
from shutbox.engine.library import Library
from shutbox.errors import Code, unanswerable
from shutbox.game.contest_rules import MAX_ADDED_SCORE, MAX_RACE_PLAYERS, MAX_SKILL, ShutBox, Stuck
from shutbox.game.game import MAX_DETAILED_SIZE, Game
from shutbox.game.rules import Scoring
from shutbox.inputs import contest_requests as requests
from shutbox.inputs import meaning

AnyStanding = TypeVar("AnyStanding", bound=Standing)


@singledispatch
def standing(request: requests.ScoredContest, game: Game, library: Library) -> ScoredStanding:
    raise NotImplementedError


@standing.register
def _round(request: requests.Round, game: Game, library: Library) -> ScoredStanding:
    seat = _seat_after(request.scores, request.players, request.shut_box, game, library)
    later = request.players - seat
    return round.Round(game, seat, later, request.scores, request.shut_box, request.ties)


@standing.register
def _series(request: requests.Series, game: Game, library: Library) -> ScoredStanding:
    needs = tuple(request.wins_needed - wins for wins in request.wins)
    if min(needs) < 1:
        raise unanswerable(
            "wins",
            f"The series has ended: seat {needs.index(min(needs)) + 1} has reached "
            f"wins_needed={request.wins_needed}.",
        )
    seat = _seat_after(request.scores, len(needs), request.shut_box, game, library)
    return series.Series(game, seat, needs, request.wins_needed, request.scores, request.shut_box)


def _seat_after(
    scores: tuple[int, ...], players: int, shut_box: ShutBox, game: Game, library: Library
) -> int:
    if len(scores) >= players:
        raise unanswerable(
            "scores",
            f"{len(scores)} scores are too many for {players} players: the round has ended. List "
            "only the seats that played before this one, or add players.",
        )
    check_scores(scores, game, library)
    if 0 in scores and shut_box != ShutBox.SCORES_ZERO:
        raise unanswerable(
            "scores",
            f"The round ended when seat {scores.index(0) + 1} shut the box. "
            "With shut_box=scores_zero later seats play on.",
        )
    return len(scores) + 1


def check_scores(scores: tuple[int, ...], game: Game, library: Library) -> None:
    for score in scores:
        if score not in library.scores(game):
            raise unanswerable("scores", f"No set of tiles scores {score} in {game.id}.")


@standing.register
def _match(request: requests.Match, game: Game, library: Library) -> ScoredStanding:
    totals, seat, until = request.totals, _seat(request, game, library, "match"), request.until or 0
    if bool(request.rounds_left) == bool(until):
        raise unanswerable("rounds_left", "Send exactly one of rounds_left and until.")
    for waiting, total in enumerate(totals[seat - 1 :], start=seat):
        if 0 < until <= total:
            raise unanswerable(
                "totals",
                f"The match ended before this round: seat {waiting} has yet to finish a turn in "
                f"it, and its total of {total} has already reached until={until}.",
            )
    return match.Match(game, seat, totals, request.shut_box, request.rounds_left or 0, until)


@standing.register
def _knockout(request: requests.Knockout, game: Game, library: Library) -> ScoredStanding:
    totals, seat, limit = request.totals, _seat(request, game, library, "knockout"), request.limit
    found = knockout.Knockout(game, seat, totals, limit, request.out)
    if found.rooms[seat - 1] <= 0:
        raise unanswerable(
            "seat",
            f"Seat {seat} is out: its total of {totals[seat - 1]} {request.out} the limit of "
            f"{limit}.",
        )
    if not found.rivals:
        raise unanswerable("totals", f"The knockout has ended: seat {seat} is the last one left.")
    return found


def _seat(request: requests.WithTotals, game: Game, library: Library, contest: str) -> int:
    if game.base.scoring is Scoring.DIGITAL and "scoring" not in game.own_rules:
        raise unanswerable("scoring", f"A {contest} cannot use digital scoring. Use sum or count.")
    if (highest := library.scores(game)[-1]) > MAX_ADDED_SCORE:
        raise unanswerable(
            "variant",
            f"A {contest} takes scores of up to {MAX_ADDED_SCORE}, and {game.id} can score "
            f"{highest}.",
        )
    if request.seat > len(request.totals):
        raise unanswerable(
            "seat", f"There is no seat {request.seat}: totals lists {len(request.totals)} seats."
        )
    return request.seat


def on_basis(found: AnyStanding, request: requests.Skilled) -> AnyStanding:
    """A standing that is `optimal` leads only to others that are, so a review checks its first."""
    if skills := request.skills:
        if request.basis == "optimal":
            raise unanswerable(
                "basis", "basis=optimal cannot go with skills: it has everyone play perfectly."
            )
        if len(skills) != len(found.every_skill):
            who = "who still throw, counting the mover" if type(found) is race.Race else "seats"
            raise unanswerable(
                "skills",
                f"It lists {len(skills)}, but there are {len(found.every_skill)} {who}. Send one "
                "for each.",
            )
        return replace(found, skills=skills)
    if request.basis == "optimal" and found.basis != "optimal":
        raise unanswerable(
            "basis",
            f"Perfect play of this contest in {found.game.id} is past the limits of what is "
            "solved, which the spec's Basis states. Leave basis out for steady figures.",
        )
    return replace(found, skills=found.every_skill) if request.basis == "steady" else found


def in_a_race(request: requests.Race, game: Game, library: Library) -> race.Race:
    rivals = tuple(meaning.open_row(row, "rivals", game) for row in request.rivals or ())
    found = race.Race(game, 1, request.stuck, rivals, request.scores)
    if request.scores and request.stuck is not Stuck.OUT:
        raise unanswerable(
            "scores", f"scores cannot go with stuck={request.stuck}: nobody is out. Set stuck=out."
        )
    if not 2 <= found.players <= MAX_RACE_PLAYERS:
        raise unanswerable(
            "rivals",
            f"A race has 2 to {MAX_RACE_PLAYERS} players, not {found.players}: the mover, the rows "
            "in rivals, as in rivals=all/1,2,5, and under stuck=out those with scores.",
        )
    check_scores(request.scores, game, library)
    if 0 in rivals + request.scores:
        raise unanswerable(
            "rivals" if 0 in rivals else "scores",
            f"The race has ended: seat {2 + (rivals + request.scores).index(0)} has shut its row.",
        )
    if min(request.skills or [MAX_SKILL]) < MAX_SKILL and game.size > MAX_DETAILED_SIZE:
        raise unanswerable(
            "skills",
            f"{game.id} has a size of {game.size:,}, and a race with a skill below {MAX_SKILL} "
            f"takes up to {MAX_DETAILED_SIZE:,}. Leave skills out, or choose a smaller game.",
            Code.TOO_LARGE,
        )
    return on_basis(found, request)


def on_the_show(request: requests.HighRollers) -> high_rollers.HighRollers:
    markers = request.markers or (0,) * request.players
    if len(markers) != request.players:
        raise unanswerable(
            "markers",
            f"It lists {len(markers)}, but players is {request.players}. Send a count for each.",
        )
    return high_rollers.HighRollers(high_rollers.GAME, 1, markers, request.question_probability)


def reviewed(request: requests.ContestReview, game: Game, library: Library) -> ScoredStanding:
    """The standing at the start of a review."""
    name, kind = request.contest, requests.REVIEWED[request.contest]
    terms = {each: value for each, value in request.sent.items() if each in requests.TERMS}
    for each in requests.TERMS:
        parameter = kind.parameters().get(each)
        if each not in terms:
            if parameter and parameter.required:
                raise unanswerable(each, f"contest={name} needs {each}. {parameter.about}")
        elif not parameter:
            raise unanswerable(each, f"{each} cannot go with contest={name}. Leave it out.")
    if terms.get("shut_box") == ShutBox.WINS_DOUBLE and kind is not requests.Round:
        raise unanswerable("shut_box", f"shut_box=wins_double cannot go with contest={name}.")
    return on_basis(standing(kind.of(terms), game, library), request)
