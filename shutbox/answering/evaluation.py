"""The value of a user's policy, and its costliest mistakes."""

import heapq
from collections.abc import Iterator
from itertools import islice

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.presenter import Alone
from shutbox.answering.strategies import final_scores
from shutbox.engine import grading
from shutbox.engine.library import Library
from shutbox.errors import unanswerable
from shutbox.game.tiles import spell
from shutbox.inputs import meaning, requests
from shutbox.inputs.policy import UsersPolicy


def evaluate(library: Library, request: requests.Evaluate) -> answers.Evaluation:
    game = meaning.game(request)
    own, _ = game.split(game.start)
    if request.start and meaning.row(request.start, "start", game) != own:
        raise unanswerable(
            "start",
            f"{game.id} starts with {spell(own)}. For other tiles, send open.",
        )
    start, aim = meaning.position_or_start(request, game), meaning.aim(request, game)
    graph, solo = library.graph(game), library.solo(game, aim)
    dice = meaning.dice_strategy(request, "otherwise", request.otherwise)
    otherwise = library.rule_of_thumb(game, request.otherwise, dice) if request.otherwise else None
    users = UsersPolicy(request, graph, solo.policy, otherwise)
    outlook, mistakes = grading.grade(graph, solo, users.policy, start, users.decide)
    presenter, throws, certain = Alone(solo, request.exact), [*game.throws], graph.one * graph.ways

    def wrong_choice(place: int, column: int | None) -> answers.WrongChoice:
        policies = users.policy, solo.policy
        if column is None:
            played, best = (each.dice_count.item(place) for each in policies)
            return {"throw": None, "played": played, "best": best}
        played, best = (each.move.item(place, column, 0) for each in policies)
        throw = {"throw": throws[column].key, **parts.throw(throws[column])}
        moves = game.fields("played", played) | game.fields("best", best)
        choice: answers.WrongChoice = throw | moves
        return choice

    def describe(place: int, column: int | None, loss: int, chance: int) -> answers.Mistake:
        return {
            **parts.open_tiles(game, graph.positions.item(place)),
            **wrong_choice(place, column),
            "loss": presenter.amount(loss),
            "probability": presenter.ratio(chance, certain),
            "cost": presenter.ratio(loss * chance, solo.stakes.unit * certain),
            **parts.EXACT,
        }

    costliest, mistake_count = _costliest(mistakes, request.max_mistakes)
    answer: answers.Evaluation = {
        **parts.heading(game, start),
        **parts.aim(aim),
        **presenter.figures(outlook),
        "total_loss": presenter.amount(solo.loss(solo.before(start), outlook)),
        "choice_count": users.choice_count,
        "mistake_count": mistake_count,
        "mistakes": [describe(*mistake) for mistake in costliest],
        **answers.Distributed(),
    }
    if request.distribution:
        chances = final_scores(graph, users.policy, start)
        answer["distribution"] = parts.distribution(chances, graph.one, presenter.ratio)
    return parts.with_fractions(answer) if request.exact else answer


def _costliest(mistakes: Iterator[grading.Mistake], most: int) -> tuple[list[grading.Mistake], int]:
    """With the count of them all, which may be too many to hold. Of equals, the dice come first."""
    kept: list[grading.Mistake] = []
    count = 0
    while more := [*islice(mistakes, 10_000)]:
        count += len(more)
        kept = heapq.nlargest(
            most, kept + more, key=lambda each: (each.loss * each.chance, each.column is None)
        )
    return kept, count
