import errno
import json
import shutil
from pathlib import Path

import pytest
import torch

from recipebowl import BundleError
from recipebowl_trainer import loop
from recipebowl_trainer.__main__ import main as rb_train
from recipebowl_trainer.adabound import AdaBound
from recipebowl_trainer.run import Run, load_state
from recipebowl_trainer.trained import load_trained


def train(data, folder, *more):
    return rb_train([str(data), "--out", str(folder), "--epochs", "3", "--from=scratch", *more])


@pytest.fixture(scope="module")
def whole(planted, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole") / "run"
    assert train(planted, folder) == 0
    return Run.finished(folder)


@pytest.mark.parametrize("preset", ["default", "long"])
def test_an_interrupted_run_resumes_to_the_same_weights(planted, tmp_path, monkeypatch, preset):
    def save_then_stop(path, state):
        save(path, state)
        if path.name == "checkpoint.pt":
            raise KeyboardInterrupt

    save, options = loop.save_state, ["--preset", preset, "--epochs", "2"]
    with monkeypatch.context() as patch:
        patch.setattr(loop, "save_state", save_then_stop)
        assert train(planted, tmp_path / "run", *options) == 130
    for name in ("run", "whole"):
        assert train(planted, tmp_path / name, *options) == 0
    expected, resumed = (load_state(tmp_path / name / "model.pt") for name in ("whole", "run"))
    torch.testing.assert_close(resumed, expected, atol=1e-4, rtol=1e-3)


class Climber(torch.nn.Module):
    """Plain gradient descent raises its one weight by 1 at each step."""

    def __init__(self):
        super().__init__()
        self.height = torch.nn.Parameter(torch.zeros(()))

    def forward(self):
        return -self.height


@pytest.mark.parametrize(("goal", "kept"), [(8.6, 8.5), (4.2, 4)])
@pytest.mark.parametrize("stop", [None, 3, 8])
def test_the_last_epochs_are_averaged_unless_an_earlier_one_is_better(tmp_path, goal, kept, stop):
    def climb(stop):
        def validate():
            if model.height == stop:
                raise KeyboardInterrupt
            return -abs(model.height.item() - goal)

        model, machine = Climber(), loop.Machine(torch.device("cpu"))
        schedule = loop.Schedule(
            10, 1, lambda m: torch.optim.SGD(m.parameters(), 1), decay=False, averaged=0.4
        )
        options = {"label": "", "validate": validate, "checkpoint": tmp_path / "checkpoint.pt"}
        loop.fit(model, lambda rows: [], 1, schedule, machine, **options)
        return model.height.item()

    if stop:
        with pytest.raises(KeyboardInterrupt):
            climb(stop)
    assert climb(None) == pytest.approx(kept)


def test_a_run_is_not_replaced_by_one_with_other_settings(planted, whole, capsys):
    before = whole.model_file.read_bytes()
    assert train(planted, whole.folder, "--seed", "7") == 1
    assert "other settings (seed)" in capsys.readouterr().err
    assert whole.model_file.read_bytes() == before


def test_a_finished_run_is_extended_and_never_made_worse(planted, whole, tmp_path):
    folder = shutil.copytree(whole.folder, tmp_path / "run")
    # As the first releases wrote it: they started from scratch, and had one seed.
    old = ("data", "fingerprint", "preset", "language", "seed", "epochs")
    (folder / "run.json").write_text(json.dumps({k: getattr(whole.settings, k) for k in old}))
    assert rb_train([str(planted), "--out", str(folder), "--epochs", "2"]) == 1
    assert rb_train([str(planted), "--out", str(folder), "--epochs", "4"]) == 0
    *earlier, last = Run.finished(folder).metrics()["history"]
    assert earlier == whole.metrics()["history"]
    assert last["loss"] < earlier[0]["loss"]
    better = last["score"] >= max(epoch["score"] for epoch in earlier)
    same = torch.equal(*(load_state(f / "model.pt")["bias"] for f in (folder, whole.folder)))
    assert same != better


def test_added_epochs_that_were_interrupted_can_be_given_up(planted, whole, tmp_path):
    folder = shutil.copytree(whole.folder, tmp_path / "run")
    assert rb_train(["prepare", str(planted), "--out", str(folder), "--epochs", "600"]) == 0
    with pytest.raises(BundleError, match="--epochs 3"):
        Run.finished(folder)
    assert train(planted, folder) == 0
    assert Run.finished(folder).metrics() == whole.metrics()


def test_a_restart_keeps_the_old_run_until_the_new_data_is_usable(planted, whole, tmp_path):
    folder = shutil.copytree(whole.folder, tmp_path / "run")
    (tmp_path / "one.jsonl").write_text('{"ingredients": ["rice", "egg"]}\n')
    assert train(tmp_path / "one.jsonl", folder, "--restart") == 1
    assert Run.finished(folder).model_file.read_bytes() == whole.model_file.read_bytes()
    assert train(planted, folder, "--restart", "--epochs=1") == 0
    assert len(Run.finished(folder).metrics()["history"]) == 1


def test_a_full_disk_is_named_and_the_run_can_resume(planted, tmp_path, monkeypatch, capsys):
    def fill_up(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        assert train(planted, tmp_path / "run", "--epochs", "1") == 1
    assert "The disk is full" in capsys.readouterr().err
    assert not list((tmp_path / "run").glob("*.partial"))
    assert rb_train(["resume", str(tmp_path / "run")]) == 0


def test_recipes_in_another_language_are_refused(tmp_path, capsys):
    lines = ["1 Prise Salz", "200 g Mehl", "3 Eier", "100 g Butter", "2 EL Zucker", "1 Zwiebel"]
    (tmp_path / "de.jsonl").write_text(f"{json.dumps({'ingredients': lines})}\n" * 20)
    assert rb_train([str(tmp_path / "de.jsonl"), "--out", str(tmp_path / "run")]) == 1
    assert "language that is not understood" in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_a_folder_of_other_files_is_left_alone(planted, tmp_path, capsys):
    (tmp_path / "model.pt").write_text("mine")
    assert train(planted, tmp_path, "--restart") == 1
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "model.pt").read_text() == "mine"


def test_bad_data_names_the_cause_and_does_not_block_the_next_try(tmp_path, capsys):
    assert train(tmp_path / "absent.jsonl", tmp_path / "run") == 1
    assert "does not exist" in capsys.readouterr().err
    (tmp_path / "one.jsonl").write_text('{"ingredients": ["rice", "egg"]}\n')
    assert train(tmp_path / "one.jsonl", tmp_path / "run") == 1
    assert "at least 10" in capsys.readouterr().err
    assert not any((tmp_path / "run").iterdir())


def test_a_small_corpus_is_learned_about_as_well_as_by_ease(planted, tmp_path, capsys):
    assert train(planted, tmp_path, "--epochs", "8") == 0
    capsys.readouterr()
    assert rb_train(["evaluate", str(tmp_path), "--json"]) == 0
    tasks = json.loads(capsys.readouterr().out)["tasks"]
    for name in ("any food hidden", "1 given", "2 given", "3 given"):
        assert tasks[name]["EASE"]["lead"] > -0.05


def test_adabound_finds_a_minimum():
    x = torch.tensor([3.0, -2.0], requires_grad=True)
    optimizer = AdaBound([x], lr=1e-2, final_lr=0.1)
    for _ in range(600):
        optimizer.zero_grad()
        ((x - 1) ** 2).sum().backward()
        optimizer.step()
    assert x.tolist() == pytest.approx([1, 1], abs=0.01)


def test_a_student_takes_after_its_teacher(planted, tmp_path):
    def weights(name):
        return load_trained(Run.finished(tmp_path / name))[0]

    def distance(name):
        foods = torch.from_numpy(Run.open(tmp_path / name).split.test.foods[:, :2]).long()
        own, wanted = (
            model.logits(model.encode(foods, torch.zeros(len(foods), len(model.tags)))).softmax(1)
            for model in (weights(name), weights("teacher"))
        )
        return (own - wanted).abs().sum(1).mean().item()

    assert train(planted, tmp_path / "teacher", "--epochs", "1") == 0
    # A teacher with an opinion that the recipes do not share.
    state = load_state(tmp_path / "teacher" / "model.pt")
    state["bias"][Run.open(tmp_path / "teacher").corpus.vocabulary.foods.index("miso")] += 10
    torch.save(state, tmp_path / "teacher" / "model.pt")
    assert train(planted, tmp_path / "student", "--teacher", str(tmp_path / "teacher")) == 0
    assert train(planted, tmp_path / "alone") == 0
    assert distance("student") < 0.75 * distance("alone")


def test_a_distilled_run_starts_as_its_first_teacher_and_hears_all(
    planted, whole, tmp_path, capsys
):
    first, opinionated = tmp_path / "long", shutil.copytree(whole.folder, tmp_path / "other")
    assert train(planted, first, "--preset", "long", "--epochs", "1") == 0
    state, miso = load_state(opinionated / "model.pt"), whole.corpus.vocabulary.foods.index("miso")
    state["bias"][miso] += 20
    torch.save(state, opinionated / "model.pt")
    options = ["--preset=distilled", "--epochs=1", f"--teacher={first}", f"--teacher={opinionated}"]
    assert train(planted, tmp_path / "run", *options) == 0
    before, after = (load_state(each / "model.pt") for each in (first, tmp_path / "run"))
    assert torch.cosine_similarity(before["ask.weight"], after["ask.weight"]).min() > 0.9
    assert (after["bias"] - before["bias"]).argmax() == miso

    assert train(planted, tmp_path / "alone", "--preset=distilled") == 1
    assert "first --teacher" in capsys.readouterr().err


def test_a_run_that_names_its_teacher_as_the_first_release_did_opens(whole, tmp_path):
    folder = shutil.copytree(whole.folder, tmp_path / "run")
    stored = json.loads((folder / "run.json").read_text())
    del stored["teachers"]
    (folder / "run.json").write_text(json.dumps(stored | {"teacher": str(whole.folder)}))
    assert [each.folder for each in Run.finished(folder).teachers()] == [whole.folder]


def test_a_teacher_that_may_know_the_test_split_is_refused(planted, whole, tmp_path, capsys):
    assert train(planted, tmp_path / "run", "--teacher", str(whole.folder), "--split-seed=3") == 1
    assert "different recipes" in capsys.readouterr().err
    assert train(planted, tmp_path / "run", "--teacher", str(whole.folder)) == 0
