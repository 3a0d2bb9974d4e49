"""Everything that shutbox raises on purpose."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum
from typing import NamedTuple


class TableError(Exception):
    """The table files cannot be used. The message names the file and the cure."""


class TablesNotBuiltError(TableError):
    """There are no tables, or they have another format version. Building them is the cure."""


class Code(StrEnum):
    """The faults that some caller puts into words of its own."""

    CLASH = "clash"  # two rules cannot go together
    TOO_LARGE = "too_large"  # the game cannot be solved, or not for this question
    OFF_THE_BOARD = "off_the_board"
    WRONG_DICE = "wrong_dice"  # the rules do not allow that many in this position


class Fault(NamedTuple):
    """One thing wrong with a question."""

    parameter: str
    detail: str
    code: Code | None = None
    clashes_with: str | None = None  # the other parameter


class QuestionError(ValueError):
    """A question that gets no answer. `faults` says which parameters to change, and how."""

    def __init__(self, *faults: "Fault | QuestionError | str") -> None:
        """Libraries raise an error again from the error itself, or from its text."""
        found: list[Fault] = []
        for each in faults:
            if isinstance(each, QuestionError):
                found += each.faults
            else:
                found.append(Fault("", each) if isinstance(each, str) else each)
        super().__init__(*found)
        self.faults: tuple[Fault, ...] = tuple(found)

    def __str__(self) -> str:
        return " ".join(
            f"{fault.parameter}: {fault.detail}" if fault.parameter else fault.detail
            for fault in self.faults
        )


class InvalidError(QuestionError):
    """A parameter is unknown, misspelled or out of range. Over HTTP this is a 400."""


class UnanswerableError(QuestionError):
    """The parameters are each valid, but together they have no answer. Over HTTP, a 422."""


def unanswerable(parameter: str, detail: str, code: Code | None = None) -> UnanswerableError:
    """The error for a single fault."""
    return UnanswerableError(Fault(parameter, detail, code))


@contextmanager
def within(parameter: Callable[[str], str], context: Callable[[], str]) -> Iterator[None]:
    """Give a refusal from this block the name of a wider parameter, and say where it arose."""
    try:
        yield
    except UnanswerableError as error:
        fault = error.faults[0]
        wider = parameter(fault.parameter), f"{context()}: {fault.detail}", fault.code
        raise unanswerable(*wider) from error.__cause__


def inside(array: str, index: int) -> AbstractContextManager[None]:
    """`within` an entry of an array: in `steps`, a refusal begins "Step 1"."""
    return within(
        lambda name: f"{array}[{index}].{name}".rstrip("."),
        lambda: f"{array.removesuffix('s').title()} {index + 1}",
    )
