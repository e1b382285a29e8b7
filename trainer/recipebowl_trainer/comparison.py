"""Sets a run beside the shipped model, EASE and popularity, with error bars and a verdict."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import PAD
from recipebowl_artifacts import BUNDLE
from recipebowl_trainer.baselines import Ease, popularity
from recipebowl_trainer.corpus import Corpus, Vocabulary, places
from recipebowl_trainer.run import SHIPPED, Run
from recipebowl_trainer.tasks import (
    ANY_FOOD,
    Ints,
    Scorer,
    Task,
    metrics,
    model_scorer,
    ranks,
    standard_tasks,
)
from recipebowl_trainer.trained import load_trained

OWN = "torch"
_TUNING_RECIPES = 6000
_FEWEST_TO_JUDGE = 20

Figures = dict[str, dict[str, dict[str, float]]]
"""By task and model: the metrics, the MRR's `error`, and the `lead` of the run's own MRR over it,
with its `lead_error`. An error is half of a 95% interval."""


def bundle_scorer(bundle: Bundle, vocabulary: Vocabulary) -> Scorer:
    """Score with a bundle's ONNX graphs, whose ids may differ from the run's."""
    foods = places(vocabulary.foods, bundle.table.names)
    known_tags = places(vocabulary.tags, bundle.tags.names)

    def score(bowls: Ints, tags: Ints) -> NDArray[np.float32]:
        given = [row[row != PAD].tolist() for row in known_tags[tags]]
        bowls = bowls[:, : max(1, (bowls != PAD).sum(axis=1).max())]
        logits = bundle.model.logits(bundle.model.context(foods[bowls], given))
        return np.where(foods[:-1] == PAD, np.float32(-np.inf), logits[:, foods[:-1]])

    return score


def run_scorer(run: Run) -> Scorer:
    """Score with a finished run's model."""
    return model_scorer(load_trained(run)[0], len(run.corpus.vocabulary.tags))


def shipped_scorer(vocabulary: Vocabulary) -> dict[str, Scorer]:
    """The shipped model under its name, or nothing for a corpus in another language."""
    bundle = Bundle.open(BUNDLE)
    same = bundle.table.language.code == vocabulary.language
    return {SHIPPED: bundle_scorer(bundle, vocabulary)} if same else {}


def _tuned_ease(train: Corpus, tasks: Mapping[str, Task]) -> dict[str, Scorer]:
    """EASE learns from tags only for tasks that give them: it does worse if they are withheld."""
    ease: dict[str, Scorer] = {}
    for tagged in (False, True):
        if chosen := {name: task for name, task in tasks.items() if (", tags" in name) == tagged}:
            ease |= Ease(train, tags=tagged).tuned(chosen)
    return ease


def compare(
    models: Mapping[str, Scorer], tasks: Mapping[str, Task], train: Corpus, tuning: Corpus
) -> Figures:
    """Measure the baselines and some models, of which one is called OWN."""
    practice = standard_tasks(tuning.take(slice(_TUNING_RECIPES)), train)
    ease = _tuned_ease(train, {name: practice[name] for name in tasks if name in practice})
    figures: Figures = {}
    for name, task in ((name, task) for name, task in tasks.items() if name in ease):
        scorers = {"popularity": popularity(train), "EASE": ease[name], **models}
        found = {label: ranks(scorer, task) for label, scorer in scorers.items()}
        # Draws from one recipe are not independent, so the errors are over recipes.
        by_recipe = {label: (1 / r).reshape(task.draws, -1).mean(0) for label, r in found.items()}
        figures[name] = {
            label: {
                **metrics(found[label]),
                "error": _error(scores),
                "lead": float(np.mean(by_recipe[OWN] - scores)),
                "lead_error": _error(by_recipe[OWN] - scores),
            }
            for label, scores in by_recipe.items()
        }
    return figures


def _error(values: NDArray[np.float64]) -> float:
    if len(values) < 2:
        return 1.0  # all that an MRR can span
    return float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def verdict(figures: Figures, recipes: int) -> str:
    """Whether the run is worth exporting, by so many held-out recipes with any food hidden."""
    if recipes < _FEWEST_TO_JUDGE or ANY_FOOD not in figures:
        return f"Too few recipes are held out ({recipes}) to tell whether it is worth exporting."
    row = figures[ANY_FOOD]
    rival, called = (row[SHIPPED], "the shipped model") if SHIPPED in row else (row["EASE"], "EASE")
    lead, error = rival["lead"], rival["lead_error"]
    gap = f"{lead / rival['MRR']:+.1%} ± {error / rival['MRR']:.1%}"
    measured = f"with any food hidden, its MRR is {gap} against {called}"
    if lead > error:
        return f"Worth exporting: {measured}."
    if SHIPPED not in row:
        return f"Worth exporting, since no model ships for this language: {measured}."
    if lead < -error:
        return f"Not worth exporting: {measured}."
    return f"Not clearly worth exporting: {measured}, which may be chance."
