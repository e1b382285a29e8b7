"""An opened bundle. The parts that a first answer does not need load when first used."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import load_array
from recipebowl.bundle.features import Featurizer
from recipebowl.bundle.manifest import checked_file, read_manifest
from recipebowl.bundle.model import Model
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable

if TYPE_CHECKING:
    from recipebowl.pairing.counts import Counts
    from recipebowl.text.parser import LineParser
    from recipebowl.text.tagger import Tagger


class Bundle:
    """The tables and networks in a bundle's folder, checked against its manifest."""

    def __init__(self, folder: str | PathLike[str], threads: int = 1) -> None:
        self.folder = Path(folder).absolute()
        self.manifest = read_manifest(self.folder)
        self.table = FoodTable.unpack((self.folder / "foods.msgpack").read_bytes())
        self.tags = TagTable.unpack((self.folder / "tags.msgpack").read_bytes())
        self.reader = FoodReader(self.table)
        self.model = Model(self.folder, len(self.tags), threads, self.manifest)
        self.counts: NDArray[np.int32] = load_array(self.folder / "food_counts.npy")
        """How many training recipes use each food."""
        self.baseline: NDArray[np.float32] = load_array(self.folder / "food_baseline.npy")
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
    def pairing(self) -> "Counts":
        """What the corpus says about foods that go together or replace each other."""
        from recipebowl.pairing.counts import Counts

        return Counts(self.file)

    @cached_property
    def tagger(self) -> "Tagger":
        """The CRF that labels lines and steps."""
        from recipebowl.text.tagger import Tagger

        return Tagger.load(self.file("tagger.msgpack"))

    @cached_property
    def parser(self) -> "LineParser":
        """The ingredient-line parser."""
        from recipebowl.text.parser import LineParser

        return LineParser(self.tagger, self.reader)
