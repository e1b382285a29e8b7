"""What a reader is given, and what it hands back."""

import codecs
import io
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from recipebowl.errors import FormatError
from recipebowl.formats import limits
from recipebowl.recipe import Recipe

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_WORD = re.compile(r"\w")
_ASCII = bytes(range(128))


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or record that was left out, and why."""

    source: str
    reason: str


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
    """

    recipe: Recipe
    local_id: str = ""
    links: Mapping[str, tuple[Link, ...]] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    part: float | None = None


Found = Recipe | Draft | Skipped


class NotARecipeError(FormatError):
    """A file is plainly no recipe. That is reported only if the user named the file."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a file is, for three audiences.

    `label` is the path as the user gave it, for messages. `source` begins at the file's name, and
    is kept in recipes. `identity` is absolute, and leaves this package only as a hash.
    """

    label: str
    source: str
    identity: str
    name: str
    url: str = ""

    def member(self, path: str) -> "Place":
        """The place of a file inside this archive."""
        outer = (self.label, self.source, self.identity)
        label, source, identity = (f"{part}/{path}" for part in outer)
        return Place(label, source, identity, path.rpartition("/")[2])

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


def decode(stream: io.BufferedReader, dos: bool = False) -> io.TextIOWrapper:
    """The stream as text. Bytes that do not fit become surrogates, which fail only their record."""
    return io.TextIOWrapper(stream, _encoding(stream.peek(), dos), "surrogateescape")


def _encoding(head: bytes, dos: bool) -> str:
    # One damaged byte must not turn a UTF-8 corpus into another code page, and a collection of
    # 70,000 small files cannot afford a guess for each.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    damaged = text.count("\ufffd") - head.count("\ufffd".encode())
    if head.count(0) * 8 <= len(head) and 8 * damaged <= len(head.translate(None, _ASCII)):
        return "utf-8-sig"
    # charset-normalizer takes most DOS recipes for Windows-1252, which turns ½ into «.
    if dos and 0 not in head[:8] and _usual(head, "cp437") >= _usual(head, "cp1252"):
        return "cp437"

    from charset_normalizer import from_bytes

    known = ["utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    best = from_bytes(head, cp_isolation=known, threshold=0.5).best()
    if best is None:
        raise FormatError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save as UTF-8.")
    return best.encoding


def _usual(head: bytes, encoding: str) -> int:
    """How many of the bytes are, in that encoding, characters that recipes commonly have."""
    return sum(map(head.count, "½¼¾°éèêàâáçñüöäßîíóúÉÑ’“”–".encode(encoding, "ignore")))


def read_text(stream: io.BufferedReader, limit: int) -> str:
    """All the text of a file that is parsed whole."""
    text = decode(stream).read(limit + 1)
    if len(text) > limit:
        raise too_large("The file", limit)
    return text


def read_lines(text: io.TextIOWrapper, limit: int = limits.TEXT_SIZE) -> Iterator[str]:
    """Each line, cut after `limit` + 1 characters so that the caller can tell and refuse it."""
    blank = 0
    while line := text.readline(limit + 1):
        blank = 0 if _WORD.search(line, 0, 200) or len(line) > 200 else blank + 1
        if blank > limits.EMPTY_LINES:
            raise FormatError(
                f"The file is past the limit of {limits.EMPTY_LINES:,} empty lines in a row."
            )
        yield line
        while len(line) > limit and not line.endswith("\n"):
            line = text.readline(limit + 1)


def too_large(what: str, limit: int) -> FormatError:
    """The error for something past a limit in bytes."""
    return FormatError(f"{what} is past the limit of {limit / limits.MB:,.0f} MB. Split it.")
