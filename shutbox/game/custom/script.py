"""Running an operator's file of games as Python runs a script, but with its output set aside."""

import importlib
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

_MODULE = "shutbox_games"
_neighbours: set[str] = set()  # the modules that the file has imported from its folder
_one_at_a_time = threading.RLock()


def load(name: str) -> ModuleType:
    """Raises whatever the file does."""
    path = Path(name).expanduser().absolute()
    with _one_at_a_time:
        while _neighbours:  # they may have been edited, or be those of another file
            sys.modules.pop(_neighbours.pop(), None)
        importlib.invalidate_caches()
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(path)
        with running(_MODULE):
            # An import could read compiled code from before an edit.
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


@contextmanager
def running(module: str) -> Iterator[None]:
    """For a block that runs the module's code. It does nothing unless that is the loaded file."""
    if module != _MODULE:
        yield
        return
    folder = Path(vars(sys.modules[_MODULE])["__file__"]).resolve().parent
    with _one_at_a_time, redirect_stdout(_Aside()), _importing_from(folder):
        yield


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Only for a while, or a neighbour could take the place of a module that we import later."""
    known, wrote_none = {*sys.modules}, sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # which could hide an edit made within a second
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_none
        if str(folder) in sys.path:
            sys.path.remove(str(folder))
        for name in {*sys.modules} - known:
            package = name.partition(".")[0]
            is_beside = (folder / package).is_dir() or (folder / f"{package}.py").exists()
            if is_beside and (package in _neighbours or package not in known):
                _neighbours.add(name)


class _Aside:
    """Standard error in place of standard output, except for threads that were already running."""

    def __init__(self) -> None:
        self._usual, self._aside = sys.stdout, sys.stderr or io.StringIO()
        self._others = {*threading.enumerate()} - {threading.current_thread()}

    def __getattr__(self, name: str) -> Any:
        is_other = threading.current_thread() in self._others
        return getattr(self._usual if is_other else self._aside, name)
