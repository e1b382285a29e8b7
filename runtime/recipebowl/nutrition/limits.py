"""Reading the limits that a search sets on what a serving holds."""

from collections.abc import Iterable, Mapping, Sequence

from recipebowl.arguments import as_number
from recipebowl.errors import InputError
from recipebowl.foods.tags import TagTable
from recipebowl.nutrients import NutrientLimit, Nutrients

Ranges = Mapping[str, Sequence[float | None]]
"""For some fields of `Nutrients`, the least and the most in a serving. None leaves an end open."""

_EXAMPLE = 'such as {"kcal": (None, 500), "protein": (25, None)}'


def checked_limits(ranges: object) -> tuple[NutrientLimit, ...]:
    """The argument `nutrients`."""
    if ranges is None:
        return ()
    if not isinstance(ranges, Mapping):
        raise InputError(f"`nutrients` is {ranges!r}. Give a mapping, {_EXAMPLE}.", "nutrients")
    limits = (_limit(name, ends) for name, ends in ranges.items())
    return tuple(limit for limit in limits if (limit.least, limit.most) != (None, None))


def _limit(name: object, ends: object) -> NutrientLimit:
    if not isinstance(name, str) or name not in Nutrients.names():
        names = ", ".join(Nutrients.names())
        raise InputError(f"{name!r} is not a nutrient. Use one of: {names}.", "nutrients")
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        message = f"The limit on {name} is {ends!r}. Give its least and its most, {_EXAMPLE}."
        raise InputError(message, "nutrients")
    least, most = (_end(name, end) for end in ends)
    if least is not None and most is not None and least > most:
        raise InputError(f"The least {name}, {least:g}, is above the most, {most:g}.", "nutrients")
    return NutrientLimit(name, least, most)


def _end(name: str, value: object) -> float | None:
    if value is None:
        return None
    if 0 <= (number := as_number(value)) < 1e9:
        return number
    raise InputError(f"A limit on {name} is {value!r}. Give a number, 0 or more.", "nutrients")


def tag_limits(tags: TagTable, chosen: Sequence[int]) -> Iterable[NutrientLimit]:
    """The limits that tags such as "high protein" stand for."""
    if not chosen:
        return
    from recipebowl.foods.weights import weighing_lists

    rules = weighing_lists(tags.language.code)["tags"]
    for name in (tags.names[tag] for tag in chosen):
        if name in rules:
            nutrient, _, end, number = rules[name].split()
            least, most = (float(number), None) if end == "least" else (None, float(number))
            yield NutrientLimit(nutrient, least, most, name)
