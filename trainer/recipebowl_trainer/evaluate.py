"""`rb-train evaluate RUN`: a model beside popularity and EASE, on held-out recipes."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import PAD
from recipebowl.cli.console import show
from recipebowl.errors import InputError
from recipebowl_trainer.baselines import Ease, popularity
from recipebowl_trainer.corpus import Corpus, Vocabulary
from recipebowl_trainer.loop import best_epoch
from recipebowl_trainer.near_duplicates import near_duplicates
from recipebowl_trainer.report import show_table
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
        given = [row[row != PAD].tolist() for row in known_tags[tags]]
        logits = bundle.model.logits(bundle.model.context(foods[bowls], given))
        return np.where(foods[:-1] == PAD, np.float32(-np.inf), logits[:, foods[:-1]])

    return score


def _run_scorer(run: Run) -> Scorer:
    return model_scorer(load_trained(run)[0], len(run.corpus.vocabulary.tags))


def _tuned_ease(train: Corpus, tuning: Corpus) -> dict[str, Scorer]:
    """EASE learns from tags only for tasks that give them: it does worse if they are withheld."""
    tasks = standard_tasks(tuning.take(slice(_TUNING_RECIPES)), train)
    ease: dict[str, Scorer] = {}
    for tagged in (False, True):
        chosen = {name: task for name, task in tasks.items() if (", tags" in name) == tagged}
        ease |= Ease(train, tags=tagged).tuned(chosen)
    return ease


def _show_training(run: Run) -> None:
    history = run.metrics()["history"]
    best = best_epoch(history)
    show(
        f"{run.folder} ({run.settings.preset}): epoch {best + 1} of {len(history)} is kept, after "
        f"{history[best]['cpu_seconds']:,.0f} of {history[-1]['cpu_seconds']:,.0f} s of CPU time"
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rb-train evaluate", description=main.__doc__)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("--bundle", metavar="DIR", help="measure this export of the run too")
    parser.add_argument("--against", type=Path, metavar="RUN", help="a run on the same recipes")
    parser.add_argument("--source", metavar="NAME", help="only the recipes of this data file")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument(
        "--novel", action="store_true", help="leave out near-duplicates of training recipes"
    )
    return parser


def main(argv: Sequence[str]) -> int:
    """Print the MRR of each model on each task, and the recalls of the run's own."""
    args = _parser().parse_args(argv)
    run = Run.finished(args.run)
    rivals = [run.sibling(args.against)] if args.against else []
    train, held_out, tuning = run.split.train, getattr(run.split, args.split), run.split.validation
    if args.source:
        held_out, tuning = held_out.of_source(args.source), tuning.of_source(args.source)
    if args.novel:
        held_out = held_out.take(~near_duplicates(held_out, train))
    if not (len(held_out) and len(tuning)):
        raise InputError("No held-out recipe is left to measure on. Drop --source or --novel.")
    tasks, ease = standard_tasks(held_out, train), _tuned_ease(train, tuning)
    models = {rival.settings.preset: _run_scorer(rival) for rival in rivals}
    models["torch"] = _run_scorer(run)
    if args.bundle:
        models["bundle"] = bundle_scorer(Bundle.open(args.bundle), run.corpus.vocabulary)
    rows = {}
    for name in (name for name in tasks if name in ease):
        scorers = {"popularity": popularity(train), "EASE": ease[name], **models}
        found = {label: metrics(ranks(scorer, tasks[name])) for label, scorer in scorers.items()}
        *_, last = found.values()
        rows[name] = {f"MRR, {label}": figures["MRR"] for label, figures in found.items()}
        rows[name] |= {metric: value for metric, value in last.items() if metric != "MRR"}
    for each in (*rivals, run):
        _show_training(each)
    show(f"{len(tasks['paper, no tags'].hidden):,} recipes of the {args.split} split")
    show_table("Task", rows)
    return 0
