"""Checks on arguments that calls in several packages share."""

from numbers import Integral

from recipebowl.errors import InputError

MAX_RESULTS = 10_000
_BEYOND_ANY_COUNT = 1 << 40


def whole_number(value: object, name: str, least: int = 1, most: int | None = MAX_RESULTS) -> int:
    """A count, checked: by default, of results. With no `most`, it still fits a machine word."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return min(int(value), _BEYOND_ANY_COUNT)
    span = f"from {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"`{name}` is {value!r}. Give a whole number {span}.")
