"""What every route shares: CORS, caching, conditions, compression, prefixes and errors."""

import gc
import gzip
import json
import re
import tracemalloc

import pytest

import shutbox
from service.app import make_app
from shutbox.engine.library import Library
from shutbox.game.custom import roster
from tests.support.helpers import HINT, counts, refusal

LARGE = "/variants/9-never-any-sum/table.json"
GZIP = {"Accept-Encoding": "gzip"}
ADDRESSES = [
    HINT,
    f"{HINT}&objective=score",
    LARGE,
    "/odds?open=all&target=9&exact=true",
    "/score-distribution?open=all&format=csv",
    "/variants/9-never-any-sum/table.npz",
    "/contests/round?open=all&players=3",
    "/openapi.yaml",
    "/",
    "/static/explorer.js",
    "/health",
    "/odds",
    "/nowhere",
]


def whole(response):
    return response.status, list(response.headers), response.data


@pytest.mark.parametrize("address", ADDRESSES)
def test_other_origins_may_read_everything(client, address):
    headers = client.get(address, headers={"Origin": "https://app.example"}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    exposed = "ETag, Content-Disposition" if "/table." in address else "ETag"
    assert headers["Access-Control-Expose-Headers"] == exposed


@pytest.mark.parametrize("address", ["/best-moves", "/review", HINT, LARGE])
def test_preflights_are_allowed_and_kept(client, address):
    response = client.options(address, headers={"Access-Control-Request-Method": "POST"})
    assert response.status_code == 200
    assert "POST" in response.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in response.headers["Access-Control-Allow-Headers"]
    assert int(response.headers["Access-Control-Max-Age"]) > 0


def test_an_answer_can_be_kept_and_revalidated(client):
    first = client.get(HINT)
    assert first.headers["Cache-Control"] == "public, max-age=3600"
    tag = first.headers["ETag"]
    for held in (tag, f"W/{tag}", f'"other", {tag}', "*"):
        again = client.get(HINT, headers={"If-None-Match": held})
        assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", tag)
    assert client.get(f"{HINT}&exact=1", headers={"If-None-Match": tag}).status_code == 200


def serving_own_game(rules, fast_repeats=True):
    class Mine(shutbox.CustomGame):
        base = rules

    library = Library.open(None, roster.with_games([Mine]))
    return make_app(library, fast_repeats=fast_repeats).test_client()


@pytest.mark.parametrize("fast_repeats", [True, False])
@pytest.mark.parametrize(
    "address",
    [
        "/best-move?variant=Mine&open=all&roll=3",
        "/score-distribution?variant=mine&open=all&format=csv",
        "/contests/round?variant=mine&open=all",
        "/variants/mine",
        *(f"/variants/mine/table.{ending}" for ending in ("json", "csv", "npz")),
    ],
)
def test_an_edit_to_an_operators_game_shows_at_once(address, fast_repeats):
    before = serving_own_game("3-never-any-sum", fast_repeats)
    first = before.get(address)
    held = {"If-None-Match": first.headers["ETag"]}
    kept = before.get(address, headers=held)
    edited = serving_own_game("4-never-any-sum", fast_repeats).get(address, headers=held)
    for response, status in [(first, 200), (kept, 304), (edited, 200)]:
        assert response.status_code == status
        assert response.headers.getlist("Cache-Control") == ["no-cache"]


@pytest.mark.parametrize("address", ["/games", "/openapi.json", "/openapi.yaml"])
def test_what_could_list_an_operators_game_is_always_revalidated(client, address):
    held = {"If-None-Match": client.get(address).headers["ETag"]}
    again = client.get(address, headers=held)
    assert (again.status_code, again.headers["Cache-Control"]) == (304, "no-cache")


def test_an_operators_game_changes_no_other_headers():
    client = serving_own_game("3-never-any-sum")
    for address in ("/odds?board=3&open=all", "/variants/3-never-any-sum", "/variants/two_to_go"):
        assert client.get(address).headers["Cache-Control"] == "public, max-age=3600"
    posted = client.post("/review", json={"variant": "mine", "steps": []})
    assert (posted.status_code, posted.headers["Cache-Control"]) == (200, "no-store")


@pytest.mark.parametrize("address", ["/health", "/metrics", "/odds", "/nowhere"])
def test_errors_and_live_figures_are_never_kept(client, address):
    response = client.get(address, headers={"If-None-Match": "*"})
    assert (response.headers["Cache-Control"], response.headers.get("ETag")) == ("no-store", None)


@pytest.mark.parametrize("address", [HINT, LARGE])
def test_if_match(client, address):
    tag = client.get(address).headers["ETag"]
    for wanted in (tag, f'"other", {tag}', "*"):
        assert client.get(address, headers={"If-Match": wanted}).status_code == 200
    for wanted in ('"other"', f"W/{tag}"):
        headers = {"If-Match": wanted, "If-None-Match": tag}
        assert "If-Match" in refusal(client.get(address, headers=headers), 412)


def test_if_match_on_answers_with_no_etag(client):
    other = {"If-Match": '"other"'}
    refusal(client.post("/review", json={"steps": []}, headers=other), 412)
    refusal(client.get("/odds", headers=other), 422)
    assert client.get("/health", headers={"If-Match": "*"}).status_code == 200


@pytest.mark.parametrize("address", ["/score-distribution?open=1-4", "/variants?board=2"])
def test_accept_chooses_the_format_unless_the_query_does(client, address):
    csv, plain = (client.get(f"{address}&format={kind}").data for kind in ("csv", "json"))
    for accept, expected in {
        "text/csv": csv,
        "*/*": plain,
        "Text/CSV; charset=UTF-8": csv,
        "application/json, text/csv": plain,
        "text/csv, */*;q=0.1": csv,
        "text/csv;q=0.5, application/json": plain,
        "text/html,application/xml;q=0.9,*/*;q=0.8": plain,
        "nonsense": plain,
    }.items():
        response = client.get(address, headers={"Accept": accept})
        assert (response.data, "Accept" in response.vary) == (expected, True), accept
    assert client.get(f"{address}&format=json", headers={"Accept": "text/csv"}).data == plain
    assert client.get(HINT, headers={"Accept": "text/csv"}).is_json


@pytest.mark.parametrize("address", ["/openapi.json", "/openapi.yaml", "/", "/static/api.js"])
def test_what_an_upgrade_changes_is_always_revalidated(client, address):
    headers = client.get(address).headers
    assert headers["Cache-Control"] == "no-cache"
    assert client.get(address, headers={"If-None-Match": headers["ETag"]}).status_code == 304


def linked_from(client, root, **options):
    """Where a table's link and the spec's two forms say that the API is."""
    link = client.get(f"{root}/variants/3-never-any-sum", **options).json["tables"]["csv"]
    return {
        link.removesuffix("/variants/3-never-any-sum/table.csv") or "/",
        client.get(f"{root}/openapi.json", **options).json["servers"][0]["url"],
        re.search(r"\nservers:\n  - url: (.*)", client.get(f"{root}/openapi.yaml", **options).text)[
            1
        ],
    }


def test_a_path_prefix_works_whether_or_not_the_proxy_strips_it(tables, get):
    client = make_app(tables, prefix="/odd").test_client()
    assert linked_from(client, "/odd") == linked_from(client, "") == {"/odd"}
    assert client.get("/odds?open=1").json == client.get("/odd/odds?open=1").json
    assert client.get(f"/odd{HINT}").json == get(HINT)
    assert client.get("/odd").location == "/odd/"
    assert client.get("/odd/").status_code == client.get("/odd/docs").status_code == 200


def test_an_app_mounted_in_two_places_links_within_each(client):
    assert linked_from(client, "", base_url="http://localhost/a b") == {"/a%20b"}
    assert linked_from(client, "") == {"/"}


def test_large_answers_are_compressed(client):
    plain, zipped = client.get(LARGE), client.get(LARGE, headers=GZIP)
    assert gzip.decompress(zipped.data) == plain.data
    assert zipped.headers["Content-Encoding"] == "gzip"
    assert zipped.headers["ETag"] == f"W/{plain.headers['ETag']}"
    assert plain.headers["Vary"] == zipped.headers["Vary"] == "Accept-Encoding"
    assert client.get(LARGE, headers={"Accept-Encoding": "gzip;q=0, br"}).data == plain.data
    assert "Content-Encoding" not in client.get(HINT, headers=GZIP).headers


@pytest.mark.parametrize("address", ADDRESSES)
def test_head_mirrors_get(client, address):
    head, got = client.head(address, headers=GZIP), client.get(address, headers=GZIP)
    assert whole(head) == (got.status, list(got.headers), b"")


def test_unknown_paths_and_methods(client):
    assert "Did you mean /best-move?" in refusal(client.get("/bestmove"), 404)
    assert "no such variant" in refusal(client.get("/variants/13-never-any-sum/table.csv"), 404)
    assert "no such file" in refusal(client.get("/static/app.py"), 404)
    wrong = client.get("/review")
    assert "POST" in refusal(wrong, 405)
    assert wrong.headers["Allow"] == "OPTIONS, POST"
    assert client.get(HINT.replace("?", "/?")).json == client.get(HINT).json


def test_a_fault_of_ours_is_a_problem_too_and_is_not_kept(tables, monkeypatch):
    monkeypatch.setattr(Library, "solo", lambda *_: {}["secret"])
    broken = make_app(tables).test_client()
    assert "KeyError" not in refusal(broken.get(HINT), 500)
    assert broken.get(HINT).headers["Cache-Control"] == "no-store"


def test_the_cache_changes_no_answer(tables):
    cached, uncached = (
        make_app(tables, cache_bytes=n, fast_repeats=True).test_client() for n in (1 << 24, 0)
    )
    for address in ADDRESSES * 2:
        tag = uncached.get(address).headers.get("ETag", '"none"')
        for method in ("HEAD", "GET", "POST", "OPTIONS"):
            for headers in ({"If-None-Match": tag}, {}, GZIP, GZIP | {"If-None-Match": tag}):
                asked = {"path": address, "method": method, "headers": headers}
                got, expected = cached.open(**asked), uncached.open(**asked)
                assert whole(got) == whole(expected)
    assert counts(cached.get("/metrics").text)["/best-move", "GET", "200", "hit"] == 8
    assert not any(key[-1] == "hit" for key in counts(uncached.get("/metrics").text))


def test_the_cache_keeps_to_its_budget_in_real_bytes(tables):
    budget = 200_000
    client = make_app(tables, cache_bytes=budget).test_client()
    client.get(HINT)
    tracemalloc.start()
    try:
        for count in range(500):
            client.get(f"{HINT}&_={count}")
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert budget / 2 < held < budget


def test_health_names_the_version_and_the_tables(get, folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    assert get("/health") == {
        "status": "ok",
        "version": shutbox.__version__,
        "tables": {"format_version": manifest["format_version"], "digest": manifest["digest"]},
    }


@pytest.mark.parametrize(
    "headers", [{"Host": "a..b"}, {"Connection": "Upgrade", "Upgrade": "websocket"}]
)
def test_headers_that_the_cache_ignores_do_not_change_an_answer(client, headers):
    environ = {f"HTTP_{name.upper()}": value for name, value in headers.items()}
    first = client.get(f"{HINT}&_={len(headers)}-first", environ_overrides=environ)
    assert whole(first) == whole(client.get(HINT))


def test_parameters_in_the_body_of_a_get_are_refused_even_if_its_answer_is_cached(client):
    assert client.get(HINT, json={}).data == client.get(HINT).data
    response = client.get(HINT, json={"objective": "score"})
    assert (response.status_code, response.json["errors"][0]["parameter"]) == (400, "body")
