"""Real gunicorn, under the things that happen to a server in public."""

import json
import os
import shutil
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from precompute import build, jobs
from tests.helpers import HINT, counts
from tests.servers import BIN, clean_environment, free_port, running, shutbox_serve, wait_until

POST = b"POST /review HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
BODY = b'{"steps": []}'
STALLS = [
    b"",
    b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n",
    b"GET /health HTTP/1.1\r\nHo",
    POST + b"Content-Length: 99\r\n\r\n{",
    POST + b"Transfer-Encoding: chunked\r\n\r\n5\r\n{",
    b"GET /health HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
]


def connect(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=90)
    connection.sendall(sent)
    return connection


def read_until_dropped(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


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

    def ask():
        while not done.is_set():
            statuses.append(server.request(f"{HINT}&_={len(statuses)}").status)

    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(ask) for _ in range(4)]
        try:
            yield statuses
        finally:
            done.set()
    for client in clients:
        client.result()


def test_stalled_connections_block_nobody_and_are_dropped(folder):
    with shutbox_serve(folder) as server, ExitStack() as stack:
        stalled = [
            stack.enter_context(connect(server, STALLS[n % len(STALLS)])) for n in range(200)
        ]
        assert server.request(HINT).status == 200
        assert all(map(is_held_open, stalled))

        last_words = [read_until_dropped(connection) for connection in stalled]
        assert last_words[3].startswith(b"HTTP/1.1 408")
        assert last_words[4].startswith(b"HTTP/1.1 408")
        assert server.request(HINT).status == 200
        assert "Traceback" not in server.log.read_text()


def test_a_header_that_trickles_in_is_dropped(server):
    with connect(server, b"GET /health HTTP/1.1\r\nX-Slow: ") as connection:

        def trickle():
            try:
                connection.sendall(b"x")
            except ConnectionError:
                return True
            return time.sleep(0.2)

        assert wait_until(trickle)


def test_a_client_that_stops_reading_is_dropped(folder):
    port = free_port()
    impatient = "import service.cli, service.server as s; s.REQUEST_SECONDS = 1; service.cli.main()"
    command = [sys.executable, "-c", impatient, "--tables", folder, "--port", port]
    download = b"GET /static/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n"
    with running(command, port) as server, connect(server, download * 50) as connection:
        time.sleep(4)
        assert 0 < read_until_dropped(connection).count(b"HTTP/1.1 200 OK") < 50
        assert "Traceback" not in server.log.read_text()


def test_a_busy_connection_lets_the_others_in(folder):
    with shutbox_serve(folder, "--access-log") as server:
        (worker,) = server.workers()
        with connect(server, b"") as busy, connect(server, b"") as other:
            # Both connections' requests are waiting by the time that the worker wakes.
            with paused(worker):
                busy.sendall(b"GET /health?_=busy HTTP/1.1\r\nHost: x\r\n\r\n" * 100)
                other.sendall(b"GET /health?_=other HTTP/1.1\r\nHost: x\r\n\r\n")
            wait_until(lambda: server.log.read_text().count('"_=') == 101)
        assert server.log.read_text().partition("_=other")[0].count("_=busy") < 50


def test_a_killed_worker_is_replaced_and_its_requests_stay_counted(folder):
    with shutbox_serve(folder, workers=2) as server:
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


def test_a_reload_under_load_fails_no_request(folder):
    with shutbox_serve(folder, workers=2) as server, load(server) as statuses:
        for _ in range(3):
            wait_until(lambda: len(server.workers()) == 2)
            old = server.workers()
            server.process.send_signal(signal.SIGHUP)
            wait_until(lambda old=old: not old & server.workers())
            before = len(statuses)
            wait_until(lambda before=before: len(statuses) > before + 50)
    assert set(statuses) == {200}


def test_sigterm_finishes_the_requests_in_flight(folder, tmp_path):
    head = POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(BODY)
    with (
        shutbox_serve(folder, env=clean_environment(TMPDIR=tmp_path)) as server,
        connect(server, head) as connection,
    ):
        assert b"100 Continue" in connection.recv(100)
        server.process.terminate()
        wait_until(lambda: "Handling signal: term" in server.log.read_text())
        time.sleep(1.5)  # the worker looks for the signal once a second
        connection.sendall(BODY)
        reply = read_until_dropped(connection)
        assert server.process.wait(30) == 0
    assert reply.startswith(b"HTTP/1.1 200")
    assert json.loads(reply.partition(b"\r\n\r\n")[2])["steps"] == []
    assert not list(tmp_path.iterdir())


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


def test_no_home_folder_is_needed(folder):
    with shutbox_serve(
        folder, env=clean_environment(HOME=os.devnull, XDG_RUNTIME_DIR="")
    ) as server:
        assert server.request(HINT).status == 200
        assert all("[INFO]" in line for line in server.log.read_text().splitlines())


def test_plain_gunicorn_serves_the_factory(folder, get):
    port = free_port()
    flags = ["--bind", f"127.0.0.1:{port}", "--no-control-socket"]
    command = [BIN / "gunicorn", *flags, "service:create_app()"]
    with running(command, port, env=clean_environment(SHUTBOX_TABLES=folder)) as server:
        assert json.loads(server.request(HINT).body) == get(HINT)
        headers = {"Content-Type": "application/json"}
        assert server.request("/review", "POST", body=BODY, headers=headers).status == 200
