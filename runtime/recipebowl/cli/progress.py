"""A progress bar on standard error, if that is a terminal."""

from typing import Any


class Bar:
    """Call it with what is done and the total. It appears at the first call."""

    def __init__(self, label: str) -> None:
        self._layout = label + " {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # indexing slows down to give way to any other thread
            self._bar = tqdm(
                total=1, bar_format=self._layout, leave=False, miniters=0, disable=None
            )
        self._bar.update(done / total - self._bar.n)
        if done == total:
            self.close()

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None
