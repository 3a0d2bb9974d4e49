"""The configuration in docs/deployment.md, in front of two replicas."""

import json
import re
from types import SimpleNamespace

import pytest

from tests.helpers import HINT, counts
from tests.servers import ROOT, free_port, running, shutbox_serve

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def site(folder, program, tmp_path_factory):
    (config,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)
    home, port = tmp_path_factory.mktemp("nginx"), free_port()
    with shutbox_serve(folder) as first, shutbox_serve(folder) as second:
        for documented, here in {
            "listen 80;": f"listen 127.0.0.1:{port};",
            ":8001": f":{first.port}",
            ":8002": f":{second.port}",
            "/var/cache/nginx-shutbox": f"{home}/cache",
        }.items():
            assert documented in config
            config = config.replace(documented, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {home}/{kind};" for kind in kinds)
        (home / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {home}/pid; events {{}}"
            f"http {{ access_log off; {scratch}\n{config} }}"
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


@pytest.mark.parametrize(
    ("address", "sent"),
    [(HINT, 300), ("/variants/3-never-any-sum/t%61ble.csv", 40), ("/best-moves", 40)],
)
def test_a_flood_gets_a_problem_that_browsers_can_read(site, address, sent):
    batch = {"method": "POST", "body": '{"queries":[]}', "headers": JSON}
    options = batch if address == "/best-moves" else {}
    replies = [site.proxy.request(address, **options) for _ in range(sent)]
    assert {reply.status for reply in replies} == {200, 429}
    refused = next(reply for reply in replies if reply.status == 429)
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert json.loads(refused.body)["status"] == 429


def test_a_page_loads_within_the_limits_and_metrics_stay_private(site):
    files = [f"/static/{path.name}" for path in (ROOT / "service/static").iterdir()]
    assert {site.proxy.request(path).status for path in ["/", "/docs", *files]} == {200}
    assert site.proxy.request("/metrics").status == site.proxy.request("/metrics/").status == 404
