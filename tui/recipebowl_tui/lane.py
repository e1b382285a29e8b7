"""Runs the runtime's calls off the screen's thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode
from textual.message import Message

from recipebowl import RecipeBowlError
from recipebowl.cli.console import printable

T = TypeVar("T")
Failed = Callable[[str], object] | None


class Saved(Message):
    """For the screen in view: a change that began on another screen has just been stored."""


def tell(node: DOMNode, text: str, *, error: bool = False) -> None:
    """Show a passing message that may hold a user's text."""
    node.app.notify(
        printable(text),
        severity="error" if error else "information",
        timeout=8 if error else 3,
        markup=False,
    )


class Lane:
    """Jobs that run one at a time, in order. A job's error goes to `failed`, or to a message.

    Textual's exclusive thread workers let an older result arrive last; a lane cannot.
    """

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._turn = asyncio.Lock()
        self._newest = 0

    def ask(
        self, work: Callable[[], T], show: Callable[[T], object], failed: Failed = None
    ) -> None:
        """Show the result of `work`, unless a newer question is asked first."""
        self.forget()
        ticket = self._newest
        self._start(work, show, failed, lambda: ticket == self._newest)

    def do(self, work: Callable[[], T], show: Callable[[T], object], failed: Failed = None) -> None:
        """Make a change, which is never skipped, and show its result."""
        self._start(work, show, failed, lambda: True)

    def forget(self) -> None:
        """Drop the answers to every question asked so far."""
        self._newest += 1

    def _start(
        self,
        work: Callable[[], T],
        show: Callable[[T], object],
        failed: Failed,
        wanted: Callable[[], bool],
    ) -> None:
        async def job() -> None:
            async with self._turn:
                if not wanted():
                    return
                try:
                    result = await asyncio.to_thread(work)
                except (RecipeBowlError, OSError) as error:
                    if failed:
                        failed(str(error))
                    else:
                        tell(self._owner, str(error), error=True)
                    return
                if wanted() and self._owner.app.is_running:
                    show(result)

        self._owner.run_worker(job)  # type: ignore[arg-type]  # its result type is not inferred
