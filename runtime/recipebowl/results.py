"""What the calls that read a bowl, find recipes or rewrite one return."""

from dataclasses import dataclass
from typing import Literal

from recipebowl.nutrients import NutrientLimit, Nutrients
from recipebowl.recipe import Recipe

ChangedPart = Literal["title", "line", "step", "notes"]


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

    `swaps` has the missing foods for which something at hand can stand in, and `could_add` the
    bowl's foods that the recipe lacks and that would suit it. `minutes` is None when not known.
    `use_soon` has the foods of the pantry that go soon and that it uses.
    """

    id: str
    title: str
    missing: tuple[str, ...]
    score: float
    uses: tuple[str, ...] = ()
    swaps: tuple[Swap, ...] = ()
    minutes: float | None = None
    could_add: tuple[str, ...] = ()
    use_soon: tuple[str, ...] = ()
    favourite: bool = False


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

    `foods` and `tags` are the bowl as understood, and `unused` its foods that no recipe on offer
    uses. `restrictions` is what was kept off the table, and `read_as` says what each was taken to
    mean. `max_minutes`, `course` and `nutrients` are the other filters. `unchecked` counts the
    recipes left out because the check could not tell what they contain, and `unclassified` those
    left out because their time, course or nutrition is not known.
    """

    ingredients: tuple[Suggestion, ...]
    recipes: tuple[RecipeMatch, ...]
    unknown: tuple[Unknown, ...]
    foods: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    restrictions: tuple[str, ...] = ()
    unchecked: int = 0
    read_as: tuple[str, ...] = ()
    max_minutes: float | None = None
    course: str | None = None
    unclassified: int = 0
    unused: tuple[str, ...] = ()
    nutrients: tuple[NutrientLimit, ...] = ()


@dataclass(frozen=True, slots=True)
class Influence:
    """How far one food of the bowl raises a suggestion's log-probability. It can be negative."""

    name: str
    score: float


@dataclass(frozen=True, slots=True)
class BowlItem:
    """One thing in what a cook typed: its `text`, and the `name` under which it is known.

    A thing to "avoid" has a restriction's label as its name. An "unknown" one has no name, and its
    likely corrections in `did_you_mean`. So has a food that was only `partly` understood.
    """

    kind: Literal["food", "tag", "avoid", "diet", "minutes", "unknown"]
    text: str
    name: str = ""
    did_you_mean: tuple[str, ...] = ()
    partly: bool = False


@dataclass(frozen=True, slots=True)
class Regrouped:
    """Separate words as the `entries` of a bowl, with `notes` on any with two readings."""

    entries: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Restrictions:
    """What is kept off the table: the `labels`, and in `read_as` a sentence on what each means."""

    labels: tuple[str, ...]
    read_as: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Dish:
    """A recipe, the cook's foods that it `uses` with their MPMI as `score`, and the rest."""

    id: str
    title: str
    missing: tuple[str, ...]
    score: float
    left_over: tuple[str, ...]
    uses: tuple[str, ...]
    swaps: tuple[Swap, ...]
    minutes: float | None = None


@dataclass(frozen=True, slots=True)
class UseUp:
    """The recipes for some `foods`, of which `best` is the largest subset that goes together.

    The other fields are as in `Advice`.
    """

    recipes: tuple[Dish, ...]
    foods: tuple[str, ...]
    best: tuple[str, ...]
    unknown: tuple[Unknown, ...]
    restrictions: tuple[str, ...]
    unchecked: int
    read_as: tuple[str, ...] = ()
    unclassified: int = 0


@dataclass(frozen=True, slots=True)
class Cookable:
    """The first recipes of the `total` within the limit. A score is the share of foods at hand.

    The other fields are as in `Advice`.
    """

    recipes: tuple[RecipeMatch, ...]
    total: int
    unchecked: int
    restrictions: tuple[str, ...]
    unknown: tuple[Unknown, ...]
    read_as: tuple[str, ...] = ()
    unclassified: int = 0


@dataclass(frozen=True, slots=True)
class Purchase:
    """Buying `foods` lets `unlocks` more recipes be cooked, of which `recipes` are the first.

    `exact` is false if the search ended before it had ruled out every better choice. The other
    fields are as in `Advice`.
    """

    foods: tuple[str, ...]
    unlocks: int
    recipes: tuple[RecipeMatch, ...]
    exact: bool
    unchecked: int
    restrictions: tuple[str, ...]
    unknown: tuple[Unknown, ...]
    read_as: tuple[str, ...] = ()
    unclassified: int = 0


@dataclass(frozen=True, slots=True)
class Similar:
    """A recipe like another. `score` is the cosine of their vectors."""

    id: str
    title: str
    score: float
    minutes: float | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """A recipe in a list. One that is not the cook's `own` is a starter recipe."""

    id: str
    title: str
    own: bool = True
    minutes: float | None = None


@dataclass(frozen=True, slots=True)
class LineStatus:
    """An ingredient line, the `foods` that it calls for, and those of them that are `missing`.

    The status is "swap" when something at hand can replace all that is missing, and `stand_in`
    names it. Equipment counts as "optional", and a line with no known food as "missing".
    """

    text: str
    status: Literal["have", "missing", "swap", "optional", "heading"]
    foods: tuple[str, ...] = ()
    stand_in: str = ""
    missing: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Change:
    """A part of the recipe as it was and as it is. One of them is empty if it is new or gone."""

    part: ChangedPart
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Adaptation:
    """A rewritten recipe, and how well its foods go together before and after.

    `notes` holds what the cook should know about each change. `restrictions` is what the recipe
    was fitted to, as it was understood. `nutrition_change` is an estimate of what a serving gains
    or loses, or the whole recipe if it has no servings. It is None if that cannot be told.
    """

    recipe: Recipe
    changes: tuple[Change, ...]
    mpmi_before: float
    mpmi_after: float
    notes: tuple[str, ...]
    restrictions: tuple[str, ...] = ()
    read_as: tuple[str, ...] = ()
    nutrition_change: Nutrients | None = None
