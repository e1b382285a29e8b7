"""What a cook has meets what a recipe asks for, in every call alike."""

import pytest

from recipebowl import Recipe


@pytest.mark.parametrize(
    ("had", "line", "met"),
    [
        ("tofu", "400 g firm tofu", True),
        ("potato", "2 russet potatoes", True),
        ("pasta", "200 g spaghetti", True),
        ("stock cubes", "500 ml stock", True),
        ("cheese", "100 g feta", False),
    ],
)
def test_a_plain_food_meets_its_usual_kinds(empty, had, line, met):
    rb = empty.for_cook(pantry=[had, "leek"], recipes=[Recipe("Dish", ("1 leek", line), id="dish")])
    (match,) = rb.recommend("leek").recipes
    assert (not match.missing) == met
    assert bool(rb.cookable(max_missing=0).recipes) == met
    assert (rb.lines("dish")[1].status == "have") == met
    assert (not rb.shopping_list("dish")) == met


def test_a_stand_in_is_something_that_the_cook_really_has(rb):
    dish = Recipe("Dressing", ("2 shallots", "1 tbsp lime juice"))
    lines = rb.for_cook(pantry="onion, lemon").lines(dish)
    assert {line.stand_in for line in lines} <= {"", "onion", "lemon", "lemon juice"}
    assert lines[1].status == "swap"
