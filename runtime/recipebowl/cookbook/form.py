"""A recipe as a form that a cook fills in, with one ingredient or step a line."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from recipebowl.bundle.readers import Readers
from recipebowl.cookbook.results import ReadLine
from recipebowl.errors import FormatError
from recipebowl.foods.clues import FindRecipe
from recipebowl.formats import Skipped, from_json, read_recipes, to_json
from recipebowl.recipe import Recipe

_LABELS = {"title": "Title", "servings": "Serves", "minutes": "Minutes", "tags": "Tags"}
_RARE_LABELS = {"makes": "Makes", "origin": "By", "url": "Link"}
_SECTIONS = ("ingredients", "steps", "notes")
_FIELDS = {label.lower(): name for name, label in (_LABELS | _RARE_LABELS).items()}
_HEADINGS = {name: name for name in _SECTIONS} | dict.fromkeys(
    ("method", "directions", "instructions"), "steps"
)
_BULLET = re.compile(r"[-*•▢]\s+")
_NUMBER = re.compile(r"(?:[-*•]|\d+[.)])\s+")


def to_form(recipe: Recipe) -> str:
    """The form, filled in."""
    labels = _LABELS | {
        name: label for name, label in _RARE_LABELS.items() if getattr(recipe, name)
    }
    head = "\n".join(f"{label}: {_shown(recipe, name)}" for name, label in labels.items())
    parts = (f"# {name.capitalize()}\n{_shown(recipe, name)}" for name in _SECTIONS)
    return "\n\n".join((head, *parts)).rstrip("\n") + "\n"


def from_form(text: str, original: Recipe) -> Recipe:
    """The recipe in a form, or in any other text. A field that was not touched stays exactly."""
    text = text.removeprefix("\ufeff")
    if not re.match(r"\s*title:", text, re.IGNORECASE):
        return _pasted(text, original)
    typed, before = _split(text), _split(to_form(original))
    changed = {name: _value(name, lines) for name, lines in typed.items() if lines != before[name]}
    recipe = from_json(to_json(original) | changed)
    if not recipe.ingredients:
        raise FormatError("There are no ingredients. Put one a line under “# Ingredients”.")
    return recipe


def read_line(readers: Readers, find: FindRecipe, text: str) -> ReadLine:
    """How an ingredient line is understood."""
    line, unread, part = (
        readers.parser.parse_typed(text),
        readers.foods.read(text).unread,
        find(text),
    )
    places = [place for amount in line.amounts if amount.role == "main" for place in amount.places]
    amount = text[min(p[0] for p in places) : max(p[1] for p in places)] if places else ""
    foods = (*line.foods, *(f"or {food}" for food in line.alternatives))
    if part:
        foods, unread = (f"your recipe {part.title}",), ""
    return ReadLine(text, amount, foods, unread, line.optional, line.heading)


def _shown(recipe: Recipe, name: str) -> str:
    value = getattr(recipe, name)
    if isinstance(value, tuple):
        return (", " if name == "tags" else "\n").join(" ".join(each.split()) for each in value)
    if isinstance(value, str):
        return value if name == "notes" else " ".join(value.split())
    return "" if value is None else f"{value:g}"


def _split(text: str) -> dict[str, list[str]]:
    """Each field's lines. Any that has no place goes to the notes, which run to the end."""
    found: dict[str, list[str]] = {name: [] for name in (*_FIELDS.values(), *_SECTIONS)}
    section = ""
    for line in map(str.rstrip, text.splitlines()):
        label, _, value = line.partition(":")
        name, heading = _FIELDS.get(label.strip().lower()), _HEADINGS.get(line.strip("#: ").lower())
        if section == "notes":
            found[section].append(line)
        elif heading and (line.startswith("#") or not line.endswith(":") or not found[heading]):
            section = heading
        elif not section and name and not found[name]:
            found[name] = [value.strip()] if value.strip() else []
        elif line:
            found[section or "notes"].append(line.strip())
    return found


def _value(name: str, lines: list[str]) -> Any:
    text = "\n".join(lines).strip()
    if name in ("ingredients", "steps"):
        mark = _BULLET if name == "ingredients" else _NUMBER
        return [line[found.end() :] if (found := mark.match(line)) else line for line in lines]
    if name == "tags":
        return [tag.strip() for tag in text.split(",") if tag.strip()]
    if name not in ("servings", "minutes") or not text:
        return text or None
    if not re.fullmatch(r"\d{1,9}([.,]\d+)?", text):
        raise FormatError(f"“{_LABELS[name]}: {text}” is not a number. Write one, as in 4.")
    return float(text.replace(",", "."))


def _pasted(text: str, original: Recipe) -> Recipe:
    """Text that is not in the form is read as a file would be."""
    with tempfile.TemporaryDirectory() as folder:
        marked_up = text.lstrip().startswith(("#", "---"))
        path = Path(folder, "Untitled.md" if marked_up else "Untitled.txt")
        path.write_text(text, "utf-8-sig", "replace")
        found = list(read_recipes([path]))
    if len(found) > 1:
        raise FormatError("This reads as several recipes. Keep one, or import them from a file.")
    if not found or isinstance(found[0], Skipped):
        raise FormatError(
            "No recipe was found. Begin with “Title:”, and put “# Ingredients” above their lines."
        )
    given = {"id": original.id, "source": original.source}
    return from_json(to_json(replace(original, steps=())) | to_json(found[0]) | given)
