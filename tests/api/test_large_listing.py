"""What a server says of its large games is what it can do."""

import json
import shutil
import signal

import pytest

import shutbox
from service.app import make_app
from shutbox.engine.library import Library
from tests.support.large import LARGE
from tests.support.servers import BIN, shutbox_serve, succeed, wait_until


def copy_tables(source, target):
    return [target / shutil.copy(path, target) for path in sorted(source.glob(f"game-{LARGE}.*"))]


def test_a_large_game_is_listed_and_links_no_downloads(large_tables):
    client = make_app(Library(large_tables)).test_client()
    games, detail = client.get("/games").json, client.get(f"/variants/{LARGE}").json
    assert games["large_games"] == shutbox.Tablebase(large_tables).games()["large_games"] == [LARGE]
    assert detail["id"] == LARGE
    assert "tables" not in detail
    command, tables = BIN / "shutbox", ("--tables", large_tables)
    assert json.loads(succeed(command, "variant", "--variant", LARGE, "--json", *tables)) == detail
    assert succeed(command, "games", "--no-custom", *tables).split()[-1] == LARGE


def test_a_small_games_own_files_are_not_listed(tmp_path):
    succeed(BIN / "shutbox-precompute", "--variant", "3-never-any-sum", "--tables", tmp_path)
    assert shutbox.Tablebase(tmp_path).games(custom=False)["large_games"] == []


@pytest.mark.parametrize("aim", [0, 1])
@pytest.mark.parametrize("fault", ["missing", "cut short", "wrong at the start"])
def test_a_game_that_cannot_be_answered_is_not_listed(large_tables, spare_folder, aim, fault):
    path = copy_tables(large_tables, spare_folder)[aim]
    content = path.read_bytes()
    if fault == "missing":
        path.unlink()
    else:
        path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]) * (fault != "cut short"))
    box = shutbox.Tablebase(spare_folder)
    assert box.games(custom=False)["large_games"] == []
    with pytest.raises((shutbox.TableError, shutbox.UnanswerableError)):
        box.variant(variant=LARGE)


def test_a_reload_brings_the_list_up_to_date(large_tables, spare_folder):
    with shutbox_serve(spare_folder) as server:

        def listed():
            return json.loads(server.request("/games?custom=false").body)["large_games"]

        copy_tables(large_tables, spare_folder)
        assert listed() == []
        old = set(server.workers())
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: old.isdisjoint(server.workers()))
        assert listed() == [LARGE]
        assert server.request(f"/variants/{LARGE}").status == 200
