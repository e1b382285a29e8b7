"""Files of kinds that trip recipe software. They are model-written, and lie in cases/."""

from pathlib import Path

import pytest

from recipebowl.formats import Skipped, read_recipes
from recipebowl.formats.reading import SourceReader

CASES = Path(__file__).parent / "cases"


def case(name):
    return list(read_recipes([CASES / name]))


@pytest.mark.parametrize(
    "name",
    [
        *("tables/two-columns.csv", "tables/two-keys.json", "tables/long-notes.csv"),
        *("tables/amounts.json", "typed/notes-then-icing.txt", "typed/topping-after.md"),
        "pages/nested-recipe.json",
    ],
)
def test_every_food_is_kept(rb, name):
    [recipe] = case(name)
    assert rb.check(recipe, avoid=["peanuts", "tree nuts"]).verdict != "none found"


RICE = {"title": "Lime Rice", "servings": 2}
DIP = {"title": "Satay Dip", "servings": 2, "steps": ("Whisk until it is smooth.",)}
BOIL = {"steps": ("Boil the rice and add the lime.",)}
NOODLES = {"ingredients": ("200 g rice noodles", "1 carrot", "3 tbsp peanut butter")}
DAL = {"title": "Dal", "ingredients": ("200 g lentils", "1 tbsp ghee"), "steps": ("Boil.",)}
LEEKS = {"ingredients": ("2 leeks", "1 potato", "500 ml water")}
EXPECTED = {
    "tables/continuation.csv": [NOODLES, DAL],
    "tables/repeat-title.csv": [NOODLES],
    "tables/numbered-qty.csv": [DAL],
    "tables/time.csv": [{"minutes": 120, "calories": 430, "servings": 4}],
    "tables/amounts.json": [{"ingredients": ("200 g lentils", "1 tbsp butter", "1 tsp salt")}],
    "typed/code-block.md": [{"ingredients": ("2 tsp paprika", "1 tsp cumin")}],
    "typed/bold-subheading.md": [
        {"ingredients": ("Dough:", "300 g flour", "2 tbsp olive oil", "Topping:", "1 red onion")}
    ],
    "typed/steps-label.txt": [
        LEEKS
        | {
            "steps": (
                "Slice the leeks and the potato thinly.",
                "Simmer them in the water for 20 minutes, then blend.",
            )
        }
    ],
    "pages/listed-twice.html": [
        {"ingredients": ("300 ml double cream", "2 tsp vanilla essence", "50 g chocolate chips")}
    ],
    "pages/one-string.html": [{"ingredients": ("250g flour", "50g butter", "150ml milk", "1 egg")}],
    "pages/negative-time.html": [{"minutes": 45, "prep_minutes": 20, "cook_minutes": 25}],
    "pages/steps-into-footer.html": [
        LEEKS | {"steps": ("Slice everything and simmer it for 20 minutes.",), "notes": ""}
    ],
    "apps/copy-me-that.html": [RICE | BOIL | {"notes": ""}, DIP],
    "apps/recipe-keeper.html": [RICE | BOIL | {"notes": ""}, DIP],
    "apps/plan-to-eat.txt": [
        BOIL | {"title": "Sam's Rice", "ingredients": ("200 g rice", "Topping:", "1 lime")},
        DIP | {"tags": ("quick", "cheap"), "minutes": 30},
    ],
    "apps/paprika-notes.html": [
        {"steps": ("Mash, mix and bake.",), "notes": "Use the small tin next time."}
    ],
    "apps/paprika-old.html": [
        {
            "steps": ("Mash the bananas into the oats.", "Top with chopped peanuts and bake."),
            "notes": "Use the small tin.",
            "servings": 8,
        }
    ],
    "apps/recipesage.json": [
        {
            "ingredients": (
                *("Pastry:", "200 g flour", "100 g butter", "Filling:", "4 tbsp raspberry jam"),
            ),
            "steps": ("Pastry:", "Rub the butter into the flour.", "Fill with jam and bake."),
            "url": "https://example.com/tart",
            "notes": "Chill the tin first.",
            "servings": 6,
        }
    ],
    "apps/source-block.mmf": [
        {
            "ingredients": (
                *("2 cup Flour", "1 cup Milk", "2 Eggs", "1 tsp Cinnamon"),
                *("2 tsp Baking powder", "1/2 cup Walnuts"),
            ),
            "notes": "SOURCE:\nA parish newsletter, 1990\nTyped by A. Cook",
        }
    ],
    "apps/lime-rice.melarecipe": [RICE | {"ingredients": ("Base:", "200 g rice", "1 lime")}],
    "apps/lime-rice.crumb": [RICE | BOIL | {"ingredients": ("200 g rice", "1 lime")}],
    "apps/mastercook.txt": [
        RICE | {"ingredients": ("1 cup rice, rinsed", "2 cups water", "1 lime")}
    ],
    "encodings/cp949.txt": [{"title": "김치찌개", "ingredients": ("김치 200g", "돼지고기 100g")}],
    "encodings/euc-kr.html": [{"title": "땅콩 조림", "ingredients": ("땅콩 200g", "간장 3큰술")}],
    "encodings/cp1250.csv": 5
    * [
        {
            "ingredients": (
                *("200 g kiełbasa", "1 łyżka śmietany", "2 ziemniaki", "sól i pieprz do smaku"),
            )
        }
    ],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_fields(name):
    pairs = zip(case(name), EXPECTED[name], strict=True)
    found = [{field: getattr(recipe, field) for field in wanted} for recipe, wanted in pairs]
    assert found == EXPECTED[name]


def test_a_teaser_is_refused():
    [skipped] = case("pages/teaser-only.html")
    assert "holds no recipe" in skipped.reason


def test_each_row_after_an_open_quote_is_read_or_reported():
    found = case("tables/open-quote.csv")
    told = [item.source[-6:] if isinstance(item, Skipped) else item.title for item in found]
    assert told == ["line 2", "line 3", "line 4", "D"]


BUTTER = {"food": {"name": "butter"}, "unit": {"name": "g"}, "amount": 50}


def test_a_tandoor_step_says_its_ingredient(read):
    text = "Melt {{ ingredients[0] }} in {{ scale(2) }} pans. Cool the {{ ingredients[0].food }}."
    [recipe] = read("a.json", {"steps": [{"instruction": text, "ingredients": [BUTTER]}]})
    assert (recipe.steps, recipe.notes) == (("Melt 50 g butter in 2 pans. Cool the butter.",), "")


@pytest.mark.parametrize("name", ["Pizza Dough", "Rice", "Tomato sauce"])
def test_an_absent_part_is_unknown_to_the_check(rb, read, name):
    part = {"food": {"name": name, "recipe": {"id": 9, "name": name}}, "amount": 1}
    [recipe] = read("a.json", {"name": "Supper", "steps": [{"ingredients": [BUTTER, part]}]})
    assert rb.check(recipe, avoid=["peanuts"]).verdict == "unknown"


def test_a_yield_by_weight_is_no_count_of_servings():
    dough, tart = case("quarter-batch")
    assert (dough.servings, dough.makes) == (None, "1000 g")
    assert tart.ingredients == ("2 apples", "For the Dough (250 g):", "400 g butter", "600 g oats")


@pytest.mark.parametrize(
    ("made", "used", "share"),
    [("1000 g", "250%g", "1/4"), ("1 kg", "500%g", "1/2"), ("4", "1%serving", "1/4")],
)
def test_a_scaler_is_told_the_share_used(write, made, used, share):
    write("Dough.cook", f">> yield: {made}\nRub @oats{{600%g}}.")
    folder = write("Tart.cook", f"Top @./Dough{{{used}}} with @apples{{2}}.").parent
    _, tart = SourceReader(None, scale=lambda line, by: f"{by} of {line}").run([folder])
    assert (tart.ingredients[0], tart.ingredients[2]) == ("2 apples", f"{share} of 600 g oats")
