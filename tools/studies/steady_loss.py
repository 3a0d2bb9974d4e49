"""What one seat loses by taking lesser advice in every turn, while the others play optimally."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Literal, TypeAlias

from shutbox.contests import steady
from shutbox.contests.knockout import Knockout
from shutbox.contests.match import Match
from shutbox.contests.round import Round
from shutbox.contests.standing import ScoredStanding
from shutbox.engine import policies
from shutbox.engine.library import Library
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import Out, ShutBox
from shutbox.game.tiles import Array
from studies.markdown import Rows, percent

Advice: TypeAlias = Literal["optimal", "steady", "score"]

_BEATEN = 45  # stands for every score that has been beaten, since they are all alike

CONTESTS: dict[str, ScoredStanding] = {
    **{
        f"Round of {1 + later}": Round(DEFAULT, 1, later, (), ShutBox.WINS)
        for later in (1, 2, 3, 5)
    },
    "Match of 2, 5 rounds": Match(DEFAULT, 1, (0, 0), ShutBox.SCORES_ZERO, rounds_left=5),
    "Knockout of 2, `reaches` 45": Knockout(DEFAULT, 1, (0, 0), 45, Out.REACHES),
}


@cache
def after(standing: ScoredStanding, score: int) -> ScoredStanding | None:
    """As `standing.after`, but with one standing for all that are alike."""
    match following := standing.after(score):
        case Round(scores=scores):
            return replace(
                following, scores=tuple(each if each == min(scores) else _BEATEN for each in scores)
            )
        case Match(totals=totals):
            return replace(following, totals=tuple(total - min(totals) for total in totals))
    return following


class Playout:
    """Follows the chance of every standing forward, turn by turn."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._turn = cache(self._play_turn)

    def chance(self, start: ScoredStanding, seat: int, advice: Advice) -> float:
        """The seat's chance of winning if it alone takes this advice."""
        won, standings = 0.0, {start: 1.0}
        while sum(standings.values()) > 1e-12:
            reached: defaultdict[ScoredStanding, float] = defaultdict(float)
            for standing, chance in standings.items():
                scores, shares = self._turn(
                    standing, advice if standing.seat == seat else "optimal"
                )
                for score in scores.nonzero()[0].tolist():
                    if following := after(standing, score):
                        reached[following] += chance * scores.item(score)
                    else:
                        won += chance * scores.item(score) * shares.item(score, seat - 1)
            standings = reached
        return won

    def _play_turn(self, standing: ScoredStanding, advice: Advice) -> tuple[Array, Array]:
        """The chance of each score, and every seat's share if that score ends the contest."""
        library, graph = self._library, self._library.graph(standing.game)
        shares = standing.shares(library)
        if advice == "score":
            return steady.score_chances(library, standing.game), shares
        policy = replace(standing, steady=advice == "steady").solve(library).policy
        assert policy
        return policies.score_chances(graph, policy, standing.game.start)[:, 0] / graph.one, shares


def losses(library: Library) -> Rows:
    playout = Playout(library)
    yield "Contest", "Seat", "Its chance", "Lost with `steady` hints", "Lost with `objective=score`"
    for name, start in CONTESTS.items():
        for seat in range(1, 1 + start.players):
            best = playout.chance(start, seat, "optimal")
            lesser: list[Advice] = ["steady", "score"]
            lost = [100 * (best - playout.chance(start, seat, advice)) for advice in lesser]
            yield name, seat, percent(best), *(f"{points:z.5f}" for points in lost)
