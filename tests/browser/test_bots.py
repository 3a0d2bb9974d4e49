"""The score-keeper's bots: their chances, their play and their luck."""

from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_keeper import SMALL, chances, percents
from tests.plain.race import Finisher
from tests.plain.rules import Game, without


def test_the_chances_suppose_each_bot_s_level(user):
    user.visit("/?view=keeper#contest=match&rounds=5&seat=:Ann&seat=0:&variant=classic")
    assert user.rows("#scores")[1] == ["Bot 2 (easy)", "–", "4.01%"]
    user.sees("#scores", "each bot plays at its level, and that people play for the lowest score")


def test_in_a_race_the_levels_go_round_with_the_dice(user, get):
    seats = "seat=60:&seat=90:&seat=:Ann&seat=0:"
    user.visit(f"/?view=keeper#contest=race&stuck=out&{seats}&variant={SMALL}&turns=6,6:_1,1:2")
    rest = "stuck=out&open=all&rivals=all/1,3&scores=6&skills=100,0,90"
    ann, easy, hard, out = get(f"/contests/race?variant={SMALL}&{rest}")["win_probabilities"]
    assert chances(user) == percents([out, hard, ann, easy])


def test_the_result_gives_a_bot_s_level(user):
    user.visit(f"/?view=keeper#seat=90:Robo&seat=:Ann&variant={SMALL}&turns=3,3:1,2,3")
    expect(user["#scores h2"]).to_have_text("Robo (hard) wins")
    user.sees("#score-sheet thead", "Robo (hard)")


@pytest.mark.parametrize("contest", ["round", "race&stuck=out"])
def test_where_scores_count_a_bot_plays_for_the_lowest(newcomer, contest):
    with newcomer.page.expect_request("**/bot?*") as asked:
        newcomer.visit(f"/?view=keeper#contest={contest}&seat=60:&seat=:Ann&variant={SMALL}")
    sent = dict(parse_qsl(urlsplit(asked.value.url).query))
    assert (sent["objective"], sent["skill"]) == ("score", "60")


# The racer's choice at each moment, given the numbers that it draws.
RACERS_CHOICES = """async ([variant, skill, moments]) => {
  const files = ["api", "bots", "turn"].map((name) => import(`./static/${name}.js`));
  const [{ Api }, { askRacer }, { newTurn }] = await Promise.all(files);
  const rules = await new Api().get(`variants/${variant}`);
  return Promise.all(moments.map(([open, dice, draws]) => {
    const turn = { ...newTurn(rules, open), thrown: dice ? { dice } : undefined };
    return askRacer(new Api(), turn, skill, () => draws.shift());
  }));
}"""


def test_where_a_miss_only_passes_the_dice_a_bot_plays_to_finish_soonest(user):
    game, variant = Game(5, "any_time"), "5-any_time-any-sum"
    finisher, rows = Finisher(game), [tiles for tiles in game.positions() if tiles]
    throws = [(1, face) for face in range(2, 7)] + [(face, 6) for face in range(2, 7)]
    choices = [(row, dice) for row in rows for dice in throws if game.legal_moves(row, dice)[1:]]
    moments = [(sorted(row), dice, [0]) for row, dice in choices + [(row, None) for row in rows]]
    user.visit("/?view=keeper")
    made = user.page.evaluate(RACERS_CHOICES, [variant, 100, moments])

    def outlook(row, move):
        return finisher.solve(without(row, tuple(move)))[0]

    for (row, dice), move in zip(choices, made, strict=False):
        assert outlook(row, move["tiles"]) == outlook(row, finisher.best_move(row, dice))
    for row, throw in zip(rows, made[len(choices) :], strict=True):
        assert finisher.throw(row, throw["dice_count"]) == finisher.solve(row)[0]


def test_a_racer_slips_as_often_as_its_level_says(user):
    draws = [[(tenth + 0.5) / 10, (third + 0.5) / 3] for tenth in range(10) for third in range(3)]
    moments = [([1, 2, 3, 4, 5], [2, 3], each) for each in draws]
    user.visit("/?view=keeper")
    made = user.page.evaluate(RACERS_CHOICES, ["5-any_time-any-sum", 60, moments])
    assert sorted(Counter(str(move["tiles"]) for move in made).values()) == [4, 4, 22]


@pytest.mark.parametrize("contest", ["round", "race"])
def test_a_link_copied_in_a_bot_s_turn_plays_on_the_same(user, contest):
    def ending(link):
        user.visit(link)
        expect(user["#scores thead:visible"]).to_contain_text("Share of the win")
        return dict(parse_qsl(urlsplit(user.page.url).fragment))["turns"]

    link = f"/?view=keeper#contest={contest}&seat=0:&seat=60:&variant=4-high_shut-any-sum&seed="
    turns = ending(f"{link}1")
    first_throw = turns.split(":")[0]
    assert ending(f"{link}1&dice={first_throw}") == turns != ending(f"{link}2")


def test_each_game_has_its_own_luck(user):
    user.visit(f"/?view=keeper&variant={SMALL}#seat=:Ann&seat=0:")
    user.button("Start the game").press("Enter")
    user.wait()
    first = user.page.url
    user.press("New game")
    user.button("Start the game").press("Enter")
    user.wait()
    assert "seed=" in first
    assert user.page.url != first
