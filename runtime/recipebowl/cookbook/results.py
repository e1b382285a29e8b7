"""What the cookbook's methods return."""

from dataclasses import dataclass
from os import PathLike

from recipebowl.errors import FormatError
from recipebowl.formats import Remark, Skipped
from recipebowl.recipe import Recipe

Source = str | PathLike[str] | Recipe
"""A file, folder, archive, URL or recipe to add."""


@dataclass(frozen=True, slots=True)
class AddReport:
    """What became of every recipe. One identical to a stored recipe counts as `unchanged`."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: tuple[Skipped, ...] = ()
    remarks: tuple[Remark, ...] = ()
    """What else to know: text that went to a recipe's notes, and that photos were left out."""


class NoRecipesError(FormatError):
    """The sources held no usable recipe. `skipped` has the reason for each that was refused."""

    def __init__(self, skipped: tuple[Skipped, ...] = ()) -> None:
        why = "Name recipe files, or a folder or archive of them."
        if skipped:
            why = f"{skipped[0].source}: {skipped[0].reason}"
        super().__init__(f"No recipes were found. {why}")
        self.skipped = skipped


@dataclass(frozen=True, slots=True)
class Unrecognised:
    """A name that is no known food, and how many recipes call for it."""

    name: str
    count: int
