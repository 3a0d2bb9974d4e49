"""Which one-player solutions are stored, in which file, and as what arrays."""

from dataclasses import replace

from shutbox.engine import solution
from shutbox.engine.graph import Graph
from shutbox.engine.solution import Integers, Solo
from shutbox.engine.solver import Policy
from shutbox.engine.stakes import Exact
from shutbox.engine.store import Arrays
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.catalogue import STORED, VARIANT_BOARDS, VARIANTS
from shutbox.game.game import Game


def stored_as(game: Game) -> Game:
    """In a variant no value depends on the board, so the largest board's file serves them all."""
    return replace(game.base, board=VARIANT_BOARDS[-1]) if game in VARIANTS else game


def is_stored(game: Game, aim: Aim) -> bool:
    return aim.objective in STORED_OBJECTIVES and game in STORED


def name(game: Game) -> str:
    return f"solo-{stored_as(game).id}"


def arrays(game: Game) -> Arrays:
    """What the game's file holds."""
    held = {}
    for objective in STORED_OBJECTIVES:
        merits, policy = solution.merits_and_policy(Graph.of(game), Aim(objective))
        held[f"{objective}_figures"] = Integers.of(merits.tolist()).packed
        held[f"{objective}_dice_count"] = policy.dice_count
        held[f"{objective}_move"] = policy.move
    return held


def solo(game: Game, aim: Aim, held: Arrays) -> Solo:
    figures, dice_count, move = (
        held[f"{aim.objective}_{part}"][: len(game.positions)]
        for part in ("figures", "dice_count", "move")
    )
    return Solo(game, Exact(game, aim), Integers(figures), Policy(dice_count, move))
