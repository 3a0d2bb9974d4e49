"""The value of a user's policy, and its costliest mistakes."""

import heapq
from collections.abc import Iterator
from itertools import islice

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.presenter import Alone
from shutbox.engine import grading
from shutbox.engine.library import Library
from shutbox.game.tiles import numbers
from shutbox.inputs import meaning, requests
from shutbox.inputs.policy import UsersPolicy


def evaluate(library: Library, request: requests.Evaluate) -> answers.Evaluation:
    game = meaning.game(request)
    start, aim = meaning.position_or_start(request, game), meaning.aim(request, game)
    graph, table = library.graph(game), library.table(game, aim)
    otherwise = library.rule_of_thumb(game, request.otherwise) if request.otherwise else None
    users = UsersPolicy(request, graph, table.policy, otherwise)
    outlook, mistakes = grading.grade(graph, table, users.policy, start, users.decide)
    presenter, throws, certain = Alone(table, request.exact), [*game.throws], graph.one * graph.ways

    def wrong_choice(place: int, column: int | None) -> answers.WrongChoice:
        policies = users.policy, table.policy
        if column is None:
            played, best = (each.dice_count.item(place) for each in policies)
            return {"throw": None, "played": played, "best": best}
        played, best = (game.split(each.move.item(place, column, 0)) for each in policies)
        throw = throws[column]
        choice: answers.WrongChoice = {
            "throw": throw.key,
            "roll": throw.total,
            "played": numbers(played[0]),
            "best": numbers(best[0]),
        }
        if throw.faces:
            choice["dice"] = throw.faces
        if game.rows > 1:
            choice["back_played"], choice["back_best"] = numbers(played[1]), numbers(best[1])
        return choice

    def describe(place: int, column: int | None, loss: int, chance: int) -> answers.Mistake:
        return {
            **parts.open_tiles(game, graph.positions.item(place)),
            **wrong_choice(place, column),
            "loss": presenter.amount(loss),
            "probability": presenter.ratio(chance, certain),
            "cost": presenter.ratio(loss * chance, table.stakes.unit * certain),
            **parts.EXACT,
        }

    costliest, mistake_count = _costliest(mistakes, request.max_mistakes)
    answer: answers.Evaluation = {
        **parts.heading(game, start),
        **parts.aim(aim),
        **presenter.figures(outlook),
        "total_loss": presenter.amount(table.loss(table.before(start), outlook)),
        "choice_count": users.choice_count,
        "mistake_count": mistake_count,
        "mistakes": [describe(*mistake) for mistake in costliest],
    }
    return parts.finished(answer) if request.exact else answer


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
