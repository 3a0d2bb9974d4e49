"""One turn as a Gymnasium environment, which also knows exactly how well an agent plays.

A *state* is a position and a *phase*: 0 before a throw, and after one, 1 plus the throw's column.
States are numbered by place, then by phase. Those in which nobody has a choice have no actions.
"""

import operator
import os
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from shutbox.engine import policies
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.solution import Solo
from shutbox.errors import Code, Fault, InvalidError, unanswerable
from shutbox.game.custom import roster
from shutbox.game.custom.base import CustomGame
from shutbox.game.game import Game
from shutbox.game.power_ups import KINDS
from shutbox.game.tiles import Array, Tiles
from shutbox.inputs import meaning, requests
from shutbox.inputs.declaring import Request

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'shutbox.gym needs Gymnasium. Install shutbox with its extra, as in pip install ".[gym]", '
        "or run pip install gymnasium.",
        name=error.name,
    ) from error

__all__ = ["MAX_CELLS", "Grade", "ShutTheBox"]

MAX_CELLS = 20_000_000  # of an array with a row for each state

# A number of dice, or the tiles to shut, or a pair: of those and the back tiles, or what is spent.
Action: TypeAlias = int | tuple[Any, ...]
Info: TypeAlias = dict[str, Any]


class Grade(TypedDict):
    value: float
    total_loss: float


class _Keywords(requests.Rules, requests.Aimed):
    pass


class _RenderModeError(InvalidError, TypeError):
    """Stable-Baselines3 asks for rgb_array, and after a `TypeError` asks again with no mode."""


class ShutTheBox(gymnasium.Env[Array, SupportsIndex]):
    """An episode is one turn, and a step chooses a number of dice or a move."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012, as `Env` declares it

    def __init__(
        self,
        *,
        tables: str | os.PathLike[str] | None = None,
        games: Iterable[type[CustomGame]] = (),
        render_mode: str | None = None,
        **rules_and_aim: object,
    ) -> None:
        """The keywords and their errors are those of `Tablebase` and its `odds`."""
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise _RenderModeError(Fault("render_mode", f"Send ansi or None, not {render_mode!r}."))
        self.render_mode = render_mode
        library = Library.open(tables, roster.with_games(games))
        request = _Keywords.read(rules_and_aim, library.games)
        game = meaning.game(request)
        solo = library.solo(game, meaning.aim(request, game))
        graph = self._graph = library.graph(game)

        self._dice, self._tiles = game.dice_set.number, game.board * game.rows
        self._phases = 1 + len(game.throws)
        self._state_count = len(graph.positions) * self._phases
        self._start = game.places.item(game.start)
        self._state, self._is_over = self._start * self._phases, True

        moves, self._legal, self._left, self._firsts = _legal_actions(graph)
        self._unit = solo.stakes.unit
        self._ending, self._perfect, self._throwing = _exact_values(graph, solo)
        self._least = self._ending.min()
        # [dice count - 1, phase] -> how many of the equally likely outcomes lead to it, or below
        self._outcomes = [[0, *each] for each in graph.chances[1:].cumsum(axis=1).tolist()]
        flags = graph.positions[:, None] >> np.arange(self._tiles + len(game.power_ups)) & 1
        no_throw = [self._tiles] * len(game.throws)
        self._unthrown = np.insert(flags.astype(np.int8), no_throw, 0, axis=1)

        self.actions: list[Action] = [*game.dice_set.counts, *moves]
        self.value: float = self._perfect[self._start, 0] / self._unit  # of perfect play
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.MultiBinary(self._unthrown.shape[1])

    # Playing

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        if options:
            Request.read(options, whole="options")  # there are none, and this says so
        super().reset(seed=seed)
        self._state, self._is_over = self._start * self._phases, False
        return self._observation(), {"action_mask": self._mask(), "state": self._state}

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("No turn is in play. Call reset to start one.")
        action = self._read_action(action)
        place, phase = divmod(self._state, self._phases)
        best = self._perfect[place, phase]
        if action in (legal := self._legal_now().tolist()):
            left = self._left.item(self._firsts.item(self._state) + legal.index(action))
            place, phase, chosen = self._play(left, action)
            self._state = place * self._phases + phase
            self._is_over = not len(self._legal_now())
            reward = self._ending[place] if self._is_over else 0
        else:
            self._is_over, reward, chosen = True, self._least, self._least
        loss = (best - chosen) / self._unit
        info = {"action_mask": self._mask(), "state": self._state, "loss": loss}
        return self._observation(), reward / self._unit, self._is_over, False, info

    def render(self) -> Any:
        """Under `ansi`, text: each row with a dot for a shut tile, then how the turn stands."""
        if self.render_mode is None:
            gymnasium.logger.warn('Nothing is rendered unless you pass render_mode="ansi".')
            return None
        game, (place, phase) = self._graph.game, divmod(self._state, self._phases)
        position, tiles = self._graph.positions.item(place), range(1, game.board + 1)
        lines = [
            " ".join(f"{tile if tile in row else '.':>2}" for tile in tiles[::step])
            for row, step in zip(game.by_row(position), (1, -1), strict=False)
        ][::-1]  # a back row is above, and runs the other way
        if game.power_ups:
            lines.append(f"Held: {', '.join(game.fields('open', position)['held']) or 'none'}")
        if phase:
            lines.append(f"Thrown: {[*game.throws][phase - 1].key}")
        if self._is_over:
            score = game.score(position)
            lines.append(f"Final score: {score}" if score else "The box is shut.")
        return "\n".join(lines) + "\n"

    def action_masks(self) -> Array:
        """[action] -> whether it is legal now. sb3-contrib asks by this name."""
        return self._mask().astype(bool)

    def _read_action(self, action: SupportsIndex) -> int:
        try:
            if 0 <= (number := operator.index(action)) < len(self.actions):
                return number
        except TypeError:
            pass
        last = len(self.actions) - 1
        raise InvalidError(Fault("action", f"Send an integer from 0 to {last}, not {action!r}."))

    def _play(self, place: int, action: int) -> tuple[int, int, int]:
        """From the place that a legal action leaves: the state, and its worth before any luck."""
        if action < self._dice:
            phase = bisect(self._outcomes[action], self.np_random.integers(self._graph.ways))
            return place, phase, self._throwing[place, action]
        return place, 0, self._perfect[place, 0]

    def _legal_now(self) -> Array:
        return self._legal[self._firsts.item(self._state) : self._firsts.item(self._state + 1)]

    def _mask(self) -> Array:
        mask = np.zeros(len(self.actions), np.int8)
        mask[self._legal_now()] = 1
        return mask

    def _observation(self) -> Array:
        place, phase = divmod(self._state, self._phases)
        observation: Array = self._unthrown[place].copy()
        if phase:
            observation[self._tiles + phase - 1] = 1
        return observation

    # Every state at once

    @cached_property
    def observations(self) -> Array:
        """[state] -> its observation."""
        self._check_size()
        rows = self._unthrown[:, None].repeat(self._phases, axis=1)
        rows[:, 1:, self._tiles : self._tiles + self._phases - 1] = np.eye(self._phases - 1)
        return _read_only(rows.reshape(self._state_count, -1))

    @cached_property
    def masks(self) -> Array:
        """[state, action] -> whether it is legal."""
        self._check_size()
        masks = np.zeros((self._state_count, len(self.actions)), bool)
        masks[self._owners, self._legal] = True
        return _read_only(masks)

    @cached_property
    def q_values(self) -> Array:
        """[state, action] -> its expected reward with perfect play after it, or -inf if illegal."""
        self._check_size()
        after_move = self._as_floats(self._perfect[:, 0])[self._leaves]
        by_place = np.hstack([self._as_floats(self._throwing), after_move])
        return _read_only(np.where(self.masks, by_place.repeat(self._phases, axis=0), -np.inf))

    def evaluate(self, q: ArrayLike, chances: bool = False) -> Grade:
        """What it is worth to take the best legal action of each row, the lowest of equals.

        With `chances`, the rows are weights to draw legal actions by.
        """
        rows, masks = _read_rows(q, self.masks), self.masks
        policy = _in_proportion(rows) if chances else _greedy(rows, masks)
        visits, has_choice = self._visits(policy), masks.any(axis=1)
        if len(idle := np.flatnonzero((visits > 0) & has_choice & ~policy.any(axis=1))):
            raise _bad_rows(f"Play reaches state {idle[0]}, so give a legal action there a weight.")
        rewards = self._as_floats(self._ending).repeat(self._phases)
        # Summing the losses of the steps keeps that of perfect play at exactly 0.
        states, actions = policy.nonzero()
        losses = self.q_values.max(axis=1)[states] - self.q_values[states, actions]
        return {
            "value": float(visits[~has_choice] @ rewards[~has_choice]),
            "total_loss": float(visits[states] * policy[states, actions] @ losses),
        }

    def _visits(self, policy: Array) -> Array:
        """[state] -> the chance of meeting it, from the chance of each [state, action]."""
        graph, dice = self._graph, self._dice
        policy = policy.reshape(len(graph.positions), self._phases, -1)
        visits = np.zeros(policy.shape[:2])
        visits[self._start, 0] = 1
        for layer in graph.layers.down_from(graph.game.start.bit_count()):
            here = layer.places
            throwing = visits[here, :1] * policy[here, 0, :dice]
            visits[here, 1:] = throwing @ graph.chances[1:] / graph.ways
            moving = np.einsum("pt,ptm->pm", visits[here, 1:], policy[here, 1:, dice:])
            np.add.at(visits[:, 0], self._leaves[here], moving)
        return visits.ravel()

    @cached_property
    def _leaves(self) -> Array:
        """[place, move] -> the place after it. It means nothing where the move is illegal."""
        leaves = np.zeros((len(self._graph.positions), len(self.actions)), np.int32)
        leaves[self._owners // self._phases, self._legal] = self._left
        return leaves[:, self._dice :]

    @property
    def _owners(self) -> Array:
        """The state of each of the legal actions."""
        return np.arange(self._state_count).repeat(np.diff(self._firsts))

    def _as_floats(self, exact: Array) -> Array:
        return np.array(exact / self._unit, float)

    def _check_size(self) -> None:
        width = max(len(self.actions), self._unthrown.shape[1])
        if self._state_count * width > MAX_CELLS:
            raise unanswerable(
                "variant",
                f"The game {self._graph.game.id} is too large for arrays: {self._state_count:,} "
                f"states times {width:,} columns pass the limit of {MAX_CELLS:,}. It can still be "
                "played, and each step gives its loss.",
                Code.TOO_LARGE,
            )


def _legal_actions(graph: Graph) -> tuple[list[Action], Array, Array, Array]:
    """The moves, all states' legal actions, the places that they leave, and where each's begin.

    So state `n` has `legal[firsts[n] : firsts[n + 1]]`.
    """
    game, phases = graph.game, 1 + len(graph.game.throws)
    choices, moves = game.edges(graph.positions)
    can_arise = graph.may_roll.ravel()[choices]
    (places, columns), moves = np.divmod(choices[can_arise], len(game.throws)), moves[can_arise]
    distinct, which = np.unique(moves, return_inverse=True)
    # Repeats of a power-up are different bits, but one action.
    named = {move: _action(game, move) for move in distinct.tolist()}
    in_order = sorted(
        named, key=lambda m: ([None, *KINDS].index(game.spent(m)), game.house_order(m))
    )
    numbers = {name: at for at, name in enumerate({named[move]: None for move in in_order})}
    throwers, dice = (graph.may_throw[1:] & (graph.positions & game.all_tiles > 0)).T.nonzero()

    states = np.concatenate([throwers * phases, places * phases + 1 + columns])
    by_move = np.array([numbers[name] for name in named.values()], int)
    actions = np.concatenate([dice, game.dice_set.number + by_move[which]])
    left = np.concatenate([throwers, graph.places[graph.positions[places] ^ moves]])
    order = np.argsort(states, kind="stable")
    firsts = states[order].searchsorted(np.arange(len(graph.positions) * phases + 1))
    return [*numbers], actions[order], left[order], firsts


def _action(game: Game, move: Tiles) -> Action:
    tiles, *rest = game.fields("tiles", move).values()
    return (tiles, *rest) if rest else tiles


def _exact_values(graph: Graph, solo: Solo) -> tuple[Array, Array, Array]:
    """In the stakes' unit: of ending by [place], of [place, phase], and of [place, dice - 1]."""
    value, places = solo.stakes.value, np.arange(len(graph.positions))
    ending = np.array([*map(value, solo.stakes.endings(graph))], object)
    before = np.array([value(solo.before(each)) for each in graph.positions.tolist()], object)
    moves = solo.policy.move[places, :, 0]
    after = np.where(moves > 0, before[policies.leaves_of(graph, places, moves)], ending[:, None])
    return ending, np.column_stack([before, after]), after @ graph.chances[1:].T // graph.ways


def _read_only(array: Array) -> Array:
    """`evaluate` relies on it, so a learner must take a copy."""
    array.flags.writeable = False
    return array


def _bad_rows(detail: str) -> InvalidError:
    return InvalidError(Fault("q", detail))


def _read_rows(q: ArrayLike, masks: Array) -> Array:
    """With 0 for each illegal action, whatever it was given."""
    shape = masks.shape
    wanted = f"Send an array of numbers by [state, action], with the shape {shape}"
    try:
        rows = np.asarray(q).astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise _bad_rows(f"{wanted}.") from None
    if rows.shape != shape:
        raise _bad_rows(f"{wanted}, not {rows.shape}.")
    rows = np.where(masks, rows, 0)
    if len(unknown := np.argwhere(np.isnan(rows))):
        state, action = unknown[0]
        raise _bad_rows(f"State {state} has NaN for the legal action {action}. {wanted}.")
    return rows


def _greedy(rows: Array, masks: Array) -> Array:
    """[state, action] -> 1 for the first of the best legal actions."""
    is_best = masks & (rows == rows.max(axis=1, keepdims=True, where=masks, initial=-np.inf))
    first: Array = np.arange(rows.shape[1]) == is_best.argmax(axis=1, keepdims=True)
    return first & masks


def _in_proportion(weights: Array) -> Array:
    """[state, action] -> its chance. A state whose legal actions have no weight gets none."""
    if len(wrong := np.argwhere((weights < 0) | np.isinf(weights))):
        state, action = wrong[0]
        raise _bad_rows(
            f"Weights must be finite and not negative, but state {state} has "
            f"{weights[state, action]} for action {action}."
        )
    chances: Array = weights.copy()
    for scale in (np.max, np.sum):  # huge weights would overflow if they were summed first
        np.divide(chances, scale(chances, axis=1, keepdims=True), out=chances, where=chances > 0)
    return chances


gymnasium.register("ShutTheBox-v0", "shutbox.gym:ShutTheBox")
