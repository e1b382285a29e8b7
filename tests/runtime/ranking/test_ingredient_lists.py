import numpy as np
import pytest

from recipebowl.foods.table import FoodTable
from recipebowl.ranking.ingredients import IngredientRanker
from recipebowl.text.data_files import data_rows, split_list

TOMATO_PRODUCTS = ["canned tomato", "tomato paste", "tomato puree", "tomato sauce", "pasta sauce"]
RAGU = ["ground beef", "canned tomato", "onion", "garlic", "carrot", "celery", "oregano", "basil"]


def suggested(rb, bowl, novelty=0.5):
    return [each.name for each in rb.recommend(bowl, k=10, novelty=novelty).ingredients]


def of_kind(rb, names, *kinds):
    table = rb.bundle.table
    wanted = {table.ids[kind] for kind in kinds}
    return [n for n in names if wanted & {table.ids[n], *table.ancestors(table.ids[n])}]


def ranked(rb, likeliest_first, bowl=(), novelty=0.5, k=10):
    """The list from only these foods, when the model likes each far less than the last."""
    table = rb.bundle.table
    foods = [table.ids[name] for name in likeliest_first]
    logits, wanted = np.zeros(len(table), np.float32), np.zeros(len(table), bool)
    logits[foods], wanted[foods] = -20.0 * np.arange(len(foods)), True
    held = [table.ids[name] for name in bowl]
    found = IngredientRanker(rb.bundle).rank(logits, held, wanted, novelty, k)
    return [table.names[food] for food, _ in found]


def test_cabbage_and_pork_get_one_wrapper(rb):
    assert len(of_kind(rb, suggested(rb, ["cabbage", "ground pork"]), "wrapper")) == 1


def test_a_bowl_with_canned_tomato_gets_at_most_one_more_tomato_product(rb):
    assert len(of_kind(rb, suggested(rb, RAGU), *TOMATO_PRODUCTS)) <= 1


@pytest.mark.parametrize("food", ["strawberry", "lemon", "garlic", "coconut", "tomato", "almond"])
def test_high_novelty_offers_nothing_made_of_the_bowl(rb, food):
    names = suggested(rb, [food], novelty=1)
    assert len(names) == 10
    assert [name for name in names if food in name] == []


def test_high_novelty_finds_rarer_foods_but_none_that_is_obscure(rb):
    def uses(novelty):
        return [
            rb.bundle.counts[rb.bundle.table.ids[n]] for n in suggested(rb, ["salmon"], novelty)
        ]

    assert np.median(uses(1)) < np.median(uses(0)) / 2
    assert min(uses(1)) >= 30


def test_chicken_may_still_be_cooked_in_chicken_stock(rb):
    assert "chicken stock" in suggested(rb, ["chicken", "rice", "carrot"])


def test_canned_soup_and_dressings_do_not_lead(rb):
    leaders = suggested(rb, ["pasta", "tuna", "peas"])[:3]
    assert of_kind(rb, leaders, "soup", "salad dressing") == []


def test_a_bowl_of_ready_made_food_calls_for_more(rb):
    assert of_kind(rb, suggested(rb, ["yellow cake mix"]), "pudding mix", "frosting", "pie filling")


def test_no_list_repeats_a_role(rb):
    common = np.argsort(-rb.bundle.counts)[:300]
    random = np.random.default_rng(0)
    for novelty in (0, 0.5, 1) * 15:
        bowl = [rb.bundle.table.names[food] for food in random.choice(common, 2, replace=False)]
        names = suggested(rb, bowl, novelty)
        for role in ("vinegar", "stock", "pasta", "wrapper", "tortilla", "sausage", "hard cheese"):
            assert len(of_kind(rb, names, role)) <= 1, (bowl, names)


def test_a_rival_comes_last_in_a_short_range_and_a_variant_not_at_all(rb):
    foods = ["cheddar", "mozzarella", "red onion", "white onion", "thyme"]
    assert ranked(rb, foods) == ["cheddar", "red onion", "thyme", "mozzarella"]
    assert ranked(rb, foods, k=3) == ["cheddar", "red onion", "thyme"]
    assert ranked(rb, foods, ["gouda"], k=2) == ["red onion", "thyme"]


def test_a_food_out_of_range_keeps_none_of_its_variants_out(rb):
    advice = rb.recommend(["beef stock", "carrot"], among=["white onion"])
    assert [each.name for each in advice.ingredients] == ["white onion"]
    assert ranked(rb, []) == []


@pytest.mark.parametrize("code", ["en", "ko"])
def test_every_name_in_the_data_is_a_food(code):
    table = FoodTable.builtin(code)
    lines = [line for line in data_rows(table.language.data("suggestions.txt")) if line[0] != "["]
    names = {name.removeprefix("-") for line in lines for name in split_list(line)}
    assert names - set(table.ids) == set()
