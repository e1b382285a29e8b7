"""Decides for each incoming recipe whether it is new, an edit or already there.

A recipe is known again by its id, by its text, or by a text that it once had. One that is none of
these is added. At the end, when it is clear which stored recipes their files no longer hold, each
of those may prove to be an earlier version of one that was added.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from recipebowl.cookbook import history, store
from recipebowl.cookbook.history import Journal, is_made_up
from recipebowl.cookbook.merging import Standing, differs, merge
from recipebowl.cookbook.origins import Origin, Origins
from recipebowl.cookbook.results import AddReport, Revised
from recipebowl.cookbook.sameness import likeness, marks, same_dish
from recipebowl.cookbook.store import Held
from recipebowl.index.entries import content_key
from recipebowl.index.words import title_name
from recipebowl.recipe import Recipe

_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$", re.IGNORECASE)
_CANDIDATES = 20


class Import:
    """One call to add, within its change."""

    def __init__(self, change: Journal) -> None:
        self._change, self._origins = change, Origins(change.connection)
        self._holding = partial(store.holding, change.connection)
        self._claimed: set[str] = set()
        """The stored ids that a recipe of this import has turned out to be."""
        self._new: dict[str, None] = {}
        self._counts: Counter[str] = Counter()
        self._revised: list[Revised] = []
        self._was_empty = not change.connection.execute("SELECT 1 FROM recipes").fetchone()

    def run(self, arrivals: Iterable[tuple[Recipe, Origin]]) -> AddReport:
        """Store everything."""
        for recipe, origin in arrivals:
            self._origins.seen[origin.file] = origin
            self._counts[self._store(recipe, origin)] += 1
        if self._new and not self._was_empty:
            self._pair_up()
        self._origins.save()
        counts = (self._counts[name] for name in ("added", "updated", "unchanged"))
        added, updated, unchanged = counts
        return AddReport(added, updated, unchanged, revised=tuple(self._revised))

    def _store(self, recipe: Recipe, origin: Origin) -> str:
        named = self._named(recipe.id, origin)
        for held in named:
            if _is_edition(held, recipe, origin):
                return self._revise(held, recipe, origin)
        content = content_key(recipe)
        nameless = is_made_up(recipe.id) or bool(named) or recipe.id in self._claimed
        if twins := self._holding("content", content):
            own = [held for held in self._unclaimed(twins) if held.file == origin.file]
            if own and nameless:
                return self._revise(own[0], recipe, origin)
            self._add(recipe, origin)
            return self._fill(twins[0], recipe)
        if nameless and not self._was_empty:
            for held in history.once_holding(self._change.connection, content):
                akin = held in named and (":" in recipe.id or held.recipe.source == recipe.source)
                if (akin or is_made_up(recipe.id)) and not self._may_hold_both(held, origin):
                    return self._revise(held, recipe, origin, claim=False)
        self._new[self._add(recipe, origin)] = None
        return "added"

    def _may_hold_both(self, held: Held, origin: Origin) -> bool:
        """Whether a file alone made a recipe's later version, and may have the earlier back."""
        lineage = history.lineage(self._change.connection, held.recipe.id)
        rewritten = self._origins.standing(held, origin) is Standing.REWRITTEN
        return rewritten and not any(each.by_cook for each in lineage)

    def _named(self, recipe_id: str, origin: Origin) -> list[Held]:
        """What has an id, after whatever this file gave under that id while it was taken."""
        if self._was_empty:
            return []
        rows = self._change.connection.execute(
            "SELECT id FROM recipes WHERE id > ?1 AND id < ?2 AND +file = ?3"
            " UNION ALL SELECT id FROM copies WHERE id > ?1 AND id < ?2 AND +file = ?3 LIMIT ?4",
            (f"{recipe_id}~", f"{recipe_id}~~", origin.file, _CANDIDATES),
        )
        suffixed = [each for (each,) in rows]
        found = (held for each in (recipe_id, *suffixed) for held in self._holding("id", each))
        return sorted(self._unclaimed(found), key=lambda held: held.file != origin.file)

    def _unclaimed(self, found: Iterable[Held]) -> list[Held]:
        return [held for held in found if held.recipe.id not in self._claimed]

    def _add(self, recipe: Recipe, origin: Origin) -> str:
        """Store a recipe under its id, or with a suffix if that is taken, and give the id."""
        while self._holding("id", recipe.id):
            recipe = replace(recipe, id=f"{recipe.id}~{content_key(recipe).hex()[:10]}")
        self._change.add(recipe, origin.file)
        self._claimed.add(recipe.id)
        return recipe.id

    def _fill(self, listed: Held, twin: Recipe) -> str:
        """Give the listed recipe the notes and details that only its twin has."""
        lineage = history.lineage(self._change.connection, listed.recipe.id)
        merged = merge(listed.recipe, twin, lineage, Standing.TWIN)
        if not merged.changed:
            return "unchanged"
        self._change.replace(listed, merged.recipe, listed.file, by_cook=True)
        if listed.recipe.id in self._new:
            return "unchanged"
        self._revised.append(Revised(listed.recipe.id, twin.title, merged.changed))
        return "updated"

    def _revise(self, held: Held, recipe: Recipe, origin: Origin, *, claim: bool = True) -> str:
        """Bring a stored recipe up to another version of it."""
        if claim:
            self._claimed.add(held.recipe.id)
        if not differs(held.recipe, recipe):
            return "unchanged"
        standing, held = self._origins.standing(held, origin), self._before_moves(held, origin)
        lineage = history.lineage(self._change.connection, held.recipe.id)
        merged, beside = merge(held.recipe, recipe, lineage, standing), ""
        if merged.clash:
            if self._holding("content", content_key(recipe)):
                return "unchanged"
            beside = self._add(recipe, origin)
        elif merged.changed:
            self._change.replace(held, merged.recipe, origin.file)
        if merged.changed or merged.kept:
            outcome = (merged.changed, merged.kept, beside)
            self._revised.append(Revised(held.recipe.id, merged.recipe.title, *outcome))
        return "added" if beside else "updated" if merged.changed else "unchanged"

    def _before_moves(self, held: Held, origin: Origin) -> Held:
        """Of the ids that one file got in each of its folders, keep and give the listed one."""
        same = [
            twin
            for twin in self._holding("content", content_key(held.recipe))
            if twin.recipe.id == held.recipe.id or self._origins.has_moved(twin, origin)
        ]
        if not all(is_made_up(twin.recipe.id) for twin in same):
            return held
        for twin in same[1:]:
            self._change.drop(twin.recipe.id)
        self._claimed.add(same[0].recipe.id)
        return same[0]

    def _pair_up(self) -> None:
        """Turn additions into edits of the recipes that have gone from their files."""
        left = self._left_behind()
        for recipe_id in self._new:
            for new in self._holding("id", recipe_id):
                origin = self._origins.seen[new.file]
                earlier = self._earlier_versions(new.recipe, origin, left)
                if old := max(earlier, key=lambda h: likeness(h.recipe, new.recipe), default=None):
                    self._change.drop(recipe_id)
                    self._counts["added"] -= 1
                    self._counts[self._revise(old, new.recipe, origin)] += 1

    def _left_behind(self) -> dict[tuple[str, int], list[str]]:
        """The ids that this import's files no longer gave, by file and by each of their marks."""
        left: dict[tuple[str, int], list[str]] = {}
        query = "SELECT id FROM recipes WHERE file = ?1 UNION SELECT id FROM copies WHERE file = ?1"
        for file in (file for file, origin in self._origins.seen.items() if origin.source):
            ids = {each for (each,) in self._change.connection.execute(query, (file,))}
            for recipe_id in sorted(ids - self._claimed):
                for mark in marks(self._holding("id", recipe_id)[0].recipe):
                    left.setdefault((file, mark), []).append(recipe_id)
        return left

    def _earlier_versions(
        self, recipe: Recipe, origin: Origin, left: dict[tuple[str, int], list[str]]
    ) -> Iterator[Held]:
        for mark in marks(recipe) if left else ():
            ids = (each for each in left.get((origin.file, mark), ()) if each not in self._claimed)
            for _, recipe_id in zip(range(_CANDIDATES), ids, strict=False):
                for held in self._holding("id", recipe_id):
                    if same_dish(held.recipe, recipe, same_place=True):
                        yield held
        query = "SELECT id FROM recipes WHERE name = ? AND file != ? LIMIT ?"
        namesakes = (title_name(recipe.title), origin.file, _CANDIDATES)
        for (recipe_id,) in self._change.connection.execute(query, namesakes).fetchall():
            # Two ids that people chose, and that differ, mean two recipes.
            if recipe_id in self._claimed or not is_made_up(recipe.id):
                continue
            (held,) = self._holding("id", recipe_id)
            moved = self._origins.has_moved(held, origin)
            if moved and same_dish(held.recipe, recipe, same_place=False):
                yield held


def _is_edition(held: Held, new: Recipe, origin: Origin) -> bool:
    """Whether the id that two recipes share makes them one."""
    old, same_file = held.recipe, held.file == origin.file
    if _UUID.search(new.id) or content_key(old) == content_key(new):
        return True
    if same_file and origin.source and is_made_up(new.id):
        return False  # it only says which row this is, and rows shift
    exported = old.source == new.source != origin.source
    return (same_file or exported or ":" in new.id) and same_dish(old, new, same_place=True)
