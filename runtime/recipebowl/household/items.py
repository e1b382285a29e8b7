"""What a shopping list holds."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Item:
    """One thing to buy. `amounts` has several when their units do not convert.

    `text` is all of it as a line, such as "2 carrots + 150 g carrots". `warning` is set if the
    household avoids the food, or if the check cannot tell.
    """

    name: str
    amounts: tuple[str, ...]
    aisle: str
    text: str
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Planned:
    """A recipe on the list. One that has left the cookbook is not `found`, and adds nothing."""

    id: str
    title: str
    factor: Fraction
    found: bool
