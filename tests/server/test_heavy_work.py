"""Heavy requests and slow clients get a bounded share of a worker, and light requests go on.

The lane's clock counts checkpoints here, so that no test depends on the machine's speed. No two
tests ask the same question, or one would find its answer kept from the other.
"""

import gzip
import json
import os
import select
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import gevent
import numpy as np
import pytest

from service.app import make_app
from service.http import footprint, lane, rooms
from service.http.rendering import as_json
from service.routes import pages
from service.routes.binding import bind
from shutbox.engine.memory import Memory
from shutbox.inputs.declaring import Request
from shutbox.pacing import checkpoint, paced
from tests.support.helpers import HINT
from tests.support.servers import (
    altered_server,
    clean_environment,
    connect,
    raw_get,
    raw_post,
    read_response,
    succeed,
    wait_until,
)

QUERY = {"open": "all", "roll": 9}
STUCK = {"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}
TRACKS = len(lane.TRACKS)
SCRIPT = "/static/swagger-ui-bundle.js"
SLOW = "1-never-any-sum-2d3-subtract_divide"  # a turn adds 2/9 of a point
HEAVY = {
    "a large batch": raw_post("/best-moves", json.dumps({"queries": [QUERY] * 1000})),
    "a small batch of many solves": raw_post(
        "/best-moves", json.dumps({"queries": [QUERY | {"target": n} for n in range(20, 50)]})
    ),
    "a new target": raw_get("/odds?open=all&board=12&target=7"),
    "a house rule": raw_get("/odds?open=all&board=13&dice_set=3d6"),
    "a long match": raw_get(
        f"/contests/match?open=all&variant={SLOW}&totals={'0,' * 11}0&until=200"
    ),
    "a long distribution": raw_get("/score-distribution?open=all&board=12&scoring=digital"),
    "a download": raw_get("/variants/12-never-any-sum/table.csv"),
    "a large file": raw_get(f"{SCRIPT}?_=heavy"),
    "a bot": raw_get("/bot?open=all&roll=9&board=12&skill=37"),
    "a policy": raw_post("/evaluate", json.dumps({"board": 12, "otherwise": "most_tiles"})),
    "a review": raw_post(
        "/contests/review",
        json.dumps(
            {"contest": "match", "totals": [0, 0], "rounds_left": 20, "turns": [STUCK] * 40}
        ),
    ),
}
LIGHT = {
    "health": raw_get("/health"),
    "metrics": raw_get("/metrics"),
    "a hint": raw_get(HINT),
    "a contest": raw_get("/contests/round?open=all&roll=9"),
    "a small batch": raw_post("/best-moves", json.dumps({"queries": [QUERY]})),
    "a refusal": raw_get("/variants/nonsense/table.csv"),
}


class CountingClock(threading.local):
    """Nine checkpoints make a request heavy."""

    seconds = 0

    def __call__(self):
        self.seconds += lane.LIGHT_SECONDS / 8.5
        return self.seconds


def add_gated_route():
    """Run in the server. /gated works while the file GATE exists, and counts its runs."""
    register, runs = pages.register, []

    def gated(_):
        checkpoint(before_long_step=True)
        runs.append(None)
        try:
            while Path(os.environ["GATE"]).exists():
                checkpoint()
                time.sleep(0.001)
        except BaseException:
            print("Given up.", flush=True)
            raise
        return as_json({"runs": len(runs)})

    def with_route(site):
        register(site)
        bind(site, "GET /gated", Request, gated)

    pages.register = with_route
    lane.cpu_seconds, lane.LOOK_SECONDS, lane.WAIT_SECONDS = CountingClock(), 0, 1000


ENDLESS = "here.lane.TRACKS = here.lane.TRACKS[-1:] * here.TRACKS"  # so no job starts again


def gated(name):
    return raw_get(f"/gated?_={name}")


@contextmanager
def gated_server(few_tables, gate, *settings):
    change = "; ".join([f"import {__name__} as here", "here.add_gated_route()", *settings])
    with altered_server(few_tables, change, env=clean_environment(GATE=gate)) as server:
        server.gate = gate
        yield server


@pytest.fixture(scope="module")
def worker(few_tables, tmp_path_factory):
    gate = tmp_path_factory.mktemp("lane") / "gate"
    with gated_server(few_tables, gate, ENDLESS) as server:
        server.request("/contests/round?open=all&roll=8")  # a first solve is heavy
        yield server


@pytest.fixture
def queue(monkeypatch):
    """A lane in this process."""
    monkeypatch.setattr(lane, "cpu_seconds", CountingClock())
    monkeypatch.setattr(lane, "LOOK_SECONDS", 0)
    monkeypatch.setattr(lane, "WAIT_SECONDS", 1000)
    return lane.Lane()


@contextmanager
def held_up(worker, requests):
    """Yields a list, which gets their responses once the lane is let go at the end."""
    responses = []
    worker.gate.touch()
    with ExitStack() as stack:
        try:
            waiting = [stack.enter_context(connect(worker, request)) for request in requests]
            worker.request("/health")  # connections are served in order
            yield responses
        finally:
            worker.gate.unlink()
        responses += map(read_response, waiting)


def full_lane(worker, name):
    return held_up(worker, [gated(f"{name}{place}") for place in range(lane.PLACES)])


def ask(worker, request):
    with connect(worker, request) as connection:
        return read_response(connection)


def assert_busy(response, cause):
    assert response.status == 503
    assert response.headers["Content-Type"] == "application/problem+json"
    assert cause in json.loads(response.body)["detail"]
    assert int(response.headers["Retry-After"]) > 0
    assert response.headers["Access-Control-Expose-Headers"] == "Retry-After"
    assert response.headers["Cache-Control"] == "no-store"


def test_a_full_lane_refuses_heavy_requests_and_answers_light_ones(worker):
    with full_lane(worker, "full") as queued:
        for request in HEAVY.values():
            assert_busy(ask(worker, request), "heavy requests")
        statuses = {name: ask(worker, request).status for name, request in LIGHT.items()}
        assert statuses == dict.fromkeys(LIGHT, 200) | {"a refusal": 404}
    assert [response.status for response in queued] == [200] * lane.PLACES
    assert {ask(worker, request).status for request in HEAVY.values()} == {200}


def test_a_short_job_gets_past_long_ones_without_waiting_for_each_to_be_tried(queue):
    is_answered, begun = threading.Event(), []

    def work(name):
        checkpoint(before_long_step=True)
        begun.append(name)
        while name != "short" and not is_answered.wait(0.001):
            checkpoint()
        is_answered.set()

    names = [*range(16), "short"]
    asking = [gevent.spawn(queue.run, name, partial(work, name), lambda: False) for name in names]
    gevent.joinall(asking, raise_error=True)
    assert begun.index("short") <= TRACKS + 1


def test_a_worker_that_is_short_of_memory_empties_its_caches_and_runs_one_job(queue, monkeypatch):
    sizes, cache, running, together = [0], Memory(100 << 20), set(), []
    monkeypatch.setattr(footprint, "resident_bytes", lambda: sizes[-1])
    monkeypatch.setattr(lane, "cpu_seconds", lambda: 0)
    for key in range(50):
        cache.put(key, np.zeros(1))

    def work(name):
        checkpoint(before_long_step=True)
        running.add(name)
        try:
            if len(running) == TRACKS:
                sizes.append(205_000_000)
            while len(sizes) == 1 or len(running) > 1:
                checkpoint()
                time.sleep(0.001)
            together.append(len(running))
        finally:
            running.remove(name)

    asking = [gevent.spawn(queue.run, n, partial(work, n), lambda: False) for n in range(TRACKS)]
    gevent.joinall(asking, raise_error=True)
    assert together == [1] * TRACKS
    assert (cache.get(0), cache.get(49)) == (None, 0)


def test_a_short_job_is_not_blamed_for_the_memory_of_a_long_one(queue, monkeypatch):
    sizes, is_answered = [0], threading.Event()
    monkeypatch.setattr(footprint, "resident_bytes", lambda: sizes[-1])
    monkeypatch.setattr(lane, "cpu_seconds", lambda: 0)

    def hungry():
        checkpoint(before_long_step=True)
        sizes.append(250_000_000)
        return is_answered.wait(60)

    def short():
        checkpoint(before_long_step=True)
        for _ in paced(range(100)):
            time.sleep(0.001)
        is_answered.set()

    long_one = gevent.spawn(queue.run, hungry, hungry, lambda: False)
    while len(sizes) == 1:
        gevent.sleep(0.01)
    queue.run(short, short, lambda: False)
    assert long_one.get()


def test_memory_that_is_not_the_work_s_is_allowed_for(monkeypatch):
    sizes = [100_000_000]
    monkeypatch.setattr(footprint, "resident_bytes", lambda: sizes[-1])
    worker = footprint.Footprint()
    sizes.append(900_000_000)
    with rooms.leaving.holding(b"An unread answer is the work's."):
        worker.allow_for_the_rest()
    assert worker.least_growth() == 800_000_000
    worker.allow_for_the_rest()
    assert worker.least_growth() == 0


def test_a_request_is_refused_when_its_wait_is_up_unless_it_is_next(few_tables, tmp_path):
    with gated_server(
        few_tables, tmp_path / "gate", ENDLESS, "here.lane.WAIT_SECONDS = 0"
    ) as server:
        with held_up(server, [*map(gated, range(TRACKS + 1))]) as begun_or_next:
            assert_busy(ask(server, gated("late")), "heavy requests")
        assert [response.status for response in begun_or_next] == [200] * (TRACKS + 1)


def test_work_that_nobody_waits_for_makes_way(few_tables, tmp_path):
    with gated_server(few_tables, tmp_path / "gate", ENDLESS) as worker, held_up(worker, []):
        for name in range(TRACKS):
            with connect(worker, gated(f"deserted{name}")):
                worker.request("/health")
        assert ask(worker, raw_get("/odds?open=all&board=12&target=9")).status == 200


def test_a_stopping_worker_refuses_what_has_not_begun_and_finishes_the_rest(few_tables, tmp_path):
    with gated_server(few_tables, tmp_path / "gate", ENDLESS) as server:
        with (
            held_up(server, [*map(gated, range(TRACKS))]) as begun,
            connect(server, gated("late")) as late,
        ):
            server.request("/health")
            server.process.terminate()
            assert_busy(read_response(late), "stopping")
        assert [response.status for response in begun] == [200] * TRACKS


def test_work_that_nobody_waits_for_does_not_delay_a_stop(few_tables, tmp_path):
    with gated_server(few_tables, tmp_path / "gate") as server:
        server.gate.touch()
        with connect(server, gated("deserted")):
            server.request("/health")
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert "Given up." in server.log.read_text()


def test_a_job_does_not_run_ahead_of_another(queue, monkeypatch):
    has_paused, steps, ahead = threading.Event(), [], []
    monkeypatch.setattr(lane, "_pause", lambda _: has_paused.set())

    def stand_still():
        checkpoint(before_long_step=True)
        has_paused.wait(60)
        ahead.append(len(steps))

    def hurry():
        checkpoint(before_long_step=True)
        steps.extend(paced(range(100)))

    asking = [gevent.spawn(queue.run, work, work, lambda: False) for work in (stand_still, hurry)]
    gevent.joinall(asking, raise_error=True)
    assert ahead[0] < 30
    assert len(steps) == 100


def test_a_solve_is_heavy_only_once(worker):
    asked = "/best-move?open=all&board=12&target=11&roll="
    assert worker.request(f"{asked}8").status == 200
    with full_lane(worker, "solved"):
        assert worker.request(f"{asked}9").status == 200


def test_identical_requests_share_one_place_and_one_run(worker):
    before = json.loads(ask(worker, gated("before")).body)["runs"]
    with held_up(worker, [gated("same")] * 2 * lane.PLACES) as queued:
        pass
    assert {json.loads(response.body)["runs"] for response in queued} == {before + 1}


def test_the_lane_changes_no_answer(worker, client):
    body = {"queries": [QUERY | {"target": 7}, {"open": [10], "roll": 3}] * 100}
    response = ask(worker, raw_post("/best-moves", json.dumps(body)))
    assert response.body == client.post("/best-moves", json=body).data
    refused = ask(worker, raw_post("/best-moves", json.dumps(body | {"extra": 1})))
    assert (refused.status, b"extra" in refused.body) == (400, True)


def test_unread_answers_have_a_budget(worker):
    size = len(worker.request(SCRIPT).body)
    with ExitStack() as stack:
        # Many readers of one cached answer take the room of one.
        shared = [raw_get(SCRIPT)] * 30
        most = rooms.ROOM_BYTES * 3 // 2
        distinct = [raw_get(f"{SCRIPT}?{number}") for number in range(most // size - 1)]
        for request in shared + distinct:
            assert stack.enter_context(connect(worker, request)).recv(12) == b"HTTP/1.1 200"
        assert_busy(worker.request(f"{SCRIPT}?more"), "waiting to be read")
        assert worker.request(HINT).status == 200
    assert wait_until(lambda: worker.request(f"{SCRIPT}?more").status == 200)


def test_a_large_answer_is_refused_before_its_work_and_a_small_one_is_given(tables, monkeypatch):
    monkeypatch.setattr(rooms.leaving, "taken", rooms.ROOM_BYTES + 1)
    client = make_app(tables).test_client()
    assert client.get("/odds?open=all&target=13").status_code == 200
    monkeypatch.delattr(type(tables), "solo")
    assert client.get("/variants/classic/table.csv").status_code == 503
    assert client.post("/best-moves", json={"queries": [QUERY]}).status_code == 503


def test_a_huge_answer_waits_for_its_reader_compressed(tables, monkeypatch):
    client, path = make_app(tables).test_client(), "/variants/full_house/table.json?explain=true"
    plain = client.get(path)
    assert 0 < rooms.leaving.taken < 1 << 20
    zipped = client.get(path, headers={"Accept-Encoding": "gzip"}, buffered=True)
    assert int(plain.headers["Content-Length"]) == len(plain.data) > 4 << 20
    assert "Content-Encoding" not in plain.headers
    assert gzip.decompress(zipped.data) == plain.data == client.get(path).data


@pytest.mark.parametrize("check", ["contend", "share"])
def test_threads_share_nothing_of_gevents_in_a_patched_process(few_tables, check):
    script = Path(__file__).with_name("patched.py")
    succeed(sys.executable, script, check, *[few_tables] * (check == "share"))


def test_unfinished_bodies_have_a_budget(worker):
    request = raw_post("/review", '{"steps": []}'.ljust(1 << 20))
    with ExitStack() as stack:
        count = rooms.ROOM_BYTES // len(request) + 8
        unfinished = [stack.enter_context(connect(worker, request[:-1])) for _ in range(count)]
        refused, _, _ = select.select(unfinished, [], [], 30)
        assert_busy(read_response(refused[0]), "still arriving")
        assert ask(worker, LIGHT["a small batch"]).status == 200
    assert wait_until(lambda: ask(worker, request).status == 200)
