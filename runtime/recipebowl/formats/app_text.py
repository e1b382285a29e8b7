"""Plan to Eat's and MasterCook's text: many recipes a file, each under labelled fields."""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipebowl.formats import fields, limits, records
from recipebowl.formats.decoding import decode, read_lines
from recipebowl.formats.document import Draft, Found, Place

_MASTERCOOK = re.compile(r"\s*\* +Exported from +MasterCook", re.I)
_PLAN_TO_EAT = re.compile(r"-{20,}\s*$")
_FIELD = re.compile(r"([A-Z][\w ()]{1,30}?) *: *(.*)")
_COLUMNS = re.compile(r"\s*-{6,} +-{6,} +-{6,}")
_COLUMN_NAMES = re.compile(r"Amount +Measure +Ingredient -- Preparation Method|-{6,}")
_END = re.compile(r"^\s*(?:- ){8,}-?\s*$", re.M)
_HEAD = re.compile(r"(Recipe By|Serving Size|Preparation Time|Categories) *:")
_QUOTED = re.compile(r'^([A-Z][\w ]{0,30})(?:\(([\w ]+)\))?:\s*"([^"]*)"', re.M)
_MASTERCOOK_NAMES = {
    "Serving Size": "servings",
    "Start to Finish Time": "total time",
    "Internet Address": "url",
}


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a file."""
    body: list[str] = []
    start = size = 0
    mastercook = False
    for number, line in enumerate(read_lines(decode(place, stream)), 1):
        mastercook = mastercook or bool(_MASTERCOOK.match(line))
        if (_MASTERCOOK if mastercook else _PLAN_TO_EAT).match(line):
            if start and size:
                yield place.attempt(f"line {start}", _recipe, mastercook, body, size)
            body, start, size = [], number, 0
        elif size <= limits.TEXT_SIZE and (size or line.strip()):
            size += len(line)
            body.append(line.rstrip())
    if start and size:
        yield place.attempt(f"line {start}", _recipe, mastercook, body, size)


def _recipe(mastercook: bool, body: list[str], size: int) -> Draft:
    if size > limits.TEXT_SIZE:
        raise limits.too_large("The recipe", limits.TEXT_SIZE)
    return replace(
        records.read((_mastercook if mastercook else _plan_to_eat)(body)), freeform=False
    )


def _plan_to_eat(body: list[str]) -> dict[str, Any]:
    """Fields come first, then the ingredients, and all that follows "Directions:" is steps."""
    record: dict[str, list[str]] = {"notes": []}
    name = "notes"
    for line in map(html.unescape, body):
        field = _FIELD.fullmatch(line)
        if field and (name != "Directions" or field[1] in ("Notes", "Prep Notes")):
            name, line = field[1], field[2]
        record.setdefault(name, []).append(line)
    # An amount and its food stand on either side of a comma, and a heading has no amount.
    lines = [
        fields.heading(line[1:])
        if line.startswith(",")
        else re.sub(r"^([\d¼-¾][^,]{0,24}), ", r"\1 ", line)
        for line in map(str.strip, record.pop("Ingredients", []))
    ]
    texts = {name: "\n".join(value).strip() for name, value in record.items()}
    return texts | {"Ingredients": lines, "Tags": texts.get("Tags", "").split("^")}


def _mastercook(body: list[str]) -> dict[str, Any]:
    """A title, fields, a table of ingredients, the steps, quoted fields, a rule and notes."""
    table = next((at for at, line in enumerate(body) if _COLUMNS.match(line)), len(body))
    record, remarks = _head(body[: table + 1])
    rest = "\n".join(body[table + 1 :]).strip("\n")
    listed, _, rest = rest.partition("\n\n")
    steps, *notes = _END.split(rest)
    for name, detail, value in _QUOTED.findall(steps):
        record[_MASTERCOOK_NAMES.get(detail, detail or name)] = value
    tail = re.sub(r"(?m)^Nutr\. Assoc\..*|^NOTES ?: ?", "", "\n".join(notes))
    if nutrition := re.search(r"(?ms)^Per Serving.*?(?:\n\n|\Z)", tail):
        record["nutrition"] = " ".join(nutrition[0].partition(" Exchanges:")[0].split()).partition(
            ": "
        )[2]
        tail = tail.replace(nutrition[0], "")
    return record | {
        "ingredients": _table(listed.splitlines()),
        "steps": [fields.tidy(step) for step in _QUOTED.sub("", steps).split("\n\n")],
        "notes": [*remarks, tail],
    }


def _head(lines: list[str]) -> tuple[dict[str, Any], list[str]]:
    """The title and fields above the table, and any other text there."""
    record: dict[str, Any] = {"title": lines[0], "Categories": []}
    others = []
    for line in lines[1:]:
        other, *head = _HEAD.split(_COLUMN_NAMES.sub("", line))
        named = dict(zip(head[::2], head[1::2], strict=True))
        if record["Categories"] and other.startswith(" " * 8):
            named["Categories"], other = other, ""
        if categories := named.pop("Categories", "").strip():
            record["Categories"] += re.split(r"\s{2,}", categories)
        record |= {
            _MASTERCOOK_NAMES.get(name, name): value.strip() for name, value in named.items()
        }
        others.append(other)
    return record, others


def _table(rows: list[str]) -> list[str]:
    lines: list[str] = []
    for line in map(fields.tidy, rows):
        if lines and line.startswith("-- "):
            lines[-1] += line[2:]
        else:
            lines.append(line.replace(" -- ", ", "))
    return lines
