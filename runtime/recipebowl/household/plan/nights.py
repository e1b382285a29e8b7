"""The nights of a plan."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal, NamedTuple

REMEMBERED_DAYS = 28
"""How long a plan keeps away from a meal that was eaten."""
LEFTOVERS_KEEP = 3
"""Days. FoodKeeper gives a cooked dish three or four."""


class Night(NamedTuple):
    """What is stored for a day. A night of leftovers has no recipe of its own."""

    id: str
    title: str
    kind: Literal["", "pinned", "leftovers"] = ""


Nights = dict[date, Night]
LEFTOVERS = Night("", "", "leftovers")


def cooked_for(nights: Mapping[date, Night], day: date) -> date | None:
    """The day whose meal is finished on `day`: the last one cooked, if it still keeps."""
    before = (day - timedelta(back) for back in range(1, LEFTOVERS_KEEP + 1))
    return next((each for each in before if nights.get(each, LEFTOVERS) != LEFTOVERS), None)
