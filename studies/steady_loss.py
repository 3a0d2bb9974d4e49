"""What one seat loses by taking lesser advice in every turn, while the others play optimally."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Literal, TypeAlias

from shutbox.contests import steady
from shutbox.contests.knockout import Knockout
from shutbox.contests.match import Match
from shutbox.contests.round import Round
from shutbox.engine import solver
from shutbox.engine.graph import Array
from shutbox.engine.store import Tables
from shutbox.game.aims import ONE
from shutbox.game.contest_rules import Out, ShutBox
from shutbox.game.rules import DEFAULT_VARIANT as VARIANT
from studies.markdown import Rows, percent

Standing: TypeAlias = Round | Match | Knockout
Advice: TypeAlias = Literal["optimal", "steady", "score"]

_BEATEN = 45  # stands for every score that has been beaten, since they are all alike

CONTESTS: dict[str, Standing] = {
    **{f"Round of {players}": Round(players, (), ShutBox.WINS) for players in (2, 3, 4, 6)},
    "Match of 2, 5 rounds": Match((0, 0), 1, ShutBox.SCORES_ZERO, rounds_left=5),
    "Knockout of 2, `reaches` 45": Knockout((0, 0), 1, 45, Out.REACHES),
}


@cache
def after(standing: Standing, score: int) -> Standing | None:
    """The next standing of one of `CONTESTS`, or None at its end."""
    if isinstance(standing, Round):
        scores = (*standing.scores, score)
        scores = tuple(each if each == min(scores) else _BEATEN for each in scores)
        return (
            replace(standing, scores=scores) if score and standing.seat < standing.players else None
        )
    first, second = standing.totals
    totals = (first + score, second) if standing.seat == 1 else (first, second + score)
    if isinstance(standing, Knockout):
        is_over = max(totals) >= standing.limit
        return None if is_over else replace(standing, totals=totals, seat=3 - standing.seat)
    rounds_left = standing.rounds_left - (standing.seat == 2)
    totals = (totals[0] - min(totals), totals[1] - min(totals))
    following = replace(standing, totals=totals, seat=3 - standing.seat, rounds_left=rounds_left)
    return following if rounds_left else None


class Playout:
    """Follows the chance of every standing forward, turn by turn."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._turn = cache(self._play_turn)

    def chance(self, start: Standing, seat: int, advice: Advice) -> float:
        """The seat's chance of winning if it alone takes this advice."""
        won, standings = 0.0, {start: 1.0}
        while sum(standings.values()) > 1e-12:
            reached: defaultdict[Standing, float] = defaultdict(float)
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

    def _play_turn(self, standing: Standing, advice: Advice) -> tuple[Array, Array]:
        """The chance of each score, and every seat's share if that score ends the contest."""
        stakes = standing.stakes(
            self._tables, VARIANT, "steady" if advice == "steady" else "optimal"
        )
        if advice == "score":
            return steady.score_chances(self._tables, VARIANT), stakes.shares
        _, policy = solver.play(VARIANT.rules, stakes.payoff, stakes.tie_break)
        chances = solver.score_chances(policy, VARIANT.rules.scoring, VARIANT.start)
        return chances[:, 0] / ONE, stakes.shares


def losses(tables: Tables) -> Rows:
    playout = Playout(tables)
    yield "Contest", "Seat", "Its chance", "Lost with `steady` hints", "Lost with `objective=score`"
    for name, start in CONTESTS.items():
        for seat in range(1, 1 + (start.players if isinstance(start, Round) else 2)):
            best = playout.chance(start, seat, "optimal")
            lesser: list[Advice] = ["steady", "score"]
            lost = [100 * (best - playout.chance(start, seat, advice)) for advice in lesser]
            yield name, seat, percent(best), *(f"{points:z.5f}" for points in lost)
