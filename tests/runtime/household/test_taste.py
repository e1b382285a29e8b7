from dataclasses import replace
from datetime import date

import pytest

from recipebowl import InputError, Recipe, RecipeBowl, RecipeNotFoundError
from recipebowl.ranking import recipes

PAD_THAI = "starter:shrimp-pad-thai"
BOWL = "chicken, rice, onion"


@pytest.fixture(scope="module")
def model():
    return RecipeBowl(today=date(2027, 1, 4))


@pytest.fixture
def cook(model):
    return model.for_cook()


def ids(cook, bowl=BOWL, k=10):
    return [match.id for match in cook.recommend(bowl, k=k).recipes]


def test_a_favourite_that_fits_rises_for_that_cook_alone(cook, model):
    chosen = ids(cook, k=20)[-1]
    cook.taste.favourite(chosen)
    assert chosen in [match.id for match in cook.recommend(BOWL, k=5).recipes if match.favourite]
    assert [each.id for each in cook.taste.favourites] == [chosen]
    assert chosen not in ids(model)
    assert model.for_cook().taste.favourites == ()


def test_a_favourite_needs_no_place_among_the_first_passes_leaders(cook, monkeypatch):
    chosen = ids(cook, k=20)[-1]
    cook.taste.favourite(chosen)
    monkeypatch.setattr(recipes, "highest", lambda totals, _: totals.nonzero()[0][:0])
    assert ids(cook) == [chosen]


def test_a_favourite_must_fit_the_bowl_and_pass_the_filters(cook):
    cook.taste.favourite(PAD_THAI)
    assert PAD_THAI not in ids(cook, "apple, cinnamon")
    assert PAD_THAI in ids(cook, "shrimp, rice noodles")
    cook.household.add(avoid="shellfish")
    assert PAD_THAI not in ids(cook, "shrimp, rice noodles")


def test_an_imported_favourite_counts_until_it_is_unmarked(tmp_path):
    stew = Recipe("Gran's Stew", ("1 chicken", "2 onions"), ("Stew.",), id="stew", favourite=True)
    with RecipeBowl(cookbook=tmp_path / "c.db") as rb:
        rb.cookbook.add([stew, replace(stew, title="Other Stew", id="other", favourite=False)])
        assert [each.id for each in rb.taste.favourites] == ["stew"]
        assert rb.recommend("chicken, onion").recipes[0].favourite
        rb.taste.favourite("stew", on=False)
    with RecipeBowl(cookbook=tmp_path / "c.db") as rb:
        assert rb.taste.favourites == ()
        assert not rb.taste.is_favourite("stew")
        assert not any(match.favourite for match in rb.recommend("chicken, onion").recipes)


def test_a_disliked_food_ranks_lower_and_is_no_allergy(cook):
    def with_mushrooms(bowl):
        return sum(cook.check(each, "mushroom").verdict == "contains" for each in ids(cook, bowl))

    before, asked_for = with_mushrooms("beef, sour cream, noodles"), ids(cook, "mushroom, rice")
    cook.taste.less_of("mushrooms")
    assert with_mushrooms("beef, sour cream, noodles") < before
    assert ids(cook, "mushroom, rice") == asked_for
    assert cook.household.avoid == ()
    assert cook.check("200 g mushrooms").verdict == "none found"
    cook.taste.less_of("mushrooms", on=False)
    assert cook.taste.dislikes.foods == ()
    with pytest.raises(InputError, match="not asked for less"):
        cook.taste.less_of("leek", on=False)


def test_a_recipe_is_a_favourite_or_disliked_and_not_both(cook):
    first = ids(cook)[0]
    cook.taste.favourite(first)
    cook.taste.less_of(recipe=first)
    assert first not in ids(cook)
    assert (cook.taste.favourites, cook.taste.dislikes.recipes[0].id) == ((), first)
    cook.taste.favourite(first)
    assert cook.taste.dislikes.recipes == ()


def test_a_note_is_no_part_of_the_recipe(cook, model):
    cook.taste.set_note(PAD_THAI, "Use the big pan.")
    assert (cook.taste.note(PAD_THAI), model.taste.note(PAD_THAI)) == ("Use the big pan.", "")
    assert cook.recipe(PAD_THAI) == model.recipe(PAD_THAI)
    cook.taste.set_note(PAD_THAI, "")
    assert cook.taste.note(PAD_THAI) == ""
    with pytest.raises(RecipeNotFoundError):
        cook.taste.set_note("nothing", "Good.")


def test_the_history_has_each_day_once_and_the_latest_first(cook):
    for day in ("friday", None, "today"):
        cook.taste.cooked(PAD_THAI, day)
    assert [each.date for each in cook.taste.history] == [date(2027, 1, 4), date(2027, 1, 1)]
    cook.taste.forget(PAD_THAI)
    assert [each.date for each in cook.taste.history] == [date(2027, 1, 1)]
    with pytest.raises(InputError, match="still to come"):
        cook.taste.cooked(PAD_THAI, "tomorrow")
    with pytest.raises(RecipeNotFoundError):
        cook.taste.forget(PAD_THAI, "yesterday")
