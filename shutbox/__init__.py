"""The tablebase for Shut the Box. The names in `__all__` are the public Python API."""

from importlib.metadata import version

from shutbox import answers, parameters
from shutbox.errors import Fault, InvalidError, QuestionError, TableError, UnanswerableError
from shutbox.tablebase import Tablebase

__version__ = version("shutbox")
__all__ = [
    "Fault",
    "InvalidError",
    "QuestionError",
    "TableError",
    "Tablebase",
    "UnanswerableError",
    "answers",
    "parameters",
]
