"""Flat records with commonly used field names: CSV rows, simple JSON and front matter."""

import ast
import json
import re
from collections.abc import Mapping
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import fields
from recipebowl.formats.document import Draft

TITLE = ("title", "name", "recipename", "recipetitle", "recipe", "dish", "titel")
INGREDIENTS = (
    *("ingredients", "ingredientlist", "ingredientslist", "ingredientlines", "recipeingredient"),
    *("recipeingredients", "ingredient", "ingredientname", "zutaten", "ingrédients"),
    *("ingredientes", "ingredienti", "재료"),
)
STEPS = (
    *("steps", "directions", "instructions", "method", "recipeinstructions", "preparation"),
    *("instructionslist", "zubereitung"),
)
_TAGS = ("tags", "keywords", "categories", "category", "course", "cuisine", "diet")
_NOTES = ("description", "summary", "notes", "note")
_URL = ("url", "sourceurl", "link", "canonicalurl", "source")
_ORIGIN = ("origin", "author", "sourceauthor", "sourcename", "source")
_TOTAL = ("minutes", "totaltime", "totalminutes", "time", "duration", "timerequired", "timemin")
_SERVINGS = ("servings", "serves", "yield", "yields", "recipeyield", "portions", "quantity")
_QUANTITY = ("quantity", "amount", "qty")
_WRITTEN = ("text", "original", "raw", "instruction", "direction", "step")
_NUTRITION = ("nutrition", "nutritionalinfo", "nutrients")

_LIST_LITERAL = re.compile(r"""\[\s*(?:['"{].*)?\]""", re.S)
_NAMESPACED = re.compile(r"[a-z][\w.-]*:\S")
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))")
_REMARK = re.compile(
    r"\s*(?:(?:\w+ly )?(?:\w+[^e\W]ed|beaten)(?: and \w+)?\s*$|(?:to|for|at|plus|or|cut) |optional)"
)


def read(record: Mapping[str, Any]) -> Draft:
    """The recipe in a record whose names have been reduced by `fields.key`."""
    urls = (fields.tidy(record[name]) for name in _URL if isinstance(record.get(name), str))
    url = next((url for url in urls if re.match(r"https?://|www\.|[\w.-]+\.\w+/", url)), "")
    origin = fields.tidy(fields.name_of(first(record, _ORIGIN)))
    own_id = fields.tidy(first(record, ("id", "recipeid", "uuid")))
    shared_id = _shared_id(own_id, record)
    recipe = fields.build(
        title=first(record, TITLE),
        ingredients=ingredient_lines(first(record, INGREDIENTS)),
        steps=lines(first(record, STEPS)),
        tags=fields.split_tags(*(_unquoted(record[name]) for name in _TAGS if name in record)),
        notes=["\n".join(_note(record[name])) for name in _NOTES if name in record],
        id=shared_id,
        url=url,
        origin="" if origin == url else origin,
        minutes=fields.total_minutes(
            first(record, _TOTAL),
            first(record, ("preptime", "preparationtime")),
            first(record, ("cooktime", "cookingtime")),
        ),
        servings=fields.number(first(record, _SERVINGS)),
        calories=fields.number(first(record, ("calories", "kcal"))) or calories(record),
    )
    return Draft(recipe, local_id="" if shared_id else own_id)


def first(record: Mapping[str, Any], names: tuple[str, ...]) -> Any:
    """The value of the first of these fields that is not empty."""
    for name in names:
        if name in record and record[name] not in (None, "", []):
            return record[name]
    return None


def _shared_id(own_id: str, record: Mapping[str, Any]) -> str:
    """The id, if it means the same recipe in any file."""
    if own_id and "contributorid" in record and "nsteps" in record:
        return f"foodcom:{own_id}"
    if "partition" in record and re.fullmatch(r"[\da-f]{10}", own_id):
        return f"recipe1m:{own_id}"
    return own_id if _NAMESPACED.match(own_id) or fields.uuid(own_id) else ""


def calories(record: Mapping[str, Any]) -> float | None:
    """The calories in a record's nutrition, which may be an object or text."""
    nutrition = first(record, _NUTRITION)
    if isinstance(nutrition, dict):
        return fields.number(fields.by_key(nutrition).get("calories"))
    if not isinstance(nutrition, str):
        return None
    # Food.com's column is a list of numbers that begins with the calories.
    found = re.search(r"(?:^\[|calories\W*)(\d[\d.,]*)|(\d[\d.,]*) ?k?cal", nutrition[:2000], re.I)
    return fields.number(found[1] or found[2]) if found else None


def _note(value: object) -> list[str]:
    return lines(value) if isinstance(value, list | dict) else [fields.text(value)]


def ingredient_lines(value: object) -> list[str]:
    """Ingredient lines. Text on one line is split at bars or semicolons, or else at commas."""
    value = _unquoted(value)
    if not isinstance(value, str) or "\n" in fields.text(value).strip():
        return lines(value)
    if re.search("[;|]", value):
        return re.split(r"[;|](?![^()]{0,200}\))", value)
    found: list[str] = []
    for piece in _COMMA.split(value):
        if found and _REMARK.match(piece):
            found[-1] += f",{piece}"
        else:
            found.append(piece)
    return found


def lines(value: object) -> list[str]:
    """Lines from text, a list, or groups of those under headings."""
    value = _unquoted(value)
    if isinstance(value, list):
        return [line for item in fields.bounded(value) for line in _item(item)]
    if isinstance(value, dict):
        return _item(value)
    if value is not None and not isinstance(value, str):
        raise FormatError(f"Ingredients and steps must be text, not {type(value).__name__}.")
    return fields.text(value).splitlines()


def _item(item: object) -> list[str]:
    if isinstance(item, str):
        return fields.text(item).splitlines()
    if not isinstance(item, dict):
        return lines(item)
    part = fields.by_key(item)
    if group := first(part, ("ingredients", "items", "steps")):
        return [fields.heading(first(part, (*TITLE, "heading", "section", "group"))), *lines(group)]
    if str(part.get("step")).isdecimal():
        del part["step"]  # its number
    food, quantity = first(part, ("name", "ingredient", "food", "item")), first(part, _QUANTITY)
    if written := first(part, _WRITTEN if food else (*_WRITTEN, "description", "action")):
        return lines(written)
    if food:
        line = fields.compose(
            quantity if isinstance(quantity, str) else fields.amount(quantity),
            fields.name_of(first(part, ("unit", "units"))),
            fields.name_of(food),
            note=first(part, ("note", "notes", "preparation", "comment")),
        )
        return [f"{line} (optional)" if part.get("optional") in (True, "true") else line]
    found = []
    for name, value in item.items():
        if measure := _measure(value):
            found += _item({"name": name, **measure})
        elif isinstance(value, list | dict) or value == "":
            found += [fields.heading(name), *lines(value)]
        elif value is not None:
            found.append(f"{name}: {fields.text(value)}")
    return found


def _measure(value: object) -> dict[str, Any]:
    """The fields under a food's name, as in {"flour": {"amount": 200, "unit": "g"}}."""
    part = fields.by_key(value) if isinstance(value, dict) else {}
    amounts = part.get("amounts")  # Open Recipe Format has one for each yield
    if isinstance(amounts, list) and amounts and isinstance(amounts[0], dict):
        part = fields.by_key(amounts[0])
    return part if first(part, _QUANTITY) else {}


def _unquoted(value: object) -> object:
    """The list in a cell such as "['salt', 'flour']", or else the value itself."""
    if not isinstance(value, str) or not _LIST_LITERAL.fullmatch(fields.text(value).strip()):
        return value
    try:
        return json.loads(value, strict=False)
    except ValueError:
        try:
            return ast.literal_eval(value.strip())
        except (ValueError, SyntaxError, TypeError, MemoryError):
            raise FormatError(f"The list {value[:40]}… is malformed. Check its quotes.") from None
