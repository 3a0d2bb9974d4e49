"""The parts that answers are put together from."""

from fractions import Fraction
from typing import Any, TypeAlias

from shutbox.engine.table import Table
from shutbox.game.aims import ONE, Aim, Figures
from shutbox.game.rules import Throw, Variant, score
from shutbox.game.tiles import Tiles, numbers
from shutbox.inputs.schemas import Query

# Part of an answer. tests/ holds the assembled answers to their types and to openapi.yaml.
Fields: TypeAlias = dict[str, Any]


def report(figures: Figures, query: Query) -> Fields:
    """The figures as the nearest floats and, if the query asks, as fractions too."""
    reported: Fields = {name: value / ONE for name, value in figures.items()}
    if query.get("exact"):
        reported["exact"] = {name: Fraction(value, ONE) for name, value in figures.items()}
    return reported


def heading(variant: Variant, position: Tiles, aim: Aim | None = None) -> Fields:
    """The fields that every answer for one player starts with."""
    fields = {
        "variant": variant.id,
        "open": numbers(position),
        "score": score(variant.rules.scoring, position),
    }
    if aim is not None:
        fields["objective"] = str(aim.objective)
        if aim.target is not None:
            fields["target"] = aim.target
    return fields


def echo(throw: Throw | None, query: Query) -> Fields:
    """The throw, as it was sent."""
    if throw is None:
        return {}
    if "dice" in query:
        return {"roll": throw.total, "dice": query["dice"]}
    return {"roll": throw.total}


def moves(
    table: Table, position: Tiles, ranked: list[tuple[Tiles, Figures]], query: Query
) -> list[Fields]:
    """Moves from `Table.ranked_moves`, each with its loss against the first."""
    described = []
    for move, figures in ranked:
        loss = table.aim.gain(figures, ranked[0][1])
        described.append(
            {
                "tiles": numbers(move),
                "leaves": numbers(position ^ move),
                "next_dice_count": table.best_dice_count(position ^ move),
                "optimal": loss == 0,
                **report({**figures, "loss": loss}, query),
            }
        )
    return described
