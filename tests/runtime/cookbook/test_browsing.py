import io
import pickle
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl
from recipebowl.cookbook.results import NoRecipesError, Unrecognised
from recipebowl.errors import InputError, MissingExtraError

RECIPES = [
    Recipe("Ratatouille", ("1 eggplant", "2 courgettes", "4 bay leaves"), id="veg"),
    Recipe("Baked aubergine", ("1 aubergine", "Jalapeños"), ("Roast until smoky.",), id="baked"),
    Recipe("Mum's [/] pie", ("6 graham crackers", "100 g cheddar"), id="pie"),
    Recipe("ham OR eggs", ("2 slices ham", "2 eggs"), id="ham"),
    Recipe("", ("saffron", "rice", "salt"), id="untitled"),
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    rb = RecipeBowl(cookbook=tmp_path_factory.mktemp("book") / "cookbook.db", recipes=[])
    rb.cookbook.add(RECIPES)
    return rb


def ids(found):
    return [each.id for each in found]


def test_the_list_is_by_title_and_names_untitled_recipes_by_their_foods(book):
    assert ids(book.cookbook.list()) == ["baked", "ham", "pie", "veg", "untitled"]
    assert ids(book.cookbook.list(2, 1)) == ["ham", "pie"]
    assert "saffron" in book.cookbook.list()[-1].title.lower()
    with pytest.raises(InputError, match="limit"):
        book.cookbook.list(-1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("aubergine", ["baked", "veg"]),
        ("EGGPLANTS", ["baked", "veg"]),
        ("zucchini aubergine", ["veg"]),
        ("bay leaf", ["veg"]),
        ("jalapeno", ["baked"]),
        ("cheese", ["pie"]),
        ("smoky", ["baked"]),
        ("ratat", ["veg"]),
        ("ham", ["ham"]),
        ("egg", ["ham"]),
        ("[/]", ["pie"]),
        ("mum’s pie", ["pie"]),
        ("ham OR pie", []),
        ('title: "ham', []),
        ("ham*", ["ham"]),
        ("*", []),
        (" ", []),
    ],
)
def test_search(book, text, expected):
    assert ids(book.cookbook.search(text)) == expected


@given(
    st.text(st.sampled_from("\"'*^():-+{}%_\0\ud800 ORNEA1.é"), max_size=12) | st.text(max_size=9)
)
def test_no_text_is_query_syntax(book, text):
    assert set(ids(book.cookbook.search(text))) <= set(ids(RECIPES))


def test_similar_finds_a_near_copy_and_honours_restrictions(path, rb):
    original = rb.recipe(rb.recommend(["chicken", "rice"]).recipes[0].id)
    both = RecipeBowl(cookbook=path)
    both.cookbook.add(replace(original, id="mine", ingredients=(*original.ingredients, "peanuts")))
    assert "mine" in ids(both.similar(original.id, 5))
    assert original.id in ids(both.similar("mine", 5))
    found = ids(both.similar(original.id, 5, avoid=["peanuts"]))
    assert len(found) == 5 and not {"mine", original.id} & set(found)


def test_removing_is_all_or_nothing(mine, soups, offered):
    mine.cookbook.add(soups(2))
    with pytest.raises(InputError, match="nope"):
        mine.cookbook.remove(["soup:0", "nope"])
    assert mine.cookbook.remove("soup:0") == 1
    assert offered(mine, "leek") == ids(mine.cookbook.search("soup")) == ["soup:1"]
    mine.cookbook.remove(["soup:1"])
    assert offered(mine, "leek") == []


def test_the_starter_can_be_turned_off(path, soups, offered):
    rb = RecipeBowl(cookbook=path, recipes=soups(1, "starter"))
    rb.cookbook.starter = False
    assert offered(rb, "leek") == []
    rb.cookbook.add(soups(1))
    assert offered(RecipeBowl(cookbook=path), "leek") == ["soup:0"]
    rb.cookbook.starter = True
    assert offered(rb, "leek") == ["soup:0", "starter:0"]


def test_a_starter_recipe_that_is_also_in_the_cookbook_shows_once(path, soups, offered):
    first, second = starter = soups(2, "starter")
    rb = RecipeBowl(cookbook=path, recipes=starter)
    rb.cookbook.add([replace(first, id="copy"), replace(second, title="My soup")])
    assert offered(rb, "leek") == ["copy", "starter:1"]
    assert (rb.recipe("starter:0"), rb.recipe("starter:1").title) == (first, "My soup")
    rb.cookbook.remove("copy")
    assert offered(rb, "leek") == ["starter:0", "starter:1"]
    rb.cookbook.remove("starter:1")
    rb.cookbook.add(replace(first, id="copy"))
    assert offered(rb, "leek") == ["copy", "starter:1"]


def test_an_alias_fixes_a_name_in_recipes_typed_input_and_checks(mine, path, soups, offered):
    lines = [("rice", "1 cup zorbles"), ("rice", "2 zorbles, chopped"), ("rice", "a blick")]
    mine.cookbook.add([*soups(30), *(Recipe("", li, id=f"r{n}") for n, li in enumerate(lines))])
    mine.cookbook.add(Recipe("Snack", ("rice", "zorbles"), id="r3"))
    assert mine.cookbook.unrecognised()[0] == Unrecognised("zorbles", 3)
    assert offered(mine, "rice", ["sesame"]) == []

    RecipeBowl(cookbook=path, recipes=[]).cookbook.alias("Zorbles", "peanuts")
    assert mine.resolve("3 zorbles") == mine.resolve("peanuts")
    assert mine.check(["zorble"], avoid=["peanuts"]).verdict == "contains"
    assert mine.check(["peanuts"], avoid=["zorbles"]).verdict == "contains"
    assert [item.name for item in mine.cookbook.unrecognised()] == ["blick"]
    for found in (mine.use_up("rice", avoid="sesame"), mine.use_up("zorble")):
        assert sorted(ids(found.recipes)) == ["r0", "r1", "r3"]
    assert len(mine.cookbook.search("peanut")) == 3

    mine.cookbook.alias("zorbles", "sesame seeds")
    assert mine.check(["sesame seeds"], avoid=["zorbles"]).verdict == "contains"
    assert offered(mine, "rice", ["sesame"]) == []
    mine.cookbook.unalias("zorble")
    assert (mine.cookbook.aliases, mine.resolve("zorbles")) == ({}, None)
    assert offered(mine, "rice", ["peanuts"]) == []


@pytest.mark.parametrize("line", ["1 jar Aunt Bea's special topping", "2 tbsp Glorp brand fizzle"])
def test_a_name_can_be_aliased_as_it_is_listed(mine, line):
    mine.cookbook.add(Recipe("Bowl", ("rice", line)))
    (item,) = mine.cookbook.unrecognised()
    mine.cookbook.alias(item.name, "tahini")
    assert mine.check([line], avoid=["sesame"]).verdict == "contains"


@pytest.mark.parametrize(
    ("name", "food", "message"),
    [
        ("peanut butter", "butter", "already"),
        ("zorb", "brocoli", "broccoli"),
        ("!", "rice", "name"),
    ],
)
def test_a_bad_alias_is_refused(mine, path, name, food, message):
    with pytest.raises(InputError, match=message):
        mine.cookbook.alias(name, food)
    assert not path.exists()


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Zed's drizzle", "2 tbsp Zed's drizzle, warmed"),
        ("Zed's drizzle", "1/2 batch of zeds drizzle (see separate recipe)"),
        ("Zed's drizzle", "Zed's drizzle recipe, for serving"),
        ("Easy tomato sauce", "1 cup easy tomato sauce"),
        ("Pizza Dough", "6 balls Pizza Dough (see separate recipe)"),
    ],
)
def test_the_foods_of_a_recipe_used_as_an_ingredient_count(mine, offered, title, line):
    dish = Recipe("Bowl", ("1 leek", line), id="dish")
    lines = ("flour", "tomatoes", "olive oil")
    mine.cookbook.add([dish, Recipe(title, (*lines, "prawns"), id="part")])
    assert mine.check(dish, avoid=["shellfish"]).verdict == "contains"
    assert "dish" not in offered(mine, "leek", ["shellfish"])
    mine.cookbook.add(Recipe(title, lines, id="part"))
    assert mine.check(dish, avoid=["shellfish"]).verdict == "none found"
    assert "dish" in offered(mine, "leek", ["shellfish"])
    assert mine.cookbook.unrecognised() == ()


def test_a_change_reaches_recipes_that_use_it_at_any_depth(mine, soups, offered):
    dish = Recipe("Bowl", ("rice", "1 cup zarp"), id="dish")
    mine.cookbook.add([*soups(50), dish, Recipe("Zarp", ("onion", "blick", "zarp mix"), id="z")])
    mine.cookbook.add(Recipe("Zarp", ("onion", "blick"), id="z"))
    assert "dish" not in offered(mine, "rice", ["peanuts"])
    mine.cookbook.add(Recipe("Blick", ("garlic", "zarp"), id="b"))
    assert "dish" in offered(mine, "rice", ["peanuts"])
    mine.cookbook.add(Recipe("Blick", ("peanuts", "salt"), id="namesake"))
    assert "dish" not in offered(mine, "rice", ["peanuts"])
    mine.cookbook.remove("namesake")
    assert "dish" in offered(mine, "rice", ["peanuts"])
    mine.cookbook.remove("b")
    assert "dish" not in offered(mine, "rice", ["peanuts"])


def test_a_title_does_not_stand_for_a_plain_food_or_explain_other_words(mine):
    mine.cookbook.add([Recipe("Rice", ("rice", "butter")), Recipe("Zarp", ("onion", "salt"))])
    assert mine.check(["1 cup rice"], avoid=["milk"]).verdict == "none found"
    for line in ("zarp, with blick", "blick zarp", "zarp (or blick)", "zarp, see blick recipe"):
        assert mine.check(["rice", line], avoid=["milk"]).verdict == "unknown"


def test_search_covers_the_starter_recipes_while_they_are_on(path):
    rb = RecipeBowl(cookbook=path, recipes=RECIPES)
    assert ids(rb.cookbook.search("aubergine")) == ["baked", "veg"]
    assert ids(rb.cookbook.search("smoky")) + ids(rb.cookbook.search("cheese")) == ["baked", "pie"]
    assert not path.exists()
    dip, roast = (Recipe(title, ("1 eggplant",), id=title) for title in ("Dip", "Roast eggplant"))
    rb.cookbook.add([dip, roast, replace(RECIPES[0], id="copy")])
    assert [(each.id, each.own) for each in rb.cookbook.search("aubergine")] == [
        *(("Roast eggplant", True), ("baked", False), ("Dip", True), ("copy", True))
    ]
    assert ids(rb.cookbook.search("aubergine", 2)) == ["Roast eggplant", "baked"]
    rb.cookbook.starter = False
    assert rb.cookbook.search("smoky") == ()


def test_a_large_starter_is_searched_by_title_and_food(path, monkeypatch):
    monkeypatch.setattr("recipebowl.index.words.WHOLE_TEXTS", 2)
    search = RecipeBowl(cookbook=path, recipes=RECIPES).cookbook.search
    assert [ids(search(text)) for text in ("ratat", "cheese", "smoky")] == [["veg"], ["pie"], []]


def test_indexing_again_reports_progress_and_can_be_stopped(mine, path, soups, offered):
    calls = []
    mine.cookbook.on_indexing(lambda *call: calls.append(call))
    mine.cookbook.add(soups(600))
    mine.cookbook.remove("soup:0")
    assert calls == []
    shutil.rmtree(f"{path}-index")
    rb = RecipeBowl(cookbook=path, recipes=[])
    rb.cookbook.on_indexing(lambda done, total: done and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        offered(rb, "leek")
    rb.cookbook.on_indexing(lambda *call: calls.append(call))
    assert len(offered(rb, "leek")) == 599
    assert calls == sorted(calls) and (calls[0], calls[-1]) == ((0, 599), (599, 599))


def test_a_first_nutrient_filter_reports_progress(mine, soups):
    calls = []
    mine.cookbook.add(soups(600))
    mine.cookbook.on_indexing(lambda *call: calls.append(call))
    mine.recommend("leek", nutrients={"kcal": (None, 500)})
    assert calls[-1] == (600, 600)


def test_wrong_arguments_are_named(mine, tmp_path, monkeypatch):
    for call, cause in (
        (lambda: mine.cookbook.add({"ingredients": ["rice"]}), "from_json"),
        (lambda: mine.cookbook.add(io.StringIO("rice")), "StringIO"),
        (lambda: mine.cookbook.remove(5), "id 5"),
        (lambda: mine.cookbook.export(None), "not a path"),
        (lambda: RecipeBowl(cookbook=":memory:"), "recipes"),
    ):
        with pytest.raises(InputError, match=cause):
            call()
    monkeypatch.chdir(tmp_path)
    assert mine.cookbook.export("~old recipes.md") == 0


@pytest.mark.parametrize("error", [NoRecipesError(), MissingExtraError("Reading", "import")])
def test_errors_can_come_back_from_a_worker_process(error):
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
