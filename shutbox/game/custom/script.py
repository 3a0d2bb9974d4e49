"""Running an operator's file of games as Python runs a script, but with its output set aside."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType

_MODULE = "shutbox_games"


def load(name: str) -> ModuleType:
    """Raises whatever the file does. `runpy` would drop the module, which pickling a game needs."""
    path = Path(name).expanduser().absolute()
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    with running(_MODULE):
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


@contextmanager
def running(module: str) -> Iterator[None]:
    """For a block that runs the module's code. It does nothing unless that is the loaded file."""
    if module != _MODULE:
        yield
        return
    # Only for a while, or a neighbour could take the place of a module that we import later.
    sys.path.insert(0, folder := str(Path(str(sys.modules[_MODULE].__file__)).resolve().parent))
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        with suppress(ValueError):  # the file may have removed it
            sys.path.remove(folder)
