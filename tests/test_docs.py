"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import json
import re

import pytest

from tests.servers import ROOT, succeed

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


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


@pages_with("](")
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
