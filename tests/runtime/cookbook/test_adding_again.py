"""An import replaces only what is plainly the same dish, and whatever it does can be undone."""

import os
import random
from dataclasses import replace

import pytest

from recipebowl import InputError, Recipe, RecipeBowl, RecipeNotFoundError

LINES = ["200 g lentils", "1 onion", "1 tbsp ghee", "1 tsp cumin"]
DAL = {"title": "Red lentil dal", "ingredients": LINES, "steps": ["Simmer."]}
EDITED = DAL | {"ingredients": [*LINES, "1 lime"]}
IDS = [{}, {"id": 1}, {"id": "dal"}, {"id": "app:1"}, {"id": "app:" + "0f" * 16}, {"id": "7"}]


def stored(rb):
    return sorted((rb.recipe(each.id) for each in rb.cookbook.list()), key=lambda r: r.id)


def only(rb):
    (recipe,) = stored(rb)
    return recipe


def test_another_export_of_the_same_name_adds_its_rows(mine, tmp_path):
    file = tmp_path / "export.csv"
    for rows in ("1,Dal,lentils; onion\n2,Toast,bread; jam", "1,Soup,leek; onion\n2,Tea,tea; milk"):
        file.write_text(f"id,title,ingredients\n{rows}\n")
        assert mine.cookbook.add(file).added == 2
    assert mine.cookbook.add(file).unchanged == 2
    assert [each.title for each in mine.cookbook.list()] == ["Dal", "Soup", "Tea", "Toast"]


@pytest.mark.parametrize("own", [{}, {"id": 1}, {"id": "app:1"}])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Beef stew", "1 lb beef"), ("Beet stew", "1 lb beets")),
        (("Pea soup", "peas"), ("Pear soup", "pears")),
        (("Loaf 1", "rye flour"), ("Loaf 2", "spelt flour")),
        (("Mum's pie", "apples"), ("Sunday bake", "plums")),
        (("Pilaf", "rice"), ("Chicken pilaf", "chicken")),
    ],
)
def test_a_like_dish_in_the_same_place_replaces_nothing(mine, write, own, first, second):
    for title, line in (first, second):
        mine.cookbook.add(write("a.jsonl", own | {"title": title, "ingredients": [line, *LINES]}))
    assert len(mine.cookbook) == 2


@pytest.mark.parametrize("own", IDS)
@pytest.mark.parametrize("added_between", [True, False])
def test_a_file_that_is_moved_and_edited_is_one_recipe(mine, write, tmp_path, own, added_between):
    mine.cookbook.add(old := write("a.jsonl", DAL | own))
    first, moved = only(mine), old.rename(tmp_path / "b.jsonl")
    if added_between:
        assert mine.cookbook.add(moved).unchanged == 1
    report = mine.cookbook.add(write("b.jsonl", EDITED | own))
    assert (report.updated, report.revised[0].changed) == (1, ("ingredients",))
    assert (only(mine).id, only(mine).ingredients[-1]) == (first.id, "1 lime")
    assert mine.cookbook.versions(first.id) == (first,)


@pytest.mark.parametrize("own", IDS[:3])
@pytest.mark.parametrize(
    "before", ["Red lentl dal", "Red lentil dhal", "Rde lentil dal", "Dal", "Tuesday's supper", ""]
)
def test_a_mended_title_is_one_recipe(mine, write, own, before):
    mine.cookbook.add(write("a.jsonl", DAL | own | {"title": before}))
    assert mine.cookbook.add(write("a.jsonl", DAL | own)).updated == 1
    assert only(mine).title == DAL["title"]


def test_rows_that_shift_and_are_edited_keep_their_recipes(mine, write):
    toast = {"title": "Toast", "ingredients": ["bread"]}
    mine.cookbook.add(write("a.jsonl", DAL | {"id": 1}))
    report = mine.cookbook.add(write("a.jsonl", toast | {"id": 1}, EDITED | {"id": 2}))
    assert (report.added, report.updated, len(mine.cookbook)) == (1, 1, 2)


@pytest.mark.parametrize("own", IDS)
@pytest.mark.parametrize(
    "edit", [{"title": "Mine", "ingredients": ("split peas",)}, {"notes": "Less salt."}]
)
def test_an_edit_survives_the_original_and_an_older_export(mine, write, tmp_path, own, edit):
    mine.cookbook.add(original := write("a.jsonl", DAL | own))
    mine.cookbook.export(older := tmp_path / "older.md")
    mine.cookbook.update(edited := replace(only(mine), **edit))
    for file in (older, original, write("a.jsonl", DAL | own)):
        report = mine.cookbook.add(file)
        assert (report.unchanged, set(report.revised[0].kept)) == (1, set(edit))
        assert only(mine) == edited


def test_an_export_that_is_older_than_the_stored_one_changes_nothing(mine, write):
    mine.cookbook.add(write("june.jsonl", EDITED | IDS[4]))
    os.utime(may := write("may.jsonl", DAL | IDS[4]), (1e9, 1e9))
    assert mine.cookbook.add(may).revised[0].kept == ("ingredients",)


def test_the_cooks_edit_and_the_files_are_joined_or_else_both_kept(mine, write):
    mine.cookbook.add(write("a.jsonl", DAL))
    mine.cookbook.update(replace(only(mine), notes="Less salt.", steps=("Boil.",)))
    mine.cookbook.add(write("a.jsonl", EDITED | {"notes": "Freezes."}))
    joined = only(mine)
    assert (joined.ingredients[-1], joined.steps) == ("1 lime", ("Boil.",))
    assert joined.notes == "Less salt.\nFreezes."
    report = mine.cookbook.add(file := write("a.jsonl", EDITED | {"steps": ["Add peanuts."]}))
    assert mine.recipe(report.revised[0].beside).steps == ("Add peanuts.",)
    assert mine.cookbook.add(file).unchanged == 1
    assert joined in stored(mine) and len(mine.cookbook) == 2


@pytest.mark.parametrize("own", IDS)
@pytest.mark.parametrize("name", ["a.jsonl", "b.jsonl"])
def test_the_same_text_with_new_notes_is_updated(mine, write, own, name):
    mine.cookbook.add(write("a.jsonl", DAL | own))
    file = write(name, DAL | own | {"notes": "Top with peanuts."})
    assert (mine.cookbook.add(file).updated, mine.cookbook.add(file).unchanged) == (1, 1)
    assert only(mine).notes == "Top with peanuts."
    assert mine.recommend("lentils", avoid="peanuts").recipes == ()


@pytest.mark.parametrize(
    "gone", [["ann:1"], ["bob:1"], ["cy"], ["ann:1", "bob:1"], ["cy", "ann:1"]]
)
@pytest.mark.parametrize("together", [True, False])
def test_removing_one_id_of_a_recipe_leaves_the_others(mine, write, gone, together):
    ids = ["ann:1", "bob:1", "cy"]
    files = [write(f"{n}.jsonl", DAL | {"id": each}) for n, each in enumerate(ids)]
    for sources in [files] if together else files:
        mine.cookbook.add(sources)
    mine.cookbook.remove(gone)
    assert [each for each in ids if not mine.cookbook.get(each)] == sorted(gone)
    assert [each.id for each in mine.search("dal")] == [only(mine).id]
    mine.cookbook.undo()
    assert only(mine).id == "ann:1"


def test_a_recipe_from_two_files_stays_removed_or_edited(mine, write):
    mine.cookbook.add([write("a.jsonl", DAL), write("b.jsonl", DAL)])
    mine.cookbook.update(replace(only(mine), title="Mine"))
    assert only(mine).title == "Mine"
    mine.cookbook.undo()
    mine.cookbook.remove(only(mine).id)
    assert len(mine.cookbook) == 0


def test_editing_a_starter_recipe_hides_it_until_the_copy_is_removed(path):
    rb = RecipeBowl(cookbook=path, recipes=[Recipe("Dal", tuple(LINES), id="starter:dal")])
    rb.cookbook.update(Recipe("My dal", ("lentils",), id="starter:dal"))
    assert [(each.title, each.own) for each in rb.search("dal")] == [("My dal", True)]
    rb.cookbook.remove("starter:dal")
    assert [(each.title, each.own) for each in rb.search("dal")] == [("Dal", False)]
    with pytest.raises(RecipeNotFoundError):
        rb.cookbook.update(Recipe("Dal", ("lentils",), id="nothing"))


def test_with_nothing_to_undo_no_file_is_made(mine, path):
    with pytest.raises(InputError, match="nothing to undo"):
        mine.cookbook.undo()
    assert not path.exists()


@pytest.mark.parametrize("seed", range(4))
def test_undo_and_redo_bring_back_every_state(mine, write, seed):
    choose, book = random.Random(seed).choice, mine.cookbook

    def record():
        lines = ["onion", choose(["rice", "peanuts"]), choose(["leek", "egg"])]
        title, notes = choose(["Dal", "Dhal", "Soup", ""]), choose(["", "Hot.", "Cold."])
        return {"title": title, "ingredients": lines, "notes": notes} | choose(IDS)

    def now():
        recipes = stored(mine)
        ids = [recipe.id for recipe in recipes]
        assert sorted(e.id for e in mine.search("onion", 99)) == ids
        return recipes

    states = [now()]
    for _ in range(14):
        act = choose(["add", "add", "edit", "remove"]) if states[-1] else "add"
        if act == "add":
            book.add(write(choose(["a.jsonl", "b.jsonl"]), record(), record()))
        elif act == "edit":
            book.update(replace(choose(states[-1]), **{choose(["title", "notes"]): choose("XY")}))
        else:
            book.remove(choose(states[-1]).id)
        states.append(now())
    seen = [states[-1]]
    with pytest.raises(InputError, match="nothing to undo"):
        while book.undo():
            seen.append(now())
    assert seen[-1] == [] and all(state in seen for state in states)
    for state in seen[-2::-1]:
        book.redo()
        assert now() == state
