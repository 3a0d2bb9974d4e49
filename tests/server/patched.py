"""A script: real threads beside greenlets, once gevent has patched the process.

python patched.py CHECK [TABLES]. It needs only what a server needs, so any environment can run it.
"""

import faulthandler
import os
import sys
import time

from gevent import monkey

real_thread = monkey.get_original("_thread", "get_ident")

STUCK = {"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}
BODIES = {
    "/best-moves": {"queries": [{"open": "all", "roll": 9, "target": 3}, {"opne": 1}]},
    "/review": STUCK | {"payouts": "0:1.5"},
    "/evaluate": {"otherwise": "most_tiles", "board": 5},
    "/contests/review": {"contest": "match", "totals": [0, 0, 0], "until": 9, "turns": [STUCK]},
}
PATHS = """
    /games /variants?format=csv&board=2 /variants/4-never-any-sum/table.npz /metrics /openapi.json
    /variants/two_to_go/table.csv /variants/even_stevens/table.json?explain=true /docs
    /best-move?open=all&roll=9&explain=true&exact=true /strategies?open=all /odds?open=é
    /bot?open=all&skill=3&seed=1 /score-distribution?open=all /contests/duel?open=all
    /contests/round?open=all&players=3&board=5 /contests/long-game?open=all&moves=max_two
    /contests/series?open=all&wins=0,0&wins_needed=2&board=5 /contests/high-rollers?open=all
    /contests/knockout?open=all&totals=0,0&limit=5&board=5 /contests/race?open=all&rivals=all/all
"""


def contend():
    """Three threads and three greenlets use one cache and one tally at once."""
    import gevent
    import numpy as np
    from gevent.threadpool import ThreadPool

    from service.http.tally import Tally
    from shutbox.engine.memory import Memory

    memory, tally, end = Memory(1000, overhead=0), Tally(), time.monotonic() + 0.5

    def use(give_way):
        count = 0
        while time.monotonic() < end:
            memory.recall(count := count + 1, lambda: np.zeros(10))
            tally.add(f"name {count % 2000}")
            give_way()

    sys.setswitchinterval(0.0002)
    pool = ThreadPool(3)
    threads = [pool.spawn(use, lambda: None) for _ in range(3)]
    for each in [*threads, *(gevent.spawn(use, gevent.sleep) for _ in range(3))]:
        each.get()


def share(tables):
    """No thread but the event loop's touches a lock of gevent's that it did not make itself."""
    import gevent
    from gevent.thread import LockType

    from service.app import make_app
    from service.http import lane
    from shutbox.engine.library import Library

    loop, makers, faults = real_thread(), {}, set()
    make, acquire = LockType.__init__, LockType.acquire

    def noting_the_maker(lock):
        make(lock)
        makers[id(lock)] = real_thread()

    def checked(lock, *arguments, **options):
        if real_thread() not in (loop, makers.get(id(lock))):
            faults.add(f"a lock in {sys._getframe(1).f_code}")
        return acquire(lock, *arguments, **options)

    def note_import(event, arguments):
        if event == "import" and real_thread() != loop:  # each module has such a lock
            faults.add(f"the import of {arguments[0]}")

    LockType.__init__, LockType.acquire, LockType.__enter__ = noting_the_maker, checked, checked
    os.dup2(os.open(os.devnull, os.O_RDONLY), 1)  # so the log's thread loses every line
    client = make_app(Library.open(tables).preload(), access_log=True).test_client()
    lane.pacing.watched = stopping_light_work(lane, lane.pacing.watched)
    sys.addaudithook(note_import)

    def ask_everything():
        answers = [client.get(path) for path in PATHS.split()]
        answers += [client.post(path, json=body) for path, body in BODIES.items()]
        assert [each.status_code for each in answers].count(200) == len(answers) - 1

    gevent.spawn(ask_everything).get()
    assert not faults, sorted(faults)


def stopping_light_work(lane, watched):
    """So that all work is heavy from its first line."""
    loop = real_thread()

    def run(work, watcher):
        if real_thread() == loop:
            raise lane._Interrupted
        return watched(work, watcher)

    return run


if __name__ == "__main__":
    faulthandler.dump_traceback_later(120, exit=True)  # a hang is a failure
    monkey.patch_all()
    check, *arguments = sys.argv[1:]
    {"contend": contend, "share": share}[check](*arguments)
