"""`rb-train evaluate RUN`: a model beside popularity and EASE, on held-out recipes."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import PAD
from recipebowl.cli.console import show
from recipebowl_trainer.baselines import Ease, popularity
from recipebowl_trainer.cli import show_table
from recipebowl_trainer.corpus import Vocabulary
from recipebowl_trainer.run import Run
from recipebowl_trainer.tasks import Ints, Scorer, metrics, model_scorer, ranks, standard_tasks
from recipebowl_trainer.training import load_trained

_TUNING_RECIPES = 6000


def bundle_scorer(bundle: Bundle, vocabulary: Vocabulary) -> Scorer:
    """Score with a bundle's ONNX graphs, whose ids may differ from the run's."""
    foods = np.array([*(bundle.table.ids.get(name, PAD) for name in vocabulary.foods), PAD])
    tag_ids = {name: tag for tag, name in enumerate(bundle.tags.names)}
    known_tags = np.array([*(tag_ids.get(name, PAD) for name in vocabulary.tags), PAD])

    def score(bowls: Ints, tags: Ints) -> NDArray[np.float32]:
        logits = bundle.model.logits(bundle.model.context(foods[bowls], known_tags[tags]))
        return np.where(foods[:-1] == PAD, np.float32(-np.inf), logits[:, foods[:-1]])

    return score


def main(argv: Sequence[str]) -> int:
    """Print the MRR of each model on each task, and the recalls of the run's own."""
    parser = argparse.ArgumentParser(prog="rb-train evaluate", description=main.__doc__)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("--bundle", metavar="DIR", help="measure this export of the run too")
    parser.add_argument("--source", metavar="NAME", help="only the recipes of this data file")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    args = parser.parse_args(argv)
    run = Run.finished(args.run)
    train, vocabulary = run.split.train, run.corpus.vocabulary
    held_out, tuning = getattr(run.split, args.split), run.split.validation
    if args.source:
        held_out, tuning = held_out.of_source(args.source), tuning.of_source(args.source)
    tasks = standard_tasks(held_out, train)
    tuning_tasks = standard_tasks(tuning.take(slice(_TUNING_RECIPES)), train)
    # EASE learns from tags only for the tasks that give them: it does worse when they are withheld.
    ease: dict[str, Scorer] = {}
    for tagged in (False, True):
        chosen = {name: task for name, task in tuning_tasks.items() if (", tags" in name) == tagged}
        ease |= Ease(train, tags=tagged).tuned(chosen)
    models = {"torch": model_scorer(load_trained(run)[0], len(vocabulary.tags))}
    if args.bundle:
        models["bundle"] = bundle_scorer(Bundle(args.bundle), vocabulary)
    rows = {}
    for name in (name for name in tasks if name in ease):
        scorers = {"popularity": popularity(train), "EASE": ease[name], **models}
        found = {label: metrics(ranks(scorer, tasks[name])) for label, scorer in scorers.items()}
        *_, last = found.values()
        rows[name] = {f"MRR, {label}": figures["MRR"] for label, figures in found.items()}
        rows[name] |= {metric: value for metric, value in last.items() if metric != "MRR"}
    show(f"{len(tasks['paper, no tags'].hidden):,} recipes of the {args.split} split")
    show_table("Task", rows)
    return 0
