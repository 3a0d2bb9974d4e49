"""The tablebase for Shut the Box. The names in `__all__` are the public Python API."""

from shutbox import answers, parameters
from shutbox.errors import Fault, InvalidError, QuestionError, TableError, UnanswerableError
from shutbox.game.custom import CustomGame
from shutbox.tablebase import Tablebase

__all__ = [
    "CustomGame",
    "Fault",
    "InvalidError",
    "QuestionError",
    "TableError",
    "Tablebase",
    "UnanswerableError",
    "answers",
    "parameters",
]


def __getattr__(name: str) -> str:
    """`__version__`, which takes longer to look up than a hint takes to give."""
    if name != "__version__":
        raise AttributeError(f"module 'shutbox' has no attribute {name!r}")
    from importlib.metadata import version

    return version("shutbox")
