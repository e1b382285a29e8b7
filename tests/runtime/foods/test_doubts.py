"""Lines that hint at a food without naming it, or contradict themselves, are not cleared."""

import pytest

from recipebowl.foods.check import check, evidence
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.recipe import Recipe

UNKNOWN, NONE = "unknown", "none found"
LINES = [
    ("milk", "vegan butter (or regular)", UNKNOWN),
    ("milk", "soy milk or cow's", UNKNOWN),
    ("milk", "coconut milk, or more to taste", NONE),
    ("milk", "peanut butter, crunchy or regular", NONE),
    ("milk", "ham and Swiss", UNKNOWN),
    ("milk", "chard, Swiss", NONE),
    ("milk", "non-vegan butter", UNKNOWN),
    ("milk", "ketchup, such as Heinz", NONE),
    ("meat", "1 lb ground, 1 onion", UNKNOWN),
    ("gluten", "gluten-free pasta, or normal", UNKNOWN),
    ("wheat", "gluten-free wheat starch", UNKNOWN),
    ("gluten", "fried fish", UNKNOWN),
    ("eggs", "sugar and 3 whites", UNKNOWN),
    ("eggs", "onion, red or white", NONE),
    ("eggs", "2 tbsp Hellmann's and salt", "contains"),
    ("meat", "2 breasts, 1 onion", UNKNOWN),
    ("meat", "1 trout, with bones", NONE),
    ("peanuts", "Skippy with jelly", "contains"),
    ("peanuts", "dark chocolate, not nut-free", UNKNOWN),
    ("peanuts", "not roasted peanuts", UNKNOWN),
    ("peanuts", "rice and peanuts free from skins", UNKNOWN),
    ("tree nuts", "nut-free almond extract", UNKNOWN),
    ("tree nuts", "nut-free pesto", NONE),
    ("milk", "1 cup whole, or water", UNKNOWN),
    ("milk", "1 cup 2% and sugar", UNKNOWN),
    ("milk", "1 cup low-fat, or orange juice", UNKNOWN),
    ("milk", "1 stick unsalted, plus oil for the pan", UNKNOWN),
    ("milk", "almond milk or 2%", UNKNOWN),
    ("milk", "honey, 1 cup nonfat plain", UNKNOWN),
    ("eggs", "2 large, beaten, and 1 cup warm milk", UNKNOWN),
    ("eggs", "milk and 2 large, beaten", UNKNOWN),
    ("gluten", "2 slices white, buttered", UNKNOWN),
    ("fish", "1 can chunk light in water", UNKNOWN),
    ("shellfish", "1 lb 16/20, and butter", UNKNOWN),
    ("meat", "1 onion, 1 lb lean ground", UNKNOWN),
    ("milk", "1 cup fresh, frozen, or canned corn", NONE),
    ("milk", "1 cup brown or jasmine rice", NONE),
    ("milk", "1 red and 1 green pepper", NONE),
    ("milk", "1 cup plus 2 tbsp flour", NONE),
    ("milk", "2 eggs plus 1 beaten", NONE),
    ("milk", "2 lemons, 1 juiced and 1 sliced", NONE),
    ("milk", "mayonnaise, low fat", NONE),
    ("milk", "dairy-free? cheese", UNKNOWN),
    ("milk", "cheese (dairy-free?)", UNKNOWN),
    ("milk", "preferably vegan butter", UNKNOWN),
    ("milk", "1 cup milk, plant-based or otherwise", UNKNOWN),
    ("honey", "honey, vegan if possible", UNKNOWN),
    ("milk", "(vegan) butter", "contains"),
    ("milk", "1 cup cheese (vegan) grated", NONE),
    ("milk", "1 tbsp vegan butter, optional", NONE),
    ("milk", "vegan butter, preferably unsalted", NONE),
    ("cinnamon", "1 cinnamon stick", "contains"),
]


@pytest.mark.parametrize(("word", "line", "expected"), LINES)
def test_lines(reader, word, line, expected):
    assert check(reader, Restriction.of(reader, [word]), [line, "salt"]).verdict == expected


@pytest.mark.parametrize(
    ("word", "title", "step", "expected"),
    [
        ("gluten", "Flourless chocolate cake", "Pulse the nuts.", NONE),
        ("gluten", "Chocolate cake", "Mix.", UNKNOWN),
        ("meat", "Supper", "Serve with meatballs.", UNKNOWN),
    ],
)
def test_dishes(reader, word, title, step, expected):
    recipe = Recipe(title, ("cocoa powder", "eggs", "almonds", "ground cinnamon"), (step,))
    assert check(reader, Restriction.of(reader, [word]), recipe).verdict == expected


def test_salad_and_glaze_are_not_learned_from_a_corpus(table):
    reader = FoodReader(table.with_learned(["salad", "glaze"]))
    assert len(reader.table) == len(table)
    peanuts = Restriction.of(reader, ["peanuts"])
    made = Recipe("Beet salad", ("2 beets", "honey"), ("Pour the glaze over the salad.",))
    assert check(reader, peanuts, made).verdict == NONE
    assert check(reader, peanuts, ["2 beets", "1 jar glaze"]).verdict == UNKNOWN


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("Peanuts", UNKNOWN), ("walnut", UNKNOWN), ("nuts", NONE), ("peanut-free", NONE)],
)
def test_a_nut_that_only_a_tag_names_is_a_doubt(reader, tag, expected):
    recipe, nuts = (
        Recipe("Slaw", ("cabbage", "lime"), tags=(tag,)),
        Restriction.of(reader, ["nuts"]),
    )
    assert check(reader, nuts, recipe).verdict == expected
    assert evidence(reader, "", recipe.ingredients, tags=recipe.tags).verdict(nuts) == expected
