"""Hints in the contests that are played throw by throw."""

from shutbox import answers
from shutbox.answering.contests import advise, presenter_of
from shutbox.contests.duel import Duel
from shutbox.contests.high_rollers import GAME, is_double
from shutbox.engine.library import Library
from shutbox.errors import unanswerable
from shutbox.game.dice import Throw
from shutbox.game.tiles import Tiles
from shutbox.inputs import contest_requests as requests
from shutbox.inputs import holding, meaning, standings


def race(library: Library, request: requests.Race) -> answers.Contest:
    game = holding.without(meaning.game(request), "a race")
    if game.rows > 1:
        raise unanswerable("rows", f"A race cannot go with rows={game.rows}. Each player has one.")
    position = _unfinished(meaning.position(request, game), "race")
    throw = meaning.optional_throw(request, game, position)
    return advise(library, standings.in_a_race(request, game, library), request, position, throw)


def duel(library: Library, request: requests.Duel) -> answers.Contest:
    game = holding.without(meaning.game(request), "a duel")
    position = _unfinished(meaning.position(request, game), "duel")
    throw = meaning.optional_throw(request, game, position)
    return advise(library, Duel(game, 1), request, position, throw)


def high_rollers(library: Library, request: requests.HighRollers) -> answers.HighRollers:
    position, throw = _unfinished(meaning.front_row(request, GAME), "game"), _both_faces(request)
    standing = standings.on_the_show(request)
    hint = advise(library, standing, request, position, throw)
    control: answers.Control = {}
    if throw and (standing.markers[0] or is_double(throw)):
        hint["turn_over"] = False  # if there is no move, a marker buys another throw
    elif not throw and standing.players == 2:
        presenter, actions = presenter_of(library, standing), standing.actions(library, position)
        best_action, outlook = next(iter(actions.items()))
        hint["win_probabilities"] = presenter.chances(outlook)
        hint["win_probability"] = presenter.worth(outlook)
        control["best_action"] = str(best_action)
        control["actions"] = [
            {"action": str(name), **presenter.figures(actions[name])} for name in actions
        ]
    return {**hint, **control}


def _unfinished(position: Tiles, contest: str) -> Tiles:
    if not position:
        raise unanswerable("open", f"The {contest} has ended: every tile is shut.")
    return position


def _both_faces(request: requests.HighRollers) -> Throw | None:
    if not (request.roll or request.dice):
        return None
    if not request.dice or len(request.dice) != GAME.dice_set.number:
        raise unanswerable("dice", "A double earns a marker, so send both dice, as in dice=5,3.")
    meaning.throw(request, GAME, GAME.start)  # a roll beside them must agree
    return Throw.of(request.dice, by_faces=True)
