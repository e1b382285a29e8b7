"""The pantry, the staples, and what the household keeps off the table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from recipebowl.cookbook.database import Database
from recipebowl.errors import InputError
from recipebowl.foods.bowl import MAX_ENTRIES, Bowl, entries, read_bowl
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.restrictions import Restriction
from recipebowl.household.settings import Setting, Stored
from recipebowl.ranking.recipes import Query
from recipebowl.ranking.recommender import Kitchen, Recommender

Names = str | Iterable[str] | None
MAX_NAMES = 5000

_FOODS = ("pantry", "staples")
_PARTS = (*_FOODS, "avoid", "diet")


@dataclass(frozen=True, slots=True)
class Profile:
    """What is stored. `unknown` has those of its names that the model does not understand."""

    pantry: tuple[str, ...]
    staples: tuple[str, ...]
    avoid: tuple[str, ...]
    diet: tuple[str, ...]
    unknown: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Home:
    """A profile at one moment, as ranking uses it. `pantry` has the ids of the pantry's foods."""

    profile: Profile
    pantry: tuple[int, ...]
    kitchen: Kitchen
    _recommender: Recommender
    _fault: str

    def restriction(self, avoid: Names, diet: Names, bowl: Bowl | None = None) -> Restriction:
        """What one call keeps off the table, together with what the household always does."""
        if self._fault:
            raise InputError(self._fault)
        if self.profile.avoid:
            avoid = [*self.profile.avoid, *entries(avoid, "avoid")]
        if self.profile.diet:
            diet = [*self.profile.diet, *entries(diet, "diet")]
        return self._recommender.restriction(avoid, diet, bowl)

    def query(self, bowl: Bowl, avoid: Names = (), diet: Names = None) -> Query:
        """The recipe search's view of the pantry and a bowl. Each missing food costs 1."""
        recommender, no_vector = self._recommender, np.zeros(0, np.float32)
        query = recommender.query(bowl, self.restriction(avoid, diet), self.kitchen, no_vector, [])
        foods = sorted({*bowl.foods, *self.pantry})
        terms = [recommender.recipes.term(food) for food in foods]
        return replace(query, bowl=foods, terms=terms, costs=np.ceil(query.costs))


class Household:
    """The household's profile. It is stored as names, so it outlives a change of model.

    Each edit is checked first and stored whole or not at all.
    """

    def __init__(self, recommender: Recommender, database: Database | None) -> None:
        self._recommender = recommender
        self._table = table = recommender.bundle.table
        self._setting = Setting(database, "household")
        self._last: tuple[str, Home] | None = None
        self.default_staples = tuple(sorted(table.names[f] for f in np.flatnonzero(table.staples)))

    def now(self) -> Home:
        """The profile as it is stored now."""
        text, last = self._setting.text(), self._last
        if last is None or last[0] != text:
            self._last = last = text, self._understand(self._setting.decode(text))
        return last[1]

    @property
    def profile(self) -> Profile:
        """All four lists at one moment."""
        return self.now().profile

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

    def update(
        self, pantry: Names = None, staples: Names = None, avoid: Names = None, diet: Names = None
    ) -> None:
        """Replace each list that is given."""
        self._edit((pantry, staples, avoid, diet), lambda _, held, named: named)

    def add(
        self, pantry: Names = None, staples: Names = None, avoid: Names = None, diet: Names = None
    ) -> None:
        """Add to each list that is given."""
        self._edit((pantry, staples, avoid, diet), lambda _, held, named: held | named)

    def remove(
        self, pantry: Names = None, staples: Names = None, avoid: Names = None, diet: Names = None
    ) -> None:
        """Take from each list that is given. Naming what a list does not hold is an error."""

        def without(part: str, held: set[str], named: set[str]) -> set[str]:
            if absent := sorted(named - held):
                holds = ", ".join(sorted(held)[:40]) or "nothing"
                raise InputError(
                    f"Cannot remove {', '.join(absent)} from `{part}`. It holds: {holds}."
                )
            return held - named

        self._edit((pantry, staples, avoid, diet), without)

    def _edit(
        self, lists: tuple[Names, ...], combine: Callable[[str, set[str], set[str]], set[str]]
    ) -> None:
        before = self.profile
        named = {
            part: self._names(part, given, getattr(before, part))
            for part, given in zip(_PARTS, lists, strict=True)
            if given is not None
        }

        def edit(stored: Stored) -> Stored:
            stored = {"staples": list(self.default_staples)} | stored
            for part, names in named.items():
                stored[part] = sorted(combine(part, set(stored.get(part, ())), names))
            if len(stored.get("avoid", ())) > MAX_ENTRIES // 2:
                raise InputError(
                    f"A household avoids at most {MAX_ENTRIES // 2} things. Use families."
                )
            if tuple(stored["staples"]) == self.default_staples:
                del stored["staples"]  # so that a new model's defaults apply
            return stored

        if named:
            self._setting.change(edit)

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
            names.update([known] if known else self._meaning(part, line))
        return names

    def _meaning(self, part: str, text: str) -> tuple[str, ...]:
        bundle = self._recommender.bundle
        if part not in _FOODS:
            avoid, diet = (text, None) if part == "avoid" else (None, text)
            return self._recommender.restriction(avoid, diet).labels
        if (food := self._food(text)) is not None:
            return (self._table.names[food],)
        bowl = read_bowl(bundle.reader, bundle.tags, text)
        for item in bowl.unknown:
            raise InputError(f"{replace(item, used_as=())} Nothing was changed.")
        return tuple(self._table.names[food] for food in bowl.foods)

    def _food(self, name: str) -> int | None:
        table = self._table
        if name in table.ids:
            return table.ids[name]
        return table.lexicon.food(phrase_key(table.language, name))

    def _understand(self, stored: Stored) -> Home:
        stored = {"staples": list(self.default_staples)} | stored
        pantry, staples, avoid, diet = (tuple(stored.get(part, ())) for part in _PARTS)
        foods = {name: self._food(name) for name in (*pantry, *staples)}
        unknown, fault = [name for name, food in foods.items() if food is None], ""
        try:
            self._recommender.restriction(avoid, diet)
        except InputError as error:
            fault = str(error)
            for part, name in [*(("avoid", n) for n in avoid), *(("diet", n) for n in diet)]:
                try:
                    self._meaning(part, name)
                except InputError:
                    unknown.append(name)
                    fault = (
                        f"The household's {part} has {name!r}, which this model does not "
                        f"understand. Use a model that does, or take it out with "
                        f'`rb profile remove --{part} "{name}"` and add it under another name.'
                    )
        at_hand, stocked = (
            sorted({food for name in names if (food := foods[name]) is not None})
            for names in (pantry, staples)
        )
        profile = Profile(pantry, staples, avoid, diet, tuple(unknown))
        kitchen = Kitchen.of(self._table, stocked, at_hand)
        return Home(profile, tuple(at_hand), kitchen, self._recommender, fault)
