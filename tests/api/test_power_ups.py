"""Power-ups in reasons, downloads and Gymnasium, and a fifth kind."""

import csv
import io
import json
import random
import re
import shutil
import sys
from fractions import Fraction

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from shutbox.gym import ShutTheBox
from tests.api.test_reasons import chance_of, check_odds, share
from tests.plain.policies import Bot
from tests.plain.power_ups import KINDS, Hand, Move, Powered
from tests.plain.rules import Game, mask
from tests.plain.turn import Player
from tests.support.helpers import at, both_rows, close, named, refusal
from tests.support.samples import random_aim
from tests.support.servers import ROOT, succeed
from tests.support.sweeps import exhaustive

SMALL = [
    Powered(Game(3, "any_time", dice_set="2d3"), ["life", "rethrow", "nudge", "wild"]),
    Powered(Game(4, dice_set="2d3"), ["life", "life", "wild", "wild"]),
    pytest.param(Powered(Game(6), ["rethrow", "nudge"]), marks=pytest.mark.exhaustive),
    pytest.param(
        Powered(Game(5, "low_total", "thai", "count"), ["nudge", "nudge", "wild"]),
        marks=pytest.mark.exhaustive,
    ),
    pytest.param(
        Powered(Game(6, "never", "max_two", dice_set="3d3"), ["life", "rethrow", "wild"]),
        marks=pytest.mark.exhaustive,
    ),
]
small_games = pytest.mark.parametrize("game", SMALL, ids=named)

# Reasons

NAMES = {
    None: "{}",
    "life": "your life",
    "rethrow": "your re-throw",
    "nudge": "your nudge to shut {}",
    "wild": "your wild on the {}",
}


def name(move):
    return NAMES[move.spends].format(", ".join(map(str, move.tiles)))


def doing(move):
    return f"{'using' if move.spends else 'shutting'} {name(move)}"


def called(move):
    return name(move).split()[1]


def playable(player, hand):
    return chance_of(player, hand, lambda move: not move.spends)


def hardest(player, hand):
    """Its chance of a free move, and the tile: the highest of equals."""
    chance, tile = min(
        (chance_of(player, hand, lambda move, t=t: t in move.tiles and not move.spends), -t)
        for t in hand.open
    )
    return chance, -tile


def check_next_throw(player, hand, said):
    if not hand:
        assert (said["next_throw"], said["next_bust_probability"]) == (None, 0)
        return
    count, (least, tile) = player.best_dice_count(hand), hardest(player, hand)
    ways = player.game.sides**count
    assert said["next_bust_probability"] == float(1 - chance_of(player, hand, bool))
    assert said["next_throw"] == {
        "dice_count": count,
        "ways": ways,
        "playable": playable(player, hand) * ways,
        "hardest_tile": tile,
        "ways_to_hardest": least * ways,
    }


def first_fact(player, hand, best, other):
    """The code, and what the reason must say, of the first fact that favours the best move."""
    good, bad = left = hand.after(best), hand.after(other)
    if not bad:
        return "better_odds", ""
    if not good:
        return "shuts_box", f"shuts the box, and {doing(other)} does not."
    if playable(player, good) > playable(player, bad):
        more, fewer = (share(player, each, playable(player, each)) for each in left)
        words = f"leaves {more} playable without a power-up, and {doing(other)} leaves {fewer}."
        return "more_playable", words
    (easy, one), (hard, another) = (hardest(player, each) for each in left)
    if easy > hard:
        return "easier_tiles", (
            f"The hardest is the {one}, and {share(player, good, easy)} can shut it without a "
            f"power-up. After {doing(other)}, the hardest is the {another}, and "
            f"{share(player, bad, hard)} can"
        )
    if sum(good.open) < sum(bad.open):
        return "smaller_total", f"only {sum(good.open)}, and {doing(other)} leaves {sum(bad.open)}."
    if len(good.open) > len(bad.open):
        return "keeps_more", f"keeps {len(good.open)} tiles open"
    return "better_odds", ""


def check_comparison(player, hand, best, other, said):
    figures = [player.figures(hand.after(move)) for move in (best, other)]
    reason, is_tie = said["reason"], figures[0] == figures[1]
    if other.spends and not best.spends:
        keep = "keep your" if hand.after(best).open else "the box is shut, without your"
        code, words = "keeps_power_up", f"Shut {name(best)} and {keep} {called(other)}"
    elif is_tie:
        code, words = "tie", doing(best)[1:]
    else:
        code, words = first_fact(player, hand, best, other)
    assert (said["reason_code"], words in reason) == (code, True), reason
    if is_tie:
        is_quicker = other.spends and hand.after(best).open and not hand.after(other).open
        more = ", which shuts the box at once" if is_quicker else ""
        assert reason.endswith(f" is just as good as {doing(other)}{more}.")
    else:
        check_odds(player, re.fullmatch(r".* is better[^:]*: (.*)\.", reason)[1], *figures)
    for kept in re.findall(r"(?:keep your|Your) ([\w-]+)", reason):
        assert (kept, other.spends in hand.after(best).held) == (called(other), True)


@small_games
def test_every_reason_is_true(box, game):
    chance = random.Random(game.id)
    aim = random_aim(chance, game)
    player = Player(game, **aim)
    for hand in game.positions()[1:]:
        for dice in chance.sample(game.allowed_throws(hand), 2):
            hint = box.best_move(**at(game, hand), **aim, dice=dice, explain=True)
            ranked, moves = player.ranked_moves(hand, dice), hint["moves"]
            for move, said in zip(ranked, moves, strict=True):
                check_next_throw(player, hand.after(move), said)
                if said is not moves[0]:
                    check_comparison(player, hand, ranked[0], move, said)
            if len(ranked) < 2:
                assert hint["reason_code"] == ("only_move" if ranked else "no_move")
            else:
                assert hint["reason_code"] == moves[1]["reason_code"]
                assert hint["reason"].endswith(moves[1]["reason"])
            if ranked and ranked[0].spends:
                assert f"Use {name(ranked[0])}" in hint["reason"]


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("open=9&power_ups=wild&roll=2", "Use your wild on the 9. It is the only legal move, and"),
        ("open=8,9&power_ups=life&roll=2", "Use your life and throw again. It is the only"),
        ("open=1,3,5,7&power_ups=nudge&dice=5,6", "Shut 1, 3, 7 and keep your nudge for later."),
    ],
)
def test_a_reason_says_when_to_spend_and_when_to_keep(get, query, start):
    assert get(f"/best-move?{query}&held=all&explain=true")["reason"].startswith(start)


def test_a_reason_says_that_its_counts_leave_power_ups_out(get):
    reason = get("/best-move?power_ups=wild&held=all&open=1,3,5,7&roll=8&explain=true")["reason"]
    assert "2 of 6 throws of one die playable without a power-up" in reason


def test_a_re_throw_may_be_sent_as_reasons_spell_it(get):
    assert get("/odds?power_ups=Re-throw&held=re-throw&open=1")["held"] == ["rethrow"]


# Downloads

FIGURES = ("score", "shut_probability", "expected_score")


def read_json(response):
    for row in response.json["positions"]:
        assert row["best_moves"].keys() == row["best_spends"].keys()
        moves = {key: (tuple(m), row["best_spends"][key]) for key, m in row["best_moves"].items()}
        hand = tuple(row["open"]), tuple(row["held"])
        yield hand, [row[each] for each in FIGURES], row["best_dice_count"], moves


def read_csv(response):
    for row in csv.DictReader(io.StringIO(response.text)):
        tiles = {c: tuple(map(int, row[c].split())) for c in row if c[:4] in ("open", "move")}
        moves = {
            key.replace("_", ","): (tiles[f"move_{key}"], row[f"spends_{key}"] or None)
            for key in (column[5:] for column in tiles if column != "open")
        }
        assert int(row["mask"]) == mask(tiles["open"])
        yield (
            (tiles["open"], tuple(row["held"].split())),
            [float(row[each]) for each in FIGURES],
            int(row["best_dice_count"] or 0) or None,
            {key: move for key, move in moves.items() if any(move)},
        )


def read_npz(response):
    with np.load(io.BytesIO(response.data), allow_pickle=False) as archive:
        table = dict(archive)

    def tiles(bits):
        return tuple(tile for tile in range(1, 17) if bits >> (tile - 1) & 1)

    for row, bits in enumerate(table["mask"]):
        each = zip(table["throws"], table["best_move"][row], table["best_spends"][row], strict=True)
        yield (
            (tiles(bits), tuple(np.repeat(KINDS, table["held"][row]))),
            [table[figure][row] for figure in FIGURES],
            table["best_dice_count"][row] or None,
            {key: (tiles(move), (None, *KINDS)[kind]) for key, move, kind in each if move or kind},
        )


def plain_rows(player):
    game = player.game
    for held in game.holdings():
        for hand in (Hand(tiles, held) for tiles in sorted(game.game.positions(), key=mask)):
            figures, count = player.solve(hand)
            best = {game.key(d): player.best_move(hand, d) for d in game.allowed_throws(hand)}
            moves = {key: move for key, move in best.items() if move}
            yield hand, [game.score(hand), *map(float, figures.values())], count, moves


@small_games
@pytest.mark.parametrize("objective", ["shut", exhaustive("score")])
def test_the_three_downloads_agree_with_the_plain_solver(client, game, objective):
    expected = [*plain_rows(Player(game, objective))]
    links = client.get(f"/variants/{game.game.id}?power_ups={','.join(game.power_ups)}").json
    for kind, read in {"json": read_json, "csv": read_csv, "npz": read_npz}.items():
        assert [*read(client.get(f"{links['tables'][kind]}?objective={objective}"))] == expected


def test_ranked_moves_and_reasons_are_those_of_the_hints(box):
    game = Powered(Game(3, dice_set="2d2"), ["rethrow", "nudge", "wild"])
    table = box.table(variant=game.id, ranked=True, explain=True)
    for row in table["positions"]:
        hand = both_rows(row, "open")
        for dice in game.allowed_throws(hand) if hand else ():
            key, hint = game.key(dice), box.best_move(**at(game, hand), dice=dice, explain=True)
            ranked = map(Move, row["ranked_moves"].get(key, ()), row["ranked_spends"].get(key, ()))
            assert [*ranked] == [*map(both_rows, hint["moves"])]
            assert row["reasons"][key] == hint["reason"]
    assert box.evaluate(**table)["total_loss"] == 0


@pytest.mark.parametrize("ending", ["json", "csv"])
@pytest.mark.parametrize(
    "variant",
    [
        "4-any_time-any-sum-life_life_nudge_wild",
        exhaustive("two_to_go-rethrow"),
        exhaustive("classic-life_rethrow_nudge_wild"),
    ],
)
def test_a_games_own_download_grades_at_no_loss(client, get, variant, ending):
    sent = client.get(f"/variants/{variant}/table.{ending}")
    query = {"variant": variant} if ending == "csv" else None
    graded = client.post("/evaluate", query_string=query, data=sent.data, mimetype=sent.mimetype)
    assert graded.status_code == 200, graded.text
    assert (graded.json["total_loss"], graded.json["mistake_count"]) == (0, 0)
    assert graded.json["shut_probability"] == get(f"/variants/{variant}")["best_shut_probability"]


@pytest.mark.parametrize("option", ["ranked", "explain"])
def test_the_classic_game_with_one_of_each_has_only_plain_downloads(client, option):
    path = f"/variants/classic-life_rethrow_nudge_wild/table.json?{option}=true"
    assert "up to 1,000,000" in refusal(client.get(path), 422)


# Gymnasium


def states(box, env, game):
    """The hand and any throw of each, read from its observation."""
    tiles, held = game.game.board, len(game.power_ups)
    counts = range(1, game.most_dice + 1)
    throws = {game.key(dice): dice for count in counts for dice, _ in game.throws(count)}
    keys = box.table(variant=game.id)["throws"]
    for flags in env.observations:
        hand = Hand(
            tuple((flags[:tiles].nonzero()[0] + 1).tolist()),
            tuple(game.power_ups[index] for index in flags[-held:].nonzero()[0]),
        )
        yield hand, next((throws[keys[at]] for at in flags[tiles:-held].nonzero()[0]), None)


@small_games
def test_an_environment_has_the_plain_solvers_values(box, folder, game):
    env, player = ShutTheBox(tables=folder, variant=game.id), Player(game)
    assert len({*env.actions}) == len(env.actions)
    assert len(np.unique(env.observations, axis=0)) == len(env.observations)
    for (hand, dice), row in zip(states(box, env, game), env.q_values, strict=True):
        if not dice:
            values = {n: player.throw(hand, n) for n in game.dice_counts(hand) if hand}
        elif game.key(dice) in map(game.key, game.allowed_throws(hand)):
            values = {m: player.figures(hand.after(m)) for m in game.legal_moves(hand, dice)}
        else:
            values = {}
        assert {env.actions[at]: row[at] for at in np.isfinite(row).nonzero()[0]} == {
            action: float(figures["shut_probability"]) for action, figures in values.items()
        }
    assert env.evaluate(env.q_values) == {"value": close(env.value), "total_loss": 0}
    at_random = float(Bot(player, 0).figures(game.full)["shut_probability"])
    assert env.evaluate(env.masks, chances=True) == close(
        {"value": at_random, "total_loss": env.value - at_random}
    )


@small_games
def test_an_episode_follows_the_rules_and_passes_gymnasiums_checks(box, folder, game):
    env = ShutTheBox(tables=folder, variant=game.id, objective="score", render_mode="ansi")
    check_env(env, skip_render_check=True)
    meanings = [*states(box, env, game)]
    env.action_space.seed(1)
    for seed in range(30):
        (observation, info), hand, is_over = env.reset(seed=seed), game.full, False
        while not is_over:
            action = env.action_space.sample(info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
            if isinstance(move := env.actions[action], tuple):
                hand = hand.after(Move(*move))
            assert np.array_equal(observation, env.observations[info["state"]])
            assert meanings[info["state"]][0] == hand
            assert f"Held: {', '.join(hand.held) or 'none'}\n" in env.render()
        assert reward == -game.score(hand)


# A fifth kind

FLIP = """
KINDS["flip"] = Kind(
    "turns one die over",
    "your flip to shut {}",
    ("flips",),
    plays=lambda faces, dice: [
        (*faces[:at], dice.sides + 1 - face, *faces[at + 1 :]) for at, face in enumerate(faces)
    ],
    plays_as="flipped",
)
"""

WITH_A_FLIP = """
import json, sys, shutbox
from shutbox.command.main import main
box, game = shutbox.Tablebase(), sys.argv[1]
print(json.dumps(box.table(variant=game, exact=True)["positions"], default=str))
print(box.evaluate(**box.table(variant=game))["total_loss"])
main(["hint", "4", "1,1", "--variant", game, "--held", "flip", "--explain"])
"""


class WithFlips(Powered):
    kinds = (*KINDS, "flip")

    def __init__(self, *rules):
        super().__init__(*rules)
        self.reads_faces = True

    def bought_by(self, kind, tiles, dice):
        if kind != "flip":
            return super().bought_by(kind, tiles, dice)
        totals = {sum(dice) + self.sides + 1 - 2 * face for face in dice}
        return [move for total in totals for move in self.game.legal_moves(tiles, (total,))]


def test_a_fifth_kind_needs_only_its_entry(tmp_path):
    copy = shutil.copytree(ROOT / "shutbox", tmp_path / "shutbox")
    with (copy / "game/power_ups.py").open("a") as rules:
        rules.write(FLIP)
    game = WithFlips(Game(4, dice_set="2d3"), ["life", "flip"])
    printed = succeed(sys.executable, "-c", WITH_A_FLIP, game.id, cwd=tmp_path)
    rows, loss, hint = printed.split("\n", 2)

    player = Player(game)
    for row, (hand, _, _, moves) in zip(json.loads(rows), plain_rows(player), strict=True):
        assert {name: Fraction(f) for name, f in row["exact"].items()} == player.figures(hand)
        assert row["best_spends"] == {key: move.spends for key, move in moves.items()}
    assert float(loss) == 0
    assert "Use your flip to shut 4." in hint
    assert "(throw becomes 1,3)" in hint
