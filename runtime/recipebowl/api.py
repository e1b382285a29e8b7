"""The `RecipeBowl` class: a thin front to the rest of the runtime."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.cookbook.database import Database
from recipebowl.errors import CookbookError, InputError
from recipebowl.foods.bowl import Bowl, entries, only_food, read_bowl
from recipebowl.foods.check import Check, check
from recipebowl.household.profile import Household
from recipebowl.ranking.ingredients import DEFAULT_NOVELTY
from recipebowl.ranking.recommender import Kitchen, Recommender
from recipebowl.ranking.shelf import Shelf, shelve
from recipebowl.recipe import Recipe
from recipebowl_artifacts import BUNDLE

if TYPE_CHECKING:
    from recipebowl.bundle.model import Floats
    from recipebowl.cookbook.book import Cookbook
    from recipebowl.cookbook.results import Similar
    from recipebowl.foods.restrictions import Restriction
    from recipebowl.foods.table import Food
    from recipebowl.household.buying import Purchase
    from recipebowl.household.cookable import Cookable
    from recipebowl.household.items import Item
    from recipebowl.household.lines import LineStatus
    from recipebowl.household.shopping import Chosen, Shopping
    from recipebowl.lines.results import Factor, ParsedLine
    from recipebowl.pairing.associations import Associations
    from recipebowl.pairing.harmony import Harmony
    from recipebowl.pairing.substitutes import Substitute, Substituter
    from recipebowl.pairing.use_up import UseUp
    from recipebowl.results import Advice, Influence
    from recipebowl.rewriting.adapt import Adaptation
    from recipebowl.text.spans import Span

Texts = str | Iterable[str]
MAX_THREADS = 256


class RecipeBowl:
    """A model bundle and the recipes to recommend from. One instance serves many threads.

    With no arguments it uses the shipped bundle and the starter cookbook, and touches no user
    folder. `recipes` are served in place of the bundle's own, from memory. `cookbook` is the
    SQLite file of the user's recipes and settings, which the first write creates.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        cookbook: str | PathLike[str] | None = None,
        recipes: Iterable[Recipe] | None = None,
        threads: int = 1,
    ) -> None:
        threads = whole_number(threads, "threads", most=MAX_THREADS)
        if not isinstance(model, str | PathLike | None):
            raise InputError(f"`model` is a {type(model).__name__}. Give a bundle's folder.")
        self.bundle = bundle = Bundle(BUNDLE if model is None else model, threads)
        self._database = None if cookbook is None else Database(cookbook)
        self._recommender = Recommender(bundle)
        self.household = Household(self._recommender, self._database)
        """The pantry, staples, avoid and diet that every call applies."""
        self._shelf = (
            Shelf.load(bundle) if recipes is None else Shelf.of(bundle, *shelve(bundle, recipes))
        )
        self._cookbook: Cookbook | None = None
        if self._database is not None:
            from recipebowl.cookbook import book

            forget = self._recommender._restriction.cache_clear
            self._cookbook = book.Cookbook(self._database, bundle, self._shelf, forget)

    @property
    def cookbook(self) -> Cookbook:
        """The user's own recipes."""
        if self._cookbook is None:
            raise CookbookError('No cookbook is open. Use RecipeBowl(cookbook="cookbook.db").')
        return self._cookbook

    @cached_property
    def foods(self) -> tuple[Food, ...]:
        """Every food that the model knows, in the order of `predict`'s array."""
        return tuple(self.bundle.table[food] for food in range(len(self.bundle.table)))

    @property
    def tags(self) -> tuple[str, ...]:
        """Every tag that the model knows."""
        return tuple(self.bundle.tags.names)

    def recommend(
        self,
        foods: Texts,
        tags: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
        novelty: float = DEFAULT_NOVELTY,
    ) -> Advice:
        """Up to `k` ingredients to add and `k` recipes to cook.

        `avoid` and `diet` are hard filters. `novelty` runs from 0, familiar, to 1, adventurous.
        """
        return self.recommend_many([foods], tags, avoid, diet, k, novelty)[0]

    def recommend_many(
        self,
        bowls: Iterable[Texts],
        tags: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
        novelty: float = DEFAULT_NOVELTY,
    ) -> tuple[Advice, ...]:
        """`recommend` for many bowls under the same settings, with the model run in batches."""
        tags, avoid, diet = entries(tags, "tags"), entries(avoid, "avoid"), entries(diet, "diet")
        read, home = [self.read(foods, tags) for foods in _many(bowls)], self.household.now()
        restrictions = [home.restriction(avoid, diet, bowl) for bowl in read]
        return self._recommender.advise(
            read, restrictions, home.kitchen, self._shelves(), k, novelty
        )

    def predict(self, foods: Texts, tags: Texts | None = ()) -> Floats:
        """The model's own probability that each of `self.foods` is what the bowl lacks.

        An array has no room to report a name that is not understood, so that is an error here.
        """
        return np.asarray(self.predict_many([foods], tags)[0])

    def predict_many(self, bowls: Iterable[Texts], tags: Texts | None = ()) -> Floats:
        """`predict` for many bowls with the same tags: one row a bowl."""
        foods = [self._understood(bowl).foods for bowl in _many(bowls)]
        tag_ids = () if isinstance(tags, tuple) and not tags else self._understood((), tags).tags
        return self._recommender.probabilities(foods, tag_ids)

    def explain(
        self, foods: Texts, suggestion: str, tags: Texts | None = ()
    ) -> tuple[Influence, ...]:
        """How much each food in the bowl speaks for a suggestion, strongest first."""
        return self._recommender.influences(self.read(foods, tags), self._food(suggestion))

    def harmony(self, foods: Texts) -> Harmony:
        """How well foods go together, and the largest subset that does."""
        from recipebowl.pairing.harmony import harmony

        bowl = self.read(foods)
        return harmony(self.bundle, bowl.foods, bowl.unknown)

    def use_up(
        self, foods: Texts, avoid: Texts | None = (), diet: Texts | None = None, k: int = 10
    ) -> UseUp:
        """Up to `k` recipes that use as many of the foods as go together."""
        from recipebowl.pairing.use_up import use_up

        bowl, restriction = self.read(foods), self._restriction(avoid, diet)
        return use_up(self._recommender, bowl, restriction, self._kitchen, self._shelves(), k)

    def associations(self, food: str) -> Associations:
        """What is done to a food, and the foods that stand in the same place."""
        from recipebowl.pairing.associations import associations

        return associations(self.bundle, self._food(food))

    def substitutes(
        self,
        food: str,
        context: Texts | None = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
        k: int = 10,
    ) -> tuple[Substitute, ...]:
        """Up to `k` stand-ins for a food, in a dish whose other foods are `context`."""
        rest, restriction = self._understood(context or ()).foods, self._restriction(avoid, diet)
        return self._substituter.rank(self._food(food), rest, restriction, k)

    @cached_property
    def _substituter(self) -> Substituter:
        from recipebowl.pairing.substitutes import Substituter

        return Substituter(self.bundle)

    def cookable(
        self,
        max_missing: int = 2,
        k: int = 20,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> Cookable:
        """The `k` recipes that lack the fewest foods, given the pantry and any further `foods`."""
        from recipebowl.household.cookable import cookable

        bowl, ranker = self.read(foods), self._recommender.recipes
        query = self.household.now().query(bowl, avoid, diet)
        return cookable(ranker, self._shelves(), query, bowl.unknown, max_missing, k)

    def what_to_buy(
        self,
        n: int = 3,
        k: int = 20,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> Purchase:
        """The one to `n` foods that together unlock the most recipes, and `k` of those."""
        from recipebowl.household.buying import what_to_buy

        bowl, ranker = self.read(foods), self._recommender.recipes
        query = self.household.now().query(bowl, avoid, diet)
        return what_to_buy(self.bundle, ranker, self._shelves(), query, bowl.unknown, n, k)

    def scale(self, recipe: Recipe | str, factor: Factor) -> Recipe:
        """A recipe, or the one with this id, with its lines' amounts multiplied exactly."""
        from recipebowl.lines.scaling import scale

        return scale(self.bundle.parser, self._given(recipe), factor)

    def lines(
        self,
        recipe: Recipe | str,
        foods: Texts = (),
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> tuple[LineStatus, ...]:
        """Whether each ingredient line is at hand, given the pantry and any further `foods`."""
        from recipebowl.household.lines import line_status

        given, bowl = self._given(recipe), self.read(foods)
        query = self.household.now().query(bowl, avoid, diet)
        return tuple(line_status(self.bundle.reader, query, line) for line in given.ingredients)

    @cached_property
    def shopping(self) -> Shopping:
        """The stored shopping list."""
        from recipebowl.household.shopping import Shopping

        return Shopping(self.bundle, self.household, self._database, self._given)

    def shopping_list(self, recipes: Chosen) -> tuple[Item, ...]:
        """What to buy for recipes or ids, each alone or paired with a factor. Nothing is stored."""
        from recipebowl.household.shopping import shopping_list, with_factors

        chosen = with_factors(self.bundle.table.language, recipes, self._given)
        return shopping_list(self.bundle.parser, self.household.now(), chosen)

    def recipe(self, recipe_id: str) -> Recipe:
        """The recipe with an id that `recommend` gave."""
        if recipe := self._find(recipe_id):
            return recipe
        raise InputError(f"No recipe has the id {recipe_id!r}. `rb search` shows each one's id.")

    def similar(
        self, recipe: Recipe | str, k: int = 10, avoid: Texts | None = (), diet: Texts | None = None
    ) -> tuple[Similar, ...]:
        """Up to `k` recipes like a recipe, or like the one with this id."""
        from recipebowl.cookbook.similar import similar

        restriction = self._restriction(avoid, diet)
        return similar(self.bundle, self._shelves(), self._given(recipe), restriction, k)

    def read(self, foods: Texts, tags: Texts | None = ()) -> Bowl:
        """Typed foods and tags as ids into `self.foods` and `self.tags`, and what is unknown."""
        self._sync_aliases()
        return read_bowl(self.bundle.reader, self.bundle.tags, foods, tags)

    def resolve(self, line: str) -> Food | None:
        """The first food that an ingredient line calls for, or None."""
        self._sync_aliases()
        needs = self.bundle.reader.read(" ".join(entries(line, "line"))).needs
        return self.bundle.table[needs[0][0]] if needs else None

    def parse(self, line: str) -> ParsedLine:
        """An ingredient line's name, amounts, foods and remarks."""
        self._sync_aliases()
        return self.bundle.parser.parse(line)

    def tag(self, text: str) -> tuple[Span, ...]:
        """The activities, ingredients, quantities, units, tools and comments in a text."""
        return self.bundle.tagger.tag(text)

    def check(
        self, recipe: Recipe | Texts, avoid: Texts | None = (), diet: Texts | None = None
    ) -> Check:
        """Look for avoided things in a recipe, the one with this id, or lines. Never "safe"."""
        find = None if self._cookbook is None else self._cookbook.part
        if isinstance(recipe, Recipe):
            recipe = self._given(recipe)
        elif isinstance(recipe, str) and ":" in recipe:
            recipe = self._find(recipe) or recipe
        return check(self.bundle.reader, self._restriction(avoid, diet), recipe, find)

    def adapt(
        self,
        recipe: Recipe | str,
        add: Texts | None = (),
        replace: Mapping[str, str] | None = None,
        avoid: Texts | None = (),
        diet: Texts | None = None,
    ) -> Adaptation:
        """A recipe with foods added or replaced, that passes `check`. `AdaptError` says why not."""
        from recipebowl.rewriting.adapt import adapt

        recipe = self._given(recipe)
        restriction = self._restriction(avoid, diet)
        return adapt(
            self.bundle, self.bundle.reader, recipe, entries(add, "add"), replace, restriction
        )

    def _find(self, recipe_id: str) -> Recipe | None:
        own = None if self._cookbook is None else self._cookbook.get(recipe_id)
        return own or self._shelf.find(str(recipe_id))

    def _shelves(self) -> list[Shelf]:
        return [self._shelf] if self._cookbook is None else [*self._cookbook.shelves()]

    def _sync_aliases(self) -> None:
        if self._cookbook is not None:
            self._cookbook.sync()

    def _restriction(
        self, avoid: Texts | None, diet: Texts | None, bowl: Bowl | None = None
    ) -> Restriction:
        self._sync_aliases()
        return self.household.now().restriction(avoid, diet, bowl)

    @property
    def _kitchen(self) -> Kitchen:
        return self.household.now().kitchen

    def _given(self, recipe: Recipe | str) -> Recipe:
        self._sync_aliases()
        from recipebowl.formats.native import validated

        return validated(recipe) if isinstance(recipe, Recipe) else self.recipe(recipe)

    def _understood(self, foods: Texts, tags: Texts | None = ()) -> Bowl:
        bowl = self.read(foods, tags)
        for item in bowl.unknown:
            if not item.used_as:
                raise InputError(str(item))
        return bowl

    def _food(self, text: str) -> int:
        return only_food(text, self._understood(text).foods)


def _many(bowls: Iterable[Texts]) -> Iterable[Texts]:
    if isinstance(bowls, str) or not hasattr(bowls, "__iter__"):
        raise InputError(f"`bowls` is a {type(bowls).__name__}. Pass a list of lists of foods.")
    return bowls
