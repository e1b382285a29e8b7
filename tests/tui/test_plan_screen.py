from datetime import date, timedelta

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl_tui.pantry_edits import stock_up

MONDAY = date(2027, 1, 4)
MAINS = ("spinach", "pork", "salmon", "chickpeas", "peanut butter", "[/] tofu")
DINNERS = [
    Recipe(
        f"{main.capitalize()} Supper",
        (f"200 g {main}", "1 onion", "1 cup rice", "2 carrots"),
        (f"Fry the onion, carrots and {main}.", "Boil the rice."),
        tags=("main dish",),
        id=main,
        servings=2,
        minutes=25,
    )
    for main in MAINS
]


@pytest.fixture
def kitchen(home):
    return RecipeBowl(cookbook=home / "cookbook.db", recipes=DINNERS, today=MONDAY)


def meals(cook):
    return {(meal.date - MONDAY).days: meal for meal in cook.rb.week.plan.meals}


async def test_a_week_is_planned_after_saying_what_stands_in_the_way(start, kitchen):
    kitchen.household.update(avoid="peanuts")
    async with start() as cook:
        await cook.press("f7")
        assert "Press n to plan the week" in cook.text and "Leftovers" not in cook.text
        await cook.press("n", "down")
        await cook.enter("some")
        assert "People: “some” is not a whole number" in cook.text
        await cook.press("ctrl+u", "4", "down")
        await cook.enter("10")
        assert "The limit of 10 minutes" in cook.text
        await cook.press("ctrl+u")
        await cook.paste("30 min")
        await cook.press("down")
        await cook.enter("spinach")
        assert {meal.id for meal in meals(cook).values()} == set(MAINS) - {"peanut butter"}
        for said in ("Dinners for 4, 30 min or less", "25 min [/] tofu", "uses up the spinach"):
            assert said in cook.text
        assert "foods to buy" in cook.text and "salmon" in cook.text
        await cook.press("enter")
        assert "serves 4" in cook.text and "400 g" in cook.text


async def test_days_are_edited_and_sent_to_the_shopping_list(start, kitchen):
    planned = kitchen.week.fill(3, servings=2)
    first, second, _ = (meal.id for meal in planned.meals)
    async with start() as cook:
        await cook.press("f7", "l")
        assert "no meal in the 3 days before it" in cook.messages
        await cook.press("space", "a")
        assert (meals(cook)[0].id, meals(cook)[0].pinned) == (first, True)
        await cook.press("down", "a")
        assert meals(cook)[1].id not in (first, second)
        await cook.press("l", "down", "m", "down", "down", "enter")
        assert sorted(meals(cook)) == [0, 1, 3] and meals(cook)[0].factor == 2
        assert "Leftovers: " in cook.text
        await cook.press("delete")
        assert "s updates the shopping list" in cook.text
        await cook.press("s")
        assert "✓ on the shopping list" in cook.text
        assert [(each.id, each.factor) for each in kitchen.shopping.recipes] == [(first, 2)]
        await cook.press(*["ctrl+z"] * 5)
        assert kitchen.week.plan == planned
        await cook.press("x", "y")
        assert not meals(cook)


async def test_a_recipe_is_put_on_a_day_and_warns_of_an_allergy(start, kitchen):
    async with start("peanut butter") as cook:
        await cook.press("down", "right", "enter")
        kitchen.household.update(avoid="peanuts")
        await cook.press("w", "down", "enter")
        assert meals(cook)[1].id == "peanut butter" and "contains" in cook.messages
        await cook.press("f7")
        assert "! contains" in cook.text


async def test_the_pantry_takes_dates_and_amounts_and_the_bowl_shows_them(start, kitchen):
    async with start("rice") as cook:
        await cook.press("f3")
        await cook.enter("rice, 3 carrots, 500 g spinach by tomorrow, pork by someday")
        spinach, carrot, rice = before = kitchen.pantry.items
        assert (spinach.use_by, spinach.amount) == (MONDAY + timedelta(1), "500 g")
        assert (carrot.guessed, carrot.amount, rice.use_by) == (True, "3", None)
        assert cook.text.index("! use by tomorrow") < cook.text.index("(a guess)")
        assert cook.app.screen.entry.input.value == "pork by someday"

        await cook.click("carrot  3")
        await cook.enter("today")
        assert kitchen.pantry.soon == ("carrot", "spinach")
        await cook.press("delete", "ctrl+z", "ctrl+z")
        assert kitchen.pantry.items == before
        await cook.press("f2")
        assert "uses what goes soon: spinach" in cook.text


@pytest.mark.parametrize(
    ("typed", "added", "refused"),
    [
        ("1 onion, chopped, 2 leeks", {"onion": "1", "leek": "2"}, []),
        (
            "2 carrots, zorble, salt and pepper",
            {"carrot": "2", "salt": "", "black pepper": ""},
            ["zorble"],
        ),
        ("For the soup:; 1,5 kg potatoes; italian", {"potato": "1,5 kg"}, ["italian"]),
        ("tofu by 3/4, by friday; by monday", {"tofu": ""}, ["by monday"]),
        ("milk best before 9 jan, 2027", {"milk": ""}, []),
        ("buter, use by friday", {}, ["buter by friday"]),
    ],
)
def test_one_unknown_food_does_not_keep_the_others_out(kitchen, typed, added, refused):
    assert list(stock_up(kitchen, typed)) == refused
    assert {item.name: item.amount for item in kitchen.pantry.items} == added


async def test_taste_is_marked_on_a_recipe_and_taken_back(start, kitchen):
    taste = kitchen.taste
    taste.cooked("salmon", "yesterday")
    async with start("pork") as cook:
        await cook.press("down", "right", "enter", "f", "l", "down", "down", "enter", "n")
        await cook.enter("Use the [/] big pan")
        assert (taste.is_favourite("pork"), taste.dislikes.foods) == (True, ("onion",))
        assert "(not checked for allergens): Use the [/] big pan" in cook.text
        await cook.press("escape")
        assert "★ 25 min Pork Supper" in cook.text

        await cook.press("f8")
        assert "Sun  3 Jan Salmon Supper" in cook.text
        await cook.press("delete", "right", "delete", "right", "delete")
        assert not (taste.favourites or taste.dislikes.foods or taste.history)
        await cook.press("ctrl+z", "l")
        await cook.enter("mushrooms")
        assert [each.date for each in taste.history] == [MONDAY - timedelta(1)]
        assert taste.dislikes.foods == ("mushroom",)


async def test_a_new_plan_keeps_the_limits_that_the_form_does_not_ask(start, kitchen):
    kitchen.week.fill(2, nutrients={"kcal": (None, 2000)})
    limit = kitchen.week.limits["nutrients"]
    async with start() as cook:
        await cook.press("f7", "n", "enter")
        assert len(meals(cook)) == 5 and cook.rb.week.limits["nutrients"] == limit


async def test_the_pantrys_undo_keeps_what_was_put_away_since(start, kitchen):
    async with start() as cook:
        await cook.press("f3")
        await cook.enter("eggs")
        kitchen.pantry.add("milk")
        await cook.press("down", "ctrl+z")
        assert list(kitchen.household.pantry) == ["milk"]


async def test_a_deleted_recipe_in_the_history_opens_no_empty_screen(start, kitchen):
    kitchen.cookbook.add(Recipe("Gone", ("rice",), id="gone"))
    kitchen.taste.cooked("gone")
    kitchen.cookbook.remove("gone")
    async with start() as cook:
        await cook.press("f8", "left", "enter")
        assert "gone" in cook.messages and cook.app.screen.name == "taste"
