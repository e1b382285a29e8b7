"""What ranking needs to know about a recipe, worked out from its text."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from recipebowl.bundle.bundle import PROFILE_AXES, Bundle
from recipebowl.bundle.features import Fields, first_choices
from recipebowl.foods.check import summed
from recipebowl.foods.clues import clues
from recipebowl.foods.edition import edition
from recipebowl.foods.reader import FoodReader
from recipebowl.index.guessing import Known, guesser_edition, shipped_guesser
from recipebowl.recipe import Recipe
from recipebowl.text.durations import time_limit
from recipebowl.text.step_times import minutes_from_steps

if TYPE_CHECKING:
    from recipebowl.index.parts import PartFinder

MAX_ALTERNATIVES = 4
_VERSION = 4
"""Raise this when an entry or its arrays change, so that stored indexes are made again."""

_DESCRIBED_WITH = (
    *("set_encoder.onnx", "ingredient_decoder.onnx", "recipe_encoder.onnx", PROFILE_AXES),
    *("foods.msgpack", "tags.msgpack", "words.msgpack", "food_vectors.npy", "food_counts.npy"),
)
_BATCH = 256
_VERY_SLOW = "1 day or more"


class Entry(NamedTuple):
    """A recipe's derived data. It is plain values, so that msgpack can store it."""

    id: str
    title: str
    needs: Sequence[Sequence[int]]
    """The alternatives for each food that the recipe cannot do without."""
    unmatched: list[str]
    """What the lines that name no known food ask for."""
    tags: list[int]
    """Its own, and a guessed course or cuisine where it has none."""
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
    favourite: bool
    serves: bool
    """Whether it says how many it serves."""


def index_version(language_code: str) -> str:
    """Changes with the entries' format and with the guesser that fills them in."""
    return f"{_VERSION}-{guesser_edition(language_code)}"


def index_name(bundle: Bundle) -> str:
    """The same for two indexes of the same recipes only if they would be equal.

    It leaves out the bundle's own recipes and its exporter, so that a release with the same model
    and table keeps every cookbook's index.
    """
    manifest, code = bundle.manifest, bundle.table.language.code
    parts = [manifest["files"].get(name) for name in _DESCRIBED_WITH]
    model = zlib.crc32(repr((parts, manifest["training"]["recipes"], bundle.current)).encode())
    return f"{model:08x}-{edition(code)}-{index_version(code)}"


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
    find: "PartFinder | None" = None,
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
        tagged = _tags(bundle, batch, fields)
        for recipe, tags, vector, profile in zip(batch, tagged, packed, profiles, strict=True):
            pause()
            yield _entry(bundle, reader, recipe, find, tags, (vector.tobytes(), profile.tobytes()))


def _tags(bundle: Bundle, recipes: list[Recipe], fields: list[Fields]) -> list[list[int]]:
    known = [
        Known(foods, recipe.title, bundle.tags.read(recipe.tags))
        for recipe, (foods, _, _) in zip(recipes, fields, strict=True)
    ]
    guesser = shipped_guesser(bundle.table, bundle.tags)
    return guesser.complete(known) if guesser else [list(each.tags) for each in known]


def _minutes(recipe: Recipe, tags: list[str]) -> float | None:
    """The stated time, or else what a tag allows, or else what the steps add up to."""
    stated = recipe.minutes or min(filter(None, map(time_limit, tags)), default=None)
    if stated or _VERY_SLOW in tags:
        return stated
    return minutes_from_steps(recipe.steps, len(recipe.ingredients))


def _entry(
    bundle: Bundle,
    reader: FoodReader,
    recipe: Recipe,
    find: "PartFinder | None",
    tags: list[int],
    vectors: tuple[bytes, bytes],
) -> Entry:
    lines = [line for line in map(reader.read, recipe.ingredients) if not line.optional]
    marks = find.evidence(recipe) if find else summed(reader.table, clues(reader, recipe))
    vector, profile = vectors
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
        minutes=_minutes(recipe, [bundle.tags.names[tag] for tag in tags]),
        written=bool(recipe.title.strip()) + bool(recipe.steps),
        content=content_key(recipe),
        favourite=recipe.favourite,
        serves=bool(recipe.servings),
    )
