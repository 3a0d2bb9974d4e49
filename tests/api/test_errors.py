"""Our errors keep their meaning when they are sent to another process, or raised again."""

import copy
import pickle

import pytest

from service.startup import BuildFailedError
from shutbox import errors
from shutbox.errors import Code, Fault

FAULTS = Fault("rows", "It clashes.", Code.CLASH, "board"), Fault("open", "Send it.")
REBUILDS = [lambda each: pickle.loads(pickle.dumps(each)), copy.copy, lambda each: type(each)(each)]


@pytest.mark.parametrize("rebuild", REBUILDS)
@pytest.mark.parametrize(
    "kind", [errors.QuestionError, errors.InvalidError, errors.UnanswerableError]
)
def test_a_refusal_keeps_its_faults(kind, rebuild):
    again = rebuild(rebuild(kind(*FAULTS)))
    assert (type(again), str(again)) == (kind, "rows: It clashes. open: Send it.")
    assert (again.faults[0].code, again.faults[0].clashes_with) == (Code.CLASH, "board")
    assert str(rebuild(kind("Only its text."))) == "Only its text."


@pytest.mark.parametrize("rebuild", REBUILDS)
@pytest.mark.parametrize("kind", [errors.TableError, errors.TablesNotBuiltError, BuildFailedError])
def test_a_table_error_keeps_its_message(kind, rebuild):
    assert str(rebuild(kind("Build them."))) == "Build them."
