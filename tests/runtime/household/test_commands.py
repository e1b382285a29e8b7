import shlex

import pytest


@pytest.fixture
def recipe(rb):
    return next(
        recipe
        for match in rb.recommend("chicken thighs, onion").recipes
        if (recipe := rb.recipe(match.id)).servings
        and rb.check(recipe, "chicken").verdict == "contains"
    )


def test_pantry(run):
    assert "empty" in run("pantry")
    assert "Pantry: egg, red onion, rice" in run("pantry add rice Eggs 'red onions'")
    assert "broccoli" in run("pantry add leek brocoli", 1)
    assert run("pantry remove eggs --json")["pantry"] == ["red onion", "rice"]
    for command in ("pantry clear rice", "pantry add"):
        with pytest.raises(SystemExit):
            run(command)
    assert run("pantry --json add leek")["pantry"] == ["leek", "red onion", "rice"]
    assert run("pantry clear --json")["pantry"] == []


def test_the_profile_is_applied_and_shown(run):
    assert "nothing to check for" in run("check tahini", 1)
    assert "Say `add` or `remove`" in run("profile --avoid sesame", 1)
    profile = run("profile add --avoid sesame --diet vegan --staple garlic --json")
    assert (profile["avoid"], profile["diet"]) == (["sesame"], ["vegan"])
    assert "garlic" in profile["staples"]
    checked = run("check tahini", 3)
    assert "Checked for vegan: no meat" in checked
    assert "Checked for sesame:" in checked
    assert run("check rice --json")["restrictions"] == ["vegan", "sesame"]
    for command in ("suggest rice", "cook", "buy", "pantry", "use-up rice"):
        assert all(f"Filtering for {label}:" in run(command) for label in ("vegan", "sesame"))
    assert run("profile remove --diet vegan --json")["diet"] == []
    profile = run("profile reset --json")
    assert not profile["avoid"] and "garlic" not in profile["staples"]


def test_buying_what_is_advised_unlocks_what_was_promised(run):
    run("pantry add eggs milk butter onion garlic")
    before, advice = run("cook --missing 0 --json")["total"], run("buy --json")
    assert advice["unlocks"] > 0
    run(f"pantry add {shlex.join(advice['foods'])}")
    assert run("cook --missing 0 --json")["total"] == before + advice["unlocks"]


def test_scale(run, rb, recipe):
    doubled = rb.scale(recipe, 2)
    assert run(f"scale {recipe.id} 2 --json")["ingredients"] == list(doubled.ingredients)
    text = run(f"scale {recipe.id} --servings {doubled.servings}")
    assert all(line in text for line in doubled.ingredients)
    assert "Cannot scale by" in run(f"scale {recipe.id} 0", 1)


def test_shop(run, rb, recipe):
    assert "No recipe has the id" in run(f"shop add {recipe.id} nothing", 1)
    assert "empty" in run("shop")
    listed = run(f"shop add --times 1/2 {recipe.id} --json")
    assert [(each["id"], each["factor"]) for each in listed["recipes"]] == [(recipe.id, "1/2")]
    run("profile add --diet vegetarian")
    text = run("shop")
    assert all(item.text in text for item in rb.shopping_list([(recipe, 0.5)]))
    assert "contains meat" in text
    assert "empty" in run(f"shop remove {recipe.id}")
