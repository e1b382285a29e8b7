"""What a `RecipeBowl` holds: the model that all cooks share, and one cook's own stores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.readers import Readers
from recipebowl.cookbook.book import Cookbook
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.opened import Moment
from recipebowl.errors import ClosedError, RecipeNotFoundError
from recipebowl.foods.table import Food
from recipebowl.formats.native import validated
from recipebowl.household.context import Context
from recipebowl.household.days import Clock
from recipebowl.household.pantry import Pantry
from recipebowl.household.plan.week import Week
from recipebowl.household.profile import Household
from recipebowl.household.settings import Setting
from recipebowl.household.shopping import Shopping
from recipebowl.household.taste import Taste
from recipebowl.index.collection import Shelving
from recipebowl.index.memory import MemoryRecipes
from recipebowl.index.shelf import Shelf
from recipebowl.index.stored import StoredRecipes
from recipebowl.ranking.recommender import Recommender
from recipebowl.recipe import Recipe
from recipebowl_artifacts import MERGED

if TYPE_CHECKING:
    from recipebowl.household.plan.planner import Planner
    from recipebowl.pairing.substitutes import Substituter


class Engine:
    """A loaded model and the recipes that every cook is offered. It holds no cook's data."""

    def __init__(
        self, bundle: Bundle, recipes: StoredRecipes | MemoryRecipes, today: Clock
    ) -> None:
        self.bundle, self.recipes, self.today = bundle, recipes, today
        self.readers, self.recommender = Readers(bundle), Recommender(bundle)

    @cached_property
    def substituter(self) -> "Substituter":
        """Ranks stand-ins."""
        from recipebowl.pairing.substitutes import Substituter

        return Substituter(self.bundle, self.readers.foods)

    @cached_property
    def foods(self) -> tuple[Food, ...]:
        """Every food, by id."""
        return tuple(map(self.food, range(len(self.bundle.table))))

    def food(self, food: int) -> Food:
        """One food, with how often the model saw it."""
        return replace(self.bundle.table[food], popularity=int(self.bundle.counts[food]))


@dataclass(eq=False)
class Cook:
    """One cook's household, recipes in memory and cookbook, on an engine."""

    engine: Engine
    database: Database | None
    memory: MemoryRecipes
    cookbook: Cookbook | None
    household: Household
    shelving: Shelving
    real_pantry: Pantry | None = None
    """Where shopping is put away, if the household's pantry only stands in for it."""

    @classmethod
    def on(cls, engine: Engine, database: Database | None = None) -> Self:
        """The cook whose stores are in a database, or else a new one with none."""
        shared = engine.recipes if isinstance(engine.recipes, MemoryRecipes) else None
        memory = MemoryRecipes(engine.bundle, own=True, shared=shared)
        cookbook = Cookbook(database, engine.readers, engine.recipes) if database else None
        household = Household(partial(_readers, engine, cookbook), database, engine.today)
        return cls(engine, database, memory, cookbook, household, Shelving())

    @cached_property
    def shopping(self) -> Shopping:
        """The shopping list."""
        return Shopping(self.context, self.database, self.given, self.real_pantry or self.pantry)

    @cached_property
    def pantry(self) -> Pantry:
        """The pantry's dates and amounts."""
        return Pantry(self.household, self.readers)

    @cached_property
    def taste(self) -> Taste:
        """Favourites, dislikes, notes and history."""
        return Taste(self.household, self.context, self.database, self.given)

    @cached_property
    def planner(self) -> "Planner":
        """Makes plans, and keeps the stored one."""
        from recipebowl.household.plan.planner import Planner

        stores = (self.pantry, self.taste, Setting(self.database, "plan"))
        finders = (self.get, self.given, self.with_title)
        return Planner(self.context, self.engine.today, *stores, *finders)

    @cached_property
    def week(self) -> Week:
        """The stored plan."""
        return Week(self.planner, self.shopping)

    def context(self, *, words: bool = False) -> Context:
        """This cook, now. `words` is for a call that searches the recipes' text."""
        moment = None if self.cookbook is None else self.cookbook.now()
        readers = self.engine.readers if moment is None else moment.readers
        return Context(readers, *self.household.now(readers), partial(self._shelves, moment, words))

    def readers(self) -> Readers:
        """The part of a context that a call needs if it only reads text."""
        return _readers(self.engine, self.cookbook)

    def get(self, recipe_id: str) -> Recipe | None:
        """The recipe with an id: the cook's own, or else a shared one."""
        stores = (self.memory, self.cookbook, self.engine.recipes)
        ids = filter(None, (str(recipe_id), MERGED.get(str(recipe_id))))
        found = (store.get(each) for each in ids for store in stores if store is not None)
        return next(filter(None, found), None)

    def given(self, recipe: Recipe | str) -> Recipe:
        """An argument that is a recipe or its id, as a recipe."""
        if found := validated(recipe) if isinstance(recipe, Recipe) else self.get(recipe):
            return found
        message = f"No recipe has the id {recipe!r}. `rb search` shows each one's id."
        raise RecipeNotFoundError(message, str(recipe))

    def with_title(self, name: int, most: int) -> list[Recipe]:
        """The recipes that an ingredient line may stand for, by their `title_name`."""
        stores = (self.memory, self.cookbook, self.engine.recipes)
        linked = (store for store in stores if isinstance(store, MemoryRecipes | Cookbook))
        return [recipe for store in linked for recipe in store.with_title(name, most)]

    def _shelves(self, moment: Moment | None, words: bool) -> Sequence[Shelf]:
        if self.cookbook is None or moment is None:
            return self.shelving.arrange(self.memory.shelves(), self.engine.recipes.shelves())
        stored = self.cookbook.shelves(moment, words=words)
        return self.shelving.arrange(self.memory.shelves(), stored)


def _readers(engine: Engine, cookbook: Cookbook | None) -> Readers:
    return engine.readers if cookbook is None else cookbook.now().readers


class Calls:
    """The base of each group of `RecipeBowl`'s calls."""

    _held: Cook | None

    @property
    def _cook(self) -> Cook:
        if self._held is None:
            raise ClosedError("This RecipeBowl was closed. Open a new one.")
        return self._held
