"""The configuration in docs/deployment.md, in front of two replicas."""

import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from service.http import lane
from tests.support.helpers import HINT, counts
from tests.support.servers import ROOT, connect, free_port, raw_post, running, shutbox_serve

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def site(folder, program, tmp_path_factory):
    (config,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)
    home, port = tmp_path_factory.mktemp("nginx"), free_port()
    with shutbox_serve(folder) as first, shutbox_serve(folder) as second:
        for documented, here in {
            "listen 80;": f"listen 127.0.0.1:{port};",
            "box.example": "127.0.0.1",
            ":8001": f":{first.port}",
            ":8002": f":{second.port}",
            "/var/cache/nginx-shutbox": f"{home}/cache",
        }.items():
            assert documented in config
            config = config.replace(documented, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {home}/{kind};" for kind in kinds)
        debian = f"server {{ listen 127.0.0.1:{port} default_server; server_name _; return 404; }}"
        (home / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {home}/pid; events {{}}"
            f"http {{ access_log off; {scratch}\n{debian}\n{config} }}"
        )
        with running([program("nginx"), "-e", "stderr", "-c", home / "nginx.conf"], port) as proxy:
            yield SimpleNamespace(proxy=proxy, replicas=(first, second))


def hints_served(replica):
    counted = counts(replica.request("/metrics").body.decode())
    return sum(count for key, count in counted.items() if key[0] == "/best-move")


def test_the_replicas_share_the_work_and_repeats_never_reach_them(site, get):
    replies = [site.proxy.request(f"{HINT}&_={number}") for number in [*range(6)] * 2]
    assert all(json.loads(reply.body) == get(HINT) for reply in replies)
    assert [hints_served(replica) for replica in site.replicas] == [3, 3]
    (tag,) = {reply.headers["ETag"] for reply in replies}
    assert site.proxy.request(HINT, headers={"If-None-Match": tag}).status == 304


def test_a_replica_may_go_down(site):
    site.replicas[0].process.terminate()
    site.replicas[0].process.wait()
    for number in range(4):
        assert (
            site.proxy.request("/review", "POST", body='{"steps":[]}', headers=JSON).status == 200
        )
        assert site.proxy.request(f"{HINT}&_={number}").status == 200


def assert_browsers_can_read(refused):
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    assert refused.headers["Access-Control-Expose-Headers"] == "Retry-After"
    assert refused.headers["Retry-After"] == "1"
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert json.loads(refused.body)["status"] == 429


def test_a_flood_is_refused_and_its_preflights_are_not(site):
    replies = (site.proxy.request(HINT) for _ in range(1000))
    assert_browsers_can_read(next(reply for reply in replies if reply.status != 200))
    assert {site.proxy.request("/best-moves", "OPTIONS").status for _ in range(200)} == {200}


def test_one_client_cannot_fill_the_queue_of_heavy_requests(site):
    with ExitStack() as stack:
        for _ in range(lane.PLACES - 1):
            unfinished = raw_post("/best-moves", "{}")[:-1].replace(b"Host: x", b"Host: 127.0.0.1")
            stack.enter_context(connect(site.proxy, unfinished))
        assert_browsers_can_read(site.proxy.request(HINT))


def test_the_cache_keeps_csv_and_json_apart(site):
    for kind in ["text/csv", "application/json"] * 2:
        reply = site.proxy.request("/score-distribution?open=all", headers={"Accept": kind})
        assert reply.headers.get_content_type() == kind


def test_a_page_loads_within_the_limits_and_metrics_stay_private(site):
    files = [f"/static/{path.name}" for path in (ROOT / "service/static").rglob("*.*")]
    assert {site.proxy.request(path).status for path in ["/", "/docs", *files]} == {200}
    assert site.proxy.request("/metrics").status == site.proxy.request("/metrics/").status == 404
