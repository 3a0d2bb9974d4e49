"""One turn each, and the lowest score wins."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from shutbox.contests import perfect_round, steady, winners
from shutbox.contests.perfect_round import Rules, always_optimal_players, is_affordable, winnings
from shutbox.contests.standing import ScoredStanding, share_if_lowest
from shutbox.contests.winners import TieGoes
from shutbox.engine.library import Library
from shutbox.game.contest_rules import ShutBox, Ties
from shutbox.game.game import Game
from shutbox.game.tiles import Array


@dataclass(frozen=True)
class Round(ScoredStanding):
    later: int  # the number of seats still to play after the mover
    scores: tuple[int, ...]
    shut_box: ShutBox
    ties: Ties = Ties.SPLIT

    @property
    def players(self) -> int:
        return self.seat + self.later

    @property
    def can_be_optimal(self) -> bool:
        if not self.later or self.players <= always_optimal_players(self.game):
            return True
        turns_per_score = sum(map(self._rules.most_leaders, range(1, self.players)))
        return is_affordable(self.game, self.players, turns_per_score)

    @property
    def _rules(self) -> Rules:
        return Rules(self.players, self.shut_box, self.ties)

    def won(self, score: Any) -> Any:
        share = np.nan if self.later else share_if_lowest(score, self.scores)
        share = np.floor(share) if self.ties is Ties.EARLIER_SEAT else share
        return np.where((score == 0) & (self.shut_box != ShutBox.SCORES_ZERO), 1, share)

    def following(self, score: Any) -> Self:
        return replace(self, seat=self.seat + 1, later=self.later - 1, scores=(*self.scores, score))

    def shares(self, library: Library) -> Array:
        if self.basis == "optimal":
            wins, outright = self._optimal(library)
        else:
            tie = TieGoes.SHARED if self.ties is Ties.SPLIT else TieGoes.TO_EARLIER_SEAT
            terms = self.every_skill, self.shut_box, tie, self.scores
            wins, outright = played_steadily(library, self.game, *terms)
        if self.shut_box == ShutBox.WINS_DOUBLE:
            return np.column_stack([wins, winnings(wins, outright, self.seat - 1, self.players)])
        return wins

    def _optimal(self, library: Library) -> tuple[Array, Array]:
        """As `played_steadily`, from the table of perfect play."""
        scores, rules = library.scores(self.game), self._rules
        lowest = min(self.scores, default=scores[-1] + 1)
        level = [seat for seat, score in enumerate(self.scores) if score == lowest]
        leaders, best = level[: rules.most_leaders(self.later)], int(scores.searchsorted(lowest))
        by_who = perfect_round.outcomes(library, self.game, rules, self.later, best, len(leaders))
        by_seat = np.zeros((2, len(scores), self.players))
        by_seat[..., leaders], by_seat[..., self.seat - 1 :] = by_who[..., :1], by_who[..., 1:]
        return by_seat[0], by_seat[1]


def played_steadily(
    library: Library,
    game: Game,
    skills: tuple[int, ...],
    shut_box: ShutBox,
    tie: TieGoes,
    scores: tuple[int, ...],
) -> tuple[Array, Array]:
    """[the mover's score index, seat] -> its chance of winning, and of doing so with a shut box.

    The mover is the seat after those with `scores`.
    """
    mover, possible = len(scores), library.scores(game)
    chances = np.zeros((len(skills), len(possible)))
    chances[range(mover), possible.searchsorted(scores)] = 1
    for seat in range(mover + 1, len(skills)):
        chances[seat] = steady.score_chances(library, game, skills[seat])

    outright = np.zeros(chances.T.shape)
    if shut_box == ShutBox.SCORES_ZERO:
        return winners.lowest(chances, mover, tie), outright
    # The first shut box wins. Failing that, the lowest score above 0 does.
    outright[0, mover], outright[1:] = 1, winners.first_to_shut(chances[:, 0])
    chances[:, 0] = 0
    by_score = winners.lowest(chances, mover, tie)
    by_score[0] = 0
    return outright + by_score, outright
