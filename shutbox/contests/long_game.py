"""Two players on one board: the shutter shuts tiles and the opener opens them again.

The opener plays the shutter's game on the shut tiles, so one table serves both: the mover's chance
by the tiles that he has still to clear.
"""

import numpy as np

from shutbox import answers
from shutbox.contests import advice, standings
from shutbox.engine import solver
from shutbox.engine.graph import Array
from shutbox.engine.store import Arrays, Tables
from shutbox.errors import unanswerable
from shutbox.game.contest_rules import SHOP_BOARDS, Role
from shutbox.game.rules import Variant
from shutbox.inputs.schemas import Query


def answer(tables: Tables, query: Query) -> answers.Contest:
    opening = query.get("role") == Role.OPENER
    turn = advice.Turn.read(query, opening)
    variant = turn.variant
    if variant.board not in SHOP_BOARDS:
        raise unanswerable(
            "board", f"The long game has a board of 9, 10 or 12, not {variant.board}."
        )
    if opening and turn.in_play == variant.start:
        raise unanswerable("role", "The game has ended: every tile is shut, so the shutter won.")

    wins = _wins_if_stuck(tables.files[file_name(variant)]["wins"])
    shares = standings.two_seats(wins, 2, mover=int(opening), rival=int(not opening))
    ending = np.arange(len(wins))
    stakes = advice.Stakes("optimal", 1 + opening, ending, shares, solver.house_tie_break())
    hint = advice.advise(turn, stakes)
    if turn.throw is not None and turn.in_play == variant.start:
        hint["turn_over"] = False  # with no tile to hand over, he throws again
    return hint


def file_name(variant: Variant) -> str:
    return f"long_game-{variant.board}-{variant.rules.one_die}-{variant.rules.moves}"


def build(variant: Variant) -> Arrays:
    """Solve one turn against the last estimate of the next, until the estimate settles."""
    wins = np.full(variant.start + 1, 0.5)
    while True:
        solved = solver.solve(variant.rules, _wins_if_stuck(wins)[:, None])[:, 0]
        if np.abs(solved - wins).max() < solver.SETTLED:
            return {"wins": solved}
        # An error changes sign at every turn, so meeting halfway cancels most of it.
        wins = (wins + solved) / 2


def _wins_if_stuck(wins: Array) -> Array:
    stuck: Array = 1 - wins[::-1]  # reversed, the rows are those of the complementary tiles
    stuck[0], stuck[-1] = 1, wins[-1]
    return stuck
