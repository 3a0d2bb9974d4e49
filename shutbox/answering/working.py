"""The arithmetic by which a game's `operations` make a move of the dice."""

from shutbox import answers
from shutbox.game.dice import Operation, Throw
from shutbox.game.game import Game
from shutbox.game.rules import ONLY_ADD
from shutbox.game.tiles import Tiles

_SIGNS = {
    Operation.ADD: "+",
    Operation.SUBTRACT: "\N{MINUS SIGN}",
    Operation.MULTIPLY: "\N{MULTIPLICATION SIGN}",
    Operation.DIVIDE: "\N{DIVISION SIGN}",
}


def working(game: Game, position: Tiles, thrown: Throw, move: Tiles) -> answers.Working:
    """As in 6 + 2 = 8 = 1 + 7. There is none for a move of a custom game's own, or a wild's."""
    if game.base.operations == ONLY_ADD or not (throw := game.played(position, thrown, move)):
        return {}
    tiles = game.numbers(move)
    total = sum(tiles)
    steps = [str(total), " + ".join(map(str, tiles))] if len(tiles) > 1 else [str(total)]
    if throw.faces == (total,):
        return {"working": " = ".join(steps)}
    for operation in game.base.operations if len(throw.faces) == 2 else ():
        small, large = throw.faces
        if operation.apply(small, large) == total:
            return {"working": " = ".join([f"{large} {_SIGNS[operation]} {small}", *steps])}
    return {}
