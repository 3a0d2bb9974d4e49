"""Long sweeps, of which `make test` runs a sample and `make test-exhaustive` the rest."""

import math
import random

import pytest

Param = type(pytest.param())
# The share of a long sweep to run: a tenth in `make test`, and all of it in CI.
SHARES = [0.1, pytest.param(1, marks=pytest.mark.exhaustive)]


def sample(cases, share):
    """The same ones in every run, in their order, and at least one."""
    chosen = random.Random(0).sample(range(len(cases)), math.ceil(share * len(cases)))
    return [cases[index] for index in sorted(chosen)]


def sampled(cases, count):
    """The cases as pytest params, all but a seeded sample of `count` marked `exhaustive`.

    A tuple is spread as the test's arguments. A `pytest.param` keeps its marks and its id.
    """
    params = [as_param(case) for case in cases]
    kept = random.Random(0).sample(range(len(params)), min(count, len(params)))
    return [param if at in kept else exhaustive(param) for at, param in enumerate(params)]


def keeping(count):
    """Goes above `@games` or `@pytest.mark.parametrize`, and makes its cases `sampled`."""

    def sample(test):
        sweep = test.pytestmark.pop()
        names, cases = sweep.args
        return pytest.mark.parametrize(names, sampled(cases, count), **sweep.kwargs)(test)

    return sample


def exhaustive(case):
    """One case as a pytest param that `make test` leaves out."""
    param = as_param(case)
    return pytest.param(*param.values, marks=[*param.marks, pytest.mark.exhaustive], id=param.id)


def as_param(case):
    if isinstance(case, Param):
        return case
    return pytest.param(*case) if isinstance(case, tuple) else pytest.param(case)
