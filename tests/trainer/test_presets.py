"""One behavioural suite for every preset, from recipes through the exporter to the runtime."""

import numpy as np
import pytest
from matplotlib.image import imread

from recipebowl import RecipeBowl
from recipebowl_export.__main__ import main as rb_export
from recipebowl_trainer.__main__ import main as rb_train
from recipebowl_trainer.run import Run


@pytest.fixture(scope="module", params=[("default", "15"), ("paper", "25")], ids=lambda p: p[0])
def folder(request, planted, tmp_path_factory):
    preset, epochs = request.param
    folder = tmp_path_factory.mktemp(preset)
    arguments = ["--out", str(folder / "run"), "--preset", preset, "--epochs", epochs]
    assert rb_train([str(planted), *arguments, "--from", "scratch"]) == 0
    assert rb_export([str(folder / "run"), "--out", str(folder / "bundle")]) == 0
    return folder


@pytest.fixture(scope="module")
def trained(folder):
    return RecipeBowl(folder / "bundle")


def test_suggestions_come_from_the_bowls_own_kitchen(trained, kitchens):
    for tag, foods in kitchens.items():
        own = {trained.resolve(food).name for food in [*foods, "zorbleberry"]}
        advice = trained.recommend(foods[:4], tags=[tag], k=2, novelty=0)
        assert {item.name for item in advice.ingredients} <= own
        assert {recipe.title for recipe in advice.recipes} == {f"{tag} dish"}


def test_predictions_are_probabilities_that_rule_out_the_bowl(trained):
    chances = trained.predict(["nori", "miso"])
    assert chances.shape == (len(trained.foods),)
    assert chances.sum() == pytest.approx(1, abs=1e-4)
    assert chances[trained.resolve("nori").id] == 0
    assert np.array_equal(chances, trained.predict(["miso", "nori", "miso"]))


def test_a_frequent_new_food_is_learned_but_never_cleared(trained):
    assert trained.resolve("1 zorbleberry").learned
    assert trained.check(["1 zorbleberry"], avoid=["peanuts"]).verdict == "unknown"
    advice = trained.recommend(["vanilla", "honey"], avoid=["peanuts"], k=30)
    assert not any("zorble" in item.name for item in advice.ingredients)
    assert advice.unchecked > 0


def test_foods_that_training_never_saw_are_understood_but_not_suggested(trained):
    advice = trained.recommend(["2 aubergines", "basil"], k=100)
    assert advice.unknown == ()
    assert "eggplant" in advice.foods
    assert len(advice.ingredients) < 30


def test_the_bundle_records_its_quality_and_no_local_path(trained, folder):
    assert trained.bundle.manifest["quality"] == Run.open(folder / "run").metrics()["test"]
    for path in (folder / "bundle").glob("*.*"):
        assert b"site-packages" not in path.read_bytes()
        assert str(folder).encode() not in path.read_bytes()


def test_evaluation_sets_the_bundle_beside_the_baselines(folder, capsys):
    assert rb_train(["evaluate", str(folder / "run"), "--bundle", str(folder / "bundle")]) == 0
    row = next(r for r in capsys.readouterr().out.splitlines() if "any food hidden" in r)
    popularity, ease, in_torch, in_bundle = map(float, row.split("|")[2:6])
    assert min(ease, in_torch) > popularity
    assert in_bundle == pytest.approx(in_torch, abs=0.05)


def test_the_papers_figures_are_drawn(folder):
    assert rb_train(["figures", str(folder / "run"), "--out", str(folder / "figures")]) == 0
    pictures = sorted((folder / "figures").iterdir())
    assert [path.name.split("-")[1] for path in pictures] == ["2", "4", "5", "6", "7"]
    assert all(imread(path).std() > 0.03 for path in pictures)
