"""A position before the throw."""

from typing import cast

from shutbox import answers
from shutbox.engine.store import Tables
from shutbox.engine.table import Table, average
from shutbox.game.aims import ONE
from shutbox.game.rules import dice_counts, ways_to_throw
from shutbox.game.tiles import Tiles
from shutbox.inputs import meaning
from shutbox.inputs.schemas import Query
from shutbox.solo import parts


def odds(tables: Tables, query: Query) -> answers.Odds:
    variant = meaning.variant(query)
    position = meaning.position(query, variant)
    aim = meaning.aim(query)
    table = tables.turn(variant.rules, aim)
    counts = dice_counts(variant.rules.one_die, position) if position else ()
    fields = {
        **parts.heading(variant, position, aim),
        **parts.report(table.figures(position), query),
        "best_dice_count": table.best_dice_count(position),
        "throws": [_throw_odds(table, position, count, query) for count in counts],
    }
    return cast(answers.Odds, fields)


def _throw_odds(table: Table, position: Tiles, dice_count: int, query: Query) -> answers.ThrowOdds:
    all_ways = 6**dice_count
    stuck = table.stuck(position)
    rolls: list[parts.Fields] = []
    outcomes = []
    for throw, ways in ways_to_throw(table.rules.moves, dice_count).items():
        ranked = table.ranked_moves(position, throw)
        outcomes.append((ways, ranked[0][1] if ranked else stuck))
        roll = {
            "roll": throw.total,
            "ways": ways,
            **parts.report({"probability": ONE // all_ways * ways}, query),
            "move_count": len(ranked),
            "best": parts.moves(table, position, ranked[:1], query)[0] if ranked else None,
        }
        if throw.faces:
            roll["dice"] = throw.faces
        rolls.append(roll)

    playable_ways = sum(roll["ways"] for roll in rolls if roll["move_count"])
    bust = ONE // all_ways * (all_ways - playable_ways)
    fields = {
        "dice_count": dice_count,
        **parts.report({**average(outcomes), "bust_probability": bust}, query),
        "ways": all_ways,
        "playable_ways": playable_ways,
        "rolls": rolls,
    }
    return cast(answers.ThrowOdds, fields)
