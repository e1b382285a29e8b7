"""Arrays on disk, mapped into memory rather than read."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


def load_array(path: Path) -> NDArray[Any]:
    """A read-only view of a .npy file."""
    return np.asarray(np.load(path, mmap_mode="r"))


def starts_of(sizes: Iterable[int]) -> NDArray[np.int64]:
    """Where each of some runs starts when they are laid end to end, then where the last ends."""
    return np.concatenate([[0], np.cumsum(np.fromiter(sizes, np.int64))])


def is_in(values: NDArray[Any], others: NDArray[Any]) -> NDArray[np.bool_]:
    """`np.isin` for many hashes. That first drops the repeats, which is far slower than a sort."""
    if not len(others):
        return np.zeros(len(values), bool)
    ordered = np.sort(others)
    return np.asarray(ordered.take(np.searchsorted(ordered, values), mode="clip") == values)


@dataclass(frozen=True)
class Records:
    """Byte strings laid end to end: NAME.bin, with their offsets in NAME_starts.npy."""

    data: NDArray[np.uint8]
    starts: NDArray[np.int64]

    @classmethod
    def of(cls, records: list[bytes]) -> Self:
        """Records held in memory."""
        return cls(np.frombuffer(b"".join(records), np.uint8), starts_of(map(len, records)))

    @classmethod
    def load(cls, folder: Path, name: str) -> Self:
        """Records that `save` wrote."""
        starts = load_array(folder / f"{name}_starts.npy")
        data = np.memmap(folder / f"{name}.bin", mode="r") if starts[-1] else np.empty(0, np.uint8)
        return cls(np.asarray(data), starts)

    def save(self, folder: Path, name: str) -> None:
        """Write both files."""
        (folder / f"{name}.bin").write_bytes(self.data.data)
        np.save(folder / f"{name}_starts.npy", self.starts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> bytes:
        starts = self.starts.data  # several times faster than the array for single values
        return self.data.data[starts[row] : starts[row + 1]].tobytes()
