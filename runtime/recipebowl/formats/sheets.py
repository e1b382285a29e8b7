"""Excel workbooks. A sheet is a table of recipes, or else a recipe typed into cells."""

import datetime
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from recipebowl.errors import FormatError, MissingExtraError
from recipebowl.formats import fields, labels, limits, markdown_files, office, tables
from recipebowl.formats.document import Found, Place

try:
    from openpyxl import load_workbook
except ImportError as error:
    raise MissingExtraError("Reading Excel files", "import") from error

_Row = tuple[int, list[str]]


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of every sheet."""
    file = office.whole(stream, limits.WORKBOOK_TEXT_SIZE)
    on_time = office.deadline()
    with office.reading("an Excel workbook"):
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        sheets = [(sheet.title, list(_rows(sheet, on_time))) for sheet in book.worksheets]
    for name, rows in sheets:
        sheet = replace(place, label=f"{place.label}, sheet {name}", archive=place.file)
        try:
            yield from _recipes(sheet, name, rows) if rows else ()
        except FormatError as error:
            yield sheet.skip("", error)


def _recipes(place: Place, name: str, rows: list[_Row]) -> Iterator[Found]:
    scores = [tables.header_score(cells) for _, cells in rows[: tables.HEADER_REACH]]
    start = scores.index(max(scores))
    header = rows[start][1]
    titled = not set(labels.TITLE).isdisjoint(map(fields.key, header))
    if not scores[start] or (not titled and (start or sum(map(bool, header)) == 1)):
        lines = [" ".join(filter(None, cells)) + "\n" for _, cells in rows]
        if scores[start]:  # A title above a list: of the columns' names, only this one is a label.
            lines[start] = "Ingredients\n"
        return markdown_files.read_page(place, lines)
    width = max(len(cells) for _, cells in rows)
    header = header + [""] * (width - len(header))
    # A sheet with no column of titles may be one recipe, under the sheet's name.
    is_one = not titled and tables.is_long(header)
    body = ((f"row {at}", [name] * is_one + cells) for at, cells in rows[start + 1 :])
    table = tables.Table(place, ["title"] * is_one + header)
    return table.read(body, above=[" ".join(cells) for _, cells in rows[:start]])


def _rows(sheet: Any, on_time: Callable[[], None]) -> Iterator[_Row]:
    """Each row that holds anything, with its number."""
    sheet.reset_dimensions()  # Some programs state them wrongly.
    size = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        on_time()
        cells = list(map(_text, values))
        size += 8 * len(cells) + sum(map(len, cells))
        if size > limits.WORKBOOK_TEXT_SIZE:
            raise limits.too_large("A sheet's text", limits.WORKBOOK_TEXT_SIZE)
        if any(map(str.strip, cells)):
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds() / 60:g} min"
    if isinstance(value, float) and 0 < value < 100 and round(value, 4) != value:
        return fields.amount(value)  # a third
    return "" if value is None else str(value)
