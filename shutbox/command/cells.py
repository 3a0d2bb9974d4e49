"""The parts that answers share, as cells and sentences."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from shutbox import answers
from shutbox.command import layout
from shutbox.command.layout import Row, number, percent, tiles
from shutbox.game.power_ups import KINDS, naming
from shutbox.game.tiles import move_name

Unit: TypeAlias = Callable[[float], str]
_Throw: TypeAlias = answers.ThrowOdds | answers.ContestThrow

_FIGURES: dict[str, tuple[str, Unit]] = {
    "win_probability": ("Wins", percent),
    "expected_winnings": ("Mean winnings", number),
    "target_probability": ("Makes target", percent),
    "expected_payout": ("Mean payout", number),
    "shut_probability": ("Shuts box", percent),
    "expected_score": ("Mean score", number),
    "best_shut_probability": ("Best chance to shut", percent),
    "lowest_expected_score": ("Lowest mean score", number),
    "next_bust_probability": ("Stuck next", percent),
}


def figure(group: Mapping[str, object], name: str, unit: Unit) -> str:
    """With its fraction, if the answer has one."""
    value, exact = group[name], group.get("exact")
    assert isinstance(value, int | float)
    fraction = exact.get(name) if isinstance(exact, dict) else None
    return f"{fraction} = {unit(value)}" if fraction and fraction.denominator > 1 else unit(value)


def figures(group: Mapping[str, object]) -> Row:
    """Whichever figures the group has."""
    shown = _FIGURES.items()
    return {heading: figure(group, name, unit) for name, (heading, unit) in shown if name in group}


def unit_of(aim: answers.Aim) -> Unit:
    """Of values, losses and luck."""
    return number if aim.get("objective") in ("score", "payout") else percent


def purpose(aim: answers.Aim) -> str:
    return {
        "shut": "Playing to shut the box.",
        "score": "Playing for the lowest mean score.",
        "target": f"Playing for a score of {aim.get('target')} or less.",
        "payout": "Playing for the best mean payout.",
    }.get(aim.get("objective", ""), "")


def open_tiles(position: answers.Open) -> str:
    held = f" holding {','.join(position['held']) or 'none'}" if "held" in position else ""
    return tiles(position["open"], position.get("back_open")) + held


def thrown(throw: answers.Throw) -> str:
    return ",".join(map(str, throw.get("dice") or [throw.get("roll", "")]))


def heading(variant: str, position: answers.Open, throw: answers.Throw, *more: str) -> str:
    """The question as it was understood."""
    after = f", thrown {thrown(throw)}" if thrown(throw) else ""
    return layout.prose(f"Game {variant}, open {open_tiles(position)}{after}.", *more)


def shut(move: Mapping[str, Any] | None, field: str = "tiles") -> str:
    if not move or move[field] is None:
        return "no move"
    spends = move.get("spends" if field == "tiles" else f"{field}_spends")
    name = naming(move_name(move[field], move.get(f"back_{field}") or ()), spends)
    faces = spends and move.get(KINDS[spends].plays_as)
    return f"{name} (throw becomes {tiles(faces)})" if faces else name


def order(move: Mapping[str, Any], verb: str = "shut") -> str:
    return f"{'use' if move.get('spends') else verb} {shut(move)}"


def hint(best: answers.RankedMove, why: answers.Reason, verb: str = "shut") -> str:
    """A reason about a power-up names the move itself."""
    is_named = "reason" in why and (best.get("spends") or why["reason_code"] == "keeps_power_up")
    said = "" if is_named else f"{order(best, verb).capitalize()}."
    return layout.prose(said, why.get("reason", ""))


def legal_move(move: answers.LegalMove, verb: str = "Shut") -> Row:
    return {
        verb: shut(move),
        "Leaves": tiles(move["leaves"], move.get("back_leaves")),
        "Keeps": ",".join(move.get("keeps", ())),
    }


def ranked(moves: Sequence[answers.RankedMove], unit: Unit, verb: str = "Shut") -> str:
    def row(move: answers.RankedMove) -> Row:
        count = move["next_dice_count"]
        return {
            **legal_move(move, verb),
            "Working": move.get("working", ""),
            "Then throw": layout.dice(count) if count else "",
            **figures(move),
            "Loss": "best" if move["optimal"] else figure(move, "loss", unit),
        }

    return layout.table([*map(row, moves)])


def throws(choices: Sequence[_Throw], best: int | None, verb: str = "Shut") -> list[str]:
    """Each number of dice, and then every roll of the best number."""
    rows = [
        {
            "Throw": layout.dice(each["dice_count"]) + " (best)" * (each["dice_count"] == best),
            **figures(each),
            "No move": figure(each, "bust_probability", percent),
        }
        for each in choices
    ]
    rolls = [
        {
            "Thrown": thrown(roll),
            "Chance": figure(roll, "probability", percent),
            verb: shut(roll["best"]),
            **figures(roll["best"] or {}),
        }
        for each in choices
        if each["dice_count"] == best
        for roll in each["rolls"]
    ]
    return [layout.table(rows), layout.table(rolls)]


def distribution(scores: Sequence[answers.ScoreChance]) -> str:
    rows = [
        {
            "Score": str(each["score"]),
            "Chance": figure(each, "probability", percent),
            "At most": figure(each, "cumulative", percent),
        }
        for each in scores
    ]
    return layout.bar_chart(rows, [each["probability"] for each in scores]) if rows else ""


def steps(played: Sequence[answers.ReviewedStep | answers.ContestStep], unit: Unit) -> str:
    rows = [
        {
            "Open": open_tiles(step),
            "Thrown": thrown(step),
            "Dice": str(step["dice_count"]),
            "Played": shut(step["played"]),
            "Working": step["played"].get("working", "") if step["played"] else "",
            "Best": shut(step["best"]) if step["played"] and not step["played"]["optimal"] else "",
            "Dice loss": figure(step, "dice_loss", unit) if step["dice_loss"] else "",
            "Loss": figure(step, "loss", unit),
            "Luck": figure(step, "luck", unit),
        }
        for step in played
    ]
    return layout.table(rows)


def outcome(turn: answers.Account) -> str:
    score, left = turn["final_score"], tiles(turn["leaves"], turn.get("back_leaves"))
    if score is None:
        return f"The turn goes on, with {left} open."
    return f"The turn ended with a score of {score}." if score else "The box was shut."
