"""The arrays that make a collection of recipes searchable."""

import math
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from hashlib import blake2b
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from typing import Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import Records, load_array, starts_of
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.profiles import WIDTH
from recipebowl.foods.restrictions import mark_count
from recipebowl.index.entries import MAX_ALTERNATIVES, Entry
from recipebowl.index.postings import Postings

_RAREST = 1e-3  # a food in a smaller share of recipes is no stranger than that
_SPICE = 0.6  # a curry's many spices do not make it a strange dish
_UNKNOWN_FOOD = np.float32(25)


@dataclass(frozen=True, slots=True)
class FeatureSpace:
    """Where each kind of feature starts among the postings. Foods used come first, from 0."""

    tags: int
    sure: int
    maybe: int
    favourite: int
    serves: int
    """One feature each: the recipe came marked as a favourite; it says how many it serves."""
    width: int
    courses: tuple[int, ...]
    """The tags that say which course a recipe is."""

    @classmethod
    def of(cls, bundle: Bundle) -> Self:
        """The space for a bundle's foods, tags and allergen marks."""
        foods, marks = len(bundle.table), mark_count(bundle.table)
        sure = foods + len(bundle.tags)
        end = sure + 2 * marks
        return cls(foods, sure, sure + marks, end, end + 1, end + 2, bundle.courses.tags())

    def tag_features(self, tags: Iterable[int]) -> list[int]:
        """The features of some tags."""
        return [self.tags + tag for tag in tags]


def id_hash(recipe_id: str) -> int:
    """The number under which an index finds an id."""
    digest = blake2b(recipe_id.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little")


@dataclass(frozen=True)
class RecipeIndex:
    """One row a recipe. It never changes once built."""

    postings: Postings
    cards: Records
    """msgpack: id, title, and the names on lines without a known food."""
    needs: NDArray[np.int32]
    """Runs that begin at `need_starts`. A value below the number of foods V is a food, V is
    nothing and begins every run, and V + 1 + i is row i of `choices`."""
    need_starts: NDArray[np.int64]
    choices: NDArray[np.int32]
    """The alternatives of each distinct "A or B", filled out with -1."""
    unmatched: NDArray[np.uint8]
    sizes: NDArray[np.uint8]
    """How many things a cook with only the default staples would have to buy."""
    vectors: NDArray[np.int8]
    id_hashes: NDArray[np.uint64]
    profiles: NDArray[np.int8]
    minutes: NDArray[np.float32]
    """NaN where the time is not known."""
    written: NDArray[np.uint8]
    content_hashes: NDArray[np.uint64]
    rarity: NDArray[np.float32]
    """The sum of its foods' idf squared. Staples count for nothing, and spices for less."""

    def __len__(self) -> int:
        return len(self.sizes)

    @classmethod
    def build(cls, bundle: Bundle, entries: Iterable[Entry]) -> Self:
        """Index entries in the order given."""
        space, nothing = FeatureSpace.of(bundle), len(bundle.table)
        staples = set(np.flatnonzero(bundle.table.staples).tolist())
        features, feature_counts, needs, need_counts = (array("i") for _ in range(4))
        choices: dict[tuple[int, ...], int] = {}
        cards, hashes, minutes = [], array("Q"), array("f")
        vectors, profiles, unmatched, sizes, written, contents = (bytearray() for _ in range(6))
        for entry in entries:
            own = [food for need in entry.needs for food in need]
            own += [space.tags + tag for tag in entry.tags]
            own += [space.sure + mark for mark in entry.sure]
            own += [space.maybe + mark for mark in entry.maybe]
            own += [space.favourite] * entry.favourite + [space.serves] * entry.serves
            features.extend(own)
            feature_counts.append(len(own))
            needs.append(nothing)
            needs.extend(
                n[0] if len(n) == 1 else nothing + 1 + choices.setdefault(tuple(n), len(choices))
                for n in entry.needs
            )
            need_counts.append(1 + len(entry.needs))
            unmatched.append(min(len(entry.unmatched), 255))
            sizes.append(min(len(entry.unmatched) + sum(map(staples.isdisjoint, entry.needs)), 255))
            cards.append(msgpack.packb((entry.id, entry.title, entry.unmatched)))
            hashes.append(id_hash(entry.id))
            minutes.append(entry.minutes or np.nan)
            written.append(entry.written)
            vectors += entry.vector
            profiles += entry.profile
            contents += entry.content[:8]
        rows = np.repeat(np.arange(len(cards), dtype=np.int32), feature_counts)
        alternatives = pad(list(choices), MAX_ALTERNATIVES).astype(np.int32)
        runs = (np.asarray(needs), starts_of(need_counts), alternatives)
        return cls(
            Postings.build(np.asarray(features), rows, space.width, len(cards)),
            Records.of(cards),
            *runs,
            np.frombuffer(unmatched, np.uint8),
            np.frombuffer(sizes, np.uint8),
            np.frombuffer(vectors, np.int8).reshape(len(cards), bundle.manifest["recipe_width"]),
            np.asarray(hashes, np.uint64),
            np.frombuffer(profiles, np.int8).reshape(len(cards), WIDTH),
            np.asarray(minutes),
            np.frombuffer(written, np.uint8),
            np.frombuffer(contents, "<u8"),
            _rarity(bundle, *runs) + _UNKNOWN_FOOD * np.frombuffer(unmatched, np.uint8),
        )

    def save(self, folder: Path) -> None:
        """Write the index into a folder, as files that can be memory-mapped."""
        folder.mkdir(parents=True, exist_ok=True)
        self.cards.save(folder, "cards")
        for owner, names in ((self.postings, _POSTINGS), (self, _ARRAYS)):
            for name in names:
                values = getattr(owner, name)
                np.save(folder / f"{name}.npy", values.astype(_WIDENED.get(name, values.dtype)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The index that `save` wrote."""
        postings = Postings(*(load_array(folder / f"{name}.npy") for name in _POSTINGS))
        arrays = (load_array(folder / f"{name}.npy") for name in _ARRAYS)
        return cls(postings, Records.load(folder, "cards"), *arrays)

    def having(self, features: Iterable[int]) -> NDArray[np.bool_]:
        """For each recipe, whether it has any of the features."""
        return self.postings.having(features, len(self))

    def time(self, row: int) -> float | None:
        """A recipe's minutes, if they are known."""
        minutes: float = self.minutes.item(row)
        return None if math.isnan(minutes) else round(minutes, 2)

    def card(self, row: int) -> tuple[str, str, list[str]]:
        """A recipe's id, its title, and the names on its lines without a known food."""
        recipe_id, title, unmatched = msgpack.unpackb(self.cards[row])
        return recipe_id, title, unmatched

    def headings(self) -> Iterator[tuple[str, str]]:
        """Every recipe's id and title, several times faster than from `card`."""
        cards = msgpack.Unpacker(BytesIO(self.cards.data.data), use_list=False)
        return map(itemgetter(0, 1), cards)

    def rows_of(self, recipe_ids: Iterable[str]) -> NDArray[np.intp]:
        """The rows of the recipes with these ids."""
        hashes = np.fromiter(map(id_hash, recipe_ids), np.uint64)
        return np.flatnonzero(np.isin(self.id_hashes, hashes))

    def needs_of(self, row: int) -> list[tuple[int, ...]]:
        """For each of a recipe's needs, the foods that can meet it."""
        starts = self.need_starts.data
        nothing, *needs = self.needs.data[starts[row] : starts[row + 1]]
        return [(need,) if need < nothing else self._choice(need - nothing - 1) for need in needs]

    def _choice(self, row: int) -> tuple[int, ...]:
        return tuple(food for food in self.choices[row].tolist() if food >= 0)

    def need_runs(self, rows: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The needs of some recipes end to end, and where each recipe's run starts."""
        starts = self.need_starts[rows]
        sizes = self.need_starts[rows + 1] - starts
        ends = sizes.cumsum()
        places = np.repeat(starts - ends + sizes, sizes)
        places += np.arange(len(places))
        return self.needs.take(places).astype(np.intp), ends - sizes


def _rarity(
    bundle: Bundle, needs: NDArray[np.int32], starts: NDArray[np.int64], choices: NDArray[np.int32]
) -> NDArray[np.float32]:
    shares = np.maximum(bundle.counts / bundle.manifest["training"]["recipes"], _RAREST)
    foods = np.log(shares) ** 2 * ~bundle.table.staples
    foods[bundle.table.spices] *= _SPICE
    values = np.concatenate([foods, [0], foods[choices[:, 0]]]).astype(np.float32)
    return np.asarray(np.add.reduceat(values[needs], starts[:-1]))


_WIDENED = {"list_starts": np.int64, "bitmap_of": np.int32}  # as the bundle format has them
_POSTINGS = [field.name for field in fields(Postings)]
_ARRAYS = [field.name for field in fields(RecipeIndex)][2:]
