"""Writing figures for the docs."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

Rows: TypeAlias = Iterator[Sequence[object]]  # the first is the header


def table(rows: Rows) -> str:
    header, *body = rows
    lines = [header, ["---"] * len(header), *body]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def percent(chance: float) -> str:
    return f"{chance:.2%}"
