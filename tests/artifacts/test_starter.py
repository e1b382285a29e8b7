"""The starter cookbook is complete, and its lines, titles, steps and tags agree."""

import re
from collections import Counter
from itertools import combinations

import pytest

from recipebowl.foods.check import check
from recipebowl.foods.clues import clues
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.formats import read_recipes
from recipebowl.recipe import Recipe
from recipebowl_artifacts import MERGED, STARTER

COURSES = {
    *("main dish", "side dish", "appetizer", "breakfast"),
    *("lunch", "dessert", "snack", "drink"),
}
REGIONS = {"african", "asian", "european", "middle eastern", "north american", "south american"}
LINKING_WORDS = {"and", "in", "on", "over", "the", "with"}
POULTRY = re.compile(r"\b(chicken|turkey|duck|cornish|quail)\b", re.IGNORECASE)
MINCE = re.compile(r"\b(ground|minced) (beef|pork|lamb|veal|venison|chicken|turkey)\b")
NOT_RAW = re.compile(
    r"\b(cooked|roast|smoked|deli|stock|broth|bouillon|soup|gravy|stuffing|duck fat)\b"
)
DRIED_BEANS = re.compile(r"\bdried [\w -]*(beans|black-eyed peas)\b")


@pytest.fixture(scope="module")
def recipes():
    return list(read_recipes([STARTER]))


@pytest.fixture(scope="module")
def reader():
    return FoodReader(FoodTable.builtin("en"))


@pytest.fixture(scope="module")
def tags():
    return TagTable.builtin("en")


def readings(reader, recipe):
    lines = ((line, reader.read(line)) for line in recipe.ingredients)
    return [(line, reading) for line, reading in lines if not reading.heading]


@pytest.fixture(scope="module")
def foods(recipes, reader):
    """The foods that each recipe needs, by its id."""
    return {
        recipe.id: {need[0] for _, reading in readings(reader, recipe) for need in reading.needs}
        for recipe in recipes
    }


def overlap(one, other):
    return len(one & other) / len(one | other)


def test_there_are_1600_distinct_recipes(recipes):
    assert all(isinstance(recipe, Recipe) for recipe in recipes)
    assert len(recipes) >= 1600
    for names in ([r.id for r in recipes], [r.title.casefold() for r in recipes]):
        assert not [name for name, count in Counter(names).items() if count > 1]


def test_half_are_main_dishes_of_40_minutes_or_less(recipes):
    quick = [recipe for recipe in recipes if "main dish" in recipe.tags and recipe.minutes <= 40]
    assert len(quick) >= len(recipes) / 2


def test_most_need_12_foods_or_fewer(foods):
    assert sum(len(needed) <= 12 for needed in foods.values()) >= 0.8 * len(foods)


def test_every_recipe_has_one_course(recipes):
    assert not [recipe.id for recipe in recipes if len(COURSES.intersection(recipe.tags)) != 1]


def test_no_two_recipes_share_most_of_their_title_and_foods(recipes, foods):
    """Foods alone do not tell: cookies and cupcakes are made of the same ones."""
    titles = {r.id: set(re.findall(r"\w+", r.title.casefold())) - LINKING_WORDS for r in recipes}
    twins = [
        (one, other)
        for one, other in combinations(titles, 2)
        if not titles[one].isdisjoint(titles[other])
        and overlap(titles[one], titles[other]) > 0.6
        and overlap(foods[one], foods[other]) > 0.7
    ]
    assert not twins


@pytest.mark.parametrize(
    ("raw", "done"),
    [(POULTRY, r"(7[4-9]|8\d)°C|cooked through"), (MINCE, r"7[1-9]°C|cooked through")],
    ids=["poultry", "mince"],
)
def test_raw_poultry_and_mince_are_cooked_through(recipes, raw, done):
    with_raw = [
        recipe
        for recipe in recipes
        if any(raw.search(line) and not NOT_RAW.search(line) for line in recipe.ingredients)
    ]
    assert len(with_raw) >= 100
    assert not [r.id for r in with_raw if not re.search(rf"\b({done})", " ".join(r.steps))]


def test_dried_beans_are_boiled(recipes):
    with_beans = [r for r in recipes if any(map(DRIED_BEANS.search, r.ingredients))]
    assert with_beans
    assert not [r.id for r in with_beans if "boil" not in " ".join(r.steps).casefold()]


def test_every_recipe_is_complete_and_marked(recipes):
    for recipe in recipes:
        assert recipe.id.startswith("starter:") and recipe.origin == "model-written", recipe.id
        assert recipe.title and recipe.steps and len(recipe.ingredients) >= 2, recipe.id
        assert recipe.servings > 0 and recipe.minutes > 0, recipe.id


def test_every_line_has_an_amount_unless_it_is_to_taste(recipes, reader):
    table = reader.table
    lacking = [
        (recipe.id, line)
        for recipe in recipes
        for line, reading in readings(reader, recipe)
        if not any(map(str.isdigit, line))
        and not all(table.staples[need[0]] for need in reading.needs)
    ]
    assert not lacking


def test_every_tag_is_known(recipes, tags):
    assert not [(r.id, tag) for r in recipes for tag in r.tags if tags.find(tag) is None]


def test_there_are_20_cuisines_and_every_course(recipes, tags):
    used = {tags.find(tag) for recipe in recipes for tag in recipe.tags}
    regions = {tags.find(region) for region in REGIONS}
    assert len([tag for tag in used if regions.intersection(tags.rows[tag].implies)]) >= 20
    assert {tags.find(course) for course in COURSES} <= used


def test_every_line_resolves_with_nothing_unread(recipes, reader):
    unread = [
        (recipe.id, line)
        for recipe in recipes
        for line, reading in readings(reader, recipe)
        if reading.unread or not reading.needs
    ]
    assert not unread


def test_the_steps_use_every_food(recipes, reader):
    """A step names the food, a kind it belongs to, or part of its name: "beef" for ground beef."""
    table, unused = reader.table, []
    for recipe in recipes:
        named = [mention for step in recipe.steps for mention in reader.scan(step)]
        foods = {mention.food for mention in named}
        words = phrase_key(table.language, " ".join(recipe.steps)).split()
        for line, reading in readings(reader, recipe):
            for food, *_ in reading.needs:
                kinds = [kind for kind in table.satisfies(food) if not table.groups[kind]]
                name = next(m.words for m in reading.mentions if m.food == food).split()
                shortened = name[-1] in words or any(m.words in name for m in named)
                if foods.isdisjoint(kinds) and not shortened:
                    unused.append((recipe.id, line))
    assert not unused


def test_titles_and_steps_name_no_other_food(recipes, reader):
    water = reader.table.ids["water"]
    others = [
        (recipe.id, mention.words)
        for recipe in recipes
        for _, mention, listed in clues(reader, recipe)
        if not listed and mention.food != water
    ]
    assert not others


def test_every_diet_tag_passes_the_check(recipes, reader, tags):
    promises = {
        tag: Restriction.of(reader, row.avoid, row.diet)
        for tag, row in enumerate(tags.rows)
        if row.avoid or row.diet
    }
    checks = [
        (recipe.id, tags.names[tag], check(reader, promises[tag], recipe))
        for recipe in recipes
        for tag in tags.read(recipe.tags)
        if tag in promises
    ]
    assert len(checks) >= 300
    assert not [failed for failed in checks if failed[2].verdict != "none found"]


def test_the_id_of_a_merged_recipe_still_finds_the_dish(rb):
    assert [rb.recipe(old).id for old in MERGED] == list(MERGED.values())
