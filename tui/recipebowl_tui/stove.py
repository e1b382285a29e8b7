"""Kitchen timers. They belong to the app, so that they run whichever screen is in view."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.signal import Signal
from textual.timer import Timer

from recipebowl.cli.console import printable
from recipebowl_tui.tonight import Tonight

_RINGS, _BETWEEN_RINGS = 6, 5


@dataclass(eq=False, slots=True)
class Countdown:
    """A timer that `ends` at a time of the clock, and has `rung` so many times."""

    label: str
    ends: float
    advice: str = ""
    rung: int = 0


def on_the_clock(seconds: float) -> str:
    """A time as a kitchen timer shows it: "4:05", "1:20:00"."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes > 59 else f"{minutes}:{rest:02}"
    )


class Stove:
    """The timers, soonest first, and how each recipe on the go stands, by its id."""

    def __init__(self, app: App[Any]) -> None:
        # The wall clock, because food goes on cooking while a laptop sleeps.
        self.clock: Callable[[], float] = time.time
        self.timers: list[Countdown] = []
        self.on_the_go: dict[str, Tonight] = {}
        self.ticked = Signal[None](app, "ticked")
        self._app = app
        self._ticker: Timer | None = None

    @property
    def ticking(self) -> bool:
        """Whether the app wakes each second. It does only while a timer runs or rings."""
        return self._ticker is not None

    def start(self, label: str, seconds: float, advice: str = "") -> None:
        """Start a timer, or start again the one with this label."""
        others = [timer for timer in self.timers if timer.label != label]
        new = Countdown(label, self.clock() + seconds, advice)
        self.timers = sorted([*others, new], key=lambda timer: timer.ends)
        self.tick()

    def stop(self, *timers: Countdown) -> None:
        """Take timers away, running or ringing."""
        self.timers = [timer for timer in self.timers if timer not in timers]
        self.tick()

    def tick(self) -> None:
        """Ring what is due, and tell whoever draws the timers."""
        now = self.clock()
        for timer in self.timers:
            if timer.rung < _RINGS and now >= timer.ends + timer.rung * _BETWEEN_RINGS:
                self._ring(timer)
        busy = any(timer.rung < _RINGS for timer in self.timers)
        if busy and not self._ticker:
            self._ticker = self._app.set_interval(1, self.tick)
        elif self._ticker and not busy:
            self._ticker.stop()
            self._ticker = None
        self.ticked.publish(None)

    def _ring(self, timer: Countdown) -> None:
        self._app.bell()
        if not timer.rung:
            text = printable(f"Time is up. {timer.label}. {timer.advice}".strip())
            self._app.notify(text, severity="warning", timeout=30, markup=False)
        timer.rung += 1
