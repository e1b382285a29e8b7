"""Checks on arguments that calls in several packages share."""

import os
from numbers import Integral
from pathlib import Path

from recipebowl.errors import InputError

MAX_RESULTS = 10_000
_BEYOND_ANY_COUNT = 1 << 40


def whole_number(value: object, name: str, least: int = 1, most: int | None = MAX_RESULTS) -> int:
    """A count, checked: by default, of results. With no `most`, it still fits a machine word."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return min(int(value), _BEYOND_ANY_COUNT)
    span = f"from {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"`{name}` is {value!r}. Give a whole number {span}.")


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path with "~" expanded. A name that only begins with "~" stays as it is."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{path!r} is not a path. Give a file's name.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for such a name
