"""One short pass over every view in Firefox. The other tests use Chromium."""

import pytest

from tests.browser.firefox import firefox
from tests.support.servers import wait_until

IDLE = "main[aria-busy=false]"


@pytest.fixture(scope="module")
def running_firefox(program, tmp_path_factory):
    with firefox(program("firefox-esr", "firefox"), tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture
def tab(running_firefox):
    earlier = len(running_firefox.script_errors())
    yield running_firefox
    assert running_firefox.script_errors()[earlier:] == []


def press(tab, *selectors):
    """Each once the page is idle, as it is again at the end."""
    for selector in selectors:
        tab.click(f"body:has({IDLE}) {selector}")
    tab.find(IDLE)


def test_play(tab, server):
    tab.visit(f"{server.url}/?dice=5,4")
    press(tab, "#tile-9")
    tab.find("#tile-9.shut")
    press(tab, "#undo")
    tab.find("#tile-9.open")
    assert "%" in tab.text("#headline")


def test_keep_score(tab, server):
    tab.visit(server.url)
    press(tab, "#to-keeper", "#start", "#next")
    tab.find("#dice .face")
    assert tab.text("#status")


def test_learn(tab, server):
    tab.visit(server.url)
    press(tab, "#to-learn")
    assert "9.56%" in tab.text("#sheet")
    press(tab, "#quiz-on", ".choice")
    assert "is better" in tab.text("#quiz-verdict")


def test_variants(tab, server):
    tab.visit(server.url)
    press(tab, "#to-variants")
    assert "9.76%" in tab.text("#comparison")
    press(tab, "#named td button")
    assert "%" in tab.text("#headline")


def test_the_reference(tab, server):
    tab.visit(f"{server.url}/docs")
    for control in (".opblock-summary-control", ".try-out__btn", ".execute"):
        tab.click(f"[id$='-getOdds'] {control}")
    assert "shut_probability" in tab.text(".whole-answer")


def test_an_error_in_a_script_would_be_noticed(running_firefox, server):
    running_firefox.visit(server.url)
    # A module that needs the page of the reference, which this is not.
    script = "Object.assign(document.createElement('script'), {type: 'module', src: arguments[0]})"
    running_firefox.send(
        "ExecuteScript", script=f"document.head.append({script})", args=["static/docs.js"]
    )
    wait_until(lambda: any("SwaggerUIBundle" in each for each in running_firefox.script_errors()))
