"""A game's whole table: as an answer, and in the three formats of docs/tables.md."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import numpy as np

from shutbox import answers, formats
from shutbox.answering import coaching, parts
from shutbox.answering.variants import house_rules
from shutbox.engine.library import Library
from shutbox.engine.solution import Solo
from shutbox.game.aims import Aim
from shutbox.game.catalogue import NAMED
from shutbox.game.game import Game
from shutbox.game.power_ups import KINDS
from shutbox.game.powered import Powered
from shutbox.game.tiles import full_board
from shutbox.inputs import meaning, requests
from shutbox.pacing import checkpoint, paced


def table(library: Library, request: requests.VariantTable) -> answers.VariantTable:
    heading, rows = _whole(library, request)
    return {**heading, "positions": [*rows]}


def as_json(library: Library, request: requests.VariantTable) -> bytes:
    heading, rows = _whole(library, request)
    return formats.json_with_array(heading, "positions", rows)


def _whole(
    library: Library, request: requests.VariantTable
) -> tuple[answers.TableHeading, Iterator[answers.TableRow]]:
    coaching.check_size(meaning.game(request), request)
    solved = _solved(library, request)
    coach = coaching.Coach(solved, request.ranked, request.explain)
    return _heading(solved), _rows(solved, request.exact, coach)


def as_csv(library: Library, request: requests.Download) -> bytes:
    solved = _solved(library, request)
    game, keys = solved.game, _heading(solved)["throws"]
    (_, *rest), (_, *best) = (game.fields(name, 0) for name in ("open", "best_moves"))
    front, *others = (
        [f"{name}_{key.replace(',', '_')}" for key in keys] for name in game.fields("move", 0)
    )
    figures = ["score", "shut_probability", "expected_score", "best_dice_count"]
    back_mask = ["back_mask"] * (game.rows > 1)
    header = ["mask", "open", *figures, *front, *back_mask, *rest, *chain(*others)]

    def cells(position: int, row: Any) -> Iterator[object]:
        masks = game.split(position)[: game.rows]
        yield from (masks[0], _cell(row["open"]), *(row[name] for name in figures))
        yield from (_cell(row["best_moves"].get(key)) for key in keys)
        yield from (*masks[1:], *(_cell(row[name]) for name in rest))
        yield from (_cell(row[name].get(key)) for name in best for key in keys)

    return formats.csv(header, map(cells, game.positions.tolist(), _rows(solved)))


def as_npz(library: Library, request: requests.Download) -> bytes:
    solved = _solved(library, request)
    game, stakes, moves = solved.game, solved.stakes, solved.policy.move[:, :, 0]
    figures = [stakes.figures(solved.outlooks[place]) for place in paced(range(len(moves)))]
    front, row_type = full_board(game.board), np.uint16 if game.board <= 16 else np.uint32
    arrays = {
        "format_version": np.array(_format_version(game)),
        "score": np.array([*map(game.score, game.positions.tolist())], np.int64),
        "shut_probability": np.array([shut / stakes.one for _, _, shut in figures]),
        "expected_score": np.array([score / stakes.one for _, score, _ in figures]),
        "best_dice_count": solved.policy.dice_count[:, 0],
        "throws": np.array(_heading(solved)["throws"]),
        "best_move": (moves & front).astype(row_type),
        "variant": np.array(game.id),
        "mask": (game.positions & front).astype(row_type),
        "start": np.array(game.start & front, row_type),
    }
    if game.rows > 1:
        arrays["back_mask"] = (game.positions >> game.board).astype(row_type)
        arrays["back_best_move"] = (moves >> game.board).astype(row_type)
    if isinstance(game, Powered):
        kinds = np.array([game.bits.get(name, 0) for name in KINDS], moves.dtype)
        arrays["held"] = np.bitwise_count(game.positions[:, None] & kinds)
        places = np.arange(1, 1 + len(kinds), dtype=np.uint8)
        arrays["best_spends"] = (moves[..., None] & kinds > 0) @ places
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **arrays)
    return content.getvalue()


def file_name(request: requests.Download, ending: str) -> str:
    game = meaning.game(request)
    names = [name for name, named in NAMED.items() if named == game]
    return ".".join([*names, game.id, request.objective, ending])


def _solved(library: Library, request: requests.Download) -> Solo:
    game = meaning.game(request)
    checkpoint(before_long_step=True)  # an npz is written in one
    return library.solo(game, Aim(request.objective))


def _format_version(game: Game) -> int:
    """A reader that knows nothing of `held` would answer from the wrong row, so it must refuse."""
    return 2 if game.power_ups else 1


def _heading(solved: Solo) -> answers.TableHeading:
    return {
        "format_version": _format_version(solved.game),
        "variant": solved.game.id,
        "objective": str(solved.stakes.aim.objective),
        "board": solved.game.board,
        "start": solved.game.by_row(solved.game.start)[0],
        **house_rules(solved.game),
        "throws": [throw.key for throw in solved.game.throws],
    }


def _rows(
    solved: Solo, exact: bool = False, coach: coaching.Coach | None = None
) -> Iterator[answers.TableRow]:
    game, stakes, ratio = solved.game, solved.stakes, parts.ratio(exact)
    keys, every_move = _heading(solved)["throws"], {*solved.policy.move.ravel().tolist()}
    tiles = {move: game.fields("best_moves", move) for move in every_move}

    for place, position in enumerate(paced(game.positions.tolist())):
        _, score, shut = stakes.figures(solved.outlooks[place])
        moves = solved.policy.move[place, :, 0].tolist()
        played = [(key, tiles[move]) for key, move in zip(keys, moves, strict=True) if move]
        best = cast(
            answers.BestMoves, {row: {key: t[row] for key, t in played} for row in tiles[0]}
        )
        figures: answers.Figures = {
            "shut_probability": ratio(shut, stakes.one),
            "expected_score": ratio(score, stakes.one),
        }
        more: answers.Coaching = coach.about(position, moves) if coach else {}
        yield {
            **parts.open_tiles(game, position),
            "score": game.score(position),
            **(parts.with_fractions(figures) if exact else figures),
            "dice_counts": tuple(game.dice_choices(position)),
            "best_dice_count": solved.dice_count(position),
            **best,
            **more,
        }


def _cell(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, tuple) else value
