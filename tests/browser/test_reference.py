"""The API reference at /docs, and the API as other pages call it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched_page
from tests.browser.user import PHONE, Reference
from tests.support.specs import SPEC
from tests.support.sweeps import exhaustive

PATHS = SPEC["paths"]
OPERATIONS = [operation["operationId"] for path in PATHS.values() for operation in path.values()]
NEVER_THE_SAME = ["getMetrics"]
SAMPLE = ["reviewTurn", "getTableCsv", "getTableNpz"]  # JSON, text and bytes
FILE_NAMES = {
    "getTableCsv": "classic.9-high_shut-any-sum.shut.csv",
    "getTableJson": "classic.9-high_shut-any-sum.shut.json",
    "getOdds": "odds.json",
    "getMetrics": "metrics.txt",
}
# The words and numbers of an element that the browser has put on more than one line.
SPLIT_WORDS = """element => {
  const split = [], word = new Range();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); )
    for (const { 0: letters, index } of text.data.matchAll(/\\w+/g)) {
      word.setStart(text, index);
      word.setEnd(text, index + letters.length);
      if (new Set([...word.getClientRects()].map(box => box.top)).size > 1) split.push(letters);
    }
  return split;
}"""


@pytest.fixture(scope="module")
def reference_tab(browser, server):
    """With the operations whose forms have been used since the page was loaded."""
    with watched_page(browser, server) as (page, faults):
        yield page, faults, set()


@pytest.fixture
def reference(reference_tab):
    page, faults, used = reference_tab
    faults.clear()
    if urlsplit(page.url).path != "/docs":
        page.goto("/docs")
        used.clear()
    yield page
    assert faults == []


@pytest.fixture
def open_form(reference, reference_tab):
    """A form as it first is. The page is slow to load, so it is reloaded only for a used one."""
    *_, used = reference_tab

    def open_form(operation):
        if operation in used:
            reference.goto("/docs")
            used.clear()
        used.add(operation)
        return Reference(reference, operation)

    yield open_form
    # An open form is drawn again at each change of another.
    reference.locator(".opblock.is-open .opblock-summary-control").click()


def submit(form, **values):
    """The request that the form sent, and its answer on the page, which must be a success."""
    with form.block.page.expect_request(lambda request: request.resource_type == "fetch") as sent:
        answer = form.execute(200, **values)
    return sent.value, answer


def download(answer):
    with answer.page.expect_download() as started:
        answer.locator("a[href]", has_text="Download file").click()
    return started.value


@pytest.mark.parametrize(
    "operation", [*SAMPLE, *(exhaustive(each) for each in OPERATIONS if each not in SAMPLE)]
)
def test_a_form_works_with_its_own_values_and_saves_what_the_server_sent(
    open_form, server, operation
):
    request, answer = submit(open_form(operation))
    expect(answer).not_to_contain_text("can't parse")
    expect(answer.locator("button", has_text="Download")).to_have_count(0)
    file = download(answer)
    if operation in FILE_NAMES:
        assert file.suggested_filename == FILE_NAMES[operation]
    saved = file.path().read_bytes()
    if operation in NEVER_THE_SAME:
        assert saved == request.response().body()
    else:
        path = request.url.removeprefix(server.url)
        sent = {"body": request.post_data, "headers": request.headers}
        assert saved == server.request(path, request.method, **sent).body


@pytest.mark.parametrize(
    ("operation", "values"),
    [
        exhaustive(("getBestMove", {"dice": "5,3"})),
        exhaustive(("playRound", {"players": "3", "scores": "12,7"})),
        exhaustive(("playMatch", {"totals": "5,9,14"})),
        exhaustive(("playSeries", {"wins": "0,2"})),
        ("playHighRollers", {"dice": "4,4", "markers": "1,0"}),
    ],
)
def test_a_list_is_typed_with_commas(open_form, operation, values):
    request, _ = submit(open_form(operation), **values)
    assert values.items() <= dict(parse_qsl(urlsplit(request.url).query)).items()


def test_the_form_explains_the_values_and_the_server_judges_them(open_form):
    form = open_form("getOdds")
    expect(form.row("moves")).to_contain_text("either die")
    expect(form.execute(200, open="[1,3,5]")).to_contain_text("shut_probability")
    expect(form.execute(400, open="one")).to_contain_text("is not a tile")
    answer = form.execute(400, open="1", variant="nine")
    expect(answer).to_contain_text("'nine'")
    expect(form.block).not_to_contain_text("^(")


def test_only_the_start_of_a_whole_table_is_shown_and_all_of_it_is_saved(open_form, server):
    answer = open_form("getTableJson").execute(200, id="double_shutter")
    expect(answer).to_contain_text("This is the start of")
    assert len(answer.inner_text()) < 30_000
    whole = server.request("/variants/double_shutter/table.json").body
    file = download(answer)
    assert file.suggested_filename == "double_shutter.9-low_total-any-front_double-2rows.shut.json"
    assert file.path().read_bytes() == whole


def test_an_empty_body_gets_the_servers_message(open_form):
    form = open_form("reviewTurn")
    form.block.locator("textarea").fill("")
    expect(form.execute(400)).to_contain_text("JSON")


@pytest.mark.parametrize("operation", ["reviewTurn", exhaustive("getTableCsv")])
def test_an_answer_wraps_only_between_words(page, operation):
    page.set_viewport_size(PHONE)
    page.goto("/docs")
    answer = Reference(page, operation).execute(200)
    expect(answer.locator("code")).to_be_visible()
    assert answer.evaluate(SPLIT_WORDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_there_is_a_way_back(reference):
    reference.locator("body > nav").get_by_role("link", name="Back to the explorer").click()
    expect(reference.locator("#headline")).to_contain_text("9.76%")


def test_a_page_on_another_origin_can_call_the_api(page, server, tmp_path):
    calls = """async (url) => {
      const hint = await fetch(`${url}/best-move?open=all&roll=9`);
      const headers = { "If-None-Match": hint.headers.get("ETag") };
      const again = await fetch(hint.url, { headers });
      const review = await fetch(`${url}/review`, {
        method: "POST", headers: { "Content-Type": "application/json" }, body: '{"steps": []}',
      });
      const refusal = await fetch(`${url}/odds`);
      return [(await hint.json()).best.tiles, again.status, review.status,
              (await refusal.json()).status];
    }"""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    assert page.evaluate(calls, server.url) == [[9], 304, 200, 422]
