"""Guesses the course and the cuisine of a recipe that states none, or else abstains.

The model is linear, over a recipe's foods, title words and tags. Its file names them all, so it
serves any bundle of its language. `rb-train guesser` fits it.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.features import MAX_TITLE_WORDS, words
from recipebowl.bundle.model import Floats, softmax
from recipebowl.errors import BundleError
from recipebowl.foods.courses import Courses
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl_artifacts import GUESSERS

ALWAYS, UNTITLED = "always", "untitled"
# "Pear Tart with Ham" is a tart: the dish is the last word before one of these.
_AFTER_THE_DISH = frozenset(["with", "in", "on", "over", "for", "recipe", "i", "ii", "iii", "iv"])


class GuesserWeights(NamedTuple):
    """A fitted guesser. Its labels are the courses, "no course" and the `guessed` cuisines."""

    clues: list[str]
    """Such as "food leek", "word spiced", "dish pie" and "tag soup"."""
    courses: list[str]
    guessed: list[str]
    cuisines: list[str]
    """Every tag that is a cuisine."""
    matrix: Floats
    """[clues, labels]"""
    thresholds: Floats
    """[2, labels]: the probability that a guess needs, without a title and with one."""

    def save(self, path: Path) -> None:
        """Write compressed msgpack, with each weight as a signed byte."""
        step = float(abs(self.matrix).max()) / 127
        matrix = np.rint(self.matrix.T / step).astype(np.int8).tobytes()
        parts = (*self[:4], step, matrix, self.thresholds.tolist())
        path.write_bytes(zlib.compress(msgpack.packb(parts), 9))

    @classmethod
    def load(cls, path: Path) -> Self:
        """The inverse of `save`."""
        try:
            parts = msgpack.unpackb(zlib.decompress(path.read_bytes()))
            clues, courses, guessed, cuisines, step, packed, thresholds = parts
            matrix = np.frombuffer(packed, np.int8).reshape(-1, len(clues)).T
        except (OSError, zlib.error, ValueError, TypeError) as error:
            raise BundleError(f"{path} is missing or damaged. Install recipebowl again.") from error
        scaled = np.ascontiguousarray(matrix, np.float32) * np.float32(step)
        return cls(clues, courses, guessed, cuisines, scaled, np.array(thresholds, np.float32))

    def probabilities(self, scores: Floats) -> Floats:
        """Courses compete with each other. Cuisines do not, since a Thai dish is also Asian."""
        count = len(self.courses) + 1
        cuisines = 0.5 + 0.5 * np.tanh(scores[:, count:] / 2)
        return np.hstack([softmax(scores[:, :count].copy()), cuisines])


def title_clues(title_words: Sequence[str]) -> list[str]:
    """The clues in a title's folded words."""
    dish = list(takewhile(lambda word: word not in _AFTER_THE_DISH, title_words))[-1:]
    found = [f"word {word}" for word in title_words] + [f"dish {word}" for word in dish]
    return found or [UNTITLED]


def food_share(foods: int) -> float:
    """What each of so many foods counts for, so that a long list does not drown the title."""
    return float(2 / max(foods, 1) ** 0.5)


class Known(NamedTuple):
    """What a recipe says of itself."""

    foods: Sequence[int]
    title: str
    tags: Sequence[int]


class Guesser:
    """Some weights, under the food and tag ids of one bundle."""

    def __init__(self, weights: GuesserWeights, table: FoodTable, tags: TagTable) -> None:
        self._weights, self._table, self._tags = weights, table, tags
        self._rows = {clue: row for row, clue in enumerate(weights.clues)}
        self._has_row = np.array([f"food {name}" in self._rows for name in table.names])
        self._food_row = cache(self._nearest_row)
        self._tag_rows = [self._rows.get(f"tag {name}") for name in tags.names]
        self._labels = [*map(tags.find, weights.courses), None, *map(tags.find, weights.guessed)]
        self._courses = frozenset(Courses(tags).tags())
        self._cuisines = frozenset(map(tags.find, weights.cuisines))

    def _nearest_row(self, food: int) -> int | None:
        relative = self._table.nearest(food, self._has_row)
        return self._rows[f"food {self._table.names[relative]}"] if relative >= 0 else None

    def complete(self, recipes: Sequence[Known]) -> list[list[int]]:
        """Each recipe's tags, with the course or cuisine that it lacks, if a guess is safe."""
        if not recipes:
            return []
        scores, titled, informed = self._scores(recipes)
        sure = self._weights.probabilities(scores) >= self._weights.thresholds[titled]
        completed = [list(recipe.tags) for recipe in recipes]
        rows, labels = np.nonzero(sure & informed[:, None])
        for row, label in zip(rows.tolist(), labels.tolist(), strict=True):
            kind = self._courses if label < len(self._weights.courses) else self._cuisines
            if (tag := self._labels[label]) is not None and kind.isdisjoint(recipes[row].tags):
                completed[row] = self._tags.with_implied([*completed[row], tag])
        return completed

    def _scores(
        self, recipes: Iterable[Known]
    ) -> tuple[Floats, NDArray[np.intp], NDArray[np.bool_]]:
        """Each recipe's scores, whether its title says anything, and whether its foods do."""
        rows: list[int] = []
        shares: list[float] = []
        starts, titled, informed = [], [], []
        for recipe in recipes:
            foods = [row for row in map(self._food_row, recipe.foods) if row is not None]
            title = list(words(self._table.language, recipe.title))[:MAX_TITLE_WORDS]
            if not any(f"word {word}" in self._rows for word in title):
                title = []
            clues = [*map(self._rows.get, (ALWAYS, *title_clues(title)))]
            clues += [self._tag_rows[tag] for tag in recipe.tags]
            others = [row for row in clues if row is not None]
            starts.append(len(rows))
            rows += foods + others
            shares += [food_share(len(foods))] * len(foods) + [1.0] * len(others)
            titled.append(bool(title))
            informed.append(bool(foods))
        weighted = self._weights.matrix[rows] * np.array(shares, np.float32)[:, None]
        return np.add.reduceat(weighted, starts), np.array(titled, np.intp), np.array(informed)


def _shipped(language_code: str) -> Path:
    return GUESSERS / f"{language_code}.guesser"


@lru_cache(maxsize=4)
def shipped_guesser(table: FoodTable, tags: TagTable) -> Guesser | None:
    """The guesser for a table's language, if that has one."""
    path = _shipped(table.language.code)
    return Guesser(GuesserWeights.load(path), table, tags) if path.is_file() else None


@cache
def guesser_edition(language_code: str) -> str:
    """A checksum of the shipped guesser, on which stored indexes depend."""
    path = _shipped(language_code)
    return f"{zlib.crc32(path.read_bytes() if path.is_file() else b''):08x}"
