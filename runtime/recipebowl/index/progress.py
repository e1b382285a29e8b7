"""Telling a listener how far a long job has come."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
Progress = Callable[[int, int], object]

WORTH_TELLING = 500
"""Fewer recipes are done before a progress bar could be read."""


def reported(items: Iterable[_Item], total: int, progress: Progress | None) -> Iterator[_Item]:
    """The items, while `progress` hears now and then how many have come, and when all have."""
    for done, item in enumerate(items, 1):
        if progress and (done == total or not done % 256):
            progress(done, total)
        yield item
