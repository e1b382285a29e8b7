"""The app's CPU times: python tests/tui/measure.py [COOKBOOK [BUNDLE]]

The app draws for a terminal, as it does in use, but nothing is written to one.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from textual import events
from textual.drivers.headless_driver import HeadlessDriver

from recipebowl import RecipeBowl
from recipebowl_tui.app import RecipeBowlApp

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
    app, times, totals = pilot.app, [], []
    app.bowl.entry.input.cursor_blink = False
    report.append(f"first screen: {await drawn('What have you got?'):.2f} s")
    for bowl in BOWLS:
        for food in bowl:
            app.bowl.entry.input.value = food
            await asyncio.sleep(0.4)
            Terminal.written.clear()
            began = time.process_time()
            app.post_message(events.Key("enter", None))
            times.append(1000 * (await drawn("missing") - began))
            totals.append(1000 * (Terminal.written[-1][0] - began))
        app.bowl.action_clear()
    for name, (first, *rest) in (("results drawn", times), ("all drawn", totals)):
        middle, worst = statistics.median(rest), max(rest)
        report.append(f"{name}: first {first:.0f} ms, median {middle:.0f}, worst {worst:.0f}")
    app.exit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        cookbook = sys.argv[1] if sys.argv[1:] else Path(folder) / "cookbook.db"
        app = RecipeBowlApp(RecipeBowl(*sys.argv[2:3], cookbook=cookbook))
        app.driver_class, report = Terminal, []
        app.run(size=(80, 24), auto_pilot=use)
    print(*report, sep="\n")
