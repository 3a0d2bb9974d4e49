"""An opponent of any strength."""

import hashlib
from bisect import bisect_right
from functools import partial
from itertools import accumulate

import numpy as np

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.strategies import by_score
from shutbox.engine import policies
from shutbox.engine.library import Library
from shutbox.engine.solution import Solo
from shutbox.game.aims import Objective
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles
from shutbox.inputs import meaning, requests


def bot(library: Library, request: requests.Bot) -> answers.Bot:
    game = meaning.game(request)
    position = meaning.position(request, game)
    throw, aim = meaning.optional_throw(request, game, position), meaning.aim(request, game)
    solo, skill = library.solo(game, aim), request.skill

    def make() -> Array:
        graph = library.graph(game)
        payoff = _as_floats(solo, solo.stakes.endings(graph).tolist())
        return policies.follow_loosely(graph, solo.policy, payoff, skill / 100)

    by_place = library.keep((bot, game, aim, skill), make)
    turn: answers.BotsTurn
    if throw:
        moves = [move for move, _ in solo.ranked(position, throw)]
        chances = _chances(len(moves), skill)
        turn = {
            "turn_over": not moves,
            "choices": [*map(partial(_move, game, position, throw), moves, chances)],
        }
        leaves = by_place[[game.places[position ^ move] for move in moves]]
        stuck = _as_floats(solo, [solo.stakes.ending(position)])[0]
        figures = chances @ leaves if moves else stuck
        starts = {position ^ move: chance for move, chance in zip(moves, chances, strict=True)}
    else:
        best = solo.dice_count(position)
        counts = sorted(game.dice_choices(position), key=lambda count: (count != best, -count))
        options = zip(counts, _chances(len(counts), skill), strict=True)
        turn = {"choices": [{"dice_count": count, "probability": each} for count, each in options]}
        figures, starts = by_place[game.places[position]], {position: 1.0}
    if request.seed is not None:
        moment = f"{request.seed} {game.id} {position} {throw and throw.key}"
        turn["choice"] = _draw(turn["choices"], moment) if turn["choices"] else None

    scores: answers.Distributed = {}
    if request.distribution:
        finals = _final_scores(library, solo, starts, skill) or {game.score(position): 1.0}
        scores["distribution"] = parts.distribution(finals, 1, lambda chance, _: min(chance, 1.0))

    prize, score, shut = figures.tolist()
    prize = prize if aim.objective is Objective.PAYOUT else min(prize, 1.0)  # rounding may pass 1
    return {
        **parts.heading(game, position),
        **parts.aim(aim),
        **parts.echo(request),
        "skill": skill,
        **parts.figures(aim, (prize, score, min(shut, 1.0)), 1, parts.ratio()),
        **turn,
        **scores,
    }


def _final_scores(
    library: Library, solo: Solo, starts: dict[Tiles, float], skill: int
) -> dict[int, float]:
    """The chance of each, from that of each position that the bot may next throw in."""
    graph = library.graph(solo.game)
    start = np.zeros(len(graph.positions))
    start[graph.places[[*starts]]] = [*starts.values()]
    return by_score(graph, policies.flow_loosely(graph, solo.policy, start, skill / 100))


def _as_floats(solo: Solo, outlooks: list[int]) -> Array:
    stakes = solo.stakes
    return np.array(np.array([*map(stakes.figures, outlooks)], object) / stakes.one, float)


def _move(
    game: Game, position: Tiles, throw: Throw, move: Tiles, chance: float
) -> answers.BotChoice:
    choice: answers.BotChoice = game.fields("tiles", move) | game.details(position, throw, move)
    choice["probability"] = chance
    return choice


def _chances(count: int, skill: int) -> list[float]:
    """Of each of that many choices, the best being first."""
    return [(100 - skill + skill * count * (index == 0)) / (100 * count) for index in range(count)]


def _draw(choices: list[answers.BotChoice], moment: str) -> answers.BotChoice:
    """A hash of the whole moment, so that one seed gives unrelated draws through a game."""
    uniform = int.from_bytes(hashlib.sha256(moment.encode()).digest()[:6]) / (1 << 48)
    bounds = [*accumulate(choice["probability"] for choice in choices)]
    return choices[bisect_right(bounds, uniform * bounds[-1], hi=len(choices) - 1)]
