"""The contests in which players take whole turns."""

from dataclasses import asdict
from functools import cache, partial
from urllib.parse import parse_qsl

import pytest

from shutbox import questions
from shutbox.contests.round import Round as RoundStanding
from shutbox.engine.library import Library
from shutbox.game.catalogue import NAMED, VARIANTS
from shutbox.game.custom import roster
from shutbox.game.custom.tabulated import Tabulated
from tests.plain import contests, turn
from tests.plain.rules import Game
from tests.plain.standings import Knockout, Match, Round, Series, with_winnings
from tests.support.helpers import at, check_turn, close, named, refusal
from tests.support.samples import games, random_position, random_standing
from tests.support.sweeps import exhaustive, keeping


def asker(box, game, standing, basis):
    def ask(tiles, **more):
        route = getattr(box, standing.route)
        answer = route(**at(game, tiles), **asdict(standing), basis=basis, **more)
        assert (answer["basis"], answer["seat"]) == (basis, standing.seat)
        return answer

    return ask


@keeping(12)
@pytest.mark.parametrize(
    ("game", "standing", "basis"),
    [
        (Game(9, "never", "max_two", "count"), Round(2, (), "wins_double"), "optimal"),
        (Game(6, "low_total", "match_dice", "digital"), Round(8, (15, 15, *[123] * 5)), "optimal"),
        (Game(), Match((10**6, 0), 2, rounds_left=1, shut_box="wins"), "optimal"),
        (Game(4), Round(4), "steady"),
        (Game(4), Round(5, (3, 3), "scores_zero", "earlier_seat"), "steady"),
        (Game(3), Round(4, (2,), "wins_double", "earlier_seat"), "steady"),
        (Game(4), Series((0, 1), 3), "optimal"),
        (Game(3, "any_time", "thai"), Series((0, 0), 2, (), "scores_zero"), "optimal"),
        (Game(4, "any_time", "thai", "digital"), Round(5, (12, 12), "wins_double"), "steady"),
        (Game(2), Round(12, (1, 0, 3, 0, 2, 0), "scores_zero"), "steady"),
        (Game(4), Match((3, 0, 5), 2, rounds_left=2), "steady"),
        (Game(3), Match((0, 900, 2), 3, rounds_left=3, shut_box="wins"), "steady"),
        (Game(3, "never", "any", "count"), Match((0, 1, 0), 1, until=4), "steady"),
        (Game(3), Match((2, 5, 1), 2, until=7, shut_box="wins"), "steady"),
        (Game(3), Match((8, 5, 6), 2, until=7), "steady"),
        (Game(3), Match((500, 5, 6), 2, until=7), "steady"),
        (Game(3), Match((500, 5, 6), 2, until=7, shut_box="wins"), "steady"),
        (Game(2, "any_time", "thai", "count"), Match((0, 9), 2, until=24), "steady"),  # many rounds
        (Game(2, "any_time", "thai", "count"), Match((0, 66), 2, until=70), "steady"),
        (Game(4), Knockout((0, 3, 1), 2, limit=7), "steady"),
        (Game(3, "any_time", "thai", "count"), Knockout((1, 9, 0, 2), 3, 3, "passes"), "steady"),
        (Game(4), Series((0, 1), 3), "steady"),
        (Game(3, "never"), Series((1, 0, 1), 2, (0,), "scores_zero"), "steady"),
        (Game(2), Series((1, 0, 1, 1, 0, 1), 2, (3, 1)), "steady"),
        (Game(1, "never"), Series((2, 0), 3), "steady"),  # every round is a tie
        (Game(1, dice_set="3d2", one_die="never"), Match((0, 0), 1, until=5), "steady"),
        (Game(2, "any_time", "thai", dice_set="2d2"), Knockout((0, 1), 2, limit=4), "steady"),
    ],
    ids=named,
)
def test_against_the_plain_solver(box, game, standing, basis):
    mover = contests.present_turn(game, standing, basis)
    check_turn(asker(box, game, standing, basis), mover, game.positions())


@pytest.mark.parametrize(
    ("game", "standing"),
    [
        (Game(), Round(2)),
        (Game(9, "any_time", "thai", "count"), Round(2, (), "scores_zero")),
        (Game(), Round(6)),
        (Game(), Knockout((42, 41), 2)),
        (Game(), Round(4, (7, 7))),
        (Game(9, "never"), Round(6, (0, 9, 0, 0), "scores_zero")),
        (Game(9, "low_total"), Round(4, (), "scores_zero")),
        (Game(), Match((20, 14), 1, rounds_left=1)),
        (Game(9, "low_total_forced"), Match((2, 0), 1, rounds_left=9)),
        (Game(), Match((0, 3), 2, rounds_left=3, shut_box="wins")),
        (Game(9, "low_total_forced"), Knockout((0, 0))),
        (Game(), Knockout((3, 30, 14), 1, limit=25, out="passes")),
        (Game(), Series((0, 0), 3)),
        (Game(), Series((9, 2), 10, (8,))),
        (Game(9, "never", "thai", "count"), Series((1, 0), 2, (), "scores_zero")),
        (Game(9, dice_set="3d4"), Round(2)),
        (Game(9, "low_total", operations=("subtract", "multiply")), Series((0, 1), 2)),
    ],
    ids=named,
)
def test_an_optimal_turn_follows_from_the_standings_after_it(box, game, standing):
    """Many turns ahead is too slow in plain Python, so this checks one step of the induction."""

    @cache
    def value_of(following):
        return with_winnings(asker(box, game, following, "optimal")(game.full)["win_probabilities"])

    mover = contests.mover_in(game, standing, value_of)
    check_turn(asker(box, game, standing, "optimal"), mover, game.positions())


@keeping(16)
@games(50, largest=4, where=lambda game: game.scoring != "digital")
def test_house_rules_and_distributions_in_any_contest(box, game, chance):
    standing = random_standing(chance, game)
    basis = chance.choice(["optimal", "steady"]) if standing.route == "round" else "steady"
    ask, mover = asker(box, game, standing, basis), contests.present_turn(game, standing, basis)
    check_turn(ask, mover, game.positions())

    tiles = random_position(chance, game)
    rows = ask(tiles, distribution=True)["distribution"]
    finals = {score: float(p) for score, p in turn.distribution(mover, tiles).items()}
    assert {row["score"]: row["probability"] for row in rows} == close(finals)
    assert rows[-1]["cumulative"] == close(1)


@pytest.mark.parametrize("ties", ["split", "earlier_seat"])
@pytest.mark.parametrize("shut_box", ["wins", "scores_zero", "wins_double"])
@keeping(1)
@pytest.mark.parametrize(
    ("game", "players", "scores"),
    [
        (Game(4, "any_time", "thai"), 3, ()),
        (Game(4, "any_time", scoring="count", dice_set="2d3"), 5, ()),
        (Game(3, "any_time", scoring="count", dice_set="2d2"), 8, (2, 2)),
        (Game(2, "any_time", scoring="count", dice_set="2d3"), 8, ()),
    ],
    ids=named,
)
def test_small_rounds_of_perfect_players(box, game, players, scores, shut_box, ties):
    standing = Round(players, scores, shut_box, ties)
    mover = contests.present_turn(game, standing, "optimal")
    check_turn(asker(box, game, standing, "optimal"), mover, game.positions())


@pytest.mark.parametrize(
    ("query", "chances"),
    [
        ("ties=earlier_seat", [0.517731161, 0.482268839]),
        (
            "players=4&moves=max_two&shut_box=scores_zero",
            [0.247245393, 0.248541597, 0.250509232, 0.253703779],
        ),
    ],
)
def test_figures_from_a_separate_solver(get, query, chances):
    answer = get(f"/contests/round?open=all&{query}")
    assert answer["win_probabilities"] == pytest.approx(chances, abs=5e-10)


def test_the_limit_on_work_admits_the_rounds_that_it_promises():
    promised = {9: 12, 10: 4, 12: 4}
    seats = {g: promised.get(g.board) for g in VARIANTS if g.scoring != "digital"}
    named_games = [*NAMED.values(), *map(Tabulated.of, roster.USUAL.values())]
    for game, players in [*seats.items(), *((game, 2) for game in named_games)]:
        assert not players or RoundStanding(game, 1, players - 1, (), "wins").basis == "optimal"


@pytest.mark.parametrize(
    "query",
    [
        "round?players=6&board=10&shut_box=wins_double",
        "knockout?totals=0,1&limit=50",
        "match?totals=0,9&rounds_left=11&shut_box=wins",
    ],
)
def test_a_table_file_changes_neither_the_basis_nor_the_figures(get, query):
    route, _, terms = query.partition("?")
    question = getattr(questions, route.upper())
    stored = get(f"/contests/{query}&open=all")
    solved = question.ask(Library(), dict(parse_qsl(terms), open="all"))
    assert solved["basis"] == stored["basis"] == "optimal"
    assert solved["win_probabilities"] == close(stored["win_probabilities"])


def test_three_who_play_for_money(box):
    game, standing = Game(9, "low_total_forced"), Round(3, (4,), "wins_double")
    mover = contests.present_turn(game, standing, "optimal")
    check_turn(asker(box, game, standing, "optimal"), mover, game.positions())


@pytest.mark.parametrize(
    "game", [Game(), Game(9, "low_total_forced", "max_two", "digital")], ids=named
)
def test_a_turn_of_the_long_game_follows_from_the_turns_after_it(box, game):
    def ask(seat, tiles, **throw):
        position = {"role": "opener", "shut": tiles} if seat else {"open": tiles}
        return box.long_game(variant=game.id, **position, **throw)

    def value_of(seat, tiles):
        return ask(seat, tiles)["win_probabilities"]

    positions = game.positions()
    check_turn(partial(ask, 0), contests.long_game_mover(game, 0, value_of), positions)
    # The opener never has every tile to clear.
    check_turn(partial(ask, 1), contests.long_game_mover(game, 1, value_of), positions[:-1])


@keeping(4)
@games(30, largest=10)
def test_chances_add_up_to_one(box, game, chance):
    asked = at(game, random_position(chance, game))
    totals = chance.choices(range(61), k=chance.randint(2, 12))
    seat, shut_box = chance.randint(1, len(totals)), chance.choice(["wins", "scores_zero"])
    scores = [game.score(random_position(chance, game)) for _ in range(seat - 1)]
    answers = [box.round(**asked, players=len(totals), scores=scores, shut_box=shut_box)]
    if len(totals) <= 6 and game.board < 9:
        wins = [total % 3 for total in totals]
        answers += [box.series(**asked, wins=wins, wins_needed=3, scores=scores, shut_box=shut_box)]
    if game.scoring != "digital":
        asked |= {"totals": totals, "seat": seat}
        answers += [
            box.match(**asked, rounds_left=chance.randint(1, 20), shut_box=shut_box),
            box.match(**asked, until=max(totals) + chance.randint(1, 40), shut_box=shut_box),
            box.knockout(**asked, limit=chance.randint(max(totals) + 1, 200)),
        ]
    for answer in answers:
        assert sum(answer["win_probabilities"]) == pytest.approx(1, abs=1e-11)
        hints_are_worth = answer["win_probability"] - answer["win_probabilities"][seat - 1]
        assert hints_are_worth > -1e-11 if answer["basis"] == "steady" else hints_are_worth == 0


@pytest.mark.parametrize(
    ("query", "basis"),
    [
        exhaustive(("round?players=6&board=12&one_die=never&shut_box=wins_double", "optimal")),
        ("round?players=12", "optimal"),
        exhaustive(("round?players=7&board=12", "optimal")),
        ("round?players=8&board=12", "steady"),
        exhaustive(("round?players=12&board=12&ties=earlier_seat", "optimal")),
        ("round?basis=steady", "steady"),
        ("round?basis=steady&scores=3", "steady"),
        ("race?rivals=all&basis=steady", "steady"),
        ("race?rivals=all/all", "steady"),
        ("duel?basis=steady", "optimal"),
        ("long-game?basis=steady", "optimal"),
        ("high-rollers?basis=steady", "optimal"),
        ("round?players=7&scores=1,2,3,4,5,6&board=11", "optimal"),
        ("round?variant=9-any_time-thai-digital", "optimal"),
        ("round?variant=12-any_time-thai-digital", "steady"),
        ("round?players=3&one_die=any_time", "optimal"),
        ("match?totals=0,0&rounds_left=9&board=10&one_die=low_total", "optimal"),
        ("match?totals=0,0&rounds_left=20", "optimal"),
        ("match?totals=0,0&rounds_left=10&board=12", "steady"),
        ("match?totals=0,0,0&rounds_left=1&seat=2", "steady"),
        ("match?totals=0,0,0&rounds_left=1&seat=3", "optimal"),
        ("match?totals=0,0,0&rounds_left=1&seat=3&basis=steady", "steady"),
        ("match?totals=0,0,199&until=200&seat=3", "steady"),
        ("match?totals=0,0,199&until=200&seat=3&shut_box=wins", "optimal"),
        ("match?totals=0,200,0&until=200&seat=3&variant=two_to_go", "optimal"),
        ("match?totals=0,0&until=200", "steady"),
        ("knockout?totals=0,0&out=passes&board=12&one_die=low_total_forced", "optimal"),
        ("knockout?totals=0,0&limit=200", "steady"),
        ("round?dice_set=1d20", "optimal"),
        ("round?variant=double_shutter&back_open=all&scores=20", "optimal"),
        ("series?wins=0,0&wins_needed=10&board=10", "optimal"),
        ("series?wins=0,0&wins_needed=2&moves=either_or_both", "optimal"),
        ("series?wins=0,0&wins_needed=2&board=8", "optimal"),
        ("series?wins=0,0&wins_needed=2&board=11&scoring=digital", "steady"),
        ("series?wins=0,0,0&wins_needed=2", "steady"),
        ("long-game?variant=12-never-thai-count", "optimal"),
    ],
)
def test_which_questions_get_which_basis(client, get, query, basis):
    assert get(f"/contests/{query}&open=all")["basis"] == basis
    if "basis" not in query:
        insisting = client.get(f"/contests/{query}&open=all&basis=optimal")
        if basis == "optimal":
            assert insisting.json["basis"] == basis
        else:
            assert "Leave basis out" in refusal(insisting, 422)


def test_the_best_move_changes_with_the_score_to_beat(get):
    def best(score):
        return get(f"/contests/round?open=1-6&roll=7&scores={score}")["best"]["tiles"]

    assert (best(1), best(2), best(3)) == ([2, 5], [3, 4], [1, 6])


@pytest.mark.parametrize(
    "query", ["match?totals=500,0&rounds_left=1", "match?totals=900,0,0&rounds_left=2"]
)
def test_a_lost_turn_is_played_for_the_lowest_score(get, query):
    hint = get(f"/contests/{query}&open=all&roll=10")
    for_score = get("/best-move?open=all&roll=10&objective=score")
    assert [move["tiles"] for move in hint["moves"]] == [m["tiles"] for m in for_score["moves"]]
    assert {(m["win_probability"], m["loss"], m["optimal"]) for m in hint["moves"]} == {
        (0, 0, True)
    }
    assert get(f"/contests/{query}&open=1,2")["best_dice_count"] == 1


@pytest.mark.parametrize(
    "query",
    [
        "round?open=none&players=12",
        "match?open=all&totals=0,123456789101112&rounds_left=9",
        "match?open=all&totals=0,123456789101112,5000&rounds_left=20",
        "long-game?open=none",
        "long-game?open=all&role=opener&roll=1",
    ],
)
def test_a_certain_win_is_an_ordinary_answer(get, query):
    assert get(f"/contests/{query}")["win_probability"] == 1


def test_the_long_game_has_its_own_ways(get):
    again = get("/contests/long-game?open=all&moves=match_dice&dice=6,6")
    assert (again["turn_over"], again["best"], again["moves"]) == (False, None, [])
    start = get("/contests/long-game?open=all&moves=match_dice")
    assert again["win_probability"] == close(start["win_probability"])

    opener = get("/contests/long-game?shut=1,3&role=opener&dice=3")
    assert (opener["seat"], opener["best"]["tiles"]) == (2, [3])
    assert opener["best"]["leaves"] == [2, 3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("round?scores=4,5", "too many for 2 players"),
        ("round?scores=0", "ended when seat 1 shut the box"),
        ("round?players=3&scores=5,0&shut_box=wins_double", "ended when seat 2"),
        ("round?scores=46", "No set of tiles scores 46"),
        ("round?scores=21&scoring=digital", "No set of tiles scores 21"),
        ("match?totals=0,0", "exactly one of rounds_left and until"),
        ("match?totals=0,0&until=9&rounds_left=2", "exactly one of"),
        ("match?totals=0,50&until=50", "ended before this round"),
        ("match?totals=0,0&rounds_left=1&seat=3", "no seat 3"),
        ("match?totals=0,0&rounds_left=1&scoring=digital", "digital"),
        ("knockout?totals=0,0&scoring=digital", "digital"),
        ("knockout?totals=45,0,0", "Seat 1 is out"),
        ("knockout?totals=0,46&out=passes", "has ended"),
        ("series?wins=3,0&wins_needed=3", "wins"),
        ("series?wins=0,0&wins_needed=3&scores=4,5", "scores"),
        ("series?wins=0,0&wins_needed=3&scores=0", "ended when seat 1 shut the box"),
        ("series?wins=0,0&wins_needed=3&scores=46", "No set of tiles scores 46"),
        ("long-game?board=11", "9, 10 or 12"),
    ],
)
def test_a_contest_that_cannot_be_says_why(client, query, says):
    assert says in refusal(client.get(f"/contests/{query}&open=all"), 422)


def test_the_one_die_rule_of_an_opener_looks_at_the_shut_tiles(client):
    response = client.get("/contests/long-game?open=1,2&role=opener&dice=3")
    assert "looks at the shut tiles" in refusal(response, 422)


def test_an_opener_cannot_move_once_the_shutter_has_won(client):
    assert "has ended" in refusal(client.get("/contests/long-game?open=none&role=opener"), 422)
