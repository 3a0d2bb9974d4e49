"""`npm install` of the repository gives the module and its types, and little else."""

import shutil
from pathlib import Path

import pytest

from tests.support.servers import ROOT, succeed

STRICT = ["--strict", "--target", "es2022", "--module", "nodenext"]


@pytest.fixture(scope="module")
def project(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm") / "project"
    shutil.copytree(Path(__file__).with_name("clients"), folder)
    succeed(program("npm"), "install", "--no-audit", f"git+{ROOT.as_uri()}", cwd=folder)
    return folder


def test_only_the_module_is_installed(project):
    names = {path.name for path in (project / "node_modules/shutbox").rglob("*") if path.is_file()}
    assert names == {"LICENSE", "README.md", "package.json", "shutbox.js", "shutbox.d.ts"}


def test_a_typescript_project_uses_the_module(project, server, program):
    succeed(project / "node_modules/.bin/tsc", *STRICT, "use_module.ts", cwd=project)
    options = "exact=true&ranked=true&explain=true"
    games = ["4-never-any-sum-2rows", "4-never-any-sum-nudge"]
    tables = [f"{server.url}/variants/{game}/table.json?{options}" for game in games]
    output = succeed(program("node"), "use_module.js", *tables, cwd=project)
    assert output.startswith("roll: Give the throw")


def test_the_types_need_neither_the_doms_nor_nodes(project):
    (project / "bare.ts").write_text('import { Table } from "shutbox"; Table.load("table.json");')
    bare = ["--lib", "es2022", "--typeRoots", "nowhere", "--noEmit"]
    succeed(project / "node_modules/.bin/tsc", *STRICT, *bare, "bare.ts", cwd=project)


def test_tools_can_read_the_packages_manifest(project, program):
    name = succeed(program("node"), "-p", "require('shutbox/package.json').name", cwd=project)
    assert name == "shutbox\n"
