"""Each seat's chance at the start of each contest."""

from functools import partial
from itertools import product

from shutbox import Tablebase, answers
from shutbox.game.catalogue import NAMED
from shutbox.game.contest_rules import SHOP_BOARDS, Stuck
from shutbox.game.rules import Moves
from studies.markdown import Rows, percent

_HEADINGS = ("Basis", "Each seat's chance, in order of play")


def _cells(answer: answers.Contest) -> tuple[str, str]:
    return answer["basis"], ", ".join(map(percent, answer["win_probabilities"]))


def rounds(box: Tablebase) -> Rows:
    yield "Tiles", "`shut_box`", "Players", *_HEADINGS
    for board in SHOP_BOARDS:
        for shut_box in ("wins", "scores_zero"):
            for players in (2, 3, 4, 5, 6, 8) if board == 9 else (2, 3, 4, 6):
                answer = box.round(board=board, open="all", players=players, shut_box=shut_box)
                yield board, f"`{shut_box}`", players, *_cells(answer)


def winnings(box: Tablebase) -> Rows:
    yield "Tiles", "Players", "First seat's winnings", *_HEADINGS
    for board in SHOP_BOARDS:
        for players in (2, 3, 4, 6):
            answer = box.round(board=board, open="all", players=players, shut_box="wins_double")
            yield board, players, f"{answer['expected_winnings']:+.4f}", *_cells(answer)


def matches(box: Tablebase) -> Rows:
    yield "Tiles", "`shut_box`", "Length", "Players", *_HEADINGS
    for board, shut_box in ((9, "scores_zero"), (9, "wins"), (12, "scores_zero")):
        match = partial(box.match, board=board, open="all", shut_box=shut_box)
        for players, rounds in ((2, 3), (2, 5), (2, 9), (3, 5), (4, 5)):
            answer = match(totals=[0] * players, rounds_left=rounds)
            yield board, f"`{shut_box}`", f"{rounds} rounds", players, *_cells(answer)
        for players in (2, 4):
            answer = match(totals=[0] * players, until=100)
            yield board, f"`{shut_box}`", "until 100", players, *_cells(answer)


def knockouts(box: Tablebase) -> Rows:
    yield "Tiles", "Out", "Players", *_HEADINGS
    for board, out in ((9, "reaches"), (9, "passes"), (10, "reaches"), (12, "reaches")):
        for players in (2, 3, 4, 6):
            answer = box.knockout(board=board, open="all", totals=[0] * players, out=out)
            yield board, f"`{out}` 45", players, *_cells(answer)


def series(box: Tablebase) -> Rows:
    yield "Tiles", "`shut_box`", "`wins_needed`", "Players", *_HEADINGS
    for board, shut_box in ((9, "wins"), (9, "scores_zero"), (12, "wins")):
        start = partial(box.series, board=board, open="all", shut_box=shut_box)
        for players, wins_needed in ((2, 1), (2, 2), (2, 3), (2, 10), (3, 3), (4, 3)):
            answer = start(wins=[0] * players, wins_needed=wins_needed)
            yield board, f"`{shut_box}`", wins_needed, players, *_cells(answer)


def races(box: Tablebase) -> Rows:
    yield "Tiles", "`stuck`", "Players", *_HEADINGS
    for board, stuck, players in product(SHOP_BOARDS, Stuck, (2, 3, 4, 6)):
        answer = box.race(board=board, open="all", rivals=["all"] * (players - 1), stuck=stuck)
        yield board, f"`{stuck}`", players, *_cells(answer)


def duels(box: Tablebase) -> Rows:
    yield "Game", *_HEADINGS
    for name, game in NAMED.items():
        start = partial(box.duel, variant=name, open="all")
        answer = start(back_open="all") if game.rows > 1 else start()
        yield f"`{name}`", *_cells(answer)


def high_rollers(box: Tablebase) -> Rows:
    yield "`question_probability`", "`markers`", "Best action", "Chance with control"
    for asked, markers in ((0.5, (0, 0)), (0.6, (0, 0)), (0.5, (1, 0)), (0.5, (0, 1))):
        answer = box.high_rollers(open="all", markers=markers, question_probability=asked)
        held, action = ",".join(map(str, markers)), answer["best_action"]
        yield asked, held, f"`{action}`", percent(answer["win_probability"])


def big_numbers(box: Tablebase) -> Rows:
    starts = [box.high_rollers(open="all", players=1, markers=[held]) for held in range(4)]
    yield "Markers at the start", *range(len(starts))
    yield "Chance", *(percent(start["win_probability"]) for start in starts)


def long_games(box: Tablebase) -> Rows:
    yield "`moves`", *(f"{board} tiles: shutter, opener" for board in SHOP_BOARDS)
    for moves in Moves:
        starts = [box.long_game(board=board, moves=moves, open="all") for board in SHOP_BOARDS]
        yield f"`{moves}`", *(_cells(start)[1] for start in starts)
