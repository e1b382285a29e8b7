from dataclasses import replace

import pytest

from recipebowl import InputError, Recipe, RecipeBowl
from recipebowl.cli import main
from recipebowl.nutrition.estimate import Estimator

LIGHT = Recipe("Light rice", ("50 g rice", "1 egg"), id="light", servings=1)
RECIPES = (
    LIGHT,
    Recipe(
        "Rich rice", ("100 g rice", "200 g chicken breast", "50 g butter"), id="rich", servings=1
    ),
    Recipe("Part rice", ("20 g rice", "200 g salmon", "cheddar"), id="part", servings=1),
    Recipe("Bare rice", ("rice", "peas"), id="bare"),
    Recipe("Stated rice", ("rice", "corn"), id="stated", calories=300),
    Recipe("Tagged rice", ("rice", "tofu"), tags=("high-protein",), id="tagged"),
)


@pytest.fixture(scope="module")
def app():
    return RecipeBowl(recipes=RECIPES)


def ids(found):
    return {each.id for each in found}


def test_only_what_is_known_to_pass_is_offered(app):
    advice = app.recommend("rice", nutrients={"kcal": (None, 500)})
    assert ids(advice.recipes) == {"light", "stated"}
    assert advice.unclassified == 3
    assert [str(limit) for limit in advice.nutrients] == ["at most 500 kcal a serving"]


def test_a_lower_bound_can_reach_a_least(app):
    assert ids(app.search("rice", nutrients={"protein": [25, None]})) == {"rich", "part"}


def test_a_tag_goes_by_the_figures_and_without_them_by_the_source(app):
    assert ids(app.recommend("rice, #high protein").recipes) == {"rich", "part", "tagged"}


def test_every_search_takes_the_limits(app):
    limits = {"nutrients": {"kcal": (700, None)}}
    assert ids(app.use_up("rice", **limits).recipes) == {"rich"}
    assert ids(app.cookable(3, foods="rice", **limits).recipes) == {"rich"}
    assert ids(app.what_to_buy(3, foods="rice", **limits).recipes) == {"rich"}
    assert ids(app.similar("light", **limits)) == {"rich"}


@pytest.mark.parametrize(
    "limits",
    [500, {"calories": (0, 5)}, {"kcal": 500}, {"kcal": (9, 1)}, {"fat": (None, float("nan"))}],
)
def test_a_limit_that_makes_no_sense_is_refused(app, limits):
    with pytest.raises(InputError, match=r"Give|Use|above"):
        app.recommend("rice", nutrients=limits)


def test_a_cookbooks_figures_are_kept_and_follow_its_changes(tmp_path, monkeypatch):
    def light():
        with RecipeBowl(cookbook=tmp_path / "book.db", recipes=[]) as rb:
            return ids(rb.search("rice", nutrients={"kcal": (None, 290)}))

    with RecipeBowl(cookbook=tmp_path / "book.db") as rb:
        rb.cookbook.add(RECIPES)
    assert light() == {"light"}
    with monkeypatch.context() as patch:
        patch.delattr(Estimator, "estimate")
        assert light() == {"light"}
    (kept,) = tmp_path.rglob("nutrients.npz")
    kept.write_bytes(kept.read_bytes()[:100])
    assert light() == {"light"}
    with RecipeBowl(cookbook=tmp_path / "book.db") as rb:
        rb.cookbook.remove(["light"])
        rb.cookbook.add([replace(LIGHT, servings=0.5)])
    assert light() == set()


def test_the_shipped_bundle_carries_its_figures(monkeypatch):
    rb = RecipeBowl()
    with monkeypatch.context() as patch:
        patch.delattr(Estimator, "estimate")
        found = rb.search("chicken", nutrients={"kcal": (None, 450), "protein": (30, None)})
    assert len(found) > 5
    for each in found:
        serving = rb.nutrition(each.id).per_serving
        assert serving.kcal <= 450 and serving.protein >= 30


def test_the_commands_take_the_limits(capsys):
    assert main(["suggest", "chicken", "--max-kcal", "500", "--min-protein", "25"]) == 0
    assert "at most 500 kcal a serving, at least 25 g protein" in capsys.readouterr().out
