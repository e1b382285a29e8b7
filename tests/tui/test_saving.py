from recipebowl_tui.screens.recipe import RecipeScreen


async def test_a_recipe_is_saved_at_scale_and_replaces_a_file_only_on_a_yes(
    start, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (page := tmp_path / "pork-fried-rice.html").write_text("mine")
    async with start() as cook:
        cook.app.push_screen(RecipeScreen(cook.rb, "rice", factor=2))
        await cook.settle()
        await cook.press("p", "enter")
        assert "Replace the file?" in cook.text
        await cook.press("n")
        assert page.read_text() == "mine"
        await cook.press("p", "enter", "y")
        assert "400 g pork" in page.read_text(encoding="utf-8")


async def test_the_plan_and_the_list_are_saved(start, kitchen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kitchen.week.pin("today", "rice")
    async with start() as cook:
        await cook.press("f7", "s", "p", "down", "down", "enter", "enter", "f5", "p", "enter")
    (calendar,) = tmp_path.glob("*.ics")
    assert "SUMMARY:Pork Fried Rice" in calendar.read_text(encoding="utf-8")
    assert "200 g pork" in (tmp_path / "shopping-list.html").read_text(encoding="utf-8")
