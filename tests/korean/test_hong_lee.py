"""Hong and Lee's examples, with a bundle trained on okdab's recipes by the usual commands."""

import json
from itertools import combinations

import pytest

from recipebowl import RecipeBowl
from recipebowl.cli import main as rb
from recipebowl.errors import AdaptError
from recipebowl.recipe import Recipe

PORK = Recipe("돼지고기볶음", ("돼지고기 100g",), ("달군팬에 돼지고기 100g을 넣고 볶는다",))
SOUP = Recipe(
    "애호박국",
    ("애호박 1개", "양파 1개", "마늘 2쪽", "물 3컵"),
    ("애호박, 양파, 마늘을 넣고 끓이다",),
)


@pytest.fixture(scope="session")
def bundle(shared_data, tmp_path_factory):
    pytest.importorskip("torch")
    from recipebowl_export.__main__ import main as export
    from recipebowl_trainer.__main__ import main as train

    run, bundle = (str(tmp_path_factory.mktemp(name) / name) for name in ("run", "bundle"))
    files = sorted(map(str, (shared_data / "korean").glob("okdab-*")))
    assert train([*files, "--out", run, "--epochs", "1"]) == 0
    assert export([run, "--out", bundle]) == 0
    return bundle


@pytest.fixture(scope="session")
def korean(bundle):
    return RecipeBowl(bundle)


def test_the_pork_sentence_is_tagged(korean):
    spans = [(span.text, span.label) for span in korean.tag(PORK.steps[0])]
    assert spans == [
        ("달군", "comment"),
        ("팬", "tool"),
        ("돼지고기", "ingredient"),
        ("100", "quantity"),
        ("g", "unit"),
        ("넣고", "activity"),
        ("볶는다", "activity"),
    ]


def test_beef_replaces_pork(korean):
    assert "쇠고기" in [food.name for food in korean.associations("돼지고기").alike[:3]]
    new = korean.adapt(PORK, replace={"돼지고기": "쇠고기"}).recipe
    assert (new.title, new.ingredients) == ("쇠고기볶음", ("쇠고기 100g",))
    assert new.steps == ("달군팬에 쇠고기 100g을 넣고 볶는다",)


def test_jujube_is_added(korean):
    new = korean.adapt(SOUP, add=["대추 3개"]).recipe
    assert new.steps == ("애호박, 양파, 마늘, 대추를 넣고 끓이다",)
    assert sorted(new.ingredients) == sorted((*SOUP.ingredients, "대추 3개"))


def test_jujube_replaces_garlic(korean):
    new = korean.adapt(SOUP, replace={"마늘": "대추"}).recipe
    assert new.steps == ("애호박, 양파, 대추를 넣고 끓이다",)
    assert korean.parse(new.ingredients[2]).foods == ("대추",)
    assert korean.parse(new.ingredients[2]).unit == "g"


def test_jujube_is_left_over(korean):
    foods = ["돼지고기", "두부", "고추", "대추"]
    harmony = korean.harmony(foods)
    assert harmony.score < 0
    assert set(harmony.best) == set(foods[:3])
    triples = [korean.harmony(triple).score for triple in combinations(foods, 3)]
    assert harmony.score == pytest.approx(sum(triples) / 4, abs=1e-3)
    assert korean.use_up(foods).recipes[0].left_over == ("대추",)


def test_a_recipe_is_fitted_to_a_diet(korean):
    recipe = Recipe(
        "새우 볶음",
        ("새우(껍질 벗긴 것, 140g)", "꿀 2큰술"),
        ("새우를 볶다가 꿀로 맛을 낸다.",),
    )
    new = korean.adapt(recipe, diet="vegan").recipe
    assert new.ingredients == ("새송이버섯 140g", "올리고당 2큰술")
    assert new.steps == ("새송이버섯을 볶다가 올리고당으로 맛을 낸다.",)


def test_an_unsound_swap_is_refused(korean):
    salad = Recipe("연어 샐러드", ("훈제연어 90g", "양상추 60g"), ("양상추에 훈제연어를 얹는다.",))
    with pytest.raises(AdaptError, match="needs cooking"):
        korean.adapt(salad, replace={"훈제연어": "닭고기"})


def test_suggestions_keep_to_what_is_avoided(korean):
    advice = korean.recommend(["두부 반모", "애호박"], tags=["찌개"], avoid=["shellfish"])
    assert advice.ingredients
    assert advice.recipes
    assert not advice.unknown
    for match in advice.recipes:
        assert korean.check(korean.recipe(match.id), avoid=["갑각류"]).verdict == "none found"


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["suggest", "돼지고기", "김치"], "찌개"),
        (["parse", "양파 반개"], "1/2"),
        (["swap", "돼지고기"], "쇠고기"),
        (["harmony", "돼지고기", "두부"], "두부"),
    ],
)
def test_commands(bundle, capsys, command, shown):
    assert rb([*command, "--model", bundle, "--json"]) == 0
    assert shown in json.dumps(json.loads(capsys.readouterr().out), ensure_ascii=False)
