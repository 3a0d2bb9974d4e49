"""Each release has a higher version than the last, or pip would leave the old code in place."""

import json
import re
import sys

import pytest
from packaging.version import Version

import shutbox
from tests.support.servers import ROOT, succeed

LAST_RELEASE = "ae606de"


def test_the_changelog_and_the_npm_package_have_this_version():
    assert re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[0] == (
        shutbox.__version__
    )
    assert json.loads((ROOT / "package.json").read_text())["version"] == shutbox.__version__


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_upgrades_from_the_last_release(tmp_path, source):
    python, here = tmp_path / "environment/bin/python", f"git+file://localhost{ROOT}"
    succeed(sys.executable, "-m", "venv", python.parent.parent)

    def install(what):
        succeed(python, "-m", "pip", "install", "--upgrade", "--no-deps", what)
        return Version(
            re.search(r"Version: (.*)", succeed(python, "-m", "pip", "show", "shutbox"))[1]
        )

    last = install(f"{here}@{LAST_RELEASE}")
    if source == "wheel":
        succeed(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    assert last < install(next(tmp_path.glob("*.whl"), here)) == Version(shutbox.__version__)
    (installed,) = tmp_path.glob("environment/lib/*/site-packages/shutbox/__init__.py")
    assert f'"{shutbox.__version__}"' in installed.read_text()
