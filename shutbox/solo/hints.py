"""What can be done with a throw, and what should be."""

from collections.abc import Iterator
from typing import cast

from shutbox import answers
from shutbox.engine.store import Tables
from shutbox.errors import QuestionError, unanswerable
from shutbox.game import rules
from shutbox.game.tiles import mask, numbers
from shutbox.inputs import meaning, schemas
from shutbox.inputs.schemas import Query
from shutbox.solo import parts

# Each costs a solve, and this many keep the slowest batch under a second. The cache of target
# tables must hold them all, or some would be solved again.
MAX_BATCH_TARGETS = 4

_BEST_MOVE = schemas.BestMove()


def best_move(tables: Tables, query: Query) -> answers.BestMove:
    variant = meaning.variant(query)
    position = meaning.position(query, variant)
    throw = meaning.throw(query, variant.rules, position)
    aim = meaning.aim(query)
    table = tables.turn(variant.rules, aim)
    moves = parts.moves(table, position, table.ranked_moves(position, throw), query)
    fields = {
        **parts.heading(variant, position, aim),
        **parts.echo(throw, query),
        "turn_over": not moves,
        "best": moves[0] if moves else None,
        "moves": moves,
    }
    return cast(answers.BestMove, fields)


def best_moves(tables: Tables, batch: Query) -> Iterator[answers.BestMove | QuestionError]:
    """The answer to each query, or the error that it would have raised by itself."""
    queries = [_read(given) for given in batch["queries"]]
    _check_targets([query for query in queries if isinstance(query, dict)])
    return (_answer(tables, query) if isinstance(query, dict) else query for query in queries)


def _read(given: object) -> Query | QuestionError:
    try:
        return _BEST_MOVE.read(given, whole="query")
    except QuestionError as error:
        return error


def _answer(tables: Tables, query: Query) -> answers.BestMove | QuestionError:
    try:
        return best_move(tables, query)
    except QuestionError as error:
        return error


def _check_targets(queries: list[Query]) -> None:
    pairs = {(meaning.rule_set(query), query["target"]) for query in queries if "target" in query}
    if len(pairs) > MAX_BATCH_TARGETS:
        raise unanswerable(
            "queries",
            f"The batch has {len(pairs)} different pairs of rule set and target, and the limit is "
            f"{MAX_BATCH_TARGETS}. Split it into smaller batches.",
        )


def legal_moves(tables: Tables, query: Query) -> answers.LegalMoves:
    variant = meaning.variant(query)
    position = meaning.position(query, variant)
    throw = meaning.throw(query, variant.rules, position)
    selected = meaning.tiles(query, "selected", variant) if "selected" in query else 0
    legal = rules.legal_moves(variant.rules.moves, position, throw)
    kept = [move for move in legal if move & selected == selected]
    fields = {
        **parts.heading(variant, position),
        **parts.echo(throw, query),
        "turn_over": not legal,
        "moves": [{"tiles": numbers(move), "leaves": numbers(position ^ move)} for move in kept],
        "playable_tiles": numbers(mask(tile for move in kept for tile in numbers(move))),
    }
    return cast(answers.LegalMoves, fields)
