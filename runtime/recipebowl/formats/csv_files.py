"""CSV with a header row: one recipe a row, or one ingredient a row."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import fields, limits, records
from recipebowl.formats.decoding import decode, read_lines
from recipebowl.formats.document import Draft, Found, Place, Skipped

_KNOWN = {*records.TITLE, *records.INGREDIENTS, *records.STEPS}
_NUMBERED = re.compile(r"(ingredient|step|direction|instruction|tag)s?\d+")
_THOUSANDS = re.compile(r"[1-9]\d?\.\d{3}(?:,\d+)?")
_PARTS = ("ingredient", "ingredientname", "quantity", "amount", "qty", "unit")
_Row = tuple[int, dict[str, Any]]


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a table separated by commas, semicolons, tabs or bars."""
    lines = read_lines(decode(stream))
    head = list(islice(lines, 30))
    start, delimiter, header = _header(head)
    rows = _rows(place, chain(head[start + 1 :], lines), start + 1, delimiter, header)
    if "ingredients" not in header and not {"ingredient", "ingredientname"}.isdisjoint(header):
        rows = _grouped(rows)
    for row in rows:
        yield row if isinstance(row, Skipped) else place.attempt(f"line {row[0]}", _recipe, row[1])


def _column(cell: str) -> str:
    """A column's name less any unit in brackets. "Ingredient 3" is one of the "ingredients"."""
    name = fields.key(re.sub(r"\(.{0,40}\)", "", cell.replace("(s)", "s")))
    numbered = _NUMBERED.fullmatch(name)
    return f"{numbered[1]}s" if numbered else name


def _header(head: list[str]) -> tuple[int, str, list[str]]:
    """The header's line, the delimiter and the columns. Spreadsheets may have a title above."""
    candidates = [
        (number, delimiter, list(map(_column, cells)))
        for number, line in enumerate(head)
        for delimiter in ",;\t|"
        for cells in csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True)
    ]
    candidates = [found for found in candidates if set(found[2]) & set(records.INGREDIENTS)]
    if not candidates:
        raise FormatError(
            "The table has no column named 'ingredients'. "
            "Give it a header row such as: title,ingredients,steps"
        )
    return max(candidates, key=lambda found: len(_KNOWN.intersection(found[2])))


def _rows(
    place: Place, lines: Iterator[str], number: int, delimiter: str, header: list[str]
) -> Iterator[_Row | Skipped]:
    """Each row with its line number. An unclosed quote does not swallow the rows after it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > limits.TEXT_SIZE:
                raise csv.Error(f"it is past the limit of {limits.TEXT_SIZE // limits.MB} MB")
            # Strict parsing would refuse the spaces that editors leave after a closing quote.
            yield line.rstrip(" \n") + "\n"

    reader = None
    recovering = False
    while True:
        number += len(taken)
        taken.clear()
        reader = reader or csv.reader(
            feed(), delimiter=delimiter, strict=True, skipinitialspace=True
        )
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if not recovering:
                yield place.skip(f"line {number + 1}", f"The row is broken ({error}). Correct it.")
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader, recovering = None, True
            continue
        if cells is None:
            return
        if not "".join(cells).strip(" \x1a") or (recovering and len(cells) != len(header)):
            continue
        recovering = False
        if "".join(cells[len(header) :]).strip():
            yield place.skip(
                f"line {number + 1}",
                f"The row has {len(cells)} cells and the header {len(header)}. "
                f"Put quotes around a cell that holds {delimiter!r}.",
            )
        elif not all(_column(cell[:60]) == name for name, cell in zip(header, cells, strict=False)):
            yield number + 1, _record(header, cells, delimiter)


def _record(header: list[str], cells: list[str], delimiter: str) -> dict[str, str]:
    record: dict[str, str] = {}
    for name, cell in zip(header, cells, strict=False):
        # Spreadsheets separate by semicolons where the decimal mark is a comma: 1.200 is 1200.
        if delimiter == ";" and name not in _PARTS and _THOUSANDS.fullmatch(cell):
            cell = cell.replace(".", "")
        if cell.strip() not in ("", "NA", "N/A", "#N/A", "NULL", "null", "NaN", "nan", "-"):
            record[name] = f"{record[name]}\n{cell}" if name in record else cell
    return record


def _grouped(rows: Iterator[_Row | Skipped]) -> Iterator[_Row | Skipped]:
    """Rows of one ingredient each, joined while the title stays the same or is blank."""
    group: _Row | None = None
    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        number, record = row
        part = {name: record.pop(name) for name in _PARTS if name in record}
        title = records.first(record, records.TITLE)
        if group is None or title not in (None, records.first(group[1], records.TITLE)):
            if group:
                yield group
            group = number, {**record, "ingredients": []}
        food = records.first(part, _PARTS[:2])
        if food and len(group[1]["ingredients"]) <= limits.RECIPE_LINES:
            group[1]["ingredients"].append({**part, "name": food} if len(part) > 1 else food)
    if group:
        yield group


def _recipe(record: dict[str, Any]) -> Draft:
    if isinstance(cell := record.get("ingredients"), str):
        # Plan to Eat writes a heading as an ingredient with only a note.
        record["ingredients"] = re.sub(r"(?m)^, (.+)", r"\1:", cell)
    return records.read(record)
