from itertools import combinations
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import InputError
from recipebowl.pairing.harmony import EXACT_UP_TO, best_subset, mpmi


def random_scores(size, seed):
    upper = np.triu(np.random.default_rng(seed).normal(-0.6, 1, (size, size)), 1)
    return upper + upper.T


def among(scores, places):
    return mpmi(scores[np.ix_(places, places)])


def test_four_foods_score_the_mean_of_their_triples(rb):
    foods = ["beef", "shrimp", "egg", "garlic"]
    triples = [rb.harmony(triple).score for triple in combinations(foods, 3)]
    assert rb.harmony(foods).score == pytest.approx(mean(triples))


def test_the_odd_food_is_named_and_left_out(rb):
    harmony = rb.harmony(["tomato", "basil", "mozzarella", "marshmallows"])
    assert set(harmony.best) == {"tomato", "basil", "mozzarella"}
    assert harmony.best_score == pytest.approx(rb.harmony(harmony.best).score)
    assert harmony.score < 0 < harmony.best_score
    assert harmony.clash == "marshmallow"
    assert all(harmony.clash in (pair.first, pair.second) for pair in harmony.worst_pairs)
    assert all(pair.score > 0 for pair in harmony.best_pairs)
    assert rb.harmony(harmony.best).clash is None


@pytest.mark.parametrize(
    "foods", [("chicken thigh", "broccoli"), ("egg", "rice"), ("milk", "garlic")]
)
def test_foods_often_cooked_together_are_not_rare_whatever_their_pmi(rb, foods):
    harmony = rb.harmony(foods)
    assert harmony.score < -0.3
    assert harmony.verdict == harmony.worst_pairs[0].verdict == "fair"


@pytest.mark.parametrize(
    ("foods", "verdict"),
    [("garlic, vanilla", "rare"), ("tuna, banana", "rare"), ("tomato, basil", "classic")],
)
def test_the_verdict_tells_odd_pairs_from_classic_ones(rb, foods, verdict):
    assert rb.harmony(foods.split(",")).verdict == verdict
    assert rb.harmony(foods.split(",")[0]).verdict == ""


def test_order_and_repeats_change_nothing(rb):
    assert rb.harmony(["rice", "nori", "2 eggs", "egg"]) == rb.harmony(["egg", "nori", "rice"])


def test_too_few_or_unknown_foods_score_zero_and_are_reported(rb):
    harmony = rb.harmony(["rice", "brocoli"])
    assert (harmony.score, harmony.best) == (0, ("rice",))
    assert harmony.unknown[0].did_you_mean[0] == "broccoli"
    assert rb.harmony([]).best == ()


def test_a_food_and_its_own_kind_say_nothing(rb):
    assert rb.harmony(["cheese", "cheddar"]).score == 0


def test_a_pantry_of_sixty_has_a_large_subset_that_goes_together(rb):
    pantry = [rb.foods[food].name for food in np.argsort(-rb.bundle.counts)[:120:2]]
    best = rb.harmony(pantry).best
    assert len(best) > EXACT_UP_TO
    assert rb.harmony(best).score > 0


@given(st.integers(2, 8), st.integers(0, 10_000))
def test_the_best_subset_matches_brute_force(size, seed):
    scores = random_scores(size, seed)
    subsets = (list(s) for n in range(2, size + 1) for s in combinations(range(size), n))
    positive = [subset for subset in subsets if among(scores, subset) > 0]
    expected = max(positive, key=lambda subset: (len(subset), among(scores, subset)), default=[])
    assert best_subset(scores) == expected


@given(st.integers(EXACT_UP_TO + 1, 60), st.integers(0, 10_000))
def test_the_greedy_subset_is_positive_and_has_no_room_left(size, seed):
    scores = random_scores(size, seed)
    best = best_subset(scores)
    assert among(scores, best) > 0
    assert all(among(scores, [*best, more]) <= 0 for more in range(size) if more not in best)


@pytest.fixture(scope="module")
def small():
    dishes = {
        "Caprese": ("tomato", "basil", "mozzarella", "balsamic vinegar"),
        "Tomato salad": ("tomato", "basil"),
        "Dare": ("tomato", "mozzarella", "marshmallows"),
        "S'mores": ("marshmallows", "chocolate"),
        "Plain rice": ("rice", "water"),
    }
    return RecipeBowl(recipes=[Recipe(title, lines, id=title) for title, lines in dishes.items()])


def test_use_up_prefers_most_foods_that_go_together_and_names_the_rest(small):
    found = small.use_up(["tomato", "basil", "mozzarella", "marshmallows"])
    first = found.recipes[0]
    assert (first.title, first.left_over) == ("Caprese", ("marshmallow",))
    assert first.missing == ("balsamic vinegar",)
    assert first.score == pytest.approx(small.harmony(first.uses).score)
    assert [dish.title for dish in found.recipes[1:]] == ["Dare", "Tomato salad", "S'mores"]
    assert all(sorted(dish.uses + dish.left_over) == sorted(found.foods) for dish in found.recipes)


def test_use_up_keeps_to_restrictions_and_k(small):
    found = small.use_up(["tomato", "basil", "mozzarella"], avoid="milk", k=1)
    assert [dish.title for dish in found.recipes] == ["Tomato salad"]
    with pytest.raises(InputError, match="`k`"):
        small.use_up("tomato", k=0)


@pytest.mark.parametrize("foods", [[], ["zorb"], ["octopus"]])
def test_use_up_offers_no_recipe_that_uses_nothing(small, foods):
    assert small.use_up(foods).recipes == ()
