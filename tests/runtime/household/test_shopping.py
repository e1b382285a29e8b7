from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import InputError

SOUP = Recipe(
    "Soup",
    (
        "For the soup:",
        "1 onion, diced",
        "2 carrots",
        "salt and pepper, to taste",
        "100 ml cream",
        "1 jar Aunt Bea's special topping",
        "To serve (optional): crushed cashews",
        "4 wooden skewers",
    ),
    id="soup",
)
SALAD = Recipe("Salad", ("150 g carrots", "1 lime"), id="salad")


@pytest.fixture
def kitchen(tmp_path):
    return RecipeBowl(recipes=[SOUP, SALAD], cookbook=tmp_path / "cookbook.db")


@pytest.mark.parametrize(
    ("lines", "amounts", "text"),
    [
        (["1 lime", "2 limes"], ("3",), "3 limes"),
        (["2 carrots", "150 g carrots"], ("about 5",), "about 5 carrots"),
        (["1 aubergine", "1 eggplant"], ("2",), "2 eggplants"),
        (["1 lime", "1 lime"], ("2",), "2 limes"),
        (["1 kg rice", "250 g rice"], ("1.25 kg",), "1.25 kg rice"),
        (["1 tbsp honey", "3 tsp honey"], ("2 tbsp",), "2 tbsp honey"),
        (["1 cup milk", "4 tbsp milk"], ("1 1/4 cups",), "1 1/4 cups milk"),
        (["1 cup milk", "1 tsp milk"], ("1 cup",), "1 cup milk"),
        (["1 cup plus 2 tbsp milk"], ("1 cup plus 2 tbsp",), "1 cup plus 2 tbsp milk"),
        (["1 cup milk", "100 ml milk"], ("about 340 ml",), "about 340 ml milk"),
        (["100g/3½oz butter", "50 g butter"], ("150 g",), "150 g butter"),
        (["500g/1lb 2oz carrots"], ("500 g",), "500 g carrots"),
        (["1 cup minus 2 tbsp milk"], ("3/4 cup plus 2 tbsp",), "3/4 cup plus 2 tbsp milk"),
        (["3-4 shallots", "2 shallots"], ("5-6",), "5-6 shallots"),
        (["2 garlic cloves", "1 clove garlic"], ("3 cloves",), "3 cloves garlic"),
        (["1 bay leaf", "2 bay leaves"], ("3",), "3 bay leaves"),
        (["zest and juice of 1 lemon", "1 lemon"], ("2",), "2 lemons"),
        (["2 egg yolks", "1 egg"], ("3",), "3 eggs"),
        (["1 lemon", "4 tbsp lemon juice"], ("3",), "3 lemons"),
        (["4 tbsp lemon juice"], ("4 tbsp",), "4 tbsp lemon juice"),
        (["6 peach halves"], ("6 halves",), "6 peach halves"),
        (["6 large or 8 small celery stalks"], ("6 stalks",), "6 celery stalks"),
        (
            ["8 broccoli florets", "1 broccoli"],
            ("8 florets", "1"),
            "8 broccoli florets + 1 broccoli",
        ),
        (["2 salmon fillets", "1 salmon fillet"], ("3",), "3 salmon fillets"),
        (["2 chipotles in adobo"], ("2",), "2 chipotles in adobo"),
        (["4 lettuce leaves"], ("4 leaves",), "4 leaves lettuce"),
        (["4 lettuce leaves", "1 lettuce"], ("about 2",), "about 2 lettuces"),
        (["2 salmon fillets", "1 skinless salmon fillet"], ("3",), "3 salmon fillets"),
        (["4 burger patties"], ("4",), "4 burger patties"),
        (["1 prebaked pizza crust"], ("1",), "1 pizza crust"),
        (["1 graham cracker crust"], ("1",), "1 graham cracker crust"),
        (["6 celery leaves"], ("6",), "6 celery leaves"),
        (["parsley", "2 tbsp parsley"], ("2 tbsp", "some"), "2 tbsp parsley, and some more"),
        (["bunch of parsley", "1 bunch parsley"], ("2 bunches",), "2 bunches parsley"),
        (["parsley"], (), "parsley"),
    ],
)
def test_amounts_merge_where_units_allow(rb, lines, amounts, text):
    (item,) = rb.shopping_list(Recipe(ingredients=(line,)) for line in lines)
    assert (item.amounts, item.text) == (amounts, text)


def test_packs_of_two_sizes_are_bought_as_the_larger(rb):
    big, small = (Recipe(ingredients=(f"2 ({size} g) cans tomatoes",)) for size in (400, 200))
    (item,) = rb.shopping_list([(big, 2), small])
    assert item.amounts == ("about 5 cans of 400 g",)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 egg beaten with 2 tbsp milk", {"egg": ("1",)}),
        ("1 tsp each cumin and paprika", {"cumin": ("1 tsp",), "paprika": ("1 tsp",)}),
        ("2 carrots and 1 leek", {"carrot": ("2",), "leek": ("1",)}),
        ("1 egg yolk and 2 egg whites", {"egg": ("3",)}),
    ],
)
def test_each_food_of_a_line_has_its_own_amount(rb, line, expected):
    items = rb.shopping_list(Recipe(ingredients=(line,)))
    assert expected.items() <= {item.name: item.amounts for item in items}.items()


def test_the_list_is_by_aisle_less_the_pantry_and_keeps_unknown_lines(kitchen):
    kitchen.household.update(pantry=["red onion"])
    kitchen.shopping.add("soup", 2)
    kitchen.shopping.add("salad")
    assert kitchen.shopping.text().split("\n") == [
        "Produce",
        "- about 7 carrots",
        "- 1 lime",
        "",
        "Dairy",
        "- 200 ml cream",
        "",
        "Other",
        "- 2 jars Aunt Bea's special topping",
        "",
        "Check that you have enough",
        "- 2 onions",
    ]
    assert kitchen.shopping.items() == kitchen.shopping_list([("soup", 2), SALAD])


def test_the_list_persists_and_can_be_edited(kitchen, tmp_path):
    kitchen.shopping.add("soup")
    kitchen.shopping.add("salad", "1/2")
    kitchen.shopping.add("soup", 3)
    other = RecipeBowl(recipes=[SOUP, SALAD], cookbook=tmp_path / "cookbook.db")
    assert [(r.id, r.factor) for r in other.shopping.recipes] == [
        ("soup", 3),
        ("salad", Fraction(1, 2)),
    ]
    other.shopping.remove("soup")
    assert [item.text for item in kitchen.shopping.items()] == ["75 g carrots", "1 lime"]
    for edit in (kitchen.shopping.add, kitchen.shopping.remove):
        with pytest.raises(InputError, match="'stew'"):
            edit("stew")
    other.shopping.clear()
    assert (kitchen.shopping.recipes, kitchen.shopping.text()) == ((), "")


def test_a_recipe_that_is_gone_is_named_and_can_be_removed(kitchen, tmp_path):
    kitchen.shopping.add("soup")
    other = RecipeBowl(recipes=[SALAD], cookbook=tmp_path / "cookbook.db")
    assert [(r.title, r.found) for r in other.shopping.recipes] == [("Soup", False)]
    assert other.shopping.text() == "Not counted, because the recipe is gone\n- Soup"
    other.shopping.remove("soup")
    assert other.shopping.recipes == ()


def test_an_avoided_food_is_passed_over_or_marked(kitchen):
    kitchen.household.update(avoid="peanuts")
    recipe = Recipe(ingredients=("50 g peanuts or sunflower seeds", "2 tbsp peanut butter"))
    items = {
        item.name: (item.amounts, bool(item.warning)) for item in kitchen.shopping_list(recipe)
    }
    assert items == {"sunflower seed": (("50 g",), False), "peanut butter": (("2 tbsp",), True)}


def test_an_overlong_line_is_kept(rb):
    line = "2 eggs " + "very " * 500 + "fresh"
    assert [item.text for item in rb.shopping_list(Recipe(ingredients=(line,)))] == [line]


@given(st.lists(st.tuples(st.integers(1, 900), st.sampled_from(["g", "kg"])), min_size=1))
def test_merged_weights_add_up_exactly(rb, weights):
    lines = tuple(f"{number} {unit} rice" for number, unit in weights)
    (item,) = rb.shopping_list(Recipe(ingredients=lines))
    total, grams = rb.parse(item.text), {"g": 1, "kg": 1000}
    assert total.quantity * grams[total.unit] == sum(n * grams[unit] for n, unit in weights)


def test_an_alias_made_elsewhere_reaches_the_view_and_the_list(kitchen, tmp_path):
    recipe = Recipe("Bake", ("2 zorbs", "1 eggplant"))
    assert len(kitchen.shopping_list(recipe)) == 2
    RecipeBowl(cookbook=tmp_path / "cookbook.db").cookbook.alias("zorb", "eggplant")
    assert [item.text for item in kitchen.shopping_list(recipe)] == ["3 eggplants"]
    assert kitchen.lines(recipe, "aubergine")[0].status == "have"


def test_factors_may_come_in_a_mapping(kitchen):
    assert [item.text for item in kitchen.shopping_list({"salad": 2})] == [
        "300 g carrots",
        "2 limes",
    ]
