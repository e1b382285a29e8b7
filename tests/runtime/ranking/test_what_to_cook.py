"""The recipes offered are ones that a cook would make."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import InputError, Recipe, RecipeBowl, UnknownNameError

STEPS = ("Cook for 10 minutes.",)
PANTRY = (
    "chicken, beef, rice, pasta, eggs, milk, butter, onion, garlic, carrots, potatoes, lemon, "
    "canned tomatoes, cheddar, bread, soy sauce, peas, yogurt, chicken stock, bacon, apples, oats"
)


def tags_of(rb, match):
    return {rb.tags[tag] for tag in rb.bundle.tags.read(rb.recipe(match.id).tags)}


@pytest.mark.parametrize(
    "bowl",
    [
        *("chicken, lemon, #greek", "salmon, lemon", "shrimp, coconut milk", "pork, apple"),
        *("duck, orange", "lamb, mint", "ham, pineapple", "tuna, lime", "bacon, cream, eggs"),
    ],
)
def test_a_bowl_with_meat_or_fish_gets_no_dessert_or_drink(rb, bowl):
    found = rb.recommend(bowl).recipes
    assert len(found) == 10
    assert not [match.title for match in found if tags_of(rb, match) & {"dessert", "drink"}]


def test_a_sweet_is_offered_for_a_savoury_food_only_if_it_uses_it(rb):
    assert not [
        m for m in rb.recommend("egg yolk, cream, garlic").recipes if "dessert" in tags_of(rb, m)
    ]
    assert "pudding" in rb.recommend("rice, milk, cinnamon").recipes[0].title.lower()


def test_dishes_with_the_rare_food_lead(rb):
    found = rb.recommend("okra, tomato, #indian").recipes
    assert all("okra" in match.uses for match in found[:3])
    assert "indian" in tags_of(rb, found[0])


def test_a_cooks_own_curry_leads(rb):
    curry = Recipe(
        "Paneer curry",
        ("250 g paneer", "1 onion", "2 tomatoes", "2 garlic cloves", "2 tsp garam masala", "oil"),
        ("Fry the onion and garlic, add the rest and simmer for 10 minutes.",),
        id="curry",
    )
    homemade = Recipe("Fresh cheese", ("2 l milk", "1 lemon", "cheese cloth"), id="cheese")
    found = rb.for_cook(recipes=[homemade, curry]).recommend("paneer").recipes
    assert found[0].id == "curry"
    assert "cheese" not in [match.id for match in found]


def test_a_food_that_no_recipe_uses_is_named_and_nothing_is_offered(rb):
    alone, beside = rb.recommend("durian"), rb.recommend("durian, rice")
    assert (alone.recipes, alone.unused) == ((), ("durian",))
    assert beside.unused == ("durian",)
    assert all(match.uses == ("rice",) for match in beside.recipes)


def test_near_copies_do_not_share_a_list_and_a_written_recipe_wins():
    foods = ("chicken", "rice", "onion", "garlic", "cumin", "peas", "carrot", "lemon")
    copies = [Recipe("", (*foods, extra), id=extra) for extra in ("salt", "parsley", "thyme")]
    written = Recipe("Chicken pilaf", foods, STEPS, id="written")
    other = Recipe("Congee", ("chicken", "rice", "ginger", "green onion", "egg"), STEPS, id="other")
    found = RecipeBowl(recipes=[*copies, written, other]).recommend("chicken, rice").recipes
    assert {match.id for match in found} == {"written", "other"}


def test_could_add_names_only_foods_that_suit_and_are_allowed():
    soup = Recipe("Soup", ("leek", "potato", "onion", "vegetable stock", "thyme"), STEPS)
    rb = RecipeBowl(recipes=[soup])
    assert rb.recommend("leek, bacon, banana").recipes[0].could_add == ("bacon",)
    assert rb.recommend("leek, bacon", avoid="pork").recipes[0].could_add == ()


def test_among_limits_the_suggestions_before_variants_are_removed(rb):
    names = [
        i.name for i in rb.recommend("chickpeas", among=["lemon", "tahini", "zzz"]).ingredients
    ]
    assert set(names) == {"lemon", "tahini"}
    assert [i.name for i in rb.recommend("beef", among="white onion").ingredients] == [
        "white onion"
    ]


ALSO = {"breakfast": "brunch", "main dish": "dinner"}
SEARCHES = {
    "recommend": lambda rb, **kw: rb.recommend("eggs, milk", **kw).recipes,
    "use_up": lambda rb, **kw: rb.use_up("eggs, milk", **kw).recipes,
    "cookable": lambda rb, **kw: rb.cookable(6, foods=PANTRY, **kw).recipes,
    "what_to_buy": lambda rb, **kw: rb.what_to_buy(foods=PANTRY, **kw).recipes,
    "similar": lambda rb, **kw: rb.similar("starter:shrimp-pad-thai", **kw),
    "search": lambda rb, **kw: rb.search("egg", **kw),
}


@given(
    search=st.sampled_from(list(SEARCHES)),
    minutes=st.sampled_from([None, 30, 45, 90]),
    course=st.sampled_from([None, "main dish", "dessert", "breakfast"]),
)
def test_time_and_course_are_hard_filters_on_every_search(rb, search, minutes, course):
    found = SEARCHES[search](rb, max_minutes=minutes, course=course)
    assert found
    for match in found:
        recipe = rb.recipe(match.id)
        assert match.minutes == recipe.minutes <= (minutes or recipe.minutes)
        assert course is None or {course, ALSO.get(course)} & tags_of(rb, match)


@pytest.mark.parametrize(
    ("bowl", "limit"),
    [("chicken, rice, #30 minutes", 30), ("chicken, under 20 minutes", 20), ("rice, #1 hour", 60)],
)
def test_a_time_in_the_bowl_filters(rb, bowl, limit):
    advice = rb.recommend(bowl, k=50)
    assert (advice.max_minutes, advice.unknown) == (limit, ())
    assert 0 < max(match.minutes for match in advice.recipes) <= limit


def test_a_recipe_of_unknown_time_is_left_out_and_counted():
    timed = Recipe("A", ("rice", "peas"), minutes=10, id="timed")
    slow = Recipe("B", ("rice", "lamb"), minutes=90)
    advice = RecipeBowl(recipes=[timed, slow, Recipe("C", ("rice", "kale"))]).recommend(
        "rice", max_minutes=30
    )
    assert ([match.id for match in advice.recipes], advice.unclassified) == (["timed"], 1)


def test_a_bad_filter_is_refused(rb):
    with pytest.raises(UnknownNameError, match="main dish"):
        rb.recommend("rice", course="elevenses")
    for minutes in (0, -5, "30", float("nan")):
        with pytest.raises(InputError, match="max_minutes"):
            rb.cookable(max_minutes=minutes)


def test_meals_come_first_from_the_pantry(rb):
    cook = rb.for_cook(pantry=PANTRY)
    for found in (cook.cookable().recipes, cook.what_to_buy().recipes):
        assert all(tags_of(rb, match) & {"main dish", "lunch"} for match in found[:3])
    assert "powdered sugar" not in cook.what_to_buy().foods
