import pytest

from recipebowl.formats import read_recipes

COOK = """---
title: Noodles
servings: 2
tags: [quick, no]
---
= Bowl
Boil @rice noodles{200%g}(soaked) in a #large pot{} for ~{3%minutes}. -- or @udon
Drain the @&rice noodles{}. [- not @soba -] Add @?peanuts and @../Sauces/Hot Sauce{2%tbsp}.

> Good cold.
"""


def test_cooklang(read):
    [recipe] = read("a.cook", COOK)
    assert recipe.ingredients == (
        "Bowl:",
        "200 g rice noodles, soaked",
        "peanuts (optional)",
        "2 tbsp Hot Sauce (see separate recipe)",
    )
    assert recipe.steps[1] == (
        "Boil rice noodles (soaked) in a large pot for 3 minutes. "
        "Drain the rice noodles. Add peanuts and Hot Sauce."
    )
    assert (recipe.title, recipe.tags) == ("Noodles", ("quick", "no"))
    assert recipe.notes == "Good cold.\n\nor @udon\nnot @soba"


def test_links_resolve_only_within_the_sources_and_cycles_end(write):
    main = write("Mains/a.cook", COOK)
    sauce = write("Sauces/Hot Sauce.cook", "Mix @chillies and @?./Sauces/Paste{}.")
    write("Sauces/Paste.cook", "Pound @shrimp with @./Hot Sauce{}.")
    assert "separate recipe" in next(read_recipes([main])).ingredients[-1]
    assert next(read_recipes([main, sauce.parent])).ingredients[3:] == (
        "For the Hot Sauce (2 tbsp):",
        "chillies",
        "For the Paste:",
        "shrimp (optional)",
    )


MEALMASTER = """From: a mailing list

MMMMM----- Recipe via Meal-Master (tm) v8.05

      Title: Sautéed Beans
 Categories: Sides, None
      Yield: 2 servings

    3/4 ts Ground cumin                        1 T  Oil, sesame
      1 lb Beans; topped and                   1 t  Butter, melted
           -tailed

MMMMM-----------------------TOPPING-----------------------
      2 tb Crème fraîche

  Sauté the beans for
  5 minutes.

  Serve.
---------- Recipe via Meal-Master (tm) v8.05
      Title: Tea

1 c Water
2 Tea bags

Steep.
-----
"""


@pytest.mark.parametrize(("name", "encoding"), [("a.mmf", "cp437"), ("a.txt", "utf-8")])
def test_mealmaster(read, name, encoding):
    beans, tea = read(name, MEALMASTER.replace("\n", "\r\n").encode(encoding))
    assert beans.ingredients == (
        "3/4 tsp Ground cumin",
        "1 lb Beans, topped and tailed",
        "1 tbsp sesame oil",
        "1 tsp Butter, melted",
        "TOPPING:",
        "2 tbsp Crème fraîche",
    )
    assert beans.steps == ("Sauté the beans for 5 minutes.", "Serve.")
    assert (beans.title, beans.tags, beans.servings) == ("Sautéed Beans", ("Sides",), 2)
    assert (tea.ingredients, tea.steps) == (("1 cup Water", "2 Tea bags"), ("Steep.",))


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "utf-16"])
def test_mealmaster_with_a_single_special_character(read, encoding):
    text = "MMMMM----- Meal-Master\n Title: Tea\n\n      ½ c  Milk\nMMMMM\n"
    assert read("a.mmf", text.encode(encoding))[0].ingredients == ("½ cup Milk",)


def test_recipemd(write):
    write("jam.md", "# Jam\n\n---\n\n- *1 kg* quince\n")
    text = "# Tart\n\n*sweet, 1,5 h*\n\n**1 kg, 6 servings**\n\n---\n"
    text += "- *2* eggs\n- *80 g* [jam](jam.md)"
    _, tart = read_recipes([write("tart.md", text + "\n---\nBake.").parent])
    assert tart.ingredients == ("2 eggs", "For the jam (80 g):", "1 kg quince")
    assert (tart.tags, tart.servings, tart.steps) == (("sweet", "1,5 h"), 6, ("Bake.",))


def test_ordinary_markdown(read):
    [recipe] = read(
        "a.md",
        "---\ntags: [soup]\n---\n# 3 Ingredient Soup\n\nWarming.\n\n"
        "- Prep time: 5 min\n- Serves 2\n\n"
        "## Ingredients\n- [ ] 2 **big** [leeks](https://example.org)\n- Stock\n  - 1 l water\n"
        "- butter\n  - salted\n\n## To serve\n- (optional) cream\n\n### Croutons\n"
        "| Amount | Food |\n|-|-|\n| 2 slices | bread |\n\n## Method\n1. Boil\n   well.\n\n"
        "## Equipment\n- pot\n",
    )
    assert recipe.ingredients == (
        *("2 big leeks", "Stock:", "1 l water", "butter", "salted"),
        *("To serve:", "cream (optional)", "Croutons:", "2 slices bread"),
    )
    assert (recipe.title, recipe.steps) == ("3 Ingredient Soup", ("Boil well.",))
    assert (recipe.minutes, recipe.servings, recipe.tags) == (5, 2, ("soup",))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Tea\n\nIngredients:\nwater\n1 tea bag\n\nMethod:\nSteep.\n"),
        ("a.md", "# Tea\n**Ingredients**\n* water\n* 1 tea bag\n\n**Steps**\n1) Steep.\n"),
        ("Tea.md", "---\ningredients:\n- water\n- 1 tea bag\ndirections:\n- Steep.\n---\n"),
    ],
)
def test_other_ways_to_type_a_recipe(read, name, text):
    [recipe] = read(name, text)
    assert (recipe.title, recipe.steps) == ("Tea", ("Steep.",))
    assert recipe.ingredients == ("water", "1 tea bag")


def test_several_recipes_on_a_page(read):
    one = "## {}\n### Ingredients\n- lentils\n### Steps\nBoil.\n"
    found = read("a.md", "# Book\n" + one.format("Dal") + one.format("Spinach Dal"))
    assert [recipe.title for recipe in found] == ["Dal", "Spinach Dal"]


@pytest.mark.parametrize(
    ("matter", "cause"), [("title: a: b", "not valid YAML"), ("a: &a [x]\nb: [*a]", "aliases")]
)
def test_bad_front_matter(read, matter, cause):
    assert cause in read("a.md", f"---\n{matter}\n---\n## Ingredients\n- rice")[0].reason
