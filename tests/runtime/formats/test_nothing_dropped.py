"""A food anywhere in a record reaches the check, and metadata stays out of the notes."""

import copy
import csv
import io
import json
import random
import re
from pathlib import Path

import pytest
import yaml

from recipebowl import RecipeBowl
from recipebowl.formats import Skipped, read_recipes

CASES = Path(__file__).parent / "cases"
FOODS = ("peanuts", "3 tbsp peanut butter", "Scatter chopped peanuts on top.")
FIELDS = ("extra", "Garnish", "chef_says", "servingSuggestion", "substitute", "note", "title")
# These file a recipe or point elsewhere, and say nothing of what is in the dish.
FILING = {"@type", "@context", "id", "uid", "uuid", "slug", "tags", "categories", "recipeCategory"}
FILING |= {"identifier", "isBasedOn", "images"}

MEALIE = {
    **{"slug": "rice", "name": "Rice", "recipeYield": "bowls", "totalTime": "20 min"},
    "recipeIngredient": [
        {"quantity": 1, "unit": {"name": "cup"}, "food": {"name": "rice"}, "display": "1 cup rice"},
        {"note": "salt", "originalText": "salt"},
    ],
    "recipeInstructions": [{"title": "Pot", "summary": "Quick", "text": "Boil."}],
    "comments": [{"text": "Good."}],
    "nutrition": {"fatContent": "1 g"},
}
TANDOOR = {
    **{"name": "Rice", "servings": 2, "servings_text": "bowls"},
    "steps": [
        {
            "instruction": "Boil {{ ingredients[0] }}.",
            "ingredients": [{"food": {"name": "rice"}, "amount": 1, "original_text": "1 rice"}],
        }
    ],
}
PAPRIKA = {
    **{"uid": "1", "name": "Rice", "ingredients": "1 cup rice\nsalt", "directions": "Boil."},
    **{"nutritional_info": "Fat: 1 g", "servings": "2", "cook_time": "9 min", "difficulty": "Easy"},
}
PLAIN = {"title": "Rice", "ingredients": [{"name": "rice", "amount": "1 cup"}], "time": "9 min"}
RECORDS = {
    **{"mealie.json": MEALIE, "tandoor.json": TANDOOR, "a.paprikarecipe": PAPRIKA},
    **{"plain.jsonl": PLAIN, "plain.yaml": PLAIN},
    **{
        name: json.loads((CASES / "apps" / name).read_bytes())
        for name in ("lime-rice.crumb", "lime-rice.melarecipe")
    },
    "schema.json": json.loads((CASES / "apps/recipesage.json").read_bytes())["recipes"][0],
}
RECORDS["page.html"] = RECORDS["schema.json"]

TYPED = "Rice\nServes 2\n\nIngredients\n1 cup rice\n2 cups water\n\nMethod\nBoil.\n\nNotes\nKeeps."
TEXTS = {
    "a.txt": TYPED,
    "a.md": "---\nserves: 2\n---\n# Rice\n\n## Ingredients\n\n- 1 cup rice\n\n## Steps\n\n1. Boil.",
    "recipemd.md": "# Rice\n\n**2 servings**\n\n---\n\n- *1 cup* rice\n\n---\n\nBoil.",
    "a.cook": ">> servings: 2\n\n= Pot\nBoil @rice{1%cup}. -- slowly\n[- a\nb -]\n> Keeps.",
    "a.mmf": (CASES / "apps/source-block.mmf").read_text().rstrip().removesuffix("MMMMM"),
    "mastercook.txt": (CASES / "apps/mastercook.txt")
    .read_text()
    .replace("Categories    : Sides", ""),
    "plan-to-eat.txt": "-" * 38 + "\nTitle: Rice\nServes: 2\nIngredients:\n\t1 cup, rice\n"
    "Directions:\nBoil.",
}
TABLES = (
    [["title", "ingredients", "steps", "time", "oven"], ["Rice", "rice; salt", "Boil.", "9", ""]],
    [
        ["recipe", "ingredient", "qty", "unit", "notes", "aisle"],
        ["Rice", "rice", "1", "cup", "", ""],
        ["Rice", "salt", "", "", "", ""],
    ],
    [
        ["title", "Ingredient 1", "Quantity 1", "Quantity 2", "extras"],
        ["Rice", "rice", "1", "", ""],
    ],
)


@pytest.fixture
def never_cleared(rb, read):
    """Asserts that the clean file is cleared for peanuts, and that no planted one is."""

    def verdicts(name, content):
        found = [item for item in read(name, content) if not isinstance(item, Skipped)]
        return [rb.check(recipe, avoid=["peanuts"]).verdict for recipe in found]

    def never_cleared(name, render, clean, planted):
        assert verdicts(name, render(clean))[0] == "none found"
        results = [(each, verdicts(name, render(each))[:1]) for each in planted]
        assert [each for each, verdict in results if verdict == ["none found"]] == []
        assert 2 * sum(bool(verdict) for _, verdict in results) > len(results)  # most are read

    return never_cleared


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in FILING:
                yield from places(item, (*path, key))


def planted_in_record(record, chance):
    for path, value in places(record):
        for food in FOODS:
            holder = {"top": copy.deepcopy(record)}
            *above, last = "top", *path
            parent = holder
            for key in above:
                parent = parent[key]
            if isinstance(value, dict):
                new = [name for name in FIELDS if name not in value]
                parent[last][chance.choice(new)] = chance.choice([food, [food], {"with": food}])
            elif isinstance(value, list):
                parent[last].append(food)
            elif isinstance(value, str):
                parent[last] += chance.choice([", ", "\n"]) + food
            else:
                continue
            yield holder["top"]


@pytest.mark.parametrize("name", RECORDS)
def test_in_a_record(never_cleared, name):
    def render(record):
        if name.endswith(".html"):
            return f'<script type="application/ld+json">{json.dumps(record)}</script>'
        return yaml.safe_dump(record) if name.endswith(".yaml") else json.dumps(record)

    planted = planted_in_record(RECORDS[name], random.Random(name))
    never_cleared(name, render, RECORDS[name], planted)


def planted_in_lines(lines, chance):
    for at in range(1, len(lines)):
        food = chance.choice(FOODS)
        yield [*lines[: at + 1], food, *lines[at + 1 :]]
        yield [*lines[:at], f"{lines[at]} {food}", *lines[at + 1 :]]
        wrap = chance.choice(["<!-- {} -->", "## {}", "Tip: {}", "\n```note\n{}\n```\n"])
        yield [*lines[: at + 1], wrap.format(food), *lines[at + 1 :]]


@pytest.mark.parametrize("name", TEXTS)
def test_in_text(never_cleared, name):
    lines = TEXTS[name].split("\n")
    planted = planted_in_lines(lines, random.Random(name))
    filed = re.compile("(?:Categories|Recipe By).*peanut")
    planted = [each for each in planted if not filed.search("\n".join(each))]
    never_cleared(name, "\n".join, lines, planted)


def test_in_documents(never_cleared, word, pdf):
    lines = TYPED.split("\n")
    planted = random.Random(1).sample(list(planted_in_lines(lines, random.Random(1))), 12)
    never_cleared("a.docx", word, lines, planted)
    never_cleared("a.pdf", pdf, lines, planted)
    never_cleared("a.docx", lambda footer: word(lines, footer), "Page 1", FOODS)


@pytest.mark.parametrize("rows", TABLES)
def test_in_a_table(never_cleared, excel, rows):
    def as_csv(rows):
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue()

    planted = []
    for row in range(1, len(rows)):
        for column in range(1, len(rows[0])):
            planted.append(copy.deepcopy(rows))
            planted[-1][row][column] += " with peanuts"
    planted.append([[*rows[0], "Peanuts"], *([*row, "30 g"] for row in rows[1:])])
    never_cleared("a.csv", as_csv, rows, planted)
    never_cleared("a.xlsx", lambda rows: excel({"Sheet": rows}), rows, planted)


@pytest.mark.parametrize("name", ["copy-me-that", "recipe-keeper", "paprika-notes"])
def test_in_an_apps_page(never_cleared, name):
    page = (CASES / f"apps/{name}.html").read_text().split("\n")[0]
    # An app's own labels are no part of the record.
    opening = r"<(?!html|body|/)[^<>]*>(?!Serving|Ingredients|Steps|Directions|Notes|<h3)"
    ends = [found.end() for found in re.finditer(opening, page)]
    never_cleared("a.html", str, page, (f"{page[:at]}with peanuts {page[at:]}" for at in ends))


def test_a_longer_name_does_not_pass_for_a_dropped_food(read):
    [recipe] = read("a.json", {"ingredients": ["1. coconut milk"], "or_use": "milk"})
    assert recipe.notes == "Or use: milk"


def test_metadata_stays_out_and_the_report_names_the_rest(write):
    record = {
        **{"title": "Rice", "ingredients": ["rice"], "userId": "brie", "slug": "almond-rice"},
        **{"author": {"name": "Hazel Salmon"}, "createdAt": "2020-01-02", "seen": "2021-03-04"},
        **{"image": "img/peanuts.jpg", "film": "https://example.com/egg", "nutFree": False},
        "wine": "Something dry",
    }
    path = write("a.json", [record, record | {"title": "More rice"}])
    remarks = []
    assert {item.notes for item in read_recipes([path], remark=remarks.append)} == {
        "Wine: Something dry"
    }
    photos, kept = remarks
    assert "Photos are not imported" in photos.text
    assert (kept.source, kept.text.endswith("in the notes: Wine.")) == (str(path), True)
    assert RecipeBowl(cookbook=path.with_name("a.db")).cookbook.add(path).remarks == (photos, kept)
