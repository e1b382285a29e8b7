"""CSV with a header row."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from recipebowl.formats import limits, tables
from recipebowl.formats.decoding import decode, read_lines
from recipebowl.formats.document import Found, Place, Skipped


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a table separated by commas, semicolons, tabs or bars."""
    lines = read_lines(decode(place, stream))
    head = list(islice(lines, tables.HEADER_REACH))
    start, delimiter, header = max(
        (
            (number, delimiter, cells)
            for number, line in enumerate(head)
            for delimiter in ",;\t|"
            for cells in csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True)
        ),
        key=lambda found: tables.header_score(found[2]),
        default=(0, ",", []),
    )
    rows = _rows(place, chain(head[start + 1 :], lines), start + 1, delimiter, len(header))
    # Spreadsheets separate by semicolons where the decimal mark is a comma.
    table = tables.Table(place, header, decimal_comma=delimiter == ";")
    return table.read(rows, above=head[:start])


def _rows(
    place: Place, lines: Iterator[str], number: int, delimiter: str, width: int
) -> Iterator[tables.Row | Skipped]:
    """Each row with its line number. An unclosed quote does not swallow the rows after it."""
    again: deque[str] = deque()
    taken: list[str] = []
    reader = None
    broken = 0  # the line of a broken row whose end has not been found
    while True:
        number += len(taken)
        taken.clear()
        reader = reader or csv.reader(
            _feed(again, lines, taken), delimiter=delimiter, strict=True, skipinitialspace=True
        )
        where = f"line {number + 1}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield place.skip(where, f"The row is broken ({error}). Correct it.")
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader, broken = None, broken or number + 1
            continue
        if cells is None:
            return
        if not "".join(cells).strip(" \x1a"):
            continue
        if broken and len(cells) != width:
            if len(cells) > 1:  # A single cell is the broken row's own text, and names no recipe.
                yield place.skip(where, f"It may belong to the broken row at line {broken}.")
            continue
        broken = 0
        if "".join(cells[width:]).strip():
            yield place.skip(
                where,
                f"The row has {len(cells)} cells and the header {width}. "
                f"Put quotes around a cell that holds {delimiter!r}.",
            )
        else:
            yield where, cells


def _feed(again: deque[str], lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    """The lines to read again and then new ones, each added to those `taken` for the row."""
    size = 0
    while line := again.popleft() if again else next(lines, ""):
        size = size + len(line) if taken else len(line)
        taken.append(line)
        if size > limits.TEXT_SIZE:
            raise csv.Error(f"it is past the limit of {limits.TEXT_SIZE // limits.MB} MB")
        # Strict parsing would refuse the spaces that editors leave after a closing quote.
        yield line.rstrip(" \n") + "\n"
