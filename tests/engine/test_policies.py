"""Bots and users' policies, against a plain recursion."""

from collections import Counter
from fractions import Fraction

import pytest

import shutbox
from tests.plain.policies import THUMBS, Bot, Policy, mistakes
from tests.plain.rules import Game, back, front
from tests.plain.turn import Player, distribution, follow
from tests.support.helpers import at, both_rows, by_row, close, refusal
from tests.support.samples import games, random_aim, random_position
from tests.support.sweeps import keeping


def floats(figures):
    return close({name: float(value) for name, value in figures.items()})


@keeping(20)
@games(50, largest=6)
def test_a_bot_has_the_figures_and_choices_of_the_plain_one(box, game, chance):
    tiles, aim = random_position(chance, game), random_aim(chance, game)
    skill = chance.choice([0, 1, 37, 80])
    bot, asked = Bot(Player(game, **aim), skill), {**at(game, tiles), **aim, "skill": skill}
    names = bot.figures(tiles)

    answer = box.bot(**asked)
    assert {name: answer[name] for name in names} == floats(bot.figures(tiles))
    chances = {choice["dice_count"]: choice["probability"] for choice in answer["choices"]}
    assert chances == floats(bot.dice_chances(tiles))

    for dice in chance.choices(game.allowed_throws(tiles), k=4):
        answer = box.bot(**asked, dice=dice, seed=1)
        assert {name: answer[name] for name in names} == floats(bot.after(tiles, dice))
        chances = {both_rows(choice): choice["probability"] for choice in answer["choices"]}
        assert chances == floats(bot.move_chances(tiles, dice))
        assert answer["choice"] in (answer["choices"] or [None])


def test_a_bot_of_full_skill_is_perfect(get):
    assert get("/bot?open=all&skill=100")["shut_probability"] == close(956177159 / 9795520512)
    for seed in range(20):
        assert get(f"/bot?open=all&roll=9&skill=100&seed={seed}")["choice"]["tiles"] == [9]


def test_a_bot_draws_as_often_as_it_says_and_the_same_for_a_seed(box):
    def draws():
        asked = {"open": "all", "roll": 6, "skill": 20}
        return [box.bot(**asked, seed=seed)["choice"]["tiles"] for seed in range(1000)]

    drawn = draws()
    assert draws() == drawn
    expected = {(6,): 400, (1, 5): 200, (2, 4): 200, (1, 2, 3): 200}
    assert Counter(drawn) == pytest.approx(expected, abs=50)


def test_one_seed_does_not_tie_the_draws_of_a_game_together(box):
    def plays_best(tiles, seed):
        answer = box.bot(open=tiles, roll=3, skill=0, seed=seed)
        return answer["choice"] == answer["choices"][0]

    alike = sum(plays_best("1-9", seed) == plays_best("1-8", seed) for seed in range(400))
    assert 160 < alike < 240


def random_policy(chance, game, aim):
    """A rule of thumb with random exceptions, and those as `positions`."""
    moves, dice, positions = {}, {}, []
    for tiles in game.positions()[1:]:
        if chance.random() < 0.5:
            dice[tiles] = chance.choice(game.dice_counts(tiles))
            chosen = {
                game.key(throw): chance.choice(legal)
                for throw in game.allowed_throws(tiles)
                if (legal := game.legal_moves(tiles, throw)) and chance.random() < 0.7
            }
            moves |= {(tiles, key): move for key, move in chosen.items()}
            entry = {**by_row(game, "open", tiles), "best_dice_count": dice[tiles]}
            entry["best_moves"] = {key: front(move) for key, move in chosen.items()}
            if game.rows == 2:
                entry["back_best_moves"] = {key: back(move) for key, move in chosen.items()}
            positions.append(entry)
    otherwise = chance.choice([*THUMBS])
    sent = {"otherwise": otherwise, "positions": positions}
    return Policy(game, otherwise, moves, dice, **aim), sent


def as_plain(mistake):
    read = both_rows if mistake["throw"] else dict.get
    figures = (mistake["exact"][name] for name in ("loss", "probability"))
    return (
        (both_rows(mistake, "open"), mistake["throw"]),
        (read(mistake, "played"), read(mistake, "best"), *figures),
    )


@keeping(20)
@games(60, largest=6)
def test_a_policy_has_the_figures_and_mistakes_of_the_plain_one(box, game, chance):
    start, aim = random_position(chance, game), random_aim(chance, game)
    perfect, (policy, sent) = Player(game, **aim), random_policy(chance, game, aim)
    graded = box.evaluate(**at(game, start), **aim, **sent, exact=True, max_mistakes=1000)

    total_loss = perfect.loss(policy.figures(start), perfect.figures(start))
    assert graded["exact"] == policy.figures(start) | {"total_loss": total_loss}
    assert dict(map(as_plain, graded["mistakes"])) == mistakes(policy, perfect, start)
    each = [mistake["exact"] for mistake in graded["mistakes"]]
    costs = [figures["cost"] for figures in each]
    assert costs == sorted((one["loss"] * one["probability"] for one in each), reverse=True)
    assert (len(costs), sum(costs)) == (graded["mistake_count"], total_loss)


@games(15, largest=6, where=lambda game: game.rows == 1)
def test_functions_are_graded_as_the_same_choices_in_a_list(box, game, chance):
    policy, sent = random_policy(chance, game, {})

    def move(tiles, throw):
        return policy.moves.get((tiles, game.key(throw) if game.reads_faces else str(throw)))

    asked = {"variant": game.id, "exact": True}
    listed = box.evaluate(**asked, **sent)
    assert listed["choice_count"] == len(policy.moves) + len(policy.dice)
    assert listed | {"choice_count": 0} == box.evaluate(
        **asked, policy=move, dice_policy=policy.dice.get, otherwise=sent["otherwise"]
    )


@pytest.mark.parametrize(
    "game",
    [Game(12), Game(4, rows=2), Game(6, "any_time", operations=("subtract", "divide"))],
    ids=lambda game: game.id,
)
def test_a_download_sent_back_has_no_mistakes(client, get, game):
    table = get(f"/variants/{game.id}/table.json?objective=score&exact=true")
    graded = client.post("/evaluate", json=table).json
    assert (graded["total_loss"], graded["mistake_count"], graded["mistakes"]) == (0, 0, [])
    assert graded["expected_score"] == table["positions"][-1]["expected_score"]


def test_only_the_costliest_mistakes_are_listed(box):
    some, few = (box.evaluate(otherwise="lowest_tiles", **n) for n in ({}, {"max_mistakes": 3}))
    assert some["mistake_count"] == few["mistake_count"] > len(some["mistakes"]) == 20
    assert few["mistakes"] == some["mistakes"][:3]


def test_a_choice_that_is_forced_or_cannot_arise_needs_no_entry(box):
    positions = [{"open": [1, 2, 3], "best_moves": {"3": [3], "4": [1, 3]}}]
    graded = box.evaluate(open="1-3", one_die="high_shut_forced", positions=positions, exact=True)
    assert graded["exact"]["shut_probability"] == Fraction(1, 3)


@pytest.mark.parametrize(
    ("entries", "says"),
    [
        ([{"best_moves": {"3": [3]}}], ["1,2,3", "dice"]),
        ([{"best_dice_count": 1}], ["1,2,3", "3"]),
        ([{"best_dice_count": 1, "best_moves": {"3": [3], "5": [1, 3]}}], ["1,2,3", "5"]),
        ([{"open": [1, 9], "best_dice_count": 1}], ["1,9", "di"]),
        ([{"open": [2, 8], "best_moves": {"7": [7]}}], ["2,8", "7"]),
        ([{"open": [2, 8], "best_moves": {"8": []}}], ["2,8", "8"]),
        ([{"best_dice_count": 1}, {"best_dice_count": 2}], ["1,2,3", "twice"]),
    ],
)
def test_a_missing_or_illegal_choice_is_named(client, entries, says):
    positions = [{"open": [1, 2, 3]} | entry for entry in entries]
    detail = refusal(client.post("/evaluate", json={"open": "1-3", "positions": positions}), 422)
    assert all(words in detail for words in says), detail


@pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: [2], lambda: "three", lambda: None])
def test_a_function_that_fails_is_named_with_the_position_and_the_throw(box, answer):
    def policy(tiles, throw):
        return answer() if throw == 4 else Player(Game()).best_move(tiles, (throw,))

    with pytest.raises(shutbox.QuestionError, match=r"1,3,4\b.*\b4\b|\b4\b.*1,3,4"):
        box.evaluate(open=[1, 3, 4], one_die="never", policy=policy)


@pytest.mark.parametrize(
    ("variant", "thumb", "fewest", "most"),
    [
        ("classroom", "highest_tile", 0.159196086, 0.208692837),
        ("9-high_shut-thai-sum", "fewest_tiles", 0.022965301, 0.047705794),
        ("classic", "fewest_tiles", 0.095631745, 0.069992278),
    ],
)
def test_each_way_to_throw_has_the_figure_of_a_separate_solver(box, variant, thumb, fewest, most):
    for dice_strategy, figure in ((None, fewest), ("fewest", fewest), ("most", most)):
        asked = {"variant": variant, "open": "all", "dice_strategy": dice_strategy}
        answers = [
            box.evaluate(**asked, otherwise=thumb),
            box.score_distribution(**asked, strategy=thumb),
            *(each for each in box.strategies(**asked)["strategies"] if each["name"] == thumb),
        ]
        assert [each["shut_probability"] for each in answers] == pytest.approx(
            [figure] * 3, abs=5e-10
        )


@keeping(12)
@games(30, largest=6)
def test_the_prize_of_a_rule_of_thumb_is_that_of_the_plain_one(box, game, chance):
    tiles, thumb = random_position(chance, game), chance.choice([*THUMBS])
    terms = {
        "payouts": {"0": 10, "1-4": 2.5, "7": -1},
        "dice_strategy": chance.choice(["fewest", "most"]),
    }
    policy, asked = (
        Policy(game, thumb, objective="payout", **terms),
        at(game, tiles) | terms | {"exact": True},
    )
    throws = {"expected_throws": sum(follow(policy, tiles)[0].values())}
    assert (
        box.score_distribution(**asked, strategy=thumb)["exact"] == policy.figures(tiles) | throws
    )
    dice = chance.choice(game.allowed_throws(tiles))
    for throw, figures in (
        ({}, policy.figures(tiles)),
        ({"dice": dice}, policy.after(tiles, dice)),
    ):
        listed = {each["name"]: each for each in box.strategies(**asked, **throw)["strategies"]}
        assert [*listed] == ["shut", "score", *THUMBS]
        assert listed[thumb]["exact"] == figures


@pytest.mark.parametrize("query", ["", "&strategy=shut", "&objective=score"])
def test_a_way_to_throw_needs_a_rule_of_thumb(client, query):
    response = client.get(f"/score-distribution?open=all&dice_strategy=most{query}")
    assert "for a rule of thumb" in refusal(response, 422)


@keeping(12)
@games(30, largest=5)
def test_a_bots_final_scores_are_those_of_the_plain_one(box, game, chance):
    tiles, aim = random_position(chance, game), random_aim(chance, game)
    skill = chance.choice([0, 37, 100])
    bot, asked = Bot(Player(game, **aim), skill), {**at(game, tiles), **aim, "skill": skill}
    for dice in (None, *chance.choices(game.allowed_throws(tiles), k=3)):
        rows = box.bot(**asked, dice=dice, distribution=True)["distribution"]
        assert {row["score"]: row["probability"] for row in rows} == floats(bot.finals(tiles, dice))
        assert 1 - 1e-12 < rows[-1]["cumulative"] <= 1
    assert "distribution" not in box.bot(**asked)


@keeping(10)
@games(20, largest=5)
def test_a_policys_final_scores_are_those_of_the_plain_one(box, game, chance):
    policy, asked = random_policy(chance, game, {})
    rows = box.evaluate(variant=game.id, **asked, distribution=True, exact=True)["distribution"]
    finals = {row["score"]: row["exact"]["probability"] for row in rows}
    assert finals == distribution(policy, game.full)


def test_a_turn_counts_its_last_throw(box):
    lengths = [box.score_distribution(open=tiles)["expected_throws"] for tiles in ([], [9], [8, 9])]
    assert lengths == close([0, 1, 1 + 9 / 36])


def test_prizes_from_a_function_are_counted_for_a_rule_of_thumb(box):
    def by_count(tiles):
        return 9 - len(tiles)

    asked = {"open": "all", "strategy": "most_tiles"}
    paid = box.score_distribution(**asked, payouts=by_count)["expected_payout"]
    assert paid == close(9 - box.score_distribution(**asked, scoring="count")["expected_score"])
