from fractions import Fraction

import msgpack
import pytest

from recipebowl.foods.table import FoodTable
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.weighing import get_scales


@pytest.fixture(scope="module")
def table():
    return FoodTable.builtin("en")


@pytest.fixture
def grams(rb, table):
    return lambda line: get_scales(table).grams(rb.parse(line))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 cups flour", 250),
        ("1 cup packed brown sugar", 220),
        ("1 stick plus 2 tbsp butter", 141),
        ("3 eggs", 150),
        ("1 chicken breast", 174),
        ("2 (400 g) cans tomatoes", 800),
        ("1 can chickpeas", 425),
        ("1 cup (140 g) flour", 140),
        ("1 cup rice", 185),
        ("1 cup cooked rice", 158),
        ("1 cup rice, cooked", 185),
        ("1 cup sliced almonds", 92),
        ("1 cup whole almonds", 143),
        ("200-300 g potatoes", 250),
        ("100 g zorblefruit", 100),
    ],
)
def test_a_line_is_weighed_as_it_describes_its_food(grams, line, expected):
    assert grams(line) == pytest.approx(expected, rel=0.13)


@pytest.mark.parametrize("line", ["salt to taste", "1 cup zorblefruit", "2 racks milk", "Sauce:"])
def test_a_line_that_cannot_be_weighed_says_so(grams, line):
    assert grams(line) is None


@pytest.mark.parametrize("liquid", ["chicken stock", "white vinegar", "milk", "sherry", "gin"])
def test_a_thin_liquid_weighs_about_what_water_does(grams, liquid):
    assert 930 < grams(f"1 litre {liquid}") < 1050


def test_size_matters(grams):
    assert grams("1 small onion") < grams("1 onion") < grams("1 large onion")
    assert grams("1 (6 inch) flour tortilla") < grams("1 (10 inch) flour tortilla") / 2


@pytest.mark.parametrize(
    ("food", "less", "more"),
    [
        ("chicken thigh", "bone-in chicken thighs", "boneless chicken thighs"),
        ("chickpea", "can chickpeas, drained", "can chickpeas with their liquid"),
        ("banana", "bananas, peeled", "peeled bananas"),
    ],
)
def test_bone_peel_and_brine_are_weighed_but_not_eaten(table, food, less, more):
    pound = Quantity(Fraction(1), "lb")
    less, more = (get_scales(table).weight(table.ids[food], line) for line in (less, more))
    assert less.grams(pound) == more.grams(pound)
    assert less.eaten(pound) < 0.9 * more.eaten(pound)


def test_grams_turn_back_into_cups_and_pieces(table):
    onion = get_scales(table).weight(table.ids["onion"])
    for quantity in (Quantity(Fraction(3)), Quantity(Fraction(3, 2), "cup")):
        assert onion.amount(onion.grams(quantity), quantity.unit) == quantity
    assert onion.amount(100, "rack") is None


def test_a_kind_of_a_food_takes_its_parents_row(table):
    rows = get_scales(table).weights.rows
    assert rows(table.ids["basmati rice"])["cooked"].usda == rows(table.ids["rice"])["cooked"].usda


def test_every_figure_is_physically_possible(table):
    foods = msgpack.unpackb(get_scales(table).weights.pack())["foods"]
    assert len(foods) > 0.85 * len(table)
    for food, states in foods.items():
        for usda, (kcal, protein, fat, _, carbohydrate, *_), figures in states.values():
            assert len(usda) in (5, 8) and kcal <= 902 and protein + fat + carbohydrate < 102, food
            assert 0 <= figures.get("edible", 1) <= 1 and figures.get("cup", 1) < 380, food


def test_korean_has_no_weights():
    table = FoodTable.builtin("ko")
    assert get_scales(table).weight(0) is None


@pytest.mark.parametrize("line", ["16 peanut butter cups", "24 large shrimp (21 to 25 per lb)"])
def test_a_measure_after_the_name_is_not_the_lines_unit(grams, line):
    assert 150 < grams(line) < 600
