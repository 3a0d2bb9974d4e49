"""What valid parameters mean together. Each function raises `UnanswerableError` if nothing."""

from typing import Any

from shutbox.errors import unanswerable
from shutbox.game.aims import Aim, Objective
from shutbox.game.contest_rules import Role
from shutbox.game.rules import (
    DEFAULT_VARIANT,
    FACES,
    FACES_MATTER,
    IN_WORDS,
    RuleSet,
    Throw,
    Variant,
    dice_counts,
)
from shutbox.game.tiles import Tiles, full_board, numbers, spell
from shutbox.inputs.schemas import Query


def rule_set(query: Query) -> RuleSet:
    """From the three choices. Any that is left out is that of `variant`, or the default."""
    one_die, moves, scoring = query.get("variant", DEFAULT_VARIANT).rules
    return RuleSet(
        query.get("one_die", one_die), query.get("moves", moves), query.get("scoring", scoring)
    )


def variant(query: Query) -> Variant:
    """From `variant`, or from the four choices and their defaults."""
    named: Variant = query.get("variant", DEFAULT_VARIANT)
    chosen = Variant(query.get("board", named.board), rule_set(query))
    if "variant" in query and chosen != named:
        name = next(
            name for name, value in choices(chosen).items() if value != choices(named)[name]
        )
        raise unanswerable(
            "variant", f"{named.id} conflicts with {name}={query[name]}. Send only one of them."
        )
    return chosen


def choices(variant: Variant) -> dict[str, Any]:
    """The four parameters that spell the variant out."""
    return {"board": variant.board, **variant.rules._asdict()}


def tiles(query: Query, name: str, variant: Variant) -> Tiles:
    """The tiles in the list parameter of that name."""
    spans, everything = query[name]
    listed = variant.start if everything else 0
    for first, last in spans:
        if first > last:
            raise unanswerable(name, f"The range {first}-{last} runs backwards: {last}-{first}?")
        if last > variant.board:
            raise unanswerable(
                name, f"There is no tile {last} when board is {variant.board}. Set a larger board."
            )
        span = full_board(last) ^ full_board(first - 1)
        if listed & span:
            twice = numbers(listed & span)[0]
            raise unanswerable(name, f"Tile {twice} is listed twice. List each tile once.")
        listed |= span
    return listed


def position(query: Query, variant: Variant) -> Tiles:
    """The open tiles, from exactly one of `open` and `shut`."""
    if "open" in query and "shut" in query:
        raise unanswerable("shut", "Send either open or shut, not both.")
    if "open" in query:
        return tiles(query, "open", variant)
    if "shut" in query:
        return variant.start ^ tiles(query, "shut", variant)
    raise unanswerable("open", "Send the position as open or shut, as in open=1,2,5 or open=all.")


def aim(query: Query) -> Aim:
    """From `objective` and `target`."""
    target = query.get("target")
    objective = query.get("objective", Objective.SHUT if target is None else Objective.TARGET)
    if objective == "target" and target is None:
        raise unanswerable("target", "objective=target needs a target, the highest score to allow.")
    if objective != "target" and target is not None:
        raise unanswerable("target", f"It conflicts with objective={objective}. Leave one out.")
    return Aim(objective, target)


def optional_throw(query: Query, rules: RuleSet, in_play: Tiles) -> Throw | None:
    """As `throw`, for questions that may be asked before the dice are thrown."""
    return throw(query, rules, in_play) if "roll" in query or "dice" in query else None


def throw(query: Query, rules: RuleSet, in_play: Tiles) -> Throw:
    """From `roll` and `dice`, for a player with these tiles still to clear."""
    roll, dice = query.get("roll"), query.get("dice")
    if dice is not None:
        if roll not in (None, sum(dice)):
            raise unanswerable("dice", f"They add up to {sum(dice)}, but roll is {roll}.")
    elif roll is None:
        raise unanswerable("roll", "Send the throw as roll or dice, as in roll=8 or dice=5,3.")
    elif rules.moves in FACES_MATTER and in_play:
        raise unanswerable(
            "dice", f"moves={rules.moves} depends on the faces, so send dice, as in dice=5,3."
        )
    if in_play:
        possible_dice_counts(query, rules, in_play)
    return Throw(query["roll"]) if dice is None else Throw.of(rules.moves, dice)


def possible_dice_counts(query: Query, rules: RuleSet, in_play: Tiles) -> list[int]:
    """The numbers of dice that could have made the throw, and that the rules allow here."""
    allowed = dice_counts(rules.one_die, in_play)
    if "dice_count" in query:
        name, counts = "dice_count", [count for count in allowed if count == query["dice_count"]]
    elif "dice" in query:
        name, counts = "dice", [count for count in allowed if count == len(query["dice"])]
    else:
        name, counts = "roll", [count for count in allowed if can_roll(count, query["roll"])]
    if not counts:
        thrown, required = ("two dice", "one") if allowed == (1,) else ("one die", "two")
        is_opener = query.get("role") == Role.OPENER
        rule = (
            "The opener's rule looks at the shut tiles." if is_opener else IN_WORDS[rules.one_die]
        )
        raise unanswerable(
            name,
            f"That throw takes {thrown}, but with tiles {spell(in_play)} in play "
            f"one_die={rules.one_die} requires {required}. {rule}",
        )
    return counts


def can_roll(dice_count: int, total: int) -> bool:
    return dice_count <= total <= dice_count * FACES[-1]
