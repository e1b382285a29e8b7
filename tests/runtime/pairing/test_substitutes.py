import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl
from recipebowl.cli import main
from recipebowl.errors import InputError
from recipebowl.results import Swap


def names(items):
    return [item.name for item in items]


@pytest.mark.parametrize(
    ("food", "activity", "alike"),
    [("butter", "melt", "margarine"), ("eggs", "beat", None), ("pork", None, "beef")],
)
def test_associations(rb, food, activity, alike):
    found = rb.associations(food)
    assert activity in [None, *names(found.activities[:3])]
    assert alike in [None, *names(found.alike[:3])]


@pytest.mark.parametrize(
    ("food", "context", "expected"),
    [
        ("buttermilk", ["flour", "eggs"], "yogurt"),
        ("eggs", ["flour", "sugar"], "flaxseed + water"),
        ("butter", [], "margarine"),
        ("pork", ["soy sauce", "ginger"], "chicken"),
        ("basil", [], "dried basil"),
        ("shallot", [], "onion"),
        ("baking powder", [], "baking soda + cream of tartar"),
    ],
)
def test_a_cook_finds_the_usual_substitute_near_the_top(rb, food, context, expected):
    assert expected in names(rb.substitutes(food, context, k=3))


@pytest.mark.parametrize(
    ("food", "limits", "first"),
    [
        ("kimchi", {}, "sauerkraut"),
        ("ground almonds", {"avoid": "nuts"}, "sunflower seed"),
        ("00 flour", {}, "flour"),
        ("asian pear", {}, "pear"),
        ("tamarind paste", {}, "lime juice + brown sugar"),
        ("chicken breast", {}, "chicken thigh"),
        ("soy sauce", {"avoid": "gluten"}, "gluten-free tamari"),
        ("feta", {"diet": "vegan"}, "vegan feta"),
        ("coconut milk", {}, "coconut cream + water"),
        ("asafoetida", {}, "garlic powder + onion powder"),
        ("breadcrumbs", {"avoid": "gluten"}, "gluten-free breadcrumbs"),
    ],
)
def test_the_first_answer_does_the_foods_job(rb, food, limits, first):
    found = rb.substitutes(food, k=100, **limits)
    assert found[0].name == first and found[0].note
    assert not {"ketchup", "baking powder", "watermelon"} & set(names(found))


@pytest.mark.parametrize(
    ("food", "avoid"),
    [
        ("peanuts", "peanuts"),
        ("peanut butter", "peanuts"),
        ("tahini", "sesame"),
        ("sesame seeds", "sesame"),
        ("sesame oil", "sesame"),
        ("almond milk", "tree nuts"),
    ],
)
def test_another_allergen_never_leads_and_is_named(rb, food, avoid):
    words = {"tree-nut": "tree nuts", "peanut": "peanuts", "sesame": "sesame", "soy": "soy"}
    found = rb.substitutes(food, avoid=avoid, k=100)
    assert not rb.resolve(found[0].name).allergens
    for item in found:
        for allergen in words.keys() & rb.resolve(item.name).allergens:
            assert words[allergen] in item.note.partition("Contains")[2]


def test_a_diet_does_not_put_tofu_back(rb):
    assert rb.substitutes("paneer", diet="vegan")[0].name == "firm tofu"


def test_a_weak_best_answer_shows_as_weak(rb, capsys):
    weak, close = rb.substitutes("saffron")[0], rb.substitutes("lemon juice")[0]
    assert (weak.fit, close.fit) == ("weak", "close")
    assert weak.score < 0.5 < 0.75 < close.score <= 1
    assert main(["swap", "saffron"]) == 0
    assert "In a pinch:\nweak   turmeric" in capsys.readouterr().out


def test_a_food_with_no_swap_says_what_to_do(rb, capsys):
    assert rb.substitutes("curing salt") == ()
    assert main(["swap", "curing", "salt"]) == 0
    assert "does not cure meat safely" in capsys.readouterr().out


def test_a_kind_borrows_its_familys_swaps(rb):
    assert rb.substitutes("lacinato kale")[0].name == "kale"
    assert {item.name: item.fit for item in rb.substitutes("lacinato kale")}[
        "swiss chard"
    ] == "fair"


def test_a_swap_for_another_sort_of_dish_falls_back(rb):
    def oil(context):
        return {item.name: item.fit for item in rb.substitutes("butter", context)}["olive oil"]

    assert (oil(["onion", "chicken"]), oil(["flour", "sugar"])) == ("close", "fair")


def test_a_swap_that_needs_a_ratio_gives_it(rb):
    best = rb.substitutes("buttermilk")[0]
    assert best.foods == ("milk", "lemon juice")
    assert "1 tbsp" in best.note


@pytest.mark.parametrize(
    ("food", "variant"),
    [("onion", "red onion"), ("red onion", "onion"), ("milk", "chocolate milk")],
)
def test_a_mere_variant_is_not_a_substitute(rb, food, variant):
    assert variant not in names(rb.substitutes(food, k=100))


def test_variants_with_other_ingredients_are_substitutes(rb):
    assert {"oat milk", "almond milk"} <= set(names(rb.substitutes("soy milk")))
    assert "cream of chicken soup" in names(rb.substitutes("cream of mushroom soup"))


def test_going_into_the_same_dishes_is_not_enough(rb):
    assert "shiitake" not in names(rb.substitutes("short-grain rice"))


def test_the_dish_changes_the_answer(rb):
    def cilantro(context):
        return {item.name: item.score for item in rb.substitutes("basil", context)}["cilantro"]

    assert cilantro(["fish sauce", "lime", "chile"]) > cilantro(["mozzarella", "parmesan"])
    assert "margarine" not in names(rb.substitutes("butter", ["margarine"]))


@given(data=st.data(), avoid=st.sampled_from([(), "milk", "gluten", "soy", "tree nuts", "egg"]))
def test_substitutes_are_allowed_ordered_and_backed(rb, data, avoid):
    food = data.draw(st.sampled_from([f for f in rb.foods if rb.bundle.counts[f.id] > 500]))
    diet = data.draw(st.sampled_from([None, "vegan"]))
    found = rb.substitutes(food.name, avoid=avoid, diet=diet)
    scores = [item.score for item in found]
    assert scores == sorted(scores, reverse=True)
    for item in found:
        assert item.evidence and item.evidence != ("suits this dish",)
        assert food.name not in item.foods
        assert not (avoid or diet) or rb.check(item.foods, avoid, diet).verdict == "none found"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"food": "buttermlik"}, "Did you mean buttermilk"),
        ({"food": ""}, "Name exactly one"),
        ({"food": "butter", "context": ["zorb"]}, "zorb"),
        ({"food": "butter", "k": 0}, "`k`"),
    ],
)
def test_bad_input_names_the_cause(rb, arguments, message):
    with pytest.raises(InputError, match=message):
        rb.substitutes(**arguments)


@pytest.fixture(scope="module")
def cakes():
    lines = ("4 apples", "2 cups oats", "100 g butter")
    return RecipeBowl(recipes=[Recipe("Crumble", lines, id="crumble")])


def test_a_stand_in_is_shown_while_the_food_stays_missing(cakes):
    (swapped,) = cakes.recommend(["apples", "oats", "margarine"]).recipes
    assert (swapped.missing, swapped.swaps) == (("butter",), (Swap("butter", "margarine"),))
    assert cakes.recommend(["apples", "oats", "margarine", "butter"]).recipes[0].swaps == ()


@pytest.mark.parametrize(
    ("needed", "at_hand", "stands_in"),
    [
        ("daikon", "radish", True),  # labelled, and not among the bundle's mined swaps
        ("red onion", "white onion", True),  # mined
        ("lemon juice", "lime", True),
        ("saffron", "turmeric", False),  # labelled as weak, whatever the bundle holds
    ],
)
def test_stand_ins_follow_the_labels(empty, needed, at_hand, stands_in):
    rb = empty.for_cook(recipes=[Recipe("Dish", ("rice", needed))])
    (match,) = rb.recommend(["rice", at_hand]).recipes
    assert match.swaps == (Swap(needed, at_hand),) * stands_in


def test_an_avoided_food_is_no_stand_in(cakes):
    (match,) = cakes.recommend(["apples", "oats", "margarine"], avoid="margarine").recipes
    assert match.swaps == ()


def test_a_stand_in_ranks_between_as_written_and_missing():
    fats = ("margarine", "butter", "saffron")
    rb = RecipeBowl(recipes=[Recipe(fat, ("apples", "oats", fat), id=fat) for fat in fats])
    rb.household.update(pantry=["margarine"])
    assert tuple(dish.id for dish in rb.use_up(["apples", "oats"]).recipes) == fats


def test_a_swap_that_holds_only_in_baking_is_not_offered_for_an_omelette():
    rb = RecipeBowl(recipes=[Recipe("Omelette", ("3 eggs", "chives"))])
    (match,) = rb.recommend(["chives", "applesauce"]).recipes
    assert (match.missing, match.swaps) == (("egg",), ())


@pytest.mark.parametrize(
    ("command", "said", "field"),
    [
        ("harmony tomato basil mozzarella marshmallows", "Odd one out: marshmallow", "best"),
        ("use-up tomato basil marshmallows", "left over: marshmallow", "recipes"),
        ("associations butter", "melt", "activities"),
        ("swap butter --with flour sugar --diet vegan", "why: ", 0),
    ],
)
def test_commands_print_text_and_json(capsys, command, said, field):
    assert main(command.split()) == 0
    assert said in capsys.readouterr().out
    assert main([*command.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[field]


@pytest.mark.parametrize("command", ["harmony", "use-up", "associations", "swap"])
def test_commands_fail_on_an_unknown_food_and_offer_a_name(capsys, command):
    assert main([command, "brocoli"]) == 1
    assert "broccoli" in capsys.readouterr().err


@pytest.mark.parametrize("food", ["butter", "vegan butter"])
def test_no_food_is_offered_under_a_second_name(rb, food):
    names = [food, *(each.name for each in rb.substitutes(food, diet="vegan"))]
    assert "vegan butter" in names and "vegan margarine" not in names
