"""Avoiding one food finds it inside blends and sauces, or says "unknown"."""

import pytest

from recipebowl.errors import FormatError
from recipebowl.foods.check import check
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable

INSIDE = {
    "ginger": "1 tsp mixed spice; pumpkin pie spice; garam masala; kimchi; spices; plum sauce",
    "coriander": "curry powder; garam masala; pickling spice; pastrami; falafel",
    "cumin": "taco seasoning; salsa; barbecue sauce; chorizo",
    "cinnamon": "ras el hanout; speculoos; granola; cola; mole",
    "corn": "baking powder; powdered sugar; ketchup; marshmallows; bourbon; pancake syrup",
    "yeast": "bread; panko; beer; vegetable stock; pizza dough",
    "msg": "chicken bouillon; ranch dressing; oyster sauce; onion soup mix",
    "garlic": "chicken stock; hot dogs; mayonnaise; seasoned flour; sausages",
    "onion": "chili powder; hoisin sauce; cream of mushroom soup; old bay",
    "tomato": "vegetable stock; curry sauce; beef gravy",
    "mushrooms": "vegetable bouillon; pasta sauce; veggie burger",
    "coconut": "margarine; cookies; curry sauce; vegan cheese",
    "citrus": "mayonnaise; earl grey tea; ponzu; lemon-lime soda; gin",
    "nightshades": "old bay; sausages; gluten-free flour; mustard",
    "pork": "marshmallows; chicken sausage; pie crust; turkey pepperoni; stock",
    "red meat": "elk; rabbit; gelatin; suet; chicken sausage; tripe",
    "grain": "panko; soy sauce; malt vinegar; saltines; mirin",
    "carmine": "red food coloring; jelly beans; campari",
    "shellac": "sprinkles; candy corn",
}
BY_BRAND = {
    "milk": "gluten-free flour; chipotle sauce; guacamole",
    "eggs": "chipotle sauce; gluten-free flour; pesto; buffalo sauce",
    "peanuts": "chilli oil; garlic oil; protein powder; chutney",
    "tree nuts": "gluten-free flour; coffee creamer",
    "shellfish": "chilli paste; chili crisp; curry sauce; stir-fry sauce",
    "sulphites": "coconut milk; frozen shrimp; hash browns",
    "gluten": "italian sausage; curry powder; vegan cheese",
    "soy": "canned tuna; almond milk",
    "alcohol": "vanilla extract",
}
# Doubts that no cook would have.
CLEAR = {
    "garlic": "butter; rice; canned tomatoes; mixed spice; soy sauce; bread; bacon; jam",
    "ginger": "chicken stock; salsa; cumin; italian seasoning; white vinegar",
    "corn": "flour; olive oil; cocoa powder; baking soda; cheddar; spaghetti",
    "cilantro": "chicken stock; ketchup; ground coriander; italian sausage; dried herbs",
    "pork": "vanilla extract; dark chocolate; chicken stock; ground beef; baguette",
    "red meat": "chicken breast; alligator; duck; vegetable stock",
    "mushrooms": "chicken stock; ketchup; mayonnaise; curry powder",
    "yeast": "baking powder; ketchup; flour",
    "swordfish": "anchovies; salmon",
    "milk, eggs, nuts, soy, gluten, sulphites": "rice; canned tomatoes; olive oil; black beans",
}
KOREAN = {
    "마늘": "굴소스; 소시지; 어묵; 춘장",
    "생강": "우스터소스; 깍두기",
    "옥수수": "케첩; 고추장",
}
MADE = (
    *("sauce", "condiment", "seasoning", "stock", "soup", "prepared dish", "sausage"),
    *("cured meat", "meat substitute", "baked goods", "dough", "dry mix", "cereal", "dessert"),
    *("frozen dessert", "candy", "snack", "soft drink", "liqueur", "mixer", "plant milk"),
)
# Made foods of which the row says all, apart from the kinds of vinegar.
EXACT = {
    *("black salt", "curing salt", "salt substitute", "msg", "liquid smoke", "gomashio", "tajin"),
    *("panch phoron", "everything bagel seasoning", "coconut aminos", "gremolata", "hot honey"),
    *("yuzu kosho", "verjuice", "yeast extract", "clam juice", "soy chunks", "grape-nuts"),
    *("textured vegetable protein", "shredded wheat", "popcorn kernels", "makhana", "matzo"),
    *("cotton candy", "meringue", "dulce de leche"),
}
SMALL_TABLE = """
spice | | spices | group | |
cumin | spice | spices | | |
onion | | produce | | |
tomato | | produce | | |
sauce | | condiments | | |
relish | sauce | condiments | | tomato |
passata | sauce | condiments | exact | tomato |
jam | sauce | condiments | | |
stew | | canned | | onion, tomato |
"""


def cases(lines_by_word):
    return [(word, line) for word, lines in lines_by_word.items() for line in lines.split("; ")]


def found(reader, avoid, line):
    """The verdict on a line that is understood in full."""
    assert reader.read(line).needs and not reader.read(line).unread
    return check(reader, Restriction.of(reader, avoid), line).verdict


def small_table(folder, blends):
    (folder / "foods.txt").write_text(SMALL_TABLE)
    (folder / "blends.txt").write_text(blends)
    return FoodTable.read(folder / "foods.txt", "en")


@pytest.mark.parametrize(("avoid", "line"), cases(INSIDE) + cases(BY_BRAND))
def test_what_a_made_food_may_hold_is_not_cleared(reader, avoid, line):
    assert found(reader, avoid, line) != "none found"


@pytest.mark.parametrize(("avoid", "line"), cases(CLEAR))
def test_a_food_that_cannot_hold_it_is_cleared(reader, avoid, line):
    assert found(reader, avoid, line) == "none found"


def test_a_usual_ingredient_is_certain_and_an_occasional_one_is_not(reader):
    assert found(reader, "ginger", "mixed spice") == "contains"
    assert found(reader, "ginger", "ketchup") == "unknown"


@pytest.mark.parametrize(("avoid", "line"), cases(KOREAN))
def test_korean_sauces_are_open_too(avoid, line):
    assert found(FoodReader(FoodTable.builtin("ko")), avoid, line) != "none found"


def test_every_made_food_is_open_or_known_to_be_exact(table):
    made = {kind for name in MADE for kind in table.descendants(table.ids[name])}
    made -= {table.ids["vinegar"], *table.descendants(table.ids["vinegar"])}
    closed = {table.names[food] for food in made if not table.rows[food].maybe_with}
    assert not closed - EXACT


def test_a_food_takes_the_nearest_line_unless_it_is_exact(tmp_path):
    blends = "[lists]\nsavoury = spice, onion\n[families]\nsauce = savoury\njam =\nother = spice"
    reader = FoodReader(small_table(tmp_path, blends))
    foods = ("sauce", "relish", "passata", "jam", "stew", "tomato")
    doubted = [food for food in foods if found(reader, "cumin", food) == "unknown"]
    assert doubted == ["sauce", "relish", "stew"]


@pytest.mark.parametrize("line", ["[families]\nsauce = zorb", "[families]\nzorb = onion"])
def test_an_unknown_name_is_refused(tmp_path, line):
    with pytest.raises(FormatError, match=r"blends\.txt: 'zorb' is no food"):
        small_table(tmp_path, line)
