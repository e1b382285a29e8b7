"""Tandoor's recipes, whose ingredients sit under the steps."""

import re
from typing import Any

from recipebowl.formats import details, fields
from recipebowl.formats.document import Draft, Link

_Record = dict[str, Any]
_TEMPLATE = re.compile(
    r"\{\{ *(?:ingredients\[(\d{1,4})\](?:\.(\w+))?|scale\( *([\d.]+) *\)) *\}\}|\{#.{0,200}?#\}"
)


def matches(record: _Record) -> bool:
    """Whether a record, its names reduced by `fields.key`, is one of Tandoor's."""
    steps = record.get("steps")
    return (
        "ingredients" not in record
        and isinstance(steps, list)
        and any(isinstance(step, dict) and "ingredients" in step for step in steps)
    )


def read(original: _Record) -> Draft:
    """The recipe in a recipe.json of an export, or in an API record."""
    record = fields.by_key(original)
    lines: list[str] = []
    steps: list[str] = []
    links: dict[str, tuple[Link, ...]] = {}
    for step in _ordered(record.get("steps"), "steps"):
        title = fields.heading(step.get("name"))
        entries = _ordered(step.get("ingredients"), "ingredients")
        steps += [title, *_filled(fields.text(step.get("instruction")), entries).splitlines()]
        found = [_ingredient(entry) for entry in entries]
        if other := step.get("step_recipe_data") or step.get("step_recipe"):
            link = _link(other, "", title.rstrip(":") or "another recipe")
            found.append((fields.ingredient(link.name), link))
        if found:
            lines += [title, *(line for line, _ in found)]
        links |= {line: (link,) for line, link in found if link}
    servings = fields.compose(fields.amount(record.get("servings")), record.get("servingstext"))
    recipe = fields.build(
        title=record.get("name"),
        ingredients=lines,
        steps=steps,
        tags=fields.split_tags(record.get("keywords")),
        notes=[record.get("description")],
        url=fields.tidy(record.get("sourceurl")),
        **details.read(record | {"servings": servings}),
    )
    own_id = fields.tidy(record.get("id"))
    return Draft(recipe, own_id, links, _targets(own_id, recipe.title), record=original)


def _filled(instruction: str, entries: list[_Record]) -> str:
    """A step with the ingredients' own words in place of marks like {{ ingredients[0] }}."""

    def words(mark: re.Match[str]) -> str:
        if not mark[1]:
            return mark[3] or ""
        if int(mark[1]) >= len(entries):
            return mark[0]
        entry = entries[int(mark[1])]
        if mark[2] in ("food", "unit", "note"):
            return fields.name_of(entry.get(mark[2]))
        return (
            fields.amount(entry.get("amount")) if mark[2] else _ingredient(entry | {"note": ""})[0]
        )

    return _TEMPLATE.sub(words, instruction)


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
