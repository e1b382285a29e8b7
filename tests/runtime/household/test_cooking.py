"""What can I cook, what should I buy, and the recipe view."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import InputError

FOODS = [
    *("onion", "red onion", "cheese", "cheddar", "feta", "lemon", "lemon juice", "lemon zest"),
    *("egg", "egg yolk", "butter", "rice", "leek", "salt"),
]
LINES = [*FOODS, "butter or ghee", "leek or onion", "feta (optional)", "1 jar Aunt Bea's topping"]


def recipes(*foods):
    return [Recipe(f"Dish {n}", tuple(each.split(", ")), id=str(n)) for n, each in enumerate(foods)]


def random_kitchen(seed):
    rng = random.Random(seed)
    book = recipes(
        *(", ".join(["water", *rng.sample(LINES, rng.randint(1, 6))]) for _ in range(30))
    )
    rb = RecipeBowl(recipes=book)
    rb.household.update(pantry=rng.sample(FOODS, rng.randint(0, 4)))
    return rb, book


def missing(rb, recipe):
    return {name for line in rb.lines(recipe) for name in line.missing}


@pytest.mark.parametrize("held", ["pantry", "staples"])
def test_a_red_onion_is_an_onion_in_ranking_view_and_list(held):
    rb = RecipeBowl(recipes=recipes("1 onion, 200 g rice"))
    rb.household.add(**{held: "red onion"})
    assert rb.recommend("rice").recipes[0].missing == ()
    assert rb.cookable().recipes[0].missing == ("rice",)
    assert [line.status for line in rb.lines("0")] == ["have", "missing"]
    assert [item.name for item in rb.shopping_list("0")] == ["rice"]


def test_an_optional_line_is_not_missing_but_is_flagged():
    rb = RecipeBowl(recipes=recipes("200 g rice, To serve (optional): crushed cashews"))
    rb.household.update(pantry="rice")
    assert rb.recommend("rice").recipes[0].missing == ()
    assert rb.cookable(0).total == 1
    assert [line.status for line in rb.lines("0")] == ["have", "optional"]
    assert rb.shopping_list("0") == ()
    rb.household.update(avoid="tree nuts")
    assert rb.check(rb.recipe("0")).verdict == "contains"
    assert rb.cookable(0).recipes == rb.recommend("rice").recipes == ()


def test_each_kind_of_line(rb):
    lines = {
        "For the base:": "heading",
        "100 g cheese": "have",
        "6 graham crackers": "missing",
        "2 tbsp sunflower oil or peanut oil": "have",
        "1 jar Aunt Bea's special topping": "missing",
        "8 wooden skewers": "optional",
    }
    found = rb.lines(Recipe(ingredients=tuple(lines)), ["cheddar", "ham"])
    assert {line.text: line.status for line in found} == lines


def test_a_stand_in_is_the_one_that_ranking_offers_and_is_still_to_buy():
    rb = RecipeBowl(recipes=recipes("200 g rice, 50 g margarine"))
    rb.household.update(pantry=["rice", "butter"])
    (swap,) = rb.recommend("rice").recipes[0].swaps
    line = rb.lines("0")[1]
    assert (line.status, line.missing, line.stand_in) == ("swap", (swap.missing,), swap.use)
    assert (rb.cookable(0).total, rb.cookable(1).recipes[0].swaps) == (0, (swap,))
    assert [item.name for item in rb.shopping_list("0")] == ["margarine"]
    assert rb.lines("0", avoid="butter")[1].stand_in != "butter"


def test_fewest_missing_first_then_most_of_the_pantry():
    book = recipes("rice, leek, feta, ham", "rice, leek", "water, salt", "rice, egg", "rice")
    rb = RecipeBowl(recipes=[*book, Recipe("Nothing")])
    rb.household.update(pantry=["rice", "eggs"])
    found = rb.cookable()
    assert [(r.id, r.score) for r in found.recipes] == [("3", 1), ("4", 1), ("2", 1), ("1", 0.5)]
    assert set(found.recipes[0].uses) == {"rice", "egg"}
    assert (rb.cookable(0).total, rb.cookable(3, k=1).total) == (3, 5)
    more = rb.cookable(0, foods=["leeks", "brocoli"])
    assert (more.total, [item.text for item in more.unknown]) == (4, ["brocoli"])


def test_recipes_that_cannot_be_checked_are_counted_and_left_out():
    rb = RecipeBowl(recipes=recipes("rice", "peanuts", "1 jar Aunt Bea's topping"))
    rb.household.update(avoid="peanuts")
    for found in (rb.cookable(), rb.what_to_buy()):
        assert [recipe.id for recipe in found.recipes] == ["0"]
        assert (found.unchecked, found.restrictions) == (1, ("peanuts",))


@pytest.mark.parametrize(("seed", "limit", "k"), [(0, 0, 5), (1, 1, 30), (2, 2, 3), (3, 4, 12)])
def test_ranking_view_and_list_agree_on_what_is_missing(seed, limit, k):
    rb, book = random_kitchen(seed)
    lacks = {recipe.id: missing(rb, recipe) for recipe in book}
    counts = sorted(len(names) for names in lacks.values() if len(names) <= limit)
    found = rb.cookable(limit, k)
    assert ([len(r.missing) for r in found.recipes], found.total) == (counts[:k], len(counts))
    for match in (*found.recipes, *rb.recommend("salt", k=30).recipes):
        assert set(match.missing) == lacks[match.id]
    for recipe in book:
        items = rb.shopping_list(recipe)
        assert len(items) <= len(lacks[recipe.id])
        assert {item.name for item in items if item.aisle != "other"} <= lacks[recipe.id]
        left = [line.text for line in rb.lines(recipe, [i.name for i in items]) if line.missing]
        assert left == [item.text for item in items if item.aisle == "other"]


def test_the_best_foods_together_are_not_the_best_one_by_one():
    rb = RecipeBowl(recipes=recipes("ham", "leek, feta", "feta, leek, salt", "leek, feta, water"))
    assert (rb.what_to_buy(1).foods, rb.what_to_buy(1).unlocks) == (("ham",), 1)
    two = rb.what_to_buy(2)
    assert (set(two.foods), [r.id for r in two.recipes]) == ({"leek", "feta"}, ["1", "2", "3"])


def test_one_food_can_fill_several_gaps_and_none_is_bought_in_vain():
    rb = RecipeBowl(
        recipes=recipes("lemon juice, lemon zest", "red onion, ham, leek, feta", "onion")
    )
    found = rb.what_to_buy()
    assert (set(found.foods), found.unlocks, found.exact) == ({"lemon", "onion"}, 2, True)


@pytest.mark.parametrize("book", [[], recipes("salt"), recipes("ham, leek, feta, rice")])
def test_nothing_is_bought_when_nothing_would_help(book):
    rb = RecipeBowl(recipes=book)
    found = rb.what_to_buy()
    assert (found.foods, found.unlocks, found.recipes) == ((), 0, ())
    assert rb.cookable(9).total == len(book)


@pytest.mark.parametrize(("seed", "n"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 3)])
def test_no_other_foods_unlock_more(seed, n):
    rb, _ = random_kitchen(seed)
    already = rb.cookable(0, 1).total

    def unlocked(foods):
        return rb.cookable(0, 1, foods).total - already

    found = rb.what_to_buy(n)
    assert found.exact
    assert found.unlocks == unlocked(found.foods) == max(map(unlocked, combinations(FOODS, n)))


@pytest.mark.parametrize(
    "call",
    [
        lambda rb: rb.cookable(-1),
        lambda rb: rb.cookable("2"),
        lambda rb: rb.cookable(k=0),
        lambda rb: rb.what_to_buy(4),
        lambda rb: rb.what_to_buy(0),
        lambda rb: rb.lines("no such id"),
        lambda rb: rb.shopping_list(None),
    ],
)
def test_bad_arguments_are_refused(rb, call):
    with pytest.raises(InputError):
        call(rb)


def test_own_and_starter_recipes_are_searched_together(tmp_path):
    rb = RecipeBowl(recipes=recipes("butter or ghee", "ham"), cookbook=tmp_path / "cookbook.db")
    own = [("leek or onion", "butter"), ("leek", "butter", "salt")]
    rb.cookbook.add([Recipe(f"Own {n}", lines) for n, lines in enumerate(own)])
    found = rb.what_to_buy(2)
    assert set(found.foods) == {"leek", "butter"}
    assert {recipe.title for recipe in found.recipes} == {"Own 0", "Own 1", "Dish 0"}
    assert [len(recipe.missing) for recipe in rb.cookable().recipes] == [1, 1, 2, 2]
    rb.cookbook.starter = False
    assert (rb.cookable().total, rb.what_to_buy().unlocks) == (2, 2)


@pytest.mark.parametrize(("usual", "rare"), [("egg", "duck egg"), ("yeast", "fresh yeast")])
def test_the_usual_kind_of_a_food_is_bought(empty, usual, rare):
    meals = (replace(each, tags=("main dish",)) for each in recipes(*[usual] * 40, rare))
    cook = empty.for_cook(recipes=meals)
    purchase = cook.what_to_buy(n=1)
    assert purchase.foods == (usual,)
    assert purchase.unlocks == cook.cookable(0, foods=usual).total


def test_a_rare_kind_is_bought_when_the_recipes_want_it(empty):
    cook = empty.for_cook(recipes=recipes("egg", "duck egg", "duck egg"))
    assert cook.what_to_buy(n=1).foods == ("duck egg",)
