"""What the contests with running totals have in common."""

import numpy as np

from shutbox.engine.graph import Array
from shutbox.errors import unanswerable
from shutbox.game.rules import Scoring, Variant
from shutbox.inputs.schemas import Query


def read(query: Query, variant: Variant, contest: str) -> tuple[tuple[int, ...], int]:
    """The totals, and the seat to move."""
    totals, seat = query["totals"], query.get("seat", 1)
    if variant.rules.scoring == Scoring.DIGITAL:
        raise unanswerable("scoring", f"A {contest} cannot use digital scoring. Use sum or count.")
    if seat > len(totals):
        raise unanswerable("seat", f"There is no seat {seat}: totals lists {len(totals)} seats.")
    return totals, seat


def two_seats(wins: Array, players: int, mover: int, rival: int) -> Array:
    """[ending, seat], when the mover has a single rival. Seats count from 0."""
    shares = np.zeros((len(wins), players))
    shares[:, mover], shares[:, rival] = wins, 1 - wins
    return shares
