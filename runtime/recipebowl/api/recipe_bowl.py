"""Opening and closing a `RecipeBowl`, and giving each cook a view of it."""

import gc
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from os import PathLike
from typing import Self
from weakref import WeakSet

from recipebowl.api.cook import Cook, Engine
from recipebowl.api.nourishing import Nourishing
from recipebowl.api.planning import Planning
from recipebowl.api.printing import Printing
from recipebowl.api.searching import Searching
from recipebowl.api.suggesting import Suggesting
from recipebowl.api.understanding import Understanding
from recipebowl.arguments import Texts, whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook.book import Cookbook
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.derived import BUNDLES
from recipebowl.errors import CookbookError, InputError
from recipebowl.household.days import Clock, clock_of
from recipebowl.household.profile import Household
from recipebowl.household.shopping import Shopping
from recipebowl.index.memory import MemoryRecipes
from recipebowl.index.stored import StoredRecipes
from recipebowl.recipe import Recipe
from recipebowl_artifacts import BUNDLE

MAX_THREADS = 256


class RecipeBowl(Suggesting, Searching, Printing, Nourishing, Planning, Understanding):
    """A model and the recipes to recommend from. One instance serves many threads.

    With no arguments it uses the shipped bundle and the starter cookbook, and touches no user
    folder.

    Args:
        model: The folder of a bundle.
        cookbook: The SQLite file of the user's recipes and settings. The first write creates it.
        recipes: Served in place of the bundle's own, from memory.
        threads: How many run inside each call to the model.
        today: A date, or a function that gives one, in place of the system's.
    Example:
        with RecipeBowl() as rb:
            rb.recommend("rice, eggs")
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        cookbook: str | PathLike[str] | None = None,
        recipes: Iterable[Recipe] | None = None,
        threads: int = 1,
        today: date | Clock | None = None,
    ) -> None:
        threads = whole_number(threads, "threads", most=MAX_THREADS)
        if not isinstance(model, str | PathLike | None):
            kind = type(model).__name__
            raise InputError(f"`model` is a {kind}. Give a bundle's folder.", "model")
        bundle = Bundle.open(BUNDLE if model is None else model, threads)
        database = None if cookbook is None else Database(cookbook)
        shared: StoredRecipes | MemoryRecipes
        if recipes is None:
            shared = StoredRecipes(bundle, database.index_folder / BUNDLES if database else None)
        else:
            shared = MemoryRecipes(bundle, own=False)
            shared.add(recipes)
        self._held = Cook.on(Engine(bundle, shared, clock_of(today)), database)
        self._views: WeakSet[RecipeBowl] = WeakSet()
        self._is_view = False

    def for_cook(
        self,
        avoid: Texts | None = (),
        diet: Texts | None = None,
        pantry: Texts | None = (),
        recipes: Iterable[Recipe] | None = (),
    ) -> Self:
        """Make one user's view of the loaded model, with the same calls.

        The view shares the model and the bundle's recipes, or those given on opening. It sees
        nothing of another cook's, and nothing of this instance's household or cookbook.

        Args:
            avoid: The cook's allergens, foods and families.
            diet: The cook's diets.
            pantry: The foods that the cook has.
            recipes: The cook's own, offered beside the shared ones.
        Returns:
            A `RecipeBowl` whose household, recipes and shopping list are its own, in memory.
        Example:
            ann = rb.for_cook(avoid="peanuts", pantry=["rice", "eggs"])
        """
        view = self._view(Cook.on(self._cook.engine))
        view.household.update(pantry=pantry, avoid=avoid, diet=diet)
        if recipes is not None:
            view.recipes.add(recipes)
        return view

    def with_pantry(self, pantry: Texts) -> Self:
        """Make a view of this same cook with other foods at hand, as for one request.

        Args:
            pantry: The foods, in place of the household's.
        Returns:
            A `RecipeBowl` with the same recipes, and a copy in memory of the household. A
            cookbook's shopping list, plan and notes are still the stored ones.
        Example:
            rb.with_pantry(["pasta", "garlic"]).cookable()
        """
        cook = self._cook
        household, real = cook.household.with_pantry(pantry), cook.real_pantry or cook.pantry
        return self._view(replace(cook, household=household, real_pantry=real))

    def _view(self, cook: Cook) -> Self:
        view = object.__new__(type(self))
        view._held, view._views, view._is_view = cook, self._views, True
        self._views.add(view)
        return view

    @property
    def bundle(self) -> Bundle:
        """The opened bundle, which never changes."""
        return self._cook.engine.bundle

    @property
    def household(self) -> Household:
        """The pantry, staples, avoid and diet that every call applies."""
        return self._cook.household

    @property
    def shopping(self) -> Shopping:
        """The stored shopping list."""
        return self._cook.shopping

    @property
    def cookbook(self) -> Cookbook:
        """The user's own recipes, in their file."""
        if (cookbook := self._cook.cookbook) is None:
            raise CookbookError('No cookbook is open. Use RecipeBowl(cookbook="cookbook.db").')
        return cookbook

    @property
    def recipes(self) -> MemoryRecipes:
        """The recipes in memory: those given on opening, or else this cook's own."""
        shared = self._cook.engine.recipes
        if isinstance(shared, MemoryRecipes) and not self._is_view:
            return shared
        return self._cook.memory

    def close(self) -> None:
        """Give back the files and the memory. Any later call raises ClosedError.

        Closing the instance that loaded the model closes its cooks' views too.

        Example:
            rb.for_cook().close()
        """
        database = self._held and self._held.database
        self._held = None
        if not self._is_view:
            for view in list(self._views):
                view.close()
            if database:
                database.close()
            gc.collect()  # a mapped file stays open for as long as any array of it lives

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
