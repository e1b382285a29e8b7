from math import log
from types import SimpleNamespace

import pytest

from recipebowl import Recipe
from recipebowl.bundle.counts import Counts
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.harmony import pmi
from recipebowl_export.pairing import write_pairing
from recipebowl_trainer.corpus import prepare
from recipebowl_trainer.mining.mined import Mined, mine

EXTRAS = ["leek", "kale", "fennel", "okra", "radish", "turnip", "celery", "endive", "beet", "corn"]
STEPS = ("Melt the butter in a pan. Peel and chop the onion, then fry the pork.",)
RECIPES = [
    Recipe("Hot pot", ("pork chops", "onion", "butter or lard"), STEPS),
    Recipe("Hot pot", ("beef", "onion", "butter", "salt")),
    Recipe("Roast", ("lamb", "onion", "butter")),
    *(Recipe("", (extra, "lemon")) for extra in EXTRAS),
]


def exported(recipes, folder):
    """Mine, save, load and export, with one food renamed since the run."""
    mine(prepare(lambda: recipes, "en"), recipes).save(folder / "mined.npz")
    builtin = FoodTable.builtin("en")
    rows = [row._replace(name="ramp leek") if row.name == "leek" else row for row in builtin.rows]
    table = FoodTable(builtin.language, rows, builtin.lexicon)
    write_pairing(Mined.load(folder / "mined.npz"), table, folder)
    return SimpleNamespace(table=table, pairing=Counts(folder.joinpath, len(table)))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return exported([*RECIPES, RECIPES[0]], tmp_path_factory.mktemp("mined"))


def filled(row, names):
    return {name: count for name, count in zip(names, row.tolist(), strict=True) if count}


def score(bundle, first, second):
    return pmi(bundle, [bundle.table.ids[first], bundle.table.ids[second]])[0, 1]


def test_pmi_counts_distinct_recipes_and_a_kind_as_its_food(bundle):
    assert score(bundle, "pork", "onion") == pytest.approx(log(1 * 13 / (1 * 3)))


def test_a_pair_never_seen_together_follows_the_stated_rule(bundle):
    assert score(bundle, "lemon", "onion") == pytest.approx(-log(1 + 2 * 10 * 3 / 13))
    assert score(bundle, "lemon", "saffron") == 0


def test_counts_follow_names_when_the_table_has_changed(bundle):
    assert score(bundle, "ramp leek", "lemon") == 0
    assert score(bundle, "kale", "lemon") > 0


def test_each_activity_goes_to_its_own_food(bundle):
    def done(food):
        return filled(bundle.pairing.done[bundle.table.ids[food]], bundle.pairing.activities)

    assert done("butter") == {"melt": 1}
    assert done("onion") == {"peel": 1, "chop": 1}
    assert done("pork") == {"fry": 1}


def test_or_lines_and_versions_of_one_dish_are_counted(bundle):
    ids, names = bundle.table.ids, bundle.table.names
    assert filled(bundle.pairing.alternatives[ids["lard"]], names) == {"butter": 1}
    assert filled(bundle.pairing.versions[ids["beef"]], names) == {"pork chop": 1}


def test_recipes_without_steps_or_alternatives_still_export(tmp_path):
    bundle = exported(RECIPES[3:], tmp_path)
    assert bundle.pairing.activities == {}
    assert len(bundle.pairing.done[bundle.table.ids["lemon"]]) == 0
