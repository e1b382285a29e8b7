"""Tandoor's recipes, whose ingredients sit under the steps."""

from typing import Any

from recipebowl.formats import fields, records
from recipebowl.formats.document import Draft, Link

_Record = dict[str, Any]


def matches(record: _Record) -> bool:
    """Whether a record, its names reduced by `fields.key`, is one of Tandoor's."""
    steps = record.get("steps")
    return (
        "ingredients" not in record
        and isinstance(steps, list)
        and any(isinstance(step, dict) and "ingredients" in step for step in steps)
    )


def read(record: _Record) -> Draft:
    """The recipe in a recipe.json of an export, or in an API record."""
    lines: list[str] = []
    steps: list[str] = []
    links: dict[str, tuple[Link, ...]] = {}
    for step in _ordered(record.get("steps"), "steps"):
        title = fields.heading(step.get("name"))
        steps += [title, *fields.text(step.get("instruction")).splitlines()]
        found = [_ingredient(entry) for entry in _ordered(step.get("ingredients"), "ingredients")]
        if other := step.get("step_recipe_data") or step.get("step_recipe"):
            link = _link(other, "", title.rstrip(":") or "another recipe")
            found.append((fields.ingredient(link.name), link))
        if found:
            lines += [title, *(line for line, _ in found)]
        links |= {line: (link,) for line, link in found if link}
    recipe = fields.build(
        title=record.get("name"),
        ingredients=lines,
        steps=steps,
        tags=fields.split_tags(record.get("keywords")),
        notes=[record.get("description")],
        url=fields.tidy(record.get("sourceurl")),
        minutes=fields.total_minutes(None, record.get("workingtime"), record.get("waitingtime")),
        servings=fields.number(record.get("servings")),
        calories=records.calories(record),
    )
    own_id = fields.tidy(record.get("id"))
    return Draft(recipe, own_id, links, names=_targets(own_id, recipe.title))


def _ordered(value: object, name: str) -> list[_Record]:
    entries = fields.bounded(fields.objects(value, name))
    return sorted(entries, key=lambda entry: fields.number(entry.get("order")) or 0)


def _ingredient(entry: _Record) -> tuple[str, Link | None]:
    food, note = entry.get("food"), entry.get("note")
    name = fields.name_of(food)
    if entry.get("is_header"):
        return fields.heading(note or name), None
    amount = "" if entry.get("no_amount") else fields.amount(entry.get("amount"))
    amount = amount and fields.compose(amount, fields.name_of(entry.get("unit")))
    if not name:
        return fields.tidy(entry.get("original_text")) or fields.compose(amount, note), None
    other = food.get("recipe") if isinstance(food, dict) else None
    line = fields.ingredient(fields.compose(amount, name, note=note))
    return line, _link(other, amount, name) if other else None


def _link(other: object, amount: str, name: str) -> Link:
    record = fields.by_key(other) if isinstance(other, dict) else {"id": other}
    name = fields.tidy(record.get("name")) or name
    inline = read(record) if matches(record) else None
    return Link(name, amount, _targets(fields.tidy(record.get("id")), name), inline)


def _targets(own_id: str, title: str) -> tuple[str, ...]:
    return f"tandoor:{own_id}:{title.casefold()}", f"tandoor:{title.casefold()}"
