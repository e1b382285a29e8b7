import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.text.step_times import minutes_from_steps, read_work


@pytest.mark.parametrize(
    ("steps", "minutes"),
    [
        ("Fry the leek for 5 minutes. Add stock and simmer for 20 mins.", 25),
        ("Bake for 25-35 minutes.", 35),
        ("Bake for 25 to 35 more minutes.", 35),
        ("Bake for 50 minutes to 1 hour.", 60),
        ("Braise for 1 hour 15 minutes.", 75),
        ("Braise for 1 1/2 to 2 1/2 hours.", 150),
        ("Braise for 1½ hrs.", 90),
        ("Braise for 1.5 hours.", 90),
        ("Braise for an hour and a half.", 90),
        ("Braise for two and a half hours.", 150),
        ("Rest it for half an hour.", 30),
        ("Steam for twenty-five minutes.", 25),
        ("Boil for 10mins.", 10),
        ("Boil for 12mins.", 12),
        ("Soak the beans overnight.|Boil them for 1 hour.", 540),
        ("Sear for 4 minutes per side.", 8),
        ("Sear for 4 minutes on each side.", 8),
        ("Marinate for at least 30 minutes or up to 2 days.", 30),
        ("Cook on low for 8 hours or on high for 4 hours.", 480),
        ("Roast for 40 minutes, turning every 10 minutes.", 40),
        ("Roast for 40 minutes. Uncover for the last 10 minutes.", 40),
        ("Smoke the ribs. After 3 hours, wrap them.", 180),
        ("Roast for 30 minutes.|Meanwhile, boil the rice for 12 minutes.", 30),
        ("Roast for 10 minutes.|While it roasts, boil the rice for 25 minutes.", 25),
        ("Boil for 10 minutes. It keeps for 3 days in the fridge.", 10),
        ("Boil for 10 minutes.|Store in a jar for up to 2 weeks.", 10),
        ("Boil for 10 minutes. The sauce can be made 1 day ahead.", 10),
        ("Boil for 10 minutes. Chill for at least 4 hours.", 250),
    ],
)
def test_stated_times_add_up(steps, minutes):
    assert read_work(steps.split("|"), 5).stated == minutes


@pytest.mark.parametrize(
    "steps",
    [
        [],
        ["Season the lamb and roast until tender."],
        ["Whisk for 2 minutes.", "Bake until a skewer comes out clean."],
        ["Knead for 10 minutes.", "Let it rise until doubled.", "Bake for 15 minutes."],
        ["Stir everything together.", "Chill until firm."],
        ["양파를 볶고 20분 끓인다."],
        ["Zwiebeln anbraten und schmoren lassen."],
    ],
)
def test_steps_that_leave_out_the_main_wait_give_no_time(steps):
    assert minutes_from_steps(steps, 6) is None


def test_preparation_is_allowed_for_and_grows_with_the_recipe():
    assert 5 <= minutes_from_steps(["Toss the leaves with the dressing."], 4) <= 15
    steps = ["Simmer for 20 minutes."]
    assert 20 < minutes_from_steps(steps, 4) < minutes_from_steps(steps, 20) <= 50


PIECES = "1 0 1/0 ² ½ 9999999 1.2.3 - to or a half and minutes hours overnight meanwhile . per side"


@given(st.lists(st.lists(st.sampled_from(PIECES.split())).map(" ".join) | st.text()))
def test_any_text_gives_a_positive_time_or_none(steps):
    minutes = minutes_from_steps(steps, 3)
    assert minutes is None or 0 < minutes < float("inf")
