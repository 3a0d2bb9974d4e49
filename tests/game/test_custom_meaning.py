"""A custom game is what its class says, or it is refused."""

import functools
import itertools
import random
import re
import sys
from abc import ABC
from dataclasses import InitVar, dataclass

import numpy as np
import pytest

from shutbox import CustomGame, UnanswerableError
from shutbox.game.custom import named, purity
from shutbox.game.custom.named import EvenStevens, ThreeDown, UnluckySeven
from shutbox.game.custom.tabulated import Tabulated
from shutbox.game.tiles import mask, numbers
from tests.game import typed


@pytest.fixture(autouse=True)
def few_questions(request, monkeypatch):
    """Only a rare draw takes many to find."""
    if "rare" not in request.node.originalname:
        monkeypatch.setattr(purity, "LEAST_QUESTIONS", 1000)


class Small(CustomGame):
    start = (1, 2, 5, 7)


def game(*bases, **names):
    return type("Mine", bases or (Small,), names)


def refusal(kind):
    with pytest.raises(UnanswerableError) as caught:
        Tabulated.of(kind)
    return str(caught.value)


# Names


class ValidMoves(Small):
    def valid_moves(self, open, dice):
        return super().valid_moves(open, dice)


class TilesInInit(Small):
    def __init__(self):
        self.tiles = range(1, 13)


@dataclass(frozen=True)
class IdleField(Small):
    lives: int = 3
    penalty: int = 14

    @functools.cache  # noqa: B019, which hashes every field
    def score(self, open):
        return self.penalty


sides = 8


class FromOutside(Small):
    sides = sides


class MethodMixin:
    def valid_moves(self, open, dice):
        return []

    start = (1, 2)


class IdleSlot(Small):
    __slots__ = ("lives",)


class ByClassName(Small):
    penalty = 14

    def score(self, open):
        return sum(open) + ByClassName.penalty * (7 in open)


class InTheBody(CustomGame):
    last = 7
    start = (1, 2, 5, last)

    def score(self, open, last=last):
        return sum(open) + 14 * (last in open)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (game(lives=3), "lives"),
        (game(rerolls=1), "rerolls"),
        (game(weights=[1, 1, 1, 1, 1, 3]), "weights"),
        (game(can_stop=lambda self, open: True), "can_stop"),
        (game(board_size=12), "board_size"),
        (FromOutside, "sides"),
        (game(MethodMixin, CustomGame), "valid_moves (from MethodMixin)"),
        (TilesInInit, "tiles"),
        (ValidMoves, "valid_moves"),
        (game(Small, UnluckySeven, move=lambda *_: []), "move"),
        (game(Small, type("Extra", (), {"lives": 3})), "lives (from Extra)"),
        (game(Rules=type("Rules", (), {})), "Rules"),
        *((each, "lives") for each in (IdleField, IdleSlot)),
        (game(ByClassName, penalty=20), "penalty"),
        (game(InTheBody, last=9), "last"),
    ],
)
def test_a_public_name_that_no_member_uses_is_refused(kind, name):
    message = refusal(kind)
    assert f", {name} would be ignored" in message
    assert "base, start, dice_counts, moves and score. A leading _" in message
    assert '"Not covered"' in message


def costly(open, penalty):
    return sum(open) + penalty * (7 in open)


def penalty_of(rules):
    return rules.penalty


def bare_decorator(method):
    return lambda *arguments: method(*arguments)


class Penalized(Small):
    penalty = 14


class Helpers(Penalized):
    def score(self, open):
        return self.add(open, self.lazy)

    @staticmethod
    def add(open, penalty):
        return costly(open, penalty)

    @functools.cached_property
    def lazy(self):
        return self.computed

    @property
    def computed(self):
        return self.cached()

    @functools.lru_cache  # noqa: B019
    @bare_decorator
    def cached(self):
        return self.of_the_class()

    @classmethod
    def of_the_class(cls):
        return max(cls.penalty for _ in range(2))


class Nested(Penalized):
    class Scorer:
        def __init__(self, game):
            self.game = game

        def __call__(self, open):
            return costly(open, self.game.penalty)

    def __init__(self):
        self.scorer = self.Scorer(self)

    def score(self, open):
        return self.scorer(open)


class UntakenBranch(Penalized):
    is_kind, mercy = False, 1

    def score(self, open):
        return self.mercy if self.is_kind else costly(open, type(self).penalty)


class Aliased(Penalized):
    def costly_score(self, open):
        return costly(open, self.__class__.penalty)

    score = costly_score


class PrivateCache(Penalized):
    def __init__(self):
        self._scores = {}

    def score(self, open):
        return self._scores.setdefault(open, costly(open, self.penalty))


class Shuffled(Penalized):
    def score(self, open):
        return costly(random.Random(1).sample(open, len(open)), self.penalty)


@dataclass(slots=True)
class Slotted(CustomGame):
    start: list = (7, 5, 2, 1)
    penalty: int = 14

    def score(self, open):
        return costly(open, self.penalty)


@dataclass(frozen=True)
class PostInit(ByClassName):
    last: int = 7
    first: InitVar[int] = 1

    def __post_init__(self, first):
        object.__setattr__(self, "start", (first, 2, 5, self.last))


class CallsParent(Aliased):
    def score(self, open):
        return super().score(open)


class NamesParent(Aliased):
    def score(self, open):
        return super(NamesParent, self).score(open)  # noqa: UP008


class BodyMixin:
    half = 7
    whole = 2 * half

    def score(self, open, penalty=whole):
        return costly(open, penalty)


@pytest.mark.parametrize(
    "kind",
    [
        game(BodyMixin, Small),
        game(Aliased, spare=1, _by_tile={9: lambda self: self.spare}),
        *(Helpers, Nested, UntakenBranch, Aliased, PrivateCache, Shuffled, Slotted, PostInit),
        *(ByClassName, InTheBody, CallsParent, NamesParent),
        game(Aliased, score=lambda self, open: Aliased.score(self, open)),
        game(Penalized, score=lambda self, open: costly(open, penalty_of(self))),
        game(Penalized, score=lambda self, open: costly(open, getattr(self, "penalty", 0))),
        game(cost_7=21, score=lambda self, open: sum(getattr(self, f"cost_{t}", t) for t in open)),
        game(board=14, score=lambda self, open: costly(open, self.board)),
        game(Aliased, start=iter([1, 2, 5, 7]), _lives=3),
        game(type("Mixin", (), {"score": Aliased.score}), ByClassName),
    ],
)
def test_a_sound_class_gets_the_game_that_it_says(kind):
    table = Tabulated.of(kind)
    assert numbers(table.start) == (1, 2, 5, 7)
    assert (table.score(mask([2, 7])), table.score(mask([2, 5]))) == (23, 7)


def test_a_class_that_type_makes_belongs_to_its_module():
    assert game().__module__ == __name__


def test_the_verdict_is_the_same_in_a_file_and_in_the_repl(tmp_path):
    typed.check([sys.executable], tmp_path)


# Mixins


class NoSevens:
    def moves(self, open, dice):
        return [] if sum(dice) == 7 else super().moves(open, dice)


class NoMoves:
    def moves(self, open, dice):
        return []


class StartsLate:
    def __init__(self):
        self.start = (1, 2)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (game(CustomGame, NoSevens), "moves of NoSevens would be ignored, since CustomGame"),
        (game(Small, UnluckySeven, NoMoves), "moves of NoMoves"),
        (game(NoMoves, NoSevens, Small), "moves of NoSevens would be ignored, since NoMoves"),
        (game(Small, type("Big", (), {"base": "full_house"})), "base of Big"),
        (game(Small, StartsLate), "__init__ of StartsLate"),
        (game(ThreeDown, EvenStevens), "start of EvenStevens"),
        (game(Slotted, penalty=20), "penalty would be ignored, since a parent's field"),
    ],
)
def test_what_another_base_hides_is_refused(kind, cause):
    assert cause in refusal(kind)


def test_a_class_may_combine_its_parents_members_by_name():
    def score(self, open):
        return Aliased.score(self, open) + ByClassName.score(self, open)

    assert Tabulated.of(game(Aliased, ByClassName, score=score)).score(mask([7])) == 42


def test_a_mixin_that_comes_first_gives_its_rule(box):
    odds = box.odds(variant=game(NoSevens, CustomGame), open="all")
    assert odds["shut_probability"] == pytest.approx(0.032445904)


# Answers that vary


class OneWildMove(CustomGame):
    used = False

    def moves(self, open, dice):
        moves = super().moves(open, dice)
        if not moves and not self.used:
            self.used = True
            return [[open[0]]]
        return moves


def test_one_wild_move_a_turn_is_refused_with_the_position_and_both_answers():
    found = (
        r"tiles 1 open and a throw of 2, moves \(line \d+ of \S+\) gave \[\[1\]\], and then \[\]"
    )
    assert re.search(found, refusal(OneWildMove))


VARIED = {"moves": [[5], [2]], "dice_counts": [1], "score": 99}


def varying(member, when, **names):
    def answer(self, open, *dice):
        usual = getattr(CustomGame, member)(self, open, *dice)
        return VARIED[member] if {2, 5} <= {*open} and when(self, open, *dice) else usual

    return game(**{member: answer}, **names)


@pytest.mark.parametrize("member", VARIED)
def test_a_counter_that_shows_in_one_question_is_refused_every_time(member):
    count = itertools.count()
    kind = varying(
        member, lambda _, open, dice=(3, 3): (open, dice) == ((2, 5), (3, 3)) and not next(count)
    )
    assert re.search(rf"tiles 2,5 open.*, {member} .* gave .+, and then ", refusal(kind))
    assert "and then" in refusal(kind)


@pytest.mark.parametrize("member", VARIED)
@pytest.mark.parametrize("make", [random.Random, np.random.default_rng])
def test_a_rare_draw_from_a_seeded_generator_is_refused(member, make):
    kind = varying(member, lambda self, *_: self._dice.random() < 0.001, _dice=make(1))
    assert "and then" in refusal(kind)


@pytest.mark.parametrize(
    "when", [lambda *_: random.random() < 0.002, lambda *_: np.random.random() < 0.002]
)
def test_so_is_a_rare_one_from_the_shared_generators(when):
    assert "and then" in refusal(varying("moves", when))


@pytest.mark.parametrize("member", VARIED)
def test_a_rare_change_is_found_by_asking_each_member_50_000_questions(member):
    count = itertools.count(1)

    def answer(self, open, *dice):
        usual = getattr(CustomGame, member)(self, open, *dice)
        changed = {"moves": [open], "dice_counts": [1], "score": 99}[member]
        return changed if next(count) in range(49_900, 50_000) else usual

    assert "and then" in refusal(game(**{member: answer}))


@pytest.mark.parametrize("kind", named.ALL)
def test_our_own_games_pass_the_checks_that_they_are_spared_even_for_a_rare_change(kind):
    assert Tabulated.checked(kind).size == Tabulated.of(kind).size


@pytest.mark.parametrize(("writer", "reader"), [*itertools.permutations(VARIED, 2)])
def test_state_that_one_member_sets_for_another_is_refused(writer, reader):
    def write(self, *question):
        self._is_set = True
        return getattr(CustomGame, writer)(self, *question)

    kind = varying(reader, lambda self, *_: self._is_set, _is_set=False, **{writer: write})
    assert "and then" in refusal(kind)


def test_a_score_that_depends_on_the_last_throw_is_refused():
    def moves(self, open, dice):
        self._last = sum(dice)
        return []

    kind = game(CustomGame, _last=0, moves=moves, score=lambda self, _: 1 + (self._last == 7))
    assert "gave 1, and then 2" in refusal(kind)


def test_a_member_may_not_change_the_base():
    kind = game(score=lambda self, _: setattr(self, "base", "thai") or 1)
    assert "base was classic, and then thai" in refusal(kind)


def test_a_cache_that_forgets_the_throw_is_refused():
    class Forgetful(Small):
        def __init__(self):
            self._moves = {}

        def moves(self, open, dice):
            return self._moves.setdefault(open, super().moves(open, dice))

    assert "and then" in refusal(Forgetful)


@pytest.mark.parametrize(
    ("name", "usual", "rare", "cause"),
    [
        ("start", (1, 2), (1, 3), "start was (1, 2), and then (1, 3)"),
        ("base", "classic", "thai", "base was 9-high_shut-any-sum, and then 9-never-thai-sum"),
        ("_cost", 1, 2, "gave 1, and then 2"),
    ],
)
def test_a_draw_made_once_for_each_instance_is_refused(name, usual, rare, cause):
    dice = random.Random(0)  # whose fourth draw is its first below 0.3

    def draw(self):
        setattr(self, name, rare if dice.random() < 0.3 else usual)

    assert cause in refusal(game(__init__=draw, _cost=1, score=lambda self, _: self._cost))


# The shut box, and the words


def test_a_bonus_for_a_shut_box_is_refused():
    message = refusal(game(score=lambda _, open: sum(open) or -10))
    assert re.search(r"no tiles open, score .* gave -10, .* use payouts", message)


@pytest.mark.parametrize("score", [max, lambda open: sum(open) or None, lambda open: len(open) + 5])
def test_anything_else_that_score_does_with_a_shut_box_is_passed_over(score):
    assert Tabulated.of(game(score=staticmethod(score))).score(0) == 0


def test_players_read_only_docstrings_that_the_author_wrote():
    assert Tabulated.of(Slotted).own_rules["scoring"] == "This game has a rule of its own."
    abstract = game(ABC, StartsLate, CustomGame)
    assert Tabulated.of(abstract).own_rules == {"board": "These tiles start open: 1,2."}
