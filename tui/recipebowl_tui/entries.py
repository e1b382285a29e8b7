"""What a cook types, as the chips of a bowl, and its completion."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from recipebowl import BowlItem, InputError, RecipeBowl, RecipeBowlError

SEPARATOR = ";"
"""Stands for a line break in the one-line input."""
_BETWEEN = re.compile(rf"{SEPARATOR}|(?:(?<!\d),|,(?!\d))(?![^(]*\))")
_DECIMAL_COMMA = re.compile(r",(?=\d\d?(?!\d))")  # "1,000" is not one minute
_COMPLETIONS = 6
_TIME_LIMITS = (15, 20, 30, 45, 60, 90)


@dataclass(frozen=True, slots=True)
class Chip:
    """A food, a tag, a filter, or something unknown with its likely corrections.

    `read_as` says what was made of a restriction, or of a food that is known only in part.
    """

    name: str
    kind: Literal["food", "tag", "restriction", "minutes", "course", "unknown"] = "food"
    offers: tuple[str, ...] = field(default=(), compare=False)
    read_as: str = field(default="", compare=False)


def understand(rb: RecipeBowl, text: str) -> tuple[Chip, ...]:
    """The chips for ingredient lines, or for a list of foods, tags and restrictions."""
    items = rb.read(text.replace(SEPARATOR, "\n")).items if text.strip(f" ,#{SEPARATOR}") else ()
    return tuple(dict.fromkeys(_chip(rb, item) for item in items))


def filter_chips(rb: RecipeBowl) -> list[Chip]:
    """The time limits and courses to choose from."""
    limits = (Chip(f"{minutes} minutes", "minutes") for minutes in _TIME_LIMITS)
    return [*limits, *(Chip(course, "course") for course in rb.courses)]


def _chip(rb: RecipeBowl, item: BowlItem) -> Chip:
    if item.kind == "unknown":
        return Chip(item.text, "unknown", item.did_you_mean[:2])
    if item.kind == "food":
        return Chip(item.name, read_as=f"“{item.text}” counts as {item.name}." * item.partly)
    # The runtime takes "no peanuts", a diet or a time as it does a tag, and filters by it.
    name = f"no {item.name}" if item.kind == "avoid" else item.name
    asked = rb.read((), [name])
    if asked.avoid or asked.diet:
        sentences = rb.for_cook().restrictions(asked.avoid, asked.diet).read_as
        return Chip(name, "restriction", read_as=" ".join(sentences))
    return Chip(name, "minutes" if asked.max_minutes else "tag")


def listed(text: str) -> list[str]:
    """The entries of a list. The comma of "1,5 kg" or of "(2 tins, drained)" ends none."""
    return list(filter(None, map(str.strip, _BETWEEN.split(text))))


def minutes_in(rb: RecipeBowl, text: str) -> float:
    """A length of time such as "5 mins" or "1,5 hours". A bare number is of minutes."""
    said = _DECIMAL_COMMA.sub(".", text.strip()).replace(",", "").removesuffix("m")
    minutes = rb.read((), [said if said[-1:].isalpha() else f"{said} min"]).max_minutes
    if minutes is None:
        raise InputError(f"“{text[:30]}” is not a time. Give minutes, as in 20, or 1.5 hours.")
    return minutes


def last_entry(text: str) -> tuple[str, str]:
    """What is finished, and the entry that is still being typed."""
    entry = re.split(f"[,{SEPARATOR}]", text)[-1].lstrip()
    return text[: len(text) - len(entry)], entry


class Completer:
    """Completes the names of foods, the most used first, and of `extra` words such as tags."""

    def __init__(self, rb: RecipeBowl, extra: tuple[str, ...] = (), *, foods: bool = True) -> None:
        self._rb, self._extra, self._foods = rb, extra, foods

    @cached_property
    def _names(self) -> list[str]:
        foods = sorted(self._rb.foods if self._foods else (), key=lambda f: -f.popularity)
        words = [word for word in self._extra if not word.startswith("#")]
        return [*words, *(food.name for food in foods), *self._extra]

    @cached_property
    def _aliases(self) -> list[str]:
        return [alias for food in self._rb.foods for alias in food.aliases] if self._foods else []

    def complete(self, typed: str) -> list[str]:
        """Names with a word that begins with `typed`; failing that, aliases or near misses."""
        typed = typed.lower()
        if not typed:
            return []
        found = [name for name in self._names if name.lstrip("#") == typed]
        found += [name for name in self._names if name.startswith((typed, f"#{typed}"))]
        found += [name for name in self._names if f" {typed}" in name]
        found = found or [alias for alias in self._aliases if alias.startswith(typed)]
        if not found and self._foods and typed.isalpha():
            with suppress(RecipeBowlError):  # Enter will report it
                unknown = self._rb.read(typed).unknown
                found = [name for item in unknown for name in item.did_you_mean]
        return list(dict.fromkeys(found))[:_COMPLETIONS]
