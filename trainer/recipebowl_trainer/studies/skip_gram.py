"""word2vec's skip-gram with negative sampling, with each recipe's foods as a sentence."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.features import PAD
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.loop import Machine, Schedule, fit
from recipebowl_trainer.optimizers import adamw
from recipebowl_trainer.presets import batch_size

_NEGATIVES = 5
_NOISE_SAMPLE = 256  # drawn once a batch, and weighted to count as _NEGATIVES for each pair
_EPOCHS = 10


class _SkipGram(nn.Module):
    noise: Tensor

    def __init__(self, counts: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("noise", counts**0.75)
        self.words = nn.Parameter(torch.randn(len(counts), width) / width)
        self.contexts = nn.Parameter(torch.zeros(len(counts), width))

    def forward(self, foods: Tensor) -> Tensor:
        """Pair one random food of each recipe [B, N] with all of its others."""
        at = torch.multinomial((foods != PAD).float(), 1)
        others = (foods != PAD).scatter(1, at, False)
        words = F.embedding(foods.gather(1, at)[:, 0], self.words)
        scores = words @ self.contexts.T
        real = F.logsigmoid(scores.gather(1, foods.clamp(min=0))) * others
        drawn = torch.multinomial(self.noise, _NOISE_SAMPLE, replacement=True)
        noise = F.logsigmoid(-scores[:, drawn]).mean(1) * _NEGATIVES * others.sum(1)
        return -(real.sum() + noise.sum()) / others.sum()


def skip_gram_vectors(train: Corpus, width: int, seed: int, machine: Machine) -> Tensor:
    """A unit vector for each food that `train` uses, and zeros for the others."""
    counts, foods = torch.from_numpy(train.counts), torch.from_numpy(train.foods)
    model = _SkipGram(counts.float(), width)
    schedule = Schedule(
        _EPOCHS, batch_size(len(train)), lambda model: adamw(model, 0.0), 1e-2, seed=seed
    )
    foods = foods.long().to(machine.device)
    fit(model, lambda rows: [foods[rows]], len(foods), schedule, machine, label="word2vec")
    return F.normalize(model.words.detach().cpu(), dim=1) * (counts > 0)[:, None]
