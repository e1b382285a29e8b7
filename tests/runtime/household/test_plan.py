from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pytest

from recipebowl import InputError, PlanError, Recipe, RecipeBowl
from recipebowl.ranking.plan_search import Problem, cheapest

MONDAY = date(2027, 1, 4)
PAD_THAI = "starter:shrimp-pad-thai"


@pytest.fixture(scope="module")
def model():
    return RecipeBowl(today=MONDAY)


@pytest.fixture
def cook(model):
    return model.for_cook(pantry="rice, pasta, onion, garlic, butter, eggs, soy sauce")


def ids(plan):
    return [meal.id for meal in plan.meals]


def dinner(title, foods, **fields):
    lines = tuple(f"100 g {food}" for food in foods.split(", "))
    return Recipe(title, lines, ("Cook it.",), ("main dish",), id=title, **{"servings": 4} | fields)


def test_a_plan_keeps_every_limit_and_stores_nothing(cook):
    cook.household.add(avoid="nuts")
    limits = {"servings": 6, "max_minutes": 30, "nutrients": {"kcal": (None, 600)}}
    plan = cook.plan(5, diet="pescatarian", **limits)
    assert [meal.date for meal in plan.meals] == [MONDAY + timedelta(n) for n in range(5)]
    assert len(set(ids(plan))) == 5
    for meal in plan.meals:
        recipe = cook.recipe(meal.id)
        assert cook.check(recipe, diet="pescatarian").verdict == "none found"
        assert meal.minutes <= 30
        assert cook.nutrition(recipe).per_serving.kcal <= 600
        assert recipe.servings * meal.factor == pytest.approx(6)
        assert recipe.steps and "main dish" in recipe.tags and meal.why and not meal.warning
    assert plan == cook.plan(5, diet="pescatarian", **limits)
    assert cook.week.plan.meals == ()


def test_to_buy_is_what_the_recipes_lack(cook):
    plan = cook.plan(7)
    listed = {item.name for item in cook.shopping_list(ids(plan))}
    assert set(plan.to_buy) == {n.removesuffix(" juice").removesuffix(" zest") for n in listed}
    assert RecipeBowl(recipes=[dinner("Bowl", "cooked rice")]).plan(1).to_buy == ("cooked rice",)


def test_next_week_does_not_count_on_this_weeks_fish():
    base = "leek, carrot, celery, cumin"
    recipes = [
        dinner("Bake", f"cod, fennel, {base}"),
        dinner("Pot", f"lentils, cumin seeds, {base}"),
    ]
    cook = RecipeBowl(recipes=recipes, today=MONDAY).for_cook()
    cook.pantry.add("cod, fennel", use_by="wednesday")
    cook.pantry.add("lentils")
    assert ids(cook.plan(1)) == ["Bake"]
    later = cook.plan(1, start="next week")
    assert (ids(later), later.meals[0].date) == (["Pot"], MONDAY + timedelta(7))


def test_next_week_does_not_count_on_what_this_week_eats():
    base = "leek, carrot, celery, cumin"
    recipes = [
        dinner("Hash", "kidney beans, corn"),
        dinner("Chili", f"kidney beans, corn, {base}"),
        dinner("Pot", f"lentils, paprika, {base}"),
    ]
    cook = RecipeBowl(recipes=recipes, today=MONDAY).for_cook(pantry="kidney beans, corn, paprika")
    cook.pantry.add("corn", use_by="none")
    cook.week.pin("tomorrow", "Hash")
    assert ids(cook.week.fill(1, start="next week")) == ["Hash", "Pot"]
    cook.week.remove("tomorrow")
    assert ids(cook.week.fill(1, start="next week")) == ["Chili"]


def test_another_dinner_does_without_a_food_that_has_gone_off():
    base = "leek, carrot, celery, cumin"
    recipes = [
        dinner("Hash", "spinach, lentils"),
        dinner("Bake", f"cod, spinach, {base}"),
        dinner("Pot", f"cod, kale, {base}"),
    ]
    cook = RecipeBowl(recipes=recipes, today=MONDAY).for_cook()
    cook.pantry.add("spinach", use_by="today")
    cook.week.pin("today", "Hash")
    assert ids(cook.week.another("wednesday")) == ["Hash", "Pot"]


def test_meals_weeks_apart_share_nothing(cook):
    cook.week.pin("today", PAD_THAI)
    plan = cook.week.pin("2 weeks", PAD_THAI)
    assert not any("shares" in meal.why for meal in plan.meals)
    assert not any("Freeze" in note for note in plan.notes)


def test_a_pantry_food_is_not_stretched_over_the_week(cook):
    cook.pantry.add("canned tomatoes", amount="1 can")
    plan = cook.plan(5, servings=4, max_minutes=30)
    foods = [{f for line in cook.lines(each) for f in line.foods} for each in ids(plan)]
    assert sum("canned tomato" in each for each in foods) <= 2


def test_a_food_in_a_title_counts_as_a_main_one():
    base = "leek, carrot, celery, cumin, eggs"
    recipes = [
        dinner("Omelet", f"paprika, {base}"),
        dinner("Beef and Egg Hash", f"beef, paprika, {base}"),
        dinner("Beef Patties", f"beef, thyme, {base}"),
    ]
    assert set(ids(RecipeBowl(recipes=recipes).plan(2))) == {"Omelet", "Beef Patties"}


def test_a_dinner_made_of_leftovers_waits_for_them():
    base = "beef, leek, carrot, celery, cumin"
    recipes = [dinner("Pie", f"mashed potatoes, {base}"), dinner("Stew", f"kale, thyme, {base}")]
    rb = RecipeBowl(recipes=recipes, today=MONDAY)
    assert ids(rb.plan(1)) == ["Stew"]
    assert "Cook ahead, or buy ready-made: mashed potatoes for" in " ".join(rb.plan(2).notes)
    assert ids(rb.for_cook(pantry="mashed potato").plan(1)) == ["Pie"]


def test_rice_to_fry_is_cooked_ahead():
    cook = RecipeBowl(recipes=[dinner("Fry", "cooked rice, eggs")], today=MONDAY).for_cook()
    cook.pantry.add("rice")
    assert cook.plan(1).notes == ("Cook ahead, or buy ready-made: cooked rice for Monday.",)


def test_a_plan_speaks_as_a_cook_does():
    recipes = [dinner("Hash", "eggs, peas, leek", servings=3), dinner("Bake", "eggs, peas, kale")]
    cook = RecipeBowl(recipes=recipes).for_cook()
    cook.pantry.add(["eggs", "peas"], use_by="none")
    plan = cook.plan(2, servings=8)
    scalings = {meal.scaling for meal in plan.meals}
    assert scalings == {"double the recipe", "scale it from 3 servings to 8"}
    assert all("eggs" in meal.why and "peas" in meal.why for meal in plan.meals)
    assert "Check that you have enough: peas for 2 dinners." in plan.notes


def test_foods_are_used_before_they_go(cook):
    cook.pantry.add("salmon", use_by="today")
    cook.pantry.add("leek", use_by="wednesday")
    meals = cook.plan(5, use_first="spinach").meals
    for food, days in (("salmon", 1), ("spinach", 2), ("leek", 3)):
        assert any(food in meal.why for meal in meals[:days])
    assert cook.household.pantry.count("spinach") == 0


def test_it_says_what_it_cannot_use(cook):
    cook.pantry.add("milk", use_by="yesterday")
    plan = cook.plan(3, use_first="bacon", diet="vegan")
    assert "Past its date: milk" in plan.notes[0]
    assert plan.notes[1] == "No dinner in the plan uses the bacon."


def test_dinners_share_their_foods_and_vary_their_protein():
    base = "leek, carrot, celery, cumin, paprika"
    recipes = [
        dinner("Chicken Pot", f"chicken, {base}"),
        dinner("Chicken Braise", f"chicken, {base}"),
        dinner("Lentil Hash", f"lentils, {base}"),
        dinner("Cod Bake", "cod, fennel, tomato, olives, capers, oregano"),
        dinner("Buttered Toast", "bread, butter"),
    ]
    chosen = ids(RecipeBowl(recipes=recipes).plan(2))
    assert "Lentil Hash" in chosen
    assert sum("Chicken" in each for each in chosen) == 1


def test_a_plan_leans_to_favourites_and_from_what_was_cooked_or_disliked(cook):
    first, second, *_ = ids(cook.plan(5))
    cook.taste.cooked(first, "3 days ago")
    cook.taste.less_of(recipe=second)
    assert not {first, second} & set(ids(cook.plan(5)))
    liked = next(each for each in ids(cook.plan(12)) if each not in ids(cook.plan(5)))
    cook.taste.favourite(liked)
    assert "a favourite" in next(meal.why for meal in cook.plan(5).meals if meal.id == liked)


@pytest.mark.parametrize(
    ("limits", "limit", "words"),
    [
        ({"max_minutes": 5, "avoid": "nuts"}, "max_minutes", "limit of 5 minutes stands"),
        ({"nutrients": {"protein": (900, None)}, "max_minutes": 60}, "nutrients", "protein"),
        ({"nutrients": {"protein": (900, None)}, "max_minutes": 5}, "max_minutes", "together"),
    ],
)
def test_it_names_the_limit_in_the_way(cook, limits, limit, words):
    with pytest.raises(PlanError, match=words) as raised:
        cook.plan(5, **limits)
    assert raised.value.limit == limit


def test_a_small_cookbook_names_the_diet_or_its_own_size():
    rb = RecipeBowl(recipes=[dinner("Stew", "beef, leek"), dinner("Dal", "lentils, onion")])
    with pytest.raises(PlanError, match=r"only 1 .* vegan diet stands in the way"):
        rb.plan(2, diet="vegan")
    with pytest.raises(PlanError, match="Plan fewer days"):
        rb.plan(3)


def test_a_recipe_that_cannot_be_scaled_is_a_last_resort():
    stew = dinner("Stew", "beef, leek, carrot, celery, thyme, potato", servings=None)
    rb = RecipeBowl(recipes=[stew, dinner("Toast", "bread, butter")])
    assert (ids(rb.plan(1)), ids(rb.plan(1, servings=2))) == (["Stew"], ["Toast"])
    warnings = {meal.id: meal.warning for meal in rb.plan(2, servings=2).meals}
    assert "how many it serves" in warnings["Stew"]
    cook = rb.for_cook(recipes=[replace(stew, title="Our Stew", id="ours")])
    assert cook.plan(1, servings=2).notes[-1].startswith("Passed over 1 of your recipes")


@pytest.mark.parametrize(
    "bad",
    [{"days": 0}, {"days": 99}, {"servings": 0}, {"use_first": "spinnach"}, {"start": "yesterday"}],
)
def test_bad_arguments_are_refused(cook, bad):
    with pytest.raises(InputError):
        cook.plan(**bad)


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_what_trying_every_set_finds(seed):
    rng = np.random.default_rng(seed)
    columns = np.array([1 + rng.choice(20, 5, replace=False) for _ in range(16)])
    steps = np.vstack([np.zeros(4), rng.normal(size=(20, 4))]).astype(np.float32)
    problem = Problem(rng.random(16).astype(np.float32), columns, steps)
    best = min(map(problem.cost, combinations(range(16), 4)))
    assert problem.cost(cheapest(problem, 4)) == pytest.approx(best, abs=1e-4)


def test_pins_and_leftovers_outlast_planning_again(cook):
    week = cook.week
    week.fill(5, servings=4)
    week.pin("tuesday", PAD_THAI)
    week.leftovers("wednesday")
    _, cooked, again, *_ = week.fill(5, servings=4, max_minutes=45).meals
    assert (cooked.id, cooked.pinned, again.id, again.leftovers) == (PAD_THAI, True, PAD_THAI, True)
    assert cook.recipe(PAD_THAI).servings * cooked.factor == 8
    assert again.to_buy == ()
    with pytest.raises(PlanError, match="no meal in the 3 days"):
        week.move("wednesday", "2 weeks")
    assert not week.unpin("tuesday").meals[1].pinned


def test_another_changes_one_day_under_the_plans_limits(cook):
    plans = [cook.week.fill(4, max_minutes=25, diet="vegetarian")]
    plans += [cook.week.another("tuesday") for _ in range(4)]
    assert len({plan.meals[1].id for plan in plans}) == 5
    assert len({(ids(plan)[0], *ids(plan)[2:]) for plan in plans}) == 1
    for meal in (plan.meals[1] for plan in plans):
        assert meal.minutes <= 25
        assert cook.check(meal.id, diet="vegetarian").verdict == "none found"


def test_days_move_and_empty(cook):
    first, second, third = ids(cook.week.fill(3))
    assert ids(cook.week.move("monday", "wednesday")) == [third, second, first]
    assert ids(cook.week.move("monday", "sunday")) == [second, first, third]
    assert ids(cook.week.remove("wednesday")) == [second, third]
    with pytest.raises(InputError, match="Nothing is planned for Friday 8 January"):
        cook.week.pin("friday")
    assert cook.week.clear().meals == ()


def test_shopping_follows_the_plan_and_keeps_other_recipes(cook):
    cook.shopping.add(PAD_THAI)
    cook.week.fill(3, servings=2, diet="vegan")
    cook.week.shop()
    cook.week.another("today")
    factors = {meal.id: meal.factor for meal in cook.week.shop().meals}
    assert {each.id: each.factor for each in cook.shopping.recipes} == factors | {PAD_THAI: 1}


def test_a_later_allergy_or_a_lost_recipe_is_shown(cook):
    stew = dinner("Stew", "beef, leek")
    cook.recipes.add(stew)
    cook.week.pin("today", PAD_THAI)
    cook.week.pin("tomorrow", stew)
    cook.household.add(avoid="shellfish")
    assert [bool(meal.warning) for meal in cook.week.plan.meals] == [True, False]
    cook.recipes.update(replace(stew, ingredients=("200 g crab",)))
    assert "contains" in cook.week.plan.meals[1].warning
    cook.recipes.remove("Stew")
    assert [(meal.title, meal.found) for meal in cook.week.plan.meals][1] == ("Stew", False)


def test_the_plan_is_stored_by_date_and_next_weeks_differs(tmp_path):
    def opened(days):
        return RecipeBowl(cookbook=tmp_path / "c.db", today=MONDAY + timedelta(days))

    with opened(0) as rb:
        first = ids(rb.week.fill(5))
        assert rb.for_cook().week.plan.meals == ()
        assert not set(first) & set(ids(rb.week.fill(5, start="1 week"))[5:])
    with opened(2) as rb:
        assert ids(rb.week.plan)[:3] == first[2:]
    with opened(7) as rb:
        assert not set(first) & set(ids(rb.plan(5)))


def test_the_households_size_is_the_default(cook):
    cook.household.update(servings=3)
    assert (cook.plan(2).servings, cook.plan(2, servings=5).servings) == (3, 5)
    for meal in cook.week.fill(2).meals:
        assert cook.recipe(meal.id).servings * meal.factor == pytest.approx(3)


def test_one_dish_under_two_titles_is_not_planned_twice(rb):
    plans = [rb.plan(days, servings=4, max_minutes=30).meals for days in (2, 3, 5)]
    assert all(sum("katsu" in meal.title.lower() for meal in meals) <= 1 for meals in plans)
