"""The cheat sheet and its quiz."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.user import LANDSCAPE, PHONE
from tests.support.sweeps import exhaustive, sampled

RULES_OF_THUMB = ["fewest_tiles", "highest_tile", "lowest_tiles", "most_tiles"]
DICE_QUESTION = "/?view=learn&variant=double_shutter&quiz=1"
# The workings' lines of text, as the browser has wrapped them.
LINES = """all => all.map(working => {
  const lines = new Map(), letter = new Range();
  const texts = document.createTreeWalker(working, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); )
    for (const { 0: sign, index } of text.data.matchAll(/\\S/g)) {
      letter.setStart(text, index);
      letter.setEnd(text, index + 1);
      const top = Math.round(letter.getBoundingClientRect().top);
      lines.set(top, (lines.get(top) ?? "") + sign);
    }
  return [...lines.values()];
})"""


def spell(tiles):
    return ", ".join(map(str, tiles))


@pytest.fixture(scope="module")
def verdict(box):
    return box.evaluate(positions=[], otherwise="fewest_tiles", max_mistakes=10)


def offered(user):
    """The name on each of the quiz's buttons, without its working."""
    return user[".choice"].evaluate_all("all => all.map(each => each.firstChild.textContent)")


def answer(user, name):
    user[".choice"].nth(offered(user).index(name)).click()
    user.wait()


def test_the_sheet_has_the_rule_and_its_costliest_exceptions(user, box, verdict):
    def chances(mistake):
        moves = box.best_move(open=mistake["open"], roll=mistake["roll"])["moves"]
        chance = {spell(move["tiles"]): move["shut_probability"] for move in moves}
        return f"{chance[spell(mistake['played'])]:.2%} → {chance[spell(mistake['best'])]:.2%}"

    user.visit("/")
    user.go_to("Learn")
    user.sees("#sheet", "Shut as few tiles as you can")
    expect(user["#no-quiz, #sheet-prizes"]).to_have_count(0)
    expect(user["#sheet dd"]).to_have_text(["9.56%", "9.76%"])
    shown = [(spell(row[0].split()), row[-1]) for row in user.rows("#sheet")]
    assert shown == [(spell(each["open"]), chances(each)) for each in verdict["mistakes"]]


@pytest.mark.parametrize(
    ("game", "name", "aim", "figure", "style"),
    sampled(
        [
            ("classroom", "objective", "shut", "shut_probability", ".2%"),
            ("9-high_shut-thai-sum", "objective", "score", "expected_score", ".2f"),
            ("9-any_time-thai-sum", "target", 20, "target_probability", ".2%"),
            ("classic", "payouts", "20-45:1", "expected_payout", ".2f"),
        ],
        2,
    ),
)
def test_the_rule_and_its_dice_are_the_best_pair_for_the_aim(
    user, box, game, name, aim, figure, style
):
    values = [
        box.evaluate(variant=game, positions=[], otherwise=rule, dice_strategy=dice, **{name: aim})
        for rule in RULES_OF_THUMB
        for dice in ("fewest", "most")
    ]
    best = (min if aim == "score" else max)(value[figure] for value in values)
    user.visit(f"/?view=learn&variant={game}&{name}={aim}")
    expect(user["#sheet dd"].first).to_have_text(format(best, style))


@pytest.mark.parametrize(
    ("game", "says", "leaves_out"),
    sampled(
        [
            ("classic", "throw one die if the open tiles add up to 6 or less", "row"),
            ("classroom", "Throw two dice, even when you may throw one.", "or less"),
            ("9-high_shut-thai-sum", "Shut the highest tile that you can.", "several moves|as few"),
            ("9-never-max_two-sum", "Shut the highest tile that you can.", "several moves|dice"),
            ("9-low_total_forced-any-sum", "Shut as few tiles", "die|dice"),
            ("twenty_twelve", "Shut as few tiles", "die|dice"),
            ("double_shutter", "the exposed tiles add up to", "open tiles"),
        ],
        4,
    ),
)
def test_the_rule_says_only_what_applies(user, game, says, leaves_out):
    user.visit(f"/?view=learn&variant={game}")
    user.sees(".thumb", says)
    assert not re.search(rf"\b({leaves_out})", user[".thumb"].inner_text())


def test_the_headings_say_what_their_figures_are(user):
    user.visit("/?view=learn&target=10")
    figure = "Chance to score 10 or less"
    headings = ["Open tiles", "You threw", "The rule says", "Do this instead", figure]
    expect(user["#sheet th"]).to_have_text(headings)
    expect(user["#sheet dt"].first).to_have_text(f"{figure} if you follow this rule")


def test_the_sheet_and_the_quiz_show_the_working(user):
    user.visit("/?view=learn&variant=classroom")
    expect(user["#sheet .working"]).to_have_count(20)
    user.sees("#sheet", "6 × 5 = 30 = 9 + 10 + 11")
    user.press("Take the quiz")
    expect(user[".choice .working"]).to_have_count(4)
    answer(user, "Shut 10")
    user.sees("#quiz .best", "6 + 4 = 10")


def test_a_working_wraps_only_before_an_equals_sign(user):
    user.page.set_viewport_size({"width": 340, "height": 720})
    user.visit("/?view=learn&variant=classroom")
    later = [line for lines in user[".working"].evaluate_all(LINES) for line in lines[1:]]
    assert {line[0] for line in later} == {"="}


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE], ids=["upright", "on its side"])
def test_the_headings_stay_in_view_down_the_sheet(user, screen):
    user.page.set_viewport_size(screen)
    user.visit("/?view=learn&variant=classroom")
    user["#sheet tbody tr"].nth(4).evaluate("row => row.scrollIntoView()")
    expect(user["#sheet tbody tr"].first).not_to_be_in_viewport()
    expect(user["#sheet thead"]).to_be_in_viewport(ratio=0.99)


def test_the_sheet_and_the_quiz_show_which_tiles_are_covered(user, box):
    def covered(part):
        pairs = part.locator(".covered").all_text_contents()
        return [" ".join(pair.split()) for pair in pairs]

    game = {"variant": "double_shutter", "positions": [], "otherwise": "fewest_tiles"}
    mistakes = box.evaluate(**game, max_mistakes=10)["mistakes"]
    pairs = [[f"back {10 - tile} covered by {tile}" for tile in each["open"]] for each in mistakes]
    user.visit("/?view=learn&variant=double_shutter")
    for row, mistake, expected in zip(user["#sheet tbody tr"].all(), mistakes, pairs, strict=True):
        assert covered(row) == expected
        assert row.locator(".back").count() == len(mistake["back_open"])
    user.visit("/?view=learn&variant=double_shutter&quiz=2")
    assert covered(user["#quiz"]) == pairs[1] != []
    user.sees("#quiz", "A dashed tile is covered")


@pytest.mark.parametrize(
    "rules",
    [
        "variant=classroom&objective=round",
        exhaustive("variant=double_shutter"),
        exhaustive("variant=classroom&payouts=" + ",".join(f"{n}:{50 - n}" for n in range(20))),
        exhaustive("board=7&rows=2&operations=add,subtract,multiply,divide&objective=round"),
        exhaustive("board=12&dice_set=2d9&operations=add,multiply&one_die=any_time"),
    ],
)
def test_the_sheet_prints_on_one_page(user, rules):
    user.visit(f"/?view=learn&{rules}")
    expect(user["#notice"]).to_be_hidden()
    assert len(user.rows("#sheet")) == 10
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", user.page.pdf(format=paper))) == 1


def test_the_quiz_skips_near_ties_and_gives_reasons_and_a_score(user, box, verdict):
    user.visit("/?view=learn")
    user.press("Take the quiz")
    near_ties = [0, 1, 6]  # the rule's move keeps over nine tenths of the best chance
    asked = [each for place, each in enumerate(verdict["mistakes"]) if place not in near_ties]
    for number, mistake in enumerate(asked):
        moves = box.best_move(open=mistake["open"], roll=mistake["roll"], explain=True)["moves"]
        chance = {f"Shut {spell(move['tiles'])}": move["shut_probability"] for move in moves}
        *wrong, right = sorted(chance[name] for name in offered(user))
        assert max(wrong) < 0.9 * right
        is_right = number % 3 > 0
        answer(user, f"Shut {spell(mistake['best' if is_right else 'played'])}")
        by_rule = next(move for move in moves if move["tiles"] == mistake["played"])
        user.sees("#quiz-verdict", f"{'Right' if is_right else 'Not quite'}. {by_rule['reason']}")
        user.key("Enter")
    user.sees("#quiz h2", "You got 4 of 7 right")


@pytest.mark.parametrize(
    ("game", "exceptions", "why"),
    [
        ("variant=twenty_twelve", 10, "too close"),
        ("payouts=0:101,1-45:100&quiz=1", 10, "too close"),
        ("board=2", 0, "nothing beats"),
    ],
)
def test_a_sheet_with_no_quiz_says_why(user, game, exceptions, why):
    user.visit(f"/?view=learn&{game}")
    assert len(user.rows("#sheet")) == exceptions
    expect(user["#quiz-on"]).to_have_count(0)
    user.sees("#no-quiz", why)


def test_a_printed_sheet_lists_its_prizes(page):
    page.emulate_media(media="print")
    page.goto("/?view=learn&payouts=5-9:0.5,shut:1000,1-4:2")
    prizes = page.locator("#sheet-prizes")
    expect(prizes).to_be_visible()
    expect(prizes).to_contain_text("0 pays 1,000; 1 to 4 pays 2; 5 to 9 pays 0.5. Any other")
    page.goto("/?view=learn&payouts=0:£7,1-4:£0.50,5-9:-£1")
    expect(prizes).to_contain_text("0 pays £7; 1 to 4 pays £0.50; 5 to 9 pays \N{MINUS SIGN}£1.")


def test_the_quiz_offers_four_moves_and_explains_the_one_chosen(user, box):
    moves = box.best_move(variant="classroom", open="all", dice=[4, 6], explain=True)["moves"]
    reasons = {f"Shut {spell(move['tiles'])}": move["reason"] for move in moves[1:]}
    question = "/?view=learn&variant=classroom&quiz=1"
    user.visit(question)
    names = offered(user)
    assert len(names) == 4 < len(moves)
    names.remove("Shut 10")
    for name in names:
        user.visit(question)
        answer(user, name)
        expect(user["#quiz-verdict"]).to_have_text(f"Not quite. {reasons[name]}")
        assert len(user.rows("#quiz")) == 4


def test_the_quiz_explains_a_choice_of_dice(user):
    user.visit(DICE_QUESTION)
    answer(user, "Throw one die")
    user.sees("#quiz-verdict", "Not quite.")
    user.sees("#quiz-verdict", "10.19% against 2.78%")


def test_the_right_answer_may_be_in_any_place(user):
    places = set()
    for _ in range(100):  # a fair order misses a place once in 10**12 runs
        user.visit("/?view=learn&variant=classroom&quiz=1")
        places.add(offered(user).index("Shut 10"))
        if len(places) == 4:
            break
    assert places == {0, 1, 2, 3}


def test_an_address_keeps_an_answer_that_is_not_offered(user):
    user.visit("/?view=learn&variant=classroom&quiz=1&picks=5n")
    user.sees("#quiz-verdict", "Not quite.")
    user.sees("#quiz table", "your answer")


def test_an_answer_that_fits_no_choice_can_be_given_again(user):
    user.visit(f"{DICE_QUESTION}&picks=77y")
    answer(user, "Throw two dice")
    user.sees("#quiz-verdict", "Right.")


@pytest.mark.parametrize(
    ("game", "width", "height"),
    [
        exhaustive(("classroom", 375, 560)),
        ("classroom", 560, 320),
        exhaustive(("double_shutter", 375, 560)),
        exhaustive(("double_shutter", 560, 320)),
    ],
)
def test_a_phone_shows_each_question_and_then_its_verdict(user, game, width, height):
    def is_in_view(*parts):
        for part in parts:
            expect(user[part]).to_be_in_viewport(ratio=0.99)

    user.page.set_viewport_size({"width": width, "height": height})
    user.visit(f"/?view=learn&variant={game}")
    user.field("game-name")  # the open rules push the quiz down the page
    for _ in range(4):
        user["#quiz-on"].click()
        user.wait()
        is_in_view(".position", ".choices")
        user[".choice"].last.click()
        user.wait()
        is_in_view("#quiz-verdict", "#quiz-on")
