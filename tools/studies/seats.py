"""Each seat's chance at the start of each contest."""

from shutbox import Tablebase, answers
from studies.markdown import Rows


def _cell(answer: answers.Contest) -> str:
    chances = ", ".join(f"{100 * chance:.2f}" for chance in answer["win_probabilities"])
    return chances if answer["basis"] == "optimal" else f"*{chances}*"


def _starts(box: Tablebase, board: int, players: int) -> dict[str, answers.Contest]:
    zeros, rivals = [0] * players, ["all"] * (players - 1)
    starts = {
        "Round": box.round(board=board, open="all", players=players),
        "Round, `scores_zero`": box.round(
            board=board, open="all", players=players, shut_box="scores_zero"
        ),
        "Match, five rounds": box.match(board=board, open="all", totals=zeros, rounds_left=5),
        "Knockout": box.knockout(board=board, open="all", totals=zeros),
        "Series, three wins": box.series(board=board, open="all", wins=zeros, wins_needed=3),
        "Race": box.race(board=board, open="all", rivals=rivals),
    }
    if players == 2:
        starts["Long game"] = box.long_game(board=board, open="all")
        starts["Duel"] = box.duel(board=board, open="all")
    return starts


def chances(box: Tablebase) -> Rows:
    yield "Contest", "Two players", "Two, on 12 tiles", "Four players"
    columns = _starts(box, 9, 2), _starts(box, 12, 2), _starts(box, 9, 4)
    for name in columns[0]:
        yield name, *(_cell(column[name]) if name in column else "" for column in columns)
