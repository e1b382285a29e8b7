import asyncio
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from recipebowl import Recipe
from recipebowl.errors import CookbookError
from recipebowl_tui.drawing import plain
from recipebowl_tui.entries import Chip, Completer, understand


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("rice, eggs, italian", [Chip("rice"), Chip("egg"), Chip("italian", "tag")]),
        ("onion, finely chopped", [Chip("onion")]),
        ("For the sauce:\n2 cloves garlic, crushed\n\n1 lime", [Chip("garlic"), Chip("lime")]),
        ("chicken; #chicken", [Chip("chicken"), Chip("chicken", "tag")]),
        ("rice, chiken", [Chip("rice"), Chip("chiken", "unknown")]),
        (" , # ;", []),
    ],
)
def test_typed_text_becomes_chips(rb, text, chips):
    assert list(understand(rb, text)) == chips


@given(st.text(max_size=40))
def test_any_text_is_understood_and_drawn_printably(rb, text):
    assert all(plain(chip.name).plain.isprintable() for chip in understand(rb, text))


@pytest.mark.parametrize(("typo", "offer"), [("scalions", "green onion"), ("italain", "#italian")])
def test_the_first_offer_is_the_nearest_food_or_tag(rb, typo, offer):
    assert understand(rb, typo)[0].offers[0] == offer


def test_completion_knows_names_tags_aliases_and_near_misses(rb):
    complete = Completer(rb, ("#italian",)).complete
    assert complete("Lemon")[0] == "lemon"
    assert complete("#ita") == ["#italian"]
    assert complete("aubergi")[0].startswith("aubergine")
    assert "butter" in complete("buter")


async def test_a_new_cook_types_completes_and_takes_a_suggestion(start):
    async with start() as cook:
        assert "What have you got?" in cook.text
        await cook.press(*"por")
        offered = cook.app.bowl.entry.offered[0]
        await cook.press("tab", "enter")
        assert cook.chips == [offered]

        await cook.enter("2 cups rice\r\n2 eggs, beaten\r\n")
        foods = [offered, "rice", "egg"]
        best = cook.rb.recommend(foods).ingredients[0].name
        assert cook.chips == foods
        assert "Pork Fried Rice" in cook.text
        assert f"Why {best}"[:20] in cook.text
        assert f"Goes with {cook.rb.explain(foods, best)[0].name}" in cook.text

        await cook.press("down", "enter")
        assert cook.chips == [*foods, best]
        await cook.press("k")
        assert cook.app.bowl.entry.input.value == "k"


async def test_chips_are_removed_and_undone_by_key_and_mouse(start):
    async with start() as cook:
        await cook.click("chicken, lemon, garlic")
        await cook.press("up", "left", "delete")
        assert cook.chips == ["chicken", "garlic"]
        await cook.click("chicken ×")
        assert cook.chips == ["garlic"]
        await cook.press("ctrl+l")
        assert "What have you got?" in cook.text
        await cook.press("ctrl+z", "ctrl+z", "ctrl+z")
        assert cook.chips == ["chicken", "lemon", "garlic"]


async def test_a_typo_is_offered_its_correction_and_never_assumed(start):
    async with start("chiken") as cook:
        assert "Did you mean chicken" in cook.text
        assert not cook.app.bowl.ingredients.items
        await cook.press("enter")
        assert cook.chips == ["chicken"]


async def test_novelty_and_harmony(start):
    foods = ["beef", "onion", "garlic", "marshmallow"]
    async with start(*foods) as cook:
        assert "marshmallow clashes" in cook.text
        await cook.click("Adventurous")
        adventurous = cook.rb.recommend(foods, k=20, novelty=1)
        assert cook.app.bowl.ingredients.items == adventurous.ingredients
        await cook.press("ctrl+n")
        assert cook.app.bowl.novelty.value == 0


async def test_keys_that_arrive_together_are_taken_in_order(start):
    async with start() as cook:
        for key in [*"buttermil", "tab", "enter", *"egg", "enter", *"rice", "enter"]:
            cook.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await cook.settle()
        await cook.settle()
        assert cook.chips == ["buttermilk", "egg", "rice"]


async def test_a_slow_result_for_an_older_bowl_is_never_shown(start, monkeypatch):
    async with start() as cook:
        bowl, recommend, shown = cook.app.bowl, cook.rb.recommend, []
        asked, release = threading.Event(), threading.Event()

        def slow(foods, *args, **options):
            asked.set()
            release.wait(20)
            return recommend(foods, *args, **options)

        monkeypatch.setattr(cook.rb, "recommend", slow)
        monkeypatch.setattr(bowl, "show", lambda advice, _: shown.append(set(advice.foods)))
        bowl.add("rice")
        await asyncio.to_thread(asked.wait, 20)
        bowl.add("lime")
        while len(cook.chips) < 2:
            await cook.pilot.pause()
        release.set()
        await cook.settle()
        assert shown == [{"rice", "lime"}]


async def test_an_error_takes_the_old_results_away(start, monkeypatch):
    def damaged(*args, **options):
        raise CookbookError("The cookbook [/] is damaged.")

    async with start("rice") as cook:
        await cook.enter("x" * 3000)
        assert "Shorten it" in cook.messages
        monkeypatch.setattr(cook.rb, "recommend", damaged)
        await cook.enter("egg")
        assert "The cookbook [/] is damaged." in cook.text
        assert "Pork Fried Rice" not in cook.text


async def test_every_key_of_every_screen_is_in_view(start):
    async with start("rice") as cook:
        for keys in (["down", "right", "enter"], ["f3"], ["f4"], ["f5"], ["f7"], ["f8"]):
            await cook.press(*keys)
            screen = cook.app.screen
            own = [b for node, b, _, _ in screen.active_bindings.values() if node is screen]
            commands = [command.title for command in cook.app.get_system_commands(screen)]
            assert all(b.description in cook.text for b in own if b.show)
            assert all(b.tooltip in commands for b in own if b.tooltip)
            assert "F8 Taste" in cook.text and "f1 Help" in cook.text


async def test_missing_foods_are_never_cut_off(start, kitchen):
    foods = ("parsnip", "fennel", "pomegranate", "mascarpone", "tarragon", "buttermilk", "quinoa")
    kitchen.recipes.add([Recipe("Long One", ("1 leek", *foods), id="long")])
    async with start("leek") as cook:
        assert all(food in cook.text for food in foods)


async def test_help_palette_and_a_theme_that_is_remembered(start):
    async with start("rice") as cook:
        await cook.press("f1")
        assert "Every command, by name" in cook.text
        await cook.press("escape", "ctrl+t")
        commands = {c.title: c.callback for c in cook.app.get_system_commands(cook.app.screen)}
        await commands["Empty the bowl"]()
        assert cook.chips == []
    async with start() as cook:
        assert not cook.app.current_theme.dark
