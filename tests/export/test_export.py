"""The README's path with no other data: rb-train, rb-export, rb suggest."""

import json
import shlex

import pytest
import torch

from recipebowl import RecipeBowl
from recipebowl.cli import main as rb_main
from recipebowl_export import bundle as exporter
from recipebowl_export.__main__ import main as rb_export
from recipebowl_trainer.__main__ import main as rb_train


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    assert rb_train(["--out", str(folder / "run"), "--epochs", "1"]) == 0
    assert rb_export([str(folder / "run"), "--out", str(folder / "bundle")]) == 0
    return folder


def test_a_model_of_the_starter_cookbook_answers(folder, capsys):
    assert rb_main(["suggest", "rice", "eggs", "--model", str(folder / "bundle"), "--json"]) == 0
    advice = json.loads(capsys.readouterr().out)
    assert len(advice["ingredients"]) == len(advice["recipes"]) == 10
    uses = [set(recipe["uses"]) for recipe in advice["recipes"]]
    assert all(uses)
    assert {"rice", "egg"} in uses[:3]  # a model of so few recipes orders near ties by chance


@pytest.mark.parametrize("source", ["run", "shipped"])
def test_a_bundle_serves_the_recipes_given_instead(folder, tmp_path, monkeypatch, capsys, source):
    monkeypatch.chdir(folder)
    mine = {"id": "mine:1", "title": "Egg rice", "ingredients": ["1 cup rice", "2 eggs", "1 leek"]}
    (tmp_path / "mine.jsonl").write_text(json.dumps(mine) + "\n")
    arguments = ["--out", str(tmp_path / "bundle"), "--recipes", str(tmp_path / "mine.jsonl")]
    assert rb_export([source, *arguments]) == 0
    (recipe,) = RecipeBowl(tmp_path / "bundle").recommend(["rice", "eggs"]).recipes
    assert (recipe.id, recipe.missing) == ("mine:1", ("leek",))
    next_step = shlex.split(capsys.readouterr().out.partition("Next: rb ")[2])
    assert rb_main([*next_step, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["unknown"] == []


def test_the_shipped_model_predicts_the_same_with_other_recipes(rb, tmp_path):
    (tmp_path / "mine.jsonl").write_text('{"ingredients": ["rice", "egg"]}\n')
    arguments = ["--out", str(tmp_path / "bundle"), "--recipes", str(tmp_path / "mine.jsonl")]
    assert rb_export(["shipped", *arguments]) == 0
    bowl = ["rice", "leek", rb.bundle.table.names[-1]]
    assert RecipeBowl(tmp_path / "bundle").predict(bowl) == pytest.approx(rb.predict(bowl))


def test_graphs_that_differ_from_torch_fail_and_leave_the_old_bundle(folder, monkeypatch, capsys):
    def write_then_drift(networks, tags, target):
        write(networks, tags, target)
        networks.ingredient_decoder.bias.data += torch.arange(len(networks.counts)) % 2

    write = exporter.write_graphs
    monkeypatch.setattr(exporter, "write_graphs", write_then_drift)
    before = RecipeBowl(folder / "bundle").bundle.manifest["id"]
    assert rb_export([str(folder / "run"), "--out", str(folder / "bundle")]) == 1
    assert "ONNX and torch disagree" in capsys.readouterr().err
    assert RecipeBowl(folder / "bundle").bundle.manifest["id"] == before
    assert {path.name for path in folder.iterdir()} == {"run", "bundle"}


def test_a_folder_that_is_not_a_bundle_or_a_run_is_refused(folder, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert rb_export([str(folder / "run"), "--out", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert rb_export([str(tmp_path), "--out", str(tmp_path / "bundle")]) == 1
    assert "not a training run" in capsys.readouterr().err
