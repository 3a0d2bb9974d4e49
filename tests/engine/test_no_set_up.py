"""`Tablebase` answers alike with tables, without them, and with an earlier release's."""

import pytest

import shutbox
from tests.api.test_released import changes
from tests.support.helpers import as_json, write_released_tables

QUESTIONS = [
    ("best_move", {"open": "all", "roll": 8, "exact": True}),
    ("odds", {"variant": "12-any_time-thai-digital", "open": "3-12", "objective": "score"}),
    ("odds", {"variant": "twenty_twelve", "open": "all", "exact": True}),
    ("score_distribution", {"open": "all", "board": 10}),
    ("variants", {"board": 4, "moves": "thai", "exact": True}),
    ("round", {"open": "all", "players": 4, "scores": [9], "shut_box": "wins_double"}),
    ("match", {"open": "all", "totals": [3, 8], "rounds_left": 2}),
    ("knockout", {"open": "all", "totals": [30, 38], "one_die": "low_total_forced"}),
    ("long_game", {"open": "1-7", "roll": 8}),
    ("series", {"open": "all", "wins": [1, 0], "wins_needed": 2}),
    ("race", {"open": "all", "rivals": [[1, 2, 5]]}),
    ("duel", {"open": "all"}),
    ("high_rollers", {"open": "all"}),
]


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A `Tablebase` on a machine where nothing was ever built."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SHUTBOX_TABLES", raising=False)
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_CACHE_HOME", str(home))
        yield shutbox.Tablebase()


@pytest.mark.parametrize(("method", "query"), QUESTIONS, ids=[name for name, _ in QUESTIONS])
def test_the_answers_are_the_same_without_tables(bare, box, method, query):
    solved, stored = (as_json(getattr(each, method)(**query)) for each in (bare, box))
    assert not [*changes(stored, solved, tolerance=1e-11 if "basis" in stored else 0)]


def test_a_released_folder_still_opens_and_is_left_alone(tmp_path, box):
    write_released_tables(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    old = shutbox.Tablebase(tmp_path)
    assert old.odds(open="all", exact=True) == box.odds(open="all", exact=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_folder_that_was_named_must_have_tables(tmp_path, monkeypatch):
    with pytest.raises(shutbox.TableError, match=f"Run: shutbox-precompute --tables {tmp_path}"):
        shutbox.Tablebase(tmp_path)
    monkeypatch.setenv("SHUTBOX_TABLES", str(tmp_path / "missing"))
    with pytest.raises(shutbox.TableError, match="missing"):
        shutbox.Tablebase()


def test_only_the_files_that_are_needed_are_opened_and_each_is_checked(spare_folder, box):
    (needed,) = spare_folder.glob("solo-12-never-thai-count.*")
    content = bytearray(needed.read_bytes())
    content[len(content) // 2] ^= 1
    needed.write_bytes(content)

    damaged = shutbox.Tablebase(spare_folder)
    assert damaged.odds(open="all") == box.odds(open="all")
    with pytest.raises(shutbox.TableError, match=f"{needed.name} is damaged"):
        damaged.odds(open="all", variant="9-never-thai-count")
