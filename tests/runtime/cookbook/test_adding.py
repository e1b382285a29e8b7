import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib.metadata import version

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import recipebowl
from recipebowl import Recipe, RecipeBowl
from recipebowl.cookbook.results import AddReport, NoRecipesError
from recipebowl.errors import CookbookError, FormatError, InputError

DAL = {"title": "Dal", "ingredients": ["200 g lentils", "1 tbsp ghee"]}
EDITED = DAL | {"ingredients": ["200 g lentils", "1 tbsp olive oil"]}


def stored(rb):
    return [rb.recipe(listing.id) for listing in rb.cookbook.list()]


def lines(rb):
    return sorted(list(recipe.ingredients) for recipe in stored(rb))


def test_the_version_that_keys_the_index_is_the_packages():
    assert recipebowl.__version__ == version("recipebowl")


def test_without_a_cookbook_the_error_says_how_to_open_one(rb):
    with pytest.raises(CookbookError, match="cookbook="):
        _ = rb.cookbook


@pytest.mark.parametrize("own", [{}, {"id": "dal"}, {"id": "mine:1"}, {"id": 7}])
def test_adding_again_changes_nothing_and_an_edit_updates(mine, write, own):
    file = write("a.jsonl", DAL | own)
    assert mine.cookbook.add(file) == AddReport(added=1)
    assert mine.cookbook.add([str(file)]) == AddReport(unchanged=1)
    assert mine.cookbook.add(write("a.jsonl", EDITED | own)) == AddReport(updated=1)
    assert lines(mine) == [EDITED["ingredients"]]
    assert mine.cookbook.search("ghee") == ()


@pytest.mark.parametrize("together", [True, False])
def test_files_that_share_a_name_and_a_slug_keep_their_own_recipes(mine, write, together):
    files = [write("a/r.jsonl", DAL | {"id": "dal"}), write("b/r.jsonl", EDITED | {"id": "dal"})]
    for sources in [files] if together else files:
        mine.cookbook.add(sources)
    assert mine.cookbook.add(files[::-1]) == AddReport(unchanged=2)
    third = {"id": "dal", "title": "Dal", "ingredients": ["split peas"]}
    assert mine.cookbook.add(write("b/r.jsonl", third)) == AddReport(updated=1)
    assert lines(mine) == [DAL["ingredients"], ["split peas"]]


def test_a_prefixed_id_follows_its_recipe_to_another_file_but_not_to_another_dish(mine, write):
    mine.cookbook.add(write("may.jsonl", DAL | {"id": "app:1"}))
    assert mine.cookbook.add(write("june.jsonl", EDITED | {"id": "app:1"})).updated == 1
    toast = {"id": "app:1", "title": "Toast", "ingredients": ["bread"]}
    assert mine.cookbook.add(write("other.jsonl", toast)).added == 1


def test_one_id_twice_in_a_file_keeps_both(mine, write):
    file = write("a.jsonl", DAL | {"id": "x:1"}, EDITED | {"id": "x:1"})
    assert mine.cookbook.add(file) == AddReport(added=2)
    assert mine.cookbook.add(file) == AddReport(unchanged=2)


def test_identical_recipes_are_stored_once_and_survive_an_edit_of_one(mine, write):
    assert mine.cookbook.add([write("a.jsonl", DAL), write("b.jsonl", DAL)]) == AddReport(1, 0, 1)
    assert len(mine.cookbook) == 1
    mine.cookbook.add(write("a.jsonl", EDITED))
    assert lines(mine) == [DAL["ingredients"], EDITED["ingredients"]]


def test_one_broken_record_is_named_and_the_rest_are_added(mine, write):
    report = mine.cookbook.add(write("a.jsonl", DAL, {"ingredients": 5}, EDITED))
    assert report.added == 2
    assert ["line 2" in skipped.source for skipped in report.skipped] == [True]


def test_unusable_recipe_objects_are_skipped(mine):
    bad = [Recipe("Empty"), Recipe("Text", "rice"), Recipe("\ud800", ("rice",))]
    report = mine.cookbook.add([*bad, Recipe("Rice", ("rice",))])
    assert (report.added, len(report.skipped)) == (1, 3)
    with pytest.raises(InputError, match="dict"):
        mine.cookbook.add([DAL])


def test_finding_no_recipe_is_an_error_and_creates_nothing(mine, write, path):
    with pytest.raises(NoRecipesError, match="line 1"):
        mine.cookbook.add(write("a.jsonl", {"title": "Toast"}))
    assert not path.parent.exists()


def test_a_source_that_fails_adds_nothing(mine, write):
    with pytest.raises(FormatError):
        mine.cookbook.add([write("a.jsonl", DAL), write("b.zip", "not a zip")])
    assert len(mine.cookbook) == 0


def test_progress_rises_to_its_total(mine, soups):
    calls = []
    mine.cookbook.add(soups(300), lambda done, total: calls.append(done / total))
    assert calls == sorted(calls) and calls[0] < calls[-1] == 1


def test_a_zip_is_added_by_its_url(mine, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("recipes/dal.json", json.dumps(DAL))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/all.zip"
        reports = [mine.cookbook.add(url), mine.cookbook.add(url)]
        server.shutdown()
    assert reports == [AddReport(added=1), AddReport(unchanged=1)]


@pytest.mark.parametrize("name", ["all.jsonl", "all.md"])
def test_export_then_import_gives_the_same_recipes(mine, write, tmp_path, name):
    odd = {"title": "Mum's [/] pie", "ingredients": ["For the top:", "=SUM(A1)"], "minutes": 5}
    untitled = {"ingredients": ["jalapeños\u2028"], "notes": "One.\n\nTwo.", "tags": ["hot"]}
    mine.cookbook.add(write("a.jsonl", DAL | {"id": "dal"}, EDITED | {"id": "dal"}, odd, untitled))
    assert mine.cookbook.export(tmp_path / name) == 4
    other = RecipeBowl(cookbook=tmp_path / "other.db", recipes=[])
    other.cookbook.add(tmp_path / name)
    assert stored(other) == stored(mine)
    assert mine.cookbook.add(tmp_path / name) == AddReport(unchanged=4)


def test_export_replaces_a_file_only_when_asked(mine, write, tmp_path):
    file = write("a.jsonl", DAL, EDITED)
    mine.cookbook.add(Recipe("Rice", ("rice",)))
    for target in (file, tmp_path / "a.pdf", tmp_path / "no" / "a.md"):
        with pytest.raises(InputError):
            mine.cookbook.export(target)
    assert len(file.read_text().splitlines()) == 2
    assert mine.cookbook.export(file, overwrite=True) == len(file.read_text().splitlines()) == 1


FOODS = st.sampled_from(["peanuts", "rice", "leek", "egg"])


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(FOODS, min_size=2, max_size=2))))
def test_the_cookbook_holds_the_last_version_of_every_file(tmp_path_factory, write, edits):
    rb = RecipeBowl(cookbook=tmp_path_factory.mktemp("book") / "c.db", recipes=[])
    latest = {}
    for name, foods in edits[:8]:
        latest[name] = foods
        records = [{"id": f"n{n}", "ingredients": ["onion", food]} for n, food in enumerate(foods)]
        report = rb.cookbook.add(write(f"{name}.jsonl", *records))
        assert report.added + report.updated + report.unchanged == 2
    expected = sorted({food for foods in latest.values() for food in foods})
    assert lines(rb) == [["onion", food] for food in expected]
    matches = rb.recommend(["onion"], avoid=["peanuts"]).recipes
    assert sorted(m.missing[0] for m in matches) == [f for f in expected if f != "peanuts"]
