"""Our own JSON shape, and the checks that every recipe passes."""

import sys
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from recipebowl.errors import FormatError, InputError
from recipebowl.formats import limits
from recipebowl.recipe import Recipe

NUMBERS = ("minutes", "servings", "calories", "prep_minutes", "cook_minutes", "rating")
FLAGS = ("favourite",)
FIELDS: dict[str, type] = {
    **dict.fromkeys(("id", "title"), str),
    **dict.fromkeys(("ingredients", "steps", "tags"), list),
    **dict.fromkeys(("url", "origin", "source", "notes", "makes", "nutrition"), str),
    **dict.fromkeys(NUMBERS, float),
    **dict.fromkeys(FLAGS, bool),
}

_values = attrgetter(*FIELDS)
_LONG_TEXTS = ("steps", "notes", "nutrition")


def to_json(recipe: Recipe) -> dict[str, Any]:
    """The recipe as a JSON object, less its empty fields."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in zip(FIELDS, _values(recipe), strict=True)
        if value or (value is not None and value is not False and name in NUMBERS)
    }


def from_json(record: Mapping[str, Any]) -> Recipe:
    """The recipe that `to_json` wrote, exactly. Null values and unknown keys are ignored.

    Raises FormatError for a wrong type, NaN, a broken character or a recipe past the limits.
    """
    if not isinstance(record, (dict, Mapping)):
        raise FormatError(f"A recipe must be a JSON object, not {type(record).__name__}.")
    fields: dict[str, Any] = {}
    size = 0
    for name, value in record.items():
        kind = FIELDS.get(name)
        if value is None or kind is None:
            continue
        if kind is list:
            text = _joined(name, value)
            fields[name] = tuple(value)
        elif kind is not str:
            fields[name] = _flag(name, value) if kind is bool else _number(name, value)
            continue
        elif isinstance(value, str):
            text = fields[name] = value
        else:
            raise FormatError(f"'{name}' must be text, not {type(value).__name__}.")
        size += len(text)
        if not text.isascii():
            _check_unicode(name, text)
        if len(text) > limits.LINE_CHARACTERS and name not in _LONG_TEXTS:
            _check_lengths(name, value if kind is list else [value])
    if size > limits.RECIPE_CHARACTERS:
        raise FormatError(
            f"The recipe is past the limit of {limits.RECIPE_CHARACTERS:,} characters. Shorten it."
        )
    return Recipe(**fields)


def validated(recipe: Recipe, what: str = "The recipe") -> Recipe:
    """A recipe that an app built, held to the same checks as one read from a file."""
    try:
        return from_json(to_json(recipe))
    except FormatError as error:
        raise InputError(f"{what} cannot be used: {error}") from None


def _number(name: str, value: object) -> float:
    if type(value) is bool or not isinstance(value, (int, float)):
        raise FormatError(f"'{name}' must be a number, not {type(value).__name__}.")
    if not -sys.float_info.max <= value <= sys.float_info.max:
        raise FormatError(f"'{name}' must be a finite number.")
    return value


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise FormatError(f"'{name}' must be true or false, not {type(value).__name__}.")
    return value


def _joined(name: str, value: object) -> str:
    if not isinstance(value, (list, tuple)):
        raise FormatError(f"'{name}' must be a list of texts, not {type(value).__name__}.")
    if len(value) > limits.RECIPE_LINES:
        raise FormatError(
            f"The recipe is past the limit of {limits.RECIPE_LINES:,} {name}. Split it."
        )
    try:
        return "".join(value)
    except TypeError:
        raise FormatError(f"'{name}' must hold only text. Put each entry in quotes.") from None


def _check_unicode(name: str, text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        before = text[max(0, error.start - 20) : error.start]
        raise FormatError(
            f"'{name}' has a broken character after {before!r}. Retype it and save as UTF-8."
        ) from None


def _check_lengths(name: str, lines: list[str]) -> None:
    if max(map(len, lines)) > limits.LINE_CHARACTERS:
        raise FormatError(
            f"A line of '{name}' is past the limit of {limits.LINE_CHARACTERS:,} characters. "
            "Shorten it."
        )
