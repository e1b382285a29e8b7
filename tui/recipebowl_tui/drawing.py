"""Turns text and numbers into what the screen shows."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style

from recipebowl.cli.console import duration, printable

MUTED = "$foreground 62%"


def plain(text: str, style: str = "") -> Content:
    """Text that is never read as markup, and has no characters that a terminal would obey."""
    return Content.styled(printable(text), style) if style else Content(printable(text))


def link(text: str, action: str) -> Content:
    """Text that runs an action when it is clicked."""
    return plain(text).stylize(Style.from_meta({"@click": action}))


def stack(*lines: Content) -> Content:
    """Several lines as one."""
    return Content("\n").join(lines)


def flow(pieces: Iterable[Content], width: int, gap: str) -> list[Content]:
    """Pieces side by side, in as many rows as they need. None is split."""
    rows: list[Content] = []
    for piece in pieces:
        if rows and rows[-1].cell_length + len(gap) + piece.cell_length <= width:
            rows[-1] = Content.assemble(rows[-1], gap, piece)
        else:
            rows.append(piece)
    return rows


def bar(share: float, width: int) -> Content:
    """A bar of `width` cells, filled to a share from 0 to 1, and never quite empty."""
    filled = max(1, round(min(share, 1) * width))
    return Content.assemble(("■" * filled, "$primary"), ("·" * (width - filled), "$foreground 25%"))


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 recipe", "1,200 recipes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def left_out(unchecked: int, unclassified: int = 0) -> str:
    """Says how many recipes were left out because it is not known that they pass a filter."""
    if unchecked and unclassified:
        return f"{unchecked + unclassified:,} left out: not known to fit"
    if unclassified:
        return f"{unclassified:,} left out: time or course unknown"
    return f"{unchecked:,} left out: the check cannot tell" if unchecked else ""


def timed(title: str, minutes: float | None) -> Content:
    """A recipe's title, after its time, which a long title must not push off the row."""
    return plain(f"{duration(minutes)} " if minutes else "", MUTED) + plain(title, "bold")
