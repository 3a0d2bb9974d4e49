"""A turn as it was played, split into luck and skill."""

from typing import cast

from shutbox import answers
from shutbox.engine.store import Tables
from shutbox.engine.table import Table
from shutbox.errors import UnanswerableError, unanswerable
from shutbox.game import rules
from shutbox.game.aims import Figures
from shutbox.game.rules import IN_WORDS, Moves, Throw, Variant
from shutbox.game.tiles import Tiles, numbers, spell
from shutbox.inputs import meaning
from shutbox.inputs.schemas import Query
from shutbox.solo import parts


def review(tables: Tables, query: Query) -> answers.Review:
    variant = meaning.variant(query)
    has_position = "open" in query or "shut" in query
    start = meaning.position(query, variant) if has_position else variant.start
    aim = meaning.aim(query)
    table = tables.turn(variant.rules, aim)

    position, is_over = start, start == 0
    steps = []
    total_loss = total_luck = 0
    for index, step in enumerate(query["steps"]):
        try:
            if is_over:
                cause = "the last throw had no move" if position else "the box is shut"
                raise unanswerable("", f"The turn is already over: {cause}. Remove this step.")
            reviewed, figures, move = _review_step(table, variant, position, step, query)
        except UnanswerableError as error:
            parameter, detail = error.faults[0]
            path = f"steps[{index}].{parameter}".rstrip(".")
            raise unanswerable(path, f"Step {index + 1}: {detail}") from None
        steps.append(reviewed)
        total_loss += figures["dice_loss"] + figures["loss"]
        total_luck += figures["luck"]
        position ^= move
        is_over = not move or not position

    end = table.stuck(position) if is_over else table.figures(position)
    totals = {
        "start_value": table.figures(start)[aim.unit],
        "end_value": end[aim.unit],
        "total_loss": total_loss,
        "total_luck": total_luck,
    }
    fields = {
        **parts.heading(variant, start, aim),
        **parts.report(totals, query),
        "leaves": numbers(position),
        "final_score": rules.score(variant.rules.scoring, position) if is_over else None,
        "steps": steps,
    }
    return cast(answers.Review, fields)


def _review_step(
    table: Table, variant: Variant, position: Tiles, step: Query, query: Query
) -> tuple[parts.Fields, Figures, Tiles]:
    throw, dice_count = _throw(table, position, step)
    move = meaning.tiles(step, "tiles", variant)
    _check_move(variant.rules.moves, position, throw, move)

    ranked = table.ranked_moves(position, throw)
    moves = parts.moves(table, position, ranked, query)
    before_throw = table.throw_figures(position, dice_count)
    after_best = table.after(position, throw)
    figures = {
        "dice_loss": table.aim.gain(before_throw, table.figures(position)),
        "loss": table.aim.gain(table.figures(position ^ move), after_best) if move else 0,
        "luck": table.aim.gain(before_throw, after_best),
    }
    reviewed = {
        "open": numbers(position),
        **parts.echo(throw, step),
        "dice_count": dice_count,
        "played": next((each for each in moves if each["tiles"] == numbers(move)), None),
        "best": moves[0] if moves else None,
        **parts.report(figures, query),
    }
    return reviewed, figures, move


def _throw(table: Table, position: Tiles, step: Query) -> tuple[Throw, int]:
    """The step's throw and number of dice: the best number, if the step leaves a choice."""
    stated = step.get("dice_count")
    if stated and "dice" in step and len(step["dice"]) != stated:
        raise unanswerable("dice_count", f"It is {stated}, but dice lists {len(step['dice'])}.")
    if stated and "roll" in step and not meaning.can_roll(stated, step["roll"]):
        raise unanswerable("dice_count", f"It is {stated}, which cannot roll {step['roll']}.")
    if stated == 1 and "roll" in step:
        step = {"dice": (step["roll"],), **step}

    throw = meaning.throw(step, table.rules, position)
    counts = meaning.possible_dice_counts(step, table.rules, position)
    best = table.best_dice_count(position)
    return throw, best if best in counts else counts[0]


def _check_move(rule: Moves, position: Tiles, throw: Throw, move: Tiles) -> None:
    legal = rules.legal_moves(rule, position, throw)
    if move in legal or not (move or legal):
        return
    total = sum(numbers(move))
    if not move:
        reason = "A throw that can be played must be played."
    elif move & ~position:
        reason = f"Tile {numbers(move & ~position)[0]} is already shut."
    elif rule != Moves.THAI and total != throw.total:
        reason = f"Tiles {spell(move)} add up to {total}, but the roll is {throw.total}."
    else:
        reason = f"Throw {throw.key} cannot shut {spell(move)} under moves={rule}. {IN_WORDS[rule]}"
    cure = (
        f"Legal moves: {' or '.join(map(spell, legal))}." if legal else "No move is legal: send []."
    )
    raise unanswerable("tiles", f"{reason} {cure}")
