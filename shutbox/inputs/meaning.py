"""What valid parameters mean together. Each function raises `UnanswerableError` if nothing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from shutbox.errors import Code, UnanswerableError, unanswerable
from shutbox.game import catalogue
from shutbox.game.aims import LOWEST_SCORE, SHUT_THE_BOX, Aim, Objective, Payouts
from shutbox.game.catalogue import DEFAULT, cite, dice_in_words
from shutbox.game.dice import Throw, counts_that_roll
from shutbox.game.game import MAX_BUILT_SIZE, MAX_SIZE, Game
from shutbox.game.rules import ONLY_ADD, RULES
from shutbox.game.strategies import RULES_OF_THUMB, DiceStrategy
from shutbox.game.tiles import Tiles, numbers
from shutbox.inputs import holding, payouts, requests
from shutbox.inputs.tile_fields import Listed

_FRONT, _BACK = ("open", "shut", "mask"), ("back_open", "back_shut", "back_mask")
_NEEDS = {
    Objective.TARGET: ("target", "a target, the highest score to allow"),
    Objective.PAYOUT: ("payouts", "payouts, as in payouts=0:10,1-4:2"),
}

MAX_FOLLOWED = 12  # open tiles, from which a large game's final scores are worked out


def game(request: requests.Rules) -> Game:
    """As `any_game`, for a question that needs a sweep of every position."""
    if (chosen := any_game(request)).is_large:
        raise needs_a_sweep("variant" if request.variant else "board", chosen)
    return chosen


def needs_a_sweep(name: str, game: Game) -> UnanswerableError:
    detail = (
        f"{game.id} is too large a game for this question: its size passes {MAX_SIZE:,}. You can "
        "ask for its legal moves."
    )
    if game.size <= MAX_BUILT_SIZE:
        detail += (
            " With its tables, and the objective shut or score, you can ask for best moves, odds, "
            "a review, the variant, and the score distribution from the start or from up to "
            f"{MAX_FOLLOWED} open tiles."
        )
    return unanswerable(name, detail, Code.TOO_LARGE)


def any_game(request: requests.Rules) -> Game:
    """From `variant`, or from the separate rules and their defaults."""
    choices = {name: value for name, value in request.sent.items() if name in RULES}
    return _game(request.variant, request.power_ups, **choices)


@lru_cache(maxsize=2048)
def _game(named: Game | None, power_ups: tuple[str, ...] | None, **choices: Any) -> Game:
    own = named.power_ups if named else ()
    if named and own and power_ups not in (None, own):
        raise _conflict(named, f"power_ups={','.join(power_ups or ['none'])}")
    plain = _plain_game(named and named.plain, choices)
    if names := own or power_ups:
        return holding.powered(plain, names, "variant" if own else "power_ups")
    return plain


def _conflict(named: Game, rule: str) -> UnanswerableError:
    return unanswerable("variant", f"{named.id} conflicts with {rule}. Send only one.")


def _plain_game(named: Game | None, choices: dict[str, Any]) -> Game:
    chosen = replace((named or DEFAULT).base, **choices).simplified()
    if named and chosen != named.base:
        said, meant = catalogue.choices(chosen), catalogue.choices(named)
        name = next(name for name in choices if said[name] != meant[name])
        raise _conflict(named, cite(chosen, name))
    if named and named.is_custom:
        return named
    for fault in catalogue.conflicts(chosen):
        raise UnanswerableError(fault._replace(parameter="variant") if named else fault)
    return named or chosen


def row(listed: Listed | None, name: str, game: Game) -> Tiles:
    """The tiles of one row, from the list parameter of that name."""
    if listed is None:
        return 0
    found = _every_tile(game) if listed.everything else listed.tiles
    if found >> game.board:
        detail = f"There is no tile {found.bit_length()} on this game's board of {game.board}."
        raise unanswerable(name, f"{detail} {_cure(name, game)}", Code.OFF_THE_BOARD)
    if listed.mistake:
        raise unanswerable(name, listed.mistake)
    return found


def _cure(name: str, game: Game) -> str:
    """Not a larger board: if the tiles are at fault, that would get another game's answer."""
    if name.endswith("mask"):
        return f"Tile 1 is bit 0, the lowest, so a turn starts with {name}={_every_tile(game)}."
    return "Check the tiles and the rules."


def _every_tile(game: Game) -> Tiles:
    """Those of a row that are open as a turn starts."""
    return game.split(game.start)[0]


def open_row(listed: Listed | None, name: str, game: Game) -> Tiles:
    """As `row`, for tiles that are said to be open."""
    found = row(listed, name, game)
    if never := found & ~game.start:
        raise unanswerable(
            name,
            f"Tile {numbers(never)[0]} is never open in {game.id}, which starts with "
            f"{game.plain.spell(game.plain.start)}. {_cure(name, game)}",
        )
    return found


def tiles(front: Listed | None, back: Listed | None, name: str, game: Game) -> Tiles:
    """From the list parameter of that name, and its twin for the back row."""
    behind = row(back, f"back_{name}", game)
    if behind and game.rows == 1:
        raise _no_back_row(f"back_{name}")
    return game.join(row(front, name, game), behind)


def _no_back_row(name: str) -> Exception:
    return unanswerable(name, f"{name} cannot go with rows=1. Leave it out, or check the rules.")


def position(request: requests.Position, game: Game) -> Tiles:
    """The open tiles, from exactly one of `open`, `shut` and `mask` for each row, and `held`."""
    front = front_row(request, game) | holding.held(request.held, game)
    if game.rows > 1:
        return possible(game.join(front, _open_tiles(request, _BACK, game)), game)
    for name in request.sent.keys() & _BACK:
        raise _no_back_row(name)
    return front


def front_row(request: requests.OneRow, game: Game) -> Tiles:
    return _open_tiles(request, _FRONT, game)


def position_or_start(request: requests.Position, game: Game) -> Tiles:
    is_sent = request.sent.keys() & {*_FRONT, *_BACK, "held"}
    return position(request, game) if is_sent else game.start


def _open_tiles(request: requests.OneRow, names: tuple[str, str, str], game: Game) -> Tiles:
    """Of one row, from whichever of its three parameters was sent."""
    match [name for name in names if name in request.sent]:
        case [name]:
            given = getattr(request, name)
            if name.endswith("shut"):
                return _every_tile(game) & ~row(given, name, game)
            return open_row(Listed(given) if name.endswith("mask") else given, name, game)
        case [first, second, *_]:
            raise unanswerable(second, f"Send either {first} or {second}, not both.")
    advice = "Send the position as {0}, {1} or {2}, as in {0}=1,2,5 or {0}=all."
    raise unanswerable(names[0], advice.format(*names))


def possible(position: Tiles, game: Game) -> Tiles:
    """The position, if play can lead to it."""
    front, back = game.split(position)
    if hidden := game.opposite(front) & ~back:
        tile = hidden & -hidden
        raise unanswerable(
            "back_open",
            f"Back tile {numbers(tile)[0]} cannot be shut while tile "
            f"{numbers(game.opposite(tile))[0]} stands in front of it.",
        )
    return position


def aim(request: requests.Aimed, game: Game) -> Aim:
    """From `objective`, `target` and `payouts`."""
    objective, target, prizes = request.objective, request.target, request.payouts
    if target is not None and prizes is not None:
        raise unanswerable("payouts", "Send either target or payouts, not both.")
    if target is not None or prizes is not None:
        name, implied = (
            ("payouts", Objective.PAYOUT) if target is None else ("target", Objective.TARGET)
        )
        if objective not in (None, implied):
            raise unanswerable(name, f"It conflicts with objective={objective}. Leave one out.")
        if game.is_large:
            raise needs_a_sweep(name, game)
        return Aim(implied, target, Payouts() if prizes is None else payouts.payouts(prizes, game))
    if objective in _NEEDS:
        name, wanted = _NEEDS[objective]
        raise unanswerable(name, f"objective={objective} needs {wanted}.")
    return LOWEST_SCORE if objective is Objective.SCORE else SHUT_THE_BOX


def dice_strategy(request: requests.ByThumb, beside: str, name: str | None) -> DiceStrategy:
    """`name` is the value of the parameter that it goes `beside`."""
    if "dice_strategy" in request.sent and name not in RULES_OF_THUMB:
        raise unanswerable(
            "dice_strategy", f"It is for a rule of thumb. Send one as {beside}, or leave this out."
        )
    return request.dice_strategy


def optional_throw(request: requests.Thrown, game: Game, in_play: Tiles) -> Throw | None:
    """As `throw`, for questions that may be asked before the dice are thrown."""
    return throw(request, game, in_play) if request.roll or request.dice else None


def throw(request: requests.Thrown, game: Game, in_play: Tiles) -> Throw:
    """From `roll` and `dice`, for a player with these tiles still to clear."""
    roll, dice, is_in_play = request.roll, request.dice, in_play & game.all_tiles
    if dice:
        if roll not in (None, sum(dice)):
            raise unanswerable("dice", f"They add up to {sum(dice)}, but roll is {roll}.")
        thrown = Throw.of(dice, game.reads_faces)
    elif roll is None:
        raise unanswerable("roll", "Send the throw as roll or dice, as in roll=8 or dice=5,3.")
    elif not game.reads_faces or game.dice_set.number == 1:
        thrown = Throw.of((roll,), game.reads_faces)
    elif is_in_play:
        by_moves = "moves" in game.own_rules or game.base.operations == ONLY_ADD
        rule = cite(game, "moves" if by_moves else "operations")
        rule = rule if game.plain.reads_faces else f"power_ups={','.join(game.power_ups)}"
        raise unanswerable("dice", f"{rule} depends on the faces, so send dice, as in dice=5,3.")
    else:
        thrown = Throw(roll)
    if is_in_play:
        dice_counts(request, game, in_play)
    return thrown


def dice_counts(
    request: requests.Thrown, game: Game, in_play: Tiles, stated: int | None = None
) -> list[int]:
    """The numbers of dice that could have made the throw, and that the rules allow here."""
    could: Sequence[int]
    if stated:
        name, could = "dice_count", [stated]
    elif dice := request.dice:
        name, could = "dice", [len(dice)]
    else:
        name, could = "roll", counts_that_roll(game.dice_set, request.roll or 0)
    allowed = game.dice_counts(in_play)
    counts = [count for count in could if count in allowed]
    if not counts:
        thrown, required = (" or ".join(map(dice_in_words, each)) for each in (could, allowed))
        raise unanswerable(
            name,
            f"That throw takes {thrown}, but with tiles {game.spell(in_play)} in play "
            f"{cite(game, 'one_die')} requires {required}. {catalogue.in_words(game)['one_die']}",
            Code.WRONG_DICE,
        )
    return counts


def check_move(game: Game, position: Tiles, throw: Throw, move: Tiles, name: str = "tiles") -> None:
    """That the move is legal. No tiles are the move of a throw that cannot be played."""
    legal = game.legal_moves(position, throw)
    if move in legal or not (move or legal):
        return
    total, words, spent = sum(game.numbers(move)), catalogue.in_words(game), game.spent(move)
    if not move and game.spent(legal[0]):
        reason = "The turn is not over while a power-up can be used."
    elif not move:
        reason = "A throw that can be played must be played."
    elif move & ~position:
        reason = f"Tile {game.numbers(move & ~position)[0]} is already shut."
    elif spent:
        reason = holding.why_not(game, position, throw, move, spent)
        name = "spends"
    elif game.involved(move) & position != move:
        reason = (
            f"Tile {numbers(game.involved(move) & position ^ move)[0]} is in front of a back tile."
        )
    elif not (game.reads_faces or "moves" in game.own_rules) and total != throw.total:
        reason = f"Tiles {game.name(move)} add up to {total}, but the roll is {throw.total}."
    else:
        rule = " ".join([words["moves"], words.get("operations", "")]).strip()
        reason = (
            f"Throw {throw.key} cannot shut {game.name(move)} under {cite(game, 'moves')}. {rule}"
        )
    some = " or ".join(map(game.name, legal[:20])) + ", and more" * (len(legal) > 20)
    some += ". To use a power-up, send spends" * (any(map(game.spent, legal)) and not spent)
    raise unanswerable(
        name, f"{reason} {f'Legal moves: {some}.' if legal else 'No move is legal: send [].'}"
    )
