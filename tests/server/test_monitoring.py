"""Metrics and logs, and that nothing which befalls them fails a request."""

import errno
import json
import os
import re
import signal
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

import service.cli
from service.app import make_app
from service.http.monitoring import Metrics
from tests.support.helpers import HINT, counts, run_main
from tests.support.servers import (
    altered_server,
    clean_environment,
    connect,
    read_until_dropped,
    shutbox_serve,
    wait_until,
)
from tests.support.sweeps import exhaustive

SHORT_BACKLOG = "from service.http import outlet; outlet.BACKLOG_LINES = 20"


def test_no_text_of_a_client_becomes_a_label(tables):
    client = make_app(tables).test_client()
    for number in range(1, 6):
        client.get(f"/nowhere/{number}")
        client.get(f"/variants/{number}-never-any-sum")
        client.open("/odds", method=f"ODD{number}")
    assert counts(client.get("/metrics").text) == {
        ("other", "GET", "404", "miss"): 5,
        ("/variants/{id}", "GET", "200", "miss"): 5,
        ("other", "other", "405", "miss"): 5,
    }


def test_the_histogram_of_times():
    metrics = Metrics()
    for seconds in (0.25, 0.5, 0.75, 64):
        metrics.record("/odds", "GET", "200 OK", False, seconds)
    metrics.record("/odds", "GET", "200 OK", True, 0.001)
    _, times, _ = text_string_to_metric_families(metrics.exposition().decode())
    found = {sample.labels.get("le", sample.name): sample.value for sample in times.samples}
    assert [found[edge] for edge in ("0.1", "0.5", "1.0", "+Inf")] == [0, 2, 3, 4]
    assert (found[f"{times.name}_count"], found[f"{times.name}_sum"]) == (4, 65.5)


def test_workers_that_were_not_preloaded_add_up_in_a_named_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    Metrics().record("/odds", "GET", "200 OK", True, 0)
    assert counts(Metrics().exposition().decode()) == {("/odds", "GET", "200", "hit"): 1}


def test_a_named_folder_that_is_missing_is_told_its_variable(
    few_tables, tmp_path, monkeypatch, capsys
):
    missing = tmp_path / "missing"
    said = f"{missing}: No such file or directory. Set PROMETHEUS_MULTIPROC_DIR to"
    flags = "--tables", few_tables, "--port", 0
    assert run_main(service.cli.main, *flags, PROMETHEUS_MULTIPROC_DIR=missing) == 1
    assert said in capsys.readouterr().err
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(missing))
    with pytest.raises(FileNotFoundError, match=re.escape(said)):
        service.create_app(few_tables)


def test_a_full_disk_stops_only_the_counting(tables, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    client = make_app(tables).test_client()
    with monkeypatch.context() as full:
        full.setattr(os, "pwrite", refuse)
        assert client.get(HINT).status_code == client.get("/metrics").status_code == 200
    client.get(HINT)
    assert counts(client.get("/metrics").text) == {("/best-move", "GET", "200", "hit"): 1}


def test_counts_outlast_a_reload_and_leave_a_cleaner_nothing_to_remove(few_tables, tmp_path):
    with shutbox_serve(few_tables, env=clean_environment(TMPDIR=tmp_path)) as server:
        server.request(HINT)
        assert not list(tmp_path.iterdir())
        for _ in range(2):  # the third worker takes over the first one's row
            old = server.workers()
            server.process.send_signal(signal.SIGHUP)
            wait_until(lambda old=old: not old & server.workers())
            server.request(HINT)
        counted = counts(server.request("/metrics").body.decode())
    assert counted["/best-move", "GET", "200", "miss"] == 3


def test_the_access_log_is_one_line_of_json_for_each_request(few_tables, server):
    hostile = "/a%0Ab%1B%22%FF?open=%0A"
    with shutbox_serve(few_tables, "--access-log") as logging:
        for address in (HINT, HINT, hostile):
            logging.request(address)
        logging.process.terminate()
        logging.process.wait()
        lines = [line for line in logging.log.read_text().splitlines() if line[0] != "["]
    entries = [(e["path"], e["query"], e["status"], e["cache"]) for e in map(json.loads, lines)]
    assert entries[-3:] == [
        (*HINT.split("?"), 200, "miss"),
        (*HINT.split("?"), 200, "hit"),
        ('/a\nb\x1b"\xff', "open=%0A", 404, "miss"),
    ]
    assert all(line.isascii() and line.isprintable() for line in lines)
    server.request(HINT)
    assert "best-move" not in server.log.read_text()


@pytest.mark.parametrize("reader", [exhaustive("full"), "gone", "stalled"])
def test_an_access_log_that_cannot_be_written_is_counted_and_fails_no_request(few_tables, reader):
    if reader == "full" and not Path("/dev/full").exists():
        pytest.skip("This system has no /dev/full.")
    with (
        Path("/dev/full" if reader == "full" else os.devnull).open("wb") as device,
        altered_server(
            few_tables,
            SHORT_BACKLOG,
            "--access-log",
            stdout=device if reader == "full" else subprocess.PIPE,
        ) as server,
        closing(server.process.stdout or device) as pipe,
    ):
        if reader == "gone":
            pipe.close()
        assert {server.request(f"{HINT}&_={'x' * 500}").status for _ in range(300)} == {200}
        exposition = server.request("/metrics").body.decode()
        assert 100 < float(re.search(r"\nshutbox_log_lines_lost_total (.*)", exposition)[1]) < 310
        server.process.terminate()
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.log.read_text()


def test_a_stalled_error_log_stops_neither_a_worker_nor_its_replacement(few_tables):
    with shutbox_serve(few_tables, stderr=subprocess.PIPE) as server, server.process.stderr:
        for _ in range(100):  # each is quoted in a warning
            with connect(server, b"x" * 2000 + b"\r\n\r\n") as connection:
                assert read_until_dropped(connection).startswith(b"HTTP/1.1 400")
        os.kill(*server.workers(), signal.SIGKILL)
        assert server.request(HINT).status == 200
