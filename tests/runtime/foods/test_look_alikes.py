"""A step may name the everyday food beside a listed one that only sounds like it."""

import pytest

from recipebowl import Recipe


@pytest.mark.parametrize(
    ("line", "step", "avoid", "verdict"),
    [
        ("1 cup gluten-free flour", "Dust the board with regular flour.", "gluten", "unknown"),
        ("200 g gluten-free pasta", "Cook some ordinary pasta too.", "gluten", "unknown"),
        ("2 tbsp vegan butter", "Finish with real butter.", "milk", "unknown"),
        ("2 tbsp peanut butter", "Grease the pan with butter.", "milk", "unknown"),
        ("2 tbsp apple butter", "Melt a knob of butter.", "milk", "unknown"),
        ("1 can coconut cream", "Serve with whipped cream.", "milk", "unknown"),
        ("1 cup rice", "Serve in wraps.", "gluten", "unknown"),
        ("1 cup gluten-free flour", "Dust with flour.", "gluten", "none found"),
        ("200 g gluten-free penne", "Cook some regular pasta too.", "gluten", "unknown"),
        ("200 g rice noodles", "Add some regular noodles too.", "gluten", "unknown"),
        ("4 corn tortillas", "Warm some ordinary tortillas too.", "gluten", "unknown"),
        ("200 g rice noodles", "Serve with noodles.", "gluten", "none found"),
        ("1 can coconut milk", "Add the milk.", "milk", "none found"),
        ("1 cup rice", "Cover with plastic wrap. Remove the wrap.", "gluten", "none found"),
    ],
)
def test_the_word_before_a_name_tells_which_is_meant(rb, line, step, avoid, verdict):
    assert rb.check(Recipe("", (line,), (step,)), avoid=avoid).verdict == verdict


@pytest.mark.parametrize("line", ["200 g raw trout", "1 raw egg yolk", "homemade mayonnaise"])
def test_what_is_said_to_be_raw_is_not_cleared_for_pregnancy(rb, line):
    assert rb.check([line], diet="pregnancy").verdict == "unknown"
