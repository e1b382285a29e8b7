"""What a parsed line holds. Importing these loads neither the tagger nor the food table."""

from dataclasses import dataclass
from fractions import Fraction

from recipebowl.lines.quantity import Quantity
from recipebowl.text.spans import Place

Factor = Fraction | int | float | str
"""What to multiply a recipe by: a number, or text such as "1 1/2"."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number or range with its unit, and the place of each in the line.

    Its `role` is one of:

    - "main": how much the line calls for;
    - "plus" or "minus": added to or taken from the amount before ("1 cup plus 2 tbsp", "1lb 2oz");
    - "equivalent": the same in other units ("100g/3½oz");
    - "pack": the weight or volume of each thing counted ("2 (400 g) cans");
    - "size": a length, or a further part of a pack's size;
    - "alternative": how much of something else would do ("or 1 tsp dried");
    - "other": any other amount of food ("beaten with 2 tbsp milk").

    `part_at` is the place of a fraction that follows the unit, as in "1컵 반" and "a cup and a
    half". `quantity` includes it, so whoever writes a new quantity takes it out of the line.
    """

    role: str
    quantity: Fraction | None
    upper: Fraction | None
    unit: str | None
    quantity_at: Place | None
    upper_at: Place | None
    unit_at: Place | None
    part_at: Place | None = None

    @property
    def places(self) -> list[Place]:
        """Where its numbers and its unit are."""
        return [p for p in (self.quantity_at, self.upper_at, self.unit_at, self.part_at) if p]

    @property
    def scales(self) -> bool:
        """Whether this number grows with the recipe."""
        return self.quantity is not None and self.role not in ("pack", "size")


@dataclass(frozen=True, slots=True)
class ParsedLine:
    """What an ingredient line says.

    `name` and `comment` are as written. `quantity`, `upper` (the end of a range) and `unit` (a
    canonical name, or None for a plain count) are those of the main amount, and `pack` is the size
    of each thing counted. `amounts` has every amount with its place. `foods` has the table's name
    for each food called for, and `alternatives` those that the line allows instead.

    `total` is how much the line asks for, with its parts added up: 24 oz for "1 lb 8 oz". `extra`
    has the parts that do not convert to it, such as the spoons of "1 stick plus 2 tbsp".
    `equivalents` has all of it again, in the other units that the line gives.
    """

    text: str
    name: str = ""
    quantity: Fraction | None = None
    upper: Fraction | None = None
    unit: str | None = None
    pack: Amount | None = None
    amounts: tuple[Amount, ...] = ()
    foods: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    comment: str = ""
    optional: bool = False
    heading: bool = False
    total: Quantity | None = None
    extra: tuple[Quantity, ...] = ()
    equivalents: tuple[Quantity, ...] = ()

    @property
    def main(self) -> Amount | None:
        """The amount that says how much the line calls for."""
        return next((amount for amount in self.amounts if amount.role == "main"), None)
