import json
import shutil
import threading

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.cookbook import deriving
from recipebowl_tui.widgets.importer import sources_named


async def test_allergies_and_diet_are_edited_shown_and_applied(start):
    async with start("lime", "rice noodles") as cook:
        assert "Peanut Noodles" in cook.text
        await cook.click("F6 Edit")
        await cook.enter("peanuts")
        await cook.press("down", "enter", "down")
        await cook.enter("vegam")
        assert "Not saved" in cook.text
        await cook.press("backspace", "n", "enter", "escape")
        assert "Avoiding: peanuts  Diet: vegan" in cook.text
        assert "Peanut Noodles" not in cook.text
        await cook.press("f6", "down", "delete", "escape", "f3")
        assert "Avoiding: none  Diet: vegan" in cook.text


async def test_an_allergy_saved_after_its_dialog_closed_still_applies(start, kitchen, monkeypatch):
    update, release = kitchen.household.update, threading.Event()
    monkeypatch.setattr(
        kitchen.household, "update", lambda avoid: (release.wait(20), update(avoid=avoid))
    )
    async with start("lime", "rice noodles") as cook:
        await cook.press("f6")
        await cook.paste("peanuts")
        await cook.pilot.press("enter", "escape")
        release.set()
        await cook.settle()
        assert "Avoiding: peanuts" in cook.text
        assert "Peanut Noodles" not in cook.text


async def test_the_pantry_keeps_what_it_knows_and_hands_back_the_rest(start):
    async with start() as cook:
        await cook.press("f3")
        await cook.enter("eggs, buttermilk, buter")
        assert cook.rb.household.pantry == ("buttermilk", "egg")
        assert "nothing missing" in cook.text
        assert "Did you mean butter" in cook.messages
        await cook.press("down", "enter", "down", "delete")
        assert cook.rb.household.pantry == ("butter", "egg")  # the first to go is listed first
        await cook.press("ctrl+z", "ctrl+s")
        assert cook.rb.household.pantry == ("butter", "buttermilk", "egg")
        await cook.enter("rice")
        assert "rice" in cook.rb.household.staples
        await cook.press("escape")
        await cook.click("Pancakes")
        assert "✓ 1 cup buttermilk" in cook.text


async def test_import_search_fix_and_delete(start, tmp_path):
    folder = tmp_path / "my recipes"
    folder.mkdir()
    for title, line in (("Leek Soup", "2 leeks"), ("Odd Salad", "1 cup zorble")):
        recipe = {"title": title, "ingredients": [line, "1 onion"], "steps": ["Mix."]}
        (folder / f"{title}.json").write_text(json.dumps(recipe))
    (folder / "broken.json").write_text("{")
    async with start() as cook:
        await cook.press("f4", "ctrl+o")
        await cook.enter(f"'{folder}'")
        assert "broken.json" in cook.text
        await cook.press("escape")
        assert "2 added" in cook.text

        assert "2 leeks" in cook.text and "Unrecognised" not in cook.text
        await cook.press("ctrl+u")
        await cook.click("zorble")
        await cook.enter("kale")
        assert cook.rb.resolve("zorble").name == "kale"
        assert "There are none" in cook.text

        await cook.click("A title or a food")
        await cook.enter("leek")
        assert "Odd Salad" not in cook.text
        await cook.press("delete", "n")
        assert len(cook.rb.cookbook) == 2
        await cook.press("delete", "y", "ctrl+r")
        assert [listing.title for listing in cook.rb.cookbook.list()] == ["Odd Salad"]
        assert not cook.rb.cookbook.starter


async def test_the_app_works_during_an_import(start, kitchen, tmp_path, monkeypatch):
    add, release = kitchen.cookbook.add, threading.Event()

    def slow(sources, progress):
        progress(2, 5)
        release.wait(20)
        return add([Recipe("Toast", ("1 slice bread",))])

    monkeypatch.setattr(kitchen.cookbook, "add", slow)
    async with start() as cook:
        await cook.press("f4", "ctrl+o")
        await cook.paste(str(tmp_path))
        await cook.pilot.press("enter")
        await cook.until("40%")
        await cook.pilot.press("f2", *"rice", "enter")
        await cook.until("Pork Fried Rice")
        release.set()
        await cook.settle()
        assert "1 added" in cook.messages


@pytest.mark.parametrize(
    "spelling", ["{}/a b", "'{}/a b'", '"{}/a b"', "{}/a\\ b", "file://{}/a%20b"]
)
def test_a_dropped_file_is_found(tmp_path, spelling):
    (tmp_path / "a b").touch()
    assert sources_named(spelling.format(tmp_path)) == [str(tmp_path / "a b")]


@pytest.mark.parametrize("spelling", ["'{0}/a b' {0}/c", "{0}/a b; {0}/c"])
def test_several_dropped_files_are_found(tmp_path, spelling):
    paths = [tmp_path / "a b", tmp_path / "c"]
    for path in paths:
        path.touch()
    assert sources_named(spelling.format(tmp_path)) == list(map(str, paths))


async def test_search_finds_starter_recipes_which_open_but_cannot_be_deleted(start):
    async with start() as cook:
        await cook.press("f4")
        await cook.enter("pancake")
        assert "Pancakes  starter" in cook.text
        await cook.press("delete")
        assert "cannot be deleted" in cook.messages
        await cook.press("enter")
        assert "1 cup buttermilk" in cook.text


async def test_text_that_cannot_be_used_stays_in_the_input(start):
    async with start() as cook:
        await cook.enter("rice " * 500)
        assert cook.app.bowl.entry.input.value.startswith("rice rice")
        await cook.press("f3")
        await cook.enter("eggs, zorbo oats")
        assert cook.rb.household.pantry == ("egg",)
        assert cook.app.screen.entry.input.value == "zorbo oats"


async def test_indexing_shows_on_every_screen(start, home, monkeypatch):
    path, release, given = home / "cookbook.db", threading.Event(), []
    RecipeBowl(cookbook=path).cookbook.add(Recipe(f"Soup {n}", ("leek",)) for n in range(512))
    shutil.rmtree(home / "cookbook.db-index")
    describe = deriving.describe

    def slow(*arguments):
        for entry in describe(*arguments):
            if len(given) == 300:
                release.wait(60)
            given.append(entry)
            yield entry

    monkeypatch.setattr(deriving, "describe", slow)
    async with start("leek", settled=False) as cook:
        await cook.until("50%")
        await cook.pilot.press("f3")
        await cook.until("Add to the pantry")
        await cook.until("Indexing your cookbook")
        release.set()
        await cook.press("f2")
        assert "Soup" in cook.text and "Indexing" not in cook.text
