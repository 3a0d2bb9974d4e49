import gc
import hashlib
import os
import shutil
import sys
from pathlib import Path

import hypothesis
import numpy as np
import pytest
from filelock import FileLock

import shutbox
from precompute.jobs import cores
from service.app import make_app
from shutbox.engine.library import Library
from tests.support.helpers import write_second_releases_tables
from tests.support.large import LARGE
from tests.support.servers import BIN, ROOT, shutbox_serve, succeed

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    return cores() + 1  # since many tests wait for a server or a browser


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the tests' cases
    gc.set_threshold(50_000)  # the plain solvers make many objects and few cycles


@pytest.fixture(scope="session")
def folder(pytestconfig):
    """The tables in TEST_TABLES, or else those that pytest's cache keeps for today's source."""
    folder = Path(os.environ.get("TEST_TABLES") or cached_tables(pytestconfig.cache)).resolve()
    succeed(BIN / "shutbox-precompute", "--if-needed", "--tables", folder)
    return folder


def cached_tables(cache):
    """A folder named after all that makes the tables. Those of any other source are removed."""
    digest = hashlib.sha256(f"{sys.version} {np.__version__}".encode())
    for package in ("shutbox/game", "shutbox/engine", "shutbox/contests", "precompute"):
        for path in sorted((ROOT / package).rglob("*.py")):
            digest.update(path.read_bytes())
    folder = cache.mkdir("tables") / digest.hexdigest()[:16]
    for stale in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)  # another worker may be removing it too
    return folder


@pytest.fixture
def spare_folder(folder, tmp_path):
    """A copy of the tables that a test may damage."""
    return shutil.copytree(folder, tmp_path / "tables")


@pytest.fixture(scope="session")
def few_tables(folder, tmp_path_factory):
    """Those of the default game. Reading them all would be half of a server's start."""
    few = tmp_path_factory.mktemp("few")
    write_second_releases_tables(few, folder, ["solo-12-high_shut-any-sum"])
    return few


@pytest.fixture(scope="session")
def large_tables(folder, tmp_path_factory, worker_id):
    """The usual tables, and those of `LARGE`. The workers share one copy."""
    own = tmp_path_factory.getbasetemp()
    copy = (own if worker_id == "master" else own.parent) / "large"
    with FileLock(f"{copy}.lock"):
        if not copy.exists():
            shutil.copytree(folder, copy)
        succeed(BIN / "shutbox-precompute", "--variant", LARGE, "--if-needed", "--tables", copy)
    return copy


@pytest.fixture(scope="session")
def tables(folder):
    return Library(folder).preload()


@pytest.fixture(scope="session")
def box(folder):
    return shutbox.Tablebase(folder)


@pytest.fixture(scope="session")
def client(tables):
    """On the app that `shutbox-serve` makes. test_hooks.py is about that of `create_app`."""
    return make_app(tables, fast_repeats=True).test_client()


@pytest.fixture(scope="session")
def get(client):
    """The JSON of a request that must succeed."""

    def get(path, **query):
        response = client.get(path, query_string=query or None)
        assert response.status_code == 200, response.text
        return response.json

    return get


@pytest.fixture(scope="session")
def server(folder):
    with shutbox_serve(folder, workers=2) as running:
        yield running


@pytest.fixture(scope="session")
def program():
    """The path of a program that the test needs. Without it the test is skipped, or fails in CI."""

    def find(*names):
        path = os.pathsep.join([str(BIN), os.environ["PATH"], "/usr/sbin"])
        found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
        if not found:
            stop = pytest.fail if os.environ.get("TEST_NO_SKIPS") else pytest.skip
            stop(f"This test needs {names[0]} on the PATH.")
        return found

    return find
