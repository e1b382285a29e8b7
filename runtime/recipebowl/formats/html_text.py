"""The text of some HTML, in lines."""

import re
from collections.abc import Iterator

from recipebowl.errors import MissingExtraError
from recipebowl.formats import fields, labels, sections

try:
    from bs4 import Tag
    from bs4.element import NavigableString
except ImportError as error:
    raise MissingExtraError("Reading web pages and Word files", "import") from error

_UNSEEN = ["head", "title", "nav", "footer", "aside", "noscript", "button"]
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_BREAKS = dict.fromkeys(("p", *_HEADINGS, "table"), "\n\n")
_BREAKS |= {"h1": "\n\n", "br": "\n", "div": "\n", "li": "\n", "tr": "\n", "td": " ", "th": " "}
_BLOCKS = _BREAKS.keys() - {"br", "td", "th"}
_COLUMNS = {*labels.FOOD, *labels.QUANTITY, *labels.UNIT, *labels.REMARK, "ingredients"}
# What a site puts below a recipe.
_FURNITURE = re.compile(
    r"(?:latest|related|recent|popular|more|other|similar|trending) (?:\w+ )?(?:recipes|posts)"
    r"|you (?:may|might) also|leave a |\d* ?(?:comments|reviews)$|subscribe|newsletter|share this",
    re.I,
)


def lines(tag: Tag) -> list[str]:
    """The lines that a reader sees."""
    return [line for line in map(fields.tidy, "".join(_pieces(tag)).split("\n")) if line]


def as_typed(body: Tag) -> list[str]:
    """The lines of a page as someone would have typed them, up to what is not the recipe's."""
    for tag in body.find_all(_UNSEEN):
        tag.extract()
    for row in body.find_all("tr"):
        _flatten(row)
    # Control characters stand for the marks until the page's own text has been escaped.
    for tag in body.find_all([*_HEADINGS, "h1"]):
        text = tag.get_text().strip()
        if tag.name != "h1" and _FURNITURE.match(text):
            tag.insert(0, "\2")
        elif text and not sections.is_label(text):
            tag.insert(0, "\1" * int(tag.name[1]) + " ")
    text = re.sub(r"[<#\\]", r"\\\g<0>", "".join(_pieces(body))).replace("\1", "#")
    # Such a heading above the ingredients belongs to a menu.
    listed = re.search(r"(?im)^\W*ingredients", text)
    end = text.find("\2", listed.end()) if listed else -1
    text = (text if end < 0 else text[:end]).replace("\2", "")
    return [f"{line.strip()}\n" for line in text.split("\n")]


def _flatten(row: Tag) -> None:
    """Make one line of a row such as "200 g | flour", and nothing of a row of column names."""
    cells = row.find_all(["td", "th"], recursive=False)
    if len(cells) > 1 and {fields.key(cell.get_text()) for cell in cells} <= _COLUMNS:
        for cell in cells:
            if not fields.key(cell.get_text()).startswith("ingredient"):
                cell.clear()
    elif all(len(cell.find_all(_BLOCKS)) <= 1 for cell in cells):
        for paragraph in row.find_all("p"):
            paragraph.unwrap()


def _pieces(tag: Tag) -> Iterator[str]:
    for node in tag.descendants:
        if getattr(node.previous_sibling, "name", None) in _BLOCKS:
            yield "\n"
        if isinstance(node, Tag):
            yield _BREAKS.get(node.name, "")
        elif type(node) is NavigableString:
            yield re.sub(r"\s+", " ", node)
