"""Recipes as people type, paste and save them."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recipebowl.errors import FormatError
from recipebowl.formats import Skipped, read_recipes

LINES, STEPS = ("200 g lentils", "1 onion", "salt"), ("Boil the lentils.", "Fry the onion.")
LIST, METHOD = "\n".join(LINES), "\n".join(STEPS)
NUMBERED = f"1. {STEPS[0]}\n2. {STEPS[1]}"
DAL = {
    "no labels.txt": f"Dal\n\n{LIST}\n\n{METHOD}",
    "no gaps.txt": f"Dal\nServes 2\n{LIST}\n{NUMBERED}",
    "no labels.md": "# Dal\n- 200 g lentils\n- 1 onion\n- salt\n\n" + NUMBERED,
    "no ending": f"Dal\nIngredients\n{LIST}\nMethod\n{METHOD}",
    "one label.txt": f"Dal\nIngredients\n{LIST}\n\n{NUMBERED}",
    "dashes.TXT": f"Dal\n===\nIngredients -\n{LIST}\nHow to make it\n====\n{METHOD}",
    "for two.txt": f"Dal\n🛒 Ingredients for 2:\n{LIST}\nWhat to do:\n{METHOD}",
    "run in.txt": f"Dal\nMethod: stove\nIngredients: {', '.join(LINES)}\nMethod: {METHOD}",
    "card.txt": f"Dal\nIngredients\n1x 2x 3x\n{LIST}\nSteps\n"
    f"Step 1\n{STEPS[0]}\nStep 2: {STEPS[1]}",
    "indented.txt": f"Dal\n\n  Ingredients:\n{LIST}\n\n  Method:\n{METHOD}",
    "breaks.html": f"<h1>Dal</h1><h2>Ingredients</h2>{'<br>'.join(LINES)}"
    f"<p><b>Method:</b><br>{'<br>'.join(STEPS)}</p><footer>Peanut bars</footer>",
    "word.htm": "<title>Document 1</title>"
    + "".join(
        f"<p><span>{line.replace(' ', chr(10))}</span></p>"
        for line in ("Dal", "Ingredients", *LINES, "Method", *STEPS)
    ),
    "plain.yml": f"name: Dal\ningredients: {list(LINES)}\nsteps: {list(STEPS)}",
    "open.yaml": "recipe_name: Dal\ningredients:\n- lentils: {amounts: [{amount: 200, unit: g}]}\n"
    f"- onion: {{amount: 1}}\n- salt\nsteps:\n- step: {STEPS[0]}\n- step: {STEPS[1]}",
    "numbered.json": {
        "name": "Dal",
        "ingredients": LINES,
        "steps": [{"step": 1, "description": STEPS[0]}, {"step": "2", "action": STEPS[1]}],
    },
    "by title.json": {"Dal": {"ingredients": LINES, "steps": STEPS}},
}


@pytest.mark.parametrize("name", DAL)
def test_one_recipe_saved_in_many_ways(write, name):
    [recipe] = read_recipes([write(name, DAL[name]).parent])
    assert (recipe.title, recipe.ingredients, recipe.steps) == ("Dal", LINES, STEPS)


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n-----\n\n"])
def test_several_recipes_in_one_text(read, gap):
    one = "{}\nServes 2\n\nIngredients:\n" + f"{LIST}\n\nDirections:\n{METHOD}"
    found = read("a.txt", "Our book\n\n" + gap.join(map(one.format, ("Dal", "3 bean dal", "Soup"))))
    assert [recipe.title for recipe in found] == ["Dal", "3 bean dal", "Soup"]
    assert {(each.ingredients, each.steps, each.servings) for each in found} == {(LINES, STEPS, 2)}
    assert found[0].notes == "Our book"


@pytest.mark.parametrize("part", ["Icing", "For the topping"])
def test_a_part_of_a_recipe_stays_in_it(read, part):
    text = (
        f"Cake\nIngredients\nflour\nMethod\nBake it.\n\n{part}\nIngredients\npecans\nMethod\nMix."
    )
    assert [recipe.ingredients for recipe in read("a.txt", text)] == [("flour", "pecans")]


def test_a_chapters_heading_is_no_step(read):
    one = "## {0}s\n### {0}\n#### Ingredients\n- leek\n#### Method\nBoil.\n"
    assert [r.steps for r in read("a.md", one.format("Soup") + one.format("Pie"))] == [
        ("Boil.",)
    ] * 2


def test_short_lines_are_steps_and_wrapped_ones_are_joined(read):
    wrapped = "Stir the lentils over a low heat until they are soft, and add the\nParmesan"
    [recipe] = read("a.txt", f"Dal\nIngredients\nlentils\nMethod\nBoil water\n{wrapped}")
    assert recipe.steps == ("Boil water", wrapped.replace("\n", " "))


@pytest.mark.parametrize(
    "text",
    [
        "Chili\n500 g beef\n1 can beans\nCheddar, to serve.\n1 tbsp peanut butter\nFry it.",
        "Shopping\n200 g rice\n2 leeks",
        "Jobs\n2 doors to paint\n3 letters\nDo them today.",
        f"Dal\n{LIST}\n{METHOD}\n\nSoup\n{LIST}\n{METHOD}",
    ],
)
def test_text_that_is_not_plainly_one_recipe_asks_for_a_label(read, text):
    assert "Ingredients" in read("a.txt", text)[0].reason


def test_an_unmeasured_line_above_the_list_is_an_ingredient(read):
    [recipe] = read("a.txt", f"Dal\n\npeanuts\n\n{LIST}\n\n{METHOD}")
    assert recipe.ingredients == ("peanuts", *LINES)


def test_other_yaml_and_files_without_an_ending_are_passed_over(write):
    write("_config.yml", "theme: plain")
    write("Makefile", "all:\n\ttrue")
    assert [each.title for each in read_recipes([write("a.txt", DAL["card.txt"]).parent])] == [
        "Dal"
    ]


PIECES = ["", "Ingredients", "Method", "Ingredients: foodN, foodN", "TitleN", "1 g foodN", "foodN"]
PIECES += ["Stir the foodN.", "1. Add foodN.", "Serves 2"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_no_word_of_a_text_is_lost(read, pieces):
    text = "\n".join(piece.replace("N", f"{n}x") for n, piece in enumerate(pieces))
    found = read("a.txt", text)
    if not any(isinstance(item, Skipped) for item in found):
        assert all(word in repr(found) for word in re.findall(r"\w+\dx", text))


def test_patterns_and_addresses_without_a_scheme(write):
    folder = write("[old] a.txt", DAL["card.txt"]).parent
    write("b.txt", DAL["card.txt"])
    assert len(list(read_recipes([folder / "*.txt", folder / "[old]*"]))) == 3
    for source, cause in ((folder / "*.csv", "Check the path"), ("www.example.org/a", "https://")):
        with pytest.raises(FormatError, match=cause):
            list(read_recipes([source]))
