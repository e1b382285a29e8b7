"""What ranking needs to know about a recipe, worked out from its text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import numpy as np

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import first_choices
from recipebowl.foods.check import evidence
from recipebowl.foods.clues import FindRecipe
from recipebowl.foods.edition import edition
from recipebowl.foods.reader import FoodReader
from recipebowl.recipe import Recipe
from recipebowl.text.durations import time_limit

MAX_ALTERNATIVES = 4
VERSION = 2
"""Raise this when an entry or its arrays change, so that stored indexes are made again."""

_BATCH = 256


class Entry(NamedTuple):
    """A recipe's derived data. It is plain values, so that msgpack can store it."""

    id: str
    title: str
    needs: Sequence[Sequence[int]]
    """The alternatives for each food that the recipe cannot do without."""
    unmatched: list[str]
    """What the lines that name no known food ask for."""
    tags: list[int]
    sure: list[int]
    maybe: list[int]
    """`sure` and `maybe` are the marks of the allergen check's evidence."""
    vector: bytes
    """The recipe encoder's unit vector, times `vector_scale`, as signed bytes."""
    profile: bytes
    """Its place in the bundle's `profile_space`, as signed bytes."""
    minutes: float | None
    written: int
    """How many of a title and steps it has."""
    content: bytes


def index_name(bundle: Bundle) -> str:
    """The same for two indexes of the same recipes only if they would be equal."""
    return f"{bundle.manifest['id']}-{edition(bundle.table.language.code)}-{VERSION}"


def vector_scale(width: int) -> float:
    """What a unit vector is multiplied by to fill a signed byte: 127 is four deviations."""
    return float(32 * width**0.5)


def content_key(recipe: Recipe) -> bytes:
    """The same for identical recipes, whatever their ids and sources."""
    content = repr((recipe.title, recipe.ingredients, recipe.steps))
    return blake2b(content.encode(), digest_size=12).digest()


def shown_title(bundle: Bundle, reader: FoodReader, recipe: Recipe) -> str:
    """The title, or without one the most telling foods."""
    if title := recipe.title.strip():
        return title
    foods = first_choices(map(reader.read, recipe.ingredients))
    rarest = sorted(foods, key=lambda food: (bundle.table.staples[food], bundle.counts[food]))[:3]
    return ", ".join(bundle.table.names[food] for food in rarest).capitalize() or "Untitled"


def describe(
    bundle: Bundle,
    reader: FoodReader,
    recipes: Iterable[Recipe],
    find: FindRecipe | None = None,
    pause: Callable[[], object] = lambda: None,
) -> Iterator[Entry]:
    """An entry for each recipe. `find` gives the recipe that an ingredient line stands for.

    `pause` is called between recipes, to let other threads run.
    """
    stream = iter(recipes)
    while batch := list(islice(stream, _BATCH)):
        fields = []
        for recipe in batch:
            pause()
            fields.append(bundle.featurize(reader, recipe))
        vectors = bundle.model.embed(fields)
        packed = np.rint(vectors * vector_scale(vectors.shape[1])).clip(-127, 127).astype(np.int8)
        profiles = bundle.profile_space.profiles(bundle.model, [foods for foods, _, _ in fields])
        for recipe, vector, profile in zip(batch, packed, profiles, strict=True):
            pause()
            yield _entry(bundle, reader, recipe, find, vector.tobytes(), profile.tobytes())


def _entry(
    bundle: Bundle,
    reader: FoodReader,
    recipe: Recipe,
    find: FindRecipe | None,
    vector: bytes,
    profile: bytes,
) -> Entry:
    lines = [line for line in map(reader.read, recipe.ingredients) if not line.optional]
    marks = evidence(reader, recipe.title, recipe.ingredients, recipe.steps, find, recipe.notes)
    tags = bundle.tags.read(recipe.tags)
    limits = filter(None, (time_limit(bundle.tags.names[tag]) for tag in tags))
    return Entry(
        id=recipe.id,
        title=shown_title(bundle, reader, recipe),
        needs=list(dict.fromkeys(n[:MAX_ALTERNATIVES] for line in lines for n in line.needs)),
        unmatched=list(dict.fromkeys(line.name for line in lines if line.name and not line.needs)),
        tags=tags,
        sure=list(marks.sure),
        maybe=list(marks.maybe),
        vector=vector,
        profile=profile,
        minutes=recipe.minutes or min(limits, default=None),
        written=bool(recipe.title.strip()) + bool(recipe.steps),
        content=content_key(recipe),
    )
