"""The present turn of any contest, given what its endings are worth."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from shutbox import answers
from shutbox.engine import graph, solver
from shutbox.engine.graph import Array
from shutbox.engine.solver import TieBreak
from shutbox.engine.store import Tables
from shutbox.engine.table import Table
from shutbox.game.aims import Aim, Objective
from shutbox.game.rules import RULE_SETS, Throw, Variant, dice_counts, legal_moves
from shutbox.game.tiles import Tiles, house_order, numbers
from shutbox.inputs import meaning
from shutbox.inputs.schemas import Query
from shutbox.solo import parts

_NOISE = 1e-13  # rounding errors stay below this, and must not hide that a result is certain


@dataclass(frozen=True)
class Turn:
    """The part of a question that is about the present turn."""

    variant: Variant
    in_play: Tiles  # the tiles that the mover has to clear
    flip: Tiles  # in_play ^ flip is the open tiles
    throw: Throw | None
    echo: parts.Fields

    @classmethod
    def read(cls, query: Query, opening: bool = False) -> "Turn":
        variant = meaning.variant(query)
        flip = variant.start if opening else 0
        in_play = meaning.position(query, variant) ^ flip
        throw = meaning.optional_throw(query, variant.rules, in_play)
        return cls(variant, in_play, flip, throw, parts.echo(throw, query))


@dataclass(frozen=True)
class Stakes:
    """What each way of ending the present turn is worth."""

    basis: answers.Basis
    seat: int
    ending: Array  # [position] -> the row below that applies if the turn ends there
    shares: Array  # [ending, seat] -> that seat's chance of winning
    tie_break: TieBreak
    winnings: Array | None = None  # [ending] -> the mover's, if he plays for money

    @property
    def payoff(self) -> Array:
        """[position, 1] -> what the mover plays for."""
        worth = self.shares[:, self.seat - 1] if self.winnings is None else self.winnings
        return worth[self.ending, None]


def by_score(
    tables: Tables,
    variant: Variant,
    basis: answers.Basis,
    seat: int,
    shares: Array,
    winnings: Array | None = None,
) -> Stakes:
    """The stakes of a contest in which only the final score counts: a row for each score."""
    _, ending = graph.distinct_scores(variant.rules.scoring, variant.board)
    tie_break = lowest_score_first(tables.turn(variant.rules, Aim(Objective.SCORE)))
    return Stakes(basis, seat, ending, shares, tie_break, winnings)


@lru_cache(maxsize=len(RULE_SETS))
def lowest_score_first(table: Table) -> TieBreak:
    """Equal choices go to the lower expected score, so that a lost turn is still played well."""
    house_rank = solver.rank_by_move(house_order)
    rank = np.argsort(np.lexsort((house_rank, table.score_part, table.score_whole)))
    return TieBreak(rank, table.dice_count == 1)


def advise(turn: Turn, stakes: Stakes) -> answers.Contest:
    """The mover's best play, and every seat's chance if he keeps to it."""
    solved = _Solved(turn, stakes)
    position = turn.in_play
    details: parts.Fields
    if turn.throw is None:
        counts = dice_counts(turn.variant.rules.one_die, position) if position else ()
        outlook = solved.outlooks[position]
        details = {
            "best_dice_count": solved.best_dice_count(position),
            "throws": [solved.describe_throw(count) for count in counts],
        }
    else:
        legal = legal_moves(turn.variant.rules.moves, position, turn.throw)
        ranked = _rank([position ^ move for move in legal], solved.value, stakes.tie_break)
        moves = [solved.describe_move(leaves, loss) for leaves, loss in ranked]
        outlook = solved.outlooks[ranked[0][0]] if ranked else solved.stuck
        details = {"turn_over": not moves, "best": moves[0] if moves else None, "moves": moves}
    fields = {
        "variant": turn.variant.id,
        "open": numbers(position ^ turn.flip),
        "basis": stakes.basis,
        "seat": stakes.seat,
        **turn.echo,
        **solved.figures(outlook),
        "win_probabilities": [_chance(share) for share in outlook[: stakes.shares.shape[1]]],
        **details,
    }
    return cast(answers.Contest, fields)


class _Solved:
    """The turn, solved. An *outlook* is every seat's chance, then the mover's winnings if any."""

    def __init__(self, turn: Turn, stakes: Stakes) -> None:
        self.turn, self.stakes = turn, stakes
        self.value, self.policy = solver.play(turn.variant.rules, stakes.payoff, stakes.tie_break)
        endings = stakes.shares
        if stakes.winnings is not None:
            endings = np.column_stack([endings, stakes.winnings])
        self.outlooks = solver.follow(self.policy, endings.take(stakes.ending, axis=0))
        self.stuck: Array = endings[stakes.ending[turn.in_play]]

    def best_dice_count(self, position: Tiles) -> int | None:
        return self.policy.dice_count.item(position) or None

    def figures(self, outlook: Array) -> parts.Fields:
        money = {} if self.stakes.winnings is None else {"expected_winnings": outlook.item(-1)}
        return {"win_probability": _chance(outlook[self.stakes.seat - 1]), **money}

    def describe_move(self, leaves: Tiles, loss: float) -> parts.Fields:
        return {
            "tiles": numbers(self.turn.in_play ^ leaves),
            "leaves": numbers(leaves ^ self.turn.flip),
            **self.figures(self.outlooks[leaves]),
            "next_dice_count": self.best_dice_count(leaves),
            "loss": loss,
            "optimal": loss == 0,
        }

    def describe_throw(self, dice_count: int) -> parts.Fields:
        moves = self.policy.move[self.turn.in_play]
        outcomes = np.where(moves, self.outlooks[self.turn.in_play ^ moves[:, 0]], self.stuck)
        outlook = graph.chances(self.policy.moves)[dice_count] / 36 @ outcomes
        return {"dice_count": dice_count, **self.figures(outlook)}


def _rank(options: list[Tiles], value: Array, tie_break: TieBreak) -> list[tuple[Tiles, float]]:
    """The positions that can be left, best first, each with its loss.

    As in the solver, those within its tolerance of the best remaining go in tie-break order.
    """
    best = max(map(value.item, options), default=0.0)
    waiting = sorted(options, key=tie_break.rank.item)
    ranked = []
    while waiting:
        good_enough = max(map(value.item, waiting)) - solver.TOLERANCE
        for leaves in waiting:
            if value.item(leaves) >= good_enough:
                is_best = value.item(leaves) >= best - solver.TOLERANCE
                ranked.append((leaves, 0.0 if is_best else best - value.item(leaves)))
        waiting = [leaves for leaves in waiting if value.item(leaves) < good_enough]
    return ranked


def _chance(share: float) -> float:
    return 0.0 if share < _NOISE else 1.0 if share > 1 - _NOISE else float(share)
