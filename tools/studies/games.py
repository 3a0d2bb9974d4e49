"""The named games, their power-ups, and opponents of each strength."""

import numpy as np

from shutbox import Tablebase
from shutbox.engine import policies
from shutbox.engine.library import Library
from shutbox.game.aims import LOWEST_SCORE
from shutbox.game.catalogue import DEFAULT
from shutbox.game.power_ups import KINDS
from studies.markdown import Rows, percent

SKILLS = {0: "easy", 60: "medium", 90: "hard", 100: "perfect"}


def named(box: Tablebase) -> Rows:
    yield "Game", "Best chance of shutting", "Lowest expected score"
    for game in box.games(custom=False)["games"]:
        figures = percent(game["best_shut_probability"]), f"{game['lowest_expected_score']:.3f}"
        yield f"`{game['name']}`", *figures


def power_ups(box: Tablebase) -> Rows:
    yield "Game", "None", *(f"`{kind}`" for kind in KINDS)
    for game in box.games()["games"]:
        if game["rows"] == 1:
            each = [game, *(box.variant(variant=game["name"], power_ups=kind) for kind in KINDS)]
            figures = ((one["best_shut_probability"], one["lowest_expected_score"]) for one in each)
            yield f"`{game['name']}`", *(f"{percent(shut)}, {score:.1f}" for shut, score in figures)


def bots(box: Tablebase, library: Library) -> Rows:
    """The bot plays first, for the lowest score, and its rival then plays perfectly to beat it."""
    graph, policy = library.graph(DEFAULT), library.solo(DEFAULT, LOWEST_SCORE).policy
    rounds = (box.round(open="all", scores=[score]) for score in graph.scores[1:].tolist())
    wins = np.array([1, *(answer["win_probabilities"][0] for answer in rounds)])
    yield "`skill`", "Wins the round", "Expected score"
    for skill, level in SKILLS.items():
        won = policies.follow_loosely(graph, policy, wins[graph.score_index, None], skill / 100)
        bot = box.bot(open="all", objective="score", skill=skill)
        yield f"{skill} ({level})", percent(won.item(-1)), f"{bot['expected_score']:.2f}"
