"""The precompute, when it is short of memory, processes or threads."""

import errno
import os
import signal
import subprocess
import sys
import time
from multiprocessing import ProcessError, active_children
from typing import NamedTuple
from unittest import mock

import pytest

from precompute import cli, memory, processes
from shutbox import pacing
from tests.support.helpers import run_main
from tests.support.large import THE_300
from tests.support.servers import BIN, ROOT, clean_environment
from tests.support.sweeps import exhaustive

GAME = ["--variant", "13-high_shut-any-sum-3d6"]
MB = 1 << 20
V1 = "40 36 0:36 {} {}/memory rw,relatime shared:9 - cgroup cgroup rw,memory\n"
V2 = "46 36 0:42 {} {} ro,nosuid - cgroup2 cgroup2 rw\n"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The limit works only on Linux.")


class Task(NamedTuple):
    does: str
    memory_bytes: int = 0


def perform(task):
    if task.does == "die":
        os.write(2, b"OpenBLAS error\n")
        os.kill(os.getpid(), signal.SIGKILL)
    if task.does == "outlive the parent":
        os.kill(os.getppid(), signal.SIGKILL)
    while task.does != "end":
        pacing.checkpoint()
        time.sleep(0.01)
    return os.getpid()


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    """Files that stand in for the kernel's, on a machine of 64 GiB."""

    def cgroups(own, mount, limits, root="/"):
        texts = {"cgroup": f"3:cpu:/other\n{own}\n", "mountinfo": mount.format(root, tmp_path)}
        for name, text in (texts | limits).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(memory, "_PROC", tmp_path)
    monkeypatch.setattr(os, "sysconf", lambda _: 1 << 18)
    return cgroups


@pytest.mark.parametrize(
    ("own", "mount", "root", "limits"),
    [
        ("0::/", V2, "/", {"memory.max": 500}),
        ("0::/a/b", V2, "/", {"a/b/memory.max": 500, "a/memory.max": 900}),
        ("0::/a/b", V2, "/", {"a/b/memory.max": "max", "a/memory.max": 500}),
        ("0::/a:1", V2, "/", {"a:1/memory.high": 500, "other/memory.max": 1}),
        ("0::/a", V2, "/", {"a/memory.max": 500, "a/memory.stat": "anon 1\nfile 2"}),
        ("4:memory:/a/b", V1, "/", {"memory/a/memory.limit_in_bytes": 500}),
        ("4:blkio,memory:/a", V1, "/a", {"memory/memory.limit_in_bytes": 500}),
        ("4:memory:/a/b", V1, "/a", {"memory/b/memory.limit_in_bytes": 500}),
        ("4:memory:/a", V1, "/a", {"memory/memory.stat": "rss 1\nhierarchical_memory_limit 500"}),
    ],
)
def test_the_lowest_limit_of_any_cgroup_above_counts(cgroups, own, mount, root, limits):
    cgroups(own, mount, limits, root)
    assert memory.limit() == 500


def test_without_a_limit_the_machines_memory_counts(cgroups):
    assert memory.limit() == 64 << 30
    cgroups("4:memory:/", V1, {"memory/memory.limit_in_bytes": 2**63 - 4096})
    assert memory.limit() == 64 << 30


@pytest.mark.parametrize(
    ("flags", "variables", "limit", "count"),
    [
        (["--jobs", 3], {}, "max", 3),
        ([], {"SHUTBOX_JOBS": 5}, "max", 5),
        ([], {}, "max", 8),
        ([], {}, 512 * MB, 3),
        (["--jobs", 6], {}, 512 * MB, 3),
        ([], {}, 50 * MB, 1),
        (["--verify", "--jobs", 3], {}, "max", 3),
        (["--verify"], {}, 512 * MB, 3),
        (["--variant", THE_300], {}, "max", 2),
        (["--variant", THE_300], {}, 6000 * MB, 1),
        (["--variant", THE_300, "--jobs", 1], {}, "max", 1),
        ([*GAME, "--verify", "--jobs", 1], {}, "max", 1),
    ],
)
def test_how_many_processes_run(cgroups, folder, tmp_path, flags, variables, limit, count):
    cgroups("0::/job/step", V2, {"job/memory.max": limit})
    tables = folder if "--verify" in flags else tmp_path / "tables"
    with (
        mock.patch("precompute.command.cores", return_value=8),
        mock.patch("shutil.disk_usage", return_value=mock.Mock(free=10**10)),
        mock.patch.object(processes, "_results", side_effect=SystemExit) as results,
    ):
        run_main(cli.main, "--tables", tables, *flags, **variables)
    assert results.call_args.args[2] == count


def test_the_work_is_shared_among_that_many_processes():
    done_by = [*processes.run(perform, [Task("end")] * 5, None, 2)]
    assert (len(done_by), len(set(done_by))) == (5, 2)


def test_a_process_that_dies_ends_the_others_in_silence(capfd):
    with pytest.raises(ProcessError, match="died"):
        list(processes.run(perform, [Task("go on"), Task("die")], None, 2))
    assert not active_children()
    assert not capfd.readouterr().err


def test_a_process_gives_up_its_task_when_its_parent_is_killed():
    script = f"import {__name__} as t; [*t.processes.run(t.perform, [t.Task(%r)], None, 1)]"
    command = [sys.executable, "-c", script % "outlive the parent"]
    # The output ends only when every process has.
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")


def test_a_process_that_cannot_start_is_not_blamed_on_the_disk(tmp_path, capfd):
    refusal = OSError(errno.EAGAIN, "Try again")
    with mock.patch("multiprocessing.util.spawnv_passfds", side_effect=refusal):
        assert run_main(cli.main, *GAME, "--tables", tmp_path) == 1
    assert capfd.readouterr().err.endswith(
        "a process cannot start: Try again). Allow it more, or lower --jobs.\n"
    )


@on_linux
def test_no_thread_is_started(tmp_path):
    """OpenBLAS's are counted, and Python's fail, in the solvers too."""
    (tmp_path / "sitecustomize.py").write_text("import threading; del threading.Thread.start")
    script = "import os, precompute.cli as c; c.main(); print(len(os.listdir('/proc/self/task')))"
    command = [sys.executable, "-c", script, "--variant", "4-never-any-sum", "--tables", tmp_path]
    environment = clean_environment(PYTHONPATH=tmp_path, OPENBLAS_NUM_THREADS=4)
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (ended.stdout.splitlines()[-1], len(ended.stderr.splitlines())) == ("1", 1)


@pytest.fixture(scope="module")
def numpy_kilobytes():
    script = "import numpy; print(open('/proc/self/status').read().split('VmPeak:')[1].split()[0])"
    environment = clean_environment(OPENBLAS_NUM_THREADS=1)
    return int(subprocess.check_output([sys.executable, "-c", script], env=environment))


@on_linux
@pytest.mark.parametrize("spare", [2000, 12000, 22000, *map(exhaustive, range(500, 40000, 1000))])
def test_any_limit_on_memory_ends_in_one_line(tmp_path, numpy_kilobytes, spare):
    limited = ["sh", "-c", f'ulimit -v {numpy_kilobytes + spare}; exec "$@"', "sh"]
    command = [*limited, BIN / "shutbox-precompute", *GAME, "--tables", tmp_path]
    ended = subprocess.run(
        command, env=clean_environment(), capture_output=True, text=True, timeout=60
    )
    said = (ended.stderr + ended.stdout).splitlines()
    (line,) = (line for line in said if not line.startswith(("Building", GAME[1])))
    assert {0: "ready in", 1: "lack of memory"}[ended.returncode] in line
    assert not list(tmp_path.glob("*.partial"))
