"""Real gunicorn, under the things that happen to a server in public."""

import json
import os
import resource
import select
import shutil
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise

import gevent
import pytest

from precompute import build, jobs
from service.server import OwnWorker
from tests.support.helpers import HINT, counts
from tests.support.servers import (
    BIN,
    altered_server,
    clean_environment,
    connect,
    free_port,
    raw_get,
    read_until_dropped,
    running,
    shutbox_serve,
    succeed,
    wait_until,
)

POST = b"POST /review HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
BODY = b'{"steps": []}'
PATIENT = "server.PARTING_SECONDS = 600"  # with an idle connection, as a worker stops
STALLS = [
    b"",
    b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n",
    b"GET /health HTTP/1.1\r\nHo",
    POST + b"Content-Length: 99\r\n\r\n{",
    POST + b"Transfer-Encoding: chunked\r\n\r\n5\r\n{",
    b"GET /health HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
]


def has_arrived(connection):
    watch = select.poll()
    watch.register(connection, select.POLLIN)
    return bool(watch.poll(300))


def is_listening(server):
    try:
        connect(server, b"").close()
    except ConnectionError:
        return False
    return True


def is_held_open(connection):
    connection.setblocking(False)
    try:
        return connection.recv(1, socket.MSG_PEEK) != b""
    except BlockingIOError:
        return True
    finally:
        connection.settimeout(90)


@contextmanager
def paused(worker):
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


@contextmanager
def load(server):
    """Yields the statuses so far. A request that fails raises at the end."""
    statuses, done = [], threading.Event()

    def ask(persistence):
        with closing(server.connect()) as connection:  # it reconnects only when told to
            while not done.is_set():
                address = f"/odds?open=all&exact=true&_={len(statuses)}"
                connection.request("GET", address, headers={"Connection": persistence})
                response = connection.getresponse()
                response.read()
                statuses.append(response.status)

    with ThreadPoolExecutor(200) as pool:
        clients = [pool.submit(ask, persistence) for persistence in ["close", "keep-alive"] * 100]
        try:
            yield statuses
        finally:
            done.set()
    for client in clients:
        client.result()


@pytest.fixture(scope="module")
def impatient(few_tables):
    change = "from service.http import bodies; bodies.BODY_SECONDS = server.STALL_SECONDS = 1"
    with altered_server(few_tables, change, "--keep-alive", 1) as server:
        yield server
        assert "Traceback" not in server.log.read_text()


def test_stalled_connections_block_nobody(few_tables):
    patient = "from service.http import bodies; bodies.BODY_SECONDS = 600"
    with altered_server(few_tables, patient, "--keep-alive", 600) as server, ExitStack() as stack:
        stalled = [
            stack.enter_context(connect(server, STALLS[n % len(STALLS)])) for n in range(200)
        ]
        assert server.request(HINT).status == 200
        assert all(map(is_held_open, stalled))


def test_stalled_connections_are_dropped(impatient):
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(impatient, sent)) for sent in STALLS]
        last_words = [read_until_dropped(connection) for connection in stalled]
    assert last_words[3].startswith(b"HTTP/1.1 408")
    assert last_words[4].startswith(b"HTTP/1.1 408")
    assert impatient.request(HINT).status == 200


def test_a_header_that_trickles_in_is_dropped(impatient):
    with connect(impatient, b"GET /health HTTP/1.1\r\nX-Slow: ") as connection:

        def trickle():
            try:
                connection.sendall(b"x")
            except ConnectionError:
                return True
            return time.sleep(0.2)

        assert wait_until(trickle)


def test_a_client_that_stops_reading_is_dropped_and_a_slow_one_is_not(impatient, client):
    script = "/static/swagger-ui-bundle.js"
    whole = client.get(script).data

    def read_slowly():
        """Nothing, if this machine paused for so long that the reader had stopped too."""
        received, times = b"", [time.monotonic()]
        with connect(impatient, raw_get(script)) as slow:
            while not received.endswith(whole) and (piece := slow.recv(len(whole) // 40)):
                received += piece
                time.sleep(0.04)
                times.append(time.monotonic())
        is_steady = max(later - earlier for earlier, later in pairwise(times)) < 0.15
        return received if is_steady or received.endswith(whole) else None

    def has_stopped_reader_been_dropped():
        with connect(impatient, raw_get(script)) as stopped:
            stopped.recv(1)
            assert wait_until(read_slowly, seconds=600).endswith(whole)  # which takes over 1 s
            return len(read_until_dropped(stopped)) < len(whole)

    assert wait_until(has_stopped_reader_been_dropped)


def test_a_busy_connection_lets_the_others_in(few_tables):
    with shutbox_serve(few_tables, "--access-log") as server:
        (worker,) = server.workers()
        with connect(server, b"") as busy, connect(server, b"") as other:
            # Both connections' requests are waiting by the time that the worker wakes.
            with paused(worker):
                busy.sendall(b"GET /health?_=busy HTTP/1.1\r\nHost: x\r\n\r\n" * 400)
                other.sendall(b"GET /health?_=other HTTP/1.1\r\nHost: x\r\n\r\n")
            wait_until(lambda: server.log.read_text().count('"_=') == 401)
        assert server.log.read_text().partition("_=other")[0].count("_=busy") < 10


def test_a_crowd_of_new_connections_is_let_in_beside_busy_ones(few_tables):
    def request(name):
        return raw_get(f"/health?_={name}")

    with shutbox_serve(few_tables, "--access-log", workers=2) as server, ExitStack() as stack:
        wait_until(lambda: len(server.workers()) == 2)
        worker, absent = server.workers()
        stack.enter_context(paused(absent))
        busy = [stack.enter_context(connect(server, request("first"))) for _ in range(20)]
        wait_until(lambda: server.log.read_text().count("_=first") == 20)
        with paused(worker):
            for connection in busy:
                connection.sendall(request("busy") * 200)
            for _ in range(300):  # more than the default queue of a listener holds
                stack.enter_context(connect(server, request("new")))
        wait_until(lambda: server.log.read_text().count("_=new") == 300)
        assert server.log.read_text().rpartition("_=new")[0].count("_=busy") < 20 * 200


def test_a_killed_worker_is_replaced_and_its_requests_stay_counted(few_tables):
    with shutbox_serve(few_tables, workers=2) as server:
        wait_until(lambda: len(server.workers()) == 2)
        first, second = server.workers()
        for resting in (first, second):  # so that each worker is sure to answer some
            with paused(resting):
                assert [server.request(HINT).status for _ in range(5)] == [200] * 5

        os.kill(first, signal.SIGKILL)
        wait_until(lambda: len(server.workers() - {first}) == 2)
        with paused(second):
            counted = counts(server.request("/metrics").body.decode())
        assert [counted["/best-move", "GET", "200", cache] for cache in ("hit", "miss")] == [8, 2]


def test_a_reload_under_load_fails_no_request(few_tables):
    flags = ["--keep-alive", 600]
    with altered_server(few_tables, PATIENT, *flags, workers=2) as server, load(server) as statuses:
        for _ in range(2):
            wait_until(lambda: len(server.workers()) == 2)
            old, before = server.workers(), len(statuses)
            wait_until(lambda before=before: len(statuses) > before + 300)
            server.process.send_signal(signal.SIGHUP)
            wait_until(lambda old=old: not old & server.workers())
    assert set(statuses) == {200}


def test_a_connection_accepted_just_before_a_reload_is_answered(few_tables):
    # A busy worker gets round to a connection some time after it has accepted it.
    change = f"import {__name__} as here; here.reload_before_handling()"
    with altered_server(few_tables, change) as server:
        (old,) = server.workers()
        assert server.request(f"{HINT}&_=reload").status == 200, server.log.read_text()
        assert wait_until(lambda: old not in server.workers())


def reload_before_handling():
    """Run in the server."""
    handle = OwnWorker.handle

    def handle_late(worker, listener, client, address):
        if b"_=reload" in client.recv(100, socket.MSG_PEEK):
            os.kill(worker.ppid, signal.SIGHUP)
            while listener.fileno() >= 0:
                gevent.sleep(0.01)
        handle(worker, listener, client, address)

    OwnWorker.handle = handle_late


def test_sigterm_finishes_the_requests_in_flight(few_tables, tmp_path):
    head = POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(BODY)
    with (
        shutbox_serve(few_tables, env=clean_environment(TMPDIR=tmp_path)) as server,
        connect(server, head) as connection,
    ):
        assert b"100 Continue" in connection.recv(100)
        server.process.terminate()
        wait_until(lambda: "Handling signal: term" in server.log.read_text())
        wait_until(lambda: not is_listening(server))
        connection.sendall(BODY)
        reply = read_until_dropped(connection)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log.read_text()
    assert reply.startswith(b"HTTP/1.1 200")
    assert json.loads(reply.partition(b"\r\n\r\n")[2])["steps"] == []
    assert not list(tmp_path.iterdir())


def test_an_idle_connection_does_not_delay_a_stop(few_tables):
    with shutbox_serve(few_tables, "--keep-alive", 600) as server, ExitStack() as stack:
        idle = [stack.enter_context(connect(server, sent)) for sent in STALLS[:3]]
        server.request("/health")
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert [read_until_dropped(each)[:12] for each in idle] == [b"", b"HTTP/1.1 200", b""]
        assert all("[INFO]" in line for line in server.log.read_text().splitlines())  # no timeout


def test_a_worker_that_is_still_starting_hears_sigterm(few_tables):
    # Each worker after the first is signalled between its fork and setting its own handlers.
    early = (
        "import os; p = server.OwnWorker.patch;"
        "server.OwnWorker.patch = lambda w: p(w) or (w.age == 2 and os.kill(os.getpid(), 15))"
    )
    with altered_server(few_tables, early) as server:
        os.kill(*server.workers(), signal.SIGKILL)
        assert wait_until(lambda: server.log.read_text().count("Booting worker") == 3)


def test_a_worker_that_dies_during_a_reload_is_replaced_while_the_old_one_lingers(few_tables):
    with altered_server(few_tables, PATIENT, "--keep-alive", 600) as server:
        (old,) = server.workers()
        with connect(server, raw_get("/health")) as lingering:
            lingering.recv(1)
            server.process.send_signal(signal.SIGHUP)
            (new,) = wait_until(lambda: server.workers() - {old})
            os.kill(new, signal.SIGKILL)
            (third,) = wait_until(lambda: server.workers() - {old, new})
            assert old in server.workers()
        assert wait_until(lambda: server.workers() == {third})


def test_a_worker_holds_more_connections_than_its_first_file_limit(few_tables):
    crowd, (soft, hard) = 1500, resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * crowd), hard))
    low = f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, {hard}))"
    with altered_server(few_tables, low, "--keep-alive", 60) as server, ExitStack() as stack:
        idle = [stack.enter_context(connect(server, b"")) for _ in range(crowd)]
        assert server.request(HINT).status == 200
        assert all(map(is_held_open, idle))


@pytest.mark.parametrize(
    ("change", "flags"),
    [
        ("pass", ["--connections", 36]),
        ("import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (100, 100))", []),
    ],
    ids=["setting", "file limit"],
)
def test_past_the_limit_a_connection_waits_its_turn(few_tables, change, flags):
    with (
        altered_server(few_tables, change, "--keep-alive", 60, *flags) as server,
        ExitStack() as stack,
    ):
        crowd = [stack.enter_context(connect(server, raw_get("/health"))) for _ in range(120)]
        assert all(connection.recv(12) == b"HTTP/1.1 200" for connection in crowd[:36])
        assert not has_arrived(crowd[36])
        for connection in crowd[:-1]:
            connection.close()
        assert crowd[-1].recv(12) == b"HTTP/1.1 200"
        assert "Too many open files" not in server.log.read_text()


def test_nothing_done_to_the_files_changes_an_answer(spare_folder):
    asked = [HINT, "/contests/match?open=all&totals=3,9&rounds_left=4", "/health?"]

    def answers(attempt):
        return [server.request(f"{address}&_={attempt}").body for address in asked]

    with shutbox_serve(spare_folder) as server:
        before = answers("before")
        for path in spare_folder.glob("*.npz"):
            with path.open("r+b") as file:
                file.write(bytes(path.stat().st_size))
        assert answers("overwritten") == before
        build.build(spare_folder, jobs.turn_jobs()[:2])
        assert answers("rebuilt") == before
        shutil.rmtree(spare_folder)
        assert answers("deleted") == before

        (worker,) = server.workers()
        os.kill(worker, signal.SIGKILL)
        assert answers("new-worker") == before


@pytest.mark.parametrize("advised", [[], ["--preload", "--worker-class", "service.server.Worker"]])
def test_plain_gunicorn_serves_the_factory(few_tables, get, advised):
    port = free_port()
    flags = ["--bind", f"127.0.0.1:{port}", "--no-control-socket", *advised]
    command = [BIN / "gunicorn", *flags, "service:create_app()"]
    with running(command, port, env=clean_environment(SHUTBOX_TABLES=few_tables)) as server:
        assert json.loads(server.request(HINT).body) == get(HINT)
        headers = {"Content-Type": "application/json"}
        assert server.request("/review", "POST", body=BODY, headers=headers).status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="It counts threads in /proc.")
def test_numpy_starts_no_threads_to_compete_with_the_workers():
    environment = clean_environment()
    environment.pop("OPENBLAS_NUM_THREADS", None)
    count = "import os, service.cli, numpy; print(len(os.listdir('/proc/self/task')))"
    assert succeed(sys.executable, "-c", count, env=environment) == "1\n"
