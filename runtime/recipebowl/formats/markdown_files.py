"""Markdown and plain-text files: pass over what is no recipe, and parse the rest page by page."""

import io
import re
from collections.abc import Iterator

from recipebowl.errors import FormatError
from recipebowl.formats import limits, sections
from recipebowl.formats.decoding import decode, read_lines
from recipebowl.formats.document import Found, NotARecipeError, Place
from recipebowl.formats.markdown_export import MARKER

_HOUSEKEEPING = re.compile(
    r"(?:readme|licen[cs]e|copying|notice|changelog|contributing|code_of_conduct|authors"
    r"|requirements|robots|_?index|summary)\b",
    re.I,
)
_LINK_ITEM = re.compile(r"\s*(?:[-*+]|\d+\.)\s+\[.*\)\s*$")
_INGREDIENTS = re.compile(rf"^(?:#.{{0,30}}|\W{{0,9}})(?:{sections.INGREDIENTS})\b", re.I | re.M)


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a file, which may be many of our exported pages one after another."""
    page: list[str] = []
    size = 0
    for line in read_lines(decode(place, stream)):
        if line.rstrip() == MARKER and "".join(page[:-1]).strip() and page[-1].strip() == "---":
            yield from read_page(place, page[:-1])
            page, size = page[-1:], 0
        page.append(line)
        size += len(line)
        if size > limits.TEXT_SIZE:
            raise limits.too_large("The page", limits.TEXT_SIZE)
    yield from read_page(place, page)


def read_page(place: Place, lines: list[str]) -> Iterator[Found]:
    """The recipes in one page's lines."""
    # These tests need no parser, so that a JSON collection with index pages needs no extra.
    text = "".join(lines)
    body = [line for line in lines if line.strip() and not line.startswith("#")]
    listed = _INGREDIENTS.search(text)
    links = sum(bool(_LINK_ITEM.match(line)) for line in body)
    titled_only = not listed or not text[: listed.start()].strip()
    if not text.strip():
        raise NotARecipeError("The file is empty.")
    if titled_only and links > 0.8 * len(body) and not sections.RULE.search(text):
        raise NotARecipeError("It is an index page of links, not a recipe.")
    if not listed and _HOUSEKEEPING.match(place.name):
        raise NotARecipeError("It is not a recipe: it has no Ingredients heading.")
    marks = sum(text.count(mark) - text.count(f"\\{mark}") for mark in "[*_<|`>")
    if len(lines) > limits.MARKDOWN_LINES or marks > limits.MARKDOWN_MARKS:
        raise FormatError(
            f"The page is past the limit of {limits.MARKDOWN_LINES:,} lines or "
            f"{limits.MARKDOWN_MARKS:,} markup characters. Split it."
        )

    from recipebowl.formats import markdown

    yield from markdown.read(place, text)
