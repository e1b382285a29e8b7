"""A trip to the shop: one amount for each food, the cook's own items, ticks and the pantry."""

import json
import shlex
import sqlite3
from contextlib import closing

import pytest

from recipebowl import InputError, Recipe, RecipeBowl
from recipebowl.cli import main

OMELETTE = Recipe("Omelette", ("5 eggs", "1 leek", "salt", "1 l water"), id="omelette", servings=2)


@pytest.fixture
def kitchen(empty):
    return empty.for_cook(recipes=[OMELETTE])


def texts(items):
    return [item.text for item in items]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["1 lb ground beef, 20% or more fat ratio"], "1 lb ground beef"),
        (["100 g pecans (toasting optional)"], "100 g pecans"),
        (["1 pound (21 to 25 count prawns), shelled"], "1 lb shrimp"),
        (["1 onion", "1 cup chopped onion", "100 g onion"], "about 4 onions"),
        (["1 cup butter", "100 g butter"], "about 325 g butter"),
        (["2 cups cooked quinoa", "100 g quinoa"], "about 220 g quinoa"),
        (["2 cloves garlic", "1 tbsp minced garlic"], "about 5 cloves garlic"),
        (["1/2 lime", "2 limes"], "3 limes"),
    ],
)
def test_a_food_is_one_amount_to_buy(rb, lines, expected):
    assert texts(rb.shopping_list(Recipe(ingredients=tuple(lines)))) == [expected]


def test_a_recipe_put_on_twice_counts_twice_unless_its_factor_is_set(kitchen):
    kitchen.shopping.add("omelette")
    kitchen.shopping.add("omelette")
    assert "10 eggs" in texts(kitchen.shopping.items())
    assert kitchen.shopping.items() == kitchen.shopping_list(["omelette", "omelette"])
    kitchen.shopping.add("omelette", 3)
    kitchen.shopping.add("omelette", 2, more=True)
    assert kitchen.shopping.recipes[0].factor == 5


def test_the_list_is_for_the_household_and_in_its_units(empty):
    rb = empty.for_cook(recipes=[Recipe("Stew", ("1 lb beef",), id="stew", servings=2)])
    rb.household.update(servings=4, units="metric")
    rb.shopping.add("stew")
    assert texts(rb.shopping.items()) == ["910 g beef"]


def test_what_the_pantry_should_cover_is_to_be_checked(kitchen):
    kitchen.pantry.add("6 eggs")
    kitchen.shopping.add("omelette", 2)
    assert kitchen.shopping.text().endswith("Check that you have enough\n- 10 eggs (you have 6)")
    assert texts(kitchen.shopping.items()) == ["2 leeks"]


def test_a_tick_lapses_when_more_is_needed_or_the_recipe_goes(kitchen):
    shopping = kitchen.shopping
    shopping.add("omelette")
    shopping.tick("Leeks")
    assert "- [x] 1 leek" in shopping.text()
    shopping.add("omelette")
    assert "[x]" not in shopping.text()
    shopping.remove("omelette")
    shopping.add("omelette")
    assert "[x]" not in shopping.text()
    with pytest.raises(InputError, match="not among"):
        shopping.tick("caviar")


def test_ticked_foods_go_to_the_pantry_and_other_things_do_not(kitchen):
    shopping = kitchen.shopping
    shopping.add("omelette")
    shopping.add_item(["2 l milk", "bin bags", "coconut shampoo", "apples"])
    assert {item.name: item.aisle for item in shopping.items()}["2 l milk"] == "dairy"
    for name in ("milk", "bin bags", "coconut shampoo", "egg"):
        shopping.tick(name)
    assert set(shopping.put_away()) == {"milk", "egg"}
    assert {item.name: item.amount for item in kitchen.pantry.items} == {"milk": "2 l", "egg": "5"}
    assert texts(shopping.items()) == ["apples", "1 leek"]


def test_shopping_put_away_through_a_view_reaches_the_stored_pantry(tmp_path):
    rb = RecipeBowl(cookbook=tmp_path / "cookbook.db")
    rb.shopping.add_item("milk")
    rb.shopping.tick("milk")
    rb.with_pantry("rice").shopping.put_away()
    assert [item.name for item in rb.pantry.items] == ["milk"]


def test_a_list_of_recipes_alone_opens_whole(tmp_path):
    path = tmp_path / "cookbook.db"
    RecipeBowl(cookbook=path).cookbook.add([OMELETTE])
    with closing(sqlite3.connect(path)) as connection, connection:
        stored = json.dumps({"omelette": ["Omelette", "2"]})
        connection.execute("INSERT INTO settings VALUES ('shopping', ?)", (stored,))
    assert texts(RecipeBowl(cookbook=path).shopping.items()) == ["2 leeks", "10 eggs"]


def test_a_linked_recipe_is_bought_for_the_share_that_is_used(tmp_path):
    (tmp_path / "Dough.cook").write_text(
        "---\nyield: 1000 g\n---\nRub @butter{400%g} into @oats{600%g}."
    )
    (tmp_path / "Tart.cook").write_text("Press @./Dough{250%g} into a tin and top with @apples{2}.")
    rb = RecipeBowl(cookbook=tmp_path / "cookbook.db")
    rb.cookbook.add(sorted(tmp_path.glob("*.cook")))
    recipes = {each.title: rb.recipe(each.id) for each in rb.cookbook.list()}
    assert "100 g butter" in texts(rb.shopping_list(recipes["Tart"]))
    assert recipes["Dough"].servings is None


def test_the_commands_keep_items_ticks_and_choices(capsys):
    def run(command):
        assert main(shlex.split(command)) == 0
        return capsys.readouterr().out

    run("shop item '2 l milk' 'bin bags'")
    run("shop tick milk")
    assert "- [x] 2 l milk" in run("shop")
    assert "milk" not in run("shop put-away")
    assert "empty" in run("shop remove 'bin bags'")
    assert "Servings: 3\nUnits: US" in run("profile set --servings 3 --units us")
    assert "Serves: 3" in run("show starter:shrimp-pad-thai")
    pantry = json.dumps(
        json.loads(run("pantry add 'lemon, mixed herbs, ketchup' --json"))["pantry"]
    )
    assert all(food in pantry for food in ("milk", "lemon", "herb", "ketchup"))
