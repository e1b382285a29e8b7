"""Many cooks on one model, and giving back what an instance holds."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from recipebowl import ClosedError, CookbookError, Recipe, RecipeBowl, RecipeNotFoundError

FOODS = ["rice", "egg", "peanut butter", "tofu", "cheddar", "shrimp", "spinach", "tomato", "bacon"]
SHARED = [Recipe(f"Shared {food}", (food, "onion"), id=f"shared:{food}") for food in FOODS]

counts_descriptors = pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="needs /proc")


def files_open(under=""):
    links = (f"/proc/self/fd/{name}" for name in os.listdir("/proc/self/fd"))  # noqa: PTH208
    targets = (str(Path(link).readlink()) for link in links if Path(link).is_symlink())
    return [target for target in targets if target.startswith(str(under))]


@pytest.fixture(scope="module")
def server():
    return RecipeBowl(recipes=SHARED)


def cook(seed):
    """Every cook's recipes have the same ids, so that a shared cache would mix them up."""
    draw = random.Random(seed)
    return {
        "avoid": draw.sample(["peanuts", "milk", "shellfish", "tomato"], draw.randint(0, 2)),
        "diet": draw.choice([None, "vegetarian", "halal"]),
        "pantry": draw.sample(FOODS, 3),
        "recipes": [
            Recipe(f"Dish {n} of cook{seed}", tuple(draw.sample(FOODS, 3)), id=f"mine:{n}")
            for n in range(draw.randint(0, 4))
        ],
    }


def answers(view):
    return (
        view.recommend("rice, egg", k=30),
        view.cookable(k=30),
        view.use_up("tofu, spinach"),
        view.what_to_buy(n=1),
        view.similar("shared:rice"),
        view.search("dish"),
        view.check("mine:0"),
        view.shopping_list(["shared:tofu", "shared:rice"]),
        view.household.profile,
    )


@pytest.fixture(scope="module")
def alone():
    """What some cooks are told by a server that has no other."""
    return {seed: answers(RecipeBowl(recipes=SHARED).for_cook(**cook(seed))) for seed in (0, 5, 7)}


def test_other_cooks_change_no_answer_on_any_thread(server, alone):
    seeds = [*range(12), *alone] * 3
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda seed: answers(server.for_cook(**cook(seed))), seeds))
    for seed, told in zip(seeds, found, strict=True):
        assert told == alone.get(seed, found[seeds.index(seed)])
        own = [recipe.title for recipe in cook(seed)["recipes"]]
        assert sorted(listing.title for listing in told[5]) == own


def test_a_cook_has_their_own_allergies_pantry_and_recipes(server):
    satay = Recipe("Satay", ("tofu", "peanut butter"), id="satay")
    ann = server.for_cook(avoid="peanuts", pantry=["onion", "rice"], recipes=[satay])
    bob = server.for_cook(recipes=[satay])
    assert "satay" not in [match.id for match in ann.recommend("tofu").recipes]
    assert "satay" in [match.id for match in bob.recommend("tofu").recipes]
    assert [match.id for match in ann.cookable(max_missing=0).recipes] == ["shared:rice"]
    assert bob.cookable(max_missing=0).recipes == ()


def test_a_cooks_edits_reach_nobody_else(server):
    ann, bob = server.for_cook(), server.for_cook()
    before = answers(bob), answers(server)
    ann.household.add(avoid="eggs", pantry="tofu", staples="rice")
    ann.recipes.add([Recipe("Dish", ("rice",), id="ann"), Recipe("", ("ham",), id="shared:rice")])
    ann.shopping.add("ann")
    assert ann.recipe("shared:rice").ingredients == ("ham",)
    assert (answers(bob), answers(server), bob.shopping.recipes) == (*before, ())
    with pytest.raises(RecipeNotFoundError):
        bob.recipe("ann")
    with pytest.raises(RecipeNotFoundError):
        ann.recipes.remove("shared:tofu")


def test_a_view_sees_nothing_of_the_owners_cookbook(tmp_path):
    rb = RecipeBowl(cookbook=tmp_path / "cookbook.db", recipes=[])
    rb.cookbook.add(Recipe("Secret", ("rice",), id="secret"))
    rb.cookbook.alias("zorbles", "peanuts")
    rb.household.add(avoid="eggs")
    view = rb.for_cook()
    assert (view.search("secret"), view.household.avoid, view.resolve("zorbles")) == ((), (), None)
    with pytest.raises(CookbookError):
        view.cookbook.list()


def test_a_cooks_recipe_follows_a_shared_one_that_it_uses():
    rb = RecipeBowl(recipes=[Recipe("Tomato sauce", ("4 tomatoes", "peanut butter"), id="sauce")])
    bowl = Recipe("Rice bowl", ("200 g rice", "1 cup tomato sauce"), id="bowl")
    ann = rb.for_cook(avoid="peanuts", recipes=[bowl])

    def told():
        return ann.check(bowl).verdict, [match.id for match in ann.recommend("rice").recipes][:1]

    assert told() == ("contains", [])
    rb.recipes.update(Recipe("Tomato sauce", ("4 tomatoes",), id="sauce"))
    assert told() == ("none found", ["bowl"])
    rb.recipes.add(Recipe("Tomato sauce", ("5 tomatoes", "peanuts")))
    assert told() == ("contains", [])


def test_nobody_waits_while_another_instance_indexes(server, tmp_path):
    def ask_meanwhile(done, total):
        if not told:
            told.append(pool.submit(server.recommend, "rice").result(timeout=30))

    path, told = tmp_path / "cookbook.db", []
    RecipeBowl(cookbook=path, recipes=[]).cookbook.add(
        Recipe(f"Soup {n}", ("2 leeks",)) for n in range(500)
    )
    shutil.rmtree(f"{path}-index")
    slow = RecipeBowl(cookbook=path, recipes=[])
    slow.cookbook.on_indexing(ask_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        slow.recommend("leek")
    assert told == [server.recommend("rice")]


@counts_descriptors
def test_a_cook_opens_no_file(rb):
    rb.for_cook(**cook(0)).recommend("rice")
    before = set(files_open("/"))
    views = [rb.for_cook(**cook(seed)) for seed in range(5)]
    assert all(view.recommend("rice").recipes for view in views)
    assert set(files_open("/")) <= before


@counts_descriptors
def test_closing_gives_back_every_file(rb, tmp_path):
    shared = len(files_open(rb.bundle.folder))
    with RecipeBowl(cookbook=tmp_path / "cookbook.db") as mine:
        mine.cookbook.add(SHARED)
        view = mine.for_cook(**cook(0))
        answers(mine), view.recommend("rice"), mine.substitutes("butter"), mine.harmony("egg, ham")
        mine.adapt("shared:bacon", replace={"bacon": "ham"}), mine.scale("shared:egg", 2)
        assert files_open(tmp_path)
    assert files_open(tmp_path) == []
    assert len(files_open(rb.bundle.folder)) <= shared
    for closed in (mine, view):
        with pytest.raises(ClosedError):
            closed.recommend("rice")
    mine.close()


def test_closing_a_view_leaves_the_others_open(server):
    bob = server.for_cook()
    with server.for_cook() as ann:
        assert ann.recommend("rice") == bob.recommend("rice")
    with pytest.raises(ClosedError):
        ann.check("rice")
    assert bob.recommend("rice") == server.recommend("rice")
