"""One turn each, and the lowest score wins.

All that matters of the turns played is the best score and how many *leaders* share it. A *future*
says how the round goes on from there, as [best score, kind, who]: `kind` is the chance of winning
or of winning outright with a shut box, and `who` is any one leader, then each seat still to play.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np

from shutbox.contests import steady
from shutbox.contests.standing import ScoredStanding, lowest_score_first
from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import policies, solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array

Futures: TypeAlias = Callable[[int], Array]  # by number of leaders

_WIN, _OUTRIGHT = 0, 1
_LEADER, _MOVER = 0, 1


@dataclass(frozen=True)
class Round(ScoredStanding):
    later: int  # the number of seats still to play after the mover
    scores: tuple[int, ...]
    shut_box: ShutBox

    @property
    def players(self) -> int:
        return self.seat + self.later

    @property
    def can_be_optimal(self) -> bool:
        return not self.later or self.players <= most_players(self.game)

    def after(self, score: int) -> Self | None:
        if not self.later or (score == 0 and self.shut_box != ShutBox.SCORES_ZERO):
            return None
        return replace(self, seat=self.seat + 1, later=self.later - 1, scores=(*self.scores, score))

    def shares(self, library: Library) -> Array:
        scores = library.graph(self.game).scores
        lowest = min(self.scores, default=scores[-1] + 1)
        leaders = [seat for seat, score in enumerate(self.scores) if score == lowest]
        outcomes = _outcomes(self._futures(library), int(scores.searchsorted(lowest)), len(leaders))

        shares = np.zeros((len(scores), self.players))
        shares[:, leaders] = outcomes[:, _WIN, _LEADER, None]
        shares[:, self.seat - 1 :] = outcomes[:, _WIN, _MOVER:]
        if self.shut_box == ShutBox.WINS_DOUBLE:
            return np.column_stack([shares, _winnings(outcomes, self.players)])
        return shares

    def _futures(self, library: Library) -> Futures:
        game, shut_box, later = self.game, self.shut_box, self.later
        if not later:
            return lambda leaders: _final_future(library.graph(game), shut_box, leaders)
        if self.basis == "optimal":
            stored = TABLE.of(library, game)[_key(shut_box, self.players, later)]
            return lambda leaders: stored[leaders - 1]
        chances = steady.score_chances(library, game)
        return lambda leaders: _steady_future(chances, shut_box, later, leaders)


def most_players(game: Game) -> int:
    """The largest round in the game's table, or 0 if it has none."""
    is_usual_box = (game.board, game.rows) == (DEFAULT.board, DEFAULT.rows)
    return 6 if game in COMMON_VARIANTS else 2 if is_usual_box else 0


def _work_back(library: Library, game: Game, known: Arrays | None = None) -> Arrays:
    """The futures of perfect play, as [leaders - 1, ...], from the last seat back to the second.

    Each seat's are worked out from the next seat's, which are taken from `known` if it is given.
    """
    graph, ties, most = library.graph(game), lowest_score_first(library, game), most_players(game)
    # The seats that have fallen behind make no difference, except that their stakes are in the pot.
    rounds = [(ShutBox.WINS, most), (ShutBox.SCORES_ZERO, most)]
    rounds += [(ShutBox.WINS_DOUBLE, players) for players in range(2, most + 1)]

    arrays = {}
    for shut_box, players in rounds:
        futures = np.array([_final_future(graph, shut_box, count + 1) for count in range(players)])
        for later in range(1, players):
            key = _key(shut_box, players, later)
            arrays[key] = np.array(
                [
                    _one_seat_earlier(graph, ties, shut_box, players, futures, leaders + 1)
                    for leaders in range(players - later)
                ]
            )
            futures = (known or arrays)[key]
    return arrays


TABLE = ContestTable("round", _work_back, _work_back, lambda game: most_players(game) > 0)


def _key(shut_box: ShutBox, players: int, later: int) -> str:
    pot = f"_of_{players}" if shut_box == ShutBox.WINS_DOUBLE else ""
    return f"{shut_box}_{later}{pot}"


def _one_seat_earlier(
    graph: Graph,
    ties: solver.TieBreak,
    shut_box: ShutBox,
    players: int,
    futures: Array,
    leaders: int,
) -> Array:
    scores = graph.scores
    future = np.empty((len(scores), 2, futures.shape[3] + 1))
    for bests in solver.batches(np.arange(len(scores))):
        outcomes = np.array([_outcomes(lambda n: futures[n - 1], best, leaders) for best in bests])
        for_money = shut_box == ShutBox.WINS_DOUBLE
        worth = _winnings(outcomes, players) if for_money else outcomes[..., _WIN, _MOVER]
        chances = best_replies(graph, ties, worth)
        future[bests] = np.einsum("sb,bskw->bkw", chances, outcomes)
    return _with_shut_box(future, shut_box)


def best_replies(graph: Graph, ties: solver.TieBreak, worth: Array) -> Array:
    """[score index, case] -> its chance in a whole turn played for [case, score index] `worth`."""
    _, policy = solver.play(graph, worth.T[graph.score_index], ties)
    return (policies.score_chances(graph, policy, graph.game.start) / graph.one).astype(float)


def _outcomes(futures: Futures, best: int, leaders: int) -> Array:
    """[the mover's score, kind, who], `who` being an earlier leader, the mover, the later seats."""
    alone = futures(1)
    outcomes = np.zeros((len(alone), 2, alone.shape[2] + 1))
    outcomes[:best, :, _MOVER:] = alone[:best]
    if leaders:
        tied, beaten = futures(leaders + 1)[best], futures(leaders)[best]
        outcomes[best, :, _MOVER:] = tied
        outcomes[best, :, _LEADER] = tied[:, _LEADER]
        outcomes[best + 1 :, :, _LEADER] = beaten[:, _LEADER]
        outcomes[best + 1 :, :, _MOVER + 1 :] = beaten[:, _LEADER + 1 :]
    return outcomes


def _winnings(outcomes: Array, players: int) -> Array:
    """The mover's share of the pot, less his stake; a shut box plays for a second pot as well."""
    win, outright = outcomes[..., _WIN, :], outcomes[..., _OUTRIGHT, :]
    taken = players * (win[..., _MOVER] + outright[..., _MOVER])
    net: Array = taken - 1 - outright.sum(axis=-1)
    return net


def _final_future(graph: Graph, shut_box: ShutBox, leaders: int) -> Array:
    future = np.zeros((len(graph.scores), 2, 1))
    future[:, _WIN] = 1 / leaders
    return _with_shut_box(future, shut_box)


def _steady_future(chances: Array, shut_box: ShutBox, later: int, leaders: int) -> Array:
    """A leader on score s wins the integral, over u from 0 to 1, of

        u ** (leaders - 1) * (P(above s) + u * P(s)) ** later,

    since each rival who ties adds a factor of u, and the integral of u ** k is 1 / (k + 1).
    """
    outright = 0 if shut_box == ShutBox.SCORES_ZERO else chances[0]
    points = steady.TIE_POINTS[:, None]
    held = points ** (leaders - 1) * steady.not_below(chances) ** later
    future = np.zeros((len(chances), 2, 1 + later))
    future[:, _WIN, _LEADER] = np.einsum("u,us->s", steady.TIE_WEIGHTS, held)
    future[:, _OUTRIGHT, 1:] = outright * (1 - outright) ** np.arange(later)
    # When nobody wins outright, the later seats are all alike and split what the leaders lose.
    lost = (1 - outright) ** later - leaders * future[:, _WIN, :1]
    future[:, _WIN, 1:] = future[:, _OUTRIGHT, 1:] + lost / later
    return _with_shut_box(future, shut_box)


def _with_shut_box(future: Array, shut_box: ShutBox) -> Array:
    """The future, with the row for a score of 0 set to an outright win if the rule says so."""
    if shut_box != ShutBox.SCORES_ZERO:
        future[0] = 0
        future[0, :, _LEADER] = 1
    return future
