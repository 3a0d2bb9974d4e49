"""Every question that the tablebase answers. HTTP, Python and the command all ask through these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from shutbox.answering import (
    bot,
    contests,
    downloads,
    evaluation,
    head_to_head,
    hints,
    review,
    strategies,
    variants,
)
from shutbox.engine.library import Library
from shutbox.inputs import contest_requests, requests
from shutbox.inputs.declaring import HOMES, Request

Asked = TypeVar("Asked", bound=Request)
Answer = TypeVar("Answer")

ALL: list["Question[Any, Any]"] = []


@dataclass(frozen=True)
class Question(Generic[Asked, Answer]):
    name: str  # of the method of `Tablebase`
    route: str  # as in the spec. An `{id}` in it stands for all the parameters of the rules.
    request: type[Asked]
    answer: Callable[[Library, Asked], Answer]

    def __post_init__(self) -> None:
        ALL.append(self)
        for name in self.request.parameters():
            HOMES.setdefault(name, []).append(self.route)

    def ask(self, library: Library, parameters: object) -> Answer:
        """Raises `QuestionError`."""
        return self.answer(library, self.request.read(parameters, library.games))


BEST_MOVE = Question("best_move", "GET /best-move", requests.BestMove, hints.best_move)
BEST_MOVES = Question("best_moves", "POST /best-moves", requests.BestMoves, hints.best_moves)
LEGAL_MOVES = Question("legal_moves", "GET /legal-moves", requests.LegalMoves, hints.legal_moves)
ODDS = Question("odds", "GET /odds", requests.Odds, hints.odds)
SCORE_DISTRIBUTION = Question(
    "score_distribution",
    "GET /score-distribution",
    requests.ScoreDistribution,
    strategies.score_distribution,
)
STRATEGIES = Question("strategies", "GET /strategies", requests.Strategies, strategies.strategies)
REVIEW = Question("review", "POST /review", requests.Review, review.review)
BOT = Question("bot", "GET /bot", requests.Bot, bot.bot)
EVALUATE = Question("evaluate", "POST /evaluate", requests.Evaluate, evaluation.evaluate)

GAMES = Question("games", "GET /games", requests.Games, variants.games)
VARIANTS = Question("variants", "GET /variants", requests.Variants, variants.variants)
VARIANT = Question("variant", "GET /variants/{id}", requests.OneVariant, variants.variant)
TABLE = Question("table", "GET /variants/{id}/table.json", requests.VariantTable, downloads.table)
HOMES["format"] = [SCORE_DISTRIBUTION.route, VARIANTS.route]  # only HTTP has it

ROUND = Question("round", "GET /contests/round", contest_requests.Round, contests.scored)
MATCH = Question("match", "GET /contests/match", contest_requests.Match, contests.scored)
KNOCKOUT = Question(
    "knockout", "GET /contests/knockout", contest_requests.Knockout, contests.scored
)
SERIES = Question("series", "GET /contests/series", contest_requests.Series, contests.scored)
LONG_GAME = Question(
    "long_game", "GET /contests/long-game", contest_requests.LongGame, contests.long_game
)
RACE = Question("race", "GET /contests/race", contest_requests.Race, head_to_head.race)
DUEL = Question("duel", "GET /contests/duel", contest_requests.Duel, head_to_head.duel)
HIGH_ROLLERS = Question(
    "high_rollers",
    "GET /contests/high-rollers",
    contest_requests.HighRollers,
    head_to_head.high_rollers,
)
CONTEST_REVIEW = Question(
    "contest_review", "POST /contests/review", contest_requests.ContestReview, contests.review
)
