"""What a GPU needs of training, checked without one."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from recipebowl.formats import read_recipes
from recipebowl_trainer import loop, training
from recipebowl_trainer.corpus import prepare
from recipebowl_trainer.models.base import Batch
from recipebowl_trainer.optimizers import Muon
from recipebowl_trainer.presets import PRESETS, default_preset
from recipebowl_trainer.run import Run
from recipebowl_trainer.teachers import teach_by_ease, teach_by_networks
from recipebowl_trainer.trained import new_recipe_encoder

# Meta tensors have shapes and no values, so whatever would wait for a GPU fails on them.
META = torch.device("meta")


@pytest.fixture(scope="module")
def split(planted):
    split = prepare(lambda: read_recipes([planted]), "en").split(0)
    return replace(split, train=split.train.take(slice(131)))


class EpochOver(Exception):
    pass


class Watcher(TorchDispatchMode):
    """Notes each step's operations and shapes, and refuses any that involve the host's tensors."""

    def __init__(self):
        super().__init__()
        self.steps = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        assert all(x.is_meta or not x.dim() for x in tensors), operation
        self.steps[-1].append((operation, [x.shape for x in tensors]))
        return operation(*args, **(kwargs or {}))


@pytest.mark.parametrize(
    "kind", ["encoder", "default", "long", "paper", "network teacher", "EASE teacher"]
)
def test_an_epoch_stays_on_the_device_with_fixed_shapes(split, kind, monkeypatch):
    def watched(*args):
        rows = list(batches(*args))[:3]
        with watcher:
            for batch in rows:
                watcher.steps.append([])
                yield batch
        raise EpochOver

    batches, watcher, machine = loop._batches, Watcher(), loop.Machine(META)
    monkeypatch.setattr(loop, "_batches", watched)
    # AdamW's fused step has a meta form, which its list of devices leaves out.
    adam = sys.modules["torch.optim.adam"]
    monkeypatch.setattr(adam, "_device_dtype_check_for_fused", lambda weight: None)
    monkeypatch.setattr(training, "batch_size", lambda recipes: 16)
    preset = PRESETS.get(kind, default_preset)(split, 0, None)
    preset = replace(preset, schedule=replace(preset.schedule, batch=16))
    if kind == "network teacher":
        teach_by_networks(preset.model, [default_preset(split, n).model for n in (1, 2)], META)
    if kind == "EASE teacher":
        teach_by_ease(preset.model, split.train, META)
    with pytest.raises(EpochOver):
        if kind == "encoder":
            training.pretrain_recipe_encoder(split.train, 64, 0, machine)
        training.train_model(preset, new_recipe_encoder(split.train, preset.recipe_width), machine)
    _, second, third = watcher.steps  # the first also sets the optimiser up
    assert second == third
    assert len(second) > 100


def test_the_default_model_compiles_to_one_graph(split):
    model = default_preset(split, 0).model.to(META)
    ids = torch.zeros(8, 12, dtype=torch.long, device=META)
    batch = Batch(ids, ids, ids, torch.zeros(8, 64, device=META))
    assert torch.compile(model, fullgraph=True, backend="eager")(batch).shape == ()


def test_two_processes_match_one_and_train_a_run(planted, tmp_path):
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launch += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    script = Path(__file__).with_name("two_processes.py")
    subprocess.run(
        [sys.executable, *launch, script, planted], cwd=tmp_path, check=True, timeout=300
    )
    measured = Run.finished(tmp_path / "run").metrics()
    assert measured["processes"] == 2
    assert measured["history"][-1]["loss"] < measured["history"][0]["loss"]


@pytest.mark.parametrize("shape", [(48, 32), (32, 48)])
def test_muon_takes_the_steps_of_torchs_own(shape):
    torch.manual_seed(0)
    start = torch.randn(shape)
    ours, theirs = (torch.nn.Parameter(start.clone()) for _ in range(2))
    optimizers = [
        Muon([ours], decay=0.1),
        torch.optim.Muon([theirs], weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
    ]
    for _ in range(9):
        ours.grad = theirs.grad = torch.randn(shape)
        for optimizer in optimizers:
            optimizer.step()
    assert (ours - theirs).norm() < 0.03 * (theirs - start).norm()
