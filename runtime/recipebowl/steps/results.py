"""What `RecipeBowl.method` returns."""

from dataclasses import dataclass
from typing import Literal

from recipebowl.recipe import Recipe

Use = Literal["all", "some", "rest", "again"]


@dataclass(frozen=True, slots=True)
class StepIngredient:
    """An ingredient `line` that a step uses: "all" of it, "some", the "rest", or "again".

    `amount` is how much some or the rest is, where the steps tell. A line that comes up "again"
    was first used in the step numbered `since`. `str()` says all of this in a cook's words.
    """

    line: str
    use: Use = "all"
    amount: str = ""
    since: int | None = None

    def __str__(self) -> str:
        if self.use == "again":
            return f"{self.line} (see step {self.since})"
        if self.use == "rest":
            return f"the rest{self.amount and f' ({self.amount})'} of the {self.line}"
        return f"{self.amount or 'some'} of the {self.line}" if self.use == "some" else self.line


@dataclass(frozen=True, slots=True)
class StepTimer:
    """A time that a step gives. For a range, `seconds` is when to look first, and `most` its end.

    `label` is what is being done, such as "simmer" or "fry, each side".
    """

    label: str
    seconds: int
    most: int


@dataclass(frozen=True, slots=True)
class Step:
    """One step, numbered from 1, under the `heading` of its part of the recipe if there is one."""

    number: int
    text: str
    ingredients: tuple[StepIngredient, ...] = ()
    timers: tuple[StepTimer, ...] = ()
    heading: str = ""


@dataclass(frozen=True, slots=True)
class Method:
    """The `recipe` as scaled, its `steps`, and the lines that are `unnamed` by any of them."""

    recipe: Recipe
    steps: tuple[Step, ...]
    unnamed: tuple[str, ...] = ()
