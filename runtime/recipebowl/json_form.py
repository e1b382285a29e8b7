"""Results, errors and requests as JSON, the same from `rb --json` and from the servers."""

import json
from dataclasses import fields, is_dataclass
from datetime import date
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from recipebowl.errors import InputError


def to_json(result: object) -> str:
    """A result on one line, with the fields that it has in Python. Fractions are "3/2".

    An error gives its message as `error`, its class as `kind`, and its own fields.
    """
    return json.dumps(result, default=_plain)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _plain(value: object) -> object:
    if is_dataclass(kind := type(value)):
        return {name: getattr(value, name) for name in _field_names(kind)}
    if isinstance(value, Exception):
        return {"error": str(value), "kind": kind.__name__, **vars(value)}
    if isinstance(value, Fraction | date | Path):
        return str(value)
    raise TypeError(f"{kind.__name__} has no JSON form")


def read_request(text: bytes) -> object:
    """Parse JSON. A field that is given twice is refused, since the one lost may be `avoid`."""
    try:
        return json.loads(text, object_pairs_hook=_once_each)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This cannot be read as JSON: {error}") from error


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a field is given twice. Put its values in one list.")
    return found
