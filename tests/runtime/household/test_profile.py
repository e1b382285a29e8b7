import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import CookbookError, InputError

BOOK = [
    Recipe("Satay", ("200 g rice", "2 tbsp peanut butter"), id="satay"),
    Recipe("Pilaf", ("200 g rice", "100 g chicken"), id="pilaf"),
    Recipe("Congee", ("200 g rice", "1 l water", "salt"), id="congee"),
]


@pytest.fixture
def path(home):
    return home / "cookbook.db"


@pytest.fixture
def kitchen(path):
    return RecipeBowl(recipes=BOOK, cookbook=path)


def store(kitchen, path, text):
    kitchen.household.update(pantry=())
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE settings SET value = ? WHERE key = 'household'", (text,))


def test_names_are_stored_once_and_outlive_the_process(kitchen, path):
    kitchen.household.update(
        pantry=["2 Aubergines", "eggplant", "rice, eggs"], avoid="Peanut; groundnuts", diet="Vegan"
    )
    household = RecipeBowl(cookbook=path).household
    assert household.pantry == ("egg", "eggplant", "rice")
    assert (household.avoid, household.diet) == (("peanuts",), ("vegan",))
    household.remove(pantry="aubergine", avoid="groundnuts")
    assert (kitchen.household.pantry, kitchen.household.avoid) == (("egg", "rice"), ())


def test_reading_and_refused_edits_create_no_file(kitchen, home):
    assert kitchen.household.pantry == kitchen.shopping.items() == ()
    with pytest.raises(InputError):
        kitchen.household.add(pantry="brocoli")
    assert not home.exists()


def test_without_a_cookbook_it_is_kept_in_memory(home):
    first, second = RecipeBowl(recipes=BOOK), RecipeBowl(recipes=BOOK)
    first.household.add(pantry="rice")
    first.shopping.add("pilaf")
    assert [item.name for item in first.shopping.items()] == ["chicken"]
    assert second.household.pantry == second.shopping.recipes == ()
    assert not home.exists()


def test_every_call_applies_the_profile_and_adds_its_own(kitchen):
    kitchen.household.update(avoid="peanuts")
    for call in (kitchen.recommend, kitchen.use_up):
        assert {recipe.id for recipe in call("rice").recipes} == {"pilaf", "congee"}
    advice = kitchen.recommend("rice", diet="vegetarian", k=500)
    assert [recipe.id for recipe in advice.recipes] == ["congee"]
    assert set(advice.restrictions) == {"peanuts", "vegetarian"}
    swaps = kitchen.substitutes("almond butter", k=50)
    assert not any("peanut" in item.name for item in (*advice.ingredients, *swaps))
    result = kitchen.check("satay sauce")
    assert (result.verdict, result.restrictions) == ("contains", ("peanuts",))


def test_staples_can_be_changed_and_put_back(kitchen):
    household = kitchen.household
    favourite = kitchen.recommend("rice").ingredients[0].name
    household.remove(staples="salt")
    household.add(staples=favourite)
    assert favourite not in [item.name for item in kitchen.recommend("rice").ingredients]
    assert kitchen.lines("congee")[2].missing == ("salt",)
    household.update(staples=household.default_staples)
    assert kitchen.lines("congee")[2].status == "have"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"pantry": ["leeks", "brocoli"]}, "broccoli"),
        ({"pantry": "leeks", "avoid": "penuts"}, "peanuts"),
        ({"diet": "vegn"}, "vegan"),
        ({"staples": [3]}, "takes text"),
        ({"pantry": 3}, "takes text"),
        ({"pantry": ["rice"] * 5001}, "at most 5,000"),
    ],
)
def test_a_bad_edit_names_the_cause_and_changes_nothing(kitchen, edit, message):
    kitchen.household.update(pantry="rice", avoid="milk")
    before = kitchen.household.profile
    with pytest.raises(InputError, match=message):
        kitchen.household.update(**edit)
    assert kitchen.household.profile == before


def test_removing_what_is_not_there_is_an_error(kitchen):
    kitchen.household.update(pantry=["red onion", "rice"])
    with pytest.raises(InputError, match="It holds: red onion, rice"):
        kitchen.household.remove(pantry=["rice", "onion"])
    assert len(kitchen.household.pantry) == 2


def test_every_food_fits_in_the_pantry(kitchen):
    kitchen.household.update(pantry=[food.name for food in kitchen.foods])
    assert len(kitchen.household.pantry) == len(kitchen.foods)
    assert [recipe.missing for recipe in kitchen.recommend("rice").recipes] == [()] * 3


def test_a_stored_name_avoids_just_what_was_typed(rb):
    from recipebowl.foods.reader import FoodReader
    from recipebowl.foods.restrictions import Restriction

    lists, reader = rb.bundle.table.lexicon.lists, FoodReader(rb.bundle.table)
    for part, words in (("avoid", lists["avoid"]), ("diet", lists["diets"])):
        for word in {tuple(entry): word for word, entry in words.items()}.values():
            typed = Restriction.of(reader, **{part: word})
            assert Restriction.of(reader, **{part: typed.labels}) == typed


def test_a_change_by_another_process_is_seen(kitchen):
    assert len(kitchen.recommend("rice").recipes) == 3
    code = "from recipebowl.cli import main; main(['profile', 'add', '--diet', 'vegan'])"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    assert kitchen.recommend("rice").restrictions == ("vegan",)


@pytest.mark.parametrize("checkpoint", [True, False])
def test_a_change_to_a_long_untouched_file_is_seen_at_once(kitchen, path, checkpoint):
    kitchen.household.update(avoid="soy")
    os.utime(path, (0, 0))
    assert kitchen.household.avoid == kitchen.household.avoid == ("soy",)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE settings SET value = replace(value, 'soy', 'ham')")
        if checkpoint:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert kitchen.household.avoid == ("ham",)


def test_edits_at_once_lose_nothing(kitchen, path):
    households = [kitchen.household, RecipeBowl(cookbook=path).household]
    names = [food.name for food in kitchen.foods[:16]]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda at: households[at % 2].add(pantry=names[at]), range(16)))
    assert kitchen.household.pantry == tuple(sorted(names))


@pytest.mark.parametrize("part", ["avoid", "diet"])
def test_a_restriction_from_another_model_stops_every_call_until_it_is_edited(kitchen, path, part):
    store(kitchen, path, json.dumps({part: ["zorbleaf"]}))
    for call in (
        lambda: kitchen.recommend("rice"),
        lambda: kitchen.check("rice"),
        lambda: kitchen.substitutes("rice"),
        lambda: kitchen.shopping_list("satay"),
        kitchen.cookable,
        kitchen.what_to_buy,
    ):
        with pytest.raises(InputError, match=f'rb profile remove --{part} "zorbleaf"'):
            call()
    household = kitchen.household
    household.update(pantry="rice", avoid=[*household.avoid, "peanuts"])
    assert household.profile.unknown == ("zorbleaf",)
    household.remove(**{part: "Zorbleaf"})
    assert kitchen.recommend("rice").restrictions == ("peanuts",)


def test_a_pantry_food_from_another_model_is_kept_and_reported(kitchen, path):
    store(kitchen, path, json.dumps({"pantry": ["aubergine", "rice", "zorbleaf"]}))
    kitchen.household.add(pantry="eggs")
    assert kitchen.household.profile.unknown == ("zorbleaf",)
    assert kitchen.lines(Recipe(ingredients=("1 eggplant",)))[0].status == "have"


@pytest.mark.parametrize("text", ["{", "[]", '{"avoid": "peanuts"}'])
def test_a_damaged_profile_is_never_taken_for_an_empty_one(kitchen, path, text):
    store(kitchen, path, text)
    with pytest.raises(CookbookError, match="damaged"):
        kitchen.recommend("rice")
