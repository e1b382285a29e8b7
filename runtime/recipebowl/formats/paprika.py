"""Paprika's recipes: flat records, each gzipped inside a zip."""

import re
from dataclasses import replace
from typing import Any

from recipebowl.formats import fields, records
from recipebowl.formats.document import Draft, Link

_LINK = re.compile(r"\[recipe:([^\]]{1,200})\]")


def read(original: dict[str, Any]) -> Draft:
    """The recipe in one .paprikarecipe file."""
    record = fields.by_key(original)
    lines, links = [], {}
    for written in records.lines(record.get("ingredients")):
        lines.append(fields.ingredient(_LINK.sub(r"\1", written)))
        if names := _LINK.findall(written):
            amount = fields.tidy(_LINK.sub("", written))
            links[lines[-1]] = tuple(Link(name, amount, (_target(name),)) for name in names)
    uid = fields.tidy(record["uid"])
    own_id = f"paprika:{uid}" if fields.uuid(uid) else uid
    draft = records.read({**record, "ingredients": lines, "id": own_id})
    own = (_target(draft.recipe.title),)
    return replace(draft, links=links, names=own, record=original, freeform=False)


def _target(title: str) -> str:
    return f"paprika:{fields.tidy(title).casefold()}"
