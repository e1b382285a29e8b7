import random

import numpy as np
import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import InputError
from recipebowl.ranking import recipes as recipe_search

BOWL = ["2 chicken breasts", "olive oil", "garlic"]


def names(advice):
    return [item.name for item in advice.ingredients]


def test_both_lists_are_ranked_and_hold_no_staple_or_form_of_the_bowl(rb):
    advice = rb.recommend(BOWL, k=30)
    for results in (advice.ingredients, advice.recipes):
        scores = [item.score for item in results]
        assert len(scores) == 30
        assert scores == sorted(scores, reverse=True)
    assert not any(rb.resolve(name).staple for name in names(advice))
    assert not {"chicken", "chicken thigh", "garlic"} & set(names(advice))


def test_novelty_moves_from_common_foods_to_rarer_ones(rb):
    def commonness(novelty):
        suggested = names(rb.recommend(BOWL, novelty=novelty))
        return np.median([rb.bundle.counts[rb.resolve(name).id] for name in suggested])

    assert commonness(0) > commonness(0.5) > commonness(1)


@pytest.mark.parametrize(("tag", "typical"), [("thai", "lemongrass"), ("indian", "garam masala")])
def test_a_tag_steers_both_lists(rb, tag, typical):
    plain, steered = rb.recommend(["chicken", "garlic"]), rb.recommend(["chicken", "garlic"], [tag])
    assert typical in set(names(steered)) - set(names(plain))
    assert all(tag in rb.recipe(match.id).tags for match in steered.recipes[:2])
    assert not all(tag in rb.recipe(match.id).tags for match in plain.recipes[:2])


def test_a_diet_tag_is_a_filter(rb):
    advice = rb.recommend(["pasta", "tomato"], tags=["Vegan"], k=30)
    assert advice.restrictions == ("vegan",)
    assert rb.check(names(advice), diet="vegan").verdict == "none found"
    assert {rb.check(rb.recipe(r.id), diet="vegan").verdict for r in advice.recipes} == {
        "none found"
    }


def test_nothing_typed_is_dropped_silently(rb):
    advice = rb.recommend(["rice, eggs", "leek peas", "xqzzy"], tags=["itallian"])
    assert set(advice.foods) == {"rice", "egg", "leek", "pea"}
    assert [(item.text, item.kind) for item in advice.unknown] == [
        ("xqzzy", "food"),
        ("itallian", "tag"),
    ]
    assert advice.unknown[1].did_you_mean[0] == "italian"
    with pytest.raises(InputError, match="broccoli"):
        rb.predict(["brocoli"])


def test_what_is_missing_follows_what_satisfies_what():
    lines = ("1 onion", "50 g feta", "1 lemon, juiced", "1 tbsp ghee or butter", "salt", "1 zorble")
    extras = ("For the top:", "crushed cashews (optional)")
    rb = RecipeBowl(recipes=[Recipe("Pilaf", (*lines, *extras)), Recipe("", ("leek", "salt"))])
    (match,) = rb.recommend(["red onion", "cheese", "lemon", "butter"]).recipes
    assert match.missing == ("feta", "zorble")
    assert rb.recommend(["leek"]).recipes[0].title.startswith("Leek")


def test_the_food_that_matters_most_leads_the_explanation(rb):
    first, *_ = rb.explain(["nori", "lettuce", "mayonnaise"], "sushi rice")
    assert first.name == "nori"
    assert first.score > 0


@pytest.mark.parametrize("bad", [{"k": 0}, {"k": "3"}, {"novelty": 2}, {"tags": [3]}])
def test_bad_arguments_are_named(rb, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        rb.recommend(BOWL, **bad)


def test_scoring_only_the_leaders_finds_what_scoring_all_does(rb, monkeypatch):
    draw = random.Random(0)
    common = [rb.foods[food].name for food in np.argsort(-rb.bundle.counts)[:150]]
    made = [Recipe(str(n), tuple(draw.sample(common, draw.randint(3, 12)))) for n in range(9000)]
    large = RecipeBowl(recipes=made)
    bowls = [draw.sample(common, draw.randint(1, 14)) for _ in range(40)]
    quick = [{r.id for r in large.recommend(bowl).recipes} for bowl in bowls]
    monkeypatch.setattr(recipe_search, "LEADERS", len(made))
    exact = [{r.id for r in large.recommend(bowl).recipes} for bowl in bowls]
    assert sum(len(a & b) for a, b in zip(quick, exact, strict=True)) >= 0.98 * 10 * len(bowls)


def test_a_batch_answers_as_single_calls_do(rb):
    bowls = [BOWL, ["tofu"], [], ["rice", "xqzzy"]] * 40
    batch = rb.recommend_many(bowls, tags=["thai"], avoid=iter(["peanuts"]))
    for bowl, advice in zip(bowls[-4:], batch[-4:], strict=True):
        alone = rb.recommend(bowl, tags=["thai"], avoid=["peanuts"])
        assert (names(advice), advice.unknown) == (names(alone), alone.unknown)
        assert [r.id for r in advice.recipes] == [r.id for r in alone.recipes]
    assert rb.predict_many([BOWL, ["tofu"]] * 70)[-1] == pytest.approx(rb.predict("tofu"), abs=1e-5)


def test_checking_an_id_checks_its_recipe_and_not_its_words():
    own = RecipeBowl(recipes=[Recipe("Rice", ("rice", "2 tbsp tahini"), id="rice: plain")])
    assert own.check("rice: plain", avoid="sesame").verdict == "contains"


def test_use_up_finds_the_shortest_lists_among_thousands_of_ties():
    draw = random.Random(0)
    others = ["leek", "tofu", "lamb", "kale", "mango", "feta", "quinoa", "okra"]
    made = [Recipe(str(n), ("rice", *draw.sample(others, 5))) for n in range(9000)]
    made.insert(4321, Recipe("Plain rice", ("rice", "salt")))
    assert RecipeBowl(recipes=made).use_up(["rice"]).recipes[0].title == "Plain rice"
