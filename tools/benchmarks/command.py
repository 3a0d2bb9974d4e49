"""What a hint costs in a fresh process with no tables."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import interleave, ratios, report, timed
from tests.support.servers import BIN, clean_environment, succeed


def command(_: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        # pip compiles what it installs. For a checkout, the warm-up round has to.
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": home}
        run = partial(succeed, env=clean_environment(HOME=home, XDG_CACHE_HOME=home, **compiled))
        runs = interleave(
            imports=lambda: timed(run, sys.executable, "-c", "import numpy, marshmallow"),
            hint=lambda: timed(run, BIN / "shutbox", "hint", "1,3,5,8", "8"),
        )
    cost = ratios(runs["hint"], runs["imports"])
    report(
        "`shutbox hint` with no tables, time against importing numpy and marshmallow", cost, "≤ 2"
    )
