"""Ratings, favourites, yields, times and nutrition, as each app writes them."""

import pytest

from recipebowl.formats import read_recipes

KEEPER = """<div class="recipe-details"><meta content="True" itemprop="recipeIsFavourite">
<meta content="4" itemprop="recipeRating"><h2 itemprop="name">Rice</h2>
<div>Plats: <span itemprop="recipeCourse">Side</span></div>
<div>Préparation: <span>5 mins</span><meta content="PT5M" itemprop="prepTime"></div>
<div>Cuisson: <span>10 mins</span><meta content="PT10M" itemprop="cookTime"></div>
<div itemprop="recipeIngredients"><p>rice</p></div>
<h3>Remarques</h3><div itemprop="recipeNotes"><p>Keeps.</p></div>
<div>Lipides: <span>3 g</span><meta content="3 g" itemprop="recipeNutTotalFat"></div></div>"""
TIMES = {"prepTime": "PT5M", "cookTime": "PT10M"}
APPS = {
    "a.paprikarecipe": {
        **{"uid": "1", "ingredients": "rice", "directions": "", "notes": "Keeps.", "rating": 4},
        **{"on_favorites": 1, "nutritional_info": "Fat: 3 g", "photo_hash": "AB", **TIMES},
    },
    "a.melarecipe": {
        **{"ingredients": "rice", "text": "Keeps.", "favorite": True, "wantToCook": True},
        **{"nutrition": "Fat: 3 g", "date": 700000000.5, "rating": 4, **TIMES},
    },
    "a.crumb": {
        **{"ingredients": [{"ingredient": {"name": "rice"}}], "notes": "Keeps.", "rating": 4},
        **{"duration": 5, "cookingDuration": 10, "neutritionalInfo": "Fat: 3 g", "defaultScale": 1},
        **{"isFavorite": True, "folderIDs": ["A"], "isPublicRecipe": True},
    },
    "schema.json": {
        **{"recipeIngredient": ["rice"], "nutrition": {"fatContent": "3 g"}, "favorite": True},
        "aggregateRating": {"ratingValue": 8, "bestRating": 10},
        "comment": [{"text": "Keeps."}, {"author": "A visitor", "text": "I add peanuts."}],
        **TIMES,
    },
    "a.csv": "Ingredients,Notes,Rating,Favorite,Prep Time,Cook Time,Fat (g)\n"
    "rice,Keeps.,4,yes,5,10,3",
    "keeper.html": KEEPER,
}


@pytest.mark.parametrize("name", APPS)
def test_details_come_through(read, name):
    [it] = read(name, APPS[name])
    assert (it.prep_minutes, it.cook_minutes, it.minutes) == (5, 10, 15)
    assert (it.rating, it.favourite, it.nutrition, it.notes) == (4, True, "Fat: 3 g", "Keeps.")


@pytest.mark.parametrize(
    ("field", "value", "servings", "makes"),
    [
        ("yield", "24 cookies", None, "24 cookies"),
        ("yield", "Makes 2 loaves", None, "2 loaves"),
        ("yield", "1 loaf (12 servings)", 12, "1 loaf (12 servings)"),
        ("yield", ["24", "24 cookies"], 24, "24 cookies"),
        ("yield", "4-6 servings", 4, ""),
        ("yield", "Serves 4 to 6", 4, ""),
        ("yield", "2 Portionen", 2, ""),
        ("servings", "750 ml", None, "750 ml"),
        ("servings", "4 bowls", 4, "4 bowls"),
    ],
)
def test_yields(read, field, value, servings, makes):
    [recipe] = read("a.json", {"ingredients": "rice", field: value})
    assert (recipe.servings, recipe.makes, recipe.notes) == (servings, makes, "")


def test_mastercooks_quoted_fields(read):
    [recipe] = read(
        "a.mxp",
        "* Exported from MasterCook *\n\nRice\n\nRecipe By :Ann\nServing Size : 2\n\n"
        "  Amount  Measure  Ingredient -- Preparation Method\n--------  --------  --------\n"
        "  1  cup  rice -- rinsed\n             -- and drained\n\nBoil the\nrice.\n\n"
        'S(Internet Address):\n  "https://example.com/rice"\nYield:\n  "3 cups"\n'
        + "- "
        * 12
        + "\n\nPer Serving (excluding unknown items): 90 Calories; 1g Fat.\n\n"
        "NOTES : Keeps.\nNutr. Assoc. : 0 0\n",
    )
    assert recipe.ingredients == ("1 cup rice, rinsed and drained",)
    assert (recipe.steps, recipe.notes, recipe.origin) == (("Boil the rice.",), "Keeps.", "Ann")
    assert (recipe.url, recipe.makes, recipe.calories) == ("https://example.com/rice", "3 cups", 90)


def test_kaggles_amounts_join_their_foods_only_if_none_is_missing(rb, read):
    header = "RecipeId,Name,RecipeIngredientQuantities,RecipeIngredientParts,RecipeInstructions\n"
    whole, short, empty = read(
        "recipes.csv",
        header + '1,A,"c(""2"", NA)","c(""figs"", \n""salt"")","""Mix."""\n'
        '2,B,"c(""2"", ""1"")","""figs""",character(0)\n3,C,character(0),character(0),\n',
    )
    assert (whole.id, whole.ingredients, whole.steps) == (
        "foodcom:1",
        ("2 figs", "salt"),
        ("Mix.",),
    )
    assert short.ingredients[0] == "figs"
    assert rb.check(short, avoid=["peanuts"]).verdict == "unknown"
    assert "no ingredients" in empty.reason


def test_a_sorted_table_of_ingredients(write):
    path = write("a.csv", "recipe,ingredient\nA,figs\nB,leek\nA,peanuts\n")
    assert [each.ingredients for each in read_recipes([path])] == [("figs", "peanuts"), ("leek",)]


def test_rows_as_a_spreadsheet_saves_them(read):
    rows = "Crêpes,milk,2.00E+02,ml,1.5\n cre\u0302pes ,eggs,2.0,,"
    [recipe] = read("a.csv", f"recipe,ingredient,amount,unit,time_in_hours\n{rows}")
    assert (recipe.title, recipe.minutes) == ("Crêpes", 90)
    assert recipe.ingredients == ("200 ml milk", "2 eggs")
