"""Figures as text for a terminal."""

from collections.abc import Sequence


def percent(share: float) -> str:
    return f"{100 * share:.2f}"


def percent_range(interval: Sequence[float]) -> str:
    return f"{100 * interval[0]:.1f}-{100 * interval[1]:.1f}"


def table(rows: Sequence[Sequence[object]]) -> str:
    """The first column is set to the left, and the others to the right."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
