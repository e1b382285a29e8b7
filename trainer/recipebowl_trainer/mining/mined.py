"""The counts that the pairing features are built on, and how they are gathered."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.harmony import counted_as
from recipebowl.recipe import Recipe
from recipebowl.text.tagger import Tagger
from recipebowl_artifacts import TAGGERS
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.food_vectors import incidence
from recipebowl_trainer.mining.steps import count_activities, sample
from recipebowl_trainer.mining.versions import count_versions

_READ_FOR_ALTERNATIVES = 300_000  # recipes, evenly spread: their distinct lines sit in memory


@dataclass(frozen=True)
class Mined:
    """Matrices with a row for each of `foods`."""

    recipes: int
    foods: list[str]
    activities: list[str]
    together: sparse.csr_array
    """The recipes that hold both foods, in any kind or form. The diagonal counts each food."""
    done: sparse.csr_array
    """How often each of `activities` is done to a food."""
    alternatives: sparse.csr_array
    """The lines that say "A or B", with A's row and B's column."""
    versions: sparse.csr_array
    """The pairs of recipes for one dish that differ only in having one food or the other."""

    def plus(self, other: "Mined") -> "Mined":
        """The counts of both, under these foods and the activities of either."""
        activities = list(dict.fromkeys(self.activities + other.activities))
        move = matching(other.foods, self.foods)
        done = self.done @ matching(self.activities, activities)
        done += move.T @ other.done @ matching(other.activities, activities)
        together, alternatives, versions = (
            getattr(self, name) + move.T @ getattr(other, name) @ move
            for name in ("together", "alternatives", "versions")
        )
        recipes = self.recipes + other.recipes
        return Mined(recipes, self.foods, activities, together, done, alternatives, versions)

    def save(self, path: Path) -> None:
        """Write one .npz file."""
        names = json.dumps([self.recipes, self.foods, self.activities]).encode()
        matrices = {name: getattr(self, name).tocoo() for name in _MATRICES}
        cells = {name: np.array([m.row, m.col, m.data], np.int32) for name, m in matrices.items()}
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, names=np.frombuffer(names, np.uint8), **cells)

    @classmethod
    def load(cls, path: Path) -> Self:
        """The inverse of `save`."""
        with np.load(path) as saved:
            recipes, foods, activities = json.loads(saved["names"].tobytes())
            matrices = []
            for name in _MATRICES:
                rows, columns, counts = saved[name]
                shape = (len(foods), len(activities if name == "done" else foods))
                matrices.append(sparse.csr_array((counts, (rows, columns)), shape=shape))
        return cls(recipes, foods, activities, *matrices)


_MATRICES = [field.name for field in fields(Mined)][3:]


def as_matrix(counts: Mapping[tuple[int, int], float], rows: int, columns: int) -> sparse.csr_array:
    """Counts of pairs as a matrix."""
    cells = np.array(list(counts), np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.array(list(counts.values())), tuple(cells)), shape=(rows, columns))


def matching(names: Sequence[str], others: Sequence[str]) -> sparse.csr_array:
    """A matrix that takes each of `names` to its place among `others`."""
    places = {name: at for at, name in enumerate(others)}
    same = {(at, places[name]): 1 for at, name in enumerate(names) if name in places}
    return as_matrix(same, len(names), len(others))


def broadening(table: FoodTable) -> sparse.csr_array:
    """A matrix that takes each food to all that it counts as."""
    pairs = {(food, kind): 1 for food in range(len(table)) for kind in counted_as(table, food)}
    return as_matrix(pairs, len(table), len(table))


def mine(corpus: Corpus, recipes: Iterable[Recipe]) -> Mined:
    """Count over a corpus. `recipes` are those that it was prepared from, in the same order."""
    names = corpus.vocabulary
    table = FoodTable.builtin(names.language).with_learned(names.foods)
    reader, width = FoodReader(table), len(table)
    distinct = set(corpus.position[:: -(-len(corpus) // _READ_FOR_ALTERNATIVES)].tolist())
    steps: dict[int, tuple[str, ...]] = dict.fromkeys(sample(corpus).tolist(), ())
    lines: Counter[str] = Counter()
    for position, recipe in enumerate(recipes):
        if position in distinct:
            lines.update(recipe.ingredients)
        if position in steps:
            steps[position] = recipe.steps
    alternatives: Counter[tuple[int, int]] = Counter()
    for line, count in lines.items():
        for need in reader.read(line).needs:
            for other in need[1:]:
                alternatives[need[0], other] += count
    tagger = Tagger.load(TAGGERS / f"{names.language}.tagger")
    done = count_activities(reader, tagger, chain.from_iterable(steps.values()), len(corpus))
    activities = {name: at for at, name in enumerate(sorted({name for _, name in done}))}
    rename = matching(names.foods, table.names)
    uses = (incidence(corpus.foods, len(names.foods)) @ (rename @ broadening(table))).sign()
    return Mined(
        len(corpus),
        list(table.names),
        list(activities),
        uses.T @ uses,
        as_matrix({(f, activities[a]): n for (f, a), n in done.items()}, width, len(activities)),
        as_matrix(alternatives, width, width),
        rename.T @ count_versions(corpus) @ rename,
    )
