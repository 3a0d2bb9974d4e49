"""The games, with their odds from a full board."""

from typing import cast

from shutbox import answers
from shutbox.answering import parts
from shutbox.engine.library import Library
from shutbox.errors import TableError, UnanswerableError
from shutbox.game import catalogue
from shutbox.game.aims import LOWEST_SCORE, SHUT_THE_BOX
from shutbox.game.custom.tabulated import Tabulated
from shutbox.game.game import Game
from shutbox.game.rules import RULES
from shutbox.inputs import meaning, requests
from shutbox.pacing import paced


def variants(library: Library, request: requests.Variants) -> answers.Variants:
    wanted = {name: value for name, value in request.sent.items() if name in RULES}
    games = [game for game in catalogue.VARIANTS if wanted.items() <= vars(game).items()]
    return {"variants": [_entry(library, game, request.exact) for game in paced(games)]}


def games(library: Library, request: requests.Games) -> answers.Games:
    named: dict[str, Game] = {**catalogue.NAMED}
    if request.custom:
        named |= {name: Tabulated.of(kind) for name, kind in library.games.items()}
    return {
        "games": [{"name": name, **_detail(library, named[name], request.exact)} for name in named],
        "large_games": sorted(game.id for game in library.large_games if _answers(library, game)),
    }


def _answers(library: Library, game: Game) -> bool:
    try:
        return bool(_entry(library, game, exact=False))
    except (TableError, UnanswerableError):
        return False


def variant(library: Library, request: requests.OneVariant) -> answers.VariantDetail:
    return _detail(library, meaning.any_game(request), request.exact)


def house_rules(game: Game) -> answers.HouseRules:
    chosen = catalogue.choices(game)
    rules = {name: chosen[name] for name in RULES if RULES[name].is_house_rule}
    return cast(
        answers.HouseRules, rules | ({"power_ups": game.power_ups} if game.power_ups else {})
    )


def _detail(library: Library, game: Game, exact: bool) -> answers.VariantDetail:
    return {
        **_entry(library, game, exact),
        **house_rules(game),
        "start": game.by_row(game.start)[0],
        "rules": catalogue.in_words(game),
    }


def _entry(library: Library, game: Game, exact: bool) -> answers.VariantEntry:
    shutting, scoring = library.solo(game, SHUT_THE_BOX), library.solo(game, LOWEST_SCORE)
    _, _, shut = shutting.stakes.figures(shutting.before(game.start))
    _, score, _ = scoring.stakes.figures(scoring.before(game.start))
    ratio, one = parts.ratio(exact), shutting.stakes.one
    entry: answers.VariantEntry = {
        "id": game.id,
        "board": game.board,
        "one_die": str(game.base.one_die),
        "moves": str(game.base.moves),
        "scoring": str(game.base.scoring),
        "best_shut_probability": ratio(shut, one),
        "lowest_expected_score": ratio(score, one),
    }
    return parts.with_fractions(entry) if exact else entry
