"""Restrictions, time and course in the bowl, and what the app says about them."""

from dataclasses import replace

import pytest

from recipebowl import Recipe
from recipebowl_tui.entries import Chip, understand

QUICK = Recipe("Quick Rice", ("1 cup rice", "1 egg"), tags=("main dish",), id="quick", minutes=15)
SLOW = Recipe("Rice Pudding", ("1 cup rice", "milk"), tags=("dessert",), id="slow", minutes=90)


def listed(cook):
    return {match.id for match in cook.app.bowl.recipes.items}


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("tomatoes, cherry", [Chip("cherry tomato")]),
        ("rice without groundnuts", [Chip("rice"), Chip("no peanuts", "restriction")]),
        ("halal, vegan", [Chip("halal", "restriction"), Chip("vegan", "restriction")]),
        ("25 minutes", [Chip("25 minutes", "minutes")]),
        ("1 can tomatoes, no salt added", [Chip("canned tomato")]),
    ],
)
def test_words_are_read_as_in_python(rb, text, chips):
    assert list(understand(rb, text)) == chips


async def test_a_restriction_in_the_bowl_is_explained_and_holds_on_the_recipe_screen(start):
    async with start("lime, eggs") as cook:
        assert "noodles" in listed(cook)
        await cook.enter("no groundnuts")
        assert "noodles" not in listed(cook)
        assert "no peanuts in any form" in cook.text
        assert "No recipe that fits uses lime." in cook.text
        await cook.press("down", "right", "enter")
        assert "Checked for peanuts: no peanuts in any form" in cook.text
        await cook.press("a")
        await cook.enter("peanut butter")
        assert "Cannot" in cook.text


async def test_the_allergies_dialog_says_what_each_entry_means(start):
    async with start() as cook:
        await cook.press("f6")
        await cook.enter("nuts")
        assert "Coconut is not counted" in cook.text


async def test_time_and_course_are_hard_filters(start, kitchen):
    kitchen.recipes.remove([recipe.id for recipe in kitchen.recipes])
    kitchen.recipes.add([QUICK, SLOW, Recipe("Rice Thing", ("rice", "leek"), id="untimed")])
    async with start("rice") as cook:
        assert all(text in cook.text for text in ("15 min Quick Rice", "1 h 30 min", "Filter"))
        await cook.press("ctrl+f")
        await cook.click("30 minutes or less")
        assert listed(cook) == {"quick"}
        assert all(text in cook.text for text in ("≤ 30 minutes", "1 left out"))
        await cook.enter("90 minutes")
        await cook.press("ctrl+f")
        await cook.click("only dessert")
        assert (cook.chips, listed(cook)) == (["rice", "90 minutes", "dessert"], {"slow"})
        await cook.press("ctrl+z")
        assert listed(cook) == {"quick", "slow"}


async def test_one_key_rewrites_a_recipe_with_what_it_could_add(start, kitchen, monkeypatch):
    def recommend(*bowl, **settings):
        advice = real(*bowl, **settings)
        return replace(advice, recipes=[replace(m, could_add=("pea",)) for m in advice.recipes])

    real = kitchen.recommend
    monkeypatch.setattr(kitchen, "recommend", recommend)
    async with start("pork, rice") as cook:
        assert "+ could add pea" in cook.text
        await cook.press("down", "right", "enter", "c", "enter")
        assert "Could add" not in cook.text
        (saved,) = kitchen.cookbook.list()
        assert "pea" in " ".join(kitchen.recipe(saved.id).ingredients)


async def test_a_substitute_shows_its_fit_and_its_note(start, kitchen):
    best = kitchen.substitutes("buttermilk", ["flour", "egg"])[0]
    async with start("buttermilk") as cook:
        await cook.press("down", "right", "enter", "down", "enter")
        assert f"{best.name} ({best.fit})" in cook.text
        assert best.note[:30] in cook.text
