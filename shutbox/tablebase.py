"""The Python API."""

import os
from collections.abc import Sequence
from typing import Unpack

from shutbox import answers, parameters, questions
from shutbox.engine import store
from shutbox.errors import QuestionError


class Tablebase:
    """The tables, in memory. Each method takes and gives what the route of that name does.

    A method raises `InvalidError` where its route answers 400, and `UnanswerableError` for 422.
    """

    def __init__(self, tables: str | os.PathLike[str] | None = None) -> None:
        """Load the folder that `shutbox-precompute` built. Raises `TableError`."""
        self._tables = store.load(store.folder_named(tables) if tables else store.default_folder())

    def best_move(self, /, **query: Unpack[parameters.BestMove]) -> answers.BestMove:
        """Every legal move for a throw, best first."""
        return questions.BEST_MOVE.ask(self._tables, query)

    def best_moves(
        self, queries: Sequence[parameters.BestMove]
    ) -> list[answers.BestMove | QuestionError]:
        """`best_move` for each query. One that has no answer gives its error in that place."""
        return list(questions.BEST_MOVES.ask(self._tables, {"queries": queries}))

    def legal_moves(self, /, **query: Unpack[parameters.LegalMoves]) -> answers.LegalMoves:
        """Every legal move for a throw, in house order."""
        return questions.LEGAL_MOVES.ask(self._tables, query)

    def odds(self, /, **query: Unpack[parameters.Odds]) -> answers.Odds:
        """A position's figures before the throw, with one die and with two."""
        return questions.ODDS.ask(self._tables, query)

    def score_distribution(
        self, /, **query: Unpack[parameters.ScoreDistribution]
    ) -> answers.ScoreDistribution:
        """The chance of each final score."""
        return questions.SCORE_DISTRIBUTION.ask(self._tables, query)

    def strategies(self, /, **query: Unpack[parameters.Strategies]) -> answers.Strategies:
        """Perfect play beside the rules of thumb."""
        return questions.STRATEGIES.ask(self._tables, query)

    def review(self, /, **query: Unpack[parameters.Review]) -> answers.Review:
        """A turn as it was played, split into luck and skill."""
        return questions.REVIEW.ask(self._tables, query)

    def variants(self, /, **query: Unpack[parameters.Variants]) -> answers.Variants:
        """The variants that have these choices, with their odds from a full board."""
        return questions.VARIANTS.ask(self._tables, query)

    def variant(self, /, **query: Unpack[parameters.OneVariant]) -> answers.VariantDetail:
        """One variant's odds, and its rules in words."""
        return questions.VARIANT.ask(self._tables, query)

    def table(self, /, **query: Unpack[parameters.VariantTable]) -> answers.VariantTable:
        """Every position of a variant, with its figures and best moves."""
        return questions.VARIANT_TABLE.ask(self._tables, query)

    def round(self, /, **query: Unpack[parameters.Round]) -> answers.Contest:
        """Play to win a round of one turn each."""
        return questions.ROUND.ask(self._tables, query)

    def match(self, /, **query: Unpack[parameters.Match]) -> answers.Contest:
        """Play for the lowest total over several rounds."""
        return questions.MATCH.ask(self._tables, query)

    def knockout(self, /, **query: Unpack[parameters.Knockout]) -> answers.Contest:
        """Play to be the last one under the limit."""
        return questions.KNOCKOUT.ask(self._tables, query)

    def long_game(self, /, **query: Unpack[parameters.LongGame]) -> answers.Contest:
        """Play the shutter or the opener of the long game."""
        return questions.LONG_GAME.ask(self._tables, query)
