"""An opened bundle. It never changes; the parts that a first answer does not need load later."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import load_array
from recipebowl.bundle.counts import Counts
from recipebowl.bundle.features import Featurizer
from recipebowl.bundle.manifest import checked_file, read_manifest
from recipebowl.bundle.model import Model
from recipebowl.bundle.profiles import ProfileSpace
from recipebowl.foods.courses import Courses
from recipebowl.foods.edition import edition, updated
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable

if TYPE_CHECKING:
    from recipebowl.text.tagger import Tagger

PROFILE_AXES = "profile_axes.npy"


@dataclass(frozen=True, eq=False, repr=False)
class Bundle:
    """The tables and networks in a bundle's folder, with this release's knowledge of foods."""

    folder: Path
    manifest: dict[str, Any]
    current: bool
    """Whether it was written with that knowledge. If not, its recipes have to be read again."""
    table: FoodTable
    tags: TagTable
    model: Model
    counts: NDArray[np.int32]
    """How many training recipes use each food."""
    baseline: NDArray[np.float32]
    """The log of each food's mean predicted probability, over many bowls."""

    @classmethod
    def open(cls, path: str | PathLike[str], threads: int = 1) -> Self:
        """Check a folder against its manifest, and load what every call needs."""
        folder = Path(path).absolute()
        manifest = read_manifest(folder)
        stored = FoodTable.unpack((folder / "foods.msgpack").read_bytes())
        tags = TagTable.unpack((folder / "tags.msgpack").read_bytes())
        current = manifest.get("edition") == edition(stored.language.code)
        table, tags = (stored, tags) if current else (updated(stored), tags.updated())
        counts, new_foods = load_array(folder / "food_counts.npy"), range(len(stored), len(table))
        relatives = [table.nearest(food, among=counts) for food in new_foods]
        model = Model(folder, len(tags), threads, manifest, relatives)
        baseline = load_array(folder / "food_baseline.npy")
        counts = np.concatenate([counts, np.zeros(len(new_foods), counts.dtype)])
        baseline = np.concatenate([baseline, np.full(len(new_foods), baseline.min())])
        return cls(folder, manifest, current, table, tags, model, counts, baseline)

    def file(self, name: str) -> Path:
        """The path of a part that loads late, by when the folder may hold another bundle."""
        return checked_file(self.folder, self.manifest, name)

    @cached_property
    def courses(self) -> Courses:
        """The courses of a meal, as tags."""
        return Courses(self.tags)

    @cached_property
    def featurize(self) -> Featurizer:
        """Turns a recipe into the recipe encoder's inputs."""
        return Featurizer(msgpack.unpackb(self.file("words.msgpack").read_bytes()))

    @cached_property
    def profile_space(self) -> ProfileSpace:
        """In which each recipe's profile says what foods would suit it."""
        if self.current and PROFILE_AXES in self.manifest["files"]:
            return ProfileSpace.of(load_array(self.file(PROFILE_AXES)), self.counts)
        return ProfileSpace.fit(self.model, self.counts)

    @cached_property
    def pairing(self) -> Counts:
        """What the corpus says about foods that go together or replace each other."""
        return Counts(self.file, len(self.table))

    @cached_property
    def tagger(self) -> "Tagger":
        """The CRF that labels lines and steps."""
        from recipebowl.text.tagger import Tagger

        return Tagger.load(self.file("tagger.msgpack"))
