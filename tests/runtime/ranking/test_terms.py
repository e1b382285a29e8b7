"""Each term of a recipe's score has its effect, and the fast scorer agrees with a plain one."""

import math
import random

import numpy as np
import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.bundle.features import pad
from recipebowl.ranking import ingredients, weights

STEPS = ("Cook everything for 20 minutes.",)
BASE = ("rice", "onion", "carrot")


def dish(name, *more, tags=("main dish",), steps=STEPS):
    return Recipe(name, (*BASE, *more), steps, tags, id=name)


@pytest.fixture(scope="module")
def empty():
    return RecipeBowl(recipes=[])


@pytest.fixture
def score(empty):
    """A recipe's score for a bowl, on a shelf of its own so that no near-copy can hide it."""

    def scored(recipe, bowl, tags=(), pantry=()):
        cook = empty.for_cook(recipes=[recipe], pantry=pantry)
        (match,) = cook.recommend(bowl, tags).recipes
        return match.score

    return scored


@pytest.fixture
def only(monkeypatch):
    """Leave just some weights on."""
    usual = weights.WISH

    def keep(*names):
        shares = ("drawn", "stray", "will_do", "other_form")
        off = {name: 0.0 for name in usual._fields if name not in (*names, *shares)}
        monkeypatch.setattr(weights, "WISH", usual._replace(**off))

    return keep


def test_using_a_food_counts_and_more_for_a_rare_one(score, only):
    only("likelihood")
    bowl = ["rice", "okra", "garlic"]
    neither, common, rare = (score(dish("A", food), bowl) for food in ("pea", "garlic", "okra"))
    assert neither < common < rare


def test_another_form_of_a_food_counts_for_less(score, only):
    only("likelihood")
    foods = ("chicken thigh", "chicken breast", "pork chop")
    same, other, none = (score(dish("A", food), ["rice", "chicken thigh"]) for food in foods)
    assert same > other > none


def test_a_food_that_is_not_used_counts_by_how_well_it_would_suit(score, only):
    only("likelihood")
    fish = Recipe("A", ("lemon", "dill", "capers", "potatoes", "butter"))
    drink = Recipe("A", ("lemon", "sugar", "ice", "vodka", "soda water"))
    assert score(fish, ["salmon", "lemon"]) > score(drink, ["salmon", "lemon"]) + 1


def test_what_is_missing_counts_and_meat_most(score, only):
    only("missing", "missing_meat")
    at_hand = score(dish("A", "leek"), ["rice"], pantry=["leek"])
    assert at_hand > score(dish("A", "leek"), ["rice"]) > score(dish("A", "lamb"), ["rice"])


def test_a_tag_counts(score, only):
    only("tag")
    thai, greek = (dish("A", tags=("main dish", tag)) for tag in ("thai", "greek"))
    assert score(thai, ["rice"], ["thai"]) > score(greek, ["rice"], ["thai"])


def test_using_a_top_suggestion_counts(empty, score, only):
    only("suggested")
    top = empty.recommend(["rice", "nori"]).ingredients[0].name
    assert score(dish("A", top), ["rice", "nori"]) > score(dish("A", "kale"), ["rice", "nori"])


def test_the_recipe_decoder_counts(score, only):
    only("closeness")
    curry = Recipe("A", ("chicken", "garam masala", "ginger", "yogurt", "turmeric"))
    salad = Recipe("A", ("chicken", "mayonnaise", "celery", "grapes", "pecans"))
    indian, deli = ["chicken", "cumin", "ghee"], ["chicken", "apple", "walnut"]
    assert score(curry, indian) > score(salad, indian)
    assert score(curry, deli) < score(salad, deli)


@pytest.mark.parametrize(
    ("weight", "better", "worse", "bowl"),
    [
        ("written", dish("A"), dish("A", steps=()), ["rice"]),
        ("meal", dish("A"), dish("A", tags=("side dish",)), ["rice"]),
        ("strange", dish("A", "garlic"), dish("A", "fiddlehead"), ["rice"]),
        ("sweet", dish("A", tags=("snack",)), dish("A", tags=("dessert",)), ["rice", "cod"]),
    ],
)
def test_what_a_cook_would_make_tonight_counts(score, only, weight, better, worse, bowl):
    only(weight)
    assert score(better, bowl) > score(worse, bowl)
    only()
    assert score(better, bowl) == score(worse, bowl)


def test_a_cooks_own_recipe_counts(score, only):
    only("own")
    (shared,) = RecipeBowl(recipes=[dish("A")]).recommend(["rice"]).recipes
    assert score(dish("A"), ["rice"]) > shared.score


def test_steering_strengthens_a_tag(rb, monkeypatch):
    def thai_share():
        found = rb.recommend(["chicken", "garlic"], ["thai"], k=200, novelty=0).ingredients
        scores = {item.name: item.score for item in found}
        return scores["fish sauce"] / scores.get("onion", min(scores.values()))

    steered = thai_share()
    monkeypatch.setattr(ingredients, "_STEERING", 0.0)
    assert steered > 1.5 * thai_share()


def plain_score(rb, recipe, bowl, suggested):
    """The score as the manual gives it, one recipe at a time, from the model itself."""
    bundle, table, w = rb.bundle, rb.bundle.table, weights.weights_for(len(bowl))
    model, recipes = bundle.model, bundle.manifest["training"]["recipes"]
    foods = [rb.resolve(line).id for line in recipe.ingredients]
    profile = bundle.profile_space.profiles(model, [foods])
    total = 0.0
    for food in bowl:
        usual = max(bundle.counts[food] / recipes, 1e-4) / 10
        drawn = min(math.exp(bundle.profile_space.log_probabilities(profile, [food])[0, 0]), 1)
        chance = w.drawn * drawn + (1 - w.drawn) * (food in foods) / max(len(foods), 6)
        total += w.likelihood * math.log(chance / usual + w.stray)
    total -= w.missing * len(set(foods) - set(bowl))
    total += w.suggested * (not set(foods).isdisjoint(suggested))
    vector = model.embed([(foods, [], [])])[0]
    total += w.closeness * float(vector @ model.recipe_query(model.context(pad([bowl])))[0])
    rarity = sum(math.log(max(bundle.counts[food] / recipes, 1e-3)) ** 2 for food in foods)
    assert not table.spices[foods].any()
    return total - w.strange * math.log1p(rarity / 30)


def test_the_fast_scorer_agrees_with_a_plain_one():
    # None of these is a form of another or stands in for one, which the plain scorer leaves out.
    names = ["rice", "egg", "carrot", "walnut", "mint", "okra", "mango", "olive", "beet", "celery"]
    draw = random.Random(0)
    made = [
        Recipe("", tuple(draw.sample(names, draw.randint(2, 9))), tags=("side dish",), id=str(n))
        for n in range(60)
    ]
    rb, compared = RecipeBowl(recipes=made), 0
    for size in (1, 2, 3, 5, 7):
        advice = rb.recommend(draw.sample(names, size), k=15)
        bowl = [rb.resolve(name).id for name in advice.foods]
        suggested = [rb.resolve(item.name).id for item in advice.ingredients[:3]]
        for match in (match for match in advice.recipes if not match.swaps):
            expected = plain_score(rb, rb.recipe(match.id), bowl, suggested)
            assert match.score == pytest.approx(expected, abs=0.15)
            compared += 1
    assert compared > 30


def test_profiles_keep_what_the_model_says_of_a_recipe(rb):
    bundle = rb.bundle
    recipes = [rb.recipe(match.id) for match in rb.recommend(["onion"], k=40).recipes]
    foods = [sorted({f.id for f in map(rb.resolve, r.ingredients) if f}) for r in recipes]
    common = np.argsort(-bundle.counts)[:300].tolist()
    space = bundle.profile_space
    kept = space.log_probabilities(space.profiles(bundle.model, foods), common).T
    exact = rb.predict_many([[rb.foods[f].name for f in each] for each in foods])[:, common]
    assert np.corrcoef(kept[exact > 0], np.log(exact[exact > 0]))[0, 1] > 0.85
