from recipebowl import Recipe

PASTED = "Lime Rice\r\rIngredients\r1 cup rice\r1 tbsp zorble\r\rMethod\rBoil\x1b it."


async def test_a_pasted_recipe_is_understood_kept_saved_and_undone(start):
    async with start() as cook:
        await cook.press("f4", "ctrl+n")
        await cook.paste(PASTED)
        assert "✓ 1 cup · rice" in cook.text and "? 1 tbsp" in cook.text
        await cook.press("f2", "f4", "ctrl+n")
        assert "1 tbsp zorble" in cook.text
        await cook.press("ctrl+s")
        assert cook.rb.recipe("mine:lime-rice").ingredients == ("1 cup rice", "1 tbsp zorble")
        await cook.press("ctrl+z")
        assert len(cook.rb.cookbook) == 0
        await cook.press("ctrl+n", "x", "ctrl+s")
        assert "no ingredients" in cook.messages and "Title: x" in cook.text


async def test_editing_a_starter_recipe_makes_a_copy_and_tags_narrow_the_list(start, kitchen):
    kitchen.cookbook.add(Recipe("Leek Soup", ("2 leeks",), tags=("winter",)))
    async with start() as cook:
        await cook.press("f4")
        await cook.enter("pancake")
        await cook.press("ctrl+e", "!", "ctrl+s")
        assert [(each.title, each.own) for each in cook.rb.search("pancake")] == [
            ("Pancakes!", True)
        ]
        await cook.press("ctrl+g", "down", "enter")
        assert "Leek Soup" in cook.text and "Pancakes" not in cook.text
