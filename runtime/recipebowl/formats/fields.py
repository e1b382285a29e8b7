"""Turn the loosely typed values of other programs' files into a recipe's fields."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import limits
from recipebowl.formats.native import from_json
from recipebowl.recipe import Recipe

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff]"
)
_BULLET = re.compile("^(?:[-*·] |[•●◦▪▢□☐\uf0b7] ?)+")
_HEADING = re.compile(r"#{1,6} (.+)|\[([^\[\]\d]{2,60})\]:?|\*\*([^*]+)\*\*:?")
_BREAK = re.compile(r"<(?:br|/?p|/?li|/?div|/?h\d)\b[^<>]*>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|img|ul|ol|sup|sub|small|font)(?:\s[^<>]*|/)?>", re.I
)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_OPTIONAL = re.compile(
    r"^(?:\(optional\):?|optional ?[:,-]) ?|(?:, | ?[(\[]{1,2})optional[)\]]{0,2}$", re.I
)
_STEP_NUMBER = re.compile(r"^(?:\d{1,2}[.)] |(?i:step) \d{1,2}(?:[.:)] | [-–] | (?=[A-Z])|[.:]?$))")
_NUMBER = r"\d{1,9} \d{1,3}/[1-9]\d?|\d{1,3}/[1-9]\d?|\d{1,9}(?:[.,]\d{1,20})*|\.\d{1,9}"
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE][-+]?\d{1,3}")
_DURATION = re.compile(rf"(?:(?:{_NUMBER}) ?(?:-|–|to) ?)?({_NUMBER}) ?([^\W\d_]*)")
_MINUTES_IN: dict[str, float] = {"w": 10080, "semaine": 10080, "d": 1440, "tag": 1440, "jour": 1440}
_MINUTES_IN |= {"h": 60, "st": 60, "시": 60, "s": 1 / 60}
_UUID = re.compile(r"[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}", re.I)


def build(
    *,
    title: object = "",
    ingredients: Iterable[str],
    steps: Iterable[str] = (),
    tags: Iterable[str] = (),
    notes: Iterable[object] = (),
    **exact: object,
) -> Recipe:
    """A tidy, checked recipe. `exact` holds the remaining fields, which are stored as given."""
    recipe = from_json(
        {
            "title": tidy(title),
            "ingredients": [line for line in map(ingredient, ingredients) if line],
            "steps": [step for step in map(_step, steps) if step],
            "tags": list(dict.fromkeys(filter(None, map(tidy, tags)))),
            "notes": "\n\n".join(dict.fromkeys(filter(None, map(paragraphs, notes)))),
            **exact,
        }
    )
    return with_ingredients(recipe)


def with_ingredients(recipe: Recipe) -> Recipe:
    """The recipe, if it has a line that is neither blank nor a heading."""
    for line in recipe.ingredients:
        if line.strip() and not line.endswith(":"):
            return recipe
    name = f"“{recipe.title[:80]}”" if recipe.title else "It"
    raise FormatError(f"{name} lists no ingredients. Add them, or export the full recipe.")


def text(value: object) -> str:
    """A string or number as text. Null and NaN are empty, and anything else is an error."""
    if isinstance(value, str):
        if len(value) > limits.RECIPE_CHARACTERS:
            raise FormatError(
                f"A field is past the limit of {limits.RECIPE_CHARACTERS:,} characters. Shorten it."
            )
        return value
    if value is None or value != value:
        return ""
    if type(value) in (int, float):
        return str(value)
    raise FormatError(f"A field holds a {type(value).__name__} where text belongs. Correct it.")


def tidy(value: object) -> str:
    """One line of text, with single spaces and nothing invisible."""
    line = text(value)
    if not (line.isascii() and line.isprintable()):
        line = unicodedata.normalize("NFC", _INVISIBLE.sub("", line))
    return " ".join(line.split())


def plain(value: object) -> str:
    """Text without the HTML that sites leave in it, some of it escaped twice."""
    unescaped = _ENTITY.sub(lambda found: html.unescape(f"&{found[1]}"), text(value))
    return _TAG.sub("", _BREAK.sub("\n", unescaped))


def paragraphs(value: object) -> str:
    """Tidy lines, with one empty line between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text(value).splitlines()))).strip()


def heading(value: object) -> str:
    """A heading line, or nothing if it has no text."""
    name = tidy(value).rstrip(": ")
    return f"{name}:" if name else ""


def _step(value: str) -> str:
    line = tidy(value)
    marked = _HEADING.fullmatch(line)
    return heading(marked[1] or marked[2] or marked[3]) if marked else _STEP_NUMBER.sub("", line)


def ingredient(value: str) -> str:
    """An ingredient line without its bullet, with headings and "(optional)" written our way."""
    line = _BULLET.sub("", tidy(value)).strip()
    if line.startswith(("#", "[")) and (marked := _HEADING.fullmatch(line)):
        return heading(marked[1] or marked[2])
    if line.startswith("**") and line.rstrip("*").endswith(":"):
        return heading(line.strip("*"))
    if "ptional" in line.lower() and not line.endswith(":"):
        bare, count = _OPTIONAL.subn("", line)
        if count and bare and bare.count("(") == bare.count(")"):
            return f"{bare.rstrip(', ')} (optional)"
    return line


def compose(*parts: object, note: object = "") -> str:
    """An ingredient line from its amount, unit and food, and a note."""
    line = " ".join(filter(None, map(tidy, parts)))
    return ", ".join(filter(None, (line, tidy(note))))


def amount(value: object) -> str:
    """A stored quantity as a cook writes it: 1.5 is "1 1/2", 24.6 stays, and zero is nothing."""
    quantity = number(value)
    if quantity is None:
        return ""
    nearest = Fraction(quantity).limit_denominator(8)
    if not nearest or nearest.denominator in (5, 7) or abs(nearest - quantity) > 0.004:
        return f"{quantity:.6f}".rstrip("0").rstrip(".")
    return " ".join(str(part) for part in divmod(nearest, 1) if part)


def number(value: object) -> float | None:
    """The first number in a value such as "Serves 4" or "1,200 kcal", if it is above zero."""
    if isinstance(value, list):
        return next(filter(None, map(number, value)), None)
    if isinstance(value, str) and _EXPONENT.fullmatch(value):
        value = float(value.replace(",", "."))
    elif isinstance(value, str) and not _DATE.match(value):  # Spreadsheets make dates of "4-6".
        found = re.search(rf"(^-)?({_NUMBER})", _digits(value))
        value = _value(found[2]) if found and not found[1] else None
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < 1e9:
        return int(value) if value == int(value) else value
    return None


def _digits(value: str) -> str:
    line = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", value[:200].strip())
    line = unicodedata.normalize("NFKC", line).replace("⁄", "/")
    return re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", line)


def _value(digits: str) -> float:
    if "/" in digits:
        return float(sum(map(Fraction, digits.split())))
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+", digits):
        return float(digits.replace(",", ""))
    *whole, last = re.split("[.,]", digits)
    return float(f"{''.join(whole)}.{last}" if whole else last)


def minutes(value: object) -> float | None:
    """Minutes from a number, "PT1H30M", "1 hour 30 min" or "1:30". A range gives its upper end."""
    if not isinstance(value, str) or value.isdecimal() or _EXPONENT.fullmatch(value):
        return number(value)
    line = _digits(value).lower()
    if re.match(r"-|p[\da-z.]*-", line):
        return None
    if clock := re.match(r"(\d{1,3}):(\d\d)\b", line):
        return number(int(clock[1]) * 60 + int(clock[2]))
    total = 0.0
    for digits, unit in _DURATION.findall(line):
        scale = next((size for start, size in _MINUTES_IN.items() if unit.startswith(start)), 1)
        total += _value(digits) * scale
    return number(round(total, 2))


def flag(value: object) -> bool:
    """Whether a value such as true, "yes" or 1 says so."""
    return str(value).strip().lower() in ("true", "yes", "y", "x", "1", "1.0")


def split_tags(*values: object) -> list[str]:
    """Tags from lists of names or of named objects, and from text with commas or semicolons."""
    tags: list[str] = []
    for value in values:
        if isinstance(value, list):
            tags += map(name_of, bounded(value))
        else:
            tags += re.split(r"[;|\n]|(?<!\d),|,(?!\d)", name_of(value))
    return tags


def name_of(value: object) -> str:
    """The name of a thing given as text, as an object with a name, or as a list of those."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(name_of, bounded(value))))
    return text(value.get("name") if isinstance(value, dict) else value)


def bounded(values: list[Any]) -> list[Any]:
    """The list, unless it is too long to belong to one recipe."""
    if len(values) > limits.RECIPE_LINES:
        raise FormatError(f"A list is past the limit of {limits.RECIPE_LINES:,} entries. Split it.")
    return values


def as_list(value: object) -> list[Any]:
    """The entries of a field that may hold one value or a list of them."""
    return bounded(value) if isinstance(value, list) else [value]


def objects(value: object, name: str) -> list[dict[str, Any]]:
    """A list of JSON objects; null is an empty one."""
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise FormatError(f"'{name}' must be a list of objects. Export the recipe again.")
    return value


def first(record: Mapping[str, Any], names: tuple[str, ...]) -> Any:
    """The value of the first of these fields that is not empty."""
    for name in names:
        if name in record and record[name] not in (None, "", []):
            return record[name]
    return None


def spoken(name: object) -> str:
    """A field's name as words: "sauceIngredients" is "Sauce ingredients"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_@-]", " ", str(name)[:200])
    return tidy(words).capitalize()


@lru_cache(maxsize=4096)
def key(name: object) -> str:
    """A field's name without case or separators, so that "Prep Time" equals "prep_time"."""
    return "".join(filter(str.isalnum, str(name).lower()))


def by_key(record: Mapping[Any, Any]) -> dict[str, Any]:
    """The record with each name reduced by `key`."""
    return {key(name): value for name, value in record.items()}


def uuid(value: object) -> str:
    """A UUID in one spelling, or nothing if the value is none."""
    return value.lower().replace("-", "") if isinstance(value, str) and _UUID.match(value) else ""
