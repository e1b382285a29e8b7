"""A bundle's mined counts: matrices with a row for each food, unpacked one row at a time."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import Records

FOLDER = "pairing"
TOTALS = "totals.msgpack"


def save_rows(folder: Path, name: str, rows: Iterable[NDArray[Any]]) -> None:
    """Write rows of counts: each is the four byte planes of its 32-bit numbers, deflated."""
    planes = (row.astype("<u4").view(np.uint8).reshape(-1, 4).T.tobytes() for row in rows)
    Records.of([zlib.compress(row) for row in planes]).save(folder, name)


class CountTable:
    """What `save_rows` wrote, opened when first read. `file` finds a bundle's file by name.

    Every row has `width` columns. Foods that are newer than the counts have zeros.
    """

    def __init__(self, file: Callable[[str], Path], name: str, width: int) -> None:
        self._file, self._name, self._width = file, name, width

    @cached_property
    def _records(self) -> Records:
        self._file(f"{FOLDER}/{self._name}_starts.npy")
        return Records.load(self._file(f"{FOLDER}/{self._name}.bin").parent, self._name)

    def __getitem__(self, food: int) -> NDArray[np.uint32]:
        row = np.zeros((self._width, 4), np.uint8)
        if food < len(self._records):
            planes = np.frombuffer(zlib.decompress(self._records[food]), np.uint8).reshape(4, -1)
            for byte, plane in enumerate(planes):
                row[: len(plane), byte] = plane
        return row.view("<u4").ravel()


class Counts:
    """The files in a bundle's `pairing` folder."""

    def __init__(self, file: Callable[[str], Path], foods: int) -> None:
        totals = msgpack.unpackb(file(f"{FOLDER}/{TOTALS}").read_bytes())
        self.recipes: int = totals["recipes"]
        self.activities: dict[str, int] = totals["activities"]
        """How often each activity is done to any food, in the order of `done`'s columns."""
        self.done = CountTable(file, "done", len(self.activities))
        self.alike = CountTable(file, "alike", foods)
        """In percent, how far each food is treated like this one and keeps the same company."""
        self.alternatives = CountTable(file, "alternatives", foods)
        """The lines that offer this food, or a kind of it, "or" each food."""
        self.versions = CountTable(file, "versions", foods)
        """The pairs of recipes for one dish that have this food, or a kind, where the other has
        each food."""
        self.stands_for = CountTable(file, "stands_for", foods)
        """1 for each food that this one can replace in any dish."""
        self.pairs = CountTable(file, "together", foods)
        """The recipes that hold both foods. A row is filled only up to its own food."""

    def together(self, foods: Sequence[int]) -> NDArray[np.float64]:
        """[N, N]: the recipes that hold both of two foods. The diagonal counts each food."""
        ids = np.array(foods, np.intp)
        counts = np.zeros((len(ids), len(ids)))
        for at, food in enumerate(foods):
            counts[at, ids <= food] = self.pairs[food][ids[ids <= food]]
        return np.maximum(counts, counts.T)
