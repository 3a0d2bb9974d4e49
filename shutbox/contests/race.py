"""The four-sided box: a row each, one throw each in turn, and the first to shut a row wins."""

from dataclasses import dataclass

from shutbox.contests import race_of_two, steady_race
from shutbox.contests.standing import Standing, lowest_score_first, share_if_lowest, two_seats
from shutbox.contests.steady import AtSkill
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.solution import Solution
from shutbox.engine.stakes import Shares
from shutbox.game.contest_rules import MAX_OPTIMAL_RACE_TILES, Stuck
from shutbox.game.tiles import Array, Tiles


@dataclass(frozen=True)
class Race(Standing):
    """The seats are the mover, `rivals` and `scores`."""

    stuck: Stuck
    rivals: tuple[Tiles, ...]  # the rows of those who still throw, in order
    scores: tuple[int, ...] = ()  # of those who are out

    @property
    def players(self) -> int:
        return 1 + len(self.rivals) + len(self.scores)

    @property
    def can_be_optimal(self) -> bool:
        return self.players == 2 and self.game.start.bit_count() <= MAX_OPTIMAL_RACE_TILES

    @property
    def every_skill(self) -> tuple[int, ...]:
        """Of those who still throw."""
        return super().every_skill[: 1 + len(self.rivals)]

    def solution(self, library: Library) -> Solution[Array]:
        # Reading a column of a table is quicker than keeping it.
        return self.solve(library) if self.basis == "optimal" else super().solution(library)

    def solve(self, library: Library) -> Solution[Array]:
        return self._optimal(library) if self.basis == "optimal" else self._steady(library)

    def _steady(self, library: Library) -> Solution[Array]:
        game, graph, skills = self.game, library.graph(self.game), self.every_skill
        leaving, ending = steady_race.outlooks(
            library, game, self.stuck, skills, self.rivals, self.scores
        )
        ties = lowest_score_first(library, game)
        _, policy = solver.play(graph, ending[:, :1], ties, lambda places, _: leaving[places, :1])
        stakes = Shares(self.seat, lambda position: ending[game.places[position]])
        usual = steady_race.policy(library, game, self.stuck)
        at_skill = AtSkill(game, stakes, leaving, policy=usual, skill=skills[0])
        return Solution(game, stakes, leaving, policy, ties, at_skill)

    def _optimal(self, library: Library) -> Solution[Array]:
        game, table = self.game, race_of_two.TABLES[self.stuck].of(library, self.game)
        if self.rivals:
            column = game.places.item(self.rivals[0])
            wins, dice_count = table["left"], table["dice_count"]
        else:
            column = int(library.scores(game).searchsorted(self.scores[0]))
            wins, dice_count = table["last"], table["last_dice_count"]

        def ending(position: Tiles) -> Array:
            if self.stuck is Stuck.MISSES or not position:
                return two_seats(wins[game.places[position], column])
            score = game.score(position)
            if self.rivals:
                rival_wins = table["last"][column, library.scores(game).searchsorted(score)]
                return two_seats(1 - rival_wins)
            return two_seats(share_if_lowest(score, self.scores))

        stakes, outlooks = Shares(self.seat, ending), two_seats(wins[:, column])
        policy, ties = solver.Policy(dice_count[:, column]), lowest_score_first(library, game)
        return Solution(game, stakes, outlooks, policy, ties)
