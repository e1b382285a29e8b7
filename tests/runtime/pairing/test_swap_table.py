import json

import numpy as np
import pytest

from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.swaps import FITS, labelled_swaps, swap_rows, without_swaps
from recipebowl.text.data_files import split_list
from recipebowl_artifacts import STARTER

ROLES = ("", "baking", "savoury", "binder", "seasoning")
NEEDING_A_SWAP = {
    "milk": "milk, butter, cheddar, parmesan, mozzarella, feta, ricotta, cream cheese, goat cheese,"
    "gruyere, heavy cream, sour cream, yogurt, milk chocolate, cream of mushroom soup, pesto",
    "egg": "egg, egg white, egg yolk, mayonnaise, egg noodles, ranch dressing",
    "meat": "chicken stock, beef stock, chicken gravy, cream of chicken soup, sausage, bacon, ham,"
    "gelatin, ground beef, chicken breast, lard, chorizo",
    "fish": "fish sauce, worcestershire sauce, anchovy, tuna, dashi",
    "tree nuts": "almond, walnut, pecan, cashew, pistachio, hazelnut, pine nut, almond butter,"
    "almond flour, almond extract, almond milk, pesto, marzipan",
    "peanuts": "peanut, peanut butter, peanut oil, peanut sauce",
    "sesame": "tahini, sesame seed, sesame oil, hummus, za'atar",
    "soy": "soy sauce, tofu, soy milk, miso, edamame",
    "gluten": "flour, breadcrumbs, panko, spaghetti, penne, couscous, barley, bread, pie crust",
}


def unlabelled(table, foods):
    known = labelled_swaps(table).keys() | without_swaps(table).keys()
    return sorted(table.names[food] for food in set(foods) - known)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_row_is_well_formed(language):
    table = FoodTable.builtin(language)
    for row in swap_rows(table.language):
        mixes = [[part.strip() for part in choice.split("+")] for choice in row.choices]
        named = {*split_list(row.foods.replace("*", "")), *(part for mix in mixes for part in mix)}
        assert not named - table.ids.keys(), row
        assert all(len(mix) == len(row.ratio.split("+")) for mix in mixes), row
        assert row.role in ROLES and row.fit in ("", *FITS[1:]), row
        assert row.note or (mixes and "+" not in row.ratio), row
    assert labelled_swaps(table).keys().isdisjoint(without_swaps(table))


def test_the_commonest_foods_have_a_swap_or_are_marked_as_having_none(rb):
    commonest = np.argsort(-rb.bundle.counts, kind="stable")[:600].tolist()
    assert unlabelled(rb.bundle.table, commonest) == []


def test_the_foods_that_the_starter_cookbook_uses_often_have_one_too(rb):
    files = STARTER.glob("*.jsonl")
    recipes = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    lines = (line for recipe in recipes for line in recipe["ingredients"])
    read = FoodReader(rb.bundle.table).read
    uses = np.bincount([need[0] for line in lines for need in read(line).needs])
    assert len(recipes) > 1000
    assert unlabelled(rb.bundle.table, np.flatnonzero(uses > 2).tolist()) == []


@pytest.mark.parametrize("avoid", NEEDING_A_SWAP)
def test_common_foods_have_a_swap_without_what_is_avoided(rb, avoid):
    foods = split_list(NEEDING_A_SWAP[avoid])
    assert [food for food in foods if not rb.substitutes(food, avoid=avoid)] == []
