"""For each feature, the recipes that have it: as a bitmap when many do, else as a list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.arrays import starts_of

_DENSE = 48  # past one recipe in this many, unpacking a bitmap is faster than following a list
_NO_ROWS = np.empty(0, np.intp)


@dataclass(frozen=True)
class Postings:
    """Feature f is `bitmaps[bitmap_of[f]]` if that index is not -1, else a run of `lists`."""

    lists: NDArray[np.int32]
    list_starts: NDArray[np.integer]
    bitmaps: NDArray[np.uint8]
    bitmap_of: NDArray[np.integer]

    @classmethod
    def build(
        cls, features: NDArray[np.int32], rows: NDArray[np.int32], width: int, size: int
    ) -> Self:
        """Index pairs of a feature below `width` and a row below `size`."""
        rows = rows[np.argsort(features.astype(np.uint16), kind="stable")]
        counts = np.bincount(features, minlength=width)
        starts, dense = starts_of(counts), counts * _DENSE > size
        bitmaps = np.zeros((dense.sum(), -(-size // 8)), np.uint8)
        for bitmap, feature in zip(bitmaps, np.flatnonzero(dense), strict=True):
            present = np.zeros(size, bool)
            present[rows[starts[feature] : starts[feature + 1]]] = True
            bitmap[:] = np.packbits(present)
        bitmap_of = np.where(dense, np.cumsum(dense) - 1, -1).astype(np.int16)
        # Narrow types, since these two are most of what a cook with few recipes costs.
        list_starts = starts_of(counts * ~dense)
        list_starts = list_starts.astype(np.min_scalar_type(list_starts[-1]))
        return cls(rows[~np.repeat(dense, counts)], list_starts, bitmaps, bitmap_of)

    def _gather(self, features: Iterable[int]) -> tuple[NDArray[np.uint8] | None, NDArray[np.intp]]:
        bitmap_of, starts = self.bitmap_of.data, self.list_starts.data  # fast for single values
        bitmap, lists = None, []
        for feature in features:
            if (at := bitmap_of[feature]) >= 0:
                bitmap = self.bitmaps[at] if bitmap is None else bitmap | self.bitmaps[at]
            elif starts[feature] < starts[feature + 1]:
                lists.append(self.lists[starts[feature] : starts[feature + 1]])
        return bitmap, np.concatenate(lists, dtype=np.intp) if lists else _NO_ROWS

    def having(self, features: Iterable[int], size: int) -> NDArray[np.bool_]:
        """For each of `size` recipes, whether it has any of the features."""
        bitmap, rows = self._gather(features)
        found = np.zeros(size, np.uint8) if bitmap is None else np.unpackbits(bitmap, count=size)
        found[rows] = 1
        return found.view(bool)

    def any_has(self, features: Iterable[int], among: NDArray[np.bool_] | None) -> bool:
        """Whether any recipe, or any of those marked in `among`, has one of the features."""
        bitmap, rows = self._gather(features)
        if among is None:
            return bitmap is not None or len(rows) > 0
        return bool(
            among[rows].any() or (bitmap is not None and (bitmap & np.packbits(among)).any())
        )

    def reward(self, totals: NDArray[np.integer], features: Iterable[int], points: int) -> None:
        """Add `points` once to the total of each recipe that has any of the features."""
        bitmap, rows = self._gather(features)
        if bitmap is None:
            totals[rows] += points  # a row listed twice is still added to once
        else:
            found = np.unpackbits(bitmap, count=len(totals)).astype(totals.dtype, copy=False)
            found[rows] = 1
            found *= points
            totals += found
