"""Everything that shutbox raises on purpose."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple


class TableError(Exception):
    """The table files cannot be used. The message names the file and the cure."""


class TablesNotBuiltError(TableError):
    """There are no tables, or they have another format version. Building them is the cure."""


class Fault(NamedTuple):
    """One thing wrong with a question."""

    parameter: str
    detail: str


class QuestionError(ValueError):
    """A question that gets no answer. `faults` says which parameters to change, and how."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return " ".join(f"{fault.parameter}: {fault.detail}" for fault in self.faults)


class InvalidError(QuestionError):
    """A parameter is unknown, misspelled or out of range. Over HTTP this is a 400."""


class UnanswerableError(QuestionError):
    """The parameters are each valid, but together they have no answer. Over HTTP, a 422."""


def unanswerable(parameter: str, detail: str) -> UnanswerableError:
    """The error for a single fault."""
    return UnanswerableError(Fault(parameter, detail))


@contextmanager
def within(parameter: Callable[[str], str], context: Callable[[], str]) -> Iterator[None]:
    """Give a refusal from this block the name of a wider parameter, and say where it arose."""
    try:
        yield
    except UnanswerableError as error:
        name, detail = error.faults[0]
        raise unanswerable(parameter(name), f"{context()}: {detail}") from error.__cause__


def inside(array: str, index: int) -> AbstractContextManager[None]:
    """`within` an entry of an array: in `steps`, a refusal begins "Step 1"."""
    return within(
        lambda name: f"{array}[{index}].{name}".rstrip("."),
        lambda: f"{array.removesuffix('s').title()} {index + 1}",
    )
