"""Looks inside a trained model while it does the paper's task on its test recipes."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from recipebowl.bundle.features import PAD
from recipebowl.bundle.model import Floats
from recipebowl.foods.table import FoodTable
from recipebowl_trainer.corpus import Rows
from recipebowl_trainer.models.base import by_size, multi_hot
from recipebowl_trainer.run import Run
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, paper_task, random_task
from recipebowl_trainer.trained import load_trained

_BATCH = 1024


class Probe:
    """Row i of `bowls` lacks the food `hidden[i]`."""

    def __init__(self, run: Run) -> None:
        self._model, self._train = load_trained(run)[0].requires_grad_(False), run.split.train
        task = paper_task(run.split.test.at_least(PAPER_MIN_FOODS), self._train, tags=True)
        self.bowls, self._tags, self.hidden = task.bowls, task.tags, task.hidden
        self.names = run.corpus.vocabulary.foods
        table = FoodTable.builtin(run.settings.language).with_learned(self.names)
        rows = (table.ids.get(name) for name in self.names)
        self.aisles = np.array(["other" if at is None else table.rows[at].aisle for at in rows])

    def _count(self, foods: NDArray[np.integer]) -> Rows:
        return np.bincount(foods[foods != PAD], minlength=len(self.names))

    def target_counts(self) -> dict[str, Rows]:
        """How often each food is a training recipe's target, under two ways to choose it."""
        train = self._train.at_least(PAPER_MIN_FOODS)
        return {
            "At random": self._count(random_task(train).hidden),
            "By Tf-Idf": self._count(paper_task(train, self._train, tags=False).hidden),
        }

    def varied_targets(self, count: int) -> list[int]:
        """Frequent hidden foods: each aisle's first, then each aisle's second, and so on."""
        counts = self._count(self.hidden)
        frequent = [
            f for f in np.argsort(-counts, kind="stable")[: 8 * count].tolist() if counts[f]
        ]
        aisles = self.aisles[frequent].tolist()
        turns = [aisles[:at].count(aisle) for at, aisle in enumerate(aisles)]
        return [frequent[at] for at in np.argsort(turns, kind="stable")[:count]]

    def frequent_foods(self, preferred: Sequence[str], count: int) -> list[int]:
        """Foods that several bowls hold: the preferred ones, and then the commonest."""
        counts = self._count(self.bowls)
        wanted = [self.names.index(name) for name in preferred if name in self.names]
        foods = dict.fromkeys([*wanted, *np.argsort(-counts, kind="stable").tolist()])
        return [food for food in foods if counts[food] > 2][:count]

    def telling_foods(self, rows: Rows, among: Rows) -> list[str]:
        """The three foods that most set some bowls apart from a larger group."""
        own, usual = (self._count(self.bowls[part]) / len(part) for part in (rows, among))
        return [self.names[food] for food in np.argsort(usual - own, kind="stable")[:3]]

    def set_vectors(self, rows: Rows) -> Floats:
        """What the set encoder makes of some bowls, before the tags join in."""
        bowls = torch.from_numpy(self.bowls[rows])
        return by_size(self._model.pool, self._model.food_table(), bowls).numpy()

    def predicted(self, rows: Rows) -> Floats:
        """The ingredient decoder's vectors for some bowls, at unit length."""
        found = []
        for part in np.array_split(rows, -(-len(rows) // _BATCH)):
            tags = multi_hot(torch.from_numpy(self._tags[part]), len(self._train.vocabulary.tags))
            context = self._model.encode(torch.from_numpy(self.bowls[part]), tags)
            found.append(F.normalize(self._model.food_query(context), dim=1))
        return torch.cat(found).numpy()

    def targets(self, foods: list[int]) -> Floats:
        """Some foods' vectors in the same space."""
        return F.normalize(self._model.food_targets()[0][foods], dim=1).numpy()

    def attention(self, row: int) -> tuple[list[int], Floats]:
        """A bowl's foods, and the share of the encoder's first attention that each gets."""
        foods = self.bowls[row][self.bowls[row] != PAD].tolist()
        vectors = self._model.food_table()[None, foods]
        return foods, self._model.attention(vectors, torch.ones(1, len(foods)))[0].numpy()
