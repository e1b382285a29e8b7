import json
import typing
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.errors import InputError
from recipebowl.household.items import Item, Planned
from recipebowl.lines.quantity import Quantity, quantity_at
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.text.language import get_language
from recipebowl.text.spans import Span


def amount(value, unit=None, upper=None, **more):
    return Quantity(Fraction(value), unit, upper and Fraction(upper), **more)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("1 lb 8 oz butter", "24 oz"),
        ("1 cup plus 8 tbsp butter", "1 1/2 cups"),
        ("1 cup plus 1 tbsp flour", "17 tbsp"),
        ("1 cup minus 4 tbsp flour", "3/4 cup"),
        ("1 kg 200 g flour", "1200 g"),
        ("500g/1lb 2oz flour", "500 g"),
        ("1 cup flour, plus 2 tbsp for dusting", "1 cup"),
        ("3-4 shallots", "3-4"),
        ("2 (400 g) cans tomatoes", "2 cans of 400 g"),
        ("2 (1 lb 4 oz) cans tomatoes", "2 cans of 20 oz"),
        ("2 lb salmon fillets (6 oz each)", "2 lb"),
        ("pinch of salt", "1 pinch"),
        ("1 pound(s) beef", "1 lb"),
        ("1 1 tbsp cornflour", "1 tbsp"),
        ("1/2 1/2 cup milk", "1/2 cup"),
        ("200 200g flour", "200 g"),
        ("2 2 lb chickens", "2 x 2 lb"),
        ("6 6-ounce steaks", "6 x 6 oz"),
        ("1 1 lb bag spinach", "1 bag of 1 lb"),
        ("0.333 cup milk", "1/3 cup"),
        ("1.67 tsp salt", "1 2/3 tsp"),
        ("0.33333334 cup milk", "1/3 cup"),
        ("0.13 tsp salt", "1/8 tsp"),
        ("0.3 cup milk", "3/10 cup"),
        ("0.33 l beer", "0.33 l"),
        ("1.38 oz yeast", "1 19/50 oz"),
        ("1 pound (21 to 25 count prawns), shelled", "1 lb"),
    ],
)
def test_how_much_a_line_asks_for(rb, line, total):
    assert str(rb.parse(line).total) == total


@pytest.mark.parametrize("line", ["salt, to taste", "8am - Mix the starter", "$5 worth of beef"])
def test_a_line_without_an_amount_has_no_total(rb, line):
    assert rb.parse(line).total is None


@pytest.mark.parametrize(
    ("line", "equivalents"),
    [
        ("100g/3½oz butter", ["3 1/2 oz"]),
        ("500g/1lb 2oz flour", ["18 oz"]),
        ("1lb 2oz/500g flour", ["500 g"]),
        ("1 cup (120 g) plus 2 tbsp (15 g) flour", ["135 g"]),
        ("1 cup (120 g) plus 2 tbsp flour", []),
        ("2 pork tenderloins (800 g in all)", ["800 g"]),
        ("1 egg beaten with 2 tbsp (30 ml) milk", []),
    ],
)
def test_equivalents_restate_the_whole_line(rb, line, equivalents):
    assert [str(each) for each in rb.parse(line).equivalents] == equivalents


def test_a_part_that_does_not_convert_is_kept_beside_the_total(rb):
    line = rb.parse("1 stick plus 2 tbsp butter")
    assert (line.total, line.extra) == (amount(1, "stick"), (amount(2, "tbsp"),))


def test_conversion_stays_within_a_dimension_and_empties_packs():
    cans = amount(2, "can", pack=amount(400, "g"))
    assert cans.to("kg") == amount("4/5", "kg")
    assert cans.times(2).contents == amount(1600, "g")
    assert cans.plus(amount(1, "can", pack=amount(200, "g"))) == amount(1000, "g")
    assert amount(1, "cup", 2).to("tbsp") == amount(16, "tbsp", 32)
    assert cans.to("cup") is amount(2).to("g") is amount(1, "g").plus(amount(1, "ml")) is None
    assert amount(1, "tbsp").minus(amount(3, "tsp")) is None
    with pytest.raises(InputError, match="not a unit"):
        cans.to("furlong")


def test_the_language_sizes_and_spells_a_unit():
    korean = get_language("ko")
    cups, end = quantity_at(korean, korean.split("2컵 넣는다"), 0)
    assert (str(cups), cups.to("ml").value, end) == ("2 컵", 400, 2)


@pytest.mark.parametrize(
    ("exact", "rounded"),
    [
        (amount("1/12", "cup"), "4 tsp"),
        (amount(12, "tsp"), "1/4 cup"),
        (amount("500/3", "g"), "165 g"),
        (amount("1/8", "lb"), "2 oz"),
        (amount("1/100", "tsp"), "1/8 tsp"),
        (amount("9/4", None, "15/4"), "2-4"),
    ],
)
def test_rounding_to_what_a_cook_can_measure(exact, rounded):
    assert str(exact.rounded()) == rounded


VOLUMES = st.builds(
    Quantity,
    st.fractions(Fraction(1, 8), 40, max_denominator=8),
    st.sampled_from(["tsp", "tbsp", "cup", "pint", "ml", "l"]),
)


@given(VOLUMES, VOLUMES)
def test_arithmetic_is_exact(one, other):
    total = one.plus(other)
    assert total == other.plus(one)
    assert total.to("ml").value == one.to("ml").value + other.to("ml").value
    assert total.minus(other).to(one.unit) == one


@given(VOLUMES)
def test_what_is_written_reads_back(rb, quantity):
    assert rb.parse(f"{quantity} milk").total == quantity


@pytest.mark.parametrize("kind", [ParsedLine, Amount, Quantity, Span, Item, Planned])
def test_result_types_have_hints_that_resolve(kind):
    assert set(typing.get_type_hints(kind)) == set(kind.__dataclass_fields__)


def test_a_parsed_line_survives_pydantic(rb):
    adapter = pytest.importorskip("pydantic").TypeAdapter(ParsedLine)
    line = rb.parse("2 (400 g) cans tomatoes")
    assert adapter.validate_python(json.loads(adapter.dump_json(line))) == line
