"""Each answer as paragraphs for a person."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from shutbox import answers, questions
from shutbox.command import cells
from shutbox.command.cells import figure, figures, heading, purpose
from shutbox.command.layout import Row, dice, facts, number, percent, prose, table, tiles
from shutbox.errors import QuestionError
from shutbox.questions import Answer, Question

View: TypeAlias = Callable[[Answer], Iterable[str]]

VIEWS: dict[str, View[Any]] = {}

_SHUT = "The box is shut."
_LOW_SCORE = "playing for a low score"


def view(*shown: Question[Any, Answer]) -> Callable[[View[Answer]], View[Answer]]:
    def register(function: View[Answer]) -> View[Answer]:
        VIEWS.update({question.name: function for question in shown})
        return function

    return register


def _no_move(position: answers.Position) -> str:
    score = position["score"]
    return f"No move: the turn ends with a score of {score}." if score else _SHUT


@view(questions.BEST_MOVE)
def best_move(answer: answers.BestMove) -> Iterator[str]:
    yield heading(answer["variant"], answer, answer, purpose(answer))
    if answer["best"]:
        yield cells.hint(answer["best"], answer)
        yield cells.ranked(answer["moves"], cells.unit_of(answer))
    else:
        yield prose(answer.get("reason") or _no_move(answer))


@view(questions.BEST_MOVES)
def best_moves(results: Iterator[answers.BestMove | QuestionError]) -> Iterator[str]:
    rows: list[Row] = []
    notes = []
    for count, result in enumerate(results, 1):
        if isinstance(result, QuestionError):
            rows.append({"Query": str(count), "Open": "", "Thrown": "", "Shut": "refused"})
            notes.append(prose(f"Query {count}: {result}"))
            continue
        best = result["best"]
        asked = {"Open": cells.open_tiles(result), "Thrown": cells.thrown(result)}
        rows.append({"Query": str(count), **asked, "Shut": cells.shut(best), **figures(best or {})})
        if "reason" in result:
            notes.append(prose(f"Query {count}: {result['reason']}"))
    yield table(rows) or "There are no queries."
    yield "\n".join(notes)


@view(questions.LEGAL_MOVES)
def legal_moves(answer: answers.LegalMoves) -> Iterator[str]:
    yield heading(answer["variant"], answer, answer)
    if answer["turn_over"]:
        yield _no_move(answer)
    else:
        yield table([*map(cells.legal_move, answer["moves"])]) or "No move has the selected tiles."


@view(questions.ODDS)
def odds(answer: answers.Odds) -> Iterator[str]:
    yield heading(answer["variant"], answer, {}, purpose(answer))
    throws = answer["throws"]
    yield from cells.throws(throws, answer["best_dice_count"]) if throws else [_SHUT]


@view(questions.SCORE_DISTRIBUTION)
def score_distribution(answer: answers.ScoreDistribution) -> Iterator[str]:
    manner = f"Playing by {answer['strategy']}." if "strategy" in answer else purpose(answer)
    yield heading(answer["variant"], answer, {}, manner)
    throws = figure(answer, "expected_throws", number)
    yield facts({**figures(answer), "Median score": str(answer["median"]), "Mean throws": throws})
    yield cells.distribution(answer["distribution"])


@view(questions.STRATEGIES)
def strategies(answer: answers.Strategies) -> Iterator[str]:
    def row(strategy: answers.Strategy) -> Row:
        count = strategy.get("dice_count")
        return {
            "Strategy": strategy["name"],
            "Throw": dice(count) if count else "",
            "Shut": cells.shut(strategy) if "tiles" in strategy else "",
            **figures(strategy),
        }

    yield heading(answer["variant"], answer, answer)
    yield table([*map(row, answer["strategies"])])


@view(questions.REVIEW)
def review(answer: answers.Review) -> Iterator[str]:
    unit = cells.unit_of(answer)
    yield heading(answer["variant"], answer, {}, purpose(answer), cells.outcome(answer))
    yield cells.steps(answer["steps"], unit)
    yield facts(
        {
            "Value at the start": figure(answer, "start_value", unit),
            "Luck of the dice": figure(answer, "total_luck", unit),
            "Lost by mistakes": figure(answer, "total_loss", unit),
            "Value at the end": figure(answer, "end_value", unit),
        }
    )


@view(questions.BOT)
def bot(answer: answers.Bot) -> Iterator[str]:
    def spelled(choice: answers.BotChoice) -> str:
        if "dice_count" in choice:
            return f"throw {dice(choice['dice_count'])}"
        return cells.order(choice)

    yield heading(answer["variant"], answer, answer, purpose(answer), f"Skill {answer['skill']}.")
    yield facts(figures(answer))
    rows = [
        {"Choice": spelled(each), "Chance": percent(each["probability"])}
        for each in answer["choices"]
    ]
    yield table(rows) or _no_move(answer)
    if choice := answer.get("choice"):
        yield f"With this seed, the bot will {spelled(choice)}."
    yield cells.distribution(answer.get("distribution", []))


@view(questions.EVALUATE)
def evaluate(answer: answers.Evaluation) -> Iterator[str]:
    def spelled(mistake: Mapping[str, Any], field: str) -> str:
        return cells.shut(mistake, field) if mistake["throw"] else dice(mistake[field])

    def row(mistake: answers.Mistake) -> Row:
        return {
            "Open": cells.open_tiles(mistake),
            "Thrown": cells.thrown(mistake),
            "Played": spelled(mistake, "played"),
            "Best": spelled(mistake, "best"),
            "Loss": figure(mistake, "loss", unit),
            "How often": figure(mistake, "probability", percent),
            "Cost": figure(mistake, "cost", unit),
        }

    unit, count, listed = cells.unit_of(answer), answer["mistake_count"], len(answer["mistakes"])
    yield heading(answer["variant"], answer, {}, purpose(answer))
    yield facts(
        {
            **figures(answer),
            "Lost by mistakes": figure(answer, "total_loss", unit),
            **({"Choices given": str(given)} if (given := answer["choice_count"]) else {}),
            "Mistakes": f"{count}" + f", the costliest {listed} below" * (0 < listed < count),
        }
    )
    yield table([*map(row, answer["mistakes"])])
    yield cells.distribution(answer.get("distribution", []))


@view(questions.GAMES)
def games(answer: answers.Games) -> Iterator[str]:
    for game in answer["games"]:
        title = " = ".join(dict.fromkeys([game["name"], game["id"]]))
        yield "\n".join([title, prose(*_rules(game)), facts(figures(game))])
    if answer["large_games"]:
        yield "\n".join(["Large games whose tables are built:", *answer["large_games"]])


def _rules(game: answers.VariantDetail) -> Iterable[str]:
    return dict.fromkeys(game["rules"].values())  # one docstring may stand for several rules


@view(questions.VARIANTS)
def variants(answer: answers.Variants) -> Iterator[str]:
    yield table([{"Variant": each["id"], **figures(each)} for each in answer["variants"]])


@view(questions.VARIANT)
def variant(answer: answers.VariantDetail) -> Iterator[str]:
    yield prose(f"Game {answer['id']}.", *_rules(answer))
    yield facts(figures(answer))


def _basis(basis: str, manner: str = _LOW_SCORE) -> str:
    if basis == "optimal":
        return "Basis optimal: everyone plays perfectly."
    return (
        f"Basis steady: the seats' chances suppose that each is {manner} at its skill, and "
        "ignores the others. The figures of throws and moves are by the hints."
    )


def _standing(answer: answers.Contest, manner: str = _LOW_SCORE) -> Iterator[str]:
    mover, basis = f"Seat {answer['seat']}", answer["basis"]
    yield heading(answer["variant"], answer, answer, f"{mover} to play.", _basis(basis, manner))
    seats = enumerate(answer["win_probabilities"], 1)
    chances = {f"Seat {seat} wins": percent(chance) for seat, chance in seats}
    if basis == "steady":  # the mover has two chances, so each says what it supposes
        chances = {f"{wins}, {manner}": chance for wins, chance in chances.items()}
        chances[f"{mover} wins, by the hints"] = percent(answer["win_probability"])
    yield facts(chances)


def _advice(answer: answers.Contest, verb: str = "Shut") -> Iterator[str]:
    if best := answer.get("best"):
        yield cells.hint(best, answer, verb)
        unit = number if "expected_winnings" in answer else percent
        yield cells.ranked(answer.get("moves", []), unit, verb)
    elif "turn_over" in answer:
        yield "No move: the turn is over." if answer["turn_over"] else "No move: throw again."
    else:
        yield from cells.throws(answer.get("throws", []), answer.get("best_dice_count"), verb)
    yield cells.distribution(answer.get("distribution", []))


@view(questions.ROUND, questions.MATCH, questions.KNOCKOUT, questions.SERIES)
@view(questions.RACE, questions.DUEL)
def contest(answer: answers.Contest) -> Iterator[str]:
    yield from _standing(answer)
    yield from _advice(answer)


def race_to_finish(answer: answers.Contest) -> Iterator[str]:
    """Where a miss only passes the dice, scores count for nothing."""
    yield from _standing(answer, "playing to finish")
    yield from _advice(answer)


@view(questions.HIGH_ROLLERS)
def high_rollers(answer: answers.HighRollers) -> Iterator[str]:
    yield from _standing(answer)
    if "actions" in answer:
        yield f"With control, {answer['best_action']}."
        yield table([{"Action": each["action"], **figures(each)} for each in answer["actions"]])
    yield from _advice(answer)


@view(questions.LONG_GAME)
def long_game(answer: answers.Contest) -> Iterator[str]:
    """The shutter has seat 1 and the opener seat 2."""
    yield from _standing(answer)
    yield from _advice(answer, "Shut" if answer["seat"] == 1 else "Open")


@view(questions.CONTEST_REVIEW)
def contest_review(answer: answers.ContestReview) -> Iterator[str]:
    unit = number if answer["for_money"] else percent
    state = "is over" if answer["finished"] else "goes on"
    yield prose(
        f"Game {answer['variant']}. The {answer['contest']} {state}.", _basis(answer["basis"])
    )
    for count, turn in enumerate(answer["turns"], 1):
        yield prose(f"Turn {count}, seat {turn['seat']}.", cells.outcome(turn))
        yield cells.steps(turn["steps"], unit)
    if answer["basis"] == "steady":
        yield prose(f"Wins are when {_LOW_SCORE}. Luck and mistakes are by the hints.")
    seats = zip(
        answer["seats"], answer["start_win_probabilities"], answer["win_probabilities"], strict=True
    )
    yield table(
        [
            {
                "Seat": str(seat["seat"]),
                "Wins at the start": percent(start),
                "Own luck": unit(seat["total_luck"]),
                "Lost by mistakes": unit(seat["total_loss"]),
                "Wins now": percent(end),
            }
            for seat, start, end in seats
        ]
    )
    if following := answer["next"]:
        options = (
            f"--{name.replace('_', '-')} {tiles(value) if isinstance(value, tuple) else value}"
            for name, value in following.items()
            if value != ()
        )
        yield f"For a hint, add the open tiles to: shutbox {answer['contest']} {' '.join(options)}"
