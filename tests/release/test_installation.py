"""Each way to install, into a clean environment outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.game import typed
from tests.support.helpers import HINT
from tests.support.servers import BIN, ROOT, clean_environment, shutbox_serve, succeed

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

# It fails unless Gymnasium's checks pass without a warning, and prints perfect play's chance.
USE_THE_GYM = """
import gymnasium, gymnasium.utils.env_checker
env = gymnasium.make("shutbox.gym:ShutTheBox-v0", variant="classic").unwrapped
gymnasium.utils.env_checker.check_env(env)
print(env.evaluate(env.q_values)["value"])
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


def pip_install(dist, source, place, extra=""):
    """The folder of programs of a new environment."""
    installed = place / "environment/bin"
    succeed(sys.executable, "-m", "venv", installed.parent)
    # An older pip takes a git URL after a name only if it has a host.
    url = f"git+file://localhost{ROOT}" if source == "git" else next(dist.glob(source)).as_uri()
    pins = ROOT / "requirements/dev.txt"
    succeed(installed / "pip", "install", f"shutbox{extra} @ {url}", "--constraint", pins)
    return installed


def check_the_gym(installed, box, place):
    value = succeed(installed / "python", "-W", "error", "-c", USE_THE_GYM, cwd=place)
    assert float(value) == pytest.approx(
        box.odds(variant="classic", open="all")["shut_probability"]
    )


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_an_installed_copy_serves_everything(dist, folder, tmp_path, source):
    installed = pip_install(dist, source, tmp_path)

    with shutbox_serve(folder, program=installed / "shutbox-serve", cwd=tmp_path) as server:
        assert json.loads(server.request("/best-move?open=all&roll=9").body)["best"]["tiles"] == [9]
        assert server.request("/openapi.yaml").body.startswith(b"openapi: 3")
        pages = "".join(server.request(page).body.decode() for page in ("/", "/docs"))
        linked = set(re.findall(r'"static/(.+?)"', pages))
        assert {"explorer.js", "swagger-ui-bundle.js"} <= linked
        for name in linked | {path.name for path in (ROOT / "service/static").rglob("*.*")}:
            assert server.request(f"/static/{name}").status == 200

    script = (
        "import importlib.resources, shutbox, sys;"
        "assert importlib.resources.files(shutbox).joinpath('py.typed').is_file();"
        "print(shutbox.Tablebase(sys.argv[1]).best_move(open='all', roll=9)['best']['tiles'])"
    )
    assert succeed(installed / "python", "-c", script, folder, cwd=tmp_path) == "(9,)\n"

    no_extra = [installed / "python", "-c", "import shutbox.gym"]
    failed = subprocess.run(no_extra, capture_output=True, cwd=tmp_path, env=clean_environment())
    assert b'pip install ".[gym]"' in failed.stderr.splitlines()[-1]


@pytest.mark.parametrize("source", ["*.whl", "git"])
def test_the_extra_brings_the_gym(dist, box, tmp_path, source):
    check_the_gym(pip_install(dist, source, tmp_path, "[gym]"), box, tmp_path)


def test_the_lowest_versions_that_we_allow_serve(dist, folder, tmp_path, client, box):
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["gym"]
    installed = tmp_path / "environment/bin"
    succeed(sys.executable, "-m", "venv", "--without-pip", installed.parent)
    lowest = ["--resolution", "lowest-direct", "--only-binary", ":all:", *wanted]
    install = [BIN / "uv", "pip", "install", "--python", installed / "python"]
    succeed(*install, *lowest, *dist.glob("*.whl"))

    with shutbox_serve(folder, program=installed / "shutbox-serve", cwd=tmp_path) as server:
        for path in (
            "/best-move?open=all&roll=9&target=5&exact=true",
            "/best-move?open=13&rol=9",
            "/variants/9-never-any-sum/table.csv",
            "/openapi.json",
        ):
            assert server.request(path).body == client.get(path).data
        for path in ("/contests/round?open=all", "/metrics", "/static/swagger-ui.css"):
            assert server.request(path).status == 200
        batch = {"body": '{"queries": [{}]}', "headers": {"Content-Type": "application/json"}}
        assert server.request("/best-moves", "POST", **batch).status == 200
    for check in (["contend"], ["share", folder]):
        succeed(installed / "python", "-P", ROOT / "tests/server/patched.py", *check, cwd=tmp_path)
    succeed(installed / "shutbox-precompute", "--if-needed", "--tables", folder, cwd=tmp_path)
    check_the_gym(installed, box, tmp_path)


def test_the_newest_python_of_conda_forge_hints_and_serves(dist, folder, tmp_path, client, program):
    """Its builds lack some of the constants and functions that others have."""
    conda = [program("micromamba"), "--root-prefix", tmp_path / "conda"]
    channel = ["--override-channels", "--channel", "conda-forge"]
    found = json.loads(succeed(*conda, "search", *channel, "--json", "python"))["result"]["pkgs"]
    minors = {int(each["version"].split(".")[1]) for each in found}
    for minor in range(max(minors), 10, -1):  # until the dependencies have wheels
        installed = tmp_path / f"3.{minor}/bin"
        python = f"python=3.{minor}"
        succeed(*conda, "create", "--yes", *channel, "--prefix", installed.parent, python, "pip")
        pip = [installed / "python", "-m", "pip", "install", "--only-binary", ":all:"]
        tried = subprocess.run([*pip, *PROJECT["dependencies"]], capture_output=True, text=True)
        if "No matching distribution" not in tried.stderr:
            break
    succeed(*pip, *dist.glob("*.whl"))

    hint = succeed(installed / "shutbox", "hint", "1,3,5,8", "8", "--json", cwd=tmp_path)
    assert json.loads(hint) == client.get(HINT).json
    succeed(*pip, "ipython")
    as_a_cell = "import IPython, sys; IPython.InteractiveShell().run_cell(sys.stdin.read())"
    typed.check([installed / "python"], tmp_path, [installed / "python", "-c", as_a_cell])
    tables = shutil.copytree(folder, tmp_path / "tables")
    next(tables.glob("solo-*")).unlink()
    succeed(installed / "shutbox-precompute", "--if-needed", "--tables", tables, cwd=tmp_path)
    with shutbox_serve(tables, program=installed / "shutbox-serve", cwd=tmp_path) as server:
        for path in (HINT, "/odds?open=all&board=13&dice_set=3d6", "/variants/two_to_go"):
            assert server.request(path).body == client.get(path).data
        assert server.request("/metrics").status == server.request("/").status == 200
        assert all("[INFO]" in line for line in server.log.read_text().splitlines())


@pytest.mark.parametrize("lock", ["requirements/*.txt", "tests/release/clients/package-lock.json"])
def test_no_lock_file_holds_a_url(lock):
    texts = [path.read_text() for path in ROOT.glob(lock)]
    assert texts
    assert not any("://" in text for text in texts)
