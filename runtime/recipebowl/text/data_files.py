"""Reading the text files in `data/`."""

from collections.abc import Iterator
from pathlib import Path


def data_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line of a data file that is neither blank nor a comment, after its place."""
    name = path.name
    return ((f"{name}, line {number}", line) for number, line in _numbered(path))


def data_rows(path: Path) -> list[str]:
    """The same lines, without their places."""
    return [line for _, line in _numbered(path)]


def _numbered(path: Path) -> list[tuple[int, str]]:
    lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line and line[0] != "#"]


def data_sections(path: Path) -> dict[str, list[str]]:
    """The lines under each "[name]"."""
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for line in data_rows(path):
        if line.startswith("["):
            section = sections.setdefault(line.strip("[]"), [])
        else:
            section.append(line)
    return sections


def split_list(text: str) -> list[str]:
    """The entries of a list written with commas."""
    return list(filter(None, map(str.strip, text.split(","))))
