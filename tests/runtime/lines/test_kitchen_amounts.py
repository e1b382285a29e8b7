"""Scaling and converting as a cook measures. test_scaling.py has the exact arithmetic."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import InputError, Recipe


def line(rb, text, factor=1, **options):
    return rb.scale(Recipe(ingredients=(text,)), factor, **options).ingredients[0]


def step(rb, text, factor=1, **options):
    recipe = Recipe(ingredients=("4 eggs", "8 tortillas", "1 cup milk"), steps=(text,))
    return rb.scale(recipe, factor, **options).steps[0]


@pytest.mark.parametrize(
    ("text", "factor", "expected"),
    [
        ("250 g sugar", "2/3", "165 g sugar"),
        ("1/3 cup oil", "2/3", "3 1/2 tbsp oil"),
        ("1/4 cup oil", "1/3", "4 tsp oil"),
        ("3/4 tsp salt", "3/4", "1/2 tsp salt"),
        ("1 2/3 cups milk", "2/3", "1 cup plus 2 tbsp milk"),
        ("2 lb beef", "2/3", "1 lb 5 oz beef"),
        ("500g/1lb 2oz carrots", "2/3", "335g/12 oz carrots"),
        ("1 cup plus 2 tbsp flour", 2, "2 1/4 cups flour"),
        ("1 teaspoon cumin", 3, "1 tablespoon cumin"),
        ("1 heaped tbsp cocoa", "1/3", "1 heaped tsp cocoa"),
        ("1/8 tsp cayenne", "1/2", "1 pinch cayenne"),
        ("Pinch of salt", "2/3", "Pinch of salt"),
        ("750g potatoes", 2, "1.5kg potatoes"),
        ("4 sprigs thyme", "2/3", "3 sprigs thyme"),
        ("2 6-ounce cod fillets", "2/3", "1 1/3 x 6-ounce cod fillets"),
        ("0.333 cup milk", "1/2", "8 tsp milk"),
        ("1 chicken, cut into 8 pieces", 2, "2 chickens, cut into 8 pieces"),
        ("A 9-inch cake pan", "2/3", "A 9-inch cake pan"),
        ("2.5cm/1in piece ginger", 2, "5cm/2in piece ginger"),
        ("1 1/4 cups milk", "2/3", "3/4 cup plus 1 tbsp milk"),
        ("0.333 cup milk", 3, "1 cup milk"),
        ("1/4 cup cilantro ($0.15)", "1/2", "2 tbsp cilantro ($0.15)"),
        ("1 pound(s) beef", 2, "2 pounds beef"),
        ("1 1 tbsp cornflour", 2, "2 tbsp cornflour"),
        ("8am - Mix the starter", 2, "8am - Mix the starter"),
    ],
)
def test_a_line_is_rounded_to_the_tools(rb, text, factor, expected):
    assert line(rb, text, factor) == expected


@pytest.mark.parametrize(
    ("text", "units", "expected"),
    [
        ("1 cup sugar", "metric", "200 g sugar"),
        ("1 cup milk", "metric", "240 ml milk"),
        ("1 cup (130 g) flour", "metric", "130 g flour"),
        ("1 stick butter", "metric", "113 g butter"),
        ("1 tsp salt", "metric", "1 tsp salt"),
        ("2 oz gin", "metric", "60 ml gin"),
        ("1 lb 8 oz beef", "metric", "680 g beef"),
        ("2 28-ounce cans tomatoes", "metric", "2 x 790 g cans tomatoes"),
        ("1 cup zorbs", "metric", "240 ml zorbs"),
        ("250 g flour", "us", "2 cups flour"),
        ("450 g beef", "us", "1 lb beef"),
        ("240ml milk", "us", "1 cup milk"),
        ("100g/3½oz butter", "us", "3 1/2 oz butter"),
        ("2 (400 g) cans tomatoes", "us", "2 (14 oz) cans tomatoes"),
    ],
)
def test_a_line_is_converted(rb, text, units, expected):
    assert line(rb, text, units=units) == expected


@pytest.mark.parametrize(
    ("text", "doubled"),
    [
        (
            "Add 450 ml water and simmer for 20 minutes.",
            "Add 900 ml water and simmer for 20 minutes.",
        ),
        (
            "Beat in 2 eggs and 1/2 tsp each salt and pepper.",
            "Beat in 4 eggs and 1 tsp each salt and pepper.",
        ),
        ("Pour 1 cup milk into a 2 quart dish.", "Pour 2 cups milk into a 2 quart dish."),
        ("Add 1 cup mozzarella balls.", "Add 2 cups mozzarella balls."),
        ("Roll into 50 g balls.", None),
        ("Shape into 12 balls.", "Shape into 24 balls."),
        ("Bake at 180 C for 25-30 minutes in a 20 cm tin or a 900 g loaf tin.", None),
        ("Use 2 tbsp for each pancake.", None),
        ("Top each bowl with 1 tbsp yogurt and 1 tsp honey.", None),
        ("Add the stock, 1/2 cup at a time.", None),
        ("Ladle 1/4 cup batter into the pan.", None),
        ("Warm 1 tortilla, and cut it into 8 wedges.", None),
        ("Grease a 12-cup muffin tin, and have a cup of tea.", None),
    ],
)
def test_steps_grow_but_for_times_sizes_and_amounts_for_each(rb, text, doubled):
    assert step(rb, text, 2) == (doubled or text)


@pytest.mark.parametrize(
    ("text", "units", "expected"),
    [
        ("Heat the oven to 425°F. Oil a pan.", "metric", "Heat the oven to 220°C. Oil a pan."),
        ("Bake at 350 degrees.", "metric", "Bake at 180°C."),
        ("Roast until it reads 165 F.", "metric", "Roast until it reads 74°C."),
        ("Heat the oven to 200C/180C fan.", "us", "Heat the oven to 400°F/350°F fan."),
        ("Bake at 350°F (175°C).", "metric", "Bake at 350°F (175°C)."),
        ("Turn the dough 90 degrees.", "us", "Turn the dough 90 degrees."),
        ("Add 1 cup sugar and 1 cup milk.", "metric", "Add 200 g sugar and 240 ml milk."),
    ],
)
def test_steps_are_converted(rb, text, units, expected):
    assert step(rb, text, units=units) == expected


def test_mujaddara_doubled_has_twice_the_water_and_the_same_times(rb):
    recipe = rb.recipe_named("mujaddara")
    assert rb.scale(recipe, 2).steps == tuple(s.replace("450 ml", "900 ml") for s in recipe.steps)
    assert "900 ml" in "".join(rb.scale(recipe, 2).steps)


def test_part_of_an_egg_is_explained_once(rb):
    recipe = Recipe(ingredients=("2 eggs", "2 hard-boiled eggs"), notes="Keeps well.")
    less = rb.scale(recipe, "2/3")
    assert less.ingredients[0] == "1 1/3 eggs"
    assert re.fullmatch(r"Keeps well.\nTo measure 1 1/3 eggs, beat 2 and use 4.* g\)\.", less.notes)
    assert rb.scale(less, "3/2").notes == recipe.notes


def test_the_yield_is_one_that_can_be_served(rb):
    recipe = Recipe(ingredients=("1 egg",), servings=8, makes="24 cookies", calories=90)
    third = rb.scale(recipe, "1/3")
    assert (third.servings, third.makes, third.calories) == (3, "8 cookies", None)
    assert rb.scale(Recipe("Pie", ("1 egg",), makes="1 9-inch pie"), 2).makes.startswith("2 ")
    assert rb.scale(recipe, servings=5).calories == 90


def test_the_household_size_and_units_are_the_defaults(empty):
    rb, stew = empty.for_cook(), Recipe(ingredients=("3 cups milk",), servings=6)
    rb.household.update(units="Metric", servings=4)
    assert (rb.household.units, rb.household.servings) == ("metric", 4)
    assert rb.scale(stew).ingredients == ("470 ml milk",)
    assert rb.scale(stew, 1, units="written") == stew
    assert rb.usual_factor(Recipe(ingredients=("1 egg",), servings=12)) == 1
    for wrong in ({"units": "imperial"}, {"servings": -1}, {"servings": 2.5}):
        with pytest.raises(InputError):
            rb.household.update(pantry="rice", **wrong)
    rb.household.update(units="written", servings=0)
    assert (rb.scale(stew), rb.household.pantry) == (stew, ())


VALUES = st.fractions(1, 40, max_denominator=4)
FACTORS = st.fractions(Fraction(1, 4), 8, max_denominator=9)
MEASURES = st.sampled_from(["cups", "tbsp", "lb", "kg", "l", "pints", "quarts"])


@given(VALUES, MEASURES, FACTORS)
def test_rounding_stays_within_five_percent(rb, value, unit, factor):
    true = rb.parse(f"{2 * value} {unit} milk").total.times(factor)
    rounded = rb.parse(line(rb, f"{2 * value} {unit} milk", factor)).total
    assert abs(rounded.to(true.unit).value / true.value - 1) <= Fraction(1, 20)


@given(VALUES, MEASURES, FACTORS)
def test_exact_scaling_can_be_undone(rb, value, unit, factor):
    text = f"{value} {unit} milk"
    back = line(rb, line(rb, text, factor, exact=True), 1 / factor, exact=True)
    assert rb.parse(back).total == rb.parse(text).total


@given(VALUES, MEASURES, FACTORS, st.sampled_from(["written", "metric", "us"]))
def test_nothing_but_amounts_changes(rb, value, unit, factor, units):
    rest, after = " rice, rinsed 3 times", " rice to a 20 cm pan, and wait 10 minutes."
    recipe = Recipe("Rice", (f"{value} {unit}{rest}",), (f"Add {value} {unit}{after}",), id="r")
    scaled = rb.scale(recipe, factor, units=units)
    amount = r"(?:[\d/. ]+(?:cups?|tbsp|tsp|lb|oz|k?g|m?l|pints?|quarts?)(?: plus)?)+"
    assert re.fullmatch(amount + rest, scaled.ingredients[0])
    assert re.fullmatch(f"Add {amount}{after}", scaled.steps[0])
    assert (scaled.title, scaled.id) == ("Rice", "r")


@given(
    st.lists(
        st.sampled_from([*"012½/-(),. ", " ", "cup", "g", "oz", "°F", " egg", " plus ", "a "])
    ),
    st.sampled_from(["written", "metric", "us"]),
)
def test_any_text_is_scaled_without_losing_its_food(rb, pieces, units):
    text = "".join(pieces)
    scaled = rb.scale(Recipe(ingredients=(text, "1 leek"), steps=(text,)), "2/3", units=units)
    assert "".join(scaled.ingredients + scaled.steps).count("egg") == 2 * text.count("egg")


@pytest.mark.parametrize(
    ("text", "total", "doubled"),
    [
        ("&#189; cup milk", "1/2 cup", "1 cup milk"),
        ("1 &frac12; cups milk", "1 1/2 cups", "3 cups milk"),
        ("1&#8211;2&nbsp;cups milk", "1-2 cups", "2&#8211;4&nbsp;cups milk"),
        ("<b>2</b> cups milk", "2 cups", "<b>4</b> cups milk"),
        ("1 cup milk (www.a.example/2019/3)", "1 cup", "2 cups milk (www.a.example/2019/3)"),
    ],
)
def test_html_and_links_are_read_as_a_browser_shows_them(rb, text, total, doubled):
    parsed = rb.parse(text)
    assert (str(parsed.total), parsed.name) == (total, "milk")
    assert line(rb, text, 2) == doubled


def test_a_step_with_html_is_scaled_as_its_line_is(rb):
    assert step(rb, "Add &#189; cup milk.", 2) == "Add 1 cup milk."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 salmon fillets", "3 salmon fillets"),
        ("4 fillets salmon", "3 fillets salmon"),
        ("4 boneless, skinless chicken thighs", "3 boneless, skinless chicken thighs"),
        ("8 slices white bread", "5 slices white bread"),
        ("1 flank steak", "2/3 flank steak"),
        ("4 onions, cut into slices", "2 2/3 onions, cut into slices"),
    ],
)
def test_what_is_served_whole_is_counted_whole(rb, text, expected):
    assert line(rb, text, "2/3") == expected


def test_a_step_counts_whole_things_as_their_line_does(rb):
    recipe = Recipe(ingredients=("4 salmon fillets",), steps=("Salt the 4 salmon fillets.",))
    assert rb.scale(recipe, "2/3").steps == ("Salt the 3 salmon fillets.",)
