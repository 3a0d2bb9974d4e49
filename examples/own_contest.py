"""Chances and hints in a contest of your own, from a server's /bot and /best-moves.

python examples/own_contest.py [URL] [GOAL] [VARIANT]

A contest is one function. From a standing and the score of the turn just played, it gives the next
standing, or else `Over`. A standing is anything hashable that has the `seat` to play, from 1.
The function is called for every score in every standing, so keep only what matters in a standing,
such as leads in place of totals. A contest that never ends is shared evenly.
"""

import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import numpy as np

VARIANT, TILES = "classic", 45  # the usual game, and what its full box scores
MAX_STANDINGS = 500_000
MAX_PRIZES = 200  # the most that the server takes in `payouts`


class RefusedError(Exception):
    """The server cannot answer, or the contest is too large."""


class Over(NamedTuple):
    shares: tuple[float, ...]  # of the win, by seat


class Earnings(NamedTuple):
    """Two players earn the tiles that they shut, and take turns to start a round."""

    totals: tuple[int, int] = (0, 0)
    turn: int = 0  # of the four in two rounds

    @property
    def seat(self) -> int:
        return (1, 2, 2, 1)[self.turn]


def first_to(goal: int, standing: Earnings, score: int, tiles: int = TILES) -> Earnings | Over:
    one, two = standing.totals
    one, two = (one + tiles - score, two) if standing.seat == 1 else (one, two + tiles - score)
    if one >= goal or two >= goal:
        return Over((one >= goal, two >= goal))
    return Earnings((one, two), (standing.turn + 1) % 4)


def ask(url: str, route: str, body: object = None, **query: object) -> Any:
    data = None if body is None else json.dumps(body).encode()
    address = f"{url}/{route}?{urlencode(query, doseq=True)}"
    request = Request(address, data, {"Content-Type": "application/json"})
    try:
        with urlopen(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        with error:
            is_ours = "json" in error.headers.get_content_type()
            raise RefusedError(json.load(error)["detail"] if is_ours else error) from None


def full_box(url: str, variant: str) -> dict[str, str]:
    """The game, and the position that each of its turns starts from."""
    rules = ask(url, f"variants/{variant}")
    position = {"variant": variant, "open": "all"}
    if rules["rows"] == 2:
        position["back_open"] = "all"
    if "power_ups" in rules:
        position["held"] = "all"
    return position


class Contest:
    """Each seat is supposed to play for the lowest score, as /bot does at that seat's skill."""

    def __init__(
        self,
        url: str,
        after: Callable[[Any, int], Any],
        start: Any,
        skills: Sequence[int],
        variant: str = VARIANT,
    ) -> None:
        self.url, self.after, self.variant = url, after, variant
        bot = partial(ask, url, "bot", objective="score", distribution="true")
        bot = partial(bot, **full_box(url, variant))
        # A bot of skill 0 makes every choice sometimes, so it ends on every score that there is.
        self.scores = [row["score"] for row in bot(skill=0)["distribution"]]
        turns = np.zeros((len(skills), len(self.scores)))  # [seat, score] -> its chance
        for turn, skill in zip(turns, skills, strict=True):
            for row in bot(skill=skill)["distribution"]:
                turn[self.scores.index(row["score"])] = row["probability"]

        # Number every standing that can arise, and note where each score leads from it.
        found, self._numbers, leads_to = [start], {start: 0}, []
        for standing in found:
            is_over = isinstance(standing, Over)
            for score in self.scores:
                following = standing if is_over else after(standing, score)
                if (number := self._numbers.get(following)) is None:
                    number = self._numbers[following] = len(found)
                    found.append(following)
                leads_to.append(number)
            if len(found) > MAX_STANDINGS:
                raise RefusedError(
                    f"The contest has more than {MAX_STANDINGS:,} standings. Shorten it, or keep "
                    "less in a standing."
                )
        sequels = np.reshape(leads_to, (len(found), -1))
        seats = [1 if isinstance(each, Over) else each.seat for each in found]
        weights = turns[np.subtract(seats, 1), None]

        # A standing's chances are the mean of those that follow it. Repeat that until it holds.
        # Working back from the last standings found takes few repeats.
        even = [1 / len(skills)] * len(skills)
        shares = [each.shares if isinstance(each, Over) else even for each in found]
        self._chances = chances = np.array(shares, float)
        while True:
            before = chances.copy()
            for first in reversed(range(0, len(found), 500)):
                some = slice(first, first + 500)
                chances[some] = (weights[some] @ chances.take(sequels[some], axis=0))[:, 0]
            if abs(chances - before).max() < 1e-13:
                break

    def chances(self, standing: Any) -> list[float]:
        """Each seat's, as a turn starts, in a standing that can arise. They are for a win bar."""
        return [*map(float, self._chances[self._numbers[standing]])]

    def hint(self, standing: Any, **position_and_throw: object) -> Any:
        """The ranked moves, in a position that play can reach.

        Each `expected_payout` is the mover's chance by the hints, in millionths.
        """

        def prize(score: int) -> float:
            chance: float = self.chances(self.after(standing, score))[standing.seat - 1]
            return round(chance * 1e6, 6)

        # Neighbouring scores that are worth the same share a range.
        runs = [([*scores], amount) for amount, scores in groupby(self.scores, prize)]
        payouts = {f"{scores[0]}-{scores[-1]}": amount for scores, amount in runs}
        if len(payouts) > MAX_PRIZES:
            raise RefusedError(
                f"A hint here needs {len(payouts)} prizes, and payouts takes {MAX_PRIZES}. Play a "
                "game with fewer scores."
            )
        # So many prizes may not fit in an address, but they do in a batch of one.
        query = {"variant": self.variant, "payouts": payouts, **position_and_throw}
        [answer] = ask(self.url, "best-moves", {"queries": [query]})["results"]
        if "error" in answer:
            raise RefusedError(answer["error"]["detail"])
        return answer


def main(url: str = "http://127.0.0.1:8000", goal: str = "200", variant: str = VARIANT) -> None:
    position: dict[str, Any] = full_box(url, variant)
    odds = ask(url, "odds", **position)
    # A turn earns what it takes off the full box's score, however the game scores.
    after = partial(first_to, int(goal), tiles=odds["score"])
    contest = Contest(url, after, Earnings(), skills=[100, 60], variant=variant)
    chance = contest.chances(Earnings())[0]
    print(f"Playing for a low score, a perfect player beats a medium bot {chance:.2%} of the time.")

    # Show a hint for the throw that has the most moves. Only some games need its faces.
    rolls = [roll for throw in odds["throws"] for roll in throw["rolls"]]
    widest = max(rolls, key=lambda roll: roll["move_count"])
    kind = "dice" if "dice" in widest else "roll"
    best = contest.hint(Earnings(), **position, **{kind: widest[kind]})["best"]
    back = f" and back {best['back_tiles']}" if best.get("back_tiles") else ""
    print(
        f"After throwing {widest[kind]}, shut {best['tiles']}{back}: "
        f"{best['expected_payout'] / 1e6:.2%} by the hints."
    )


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (RefusedError, ValueError) as refusal:
        sys.exit(str(refusal))
