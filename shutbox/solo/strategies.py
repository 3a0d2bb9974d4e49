"""Where a way of playing leads: its final scores, and how it compares with the others."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate
from typing import cast

import numpy as np

from shutbox import answers
from shutbox.engine import graph, solver
from shutbox.engine.store import Tables
from shutbox.errors import unanswerable
from shutbox.game.aims import ONE, SCORE, SHUT, STORED_OBJECTIVES, TARGET, Aim, Figures, Objective
from shutbox.game.rules import Moves, OneDie, RuleSet, Scoring, has_low_total, score, throws
from shutbox.game.strategies import RULES_OF_THUMB
from shutbox.game.tiles import MAX_BOARD, POSITIONS, Tiles, numbers
from shutbox.inputs import meaning
from shutbox.inputs.schemas import Query
from shutbox.solo import parts


def score_distribution(tables: Tables, query: Query) -> answers.ScoreDistribution:
    variant = meaning.variant(query)
    position = meaning.position(query, variant)
    if "strategy" not in query:
        aim = meaning.aim(query)
        heading = parts.heading(variant, position, aim)
        policy = tables.turn(variant.rules, aim).policy
    elif "objective" in query or "target" in query:
        raise unanswerable("strategy", "Send either strategy, or objective and target, not both.")
    else:
        heading = {**parts.heading(variant, position), "strategy": str(query["strategy"])}
        policy = strategy_policy(tables, variant.rules, query["strategy"])

    chances = _final_scores(policy, variant.rules.scoring, position)
    cumulative = list(accumulate(chances.values()))
    fields = {
        **heading,
        **parts.report(_figures(chances, query.get("target")), query),
        "median": list(chances)[bisect_left(cumulative, ONE // 2)],
        "distribution": [
            {"score": final, **parts.report({"probability": chance, "cumulative": so_far}, query)}
            for (final, chance), so_far in zip(chances.items(), cumulative, strict=True)
        ],
    }
    return cast(answers.ScoreDistribution, fields)


def strategies(tables: Tables, query: Query) -> answers.Strategies:
    variant = meaning.variant(query)
    rules = variant.rules
    position = meaning.position(query, variant)
    throw = meaning.optional_throw(query, rules, position)

    def entry(name: str) -> parts.Fields:
        policy = strategy_policy(tables, rules, name)
        if throw is None:
            chances = _final_scores(policy, rules.scoring, position)
            return {"name": name, **parts.report(_figures(chances), query)}
        move = position and policy.move.item(position, throws(rules.moves).index(throw), 0)
        if move:
            chances = _final_scores(policy, rules.scoring, position ^ move)
        else:
            chances = {score(rules.scoring, position): ONE}
        figures = parts.report(_figures(chances), query)
        return {"name": name, "tiles": numbers(move) or None, **figures}

    fields = {
        **parts.heading(variant, position),
        **parts.echo(throw, query),
        "strategies": [entry(str(name)) for name in (*STORED_OBJECTIVES, *RULES_OF_THUMB)],
    }
    return cast(answers.Strategies, fields)


def strategy_policy(tables: Tables, rules: RuleSet, name: str) -> solver.Policy:
    """The play of a rule of thumb, or of the objective with that name."""
    if name in RULES_OF_THUMB:
        return _rule_of_thumb(rules.one_die, rules.moves, name)
    return tables.turn(rules, Aim(Objective(name))).policy


@lru_cache(maxsize=32)  # of at most 230 kB each
def _rule_of_thumb(one_die: OneDie, moves: Moves, name: str) -> solver.Policy:
    # When nothing is at stake every choice is a tie, and the tie-break makes them all.
    nothing = np.zeros((len(POSITIONS), 1))
    tie_break = solver.TieBreak(solver.rank_by_move(RULES_OF_THUMB[name]), _low_totals())
    return solver.play(RuleSet(one_die, moves, Scoring.SUM), nothing, tie_break)[1]


@cache
def _low_totals() -> graph.Array:
    return np.array([has_low_total(position) for position in POSITIONS])


def _final_scores(policy: solver.Policy, scoring: Scoring, position: Tiles) -> dict[int, int]:
    """The chance of each possible final score, lowest first."""
    chances = solver.score_chances(policy, scoring, position)[:, 0]
    possible = chances.nonzero()
    scores, _ = graph.distinct_scores(scoring, MAX_BOARD)
    return dict(zip(scores[possible].tolist(), chances[possible].tolist(), strict=True))


def _figures(chances: dict[int, int], target: int | None = None) -> Figures:
    figures = {SHUT: chances.get(0, 0), SCORE: sum(final * chances[final] for final in chances)}
    if target is not None:
        figures[TARGET] = sum(chances[final] for final in chances if final <= target)
    return figures
