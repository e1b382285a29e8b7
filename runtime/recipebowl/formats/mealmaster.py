"""MealMaster: many recipes a file, with ingredients in one or two fixed columns."""

import io
import re
from collections.abc import Iterator

from recipebowl.errors import FormatError
from recipebowl.formats import details, fields, limits, sections
from recipebowl.formats.decoding import DOS_OR_WINDOWS, decode, read_lines
from recipebowl.formats.document import Draft, Found, Place

_UNITS = {
    **{"x": "", "ea": "", "sm": "small", "md": "medium", "lg": "large", "fl": "fl oz"},
    **{"t": "tsp", "ts": "tsp", "T": "tbsp", "tb": "tbsp", "c": "cup", "pt": "pint"},
    **{"qt": "quart", "ga": "gallon", "cn": "can", "pk": "package", "pn": "pinch", "dr": "drop"},
    **{"ds": "dash", "ct": "carton", "bn": "bunch", "sl": "slice", "cb": "ml"},
    **{unit: unit for unit in ("oz", "lb", "ml", "cl", "dl", "l", "mg", "cg", "dg", "g", "kg")},
}
_START = re.compile(r"\s*(?:MMMMM|-----).*meal-?master", re.I)
_END = re.compile(r"\s*(?:MMMMM|-----)[\s\x1a]*$")
_SECTION = re.compile(r"\s*(?:MMMMM|-{4})-*+([^-].{0,200}?)-{2,}$")
_FIELD = re.compile(r"\s*(title|categories|yield|servings)\s*:(.*)", re.I)
_COLUMNS = re.compile(r"([ \d./¼-¾-]{7}) ([A-Za-z ]{2}) (.+)")
_LOOSE = re.compile(r"\s*([\d¼-¾][\d./¼-¾-]*(?: \d+/\d+)?)?\s*(?:([A-Za-z]{1,2})\s+)?(.*)")
_SECOND_COLUMN = 41
# Names that the archives write ahead of their kind, as in "Oil, sesame" and "Butter, peanut".
_INVERTED = re.compile(
    r"(oil|cheese|flour|sugar|sauce|milk|butter|vinegar|chil[ei]e?s?|peppers?|beans?|juice|broth"
    r"|stock|cream|rice|nuts?|seeds?|onions?|wine|paste|powder|extract|syrup|mustard|bread"
    r"|chocolate|noodles|meal|starch|soup|mushrooms?|[a-z]+(?=, (?:ground|dried|fresh)$))"
    r", ([^\W\d_]+(?:[ -][^\W\d_]+){0,2}\.?)",
    re.I,
)
_REMARK = re.compile(
    r"\b(?:(?!dried|red\b)\w*[^e\W]ed|\w+ly|to|for|or|and|at|as|if|in|plus|cut|optional|room)\b",
    re.I,
)


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a MealMaster file. Text between them, such as mail headers, is ignored."""
    body: list[str] = []
    start = size = 0
    latest = 0
    for number, line in enumerate(read_lines(decode(place, stream, DOS_OR_WINDOWS)), 1):
        begins = _START.match(line[:200])
        if start and (begins or _END.match(line)):
            yield place.attempt(f"line {start}", _recipe, body, size)
            start = 0
        if begins:
            body, start, size, latest = [], number, 0, number
        elif number - latest > limits.EMPTY_LINES:
            raise FormatError(
                f"It is past the limit of {limits.EMPTY_LINES:,} lines without a recipe."
            )
        elif start and size <= limits.TEXT_SIZE:
            size += len(line)
            body.append(line.expandtabs().replace("\xa0", " ").rstrip())
    if start:
        yield place.attempt(f"line {start}", _recipe, body, size)
    if not latest:
        raise FormatError("No line begins a recipe, as 'MMMMM----- Recipe via Meal-Master' does.")


def _recipe(body: list[str], size: int) -> Draft:
    if size > limits.TEXT_SIZE:
        raise limits.too_large("The recipe", limits.TEXT_SIZE)
    header: dict[str, str] = {}
    lines: list[str] = []
    steps: list[str] = []
    block: list[str] = []
    section = ""
    in_step = adjoins = False
    body, notes = _less_notes(body)
    for line in body:
        if not line:
            in_step = adjoins = False
        elif not (block or lines or steps) and (field := _FIELD.match(line)):
            header[field[1].lower()] = field[2]
        elif title := _SECTION.match(line):
            lines += _ingredients(block)
            block, section, in_step = [], fields.heading(title[1]), False
        elif not in_step and _is_ingredient(line, adjoins, bool(steps) and not section):
            lines.append(section)
            block.append(line)
            section, adjoins = "", True
        elif in_step:
            steps[-1] += line if line.startswith(" ") else f" {line}"
        else:
            steps += [section, line]
            section, in_step, adjoins = "", True, False
    categories = fields.split_tags(header.get("categories"))
    recipe = fields.build(
        title=header.get("title"),
        ingredients=lines + _ingredients(block),
        steps=steps,
        tags=[tag for tag in categories if tag.strip().lower() != "none"],
        notes=["\n".join(notes)],
        **details.yields(header.get("servings"), header.get("yield")),
    )
    return Draft(recipe, record=body)


def _less_notes(body: list[str]) -> tuple[list[str], list[str]]:
    """The lines outside and inside blocks such as SOURCE. Measured lines are never a note."""
    rest: list[str] = []
    notes: list[str] = []
    inside = False
    for line in body:
        if title := _SECTION.match(line):
            inside = sections.part(title[1]) == "notes"
        elif not line:
            inside = inside and notes[-1].endswith(":")
        elif inside and (cells := _columns(line)) and cells[0].strip("- "):
            inside = False
        if not inside:
            rest.append(line)
        elif line:
            notes.append(fields.heading(title[1]) if title else line.lstrip("- "))
    return rest, notes


def _columns(line: str) -> tuple[str, str, str] | None:
    """The amount, unit and text of a line that keeps to the columns."""
    found = _COLUMNS.match(line)
    code = found[2].strip() if found else ""
    unit = _UNITS.get(code, _UNITS.get(code.lower())) if code else ""
    return (found[1].strip(), unit, found[3].strip()) if found and unit is not None else None


def _cells(line: str) -> tuple[str, str, str]:
    """The same for any line, since mail and web pages shift the columns."""
    if (cells := _columns(line)) and not (cells[2][:1].isdigit() and not any(cells[:2])):
        return cells
    found = _LOOSE.match(line)
    amount, code, text = found.groups("") if found else ("", "", line)
    return amount, _UNITS.get(code, _UNITS.get(code.lower(), code)), text


def _is_ingredient(line: str, adjoins: bool, among_steps: bool) -> bool:
    if cells := _columns(line):
        return not among_steps or any(cells[:2])
    amount = _cells(line)[0]
    if amount and not amount.endswith(".") and not among_steps:
        return True
    return adjoins and len(line.strip()) < 45 and not line.endswith(".")


def _ingredients(block: list[str]) -> list[str]:
    """The lines of a block, down the first column and then down the second."""
    left, right = [], []
    for line in block:
        for edge in (_SECOND_COLUMN, _SECOND_COLUMN - 1, _SECOND_COLUMN + 1):
            if line[edge - 2 : edge].isspace() and _columns(line[edge:]):
                right.append(line[edge:])
                line = line[:edge]
                break
        left.append(line)
    merged: list[list[str]] = []
    for amount, unit, text in map(_cells, filter(str.strip, left + right)):
        if merged and text.startswith("-") and not (amount or unit):
            merged[-1][2] += f" {text.lstrip('- ')}"
        else:
            merged.append([amount, unit, text])
    return [fields.compose(amount, unit, _name(text)) for amount, unit, text in merged]


def _name(text: str) -> str:
    name, *remarks = (part.strip() for part in fields.tidy(text).split(";"))
    if (inverted := _INVERTED.fullmatch(name)) and not _REMARK.search(inverted[2]):
        name = f"{inverted[2]} {inverted[1].lower()}"
    return ", ".join(filter(None, (name, *remarks)))
