"""Heavy requests and slow clients get a bounded share of a worker, and light requests go on."""

import json
import os
import select
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import gevent
import pytest

from service.http import bodies, lane
from service.http.rendering import as_json
from service.routes import pages
from service.routes.binding import bind
from shutbox.inputs.declaring import Request
from shutbox.pacing import checkpoint, paced
from tests.helpers import HINT
from tests.servers import (
    altered_server,
    clean_environment,
    connect,
    raw_get,
    raw_post,
    read_response,
    wait_until,
)

QUERY = {"open": "all", "roll": 9}
STUCK = {"steps": [{"roll": 2, "tiles": [2]}, {"roll": 2, "tiles": []}]}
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
    "a large file": raw_get(SCRIPT),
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
    "a small batch": raw_post("/best-moves", json.dumps({"queries": [QUERY] * 10})),
    "a refusal": raw_get("/variants/nonsense/table.csv"),
}


def add_gated_route():
    """Run in the server. /gated computes while the file GATE exists, and counts its runs."""
    register, runs = pages.register, []

    def gated(_):
        checkpoint(before_long_step=True)
        runs.append(None)
        try:
            while Path(os.environ["GATE"]).exists():
                checkpoint()
                sum(range(10_000))
        except BaseException:
            print("Given up.", flush=True)
            raise
        return as_json({"runs": len(runs)})

    def with_route(site):
        register(site)
        bind(site, "GET /gated", Request, gated)

    pages.register = with_route


def gated(name):
    return raw_get(f"/gated?_={name}")


@contextmanager
def gated_server(folder, gate, *settings):
    change = "; ".join([f"import {__name__} as here", "here.add_gated_route()", *settings])
    with altered_server(folder, change, env=clean_environment(GATE=gate)) as server:
        server.gate = gate
        yield server


@pytest.fixture(scope="module")
def worker(folder, tmp_path_factory):
    """No job counts as long here, so none has to start again."""
    gate = tmp_path_factory.mktemp("lane") / "gate"
    with gated_server(folder, gate, "here.lane.LONG_SECONDS = 1000") as server:
        for request in LIGHT.values():
            ask(server, request)
        yield server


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
        connection.settimeout(15)  # a request that is queued by mistake fails before the lane's 503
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


def test_a_short_job_gets_past_long_ones(folder, tmp_path):
    with gated_server(folder, tmp_path / "gate", "here.lane.LONG_SECONDS = 0.3") as server:
        with held_up(server, [*map(gated, range(4))]) as long_ones:
            assert ask(server, raw_get("/odds?open=all&board=11&target=7")).status == 200
        assert [response.status for response in long_ones] == [200] * 4


def test_a_request_is_refused_when_its_wait_is_up_and_not_when_its_turn_comes(folder, tmp_path):
    settings = "here.lane.WAIT_SECONDS = 0.5", "here.lane.LONG_SECONDS = 1000"
    with gated_server(folder, tmp_path / "gate", *settings) as server:
        with held_up(server, [*map(gated, range(lane.AT_ONCE))]) as begun:
            assert_busy(ask(server, gated("late")), "heavy requests")
        assert {json.loads(response.body)["runs"] for response in begun} == {lane.AT_ONCE}


def test_work_that_nobody_waits_for_makes_way(worker):
    with held_up(worker, []):
        for name in range(lane.AT_ONCE):
            with connect(worker, gated(f"deserted{name}")):
                worker.request("/health")
        assert ask(worker, raw_get("/odds?open=all&board=12&target=9")).status == 200


def test_a_stopping_worker_refuses_what_has_not_begun_and_finishes_the_rest(folder, tmp_path):
    with gated_server(folder, tmp_path / "gate", "here.lane.LONG_SECONDS = 1000") as server:
        with (
            held_up(server, [*map(gated, range(lane.AT_ONCE))]) as begun,
            connect(server, gated("late")) as late,
        ):
            server.request("/health")
            server.process.terminate()
            assert_busy(read_response(late), "stopping")
        assert [response.status for response in begun] == [200] * lane.AT_ONCE


def test_work_that_nobody_waits_for_does_not_delay_a_stop(folder, tmp_path):
    with gated_server(folder, tmp_path / "gate") as server:
        server.gate.touch()
        with connect(server, gated("deserted")):
            server.request("/health")
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert "Given up." in server.log.read_text()


def test_a_job_does_not_run_ahead_of_the_other():
    queue, may_go_on, steps = lane.Lane(), threading.Event(), []

    def stand_still():
        checkpoint(before_long_step=True)
        may_go_on.wait()

    def hurry():
        checkpoint(before_long_step=True)
        for step in paced(range(100)):
            steps.append(step)
            sum(range(200_000))

    asking = [gevent.spawn(queue.run, work, work, lambda: False) for work in (stand_still, hurry)]
    gevent.wait(asking, timeout=2)
    ahead = len(steps)
    may_go_on.set()
    gevent.joinall(asking, raise_error=True)
    assert ahead < len(steps) == 100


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
        distinct = [
            raw_get(f"{SCRIPT}?{number}") for number in range(bodies.ROOM_BYTES // size - 1)
        ]
        for request in shared + distinct:
            assert stack.enter_context(connect(worker, request)).recv(12) == b"HTTP/1.1 200"
        assert_busy(worker.request(f"{SCRIPT}?more"), "waiting to be read")
        assert worker.request(HINT).status == 200
    assert wait_until(lambda: worker.request(f"{SCRIPT}?more").status == 200)


def test_unfinished_bodies_have_a_budget(worker):
    request = raw_post("/review", '{"steps": []}'.ljust(1 << 20))
    with ExitStack() as stack:
        count = bodies.ROOM_BYTES // len(request) + 8
        unfinished = [stack.enter_context(connect(worker, request[:-1])) for _ in range(count)]
        refused, _, _ = select.select(unfinished, [], [], 30)
        assert_busy(read_response(refused[0]), "still arriving")
        assert ask(worker, LIGHT["a small batch"]).status == 200
    assert wait_until(lambda: ask(worker, request).status == 200)
