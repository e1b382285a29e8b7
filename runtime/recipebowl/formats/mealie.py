"""Mealie's three shapes: exported JSON, API JSON and the tables of a backup."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from recipebowl.formats import details, fields, records
from recipebowl.formats.document import Draft, Found, Link, Place

_Record = dict[str, Any]
_PARTS = ("recipesingredients", "recipeinstructions", "notes", "recipenutrition", "recipecomments")
_JOINS = ("recipestotags", "recipestocategories", "userstorecipes", "userstofavorites")
_NAMED = ("ingredientfoods", "ingredientunits", "tags", "categories")


def matches(record: _Record) -> bool:
    """Whether a record, its names reduced by `fields.key`, is one of Mealie's."""
    return "slug" in record and not {"recipeingredient", "orgurl"}.isdisjoint(record)


def read(original: _Record) -> Draft:
    """The recipe in an exported or API record."""
    record = fields.by_key(original)
    lines: list[str] = []
    links = {}
    entries = record.get("recipeingredient")
    for entry in fields.bounded(entries) if isinstance(entries, list) else [entries]:
        if not isinstance(entry, dict):
            lines += records.lines(entry)
            continue
        line, link = _ingredient(fields.by_key(entry))
        lines += [fields.heading(entry.get("title")), line]
        if link:
            links[line] = (link,)
    uuid = fields.uuid(record.get("id"))
    recipe = fields.build(
        title=record.get("name"),
        ingredients=lines,
        steps=_titled(record.get("recipeinstructions")),
        tags=fields.split_tags(
            record.get("tags"), record.get("recipecategory"), record.get("recipecuisine")
        ),
        notes=[record.get("description"), "\n".join(_titled(record.get("notes")))],
        id=uuid and f"mealie:{uuid}",
        url=fields.tidy(record.get("orgurl")),
        **details.read(record | {"recipeyield": _yield(record)}),
    )
    local_id = "" if uuid else fields.tidy(record.get("id") or record.get("slug"))
    return Draft(recipe, local_id, links, (recipe.id,) if uuid else (), record=original)


def _yield(record: _Record) -> str:
    return fields.compose(
        fields.amount(record.get("recipeyieldquantity")), record.get("recipeyield")
    )


def _ingredient(entry: _Record) -> tuple[str, Link | None]:
    amount = fields.amount(entry.get("quantity"))
    unit, food = fields.name_of(entry.get("unit")), fields.name_of(entry.get("food"))
    note = fields.tidy(entry.get("note"))
    if isinstance(other := entry.get("referencedrecipe"), dict):
        other = fields.by_key(other)
        link = Link(
            fields.tidy(other.get("name")) or "another recipe",
            fields.compose(amount, unit),
            targets=(f"mealie:{fields.uuid(other.get('id'))}",),
            inline=read(other) if other.get("recipeingredient") else None,
        )
        return fields.ingredient(fields.compose(link.amount, link.name, note=note)), link
    if food:
        return fields.compose(amount, unit, food, note=note), None
    # An unparsed line has all its text in the note, beside a dummy quantity of 1.
    if not note:
        return fields.tidy(entry.get("originaltext")), None
    if entry.get("disableamount") or (amount == "1" and not unit):
        return note, None
    return fields.compose(amount, unit, note), None


def _titled(value: object) -> Iterator[str]:
    for entry in fields.as_list(value):
        if isinstance(entry, dict):
            yield fields.heading(entry.get("title"))
            yield fields.text(entry.get("text"))
        else:
            yield from records.lines(entry)


def _reference(row: _Record) -> _Record:
    return {"id": row.get("id"), "name": row.get("name")}


def read_backup(place: Place, tables: _Record) -> Iterator[Found]:
    """The recipes of a backup's database.json. Users, tokens and other tables are not read."""
    rows = {
        table: fields.objects(tables.get(table), table)
        for table in ("recipes", *_PARTS, *_JOINS, *_NAMED)
    }
    by_id = {
        table: {str(row.get("id")): row for row in rows[table]} for table in ("recipes", *_NAMED)
    }
    parts: dict[tuple[str, str], list[_Record]] = defaultdict(list)
    for table in (*_PARTS, *_JOINS):
        for row in sorted(rows[table], key=lambda row: fields.number(row.get("position")) or 0):
            parts[table, str(row.get("recipe_id"))].append(row)

    def joined(table: str, row: _Record, column: str) -> _Record | None:
        return by_id[table].get(str(row.get(column)))

    for number, recipe in enumerate(rows["recipes"], 1):
        own = {table: parts[table, str(recipe.get("id"))] for table in (*_PARTS, *_JOINS)}
        record = recipe | {
            "recipeingredient": [
                row
                | {
                    "food": joined("ingredientfoods", row, "food_id"),
                    "unit": joined("ingredientunits", row, "unit_id"),
                    "referencedrecipe": row.get("referenced_recipe_id")
                    and _reference(joined("recipes", row, "referenced_recipe_id") or {}),
                }
                for row in own["recipesingredients"]
            ],
            "recipeinstructions": own["recipeinstructions"],
            "notes": own["notes"],
            "favourite": bool(own["userstofavorites"])
            or any(row.get("is_favorite") for row in own["userstorecipes"]),
            "rating": fields.number(
                [row.get("rating") for row in (recipe, *own["userstorecipes"])]
            ),
            "comments": own["recipecomments"],
            "nutrition": next(iter(own["recipenutrition"]), None),
            "tags": [joined("tags", row, "tag_id") for row in own["recipestotags"]],
            "recipecategory": [
                joined("categories", row, "category_id") for row in own["recipestocategories"]
            ],
        }
        yield place.attempt(f"recipe {number}", read, record)
