"""The tablebase for Shut the Box. The names in `__all__` are the public Python API."""

from shutbox import answers, parameters
from shutbox.errors import Fault, InvalidError, QuestionError, TableError, UnanswerableError
from shutbox.game.custom.base import CustomGame
from shutbox.tablebase import Tablebase

__version__ = "1.2.0"  # `make docs` copies it into the spec and the npm package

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
