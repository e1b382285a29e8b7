"""JSON and JSON Lines: stream the records, and hand each to the reader of its shape."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import (
    fields,
    korean,
    labels,
    limits,
    mealie,
    paprika,
    records,
    schema_org,
    tandoor,
)
from recipebowl.formats.decoding import decode, read_lines
from recipebowl.formats.document import Draft, Found, Place
from recipebowl.formats.native import FIELDS, from_json
from recipebowl.recipe import Recipe

_DECODER = json.JSONDecoder(strict=False)
_ONE_A_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{[^\n]*\}[ \r]*\n\s*\{")
_SPREAD_OUT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\[\s*\{|\{\r?\n)")
_BETWEEN = re.compile(r"(?:[\s,\ufeff\x1a]+|(?://|```).*(?:\n|\Z))*+")
_NEXT_OBJECT = re.compile(r"[,\n]\s{0,200}(?=\{)")
_WRAPPERS = ("recipes", "items", "results", "data", "recipe")
_RECIPE_KEYS = {*labels.INGREDIENTS, "steps"}


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a JSON or JSON Lines file, whichever its name claims."""
    head = stream.peek()
    named_lines = place.name.lower().endswith((".jsonl", ".ndjson"))
    if (named_lines and not _SPREAD_OUT.match(head)) or _ONE_A_LINE.match(head):
        # JSON Lines is Unicode by definition, so a damaged byte costs only its own line.
        return _read_lines(place, decode(place, stream, code_pages=()))
    return _read_values(place, decode(place, stream))


def _read_lines(place: Place, text: io.TextIOWrapper) -> Iterator[Found]:
    for number, line in enumerate(read_lines(text, limits.PAGE_SIZE), 1):
        if len(line) > limits.PAGE_SIZE:
            yield place.skip(f"line {number}", limits.too_large("The line", limits.PAGE_SIZE))
            continue
        try:
            record, end = _DECODER.raw_decode(line)  # quicker than `decode`, for the usual line
            if line[end:].strip():
                record = _DECODER.decode(line)
        except (ValueError, RecursionError):
            line = line.strip("\ufeff\x1a, \t\n")
            if not line or line.startswith(("#", "//", "```")):
                continue
            try:
                record = _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield place.skip(f"line {number}", _invalid(error))
                continue
        if recipe := _native(place, record):
            if recipe.id.isdecimal():
                yield Draft(replace(recipe, id=""), local_id=recipe.id)
            else:
                yield recipe
            continue
        for found in recipes_in(place, f"line {number}", record):
            yield _with_exact_id(found, record)


def _with_exact_id(found: Found, record: Any) -> Found:
    """In JSON Lines, any id but a bare number is kept."""
    own = record.get("id") if isinstance(record, dict) else None
    if isinstance(found, Draft) and own and found.local_id == own and not own.isdecimal():
        return replace(found, recipe=replace(found.recipe, id=own), local_id="")
    return found


def _native(place: Place, record: Any) -> Recipe | None:
    """The recipe, if the record is exactly in our own shape."""
    if type(record) is not dict or not record.keys() <= FIELDS.keys():
        return None
    if "id" not in record and ("nutrition" in record or "makes" in record):
        return None  # Not an export of ours, so these may hold calories, servings or any text.
    try:
        return fields.with_ingredients(from_json({"source": place.source, **record}))
    except FormatError:
        return None


def _read_values(place: Place, text: io.TextIOWrapper) -> Iterator[Found]:
    values = _Values(text)
    for number, value in enumerate(values, 1):
        where = f"record {number}" if values.in_list or number > 1 else ""
        if isinstance(value, FormatError):
            yield place.skip(where, value)
        elif (recipe := _native(place, value)) and (":" in recipe.id or not recipe.id):
            yield recipe
        else:
            yield from recipes_in(place, where, value)


def recipes_in(place: Place, where: str, value: Any, depth: int = 0) -> Iterator[Found]:
    """The recipes in one JSON value, which may wrap a list of them."""
    if isinstance(value, list) and value and depth < 3:
        for number, item in enumerate(value, 1):
            yield from recipes_in(place, f"{where} item {number}".strip(), item, depth + 1)
        return
    if not isinstance(value, dict):
        yield place.skip(where, "A recipe must be a JSON object with a list of ingredients.")
        return
    record = fields.by_key(value)
    if "recipesingredients" in record and "recipes" in record:
        yield from mealie.read_backup(place, record)
    elif korean.matches(record):
        yield place.attempt(where, korean.read, value)
    elif mealie.matches(record):
        yield place.attempt(where, mealie.read, value)
    elif schema_org.matches(value):
        yield from _schema_org_recipes(place, where, value)
    elif tandoor.matches(record):
        yield place.attempt(where, tandoor.read, value)
    elif "uid" in record and "directions" in record:
        yield place.attempt(where, paprika.read, value)
    elif depth < 3 and (inner := _wrapped(record, value)):
        yield from recipes_in(place, where, inner, depth + 1)
    else:
        yield place.attempt(where, records.read, value)


def _schema_org_recipes(place: Place, where: str, value: dict[str, Any]) -> Iterator[Found]:
    nodes = schema_org.find_recipes(value)
    for node in nodes:
        yield place.attempt(where, schema_org.read, node)
    if not nodes and not where:
        yield place.skip(where, "Its schema.org data holds no Recipe.")
    elif not nodes:
        yield place.skip(where, "This schema.org item is not a Recipe.")


def _wrapped(record: dict[str, Any], value: dict[str, Any]) -> object:
    """What {"recipes": [...]} or {"some id": {...}, ...} wraps."""
    if not _RECIPE_KEYS.isdisjoint(record):
        return None
    inner = fields.first(record, _WRAPPERS)
    if _is_recipe(inner):  # What stands beside a single recipe is about it.
        return {name: item for name, item in value.items() if item is not inner} | inner
    if isinstance(inner, list | dict):
        return inner
    if not any(map(_is_recipe, value.values())):
        return None
    return [_titled(name, item) for name, item in value.items()]


def _titled(name: str, item: Any) -> Any:
    """A recipe with no title takes the name that it is filed under, unless that is an id."""
    if not _is_recipe(item) or fields.first(fields.by_key(item), labels.TITLE):
        return item
    is_id = " " not in name and re.search(r"\d", name)
    return item if is_id else {**item, "title": name}


def _is_recipe(value: object) -> bool:
    return isinstance(value, dict) and not _RECIPE_KEYS.isdisjoint(fields.by_key(value))


def _invalid(error: Exception) -> FormatError:
    if isinstance(error, json.JSONDecodeError):
        near = error.doc[max(0, error.pos - 20) : error.pos + 20]
        return FormatError(f"It is not valid JSON ({error.msg}) near {near!r}. Correct it.")
    return FormatError("It is not valid JSON: it nests too deeply or has an endless number.")


class _Values:
    """The items of a top-level list, or else the top-level values, a few held at a time.

    A broken value comes as a FormatError, and reading goes on at the next recipe.
    """

    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self.in_list = False

    def __iter__(self) -> Iterator[Any]:
        if not self._next_character():
            raise FormatError("The file is empty.")
        self.in_list = self._next_character() == "["
        self._at += self.in_list
        while character := self._next_character():
            if self.in_list and character == "]":
                self.in_list = False
                self._at += 1
                continue
            try:
                yield self._decode()
            except (ValueError, RecursionError) as error:
                yield _invalid(error)
                if (recipe := self._next_recipe()) is None:
                    return
                yield recipe
        if self.in_list:
            yield FormatError("The list is cut short here. Copy or download the file again.")

    def _grow(self) -> bool:
        held = self._buffer[self._at :]
        if len(held) > limits.JSON_SIZE:
            raise limits.too_large("One JSON value", limits.JSON_SIZE)
        more = self._text.read(min(max(len(held), limits.MB), limits.JSON_SIZE + 1 - len(held)))
        self._buffer, self._at = held + more, 0
        if self._buffer.count("{") + self._buffer.count("[") > limits.JSON_CONTAINERS:
            raise FormatError(
                f"One JSON value is past the limit of {limits.JSON_CONTAINERS:,} lists and objects."
            )
        return bool(more)

    def _next_character(self) -> str:
        while True:
            if gap := _BETWEEN.match(self._buffer, self._at):
                self._at = gap.end()
            if self._at < len(self._buffer) or not self._grow():
                return self._buffer[self._at : self._at + 1]

    def _decode(self) -> Any:
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
                if not (cut and self._grow()):
                    raise
            else:
                return value

    def _next_recipe(self) -> Any:
        """The next whole recipe after a broken one, or None at the end of the file."""
        for _ in range(limits.SKIPS_IN_A_ROW):
            while not (start := _NEXT_OBJECT.search(self._buffer, self._at)):
                self._at = max(self._at, len(self._buffer) - 256)
                if not self._grow():
                    return None
            self._at = start.end()
            try:
                value = self._decode()
            except (ValueError, RecursionError):
                continue
            # A Tandoor step also has ingredients, but is only a part of the broken recipe.
            if _is_recipe(value) and "instruction" not in value:
                return value
        raise FormatError("The rest of the file is not valid JSON. Export it again.")
