"""Play one turn by a server's hints. It needs only the standard library.

python examples/bot.py [URL] [VARIANT] [SEED]
"""

import argparse
import json
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlencode
from urllib.request import urlopen

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
parser.add_argument("variant", nargs="?", default="9-high_shut-any-sum")
parser.add_argument("seed", nargs="?")
options = parser.parse_args()


def ask(route: str, **query: object) -> Any:
    lists = {name: value or "none" for name, value in query.items()}  # a query drops an empty one
    url = f"{options.url.rstrip('/')}/{route}?{urlencode(lists, doseq=True)}"
    try:
        with urlopen(url, timeout=10) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as error:
        sys.exit(f"No server answers at {options.url}: {error.reason}")


# Each part of a position, and the field of a move that says what is left of it.
LEFT = {"open": "leaves", "back_open": "back_leaves", "held": "keeps"}

game, cup = ask(f"variants/{quote(options.variant)}"), random.Random(options.seed)
sides = int(game["dice_set"].partition("d")[2])
has = {"open": True, "back_open": game["rows"] > 1, "held": "power_ups" in game}
position = {part: "all" for part in LEFT if has[part]}
dice_count = ask("odds", variant=game["id"], **position)["best_dice_count"]
while dice_count:
    dice = [cup.randint(1, sides) for _ in range(dice_count)]
    hint = ask("best-move", variant=game["id"], dice=dice, **position)
    if hint["turn_over"]:
        print(f"Threw {dice}: stuck on {hint['open']}, for a score of {hint['score']}.")
        break
    best = hint["best"]
    move = f"shut {best['tiles'] + best.get('back_tiles', [])}"
    move += f" with a {best['spends']}" if best.get("spends") else ""
    print(f"Threw {dice}: {move}, {best['shut_probability']:.1%} to shut the box.")
    position, dice_count = {part: best[LEFT[part]] for part in position}, best["next_dice_count"]
else:
    print("The box is shut!")
