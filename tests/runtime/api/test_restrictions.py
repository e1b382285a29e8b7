"""A restriction is read in the sense that a cook means, or it is refused."""

from contextlib import suppress

import pytest

from recipebowl import Recipe, RestrictionError


@pytest.mark.parametrize(
    ("restriction", "line"),
    [
        *(("alpha-gal", "1 lb elk"), ("soft cheese", "200 g brie"), ("pure veg", "bacon")),
        *(("grain-free", "panko"), ("root vegetables", "potato"), ("msg", "chicken bouillon")),
        *(("pure veg", "2 eggs"), ("veggie", "bacon"), ("greens", "kale"), ("beans", "chickpeas")),
        *(("cereals", "oats"), ("game", "venison"), ("game meat", "alligator")),
        *(("raw egg", "mayonnaise"), ("dark meat", "chicken thigh"), ("white meat", "turkey")),
        *(("fresh cheese", "ricotta"), ("unpasteurised cheese", "camembert")),
        *(("smoked meat", "bacon"), ("whole grains", "brown rice"), ("tropical fruit", "mango")),
        *(("red pepper", "cayenne"), ("oily fish", "mackerel"), ("lactose", "ghee")),
        *(("non-veg", "egg"), ("chilli", "jalapeno"), ("fungi", "yeast"), ("spicy", "habanero")),
    ],
)
def test_no_sense_of_a_restriction_clears_what_it_is_meant_to_catch(empty, restriction, line):
    for argument in ("avoid", "diet"):
        with suppress(RestrictionError):
            check = empty.check(line, **{argument: restriction})
            assert (check.verdict != "none found", len(check.read_as)) == (True, 1)


def test_an_answer_says_how_a_restriction_was_read(rb):
    (said,) = rb.restrictions(avoid="groundnuts").read_as
    assert said.startswith('peanuts (you said "groundnuts")')
    for call in (rb.recommend, rb.use_up, rb.check):
        assert call("rice", avoid="groundnuts").read_as == (said,)
    for call in (rb.cookable, rb.what_to_buy):
        assert call(1, foods="rice", avoid="groundnuts").read_as == (said,)


RULES = {
    "halal": ("pork, lard, chorizo, white wine, rum, black pudding", "gelatin", "chicken, shrimp"),
    "kosher": ("bacon, shrimp, squid, catfish, rabbit", "gelatin", "beef, salmon, milk, egg"),
    "jain": (
        "onion, garlic, potato, carrot, honey, egg, mushrooms",
        "curry powder, vegetables",
        "rice, ghee, spinach, cucumber, cornstarch, turmeric",
    ),
    "pregnancy": ("liver, brie, swordfish, salami, gin", "goat cheese", "cheddar, salmon, egg"),
    "alpha-gal": ("beef, lamb, venison, lard, bacon", "sausage casing", "chicken, cod, milk"),
}


@pytest.mark.parametrize("diet", RULES)
def test_a_rule_about_ingredients(empty, diet):
    def verdicts(foods):
        return {empty.check(food, diet=diet).verdict for food in foods.split(", ")}

    held, doubted, allowed = RULES[diet]
    assert (verdicts(held), verdicts(allowed)) == ({"contains"}, {"none found"})
    assert "none found" not in verdicts(doubted)
    (said,) = empty.restrictions(diet=diet).read_as
    assert all(words in said for words in ("certification", "cooking", "not checked"))


def test_kosher_keeps_meat_and_milk_apart(empty):
    burger, melt, both = (
        Recipe(title, lines, id=title)
        for title, lines in (
            ("Patties", ("1 lb beef", "1 onion")),
            ("Creamed onions", ("1 cup cream", "1 onion")),
            ("Stroganoff", ("1 lb beef", "1 cup cream", "1 onion")),
        )
    )
    rb = empty.for_cook(diet="kosher", recipes=[burger, melt, both])
    assert [rb.check(each).verdict for each in (melt, both)] == ["none found", "contains"]
    advice = rb.recommend("onion, cream")
    assert {match.id for match in advice.recipes} == {"Patties", "Creamed onions"}
    assert not any(match.could_add for match in advice.recipes)
    for food in ("beef", "cream"):
        for suggestion in rb.recommend(food, k=200).ingredients:
            assert rb.check([food, suggestion.name]).verdict == "none found", suggestion.name
    for swap in rb.substitutes("oil", context="beef"):
        assert rb.check(["beef", *swap.foods]).verdict == "none found", swap.name


def test_nothing_at_hand_brings_milk_into_a_kosher_meat_dish(empty):
    rb = empty.for_cook(recipes=[Recipe("Curry", ("1 lb chicken", "2 tbsp coconut oil"))])
    swaps = [rb.recommend("chicken, butter", diet=d).recipes[0].swaps for d in (None, "kosher")]
    assert list(map(len, swaps)) == [1, 0]


def test_an_id_is_checked_as_its_recipe(empty):
    beans = Recipe("Green beans", ("1 lb green beans", "2 tbsp almonds"), id="green-beans")
    rb = empty.for_cook(recipes=[beans])
    assert rb.check("green-beans", avoid="tree nuts").verdict == "contains"
    assert rb.check("green beans", avoid="tree nuts").verdict == "none found"


@pytest.mark.parametrize(
    "words",
    [
        *(", no peanuts", " without peanuts", " (no peanuts)", ", NO PEANUTS!", ", peanut-free"),
        *(
            ", peanut allergy",
            ", I'm allergic to groundnuts",
            ", hold the peanuts",
            ", not peanuts",
        ),
        *(", w/o peanuts", ", anything but peanuts", ", leave out the peanuts", ", omit peanuts"),
        *(", no peanuts please", ", don't use peanuts", ", no added peanuts", "; never peanuts"),
        *(", no eggs, peanuts or dairy", ", no eggs and no peanuts", ", no nuts", ", #no peanuts"),
    ],
)
def test_no_in_a_bowl_is_a_restriction(empty, words):
    satay = Recipe("Satay", ("1 lb chicken", "2 tbsp peanut butter"))
    advice = empty.for_cook(recipes=[satay]).recommend(f"chicken{words}")
    assert (advice.foods, advice.recipes, advice.unknown) == (("chicken",), (), ())
    assert "peanut" in " ".join(advice.read_as)


@pytest.mark.parametrize(
    "tag", ["no peanuts or eggs", "no peanuts, sesame or eggs", "no nuts/eggs"]
)
def test_every_food_that_a_tag_refuses_is_avoided(rb, tag):
    for advice in (rb.recommend("flour, sugar", tag), rb.recommend(f"flour, sugar, #{tag}")):
        assert "eggs" in advice.restrictions and len(advice.restrictions) > 1
        assert "egg" not in [item.name for item in advice.ingredients]


def test_no_before_something_unknown_is_refused(empty):
    with pytest.raises(RestrictionError) as caught:
        empty.recommend("chicken, no peanutz")
    assert caught.value.did_you_mean[0] == "peanuts"


@pytest.mark.parametrize(
    ("line", "food"),
    [
        ("1 can tomatoes, no salt added", "canned tomato"),
        ("tomatoes, no salt added", "tomato"),
        ("no-salt-added tomatoes", "tomato"),
        ("1 cup chicken broth (no salt added)", "chicken stock"),
        ("2 chicken breasts, without skin", "chicken breast"),
        ("salmon without skin", "salmon"),
        ("9 no-boil lasagna noodles", "lasagna noodles"),
        ("1 cup butter, not margarine", "butter"),
        ("oats, not instant", "oats"),
        ("1 tsp salt, kosher", "salt"),
        ("tomatoes, cherry", "cherry tomato"),
    ],
)
def test_a_remark_in_a_recipes_line_is_no_restriction(empty, line, food):
    advice = empty.recommend(line)
    assert (advice.foods, advice.restrictions) == ((food,), ())
