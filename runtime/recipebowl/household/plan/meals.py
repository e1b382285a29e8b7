"""What a plan holds."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Meal:
    """One day's dinner, and in `why` a few words on why it is there.

    `factor` scales the recipe to the plan's servings, with any nights of leftovers. Such a night
    has the id and title of the meal that it finishes. A recipe that has left the cookbook is not
    `found`. `warning` is set if the meal breaks one of the plan's limits, or may.
    `scaling` says the factor in a cook's words, such as "double the recipe".
    """

    date: date
    id: str
    title: str
    why: str = ""
    minutes: float | None = None
    factor: Fraction = Fraction(1)
    to_buy: tuple[str, ...] = ()
    pinned: bool = False
    leftovers: bool = False
    found: bool = True
    warning: str = ""
    scaling: str = ""


@dataclass(frozen=True, slots=True)
class Plan:
    """Dinners by date, and the foods `to_buy` for all of them.

    `notes` has what the cook should know, such as a food that no dinner uses in time. The other
    fields are the limits, as in `Advice`.
    """

    meals: tuple[Meal, ...]
    to_buy: tuple[str, ...]
    servings: float | None = None
    notes: tuple[str, ...] = ()
    restrictions: tuple[str, ...] = ()
    read_as: tuple[str, ...] = ()
    max_minutes: float | None = None
