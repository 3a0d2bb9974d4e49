"""Long sweeps, of which `make test` runs a sample and `make test-exhaustive` the rest."""

import random

import pytest

Param = type(pytest.param())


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
