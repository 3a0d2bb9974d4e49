"""What one player of a race of two loses by lesser advice at every throw, against perfect play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shutbox.contests.race import Race
from shutbox.contests.race_of_two import against
from shutbox.contests.standing import lowest_score_first
from shutbox.contests.steady_race import Pace
from shutbox.engine import policies, solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.solver import Policy
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import Stuck
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from studies.markdown import Rows, percent


class Player(NamedTuple):
    policy: Policy  # with a column for each row of the rival's, or one for them all
    last: Sequence[Policy]  # once the rival is out, by the index of his score


def hinted(library: Library, game: Game, stuck: Stuck, steady: bool) -> Player:
    race = Race(game, 1, stuck, (), steady=steady)
    by_row = _hints(library, [replace(race, rivals=(row,)) for row in game.positions.tolist()])
    scores = library.scores(game).tolist() if stuck is Stuck.OUT else []
    return Player(by_row, [_hints(library, [replace(race, scores=(each,))]) for each in scores])


def blinkered(library: Library, game: Game, stuck: Stuck) -> Player:
    """Never looks at the other row."""
    policy = Pace.of(library, game, stuck).policy
    return Player(policy, [policy] * len(library.scores(game)) if stuck is Stuck.OUT else [])


def _hints(library: Library, races: list[Race]) -> Policy:
    """With a column for each standing."""
    graph, ties = library.graph(races[0].game), lowest_score_first(library, races[0].game)
    rows, solutions = graph.positions.tolist(), [race.solve(library) for race in races]
    leaving = np.array([[each.leaving(row)[0] for each in solutions] for row in rows])
    stuck = np.array([[each.stakes.ending(row)[0] for each in solutions] for row in rows])
    return solver.play(graph, stuck, ties, lambda places, _: leaving[places])[1]


def chances(graph: Graph, player: Player, rival: Player) -> tuple[float, float]:
    """The player's chance from full rows, in seat 1 and in seat 2."""
    own, other = _Throw(graph, player, rival), _Throw(graph, rival, player)
    wins = replies = np.zeros((len(graph.positions),) * 2)  # [the thrower's row, the other's]
    for _ in range(2 * graph.game.board):  # each pass settles the pairs with one more tile
        gain, reply = own.gain(replies), other.gain(wins).T
        wins = (gain + own.miss * (1 - reply - other.miss.T)) / (1 - own.miss * other.miss.T)
        replies = (reply + other.miss.T * (1 - wins)).T
    return wins[-1, -1], 1 - replies[-1, -1]


class _Throw:
    """One throw of a player's, by [his row, the rival's row]."""

    def __init__(self, graph: Graph, player: Player, rival: Player) -> None:
        move = player.policy.move
        chances = (graph.chances / graph.ways)[player.policy.dice_count].mT
        self._leaves, self._moving = graph.positions[:, None, None] ^ move, chances * (move > 0)
        stuck = (chances - self._moving).sum(axis=1)
        self.miss, self._out = stuck, np.zeros(1)
        if rival.last:
            scores = graph.scores[graph.score_index, None]
            beats = [
                policies.follow(graph, policy, against(scores, to_beat))[:, 0]
                for policy, to_beat in zip(rival.last, graph.scores, strict=True)
            ]
            self.miss, self._out = 0 * stuck, stuck * (1 - np.array(beats)[graph.score_index])

    def gain(self, replies: Array) -> Array:
        """His chance, leaving out the throws that only pass the dice."""
        left = 1 - replies.T
        left[0] = 1
        moved = left[self._leaves, np.arange(len(left))]
        gain: Array = (self._moving * moved).sum(axis=1) + self._out
        return gain


def losses(library: Library) -> Rows:
    yield "`stuck`", "Seat", "Its chance", "Lost with `steady` hints", "Lost by ignoring the rival"
    graph = library.graph(DEFAULT)
    for stuck in Stuck:
        perfect = hinted(library, DEFAULT, stuck, steady=False)
        steady = hinted(library, DEFAULT, stuck, steady=True)
        players = perfect, steady, blinkered(library, DEFAULT, stuck)
        by_seat = zip(*(chances(graph, player, perfect) for player in players), strict=True)
        for seat, (best, *lesser) in enumerate(by_seat, start=1):
            lost = (f"{100 * (best - chance):z.5f}" for chance in lesser)
            yield f"`{stuck}`", seat, percent(best), *lost
