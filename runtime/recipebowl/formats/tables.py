"""The rows of a CSV file or a sheet: one recipe a row, or one ingredient a row."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import fields, labels, records
from recipebowl.formats.document import Draft, Found, Place, Skipped

HEADER_REACH = 30
"""How many rows may stand above the header, as a spreadsheet's title does."""

Row = tuple[str, Sequence[str]]
"""Where a row is, and its cells."""

_Cells = dict[str, str]
_Group = tuple[str, list[_Cells]]

_KNOWN = {*labels.TITLE, *labels.INGREDIENTS, *labels.STEPS}
_ONE_FOOD = ("ingredient", "ingredientname")
_MEASURES = (*labels.QUANTITY, *labels.UNIT)
_NUMBERED = re.compile(r"(step|direction|instruction|tag)s?\d+")
_NUMBERED_PART = re.compile(
    rf"(?:ingredients?(\d+)({'|'.join((*_MEASURES, 'name'))})?"
    rf"|(?:ingredient)?({'|'.join(_MEASURES)})(\d+))"
)
_UNIT = re.compile(
    r"[(\[](?!s\))(.{0,40})[)\]]"
    r"|(?:(?<=time)|(?<=energy))[ _]?(?:in[ _]?)?(hours|minutes|mins|kj|kcal)$",
    re.I,
)
_NUMBER = re.compile(r"\d[\d.,/\s'’]*")
_SPREADSHEET_NUMBER = re.compile(r"\d(?:[.,]\d+)?[eE][-+]\d\d|\d{1,9}\.0{1,2}")
_THOUSANDS = re.compile(r"[1-9]\d?\.\d{3}(?:,\d+)?")
_EMPTY = frozenset(("", "NA", "N/A", "#N/A", "NULL", "null", "NaN", "nan", "-"))


def header_score(cells: Sequence[str]) -> int:
    """How well a row does as the header: zero if it has no column of ingredients."""
    names = set(map(_column, cells))
    listed = not names.isdisjoint(labels.INGREDIENTS) or "ingredient1" in names
    return 1 + len(_KNOWN & names) if listed or "ingredients1" in names else 0


def is_long(header: Sequence[str]) -> bool:
    """Whether a header says that each row holds one ingredient."""
    names = set(map(_column, header))
    listed = next((name for name in labels.INGREDIENTS if name in names), "")
    return listed in _ONE_FOOD or (bool(listed) and not names.isdisjoint(labels.UNIT))


def _name_and_unit(cell: str) -> tuple[str, str]:
    """The parts of a column's name such as "Time (hours)" or "time_in_hours"."""
    text = unicodedata.normalize("NFKC", cell[:200])
    unit = _UNIT.search(text)
    return (text.replace(unit[0], ""), unit[1] or unit[2] or "") if unit else (text, "")


def _column(cell: str) -> str:
    """A column's name less any unit in brackets. "Step 3" is one of the "steps"."""
    name = fields.key(_name_and_unit(cell)[0])
    numbered = _NUMBERED.fullmatch(name)
    return f"{numbered[1]}s" if numbered else name


class Table:
    """Makes recipes of the rows under a header."""

    def __init__(self, place: Place, header: Sequence[str], decimal_comma: bool = False) -> None:
        if not header_score(header):
            raise FormatError(
                "The table has no column named 'ingredients'. "
                "Give it a header row such as: title,ingredients,steps"
            )
        self._place = place
        self._decimal_comma = decimal_comma
        self._columns = list(map(_column, header))
        self._units = [_name_and_unit(cell)[1] for cell in header]
        # The header's own words, which label a column's text if it ends in the notes.
        self._spelt = {
            name: plain if fields.key(plain := _name_and_unit(cell)[0]) == name else name
            for name, cell in zip(self._columns, header, strict=True)
        }
        self._numbered = {
            name: (int(found[1] or found[4]), found[2] or found[3] or "name")
            for name in self._columns
            if (found := _NUMBERED_PART.fullmatch(name))
        }
        self._listed = next((name for name in labels.INGREDIENTS if name in self._columns), "")
        self._long = is_long(header)
        self._has_steps = not set(labels.STEPS).isdisjoint(self._columns)

    def read(self, rows: Iterable[Row | Skipped], above: Sequence[str]) -> Iterator[Found]:
        """The recipes of the rows. `above` is the text of the rows over the header."""
        if title := fields.tidy(" ".join(above)[:1000]).strip(",;| "):
            self._place.remark(f"The text above the header is no recipe's: “{title[:60]}”.")
        groups: dict[object, _Group] = {}
        group: _Group | None = None
        for row in rows:
            if isinstance(row, Skipped):
                yield row
            elif cells := self._cells(row[1]):
                if not (group and self._continues(group[1][0], cells)):
                    # A table of one ingredient a row may be sorted in any way.
                    if not self._long:
                        yield from self._recipes(groups)
                    group = groups.setdefault(_identity(cells), (row[0], []))
                group[1].append(cells)
        yield from self._recipes(groups)

    def _recipes(self, groups: dict[object, _Group]) -> Iterator[Found]:
        for where, rows in groups.values():
            yield self._place.attempt(where, self._recipe, rows)
        groups.clear()

    def _cells(self, row: Sequence[str]) -> _Cells:
        """A row's filled cells by column, or nothing if it repeats the header."""
        if all(_column(cell) == name for name, cell in zip(self._columns, row, strict=False)):
            return {}
        cells: _Cells = {}
        for name, unit, cell in zip(self._columns, self._units, row, strict=False):
            if cell.strip() in _EMPTY:
                continue
            if self._decimal_comma and name not in _MEASURES and _THOUSANDS.fullmatch(cell):
                cell = cell.replace(".", "")
            if (unit or name in _MEASURES) and _SPREADSHEET_NUMBER.fullmatch(cell):
                cell = fields.amount(cell)
            if unit and _NUMBER.fullmatch(cell):
                cell = f"{cell} {unit}"
            cells[name] = f"{cells[name]}\n{cell}" if name in cells else cell
        return cells

    def _continues(self, head: _Cells, row: _Cells) -> bool:
        """Whether a row goes on with the recipe that begins at `head`."""
        ours, theirs = _identity(row), _identity(head)
        if any(own and own != other for own, other in zip(ours, theirs, strict=True)):
            return False
        if self._long:
            return True
        if not (self._listed and any(theirs)) or row.get("id") not in (None, head.get("id")):
            return False
        first, cell = head.get(self._listed, ""), row.get(self._listed, "")
        if any(ours):  # Two recipes may share a title, and even an id.
            stands_alone = "id" in row and not re.search(r"\d", cell) and len(row) <= 3
            return _is_one_food(first) and _is_one_food(cell) and not stands_alone
        has_steps = bool(fields.first(row, labels.STEPS)) or not self._has_steps
        return not (has_steps and records.is_list(cell))

    def _recipe(self, rows: list[_Cells]) -> Draft:
        record: dict[str, Any]
        if self._long or len(rows) > 1:
            record = self._joined(fields.bounded(rows))
        else:
            record = dict(rows[0])
            if cell := record.get(self._listed):
                record[self._listed] = _plan_to_eat(cell)
        if self._numbered:
            parts: dict[int, _Cells] = defaultdict(dict)
            for name, (number, part) in self._numbered.items():
                if name in record:
                    parts[number][part] = record.pop(name)
            listed = records.ingredient_lines(record.pop(self._listed, None))
            record["ingredients"] = [*listed, *(_entry(parts[number]) for number in sorted(parts))]
        return records.read({self._spelt.get(name, name): value for name, value in record.items()})

    def _joined(self, rows: list[_Cells]) -> dict[str, Any]:
        """One record for the rows of a recipe, each of which holds an ingredient."""
        entries: list[object] = []
        cells: dict[str, dict[str, None]] = defaultdict(dict)
        # A note is the recipe's if it stands in the first row alone, or is the same in all.
        notes = [fields.first(row, labels.REMARK[:2]) for row in rows]
        own = (*_MEASURES, *(labels.REMARK[:2] if set(notes[1:]) - {notes[0], None} else ()))
        group = None
        for row in rows:
            if food := row.pop(self._listed, ""):
                named = next((row.pop(name) for name in labels.GROUP if name in row), group)
                entries += [fields.heading(named)] if named != group else []
                group = named
                part = {name: row.pop(name) for name in own if name in row}
                is_list = not part and records.is_list(food)
                entries += (
                    records.ingredient_lines(food) if is_list else [_entry(part | {"name": food})]
                )
            for name, cell in row.items():
                cells[name][cell] = None
        record = {name: "\n".join(values) for name, values in cells.items()}
        once = {name: rows[0][name] for name in (*labels.TITLE, *labels.ID) if name in rows[0]}
        return record | once | {"ingredients": entries}


def _identity(row: _Cells) -> tuple[str, ...]:
    """What tells one recipe's rows from another's. A bare "id" may be the row's own number."""
    names = (labels.TITLE, ("recipeid", "uuid"), labels.URL[:2])
    return tuple(fields.tidy(fields.first(row, each)).casefold() for each in names)


def _is_one_food(cell: str) -> bool:
    return not records.is_list(cell) and cell.count(",") < 2


def _entry(part: _Cells) -> object:
    """An ingredient as `records` takes it."""
    return part if len(part) > 1 and "name" in part else " ".join(part.values())


def _plan_to_eat(cell: str) -> str:
    """Plan to Eat writes a heading as an ingredient with only a note."""
    return re.sub(r"(?m)^, (.+)", r"\1:", cell)
