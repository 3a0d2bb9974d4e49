"""A solved turn in an answer's terms: its moves and throws, for one player or for a contest."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, cast

from shutbox import answers
from shutbox.answering import parts
from shutbox.answering.working import working
from shutbox.answers import AnyMove
from shutbox.engine.solution import Solo, Solution
from shutbox.engine.stakes import Outlook, Shares
from shutbox.game.aims import Objective
from shutbox.game.dice import Throw
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import paced

_UNEXPLAINED: answers.Explanation = {}
_NO_WORKING: answers.Working = {}
_NOISE = 1e-13  # rounding errors stay below this, and must not hide that a result is certain
_FINEST = 10**15  # a contest's figure, as a `Figure`, is a whole number of one over this


class Figure(NamedTuple):
    """One that moves are ranked by, as a reason names it."""

    name: str
    value: int  # in units of 1 / `unit`
    unit: int
    is_chance: bool = False


class Presenter(ABC, Generic[Outlook, AnyMove]):
    def __init__(self, solution: Solution[Outlook], exact: bool = False, flip: Tiles = 0) -> None:
        """A position ^ `flip` is the open tiles, which it is not for the long game's opener."""
        self.solution, self.game, self.flip = solution, solution.game, flip
        self.ratio = parts.ratio(exact)

    @abstractmethod
    def with_figures(self, move: answers.RankedMove, outlook: Outlook) -> AnyMove: ...

    @abstractmethod
    def worth(self, outlook: Outlook) -> float:
        """The figure that is played for."""

    @abstractmethod
    def ranked_by(self, outlook: Outlook) -> list[Figure]:
        """That figure, and then any that break its ties."""

    def amount(self, value: float) -> float:
        """A loss, or a stroke of luck, in the unit of that figure."""
        return self.ratio(value, self.solution.stakes.unit)

    def moves(
        self, position: Tiles, throw: Throw, ranked: list[tuple[Tiles, Outlook]], is_worked: bool
    ) -> list[AnyMove]:
        """Moves from `Solution.ranked`, each with its loss, and perhaps its working."""
        described: list[AnyMove] = []
        for move, outlook in ranked:
            loss = self.solution.loss(ranked[0][1], outlook) if described else 0
            shown = working(self.game, position, throw, move) if is_worked else _NO_WORKING
            described.append(self._move(position, throw, move, outlook, loss, shown))
        return described

    def _move(
        self,
        position: Tiles,
        throw: Throw,
        move: Tiles,
        outlook: Outlook,
        loss: float = 0,
        shown: answers.Working = _NO_WORKING,
    ) -> AnyMove:
        described: answers.RankedMove = {
            **parts.move(self.game, position, throw, move, self.flip),
            **shown,
            "next_dice_count": self.solution.dice_count(position ^ move),
            "optimal": not loss,
            "loss": self.ratio(loss, self.solution.stakes.unit),
        }
        return self.with_figures(described, outlook)

    def throws(self, position: Tiles) -> list[tuple[answers.Rolls[AnyMove], Outlook]]:
        """For each number of dice that may be thrown, its every roll and its outlook."""
        return [self._throw(position, count) for count in self.game.dice_choices(position)]

    def _throw(self, position: Tiles, count: int) -> tuple[answers.Rolls[AnyMove], Outlook]:
        ways_to_throw = self.solution.ways_to_throw(count)
        all_ways = self.game.dice_set.outcomes(count)
        rolls: list[answers.Roll[AnyMove]] = []
        outlooks = []
        for throw, ways in paced(ways_to_throw.items()):
            ranked = self.solution.ranked(position, throw)
            outlooks.append(ranked[0][1] if ranked else self.solution.stuck(position, throw))
            rolls.append(
                {
                    **parts.throw(throw),
                    "ways": ways,
                    "probability": self.ratio(ways, all_ways),
                    "move_count": len(ranked),
                    "best": self._move(position, throw, *ranked[0]) if ranked else None,
                    **parts.EXACT,
                }
            )
        playable_ways = sum(roll["ways"] for roll in rolls if roll["move_count"])
        described: answers.Rolls[AnyMove] = {
            "dice_count": count,
            "bust_probability": self.ratio(all_ways - playable_ways, all_ways),
            "ways": all_ways,
            "playable_ways": playable_ways,
            "rolls": rolls,
        }
        return described, self.solution.stakes.mean([*ways_to_throw.values()], outlooks)


class Alone(Presenter[int, answers.Move]):
    solution: Solo

    def figures(self, outlook: int) -> answers.AimFigures:
        stakes = self.solution.stakes
        return parts.figures(stakes.aim, stakes.figures(outlook), stakes.one, self.ratio)

    def with_figures(self, move: answers.RankedMove, outlook: int) -> answers.Move:
        return {**move, **self.figures(outlook), **_UNEXPLAINED}

    def worth(self, outlook: int) -> float:
        value = self.solution.stakes.value(outlook)
        return self.amount(
            -value if self.solution.stakes.aim.objective is Objective.SCORE else value
        )

    def ranked_by(self, outlook: int) -> list[Figure]:
        stakes = self.solution.stakes
        prize, score, shut = stakes.figures(outlook)
        scoring = Figure("the expected score", score, stakes.one)
        shutting = Figure("the chance of shutting the box", shut, stakes.one, is_chance=True)
        match stakes.aim.objective:
            case Objective.SHUT:
                return [shutting, scoring]
            case Objective.SCORE:
                return [scoring, shutting]
            case Objective.TARGET:
                name = f"the chance of scoring {stakes.aim.target} or less"
                return [Figure(name, prize, stakes.unit, is_chance=True), scoring, shutting]
            case Objective.PAYOUT:
                return [Figure("the expected payout", prize, stakes.unit), scoring, shutting]


class InContest(Presenter[Array, answers.ContestMove]):
    def __init__(self, solution: Solution[Array], players: int, flip: Tiles = 0) -> None:
        super().__init__(solution, flip=flip)
        self.players, self._stakes = players, cast(Shares, solution.stakes)
        self.for_money = self._stakes.for_money
        self.expected = solution.at_skill or solution  # the play that the seats' chances suppose

    def chances(self, outlook: Array) -> list[float]:
        """Every seat's, from an outlook of `expected`."""
        return [*map(_chance, outlook[: self.players].tolist())]

    def figures(self, outlook: Array) -> answers.ContestFigures:
        own = outlook.item(self._stakes.seat - 1)
        figures: answers.ContestFigures = {"win_probability": _chance(own)}
        if self.for_money:
            figures["expected_winnings"] = outlook.item(-1)
        return figures

    def with_figures(self, move: answers.RankedMove, outlook: Array) -> answers.ContestMove:
        return {**move, **self.figures(outlook), **_UNEXPLAINED}

    def worth(self, outlook: Array) -> float:
        figures = self.figures(outlook)
        return figures.get("expected_winnings", figures["win_probability"])

    def ranked_by(self, outlook: Array) -> list[Figure]:
        name = "the expected gain in stakes" if self.for_money else "the chance of winning"
        return [Figure(name, round(self.worth(outlook) * _FINEST), _FINEST, not self.for_money)]


def _chance(share: float) -> float:
    return 0.0 if share < _NOISE else 1.0 if share > 1 - _NOISE else share
