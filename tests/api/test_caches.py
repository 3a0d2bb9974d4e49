"""An answer never depends on what was asked before it.

Each question is asked beside others that differ from it in one parameter. If a cache's key misses
that parameter, one of the two gets the other's answer, and not the one that it gets alone.
"""

import json
import random
import sys
from itertools import chain

import pytest

from shutbox import questions
from tests.api.test_released import changes
from tests.support.data.record_released import get
from tests.support.servers import ROOT, succeed
from tests.support.sweeps import SHARES, sample

KINDS = {question.name: question for question in questions.ALL}

# Small enough to solve in milliseconds.
SMALL = {"board": 5, "dice_set": "2d4"}
TURN = {"open": [1, 2, 3, 4], "dice": [3, 1]}
POWERED = SMALL | {"power_ups": "life,wild", "held": "all"}
STEPS = [{"dice": [3, 1], "tiles": [4]}]
SEATS = {"totals": [2, 4]}
SERIES = {"wins": [0, 1], "wins_needed": 3}
REVIEW = SMALL | {"open": TURN["open"], "turns": [{"steps": STEPS}]}

# The questions to vary. Those in the default game are answered from the table files.
BASES = [
    *((kind, SMALL | TURN) for kind in ("best_move", "legal_moves", "strategies", "round", "duel")),
    *((kind, SMALL | {"open": "all"}) for kind in ("odds", "score_distribution")),
    ("best_move", TURN),
    *((kind, POWERED | TURN) for kind in ("best_move", "legal_moves", "strategies", "round")),
    ("bot", POWERED | TURN | {"skill": 50}),
    ("match", POWERED | TURN | SEATS | {"until": 12}),
    ("best_move", SMALL | TURN | {"board": 4, "rows": 2, "back_open": "all"}),
    ("legal_moves", SMALL | TURN | {"board": 4, "rows": 2, "back_open": "all", "open": [1]}),
    ("best_moves", {"queries": [SMALL | TURN]}),
    ("odds", SMALL | {"open": "all", "target": 2}),
    ("odds", SMALL | {"open": "all", "payouts": "0:3,1-4:1"}),
    ("score_distribution", SMALL | {"open": "all", "strategy": "most_tiles"}),
    ("review", SMALL | {"open": "all", "steps": STEPS}),
    ("bot", SMALL | TURN | {"skill": 50}),
    ("bot", SMALL | TURN | {"skill": 50, "target": 2, "seed": 1}),
    ("evaluate", SMALL | {"otherwise": "most_tiles"}),
    ("games", {}),
    ("variants", {"board": 3, "one_die": "never", "moves": "any", "scoring": "sum"}),
    ("variant", SMALL),
    ("table", SMALL),
    ("round", SMALL | TURN | {"players": 4, "scores": [3]}),
    ("round", TURN),
    ("match", SMALL | TURN | SEATS | {"rounds_left": 2}),
    ("match", SMALL | TURN | SEATS | {"until": 12}),
    ("knockout", SMALL | TURN | SEATS | {"limit": 12}),
    ("series", SMALL | TURN | SERIES),
    ("long_game", TURN),
    ("race", SMALL | TURN | {"rivals": [[1, 2, 4]]}),
    ("race", SMALL | TURN | {"rivals": [[1, 2, 4], [3]]}),
    ("race", SMALL | TURN | {"rivals": [[1, 2, 4]], "stuck": "out", "scores": [4]}),
    ("high_rollers", TURN),
    ("contest_review", REVIEW | {"contest": "round"}),
    ("contest_review", REVIEW | SEATS | {"contest": "match", "rounds_left": 2}),
    ("contest_review", REVIEW | SEATS | {"contest": "match", "until": 12}),
    ("contest_review", REVIEW | SEATS | {"contest": "knockout"}),
    ("contest_review", REVIEW | SERIES | {"contest": "series"}),
]

# Other values for each parameter. A new parameter needs a line here.
VALUES = {
    "board": [4, 10],
    "one_die": ["low_total_forced"],
    "moves": ["thai", "max_two"],
    "scoring": ["count"],
    "dice_set": ["2d5"],
    "one_die_limit": [2],
    "operations": ["add,subtract"],
    "power_ups": ["nudge"],
    "held": ["life"],
    "spends": ["wild"],
    "open": [[1, 3, 4]],
    "back_open": [[1, 2, 4]],
    "dice": [[2, 2], [3, 2]],
    "roll": [4],
    "selected": [[1]],
    "back_selected": [[3]],
    "exact": [True],
    "explain": [True],
    "custom": [False],
    "objective": ["score"],
    "target": [3],
    "payouts": ["0:3,1-4:2"],
    "strategy": ["highest_tile"],
    "queries": [[SMALL | TURN | {"target": 3}, SMALL | TURN]],
    "steps": [[{"dice": [3, 1], "tiles": [1, 3]}]],
    "skill": [80],
    "seed": [2],
    "positions": [[{"open": "all", "best_moves": {"5": [5]}}]],
    "otherwise": ["highest_tile"],
    "max_mistakes": [1],
    "distribution": [True],
    "players": [1, 3],
    "scores": [[2]],
    "shut_box": ["wins", "scores_zero", "wins_double"],
    "dice_strategy": ["most"],
    "ranked": [True],
    "ties": ["earlier_seat"],
    "basis": ["steady"],
    "skills": [[30, 80], [80, 30], [10, 20, 30]],
    "totals": [[4, 2], [2, 4, 3]],
    "seat": [2],
    "rounds_left": [3],
    "until": [9],
    "limit": [9],
    "out": ["passes"],
    "wins": [[1, 0], [0, 1, 0]],
    "wins_needed": [2],
    "role": ["opener"],
    "rivals": [[[2, 3]], [[3], [1, 2, 4]]],
    "stuck": ["out"],
    "markers": [[1, 0], [0, 1]],
    "question_probability": [0.8],
    "turns": [[{"steps": []}]],
}
# These spell what others do, or cannot change alone in every question.
NOT_VARIED = {
    "variant",
    "shut",
    "mask",
    "rows",
    "back_open",
    "back_shut",
    "back_mask",
    "power_ups",
    "held",
    "contest",
    "start",
}


def neighbours(kind, base):
    for name in KINDS[kind].request.parameters():
        for value in VALUES.get(name, []):
            if base.get(name) != value:
                yield kind, base | {name: value}
    if "rows" not in base and "open" in base and "rows" in KINDS[kind].request.parameters():
        yield kind, base | {"board": 4, "rows": 2, "back_open": "all"}
    if "open" in base and "held" in KINDS[kind].request.parameters():
        yield kind, base | {"power_ups": "rethrow", "held": "all"}


def in_pairs(bases):
    """The base comes again before each neighbour, so that no cache has had time to forget it."""
    return [
        each for base in bases for other in [*neighbours(*base), base] for each in (base, other)
    ]


def afresh(folder, runs):
    printed = succeed(
        sys.executable, "-m", "tests.support.ask_afresh", folder, input=json.dumps(runs), cwd=ROOT
    )
    return [*map(json.loads, printed.splitlines())]


@pytest.fixture(scope="module", params=SHARES)
def bases(request):
    kinds = {"best_move", "odds", "bot", *sample([*KINDS], request.param)}
    return [(kind, base) for kind, base in BASES if kind in kinds]


@pytest.fixture(scope="module")
def runs(bases):
    """The questions in pairs, and each of them once in a shuffled order."""
    different = [*{json.dumps(question): question for question in in_pairs(bases)}.values()]
    return in_pairs(bases), random.Random(1).sample(different, len(different))


@pytest.fixture(scope="module")
def alone(folder, runs):
    """A question's answer when it is the first that a process is asked."""
    _, different = runs
    firsts = afresh(folder, [[question] for question in different])
    answers = {
        json.dumps(question): answer for question, (answer,) in zip(different, firsts, strict=True)
    }
    return lambda question: answers[json.dumps(question)]


def over_http(client, kind, query):
    method, path = KINDS[kind].route.split()
    response = client.post(path, json=query) if method == "POST" else client.get(*get(path, query))
    return response.json


def test_every_question_has_a_base_and_every_parameter_has_values():
    assert {kind for kind, _ in BASES} == KINDS.keys()
    names = {name for question in questions.ALL for name in question.request.parameters()}
    assert names <= VALUES.keys() | NOT_VARIED


def test_every_parameter_of_every_question_is_varied(bases, alone):
    varied = {
        (kind, name)
        for kind, base in bases
        for _, other in neighbours(kind, base)
        for name in other
        if other[name] != base.get(name) and "refused" not in alone((kind, other))
    }
    wanted = {(kind, name) for kind, _ in bases for name in KINDS[kind].request.parameters()}
    assert not [base for base in bases if "refused" in alone(base)]
    assert {name for _, name in wanted - varied} <= NOT_VARIED


def test_python_answers_as_if_it_had_been_asked_nothing_else(folder, runs, alone):
    for asked, answers in zip(runs, afresh(folder, runs), strict=True):
        for question, answer in zip(asked, answers, strict=True):
            assert not [*changes(alone(question), answer), *changes(answer, alone(question))], (
                question
            )


def test_http_does_too(client, runs, alone):
    for kind, query in chain(*runs):
        expected = alone((kind, query))
        if "refused" not in expected and "{id}" not in KINDS[kind].route:
            expected = {"results": expected} if kind == "best_moves" else expected
            assert not [*changes(expected, over_http(client, kind, query), 1e-11)], (kind, query)
