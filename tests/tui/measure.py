"""The CPU times of `rb-tui`: python tests/tui/measure.py [--model DIR]

The app draws for a terminal, as it does in use, but nothing is written to one.
"""

import asyncio
import statistics
import time

from textual import events
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver

from recipebowl_tui.__main__ import main
from recipebowl_tui.app import RecipeBowlApp
from recipebowl_tui.widgets.top_bar import PAGES

BOWLS = [
    ["chicken", "lemon", "garlic", "onion", "thyme"],
    ["flour", "butter", "eggs", "banana", "walnuts"],
    ["tofu", "rice", "ginger", "soy sauce", "broccoli"],
    ["tomato", "basil", "pasta", "olives", "tuna"],
]


class Terminal(HeadlessDriver):
    """Notes the CPU time at which each piece of output is ready."""

    is_headless = False
    written = []  # noqa: RUF012

    def write(self, data):
        self.written.append((time.process_time(), data))


async def drawn(text):
    """The CPU time at which `text` was first written. Waits until the app is idle."""
    while not any(text in data for _, data in Terminal.written):
        await asyncio.sleep(0.1)
    await asyncio.sleep(0.7)
    return next(at for at, data in Terminal.written if text in data)


async def use(pilot):
    app, times = pilot.app, []
    app.bowl.entry.input.cursor_blink = False
    app.action_go("bowl")  # past the questions of a first run
    report.append(f"first screen: {await drawn('What have you got?'):.2f} s")
    for bowl in BOWLS:
        for food in bowl:
            app.bowl.entry.input.value = food
            await asyncio.sleep(0.4)
            Terminal.written.clear()
            began = time.process_time()
            app.post_message(events.Key("enter", None))
            await drawn("missing")
            times.append(1000 * (Terminal.written[-1][0] - began))
        app.bowl.action_clear()
    report.append(f"Enter to last frame: median {statistics.median(times):.0f} ms")
    report.append(f"first food: {times[0]:.0f} ms; slowest of the rest: {max(times[1:]):.0f} ms")
    for visit in ("first", "second"):
        for page, key in list(PAGES.items())[::-1]:
            Terminal.written.clear()
            began = time.process_time()
            app.post_message(events.Key(key, None))
            await drawn("")
            report.append(
                f"{visit} visit to {page}: {1000 * (Terminal.written[-1][0] - began):.0f} ms"
            )
    app.exit()


def run(app):
    app.driver_class = Terminal
    App.run(app, size=(80, 24), auto_pilot=use)


if __name__ == "__main__":
    report = []
    RecipeBowlApp.run = run
    main()
    print(*report, sep="\n")
