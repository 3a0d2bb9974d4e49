"""Figures from elsewhere, over HTTP. Each holds to the digits that its source shows."""

from fractions import Fraction

import pytest

JOKER = "9-low_total-any-sum"  # The Joker House, "Shut the Box online with two dice"


def percent(chance, digits=2):
    return round(100 * chance, digits)


@pytest.mark.parametrize(
    ("board", "one_die", "shut", "score"),
    [
        (9, "low_total", 9.76, 11.02),
        (9, "high_shut", 9.76, 11.01),
        (9, "never", 7.14, 11.16),
        (10, "low_total", 5.38, 16.58),
        (10, "never", 4.04, 16.65),
        (12, "low_total", 0.47, 35.08),  # printed as 0.48, which is 0.474991 rounded twice
        (12, "never", 0.36, 35.08),
    ],
)
def test_joker_house_variants(get, board, one_die, shut, score):
    entry = get(f"/variants/{board}-{one_die}-any-sum")
    assert percent(entry["best_shut_probability"]) == shut
    assert round(entry["lowest_expected_score"], 2) == score


def test_joker_house_first_rolls(get):
    hints = [get("/best-move", variant=JOKER, open="all", roll=roll) for roll in range(2, 13)]
    assert [len(hint["moves"]) for hint in hints] == [1, 2, 2, 3, 4, 5, 6, 8, 9, 10, 12]
    best = [[tile] for tile in range(2, 10)] + [[1, 9], [2, 9], [3, 9]]
    assert [hint["best"]["tiles"] for hint in hints] == best
    after = [5.71, 6.62, 7.39, 8.32, 9.00, 9.82, 11.88, 14.50, 8.69, 9.47, 10.74]
    assert [percent(hint["best"]["shut_probability"]) for hint in hints] == after


@pytest.mark.parametrize(("tiles", "left"), [([2, 3, 4], 2.56), ([1, 2, 3], 1.51)])
def test_joker_house_bad_openings(get, tiles, left):
    moves = get("/best-move", variant=JOKER, open="all", roll=sum(tiles))["moves"]
    assert [percent(move["shut_probability"]) for move in moves if move["tiles"] == tiles] == [left]


@pytest.mark.parametrize(("tiles", "chances"), [("1,2,3", [33.33, 18.98]), ("1,2", [22.22, 6.02])])
def test_joker_house_one_die_against_two(get, tiles, chances):
    throws = get("/odds", variant=JOKER, open=tiles)["throws"]
    assert [percent(throw["shut_probability"]) for throw in throws] == chances


def test_joker_house_final_scores(get):
    rows = get("/score-distribution", variant=JOKER, open="all", objective="score")["distribution"]
    chance = {row["score"]: row["probability"] for row in rows}
    bands = [(0, 0), (1, 5), (6, 10), (11, 15), (16, 20), (21, 30), (31, 45)]
    shares = [percent(sum(chance[s] for s in chance if low <= s <= high)) for low, high in bands]
    assert shares == [9.72, 16.94, 24.97, 21.98, 14.47, 10.22, 1.70]
    assert sorted(chance, key=chance.get, reverse=True)[:4] == [0, 9, 8, 10]
    assert percent(chance[9], 1) == 5.9
    assert 45 not in chance


@pytest.mark.parametrize(
    ("name", "shut", "score"),
    [
        ("fewest_tiles", 9.56, 11.19),
        ("highest_tile", 9.48, 11.24),
        ("lowest_tiles", 1.13, 24.15),
        ("most_tiles", 1.10, 24.22),
    ],
)
def test_joker_house_rules_of_thumb(get, name, shut, score):
    listed = {s["name"]: s for s in get("/strategies", variant=JOKER, open="all")["strategies"]}
    for figures in (
        listed[name],
        get("/score-distribution", variant=JOKER, open="all", strategy=name),
    ):
        assert percent(figures["shut_probability"]) == shut
        assert round(figures["expected_score"], 2) == score


@pytest.mark.parametrize(
    ("path", "field", "figure"),
    [
        ("/odds?variant=12-low_total-any-sum", "shut_probability", "0.00474991"),
        # Durango Bill, durangobill.com
        ("/odds?variant=9-low_total_forced-max_two-sum", "shut_probability", "0.074194"),
        # The Riddler of 13 April 2018, solved at hectorpefo.github.io
        ("/odds?variant=9-high_shut-any-sum", "shut_probability", "0.0976137161704"),
        # pdx-cs-ai/shut-the-box
        ("/odds?variant=9-never-any-digital&objective=score", "expected_score", "14762.173878247"),
        # Yale CPSC 474, and BuweiChen/ShutTheBox-solver
        ("/contests/round?one_die=low_total_forced", "win_probability", "0.502810354"),
        ("/contests/round?one_die=low_total_forced&scores=8", "win_probability", "0.381212375"),
        # cananian.livejournal.com
        (
            "/contests/round?variant=9-low_total_forced-any-digital&shut_box=wins_double",
            "expected_winnings",
            "-0.025",
        ),
        # danthemanhathaway.com
        ("/odds?variant=double_shutter&back_open=all&objective=score", "expected_score", "19.427"),
        # heathhenley's gist of 2021-11-01, which simulates random play
        ("/bot?variant=12-never-any-sum&skill=0", "expected_score", "49.7"),
    ],
)
def test_other_sources(get, path, field, figure):
    digits = len(figure.partition(".")[2])
    assert f"{get(f'{path}&open=all')[field]:.{digits}f}" == figure


def test_unary_plus_best_and_worst_chances(get):
    """UnaryPlus/shut-the-box-strategy"""
    best = get("/odds?open=all&exact=true")
    worst = get("/odds?open=all&exact=true&one_die=low_total_forced&payouts=0:-1")
    assert best["exact"]["shut_probability"] == "956177159/9795520512"
    assert worst["exact"]["shut_probability"] == "623306755/58773123072"


def test_andy327_close_call(get):
    moves = get("/best-move", one_die="never", open="1-5", roll=7)["moves"][:2]
    ranked = [(move["tiles"], round(move["shut_probability"], 9)) for move in moves]
    assert ranked == [([3, 4], 0.158950617), ([2, 5], 0.158179012)]


@pytest.mark.parametrize(
    ("variant", "field", "figure"),
    [
        ("9-high_shut-any-sum", "best_shut_probability", "956177159/9795520512"),
        ("9-high_shut-any-sum", "lowest_expected_score", "431363714383/39182082048"),
        ("9-high_shut_forced-any-sum", "best_shut_probability", "2840041/38263752"),
        ("12-high_shut-any-sum", "best_shut_probability", "60300072913/12694994583552"),
        ("9-high_shut-match_dice-sum", "best_shut_probability", "879501581/132239526912"),
        ("9-never-thai-sum", "best_shut_probability", "14103327415/176319369216"),
    ],
)
def test_fractions_from_a_separate_solver(get, variant, field, figure):
    entry = get(f"/variants/{variant}?exact=true")
    assert entry["exact"][field] == figure
    assert entry[field] == float(Fraction(figure))


@pytest.mark.parametrize(
    ("contest", "basis", "figure"),
    [
        ("round?players=2", "optimal", 0.501489776),
        ("round?players=3", "optimal", 0.339416869),
        ("round?players=4", "optimal", 0.260488433),
        ("round?shut_box=scores_zero", "optimal", 0.496755672),
        ("round?shut_box=wins_double", "optimal", 0.014177034),
        ("match?totals=0,0&rounds_left=5", "optimal", 0.498641130),
        ("match?totals=0,0,0&rounds_left=5", "steady", 0.333348253),
        ("knockout?totals=0,0", "optimal", 0.402205740),
        ("knockout?totals=0,0&out=passes", "optimal", 0.403256125),
        ("knockout?totals=0,0,0", "steady", 0.250181260),
        ("long-game?role=shutter", "optimal", 0.536631152),
        ("series?wins=0,0&wins_needed=1", "optimal", 0.501541413),
        ("series?wins=0,0&wins_needed=3", "optimal", 0.502890132),
        ("race?rivals=all", "optimal", 0.529140402),
        ("race?rivals=all&stuck=out", "optimal", 0.501143804),
        ("race?rivals=all&board=10", "optimal", 0.522416021),
        ("race?rivals=all&board=10&stuck=out", "optimal", 0.500278825),
        ("duel?board=9", "optimal", 0.504491774),
        ("duel?variant=double_shutter&back_open=all", "optimal", 0.519972746),
        ("high-rollers?players=2", "optimal", 0.521255152),
        ("high-rollers?question_probability=0.6", "optimal", 0.612012186),
        ("high-rollers?players=1", "optimal", 0.160662886),
    ],
)
def test_contests_from_a_separate_solver(get, contest, basis, figure):
    answer = get(f"/contests/{contest}&open=all")
    assert answer["basis"] == basis
    assert round(answer.get("expected_winnings", answer["win_probability"]), 9) == figure


@pytest.mark.parametrize(
    ("rules", "shut", "score"),
    [
        ("variant=double_shutter&back_open=all", 0.076663185, 19.427223612),
        ("variant=twenty_twelve", 0.042674846, 19.854036463),
        ("variant=classroom", 0.336860852, 7.185601316),
        ("operations=add,subtract", 0.144811561, 9.280962084),
        ("moves=either_or_both", 0.088750996, 13.622948163),
        ("board=12&one_die=low_total&one_die_limit=5", 0.004612214, 35.077568236),
        ("one_die=low_total&one_die_limit=1", 0.076246067, 11.153040173),
        ("board=15&dice_set=3d6", 0.022450229, 33.463424485),
        ("board=16&dice_set=3d6", 0.006819367, 46.474343056),
    ],
)
def test_house_rules_from_a_separate_solver(get, rules, shut, score):
    assert round(get(f"/odds?{rules}&open=all")["shut_probability"], 9) == shut
    assert round(get(f"/odds?{rules}&open=all&objective=score")["expected_score"], 9) == score


@pytest.mark.parametrize(
    ("path", "field", "figure"),
    [
        ("/odds?payouts=0:10,1-4:2", "expected_payout", 1.241974265),
        ("/odds?payouts=0:7,1-4:2", "expected_payout", 0.951475237),
        ("/bot?skill=0&one_die=never", "shut_probability", 0.020393496),
        ("/bot?skill=0&one_die=never", "expected_score", 20.418812228),
        ("/bot?skill=50", "shut_probability", 0.041642968),
        ("/bot?skill=50", "expected_score", 16.826759724),
    ],
)
def test_payouts_and_bots_from_a_separate_solver(get, path, field, figure):
    assert round(get(f"{path}&open=all")[field], 9) == figure


def test_a_rule_of_thumb_graded_by_a_separate_solver(client):
    graded = client.post("/evaluate", json={"otherwise": "fewest_tiles"}).json
    assert round(graded["total_loss"], 9) == 0.001981971
