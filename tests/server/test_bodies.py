"""Request bodies, good and bad, sent to a real server."""

import gzip
import json
import socket

import pytest

from tests.support.servers import connect, read_response

MAX_BODY_BYTES = 1 << 20
JSON = {"Content-Type": "application/json"}
BODIES = {
    "/best-moves": {"queries": [{"open": [1, 2, 5, 9], "roll": 8, "board": 10}]},
    "/review": {"open": [1, 2, 5, 9], "steps": [{"dice": [5, 3], "tiles": [1, 2, 5]}]},
}
routes = pytest.mark.parametrize("route", BODIES)


def post(server, route, body, headers=JSON):
    return server.request(route, "POST", body=body, headers=headers)


def detail(response, status):
    assert (response.status, response.headers["Content-Type"]) == (
        status,
        "application/problem+json",
    )
    return json.loads(response.body)["detail"]


def with_numbers_as(write, value):
    if isinstance(value, dict):
        return {name: with_numbers_as(write, inner) for name, inner in value.items()}
    return [with_numbers_as(write, v) for v in value] if isinstance(value, list) else write(value)


@routes
def test_json_as_it_is_really_saved_gets_the_clean_answer(server, route):
    clean = post(server, route, json.dumps(BODIES[route]))
    assert (clean.status, b"error" in clean.body) == (200, False)

    windows = json.dumps(BODIES[route], indent=2).replace("\n", "\r\n") + "\r\n"
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
    bodies = [windows.encode(encoding) for encoding in encodings]
    bodies += [json.dumps(with_numbers_as(write, BODIES[route])) for write in (str, float)]
    bodies += [iter([windows[:9].encode(), windows[9:].encode()])]  # sent in chunks
    bodies += [windows.ljust(MAX_BODY_BYTES)]
    for body in bodies:
        assert post(server, route, body).body == clean.body
    labelled = {"Content-Type": "Application/JSON; charset=utf-16"}
    assert post(server, route, windows.encode("utf-16"), labelled).body == clean.body


@routes
@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"", "line 1, column 1"),
        (b'{"steps": [{"roll": 8, "til', "Unterminated string"),
        (b"{'steps': []}", "double quotes"),
        (b"[" * 500_000, "nested too deeply"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"target": ' + b"9" * 900_000 + b"}", "too many digits"),
        ('{"open": "\N{LATIN SMALL LETTER E WITH ACUTE}"}'.encode("cp1252"), "not text in UTF-8"),
        (gzip.compress(b"{}"), "not text in UTF-8"),
        (b'{"\\ud800": 1}', "no such parameter"),
        (b"[]", "Send an object"),
        (b"null", "Send an object"),
        (b"{}", "It is required"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(server, route, body, says):
    assert says in detail(post(server, route, body), 400)


@pytest.mark.parametrize(("route", "name"), [("/review", "steps"), ("/best-moves", "queries")])
def test_a_repeated_name_is_refused(server, route, name):
    body = f'{{"{name}": [], "{name}": []}}'.encode()
    assert "given more than once" in detail(post(server, route, body), 400)


@pytest.mark.parametrize(
    "target", ["NaN", "Infinity", "1e400", "-1", "1" + "0" * 400, "true", "[" * 200 + "]" * 200]
)
def test_a_number_that_is_no_score_is_refused(server, target):
    body = f'{{"steps": [], "target": {target}}}'
    assert detail(post(server, "/review", body), 400).startswith("target: Send a whole number")


@routes
def test_the_wrong_kind_of_body_is_refused(server, route):
    body = json.dumps(BODIES[route]).encode()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "application/json" in detail(post(server, route, body, form), 415)
    zipped = JSON | {"Content-Encoding": "gzip"}
    assert "uncompressed" in detail(post(server, route, gzip.compress(body), zipped), 415)
    assert "takes no query" in detail(post(server, f"{route}?board=12", body), 400)


def send_raw(server, framing, body):
    head = f"POST /review HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n{framing}"
    with connect(server, f"{head}\r\n\r\n".encode() + body) as connection:
        connection.shutdown(socket.SHUT_WR)
        return read_response(connection)


CHUNKED = "Transfer-Encoding: chunked"
WHOLE = b'{"steps": []}'
TOO_LONG = WHOLE.ljust(MAX_BODY_BYTES + 1)  # cut at the limit, it would pass for a good body


@pytest.mark.parametrize(
    ("framing", "body", "status", "says"),
    [
        (f"Content-Length: {MAX_BODY_BYTES + 1}", b"", 413, "1 MiB"),
        (f"Content-Length: {10**30}", b"", 413, "1 MiB"),
        (CHUNKED, b"%x\r\n%b\r\n0\r\n\r\n" % (len(TOO_LONG), TOO_LONG), 413, "1 MiB"),
        ("Content-Length: 99", WHOLE, 400, "cut short"),
        (CHUNKED, b"zz\r\n" + WHOLE, 400, "malformed"),
        (CHUNKED, b"ff\r\n" + WHOLE, 400, "cut short"),
        (CHUNKED, b"d\r\n" + WHOLE + b"xx0\r\n\r\n", 400, "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_framing_is_refused(server, framing, body, status, says):
    assert says in detail(send_raw(server, framing, body), status)
    assert "Traceback" not in server.log.read_text()


def test_the_server_itself_refuses_long_lines_as_the_spec_says(server):
    too_long = server.request(f"/odds?open={'1' * 4100}")
    too_wide = server.request("/health", headers={"X-Wide": "x" * 8200})
    too_many = server.request("/health", headers={f"X-{n}": "x" for n in range(101)})
    assert [reply.status for reply in (too_long, too_wide, too_many)] == [414, 431, 431]
    assert too_long.headers["Content-Type"] == "text/html"
