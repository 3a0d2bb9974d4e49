"""Each seat's chance at the start of each contest."""

from functools import partial

from shutbox import Tablebase, answers
from shutbox.game.contest_rules import SHOP_BOARDS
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


def long_games(box: Tablebase) -> Rows:
    yield "`moves`", *(f"{board} tiles: shutter, opener" for board in SHOP_BOARDS)
    for moves in Moves:
        starts = [box.long_game(board=board, moves=moves, open="all") for board in SHOP_BOARDS]
        yield f"`{moves}`", *(_cells(start)[1] for start in starts)
