"""Who teaches the default model beside its recipes: other networks, or EASE."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from recipebowl_trainer.baselines import Ease
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.models.base import BowlModel, multi_hot
from recipebowl_trainer.models.cook import CookModel

SMALL_CORPUS = 5000
"""From fewer recipes than this, a network on its own learns less than a linear model does."""
_EASE_SHARE = 0.85
_PENALTIES = (30.0, 2000.0)  # the first suits a full bowl, and the second a bowl of one food
_HALFWAY = 4  # the size of bowl at which the two count alike
_POPULARITY = 0.02  # so that no food that the recipes use is ruled out


def teach_by_networks(model: CookModel, others: Sequence[BowlModel], device: torch.device) -> None:
    """Let `model` learn from the mean logits of `others`."""
    for other in others:
        other.to(device).eval().requires_grad_(False)

    def teacher(bowls: Tensor, tags: Tensor) -> Tensor:
        first, *rest = (other.logits(other.encode(bowls, tags)).float() for other in others)
        return sum(rest, first) / len(others)

    model.teacher = teacher


def teach_by_ease(model: CookModel, train: Corpus, device: torch.device) -> None:
    """Let `model` learn mostly from EASE, which has an answer for every bowl that it is shown."""
    foods = len(train.counts)
    popular = F.normalize(torch.from_numpy(train.counts).float(), 1, 0).to(device)
    used = torch.from_numpy(train.counts.nonzero()[0]).to(device)
    # EASE with tags does worse when they are withheld, so each kind of bowl has its own.
    plain, tagged = (
        (
            torch.from_numpy(ease.used).to(device),
            [torch.from_numpy(ease.weights(penalty)).to(device) for penalty in _PENALTIES],
        )
        for ease in (Ease(train, tags=False), Ease(train, tags=True))
    )

    def teacher(bowls: Tensor, tags: Tensor) -> Tensor:
        given = multi_hot(bowls, foods)
        inputs, size = torch.cat([given, tags], 1), given.sum(1, keepdim=True)
        absent, fullness = 1 - given[:, used], size / (size + _HALFWAY)

        def chances(columns: Tensor, weights: list[Tensor]) -> Tensor:
            scores = ((inputs[:, columns] @ each).float().relu() * absent for each in weights)
            full, bare = (F.normalize(each, 1, 1) for each in scores)
            return bare.lerp(full, fullness)

        found = torch.where(tags.any(1, keepdim=True), chances(*tagged), chances(*plain))
        return (_POPULARITY * popular + 1e-9).repeat(len(bowls), 1).index_add(1, used, found).log()

    model.teacher = teacher
    model.trust.fill_(_EASE_SHARE)
    model.weights.fill_(1)  # extra practice on rare foods only teaches a few recipes by heart
