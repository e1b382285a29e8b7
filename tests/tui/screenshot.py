"""Writes the README's picture of the running app: python tests/tui/screenshot.py"""

import asyncio
import re
import tempfile
from pathlib import Path

from recipebowl import RecipeBowl
from recipebowl_tui.app import RecipeBowlApp

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.svg"
BOWL = ["chicken thighs", "coconut milk", "lime", "ginger", "#thai"]


async def screenshot(folder):
    rb = RecipeBowl(cookbook=Path(folder) / "cookbook.db")
    rb.household.update(pantry=["garlic", "onion", "rice"], avoid=["peanuts"])
    rb.pantry.add("mushrooms", use_by="tomorrow")
    app = RecipeBowlApp(rb, BOWL)
    async with app.run_test(size=(136, 36)) as pilot:
        while not app.bowl.recipes.items or len(app.workers):
            await pilot.pause(0.1)
        await pilot.press("down")
        await pilot.pause(0.5)
        return app.export_screenshot(title="rb-tui")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        svg = asyncio.run(screenshot(folder))
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # no font from the network
    svg = svg.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    TARGET.write_text(svg.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")
    print(f"Wrote {TARGET}")
