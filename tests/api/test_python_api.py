"""`import shutbox`. test_docs.py runs its examples, and test_contract.py checks its types."""

import ast
import pickle
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import shutbox
from tests.support.helpers import as_json
from tests.support.servers import ROOT, succeed

AIMED = {"open": [1, 2, 5, 9], "target": 6, "exact": True}
THROWN = {"open": [1, 2, 5, 9], "dice": [5, 3]}


class Column:
    """Like a pandas Series: neither a sequence nor a mapping, with labels, and no truth value."""

    def __iter__(self):
        return iter(np.arange(1, 4))

    def keys(self):
        return ["a", "b", "c"]

    def __bool__(self):
        raise ValueError("The truth value is ambiguous")

    def __eq__(self, other):
        return self


@pytest.mark.parametrize(
    ("method", "path", "query"),
    [
        ("best_move", "/best-move", AIMED | THROWN),
        ("legal_moves", "/legal-moves", THROWN),
        ("odds", "/odds", AIMED),
        ("score_distribution", "/score-distribution", AIMED),
        ("strategies", "/strategies", THROWN),
        ("variants", "/variants", {"board": 4, "exact": True}),
        ("round", "/contests/round", THROWN | {"players": 8}),
        ("match", "/contests/match", THROWN | {"totals": [3, 8], "until": 30}),
        ("knockout", "/contests/knockout", THROWN | {"totals": [3, 8]}),
        ("long_game", "/contests/long-game", THROWN),
        ("games", "/games", {"exact": True}),
        ("bot", "/bot", THROWN | {"skill": 40, "seed": 7}),
        ("series", "/contests/series", THROWN | {"wins": [0, 1], "wins_needed": 2}),
        ("race", "/contests/race", THROWN | {"rivals": "all"}),
        ("duel", "/contests/duel", THROWN),
        ("high_rollers", "/contests/high-rollers", THROWN | {"markers": [1, 0]}),
    ],
)
def test_the_answers_are_those_of_the_routes(box, get, method, path, query):
    assert as_json(getattr(box, method)(**query)) == get(path, **query)


@pytest.mark.parametrize(
    "tiles",
    [
        (3, 1, 2),
        {1, 2, 3},
        range(1, 4),
        "1-3",
        np.arange(1, 4),
        [*np.arange(1, 4)],
        np.arange(1, 10) < 4,
        iter([1, 2, 3]),
        deque([1, 2, 3]),
        Column(),
    ],
)
def test_tiles_in_any_collection(box, tiles):
    assert box.odds(open=tiles)["open"] == (1, 2, 3)


def test_a_set_cannot_stand_for_seats_in_order(box):
    with pytest.raises(shutbox.InvalidError, match=r"scores: .* not a set"):
        box.round(open="all", players=3, scores={9, 8})


def test_errors_survive_a_trip_between_processes(box):
    with pytest.raises(shutbox.InvalidError, match="Did you mean scoring") as raised:
        box.odds(open="all", scorring="count")
    assert pickle.loads(pickle.dumps(raised.value)).faults == raised.value.faults


def test_a_batch_has_no_cap(box):
    assert len(box.best_moves([{"open": "all", "roll": 9}] * 1001)) == 1001


def test_a_table_takes_the_rules_one_by_one(box):
    assert box.table(board=3, moves="thai") == box.table(variant="3-high_shut-thai-sum")


def test_threads_may_share_a_tablebase(box):
    def ask(number):
        return box.odds(open="all", target=number), box.knockout(open="all", totals=[number, 0])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(40))) == list(map(ask, range(40)))


def test_no_web_framework_is_imported():
    loaded = succeed(sys.executable, "-c", "import shutbox, sys; print(*sys.modules)").split()
    assert not {"flask", "gevent", "gunicorn", "precompute", "service"} & set(loaded)


def test_the_plain_solvers_share_no_code_with_the_product():
    for path in ROOT.glob("tests/plain/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                assert module in sys.stdlib_module_names or module.startswith("tests.plain")


def test_a_pickled_tablebase_opens_the_same_folder(spare_folder, monkeypatch):
    monkeypatch.chdir(spare_folder.parent)
    monkeypatch.setenv("SHUTBOX_TABLES", spare_folder.name)
    box = shutbox.Tablebase()
    odds, pickled = box.odds(open="all"), pickle.dumps(box)
    monkeypatch.delenv("SHUTBOX_TABLES")
    monkeypatch.chdir(spare_folder)
    assert len(pickled) < 1000
    assert pickle.loads(pickled).odds(open="all") == odds
    assert pickle.loads(pickle.dumps(shutbox.Tablebase())).odds(open="all") == odds

    (spare_folder / "manifest.json").unlink()
    with pytest.raises(shutbox.TableError):
        pickle.loads(pickled)
