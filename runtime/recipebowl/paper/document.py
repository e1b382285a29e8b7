"""A finished page or calendar, and saving it."""

import os
import re
import unicodedata
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from recipebowl.arguments import user_path
from recipebowl.cookbook.exporting import appearing
from recipebowl.errors import InputError

_LONGEST_NAME = 60
# Controls, halves of a surrogate pair, line separators, and marks that reverse what follows.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)
_WEB_ADDRESS = re.compile(r"https?://[\w.-][^\s<>\"\\]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Document:
    """The `text` of an HTML page or an iCalendar file, and a file `name` that suits it."""

    name: str
    text: str

    def save(self, path: str | PathLike[str] = ".", *, overwrite: bool = False) -> Path:
        """Write it to a file, which appears only once whole.

        Args:
            path: A file, which gets the right ending if it has none, or a folder to put it in.
            overwrite: Replace a file that is there. Otherwise that raises InputError.
        Returns:
            Where it was written.
        Example:
            rb.recipe_page("starter:shrimp-pad-thai").save("pad-thai.html", overwrite=True)
        """
        target, ending = user_path(path), Path(self.name).suffix
        if "\0" in str(target):
            raise InputError(f"{str(target)!r} cannot be a file's name.", "path")
        if os.path.isdir(target):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            target /= self.name
        elif not target.suffix:
            target = target.with_name(target.name + ending)
        if target.suffix.lower() not in (ending, ending.removesuffix("l")):
            raise InputError(f"Cannot save this as {target}. End its name in {ending}.", "path")
        with appearing(target, overwrite) as partial:
            partial.write_text(self.text, encoding="utf-8", newline="")
        return target.absolute()


def file_name(title: str, ending: str) -> str:
    """A name that any system takes, such as "shrimp-pad-thai.html"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title.lower()))
    return ("-".join(words)[:_LONGEST_NAME].rstrip("-") or "recipe") + ending


def visible(text: str) -> str:
    """Text on one line, with a space for each character that a program would obey."""
    return _UNSEEN.sub(" ", text)


def web_address(url: str) -> str:
    """The address if it is safe to link to, and otherwise nothing."""
    return url if _WEB_ADDRESS.fullmatch(visible(url)) else ""
