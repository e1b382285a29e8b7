"""`rb.recipes`: adding, changing, removing and searching an app's recipes."""

import random
from dataclasses import replace

import pytest

from recipebowl import InputError, Recipe, RecipeBowl, RecipeNotFoundError
from recipebowl.index import memory

FOODS = ["rice", "egg", "peanut butter", "tofu", "cheddar", "leek", "spinach", "tomato", "bacon"]
SAUCES = ["Zed special", "Tomato sauce"]
SALAD = Recipe("Salad", ("1 lettuce", "2 tbsp zed special"), id="salad")
DRESSING = Recipe("Zed special", ("1 lime", "olive oil"), id="dressing")


def drawn(draw, number):
    lines = [*draw.sample(FOODS, 3), *draw.sample(SAUCES, draw.random() < 0.3)]
    title = draw.choice(SAUCES) if draw.random() < 0.1 else f"Dish {number}"
    minutes = draw.choice([None, 20, 60])
    return Recipe(
        title, tuple(lines), (f"Stir {draw.random()}.",), id=f"r{number}", minutes=minutes
    )


def answers(rb):
    """Sorted, since recipes that tie may come in either order."""
    lists = (
        rb.cookable(9, 99, "rice, egg", avoid="peanuts").recipes,
        rb.cookable(9, 99, max_minutes=30).recipes,
        rb.use_up("tofu, leek", k=99).recipes,
        rb.search("dish spinach", 99),
        rb.search("special", 99),
    )
    checks = {recipe.id: rb.check(recipe, avoid="peanuts") for recipe in rb.recipes}
    return checks, [sorted(found, key=lambda each: each.id) for found in lists]


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_give_the_answers_of_a_fresh_start(empty, seed):
    draw = random.Random(seed)
    held = {recipe.id: recipe for recipe in (drawn(draw, number) for number in range(40))}
    rb = empty.for_cook(recipes=held.values())
    for step in range(40, 55):
        key, action = draw.choice(list(held)), draw.choice(["add", "update", "remove"])
        if action == "remove":
            del held[key]
            assert rb.recipes.remove(key) == 1
        else:
            recipe = replace(drawn(draw, step), id=key if action == "update" else f"r{step}")
            held[recipe.id] = recipe
            getattr(rb.recipes, action)(recipe)
        if step % 3 == 0:
            assert list(rb.recipes) == list(held.values())
            assert answers(rb) == answers(empty.for_cook(recipes=held.values()))


def test_only_the_recipes_that_an_edit_touches_are_described(empty, monkeypatch):
    others = [Recipe(f"Soup {n}", ("2 leeks",), id=f"soup:{n}") for n in range(30)]
    rb, described, describe = (
        empty.for_cook(recipes=[*others, SALAD, DRESSING]),
        [],
        memory.describe,
    )

    def watched(*arguments):
        for entry in describe(*arguments):
            described.append(entry.id)
            yield entry

    monkeypatch.setattr(memory, "describe", watched)
    rb.recipes.add(Recipe("Toast", ("bread",), id="toast"))
    rb.recipes.update(replace(others[3], ingredients=("3 leeks",)))
    rb.recipes.remove("soup:4")
    rb.recipes.update(replace(DRESSING, ingredients=("1 lemon",)))
    assert described == ["toast", "soup:3", "salad", "dressing"]


def test_a_recipe_follows_the_one_that_it_uses(empty):
    rb = empty.for_cook(avoid="peanuts", recipes=[SALAD])

    def told():
        offered = "salad" in [match.id for match in rb.recommend("lettuce").recipes]
        return rb.check(SALAD).verdict, offered

    assert told() == ("unknown", False)
    rb.recipes.add(DRESSING)
    assert told() == ("none found", True)
    rb.recipes.update(replace(DRESSING, ingredients=("1 lime", "1 tbsp peanut butter")))
    assert told() == ("contains", False)
    rb.recipes.remove("dressing")
    assert told() == ("unknown", False)


def test_edits_to_the_shared_recipes_reach_every_cook():
    rb = RecipeBowl(recipes=[SALAD])
    ann = rb.for_cook()
    assert [each.id for each in ann.search("salad")] == ["salad"]
    rb.recipes.add(DRESSING)
    rb.recipes.remove("salad")
    assert [(each.id, each.own) for each in ann.search("special")] == [("dressing", False)]


def test_adding_never_replaces_a_recipe(empty):
    recipes, toast = empty.for_cook().recipes, Recipe("Toast", ("bread",))
    (first,) = recipes.add(toast)
    assert recipes.add(toast) == ()
    recipes.update(replace(toast, id=first, ingredients=("bread", "jam")))
    recipes.add([toast, Recipe("Tea", ("tea",), id=first)])
    assert (len(recipes), recipes.get(first).ingredients) == (3, ("bread", "jam"))


def test_an_edit_that_fails_changes_nothing(empty):
    recipes = empty.for_cook(recipes=[SALAD]).recipes
    with pytest.raises(InputError, match="Recipe 2"):
        recipes.add([DRESSING, Recipe("Bad", "one string")])
    with pytest.raises(RecipeNotFoundError) as caught:
        recipes.remove(["salad", "soup"])
    with pytest.raises(RecipeNotFoundError):
        recipes.update(DRESSING)
    assert (list(recipes), caught.value.id) == ([SALAD], "soup")
