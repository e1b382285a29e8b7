"""Prints figures."""

from collections.abc import Mapping

from recipebowl.cli.console import show


def show_table(heading: str, rows: Mapping[str, Mapping[str, float | str]]) -> None:
    """Print a Markdown table with aligned columns. Numbers get four places."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    lines = [[heading, *columns]]
    for name, row in rows.items():
        cells = (row.get(column, "") for column in columns)
        lines.append([name, *(cell if isinstance(cell, str) else f"{cell:.4f}" for cell in cells)])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        show("| " + " | ".join(map(str.ljust, line, widths)) + " |")
