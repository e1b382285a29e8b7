"""Other projects' own test files, where they lie beside the checkout."""

import json
import re
from fractions import Fraction

import pytest
import yaml

from recipebowl.formats import Skipped, read_recipes, to_markdown
from recipebowl.recipe import Recipe


@pytest.fixture
def samples(shared_data):
    return shared_data / "formats"


@pytest.mark.parametrize(
    ("folder", "count", "reasons"),
    [
        ("cooklang", 19, {"meal plan": 2}),
        ("csv", 12, {}),
        ("markdown", 54, {}),
        ("mealie", 93, {"no ingredients": 50}),
        ("mealmaster", 18, {"no ingredients": 5}),
        ("nextcloud", 3, {}),
        ("paprika", 5, {}),
        ("recipe-archive", 10, {}),
        ("recipemd/examples", 5, {}),
        ("schema-org/json", 12, {}),
        ("schema-org/nextcloud-jsonld", 12, {"no recipe data": 3}),
        ("schema-org/nextcloud-microdata", 3, {"no ingredients": 7}),
        ("tandoor", 1, {}),
    ],
)
def test_every_sample_is_accounted_for_and_exports(samples, read, folder, count, reasons):
    found = list(read_recipes([samples / folder]))
    recipes = [item for item in found if isinstance(item, Recipe)]
    skipped = [item.reason for item in found if isinstance(item, Skipped)]
    assert len({recipe.id for recipe in recipes}) == len(recipes) == count
    assert {cause: sum(cause in reason for reason in skipped) for cause in reasons} == reasons
    assert len(skipped) == sum(reasons.values())
    assert read("all.md", "\n".join(map(to_markdown, recipes))) == recipes


@pytest.mark.parametrize("site", ["bbcgoodfood.com", "en.wikibooks.org", "maangchi.com", "nhs.uk"])
def test_pages(samples, site):
    expected = json.loads((samples / f"schema-org/pages/{site}.expected.json").read_bytes())
    [recipe] = read_recipes([samples / f"schema-org/pages/{site}.html"])
    assert recipe.title == expected["title"]
    assert list(recipe.ingredients) == expected["ingredients"]
    assert list(recipe.steps) == expected["instructions_list"]


def test_omitted_ingredients_are_found_on_an_unknown_site_too(samples, read):
    pages = samples / "schema-org/pages"
    expected = json.loads((pages / "maangchi.com.expected.json").read_bytes())
    page = (pages / "maangchi.com.html").read_bytes().replace(b"maangchi.com", b"example.org")
    [recipe] = read("a.html", page)
    assert {line for line in recipe.ingredients if line[-1] != ":"} == set(expected["ingredients"])


def squeezed(text):
    """Text without spaces, and with fractions as the decimals that the official cases give."""
    text = re.sub(r"\b([1-9]\d*)/(\d+)", lambda found: str(float(Fraction(found[0]))), text)
    return "".join(text.split())


def test_cooklangs_official_cases(samples, read):
    def amount(item):
        return "" if item["quantity"] in ("some", "") else f"{item['quantity']}{item['units']}"

    def words(item):
        return (item["type"] == "timer" and amount(item)) or item.get("value") or item["name"]

    for name, case in yaml.safe_load((samples / "cooklang/canonical.yaml").read_bytes())[
        "tests"
    ].items():
        # Many cases have no ingredient, and a recipe needs one.
        [recipe] = read("case.cook", case["source"] + "\n\n@last")
        steps = case["result"]["steps"]
        foods = [item for step in steps for item in step if item["type"] == "ingredient"]
        assert list(map(squeezed, recipe.ingredients[:-1])) == [
            squeezed(amount(item) + item["name"]) for item in foods
        ], name
        assert list(map(squeezed, recipe.steps[:-1])) == [
            squeezed("".join(map(words, step))) for step in steps
        ], name


def test_recipemds_official_cases(samples):
    def ingredients(group):
        yield from group["ingredients"]
        for inner in group["ingredient_groups"]:
            yield {"name": inner["title"] + ":", "amount": None}
            yield from ingredients(inner)

    def words(text):
        return re.findall(r"\w+", re.sub(r"\]\([^)]*\)|\(see separate recipe\)", " ", text))

    for path in sorted((samples / "recipemd/testcases/cases").glob("*.md")):
        [found] = read_recipes([path])
        if path.name.endswith(".invalid.md"):
            assert "lists no ingredients" not in found.reason, path.name
            continue
        expected = json.loads(path.with_suffix(".json").read_bytes())
        if not (wanted := list(ingredients(expected))):
            assert f"“{expected['title']}” lists no ingredients" in found.reason
            continue
        assert (found.title, list(found.tags)) == (expected["title"], expected["tags"])
        for line, item in zip(found.ingredients, wanted, strict=True):
            name = words(f"{(item['amount'] or {}).get('unit') or ''} {item['name']}")
            assert " ".join(words(line)).endswith(" ".join(name)), path.name
