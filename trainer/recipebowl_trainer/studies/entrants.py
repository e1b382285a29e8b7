"""The rows of Tables 2 and 3, and how each is trained on one split."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn

from recipebowl_trainer.baselines import Ease
from recipebowl_trainer.corpus import Split
from recipebowl_trainer.food_vectors import graph_vectors
from recipebowl_trainer.loop import Machine
from recipebowl_trainer.models.cook import CookModel
from recipebowl_trainer.models.paper import FOOD_WIDTH, HIDDEN, PaperModel
from recipebowl_trainer.presets import Preset, default_preset, paper_preset
from recipebowl_trainer.studies import ablations, encoders
from recipebowl_trainer.studies.classifiers import Classifiers
from recipebowl_trainer.studies.skip_gram import skip_gram_vectors
from recipebowl_trainer.tasks import Scorer, Task, model_scorer, paper_task
from recipebowl_trainer.teachers import SMALL_CORPUS, teach_by_ease
from recipebowl_trainer.training import pretrain_recipe_encoder, train_model

REFERENCE = "RecipeBowl"


@dataclass(frozen=True)
class Trial:
    """One split, on which every row is trained. Its folder keeps what the rows share."""

    split: Split
    seed: int
    epochs: int | None
    machine: Machine
    folder: Path

    @cached_property
    def validation(self) -> Task:
        """The task on which the rows choose their epoch or their penalty."""
        return paper_task(self.split.validation, self.split.train, tags=True)

    @cached_property
    def classifiers(self) -> Classifiers:
        """The baselines that are not set encoders."""
        return Classifiers(self.split.train, self.seed)

    def trained(self, preset: Preset, vectors: Tensor | None, checkpoint: Path) -> Scorer:
        """Train a preset's model from `vectors`, or from its random start."""
        if vectors is not None:
            preset.model.start_from(vectors)
        width = preset.recipe_width
        kept = self.folder / f"recipe-encoder-{width}.pt"
        encoder = pretrain_recipe_encoder(self.split.train, width, self.seed, self.machine, kept)
        train_model(preset, encoder, self.machine, checkpoint)
        return model_scorer(preset.model, len(self.split.train.vocabulary.tags))


Entrant = Callable[[Trial, Path], Scorer]
"""Trains one row, with a file for its checkpoint."""


def _from_graph(trial: Trial) -> Tensor:
    return graph_vectors(trial.split.train, FOOD_WIDTH)


def _from_word2vec(trial: Trial) -> Tensor:
    return skip_gram_vectors(trial.split.train, FOOD_WIDTH, trial.seed, trial.machine)


def _paper(
    trial: Trial,
    checkpoint: Path,
    kind: type[PaperModel] = PaperModel,
    encoder: Callable[[int], nn.Module] | None = None,
    start: Callable[[Trial], Tensor] | None = _from_graph,
) -> Scorer:
    train = trial.split.train
    model = kind(torch.from_numpy(train.counts), len(train.vocabulary.tags))
    if encoder:
        model.encoder = encoder(HIDDEN)
    preset = replace(paper_preset(trial.split, trial.seed, trial.epochs), model=model)
    return trial.trained(preset, start(trial) if start else None, checkpoint)


def _ours(trial: Trial, checkpoint: Path) -> Scorer:
    preset = default_preset(trial.split, trial.seed, trial.epochs)
    if len(preset.train) < SMALL_CORPUS:
        teach_by_ease(cast(CookModel, preset.model), preset.train, trial.machine.device)
    return trial.trained(preset, graph_vectors(preset.train, preset.food_width), checkpoint)


def _ease(trial: Trial, _: Path) -> Scorer:
    return Ease(trial.split.train, tags=True).tuned({"": trial.validation})[""]


TABLE_2: dict[str, Entrant] = {
    "Popularity": lambda trial, _: trial.classifiers.popularity(),
    "Random forest": lambda trial, _: trial.classifiers.random_forest(),
    "Logistic regression": lambda trial, _: trial.classifiers.logistic_regression(),
    "MLP": lambda trial, _: trial.classifiers.mlp(trial.validation),
    "Sum": partial(_paper, encoder=encoders.Sum),
    "Bi-LSTM": partial(_paper, encoder=encoders.BiLSTM),
    "Deep Sets": partial(_paper, encoder=encoders.DeepSets),
    "Reciptor": partial(_paper, encoder=encoders.Reciptor),
    REFERENCE: _paper,
    "EASE": _ease,
    "Ours": _ours,
}
TABLE_3: dict[str, Entrant] = {
    REFERENCE: _paper,
    "No tags": partial(_paper, kind=ablations.WithoutTags),
    "No recipe head": partial(_paper, kind=ablations.WithoutRecipeHead),
    "word2vec start": partial(_paper, start=_from_word2vec),
    "Random start": partial(_paper, start=None),
    "No decoder": partial(_paper, kind=ablations.WithoutDecoder),
    "Dot product": partial(_paper, kind=ablations.WithDotProduct),
    "No in-batch negatives": partial(_paper, kind=ablations.WithoutNegatives),
}
