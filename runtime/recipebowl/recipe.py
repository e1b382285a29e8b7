"""The one recipe type that every reader yields and every feature takes."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    """A recipe as written.

    `ingredients` holds one string a line; a heading is a line that ends in a colon. `source`
    says where the recipe was read from, and `origin` who wrote it. `makes` is a yield that is
    not a count of servings, such as "24 cookies". `nutrition` is what the source states, as text.
    """

    title: str = ""
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    id: str = ""
    source: str = ""
    url: str = ""
    origin: str = ""
    notes: str = ""
    minutes: float | None = None
    servings: float | None = None
    calories: float | None = None
    # Bundles store the fields by position, so a new one goes at the end and has a default.
    prep_minutes: float | None = None
    cook_minutes: float | None = None
    makes: str = ""
    rating: float | None = None
    favourite: bool = False
    nutrition: str = ""

    def numbered_steps(self) -> Iterator[tuple[str, str]]:
        """Each step after its label, such as "2. ". A heading has none."""
        number = 0
        for step in self.steps:
            number += (counts := not step.endswith(":"))
            yield f"{number}. " if counts else "", step
