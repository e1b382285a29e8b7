"""Favourites, dislikes, notes and what was cooked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np

from recipebowl.arguments import Texts, entries
from recipebowl.cookbook.database import Database
from recipebowl.errors import InputError, RecipeNotFoundError
from recipebowl.household.context import Context
from recipebowl.household.days import Day, in_full, read_day
from recipebowl.household.leaning import FAVOURITES, LESS_FOODS, LESS_RECIPES, NOT_FAVOURITES
from recipebowl.household.profile import Household, foods_typed
from recipebowl.household.settings import Setting, Stored, damaged
from recipebowl.index.entries import shown_title
from recipebowl.index.shelf import Rows, Shelf
from recipebowl.recipe import Recipe
from recipebowl.results import Listing

_LONGEST_NOTE = 10_000


@dataclass(frozen=True, slots=True)
class Cooked:
    """A recipe that was cooked on a day, under the title that it had then."""

    date: date
    id: str
    title: str


@dataclass(frozen=True, slots=True)
class Dislikes:
    """What the household wants less of. It ranks lower, and is still offered."""

    foods: tuple[str, ...]
    recipes: tuple[Listing, ...]


class Taste:
    """What a household likes. None of it is a filter, and none of it changes a recipe."""

    def __init__(
        self,
        household: Household,
        context: Callable[[], Context],
        database: Database | None,
        recipe: Callable[[str], Recipe],
    ) -> None:
        self._household, self._context, self._recipe = household, context, recipe
        self._notes = Setting(database, "notes")  # for each id, its note
        self._history = Setting(database, "history")  # for each id, its title and its dates

    @property
    def favourites(self) -> tuple[Listing, ...]:
        """The favourites by title, with those that were imported as such."""
        context = self._context()
        liked = context.at_hand.leanings.liked
        return _listed(context, lambda shelf: np.flatnonzero(liked(shelf.index, shelf.space)))

    @property
    def dislikes(self) -> Dislikes:
        """The foods and recipes that the household wants less of."""
        stored = self._household.stored()
        ids = stored.get(LESS_RECIPES, ())
        recipes = _listed(self._context(), lambda shelf: shelf.rows_of(ids)) if ids else ()
        return Dislikes(tuple(stored.get(LESS_FOODS, ())), recipes)

    @property
    def history(self) -> tuple[Cooked, ...]:
        """What was cooked, the latest first."""
        try:
            cooked = [
                Cooked(date.fromisoformat(day), recipe_id, title)
                for recipe_id, (title, *days) in self._history.decode(self._history.text()).items()
                for day in days
            ]
        except ValueError:
            raise damaged("history") from None
        return tuple(sorted(cooked, key=lambda each: each.date, reverse=True))

    def favourite(self, recipe: Recipe | str, on: bool = True) -> None:
        """Mark a favourite. It ranks higher, and plans lean to it.

        Args:
            recipe: A recipe, or its id.
            on: False takes the mark off, also from a recipe that was imported with it.
        Example:
            rb.taste.favourite("starter:shrimp-pad-thai")
        """
        found = self._recipe(_id(recipe))
        marks = {FAVOURITES: bool(on), NOT_FAVOURITES: found.favourite and not on}
        self._mark([found.id], marks | ({LESS_RECIPES: False} if on else {}))

    def is_favourite(self, recipe: Recipe | str) -> bool:
        """Tell whether a recipe is a favourite.

        Args:
            recipe: A recipe, or its id.
        Returns:
            True if it was marked here or imported as one, and not unmarked.
        Example:
            rb.taste.is_favourite("starter:shrimp-pad-thai")
        """
        found = self._recipe(_id(recipe))
        return self._context().at_hand.leanings.is_favourite(found.id, found.favourite)

    def less_of(
        self, food: Texts | None = None, *, recipe: Recipe | str | None = None, on: bool = True
    ) -> None:
        """Ask for less of a food or a recipe. For an allergy, use `household.add(avoid=...)`.

        Args:
            food: One food or several, each with its kinds.
            recipe: A recipe, or its id. It stops being a favourite.
            on: False takes the wish back.
        Example:
            rb.taste.less_of("mushrooms")
        """
        if (food is None) == (recipe is None):
            raise InputError("Say what there should be less of: either a food or a recipe.", "food")
        if recipe is not None:
            found = self._recipe(_id(recipe))
            unmarked = {FAVOURITES: False, NOT_FAVOURITES: found.favourite} if on else {}
            self._mark([found.id], {LESS_RECIPES: bool(on)} | unmarked)
            return
        readers, held = self._context().readers, self._household.stored().get(LESS_FOODS, ())
        names = []
        for line in entries(food, "food"):
            typed = () if line in held else foods_typed(readers, line)
            names += [readers.foods.table.names[each] for each in typed] or [line]
        if not on and (absent := [name for name in names if name not in held]):
            raise InputError(f"You have not asked for less {absent[0]}. `rb less` has the list.")
        self._mark(names, {LESS_FOODS: bool(on)})

    def note(self, recipe: Recipe | str) -> str:
        """Read the household's note on a recipe.

        Args:
            recipe: A recipe, or its id.
        Returns:
            The note, or "". Show it apart from the recipe: the allergen check does not read it.
        Example:
            rb.taste.note("starter:shrimp-pad-thai")
        """
        return "".join(self._notes.decode(self._notes.text()).get(_id(recipe), ()))

    def set_note(self, recipe: Recipe | str, text: str) -> None:
        """Keep a note on a recipe. It is no part of the recipe, and is not checked for allergens.

        Args:
            recipe: A recipe, or its id.
            text: The note. "" removes it.
        Example:
            rb.taste.set_note("starter:shrimp-pad-thai", "Use the big pan.")
        """
        if not isinstance(text, str) or len(text) > _LONGEST_NOTE:
            raise InputError(f"A note is text of at most {_LONGEST_NOTE:,} characters.", "text")
        key = self._recipe(_id(recipe)).id if text.strip() else _id(recipe)
        note = [text.strip()] if text.strip() else []
        self._notes.change(lambda stored: _with(stored, key, note))

    def cooked(self, recipe: Recipe | str, day: Day | None = None) -> None:
        """Record that a recipe was cooked. Plans keep away from it for some weeks.

        Args:
            recipe: A recipe, or its id.
            day: Today by default. A weekday is the last such day.
        Example:
            rb.taste.cooked("starter:shrimp-pad-thai", "yesterday")
        """
        found, readers, when = self._recipe(_id(recipe)), self._context().readers, self._past(day)
        title = shown_title(readers.bundle, readers.foods, found)

        def edit(stored: Stored) -> Stored:
            return stored | {found.id: [title, *sorted({*stored.get(found.id, [])[1:], when})]}

        self._history.change(edit)

    def forget(self, recipe: Recipe | str, day: Day | None = None) -> None:
        """Take one cooking out of the history.

        Args:
            recipe: A recipe, or its id.
            day: By default, the last time that it was cooked.
        Example:
            rb.taste.forget("starter:shrimp-pad-thai")
        """
        key, when = _id(recipe), None if day is None else self._past(day)

        def edit(stored: Stored) -> Stored:
            title, *days = stored.get(key, [""])
            if not days or (when and when not in days):
                message = f"{key!r} is not in the history{f' for {when}' if when else ''}."
                raise RecipeNotFoundError(f"{message} `rb cooked` shows it.", key)
            days.remove(when or days[-1])
            return _with(stored, key, [title, *days] if days else [])

        self._history.change(edit)

    def _past(self, day: Day | None) -> str:
        today = self._household.today()
        when = today if day is None else read_day(day, today, past=True)
        if when > today:
            raise InputError(
                f"{in_full(when)} is still to come. Give today or a day before.", "day"
            )
        return when.isoformat()

    def _mark(self, names: Iterable[str], lists: dict[str, bool]) -> None:
        """Put names on some lists and take them off others, in one edit."""

        def edit(stored: Stored) -> Stored:
            for key, on in lists.items():
                held = set(stored.get(key, ()))
                stored = _with(stored, key, sorted(held.union(names) if on else held - {*names}))
            return stored

        self._household.change(edit)


def _id(recipe: Recipe | str) -> str:
    return recipe.id if isinstance(recipe, Recipe) else str(recipe)


def _with(stored: Stored, key: str, value: list[str]) -> Stored:
    """With a value set, or gone if it is empty."""
    return {name: each for name, each in (stored | {key: value}).items() if each}


def _listed(context: Context, rows: Callable[[Shelf], Rows]) -> tuple[Listing, ...]:
    found = (
        Listing(*shelf.index.card(row)[:2], shelf.own, shelf.index.time(row))
        for shelf in context.shelves
        for row in np.setdiff1d(rows(shelf), shelf.hidden).tolist()
    )
    return tuple(sorted(found, key=lambda each: (each.title.casefold(), each.id)))
