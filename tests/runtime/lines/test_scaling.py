from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import Recipe
from recipebowl.errors import InputError


def scaled(rb, line, factor):
    return rb.scale(Recipe(ingredients=(line,)), factor, exact=True).ingredients[0]


def test_a_half_that_follows_its_unit_is_scaled_with_the_rest(rb):
    assert scaled(rb, "2 cups and a half rice", 2) == "5 cups rice"
    assert scaled(rb, "a cup and a half of milk", "1/3") == "1/2 cup of milk"


@pytest.mark.parametrize(
    ("line", "quantity", "unit", "doubled"),
    [
        ("40 grams oats", 40, "g", "80 grams oats"),
        ("250 gr flour", 250, "g", "500 gr flour"),
        ("2 large leeks", 2, None, "4 large leeks"),
        ("0,25 l milk", Fraction(1, 4), "l", "0,5 l milk"),
        ("1½ cups rice", Fraction(3, 2), "cup", "3 cups rice"),
    ],
)
def test_amounts_as_people_write_them(rb, line, quantity, unit, doubled):
    assert (rb.parse(line).quantity, rb.parse(line).unit) == (quantity, unit)
    assert scaled(rb, line, 2) == doubled


@pytest.mark.parametrize(
    ("line", "factor", "expected"),
    [
        ("3-4 shallots", 2, "6-8 shallots"),
        ("2 1/2 cups stock", 2, "5 cups stock"),
        ("1/4 lemon", 4, "1 lemon"),
        ("1/8 tsp cayenne", "1/2", "1/16 tsp cayenne"),
        ("2 (400 g) cans tomatoes", 2, "4 (400 g) cans tomatoes"),
        ("2 (400 g) cans tomatoes", 0.5, "1 (400 g) can tomatoes"),
        ("400g tin tomatoes", 2, "2 x 400g tins tomatoes"),
        ("one 14-ounce can coconut milk", 2, "2 x 14-ounce cans coconut milk"),
        ("2 salmon fillets (6 oz each)", 0.5, "1 salmon fillet (6 oz each)"),
        ("2 lbs beef, cut into 1-inch cubes", 0.5, "1 lb beef, cut into 1-inch cubes"),
        ("1 cup plus 2 tbsp flour", 2, "2 cups plus 4 tbsp flour"),
        ("100g/1oz butter", 0.5, "50g/½oz butter"),
        ("1 tablespoon thyme or 1 teaspoon dried", 2, "2 tablespoons thyme or 2 teaspoons dried"),
        ("1 egg beaten with 2 tbsp milk", 2, "2 eggs beaten with 4 tbsp milk"),
        ("Pinch of salt", 2, "2 pinches of salt"),
        ("small bunch parsley, chopped", 3, "3 small bunches parsley, chopped"),
        ("half an onion", 4, "2 onions"),
        ("juice of 1 lemon", 2, "juice of 2 lemons"),
        ("1 lemon or lime", 2, "2 lemons or limes"),
        ("1 red or green pepper", 2, "2 red or green peppers"),
        ("1 bay leaf", 2, "2 bay leaves"),
        ("1 ripe tomato, diced", 3, "3 ripe tomatoes, diced"),
        ("2 anchovies", 0.5, "1 anchovy"),
        ("1 squid", 2, "2 squid"),
        ("1 cup pot barley", 2, "2 cups pot barley"),
        ("75 g sugar", 0.5, "37.5 g sugar"),
        ("100 g sugar", 1 / 3, "33 1/3 g sugar"),
        ("9 g yeast", "1/8", "1 1/8 g yeast"),
        ("1,250 g potatoes", 2, "2500 g potatoes"),
        ("1 cup 2% milk", 2, "2 cups 2% milk"),
        ("1 jar Aunt Bea's special topping", 2, "2 jars Aunt Bea's special topping"),
        ("1 pound(s) beef", 2, "2 pounds beef"),
        ("2 pinch(es) nutmeg", 2, "4 pinches nutmeg"),
        ("2 onion(s), diced", 0.5, "1 onion, diced"),
        ("1 1 tbsp cornflour", 2, "2 tbsp cornflour"),
        ("1 2 cup jar pesto", 2, "2 x 2 cup jars pesto"),
        ("8am - Mix the starter", 2, "8am - Mix the starter"),
        ("7:30 p.m. - Fold in 10 g salt", 2, "7:30 p.m. - Fold in 20 g salt"),
        ("1 cup syrup (2:1)", 2, "2 cups syrup (2:1)"),
        ("1/4 cup cilantro ($0.15)", 0.5, "1/8 cup cilantro ($0.15)"),
        ("2 leeks (1,20 €)", 2, "4 leeks (1,20 €)"),
        ("2 leeks (90 cents)", 2, "4 leeks (90 cents)"),
        ("1 lb shrimp (26-30 ct)", 2, "2 lb shrimp (26-30 ct)"),
        ("0.333 cup milk", 0.5, "1/6 cup milk"),
        ("0.333 cup milk", 3, "1 cup milk"),
        ("salt, to taste", 2, "salt, to taste"),
        ("For the 2 layers:", 2, "For the 2 layers:"),
    ],
)
def test_only_amounts_and_their_nouns_change(rb, line, factor, expected):
    assert scaled(rb, line, factor) == expected


def test_packs_keep_their_size(rb):
    line = rb.parse(scaled(rb, "2 (400 g) cans tomatoes", 2))
    assert (line.quantity, line.unit, line.pack.quantity, line.pack.unit) == (4, "can", 400, "g")


def test_servings_grow_and_the_rest_stays(rb):
    recipe = Recipe("Eggs", ("2 eggs",), ("Boil for 6 minutes.",), servings=2, calories=70)
    assert rb.scale(recipe, "1 1/2") == Recipe(
        "Eggs", ("3 eggs",), recipe.steps, servings=3, calories=70
    )
    assert rb.scale(recipe, 1) == recipe


@pytest.mark.parametrize("factor", ["1.5", "1,5", "3/2", "1½", " 1 1/2 ", "1.5x", Fraction(3, 2)])
def test_a_factor_as_people_type_it(rb, factor):
    assert scaled(rb, "2 eggs", factor) == "3 eggs"


@pytest.mark.parametrize(
    "factor",
    [0, -1, "-2", "", "lots", "1/0", "1e99999999", "1,500", 1001, True, float("nan")],
)
def test_a_bad_factor_is_refused(rb, factor):
    with pytest.raises(InputError, match="Cannot scale"):
        scaled(rb, "2 eggs", factor)


@given(
    st.fractions(Fraction(1, 8), 40, max_denominator=8),
    st.sampled_from(["g flour", "kg potatoes", "cups milk", "tsp cumin", "onions", "ml cream"]),
    st.fractions(Fraction(1, 8), 12, max_denominator=8),
)
def test_a_scaled_line_reads_back_exactly(rb, quantity, rest, factor):
    before = rb.parse(f"{quantity} {rest}")
    after = rb.parse(scaled(rb, before.text, factor))
    assert (after.quantity, after.unit, after.foods) == (
        quantity * factor,
        before.unit,
        before.foods,
    )


@given(st.lists(st.sampled_from([*"12½/-(),.x ", " ", "can", "g", " of ", "egg", " or ", "İ"])))
def test_any_line_scales_and_is_shopped_for(rb, pieces):
    line = "".join(pieces)
    assert scaled(rb, line, 2).count("egg") == line.count("egg")
    assert all(item.text for item in rb.shopping_list([(Recipe(ingredients=(line,)), 2)]))


def test_a_line_too_long_to_parse_stays_as_it_is(rb):
    long = "2 cups rice " + "well rinsed " * 300 + "twice"
    recipe = Recipe("Rice", (long, "1 egg"), ("Boil the rice and the egg.",))
    assert rb.scale(recipe, 2).ingredients == (long, "2 eggs")
    assert len(rb.method(recipe).steps) == 1
