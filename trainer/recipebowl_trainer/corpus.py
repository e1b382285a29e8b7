"""Recipes prepared once into integer arrays: deduplicated, and split by a seed."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.features import (
    MAX_FOODS,
    MAX_STEP_WORDS,
    MAX_TITLE_WORDS,
    PAD,
    Featurizer,
    pad,
    words,
)
from recipebowl.errors import InputError
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.recipe import Recipe

MIN_RECIPES = 10
MAX_RECIPE_TAGS = 48
MAX_WORDS = 6000
MAX_LEARNED_FOODS = 4000
# Past the first so many recipes, every eighth is enough to rank the words, or the new foods.
_SAMPLE, _ALL_FOR_WORDS, _ALL_FOR_FOODS = 8, 20_000, 300_000

Ids = NDArray[np.int16]
Rows = NDArray[np.intp]


class Names(NamedTuple):
    """What the rows of a model's tables stand for."""

    foods: list[str]
    tags: list[str]
    words: list[str]


@dataclass(frozen=True)
class Vocabulary:
    """The names behind a corpus's ids."""

    language: str
    foods: list[str]
    tags: list[str]
    words: list[str]
    sources: list[str]
    parents: list[int]
    """Each food's parent, or PAD."""
    staples: list[int]


@dataclass(frozen=True)
class Corpus:
    """One row a recipe, each filled out with PAD."""

    vocabulary: Vocabulary
    foods: Ids
    tags: Ids
    title: Ids
    steps: Ids
    source: NDArray[np.int32]
    position: NDArray[np.int32]
    """The recipe's place among those that were read."""

    def __len__(self) -> int:
        return len(self.foods)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """The number of foods in each recipe."""
        return np.asarray(np.count_nonzero(self.foods != PAD, axis=1))

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """The number of recipes that use each food."""
        return np.bincount(self.foods[self.foods != PAD], minlength=len(self.vocabulary.foods))

    def take(self, rows: Rows | NDArray[np.bool_] | slice) -> Self:
        """The corpus of just these recipes."""
        return replace(self, **{name: getattr(self, name)[rows] for name in _ARRAYS})

    def of_source(self, name: str) -> Self:
        """The recipes of one file, named without its folder and endings."""
        sources = self.vocabulary.sources
        if name not in sources:
            raise InputError(f"No source is called {name!r}. There are: {', '.join(sources[:20])}.")
        return self.take(self.source == sources.index(name))

    def at_least(self, size: int) -> Self:
        """The recipes with at least `size` foods, or all of them if none is that large."""
        large = self.sizes >= size
        return self.take(large) if large.any() else self

    def split(self, seed: int) -> "Split":
        """An 80/10/10 split that depends on each recipe's foods, and not on the files' order."""
        salt = seed.to_bytes(8, "little", signed=True)
        digests = b"".join(
            blake2b(name.encode(), digest_size=8, salt=salt).digest()
            for name in self.vocabulary.foods
        )
        codes = np.frombuffer(digests + bytes(8), "<u8")  # PAD indexes the closing zero
        keys = np.zeros(len(self), np.uint64)
        for column in self.foods.T:
            keys += codes[column]
        order = np.argsort(keys, kind="stable")
        tenth = max(1, len(order) // 10)
        return Split(
            self.take(order[2 * tenth :]),
            self.take(order[tenth : 2 * tenth]),
            self.take(order[:tenth]),
        )

    def save(self, path: Path) -> None:
        """Write the corpus as one .npz file."""
        names = np.frombuffer(json.dumps(vars(self.vocabulary)).encode(), np.uint8)
        with path.open("wb") as file:
            np.savez(file, vocabulary=names, **{name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def load(cls, path: Path) -> Self:
        """The inverse of `save`."""
        with np.load(path) as saved:
            vocabulary = Vocabulary(**json.loads(saved["vocabulary"].tobytes()))
            return cls(vocabulary, *(saved[name] for name in _ARRAYS))


_ARRAYS = [field.name for field in fields(Corpus)][1:]


@dataclass(frozen=True)
class Split:
    """The three parts of a corpus."""

    train: Corpus
    validation: Corpus
    test: Corpus


def places(wanted: Iterable[str], names: Iterable[str]) -> NDArray[np.int64]:
    """The place among `names` of each of `wanted`, or PAD. One more at the end maps PAD to PAD."""
    found = {name: at for at, name in enumerate(names)}
    return np.array([*(found.get(name, PAD) for name in wanted), PAD], np.int64)


def prepare(
    recipes: Callable[[], Iterable[Recipe]], language: str, inherited: Names | None = None
) -> Corpus:
    """Encode recipes. `recipes` is called twice, so that they never all sit in memory.

    To go on from a trained model, the corpus keeps its `inherited` foods and tags, and has
    exactly its words.
    """
    read = _encode(recipes(), *_survey(recipes(), language, inherited or Names([], [], [])))
    corpus = _deduplicate(read)
    if len(corpus) < MIN_RECIPES:
        raise InputError(
            f"Training needs at least {MIN_RECIPES} distinct recipes of two or more known foods; "
            f"{len(corpus)} of the {len(read)} read are. Give more recipes."
        )
    return corpus


def unseen_by(train: Corpus, recipes: Iterable[Recipe]) -> Corpus:
    """Other recipes under a corpus's ids, without any whose set of foods it already has."""
    names = train.vocabulary
    table = FoodTable.builtin(names.language).with_learned(names.foods)
    tags = TagTable.builtin(names.language).with_learned(names.tags)
    read = _encode(recipes, table, tags, names.words)

    def renumbered(ids: Ids, old: Iterable[str], new: list[str]) -> Ids:
        ids = places(old, new).astype(np.int16)[ids]
        return np.take_along_axis(ids, (ids == PAD).argsort(axis=1, kind="stable"), axis=1)

    corpus = _deduplicate(
        replace(
            read,
            vocabulary=replace(names, sources=read.vocabulary.sources),
            foods=renumbered(read.foods, table.names, names.foods),
            tags=renumbered(read.tags, tags.names, names.tags),
        )
    )
    return corpus.take(~np.isin(_sets(corpus.foods), _sets(train.foods)))


def _encode(
    recipes: Iterable[Recipe], table: FoodTable, tags: TagTable, vocabulary: list[str]
) -> Corpus:
    featurize = partial(Featurizer(vocabulary), FoodReader(table))
    sources: dict[str, int] = {}
    origins: list[int] = []
    widths = (MAX_FOODS, MAX_TITLE_WORDS, MAX_STEP_WORDS, MAX_RECIPE_TAGS)
    chunks: list[list[Ids]] = []
    stream = iter(recipes)
    while batch := list(islice(stream, 10_000)):
        rows = [(*featurize(each), tags.read(each.tags)[:MAX_RECIPE_TAGS]) for each in batch]
        columns = zip(zip(*rows, strict=True), widths, strict=True)
        chunks.append([pad(column, width).astype(np.int16) for column, width in columns])
        origins += [sources.setdefault(_file_name(each.source), len(sources)) for each in batch]
    foods, title, steps, tag_ids = (np.concatenate(parts) for parts in zip(*chunks, strict=True))
    names = Vocabulary(
        table.language.code,
        list(table.names),
        tags.names,
        vocabulary,
        list(sources),
        [next(iter(table.ancestors(food)), PAD) for food in range(len(table))],
        np.flatnonzero(table.staples).tolist(),
    )
    position = np.arange(len(foods), dtype=np.int32)
    return Corpus(names, foods, tag_ids, title, steps, np.array(origins, np.int32), position)


def _file_name(source: str) -> str:
    return Path(source).name.partition(".")[0]


def _survey(
    recipes: Iterable[Recipe], language: str, inherited: Names
) -> tuple[FoodTable, TagTable, list[str]]:
    """Find the frequent foods and tags that the shipped tables lack, and the frequent words."""
    table = FoodTable.builtin(language).with_learned(inherited.foods)
    reader = FoodReader(table)
    foods: Counter[str] = Counter()
    tags: Counter[str] = Counter()
    used: Counter[str] = Counter()
    total = 0
    for total, recipe in enumerate(recipes, 1):
        sampled = total % _SAMPLE == 0
        if sampled or total <= _ALL_FOR_FOODS:
            lines = map(reader.read, recipe.ingredients)
            for name in {line.name for line in lines if not (line.needs or line.heading)} - {""}:
                foods[name] += 1 if total <= _ALL_FOR_FOODS else _SAMPLE
        tags.update(recipe.tags)
        if sampled or total <= _ALL_FOR_WORDS:
            used.update(words(table.language, " ".join((recipe.title, *recipe.steps))).keys())

    def frequent(counter: Counter[str], least: int) -> list[str]:
        return sorted((k for k, n in counter.items() if n >= least), key=lambda k: (-counter[k], k))

    least = min(max(3, total // 2000), 50)
    return (
        table.with_learned(frequent(foods, least)[:MAX_LEARNED_FOODS]),
        TagTable.builtin(language).with_learned(
            [*inherited.tags, *frequent(tags, max(3, total // 200))]
        ),
        inherited.words or frequent(used, 2)[:MAX_WORDS],
    )


def _deduplicate(corpus: Corpus) -> Corpus:
    """Keep one recipe for each set of two or more foods: the one with most tags, then a title."""
    richness = 2 * (corpus.tags != PAD).sum(axis=1) + (corpus.title[:, 0] != PAD)
    order = np.argsort(-richness, kind="stable")
    order = order[corpus.sizes[order] >= 2]
    return corpus.take(np.sort(order[np.unique(_sets(corpus.foods[order]), return_index=True)[1]]))


def _sets(foods: Ids) -> NDArray[np.void]:
    """One value for each row, equal for rows with the same foods."""
    return np.sort(foods, axis=1).view(f"V{2 * MAX_FOODS}").ravel()
