import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl, RecipeBowlError
from recipebowl.cli import main
from recipebowl.errors import AdaptError, InputError
from recipebowl.foods.table import FoodTable
from recipebowl.formats import to_markdown
from recipebowl.pairing.swaps import labelled_swaps
from recipebowl.text.data_files import data_lines


def recipe(title, lines, *steps):
    return Recipe(title, tuple(lines.split(" | ")) if lines else (), steps)


STEW = recipe(
    "Pumpkin Stew",
    "1 pumpkin | 1 onion | 2 cloves garlic",
    "Add pumpkin, onion and garlic and boil.",
)
CHOPS = recipe(
    "Pork Chops with an Apple Glaze",
    "4 pork chops | 1 apple, cored and sliced | 4 tbsp unsalted butter",
    "Season the chops. Melt 2 tbsp. butter and fry the pork until golden.",
    "Put an apple slice on each chop. Rest the meat.",
)
CAKE = recipe(
    "Lemon Cake",
    "200 g flour | 100 g sugar | 2 eggs | 2 tbsp lemon juice | 1 cup buttermilk | 100 g butter",
    "Butter and flour a tin. Beat the butter and sugar, then beat in the eggs one at a time.",
    "Stir in the lemon juice, buttermilk and flour. Pour into the tin and bake.",
)
BAGEL = recipe("Bagel", "100 g smoked salmon | 1 bagel", "Toast the bagel and top with the salmon.")
SOUP = recipe(
    "Chicken Soup",
    "1 lb boneless chicken breasts, cubed | 4 cups chicken stock | 2 carrots | 1/2 cup heavy cream",
    "Brown the chicken. Add the carrots and stock, and simmer for 20 minutes.",
    "Stir in the cream. Serve hot.",
)


def test_the_papers_replacement(rb):
    fry = recipe("Pork stir-fry", "100 g pork", "Put 100 g of pork into a hot pan and fry.")
    result = rb.adapt(fry, replace={"pork": "beef"})
    assert [(change.part, change.after) for change in result.changes] == [
        ("title", "Beef stir-fry"),
        ("line", "100 g beef"),
        ("step", "Put 100 g of beef into a hot pan and fry."),
    ]


def test_the_papers_jujube(rb):
    added = rb.adapt(STEW, add=["jujube"])
    assert added.recipe.steps == ("Add pumpkin, onion, garlic and jujubes and boil.",)
    assert "5 jujubes, chopped" in added.recipe.ingredients
    assert added.mpmi_before == pytest.approx(rb.harmony(STEW.ingredients).score)
    assert added.mpmi_after == pytest.approx(rb.harmony(added.recipe.ingredients).score)
    replaced = rb.adapt(STEW, replace={"garlic": "jujube"})
    assert replaced.recipe.steps == ("Add pumpkin, onion and jujubes and boil.",)


@pytest.mark.parametrize(
    "short",
    [recipe("", "pork | garlic"), recipe("", "", "Fry the pork."), recipe("", "pork", "Fry it.")],
)
def test_very_short_recipes(rb, short):
    new = rb.adapt(short, add=["jujube"], replace={"pork": "beef"}).recipe
    text = " ".join((*new.ingredients, *new.steps))
    assert "beef" in text and "jujube" in text and "pork" not in text


def test_cuts_back_references_articles_and_amounts(rb):
    new = rb.adapt(CHOPS, replace={"pork": "lamb", "apple": "pear", "butter": "olive oil"}).recipe
    assert new.title == "Lamb Chops with a Pear Glaze"
    assert new.ingredients == ("4 lamb chops", "1 pear, sliced", "3 tbsp olive oil")
    assert new.steps == (
        "Season the chops. Heat 1 1/2 tbsp olive oil and fry the lamb until golden.",
        "Put a pear slice on each chop. Rest the meat.",
    )


def test_a_cut_that_the_new_animal_lacks(rb):
    new = rb.adapt(CHOPS, replace={"pork": "beef"}).recipe
    text = " ".join((new.title, *new.ingredients, *new.steps)).lower()
    assert "beef" in new.ingredients[0] and "pork" not in text and "chop" not in text


def test_no_trace_of_the_old_food_is_left(rb):
    tart = recipe(
        "Caramelized Onion Toast",
        "5 bacon slices, chopped | 2 onions | 4 slices whole wheat bread",
        "Fry the bacon and onions. Put the caramelized onions on the bread.",
    )
    new = rb.adapt(tart, replace={"bacon": "pancetta", "onion": "leek"}, avoid="gluten").recipe
    assert new == recipe(
        "Caramelized Leek Toast",
        "5 pancetta slices, chopped | 2 leeks | 4 slices gluten-free bread",
        "Fry the pancetta and leeks. Put the caramelized leeks on the bread.",
    )


def test_each_reference_keeps_its_number(rb):
    step = "Slice 1 lemon. Boil the lemon slices. Chop the lemons, and add the lemon juice."
    new = rb.adapt(recipe("", "2 lemons", step), replace={"lemon": "lime"}).recipe
    assert new.steps == (step.replace("lemon", "lime"),)


def test_a_verb_agrees_with_the_new_food(rb):
    fry = recipe("Onions", "1 onion | salt", "Fry until the onion is soft.")
    new = rb.adapt(fry, replace={"onion": "mushrooms"}).recipe
    assert (new.title, new.steps) == ("Mushrooms", ("Fry until the mushrooms are soft.",))


def test_other_foods_of_the_same_name_stay(rb):
    new = rb.adapt(SOUP, replace={"chicken": "turkey"}).recipe
    assert new.title == "Turkey Soup" and "4 cups chicken stock" in new.ingredients


def test_foods_used_together_get_lines_and_a_step(rb):
    result = rb.adapt(CAKE, replace={"egg": "flaxseed"})
    assert result.recipe.ingredients[2:4] == ("2 tbsp flaxseed", "6 tbsp water")
    assert result.recipe.steps[1].endswith("then beat in the flaxseed mixture.")
    assert [c.before for c in result.changes if c.part == "step"] == ["", CAKE.steps[0]]


def test_a_mix_is_given_by_its_name(rb):
    lines = rb.adapt(CAKE, replace={"buttermilk": "milk + white vinegar"}).recipe.ingredients
    assert lines[4:6] == ("1 cup milk", "1 tbsp white vinegar")
    with pytest.raises(InputError, match=r"not a known mix.*milk \+ lemon juice"):
        rb.adapt(CAKE, replace={"buttermilk": "milk + salt"})


def test_each_part_of_a_mix_is_read_alone(rb):
    pasta = recipe("Pasta", "200 g spaghetti | 1/2 cup pesto", "Toss the spaghetti with the pesto.")
    for offer in rb.substitutes("pesto", avoid="nuts"):
        new = rb.adapt(pasta, replace={"pesto": offer.name}, avoid="nuts").recipe
        assert all(part in " ".join(new.ingredients) for part in offer.name.split(" + "))


def test_a_verb_that_is_also_a_cut_stays(rb):
    roast = recipe("", "1 beef chuck roast", "Season the roast. Roast for 3 hours.")
    assert rb.adapt(roast, replace={"beef": "pork"}).recipe.steps[0].endswith("Roast for 3 hours.")


def test_a_mix_keeps_to_what_is_avoided(rb):
    plain = recipe("", "1 cup buttermilk")
    new = rb.adapt(plain, replace={"buttermilk": "milk"}, avoid="citrus").recipe
    assert new.ingredients == ("1 cup milk", "1 tbsp white vinegar")


@pytest.mark.parametrize(
    "line",
    ["1 cup buttermilk", "2 tbsp olive oil", "2 tbsp vegetable oil", "100 g yogurt", "1 onion"],
)
def test_what_substitutes_offers_can_be_used(rb, line):
    food = rb.resolve(line).name
    dish = recipe("Stew", f"{line} | 300 g pork", f"Simmer the pork with the {food} for an hour.")
    offers = [offer for offer in rb.substitutes(food, "pork") if "In baking" not in offer.note]
    assert offers
    for offer in offers:
        new = rb.adapt(dish, replace={food: offer.name}).recipe
        assert {rb.resolve(each).name for each in new.ingredients} == {*offer.foods, "pork"}


def test_a_swap_with_no_known_ratio_says_so(rb):
    result = rb.adapt(recipe("", "100 g yogurt"), replace={"yogurt": "buttermilk"})
    assert result.recipe.ingredients == ("100 g buttermilk",)
    assert "no ratio is known" in result.notes[0]


def test_a_verb_is_done_only_to_its_own_food(rb):
    lines, oil = "1 onion | 4 tbsp butter", {"butter": "olive oil"}
    for fat in ("the butter", "half the butter", "2 tbsp of the butter", "a little hot butter"):
        assert rb.adapt(recipe("", lines, f"Soften the onion in {fat}."), replace=oil).changes
    for step in (
        "Soften the butter, and add the onion.",
        "Soften the onion in a bowl with butter.",
    ):
        with pytest.raises(AdaptError, match="would not work"):
            rb.adapt(recipe("", lines, step), replace=oil)


def test_a_small_share_of_a_large_unit(rb):
    lines = rb.adapt(recipe("", "1 quart buttermilk"), replace={"buttermilk": "milk"})
    assert lines.recipe.ingredients == ("1 quart milk", "1/4 cup lemon juice")


def test_an_added_food_goes_where_it_is_cooked(rb):
    assert "Mix in the walnuts. Pour" in rb.adapt(CAKE, add="walnuts").recipe.steps[1]
    assert "carrots, stock and peas" in rb.adapt(SOUP, add="peas").recipe.steps[0]
    assert "cooked through" in rb.adapt(SOUP, add="shrimp").recipe.steps[1]
    assert "300 g peas" in rb.adapt(SOUP, add="300 g peas").recipe.ingredients


@pytest.mark.parametrize("dish", [CAKE, SOUP])
@pytest.mark.parametrize("diet", ["vegan", "dairy-free", "gluten-free", "vegan, gluten-free"])
def test_a_fitted_recipe_passes_the_check(rb, dish, diet):
    result = rb.adapt(dish, diet=diet)
    assert result.changes and rb.check(result.recipe, diet=diet).verdict == "none found"


def test_a_food_used_as_a_verb(rb):
    steps = rb.adapt(CAKE, avoid="dairy, gluten").recipe.steps
    assert "Grease and dust a tin with gluten-free flour." in " ".join(steps)


def test_a_recipe_that_fits_is_unchanged(rb):
    result = rb.adapt(STEW, diet="vegan")
    assert result.recipe == STEW and not result.changes


def test_the_households_restrictions_hold():

    rb = RecipeBowl(recipes=[SOUP])
    rb.household.update(avoid=["milk", "peanuts"])
    assert rb.check(rb.adapt(SOUP, add="peas").recipe).verdict == "none found"
    with pytest.raises(AdaptError, match="peanut"):
        rb.adapt(SOUP, add="peanuts")


@pytest.mark.parametrize(
    ("dish", "options", "reason"),
    [
        (BAGEL, {"replace": {"smoked salmon": "chicken"}}, "needs cooking"),
        (BAGEL, {"replace": {"salmon": "chicken"}}, "needs cooking"),
        (CAKE, {"replace": {"flour": "spinach"}}, "savoury"),
        (CAKE, {"replace": {"eggs": "sugar"}}, "another job"),
        (CAKE, {"add": ["shrimp"]}, "sweet dish"),
        (SOUP, {"add": ["rice"]}, "cooking of its own"),
        (SOUP, {"add": ["carrot"]}, "already has"),
        (SOUP, {"replace": {"pork": "beef"}}, "has none"),
        (recipe("Omelette", "3 eggs", "Beat the eggs and fry."), {"diet": "vegan"}, "than bind"),
        (
            recipe("Steak", "1 sirloin steak", "Grill the steak until rare."),
            {"replace": {"beef": "chicken"}},
            "until rare",
        ),
        (
            recipe("Cake", "1 package cake mix", "Bake the cake mix as directed."),
            {"diet": "vegan"},
            "own directions",
        ),
        (recipe("Pie", "1 jar zorbo | 1 apple"), {"avoid": ["nuts"]}, "not understood"),
    ],
)
def test_refusals_give_the_reason(rb, dish, options, reason):
    with pytest.raises(AdaptError, match=reason):
        rb.adapt(dish, **options)


@pytest.mark.parametrize(
    "options",
    [{"add": ["brocoli"]}, {"replace": ["pork"]}, {"replace": {"onion": 3}}, {"add": ["pea"] * 30}],
)
def test_bad_requests(rb, options):
    with pytest.raises(InputError):
        rb.adapt(STEW, **options)


def test_a_step_that_counts_the_lines_stays_true(rb):
    salad = recipe("Salad", "1 apple | 1 cup walnuts | salt", "Toss the first 2 ingredients.")
    assert rb.adapt(salad, add="raisins").recipe.ingredients[:3] == salad.ingredients


WORDS = "1 1/2 cup ( ) , . or and the pork chops butter Butter eggs flour milk fry add stock of"
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(TEXTS, st.lists(TEXTS, max_size=4), st.lists(TEXTS, max_size=3), st.sampled_from(range(4)))
def test_any_recipe_is_rewritten_or_refused(rb, title, lines, steps, choice):
    options = [
        {"diet": "vegan"},
        {"add": ["jujube"]},
        {"replace": {"pork": "beef"}},
        {"replace": {"butter": "olive oil"}},
    ][choice]
    try:
        result = rb.adapt(Recipe(title, tuple(lines), tuple(steps)), **options)
    except RecipeBowlError:
        return
    assert rb.check(result.recipe, diet=options.get("diet")).verdict == "none found"


def test_every_labelled_swap_names_known_foods():
    table = FoodTable.builtin("en")
    for at, line in data_lines(table.language.data("swaps.txt")):
        names = ",".join(line.split("|")[:2]).replace("+", ",").split(",")
        assert {name.strip(" *") for name in names} - {"~", "-"} <= table.ids.keys(), at
    first = labelled_swaps(table)[table.ids["basil"]][0]
    assert table.names[first.foods[0]] == "dried basil" and first.ratio * 3 == 1


def test_the_command(home, tmp_path, capsys):
    path = tmp_path / "chops.md"
    path.write_text(to_markdown(CHOPS), encoding="utf-8")
    assert main(["adapt", str(path), "--replace", "pork=lamb"]) == 0
    out = capsys.readouterr().out
    assert "- 4 pork chops\n+ 4 lamb chops\n" in out and "Harmony" in out
    assert main(["adapt", str(path), "--avoid", "dairy"]) == 0
    assert "milk" in capsys.readouterr().out.splitlines()[0]
    assert main(["adapt", str(path), "--replace", "pork=lamb", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["changes"][0]["part"] == "title"
    assert main(["adapt", str(path), "--replace", "pork"]) == 1
    assert "OLD=NEW" in capsys.readouterr().err
    assert main(["adapt", "missing.md", "--add", "peas"]) == 1
    assert "no file" in capsys.readouterr().err


def test_a_line_has_only_the_labels_it_needs_and_a_step_only_the_telling_one(rb):
    salad = recipe("Salad", "100 g feta | 2 tomatoes", "Crumble the feta over the tomatoes.")
    avoid = "milk, tree nuts, sesame"
    new = rb.adapt(salad, avoid=avoid).recipe
    assert new.ingredients[0] == "100 g dairy-free nut-free feta"
    assert new.steps == ("Crumble the dairy-free feta over the tomatoes.",)
    for fewer in ("dairy-free feta", "nut-free feta"):
        assert rb.check(fewer, avoid=avoid).findings


@pytest.mark.parametrize(
    ("old", "new"),
    [("&#189; cup", "6 tbsp"), ("2-4 tbsp", "1 1/2-3 tbsp"), ("4 tbsp. of the", "3 tbsp of the")],
)
def test_an_amount_in_a_step_follows_the_swap_however_it_is_written(rb, old, new):
    soup = recipe("Soup", "8 tbsp butter | 2 onions", f"Fry the onions in {old} butter.")
    steps = rb.adapt(soup, replace={"butter": "olive oil"}).recipe.steps
    assert steps == (f"Fry the onions in {new} olive oil.",)
