"""Building large games, and looking them up. Their tables are left in the folder."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.load import cpu, cpu_of_whole, resident_megabytes, solve_ahead
from benchmarks.measuring import interleave, ratios, report
from benchmarks.workloads import chance, different, get
from tests.support.servers import BIN, children, shutbox_serve

SMALL = "16-high_shut-any-sum-3d6"


def twenty_tiles(tables: Path) -> None:
    building(tables, 20, "≤ 100", "≤ 1,000 MB", "≤ 200 MB")
    looking_up(tables, 20)


def the_300(tables: Path) -> None:
    building(tables, 24, "≤ 2,000", "≤ 6,000 MB", "≤ 3,000 MB")
    looking_up(tables, 24)


def _variant(board: int) -> str:
    return f"{board}-high_shut-any-sum-4d6"


def building(tables: Path, board: int, most_units: str, most_memory: str, most_disk: str) -> None:
    with shutbox_serve(tables) as server:
        unit = cpu_of_whole(server, [get("/odds", {"variant": SMALL, "open": "all"})], 1)()
    command = [str(BIN / "shutbox-precompute"), f"--tables={tables}", "--variant", _variant(board)]
    began, peaks = time.perf_counter(), dict[int, float]()
    with subprocess.Popen(command) as build:
        while build.poll() is None:
            for pid in {build.pid, *children(build.pid)}:
                with suppress(OSError, IndexError):  # it has just ended
                    peaks[pid] = resident_megabytes(pid, peak=True)
            time.sleep(0.5)
    if build.returncode:
        raise RuntimeError("The build failed.")
    seconds = time.perf_counter() - began
    disk = sum(path.stat().st_size for path in tables.glob(f"game-{_variant(board)}.*"))
    report(f"Building {board} tiles", [seconds], unit=" s")
    report(f"The same, in first solves of `{SMALL}`", [seconds / unit], most_units)
    report("The peak memory of its processes, added up", [sum(peaks.values())], most_memory, " MB")
    report("Its tables on disk", [disk / 1e6], most_disk, " MB")


def looking_up(tables: Path, board: int) -> None:
    def hints(variant: str, tiles: int) -> Iterator[str]:
        """No roll is above 16, so the higher tiles add no moves."""

        def draw() -> str:
            position = {"mask": chance.getrandbits(tiles), "roll": chance.randint(4, 16)}
            return get("/best-move", {"variant": variant, **position, "_": chance.random()})

        return different(draw)

    small, large = hints(SMALL, 16), hints(_variant(board), board)
    with shutbox_serve(tables) as server:
        solve_ahead(server, large)
        cpu(server, large, 8000)()
        (worker,) = server.workers()
        status = Path(f"/proc/{worker}/status").read_text()
        private = int(status.partition("RssAnon:")[2].split()[0]) * 1024 / 1e6
        solve_ahead(server, small)
        runs = interleave(small=cpu(server, small, 8000), large=cpu(server, large, 8000))
    cost = ratios(runs["large"], runs["small"])
    report(f"Hint with {board} tiles, in hints with as many moves in a small game", cost, "≤ 1.5")
    report("The worker's memory that is not a file's", [private], "< 400 MB", " MB")
