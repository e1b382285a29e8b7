"""What a shopping list holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from recipebowl.lines.results import Factor
from recipebowl.recipe import Recipe

_Named = Recipe | str
Chosen = _Named | Mapping[_Named, Factor] | Iterable[_Named | tuple[_Named, Factor]]
"""Recipes or ids, each alone or with the factor to scale it by."""


@dataclass(frozen=True, slots=True)
class Item:
    """One thing to buy. `amounts` has several only when they cannot be added up.

    `text` is all of it as a line, such as "about 5 carrots". `warning` is set if the household
    avoids the food, or if the check cannot tell. An `own` item is in the cook's words. For a food
    to check, `at_home` is how much the pantry is said to hold.
    """

    name: str
    amounts: tuple[str, ...]
    aisle: str
    text: str
    warning: str = ""
    ticked: bool = False
    own: bool = False
    at_home: str = ""


@dataclass(frozen=True, slots=True)
class Planned:
    """A recipe on the list. One that has left the cookbook is not `found`, and adds nothing."""

    id: str
    title: str
    factor: Fraction
    found: bool
