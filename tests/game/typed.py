"""Classes as people type them, one of each kind, to be judged where there is no source to read."""

import re

from tests.support.servers import succeed

SCRIPT = """
import abc, dataclasses, functools, typing, shutbox
from shutbox.game.custom import purity
purity.LEAST_QUESTIONS = 0

class _Five(shutbox.CustomGame):
    start = range(1, 6)

class SoundBody(shutbox.CustomGame):
    size = 5
    start = [tile for tile in range(1, size + 1)]

class _PlainMixin:
    size = 5
    start = range(1, size + 1)

class SoundMixin(_PlainMixin, shutbox.CustomGame):
    pass

@dataclasses.dataclass(slots=True)
class SoundDataclass(shutbox.CustomGame):
    size: dataclasses.InitVar[int] = 5
    def __post_init__(self, size):
        self.start = range(1, size + 1)

class _Costly(typing.Protocol):
    def cost(self, tile: int) -> int: ...

class SoundProtocol(_Five, _Costly, abc.ABC):
    Tiles = tuple[int, ...]
    def cost(self, tile):
        return tile
    def score(self, open: "Tiles") -> int:
        return sum(map(self.cost, open))

def _bare(method):
    return lambda *arguments: method(*arguments)

class SoundBranch(_Five):
    mercy = 1
    @functools.cache
    @_bare
    def score(self, open):
        return self.mercy if 9 in open else super().score(open)

class IdleName(_Five):
    spare: int = 3

@dataclasses.dataclass(frozen=True)
class IdleField(_Five):
    spare: int = 3

class IdleMethod(_Five):
    def valid_moves(self, open, dice):
        return super().valid_moves(open, dice)

class IdleAttribute(_Five):
    def __init__(self):
        self.spare = 3

class IdleOverride(SoundBody):
    size = 7

def _verdict(kind):
    try:
        return shutbox.Tablebase().odds(variant=kind, open="all")["score"]
    except shutbox.UnanswerableError as error:
        return "would be ignored" in str(error) and "refused"

print([_verdict(each) for name, each in [*vars().items()] if name.startswith(("Sound", "Idle"))])
"""


def check(python, folder, *shells):
    """As a file, in the REPL, and in any other shells that read their input."""
    (folder / "typed.py").write_text(SCRIPT)
    sound, idle = (len(re.findall(f"class {start}", SCRIPT)) for start in ("Sound", "Idle"))
    for command in ([*python, "typed.py"], [*python, "-i"], *shells):
        printed = succeed(*command, input=SCRIPT, cwd=folder)
        assert str([15] * sound + ["refused"] * idle) in printed, command
