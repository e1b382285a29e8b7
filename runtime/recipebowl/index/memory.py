"""An app's recipes, held in memory. A change describes only the recipes that it touches."""

import threading
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgpack

from recipebowl.arguments import one_or_many
from recipebowl.bundle.bundle import Bundle
from recipebowl.errors import InputError, RecipeNotFoundError
from recipebowl.foods.reader import FoodReader
from recipebowl.formats.native import validated
from recipebowl.index.entries import Entry, content_key, describe
from recipebowl.index.parts import PartFinder
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.index.shelf import Shelf, pack_recipe, unpack_recipe
from recipebowl.index.words import title_name
from recipebowl.recipe import Recipe

_RECENT_SHARE = 8  # changes stay on a small shelf until they pass this share of the recipes


class _Held(NamedTuple):
    """A packed recipe and its packed entry. `asked` has the titles that its lines may stand for."""

    text: bytes
    content: bytes
    name: int
    entry: bytes = b""
    asked: tuple[int, ...] = ()


@dataclass(frozen=True)
class _State:
    held: dict[str, _Held] = field(default_factory=dict)
    titled: dict[int, list[str]] = field(default_factory=dict)
    base: Shelf | None = None
    changed: frozenset[str] = frozenset()
    """The ids added, changed or removed since `base` was built."""
    shelves: tuple[Shelf, ...] = ()
    edits: int = 0

    def with_title(self, name: int, most: int) -> list[Recipe]:
        return [unpack_recipe(self.held[key].text) for key in self.titled.get(name, ())[:most]]


class MemoryRecipes:
    """`RecipeBowl.recipes`. Each edit is made whole or not at all, and any thread may make it."""

    def __init__(self, bundle: Bundle, *, own: bool, shared: "MemoryRecipes | None" = None) -> None:
        """An ingredient line may also stand for one of the `shared` recipes."""
        self._bundle, self._own, self._shared = bundle, own, shared
        self._shared_edits = 0
        self._borrowed: dict[int, tuple[bytes, ...]] = {}
        self._state = _State()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._state.held)

    def __iter__(self) -> Iterator[Recipe]:
        return (unpack_recipe(held.text) for held in self._state.held.values())

    def get(self, recipe_id: str) -> Recipe | None:
        """Look a recipe up.

        Args:
            recipe_id: Its id.
        Returns:
            The recipe as it was given, or None.
        Example:
            rb.recipes.get("soup")
        """
        held = self._state.held.get(recipe_id) if isinstance(recipe_id, str) else None
        return unpack_recipe(held.text) if held else None

    def add(self, recipes: Recipe | Iterable[Recipe]) -> tuple[str, ...]:
        """Add recipes. One with the title, lines and steps of another is passed over.

        Args:
            recipes: One or several. One with no id, or an id that is taken, gets a derived one.
        Returns:
            The ids of those that were added.
        Example:
            rb.recipes.add(Recipe("Toast", ("2 slices bread", "butter"), id="toast"))
        """
        with self._lock:
            held = self._state.held
            contents = {each.content for each in held.values()}
            given = [recipes] if isinstance(recipes, Recipe) else recipes
            new = {recipe.id: _held(recipe) for recipe in distinct(given, set(held), contents)}
            if new:
                self._change(new)
        return tuple(new)

    def update(self, recipe: Recipe) -> None:
        """Replace a recipe.

        Args:
            recipe: The new version, with the id of the one that it replaces.
        Example:
            rb.recipes.update(Recipe("Toast", ("2 slices bread", "jam"), id="toast"))
        """
        (recipe,) = _validated([recipe])
        with self._lock:
            _require([recipe.id], self._state.held)
            self._change({recipe.id: _held(recipe)})

    def remove(self, ids: str | Iterable[str]) -> int:
        """Remove recipes: all of them, or none if an id is not here.

        Args:
            ids: One id or several.
        Returns:
            How many were removed.
        Example:
            rb.recipes.remove("toast")
        """
        gone = list(one_or_many(ids))
        with self._lock:
            _require(gone, self._state.held)
            self._change(dict.fromkeys(gone))
        return len(set(gone))

    def shelves(self) -> tuple[Shelf, ...]:
        """For the runtime: what to search now."""
        if self._shared is not None and self._shared._state.edits != self._shared_edits:
            with self._lock:
                self._change({})
        return self._state.shelves

    def with_title(self, name: int, most: int) -> list[Recipe]:
        """For the runtime: up to `most` recipes whose title has this `title_name`."""
        return self._state.with_title(name, most)

    def _change(self, changes: dict[str, _Held] | dict[str, None]) -> None:
        old = self._state
        held = {key: each for key, each in (old.held | changes).items() if each is not None}
        titled: dict[int, list[str]] = {}
        for key, each in held.items():
            titled.setdefault(each.name, []).append(key)
        names = {each[key].name for each in (old.held, held) for key in changes if key in each}
        shared = _State() if self._shared is None else self._shared._state
        names |= {n for n, _ in _borrowed(shared, held).items() ^ self._borrowed.items()}
        touched = [
            k for k, each in held.items() if not each.entry or names.intersection(each.asked)
        ]
        if changes or touched:
            changed = old.changed.union(changes, touched)
            state = _State(held, titled, old.base, changed, edits=old.edits + 1)
            self._describe(state, shared, touched)
            self._state = self._shelved(state)
        self._borrowed, self._shared_edits = _borrowed(shared, held), shared.edits

    def _describe(self, state: _State, shared: _State, keys: list[str]) -> None:
        def with_title(name: int, most: int) -> list[Recipe]:
            return state.with_title(name, most) + shared.with_title(name, most)

        # A reader of its own, so that no cook's lines stay in a cache that all cooks share.
        reader, held = FoodReader(self._bundle.table), state.held
        find = PartFinder(with_title, reader)
        recipes = (unpack_recipe(held[key].text) for key in keys)
        for key, entry in zip(keys, describe(self._bundle, reader, recipes, find), strict=True):
            held[key] = held[key]._replace(entry=msgpack.packb(entry), asked=tuple(find.asked))
            find.asked.clear()

    def _shelved(self, state: _State) -> _State:
        held, changed = state.held, state.changed
        if state.base is None or len(changed) > len(held) // _RECENT_SHARE:
            base = self._shelf(list(held.values()))
            return replace(state, base=base, changed=frozenset(), shelves=(base,))
        recent = self._shelf([held[key] for key in sorted(changed) if key in held])
        return replace(state, shelves=(state.base.hiding(state.base.rows_of(changed)), recent))

    def _shelf(self, rows: list[_Held]) -> Shelf:
        entries = (Entry(*msgpack.unpackb(each.entry)) for each in rows)
        index = RecipeIndex.build(self._bundle, entries)
        return Shelf(self._bundle, index, lambda row: unpack_recipe(rows[row].text), own=self._own)


def distinct(recipes: Iterable[Recipe], ids: set[str], contents: set[bytes]) -> Iterator[Recipe]:
    """Valid recipes, each with an id of its own. Those whose text was seen before are left out."""
    for recipe in _validated(recipes):
        if (key := content_key(recipe)) not in contents:
            while not recipe.id or recipe.id in ids:  # an edited recipe keeps its derived id
                recipe = replace(recipe, id=f"{recipe.id or 'rb'}:{key.hex()}")
            contents.add(key)
            ids.add(recipe.id)
            yield recipe


def _validated(recipes: Iterable[Recipe]) -> Iterator[Recipe]:
    if not isinstance(recipes, Iterable):
        kind = type(recipes).__name__
        raise InputError(f"`recipes` is a {kind}. Pass a list of Recipe objects.", "recipes")
    for number, recipe in enumerate(recipes, 1):
        if not isinstance(recipe, Recipe):
            kind = type(recipe).__name__
            raise InputError(f"`recipes` holds a {kind}. Pass Recipe objects.", "recipes")
        yield validated(recipe, f"Recipe {number} of `recipes`")


def _borrowed(shared: _State, held: dict[str, _Held]) -> dict[int, tuple[bytes, ...]]:
    """The shared recipes that some recipes' lines stand for, by title."""
    names = {name for each in held.values() for name in each.asked if name in shared.titled}
    return {name: tuple(shared.held[key].text for key in shared.titled[name]) for name in names}


def _held(recipe: Recipe) -> _Held:
    return _Held(pack_recipe(recipe), content_key(recipe), title_name(recipe.title))


def _require(ids: Iterable[object], held: Container[object]) -> None:
    for key in ids:
        if not isinstance(key, str) or key not in held:
            message = f"No recipe in memory has the id {key!r}. Nothing was changed."
            raise RecipeNotFoundError(message, str(key))
