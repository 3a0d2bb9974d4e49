"""Custom games give the right figures, and go wherever a built-in game goes."""

import csv
import io
import pickle
import random
from dataclasses import asdict

import numpy as np
import pytest

import shutbox
from shutbox import CustomGame, UnanswerableError
from tests.plain import contests
from tests.plain.race import Race
from tests.plain.rules import mask
from tests.plain.scrambled import Scrambled
from tests.plain.shared_box import duellist
from tests.plain.turn import Player
from tests.support.helpers import as_json, check_turn, close, refusal
from tests.support.samples import games, random_position, random_standing
from tests.support.sweeps import keeping

SIX = [
    *("two_to_go", "three_to_go", "three_down"),
    *("against_all_odds", "even_stevens", "unlucky_seven"),
]


class CostlySeven(CustomGame):
    """An open 7
    costs 21."""

    def score(self, open):
        return sum(open) + 14 * (7 in open)


class SumOrDifference(CustomGame):
    def moves(self, open, dice):
        moves = [[sum(dice)]] + ([[dice[1] - dice[0]], dice] if len({*dice}) == 2 else [])
        return [move for move in moves if {*move} <= {*open}]


class SmallDice(CustomGame):
    base = "8-never-any-sum-2d4"
    start = range(1, 10)


@pytest.mark.parametrize(
    ("variant", "shut", "score"),
    [
        ("two_to_go", 0.047398613, 18.649708018),
        ("three_to_go", 0.048508152, 17.785746407),
        ("three_down", 0.015100806, 23.194186978),
        ("against_all_odds", 0.067667848, 12.223165295),
        ("even_stevens", 0.047114340, 14.677626315),
        ("unlucky_seven", 0.032445904, 25.025664345),
        (CostlySeven, 0.097613716, 12.872675025),
        (SumOrDifference, 0.024471108, 20.672231069),
        (SmallDice, 0, 23.489906788),
    ],
)
def test_the_figures_of_a_separate_solver(box, variant, shut, score):
    entry = box.variant(variant=variant)
    found = entry["best_shut_probability"], entry["lowest_expected_score"]
    assert found == pytest.approx((shut, score), abs=5e-10)


@pytest.mark.parametrize(
    ("variant", "first"), [("three_down", 0.499988502), ("unlucky_seven", 0.499245247)]
)
def test_every_seat_of_a_round_plays_the_game(get, variant, first):
    chances = get("/contests/round", variant=variant, open="all")["win_probabilities"]
    assert chances == pytest.approx([first, 1 - first], abs=5e-10)


def written_out(plain):
    """A class that takes nothing from its base but the dice."""

    class Written(CustomGame):
        base = f"1-never-any-count-{plain.dice_set}"
        start = plain.full

        def dice_counts(self, open):
            return plain.dice_counts(open)

        def moves(self, open, dice):
            return reversed(plain.legal_moves(open, dice) * 2)

        def score(self, open):
            return plain.score(open)

    return Written


@keeping(15)
@games(40, largest=7, where=lambda game: game.rows == 1 and game.most_dice <= 3)
def test_a_built_in_game_written_again_has_the_same_table(box, game, chance):
    aim = {"objective": chance.choice(["shut", "score"]), "exact": True}
    built_in, written = (box.table(variant=v, **aim) for v in (game.id, written_out(game)))
    if written["throws"] != built_in["throws"]:  # on this board, the faces turn out not to matter
        for row in built_in["positions"]:
            moves = row["best_moves"].items()
            row["best_moves"] = {str(sum(map(int, key.split(",")))): move for key, move in moves}
    assert written["positions"] == built_in["positions"]


def scrambled(seed, most_tiles):
    game = Scrambled(seed, most_tiles)
    game.id = written_out(game)  # which is what the helpers send as `variant`
    return game


@keeping(20)
@pytest.mark.parametrize("seed", range(40))
def test_a_random_game_against_the_plain_solver(box, seed):
    game, objective = scrambled(seed, 5), ["shut", "score"][seed % 2]
    player, table = (
        Player(game, objective),
        box.table(variant=game.id, objective=objective, exact=True),
    )
    assert (table["start"], table["board"]) == (game.full, game.full[-1])
    for tiles, row in zip(sorted(game.positions(), key=mask), table["positions"], strict=True):
        counts = game.dice_counts(tiles) if tiles else []
        best = {game.key(d): player.best_move(tiles, d) for n in counts for d, _ in game.throws(n)}
        assert (row["open"], row["dice_counts"]) == (tiles, tuple(counts))
        assert (row["exact"], row["best_dice_count"]) == player.solve(tiles)
        assert row["best_moves"] == {key: move for key, move in best.items() if move}
    graded = box.evaluate(**table | {"variant": game.id})
    assert graded["total_loss"] == 0
    thumb = box.evaluate(variant=game.id, objective=objective, otherwise="most_tiles")
    listed = box.strategies(variant=game.id, open="all")["strategies"][-1]
    assert (listed["name"], listed["expected_score"]) == ("most_tiles", thumb["expected_score"])
    bot = box.bot(variant=game.id, open="all", objective=objective, skill=100)
    assert bot["expected_score"] == close(graded["expected_score"])


@keeping(6)
@pytest.mark.parametrize("seed", range(24))
def test_contests_in_a_random_game_against_the_plain_solver(box, seed):
    game, chance = scrambled(seed, 3), random.Random(seed)
    standing = random_standing(chance, game)

    def asker(route, **terms):
        return lambda tiles, **more: getattr(box, route)(
            variant=game.id, open=tiles, **terms, **more
        )

    ask = asker(standing.route, **asdict(standing))
    mover = contests.present_turn(game, standing, ask(game.full)["basis"])
    check_turn(ask, mover, game.positions())
    check_turn(asker("duel"), duellist(game), game.positions())
    for players, basis in [(2, "optimal"), (3, "steady")]:
        stuck = chance.choice(["misses", "out"])
        rivals = tuple(random_position(chance, game) for _ in range(players - 1))
        mover = Race(game, stuck, basis).mover(rivals)
        check_turn(asker("race", stuck=stuck, rivals=rivals), mover, game.positions())


@pytest.mark.parametrize(
    "position",
    [
        {"open": "all"},
        {"shut": "none"},
        {"shut": "1-3"},
        {"mask": 504},
        {"open": [0] * 3 + [1] * 6},
    ],
)
def test_all_the_tiles_are_those_of_the_start(box, position):
    assert box.odds(variant="three_down", **position)["open"] == (4, 5, 6, 7, 8, 9)


def test_so_are_a_reviews_start_and_a_rivals_row(box):
    game, stuck = {"variant": "three_down"}, {"steps": [{"roll": 2, "tiles": []}]}
    assert box.review(**game, steps=[])["open"] == (4, 5, 6, 7, 8, 9)
    turns = box.contest_review(**game, contest="round", turns=[stuck] * 2)["turns"]
    assert [turn["final_score"] for turn in turns] == [39, 39]
    assert box.race(**game, open=[9], rivals="all") == box.race(**game, open=[9], rivals="4-9")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/odds?open=3,4", "Tile 3 is never open in three_down"),
        ("/odds?mask=511", "Tile 1 is never open"),
        ("/odds?open=10", "no tile 10 on this game's board of 9"),
        ("/odds?open=all&moves=thai", "three_down conflicts with moves=thai"),
        ("/contests/race?open=all&rivals=1-9", "Tile 1 is never open"),
        ("/contests/long-game?open=all", "long game cannot go with three_down"),
    ],
)
def test_what_the_game_rules_out_is_a_422(client, address, cause):
    assert cause in refusal(client.get(f"{address}&variant=three_down"), 422)


def test_a_contest_refuses_scores_that_it_cannot_add_up(box):
    class Dear(CustomGame):
        def score(self, open):
            return 1000 * sum(open)

    with pytest.raises(UnanswerableError, match="up to 300, and dear can score 45000"):
        box.match(variant=Dear, open="all", totals=[0, 0], rounds_left=2)
    dear, usual = box.round(variant=Dear, open="all"), box.round(open="all")
    assert dear["win_probabilities"] == close(usual["win_probabilities"])


def test_the_faces_are_needed_only_if_they_matter(box):
    assert box.best_move(variant="unlucky_seven", open="all", roll=7)["turn_over"]
    with pytest.raises(UnanswerableError, match="sum_or_difference depends on the faces"):
        box.best_move(variant=SumOrDifference, open="all", roll=7)


def test_tiles_that_the_dice_cannot_reach_can_still_be_named(box):
    assert box.best_move(variant=SmallDice, board=9, open=[8, 9], roll=8)["best"]["leaves"] == (9,)


def test_they_are_listed_last_and_each_has_its_own_words(get):
    usual, listed = get("/games", custom="false")["games"], get("/games")["games"]
    assert listed[: len(usual)] == usual
    assert [(game["name"], game["id"]) for game in listed[len(usual) :]] == [
        *zip(SIX, SIX, strict=True)
    ]
    classic, unlucky = usual[0]["rules"], listed[-1]["rules"]
    assert [rule for rule in classic if unlucky[rule] != classic[rule]] == ["moves"]


@pytest.mark.parametrize("name", SIX)
def test_the_downloads_agree_and_can_be_sent_back(client, get, name):
    table = get(f"/variants/{name}/table.json")
    masks = [mask(row["open"]) for row in table["positions"]]
    assert masks == [each for each in range(512) if not each & ~mask(table["start"])]
    arrays = np.load(io.BytesIO(client.get(f"/variants/{name}/table.npz").data))
    assert (arrays["mask"].tolist(), arrays["start"]) == (masks, masks[-1])
    rows = [*csv.DictReader(io.StringIO(client.get(f"/variants/{name}/table.csv").text))]
    for policy in (table, {"variant": name, "positions": rows}):
        assert client.post("/evaluate", json=policy).json["total_loss"] == 0
    assert "starts with" in refusal(client.post("/evaluate", json=table | {"start": [4]}), 422)


def test_a_tablebase_knows_its_own_games_by_name(box, folder):
    own = pickle.loads(pickle.dumps(shutbox.Tablebase(folder, games=[CostlySeven])))
    by_name = own.best_moves([{"variant": "Costly Seven", "open": "all", "roll": 7}])
    assert as_json(by_name) == as_json([box.best_move(variant=CostlySeven, open="all", roll=7)])
    assert own.games(custom=True)["games"][-1]["rules"]["scoring"] == "An open 7 costs 21."
    with pytest.raises(shutbox.InvalidError):
        box.odds(variant="costly_seven", open="all")


def test_a_class_never_meets_the_solutions_of_another_with_its_name(box):
    def chances(name, barred):
        def moves(self, open, dice):
            return [] if sum(dice) == barred else CustomGame.moves(self, open, dice)

        game = {"variant": type(name, (CustomGame,), {"moves": moves}), "open": "all"}
        return box.odds(**game)["shut_probability"], box.round(**game)["win_probability"]

    assert chances("Classic", 7) == close((0.032445903626, 0.499245247492))
    assert chances("Classic", 6) != close(chances("Classic", 7))
    assert chances("9-high_shut-any-sum", 7) == chances("Other", 7)


def test_operations_do_not_lift_the_limit_on_tiles(client):
    detail = refusal(client.get("/odds?open=all&variant=classroom&board=13"), 400)
    assert "1 to 12" in detail
    assert "what the dice add up to, whatever the operations" in detail
