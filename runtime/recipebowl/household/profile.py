"""The pantry, the staples, and what the household keeps off the table."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

import numpy as np

from recipebowl.arguments import MAX_ENTRIES, entries, whole_number
from recipebowl.bundle.readers import Readers
from recipebowl.cookbook.database import Database
from recipebowl.errors import InputError, RestrictionError, UnknownNameError
from recipebowl.household.days import Clock
from recipebowl.household.leaning import leanings_of, stored_food
from recipebowl.household.settings import Setting, Stored
from recipebowl.household.stock import DETAILS, stock
from recipebowl.lines.kitchen import AS_WRITTEN, read_system
from recipebowl.ranking.at_hand import AtHand

Names = str | Iterable[str] | None
MAX_NAMES = 5000
MAX_SERVINGS = 100

_PARTS = ("pantry", "staples", "avoid", "diet")


@dataclass(frozen=True, slots=True)
class Profile:
    """What is stored. `unknown` has those of its names that the model does not understand."""

    pantry: tuple[str, ...]
    staples: tuple[str, ...]
    avoid: tuple[str, ...]
    diet: tuple[str, ...]
    unknown: tuple[str, ...]
    units: str = AS_WRITTEN
    servings: int | None = None

    def require_understood(self) -> None:
        """Raise `RestrictionError` if something to keep off the table is among `unknown`."""
        for part, names in (("avoid", self.avoid), ("diet", self.diet)):
            for name in set(self.unknown).intersection(names):
                raise RestrictionError(
                    f"The household's {part} has {name!r}, which this model does not "
                    f"understand. Use a model that does, or take it out with "
                    f'`rb profile remove --{part} "{name}"` and add it under another name.',
                    name,
                )


class Household:
    """Keeps the profile. It is stored as names, so it outlives a change of model.

    Each edit is checked first and stored whole or not at all.
    """

    def __init__(
        self, readers: Callable[[], Readers], database: Database | None, today: Clock
    ) -> None:
        self._readers, self.today = readers, today
        self._setting = Setting(database, "household")
        self._last: tuple[tuple[str, Readers, date | None], Profile, AtHand] | None = None
        table = readers().bundle.table
        self.default_staples = tuple(sorted(table.names[f] for f in np.flatnonzero(table.staples)))

    def now(self, readers: Readers) -> tuple[Profile, AtHand]:
        """For the runtime: the profile as it is stored now, and its foods as ids."""
        text, last = self._setting.text(), self._last
        key = (text, readers, self.today() if DETAILS in text else None)
        if last is None or last[0] != key:
            stored = {"staples": list(self.default_staples)} | self._setting.decode(text)
            self._last = last = key, *_understood(readers, stored, self.today())
        return last[1:]

    def stored(self) -> Stored:
        """For the runtime: the setting, which also holds the pantry's dates and the taste."""
        return self._setting.decode(self._setting.text())

    def with_pantry(self, pantry: Names) -> "Household":
        """For the runtime: a copy in memory with other foods at hand, which have no dates."""
        stored = {key: names for key, names in self.stored().items() if DETAILS not in key}
        stored["pantry"] = sorted(self._names("pantry", pantry or (), ()))
        other = copy(self)
        other._setting = Setting(None, "household")
        other._setting.change(lambda _: stored)
        return other

    def change(self, edit: Callable[[Stored], Stored]) -> None:
        """For the runtime: edit the setting. A food that leaves the pantry takes its date along."""

        def tidied(stored: Stored) -> Stored:
            stored = edit(stored)
            held = {DETAILS + name for name in stored.get("pantry", ())}
            return {k: v for k, v in stored.items() if k in held or not k.startswith(DETAILS)}

        self._setting.change(tidied)

    @property
    def profile(self) -> Profile:
        """All the settings at one moment."""
        return self.now(self._readers())[0]

    @property
    def pantry(self) -> tuple[str, ...]:
        """The foods at hand."""
        return self.profile.pantry

    @property
    def staples(self) -> tuple[str, ...]:
        """The foods that are always at hand, and so are never suggested."""
        return self.profile.staples

    @property
    def avoid(self) -> tuple[str, ...]:
        """The allergens, foods and families that every call avoids."""
        return self.profile.avoid

    @property
    def diet(self) -> tuple[str, ...]:
        """The diets that every call follows."""
        return self.profile.diet

    @property
    def units(self) -> str:
        """What amounts are shown in: "metric", "us", or "written" for each recipe's own."""
        return self.profile.units

    @property
    def servings(self) -> int | None:
        """How many a meal is to serve, if that was said."""
        return self.profile.servings

    def update(
        self,
        pantry: Names = None,
        staples: Names = None,
        avoid: Names = None,
        diet: Names = None,
        *,
        units: str | None = None,
        servings: int | None = None,
    ) -> None:
        """Replace each part that is given.

        Args:
            pantry: Foods at hand.
            staples: Foods that are always at hand.
            avoid: Allergens, foods and families.
            diet: Diets.
            units: "metric", "us", or "written" for each recipe's own.
            servings: How many a meal is to serve, or 0 for as many as each recipe does.
        Example:
            rb.household.update(pantry=["rice", "eggs"], diet="vegetarian")
        """
        choices = {} if units is None else {"units": [read_system(units)]}
        if servings is not None:
            choices["servings"] = [str(whole_number(servings, "servings", 0, MAX_SERVINGS))]
        self._edit((pantry, staples, avoid, diet), lambda _, held, named: named, choices)

    def add(
        self, pantry: Names = None, staples: Names = None, avoid: Names = None, diet: Names = None
    ) -> None:
        """Add to each list that is given.

        Args:
            pantry: Foods at hand.
            staples: Foods that are always at hand.
            avoid: Allergens, foods and families.
            diet: Diets.
        Example:
            rb.household.add(avoid="peanuts")
        """
        self._edit((pantry, staples, avoid, diet), lambda _, held, named: held | named)

    def remove(
        self, pantry: Names = None, staples: Names = None, avoid: Names = None, diet: Names = None
    ) -> None:
        """Take from each list that is given. Naming what a list does not hold is an error.

        Args:
            pantry: Foods at hand.
            staples: Foods that are always at hand.
            avoid: Allergens, foods and families.
            diet: Diets.
        Example:
            rb.household.remove(avoid="peanuts")
        """

        def without(part: str, held: set[str], named: set[str]) -> set[str]:
            if absent := sorted(named - held):
                holds = ", ".join(sorted(held)[:40]) or "nothing"
                raise InputError(
                    f"Cannot remove {', '.join(absent)} from `{part}`. It holds: {holds}."
                )
            return held - named

        self._edit((pantry, staples, avoid, diet), without)

    def _edit(
        self,
        lists: tuple[Names, ...],
        combine: Callable[[str, set[str], set[str]], set[str]],
        choices: Stored | None = None,
    ) -> None:
        before = self.profile
        named = {
            part: self._names(part, given, getattr(before, part))
            for part, given in zip(_PARTS, lists, strict=True)
            if given is not None
        }

        def edit(stored: Stored) -> Stored:
            stored = {"staples": list(self.default_staples)} | stored | (choices or {})
            for part, names in named.items():
                stored[part] = sorted(combine(part, set(stored.get(part, ())), names))
            if len(stored.get("avoid", ())) > MAX_ENTRIES // 2:
                raise InputError(
                    f"A household avoids at most {MAX_ENTRIES // 2} things. Use families."
                )
            if tuple(stored["staples"]) == self.default_staples:
                del stored["staples"]  # so that a new model's defaults apply
            return stored

        if named or choices:
            self.change(edit)

    def _names(self, part: str, given: str | Iterable[str], held: tuple[str, ...]) -> set[str]:
        """The names to store for what was typed. One already stored needs no understanding."""
        many = isinstance(given, Iterable) and not isinstance(given, str)
        texts = list(islice(given, MAX_NAMES + 1)) if many else entries(given, part)
        if len(texts) > MAX_NAMES:
            raise InputError(f"`{part}` has too many entries. Give at most {MAX_NAMES:,}.")
        stored = {name.casefold(): name for name in held}
        names: set[str] = set()
        for line in (line for text in texts for line in entries([text], part)):
            known = stored.get(line.casefold())
            names.update([known] if known else _meaning(self._readers(), part, line))
        return names


def _meaning(readers: Readers, part: str, text: str) -> tuple[str, ...]:
    """The names under which an entry of one of the four lists is stored."""
    if part == "avoid":
        return readers.restriction(avoid=[text]).labels
    if part == "diet":
        return readers.restriction(diet=[text]).labels
    return tuple(readers.foods.table.names[food] for food in foods_typed(readers, text))


def foods_typed(readers: Readers, text: str) -> Sequence[int]:
    """The foods in a text. Anything else in it is an error."""
    table = readers.foods.table
    if (food := stored_food(table, text)) is not None:
        return [food]
    bowl = readers.bowls.read(text)
    for item in bowl.unknown:
        message = f"{replace(item, used_as=())} Nothing was changed."
        raise UnknownNameError(message, item.text, item.did_you_mean)
    for other in (item.text for item in bowl.items if item.kind != "food"):
        raise UnknownNameError(f"{other!r} is not a food. Nothing was changed.", other)
    return bowl.foods


def _understood(readers: Readers, stored: Stored, today: date) -> tuple[Profile, AtHand]:
    table = readers.foods.table
    pantry, staples, avoid, diet = (tuple(stored.get(part, ())) for part in _PARTS)
    foods = {name: stored_food(table, name) for name in (*pantry, *staples)}
    unknown = [name for name, food in foods.items() if food is None]
    try:
        readers.restriction(avoid, diet)
    except RestrictionError:
        for part, name in [*(("avoid", n) for n in avoid), *(("diet", n) for n in diet)]:
            try:
                _meaning(readers, part, name)
            except RestrictionError:
                unknown.append(name)
    stocked, held = (
        sorted({food for name in names if (food := foods[name]) is not None})
        for names in (staples, pantry)
    )
    leanings = leanings_of(readers.bundle.table, stored, stock(stored, today))
    at_hand = replace(AtHand.of(readers.bundle.table, stocked, held), leanings=leanings)
    units, servings = ("".join(stored.get(part, ())) for part in ("units", "servings"))
    size = int(servings) if servings.isdecimal() else 0
    profile = Profile(
        pantry, staples, avoid, diet, tuple(unknown), units or AS_WRITTEN, size or None
    )
    return profile, at_hand
