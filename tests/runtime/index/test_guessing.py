import pytest

from recipebowl.errors import BundleError
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.index.guessing import GuesserWeights, Known, shipped_guesser
from recipebowl_artifacts import GUESSERS

BROWNIES = "dark chocolate, butter, sugar, egg, flour, walnut"
STEW = "beef stew meat, onion, carrot, potato, red wine, beef stock, thyme"


@pytest.fixture(scope="module")
def guess():
    table, tags = FoodTable.builtin("en"), TagTable.builtin("en")
    guesser = shipped_guesser(table, tags)

    def guess(foods, title="", stated=()):
        known = Known([table.ids[n] for n in foods.split(", ") if n], title, tags.read(stated))
        return {tags.names[tag] for tag in guesser.complete([known])[0]}

    return guess


@pytest.mark.parametrize("titled", [True, False])
@pytest.mark.parametrize(
    ("title", "foods", "course"),
    [
        ("Walnut Brownies", BROWNIES, "dessert"),
        ("Beef Stew", STEW, "main dish"),
        ("Gin Sour", "gin, lemon juice, simple syrup, ice", "drink"),
    ],
)
def test_a_plain_case_gets_its_course(guess, title, foods, course, titled):
    assert course in guess(foods, title * titled)


def test_the_title_tells_dishes_of_the_same_foods_apart(guess):
    foods = "flour, milk, egg, butter, sugar, baking powder, blueberry"
    assert guess(foods, "Blueberry Pancakes") == {"breakfast"}
    assert guess(foods, "Blueberry Cake") == {"dessert"}


def test_a_kind_of_dish_is_evidence_of_the_course(guess):
    foods = "flour, milk, egg, butter, baking powder"
    assert "dessert" not in guess(foods)
    assert "dessert" in guess(foods, stated=["cake"])


def test_a_cuisine_comes_with_the_broader_ones(guess):
    foods = "paneer, garam masala, turmeric, cumin seed, ghee, ginger, spinach"
    assert {"indian", "asian"} <= guess(foods, "Palak Paneer")


def test_only_the_kind_of_tag_that_is_lacking_is_guessed(guess):
    assert guess(BROWNIES, "Walnut Brownies", ["snack"]) == {"snack"}
    foods = "chicken thigh, corn tortilla, salsa, cumin, jalapeno, cilantro"
    assert "mexican" in guess(foods, "Chicken Tacos", ["lunch"])
    assert guess(foods, "Chicken Tacos", ["fusion"]) == {"fusion", "main dish"}


def test_it_abstains_on_little_evidence(guess):
    assert guess("") == guess("", "Grandmother's Favourite") == guess("salt, water") == set()


def test_a_food_that_it_lacks_stands_as_its_nearest_relative(tmp_path):
    path = tmp_path / "foods.txt"
    rows = ["gin | | drinks | | |", "moon gin | gin | drinks | | |", "ice | | drinks | | |"]
    path.write_text("\n".join(rows))
    tags = TagTable.builtin("en")
    guesser = shipped_guesser(FoodTable.read(path, "en"), tags)
    assert guesser.complete([Known([1], "", [])]) == [[tags.find("drink")]]


def test_korean_gets_no_guesses():
    assert shipped_guesser(FoodTable.builtin("ko"), TagTable.builtin("ko")) is None


def test_the_file_is_small_and_damage_is_named(tmp_path):
    shipped = (GUESSERS / "en.guesser").read_bytes()
    assert len(shipped) < 400_000
    (cut := tmp_path / "cut.guesser").write_bytes(shipped[:1000])
    with pytest.raises(BundleError, match="damaged"):
        GuesserWeights.load(cut)
