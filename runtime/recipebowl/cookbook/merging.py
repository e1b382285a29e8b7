"""What a stored recipe becomes when another version of it arrives, decided field by field."""

from collections.abc import Sequence
from dataclasses import fields, replace
from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from recipebowl.cookbook.history import Earlier
from recipebowl.recipe import Recipe

_TEXT = ("title", "ingredients", "steps")
_FIELDS = tuple(field.name for field in fields(Recipe) if field.name not in ("id", "source"))


class Standing(Enum):
    """How far an incoming version is believed."""

    REWRITTEN = auto()
    """The file that gave the stored version has been changed: it may even go back, or delete."""
    LATER = auto()
    """It may bring what is new."""
    TWIN = auto()
    """The same text from somewhere else: it may only fill gaps, and add to the notes."""
    OLDER = auto()
    """Its file is older than the one that gave the stored version."""


class Merged(NamedTuple):
    """The recipe to store. With a `clash`, the cook and the file both changed its text."""

    recipe: Recipe
    changed: tuple[str, ...]
    kept: tuple[str, ...]
    clash: bool


def differs(one: Recipe, other: Recipe) -> bool:
    """Whether two recipes differ in more than their ids and sources."""
    return any(getattr(one, name) != getattr(other, name) for name in _FIELDS)


def merge(stored: Recipe, new: Recipe, lineage: Sequence[Earlier], standing: Standing) -> Merged:
    """Take from `new` whatever is news, and nothing that would undo a later edit."""
    taken: dict[str, Any] = {}
    kept, clash = [], False
    for name in _FIELDS:
        now, value = getattr(stored, name), getattr(new, name)
        if now == value:
            continue
        past = [getattr(each.recipe, name) for each in lineage]
        free = _respects_edits(value, lineage, [*past, now])
        is_news = bool(value) and value not in past and standing is not Standing.OLDER
        may_replace = free and not (now and standing is Standing.TWIN)
        if may_replace and (is_news or standing is Standing.REWRITTEN):
            taken[name] = value
        elif is_news and name == "notes" and value not in now:
            taken[name] = _both_notes(now, value)
        else:
            clash |= is_news and name in _TEXT
            kept += [name] if standing is not Standing.TWIN else []
    if clash:
        return Merged(stored, (), tuple(kept), True)
    return Merged(replace(stored, **taken), tuple(taken), tuple(kept), False)


def _respects_edits(value: object, lineage: Sequence[Earlier], values: list[object]) -> bool:
    """Whether a field's new value has each edit that the cook made along its `values`."""
    return all(
        _carries(value, before, after)
        for each, (before, after) in zip(lineage, pairwise(values), strict=True)
        if each.by_cook and before != after
    )


def _carries(value: object, before: object, after: object) -> bool:
    """Whether a value has the cook's edit in it, as an export does that was made since."""
    if isinstance(value, tuple) and isinstance(before, tuple) and isinstance(after, tuple):
        gained, lost = set(after) - set(before), set(before) - set(after)
        return bool(gained or lost) and gained <= set(value) and lost.isdisjoint(value)
    if isinstance(value, str) and isinstance(before, str) and isinstance(after, str):
        return after in value and (before in after or before not in value)
    return value == after


def _both_notes(stored: str, new: str) -> str:
    lines = stored.splitlines()
    return "\n".join([*lines, *(line for line in new.splitlines() if line not in lines)])
