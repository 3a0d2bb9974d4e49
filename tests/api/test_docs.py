"""The examples in the README and the docs run, and their links lead somewhere."""

import ast
import doctest
import json
import re
import shlex

import pytest

from tests.support.servers import BIN, ROOT, shutbox_serve, succeed

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
CUSTOM = PAGES[ROOT / "docs/custom-games.md"]
GAMES = ROOT / "examples/house_games.py"


@pytest.fixture(scope="module")
def server(folder):
    with shutbox_serve(folder, "--games", GAMES) as running:
        yield running


def pages_with(text):
    found = [path for path in PAGES if text in PAGES[path]]
    assert found
    return pytest.mark.parametrize("page", found, ids=lambda path: path.name)


@pages_with("```console")
def test_requests_get_the_answers_shown(page, server, program):
    program("curl")
    for block in re.findall(r"```console\n\$ (.*?)```", PAGES[page], re.DOTALL):
        command, shown = block.split("\n", 1)
        answer = succeed("sh", "-c", command.replace("http://127.0.0.1:8000", server.url))
        assert json.loads(answer) == json.loads(shown)


@pages_with("```pycon")
def test_python_examples(page, folder, monkeypatch):
    monkeypatch.setenv("SHUTBOX_TABLES", str(folder))
    assert doctest.testfile(str(page), module_relative=False).failed == 0


def test_the_recipe_shows_the_games_of_the_example_file():
    def classes(source):
        found = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
        for node in (inner for each in found for inner in ast.walk(each)):
            node.annotation = node.returns = None  # the page leaves type hints out
        return [*map(ast.unparse, found)]

    (shown,) = re.findall(r"```python\n(.*?)```", CUSTOM, re.DOTALL)
    assert classes(shown) == classes(GAMES.read_text())


def test_the_commands_of_the_recipe(tmp_path):
    (tmp_path / "examples").symlink_to(GAMES.parent)
    hint, table = (shlex.split(line) for line in re.findall(r"^shutbox (.*)", CUSTOM, re.MULTILINE))
    assert "Shut 7, 9." in succeed(BIN / "shutbox", *hint, cwd=tmp_path)
    succeed(BIN / "shutbox", *table, cwd=tmp_path)
    assert json.loads((tmp_path / "table.json").read_text())["start"] == [*range(3, 11)]


@pages_with("](")
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
