"""What a step of shutbox.gym costs beside one of Gymnasium's own Taxi."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium

from benchmarks.measuring import interleave, ratios, report

_STEPS = 5000
_GAMES = ("classic", "16-high_shut-any-sum-3d6")


def _microseconds(env: gymnasium.Env[Any, Any]) -> float:
    """For a step of random legal play, with its share of the resets. Choosing is not counted."""
    _, info = env.reset()
    spent = 0.0
    for _ in range(_STEPS):
        action = env.action_space.sample(info["action_mask"])
        started = time.perf_counter()
        _, _, is_over, is_cut_short, info = env.step(action)
        if is_over or is_cut_short:
            _, info = env.reset()
        spent += time.perf_counter() - started
    return 1e6 * spent / _STEPS


def gym_step(tables: Path) -> None:
    make = partial(gymnasium.make, "shutbox.gym:ShutTheBox-v0", tables=tables)
    envs = {"taxi": gymnasium.make("Taxi-v4"), **{game: make(variant=game) for game in _GAMES}}
    runs = interleave(**{name: partial(_microseconds, env) for name, env in envs.items()})
    report("A step of Taxi", runs["taxi"], unit=" µs")
    for game in _GAMES:
        what = f"A Gymnasium step in `{game}`"
        report(what, runs[game], unit=" µs")
        report(f"{what}, cost in steps of Taxi", ratios(runs[game], runs["taxi"]), "≤ 2")
