"""The presets: which model each builds, on which recipes, and for how long it trains."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import torch
from torch import nn

from recipebowl_trainer.adabound import AdaBound
from recipebowl_trainer.corpus import Corpus, Split
from recipebowl_trainer.loop import Schedule
from recipebowl_trainer.models import cook, paper
from recipebowl_trainer.models.base import BowlModel
from recipebowl_trainer.optimizers import MuonAndAdamW, adamw
from recipebowl_trainer.origin import Origin
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, Task, paper_task, random_task

LONG, DISTILLED = "long", "distilled"
_VALIDATION_RECIPES = 6000
_LARGE_CORPUS = 50_000
_BIAS_PACE = 10  # how common each food is differs most between collections
_FINE_TUNING_VIEWS = 2_000_000  # of recipes in all, so that a large corpus takes fewer epochs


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


def batch_size(recipes: int, most: int = 1024) -> int:
    """Small corpora take small batches, so that they still get enough steps."""
    return min(max(32, recipes // 40), most)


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
        lambda model: adamw(model, 0.2),
        rate=5e-3,
        seed=seed,
        averaged=0.23,
    )
    return Preset(model, train, schedule, _cook_tasks(split), shape.width, cook.RECIPE_WIDTH)


def long_preset(
    split: Split, seed: int, epochs: int | None = None, shape: cook.Shape = cook.LONG
) -> Preset:
    """The default design for a large corpus and a long run, under Muon."""
    preset = default_preset(split, seed, epochs, shape)
    batch, optimizer = batch_size(len(split.train), 2048), partial(MuonAndAdamW, decay=0.25)
    return replace(preset, schedule=replace(preset.schedule, batch=batch, optimizer=optimizer))


def distilled_preset(split: Split, seed: int, epochs: int | None = None) -> Preset:
    """A finished long run goes on, and learns mostly from the mean of several runs.

    Their predictions are far less noisy than the recipes, so it needs little dropout or decay.
    """
    preset = long_preset(split, seed, epochs or 24, replace(cook.LONG, dropout=0.02))
    cast(cook.CookModel, preset.model).trust.fill_(0.7)
    optimizer = partial(MuonAndAdamW, decay=0.05)
    return replace(preset, schedule=replace(preset.schedule, rate=2e-3, optimizer=optimizer))


def _cook_tasks(split: Split) -> list[Task]:
    held_out = split.validation.take(slice(_VALIDATION_RECIPES // 2))
    return [paper_task(held_out, split.train, tags=False), random_task(held_out)]


def fine_tuning_preset(split: Split, seed: int, epochs: int | None, origin: Origin) -> Preset:
    """The default design, with the weights of a model whose ids are already the split's."""
    train, shape = split.train, cook.shape_of(origin.model, dropout=0.1)
    counts = origin.counts + torch.from_numpy(train.counts)
    names = train.vocabulary
    model = cook.CookModel(counts.float(), torch.tensor(names.parents), len(names.tags), shape)
    model.load_whole_weights(origin.model)
    model.title_weight = 0  # a bundle lacks that decoder, and a new one would disturb the rest
    model.title_decoder.requires_grad_(False)
    # The recipes say nothing about a food that they lack, so there the origin is trusted in full.
    model.trust = torch.where(torch.from_numpy(train.counts == 0), 1.0, 0.3)
    epochs = epochs or min(max(4, _FINE_TUNING_VIEWS // len(train)), 40)
    schedule = Schedule(epochs, batch_size(len(train)), _fine_tuner, 1e-4, seed=seed, averaged=0.5)
    return Preset(model, train, schedule, _cook_tasks(split), shape.width, cook.RECIPE_WIDTH)


def _fine_tuner(model: nn.Module) -> torch.optim.Optimizer:
    """No decay, which would wear away the foods that the recipes lack."""
    weights = dict(model.named_parameters())
    bias = {"params": [weights.pop("bias")], "pace": _BIAS_PACE}
    groups: list[dict[str, Any]] = [bias, {"params": list(weights.values())}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)


def paper_preset(split: Split, seed: int, epochs: int | None = None) -> Preset:
    """The published model and settings, on recipes of five or more foods."""
    train = split.train.at_least(PAPER_MIN_FOODS)
    model = paper.PaperModel(torch.from_numpy(split.train.counts), len(train.vocabulary.tags))
    schedule = Schedule(
        epochs or 60,
        512,
        lambda model: AdaBound(model.parameters(), 1e-3, 0.5),
        rate=1e-3,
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
    LONG: long_preset,
    "long-wide": partial(long_preset, shape=cook.LONG_WIDE),
    DISTILLED: distilled_preset,
    "paper": paper_preset,
}
