"""The presets: which model each builds, on which recipes, and for how long it trains."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import nn

from recipebowl_trainer.adabound import AdaBound
from recipebowl_trainer.corpus import Corpus, Split
from recipebowl_trainer.loop import Schedule
from recipebowl_trainer.models import cook, paper
from recipebowl_trainer.models.base import BowlModel
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, Task, paper_task, random_task

_VALIDATION_RECIPES = 6000
_LARGE_CORPUS = 50_000


@dataclass(frozen=True)
class Preset:
    """An untrained model and all that its training needs."""

    model: BowlModel
    train: Corpus
    schedule: Schedule
    validation: list[Task]
    """The best epoch is the one with the highest mean MRR on these."""
    food_width: int
    recipe_width: int


def batch_size(recipes: int) -> int:
    """Small corpora take small batches, so that they still get enough steps."""
    return min(max(32, recipes // 40), 1024)


def adamw(model: nn.Module, rate: float, decay: float) -> torch.optim.Optimizer:
    """AdamW that decays matrices only."""
    groups = [
        {"params": [p for p in model.parameters() if p.dim() > 1], "weight_decay": decay},
        {"params": [p for p in model.parameters() if p.dim() <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, lr=rate, betas=(0.9, 0.98), fused=True)


def default_preset(
    split: Split, seed: int, epochs: int | None = None, shape: cook.Shape | None = None
) -> Preset:
    """The model for cooks, sized for the corpus unless a shape is given."""
    train = split.train
    shape = shape or (cook.EDGE if len(train) >= _LARGE_CORPUS else cook.NARROW)
    names = train.vocabulary
    model = cook.CookModel(
        torch.from_numpy(train.counts).float(), torch.tensor(names.parents), len(names.tags), shape
    )
    schedule = Schedule(
        epochs or 60,
        batch_size(len(train)),
        lambda model: adamw(model, 5e-3, 0.2),
        seed=seed,
        averaged=0.23,
    )
    held_out = split.validation.take(slice(_VALIDATION_RECIPES // 2))
    tasks = [paper_task(held_out, train, tags=False), random_task(held_out)]
    return Preset(model, train, schedule, tasks, shape.width, cook.RECIPE_WIDTH)


def paper_preset(split: Split, seed: int, epochs: int | None = None) -> Preset:
    """The published model and settings, on recipes of five or more foods."""
    train = split.train.at_least(PAPER_MIN_FOODS)
    model = paper.PaperModel(torch.from_numpy(split.train.counts), len(train.vocabulary.tags))
    schedule = Schedule(
        epochs or 60,
        512,
        lambda model: AdaBound(model.parameters(), 1e-3, 0.5),
        decay=False,
        patience=5,
        seed=seed,
    )
    held_out = split.validation.at_least(PAPER_MIN_FOODS).take(slice(2 * _VALIDATION_RECIPES))
    tasks = [paper_task(held_out, split.train, tags=True)]
    return Preset(model, train, schedule, tasks, paper.FOOD_WIDTH, paper.RECIPE_WIDTH)


PRESETS: dict[str, Callable[[Split, int, int | None], Preset]] = {
    "default": default_preset,
    "wide": partial(default_preset, shape=cook.WIDE),
    "paper": paper_preset,
}
