"""The variants, and each one's whole table."""

from typing import cast

import numpy as np

from shutbox import answers
from shutbox.engine import graph
from shutbox.engine.store import Arrays, Tables
from shutbox.game.aims import ONE, SCORE, SHUT, Aim, Objective
from shutbox.game.rules import IN_WORDS, VARIANTS, Variant, score, throws
from shutbox.game.tiles import numbers
from shutbox.inputs import meaning
from shutbox.inputs.schemas import Query
from shutbox.solo import parts

DOWNLOAD_FORMAT_VERSION = 1


def variants(tables: Tables, query: Query) -> answers.Variants:
    def is_wanted(variant: Variant) -> bool:
        return all(
            query.get(name, value) == value for name, value in meaning.choices(variant).items()
        )

    return {"variants": [_entry(tables, variant, query) for variant in filter(is_wanted, VARIANTS)]}


def variant_detail(tables: Tables, query: Query) -> answers.VariantDetail:
    variant = meaning.variant(query)
    words = {name: IN_WORDS[choice] for name, choice in variant.rules._asdict().items()}
    board = (
        f"Tiles 1 to {variant.board} start open." if variant.board > 1 else "Tile 1 starts open."
    )
    return {**_entry(tables, variant, query), "rules": {"board": board, **words}}


def _entry(tables: Tables, variant: Variant, query: Query) -> answers.VariantEntry:
    rules, start = variant.rules, variant.start
    figures = {
        "best_shut_probability": tables.turn(rules, Aim(Objective.SHUT)).figures(start)[SHUT],
        "lowest_expected_score": tables.turn(rules, Aim(Objective.SCORE)).figures(start)[SCORE],
    }
    fields = {
        "id": variant.id,
        "board": variant.board,
        "one_die": str(rules.one_die),
        "moves": str(rules.moves),
        "scoring": str(rules.scoring),
        **parts.report(figures, query),
    }
    return cast(answers.VariantEntry, fields)


def variant_table(tables: Tables, query: Query) -> answers.VariantTable:
    variant, aim = meaning.variant(query), meaning.aim(query)
    table = tables.turn(variant.rules, aim)
    keys = throw_keys(variant)
    fields = {
        "format_version": DOWNLOAD_FORMAT_VERSION,
        "variant": variant.id,
        "objective": str(aim.objective),
        "positions": [
            {
                "open": numbers(position),
                "score": score(variant.rules.scoring, position),
                **parts.report(table.figures(position), query),
                "best_dice_count": table.best_dice_count(position),
                "best_moves": {
                    key: numbers(move) for key, move in zip(keys, moves, strict=True) if move
                },
            }
            for position, moves in enumerate(table.move[: variant.start + 1].tolist())
        ],
    }
    return cast(answers.VariantTable, fields)


def variant_arrays(tables: Tables, query: Query) -> Arrays:
    """The same table as numpy arrays."""
    variant = meaning.variant(query)
    table = tables.turn(variant.rules, meaning.aim(query))
    rows = [table.figures(position) for position in range(variant.start + 1)]
    return {
        "format_version": np.array(DOWNLOAD_FORMAT_VERSION),
        "score": graph.scores(variant.rules.scoring, variant.board).copy(),
        **{name: np.array([row[name] / ONE for row in rows]) for name in (SHUT, SCORE)},
        "best_dice_count": table.dice_count[: len(rows)].copy(),
        "throws": np.array(throw_keys(variant)),
        "best_move": table.move[: len(rows)].copy(),
    }


def throw_keys(variant: Variant) -> list[str]:
    return [throw.key for throw in throws(variant.rules.moves)]
