"""A recipe holds what the recipes that it uses hold, as they are at that moment."""

import shutil
from pathlib import Path

PARTS = Path(__file__).parent / "fixtures" / "parts"


def told(rb, title, food):
    recipe = rb.recipe_named(title)
    offered = recipe.id in [match.id for match in rb.recommend(food, avoid="peanuts").recipes]
    return rb.check(recipe.id, avoid="peanuts").verdict, offered


def test_either_of_two_recipes_with_one_title_may_be_meant(mine):
    mine.cookbook.add(sorted(PARTS.glob("*.md")))
    assert told(mine, "Rice bowl", "rice") == ("contains", False)


def test_a_linked_recipe_that_is_added_again_alone_is_followed(mine, tmp_path):
    folder = shutil.copytree(PARTS / "linked", tmp_path / "linked")
    dressing = folder / "Zed Dressing.cook"
    with_peanuts = dressing.read_text()
    dressing.write_text(with_peanuts.replace("peanut butter", "honey"))
    mine.cookbook.add(folder)
    assert told(mine, "Salad", "lettuce") == ("none found", True)
    dressing.write_text(with_peanuts)
    mine.cookbook.add(dressing)
    assert told(mine, "Salad", "lettuce") == ("contains", False)
