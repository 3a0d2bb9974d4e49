"""Chances and hints in a contest of your own, from a server's /bot and /best-move.

python examples/own_contest.py [URL] [GOAL]

A contest is one function. From a standing and the score of the turn just played, it gives the next
standing, or else `Over`. A standing is anything hashable that has the `seat` to play, from 1.
Only so many standings may arise from the start. A contest that never ends is shared evenly.
"""

import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np

VARIANT, TILES = "classic", 45  # the game, and what all its tiles add up to


class Over(NamedTuple):
    shares: tuple[float, ...]  # of the win, by seat


class Earnings(NamedTuple):
    """Two players earn the tiles that they shut, and take turns to start a round."""

    totals: tuple[int, int] = (0, 0)
    turn: int = 0  # of the four in two rounds

    @property
    def seat(self) -> int:
        return (1, 2, 2, 1)[self.turn]


def first_to(goal: int, standing: Earnings, score: int) -> Earnings | Over:
    one, two = standing.totals
    one, two = (one + TILES - score, two) if standing.seat == 1 else (one, two + TILES - score)
    if one >= goal or two >= goal:
        return Over((one >= goal, two >= goal))
    return Earnings((one, two), (standing.turn + 1) % 4)


class Contest:
    """Each seat is supposed to play for the lowest score, as /bot does at that seat's skill."""

    def __init__(
        self, url: str, after: Callable[[Any, int], Any], start: Any, skills: Sequence[int]
    ) -> None:
        self.url, self.after = url, after
        bot = partial(self.ask, "bot", open="all", objective="score", distribution="true")
        # A bot of skill 0 makes every choice sometimes, so it ends on every score that there is.
        self.scores = [row["score"] for row in bot(skill=0)["distribution"]]
        turns = np.zeros((len(skills), len(self.scores)))  # [seat, score] -> its chance
        for turn, skill in zip(turns, skills, strict=True):
            for row in bot(skill=skill)["distribution"]:
                turn[self.scores.index(row["score"])] = row["probability"]

        # Number every standing that can arise, and note where each score leads from it.
        found, self._numbers, leads_to = [start], {start: 0}, []
        for standing in found:
            for score in self.scores:
                following = standing if isinstance(standing, Over) else after(standing, score)
                if (number := self._numbers.setdefault(following, len(found))) == len(found):
                    found.append(following)
                leads_to.append(number)
        sequels = np.reshape(leads_to, (len(found), -1))
        seats = [1 if isinstance(each, Over) else each.seat for each in found]
        weights = turns[np.subtract(seats, 1), None]

        # A standing's chances are the mean of those that follow it. Repeat that until it holds.
        even = [1 / len(skills)] * len(skills)
        shares = [each.shares if isinstance(each, Over) else even for each in found]
        self._chances = np.array(shares, float)
        while True:
            before, self._chances = self._chances, (weights @ self._chances[sequels])[:, 0]
            if abs(self._chances - before).max() < 1e-13:
                break

    def chances(self, standing: Any) -> list[float]:
        """Each seat's, as a turn starts, in a standing that can arise. They are for a win bar."""
        return [*map(float, self._chances[self._numbers[standing]])]

    def hint(self, standing: Any, **position_and_throw: object) -> Any:
        """The ranked moves. Each `expected_payout` is the mover's chance, in millionths."""
        own = {s: self.chances(self.after(standing, s))[standing.seat - 1] for s in self.scores}
        prizes = (f"{score}:{chance * 1e6:.6f}" for score, chance in own.items())
        return self.ask("best-move", payouts=",".join(prizes), **position_and_throw)

    def ask(self, route: str, **query: object) -> Any:
        address = f"{self.url}/{route}?{urlencode({'variant': VARIANT, **query}, doseq=True)}"
        with urlopen(address, timeout=60) as response:
            return json.load(response)


if __name__ == "__main__":
    url = sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000"
    goal = int(sys.argv[2]) if sys.argv[2:] else 200
    contest = Contest(url, partial(first_to, goal), Earnings(), skills=[100, 60])
    print(f"A perfect player beats a medium bot {contest.chances(Earnings())[0]:.2%} of the time.")
    best = contest.hint(Earnings(), open="all", roll=8)["best"]
    print(f"After throwing 8, shut {best['tiles']}: {best['expected_payout'] / 1e6:.2%}.")
