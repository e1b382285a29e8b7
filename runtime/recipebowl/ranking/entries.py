"""What ranking needs to know about a recipe, worked out from its text."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import numpy as np

from recipebowl.bundle.bundle import Bundle
from recipebowl.foods.check import evidence
from recipebowl.foods.clues import FindRecipe
from recipebowl.recipe import Recipe

MAX_ALTERNATIVES = 4


class Entry(NamedTuple):
    """A recipe's derived data. It is plain values, so that msgpack can store it."""

    id: str
    title: str
    needs: list[tuple[int, ...]]
    """The alternatives for each food that the recipe cannot do without."""
    unmatched: list[str]
    """What the lines that name no known food ask for."""
    tags: list[int]
    sure: list[int]
    maybe: list[int]
    """`sure` and `maybe` are the marks of the allergen check's evidence."""
    vector: bytes
    """The recipe encoder's unit vector, times `vector_scale`, as signed bytes."""


def vector_scale(width: int) -> float:
    """What a unit vector is multiplied by to fill a signed byte: 127 is four deviations."""
    return float(32 * width**0.5)


def content_key(recipe: Recipe) -> bytes:
    """The same for identical recipes, whatever their ids and sources."""
    content = repr((recipe.title, recipe.ingredients, recipe.steps))
    return blake2b(content.encode(), digest_size=12).digest()


def describe(
    bundle: Bundle, recipes: Iterable[Recipe], find: FindRecipe | None = None
) -> Iterator[Entry]:
    """An entry for each recipe. `find` gives the recipe that an ingredient line stands for."""
    stream = iter(recipes)
    while batch := list(islice(stream, 256)):
        fields = [bundle.featurize(recipe) for recipe in batch]
        vectors = bundle.model.embed(fields)
        packed = np.rint(vectors * vector_scale(vectors.shape[1])).clip(-127, 127).astype(np.int8)
        for recipe, (foods, _, _), vector in zip(batch, fields, packed, strict=True):
            lines = [
                line for line in map(bundle.reader.read, recipe.ingredients) if not line.optional
            ]
            marks = evidence(bundle.reader, recipe.title, recipe.ingredients, recipe.steps, find)
            yield Entry(
                recipe.id,
                recipe.title.strip() or _telling_title(bundle, foods),
                list(dict.fromkeys(n[:MAX_ALTERNATIVES] for line in lines for n in line.needs)),
                list(dict.fromkeys(line.name for line in lines if line.name and not line.needs)),
                bundle.tags.read(recipe.tags),
                list(marks.sure),
                list(marks.maybe),
                vector.tobytes(),
            )


def _telling_title(bundle: Bundle, foods: list[int]) -> str:
    rarest = sorted(foods, key=lambda food: (bundle.table.staples[food], bundle.counts[food]))[:3]
    return ", ".join(bundle.table.names[food] for food in rarest).capitalize() or "Untitled"
