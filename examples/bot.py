"""Play one turn by a server's hints. It needs only the standard library.

python examples/bot.py [URL] [VARIANT] [SEED]
"""

import argparse
import json
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import urlopen

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
parser.add_argument("variant", nargs="?", default="9-high_shut-any-sum")
parser.add_argument("seed", nargs="?")
options = parser.parse_args()


def ask(route: str, **query: object) -> Any:
    parameters = urlencode({"variant": options.variant, **query}, doseq=True)
    try:
        with urlopen(f"{options.url.rstrip('/')}/{route}?{parameters}", timeout=10) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as error:
        sys.exit(f"No server answers at {options.url}: {error.reason}")


cup = random.Random(options.seed)
start = ask("odds", open="all")
tiles, dice_count = start["open"], start["best_dice_count"]
while tiles:
    dice = [cup.randint(1, 6) for _ in range(dice_count)]
    hint = ask("best-move", open=tiles, dice=dice)
    if hint["turn_over"]:
        print(f"Threw {dice}: stuck on {tiles}, for a score of {hint['score']}.")
        break
    best = hint["best"]
    print(f"Threw {dice}: shut {best['tiles']}, {best['shut_probability']:.1%} to shut the box.")
    tiles, dice_count = best["leaves"], best["next_dice_count"]
else:
    print("The box is shut!")
