"""Repeating measurements, and reporting them."""

import os
import statistics
import time
from collections.abc import Callable

REPEATS = int(os.environ.get("BENCH_REPEATS", 15))
HEADER = "| Measure | Target | Median | Range |\n|---|---|---|---|"


def interleave(**measures: Callable[[], float]) -> dict[str, list[float]]:
    """Each measure's results, taken in turns so that noise falls on all of them alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(REPEATS + 1)]
    return {name: [results[name] for results in rounds[1:]] for name in measures}  # 0 warms up


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def cpu_timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def ratios(tops: list[float], bottoms: list[float], times: float = 1) -> list[float]:
    return [times * top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def report(what: str, values: list[float], target: str = "", unit: str = "") -> None:
    """A row under `HEADER`."""
    spread = f"{min(values):.3g} to {max(values):.3g}" if len(values) > 1 else ""
    print(f"| {what} | {target} | {statistics.median(values):.3g}{unit} | {spread} |", flush=True)
