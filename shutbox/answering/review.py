"""A turn as it was played, split into luck and skill."""

from typing import Generic

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.presenter import Alone, Presenter
from shutbox.answers import AnyMove
from shutbox.engine.library import Library
from shutbox.engine.stakes import Outlook
from shutbox.game.tiles import Tiles
from shutbox.inputs import meaning, requests, turns


def review(library: Library, request: requests.Review) -> answers.Review:
    game = meaning.any_game(request)
    start, aim = meaning.position_or_start(request, game), meaning.aim(request, game)
    played = turns.Turn.of(game, start, request.steps)
    turn = Replay(Alone(library.solo(game, aim), request.exact), played)
    answer: answers.Review = {
        **parts.heading(game, start),
        **parts.aim(aim),
        **turn.account(),
        "steps": turn.steps,
    }
    return parts.with_fractions(answer) if request.exact else answer


class Replay(Generic[Outlook, AnyMove]):
    """The steps of one turn, each judged as it is played."""

    def __init__(self, presenter: Presenter[Outlook, AnyMove], turn: turns.Turn) -> None:
        self._presenter, self._solution, self._turn = presenter, presenter.solution, turn
        self.steps: list[answers.Step[AnyMove]] = []
        # At the start, then after each step.
        self.outlooks = [self._solution.before(turn.positions[0])]
        self._loss: float = 0
        self._luck: float = 0
        for position, step in zip(turn.positions, turn.steps, strict=False):
            self._judge(position, step)

    def account(self) -> answers.Account:
        presenter, game = self._presenter, self._solution.game
        leaves: answers.Leaves = game.fields("leaves", self._turn.positions[-1])
        return {
            "start_value": presenter.worth(self.outlooks[0]),
            "end_value": presenter.worth(self.outlooks[-1]),
            "total_loss": presenter.amount(self._loss),
            "total_luck": presenter.amount(self._luck),
            **leaves,
            "final_score": self._turn.final_score,
            **parts.EXACT,
        }

    def _judge(self, position: Tiles, step: turns.Step) -> None:
        presenter, solution, throw, move = self._presenter, self._solution, step.throw, step.move
        game, value = solution.game, solution.stakes.value
        dice_count = self._dice_count(position, step.dice_counts)
        ranked = solution.ranked(position, throw)
        moves = dict(zip(dict(ranked), presenter.moves(position, throw, ranked, True), strict=True))
        is_best_throw = dice_count == solution.dice_count(position)
        before_throw = (
            self.outlooks[-1] if is_best_throw else solution.throwing(position, dice_count)
        )
        after_best = solution.after(position, throw)
        after = dict(ranked).get(move, after_best)
        dice_loss = solution.loss(self.outlooks[-1], before_throw)
        loss = solution.loss(after_best, after)
        luck = value(after_best) - value(before_throw)
        self.steps.append(
            {
                **parts.open_tiles(game, position),
                **parts.echo(step.sent),
                "dice_count": dice_count,
                "played": moves.get(move),
                "best": next(iter(moves.values()), None),
                "dice_loss": presenter.amount(dice_loss),
                "loss": presenter.amount(loss),
                "luck": presenter.amount(luck),
                **parts.EXACT,
            }
        )
        self.outlooks.append(after)
        self._loss += dice_loss + loss
        self._luck += luck

    def _dice_count(self, position: Tiles, counts: list[int]) -> int:
        """The best number, if the step leaves a choice."""
        solution = self._solution
        if (best := solution.dice_count(position)) and best in counts:
            return best
        return max(
            counts[::-1], key=lambda each: solution.stakes.merit(solution.throwing(position, each))
        )
