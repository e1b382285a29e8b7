"""How far a long job on another thread is."""

import asyncio
from collections.abc import Callable

from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import Static

from recipebowl import InputError
from recipebowl_tui.drawing import bar


def draw_progress(label: str, percent: int) -> Content:
    """A label, a bar and its percentage."""
    return Content.assemble(label, " ", bar(percent / 100, 30), f" {percent}%")


class Reporter:
    """A job's `progress`. It hands `show` each new percentage, and stops the job after a quit."""

    def __init__(self, owner: DOMNode, show: Callable[[int], object]) -> None:
        self._owner, self._show = owner, show
        self._loop = asyncio.get_running_loop()
        self._percent: int | None = None

    def __call__(self, done: int, total: int) -> None:
        if not self._owner.is_running:
            raise InputError("The app was closed.")
        if (percent := 100 * done // total) != self._percent:
            self._percent = percent
            self._loop.call_soon_threadsafe(self._show, percent)


class Indexing(Static):
    """One line while the cookbook is indexed again. It follows the app's `indexed`."""

    def on_mount(self) -> None:
        self.watch(self.app, "indexed", self._show)

    def _show(self, percent: int) -> None:
        self.display = percent < 100
        self.update(draw_progress("Indexing your cookbook, just once", percent))
