from dataclasses import replace
from typing import get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import LineNutrition, NutrientLimit, Nutrients, Nutrition, Recipe
from recipebowl.cli import main

PORRIDGE = Recipe("Porridge", ("100 g oats", "500 g whole milk", "salt to taste"), servings=2)


def kcal(rb, *lines, steps=()):
    return rb.nutrition(Recipe(ingredients=lines, steps=steps)).total.kcal


def test_weighed_foods_come_to_the_usdas_figures(rb):
    facts = rb.nutrition(PORRIDGE)
    assert facts.total.kcal == pytest.approx(379 + 5 * 61)
    assert facts.per_serving.protein == pytest.approx((13.15 + 5 * 3.15) / 2)
    assert [line.foods for line in facts.lines] == [("oats",), ("milk",)]
    assert sum(line.share for line in facts.lines) == pytest.approx(1)
    assert facts.uncounted == ("salt to taste",)
    assert not facts.lower_bound
    assert str(facts).startswith("about 342 kcal, 14 g protein")


def test_without_servings_there_is_only_a_total(rb):
    facts = rb.nutrition(replace(PORRIDGE, servings=None))
    assert facts.per_serving is None
    assert str(facts).endswith("in all")


@pytest.mark.parametrize("line", ["chicken thighs", "2 cups zorblefruit", "3 racks cheddar"])
def test_a_main_ingredient_left_out_makes_a_lower_bound(rb, line):
    facts = rb.nutrition(replace(PORRIDGE, ingredients=(*PORRIDGE.ingredients, line)))
    assert facts.lower_bound
    assert facts.main_uncounted == (line,)
    assert str(facts).startswith("at least")


@pytest.mark.parametrize(
    "line", ["parsley", "cream, to serve", "cooking spray", "1 tsp zorble", "Topping:", "cumin"]
)
def test_a_seasoning_or_garnish_left_out_does_not(rb, line):
    recipe = replace(PORRIDGE, ingredients=(*PORRIDGE.ingredients, line))
    assert not rb.nutrition(recipe).lower_bound


def test_each_food_with_an_amount_counts(rb):
    apart = kcal(rb, "2 tbsp butter", "2 tbsp honey")
    assert kcal(rb, "2 tbsp each butter and honey") == pytest.approx(apart)
    assert kcal(rb, "2 tbsp butter and 2 tbsp honey") == pytest.approx(apart)
    assert kcal(rb, "2 tbsp butter or honey") == kcal(rb, "2 tbsp butter")


def test_a_count_of_pieces_is_not_one_of_whole_things(rb):
    assert kcal(rb, "6 turkey slices") < 400
    assert kcal(rb, "8 pineapple chunks") < 150
    assert kcal(rb, "8 chicken thighs (2 lb)") == pytest.approx(kcal(rb, "2 lb chicken thighs"))


def test_only_some_frying_oil_is_eaten(rb):
    chips, step = kcal(rb, "1 kg potatoes"), "Deep-fry the potatoes until golden."
    for line in ("1 litre oil, for frying", "oil for frying", "1 litre sunflower oil"):
        assert 400 < kcal(rb, "1 kg potatoes", line, steps=(step,)) - chips < 1000
    assert kcal(rb, "2 tbsp oil, for frying") == kcal(rb, "2 tbsp oil")
    assert kcal(rb, "1 cup oil", "2 cups flour", steps=("Mix, and bake at 180°C.",)) > 2700


def test_a_marinade_counts_in_part_only_if_it_is_thrown_away(rb):
    lines = ("500 g chicken breast", "1/2 cup honey", "1/4 cup soy sauce", "1 cup rice")
    soak = "Marinate the chicken in the honey and soy sauce."
    thrown = Recipe("", lines, (soak, "Grill it, and discard the marinade. Serve on rice."))
    kept = Recipe("", lines, (soak, "Lift it from the marinade. Boil the marinade for a sauce."))
    assert [bool(line.note) for line in rb.nutrition(thrown).lines] == [False, True, True, False]
    assert rb.nutrition(kept).total.kcal == kcal(rb, *lines) > rb.nutrition(thrown).total.kcal


def test_little_of_a_brines_salt_is_eaten(rb):
    lines = ("Brine:", "1/3 cup salt", "2 l water", "To roast:", "1 kg pork loin", "1 tsp salt")
    facts = rb.nutrition(Recipe("", lines, ("Soak overnight.", "Take the pork out of the brine.")))
    assert facts.total.sodium < rb.nutrition(Recipe("", lines)).total.sodium / 4


def test_fat_that_is_poured_off_does_not_count(rb):
    line = "500 g pork sausage"
    assert kcal(rb, line, steps=("Brown it, and drain off the fat.",)) < kcal(rb, line)


def test_doubling_a_recipe_leaves_a_serving_as_it_was(rb):
    twice = rb.nutrition(rb.scale(PORRIDGE, 2)).per_serving
    assert twice.values() == pytest.approx(rb.nutrition(PORRIDGE).per_serving.values())


WORDS = "0 1 1/2 2-3 999999 (400 g) cup cans inch large cooked oil egg ham and each , for frying"


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join), min_size=1, max_size=4))
def test_any_lines_give_figures_that_are_not_negative(rb, lines):
    facts = rb.nutrition(Recipe("Odd", ("1 egg", *lines), ("Deep-fry, and drain the fat.",)))
    assert all(0 <= value < 1e30 for value in facts.total.values())


def test_a_rewrite_and_a_swap_say_what_they_change(rb):
    stew = Recipe(
        "Stew", ("500 g ground beef", "1 onion"), ("Fry the beef and onion.",), servings=4
    )
    change = rb.adapt(stew, replace={"ground beef": "ground turkey"}).nutrition_change
    assert -200 < change.kcal < -30
    oil = next(each for each in rb.substitutes("butter", k=20) if each.name == "olive oil")
    assert oil.nutrition_change.saturated_fat < -30
    assert -150 < oil.nutrition_change.kcal < 0  # 3/4 as much
    assert Nutrients(kcal=3).as_change() == "much the same"


def test_the_commands_call_it_an_estimate(capsys):
    for command in ("nutrition", "show"):
        assert main([command, "starter:shrimp-pad-thai"]) == 0
        printed = capsys.readouterr().out
        assert "estimate" in printed and "kcal" in printed


def test_the_results_have_type_hints():
    assert get_type_hints(Nutrition)["total"] is Nutrients
    assert get_type_hints(LineNutrition)["nutrients"] is Nutrients
    assert get_type_hints(NutrientLimit)["nutrient"] is str


def test_a_crust_of_salt_is_not_eaten(rb):
    crust, seasoned = (Recipe("", ("1 kg sea bass", f"{salt} salt")) for salt in ("500 g", "8 g"))
    assert [bool(rb.nutrition(each).lines[1].note) for each in (crust, seasoned)] == [True, False]
