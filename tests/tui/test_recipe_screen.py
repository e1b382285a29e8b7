from recipebowl import Recipe


async def test_lines_are_marked_scaled_and_sent_to_the_shopping_list(start, tmp_path):
    async with start("pork", "rice") as cook:
        await cook.press("down", "right", "enter")
        assert "✓ 200 g pork" in cook.text
        assert "✗ 2 eggs" in cook.text
        await cook.press("plus", "plus", "s")
        assert "400 g pork" in cook.text
        assert "serves 4" in cook.text

        await cook.press("f5", "c")
        assert "×2 Pork Fried Rice" in cook.text
        assert "400 g" in cook.text
        assert cook.app.clipboard == cook.rb.shopping.text()

        taken, free = tmp_path / "taken.txt", tmp_path / "list.txt"
        taken.write_text("mine")
        await cook.press("s")
        await cook.enter(str(taken))
        assert "exists" in cook.text
        await cook.press("ctrl+u")
        await cook.enter(str(free))
        assert taken.read_text() == "mine"
        assert "400 g pork" in free.read_text()

        await cook.press("right", "delete")
        assert "Nothing to buy" in cook.text


async def test_a_substitute_is_shown_as_a_diff_and_saved(start):
    async with start("buttermilk", "egg") as cook:
        await cook.press("down", "right", "enter", "down", "enter")
        assert "Instead of buttermilk" in cook.text
        await cook.press("enter")
        assert "- 1 cup buttermilk" in cook.text
        assert len(cook.rb.cookbook) == 0
        await cook.press("enter")
        (saved,) = cook.rb.cookbook.list()
        assert cook.app.screen.recipe_id == saved.id
        assert "1 cup buttermilk" not in cook.text
        assert "1 cup buttermilk" in cook.rb.recipe("pancakes").ingredients


async def test_a_food_is_added_and_a_new_allergy_warns_and_rewrites(start):
    async with start("pork", "rice") as cook:
        await cook.press("down", "right", "enter", "a")
        await cook.enter("mushrooms")
        assert "Save this as a new recipe?" in cook.text
        assert "mushroom" in cook.text
        await cook.press("escape", "f6")
        assert len(cook.rb.cookbook) == 0
        await cook.enter("pork")
        await cook.press("escape")
        assert "Not for your table" in cook.text
        await cook.press("d")
        assert "- 200 g pork" in cook.text


async def test_markup_and_escape_characters_stay_text(start, kitchen):
    title = "[/] [b]김치 \x1b[31mStew"
    lines = ("1 cup kimchi [/red]", "200 g tofu \x1b]0;x\x07", "1 [@click=app.quit]zorble")
    kitchen.cookbook.add([Recipe(title, lines, ("Boil [/] the \x1b[2Jtofu.",), id="odd")])
    async with start("kimchi", "tofu", "[/]\x1b[1m", size=(160, 50)) as cook:
        assert "1 cup kimchi [/red]" in cook.text
        for keys in ([], ["down", "right", "enter"], ["s", "f5"], ["f4"], ["down", "delete"]):
            await cook.press(*keys)
            assert "[/] [b]김치  [31mStew" in cook.text
            assert "\x1b" not in cook.text


async def test_any_number_of_servings_in_the_households_units(start):
    async with start("pork", "rice") as cook:
        await cook.press("down", "right", "enter", "plus")
        assert "300 g pork" in cook.text
        await cook.press("v")
        await cook.enter("9")
        assert "900 g pork" in cook.text
        await cook.press("u", "u")
        assert "2 lb pork" in cook.text
        assert cook.rb.household.units == "us"
