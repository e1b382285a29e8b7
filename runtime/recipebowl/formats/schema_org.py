"""schema.org's Recipe, as Nextcloud Cookbook stores it and web pages embed it."""

import re
from collections.abc import Iterator
from typing import Any

from recipebowl.formats import details, fields, labels, records
from recipebowl.formats.document import Draft, Link

_Node = dict[str, Any]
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
    node = _without_visitors(node)
    tagged = ("recipeCategory", "category", "recipeCuisine", "keywords", "tags")
    urls = (node.get(name) for name in ("url", "isBasedOn", "mainEntityOfPage", "@id"))
    recipe = fields.build(
        title=next(_lines(node.get("name") or node.get("headline")), ""),
        ingredients=[*_listed(node), *_parts(node)],
        steps=_lines(node.get("recipeInstructions")),
        tags=fields.split_tags(*(tag for name in tagged for tag in _lines(node.get(name)))),
        notes=["\n".join(_lines(node.get(name))) for name in ("description", "comment")],
        url=next((url for url in urls if isinstance(url, str) and url.startswith("http")), ""),
        origin=fields.tidy(
            fields.plain(fields.name_of(node.get("author") or node.get("creditText")))
        ),
        **details.read(fields.by_key(node)),
    )
    links = {
        line: tuple(Link(line, targets=(f"nextcloud:{other}",)) for other in others)
        for line in recipe.ingredients
        if (others := _NEXTCLOUD_LINK.findall(line))
    }
    own_id = node.get("id")
    names = (f"nextcloud:{own_id}",) if own_id else ()
    return Draft(recipe, links=links, names=names, record=node)


def _parts(node: _Node) -> Iterator[str]:
    """The ingredients of the recipes that stand inside this one, each under its name."""
    for part in find_recipes([node.get(name) for name in ("recipeInstructions", "hasPart")]):
        if lines := [*_listed(part), *_parts(part)]:
            yield from (fields.heading(fields.plain(part.get("name"))), *lines)


def ingredients_of(node: _Node) -> object:
    """A recipe's ingredients as the data has them, under their name or its older form."""
    return node.get("recipeIngredient") or node.get("ingredients")


def _listed(node: _Node) -> list[str]:
    lines = list(_lines(ingredients_of(node)))
    # Some sites give the whole list as one text, but "2 onions, thinly sliced" is one line.
    if len(lines) == 1 and len(split := records.ingredient_lines(lines[0])) > 2:
        return split
    return lines


def _without_visitors(node: _Node) -> _Node:
    """Apps keep the cook's notes as comments. On a site, comments have authors and are not that."""
    comments = node.get("comment")
    listed = comments if isinstance(comments, list) else [comments]
    own = [each for each in listed if not (isinstance(each, dict) and each.get("author"))]
    return node | {"comment": own}


def _lines(value: object) -> Iterator[str]:
    """Lines from text, a list, HowToStep, HowToSection, ItemList or PropertyValue."""
    if isinstance(value, list):
        for item in fields.bounded(value):
            yield from _lines(item)
    elif not isinstance(value, dict):
        yield from filter(str.strip, fields.plain(value).splitlines())
    elif "itemListElement" in value or value.get("@type") in ("HowToSection", "Recipe"):
        if value.get("@type") != "HowToStep":
            yield fields.heading(fields.plain(value.get("name")))
        inner = ("itemListElement", "recipeInstructions", "text")
        yield from _lines(next(filter(None, map(value.get, inner)), None))
    elif quantity := value.get("value", value.get("requiredQuantity")):
        unit = value.get("unitText") or labels.UNIT_CODES.get(str(value.get("unitCode")))
        amount = fields.amount(quantity) if isinstance(quantity, int | float) else quantity
        yield fields.compose(*_lines(amount), unit, fields.plain(value.get("name")))
    else:
        names = ("text", "name", "item", "description", "@value")
        yield from _lines(next(filter(None, map(value.get, names)), None))
