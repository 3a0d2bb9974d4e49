"""The games, with their odds from a full board."""

from shutbox import answers
from shutbox.answering import parts
from shutbox.engine.library import Library
from shutbox.game import catalogue
from shutbox.game.aims import LOWEST_SCORE, SHUT_THE_BOX
from shutbox.game.rules import Game
from shutbox.inputs import meaning, requests
from shutbox.pacing import paced


def variants(library: Library, request: requests.Variants) -> answers.Variants:
    wanted = {name: value for name, value in vars(request).items() if name in Game._fields}
    games = [game for game in catalogue.VARIANTS if game._replace(**wanted) == game]
    return {"variants": [_entry(library, game, request.exact) for game in paced(games)]}


def games(library: Library, request: requests.Games) -> answers.Games:
    named = catalogue.NAMED.items()
    return {
        "games": [{"name": name, **_detail(library, game, request.exact)} for name, game in named]
    }


def variant(library: Library, request: requests.OneVariant) -> answers.VariantDetail:
    return _detail(library, meaning.game(request), request.exact)


def house_rules(game: Game) -> answers.HouseRules:
    return {
        "dice_set": str(game.dice_set),
        "one_die_limit": game.limit,
        "operations": tuple(map(str, game.operations)),
        "rows": game.rows,
    }


def _detail(library: Library, game: Game, exact: bool) -> answers.VariantDetail:
    return {**_entry(library, game, exact), **house_rules(game), "rules": catalogue.in_words(game)}


def _entry(library: Library, game: Game, exact: bool) -> answers.VariantEntry:
    shutting, scoring = library.table(game, SHUT_THE_BOX), library.table(game, LOWEST_SCORE)
    _, _, shut = shutting.stakes.figures(shutting.before(game.start))
    _, score, _ = scoring.stakes.figures(scoring.before(game.start))
    ratio, one = parts.ratio(exact), shutting.stakes.one
    entry: answers.VariantEntry = {
        "id": catalogue.game_id(game),
        "board": game.board,
        "one_die": str(game.one_die),
        "moves": str(game.moves),
        "scoring": str(game.scoring),
        "best_shut_probability": ratio(shut, one),
        "lowest_expected_score": ratio(score, one),
    }
    return parts.finished(entry) if exact else entry
