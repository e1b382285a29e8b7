"""schema.org's Recipe, as Nextcloud Cookbook stores it and web pages embed it."""

import html
import re
from collections.abc import Iterator
from typing import Any

from recipebowl.formats import fields, records
from recipebowl.formats.document import Draft, Link

_Node = dict[str, Any]
_BREAK = re.compile(r"<(?:br|/?p|/?li|/?div|/?h\d)\b[^<>]*>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|img|ul|ol|sup|sub|small|font)(?:\s[^<>]*|/)?>", re.I
)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")
_NEXTCLOUD_LINK = re.compile(r"#r/(\d+)")


def matches(record: _Node) -> bool:
    """Whether a JSON object is schema.org data."""
    return not {"@type", "@graph", "recipeIngredient"}.isdisjoint(record)


def find_recipes(data: object) -> list[_Node]:
    """Every Recipe in the data, however deep, in order."""
    found, pending = [], [data]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, dict):
            kinds = node.get("@type")
            names = kinds if isinstance(kinds, list) else [kinds]
            if "recipeIngredient" in node or any(
                isinstance(name, str) and re.search(r"(?i)(^|[/:])recipe$", name) for name in names
            ):
                found.append(node)
            else:
                pending += reversed(node.values())
    return found


def read(node: _Node) -> Draft:
    """The recipe in a Recipe node."""
    lines = list(_lines(node.get("recipeIngredient") or node.get("ingredients")))
    names = ("recipeCategory", "category", "recipeCuisine", "keywords")
    urls = (node.get(name) for name in ("url", "mainEntityOfPage", "@id"))
    recipe = fields.build(
        title=next(_lines(node.get("name") or node.get("headline")), ""),
        ingredients=lines,
        steps=_lines(node.get("recipeInstructions")),
        tags=fields.split_tags(*(tag for name in names for tag in _lines(node.get(name)))),
        notes=["\n".join(_lines(node.get("description")))],
        url=next((url for url in urls if isinstance(url, str) and url.startswith("http")), ""),
        origin=fields.tidy(_plain(fields.name_of(node.get("author")))),
        minutes=fields.total_minutes(
            node.get("totalTime"), node.get("prepTime"), node.get("cookTime")
        ),
        servings=fields.number(node.get("recipeYield")),
        calories=records.calories(node),
    )
    links = {
        line: tuple(Link(line, targets=(f"nextcloud:{other}",)) for other in others)
        for line in recipe.ingredients
        if (others := _NEXTCLOUD_LINK.findall(line))
    }
    own_id = node.get("id")
    return Draft(recipe, links=links, names=(f"nextcloud:{own_id}",) if own_id else ())


def _plain(value: object) -> str:
    """Text without the HTML that sites leave in it, some of it escaped twice."""
    text = _ENTITY.sub(lambda found: html.unescape(f"&{found[1]}"), fields.text(value))
    return _TAG.sub("", _BREAK.sub("\n", text))


def _lines(value: object) -> Iterator[str]:
    """Lines from text, a list, HowToStep, HowToSection, ItemList or PropertyValue."""
    if isinstance(value, list):
        for item in fields.bounded(value):
            yield from _lines(item)
    elif not isinstance(value, dict):
        yield from filter(str.strip, _plain(value).splitlines())
    elif "itemListElement" in value:
        if value.get("@type") != "HowToStep":
            yield fields.heading(_plain(value.get("name")))
        yield from _lines(value["itemListElement"])
    elif quantity := value.get("value", value.get("requiredQuantity")):
        unit = value.get("unitText") or _UNIT_CODES.get(str(value.get("unitCode")))
        amount = fields.amount(quantity) if isinstance(quantity, int | float) else quantity
        yield fields.compose(*_lines(amount), unit, _plain(value.get("name")))
    else:
        names = ("text", "name", "item", "description", "@value")
        yield from _lines(next(filter(None, map(value.get, names)), None))


# The UN/CEFACT codes that schema.org prescribes for `unitCode`.
_UNIT_CODES = {
    "G21": "cup",
    "G24": "tbsp",
    "G25": "tsp",
    "GRM": "g",
    "KGM": "kg",
    "MLT": "ml",
    "LTR": "l",
    "ONZ": "oz",
    "LBR": "lb",
}
