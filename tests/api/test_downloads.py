"""A downloaded table, read as docs/tables.md says, plays as the plain solver does."""

import csv
import io

import numpy as np
import pytest

from shutbox.answering.coaching import MAX_COACHED_CHOICES
from shutbox.game.catalogue import STORED
from shutbox.game.game import MAX_DETAILED_SIZE
from tests.plain.rules import Game, back, front, mask
from tests.plain.turn import Player
from tests.support.helpers import at, both_rows, refusal
from tests.support.samples import games
from tests.support.sweeps import keeping

FIGURES = ("score", "shut_probability", "expected_score")


def signed(front_row, back_row):
    return both_rows({"tiles": front_row, "back_tiles": back_row})


def read_json(response):
    def read(row):
        backs = row.get("back_best_moves", {})
        moves = {key: signed(move, backs.get(key, ())) for key, move in row["best_moves"].items()}
        return (
            both_rows(row, "open"),
            [row[name] for name in FIGURES],
            row["best_dice_count"],
            moves,
        )

    return [read(row) for row in response.json["positions"]]


def read_csv(response):
    def read(row):
        def tiles(name):
            return signed(
                *([*map(int, row.get(side + name, "").split())] for side in ("", "back_"))
            )

        moves = {name[5:].replace("_", ","): tiles(name) for name in row if name[:5] == "move_"}
        assert int(row["mask"]) == mask(front(tiles("open")))
        assert int(row.get("back_mask", 0)) == mask(back(tiles("open")))
        figures, count = [float(row[name]) for name in FIGURES], int(row["best_dice_count"] or 0)
        return tiles("open"), figures, count or None, {k: move for k, move in moves.items() if move}

    assert response.text.count("\r\n") == response.text.count("\n")
    return [read(row) for row in csv.DictReader(io.StringIO(response.text))]


def read_npz(response):
    with np.load(io.BytesIO(response.data), allow_pickle=False) as archive:
        table = dict(archive)
    assert table["format_version"] == 1

    def tiles(name, index):
        masks = [int(table[n][index]) if n in table else 0 for n in (name, f"back_{name}")]
        return signed(*([t for t in range(1, 17) if each >> (t - 1) & 1] for each in masks))

    def read(row):
        moves = {key: tiles("best_move", (row, i)) for i, key in enumerate(table["throws"])}
        figures, count = [table[name][row] for name in FIGURES], table["best_dice_count"][row]
        return tiles("mask", row), figures, count or None, {k: m for k, m in moves.items() if m}

    return [read(row) for row in range(len(table["mask"]))]


def check_downloads(client, game, objective):
    player, expected = Player(game, objective), []
    for tiles in sorted(game.positions(), key=lambda t: mask(front(t)) + (mask(back(t)) << 16)):
        figures, count = player.solve(tiles)
        best = {game.key(d): player.best_move(tiles, d) for d in game.allowed_throws(tiles)}
        moves = {key: move for key, move in best.items() if move}
        expected.append((tiles, [game.score(tiles), *map(float, figures.values())], count, moves))

    links = client.get(f"/variants/{game.id}").json["tables"]
    for kind, read in {"json": read_json, "csv": read_csv, "npz": read_npz}.items():
        assert read(client.get(f"{links[kind]}?objective={objective}")) == expected, kind


@keeping(10)
@games(30, largest=7)
def test_each_format_has_every_position_of_any_game(client, game, chance):
    check_downloads(client, game, chance.choice(["shut", "score"]))


def test_each_format_has_every_position_of_the_default_game(client):
    check_downloads(client, Game(), "shut")


@pytest.mark.parametrize("ending", ["json", "csv", "npz"])
@pytest.mark.parametrize(
    ("variant", "start"),
    [
        ("thai", "thai.9-never-thai-sum"),
        ("9-never-thai-sum", "thai.9-never-thai-sum"),
        ("3-never-thai-sum", "3-never-thai-sum"),
        ("three_down", "three_down"),
    ],
)
def test_a_download_has_a_file_name_and_is_kept_in_step_by_its_tag(client, variant, start, ending):
    path = f"/variants/{variant}/table.{ending}"
    headers = client.get(f"{path}?objective=score").headers
    assert headers["Content-Disposition"] == f'attachment; filename="{start}.score.{ending}"'
    held = {"If-None-Match": headers["ETag"]}
    assert client.get(f"{path}?objective=score", headers=held).status_code == 304
    assert client.get(path, headers=held).status_code == 200


def test_a_download_says_what_a_program_needs_to_read_it(get):
    game = Game(3, "low_total", dice_set="2d4", one_die_limit=2, operations=("divide",), rows=2)
    table = get(f"/variants/{game.id}/table.json")
    rules = [table[name] for name in ("variant", "dice_set", "one_die_limit", "operations", "rows")]
    assert rules == [game.id, "2d4", 2, ["divide"], 2]
    assert sorted(table["throws"]) == sorted(map(game.key, game.allowed_throws((-1,))))


@pytest.mark.parametrize(
    ("path", "rows"),
    [("/variants?board=3", "variants"), ("/score-distribution?open=all", "distribution")],
)
def test_csv_has_the_rows_of_the_json(client, get, path, rows):
    response = client.get(f"{path}&exact=true&format=csv")
    assert response.mimetype == "text/csv"
    expected = [
        {name: str(value) for name, value in row.items() if name != "exact"}
        | {f"exact_{name}": value for name, value in row["exact"].items()}
        for row in get(f"{path}&exact=true")[rows]
    ]
    assert list(csv.DictReader(io.StringIO(response.text))) == expected


@keeping(8)
@games(25, largest=5)
def test_ranked_moves_and_reasons_are_those_of_the_hints(box, game, chance):
    asked = {"variant": game.id, "objective": chance.choice(["shut", "score"])}
    plain, player = box.table(**asked), Player(game, asked["objective"])
    full = box.table(**asked, ranked=True, explain=True)
    for row, bare in zip(full["positions"], plain["positions"], strict=True):
        tiles = both_rows(row, "open")
        throws = {game.key(dice): dice for dice in game.allowed_throws(tiles)} if tiles else {}
        fronts = row["ranked_moves"]
        backs = row.get("back_ranked_moves", {key: [()] * len(fronts[key]) for key in fronts})
        ranked = {key: player.ranked_moves(tiles, dice) for key, dice in throws.items()}
        assert {key: [*map(signed, fronts[key], backs[key])] for key in fronts} == {
            key: moves for key, moves in ranked.items() if moves
        }
        for key, dice in throws.items():
            hint = box.best_move(**at(game, tiles) | asked, dice=dice, explain=True)
            said = row["reasons"][key], row["reason_codes"][key]
            assert said == (hint["reason"], hint["reason_code"])
        assert row["reasons"].keys() == row["reason_codes"].keys() == throws.keys()
        assert bare.items() <= row.items()
        assert not bare.keys() & {"ranked_moves", "reasons"}
    assert box.evaluate(**full)["total_loss"] == 0


@pytest.mark.parametrize("option", ["ranked", "explain"])
def test_each_option_adds_only_its_own_field_and_has_a_limit(client, get, option):
    row = get(f"/variants/3-never-any-sum/table.json?{option}=true")["positions"][-1]
    assert ("ranked_moves" in row, "reasons" in row) == (option == "ranked", option == "explain")
    too_large = client.get(f"/variants/16-high_shut-any-sum-3d6/table.json?{option}=true")
    assert "up to 1,000,000" in refusal(too_large, 422)
    assert max(game.size for game in STORED) <= MAX_DETAILED_SIZE
    wide = client.get(f"/variants/9-any_time-max_two-sum-6d4-2rows/table.json?{option}=true")
    assert "and 250,000" in refusal(wide, 422)
    assert max(game.position_count * len(game.throws) for game in STORED) <= MAX_COACHED_CHOICES
