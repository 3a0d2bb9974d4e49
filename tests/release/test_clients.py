"""Clients generated from openapi.yaml alone call every operation of a live server."""

import os
import shutil
import sys
from pathlib import Path

import openapi_generator_cli
import pytest

from tests.support.helpers import counts
from tests.support.servers import BIN, ROOT, clean_environment, shutbox_serve, succeed
from tests.support.specs import SPEC

SPEC_FILE = ROOT / "openapi.yaml"
# The generator's own jar holds the Jackson that its Java client needs. Debian has the rest.
JARS = [
    Path(openapi_generator_cli.__file__).with_name("openapi-generator.jar"),
    Path("/usr/share/java/geronimo-annotation-1.3-spec.jar"),
]


@pytest.fixture
def workshop(tmp_path):
    return shutil.copytree(Path(__file__).with_name("clients"), tmp_path / "clients")


def check_that_it_calls_everything(folder, *command):
    with shutbox_serve(folder) as server:
        succeed(*command, server.url)
        counted = counts(server.request("/metrics").body.decode())
    answered = {(route, method.lower()) for route, method, status, _ in counted if status == "200"}
    assert answered == {(path, method) for path in SPEC["paths"] for method in SPEC["paths"][path]}


def test_python(workshop, folder):
    with_ruff = clean_environment(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    generate = [BIN / "openapi-python-client", "generate", "--path", SPEC_FILE, "--fail-on-warning"]
    succeed(*generate, "--meta=none", "--output-path=shutbox_client", cwd=workshop, env=with_ruff)
    succeed(BIN / "mypy", "--strict", "--follow-imports=silent", "call_everything.py", cwd=workshop)
    check_that_it_calls_everything(folder, sys.executable, workshop / "call_everything.py")


def test_typescript(workshop, folder, program):
    tools = workshop / "node_modules/.bin"
    succeed(program("npm"), "ci", "--no-audit", cwd=workshop)
    succeed(tools / "openapi-typescript", SPEC_FILE, "--output", "shutbox.d.ts", cwd=workshop)
    options = ["--strict", "--target", "es2022", "--module", "nodenext"]
    succeed(tools / "tsc", *options, "call_everything.ts", cwd=workshop)
    check_that_it_calls_everything(folder, program("node"), workshop / "call_everything.js")


def generate(workshop, program, language, *options):
    generator = [program("java"), "-jar", JARS[0], "generate", "--input-spec", SPEC_FILE]
    succeed(*generator, "--generator-name", language, *options, cwd=workshop)


def test_openapi_generators_python(workshop, folder, program):
    generate(workshop, program, "python")
    caller = workshop / "call_openapi_generator.py"
    check_that_it_calls_everything(folder, sys.executable, caller)


def test_openapi_generators_java(workshop, folder, program):
    generate(workshop, program, "java", "--config", "java.yaml")
    classes = ["-cp", os.pathsep.join(map(str, [workshop / "classes", *JARS]))]
    sources = [*workshop.glob("src/main/**/*.java"), "CallEverything.java"]
    succeed(program("javac"), *classes, "-proc:none", "-d", "classes", *sources, cwd=workshop)
    check_that_it_calls_everything(folder, program("java"), *classes, "CallEverything")
