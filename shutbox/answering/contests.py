"""Hints and reviews in a contest."""

from bisect import bisect
from enum import StrEnum
from itertools import pairwise
from typing import cast

from shutbox import answers
from shutbox.answering import parts, reasons
from shutbox.answering.presenter import InContest
from shutbox.answering.review import Replay
from shutbox.answering.strategies import final_scores
from shutbox.contests.long_game import LongGame
from shutbox.contests.standing import ScoredStanding, Standing
from shutbox.engine.library import Library
from shutbox.errors import Code, UnanswerableError, inside, unanswerable
from shutbox.game.catalogue import STORED
from shutbox.game.contest_rules import SHOP_BOARDS, Role, ShutBox
from shutbox.game.dice import Throw
from shutbox.game.tiles import Tiles
from shutbox.inputs import contest_requests as requests
from shutbox.inputs import holding, meaning, standings
from shutbox.inputs.turns import Turn
from shutbox.pacing import paced

# Each turn of a review is a solve. These are its turns times `Game.size`, and times all its work.
MAX_REVIEW_SIZE, MAX_REVIEW_WORK = 120_000_000, 400_000_000


def advise(
    library: Library,
    standing: Standing,
    request: requests.ContestHint,
    position: Tiles,
    throw: Throw | None,
    flip: Tiles = 0,
) -> answers.Contest:
    """The mover's best play, and every seat's chance."""
    game, presenter = standing.game, presenter_of(library, standing, flip)
    solution = presenter.solution
    advice: answers.Advice
    if throw:
        ranked = solution.ranked(position, throw)
        moves = presenter.moves(position, throw, ranked, request.explain)
        outlook = ranked[0][1] if ranked else solution.after(position, throw)
        advice = {"turn_over": not moves, "best": moves[0] if moves else None, "moves": moves}
        if request.explain and isinstance(standing, ScoredStanding):
            advice = {**advice, **reasons.explain(presenter, position, ranked, moves)}
    else:
        count, throws = solution.dice_count(position), presenter.throws(position)
        by_count = {rolls["dice_count"]: each for rolls, each in throws}
        outlook = by_count[count] if count else solution.stakes.ending(position)
        described: list[answers.ContestThrow] = [
            {**rolls, **presenter.figures(each)} for rolls, each in throws
        ]
        advice = {"best_dice_count": count, "throws": described}
    expected = outlook
    if at_skill := solution.at_skill:
        expected = at_skill.after(position, throw) if throw else at_skill.before(position)
    return {
        "variant": game.id,
        **parts.open_tiles(game, position ^ flip),
        "basis": standing.basis,
        "seat": standing.seat,
        **parts.echo(request),
        **presenter.figures(outlook),
        "win_probabilities": presenter.chances(expected),
        **advice,
    }


def presenter_of(library: Library, standing: Standing, flip: Tiles = 0) -> InContest:
    return InContest(standing.solution(library), standing.players, flip)


def scored(library: Library, request: requests.ScoredContest) -> answers.Contest:
    """A round, match, knockout or series."""
    game = meaning.game(request)
    position = meaning.position(request, game)
    throw = meaning.optional_throw(request, game, position)
    standing = standings.on_basis(standings.standing(request, game, library), request)
    hint = advise(library, standing, request, position, throw)
    if request.explain and standing.is_deciding:
        hint["needs"] = needs = _needs(standing)
        if "reason" in hint:
            hint["reason"] = f"{reasons.at_stake(**needs)} {hint['reason']}"
    if request.distribution:
        graph, solution = library.graph(game), standing.solution(library)
        ranked = solution.ranked(position, throw) if throw else [(0, None)]
        if ranked:
            chances = final_scores(graph, standing.policy(library), position ^ ranked[0][0])
        else:
            chances = {game.score(position): graph.one}
        hint["distribution"] = parts.distribution(chances, graph.one, parts.ratio())
    return hint


def _needs(standing: ScoredStanding) -> answers.Needs:
    scores = range(standing.possible_scores[-1] + 1)
    alone = bisect(scores, False, key=lambda score: standing.won(score) != 1)
    shared = bisect(scores, False, key=lambda score: not standing.won(score) > 0)
    return {"to_win": alone - 1 if alone else None, "to_share": shared - 1 if shared else None}


def long_game(library: Library, request: requests.LongGame) -> answers.Contest:
    game = holding.without(meaning.game(request), "the long game")
    is_opener = request.role is Role.OPENER
    if game.rows > 1:
        raise unanswerable(
            "rows", f"The long game cannot go with rows={game.rows}. It has one row."
        )
    if game.is_custom:
        raise unanswerable(
            "variant", f"The long game cannot go with {game.id}: a custom game never opens a tile."
        )
    flip = game.start if is_opener else 0
    in_play = meaning.position(request, game) ^ flip
    try:
        throw = meaning.optional_throw(request, game, in_play)
    except UnanswerableError as error:
        fault = error.faults[0]
        if not (is_opener and fault.code is Code.WRONG_DICE):
            raise
        detail = f"{fault.detail} The opener's rule looks at the shut tiles."
        raise unanswerable(fault.parameter, detail, fault.code) from None
    if game.board not in SHOP_BOARDS:
        raise unanswerable("board", f"The long game has a board of 9, 10 or 12, not {game.board}.")
    if is_opener and in_play == game.start:
        raise unanswerable("role", "The game has ended: every tile is shut, so the shutter won.")
    hint = advise(library, LongGame(game, 1 + is_opener), request, in_play, throw, flip)
    if throw and in_play == game.start:
        hint["turn_over"] = False  # with no tile to hand over, he throws again
    return hint


def review(library: Library, request: requests.ContestReview) -> answers.ContestReview:
    game = meaning.game(request)
    start = meaning.position_or_start(request, game)
    first = standings.reviewed(request, game, library)
    if (most := most_turns(library, first)) < len(request.turns):
        raise unanswerable(
            "turns",
            f"Each turn of this {request.contest} in {game.id} is so much work that a review takes "
            f"up to {most} turns. Send the rest in another, from the standing that they start in.",
        )

    played, standing = _played(request, first, start)
    turns = [_judged(library, *each) for each in paced(played)]
    if standing and turns[-1]["final_score"] is not None:
        following = presenter_of(library, standing)
        at_the_end = following.chances(following.expected.before(game.start))
    else:
        steps = turns[-1]["steps"]
        at_the_end = (
            steps[-1]["win_probabilities"] if steps else turns[-1]["start_win_probabilities"]
        )
    return {
        "variant": game.id,
        "contest": request.contest,
        "basis": "steady" if any(turn["basis"] == "steady" for turn in turns) else "optimal",
        "for_money": request.sent.get("shut_box") == ShutBox.WINS_DOUBLE,
        "start_win_probabilities": turns[0]["start_win_probabilities"],
        "win_probabilities": at_the_end,
        "finished": not standing,
        "next": _parameters(standing, request) if standing else None,
        "turns": turns,
        "seats": [_seat(seat, turns) for seat in range(1, first.players + 1)],
    }


def _played(
    request: requests.ContestReview, first: ScoredStanding, start: Tiles
) -> tuple[list[tuple[ScoredStanding, Turn]], ScoredStanding | None]:
    """Each turn after the standing that it began in, and the standing now."""
    played: list[tuple[ScoredStanding, Turn]] = []
    standing: ScoredStanding | None = first
    for index, sent in enumerate(paced(request.turns)):
        with inside("turns", index):
            if played and played[-1][1].final_score is None:
                raise unanswerable(
                    "", "The turn before it is not over. Add that turn's last throw."
                )
            if not standing:
                raise unanswerable(
                    "", f"The {request.contest} has already ended. Remove this turn."
                )
            turn = Turn.of(first.game, first.game.start if played else start, sent.steps)
        played.append((standing, turn))
        if turn.final_score is not None:
            standing = standing.after(turn.final_score)
    return played, standing


def _judged(library: Library, standing: ScoredStanding, turn: Turn) -> answers.ContestTurn:
    presenter = presenter_of(library, standing)
    replay, chances = Replay(presenter, turn), _chances_through(presenter, turn.positions)
    return {
        "seat": standing.seat,
        "basis": standing.basis,
        **parts.open_tiles(standing.game, turn.positions[0]),
        "start_win_probabilities": chances[0],
        **replay.account(),
        "steps": [
            {**step, "win_probabilities": after}
            for step, after in zip(replay.steps, chances[1:], strict=True)
        ],
    }


def most_turns(library: Library, first: ScoredStanding) -> int:
    if first.game in STORED:  # the benchmarks show that these are quick enough
        return requests.MAX_REVIEWED_TURNS
    return min(MAX_REVIEW_SIZE // first.game.size, MAX_REVIEW_WORK // first.work(library))


def _chances_through(presenter: InContest, positions: list[Tiles]) -> list[list[float]]:
    """Every seat's, at the start of a turn and after each step. One with no move ends the turn."""
    expected = presenter.expected
    after_steps = (
        expected.stakes.ending(left) if left == before else expected.leaving(left)
        for before, left in pairwise(positions)
    )
    return [*map(presenter.chances, [expected.before(positions[0]), *after_steps])]


def _parameters(standing: ScoredStanding, request: requests.ContestReview) -> answers.NextTurn:
    own = requests.REVIEWED[request.contest].parameters()
    terms = {name: getattr(standing, name) for name in own if name in requests.TERMS}
    terms |= {"basis": request.basis, "skills": request.skills}
    given = {name: value for name, value in terms.items() if value not in (None, 0)}
    words = {name: str(value) for name, value in given.items() if isinstance(value, StrEnum)}
    return cast(answers.NextTurn, {"variant": standing.game.id} | given | words)


def _seat(seat: int, turns: list[answers.ContestTurn]) -> answers.SeatAccount:
    own = [turn for turn in turns if turn["seat"] == seat]
    return {
        "seat": seat,
        "total_loss": sum((turn["total_loss"] for turn in own), 0.0),
        "total_luck": sum((turn["total_luck"] for turn in own), 0.0),
    }
