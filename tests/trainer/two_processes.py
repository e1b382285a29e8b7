"""Run by torchrun: trains each network alone, then with the other process, and compares them."""

import sys
from contextlib import nullcontext
from copy import deepcopy
from unittest.mock import patch

import torch

from recipebowl.formats import read_recipes
from recipebowl_trainer import cli, loop
from recipebowl_trainer.corpus import prepare
from recipebowl_trainer.models.base import Batch
from recipebowl_trainer.presets import default_preset, paper_preset
from recipebowl_trainer.trained import new_recipe_encoder

ROWS = 32

split = prepare(lambda: read_recipes([sys.argv[1]]), "en").split(0)
train = split.train
foods, tags, title, steps = (
    torch.from_numpy(ids[:ROWS]).long()
    for ids in (train.foods, train.tags, train.title, train.steps)
)
torch.manual_seed(0)
vectors = torch.nn.functional.normalize(torch.randn(ROWS, 600))
default = default_preset(split, 0).model
default.start_from(torch.randn(len(train.counts), 128) / 10)
NETWORKS = [
    (default, lambda r: [Batch(foods[r], tags[r], title[r], vectors[r, :64])]),
    (paper_preset(split, 0).model, lambda r: [Batch(foods[r], tags[r], title[r], vectors[r])]),
    (new_recipe_encoder(train, 64), lambda r: [foods[r], title[r], steps[r]]),
]


def trained(machine):
    """Each network's weights after two steps. Each process draws its own noise, so it is fixed."""
    schedule = loop.Schedule(
        1, ROWS // 2 // machine.processes, lambda m: torch.optim.SGD(m.parameters()), 0.05, False
    )
    with (
        patch("torch.rand", lambda *size, device: torch.empty(*size).fill_(0.5)),
        patch("torch.rand_like", torch.ones_like),
        patch("torch.randint", lambda low, high, size, device: torch.full(size, low)),
        patch("torch.Tensor.argsort", lambda x, dim=-1: torch.argsort(x, dim=dim, stable=True)),
    ):
        for network, inputs in NETWORKS:
            loop.fit(model := deepcopy(network), inputs, ROWS, schedule, machine, label="")
            yield model.state_dict()


alone = list(trained(loop.Machine(torch.device("cpu"))))
with loop.start_machine("cpu") as machine:
    torch.testing.assert_close(list(trained(machine)), alone, atol=1e-5, rtol=1e-3)
    with patch.object(cli, "start_machine", lambda *args, **options: nullcontext(machine)):
        cli.main([sys.argv[1], "--out", "run", "--epochs", "2"])
