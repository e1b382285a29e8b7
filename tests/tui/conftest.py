import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from recipebowl import Recipe, RecipeBowl
from recipebowl_tui.app import RecipeBowlApp

RECIPES = [
    Recipe(
        "Pork Fried Rice",
        ("200 g pork", "2 cups rice", "2 eggs", "1 tbsp soy sauce", "1 tsp salt"),
        ("Fry the pork in a wok.", "Add the rice, eggs, soy sauce and salt."),
        id="rice",
        servings=2,
    ),
    Recipe(
        "Peanut Noodles",
        ("200 g rice noodles", "3 tbsp peanut butter", "1 lime"),
        ("Boil the noodles.", "Stir in the peanut butter and lime."),
        id="noodles",
    ),
    Recipe(
        "Pancakes",
        ("1 cup flour", "1 cup buttermilk", "2 eggs"),
        ("Whisk the flour, buttermilk and eggs.", "Fry in a pan."),
        id="pancakes",
    ),
]


class Cook:
    """Uses the app as a person does, and waits for it after each move."""

    def __init__(self, pilot):
        self.pilot, self.app, self.rb = pilot, pilot.app, pilot.app.rb

    async def settle(self):
        async with asyncio.timeout(60):
            await self.pilot.pause()
            while len(self.app.workers):
                await self.app.workers.wait_for_complete()
                await self.pilot.pause()

    async def until(self, text):
        async with asyncio.timeout(60):
            while text not in self.text:
                await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)  # `pilot.press` would wait twice more for an idle CPU
            await self.pilot.pause(0)
            await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def enter(self, text):
        await self.paste(text)
        await self.press("enter")

    async def click(self, text):
        for y, row in enumerate(self.text.splitlines()):
            if text in row:
                await self.pilot.click(offset=(row.index(text), y))
                return await self.settle()
        pytest.fail(f"{text!r} is not on the screen:\n{self.text}")

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def chips(self):
        return [chip.name for chip in self.app.bowl.chips.chips]

    @property
    def messages(self):
        return " ".join(note.message for note in self.app._notifications)


@pytest.fixture
def kitchen(home):
    """The shipped model with three fixed recipes and an empty cookbook."""
    return RecipeBowl(cookbook=home / "cookbook.db", recipes=RECIPES)


@pytest.fixture
def start(kitchen):
    @asynccontextmanager
    async def start(*foods, size=(80, 24), settled=True, greet=False):
        async with RecipeBowlApp(kitchen, foods, greet=greet).run_test(size=size) as pilot:
            pilot.app.animation_level = "none"
            cook = Cook(pilot)
            if settled:
                await cook.settle()
            yield cook

    return start
