"""The values of a game with cycles, which depend on each other."""

from collections import deque
from collections.abc import Callable
from math import inf

import numpy as np

from shutbox.game.tiles import Array

SETTLED = 1e-14

_REMEMBERED = 20  # steps
_MOST_STEPS = 100_000  # far more than even plain steps need
_PATIENCE = 8  # steps without progress


def settle(step: Callable[[Array], Array], guess: Array) -> Array:
    """The chances that `step` leaves as they are. Repeating `step` alone must lead to them.

    This is Anderson's acceleration. Once the best moves stop changing, `step` is linear, so the mix
    of the last results whose errors cancel best is a far better guess than the last result alone.
    """
    results: deque[Array] = deque(maxlen=_REMEMBERED)
    errors: deque[Array] = deque(maxlen=_REMEMBERED)
    least, idle = inf, 0
    for _ in range(_MOST_STEPS):
        result = step(guess)
        error = result - guess
        if (size := np.abs(error).max()) < SETTLED:
            return result
        least, idle = min(least, size), 0 if size < least else idle + 1
        if idle > _PATIENCE:  # plain steps are slow but sure
            results.clear()
            errors.clear()
        results.append(result)
        errors.append(error)
        guess = _best_mix(np.array(results), np.array(errors)).clip(0, 1)
    raise ArithmeticError("The chances did not settle.")


def settle_each(step: Callable[[Array, Array], Array], guess: Array) -> None:
    """As `settle`, where each chance depends only on its own guess, and rises with it.

    `step` is given the indices of those still unsettled, and their guesses. This is the secant
    method, kept within the bounds that the results so far have shown.
    """
    which, low, high = np.arange(len(guess)), 0 * guess, 0 * guess + 1
    last_guess = last_result = guess - 1
    while len(which):
        result = step(which, guess)
        error = result - guess
        low, high = np.where(error > 0, result, low), np.where(error < 0, result, high)
        slope = (result - last_result) / (guess - last_guess)
        leap = np.divide(error, 1 - slope, out=error.copy(), where=(slope < 1) & (last_guess >= 0))
        state = which, low, high, guess, result, (guess + leap).clip(low, high)
        goes_on = (abs(error) >= SETTLED) & (low < high)
        which, low, high, last_guess, last_result, guess = (each[goes_on] for each in state)


def _best_mix(results: Array, errors: Array) -> Array:
    """Least squares. `einsum` keeps to one thread, where a matrix product would take every core."""
    changes = errors[:-1] - errors[-1]
    lengths = np.sqrt(np.einsum("in,in->i", changes, changes))[:, None] + 1e-300
    changes /= lengths
    products = np.einsum("in,jn->ij", changes, changes)
    weights = np.linalg.lstsq(products, np.einsum("in,n->i", changes, -errors[-1]), 1e-13)[0]
    mix: Array = results[-1] + np.einsum("i,in->n", weights, (results[:-1] - results[-1]) / lengths)
    return mix
