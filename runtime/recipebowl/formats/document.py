"""What a reader is given, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from recipebowl.errors import FormatError
from recipebowl.recipe import Recipe

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or record that was left out, and why."""

    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that a cook should know about a file whose recipes were read."""

    source: str
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    """An ingredient that is another recipe: one given `inline`, or the first of `targets` found.

    A `casual` link is a hyperlink within a line, which may just as well lead to a shop.
    """

    name: str
    amount: str = ""
    targets: tuple[str, ...] = ()
    inline: "Draft | None" = None
    casual: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    """A recipe that still needs its id, its source or the recipes that it uses.

    `local_id` is unique only within the file. `links` maps an ingredient line to the recipes that
    it stands for, and `names` are the targets by which other recipes may link to this one.
    A draft with a `part` is one row of a recipe that lies in several files, and that is its place.

    `record` is all that the recipe was read from, as lists, mappings and text, so that what the
    reader left out can be found. It is `freeform` if people, and not an app, named its fields.
    """

    recipe: Recipe
    local_id: str = ""
    links: Mapping[str, tuple[Link, ...]] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    part: float | None = None
    record: object = None
    freeform: bool = False


Found = Recipe | Draft | Skipped


class NotARecipeError(FormatError):
    """A file is plainly no recipe. That is reported only if the user named the file."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a file is, for three audiences.

    `label` is the path as the user gave it, for messages. `source` begins at the file's name, and
    is kept in recipes. `identity` is absolute, and leaves this package only as a hash. `media_type`
    and `charset` are what a server declares, and `remarks` gathers what to say about the file.
    """

    label: str
    source: str
    identity: str
    name: str
    url: str = ""
    media_type: str = ""
    charset: str = ""
    archive: str = ""
    remarks: list[str] = field(default_factory=list, compare=False)

    @property
    def file(self) -> str:
        """The label of the file on disk, which may be an archive around this one."""
        return self.archive or self.label

    def remark(self, text: str) -> None:
        """Tell the cook something about this file."""
        self.remarks.append(text)

    def member(self, path: str) -> "Place":
        """The place of a file inside this archive."""
        outer = (self.label, self.source, self.identity)
        label, source, identity = (f"{part}/{path}" for part in outer)
        return Place(label, source, identity, path.rpartition("/")[2], archive=self.file)

    def skip(self, where: str, reason: object) -> Skipped:
        """The report of one record, or with no `where`, of the file."""
        label = f"{self.label}, {where}" if where else self.label
        return Skipped(printable(label), printable(str(reason)))

    def attempt(
        self, where: str, build: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result | Skipped:
        """What `build` makes of one record, or the reason why it could not."""
        try:
            return build(*arguments)
        except FormatError as error:
            return self.skip(where, error)
        except RecursionError:
            return self.skip(where, "The record is nested too deeply to be a recipe.")


def printable(text: str) -> str:
    """The text with control characters and lone surrogates replaced."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)
