"""Imports recipes in the background, and shows how far it is."""

from __future__ import annotations

import os
import shlex
from contextlib import suppress
from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from recipebowl import AddReport, InputError, RecipeBowl, user_path
from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.entries import SEPARATOR
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.widgets.progress import Reporter, draw_progress

_MOST_SAID = 200


def sources_named(text: str) -> list[str]:
    """An address, a path as typed, or the files that a terminal quotes when they are dropped."""
    if text.lower().startswith(("http://", "https://")):
        return [text]
    readings = [[text], [text.strip("\"'")], text.split(f"{SEPARATOR} ")]
    with suppress(ValueError):
        readings.append(shlex.split(text))
    for names in readings:
        paths = [_path(name) for name in names if name]
        if paths and all(map(os.path.exists, paths)):
            return paths
    raise InputError(
        f"There is no file or folder {text}. Check the name, or begin an address with https://"
    )


def _path(name: str) -> str:
    if not name.startswith("file:///"):
        return str(user_path(name))
    from urllib.request import url2pathname

    return url2pathname(name.removeprefix("file://"))


def draw_report(report: AddReport) -> Content:
    """What an import left out, changed or has to remark on. It is empty if there is nothing."""
    said = [(f"Skipped {item.source}", item.reason) for item in report.skipped]
    said += [(item.source, item.text) for item in report.remarks]
    rows = [stack(plain(where, "bold"), plain(what, MUTED)) for where, what in said[:_MOST_SAID]]
    rows += [plain(str(item)) for item in report.revised[:_MOST_SAID]]
    if more := len(said) + len(report.revised) - len(rows):
        rows.append(plain(f"And {more:,} more."))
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

    def start(self, sources: list[str]) -> None:
        """Import some sources, after any that are being imported."""
        self.display = True
        self._draw(0)
        progress = Reporter(self, self._draw)
        self._imports.do(lambda: self._rb.cookbook.add(sources, progress), self._done, self._failed)

    def _draw(self, percent: int) -> None:
        self.update(draw_progress("Importing", percent))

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
