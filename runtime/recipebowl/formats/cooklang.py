"""Cooklang, where the ingredients are marked inside the steps.

The grammar is here because the Python bindings of the official parser write a Rust panic to
standard error for a mistyped amount, and fail one of the official test cases.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from recipebowl.errors import FormatError
from recipebowl.formats import fields, front_matter, limits, records
from recipebowl.formats.decoding import read_text
from recipebowl.formats.document import Draft, Found, Link, Place

_COMMENT = re.compile(
    r"(\\.)|\[-.*?(?:-\]|\Z)|^[ \t]*--(?!-)[^\n]*\n?|(?<!-)--(?!-)[^\n]*", re.S | re.M
)
_METADATA = re.compile(r"^[ \t]*>>([^:\n]*):(.*)\n?", re.M)
_TIMER_NAME = re.compile(r"~[^@#~{}\n]{0,200}\{")
_WORD = r"[^\s!-#%-*,-/:-@\[-\]{}~¡«·»¿\u2010-\u2027\u2030-\u205e\u2e00-\u2e7f\u3001-\u3003]"
_MARK = re.compile(
    r"\\(?P<escaped>.)|(?P<kind>[@#~])(?P<flags>[@&?+-]{0,4})(?P<step>\([~=\d]{1,5}\))?"
    r"(?:(?P<name>(?:[^\s@#~{}][^@#~{}\n]{0,200})?)\{(?P<amount>[^{}]{0,200})\}"
    rf"|(?P<word>(?:\.\.?/)*{_WORD}+(?:(?<=\w)[/'’_-]{_WORD}+)*))"
    r"(?:\((?P<note>[^()]{0,500})\))?"
)


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipe of a .cook file."""
    if place.name.lower().endswith(".menu"):
        raise FormatError("It is a meal plan, not a recipe. Add the .cook files that it names.")
    metadata, text = front_matter.split(read_text(place, stream, limits.TEXT_SIZE))
    comments = [found[0].strip("[]- \t\n") for found in _COMMENT.finditer(text) if not found[1]]
    text = _COMMENT.sub(lambda found: found[1] or "", text)
    stated = [metadata, *({name.strip(): value.strip()} for name, value in _METADATA.findall(text))]
    metadata = {fields.key(name): value for each in stated for name, value in each.items()}
    reader = _Reader(place)
    for block in re.split(r"\n\s*\n|^[ \t]*(=.*)", _METADATA.sub("", text), flags=re.M):
        reader.add((block or "").strip())
    if isinstance(source := metadata.get("source"), dict):
        metadata["sourceurl"] = source.get("url")
    if isinstance(time := metadata.get("time"), dict):
        metadata |= {"time": None, "preptime": time.get("prep"), "cooktime": time.get("cook")}
    draft = records.read(
        {"title": PurePosixPath(place.name).stem}
        | metadata
        | {"ingredients": reader.lines, "steps": reader.steps, "note": reader.notes}
    )
    record = [stated, _TIMER_NAME.sub("{", _METADATA.sub("", text)), comments]
    yield Draft(
        draft.recipe, links=reader.links, names=(place.identity,), record=record, freeform=True
    )


class _Reader:
    """Collects the lines, steps and notes of a recipe's blocks."""

    def __init__(self, place: Place) -> None:
        self._folders = PurePosixPath(place.identity).parents
        self._section = ""
        self._seen: set[str] = set()
        self.lines: list[str] = []
        self.steps: list[str] = []
        self.notes: list[str] = []
        self.links: dict[str, tuple[Link, ...]] = {}

    def add(self, block: str) -> None:
        if block.startswith("="):
            self._section = fields.heading(block.strip("= "))
            self.steps.append(self._section)
            return
        lines = [line.strip().removesuffix("\\") for line in block.splitlines()]
        if note := " ".join(line.lstrip("> ") for line in lines if line.startswith(">")):
            self.notes.append(note)
        if step := " ".join(line for line in lines if not line.startswith(">")):
            self.steps.append(_MARK.sub(self._marked, fields.text(step)))

    def _marked(self, mark: re.Match[str]) -> str:
        """Record an ingredient, and give the words that stand for any mark in its step."""
        if mark["escaped"]:
            return mark["escaped"]
        name, _, alias = (mark["name"] or mark["word"] or "").strip().partition("|")
        amount = fields.tidy((mark["amount"] or "").replace("%", " ")).strip("=* ")
        amount = re.sub(r"(?<=\d) ?/ ?(?=\d)", "/", amount)
        note = f" ({mark['note']})" if mark["note"] else ""
        if mark["kind"] == "~":
            return (amount or name) + note
        if mark["kind"] == "@" and name and not mark["step"]:  # `@&(1)dough{}` is step 1's result.
            name = self._ingredient(name, amount, mark["flags"], mark["note"] or "")
        return (alias or name) + note

    def _ingredient(self, name: str, amount: str, flags: str, note: str) -> str:
        path = name.replace("\\", "/").removesuffix(".cook")
        is_recipe = path.startswith(("./", "../")) or "@" in flags
        if is_recipe:
            name = posixpath.basename(path)
        if not amount and not is_recipe and name.casefold() in self._seen:
            return name
        if "?" not in flags:
            self._seen.add(name.casefold())
        line = fields.compose(amount, name, note=note)
        line = fields.ingredient(f"{line} (optional)" if "?" in flags else line)
        self.lines += filter(None, (self._section, line))
        self._section = ""
        fields.bounded(self.lines)
        if is_recipe:
            # The path starts at the collection's root, which may be any folder above the file.
            targets = (posixpath.normpath(f"{folder}/{path}.cook") for folder in self._folders)
            self.links[line] = (Link(name, amount, tuple(targets)),)
        return name
