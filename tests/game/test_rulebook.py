"""Each rule of a built-in game is declared once, and counts everywhere.

Every test here goes through the fields of `BuiltIn`, so a new rule is held to them at once.
"""

import re
from dataclasses import replace

import pytest

from shutbox import answers
from shutbox.contests import long_game, perfect_round
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.game import catalogue
from shutbox.game.catalogue import DEFAULT
from shutbox.game.dice import Dice, Operation
from shutbox.game.rules import RULES, Moves, OneDie, Scoring
from shutbox.inputs import requests
from tests.support.specs import SPEC

# For each rule, a value that makes the default game play differently.
CHANGES = {
    "board": 8,
    "one_die": OneDie.NEVER,
    "moves": Moves.THAI,
    "scoring": Scoring.COUNT,
    "dice_set": Dice(2, 5),
    "one_die_limit": 2,
    "operations": (Operation.SUBTRACT,),
    "rows": 2,
}

each_rule = pytest.mark.parametrize("rule", RULES)


def changed(rule):
    return replace(DEFAULT, **{rule: CHANGES[rule]})


def test_every_rule_is_a_parameter_and_a_field_of_the_answers():
    assert requests.Rules.parameters().keys() == {"variant", *RULES, "power_ups"}
    assert RULES.keys() <= answers.VariantDetail.__required_keys__


@each_rule
def test_it_is_in_the_id(rule):
    game = changed(rule)
    assert game.id != DEFAULT.id
    assert catalogue.game_called(game.id.replace("-", "_")) == game
    assert re.match(SPEC["components"]["schemas"]["VariantId"]["pattern"], game.id)


@each_rule
def test_it_changes_the_odds_and_the_words(box, rule):
    sent = catalogue.choices(changed(rule))[rule]
    usual, other = box.variant(), box.variant(**{rule: sent})
    assert (other["id"], other[rule]) == (changed(rule).id, sent)
    assert other["lowest_expected_score"] != usual["lowest_expected_score"]
    assert other["rules"] != usual["rules"]


@each_rule
def test_the_shared_arrays_hold_the_games_own_moves_and_scores(rule):
    game = changed(rule)
    graph, positions = Graph.of(game), game.positions.tolist()
    assert graph.scores[graph.score_index].tolist() == [*map(game.score, positions)]
    counts = graph.move_counts
    for place in range(1, len(positions), len(positions) // 200):
        moves = [game.legal_moves(positions[place], throw) for throw in game.throws]
        assert counts[place].tolist() == [max(1, len(each)) for each in moves]


@each_rule
@pytest.mark.parametrize(
    "table", [perfect_round.TABLE, long_game.TABLE], ids=lambda table: table.kind
)
def test_no_contest_reads_the_file_of_another_game(folder, rule, table):
    library = Library(folder)
    classic = table.of(library, DEFAULT)
    found = table._replace(build=lambda *_: {}).of(library, changed(rule))
    assert (found is classic) == (table is long_game.TABLE and rule == "scoring")
