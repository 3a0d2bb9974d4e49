"""Building, and what may go wrong with a build or with its files."""

import errno
import hashlib
import io
import json
import os
import signal
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from precompute import build, cli, command, jobs, processes, verify
from service.startup import is_built
from shutbox import Tablebase, TableError
from shutbox.engine import store
from shutbox.engine.library import Library
from tests.support.helpers import run_main, write_released_tables
from tests.support.servers import children, wait_until
from tests.support.sweeps import exhaustive

JOBS = {job.name: job for job in jobs.all_jobs()}
TURN = "solo-12-high_shut-any-sum"
CONTESTS = [
    "round-9-never-thai-count",
    "match-9-never-any-sum",
    "knockout-9-never-any-sum",
    "long_game-9-never-any-sum",
]
FEW = [JOBS[name] for name in (TURN, *CONTESTS)]
QUICK = [job for job in jobs.turn_jobs() if "thai" in job.name]


@pytest.fixture
def one_process(monkeypatch):
    """For a test of what is written. Starting the solvers' processes takes longer than solving."""
    monkeypatch.setattr(processes, "run", lambda work, todo, *_: [*map(work, todo)])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def start_building(folder, todo, alone=False):
    """A build of those tables, in a process of its own. `alone` starts no solvers beside it."""
    script = (
        "import pathlib, sys; from precompute import build, jobs, processes;"
        f"{'processes.run = lambda work, todo, *_: [*map(work, todo)];' * alone}"
        "named = {job.name: job for job in jobs.all_jobs()};"
        "build.build(pathlib.Path(sys.argv[1]), [named[name] for name in sys.argv[2:]])"
    )
    words = [sys.executable, "-c", script, folder, *(job.name for job in todo)]
    return subprocess.Popen(words, stderr=subprocess.DEVNULL)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_the_tables_are_small(folder):
    def size(pattern):
        return sum(path.stat().st_size for path in folder.glob(pattern))

    assert len(list(folder.glob("solo-*"))) == 72 + 3  # the named games that are no variants
    assert size("solo-*") <= 16e6
    assert size("*") <= 32e6


@pytest.mark.parametrize("todo", [FEW, exhaustive(jobs.turn_jobs()[::8])], ids=["few", "turns"])
def test_a_second_build_gives_the_same_bytes(folder, tmp_path, todo):
    build.build(tmp_path, todo)
    again = contents(tmp_path)
    sums = json.loads(again.pop("manifest.json"))["files"]
    assert again.items() <= contents(folder).items()
    assert sums == {name: hashlib.sha256(again[name]).hexdigest() for name in again}


@pytest.mark.parametrize("had_tables", [False, True])
@pytest.mark.usefixtures("one_process")
def test_a_killed_build_harms_nothing(tmp_path, had_tables):
    if had_tables:
        build.build(tmp_path, FEW[-1:])
    before = contents(tmp_path)
    with start_building(tmp_path, QUICK * 100) as building:
        wait_until(lambda: len(list(tmp_path.glob("solo-*"))) > 2)
        solvers = children(building.pid)
        building.send_signal(signal.SIGKILL)
    assert solvers
    wait_until(lambda: not any(map(is_running, solvers)))

    assert before.items() <= contents(tmp_path).items()
    assert is_built(tmp_path) == had_tables
    build.build(tmp_path, FEW[:1])
    assert set(contents(tmp_path)) == {"manifest.json", *store.read_manifest(tmp_path)}


@pytest.mark.parametrize("full_at", [2, 4], ids=["a table", "the manifest"])
@pytest.mark.usefixtures("one_process")
def test_a_full_disk_harms_nothing(tmp_path, monkeypatch, full_at):
    build.build(tmp_path, FEW[-1:])
    before, writes = contents(tmp_path), iter(range(full_at - 1))

    def fsync(_):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        build.build(tmp_path, QUICK[:2])
    assert contents(tmp_path) == before


def test_builds_that_race_take_turns(tmp_path):
    racers = [start_building(tmp_path, QUICK[:count], alone=True) for count in (2, 3, 4)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    sums = store.read_manifest(tmp_path)
    assert len(sums) in (2, 3, 4)
    for name, checksum in sums.items():
        store.read_file(tmp_path / name, checksum)


@pytest.mark.usefixtures("one_process")
def test_a_build_removes_only_its_own_files(tmp_path):
    write_released_tables(tmp_path)
    (tmp_path / ".shutbox-0123.partial").touch()
    theirs = ["holiday.npz", "model-weights.0123456789ab.npz", "match-report.0123456789ab.npz"]
    for name in theirs:
        (tmp_path / name).write_text("not ours")
    build.build(tmp_path, FEW[-1:])
    left = {path.name for path in tmp_path.iterdir()} - {".shutbox.lock"}
    assert left == {*theirs, "manifest.json", *store.read_manifest(tmp_path)}


@pytest.mark.parametrize("only_if_needed", [False, True])
@pytest.mark.parametrize(
    "text",
    ['{"name": "An app"}', '{"format_version": 3, "header": {}}', "[]", "{", "", "\xff"],
)
def test_someone_elses_manifest_is_left_alone(tmp_path, text, only_if_needed):
    (tmp_path / "manifest.json").write_text(text, "latin-1")
    for use in (partial(build.build, todo=FEW, only_if_needed=only_if_needed), is_built):
        with pytest.raises(TableError, match=r"manifest\.json is not a manifest of shutbox's"):
            use(tmp_path)
    assert {path.name: path.read_text("latin-1") for path in tmp_path.iterdir()} == {
        "manifest.json": text
    }


@pytest.mark.usefixtures("one_process")
def test_a_manifest_of_ours_that_is_cut_short_is_replaced(spare_folder):
    cut_short(spare_folder / "manifest.json")
    build.build(spare_folder, FEW[-1:], only_if_needed=True)
    assert len(store.read_manifest(spare_folder)) == 1


def test_tables_replaced_in_the_middle_of_loading_are_loaded_again(spare_folder, monkeypatch):
    read_file = store.read_file

    def rebuild_first(path, checksum):
        monkeypatch.setattr(store, "read_file", read_file)
        rewrite(spare_folder, store.table_name(path.name), lambda arrays: arrays | {"extra": 0})
        return read_file(path, checksum)

    monkeypatch.setattr(store, "read_file", rebuild_first)
    assert Library(spare_folder).preload().digest == store.sum_of_sums(
        store.read_manifest(spare_folder)
    )


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:500])


def drop_an_entry(path):
    manifest = json.loads(path.read_text())
    manifest["files"].popitem()
    path.write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        (f"{TURN}.*", flip_a_bit),
        ("match-12-never*", lambda path: path.write_bytes(path.read_bytes()[:-1])),
        ("long_game-9-never-any-sum.*", lambda path: path.unlink()),
        ("manifest.json", cut_short),
        ("manifest.json", drop_an_entry),
    ],
)
def test_damage_is_reported_with_the_file_and_the_cure(spare_folder, pattern, damage):
    (path,) = spare_folder.glob(pattern)
    damage(path)
    with pytest.raises(TableError, match=f"{path.name} is damaged.*Run: shutbox-precompute"):
        Tablebase(spare_folder).odds(open="all")


def rewrite(folder, name, change):
    """Change a file's arrays, and make its checksum and the manifest agree with them."""
    sums = store.read_manifest(folder)
    (old,) = folder.glob(f"{name}.*")
    content = io.BytesIO()
    np.savez(content, **change(store.read_file(old, sums.pop(old.name))))
    checksum = hashlib.sha256(content.getvalue()).hexdigest()
    old.unlink()
    (folder / f"{name}.{checksum[:12]}.npz").write_bytes(content.getvalue())
    sums[f"{name}.{checksum[:12]}.npz"] = checksum
    manifest = {
        "format_version": store.FORMAT_VERSION,
        "digest": store.sum_of_sums(sums),
        "files": sums,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))


def nudged(arrays, name, index, by):
    changed = arrays[name].copy()
    if changed.dtype.kind == "V":  # a position's figures, packed into bytes
        changed.view(np.uint8).reshape(len(changed), -1)[index] ^= by
    else:
        changed[index] += by
    return arrays | {name: changed}


@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("shut_figures", (511, -1)),
        ("score_figures", (4095, 12)),
        ("shut_figures", (0, 3)),
        ("score_dice_count", 7),
        ("shut_move", (511, 8)),
        ("score_move", (511, 0)),  # a throw that the rules bar
    ],
)
def test_verify_finds_the_smallest_error_in_a_turn_table(folder, name, index):
    fault = verify.find_fault(JOBS[TURN], nudged(store.Folder(folder).read(TURN), name, index, 1))
    assert f"objective={name.partition('_')[0]}" in fault


@pytest.mark.parametrize("name", CONTESTS)
def test_verify_finds_an_error_in_a_contest_table(folder, name):
    arrays = store.Folder(folder).read(name)
    last = list(arrays)[-1]
    assert last in verify.find_fault(JOBS[name], nudged(arrays, last, -1, 1e-9))


@pytest.mark.parametrize("name", [TURN, *CONTESTS])
def test_verify_sees_a_missing_array(folder, name):
    arrays = store.Folder(folder).read(name)
    arrays.popitem()
    assert "wrong names" in verify.find_fault(JOBS[name], arrays)


@pytest.mark.usefixtures("one_process")
def test_verify_passes_good_tables(folder):
    verify.verify(folder, FEW, 1)


def test_verify_is_not_fooled_by_good_sums(spare_folder, monkeypatch, capsys):
    name = CONTESTS[0]
    rewrite(spare_folder, name, lambda arrays: nudged(arrays, next(iter(arrays)), -1, 1e-6))
    before = contents(spare_folder)
    monkeypatch.setattr(command, "all_jobs", lambda: [JOBS[name]])
    assert run_main(cli.main, "--verify", "--tables", spare_folder) == 1
    said = capsys.readouterr().err
    assert name in said
    assert "does not follow from its successors" in said
    assert contents(spare_folder) == before
