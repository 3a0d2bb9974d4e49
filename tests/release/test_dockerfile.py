"""The Dockerfile, linted and then replayed in a folder, since CI has no Docker engine."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from string import Template

import pytest

from tests.support.helpers import HINT
from tests.support.servers import ROOT, clean_environment, free_port, running, succeed, wait_until

DOCKERFILE = ROOT / "Dockerfile"
IS_ROOT = os.geteuid() == 0
BUILDER = 10002


def as_user(number):
    return {"user": number, "group": number, "extra_groups": []} if IS_ROOT else {}


class Replay:
    """Each stage gets a folder in place of /, and the earlier ones are moved out of reach."""

    def __init__(self, base):
        self.base, self.root, self.stages, self.settings = base, base / "root", {}, {}
        (base / "bin").mkdir()
        # Root's own Python may be in a folder that other users cannot enter.
        (base / "bin/python").symlink_to("/usr/bin/python3" if IS_ROOT else sys.executable)
        for line in DOCKERFILE.read_text().replace("\\\n", " ").splitlines():
            if line and not line.startswith("#"):
                instruction, _, rest = line.partition(" ")
                rest = re.sub(r"(?<![\w/])/(?=opt|src|tmp)", f"{self.root}/", rest)
                self.settings[instruction] = rest
                if instruction not in ("USER", "EXPOSE", "HEALTHCHECK", "ENTRYPOINT"):
                    getattr(self, f"do_{instruction.lower()}")(rest)

    def do_from(self, rest):
        if self.stages:
            self.root.rename(self.stages[self.stage])
        self.stage = rest.split()[-1]
        self.stages[self.stage] = self.base / f"stage-{len(self.stages)}"
        self.environment = clean_environment(PATH=f"{self.base}/bin:/usr/bin:/bin", HOME=os.devnull)
        self.do_workdir(self.root)

    def do_workdir(self, rest):
        self.here = Path(rest)
        self.here.mkdir()

    def do_env(self, rest):
        for name, value in (pair.split("=", 1) for pair in rest.split()):
            self.environment[name] = Template(value).substitute(self.environment)

    def do_copy(self, rest):
        *sources, target = rest.split()
        sources = [ROOT / source for source in sources]
        if stage := re.match(r"--from=(\w+)", rest):
            sources = [self.stages[stage[1]] / path.relative_to(self.root) for path in sources[1:]]
        for source in sources:
            if source.is_dir():
                shutil.copytree(source, self.here / target, symlinks=True)
            else:
                shutil.copy(source, self.here / target)

    def do_run(self, rest):
        if IS_ROOT:
            succeed("chown", "-hR", str(BUILDER), self.root)
        succeed("sh", "-c", rest, cwd=self.here, env=self.environment, **as_user(BUILDER))


@pytest.fixture
def base():
    with tempfile.TemporaryDirectory() as folder:  # other users cannot enter pytest's own
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_hadolint(program):
    assert succeed(program("hadolint"), DOCKERFILE) == ""


def test_the_steps_give_a_healthy_server_that_writes_only_to_tmp(base, get):
    image, port = Replay(base), free_port()
    user = int(image.settings["USER"].partition(":")[0])
    assert user > 0
    succeed("chmod", "-R", "a-w", image.root)
    image.root.chmod(0o755)
    (image.root / "tmp").mkdir()
    (image.root / "tmp").chmod(0o1777)
    image.root.chmod(0o555)

    own = {"TMPDIR": str(image.root / "tmp")}
    flags = ["--host", "127.0.0.1", "--port", port, "--workers", 2]  # after `docker run shutbox`
    container = {"env": image.environment | own, "cwd": image.root, **as_user(user)}
    health_check = json.loads(image.settings["HEALTHCHECK"].partition("CMD")[2])
    with running([*json.loads(image.settings["ENTRYPOINT"]), *flags], port, **container) as server:
        assert wait_until(lambda: len(server.workers()) == 2)
        succeed(*health_check, **container)
        assert json.loads(server.request(HINT).body) == get(HINT)
        assert server.request("/docs").status == server.request("/metrics").status == 200
        assert all("[INFO]" in line for line in server.log.read_text().splitlines())
    with pytest.raises(AssertionError, match="ConnectionRefusedError"):
        succeed(*health_check, **container)
