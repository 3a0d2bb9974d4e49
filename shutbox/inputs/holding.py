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
    for clash, rule, why in (
        (plain.rows > 1, "rows", "They need one row."),
        (plain.dice_set.number > 2 and game.needs_faces, "dice_set", "It reads two dice at most."),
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
    if names is None:
        some = ",".join(game.power_ups)
        raise unanswerable("held", f"Send the unspent power-ups, as in held={some}, all or none.")
    names = game.power_ups if names == ("all",) else names
    for name in Counter(names) - Counter(game.power_ups):
        counts = f"{names.count(name)} of {name}, but {game.id} gives {game.power_ups.count(name)}"
        raise unanswerable("held", f"It lists {counts}.")
    return game.holding(names)


def spent(name: str | None, position: Tiles, game: Game) -> Tiles:
    """The bit of a move that is above its tiles."""
    if not (name and isinstance(game, Powered)):
        return _refuse_any(name, "spends", game)
    bit: Tiles = game.spending(position, name)
    if not bit:
        raise unanswerable("spends", f"No {name} is held, with tiles {game.spell(position)} open.")
    return bit


def _refuse_any(sent: object, parameter: str, game: Game) -> Tiles:
    if sent is not None:
        raise unanswerable(parameter, f"{game.id} has no power_ups. Leave it out, or send those.")
    return 0


def why_not(game: Game, position: Tiles, throw: Throw, move: Tiles, name: str) -> str:
    """For an illegal move that spends that kind, on tiles that are open."""
    legal = game.legal_moves(position, throw)
    if move & game.all_tiles in legal:
        return f"This throw shuts {game.name(move & game.all_tiles)} with no {called(name)}."
    return f"That cannot be spent so now: a {called(name)} {KINDS[name].rule}."
