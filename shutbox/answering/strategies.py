"""Where a way of playing leads: its final scores, and how it compares with the others."""

from bisect import bisect_left
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from shutbox import answers
from shutbox.answering import parts
from shutbox.engine import policies
from shutbox.engine.game_files import LargeSolo
from shutbox.engine.graph import Graph, denominator
from shutbox.engine.library import Library
from shutbox.engine.solver import Policy
from shutbox.engine.stakes import Exact, Figures
from shutbox.errors import unanswerable
from shutbox.game.aims import SHUT_THE_BOX, STORED_OBJECTIVES, Aim, Objective
from shutbox.game.game import Game
from shutbox.game.strategies import RULES_OF_THUMB, DiceStrategy
from shutbox.game.tiles import Array, Tiles
from shutbox.inputs import meaning, payouts, requests

_NAMES = [*map(str, STORED_OBJECTIVES), *RULES_OF_THUMB]


def score_distribution(
    library: Library, request: requests.ScoreDistribution
) -> answers.ScoreDistribution:
    game = meaning.game(request) if request.strategy else meaning.any_game(request)
    position, ratio = meaning.position(request, game), parts.ratio(request.exact)
    dice = meaning.dice_strategy(request, "strategy", request.strategy)
    way: answers.WayOfPlaying
    if not request.strategy:
        aim = meaning.aim(request, game)
        way = {**parts.aim(aim), **answers.WayOfPlaying()}
        chances, figures, throws = _perfect_outcome(library, game, position, aim)
    elif request.objective or request.target is not None:
        raise unanswerable("strategy", "Send either strategy, or objective and target, not both.")
    else:
        aim, way = _counted(request.payouts, game), {"strategy": request.strategy}
        if aim.payouts.prizes:
            way["payouts"] = parts.payouts(aim)["payouts"]
        policy = _policy(library, game, request.strategy, dice)
        chances, figures, throws = _outcome(library.graph(game), policy, position, aim)
    one = denominator(game)
    answer: answers.ScoreDistribution = {
        **parts.heading(game, position),
        **way,
        **parts.figures(aim, figures, one, ratio),
        "expected_throws": ratio(throws, one),
        "median": [*chances][bisect_left([*accumulate(chances.values())], -(-one // 2))],
        "distribution": parts.distribution(chances, one, ratio),
    }
    return parts.with_fractions(answer) if request.exact else answer


def strategies(library: Library, request: requests.Strategies) -> answers.Strategies:
    game = meaning.game(request)
    position, ratio = meaning.position(request, game), parts.ratio(request.exact)
    throw = meaning.optional_throw(request, game, position)
    graph, place = library.graph(game), game.places.item(position)
    aim, is_in_play = _counted(request.payouts, game), position & game.all_tiles

    def entry(name: str) -> answers.Strategy:
        policy = _policy(library, game, name, request.dice_strategy)
        move = policy.move.item(place, game.throws[throw], 0) if throw and is_in_play else 0
        if throw and not move:
            stakes = Exact(game, aim)
            figures = stakes.figures(stakes.ending(position))
        else:
            figures = _outcome(graph, policy, position ^ move, aim).figures
        described = parts.figures(aim, figures, graph.one, ratio)
        strategy: answers.Strategy = {"name": name, **described, **answers.ItsChoice()}
        if not throw:
            strategy["dice_count"] = policy.dice_count.item(place) or None
            return strategy
        tiles = game.fields("tiles", move)
        tiles = tiles | game.details(position, throw, move) if move else dict.fromkeys(tiles)
        strategy.update(tiles)  # type: ignore[typeddict-item]
        return strategy

    answer: answers.Strategies = {
        **parts.heading(game, position),
        **parts.echo(request),
        **parts.payouts(aim),
        "strategies": [*map(entry, _NAMES)],
    }
    return parts.with_fractions(answer) if request.exact else answer


def final_scores(graph: Graph, policy: Policy, position: Tiles) -> dict[int, int]:
    """The chance of each possible final score, lowest first, in units of 1 / `Graph.one`."""
    return by_score(graph, policies.flow(graph, policy, position))


def by_score(graph: Graph, ends: Array) -> dict[int, Any]:
    """From [place] -> the chance that the turn ends there."""
    chances = np.zeros(len(graph.scores), ends.dtype)
    np.add.at(chances, graph.score_index, ends)
    possible = chances.nonzero()
    return dict(zip(graph.scores[possible].tolist(), chances[possible].tolist(), strict=True))


def _policy(library: Library, game: Game, name: str, dice: DiceStrategy) -> Policy:
    """The play of a rule of thumb, or of the objective with that name."""
    if name in RULES_OF_THUMB:
        return library.rule_of_thumb(game, name, dice)
    return library.solo(game, Aim(Objective(name))).policy


def _counted(prizes: payouts.Written | None, game: Game) -> Aim:
    """The aim whose figures are given for a strategy, which does not play for it."""
    if prizes is None:
        return SHUT_THE_BOX
    return Aim(Objective.PAYOUT, payouts=payouts.payouts(prizes, game))


class _Outcome(NamedTuple):
    chances: dict[int, int]  # as `final_scores` gives them
    figures: Figures
    throws: int  # their mean number, in units of 1 / `Graph.one`


def _perfect_outcome(library: Library, game: Game, position: Tiles, aim: Aim) -> _Outcome:
    if game.is_large and position != game.start and position.bit_count() > meaning.MAX_FOLLOWED:
        raise meaning.needs_a_sweep("open", game)
    solo = library.solo(game, aim)
    if not isinstance(solo, LargeSolo):
        return _outcome(library.graph(game), solo.policy, position, aim)
    chances, throws = solo.outcome(position)
    return _Outcome(chances, solo.stakes.figures(solo.before(position)), throws)


def _outcome(graph: Graph, policy: Policy, position: Tiles, aim: Aim) -> _Outcome:
    visits: list[int] = []  # each position that play reaches has one throw
    ends = policies.flow(graph, policy, position, lambda _, here: visits.append(int(here.sum())))
    chances = by_score(graph, ends)
    if by_place := aim.payouts.by_place:
        prize = sum(map(mul, by_place, ends.tolist()))
    else:
        prize = sum(map(mul, map(aim.prize, chances), chances.values()))
    score = sum(map(mul, chances, chances.values()))
    return _Outcome(chances, (prize, score, chances.get(0, 0)), sum(visits))
