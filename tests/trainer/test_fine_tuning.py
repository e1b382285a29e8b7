"""Going on from the shipped model, or from another run."""

import json
import shutil

import numpy as np
import pytest
import torch

from recipebowl import RecipeBowl
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.model import softmax
from recipebowl_artifacts import BUNDLE
from recipebowl_export.__main__ import main as rb_export
from recipebowl_trainer.__main__ import main as rb_train
from recipebowl_trainer.comparison import bundle_scorer, run_scorer, verdict
from recipebowl_trainer.run import Run
from recipebowl_trainer.tasks import model_scorer
from recipebowl_trainer.trained import build_preset, load_trained


@pytest.fixture(scope="module")
def run(planted, tmp_path_factory):
    """Prepared with the recipes, and trained without them."""
    folder = tmp_path_factory.mktemp("tuned")
    data = shutil.copy(planted, folder)
    options = ["--epochs", "2", "--rate", "5e-4", "--batch", "48"]
    assert rb_train(["prepare", data, "--out", str(folder / "run"), *options]) == 0
    run = Run.open(folder / "run")
    (folder / planted.name).unlink()
    run.recipes_file.rename(folder / "aside")
    assert rb_train(["resume", str(run.folder)]) == 0
    (folder / "aside").rename(run.recipes_file)
    return run


@pytest.fixture(scope="module")
def tuned(run):
    assert rb_export([str(run.folder), "--out", str(run.folder.parent / "bundle")]) == 0
    return RecipeBowl(run.folder.parent / "bundle")


def test_a_tuned_bundle_finds_foods_as_common_as_the_shipped_one_does(rb, tuned):
    """Ranking weighs a food by its share of the recipes, which the user's few must not inflate."""
    own, shipped = (
        each.resolve("onion").popularity / each.bundle.manifest["training"]["recipes"]
        for each in (tuned, rb)
    )
    assert own == pytest.approx(shipped, rel=0.05)


def probabilities(scorer, names, bowls, tags=()):
    ids = pad([[names.foods.index(food) for food in bowl] for bowl in bowls])
    return softmax(scorer(ids, pad([[names.tags.index(tag) for tag in tags]] * len(bowls))))


def test_epoch_0_predicts_and_embeds_as_the_shipped_bundle_does(run):
    shipped, names = Bundle.open(BUNDLE), run.corpus.vocabulary
    # The last foods are those that are newer than the networks.
    newest = [name for name in shipped.table.names[-12:] if name in names.foods]
    bowls = [["rice"], ["zorbleberries", "honey", "butter"], newest, names.foods[:400:10]]
    scorers = model_scorer(build_preset(run).model, len(names.tags)), bundle_scorer(shipped, names)
    for tags in ([], ["italian", "dessert"]):
        ours, theirs = (probabilities(scorer, names, bowls, tags) for scorer in scorers)
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
    known = [name for name in newest if shipped.model.food_vectors[shipped.table.ids[name]].any()]
    foods, title, steps = ["rice", "egg", *known], [40, 700], [5, 90, 3000]
    own = [names.foods.index(food) for food in foods]
    vector = load_trained(run)[1].embed(*(torch.tensor([ids]) for ids in (own, title, steps)))
    expected = shipped.model.embed([([shipped.table.ids[food] for food in foods], title, steps)])
    np.testing.assert_allclose(vector.detach(), expected, atol=1e-4)


def test_the_new_recipes_are_learned_and_other_cooking_is_not_forgotten(tuned, rb):
    sweet, mexican = ["vanilla", "honey", "raisins"], ["tortillas", "black beans", "avocado"]
    assert tuned.predict(sweet)[tuned.resolve("zorbleberry").id] > 1e-3
    before, after = (
        {item.name for item in model.recommend(mexican, k=10).ingredients} for model in (rb, tuned)
    )
    assert len(before & after) >= 5
    before, after = (m.predict(sweet)[m.resolve("flour").id] for m in (rb, tuned))
    assert after > before / 2  # though none of the new recipes has it


def test_the_shipped_pairing_counts_are_added_to(tuned, rb, run):
    def together(model, *foods):
        return model.bundle.pairing.together([model.resolve(food).id for food in foods])[0, 1]

    assert tuned.bundle.pairing.recipes == rb.bundle.pairing.recipes + len(run.corpus)
    assert together(tuned, "lime", "cilantro") == together(rb, "lime", "cilantro") > 0
    assert together(tuned, "nori", "miso") > together(rb, "nori", "miso")
    for food in ("buttermilk", "shallot"):
        assert tuned.substitutes(food)[0].name == rb.substitutes(food)[0].name


def test_a_run_records_its_settings_and_versions(run):
    measured = run.metrics()
    assert run.settings.start == "shipped"
    assert measured["settings"].items() >= {"epochs": 2, "rate": 5e-4, "batch": 48}.items()
    assert measured["versions"]["torch"].startswith(torch.__version__.partition("+")[0])


def test_training_that_does_harm_leaves_the_model_it_started_from(run, planted, tmp_path, capsys):
    options = ["--from", str(run.folder), "--epochs", "1", "--rate", "3"]
    assert rb_train([str(planted), "--out", str(tmp_path), *options]) == 0
    assert "No epoch did better" in capsys.readouterr().out
    bowls = [["nori", "miso"], ["zorbleberries"], ["lime", "cilantro"]]
    kept, started = (
        probabilities(run_scorer(each), each.corpus.vocabulary, bowls)
        for each in (Run.finished(tmp_path), run)
    )
    np.testing.assert_allclose(kept, started, atol=1e-4)


def test_evaluate_takes_a_test_file_and_only_the_runs_own_bundle(run, planted, tmp_path, capsys):
    new = {"ingredients": ["nori", "miso", "tofu", "sake", "lime"]}
    path = tmp_path / "test.jsonl"
    trained_on = set(run.split.train.position.tolist())
    old = [line for at, line in enumerate(planted.read_text().splitlines()) if at in trained_on]
    path.write_text("\n".join([json.dumps(new), *old[:5]]))
    assert rb_train(["evaluate", str(run.folder), "--test", str(path), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["recipes"] == 1
    assert set(result["tasks"]["any food hidden"]) == {"popularity", "EASE", "torch", "shipped"}
    assert result["verdict"].startswith("Too few")
    assert rb_train(["evaluate", str(run.folder), "--bundle", str(BUNDLE)]) == 1
    assert "not an export of" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("lead", "says"), [(0.02, "Worth"), (0.005, "Not clearly worth"), (-0.02, "Not worth")]
)
def test_the_verdict_heeds_the_error_bar(lead, says):
    shipped = {"MRR": 0.4, "lead": lead, "lead_error": 0.01}
    assert verdict({"any food hidden": {"shipped": shipped}}, 300).startswith(f"{says} exporting")


def test_the_paper_preset_starts_from_nothing_else(planted, tmp_path, capsys):
    options = ["--out", str(tmp_path), "--preset", "paper", "--from", "shipped"]
    assert rb_train([str(planted), *options]) == 1
    assert "from scratch" in capsys.readouterr().err
