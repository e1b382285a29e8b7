import pytest

from recipebowl_tui.screens.first_run import has_profile


async def test_a_new_household_answers_and_nothing_is_saved_until_all_is_understood(start, kitchen):
    async with start("lime", "rice noodles", greet=True) as cook:
        for answer in ("peanuts, zorbles", "none", "4", "metric"):
            await cook.enter(answer)
        assert "zorbles" in cook.text and not has_profile(kitchen)
        assert cook.app.focused.value == "peanuts, zorbles"
        await cook.enter("peanuts")
        await cook.press("enter", "enter", "enter")
        home = kitchen.household
        assert (home.avoid, home.diet, home.servings, home.units) == (("peanuts",), (), 4, "metric")
        assert "Avoiding: peanuts" in cook.text and "Peanut Noodles" not in cook.text

        await cook.press("f8", "h", "2", "enter")
        assert (home.avoid, home.servings, home.units) == (("peanuts",), 2, "metric")


async def test_skipping_is_remembered(start, kitchen):
    async with start(greet=True) as cook:
        assert "Skip" in cook.text
        await cook.press("escape")
    async with start(greet=True) as cook:
        assert "Welcome" not in cook.text and not has_profile(kitchen)


async def test_a_household_with_a_profile_is_not_asked(start, kitchen):
    kitchen.household.update(diet="vegan")
    async with start(greet=True) as cook:
        assert "Welcome" not in cook.text


@pytest.mark.parametrize(
    "said",
    [{"pantry": "rice"}, {"avoid": "egg"}, {"staples": ()}, {"units": "us"}, {"servings": 2}],
)
def test_anything_said_is_a_profile(kitchen, said):
    kitchen.household.update(**said)
    assert has_profile(kitchen)
