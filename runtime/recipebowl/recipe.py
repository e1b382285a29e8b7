"""The one recipe type that every reader yields and every feature takes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    """A recipe as written.

    `ingredients` holds one string a line; a heading is a line that ends in a colon. `source`
    says where the recipe was read from, and `origin` who wrote it.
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
