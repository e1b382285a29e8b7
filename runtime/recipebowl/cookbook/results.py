"""What the cookbook's methods return."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Literal

from recipebowl.errors import CookbookError, FormatError
from recipebowl.formats import Remark, Skipped
from recipebowl.recipe import Recipe

Source = str | PathLike[str] | Recipe
"""A file, folder, archive, URL or recipe to add."""


ChangeKind = Literal["import", "edit", "removal"]


@dataclass(frozen=True, slots=True)
class Revised:
    """A stored recipe that arrived again with a difference.

    `changed` names the fields that the import replaced. `kept` names those that it left, because
    what is stored is newer. `beside` is the id under which the incoming recipe was added, if it
    and the cook had both changed the text.
    """

    id: str
    title: str
    changed: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    beside: str = ""

    def __str__(self) -> str:
        changed, kept = (", ".join(names).replace("_", " ") for names in (self.changed, self.kept))
        parts = (
            changed and f"updated its {changed}",
            kept and f"kept your newer {kept}",
            self.beside and f"added the file's version as [{self.beside}]",
        )
        return f"{self.title or 'Untitled'} [{self.id}]: {'; '.join(filter(None, parts))}."


@dataclass(frozen=True, slots=True)
class Undone:
    """A change that was taken back or made again: how many recipes it touched, and some titles."""

    kind: ChangeKind
    count: int
    titles: tuple[str, ...]

    def __str__(self) -> str:
        more = self.count - len(self.titles)
        titles = ", ".join(self.titles) + (f" and {more:,} more" if more else "")
        return f"the {self.kind} of {titles or 'repeated recipes'}"


@dataclass(frozen=True, slots=True)
class AddReport:
    """What became of every recipe. One identical to a stored recipe counts as `unchanged`."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: tuple[Skipped, ...] = ()
    remarks: tuple[Remark, ...] = ()
    """What else to know: text that went to a recipe's notes, and that photos were left out."""
    revised: tuple[Revised, ...] = field(default=(), compare=False)
    """Each stored recipe that was changed, or kept from being changed back."""


@dataclass(frozen=True, slots=True)
class Restored:
    """What became of a backup's recipes, and of its other data.

    `kept` names what differs from the backup and was left. `saved` is a backup of how things
    were, made when a cookbook that held anything was replaced.
    """

    recipes: AddReport
    kept: tuple[str, ...] = ()
    saved: str = ""


@dataclass(frozen=True, slots=True)
class ReadLine:
    """An ingredient line as it was understood. `unread` has any words that were not."""

    text: str
    amount: str
    foods: tuple[str, ...]
    unread: str
    optional: bool
    heading: bool

    def __str__(self) -> str:
        if self.heading:
            return "a heading"
        doubt = f"not understood: {self.unread}" if self.unread else ""
        parts = (self.amount, ", ".join(self.foods), "optional" * self.optional, doubt)
        return " · ".join(filter(None, parts)) or "no food"


@dataclass(frozen=True, slots=True)
class TypedRecipe:
    """Typed text as a recipe that is not stored yet, and how each of its lines was understood."""

    recipe: Recipe
    lines: tuple[ReadLine, ...]


class PartialExportError(CookbookError):
    """The cookbook is damaged. `exported` recipes were written, and `lost` says what was not."""

    def __init__(self, path: Path, target: Path, exported: int, lost: tuple[str, ...]) -> None:
        more = f" and {len(lost) - 20:,} more" if lost[20:] else ""
        super().__init__(
            f"{path} is damaged, and was left as it is. Recipes rescued into {target}: "
            f"{exported:,}. Could not be read: {'; '.join(lost[:20])}{more}.",
            path,
        )
        self.exported, self.lost = exported, lost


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
