"""The `Cookbook`'s methods that write, edit and remove recipes, and take changes back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count

from recipebowl.arguments import one_or_many
from recipebowl.cookbook import history, store
from recipebowl.cookbook.history import changing
from recipebowl.cookbook.opened import Opened
from recipebowl.cookbook.results import TypedRecipe, Undone
from recipebowl.errors import FormatError, InputError, RecipeNotFoundError
from recipebowl.index.parts import PartFinder
from recipebowl.index.words import bindable
from recipebowl.recipe import Recipe

_LONGEST_SLUG = 60


class Editing(Opened):
    """Each change is made whole or not at all, and keeps what it replaces."""

    def create(self, recipe: Recipe) -> Recipe:
        """Store a recipe as a new one, whatever is there already.

        Args:
            recipe: Its id is ignored.
        Returns:
            The recipe with an id made from its title, such as "mine:toast".
        Example:
            rb.cookbook.create(Recipe("Toast", ("2 slices bread", "butter"))).id
        """
        recipe = _checked(recipe)
        slug = "-".join(re.findall(r"\w+", recipe.title.lower()))[:_LONGEST_SLUG] or "recipe"
        ids = (f"mine:{slug}" + f"-{number}" * (number > 1) for number in count(1))
        with self._database.write() as connection, changing(connection, "edit") as change:
            recipe = replace(recipe, id=next(i for i in ids if not store.get(connection, i)))
            change.add(recipe, "")
        self._snapshot()
        return recipe

    def update(self, recipe: Recipe) -> None:
        """Replace a recipe. No later import changes the edit back.

        Args:
            recipe: The new version, with the id of the one that it replaces. With a starter
                recipe's id it becomes the cook's own copy, which hides the original.
        Example:
            rb.cookbook.update(Recipe("Toast", ("bread", "jam"), id="starter:shrimp-pad-thai"))
        """
        new = _checked(recipe)
        if self._starter.get(recipe.id) is None:
            self._require([recipe.id])
        with self._database.write() as connection, changing(connection, "edit") as change:
            held = store.holding(connection, "id", new.id)
            if not held:
                change.add(new, "")
            elif held[0].recipe != new:
                change.drop_repeats(held[0].recipe)
                (old,) = store.holding(connection, "id", new.id)
                change.replace(old, new, old.file, by_cook=True)
        self._snapshot()

    def remove(self, ids: str | Iterable[str]) -> int:
        """Remove recipes: all of them, or none if an id is not here.

        Args:
            ids: One id or several.
        Returns:
            How many were removed.
        Example:
            rb.cookbook.remove("toast")
        """
        recipes = self._require(one_or_many(ids))
        if not recipes:
            return 0
        with self._database.write() as connection, changing(connection, "removal") as change:
            for recipe in recipes:
                change.drop_repeats(recipe)
                change.drop(recipe.id)
        self._snapshot()
        return len(recipes)

    def undo(self) -> Undone:
        """Take back the last import, edit or removal. Each call goes one further back.

        Returns:
            What was taken back. With nothing left to undo, raises InputError.
        Example:
            rb.cookbook.create(Recipe("Tea", ("1 tea bag",)))
            rb.cookbook.undo()
        """
        return self._turn("undo")

    def redo(self) -> Undone:
        """Make again the change that was last undone, if no recipe has been changed since.

        Returns:
            What was made again. With nothing to redo, raises InputError.
        Example:
            rb.cookbook.create(Recipe("Tea", ("1 tea bag",)))
            rb.cookbook.undo()
            rb.cookbook.redo()
        """
        return self._turn("redo")

    def versions(self, recipe_id: str) -> tuple[Recipe, ...]:
        """List what else an id has held, even if its recipe was removed or a change was undone.

        Args:
            recipe_id: The id.
        Returns:
            The other versions, the latest first.
        Example:
            rb.cookbook.versions("soup")
        """
        with self._database.read() as connection:
            now = store.get(connection, recipe_id)
            found = history.versions(connection, bindable(recipe_id))
        return tuple(each for each in found if each != now)

    def text_of(self, recipe: Recipe | None = None) -> str:
        """Write a recipe as text for a cook to edit, which `draft` reads.

        Args:
            recipe: None gives an empty form.
        Returns:
            The text.
        Example:
            rb.cookbook.text_of(rb.recipe("starter:shrimp-pad-thai"))
        """
        from recipebowl.cookbook.form import to_form

        return to_form(recipe or Recipe())

    def draft(self, text: str, original: Recipe | None = None) -> TypedRecipe:
        """Read what a cook typed or pasted. Nothing is stored.

        Args:
            text: What `text_of` gave, edited, or else one recipe in plain text or Markdown.
            original: The recipe being edited. It gives the id, and whatever the text does not show.
        Returns:
            The recipe, and how each line was understood. Text that is no recipe raises FormatError.
        Example:
            rb.cookbook.draft("Title: Toast\\nIngredients\\n2 slices bread").lines
        """
        from recipebowl.cookbook.form import from_form, read_line

        if not isinstance(text, str):
            raise InputError(f"`text` is a {type(text).__name__}. Give the recipe as text.", "text")
        recipe, readers = from_form(text, original or Recipe()), self.now().readers
        with self._database.read() as connection:
            find = PartFinder(partial(store.with_title, connection), readers.foods)
            return TypedRecipe(
                recipe, tuple(read_line(readers, find, x) for x in recipe.ingredients)
            )

    def _turn(self, verb: str) -> Undone:
        turned = None
        if self.path.exists():
            with self._database.write() as connection:
                turned = history.turn(connection, back=verb == "undo")
        if turned is None:
            raise InputError(f"There is nothing to {verb}.")
        self._snapshot()
        return turned

    def _require(self, ids: Iterable[str]) -> list[Recipe]:
        found = {}
        with self._database.read() as connection:
            for recipe_id in ids:
                if (recipe := store.get(connection, recipe_id)) is None:
                    raise RecipeNotFoundError(
                        f"None of your recipes has the id {recipe_id!r}. `rb list` shows their "
                        "ids. Starter recipes can only be turned off together, with "
                        "`rb starter off`.",
                        str(recipe_id),
                    )
                found[recipe.id] = recipe
        return list(found.values())


def _checked(recipe: Recipe) -> Recipe:
    from recipebowl.cookbook.arrivals import storable

    if not isinstance(recipe, Recipe):
        raise InputError(f"`recipe` is a {type(recipe).__name__}. Pass a Recipe.", "recipe")
    try:
        return storable(recipe)
    except FormatError as error:
        raise InputError(str(error), "recipe") from None
