"""Every question that the tablebase answers: a schema to read it, and a function to answer it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from shutbox.contests import knockout, long_game, match, round
from shutbox.engine.store import Tables
from shutbox.inputs import schemas
from shutbox.solo import hints, odds, review, strategies, variants

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    schema: schemas.Parameters
    answer: Callable[[Tables, schemas.Query], Answer]

    def ask(self, tables: Tables, parameters: object) -> Answer:
        """Raises `QuestionError`."""
        return self.answer(tables, self.schema.read(parameters))


BEST_MOVE = Question(schemas.BestMove(), hints.best_move)
BEST_MOVES = Question(schemas.BestMoves(), hints.best_moves)
LEGAL_MOVES = Question(schemas.LegalMoves(), hints.legal_moves)
ODDS = Question(schemas.Odds(), odds.odds)
SCORE_DISTRIBUTION = Question(schemas.ScoreDistribution(), strategies.score_distribution)
STRATEGIES = Question(schemas.Strategies(), strategies.strategies)
REVIEW = Question(schemas.Review(), review.review)
VARIANTS = Question(schemas.Variants(), variants.variants)
VARIANT = Question(schemas.OneVariant(), variants.variant_detail)
VARIANT_TABLE = Question(schemas.VariantTable(), variants.variant_table)
VARIANT_ARRAYS = Question(schemas.VariantArrays(), variants.variant_arrays)
ROUND = Question(schemas.Round(), round.answer)
MATCH = Question(schemas.Match(), match.answer)
KNOCKOUT = Question(schemas.Knockout(), knockout.answer)
LONG_GAME = Question(schemas.LongGame(), long_game.answer)
