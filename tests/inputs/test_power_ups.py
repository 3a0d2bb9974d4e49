"""How power-ups are sent, and how each mistake names its cause."""

import pytest

import shutbox
from shutbox import CustomGame, QuestionError, UnanswerableError
from tests.support.helpers import refusal

LIFE = "open=all&power_ups=life"


@pytest.mark.parametrize(
    "query",
    [
        "power_ups=wild,life,life&held=wild,life",
        "power_ups=life&power_ups=wild&power_ups=life&held=life&held=wild",
        "variant=3-high_shut-any-sum-wild_life_life&held=life,wild",
        "variant=3-high_shut-any-sum&power_ups=life,life,wild&held=life,wild",
        "variant=3-high_shut-any-sum-life_life_wild&power_ups=wild,life,life&held=life,wild",
    ],
)
def test_any_order_is_read_and_the_tables_is_written(get, query):
    odds = get(f"/odds?board=3&open=all&{query}")
    assert (odds["variant"], odds["held"]) == (
        "3-high_shut-any-sum-life_life_wild",
        ["life", "wild"],
    )


def test_with_none_an_answer_is_that_of_the_plain_game(client, get):
    asked = "/best-move?open=1-5&roll=5&explain=true"
    assert get(f"{asked}&power_ups=none") == get(asked)
    assert not any(word in client.get(asked).text for word in ("held", "spends", '"keeps"'))
    spent = get(f"{asked}&power_ups=wild&held=none")
    assert spent["best"]["shut_probability"] == get(asked)["best"]["shut_probability"]


@pytest.mark.parametrize(
    ("path", "status", "parameter", "says"),
    [
        (f"/odds?{LIFE}", 422, "held", "held=life or held=all or held=none"),
        (f"/best-move?{LIFE}&roll=3", 422, "held", "Send the unspent"),
        (f"/contests/round?{LIFE}", 422, "held", "Send the unspent"),
        (f"/odds?{LIFE}&held=life,life", 422, "held", "life,life, but the game gives only life"),
        (f"/odds?{LIFE}&held=wild", 422, "held", "wild, but the game gives only life"),
        (f"/odds?{LIFE}&held=lives", 400, "held", "life, rethrow, nudge, wild"),
        ("/odds?open=all&held=none", 422, "held", "has no power-ups"),
        ("/odds?open=all&power_ups=all", 400, "power_ups", "life, rethrow, nudge, wild"),
        (f"/odds?{LIFE}{',life' * 6}", 400, "power_ups", "up to 6 power-ups, not 7"),
        (f"/odds?open=all&variant=classic-life{'_life' * 6}", 400, "variant", "Send an id"),
        (f"/odds?{LIFE}&variant=classic-wild", 422, "variant", "conflicts with power_ups=life"),
        (f"/odds?{LIFE}&variant=double_shutter", 422, "power_ups", "need one row"),
        (f"/odds?{LIFE},nudge&dice_set=3d6", 422, "power_ups", "A nudge takes two dice at most"),
        (f"/odds?{LIFE},rethrow,nudge,wild&board=12", 422, "power_ups", "fewer power-ups"),
        (f"/best-move?{LIFE},nudge&held=all&roll=8", 422, "dice", "nudge depends on the faces"),
        ("/legal-moves?open=all&roll=8&spends=life", 422, "spends", "has no power-ups"),
        (f"/legal-moves?{LIFE}&held=all&roll=8&spends=wild", 422, "spends", "No wild is held"),
        (f"/contests/long-game?{LIFE}&role=shutter", 422, "power_ups", "with the long game"),
        (f"/contests/race?{LIFE}&rivals=all", 422, "power_ups", "with a race"),
        ("/contests/duel?open=all&variant=classic-life", 422, "power_ups", "with a duel"),
        (f"/contests/high-rollers?{LIFE}", 400, "power_ups", "no such parameter here"),
        ("/odds?open=all&lives=1", 400, "lives", "power_ups=life"),
        ("/odds?open=all&rerolls=1", 400, "rerolls", "power_ups=rethrow"),
        ("/odds?open=all&rethrows=1", 400, "rethrows", "power_ups=rethrow"),
        ("/odds?open=all&powerups=life", 400, "powerups", "Did you mean power_ups?"),
    ],
)
def test_a_bad_parameter_names_its_cause(client, path, status, parameter, says):
    response = client.get(path)
    assert says in refusal(response, status)
    assert response.json["errors"][0]["parameter"] == parameter


@pytest.mark.parametrize(
    ("held", "tiles", "spends", "parameter", "says"),
    [
        ("life", [3], "wild", "spends", "No wild is held. The player holds life."),
        ("all", [], "life", "spends", "A life cannot give another throw here."),
        ("all", [], "wild", "spends", "A wild cannot give another throw here."),
        ("all", [3], "rethrow", "spends", "A re-throw cannot shut 3 here."),
        ("all", [1, 2], "wild", "spends", " or your wild on the 3 or your wild on the 2 "),
        ("all", [1], "nudge", "spends", "A nudge cannot shut 1 here."),
        ("all", [4], "wild", "spends", "shuts 4 with no wild, so leave spends out."),
        ("all", [3], None, "tiles", "Legal moves: 4 or 1, 3 or your re-throw or "),
        ("all", [], None, "tiles", "To use a power-up, send spends."),
        ("all", [5], "wild", "tiles", "Tile 5 is already shut."),
    ],
)
def test_an_illegal_step_names_its_cause(client, held, tiles, spends, parameter, says):
    start = {"power_ups": "life,rethrow,nudge,wild", "open": "1-4", "held": held}
    steps = [{"dice": [2, 2], "tiles": tiles, "spends": spends}]
    response = client.post("/review", json=start | {"steps": steps})
    assert says in refusal(response, 422)
    assert response.json["errors"][0]["parameter"] == f"steps[0].{parameter}"


def test_a_turn_cannot_end_while_a_life_is_held_and_a_life_is_spent_once(box):
    start, life = {"power_ups": "life", "open": [9], "held": "all"}, {"spends": "life"}
    stuck = {"roll": 2, "tiles": []}
    with pytest.raises(UnanswerableError, match=r"not over while a power-up .* moves: your life"):
        box.review(**start, steps=[stuck])
    with pytest.raises(UnanswerableError, match="Step 2: No life is held"):
        box.review(**start, steps=[stuck | life] * 2)
    assert box.review(**start, steps=[stuck | life, stuck])["final_score"] == 9


@pytest.mark.parametrize(
    ("policy", "says"),
    [
        ({"positions": [{"open": [1], "best_dice_count": 1}]}, "Send the unspent power-ups"),
        ({"positions": [{"open": [1], "held": [], "best_spends": {"2": "wild"}}]}, "No wild is"),
        ({"policy": lambda tiles, held, throw: [1]}, "Return the tiles and what is spent"),
        ({"policy": lambda tiles, held, throw: ([1], "joker")}, "not 'joker'"),
        ({"policy": lambda tiles, throw: None}, r"1,2,3 \(holding wild\).*TypeError"),
    ],
)
def test_a_bad_policy_names_its_cause(box, policy, says):
    with pytest.raises(QuestionError, match=says):
        box.evaluate(board=3, power_ups="wild", otherwise="fewest_tiles", **policy)


@pytest.mark.parametrize(
    ("members", "says"),
    [
        ({"lives": 3}, "power_ups=life"),
        ({"rerolls": 1}, "power_ups=rethrow"),
        ({"power_ups": ["life"]}, "Send power_ups beside the game"),
        ({"base": "classic-life"}, "Send any power_ups beside the game"),
    ],
)
def test_a_class_is_told_where_power_ups_go(box, members, says):
    with pytest.raises(UnanswerableError, match=says):
        box.odds(variant=type("Mine", (CustomGame,), {"start": [1, 2], **members}), open="all")


def test_a_game_whose_whole_name_it_is_comes_first(folder):
    class Going(CustomGame):
        start = (1, 2)

    class GoingWild(CustomGame):
        start = (1, 2, 3)

    box = shutbox.Tablebase(folder, games=[Going, GoingWild])
    assert box.odds(variant="going_wild", open="all").keys().isdisjoint({"held"})
    for name, tiles, held in [
        ("going_wild-life", (1, 2, 3), ("life",)),
        ("going-life", (1, 2), ("life",)),
    ]:
        odds = box.odds(variant=name, open="all", held="all")
        assert (odds["open"], odds["held"]) == (tiles, held)
    for power_ups in ("wild", "wild,wild"):  # whose id would lead to the other game
        with pytest.raises(UnanswerableError, match="going could be taken for going_wild"):
            box.odds(variant="going", power_ups=power_ups, open="all", held="all")


def test_a_batch_answers_as_single_hints_do_for_up_to_16_games(client, get):
    asked = {"open": [1], "held": "all", "roll": 2}
    queries = [
        asked | {"board": 1 + at % 4, "power_ups": ["life"] * (1 + at // 4)} for at in range(17)
    ]
    results = client.post("/best-moves", json={"queries": queries[:16]}).json["results"]
    assert results == [get("/best-move", **query) for query in queries[:16]]
    too_many = client.post("/best-moves", json={"queries": queries})
    assert "over 16 different games with power-ups" in refusal(too_many, 422)
