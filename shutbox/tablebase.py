"""The Python API."""

import os
from collections.abc import Iterable
from typing import Unpack

from shutbox import answers, parameters, questions
from shutbox.answering import evaluation, hints
from shutbox.engine import store
from shutbox.engine.library import Library
from shutbox.errors import QuestionError
from shutbox.game.custom import roster
from shutbox.game.custom.base import CustomGame
from shutbox.inputs.requests import EvaluateInPython


class Tablebase:
    """Each method takes and gives what the route of that name does.

    A method raises `InvalidError` where its route answers 400, and `UnanswerableError` for 422.
    """

    def __init__(
        self, tables: str | os.PathLike[str] | None = None, games: Iterable[type[CustomGame]] = ()
    ) -> None:
        """Use a folder that `shutbox-precompute` built, if there is one, and solve the rest.

        A folder that is named, here or in `SHUTBOX_TABLES`, raises `TableError` if it is missing or
        damaged. `games` can then be asked by name, and a name that is taken is an
        `UnanswerableError`.
        """
        self._library = Library.open(tables, roster.with_games(games))
        self._games = [*self._library.games.values()]
        named = tables or os.environ.get("SHUTBOX_TABLES")
        self._folder = store.folder_named(named).absolute() if named else None

    def __getstate__(self) -> dict[str, object]:
        """A pickle names the folder and the games, and holds nothing that was read or solved."""
        return {name: value for name, value in vars(self).items() if name != "_library"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._library = Library.open(self._folder, roster.with_games(self._games))

    def best_move(self, /, **query: Unpack[parameters.BestMove]) -> answers.BestMove:
        """Every legal move for a throw, best first."""
        return questions.BEST_MOVE.ask(self._library, query)

    def best_moves(
        self, queries: Iterable[parameters.BestMove]
    ) -> list[answers.BestMove | QuestionError]:
        """Many hints at once. A query with no answer gives its error in that place."""
        return hints.best_moves_in_python(self._library, queries)

    def legal_moves(self, /, **query: Unpack[parameters.LegalMoves]) -> answers.LegalMoves:
        """Every legal move for a throw, in house order."""
        return questions.LEGAL_MOVES.ask(self._library, query)

    def odds(self, /, **query: Unpack[parameters.Odds]) -> answers.Odds:
        """A position's figures before the throw, with each number of dice that is allowed."""
        return questions.ODDS.ask(self._library, query)

    def score_distribution(
        self, /, **query: Unpack[parameters.ScoreDistribution]
    ) -> answers.ScoreDistribution:
        """The chance of each final score."""
        return questions.SCORE_DISTRIBUTION.ask(self._library, query)

    def strategies(self, /, **query: Unpack[parameters.Strategies]) -> answers.Strategies:
        """Perfect play beside the rules of thumb."""
        return questions.STRATEGIES.ask(self._library, query)

    def review(self, /, **query: Unpack[parameters.Review]) -> answers.Review:
        """A turn as it was played, split into luck and skill."""
        return questions.REVIEW.ask(self._library, query)

    def bot(self, /, **query: Unpack[parameters.Bot]) -> answers.Bot:
        """What an opponent of some skill would do, and how well it does."""
        return questions.BOT.ask(self._library, query)

    def evaluate(self, /, **query: Unpack[parameters.Evaluate]) -> answers.Evaluation:
        """The exact value of a policy, and its costliest mistakes."""
        return evaluation.evaluate(self._library, EvaluateInPython.read(query, self._library.games))

    def games(self, /, **query: Unpack[parameters.Games]) -> answers.Games:
        """The named games, with their rules in words and their odds."""
        return questions.GAMES.ask(self._library, query)

    def variants(self, /, **query: Unpack[parameters.Variants]) -> answers.Variants:
        """The variants that have these choices, with their odds from a full board."""
        return questions.VARIANTS.ask(self._library, query)

    def variant(self, /, **query: Unpack[parameters.OneVariant]) -> answers.VariantDetail:
        """One game's odds, and its rules in words."""
        return questions.VARIANT.ask(self._library, query)

    def table(self, /, **query: Unpack[parameters.VariantTable]) -> answers.VariantTable:
        """Every position of a game, with its figures and best moves."""
        return questions.TABLE.ask(self._library, query)

    def round(self, /, **query: Unpack[parameters.Round]) -> answers.Contest:
        """Play to win a round of one turn each."""
        return questions.ROUND.ask(self._library, query)

    def match(self, /, **query: Unpack[parameters.Match]) -> answers.Contest:
        """Play for the lowest total over several rounds."""
        return questions.MATCH.ask(self._library, query)

    def knockout(self, /, **query: Unpack[parameters.Knockout]) -> answers.Contest:
        """Play to be the last one under the limit."""
        return questions.KNOCKOUT.ask(self._library, query)

    def series(self, /, **query: Unpack[parameters.Series]) -> answers.Contest:
        """Play to be the first to win a number of rounds."""
        return questions.SERIES.ask(self._library, query)

    def long_game(self, /, **query: Unpack[parameters.LongGame]) -> answers.Contest:
        """Play the shutter or the opener of the long game."""
        return questions.LONG_GAME.ask(self._library, query)

    def race(self, /, **query: Unpack[parameters.Race]) -> answers.Contest:
        """Play to be the first to shut a row, with one throw each in turn."""
        return questions.RACE.ask(self._library, query)

    def duel(self, /, **query: Unpack[parameters.Duel]) -> answers.Contest:
        """Play on one box with a rival, one throw each in turn."""
        return questions.DUEL.ask(self._library, query)

    def high_rollers(self, /, **query: Unpack[parameters.HighRollers]) -> answers.HighRollers:
        """Play the television game, or its Big Numbers round."""
        return questions.HIGH_ROLLERS.ask(self._library, query)

    def contest_review(self, /, **query: Unpack[parameters.ContestReview]) -> answers.ContestReview:
        """A contest as it was played: who won, who played best and who was lucky."""
        return questions.CONTEST_REVIEW.ask(self._library, query)
