"""One turn each, and the lowest score wins.

All that matters of the turns played is the best score and how many *leaders* share it. A *future*
says how the round goes on from there, as [best score, kind, who]: `kind` is the chance of winning
or of winning outright with a shut box, and `who` is any one leader, then each seat still to play.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from shutbox import answers
from shutbox.contests import advice, steady
from shutbox.engine import graph, solver
from shutbox.engine.graph import Array
from shutbox.engine.store import Arrays, Tables
from shutbox.engine.table import solve_table
from shutbox.errors import unanswerable
from shutbox.game.aims import ONE, Aim, Objective
from shutbox.game.contest_rules import ShutBox, has_full_tables, stored_as
from shutbox.game.rules import Variant
from shutbox.inputs.schemas import Query

Futures: TypeAlias = Callable[[int], Array]  # by number of leaders

_WIN, _OUTRIGHT = 0, 1
_LEADER, _MOVER = 0, 1


@dataclass(frozen=True)
class Round:
    players: int
    scores: tuple[int, ...]
    shut_box: ShutBox

    @property
    def seat(self) -> int:
        return len(self.scores) + 1

    def stakes(self, tables: Tables, variant: Variant, basis: answers.Basis) -> advice.Stakes:
        scores, _ = graph.distinct_scores(variant.rules.scoring, variant.board)
        lowest = min(self.scores, default=scores[-1] + 1)
        leaders = [seat for seat, score in enumerate(self.scores) if score == lowest]
        futures = self._futures(tables, variant, basis)
        outcomes = _outcomes(futures, int(scores.searchsorted(lowest)), len(leaders))

        shares = np.zeros((len(scores), self.players))
        shares[:, leaders] = outcomes[:, _WIN, _LEADER, None]
        shares[:, self.seat - 1 :] = outcomes[:, _WIN, _MOVER:]
        for_money = self.shut_box == ShutBox.WINS_DOUBLE
        winnings = _winnings(outcomes, self.players) if for_money else None
        return advice.by_score(tables, variant, basis, self.seat, shares, winnings)

    def basis(self, variant: Variant) -> answers.Basis:
        is_last = self.seat == self.players
        return "optimal" if is_last or self.players <= most_players(variant) else "steady"

    def _futures(self, tables: Tables, variant: Variant, basis: answers.Basis) -> Futures:
        later = self.players - self.seat
        if later and basis == "optimal":
            stored = tables.files[file_name(variant)][_key(self.shut_box, self.players, later)]
            return lambda leaders: stored[leaders - 1]
        if later:
            chances = steady.score_chances(tables, variant)
            return lambda leaders: _steady_future(chances, self.shut_box, later, leaders)
        return lambda leaders: _final_future(variant, self.shut_box, leaders)


def answer(tables: Tables, query: Query) -> answers.Contest:
    turn = advice.Turn.read(query)
    variant = turn.variant
    contest = Round(
        query.get("players", 2), query.get("scores", ()), query.get("shut_box", ShutBox.WINS)
    )
    if contest.seat > contest.players:
        raise unanswerable(
            "scores",
            f"{len(contest.scores)} scores are too many for {contest.players} players: the round "
            "has ended. List only the seats that played before this one, or set players.",
        )
    for score in contest.scores:
        if score not in graph.scores(variant.rules.scoring, variant.board):
            raise unanswerable("scores", f"No set of tiles scores {score} in {variant.id}.")
    if 0 in contest.scores and contest.shut_box != ShutBox.SCORES_ZERO:
        raise unanswerable(
            "scores",
            f"The round ended when seat {contest.scores.index(0) + 1} shut the box. "
            "With shut_box=scores_zero later seats play on.",
        )
    return advice.advise(turn, contest.stakes(tables, variant, contest.basis(variant)))


def most_players(variant: Variant) -> int:
    """The largest round in the variant's table, or 0 if it has none."""
    return 6 if has_full_tables(variant) else 2 if variant.board == 9 else 0


def file_name(variant: Variant) -> str:
    return f"round-{stored_as(variant).id}"


def build(variant: Variant) -> Arrays:
    """The futures of perfect play, as [leaders - 1, ...], from the last seat back to the second."""
    tie_break = advice.lowest_score_first(solve_table(variant.rules, Aim(Objective.SCORE)))
    most = most_players(variant)
    # The seats that have fallen behind make no difference, except that their stakes are in the pot.
    rounds = [(ShutBox.WINS, most), (ShutBox.SCORES_ZERO, most)]
    rounds += [(ShutBox.WINS_DOUBLE, players) for players in range(2, most + 1)]

    arrays = {}
    for shut_box, players in rounds:
        futures = [_final_future(variant, shut_box, leaders + 1) for leaders in range(players)]
        for later in range(1, players):
            futures = [
                _one_seat_earlier(variant, tie_break, shut_box, players, futures, leaders + 1)
                for leaders in range(players - later)
            ]
            arrays[_key(shut_box, players, later)] = np.array(futures)
    return arrays


def _key(shut_box: ShutBox, players: int, later: int) -> str:
    pot = f"_of_{players}" if shut_box == ShutBox.WINS_DOUBLE else ""
    return f"{shut_box}_{later}{pot}"


def _one_seat_earlier(
    variant: Variant,
    tie_break: solver.TieBreak,
    shut_box: ShutBox,
    players: int,
    futures: list[Array],
    leaders: int,
) -> Array:
    scores, ending = graph.distinct_scores(variant.rules.scoring, variant.board)
    future = np.empty((len(scores), 2, futures[0].shape[2] + 1))
    for bests in solver.batches(np.arange(len(scores))):
        outcomes = np.array([_outcomes(lambda n: futures[n - 1], best, leaders) for best in bests])
        for_money = shut_box == ShutBox.WINS_DOUBLE
        worth = _winnings(outcomes, players) if for_money else outcomes[..., _WIN, _MOVER]
        _, policy = solver.play(variant.rules, worth.T[ending], tie_break)
        chances = solver.score_chances(policy, variant.rules.scoring, variant.start) / ONE
        future[bests] = np.einsum("sb,bskw->bkw", chances, outcomes)
    return _with_shut_box(future, shut_box)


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


def _final_future(variant: Variant, shut_box: ShutBox, leaders: int) -> Array:
    scores, _ = graph.distinct_scores(variant.rules.scoring, variant.board)
    future = np.zeros((len(scores), 2, 1))
    future[:, _WIN] = 1 / leaders
    return _with_shut_box(future, shut_box)


def _steady_future(chances: Array, shut_box: ShutBox, later: int, leaders: int) -> Array:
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
