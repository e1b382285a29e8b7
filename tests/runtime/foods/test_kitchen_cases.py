"""Faults that users reported against other recipe software, through the public API."""

import pytest

from recipebowl.errors import InputError
from recipebowl.recipe import Recipe


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("2 tins sardines, drained", "sardines"),
        ("4 bay leaves", "bay leaf"),
        ("1 aubergine", "eggplant"),
        ("Jalapeños", "jalapeno"),
    ],
)
def test_names_of_one_food_agree_in_ranking_and_exclusions(rb, line, typed):
    assert rb.resolve(line) is not None
    assert rb.resolve(line) == rb.resolve(typed)
    assert rb.recommend([line]).recipes == rb.recommend([typed]).recipes
    assert rb.check([line], avoid=[typed]).verdict == "contains"


@pytest.mark.parametrize(
    ("have", "line"),
    [("ham", "6 graham crackers"), ("egg", "1 eggplant"), ("butter", "2 tbsp peanut butter")],
)
def test_part_of_a_word_or_name_is_no_match(rb, have, line):
    assert rb.resolve(line).name != rb.resolve(have).name
    assert rb.check([line], avoid=[have]).verdict != "contains"


def missing(rb, bowl):
    """Every food that the recipes closest to a bowl would still need."""
    return {food for recipe in rb.recommend(bowl, k=50).recipes for food in recipe.missing}


def test_a_kind_satisfies_its_parent_but_not_the_reverse(rb):
    assert "onion" in missing(rb, ["carrot", "celery"])
    assert "onion" not in missing(rb, ["carrot", "celery", "red onion"])
    assert "cheese" not in missing(rb, ["cheddar", "macaroni"])
    assert "feta" in missing(rb, ["cheese", "cucumber", "tomato", "kalamata olives"])


def test_salt_and_pepper_are_two_staples_without_an_amount(rb):
    parsed = rb.parse("salt and pepper, to taste")
    assert parsed.quantity is None
    assert [rb.resolve(food).staple for food in parsed.foods] == [True, True]


def test_a_typo_is_reported_with_an_offer(rb):
    (unknown,) = rb.recommend(["brocoli", "garlic"]).unknown
    assert unknown.text == "brocoli"
    assert "broccoli" in unknown.did_you_mean


def test_forms_of_what_is_in_the_bowl_are_not_suggested(rb):
    suggested = [rb.resolve(food.name) for food in rb.recommend(["garlic"], k=50).ingredients]
    assert len(suggested) == 50
    assert rb.resolve("garlic cloves") not in suggested
    assert rb.resolve("minced garlic") not in suggested


@pytest.mark.parametrize(
    ("avoid", "flagged", "clear"),
    [
        ("tree nuts", ["marzipan", "pesto"], ["tigernuts", "nutmeg", "butternut squash"]),
        ("tree nuts", ["To serve (optional): crushed cashews"], []),
        ("peanuts", ["2 tbsp sunflower oil or peanut oil"], ["2 tbsp sunflower oil"]),
        ("gluten", ["soy sauce"], ["gluten-free flour", "buckwheat"]),
        ("milk", ["ghee"], ["coconut milk", "cream of tartar"]),
        ("mushrooms", ["shiitake", "cream of mushroom soup"], []),
    ],
)
def test_what_is_flagged(rb, avoid, flagged, clear):
    verdicts = {line: rb.check([line], avoid=[avoid]).verdict for line in (*flagged, *clear)}
    assert verdicts == dict.fromkeys(flagged, "contains") | dict.fromkeys(clear, "none found")


@pytest.mark.parametrize("line", ["Worcestershire sauce", "gelatin", "chicken bouillon"])
def test_hidden_animal_foods_are_not_vegetarian(rb, line):
    assert rb.check([line], diet="vegetarian").verdict == "contains"


def test_a_line_that_is_not_understood_is_unknown(rb):
    assert rb.check(["1 jar Aunt Bea's special topping"], avoid=["peanuts"]).verdict == "unknown"


def test_a_misspelt_allergen_is_an_error_with_an_offer(rb):
    with pytest.raises(InputError, match="peanuts"):
        rb.recommend(["rice"], avoid=["penuts"])
    with pytest.raises(InputError, match="peanuts"):
        rb.check(["rice"], avoid=["penuts"])


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe("Chicken and rice", ("rice", "peas")),
        Recipe("Pilaf", ("rice", "peas"), ("Brown the chicken.",)),
    ],
)
def test_chicken_only_in_a_title_or_step_is_not_cleared(rb, recipe):
    assert rb.check(recipe, diet="vegetarian").verdict == "unknown"


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("eggs", "24 lady fingers"),
        ("shellfish", "300g marinara mix"),
        ("milk", "8 Lindt truffles"),
        ("tree nuts", "2 tbsp chopped dry fruits"),
        ("vegetarian", "135g pack strawberry jelly"),
        ("milk", "100g Cadbury Mini Eggs"),
        ("milk", "1 can Campbell's mushroom"),
        ("gluten", "2 cups Kellogg's Crunchy Nut"),
        ("eggs", "500g fresh linguine"),
        ("eggs", "orange curd"),
        ("gluten", "4 Scotch eggs"),
        ("gluten", "popcorn shrimp"),
        ("tree nuts", "1 cup paleo flour"),
        ("shellfish", "1 jar Thai green curry sauce"),
        ("tree nuts", "1 small Christmas pudding"),
        ("milk", "gluten-free flour"),
        ("sulphites", "bottled lemon juice"),
        ("peanuts", "chilli oil"),
        ("eggs", "chipotle sauce"),
        ("eggs", "rice, topped with 1 fried"),
    ],
)
def test_a_line_that_may_hide_the_thing_is_not_cleared(rb, word, line):
    restriction = {"diet": word} if word == "vegetarian" else {"avoid": word}
    assert rb.check([line], **restriction).verdict != "none found"
    assert rb.check([line, "salt"], **restriction).verdict != "none found"


@pytest.mark.parametrize(
    "line",
    [
        "1 cup yogurt (or sub sour cream)",
        "2 lrg carrots",
        "4 pcs chicken thighs",
        "2 pinch(es) nutmeg",
        "3 eschallots",
    ],
)
def test_everyday_wording_is_understood_in_full(rb, line):
    assert rb.check([line], avoid="lupin").verdict == "none found"


@pytest.mark.parametrize("lines", [["toppings you love"], ["rice", "toppings you love"]])
def test_unnamed_toppings_stay_unknown(rb, lines):
    assert rb.check(lines, avoid="lupin").verdict == "unknown"


@pytest.mark.parametrize(
    ("name", "food"),
    [
        ("parm", "parmesan"),
        ("PB", "peanut butter"),
        ("Lurpak", "butter"),
        ("Hellmann's", "mayonnaise"),
        ("chook", "chicken"),
        ("snags", "sausage"),
        ("mince", "ground meat"),
        ("peppers", "bell pepper"),
        ("1 pound (21 to 25 count prawns), shelled", "shrimp"),
    ],
)
def test_short_names_and_brands_are_known_foods(rb, name, food):
    assert rb.resolve(name).name == food
    assert rb.check([name], avoid=food).verdict == "contains"
