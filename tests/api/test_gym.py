"""shutbox.gym, against Gymnasium's own checks and the answers of `Tablebase`."""

import copy
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import shutbox
from examples.house_games import DoubleTrouble, ShortTen
from tests.support.servers import ROOT

ID = "shutbox.gym:ShutTheBox-v0"


class SmallDoubles(DoubleTrouble):
    start = (1, 2, 4, 8)


class NoMoves(shutbox.CustomGame):
    start = (1, 2)

    def moves(self, open, dice):
        return []


GAMES = [
    {"board": 5},
    {"board": 5, "one_die": "any_time", "scoring": "digital", "objective": "score"},
    {"board": 4, "moves": "thai", "one_die": "low_total_forced", "target": 3},
    {"board": 4, "dice_set": "3d3", "payouts": {"0": 2.5, "1-4": 1, "9-10": -3}},
    {"board": 3, "rows": 2, "dice_set": "2d4", "objective": "score"},
    {"variant": "even_stevens", "payouts": lambda open: len(open) % 2},
    {"variant": SmallDoubles, "objective": "score"},
    {"variant": NoMoves, "objective": "score"},
]
each_game = pytest.mark.parametrize("asked", GAMES)


@pytest.fixture(autouse=True)
def _use_the_tables(folder, monkeypatch):
    monkeypatch.setenv("SHUTBOX_TABLES", str(folder))


def make(**asked):
    return gymnasium.make(ID, **asked).unwrapped


def reward_of(figures, asked):
    """The figure of an answer that the aim plays for."""
    if "payouts" in asked:
        return figures["expected_payout"]
    if "target" in asked:
        return figures["target_probability"]
    is_for_score = asked.get("objective") == "score"
    return -figures["expected_score"] if is_for_score else figures["shut_probability"]


def action_of(env, move):
    rows = (move["tiles"], move["back_tiles"]) if "back_tiles" in move else move["tiles"]
    return env.actions.index(rows)


def queries(env, box, asked):
    """For each state, its position and any throw as parameters, read from its observation."""
    rules = {name: asked[name] for name in asked.keys() - {"objective", "target", "payouts"}}
    table = box.table(**rules)
    throws = [[*map(int, key.split(","))] for key in table["throws"]]
    by_faces = any(len(throw) > 1 for throw in throws)
    for observation in env.observations:
        rows = np.split(observation[: -len(throws)], asked.get("rows", 1))
        tiles = [(row.nonzero()[0] + 1).tolist() for row in rows]
        position = dict(zip(("open", "back_open"), tiles, strict=False))
        thrown = [throws[column] for column in observation[-len(throws) :].nonzero()[0]]
        yield position, *([{"dice": each} if by_faces else {"roll": each[0]} for each in thrown])


def play(env, choose, seed=None):
    """The steps of one episode."""
    _, info = env.reset(seed=seed)
    steps = []
    while not (steps and steps[-1][2]):
        steps.append(env.step(choose(info)))
        info = steps[-1][-1]
    return steps


def at_random(env):
    env.action_space.seed(1)
    return lambda info: env.action_space.sample(info["action_mask"])


@pytest.mark.parametrize("asked", [{}, *GAMES])
def test_gymnasiums_checks_pass(asked):
    check_env(make(**asked))  # a warning would fail the test


@each_game
def test_q_values_are_those_of_best_move_and_odds(box, asked):
    env = make(**asked)
    expected = np.full(env.q_values.shape, -np.inf)
    for row, (position, *thrown) in zip(expected, queries(env, box, asked), strict=True):
        if not thrown:
            for each in box.odds(**asked, **position)["throws"]:
                row[env.actions.index(each["dice_count"])] = reward_of(each, asked)
            continue
        try:
            moves = box.best_move(**asked, **position, **thrown[0])["moves"]
        except shutbox.UnanswerableError:  # the dice allowed here cannot give that throw
            continue
        for move in moves:
            row[action_of(env, move)] = reward_of(move, asked)
    assert np.array_equal(env.q_values, expected)
    assert np.array_equal(env.masks, expected > -np.inf)
    assert env.evaluate(env.q_values) == {"value": pytest.approx(env.value), "total_loss": 0}


@each_game
def test_a_table_is_graded_as_evaluate_grades_it(box, asked):
    env = make(**asked)
    q = np.random.default_rng(0).integers(3, size=env.masks.shape)  # with many ties
    entries = []
    for row, mask, (position, *thrown) in zip(q, env.masks, queries(env, box, asked), strict=True):
        if not mask.any():
            continue
        action = env.actions[max(mask.nonzero()[0], key=row.__getitem__)]
        if not thrown:
            entries.append(position | {"best_dice_count": action})
            continue
        key = ",".join(map(str, thrown[0].get("dice") or [thrown[0]["roll"]]))
        rows = action if "rows" in asked else [action]
        for name, tiles in zip(("best_moves", "back_best_moves"), rows, strict=False):
            entries[-1].setdefault(name, {})[key] = tiles
    graded = box.evaluate(**asked, positions=entries)
    expected = {"value": reward_of(graded, asked), "total_loss": graded["total_loss"]}
    assert env.evaluate(q) == pytest.approx(expected, rel=1e-12)


@each_game
@pytest.mark.parametrize("skill", [0, 60])
def test_weights_are_graded_as_the_bot_that_they_describe(box, asked, skill):
    env = make(**asked)
    weights = np.where(env.masks, 0.0, 5.0)  # those of illegal actions count for nothing
    for state, (position, *thrown) in enumerate(queries(env, box, asked)):
        if env.masks[state].any():
            for each in box.bot(**asked, **position, **dict(*thrown), skill=skill)["choices"]:
                action = action_of(env, each) if thrown else env.actions.index(each["dice_count"])
                weights[state, action] = 3 * each["probability"]
    start = {"open": "all", "back_open": "all"} if "rows" in asked else {"open": "all"}
    value = reward_of(box.bot(**asked, **start, skill=skill), asked)
    perfect = reward_of(box.odds(**asked, **start), asked)
    expected = {"value": value, "total_loss": perfect - value}
    assert env.evaluate(weights, chances=True) == pytest.approx(expected, rel=1e-9)


@each_game
def test_steps_agree_with_the_arrays_and_with_a_review(box, asked):
    env = make(**asked)
    meanings, choose = [*queries(env, box, asked)], at_random(env)
    for seed in range(25):
        observation, info = env.reset(seed=seed)
        steps, losses, is_over = [], [], False
        while not is_over:
            state, action = info["state"], choose(info)
            observation, reward, is_over, is_cut_short, info = env.step(action)
            assert np.array_equal(observation, env.observations[info["state"]])
            assert np.array_equal(info["action_mask"], env.masks[info["state"]])
            assert np.array_equal(env.action_masks(), info["action_mask"])
            assert is_over != info["action_mask"].any()
            assert not is_cut_short
            assert is_over or reward == 0
            losses.append(info["loss"])
            chosen = env.actions[action]
            if len(meanings[state]) == 1:
                steps.append({"dice_count": chosen, "tiles": [], **meanings[info["state"]][1]})
            else:
                rows = chosen if "rows" in asked else [chosen]
                steps[-1].update(zip(("tiles", "back_tiles"), rows, strict=False))
        review = box.review(**asked, steps=steps)
        reviewed = [step[name] for step in review["steps"] for name in ("dice_loss", "loss")]
        assert losses == reviewed[: len(losses)]
        assert reward == review["end_value"] * (-1 if asked.get("objective") == "score" else 1)


def test_actions_and_observations_are_laid_out_as_promised():
    env = make(board=3, dice_set="2d2")
    assert env.actions == [1, 2, (3,), (2,), (1,), (1, 3), (1, 2)]
    observation, info = env.reset(seed=0)
    assert observation.tolist() == [1, 1, 1, 0, 0, 0, 0]
    assert info.keys() == {"action_mask", "state"}
    assert info["action_mask"].dtype == np.int8
    assert info["action_mask"].tolist() == [0, 1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("count", "chances"), [(1, {1: 1 / 2, 2: 1 / 2}), (2, {2: 1 / 4, 3: 1 / 2, 4: 1 / 4})]
)
def test_the_dice_are_fair(count, chances):
    env, totals = make(board=2, dice_set="2d2", one_die="any_time"), Counter()
    for seed in range(2000):
        env.reset(seed=seed)
        totals[env.step(count - 1)[0][2:].argmax() + 1] += 1 / 2000
    assert totals == pytest.approx(chances, abs=0.04)


def test_a_seed_decides_the_throws():
    def states(seed):
        env = make()
        return [step[-1]["state"] for step in play(env, at_random(env), seed)]

    assert states(1) == states(1) != states(2)


@pytest.mark.parametrize("asked", [{"board": 5}, {"variant": ShortTen}])
def test_a_copy_plays_on_alike(asked):
    env = make(**asked)
    env.reset(seed=3)
    assert copy.deepcopy(env).step(1)[-1]["state"] == env.step(1)[-1]["state"]


@pytest.mark.parametrize(
    ("asked", "least"),
    [({}, 0), ({"objective": "score"}, -45), ({"payouts": {"0": 9, "7": -2.5}}, -2.5)],
)
def test_an_illegal_action_ends_the_turn_with_the_least_reward(asked, least):
    env = make(**asked)
    env.reset()
    _, reward, is_over, _, info = env.step(env.actions.index((9,)))
    assert (reward, is_over) == (least, True)
    assert info["loss"] == pytest.approx(env.value - least)
    with pytest.raises(gymnasium.error.ResetNeeded, match="Call reset"):
        env.step(1)


def test_vector_environments_play_as_single_ones_do():
    asked = {"variant": ShortTen, "objective": "score"}
    single = make(**asked)
    perfect = single.q_values.argmax(axis=1)
    turns = [play(single, lambda info: perfect[info["state"]], seed) for seed in (7, 8)]
    # Forking would copy whatever threads other tests have left running.
    for mode, options in [("sync", {}), ("async", {"context": "spawn"})]:
        envs = gymnasium.make_vec(ID, 2, mode, options, **asked)
        _, infos = envs.reset(seed=7)
        for index in range(20):  # long enough to start again
            _, rewards, _, _, infos = envs.step(perfect[infos["state"]])
            for number, turn in enumerate(turns):
                if index < len(turn):
                    assert infos["state"][number] == turn[index][-1]["state"]
                    assert rewards[number] == turn[index][1]
                    assert infos["loss"][number] == 0
        envs.close()


def test_a_custom_game_can_be_named():
    named = make(variant="short_ten", games=[ShortTen])
    assert np.array_equal(named.q_values, make(variant=ShortTen).q_values)


def test_a_game_too_large_for_arrays_can_be_played():
    env = make(variant="double_shutter")
    assert sum(step[-1]["loss"] for step in play(env, at_random(env), seed=1)) > 0
    for name in ("observations", "masks", "q_values"):
        with pytest.raises(shutbox.UnanswerableError, match="limit of 20,000,000"):
            getattr(env, name)
    with pytest.raises(shutbox.UnanswerableError, match="too large"):
        env.evaluate([[0]])


@pytest.mark.parametrize(
    "asked",
    [{"bord": 9}, {"board": 17}, {"objective": "target"}, {"variant": "classic", "board": 5}],
)
def test_bad_keywords_get_the_usual_errors(box, asked):
    with pytest.raises(shutbox.QuestionError) as usual:
        box.odds(open="all", **asked)
    with pytest.raises(usual.type) as ours:
        make(**asked)
    assert ours.value.faults == usual.value.faults


@pytest.mark.parametrize("action", [-1, 7, 1.0, "1", None, (3,), np.array([0, 1])])
def test_a_bad_action_is_refused_and_the_turn_goes_on(action):
    env = make(board=3, dice_set="2d2")
    env.reset()
    with pytest.raises(shutbox.InvalidError, match="action: Send an integer from 0 to 6"):
        env.step(action)
    assert env.step(np.array(1))[-1]["loss"] == 0


def test_reset_has_no_options():
    with pytest.raises(shutbox.InvalidError, match="open: There is no such parameter"):
        make().reset(options={"open": [1]})


@pytest.mark.parametrize(
    ("q", "chances", "message"),
    [
        (np.zeros((7, 40)), False, r"shape \(40, 7\), not \(7, 40\)"),
        (np.zeros(7), True, r"shape \(40, 7\), not \(7,\)"),
        ([[1], [1, 2]], False, r"shape \(40, 7\)"),
        ({}, False, r"shape \(40, 7\)"),
        (np.full((40, 7), "1"), False, "array of numbers"),
        (np.full((40, 7), np.nan), False, "State 5 has NaN"),
        (np.full((40, 7), -1), True, "state 5 has -1"),
        (np.full((40, 7), np.inf), True, "state 5 has inf"),
        (np.zeros((40, 7)), True, "reaches state 35"),
    ],
)
def test_a_bad_array_is_refused(q, chances, message):
    with pytest.raises(shutbox.InvalidError, match=message):
        make(board=3, dice_set="2d2").evaluate(q, chances=chances)


def test_extreme_arrays_are_graded():
    env = make(board=5)
    ones = np.ones(env.masks.shape)
    assert env.evaluate(-np.inf * ones) == env.evaluate(ones)
    assert env.evaluate(1e308 * ones, chances=True) == env.evaluate(ones, chances=True)
    with pytest.raises(ValueError, match="read-only"):
        env.q_values[0, 0] = 1


def test_states_that_play_never_reaches_need_no_weights():
    env = make(variant="two_to_go")
    has_the_two, is_start = env.observations[:, 1] == 1, env.observations[:, :9].all(axis=1)
    weights = env.masks & (is_start | ~has_the_two)[:, None]
    everywhere = env.evaluate(env.masks, chances=True)
    assert env.evaluate(weights, chances=True) == pytest.approx(everywhere)


def test_nothing_else_needs_gymnasium():
    script = (
        "import sys; sys.modules['gymnasium'] = None;"
        "import shutbox, shutbox.command.main, service.app; import shutbox.gym"
    )
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT)
    assert b'pip install ".[gym]"' in failed.stderr.splitlines()[-1]


@pytest.mark.parametrize("filler", [np.nan, -np.inf, np.inf, -1])
def test_what_an_illegal_action_is_given_does_not_matter(filler):
    env = make(board=4)
    for chances in (False, True):
        filled = np.where(env.masks, 1, filler)
        assert env.evaluate(filled, chances=chances) == env.evaluate(env.masks, chances=chances)


def test_an_async_environment_passes_on_the_message():
    envs = gymnasium.make_vec(ID, 1, "async", {"context": "spawn"}, board=3, dice_set="2d2")
    envs.reset(seed=0)
    with pytest.warns(UserWarning, match="ERROR"), pytest.raises(shutbox.InvalidError) as caught:
        envs.step([99])
    envs.close()
    assert str(caught.value).startswith("action: Send an integer from 0 to 6")


def test_ansi_shows_the_tiles_the_throw_and_the_end():
    env = make(board=2, rows=2, dice_set="1d2", render_mode="ansi")
    check_env(env)
    env.reset(seed=0)
    assert env.render() == " 2  1\n 1  2\n"
    env.step(0)
    assert env.render() == " 2  1\n 1  2\nThrown: 2\n"
    env.step(env.actions.index(((2,), ())))
    assert env.render() == " 2  1\n 1  .\n"
    env.step(1)  # which is illegal
    assert env.render() == " 2  1\n 1  .\nFinal score: 4\n"


def test_a_mode_that_cannot_be_drawn_is_refused_as_trainers_expect():
    with (
        pytest.warns(UserWarning, match="render_modes"),
        pytest.raises(TypeError, match="Send ansi or None, not 'rgb_array'") as caught,
    ):
        make(render_mode="rgb_array")
    assert isinstance(caught.value, shutbox.InvalidError)
    with pytest.warns(UserWarning, match="Nothing is rendered"):
        assert make(board=2).render() is None
