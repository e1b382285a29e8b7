"""An opened bundle. The parts that a first answer does not need load when first used."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import load_array
from recipebowl.bundle.counts import Counts
from recipebowl.bundle.features import Featurizer
from recipebowl.bundle.manifest import checked_file, read_manifest
from recipebowl.bundle.model import Model
from recipebowl.foods.edition import edition, updated
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable

if TYPE_CHECKING:
    from recipebowl.lines.parser import LineParser
    from recipebowl.text.tagger import Tagger


class Bundle:
    """The tables and networks in a bundle's folder, checked against its manifest."""

    def __init__(self, folder: str | PathLike[str], threads: int = 1) -> None:
        self.folder = Path(folder).absolute()
        self.manifest = read_manifest(self.folder)
        table = FoodTable.unpack((self.folder / "foods.msgpack").read_bytes())
        tags = TagTable.unpack((self.folder / "tags.msgpack").read_bytes())
        counts = load_array(self.folder / "food_counts.npy")
        baseline = load_array(self.folder / "food_baseline.npy")
        self.current = self.manifest.get("edition") == edition(table.language.code)
        """Whether the bundle was written with this release's knowledge of foods."""
        self.table = table if self.current else updated(table)
        self.tags = tags if self.current else tags.updated()
        self.reader = FoodReader(self.table)
        new_foods = range(len(table), len(self.table))
        relatives = [self.table.nearest(food, among=counts) for food in new_foods]
        self.model = Model(self.folder, len(self.tags), threads, self.manifest, relatives)
        self.counts: NDArray[np.int32] = np.pad(counts, (0, len(new_foods)))
        """How many training recipes use each food."""
        self.baseline: NDArray[np.float32] = np.pad(baseline, (0, len(new_foods)), "minimum")
        """The log of each food's mean predicted probability, over many bowls."""

    def file(self, name: str) -> Path:
        """The path of a part that loads late, by when the folder may hold another bundle."""
        return checked_file(self.folder, self.manifest, name)

    @cached_property
    def featurize(self) -> Featurizer:
        """Turns a recipe into the recipe encoder's inputs."""
        words = msgpack.unpackb(self.file("words.msgpack").read_bytes())
        return Featurizer(self.reader, words)

    @cached_property
    def pairing(self) -> Counts:
        """What the corpus says about foods that go together or replace each other."""
        return Counts(self.file, len(self.table))

    @cached_property
    def tagger(self) -> "Tagger":
        """The CRF that labels lines and steps."""
        from recipebowl.text.tagger import Tagger

        return Tagger.load(self.file("tagger.msgpack"))

    @cached_property
    def parser(self) -> "LineParser":
        """The ingredient-line parser."""
        from recipebowl.lines.parser import LineParser

        return LineParser(self.tagger, self.reader)
