"""What `power_ups`, `held` and `spends` mean in a game. Each raises `UnanswerableError`."""

from collections import Counter

from shutbox.errors import Code, Fault, UnanswerableError, unanswerable
from shutbox.game.catalogue import cite
from shutbox.game.dice import Throw
from shutbox.game.game import MAX_SIZE, Game
from shutbox.game.power_ups import KINDS, called
from shutbox.game.powered import Powered
from shutbox.game.tiles import Tiles


def powered(plain: Game, names: tuple[str, ...], parameter: str) -> Game:
    game, said = Powered(plain, names), f"power_ups={','.join(names)}"
    reader = next((called(name) for name in names if KINDS[name].plays), None)
    for clash, rule, why in (
        (plain.rows > 1, "rows", "Power-ups need one row."),
        (plain.dice_set.number > 2 and reader, "dice_set", f"A {reader} takes two dice at most."),
    ):
        if clash:
            detail = f"{said} cannot go with {cite(plain, rule)}. {why}"
            raise UnanswerableError(Fault(parameter, detail, Code.CLASH, rule))
    if game.is_large:
        detail = (
            f"{said} makes too large a game of {plain.id}: its size passes {MAX_SIZE:,}. Choose "
            "fewer power-ups, or a smaller board."
        )
        raise unanswerable(parameter, detail, Code.TOO_LARGE)
    return game


def without(game: Game, contest: str) -> Game:
    if game.power_ups:
        raise unanswerable("power_ups", f"Power-ups cannot go with {contest}. Leave them out.")
    return game


def held(names: tuple[str, ...] | None, game: Game) -> Tiles:
    """The bits of a position that are above its tiles."""
    if not isinstance(game, Powered):
        return _refuse_any(names, "held", game)
    given = ",".join(game.power_ups)
    if names is None:
        detail = f"Send the unspent power-ups, as in held={given} or held=all or held=none."
        raise unanswerable("held", detail)
    names = game.power_ups if names == ("all",) else names
    if Counter(names) - Counter(game.power_ups):
        raise unanswerable("held", f"It lists {','.join(names)}, but the game gives only {given}.")
    return game.holding(names)


def spent(name: str | None, position: Tiles, game: Game) -> Tiles:
    """The bit of a move that is above its tiles."""
    if not (name and isinstance(game, Powered)):
        return _refuse_any(name, "spends", game)
    bit: Tiles = game.spending(position, name)
    if not bit:
        left = ",".join(game.held(position)) or "none"
        raise unanswerable("spends", f"No {called(name)} is held. The player holds {left}.")
    return bit


def _refuse_any(sent: object, parameter: str, game: Game) -> Tiles:
    if sent is not None:
        detail = f"{game.id} has no power-ups. Leave {parameter} out, or send power_ups too."
        raise unanswerable(parameter, detail)
    return 0


def why_not(game: Game, position: Tiles, throw: Throw, move: Tiles, name: str) -> str:
    """For an illegal move that spends that kind, on tiles that are open."""
    tiles, rule = move & game.all_tiles, f"It {KINDS[name].rule}."
    if tiles in game.legal_moves(position, throw):
        return f"This throw shuts {game.name(tiles)} with no {called(name)}, so leave spends out."
    deed = f"shut {game.name(tiles)}" if tiles else "give another throw"
    return f"A {called(name)} cannot {deed} here. {rule}"
