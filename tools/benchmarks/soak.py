"""`make soak`: valid, mutated and heavy requests, while workers are killed and reloaded.

Each reply must be the one that an app at rest, with no cache of replies, gives to that request.
"""

import argparse
import gzip
import hashlib
import os
import random
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks import workloads
from benchmarks.load import resident_megabytes
from service.app import make_app
from service.startup import load_tables
from tests.support.servers import ROOT, Running, shutbox_serve

CLIENTS = 8
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
STEPS = 100
RELOADS = {2, 4, 6, 8, 10, 92, 94, 96, 98}
KILLING = range(20, 90)  # one worker is spared, to show any leak
GROWTH_ALLOWED = 1.1


class Case(NamedTuple):
    path: str
    body: str
    status: int
    digest: bytes


def mutated(line: str) -> str:
    place = workloads.chance.randrange(1, len(line))
    noise = workloads.chance.choice(["", "0", "99", "-", ",", "&", "=", "%", "%FF", '"', "[", "}"])
    return line[:place] + noise + line[place + workloads.chance.randrange(3) :]


def house_rules_and_contests() -> str:
    """Questions that the server has no table for."""
    chance = workloads.chance
    rules = chance.choice(["dice_set=3d6&board=13", "one_die_limit=5", "operations=add,subtract"])
    question = chance.choice(
        [
            f"/odds?{rules}&payouts=0:{chance.randint(1, 9)},1-4:1",
            f"/bot?{rules}&skill={chance.randrange(0, 101, 25)}",
            f"/contests/duel?{rules}",
            f"/contests/race?rivals=1-{chance.randint(2, 9)}&stuck=out",
            f"/contests/series?wins=0,{chance.randrange(3)}&wins_needed=3",
            f"/odds?power_ups=life,nudge,wild&held={chance.choice(['all', 'wild', 'none'])}",
            f"/contests/knockout?power_ups=life&held=all&totals=0,{chance.randrange(45)}",
            "/contests/high-rollers?players=2",
        ]
    )
    return f"{question}&mask={chance.randrange(1, 512)}"


def cases(tables: Path, count: int) -> list[Case]:
    valid = list(islice(workloads.every_route(), count * 4 // 5))
    valid += [house_rules_and_contests() for _ in range(count // 100)]
    broken = map(mutated, workloads.chance.sample(valid, count // 5))
    lines = [*valid, *broken]
    workloads.chance.shuffle(lines)
    lines += workloads.slowest().values()
    client = make_app(load_tables(tables), cache_bytes=0, fast_repeats=True).test_client()

    def case(line: str) -> Case:
        path, _, body = line.partition(" ")
        route, _, query = path.partition("?")
        reply = client.open(
            route,
            method="POST" if body else "GET",
            data=body,
            content_type="application/json",
            environ_overrides={"QUERY_STRING": query},
        )
        return Case(path, body, reply.status_code, hashlib.sha256(reply.data).digest())

    return [case(line) for line in lines if not line.startswith("/metrics")]


def verdict(connection: HTTPConnection, case: Case, suffix: str) -> str:
    method = "POST" if case.body else "GET"
    try:
        connection.request(method, case.path + suffix, case.body or None, HEADERS)
        response = connection.getresponse()
        body = response.read()
    except (ConnectionError, HTTPException):
        connection.close()
        return "cut off"
    except TimeoutError:
        connection.close()
        print(f"No reply: {case.path} {case.body[:200]}", file=sys.stderr)
        return "no reply"
    if response.status == 503:
        return "busy"
    if response.headers["Content-Encoding"]:
        body = gzip.decompress(body)
    if response.status < 500 and (response.status, hashlib.sha256(body).digest()) == case[2:]:
        return "answered" if response.status == 200 else "refused"
    print(f"Wrong, with status {response.status}: {case.path} {case.body[:200]}", file=sys.stderr)
    return "wrong"


def ask(server: Running, known: list[Case], count: int, seed: int) -> Counter[str]:
    # As in real traffic, a few requests are common and the slowest are rare.
    weights = [1 / (100 + rank) for rank in range(len(known))]
    drawn = random.Random(seed).choices(known, weights, k=count)
    with closing(server.connect()) as connection:
        return Counter(
            # One in five has an address never seen before, which keeps the caches turning over.
            verdict(connection, case, f"&_={seed}.{n}" * (n % 5 == 0 and "?" in case.path))
            for n, case in enumerate(drawn)
        )


def soak(server: Running, known: list[Case], requests: int) -> bool:
    verdicts: Counter[str] = Counter()
    memory, kills, survivor = [], 0, 0
    with ThreadPoolExecutor(CLIENTS) as pool:
        for step in range(STEPS):
            share = requests // STEPS // CLIENTS
            seeds = range(step * CLIENTS, (step + 1) * CLIENTS)
            clients = [pool.submit(ask, server, known, share, seed) for seed in seeds]
            time.sleep(0.2)
            if step in RELOADS:
                server.process.send_signal(signal.SIGHUP)
            elif step in KILLING:
                survivor = survivor or min(server.workers())
                if step % 3 == 0 and (others := server.workers() - {survivor}):
                    os.kill(others.pop(), signal.SIGKILL)
                    kills += 1
                memory.append(resident_megabytes(survivor))
            for client in clients:
                verdicts += client.result()
            print(f"{step + 1}%", end="\r", file=sys.stderr)

    half = len(memory) // 2
    earlier, later = max(memory[:half]), max(memory[half:])
    print(f"{verdicts.total():,} requests, {kills} kills, {len(RELOADS)} reloads:", dict(verdicts))
    print(f"One worker's peak memory: {earlier:.0f} MB in its first half, {later:.0f} MB after")
    checks = {
        "An answer was wrong, or a 500.": not verdicts["wrong"],
        "A request got no reply in 30 seconds.": not verdicts["no reply"],
        "More requests were cut off than kills explain.": verdicts["cut off"] <= kills * CLIENTS,
        "Memory grew.": later <= GROWTH_ALLOWED * earlier,
        "The server logged a traceback.": "Traceback" not in server.log.read_text(),
    }
    print(*[fault for fault, holds in checks.items() if not holds] or ["Passed."], sep="\n")
    return all(checks.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=1_000_000)
    parser.add_argument("--tables", type=Path, default=ROOT / "tables")
    chosen = parser.parse_args()
    known = cases(chosen.tables, min(20_000, chosen.requests // 10))
    with shutbox_serve(chosen.tables, workers=2) as running:
        sys.exit(not soak(running, known, chosen.requests))
