import csv
import lzma
import math
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from recipebowl import CookbookError, InputError, Recipe, RecipeBowl
from recipebowl.text.data_files import data_sections

MONDAY = date(2027, 1, 4)
RICE_DISHES = [
    Recipe(
        f"{food.title()} Rice",
        ("200 g rice", "1 onion", f"200 g {food}"),
        ("Cook.",),
        ("main dish",),
        id=food,
    )
    for food in ("peas", "spinach", "leeks")
]


@pytest.fixture
def days():
    return [MONDAY]


@pytest.fixture
def rb(days, tmp_path):
    with RecipeBowl(recipes=RICE_DISHES, cookbook=tmp_path / "c.db", today=lambda: days[-1]) as rb:
        yield rb


def held(rb):
    return {item.name: item for item in rb.pantry.items}


def test_fresh_foods_get_a_guess_and_others_none(rb):
    rb.pantry.add("500 g chicken thighs, rice, frozen spinach, 2 (400 g) cans tomatoes, 3 carrots")
    assert [(i.name, i.amount, i.days_left, i.guessed) for i in rb.pantry.items] == [
        ("chicken thigh", "500 g", 2, True),
        ("carrot", "3", 18, True),
        ("canned tomato", "2 (400 g) cans", None, False),
        ("rice", "", None, False),
        ("spinach", "", None, False),
    ]
    assert held(rb)["chicken thigh"].when == "use by Wednesday (a guess)"
    assert rb.pantry.soon == ("chicken thigh",)


def test_a_date_and_an_amount_change_apart(rb):
    rb.pantry.add("spinach", use_by="tomorrow", amount="half a bag")
    rb.pantry.add("spinach")
    assert (held(rb)["spinach"].when, held(rb)["spinach"].amount) == (
        "use by tomorrow",
        "half a bag",
    )
    rb.pantry.add("spinach", use_by="none")
    rb.pantry.add("spinach", amount="a handful")
    assert (held(rb)["spinach"].use_by, held(rb)["spinach"].amount) == (None, "a handful")


def test_a_food_past_its_date_stays_and_raises_nothing(rb, days):
    rb.pantry.add("spinach", use_by="tomorrow")
    assert rb.recommend("rice").recipes[0].use_soon == ("spinach",)
    days.append(MONDAY + timedelta(3))
    assert held(rb)["spinach"].when == "2 days past its date"
    assert not any(match.use_soon for match in rb.recommend("rice").recipes)
    rb.pantry.add("spinach")  # a new bag
    assert held(rb)["spinach"].days_left == 5


def test_a_date_leaves_with_its_food(rb):
    rb.pantry.add("spinach, leek", use_by="tomorrow")
    rb.household.update(pantry="leek")
    rb.household.add(pantry="spinach")
    assert [item.use_by for item in rb.pantry.items] == [date(2027, 1, 5), None]


@pytest.mark.parametrize("food", ["peas", "spinach", "leeks"])
def test_what_goes_soon_raises_its_recipe(rb, food):
    rb.household.update(pantry="rice, onion, peas, spinach, leeks")
    rb.pantry.add(food, use_by="tomorrow")
    assert rb.cookable().recipes[0].id == rb.recommend("rice, onion").recipes[0].id == food


def test_a_refused_edit_changes_nothing(rb):
    for bad in ({"use_by": "3/4"}, {"amount": 3}, {"foods": "leek, brocoli"}):
        with pytest.raises(InputError):
            rb.pantry.add(**{"foods": "leek"} | bad)
    assert rb.pantry.items == ()


def store(rb, value):
    rb.pantry.add("rice")
    with closing(sqlite3.connect(rb.cookbook.path)) as connection, connection:
        connection.execute("REPLACE INTO settings VALUES ('household', ?)", (value,))


def test_a_pantry_of_names_alone_opens_whole(rb):
    store(rb, '{"pantry": ["rice", "spinach"], "avoid": ["peanuts"]}')
    assert [(i.name, i.use_by) for i in rb.pantry.items] == [("rice", None), ("spinach", None)]
    rb.pantry.add("leek")
    assert (len(rb.household.pantry), rb.household.avoid) == (3, ("peanuts",))


def test_a_damaged_date_is_named(rb):
    store(rb, '{"pantry": ["rice"], "pantry: rice": ["soon"]}')
    with pytest.raises(CookbookError, match="household setting is damaged"):
        rb.recommend("rice")


def test_the_keeping_times_are_foodkeepers(rb, shared_data):
    with lzma.open(shared_data / "nutrition" / "foodkeeper.csv.xz", "rt") as file:
        source = {row["ID"]: row for row in csv.DictReader(file)}
    lengths = {"Days": 1, "Weeks": 7, "Months": 30}
    for line in data_sections(rb.bundle.table.language.data("keeping.txt"))["days"]:
        food, days, key = line.split(" | ")
        row = source[key]
        middles = [
            (float(row[f"{at}_Min"]) + float(row[f"{at}_Max"])) * lengths[row[f"{at}_Metric"]] / 2
            for at in ("DOP_Refrigerate", "Refrigerate", "DOP_Pantry", "Pantry")
            if row[f"{at}_Min"]
        ]
        assert food in rb.bundle.table.ids
        assert int(days) in map(math.ceil, middles)
