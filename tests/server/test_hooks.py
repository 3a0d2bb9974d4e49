"""The app of `create_app` keeps Flask's promises to a user who adds to it."""

import gzip
import itertools
import json
import os
import re
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from flask import Response, abort, request, session, url_for
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized
from werkzeug.test import create_environ, run_wsgi_app

from service import create_app
from service.app import make_app
from tests.support.helpers import HINT, counts, refusal
from tests.support.servers import (
    BIN,
    ROOT,
    clean_environment,
    connect,
    free_port,
    raw_get,
    read_response,
    running,
    wait_until,
)
from tests.support.sweeps import exhaustive

DEPLOYMENT = ROOT / "docs/deployment.md"
GZIP = {"Accept-Encoding": "gzip"}
LARGE = "/variants/9-never-any-sum/table.csv"


@pytest.fixture
def app(tables):
    return make_app(tables)


def test_a_hook_guards_an_answer_that_is_in_the_cache(app):
    app.before_request(lambda: None if "Key" in request.headers else abort(401))
    client = app.test_client()
    statuses = [client.get(HINT, headers=sent).status_code for sent in ({}, {"Key": "k"}, {})]
    assert statuses == [401, 200, 401]


def test_a_users_refusal_keeps_its_headers(app):
    @app.before_request
    def refuse():
        raise Unauthorized(www_authenticate=WWWAuthenticate("bearer"))

    response = app.test_client().get(HINT)
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("path", [HINT, LARGE])
def test_a_hook_hears_that_an_unread_response_is_closed(app, path):
    closed = []

    @app.after_request
    def listen(response):
        response.call_on_close(lambda: closed.append(path))
        return response

    app(create_environ(path), lambda *_: None).close()
    assert closed == [path]


def test_a_hook_that_fails_gives_a_problem_that_browsers_can_read(app):
    app.after_request(lambda response: {}[0] if request.path == "/best-move" else response)
    client = app.test_client()
    failed = client.get(HINT)
    refusal(failed, 500)
    assert failed.headers["Cache-Control"] == "no-store"
    assert ("/best-move", "GET", "500", "miss") in counts(client.get("/metrics").text)


def test_a_users_route_is_left_as_it_is(app):
    counter = itertools.count()
    app.add_url_rule("/count", "count", lambda: {"count": next(counter)})
    app.add_url_rule("/stream", "stream", lambda: Response(iter([b"a", b"b"])))
    app.add_url_rule("/link", "link", lambda: url_for("count", _external=True))
    client = app.test_client()
    first, second = client.get("/count"), client.get("/count")
    assert (first.json, second.json) == ({"count": 0}, {"count": 1})
    assert not {"Cache-Control", "ETag", "Access-Control-Allow-Origin"} & {*second.headers.keys()}
    assert client.get("/stream").data == b"ab"
    assert client.get("/link", base_url="https://a.example").text == "https://a.example/count"


def test_each_client_gets_all_of_its_own_cookies_and_no_cache_may_keep_them(app):
    counter = itertools.count()

    @app.after_request
    def add_cookies(response):
        response.set_cookie("visit", str(next(counter)))
        response.set_cookie("theme", "dark")
        return response

    for visit in range(2):
        response = app.test_client().get(HINT)
        cookies = [each.split(";")[0] for each in response.headers.getlist("Set-Cookie")]
        assert cookies == [f"visit={visit}", "theme=dark"]
        assert response.headers["Cache-Control"] == "no-store"


def test_no_cache_may_keep_a_sessions_cookie(app):
    app.secret_key = "key"
    app.before_request(lambda: session.update(user="someone"))
    response = app.test_client().get(HINT)
    assert "session=" in response.headers["Set-Cookie"]
    assert response.headers["Cache-Control"] == "no-store"


def test_a_hook_may_keep_answers_out_of_shared_caches(app):
    @app.after_request
    def keep_private(response):
        response.headers["Cache-Control"] = "private, max-age=60"
        return response

    response = app.test_client().get(HINT)
    assert response.headers.getlist("Cache-Control") == ["private, max-age=60"]


def test_trusted_hosts_hold_for_an_answer_that_is_in_the_cache(app):
    app.config["TRUSTED_HOSTS"] = ["good.example"]
    client = app.test_client()
    hosts = ["good.example", "bad.example"]
    assert [client.get(HINT, headers={"Host": host}).status_code for host in hosts] == [200, 400]


def test_a_hook_sees_the_plain_answer_and_its_change_is_for_one_client(app, client):
    @app.after_request
    def shout(response):
        if "Shout" in request.headers:
            response.set_data(response.get_data().upper())
        return response

    plain, own = client.get(LARGE).data, app.test_client()
    own.get(LARGE, headers=GZIP)
    changed = own.get(LARGE, headers=GZIP | {"Shout": "1"})
    assert gzip.decompress(changed.data) == plain.upper()
    assert changed.headers["Cache-Control"] == "no-store"
    assert gzip.decompress(own.get(LARGE, headers=GZIP).data) == plain


def test_hooks_may_read_the_body_before_and_after_the_route(app, client):
    seen, body = [], {"queries": [{"open": "all", "roll": 9}]}

    @app.after_request
    def after(response):
        seen.append(request.get_json())
        return response

    app.before_request(
        lambda: seen.append(request.get_json()) if "Early" in request.headers else None
    )
    for headers in ({}, {"Early": "1"}):
        response = app.test_client().post("/best-moves", json=body, headers=headers)
        assert response.json == client.post("/best-moves", json=body).json
    assert seen == [body] * 3


@pytest.mark.parametrize("fast_repeats", [False, True])
def test_a_server_may_leave_out_an_empty_path(tables, fast_repeats):
    environ = create_environ()
    del environ["PATH_INFO"]
    assert run_wsgi_app(make_app(tables, fast_repeats=fast_repeats), environ)[1] == "200 OK"


def counting_app():
    """Run in the server. Each answer says how many times the hooks have run."""
    app, before, after = create_app(), [], []
    app.before_request(lambda: before.append(request.path) if request.path != "/health" else None)

    @app.after_request
    def count(response):
        after.extend([request.path] * (request.path != "/health"))
        response.headers["Runs"] = json.dumps([len(before), len(after)])
        return response

    return app


@pytest.mark.parametrize(
    "flags", [["-k", "gevent"], exhaustive(["-k", "gevent", "--preload"]), ["--threads", 2]]
)
def test_under_gunicorn_hooks_run_once_for_each_request_and_each_is_logged(few_tables, flags):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        "--no-control-socket",
        "-b",
        f"127.0.0.1:{port}",
        *flags,
    ]
    settings = clean_environment(SHUTBOX_TABLES=few_tables, SHUTBOX_ACCESS_LOG=1)
    heavy = "/odds?open=all&board=13&dice_set=3d6"
    with running([*command, f"{__name__}:counting_app()"], port, cwd=ROOT, env=settings) as server:
        runs = [server.request(path).headers["Runs"] for path in (heavy, heavy, HINT)]
        assert runs == ["[1, 1]", "[2, 2]", "[3, 3]"]
        assert wait_until(lambda: server.log.read_text().count("/odds") == 2)


def waiting_app():
    """Run in the server. Each route waits, in its own way, until /release has been asked."""
    from http.client import HTTPConnection
    from queue import Queue
    from subprocess import run
    from threading import Event
    from time import sleep

    app, released, queue = create_app(), Event(), Queue()
    flag = Path(os.environ["FLAG"])

    def in_a_loop():
        while not released.is_set():
            sleep(0.01)

    def ask_ourselves(path):
        with closing(HTTPConnection("127.0.0.1", int(request.environ["SERVER_PORT"]))) as client:
            client.request("GET", path)
            client.getresponse().read()

    ways = {
        "sleep": in_a_loop,
        "event": released.wait,
        "queue": queue.get,
        "socket": lambda: ask_ourselves("/wait/event"),
        "process": lambda: run(["sh", "-c", f"until [ -e {flag} ]; do sleep 0.05; done"]),
    }

    @app.get("/wait/<way>")
    def wait(way):
        ways[way]()
        return "done"

    @app.get("/release")
    def release():
        released.set()
        queue.put(None)
        flag.touch()
        return "released"

    return app


@pytest.mark.parametrize("left_out", [[], exhaustive(["--preload"])])
def test_a_users_route_that_waits_stalls_nobody_under_the_documented_command(
    few_tables, tmp_path, left_out
):
    (line,) = re.findall(r"^gunicorn (.*)", DEPLOYMENT.read_text().replace("\\\n", ""), re.M)
    flags, port = [word for word in line.split()[:-1] if word not in left_out], free_port()
    flags += ["--workers", 1, "--bind", f"127.0.0.1:{port}", f"{__name__}:waiting_app()"]
    settings = clean_environment(SHUTBOX_TABLES=few_tables, FLAG=tmp_path / "flag")
    with running([BIN / "gunicorn", *flags], port, cwd=ROOT, env=settings) as server:
        with ExitStack() as stack:
            waiting = [
                stack.enter_context(connect(server, raw_get(f"/wait/{way}")))
                for way in ("sleep", "event", "queue", "socket", "process")
            ]
            for path in ("/health", "/odds?open=all&board=13&dice_set=3d6", "/release"):
                assert server.request(path).status == 200
            assert {read_response(each).body for each in waiting} == {b"done"}
        (worker,) = server.workers()
        os.kill(worker, signal.SIGTERM)
        assert wait_until(lambda: server.workers() - {worker})
        assert server.request(HINT).status == 200
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert all("[INFO]" in line for line in server.log.read_text().splitlines())
        assert "The control socket is off" in server.log.read_text()
