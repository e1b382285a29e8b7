"""What a serving of each recipe on a shelf holds.

Parsing amounts would slow every import, so a shelf's figures are worked out when a filter first
needs them, and kept in a file.
"""

import os
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.readers import Aliases, Readers
from recipebowl.foods.edition import edition
from recipebowl.index.progress import WORTH_TELLING, Progress, reported
from recipebowl.index.recipe_index import FeatureSpace, RecipeIndex
from recipebowl.nutrients import NutrientLimit, Nutrients
from recipebowl.recipe import Recipe
from recipebowl.text.language import get_language

FILE = "nutrients.npz"
_SHAPE = (2, len(Nutrients.names()))

Bounds = NDArray[np.float32]
"""(recipes, 2, nutrients): the least and the most that a serving is known to hold."""


class ShelfNutrients:
    """They are read from `shipped` or `kept` if either is current, or else saved in `kept`."""

    def __init__(
        self,
        bundle: Bundle,
        index: RecipeIndex,
        recipe: Callable[[int], Recipe],
        kept: Path | None = None,
        shipped: Path | None = None,
        *,
        aliases: Aliases = (),
        listener: Callable[[], Progress | None] = lambda: None,
    ) -> None:
        self._bundle, self._index, self._recipe, self._aliases = bundle, index, recipe, aliases
        self._kept, self._shipped, self._listener = kept, shipped, listener
        self._bounds: Bounds | None = None
        self._lock = threading.Lock()

    def against(self, limit: NutrientLimit) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The recipes that break a limit, and those that are not known to keep it.

        Where the figures cannot tell, a recipe that its source gave the limit's tag keeps it.
        """
        least, most = self._all()[:, :, Nutrients.names().index(limit.nutrient)].T
        floor, ceiling = limit.least or 0.0, np.inf if limit.most is None else limit.most
        unknown = (least < floor) | (most > ceiling)
        if limit.tag:
            tag = self._bundle.tags.ids[limit.tag]
            unknown &= ~self._index.having(FeatureSpace.of(self._bundle).tag_features([tag]))
        return (most < floor) | (least > ceiling), unknown

    def save(self, path: Path) -> None:
        """Write the figures to a file, whole or not at all."""
        _write(path, self._all(), self._stamp())

    def _all(self) -> Bounds:
        with self._lock:
            if self._bounds is None:
                self._bounds = self._found_or_made()
            return self._bounds

    def _found_or_made(self) -> Bounds:
        stamp = self._stamp()
        for path in filter(None, (self._shipped, self._kept)):
            if (found := _read(path, stamp)) is not None:
                return found
        bounds = self._estimated()
        if self._kept:
            with suppress(OSError):  # failing only costs time later
                _write(self._kept, bounds, stamp)
        return bounds

    def _stamp(self) -> str:
        recipes = zlib.crc32(self._index.content_hashes.tobytes())
        return f"{_edition(self._bundle.table.language.code)}-{recipes:08x}"

    def _estimated(self) -> Bounds:
        from recipebowl.index.workers import spread

        bundle, size, there = self._bundle, len(self._index), partial(_estimator, self._aliases)
        recipes = map(self._recipe, range(size))
        found = spread(bundle, recipes, size, partial(there, bundle), there)
        found = reported(found, size, self._listener() if size >= WORTH_TELLING else None)
        return np.frombuffer(b"".join(found), np.float32).reshape(size, *_SHAPE)


def _estimator(aliases: Aliases, bundle: Bundle) -> Callable[[Sequence[Recipe]], list[bytes]]:
    from recipebowl.nutrition.estimate import Estimator

    estimator = Estimator(Readers(bundle, aliases).parser)

    def bounds(recipe: Recipe) -> bytes:
        least, most = both = np.zeros(_SHAPE, np.float32)
        most[:] = np.inf
        facts = estimator.estimate(recipe) if recipe.servings else None
        if facts and facts.per_serving:
            least[:] = facts.per_serving.values()
            most[:] = np.inf if facts.lower_bound else least
        if recipe.calories and np.isinf(most[0]):
            least[0] = most[0] = recipe.calories
        return both.tobytes()

    return lambda recipes: list(map(bounds, recipes))


@cache
def _edition(language_code: str) -> str:
    """A checksum of the tables and rules by which this release estimates a recipe."""
    package = Path(__file__).parents[1]
    rules = sorted([*package.glob("nutrition/*.py"), *package.glob("lines/*.py")])
    checksum = 0
    for path in (*rules, *sorted(get_language(language_code).data("").glob("weigh*.txt"))):
        checksum = zlib.crc32(path.read_bytes().replace(b"\r", b""), checksum)
    return f"{edition(language_code)}-{checksum:08x}"


def _read(path: Path, stamp: str) -> Bounds | None:
    """The figures in a file, unless it is missing, damaged or out of date."""
    from zipfile import BadZipFile

    unreadable = (OSError, ValueError, KeyError, EOFError, RuntimeError, BadZipFile)
    with suppress(*unreadable), path.open("rb") as file, np.load(file) as saved:
        if str(saved["stamp"]) == stamp:
            return np.asarray(saved["bounds"], np.float32)
    return None


def _write(path: Path, bounds: Bounds, stamp: str) -> None:
    scratch = path.with_name(f"new-{os.urandom(8).hex()}.npz")
    try:
        np.savez(scratch, bounds=bounds, stamp=stamp)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
