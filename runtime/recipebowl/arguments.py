"""Checks on arguments that calls in several packages share."""

import math
import os
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path

from recipebowl.errors import InputError

Texts = str | Iterable[str]

MAX_RESULTS = 10_000
MAX_ENTRIES = 500
MAX_ENTRY_LENGTH = 2000
_BEYOND_ANY_COUNT = 1 << 40


def whole_number(value: object, name: str, least: int = 1, most: int | None = MAX_RESULTS) -> int:
    """A count, checked: by default, of results. With no `most`, it still fits a machine word."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return min(int(value), _BEYOND_ANY_COUNT)
    span = f"from {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"`{name}` is {value!r}. Give a whole number {span}.", name)


def one_or_many(given: Texts) -> Iterable[str]:
    """Several values as they are, or one in a list. A text is one value, and none is checked."""
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def entries(given: Texts | None, what: str) -> list[str]:
    """The lines of one text or of several, without blank ones, within the limits."""
    lines: list[str] = []
    if given is None:
        return lines
    for text in one_or_many(given):
        if not isinstance(text, str):
            raise InputError(f"`{what}` takes text, not {type(text).__name__}. Pass names.", what)
        lines += filter(None, map(str.strip, text.splitlines()))
        if len(lines) > MAX_ENTRIES:
            raise InputError(f"`{what}` has too many entries. Give at most {MAX_ENTRIES}.", what)
    if lines and max(map(len, lines)) > MAX_ENTRY_LENGTH:
        message = f"An entry of `{what}` is over {MAX_ENTRY_LENGTH} characters. Shorten it."
        raise InputError(message, what)
    return lines


def as_number(value: object) -> float:
    """A real number as a float. Anything else is NaN, which is within no range."""
    with suppress(OverflowError):
        if isinstance(value, Real) and not isinstance(value, bool):
            return float(value)
    return math.nan


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path with "~" expanded. A name that only begins with "~" stays as it is."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{path!r} is not a path. Give a file's name.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for such a name
