from types import SimpleNamespace

import pytest

from recipebowl import Recipe
from recipebowl_tui.screens.recipe import RecipeScreen

STEW = Recipe(
    "Bean Stew",
    ("40 g butter", "1 onion", "400 g canned white beans", "200 ml milk"),
    (
        "Soften the onion in half the butter for 5 minutes.",
        "Add the beans and milk and simmer for 10 to 12 minutes, then rest for 2 minutes.",
        "Stir in the remaining butter.",
    ),
    id="stew",
    servings=2,
)


@pytest.fixture(autouse=True)
def stew(kitchen):
    kitchen.cookbook.add([STEW])


async def begin(cook, factor=1):
    """Open cook mode, with a clock that moves only when told to and a bell that is counted."""
    fake = SimpleNamespace(now=0, bells=[])
    cook.app.stove.clock = lambda: fake.now
    cook.app.bell = lambda: fake.bells.append(fake.now)

    async def wait(seconds):
        fake.now += seconds
        cook.app.stove.tick()
        await cook.settle()

    fake.wait = wait
    cook.app.push_screen(RecipeScreen(cook.rb, "stew", factor=factor))
    await cook.settle()
    await cook.press("k")
    return fake


async def test_steps_come_one_at_a_time_at_scale_and_end_in_the_history(start):
    async with start() as cook:
        await begin(cook, 2)
        assert "800 g canned white beans" in cook.text
        await cook.press("right")
        assert "Step 1 of 3" in cook.text
        assert "40 g of the 80 g butter" in cook.text
        assert "beans" not in cook.text
        await cook.press("space", "enter")
        assert "the rest (40 g) of the 80 g butter" in cook.text
        await cook.press("right")
        assert not cook.rb.taste.history
        await cook.press("enter")
        assert [each.id for each in cook.rb.taste.history] == ["stew"]
        assert cook.app.screen.name == "recipe"


async def test_timers_run_together_across_steps_and_screens_ring_and_stop(start):
    async with start() as cook:
        clock = await begin(cook)
        assert not cook.app.stove.ticking
        await cook.press("right", "t", "right", "t", "enter", "right")
        await clock.wait(61)
        assert "3:59  Soften (5 min), step 1" in cook.text
        assert "8:59  Simmer (10 min), step 2" in cook.text
        assert not clock.bells

        await cook.press("escape")
        await clock.wait(240)
        assert clock.bells == [301]
        assert "Time is up. Soften" in cook.messages
        await cook.press("k")
        assert "Step 3 of 3" in cook.text
        assert "! Time is up" in cook.text
        await cook.press("x")
        await clock.wait(10)
        assert clock.bells == [301]
        assert "4:49  Simmer" in cook.text
        await cook.press("x")
        assert "Simmer" not in cook.text
        assert not cook.app.stove.ticking


async def test_a_tick_paints_only_the_timers_and_ringing_ends(start, monkeypatch):
    async with start() as cook:
        clock = await begin(cook)
        await cook.press("m")
        await cook.enter("nan")
        assert "is not a time" in cook.text
        await cook.press("ctrl+u")
        await cook.enter("1.5")
        painted = []
        monkeypatch.setattr(cook.app, "_display", lambda _, update: painted.append(update))
        await clock.wait(1)
        assert len({y for update in painted if update for y, _, _ in update.spans}) == 1
        for _ in range(30):
            clock.now += 5
            cook.app.stove.tick()
        assert len(clock.bells) == 6
        assert not cook.app.stove.ticking


async def test_a_guest_and_a_swap_hold_for_tonight_only(start):
    async with start() as cook:
        await begin(cook)
        await cook.press("g")
        await cook.enter("vegan, peanuts")
        assert "40 g vegan butter" in cook.text
        await cook.press("right")
        assert "Checked for:" in cook.text
        assert "Still read the labels" in cook.text
        await cook.press("ctrl+z", "w", "down", "enter", "enter")
        assert "1 onion" not in cook.text
        assert "changed for tonight" in cook.text
        assert cook.rb.recipe("stew").ingredients == STEW.ingredients
        assert len(cook.rb.cookbook) == 1
        assert not cook.rb.household.diet


async def test_a_guests_stand_in_can_be_swapped_again(start):
    async with start() as cook:
        await begin(cook)
        await cook.press("g")
        await cook.enter("vegan; peanuts")
        await cook.press("w", "enter", "down", "enter")
        assert "vegan butter" not in cook.text and "butter →" in cook.text


async def test_two_timers_of_one_length_both_run(start):
    async with start() as cook:
        await begin(cook)
        for typed in ("90 mins", "1,5 h"):
            await cook.press("m")
            await cook.enter(typed)
        assert [timer.ends for timer in cook.app.stove.timers] == [5400, 5400]


async def test_a_thousands_comma_starts_no_short_timer(start):
    async with start() as cook:
        await begin(cook)
        await cook.press("m")
        await cook.enter("1,200")
        assert [timer.ends for timer in cook.app.stove.timers] == [1200 * 60]


async def test_a_guest_who_cannot_be_fitted_is_warned_of_on_every_step(start, kitchen):
    meringue = ("4 egg whites", "200 g sugar"), ("Whip the egg whites with the sugar.", "Bake.")
    kitchen.cookbook.add([Recipe("Meringues", *meringue, id="meringue")])
    async with start() as cook:
        cook.app.push_screen(RecipeScreen(cook.rb, "meringue"))
        await cook.settle()
        await cook.press("k", "g")
        await cook.enter("eggs, sugar")
        await cook.press("right", "right")
        assert "Not for your table" in cook.text


async def test_a_planned_meal_is_cooked_at_its_own_scale(start, kitchen):
    kitchen.week.pin("today", "stew")
    kitchen.week.leftovers("tomorrow")
    async with start() as cook:
        await cook.press("f7", "k")
        assert "800 g canned white beans" in cook.text
