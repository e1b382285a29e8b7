import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.foods.reader import LONGEST_LINE


def needs(reader, line):
    names = reader.table.names
    return " + ".join(" / ".join(names[food] for food in need) for need in reader.read(line).needs)


def mentioned(reader, line):
    return {reader.table.names[mention.food] for mention in reader.read(line).mentions}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 tins sardines, drained", "sardine"),
        ("4 bay leaves", "bay leaf"),
        ("1 aubergine", "eggplant"),
        ("JALAPEÑOS", "jalapeno"),
        ("jalapen\u0303os", "jalapeno"),
        ("\ufeffpea\u00adnuts", "peanut"),
        ("6 graham crackers", "graham cracker"),
        ("salt and pepper, to taste", "salt + black pepper"),
        ("cumin, paprika and oregano", "cumin + paprika + oregano"),
        ("chicken or vegetable stock", "chicken stock / vegetable stock"),
        ("beef, lamb or fish stock", "beef stock / lamb stock / fish stock"),
        ("red or white wine vinegar", "red wine vinegar / white wine vinegar"),
        ("fresh or dried basil", "basil / dried basil"),
        ("4 chicken breasts or thighs", "chicken breast / chicken thigh"),
        ("90 g butter (or margarine)", "butter / margarine"),
        ("tuna in olive oil", "tuna"),
        ("90 g butter, plus extra for the tin", "butter"),
        ("juice of 1 lemon", "lemon juice"),
        ("zest and juice of 3 limes", "lime zest + lime juice"),
        ("3 limes, zest and juice", "lime"),
        ("1 leg of lamb", "leg of lamb"),
        ("2 cups of peanut butter", "peanut butter"),
        ("7 fat cloves of garlic", "garlic"),
        ("6 cloves", "clove"),
        ("2 cans tomatoes", "canned tomato"),
        ("2 cans (400 g) peeled tomatoes", "canned tomato"),
        ("1 tin of chopped tomatoes", "canned tomato"),
        ("1 can sweet potatoes", "sweet potato"),
        ("evaporated low-fat milk", "evaporated milk"),
        ("Oil, vegetable", "vegetable oil"),
        ("Mint (Pudina) Leaves", "mint"),
        ("Coriander (Dhania) Seeds", "coriander seed"),
        ("egg, yolk only", "egg yolk"),
        ("brown rice vinegar", "rice vinegar"),
        ("penne pasta", "penne"),
        ("To serve (optional): crushed cashews", "cashew"),
        ("1 cup milk 2 oz chocolate", "milk + chocolate"),
        ("1 courgette - sliced thin", "zucchini"),
    ],
)
def test_lines_are_fully_understood(reader, line, expected):
    assert needs(reader, line) == expected
    assert reader.read(line).unread == ""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("tuna in olive oil", {"tuna", "olive oil"}),
        ("granola (no nuts)", {"granola"}),
        ("1 red pepper, ribs and seeds removed", {"red bell pepper"}),
        ("1 cup celery (about 3 ribs)", {"celery"}),
        ("shrimp and steak", {"shrimp", "steak"}),
        ("mushrooms, such as oyster", {"mushroom", "oyster mushroom"}),
        ("mushrooms with oysters", {"mushroom", "oyster"}),
        ("buttered peas", {"butter", "pea"}),
    ],
)
def test_every_food_in_a_line_is_mentioned(reader, line, expected):
    assert mentioned(reader, line) == expected


@pytest.mark.parametrize(
    "line", ["brocoli", "penut butter", "peanut buter", "cocnut milk", "cream of tartr"]
)
def test_a_typo_resolves_to_no_food(reader, line):
    reading = reader.read(line)
    assert reading.needs == ()
    assert reading.unread and reading.name


def test_an_unknown_brand_resolves_but_is_reported(reader):
    assert needs(reader, "2 cups Zorbo® rolled oats") == "oats"
    assert reader.read("2 cups Zorbo® rolled oats").unread == "Zorbo"


@pytest.mark.parametrize(
    ("line", "food"),
    [
        ("2 cups noodles", "noodles"),
        ("1 lb ground beef, 20% or more fat ratio", "ground beef"),
        ("1 pound (21 to 25 count prawns), shelled", "shrimp"),
    ],
)
def test_an_amount_is_no_part_of_a_food(reader, line, food):
    assert needs(reader, line) == food


def test_a_line_without_a_food_gives_its_name(reader):
    assert reader.read("2 large Zorb fruits zing, finely chopped").name == "zorb fruits zing"


@pytest.mark.parametrize("line", ["For the tarka:", "Chicken:", "For the sauce"])
def test_headings(reader, line):
    reading = reader.read(line)
    assert reading.heading and not reading.needs and not reading.unread


@pytest.mark.parametrize("line", ["8 wooden skewers", "Equipment: a cake tin", "", "---"])
def test_lines_that_are_not_food(reader, line):
    reading = reader.read(line)
    assert not (reading.needs or reading.mentions or reading.unread)


@pytest.mark.parametrize(
    ("line", "optional"),
    [
        ("1 tsp sumac (optional)", True),
        ("To serve (optional): crushed cashews", True),
        ("capers, if you like", True),
        ("1 cup sugar, plus more if desired", False),
        ("100 g pecans (toasting optional)", False),
    ],
)
def test_optional_lines(reader, line, optional):
    assert reader.read(line).optional == optional


def test_offsets_point_at_the_words(reader):
    line = "Fry the Spring Onions in sesame oil, then add no-name tofu."
    found = [line[mention.start : mention.end] for mention in reader.scan(line)]
    assert found == ["Spring Onions", "sesame oil", "tofu"]


def test_an_overlong_line_is_not_understood(reader):
    reading = reader.read("salt, " * LONGEST_LINE)
    assert reading.unread and not reading.needs


PIECES = st.sampled_from(
    [
        *("salt", "lemon", "juice", "zest", "cloves", "garlic", "chicken", "stock", "oil", "ribs"),
        *("egg", "yolk", "only", "vegan", "free", "no", "canned", "red", "pepper", "celery", "2"),
        *("and", "or", "of", "in", "such as", "plus", ",", ":", "(", ")", "-", "/", "zorb", "cup"),
        *("Lurpak", "Heinz", "fresh", "pasta", "Thai", "sauce", "with", "fried", "I", "love"),
        *("lady fingers", "okra", "mince", "&frac12;", "https://a.b/c", "😊", "bites", "%", "."),
    ]
)


@given(st.lists(PIECES, max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_text_is_read_consistently(reader, line):
    reading = reader.read(line)
    assert all(0 <= m.start < m.end <= len(line) for m in (*reading.mentions, *reader.scan(line)))
    assert {food for need in reading.needs for food in need} <= {m.food for m in reading.mentions}


def test_an_entity_inside_a_word_keeps_the_word_whole(rb):
    assert rb.resolve("2 jalape&ntilde;os, sliced").name == "jalapeno"
