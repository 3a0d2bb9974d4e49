"""A server is upgraded over the table folder of an earlier release. It may take a whole build."""

import json

from tests.api.test_released import SAMPLES, broken_promises
from tests.support.helpers import HINT, write_released_tables, write_second_releases_tables
from tests.support.servers import shutbox_serve


def test_the_first_releases_tables_are_rebuilt_at_the_start(folder, client, tmp_path):
    write_released_tables(tmp_path)
    with shutbox_serve(tmp_path) as server:
        assert server.request(HINT).body == client.get(HINT).data
    assert (tmp_path / "manifest.json").read_bytes() == (folder / "manifest.json").read_bytes()
    assert not [*tmp_path.glob("turn-*")]


def test_the_second_releases_tables_are_kept_or_rebuilt(folder, tmp_path):
    sample = SAMPLES["6f6542d"]
    write_second_releases_tables(tmp_path, folder, sample["folder"]["tables"])
    with shutbox_serve(tmp_path) as server:
        for (path, *body), old in sample["http"]:
            if path.startswith(("/best-move", "/contests")) and "body" in old and not body:
                new = json.loads(server.request(path).body)
                assert not [*broken_promises(path, old["body"], new)]
    served, built = (
        json.loads((each / "manifest.json").read_text()) for each in (tmp_path, folder)
    )
    assert served == built
