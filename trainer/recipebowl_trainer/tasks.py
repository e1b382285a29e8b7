"""The completion tasks on which every model is measured, and their metrics."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from recipebowl.bundle.features import PAD
from recipebowl_trainer.corpus import Corpus
from recipebowl_trainer.models.base import BowlModel, multi_hot
from recipebowl_trainer.models.paper import hide_rarest, rarity

PAPER_MIN_FOODS = 5
ANY_FOOD = "any food hidden"
_ENOUGH_BOWLS, _MOST_DRAWS = 3000, 8

Ints = NDArray[np.int64]
Scorer = Callable[[Ints, Ints], NDArray[np.float32]]
"""Padded bowls [B, N] and padded tags [B, M] to a score for every food [B, V]."""
DeviceScorer = Callable[[Ints, Ints], Tensor]
"""The same, with the scores left where they were computed."""


@dataclass(frozen=True)
class Task:
    """Bowls, each with one hidden food to be ranked among those that are not in the bowl."""

    bowls: Ints
    tags: Ints
    hidden: Ints
    places: Ints | None = None
    """With each food's rarity, only foods rarer than all of the bowl's compete."""
    left_out: tuple[int, ...] = ()
    draws: int = 1
    """How many times over the bowls go through the same recipes."""


def paper_task(recipes: Corpus, train: Corpus, *, tags: bool, rarer_only: bool = True) -> Task:
    """Hide each recipe's rarest food, which is its Tf-Idf target."""
    places = rarity(torch.from_numpy(train.counts))
    bowls, hidden = hide_rarest(torch.from_numpy(recipes.foods).long(), places)
    given = recipes.tags.astype(np.int64) if tags else np.full((len(recipes), 1), PAD)
    return Task(bowls.numpy(), given, hidden.numpy(), places.numpy() if rarer_only else None)


def random_task(recipes: Corpus, given: int | None = None) -> Task:
    """Hide a random food and give all others, or give just `given` and ignore staples.

    A few recipes are each drawn from several times, which steadies the figures.
    """
    staples = () if given is None else tuple(recipes.vocabulary.staples)
    foods = np.where(np.isin(recipes.foods, staples), PAD, recipes.foods).astype(np.int64)
    draws = min(max(1, _ENOUGH_BOWLS // max(1, len(foods))), _MOST_DRAWS)
    foods = np.tile(foods, (draws, 1))
    keys = np.random.default_rng(0).random(foods.shape) + (foods == PAD)
    foods = np.take_along_axis(foods, keys.argsort(axis=1), axis=1)
    foods = foods[foods[:, given or 1] != PAD]
    bowls = foods[:, 1 : None if given is None else given + 1]
    return Task(bowls, np.full((len(foods), 1), PAD), foods[:, 0], left_out=staples, draws=draws)


def cook_tasks(recipes: Corpus) -> dict[str, Task]:
    """The tasks that are like a cook's questions. Empty ones are omitted."""
    tasks = {ANY_FOOD: random_task(recipes)}
    tasks |= {f"{given} given": random_task(recipes, given) for given in (1, 2, 3)}
    return {name: task for name, task in tasks.items() if len(task.hidden)}


def standard_tasks(recipes: Corpus, train: Corpus) -> dict[str, Task]:
    """Every task, on the recipes that are large enough for the paper's."""
    recipes = recipes.at_least(PAPER_MIN_FOODS)
    return {
        "paper, tags": paper_task(recipes, train, tags=True),
        "paper, no tags": paper_task(recipes, train, tags=False),
        "paper, tags, all foods compete": paper_task(recipes, train, tags=True, rarer_only=False),
        "paper, no tags, all foods compete": paper_task(
            recipes, train, tags=False, rarer_only=False
        ),
        **cook_tasks(recipes),
    }


def ranks(scorer: Scorer | DeviceScorer, task: Task) -> NDArray[np.float64]:
    """The rank of each hidden food, from 1. Foods that tie share the mean of their ranks."""
    found = []
    for start in range(0, len(task.hidden), 1024):
        part = slice(start, start + 1024)
        given = scorer(task.bowls[part], task.tags[part])
        scores = given if isinstance(given, Tensor) else torch.tensor(given)
        place = partial(torch.as_tensor, device=scores.device)
        bowls = place(task.bowls[part]).long()
        competes = bowls.new_ones(len(bowls), scores.shape[1] + 1, dtype=torch.bool)
        competes = competes.scatter_(1, bowls + 1, False)[:, 1:]  # PAD lands in the spare column
        if task.places is not None:
            places = place(task.places)
            competes &= places > places[bowls].masked_fill(bowls == PAD, -1).amax(1, keepdim=True)
        competes[:, list(task.left_out)] = False
        own = scores.gather(1, place(task.hidden[part]).long()[:, None])
        # "Not below" rather than "above", so that a NaN score ranks last and not first.
        ahead, tied = (
            (competes & rivals).sum(1, dtype=torch.int16).cpu().numpy()
            for rivals in (~(scores < own), scores == own)
        )
        found.append(ahead - np.maximum(tied - 1, 0) / 2)
    return np.concatenate(found)


def metrics(found: NDArray[np.float64]) -> dict[str, float]:
    """MRR and Recall@1, 5 and 10 of some ranks."""
    recalls = {f"Recall@{k}": float(np.mean(found <= k)) for k in (1, 5, 10)}
    return {"MRR": float(np.mean(1 / found)), **recalls}


def mrr(scorer: Scorer | DeviceScorer, task: Task) -> float:
    """The mean reciprocal rank of a task's hidden foods."""
    return metrics(ranks(scorer, task))["MRR"]


def model_scorer(model: BowlModel, tag_count: int) -> Scorer:
    """Score with a torch model, into an array."""
    score = device_scorer(model, tag_count)
    return lambda bowls, tags: score(bowls, tags).cpu().numpy()


def device_scorer(model: BowlModel, tag_count: int) -> DeviceScorer:
    """Score with a torch model, on whichever device it is.

    As in a bundle, a food whose vector is all zeros is left out of the bowl.
    """

    @torch.no_grad()
    def score(bowls: Ints, tags: Ints) -> Tensor:
        device = next(model.eval().parameters()).device
        hot = multi_hot(torch.from_numpy(tags).to(device), tag_count)
        foods = torch.from_numpy(bowls).to(device)
        foods = foods.masked_fill(~model.food_table().any(1)[foods], PAD)
        foods = foods.gather(1, (foods == PAD).int().argsort(dim=1, stable=True))
        return model.logits(model.encode(foods, hot))

    return score
