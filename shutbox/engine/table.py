"""Perfect play of one rule set for one aim.

A position's value does not depend on the board's size, so a table for 12 tiles serves every board.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from shutbox.engine import graph, solver
from shutbox.engine.graph import Array
from shutbox.game.aims import ONE, SCORE, SHUT, TARGET, Aim, Figures, Objective
from shutbox.game.rules import DICE_COUNTS, RuleSet, Throw, legal_moves, score, ways_to_throw
from shutbox.game.tiles import MAX_BOARD, Tiles

TARGET_TABLES_KEPT = 32  # of at most 360 kB each


@dataclass(frozen=True, eq=False)
class Table:
    """Arrays with a row for each position. Figures are in units of 1 / ONE."""

    rules: RuleSet
    aim: Aim
    shut: Array
    score_whole: Array  # an expected score passes 64 bits, so its whole part is kept apart
    score_part: Array
    dice_count: Array
    move: Array  # [position, throw], 0 if the throw is barred or has no move
    target: Array | None = None

    @property
    def policy(self) -> solver.Policy:
        return solver.Policy(self.rules.moves, self.dice_count[:, None], self.move[:, :, None])

    def figures(self, position: Tiles) -> Figures:
        """The position's figures before the throw."""
        figures = {
            SHUT: self.shut.item(position),
            SCORE: self.score_whole.item(position) * ONE + self.score_part.item(position),
        }
        if self.target is not None:
            figures[TARGET] = self.target.item(position)
        return figures

    def stuck(self, position: Tiles) -> Figures:
        """The figures of a turn that ends here."""
        return self.aim.ending(score(self.rules.scoring, position))

    def best_dice_count(self, position: Tiles) -> int | None:
        """How many dice to throw; None for a shut box."""
        return self.dice_count.item(position) or None

    def ranked_moves(self, position: Tiles, throw: Throw) -> list[tuple[Tiles, Figures]]:
        """The legal moves, best first, each with the figures of the position that it leaves."""
        moves = legal_moves(self.rules.moves, position, throw)
        ranked = [(move, self.figures(position ^ move)) for move in moves]
        if len(ranked) > 1:
            # The sort is stable, so equal moves stay in house order.
            ranked.sort(key=lambda entry: self.aim.merit(entry[1]), reverse=True)
        return ranked

    def after(self, position: Tiles, throw: Throw) -> Figures:
        """The figures once the throw is played perfectly, or has ended the turn."""
        ranked = self.ranked_moves(position, throw)
        return ranked[0][1] if ranked else self.stuck(position)

    def throw_figures(self, position: Tiles, dice_count: int) -> Figures:
        """The figures of throwing that many dice, and playing perfectly from then on."""
        ways = ways_to_throw(self.rules.moves, dice_count)
        return average([(count, self.after(position, throw)) for throw, count in ways.items()])


def average(outcomes: list[tuple[int, Figures]]) -> Figures:
    """The mean of figures with these weights. It is exact for the outcomes of a throw or turn."""
    total = sum(weight for weight, _ in outcomes)
    return {
        name: sum([weight * figures[name] for weight, figures in outcomes]) // total
        for name in outcomes[0][1]
    }


def solve_table(rules: RuleSet, aim: Aim) -> Table:
    """Solve every position exactly."""
    scores, score_index = graph.distinct_scores(rules.scoring, MAX_BOARD)
    endings = aim.ending(scores.astype(object))
    payoff = aim.merit({name: column.astype(object) for name, column in endings.items()})
    merit, policy = solver.play(rules, payoff[score_index, None], solver.house_tie_break())
    figures = aim.unpack(merit[:, 0])

    possible = np.zeros(policy.move.shape[:2], bool)
    for count in DICE_COUNTS:
        throwable = graph.chances(rules.moves)[count] > 0
        possible |= graph.may_throw(rules.one_die, count)[:, None] & throwable
    return Table(
        rules,
        aim,
        shut=figures[SHUT].astype(np.int64),
        score_whole=(figures[SCORE] // ONE).astype(np.int64),
        score_part=(figures[SCORE] % ONE).astype(np.int64),
        dice_count=policy.dice_count[:, 0],
        move=policy.move[:, :, 0] * possible,
        target=figures[TARGET].astype(np.int64) if TARGET in figures else None,
    )


@lru_cache(maxsize=TARGET_TABLES_KEPT)
def target_table(rules: RuleSet, target: int) -> Table:
    """There are too many targets to store, so each is solved when it is asked for."""
    return solve_table(rules, Aim(Objective.TARGET, target))
