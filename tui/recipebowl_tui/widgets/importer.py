"""Imports recipes in the background, and shows how far it is."""

from __future__ import annotations

import asyncio
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from recipebowl import RecipeBowl
from recipebowl.errors import InputError
from recipebowl_tui.drawing import MUTED, bar, plain, stack
from recipebowl_tui.lane import Lane, Saved, tell

if TYPE_CHECKING:
    from recipebowl.cookbook.results import AddReport

_MOST_SKIPPED = 200


def source_named(text: str) -> str:
    """An address, or a path as typed or as a terminal quotes a dropped file."""
    if text.lower().startswith(("http://", "https://")):
        return text
    spellings = [text, text.strip("\"'")]
    with suppress(ValueError):
        spellings.append(" ".join(shlex.split(text)))
    for spelling in filter(None, spellings):
        with suppress(RuntimeError):  # "~name" for a user who does not exist
            if (path := Path(spelling).expanduser()).exists():
                return str(path)
    raise InputError(f"There is no file or folder {text}. Check the name.")


def draw_skipped(report: AddReport) -> Content:
    """What an import left out, and why."""
    rows = [
        stack(plain(item.source, "bold"), plain(item.reason, MUTED))
        for item in report.skipped[:_MOST_SKIPPED]
    ]
    if more := len(report.skipped) - len(rows):
        rows.append(plain(f"And {more:,} more, which `rb add` lists."))
    return stack(*rows)


class Importer(Static):
    """One line: a bar during an import, and then its outcome."""

    @dataclass
    class Finished(Message):
        """An import ended. It has no report if it failed."""

        report: AddReport | None

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__()
        self._rb, self._imports = rb, Lane(self)
        self._percent = 0
        self._leaving = False

    def on_unmount(self) -> None:
        self._leaving = True

    def start(self, source: str) -> None:
        """Import a source, after any that is being imported."""

        self.display = True
        self._loop = asyncio.get_running_loop()
        self._draw(0)
        self._imports.do(
            lambda: self._rb.cookbook.add([source], self._progress), self._done, self._failed
        )

    def _progress(self, done: int, total: int) -> None:
        """Runs on the import's thread, and stops it when the app has quit."""
        if self._leaving:
            raise InputError("The import was stopped.")
        if (percent := 100 * done // total) != self._percent:
            self._percent = percent
            self._loop.call_soon_threadsafe(self._draw, percent)

    def _draw(self, percent: int) -> None:
        filled = bar(percent / 100, 30)
        self.update(Content.assemble("Importing ", filled, f" {percent}%"))

    def _done(self, report: AddReport) -> None:
        self._end(
            f"Imported: {report.added:,} added, {report.updated:,} updated, "
            f"{report.unchanged:,} unchanged, {len(report.skipped):,} skipped.",
            report,
        )

    def _failed(self, message: str) -> None:
        self._end(message, None)

    def _end(self, said: str, report: AddReport | None) -> None:
        self.update(plain(said, "$text-success" if report else "$text-error"))
        if not self.screen.is_active:
            tell(self, said, error=report is None)
            self.app.screen.post_message(Saved())
        self.post_message(self.Finished(report))
