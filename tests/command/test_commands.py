"""The two commands: their settings, and how they fail."""

import json
import os
import pty
import signal
import socket
import subprocess
import sys
import termios
from unittest import mock

import pytest
from filelock import FileLock

import precompute.cli
import service.cli
from service.startup import is_built
from tests.support.helpers import HINT, run_main
from tests.support.servers import (
    BIN,
    altered_server,
    children,
    clean_environment,
    free_port,
    running,
    shutbox_serve,
    succeed,
    wait_until,
)

NO_HOME = "import os, pwd; os.environ.pop('HOME', 0); pwd.getpwuid = {}.__getitem__"
MAINS = {"shutbox-serve": service.cli.main, "shutbox-precompute": precompute.cli.main}


@pytest.fixture
def complaint(capfd):
    """The one line that a failing command prints."""

    def complaint(command, *flags, **variables):
        assert run_main(MAINS[command], *flags, **variables) in (1, 2)
        (line,) = capfd.readouterr().err.splitlines()
        return line

    return complaint


@pytest.fixture(scope="module")
def address_file(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "address"


@pytest.fixture(scope="module")
def odd_server(few_tables, address_file):
    """One server with no home folder, no optional system names, and a bad variable."""
    names = {"socket": "TCP_NOTSENT_LOWAT", "select": "poll", "os": "sched_getaffinity"}
    lacking = [f"import {each}; vars({each}).pop('{names[each]}', 0)" for each in names]
    change, flags = "; ".join([*lacking, NO_HOME]), ["--address-file", address_file]
    environment = clean_environment(XDG_CACHE_HOME="", SHUTBOX_PORT="unread")
    with altered_server(few_tables, change, *flags, env=environment) as server:
        yield server


def complaint_of_process(command, *flags, after=None, **variables):
    """The same from a process of its own. `after` is Python to run first."""
    script = f"from {command} import cli; {after}; cli.main()"
    program = [sys.executable, "-c", script] if after else [BIN / command]
    result = subprocess.run(
        [*program, *map(str, flags)],
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode in (1, 2)
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("flags", "variables", "says"),
    [
        (["--port", "http"], {}, "--port: Send a whole number from 0 to 65535"),
        (["--workers", "0"], {}, "--workers"),
        (["--tables", ""], {}, "Name a folder"),
        (["--tables", "--access-log"], {}, "--tables: expected one argument"),
        (["--wokers", "2"], {}, "--wokers"),
        ([], {"SHUTBOX_PORT": "80\n80"}, "SHUTBOX_PORT"),
        ([], {"SHUTBOX_ACCESS_LOG": "loud"}, "SHUTBOX_ACCESS_LOG must be true or false"),
        (["--path-prefix", "https://app.example/box"], {}, "Give a path such as"),
        ([], {"SHUTBOX_PATH_PREFIX": "/a/../b"}, "SHUTBOX_PATH_PREFIX"),
        (["--host", "a..b"], {}, "Cannot listen on a..b"),
    ],
)
def test_a_bad_setting(complaint, flags, variables, says):
    assert says in complaint("shutbox-serve", *flags, **variables)


def test_a_port_in_use_is_reported_before_any_build(complaint, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint("shutbox-serve", "--port", port, "--tables", tmp_path)
    assert f"port {port}: Address already in use" in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["shutbox-serve", "shutbox-precompute"])
def test_an_unwritable_folder(tmp_path, command):
    (tmp_path / "file").touch()  # permissions would not stop root
    line = complaint_of_process(command, SHUTBOX_TABLES=tmp_path / "file/tables", SHUTBOX_PORT=0)
    assert "Cannot write tables in" in line


def test_damaged_tables_stop_the_start(complaint, spare_folder):
    damaged = next(spare_folder.glob("solo-*"))
    damaged.write_bytes(b"")
    line = complaint("shutbox-serve", "--tables", spare_folder, "--port", 0)
    assert f"{damaged} is damaged" in line
    assert line.endswith(f"Run: shutbox-precompute --tables {spare_folder}")


@pytest.mark.parametrize("command", ["shutbox-serve", "shutbox-precompute"])
def test_a_folder_with_someone_elses_manifest_is_refused(complaint, tmp_path, command):
    (tmp_path / "manifest.json").write_text('{"format_version": 3}')
    line = complaint(command, SHUTBOX_TABLES=tmp_path, SHUTBOX_PORT=0)
    assert "Name another folder" in line
    assert "shutbox-precompute --tables" not in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"format_version": 3}']


def test_verify_builds_nothing(complaint, tmp_path):
    assert "no tables" in complaint("shutbox-precompute", "--verify", "--tables", tmp_path)
    assert not list(tmp_path.iterdir())


def test_verify_says_that_it_overrules_if_needed(tmp_path, capsys):
    run_main(precompute.cli.main, "--if-needed", "--tables", tmp_path, SHUTBOX_VERIFY=1)
    assert "--if-needed is ignored" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "variables", "name", "wanted"),
    [
        ("--port 1 --port=2", {"SHUTBOX_PORT": 3}, "port", 2),
        ("", {"SHUTBOX_PORT": 3}, "port", 3),
        ("", {"SHUTBOX_PORT": ""}, "port", 8000),
        ("", {"SHUTBOX_PORT": "tcp://127.0.0.1:80"}, "port", 8000),  # as Kubernetes may set it
        ("--games=", {"SHUTBOX_GAMES": "games.py"}, "games", ""),
        ("--access-log", {"SHUTBOX_ACCESS_LOG": "false"}, "access_log", True),
        ("", {"SHUTBOX_ACCESS_LOG": "false"}, "access_log", False),
    ],
)
def test_the_last_flag_wins_then_the_variable_then_the_default(flags, variables, name, wanted):
    with mock.patch.object(service.cli, "_serve", side_effect=SystemExit) as serve:
        run_main(service.cli.main, *flags.split(), **variables)
    assert serve.call_args.kwargs[name] == wanted


def test_every_flag_has_a_variable(few_tables):
    port = free_port()
    settings = {"TABLES": few_tables, "PORT": port, "HOST": "127.0.0.1", "WORKERS": 1}
    settings |= {"ACCESS_LOG": 1, "PATH_PREFIX": "games/box/"}
    environment = clean_environment(**{f"SHUTBOX_{name}": settings[name] for name in settings})
    with running([BIN / "shutbox-serve"], port, env=environment) as server:
        assert len(server.workers()) == 1
        assert server.request("/games/box").headers["Location"] == "/games/box/"
        assert wait_until(lambda: '"path": "/health"' in server.log.read_text())


def test_the_address_that_is_served_can_be_read_from_a_file(odd_server, address_file):
    assert address_file.read_text() == f"127.0.0.1:{odd_server.port}\n"


def test_an_address_file_that_cannot_be_written(folder, tmp_path):
    flags = ["--tables", folder, "--port", 0, "--address-file", tmp_path / "no/address"]
    assert "Change --address-file" in complaint_of_process("shutbox-serve", *flags)


def test_a_python_that_was_built_without_some_system_names_serves(odd_server):
    assert odd_server.request("/variants/10-high_shut-any-sum-3d6/table.csv").status == 200


def test_a_flag_wins_over_its_variable(odd_server):
    assert odd_server.request(HINT).status == 200


def test_the_host_for_all_of_ipv6_takes_ipv4_too(few_tables):
    if not socket.has_dualstack_ipv6():
        pytest.skip("This machine has no IPv6.")
    with shutbox_serve(few_tables, "--host", "::") as server:
        assert server.request(HINT).status == 200


def test_a_user_with_no_home_folder_must_name_the_tables(odd_server):
    for package in ("service", "precompute"):
        line = complaint_of_process(package, after=NO_HOME, XDG_CACHE_HOME="")
        assert "--tables: Name a folder" in line
    assert odd_server.request(HINT).status == 200
    assert all("[INFO]" in line for line in odd_server.log.read_text().splitlines())


def test_windows_is_told_what_the_server_needs():
    windows = "import sys; sys.platform = 'win32'; assert 'gunicorn' not in sys.modules"
    assert "needs Linux or macOS" in complaint_of_process("service", after=windows)


@pytest.mark.parametrize("version", [0, 1, 3])
def test_tables_of_another_format_count_as_not_built(spare_folder, version):
    """tests/release/test_upgrade.py waits for the build that a server then starts."""
    assert is_built(spare_folder)
    manifest = spare_folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": version}))
    assert not is_built(spare_folder)


def test_if_needed_rebuilds_what_is_damaged_and_nothing_else(folder, spare_folder):
    cut, deleted, flipped, sound, *_ = sorted(spare_folder.glob("solo-*thai*"))
    cut.write_bytes(cut.read_bytes()[:100])
    deleted.unlink()
    flipped.write_bytes(flipped.read_bytes()[::-1])
    untouched = sound.stat().st_ino
    succeed(BIN / "shutbox-precompute", "--if-needed", "--tables", spare_folder)
    for path in (cut, deleted, flipped, spare_folder / "manifest.json"):
        assert path.read_bytes() == (folder / path.name).read_bytes()
    assert sound.stat().st_ino == untouched


def test_a_first_build_says_when_it_waits_and_ends_with_the_server(tmp_path):
    command = [BIN / "shutbox-serve", "--tables", tmp_path, "--port", "0"]
    with (
        FileLock(tmp_path / ".shutbox.lock"),
        subprocess.Popen(command, stderr=subprocess.PIPE, env=clean_environment()) as server,
    ):
        said = server.stderr.readline()
        (builder,) = children(server.pid)
        server.send_signal(signal.SIGHUP)
        server.terminate()
        assert (server.wait(), b"Waiting for another build" in said) == (0, True)
        with pytest.raises(ProcessLookupError):
            os.kill(builder, 0)


def test_a_terminal_gets_a_progress_bar(tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [BIN / "shutbox-precompute", "--tables", tmp_path]
    with subprocess.Popen(command, stderr=terminal, env=clean_environment()) as building:
        os.close(terminal)
        shown = os.read(screen, 1000).decode()
        building.terminate()
    os.close(screen)
    assert "Building:   0%" in shown
