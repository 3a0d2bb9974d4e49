"""Perfect play in a round, worked out from the last seat back.

All that matters of the turns played is the best score and how many *leaders* share it. A *future*
says how the round goes on from there, as [best score, kind, who]: `kind` is the chance of winning
or of winning outright with a shut box, and `who` is any one leader, then each seat still to play.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from shutbox.contests.standing import lowest_score_first
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import policies, solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import MAX_OPTIMAL_WORK, TURNS_TO_PREPARE, ShutBox, Ties
from shutbox.game.game import Game
from shutbox.game.tiles import Array

Futures: TypeAlias = Callable[[int], Array]  # by number of leaders

_WIN, _OUTRIGHT = 0, 1
_LEADER, _MOVER = 0, 1


class Rules(NamedTuple):
    """All that a round's futures depend on, apart from the game."""

    players: int
    shut_box: ShutBox
    ties: Ties = Ties.SPLIT

    def most_leaders(self, later: int) -> int:
        """With that many seats to play. If the earlier seat takes a tie, there is only ever one."""
        return self.players - later if self.ties is Ties.SPLIT else 1

    def key(self, later: int) -> str:
        # The seats that have fallen behind make no difference, unless their stakes are in the pot.
        pot = f"_of_{self.players}" if self.shut_box == ShutBox.WINS_DOUBLE else ""
        return f"{self.shut_box}_{later}{pot}"


def outcomes(
    library: Library, game: Game, rules: Rules, later: int, best: int, leaders: int
) -> Array:
    """[kind, the mover's score index, who], as in `_outcomes`, with `later` seats after him."""

    def future(leaders: int) -> Array:
        if not later:
            return _final_future(library.graph(game), rules.shut_box, leaders)
        is_stored = rules.ties is Ties.SPLIT and rules.players <= always_optimal_players(game)
        arrays = (is_stored and TABLE.stored(library, game)) or library.keep(
            (game, rules), lambda: _work_back(library, game, rules)
        )
        by_leaders: Array = arrays[rules.key(later)][leaders - 1]
        return by_leaders

    return _outcomes(future, rules.ties, best, leaders).swapaxes(0, 1)


def is_affordable(game: Game, players: int, turns_per_score: int) -> bool:
    """Whether to solve that many turns for each score that there may be to beat."""
    scores = len(Graph.of(game).scores)
    turns = TURNS_TO_PREPARE + turns_per_score * scores
    return turns * (game.size + players * scores) <= MAX_OPTIMAL_WORK


def always_optimal_players(game: Game) -> int:
    """Rounds of up to this many are `optimal` whatever their work, and make up the game's table."""
    is_usual_box = (game.board, game.rows) == (DEFAULT.board, DEFAULT.rows) and game is game.base
    return 6 if game in COMMON_VARIANTS else 2 if is_usual_box else 0


def _work_back(library: Library, game: Game, rules: Rules) -> Arrays:
    """The futures of perfect play, as [leaders - 1, ...], from the last seat back to the second."""
    graph, tie_break = library.graph(game), lowest_score_first(library, game)
    every_count = range(1, 1 + rules.most_leaders(later=0))
    futures = np.array([_final_future(graph, rules.shut_box, leaders) for leaders in every_count])
    arrays = {}
    for later in range(1, rules.players):
        futures = arrays[rules.key(later)] = np.array(
            [
                _one_seat_earlier(graph, tie_break, rules, futures, leaders)
                for leaders in every_count[: rules.most_leaders(later)]
            ]
        )
    return arrays


def _whole_table(library: Library, game: Game) -> Arrays:
    most = always_optimal_players(game)
    rounds = [Rules(most, ShutBox.WINS), Rules(most, ShutBox.SCORES_ZERO)]
    rounds += [Rules(players, ShutBox.WINS_DOUBLE) for players in range(2, most + 1)]
    solved = (_work_back(library, game, rules) for rules in rounds)
    return {name: array for arrays in solved for name, array in arrays.items()}


TABLE = ContestTable("round", _whole_table, lambda game: always_optimal_players(game) > 0)


def _one_seat_earlier(
    graph: Graph, tie_break: solver.TieBreak, rules: Rules, futures: Array, leaders: int
) -> Array:
    future = np.empty((len(graph.scores), 2, futures.shape[3] + 1))
    for bests in solver.batches(graph, np.arange(len(graph.scores))):
        outcomes = np.array(
            [_outcomes(lambda n: futures[n - 1], rules.ties, best, leaders) for best in bests]
        )
        wins, outright = outcomes[..., _WIN, :], outcomes[..., _OUTRIGHT, :]
        for_money = rules.shut_box == ShutBox.WINS_DOUBLE
        worth = winnings(wins, outright, _MOVER, rules.players) if for_money else wins[..., _MOVER]
        chances = policies.best_replies(graph, tie_break, worth)
        future[bests] = np.einsum("bs,bskw->bkw", chances, outcomes)
    return _with_shut_box(future, rules.shut_box)


def _outcomes(futures: Futures, ties: Ties, best: int, leaders: int) -> Array:
    """[the mover's score, kind, who], `who` being an earlier leader, the mover, the later seats."""
    alone = futures(1)
    outcomes = np.zeros((len(alone), 2, alone.shape[2] + 1))
    outcomes[:best, :, _MOVER:] = alone[:best]
    if leaders:
        beaten = futures(leaders)[best]
        outcomes[best:, :, _LEADER] = beaten[:, _LEADER]
        outcomes[best:, :, _MOVER + 1 :] = beaten[:, _LEADER + 1 :]
    if leaders and ties is Ties.SPLIT:
        tied = futures(leaders + 1)[best]
        outcomes[best, :, _MOVER:] = tied
        outcomes[best, :, _LEADER] = tied[:, _LEADER]
    return outcomes


def winnings(wins: Array, outright: Array, mover: int, players: int) -> Array:
    """The mover's share of the pot, less his stake; a shut box plays for a second pot as well."""
    net: Array = players * (wins[..., mover] + outright[..., mover]) - 1 - outright.sum(axis=-1)
    return net


def _final_future(graph: Graph, shut_box: ShutBox, leaders: int) -> Array:
    future = np.zeros((len(graph.scores), 2, 1))
    future[:, _WIN] = 1 / leaders
    return _with_shut_box(future, shut_box)


def _with_shut_box(future: Array, shut_box: ShutBox) -> Array:
    """The future, with the row for a score of 0 set to an outright win if the rule says so."""
    if shut_box != ShutBox.SCORES_ZERO:
        future[0] = 0
        future[0, :, _LEADER] = 1
    return future
