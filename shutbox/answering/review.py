"""A turn as it was played, split into luck and skill."""

from typing import Generic

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.presenter import Alone, Presenter
from shutbox.answers import AnyMove
from shutbox.engine.library import Library
from shutbox.engine.stakes import Outlook
from shutbox.errors import inside, unanswerable
from shutbox.game.dice import Throw
from shutbox.game.tiles import Tiles
from shutbox.inputs import meaning, requests


def review(library: Library, request: requests.Review) -> answers.Review:
    game = meaning.any_game(request)
    start, aim = meaning.position_or_start(request, game), meaning.aim(request, game)
    turn = Replay(Alone(library.solo(game, aim), request.exact), start, request.steps)
    answer: answers.Review = {
        **parts.heading(game, start),
        **parts.aim(aim),
        **turn.account(),
        "steps": turn.steps,
    }
    return parts.with_fractions(answer) if request.exact else answer


class Replay(Generic[Outlook, AnyMove]):
    """The steps of one turn, each judged as it is played."""

    def __init__(
        self, presenter: Presenter[Outlook, AnyMove], start: Tiles, steps: list[requests.Step]
    ) -> None:
        self._presenter, self._solution = presenter, presenter.solution
        self.position, self.is_over = start, not start
        self.steps: list[answers.Step[AnyMove]] = []
        # At the start, then after each step.
        self.positions, self.outlooks = [start], [self._solution.before(start)]
        self._loss: float = 0
        self._luck: float = 0
        for index, step in enumerate(steps):
            with inside("steps", index):
                self._play(step)

    def account(self) -> answers.Account:
        presenter, game = self._presenter, self._solution.game
        leaves: answers.Leaves = parts.rows(game, "leaves", self.position)
        return {
            "start_value": presenter.worth(self.outlooks[0]),
            "end_value": presenter.worth(self.outlooks[-1]),
            "total_loss": presenter.amount(self._loss),
            "total_luck": presenter.amount(self._luck),
            **leaves,
            "final_score": game.score(self.position) if self.is_over else None,
            **parts.EXACT,
        }

    def _play(self, step: requests.Step) -> None:
        presenter, solution, position = self._presenter, self._solution, self.position
        game, value = solution.game, solution.stakes.value
        if self.is_over:
            cause = "the last throw had no move" if position else "the box is shut"
            raise unanswerable("", f"The turn is already over: {cause}. Remove this step.")
        throw, dice_count = self._throw(step)
        move = meaning.tiles(step.tiles, step.back_tiles, "tiles", game)
        meaning.check_move(game, position, throw, move)

        ranked = solution.ranked(position, throw)
        moves = dict(zip(dict(ranked), presenter.moves(position, ranked, throw), strict=True))
        is_best_throw = dice_count == solution.dice_count(position)
        before_throw = (
            self.outlooks[-1] if is_best_throw else solution.throwing(position, dice_count)
        )
        after_best = solution.after(position, throw)
        after = dict(ranked).get(move, after_best)
        dice_loss, loss = (
            solution.loss(self.outlooks[-1], before_throw),
            solution.loss(after_best, after),
        )
        luck = value(after_best) - value(before_throw)
        self.steps.append(
            {
                **parts.open_tiles(game, position),
                **parts.echo(step),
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
        self.position ^= move
        self.positions.append(self.position)
        self.is_over = not move or not self.position

    def _throw(self, step: requests.Step) -> tuple[Throw, int]:
        """The step's throw and number of dice: the best number, if the step leaves a choice."""
        solution, position = self._solution, self.position
        game, stated, roll, dice = solution.game, step.dice_count, step.roll, step.dice
        if stated and dice and len(dice) != stated:
            raise unanswerable("dice_count", f"It is {stated}, but dice lists {len(dice)}.")
        if stated and roll and not game.dice_set.can_roll(stated, roll):
            raise unanswerable("dice_count", f"It is {stated}, which cannot roll {roll}.")
        if stated:
            meaning.dice_counts(step, game, position, stated)
        dice = (roll,) if stated == 1 and roll and not dice else dice
        thrown = requests.Thrown.of({"roll": roll, "dice": dice})
        throw = meaning.throw(thrown, game, position)
        counts = meaning.dice_counts(thrown, game, position, stated)
        best, merit = solution.dice_count(position), solution.stakes.merit
        if best and best in counts:
            return throw, best
        return throw, max(counts[::-1], key=lambda count: merit(solution.throwing(position, count)))
