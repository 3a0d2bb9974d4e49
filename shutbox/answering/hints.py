"""What can be done with a throw, what should be, and the odds before it."""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial, reduce
from typing import NamedTuple, TypeVar

from shutbox import answers
from shutbox.answering import parts, reasons
from shutbox.answering.presenter import Alone
from shutbox.engine.library import Library
from shutbox.engine.solo_files import stored_as
from shutbox.engine.solution import Solo
from shutbox.errors import QuestionError, unanswerable
from shutbox.game.aims import Aim
from shutbox.game.catalogue import VARIANTS
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Tiles
from shutbox.inputs import holding, meaning, requests
from shutbox.pacing import paced

T = TypeVar("T")
Given = TypeVar("Given")

# What one batch may have solved.
MAX_BATCH_SOLVES = 32
MAX_BATCH_POWERED = 16  # different games with power-ups
MAX_BATCH_SIZE = 20_000_000  # the sum of `Game.size`
MAX_BATCH_MOVES = 60_000  # that it lists in games other than the variants, which have few


class _Hint(NamedTuple):
    request: requests.BestMove
    game: Game
    position: Tiles
    throw: Throw
    aim: Aim

    @classmethod
    def of(cls, library: Library, request: requests.BestMove) -> "_Hint":
        """All that can refuse it happens here, so that a batch does no work for such a query."""
        game = meaning.any_game(request)
        position = meaning.position(request, game)
        throw = meaning.throw(request, game, position)
        aim = meaning.aim(request, game)
        if game.is_large:
            library.solo(game, aim)  # it may have no tables
        return cls(request, game, position, throw, aim)

    def answer(self, solo_for: Callable[[Game, Aim], Solo]) -> answers.BestMove:
        request, game, position, throw, aim = self
        presenter = Alone(solo_for(game, aim), request.exact)
        ranked = presenter.solution.ranked(position, throw)
        moves = presenter.moves(position, throw, ranked, request.explain)
        explanation: answers.Reason = (
            reasons.explain(presenter, position, ranked, moves) if request.explain else {}
        )
        if explanation and aim.target is not None:
            explanation["reason"] = f"{reasons.needed(aim.target)}. {explanation['reason']}"
        hint: answers.BestMove = {
            **parts.heading(game, position),
            **parts.aim(aim),
            **parts.echo(request),
            "turn_over": not moves,
            "best": moves[0] if moves else None,
            "moves": moves,
            **explanation,
        }
        return parts.with_fractions(hint) if request.exact else hint


def best_move(library: Library, request: requests.BestMove) -> answers.BestMove:
    return _Hint.of(library, request).answer(library.solo)


def best_moves(
    library: Library, batch: requests.BestMoves
) -> Iterator[answers.BestMove | QuestionError]:
    """The answer to each query, or the error that it would have raised by itself."""
    asked = _read(library, batch.queries)
    # Even to measure a game with power-ups is work.
    rules = {_rules_with_power_ups(each) for each in asked if isinstance(each, requests.BestMove)}
    if len(rules - {None}) > MAX_BATCH_POWERED:
        raise _too_much(f"has over {MAX_BATCH_POWERED} different games with power-ups")
    hints = [*_each(partial(_Hint.of, library), asked)]
    wanted = {(hint.game, hint.aim) for hint in hints if isinstance(hint, _Hint)}
    unsolved = [(game, aim) for game, aim in wanted if library.needs_solving(game, aim)]
    solves = {(stored_as(game), aim) for game, aim in unsolved}
    size = sum(game.size for game, _ in unsolved)
    if len(solves) > MAX_BATCH_SOLVES or size > MAX_BATCH_SIZE:
        raise _too_much(
            f"needs {len(solves)} different pairs of rules and aim solved, in games whose sizes "
            f"add up to {size:,}. The limit is {MAX_BATCH_SOLVES}, with sizes of {MAX_BATCH_SIZE:,}"
        )
    moves = sum(
        len(hint.game.legal_moves(hint.position, hint.throw))
        for hint in paced(hints)
        if isinstance(hint, _Hint) and hint.game not in VARIANTS
    )
    if moves > MAX_BATCH_MOVES:
        raise _too_much(f"would list {moves:,} legal moves, and the limit is {MAX_BATCH_MOVES:,}")
    solo_for = cache(library.solo)  # so that none is forgotten, and solved twice
    return _each(lambda hint: hint.answer(solo_for), hints)


def _rules_with_power_ups(request: requests.Rules) -> Hashable:
    if request.power_ups or (request.variant and request.variant.power_ups):
        return tuple(getattr(request, name) for name in requests.Rules.parameters())
    return None


def _too_much(excess: str) -> QuestionError:
    return unanswerable("queries", f"The batch {excess}. Split it into smaller batches.")


def best_moves_in_python(
    library: Library, queries: object
) -> list[answers.BestMove | QuestionError]:
    """With no limits: a caller who asks for much delays nobody else."""
    asked = _read(library, requests.BestMovesInPython.read({"queries": queries}).queries)
    return [*_each(partial(best_move, library), asked)]


def _read(library: Library, queries: list[object]) -> list[requests.BestMove | QuestionError]:
    return [*_each(partial(requests.BestMove.read, games=library.games, whole="query"), queries)]


def _each(
    step: Callable[[Given], T], items: Iterable[Given | QuestionError]
) -> Iterator[T | QuestionError]:
    """An error takes its query's place, and is passed along by the later steps."""
    for item in paced(items):
        try:
            yield item if isinstance(item, QuestionError) else step(item)
        except QuestionError as error:
            yield type(error)(error)  # with no traceback, which would keep the whole batch alive


def legal_moves(library: Library, request: requests.LegalMoves) -> answers.LegalMoves:
    game = meaning.any_game(request)
    position = meaning.position(request, game)
    throw = meaning.throw(request, game, position)
    legal = game.legal_moves(position, throw)
    selected = meaning.tiles(request.selected, request.back_selected, "selected", game)
    holding.spent(request.spends, game.start, game)  # the game must have that kind
    kept = [move for move in legal if move & selected == selected]
    alike = [move for move in kept if game.spent(move) == request.spends]
    playable: answers.Playable = game.fields("playable_tiles", reduce(operator.or_, alike, 0))
    return {
        **parts.heading(game, position),
        **parts.echo(request),
        "turn_over": not legal,
        "moves": [
            parts.move(game, position, throw, m) for m in (alike if request.spends else kept)
        ],
        **playable,
    }


def odds(library: Library, request: requests.Odds) -> answers.Odds:
    game = meaning.any_game(request)
    position, aim = meaning.position(request, game), meaning.aim(request, game)
    presenter = Alone(library.solo(game, aim), request.exact)
    answer: answers.Odds = {
        **parts.heading(game, position),
        **parts.aim(aim),
        **presenter.figures(presenter.solution.before(position)),
        "best_dice_count": presenter.solution.dice_count(position),
        "throws": [
            {**rolls, **presenter.figures(outlook)} for rolls, outlook in presenter.throws(position)
        ],
    }
    return parts.with_fractions(answer) if request.exact else answer
