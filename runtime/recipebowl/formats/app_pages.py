"""The HTML that recipe apps export, where each field of a recipe is marked by name."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from recipebowl.formats import fields, html_text, labels, records
from recipebowl.formats.document import Draft

if TYPE_CHECKING:
    from bs4 import Tag

Selectors = dict[str, str]
"""A CSS selector for each field that is not marked with `itemprop`."""

# Each app: what marks its files, what holds one recipe, and its fields.
_APPS: dict[str, tuple[str, str, Selectors]] = {
    "Copy Me That": (
        "div.recipe > #recipeIngredients",
        "div.recipe",
        {
            **{"title": "#name", "url": "#original_link", "description": "#description"},
            **{"tags": ".recipeCategory", "servings": "#recipeYield", "rating": "#ratingValue"},
            **{"ingredients": "#recipeIngredients", "steps": "#recipeInstructions"},
            **{"notes": "#recipeNotes", "starred": "#starred"},
            "settings": "#link, #extra_info, [id$=_header]",
        },
    ),
    "Recipe Keeper": (".recipe-details [itemprop=recipeIngredients]", ".recipe-details", {}),
    "Paprika": (
        ".recipe .ingredients.text > p.line",
        "div.recipe",
        {"ingredients": ".ingredients.text", "nutrition": ".nutrition.text"},
    ),
    "Paprika 1 and 2": (
        ".hrecipe .ingredientsbox",
        ".hrecipe",
        {
            **{"title": ".fn", "preptime": ".prepTime", "cooktime": ".cookTime"},
            **{"servings": ".yield", "ingredients": ".ingredients", "steps": ".instructions"},
            **{"notes": ".notes", "nutrition": ".nutrition", "tags": ".categories"},
            **{"rating": ".rating", "source": ".source"},
        },
    ),
}
_LONGEST_LABEL = 40
_SUBHEADINGS = "[class$=_subheader]"


def cards(page: Tag) -> list[tuple[Tag, Selectors]]:
    """The element and selectors of each recipe, if the page is an app's export."""
    for mark, card, selectors in _APPS.values():
        if page.select_one(mark):
            return [(each, selectors) for each in page.select(card)]
    return []


def read(card: Tag, selectors: Selectors) -> Draft:
    """The recipe in one element."""
    for tag in card.select(_SUBHEADINGS):
        tag.string = fields.heading(tag.get_text())
    marked = [(name, tag) for name, selector in selectors.items() for tag in card.select(selector)]
    chosen = {id(tag) for _, tag in marked}
    for tag in card.select("[itemprop]"):
        if chosen.isdisjoint(map(id, (tag, *tag.parents))) and not tag.select_one("[itemprop]"):
            marked.append((str(tag["itemprop"]), tag))
    record: dict[str, Any] = {"photo": bool(card.find("img"))}
    for name, tag in marked:
        if value := _value(name, tag):
            record[name] = f"{record[name]}\n{value}" if record.get(name) else value
    listed = next((name for name in record if fields.key(name) in labels.INGREDIENTS), "")
    record[listed] = record.get(listed, "").splitlines()
    # Recipe Keeper and Paprika label this "Servings".
    record["servings"] = record.pop("recipeYield", record.get("servings"))
    if link := card.select_one("a[itemprop=url], [itemprop=recipeSource] a, .source a"):
        record["url"] = link.get("href")
    for _, tag in marked:
        _remove_with_label(tag)
    return replace(records.read(record), record=[record, html_text.lines(card)], freeform=False)


def _value(name: str, tag: Tag) -> str:
    if name == "starred":
        return "yes"
    return str(tag.get("content") or tag.get("value") or "\n".join(html_text.lines(tag)))


def _remove_with_label(tag: Tag) -> None:
    """Take a field out, with the "Prep time:" or heading beside it, in whatever language."""
    label = next((node for node in tag.previous_siblings if node.get_text().strip()), None)
    name, text = (getattr(label, "name", ""), label.get_text().strip()) if label else ("", "")
    if tag.name == "meta" and name == "span":
        _remove_with_label(cast("Tag", label))  # the same value, as it is shown
    elif label and len(text) < _LONGEST_LABEL and (text.endswith(":") or name in ("b", "h3")):
        label.extract()
    tag.extract()
