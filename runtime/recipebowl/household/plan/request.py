"""What a plan is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from recipebowl.arguments import Texts, as_number, entries
from recipebowl.errors import InputError
from recipebowl.household.profile import MAX_SERVINGS
from recipebowl.index.filters import checked_minutes
from recipebowl.nutrition.limits import Ranges, checked_limits


@dataclass(frozen=True)
class Request:
    """A plan's arguments as plain values, so that the stored plan can keep them."""

    servings: float | None = None
    max_minutes: float | None = None
    use_first: Sequence[str] = ()
    avoid: Sequence[str] = ()
    diet: Sequence[str] = ()
    course: str | None = None
    nutrients: Ranges | None = None


def checked_request(
    servings: float | None,
    max_minutes: float | None,
    use_first: Texts | None,
    avoid: Texts | None,
    diet: Texts | None,
    course: str | None,
    nutrients: Ranges | None,
) -> Request:
    """A call's arguments. Its names are understood later, by a `Situation`."""
    lists = (entries(use_first, "use_first"), entries(avoid, "avoid"), entries(diet, "diet"))
    ranges = {each.nutrient: (each.least, each.most) for each in checked_limits(nutrients)}
    minutes = checked_minutes(max_minutes)
    return Request(_checked_servings(servings), minutes, *lists, course, ranges)


def _checked_servings(value: object) -> float | None:
    if value is None:
        return None
    count = as_number(value)
    if 1 <= count <= MAX_SERVINGS:
        return int(count) if count.is_integer() else count
    message = f"`servings` is {value!r}. Give a number from 1 to {MAX_SERVINGS}."
    raise InputError(message, "servings")
