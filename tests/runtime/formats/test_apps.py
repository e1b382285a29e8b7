import gzip
import json

ONE, TWO = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"


def mealie(*ingredients, **more):
    return {"id": ONE, "slug": "bowl", "name": "Bowl", "recipeIngredient": ingredients, **more}


def test_mealie_lines(read):
    [recipe] = read(
        "a.json",
        mealie(
            {"food": None, "unit": None, "quantity": 1, "note": "200 g rice"},
            {"food": None, "quantity": 3, "note": "eggs"},
            {
                "title": "Sauce",
                "food": {"name": "miso"},
                "unit": {"name": "cup"},
                "quantity": 0.333,
            },
            {"food": {"name": "nori"}, "quantity": 0, "note": "optional"},
        ),
    )
    assert recipe.ingredients == (
        "200 g rice",
        "3 eggs",
        "Sauce:",
        "1/3 cup miso",
        "nori (optional)",
    )


def test_mealie_referenced_recipes(read):
    inner = mealie({"note": "tahini"}, id=TWO, name="Dressing")
    [recipe] = read(
        "a.json",
        mealie({"referencedRecipe": inner}, {"referencedRecipe": {"name": "Dukkah"}}, "kale"),
    )
    assert recipe.ingredients == (
        "Dukkah (see separate recipe)",
        "kale",
        "For the Dressing:",
        "tahini",
    )


def test_mealie_backup_agrees_with_the_api(read, zipped):
    one, two = ONE.replace("-", ""), TWO.replace("-", "")
    tables = {
        "users": [{"name": "admin", "password": "secret"}],
        "recipes": [{"id": one, "name": "Bowl"}, {"id": two, "name": "Dressing"}],
        "ingredient_foods": [{"id": "f", "name": "kale"}],
        "tags": [{"id": "t", "name": "Lunch"}],
        "recipes_to_tags": [{"recipe_id": one, "tag_id": "t"}],
        "recipes_ingredients": [
            {"recipe_id": one, "position": 2, "referenced_recipe_id": two},
            {"recipe_id": one, "position": 1, "note": "salt", "quantity": 1},
            {"recipe_id": one, "position": 0, "food_id": "f", "quantity": 2},
            {"recipe_id": two, "position": 0, "note": "tahini"},
        ],
    }
    _, bowl = read("backup.zip", zipped({"database.json": tables}))
    assert bowl.ingredients == ("2 kale", "salt", "For the Dressing:", "tahini")
    assert bowl.tags == ("Lunch",)
    assert bowl.id == read("a.json", mealie("kale"))[0].id


def test_tandoor(read, zipped):
    def export(name, *ingredients):
        steps = [{"instruction": "Mix.", "ingredients": ingredients}]
        return zipped({"recipe.json": {"name": name, "steps": steps}, "image.jpg": b"\xff\xd8"})

    pasta = export(
        "Pasta",
        {"is_header": True, "note": "Base", "food": None},
        {"amount": 0.5, "unit": {"name": "kg"}, "food": {"name": "penne"}},
        {"amount": 1, "no_amount": True, "food": {"name": "pesto", "recipe": {"name": "Pesto"}}},
    )
    pesto = export("Pesto", {"amount": 0, "food": {"name": "pine nuts"}, "note": "toasted"})
    _, recipe = read("export.zip", zipped({"1.zip": pasta, "2.zip": pesto}))
    assert recipe.ingredients == ("Base:", "1/2 kg penne", "For the Pesto:", "pine nuts, toasted")
    assert recipe.source == "export.zip/1.zip/recipe.json"


def test_paprika(read, zipped):
    def packed(uid, name, lines):
        record = {"uid": uid, "name": name, "ingredients": lines, "directions": "1. Mix\n\n2. Eat"}
        return gzip.compress(json.dumps(record | {"photo_data": "A" * 2**21}).encode())

    files = {
        "Toast.paprikarecipe": packed(ONE, "Toast", "bread\n2 tbsp [recipe:Spread]"),
        "Spread.paprikarecipe": packed(TWO, "Spread", "Base:\ncashews"),
        "__MACOSX/._Toast.paprikarecipe": b"\0\5",
    }
    _, toast = read("all.paprikarecipes", zipped(files))
    assert toast.ingredients == ("bread", "For the Spread (2 tbsp):", "Base:", "cashews")
    assert (toast.id, toast.steps) == (f"paprika:{ONE}", ("Mix", "Eat"))


def test_schema_org(read):
    node = {
        "@type": ["Thing", "https://schema.org/Recipe"],
        "name": "Fish &amp;amp; dip",
        "recipeIngredient": [
            "## Dip",
            {"@type": "PropertyValue", "value": 2, "unitText": "tbsp", "name": "tahini"},
            "<b>1</b> lemon ((optional))",
        ],
        "recipeInstructions": [
            {"@type": "HowToSection", "name": "Dip", "itemListElement": [{"text": "Stir."}]}
        ],
        "prepTime": "PT5M",
        "cookTime": "PT1H",
        "recipeYield": ["4 servings"],
        "nutrition": {"calories": "1,200 kcal"},
    }
    [recipe] = read("recipe.json", {"@graph": [{"@type": "WebSite"}, node]})
    assert recipe.title == "Fish & dip"
    assert recipe.ingredients == ("Dip:", "2 tbsp tahini", "1 lemon (optional)")
    assert recipe.steps == ("Dip:", "Stir.")
    assert (recipe.minutes, recipe.servings, recipe.calories) == (65, 4, 1200)


def page(lines, body=""):
    data = json.dumps({"@type": "Recipe", "name": "Wings", "recipeIngredient": lines})
    scripts = "".join(f'<script type="application/ld+json">{s}</script>' for s in ("{oops", data))
    return f"<html><head>{scripts}</head><body>{body}</body></html>"


SHOWN = """<h1>Wings</h1><h2>Ingredients</h2><ul><li>1 tbsp sesame oil</li><li>8 wings</li></ul>
<h3>Glaze</h3><ul><li>1 tbsp olive oil</li><li>2 tbsp <a href="x">honey</a></li></ul>
<h2>Method</h2><ol><li>Roast.</li></ol><h2>More</h2><ul><li>Peanut bars</li></ul>"""


def test_a_page_whose_data_omits_ingredients(read):
    [recipe] = read("a.html", page(["1 tbsp olive oil", "2 tbsp honey"], SHOWN))
    assert recipe.ingredients[2:] == ("Also listed on the page:", "1 tbsp sesame oil", "8 wings")
    assert recipe.steps == ("Roast.",)


def test_a_page_whose_data_is_complete(read):
    lines = ("1 tbsp sesame oil", "8 wings", "1 tbsp olive oil", "2 tbsp honey")
    assert read("a.html", page(lines, SHOWN))[0].ingredients == lines
    assert read("b.html", SHOWN)[0].ingredients == lines


def test_microdata(read):
    [recipe] = read(
        "a.html",
        '<div itemscope itemtype="https://schema.org/Recipe"><b itemprop="name">Café</b>'
        '<i itemprop="recipeIngredient">1 cup coffee</i></div>',
    )
    assert (recipe.title, recipe.ingredients) == ("Café", ("1 cup coffee",))


def test_a_page_without_a_recipe(read):
    assert "no recipe data" in read("a.html", "<html><p>Sign in</p></html>")[0].reason
