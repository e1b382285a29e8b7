from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.errors import InputError
from recipebowl.foods.reader import LONGEST_LINE, FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.lines.parser import LineParser
from recipebowl.text.language import get_language
from recipebowl.text.units import get_units


@pytest.fixture(scope="module")
def parse(rb):
    return LineParser(rb.bundle.tagger, FoodReader(FoodTable.builtin())).parse


@pytest.mark.parametrize(
    ("line", "quantity", "unit", "name"),
    [
        ("40 grams oats", "40", "g", "oats"),
        ("250 gr flour", "250", "g", "flour"),
        ("2 large leeks", "2", None, "leeks"),
        ("0,25 l milk", "1/4", "l", "milk"),
        ("1½ cups rice", "3/2", "cup", "rice"),
        ("2 1/2 cups stock", "5/2", "cup", "stock"),
        ("1/4 lemon", "1/4", None, "lemon"),
        ("1/8 tsp cayenne", "1/8", "tsp", "cayenne"),
        ("1-1/2 c. kefir", "3/2", "cup", "kefir"),
        ("1 ¹⁄₂ cups kefir", "3/2", "cup", "kefir"),
        ("1\u00a01⁄3 CUPS KEFIR", "4/3", "cup", "KEFIR"),
        (".5 kg okra", "1/2", "kg", "okra"),
        ("1,000 g okra", "1000", "g", "okra"),
        ("1 000 g okra", "1000", "g", "okra"),
        ("1,250 kg okra", "5/4", "kg", "okra"),
        ("1.500 ml kefir", "1500", "ml", "kefir"),
        ("1.125 cups kefir", "9/8", "cup", "kefir"),
        ("one and a half cups kefir", "3/2", "cup", "kefir"),
        ("two thirds of a cup of kefir", "2/3", "cup", "kefir"),
        ("half a dozen quail eggs", "6", None, "quail eggs"),
        ("half a papaya", "1/2", None, "papaya"),
        ("a pinch of sumac", "1", "pinch", "sumac"),
        ("pinch sumac", None, "pinch", "sumac"),
        ("1 T sumac", "1", "tbsp", "sumac"),
        ("1 t sumac", "1", "tsp", "sumac"),
        ("2 heaped tsp sumac", "2", "tsp", "sumac"),
        ("3 fl. oz. mirin", "3", "fl oz", "mirin"),
        ("- 2 tins sardines, drained", "2", "can", "sardines"),
        ("7 garlic cloves", "7", "clove", "garlic"),
        ("7 cloves", "7", None, "cloves"),
        ("2 T-bone steaks", "2", None, "T-bone steaks"),
        ("Okra: 200 g", "200", "g", "Okra"),
        ("Quince - 1, chopped", "1", None, "Quince"),
        ("3. 2 cups kefir", "2", "cup", "kefir"),
        ("1 lg quince", "1", None, "quince"),
        ("a little ghee", None, None, "ghee"),
        ("eggs x 2", "2", None, "eggs"),
        ("2% milk", None, None, "2% milk"),
        ("7-Up", None, None, "7-Up"),
        ("half-and-half", None, None, "half-and-half"),
        ("1/0 cup kefir", None, "cup", "kefir"),
        ("9" * 40 + " eggs", None, None, "eggs"),
        ("", None, None, ""),
    ],
)
def test_main_amount_and_name(parse, line, quantity, unit, name):
    parsed = parse(line)
    assert (parsed.quantity, parsed.unit) == (quantity and Fraction(quantity), unit)
    assert (parsed.name, parsed.text, parsed.upper) == (name, line, None)


@pytest.mark.parametrize(
    "line",
    ["3-4 shallots", "3 – 4 shallots", "3 to 4 shallots", "three or four figs", "3 g - 4 g agar"],
)
def test_ranges(parse, line):
    assert (parse(line).quantity, parse(line).upper) == (3, 4)


@pytest.mark.parametrize(
    ("line", "count", "size"),
    [
        ("2 (400 g) cans tomatoes", (2, "can"), (400, "g")),
        ("2 x 400g tins lychees", (2, "can"), (400, "g")),
        ("1 14-ounce can lychees", (1, "can"), (14, "oz")),
        ("1-14 oz can lychees", (1, "can"), (14, "oz")),
        ("3 jars (15 oz.) lychees", (3, "jar"), (15, "oz")),
        ("2 hake fillets (about 6 oz each)", (2, None), (6, "oz")),
        ("Two ½-pound hake fillets", (2, None), (0.5, "lb")),
    ],
)
def test_packs(parse, line, count, size):
    parsed = parse(line)
    assert (parsed.quantity, parsed.unit) == count
    assert (parsed.pack.quantity, parsed.pack.unit) == size


@pytest.mark.parametrize(
    ("line", "roles"),
    [
        ("100g/3½oz okra", "main equivalent"),
        ("1kg/2lb 4oz okra", "main equivalent plus"),
        ("1 cup plus 2 tbsp kefir", "main plus"),
        ("1 cup minus 2 tbsp kefir", "main minus"),
        ("1 tbsp fresh lovage or 1 tsp dried", "main alternative"),
        ("4 small or 3 large quinces", "main alternative"),
        ("1 lb okra, cut into 1-inch lengths", "main size"),
        ("1 egg beaten with 2 tbsp kefir", "main other"),
    ],
)
def test_roles_of_further_amounts(parse, line, roles):
    assert [amount.role for amount in parse(line).amounts] == roles.split()


def test_places_cover_just_the_numbers_that_scale(parse):
    line = "1½-2 (400 g) cans lychees, plus 2 tbsp syrup"
    scaling = [amount for amount in parse(line).amounts if amount.scales]
    places = [at for a in scaling for at in (a.quantity_at, a.upper_at, a.unit_at) if at]
    assert [line[start:end] for start, end in places] == ["1½", "2", "cans", "2", "tbsp"]


def test_foods_alternatives_optional_lines_and_headings(parse):
    both = parse("salt and pepper, to taste")
    assert (len(both.foods), both.quantity, both.comment) == (2, None, "to taste")
    either = parse("2 tbsp sunflower oil or peanut oil")
    assert (either.foods, either.alternatives) == (("sunflower oil",), ("peanut oil",))
    assert parse("To serve (optional): crushed cashews").optional
    heading = parse("For the tarka:")
    assert (heading.heading, heading.name, heading.foods) == (True, "For the tarka", ())


@given(st.integers(1, 99), st.fractions(0, 1, max_denominator=16), st.sampled_from(["cups", "oz"]))
def test_mixed_numbers_are_exact(parse, whole, part, unit):
    written = f"{whole} {part}" if 0 < part < 1 else str(whole + part)
    assert parse(f"{written} {unit} rice").quantity == whole + part


PIECES = "1 0 1/0 ½ 2,5 1.000 - / ( ) x a half or plus to of g can inch each eggs , % ² ٣ ' \n"


@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES.split(" "))).map(" ".join))
def test_any_text_parses(parse, line):
    for amount in parse(line).amounts:
        assert (amount.quantity is None) == (amount.quantity_at is None)
        assert amount.quantity_at is None or line[slice(*amount.quantity_at)].strip()


@pytest.mark.parametrize(
    "line", ["egg " * LONGEST_LINE, None, b"egg"], ids=["long", "none", "bytes"]
)
def test_refuses_what_is_not_a_line(rb, line):
    with pytest.raises(InputError, match="An ingredient line"):
        rb.parse(line)


def test_units_convert_exactly_and_only_within_a_kind():
    units = get_units(get_language("en"))
    assert units.convert(Fraction(1), "cup", "tsp") == 48
    assert units.convert(Fraction(3, 2), "lb", "oz") == 24
    assert units.convert(Fraction(1), "cup", "g") is None
    assert units.convert(Fraction(1), "can", "jar") is None
    assert units.convert(Fraction(2), None, "g") is None
    assert [units["pinch"].spell(Fraction(n, 2)) for n in (1, 2, 3)] == [
        "pinch",
        "pinch",
        "pinches",
    ]
    with pytest.raises(InputError, match="not a unit"):
        units["furlong"]
