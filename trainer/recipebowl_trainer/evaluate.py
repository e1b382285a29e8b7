"""`rb-train evaluate RUN`: a model beside its rivals, on held-out recipes."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from recipebowl.bundle.bundle import Bundle
from recipebowl.cli.console import show, show_json
from recipebowl.errors import InputError
from recipebowl_trainer.comparison import (
    OWN,
    Figures,
    bundle_scorer,
    compare,
    run_scorer,
    shipped_scorer,
    verdict,
)
from recipebowl_trainer.corpus import Corpus, unseen_by
from recipebowl_trainer.near_duplicates import near_duplicates
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run
from recipebowl_trainer.sources import recipes_in
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, standard_tasks
from recipebowl_trainer.training import kept_epoch


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rb-train evaluate", description=main.__doc__)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("--bundle", metavar="DIR", help="measure this export of the run too")
    parser.add_argument("--against", type=Path, metavar="RUN", help="a run on the same recipes")
    chosen = parser.add_mutually_exclusive_group()
    chosen.add_argument("--source", metavar="NAME", help="only the recipes of this data file")
    chosen.add_argument("--test", nargs="+", metavar="PATH", help="measure on these recipes")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument(
        "--novel", action="store_true", help="leave out near-duplicates of training recipes"
    )
    parser.add_argument("--json", action="store_true", help="print every figure as JSON")
    return parser


def _held_out(run: Run, args: argparse.Namespace) -> tuple[Corpus, Corpus]:
    """The recipes to measure on, and those to tune EASE on."""
    train, held_out, tuning = run.split.train, getattr(run.split, args.split), run.split.validation
    if args.test:
        held_out = unseen_by(train, recipes_in(args.test))
        if not len(held_out):
            raise InputError(
                "Every recipe in --test was trained on, or has fewer than two known foods. "
                "Give other recipes."
            )
    if args.source:
        held_out, tuning = held_out.of_source(args.source), tuning.of_source(args.source)
    if args.novel:
        held_out = held_out.take(~near_duplicates(held_out, train))
    if not (len(held_out) and len(tuning)):
        raise InputError("No held-out recipe is left to measure on. Drop --source or --novel.")
    return held_out.at_least(PAPER_MIN_FOODS), tuning


def _export_of(run: Run, folder: str) -> Bundle:
    bundle = Bundle.open(folder)
    if bundle.manifest["quality"] != run.metrics()["test"]:
        raise InputError(
            f"{folder} is not an export of {run.folder}, so it may have trained on the test "
            f"recipes. Make one with: rb-export {run.folder} --out BUNDLE"
        )
    return bundle


def _training(run: Run) -> str:
    measured = run.metrics()
    history = measured["history"]
    kept = kept_epoch(history, measured.get("start_score"))
    clock = [0, *(epoch["cpu_seconds"] for epoch in history)]
    return (
        f"{run.folder} ({run.settings.preset}): epoch {kept} of {len(history)} is kept, after "
        f"{clock[kept]:,.0f} of {clock[-1]:,.0f} s of CPU time"
    )


def _table(figures: Figures, detailed: str) -> dict[str, dict[str, float | str]]:
    """Every model's MRR, then the recalls and the error of one."""
    rows: dict[str, dict[str, float | str]] = {}
    for task, models in figures.items():
        own = models[detailed]
        rows[task] = {f"MRR, {label}": found["MRR"] for label, found in models.items()}
        rows[task] |= {name: value for name, value in own.items() if name.startswith("Recall")}
        rows[task]["MRR's error"] = f"± {own['error']:.4f}"
    return rows


def main(argv: Sequence[str]) -> int:
    """Print the MRR of each model on each task, and the recalls of the run's own."""
    args = _parser().parse_args(argv)
    run = Run.finished(args.run)
    rivals = [run.sibling(args.against)] if args.against else []
    train, (held_out, tuning) = run.split.train, _held_out(run, args)
    models = {rival.settings.preset: run_scorer(rival) for rival in rivals}
    models[OWN] = run_scorer(run)
    if args.bundle:
        models["bundle"] = bundle_scorer(_export_of(run, args.bundle), train.vocabulary)
    models |= shipped_scorer(train.vocabulary)
    figures = compare(models, standard_tasks(held_out, train), train, tuning)
    judged = verdict(figures, len(held_out))
    if args.json:
        show_json({"recipes": len(held_out), "tasks": figures, "verdict": judged})
        return 0
    for each in (*rivals, run):
        show(_training(each))
    show(
        f"{len(held_out):,} recipes of the {'files given' if args.test else f'{args.split} split'}"
    )
    show_table("Task", _table(figures, "bundle" if args.bundle else OWN))
    show(judged)
    return 0
