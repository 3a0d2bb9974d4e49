import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import shutbox
from tests.browser import own_games
from tests.browser.user import DESKTOP, User
from tests.support.servers import shutbox_serve

BOTS_NEVER_PAUSE = "{ const later = setTimeout; window.setTimeout = (act) => later(act); }"

# Chromium heeds one list only, so this one repeats what we need of Playwright's.
UNUSED_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    # The address bar's list is a page of its own, which is loaded for each window.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Each of these prepares for a visit that no test makes.
    "BackForwardCache",
    "SpareRendererForSitePerProcess",
]
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--js-flags=--max-opt=1",  # no page lives long enough to repay the optimising compilers
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser(program):
    path = os.environ.get("TEST_BROWSER") or program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LEAN)


@pytest.fixture(scope="package")
def operators_server(folder):
    with shutbox_serve(folder, "--games", own_games.__file__) as running:
        yield running


@pytest.fixture(scope="package")
def operators_box(folder):
    games = [own_games.OddDice, own_games.FarTile, own_games.Constructor]
    return shutbox.Tablebase(folder, games=games)


@contextmanager
def watched_page(browser, server):
    """With a list of its faults: a script breaks, or it breaks its policy or leaves loopback."""
    faults = []
    # With motion, each click would wait for the dice to land.
    with browser.new_context(base_url=server.url, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))
        yield page, faults


@pytest.fixture
def page(browser, server):
    """A new tab, for a test that changes it for good."""
    with watched_page(browser, server) as (page, faults):
        yield page
    assert faults == []


@pytest.fixture(scope="package")
def shared_tab(browser, server):
    with watched_page(browser, server) as (page, faults):
        page.add_init_script(BOTS_NEVER_PAUSE)
        yield page, faults


@pytest.fixture
def user(shared_tab):
    """Most tests share a tab, since loading the page takes longer than they do."""
    page, faults = shared_tab
    faults.clear()
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="light")
    yield User(page)
    assert faults == []


@pytest.fixture
def newcomer(user):
    """A user whose page has asked the API nothing yet, so that a test can come in between."""
    user.page.goto("about:blank")
    yield user
    user.page.goto("about:blank")  # the page remembers the answers that the test made up
    user.page.unroute_all(behavior="ignoreErrors")
