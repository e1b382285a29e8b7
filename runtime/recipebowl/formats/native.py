"""Our own JSON shape."""

from typing import Any

from recipebowl.errors import FormatError
from recipebowl.recipe import Recipe

_FIELDS = Recipe.__slots__


def to_json(recipe: Recipe) -> dict[str, Any]:
    """The recipe as a JSON object, less its empty fields."""
    pairs = ((name, getattr(recipe, name)) for name in _FIELDS)
    return {k: list(v) if isinstance(v, tuple) else v for k, v in pairs if v or v == 0}


def from_json(record: dict[str, Any]) -> Recipe:
    """The recipe that `to_json` wrote."""
    if not isinstance(record, dict):
        raise FormatError("a recipe must be a JSON object")
    return Recipe(
        **{k: tuple(v) if isinstance(v, list) else v for k, v in record.items() if k in _FIELDS}
    )
