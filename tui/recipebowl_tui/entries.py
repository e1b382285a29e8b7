"""What a cook types, as the chips of a bowl, and its completion."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

from recipebowl import RecipeBowl

SEPARATOR = ";"
"""Stands for a line break in the one-line input."""


@dataclass(frozen=True, slots=True)
class Chip:
    """A food, a tag, or something unknown with its likely corrections.

    A food that was understood only in part remembers what was `typed`.
    """

    name: str
    kind: Literal["food", "tag", "unknown"] = "food"
    offers: tuple[str, ...] = field(default=(), compare=False)
    typed: str = field(default="", compare=False)


def understand(rb: RecipeBowl, text: str) -> tuple[Chip, ...]:
    """The chips for ingredient lines, or for a list of foods and tags split by commas."""
    lines = [line.strip() for line in text.replace(SEPARATOR, "\n").splitlines()]
    rb.read(lines)  # refuses a text past the limits
    chips: list[Chip] = []
    for line in lines:
        if not line or line.endswith(":"):
            continue
        has_amount = any(character.isnumeric() for character in line[:3])
        first, *others = [line] if has_amount else line.split(",")
        chips += _chips(rb, first.strip())
        for part in others:
            # A remark, as in "onion, chopped", is unknown alone but not before its food.
            found = list(_chips(rb, part.strip()))
            if any(c.kind != "unknown" for c in found) or rb.read(f"{part} {first}").unknown:
                chips += found
    return tuple(dict.fromkeys(chips))


def _chips(rb: RecipeBowl, text: str) -> Iterator[Chip]:
    if not text.strip("#"):
        return
    marked, name = text.startswith("#"), text.lstrip("#")
    food, tag = rb.read(() if marked else text), rb.read((), name)
    if tag.tags and not tag.unknown and (marked or food.unknown):
        yield from (Chip(rb.tags[each], "tag") for each in tag.tags)
    elif food.foods:
        typed = text if food.unknown else ""
        yield from (Chip(rb.foods[each].name, typed=typed) for each in food.foods)
    else:
        foods = [name for item in food.unknown for name in item.did_you_mean]
        tags = [name for item in tag.unknown for name in item.did_you_mean if name not in foods]
        if foods:  # then a tag is offered only when it is very near
            tags = get_close_matches(name.lower(), tags, cutoff=0.85)
        yield Chip(text, "unknown", (*(f"#{each}" for each in tags), *foods)[:2])


def last_entry(text: str) -> tuple[str, str]:
    """What is finished, and the entry that is still being typed."""
    entry = re.split(f"[,{SEPARATOR}]", text)[-1].lstrip()
    return text[: len(text) - len(entry)], entry


class Vocabulary:
    """Completes the names of foods, the most used first, and of `extra` words such as tags."""

    def __init__(self, rb: RecipeBowl, extra: tuple[str, ...] = (), *, foods: bool = True) -> None:
        self._rb, self._extra, self._foods = rb, extra, foods

    @cached_property
    def _names(self) -> list[str]:
        counts = self._rb.bundle.counts
        foods = sorted(self._rb.foods if self._foods else (), key=lambda f: -int(counts[f.id]))
        words = [word for word in self._extra if not word.startswith("#")]
        return [*words, *(food.name for food in foods), *self._extra]

    @cached_property
    def _aliases(self) -> list[str]:
        return [alias for food in self._rb.foods for alias in food.aliases] if self._foods else []

    def complete(self, typed: str, limit: int = 6) -> list[str]:
        """Names with a word that begins with `typed`; failing that, aliases or near misses."""
        typed = typed.lower()
        if not typed:
            return []
        found = [name for name in self._names if name.lstrip("#") == typed]
        found += [name for name in self._names if name.startswith((typed, f"#{typed}"))]
        found += [name for name in self._names if f" {typed}" in name]
        found = found or [alias for alias in self._aliases if alias.startswith(typed)]
        if not found and self._foods and typed.isalpha():
            found = list(self._rb.bundle.table.near(typed))
        return list(dict.fromkeys(found))[:limit]
