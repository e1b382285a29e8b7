"""Flat records with commonly used field names: table rows, simple JSON and most apps' exports."""

import ast
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import details, fields, labels, sections
from recipebowl.formats.document import Draft
from recipebowl.formats.fields import first

_LIST_LITERAL = re.compile(r"""\[\s*(?:['"{].*)?\]""", re.S)
_R_ITEM = r'"((?:[^"\\]++|\\.)*+)"|\bNA\b'
_R_VECTOR = re.compile(rf"c\((?:(?:{_R_ITEM})[,\s]*+)++\)|character\(0\)", re.S)
_NAMESPACED = re.compile(r"[a-z][\w.-]*:\S")
_ADDRESS = re.compile(r"https?://|www\.|[\w.-]+\.\w+/")
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))")
_REMARK = re.compile(
    r"\s*(?:(?:\w+ly )?(?:\w+[^e\W]ed|beaten)(?: and \w+)?\s*$|(?:to|for|at|plus|or|cut) |optional)"
)
_GROUP = re.compile(
    rf"(?:ingredients)?(?:forthe|for)?(?:{sections.COMPONENTS})(?:e?s|ingredients?)?"
    r"|(?:optional|extra|other|additional|dry|wet)ingredients"
)
_UNNAMED = "other ingredients that the file does not name"


def read(original: Mapping[Any, Any]) -> Draft:
    """The recipe in a record."""
    record = fields.by_key(original)
    if "recipeingredientparts" in record:
        record = _from_kaggle(record)
    url = address(record)
    origin = fields.tidy(fields.name_of(first(record, labels.ORIGIN)))
    own_id = fields.tidy(first(record, labels.ID))
    shared_id = _shared_id(own_id, record)
    recipe = fields.build(
        title=first(record, labels.TITLE),
        ingredients=ingredient_lines(first(record, labels.INGREDIENTS)) + _groups(original),
        steps=lines(first(record, labels.STEPS)),
        tags=fields.split_tags(*(unquoted(record[name]) for name in labels.TAGS if name in record)),
        notes=["\n".join(_note(record[name])) for name in labels.NOTES if name in record],
        id=shared_id,
        url=url,
        origin="" if origin == url else origin,
        **details.read(record),
    )
    return Draft(recipe, local_id="" if shared_id else own_id, record=original, freeform=True)


def address(record: Mapping[str, Any]) -> str:
    """The web address that a recipe came from, if one of its fields holds that."""
    urls = (fields.tidy(record[name]) for name in labels.URL if isinstance(record.get(name), str))
    return next(filter(_ADDRESS.match, urls), "")


def _groups(record: Mapping[Any, Any]) -> list[str]:
    """Further ingredients in fields of their own, such as "Toppings", each under its name."""
    return [
        line
        for name, value in record.items()
        if _is_group(name)
        and isinstance(value, str | list)
        and any(map(str.strip, map(str, value)))
        for line in (fields.heading(fields.spoken(name)), *ingredient_lines(value))
    ]


@lru_cache(maxsize=1024)
def _is_group(name: object) -> bool:
    return bool(_GROUP.fullmatch(fields.key(name)))


def _from_kaggle(record: dict[str, Any]) -> dict[str, Any]:
    """Kaggle's Food.com file lists amounts and foods apart, and leaves many foods out."""
    for name in ("recipeingredientparts", "recipeingredientquantities", "recipeinstructions"):
        record[name] = _vector(record.get(name))
    foods, amounts = record["recipeingredientparts"], record["recipeingredientquantities"]
    if len(foods) == len(amounts):
        foods = [fields.compose(*pair) for pair in zip(amounts, foods, strict=True)]
    elif foods and len(foods) < len(amounts):
        foods = [*foods, _UNNAMED]  # No check may clear the recipe on what is left.
    return record | {"ingredients": foods, "keywords": _vector(record.get("keywords"))}


def _vector(value: object) -> list[Any]:
    """R writes a list of one text as that text in quotes."""
    if isinstance(value, str) and value.startswith('"'):
        value = f"c({value})"
    value = unquoted(value)
    return value if isinstance(value, list) else [value] if value else []


def _shared_id(own_id: str, record: Mapping[str, Any]) -> str:
    """The id, if it means the same recipe in any file."""
    is_raw_table = "contributorid" in record and "nsteps" in record
    if own_id and (is_raw_table or "recipeingredientparts" in record):
        return f"foodcom:{own_id}"
    if "partition" in record and re.fullmatch(r"[\da-f]{10}", own_id):
        return f"recipe1m:{own_id}"
    return own_id if _NAMESPACED.match(own_id) or fields.uuid(own_id) else ""


def _note(value: object) -> list[str]:
    return lines(value) if isinstance(value, list | dict) else [fields.text(value)]


def is_list(cell: str) -> bool:
    """Whether text is plainly several ingredients, and not one with a comma in it."""
    return bool(re.search(r"[\n;|]|^\[|^c\(", cell.strip()))


def ingredient_lines(value: object) -> list[str]:
    """Ingredient lines. Text on one line is split at bars or semicolons, or else at commas."""
    value = unquoted(value)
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
    value = unquoted(value)
    if isinstance(value, list):
        return [line for item in _in_order(fields.bounded(value)) for line in _item(item)]
    if isinstance(value, dict):
        return _item(value)
    if value is not None and not isinstance(value, str):
        raise FormatError(f"Ingredients and steps must be text, not {type(value).__name__}.")
    return fields.text(value).splitlines()


def _in_order(items: list[Any]) -> list[Any]:
    if all(isinstance(item, dict) and type(item.get("order")) is int for item in items):
        return sorted(items, key=lambda item: item["order"])
    return items


def _item(item: object) -> list[str]:
    if isinstance(item, str):
        return fields.text(item).splitlines()
    if not isinstance(item, dict):
        return lines(item)
    part = fields.by_key(item)
    if group := first(part, ("ingredients", "items", "steps")):
        return [fields.heading(first(part, (*labels.TITLE, *labels.GROUP))), *lines(group)]
    if str(part.get("step")).isdecimal():
        del part["step"]  # its number
    food = first(part, labels.FOOD)
    written = first(part, labels.WRITTEN if food else (*labels.WRITTEN, "description", "action"))
    if written:
        return [fields.heading(written)] if fields.flag(part.get("issection")) else lines(written)
    return [_composed(fields.name_of(food), part)] if food else _filed_by_name(item)


def _composed(food: str, part: dict[str, Any]) -> str:
    """The line for a food whose amount, unit and remark are fields."""
    quantity = first(part, labels.QUANTITY)
    if isinstance(quantity, dict):
        part = part | fields.by_key(quantity)
        quantity = first(fields.by_key(quantity), (*labels.QUANTITY, "value", "factor"))
    unit = fields.name_of(first(part, labels.UNIT))
    if unit == "SECTION":
        return fields.heading(food)
    amount = quantity if isinstance(quantity, str) else fields.amount(quantity)
    if upper := fields.amount(part.get("secondaryamount")):
        amount = f"{amount}-{upper}"
    note = fields.name_of(first(part, labels.REMARK))
    line = fields.compose(amount, labels.UNIT_CODES.get(unit, unit), food, note=note)
    return f"{line} (optional)" if fields.flag(part.get("optional")) else line


def _filed_by_name(item: dict[Any, Any]) -> list[str]:
    """The lines of an object whose keys are foods or headings."""
    found = []
    for name, value in item.items():
        if measure := _measure(value):
            found.append(_composed(fields.text(name), measure))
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
    return part if first(part, labels.QUANTITY) else {}


def unquoted(value: object) -> object:
    """The list in a cell such as "['salt', 'flour']" or R's 'c("salt")', or else the value."""
    if not isinstance(value, str):
        return value
    text = fields.text(value).strip()
    if _R_VECTOR.fullmatch(text):
        items = re.findall(_R_ITEM, text, re.S)
        return [re.sub(r"\\(.)", _unescaped, item) if "\\" in item else item for item in items]
    if not _LIST_LITERAL.fullmatch(text):
        return value
    try:
        return json.loads(text, strict=False)
    except ValueError:
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, MemoryError):
            raise FormatError(f"The list {text[:40]}… is malformed. Check its quotes.") from None


def _unescaped(escape: re.Match[str]) -> str:
    return " " if escape[1] in "nrt" else escape[1]
