"""Numbers, tables and bars as plain ASCII, which every terminal can show."""

import shutil
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeAlias

Row: TypeAlias = Mapping[str, str]  # cells by heading

_GAP = "  "
_MAX_WIDTH = 100
_BAR_WIDTHS = range(10, 41)


def percent(chance: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    return ">99.99%" if 0.9999 < chance < 1 else f"{number(100 * chance)}%"


def number(value: float) -> str:
    """With more decimals if it is small, so that a slight loss never reads as none."""
    if value == 0:
        return "0"
    if abs(value) < 0.0001:
        return "<0.0001" if value > 0 else ">-0.0001"
    step = Decimal("0.01" if abs(value) >= 0.1 else "0.0001")
    return str(Decimal(value).quantize(step, ROUND_HALF_UP))  # as a reason rounds a half


def tiles(front: Iterable[int], back: Iterable[int] | None = None) -> str:
    row, back_row = (",".join(map(str, each or ())) for each in (front, back))
    return " ".join(filter(None, [row, back_row and f"back {back_row}"])) or "none"


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def prose(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return textwrap.fill(text, _width(), break_on_hyphens=False, break_long_words=False)


def facts(row: Row) -> str:
    """A line for each cell."""
    return _aligned([[f"{heading}:", cell] for heading, cell in row.items()], [False] * 2)


def table(rows: Sequence[Row]) -> str:
    """A column that is empty throughout is left out. One with figures is set flush right."""
    filled = {heading for row in rows for heading in row if row[heading]}
    headings = [*dict.fromkeys(heading for row in rows for heading in row if heading in filled)]
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    is_figure = [
        any("." in cell or "%" in cell for cell in column) for column in zip(*cells, strict=True)
    ]
    return _aligned([headings, *cells], is_figure)


def bar_chart(rows: Sequence[Row], sizes: Sequence[float]) -> str:
    """The table, with bars in whatever room the terminal has left."""
    heading, *lines = table(rows).splitlines()
    start = max(map(len, [heading, *lines])) + len(_GAP)
    scale = min(max(_width() - start, _BAR_WIDTHS[0]), _BAR_WIDTHS[-1]) / max(sizes)
    bars = (
        line.ljust(start) + "#" * round(size * scale)
        for line, size in zip(lines, sizes, strict=True)
    )
    return "\n".join([heading, *map(str.rstrip, bars)])


def _aligned(lines: list[list[str]], is_flush_right: list[bool]) -> str:
    columns = []
    for column, right in zip(zip(*lines, strict=True), is_flush_right, strict=True):
        width = max(map(len, column))
        columns.append([cell.rjust(width) if right else cell.ljust(width) for cell in column])
    return "\n".join(_GAP.join(line).rstrip() for line in zip(*columns, strict=True))


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _MAX_WIDTH)
