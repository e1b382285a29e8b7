"""What a recommendation holds."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Suggestion:
    """An ingredient to add. `score` is its strength beside the best suggestion, which has 1."""

    name: str
    score: float


@dataclass(frozen=True, slots=True)
class Swap:
    """A food at hand to `use` in place of a `missing` one."""

    missing: str
    use: str


@dataclass(frozen=True, slots=True)
class RecipeMatch:
    """A recipe to cook: the bowl's foods that it `uses`, and the foods still `missing`.

    `swaps` has the missing foods for which something at hand can stand in.
    """

    id: str
    title: str
    missing: tuple[str, ...]
    score: float
    uses: tuple[str, ...] = ()
    swaps: tuple[Swap, ...] = ()


@dataclass(frozen=True, slots=True)
class Unknown:
    """Something typed that was not understood, or only in part: then `used_as` is what counted."""

    text: str
    did_you_mean: tuple[str, ...]
    kind: Literal["food", "tag"] = "food"
    used_as: tuple[str, ...] = ()

    def __str__(self) -> str:
        said = f"Unknown {self.kind} {self.text!r}."
        if self.used_as:
            said = f"Only part of {self.text!r} is known; it counts as {', '.join(self.used_as)}."
        offer = f" Did you mean {' or '.join(self.did_you_mean)}?" if self.did_you_mean else ""
        return said + offer


@dataclass(frozen=True, slots=True)
class Advice:
    """The answer for one bowl.

    `foods` and `tags` are the bowl as understood, and `restrictions` what was kept off the table.
    `unchecked` counts the recipes left out because the check could not tell what they contain.
    """

    ingredients: tuple[Suggestion, ...]
    recipes: tuple[RecipeMatch, ...]
    unknown: tuple[Unknown, ...]
    foods: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    restrictions: tuple[str, ...] = ()
    unchecked: int = 0


@dataclass(frozen=True, slots=True)
class Influence:
    """How far one food of the bowl raises a suggestion's log-probability. It can be negative."""

    name: str
    score: float
