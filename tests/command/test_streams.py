"""The commands, when a standard stream is closed or full."""

import os
import subprocess
from pathlib import Path

import pytest

import shutbox
from tests.support.servers import BIN, clean_environment

needs_a_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="Linux has one.")


@pytest.fixture
def shell(folder, tmp_path):
    path = f"{BIN}:{os.environ['PATH']}"
    environment = clean_environment(PATH=path, SHUTBOX_TABLES=folder, PYTHONUNBUFFERED="")

    def shell(line):
        return subprocess.run(
            line, shell=True, capture_output=True, text=True, env=environment, cwd=tmp_path
        )

    return shell


@pytest.mark.parametrize("output", [">&-", pytest.param(">/dev/full", marks=needs_a_full_device)])
@pytest.mark.parametrize(
    "line",
    [
        "shutbox --help",
        "shutbox hint all 9",
        "shutbox hint all 9 --json",
        "shutbox table --board 4 --format npz",
        "shutbox-precompute --if-needed",
        "shutbox-serve --help",
    ],
)
def test_output_that_cannot_be_written_is_one_line_and_status_1(shell, line, output):
    result = shell(f"{line} {output}")
    (said,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Cannot write the output" in said


@pytest.mark.parametrize("redirection", ["<&-", "0>unreadable"])
def test_input_that_cannot_be_read_is_refused(shell, redirection):
    result = shell(f"shutbox review - {redirection}")
    (said,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "body: It cannot be read" in said


def test_a_closed_stream_that_is_not_needed_does_no_harm(shell, tmp_path):
    assert shell("shutbox table --board 4 --output table.csv <&- >&- 2>&-").returncode == 0
    assert (tmp_path / "table.csv").read_text().startswith("mask,open,")


def test_a_refusal_that_cannot_be_shown_stays_out_of_the_output(shell):
    result = shell("shutbox hint all 99 2>&-")
    assert (result.returncode, result.stdout) == (2, "")


def test_a_character_that_the_output_s_encoding_lacks_is_escaped(shell, tmp_path):
    game = "from shutbox import CustomGame\nclass Mine(CustomGame):\n"
    game += '    "£1 if ≥ 7."\n    def score(self, tiles): return sum(tiles)\n'
    (tmp_path / "games.py").write_text(game, encoding="utf-8")
    result = shell("PYTHONIOENCODING=cp1252 shutbox variant --games games.py --variant mine > out")
    assert (result.returncode, result.stderr) == (0, "")
    assert "£1 if \\u2265 7." in (tmp_path / "out").read_text("cp1252")


def test_a_write_that_fails_leaves_the_old_file(shell, tmp_path):
    (tmp_path / "keep.json").write_text("old")
    result = shell("ulimit -f 20; shutbox table -o keep.json")
    assert result.returncode == 1
    assert result.stderr == "Error: Cannot write keep.json: File too large.\n"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"keep.json": "old"}


def test_a_folder_s_name_is_not_taken_for_a_file_s(shell, tmp_path):
    assert "Is a directory" in shell("shutbox table --board 2 -o new/").stderr
    assert not [*tmp_path.iterdir()]


def test_a_file_is_written_through_its_link_and_keeps_its_permissions(shell, tmp_path):
    result = shell(
        "echo old > real.csv; chmod 640 real.csv; ln -s real.csv link.csv;"
        "shutbox table --board 2 -o link.csv"
    )
    assert result.returncode == 0
    assert (tmp_path / "link.csv").is_symlink()
    assert (tmp_path / "real.csv").read_text().startswith("mask,open,")
    assert (tmp_path / "real.csv").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "line",
    [
        "echo first; {table} /dev/stdout",
        "echo first > log; {table} /dev/stdout >> log; cat log",
        "echo first; mkfifo pipe; {table} pipe & cat pipe",
    ],
)
def test_a_device_or_a_pipe_is_written_to_and_not_replaced(shell, client, line):
    result = shell(line.format(table="shutbox table --board 2 -o"))
    assert result.stdout == "first\n" + client.get("/variants/2-high_shut-any-sum/table.json").text


@pytest.mark.parametrize("command", ["shutbox", "shutbox-serve", "shutbox-precompute"])
def test_each_command_gives_the_version(shell, command):
    assert shell(f"{command} --version").stdout == f"{command}, version {shutbox.__version__}\n"
