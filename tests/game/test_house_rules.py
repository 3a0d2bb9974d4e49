"""Naming, refusing and paying for games. test_against_plain_solver.py checks their figures."""

from fractions import Fraction
from urllib.parse import quote

import pytest

import shutbox
from tests.plain.rules import OPERATIONS, Game, back, front
from tests.plain.turn import Player
from tests.support.helpers import at, both_rows, refusal
from tests.support.samples import games, random_position

NAMED = {
    "classic": Game(),
    "full_house": Game(12),
    "thai": Game(9, "never", "thai"),
    "double_shutter": Game(9, "low_total", "any", "front_double", rows=2),
    "twenty_twelve": Game(12, dice_set="1d20"),
    "classroom": Game(12, operations=OPERATIONS),
}


def test_the_named_games_are_listed_as_their_own_routes_give_them(get):
    listed = {entry.pop("name"): entry for entry in get("/games?exact=true&custom=false")["games"]}
    assert {name: entry["id"] for name, entry in listed.items()} == {
        name: game.id for name, game in NAMED.items()
    }
    for name, entry in listed.items():
        assert entry.items() <= get(f"/variants/{name}?exact=true").items()


@games(30, largest=5)
def test_an_id_gives_back_its_rules_and_their_figures(get, game, chance):
    entry = get(f"/variants/{game.id}?exact=true")
    assert entry["id"] == quote(game.id, safe="")
    rules = {name: entry[name] for name in Game._fields}
    assert Game(**rules | {"operations": tuple(entry["operations"])}).id == game.id
    assert {name: Fraction(figure) for name, figure in entry["exact"].items()} == {
        "best_shut_probability": Player(game).figures(game.full)["shut_probability"],
        "lowest_expected_score": Player(game, "score").figures(game.full)["expected_score"],
    }


@pytest.mark.parametrize(
    ("rules", "variant"),
    [
        ("dice_set=2d6&one_die_limit=6&operations=add&rows=1", "9-high_shut-any-sum"),
        ("one_die=never&one_die_limit=3", "9-never-any-sum"),
        ("one_die=any_time&one_die_limit=3", "9-any_time-any-sum"),
        ("dice_set=2D8&one_die_limit=8", "9-high_shut-any-sum-2d8"),
        ("operations=Subtract,+add", "9-high_shut-any-sum-add_subtract"),
        ("variant=Twenty-Twelve&board=12&dice_set=1d20", "12-high_shut-any-sum-1d20"),
    ],
)
def test_a_game_has_one_id_however_it_is_asked_for(get, rules, variant):
    assert get(f"/odds?open=1&{rules}")["variant"] == variant


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("dice_set=3d6&moves=thai", "dice_set moves"),
        ("dice_set=3d6&moves=either_or_both", "dice_set moves"),
        ("dice_set=3d6&operations=subtract", "dice_set operations"),
        ("operations=add,divide&moves=match_dice", "operations moves"),
        ("dice_set=3d6&board=13&scoring=digital", "scoring board"),
        ("scoring=front_double", "scoring rows"),
        ("rows=2&back_open=all&scoring=digital", "scoring rows"),
        ("rows=2&back_open=all&board=11", "board rows"),
        ("rows=2&back_open=all&moves=thai", "moves rows"),
        ("back_open=all", "back_open rows"),
        ("rows=2&board=3", "back_open"),
        ("rows=2&board=3&back_open=1,2", "back_open"),  # front tile 1 stands before back tile 3
        ("rows=2&board=3&back_open=all&back_mask=7", "back_open back_mask"),
        ("variant=classic&dice_set=3d6", "variant dice_set"),
        ("variant=classroom&operations=add", "variant operations"),
        ("operations=add,multiply", "dice"),
        ("payouts=0-3:1,3-5:2", "payouts"),
        ("payouts=4-1:2", "payouts backwards"),
        ("payouts=0:1&objective=score", "payouts objective"),
        ("payouts=0:1&target=3", "payouts target"),
        ("objective=payout", "payouts"),
        ("board=16&dice_set=2d20&operations=add,subtract,multiply,divide", "30,000"),
    ],
)
def test_what_has_no_meaning_is_refused_with_both_parts(client, query, parts):
    detail = refusal(client.get(f"/best-move?open=1&roll=7&{query}"), 422)
    assert all(part in detail for part in parts.split()), detail


@pytest.mark.parametrize(
    ("query", "parameter"),
    [
        *((f"dice_set={dice}", "dice_set") for dice in ("7d6", "0d6", "2d1", "2d21", "26", "2d")),
        ("dice_set=3d6&board=19", "board"),
        ("dice_set=6d6&board=25", "board"),
        ("dice_set=2d4", "board"),
        ("dice_set=2d8&dice=9,1", "dice"),
        ("dice_set=1d20&dice=1,2", "dice"),
        ("dice_set=3d6&roll=19", "roll"),
        ("one_die_limit=0", "one_die_limit"),
        ("operations=power", "operations"),
        ("operations=", "operations"),
        ("rows=3", "rows"),
        ("variant=9-high_shut-any-sum-7d6", "variant"),
        *(
            (f"payouts={payouts}", "payouts")
            for payouts in (
                "",
                "0",
                "0:",
                "0:x",
                "0:1.0000001",
                "0:nan",
                "-1:2",
                "0:1,000",
            )
        ),
        (f"payouts={','.join(f'{score}:1' for score in range(201))}", "payouts"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_out_of_range_is_refused_by_name(client, query, parameter):
    response = client.get(f"/bot?open=1&skill=100&{query}")
    refusal(response, 400)
    assert [error["parameter"] for error in response.json["errors"]] == [parameter]


@pytest.mark.parametrize(
    "path", ["/variants?dice_set=3d6", "/variants/classic/table.json?payouts=0:1"]
)
def test_the_list_of_variants_and_the_downloads_take_no_more(client, path):
    refusal(client.get(path), 400)


def test_the_moves_of_the_new_rules(get):
    def moves(query):
        return [move["tiles"] for move in get(f"/legal-moves?open=all&{query}")["moves"]]

    assert moves("dice=5,2&moves=either_or_both") == [[7], [5], [2], [2, 5]]
    assert set(map(sum, moves("dice=5,4&operations=add,multiply"))) == {9, 20}
    assert moves("dice=4,4&operations=subtract") == moves("dice=5,2&operations=divide") == []


@games(10, largest=8, where=lambda game: game.rows == 2)
def test_selected_tiles_of_both_rows_narrow_the_moves(box, game, chance):
    tiles = random_position(chance, game)
    for dice in game.allowed_throws(tiles):
        tile = (chance.choice(tiles),)
        selected = {"selected": front(tile), "back_selected": back(tile)}
        moves = box.legal_moves(**at(game, tiles), dice=dice, **selected)["moves"]
        assert [*map(both_rows, moves)] == [
            m for m in game.legal_moves(tiles, dice) if tile[0] in m
        ]


def test_a_prize_for_a_shut_box_plays_as_the_shut_objective(box):
    for mask in range(1, 512):
        paid = box.odds(mask=mask, payouts="0:1", exact=True)
        shut = box.odds(mask=mask, exact=True)
        assert paid["exact"] == shut["exact"] | {
            "expected_payout": shut["exact"]["shut_probability"]
        }
        assert choices(paid) == choices(shut)


def choices(odds):
    rolls = [roll for throw in odds["throws"] for roll in throw["rolls"]]
    return odds["best_dice_count"], [both_rows(roll["best"]) for roll in rolls]


@pytest.mark.parametrize(
    "payouts",
    [
        "1-4:2,0:0.1",
        " 0 : 0.100000 , 1..4 : +2 ",
        "0:0.1,1:2,2-3:2,4:2,46-99:1000",
        {"0": 0.1, "1-4": 2},
        {0: "0.1", "1-4": 2.0},
    ],
    ids=str,
)
def test_prizes_are_read_exactly_however_they_are_written(box, payouts):
    odds = box.odds(open=[1], one_die="high_shut_forced", payouts=payouts, exact=True)
    assert odds["objective"] == "payout"
    assert odds["exact"]["expected_payout"] == Fraction(1, 60) + Fraction(10, 6)


def test_two_hundred_prizes_fit_in_a_query(get):
    payouts = ",".join(f"{score}:-{score}" for score in range(200))
    paid, lowest = get("/odds", open="all", payouts=payouts), get("/odds?open=all&objective=score")
    assert paid["expected_payout"] == -lowest["expected_score"]


@games(10, largest=6)
def test_payouts_may_be_a_function_of_the_open_tiles(box, game, chance):
    tiles = random_position(chance, game)
    for _ in range(2):  # a second function must not get the first one's answers
        prizes = {left: Fraction(chance.randint(-9, 9), 4) for left in game.positions()}

        def paid(*rows, prizes=prizes):
            return prizes[both_rows(dict(zip(("tiles", "back_tiles"), rows, strict=False)))]

        odds = box.odds(**at(game, tiles), payouts=paid, exact=True)
        player = Player(game, "payout", payouts=prizes.get)
        assert (odds["exact"], odds["best_dice_count"]) == player.solve(tiles)


@pytest.mark.parametrize("prize", [None, "much", float("nan"), float("inf")])
def test_a_function_must_pay_a_number(box, prize):
    with pytest.raises(shutbox.QuestionError, match="payouts"):
        box.odds(board=3, open="all", payouts=lambda _: prize)
