"""`rb-train [DATA...] --out RUN`, and its two halves: `prepare` and `resume`."""

import argparse
import shlex
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from recipebowl.cli.console import show
from recipebowl.errors import FormatError, InputError
from recipebowl_trainer.comparison import OWN, compare, run_scorer, shipped_scorer, verdict
from recipebowl_trainer.loop import Machine, start_machine
from recipebowl_trainer.options import add_run_options, check, settings_of
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import SHIPPED, Run
from recipebowl_trainer.sources import recipes_in
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, cook_tasks
from recipebowl_trainer.training import kept_epoch, prepare_run, train_run

_SAMPLE = 500
_COMPARED_RECIPES = 3000


def _add_machine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=("cuda", "mps", "cpu"), help="default: the fastest")
    parser.add_argument("--compile", action="store_true", help="on CUDA, use torch.compile")


def main(argv: Sequence[str]) -> int:
    """Train a model on recipes. Repeat the command to resume an interrupted run."""
    parser = argparse.ArgumentParser(
        prog="rb-train",
        description=main.__doc__,
        epilog="More commands, with --help: "
        "prepare, resume, evaluate, compare, ablate, figures, tagger, guesser, weights",
    )
    add_run_options(parser)
    _add_machine_options(parser)
    args = parser.parse_args(argv)
    with start_machine(args.device, compiled=args.compile) as machine:
        with machine.leader_first():
            run = Run.open(args.out) if machine.rank else _prepared(args)
        _train(run, machine)
    return 0


def prepare(argv: Sequence[str]) -> int:
    """Turn recipes into a run's arrays, for `rb-train resume` to train on."""
    parser = argparse.ArgumentParser(prog="rb-train prepare", description=prepare.__doc__)
    add_run_options(parser)
    run = _prepared(parser.parse_args(argv))
    show(_sizes(run))
    show(f"Next: rb-train resume {shlex.quote(str(run.folder))}")
    return 0


def resume(argv: Sequence[str]) -> int:
    """Train a prepared or interrupted run from its arrays alone."""
    parser = argparse.ArgumentParser(prog="rb-train resume", description=resume.__doc__)
    parser.add_argument("run", type=Path, metavar="RUN")
    _add_machine_options(parser)
    args = parser.parse_args(argv)
    run = Run.open(args.run)
    if not run.corpus_file.exists():
        raise InputError(f"{args.run} is not prepared yet. Repeat the command that began it.")
    with start_machine(args.device, compiled=args.compile) as machine:
        _train(run, machine)
    return 0


def _prepared(args: argparse.Namespace) -> Run:
    check(args)
    recipes = recipes_in(args.data)
    sample = list(islice(recipes, _SAMPLE))
    settings = settings_of(args, sample)

    def fill(run: Run) -> None:
        prepare_run(run, chain(sample, recipes))
        for teacher in args.teacher:
            run.sibling(teacher)

    if args.restart and Run.is_in(args.out):
        with Run.restarting(args.out, settings) as fresh:
            fill(fresh)
        return Run.open(args.out)
    run = Run.start(args.out, settings)
    new = not run.corpus_file.exists()
    try:
        fill(run)
    except (InputError, FormatError):
        if new:
            run.clear()  # so that the command can be repeated with better data
        raise
    return run


def _sizes(run: Run) -> str:
    parts = " / ".join(f"{len(part):,}" for part in vars(run.split).values())
    return f"{len(run.corpus):,} distinct recipes, split {parts}; from {run.settings.start}"


def _train(run: Run, machine: Machine) -> None:
    if not machine.rank:
        show(f"{_sizes(run)}; on {machine.device.type}")
    train_run(run, machine)
    if not machine.rank:
        _report(run)


def _report(run: Run) -> None:
    measured, split = run.metrics(), run.split
    show_table("Test split", measured["test"])
    held_out = split.test.at_least(PAPER_MIN_FOODS).take(slice(_COMPARED_RECIPES))
    models = {**shipped_scorer(run.corpus.vocabulary), OWN: run_scorer(run)}
    tuning = split.validation.take(slice(_COMPARED_RECIPES))
    figures = compare(models, cook_tasks(held_out), split.train, tuning)
    rows = {
        task: {
            "this run" if label == OWN else label: f"{found['MRR']:.3f} ± {found['error']:.3f}"
            for label, found in row.items()
        }
        for task, row in figures.items()
    }
    show()
    show_table("MRR, 95% interval", rows)
    if not kept_epoch(measured["history"], measured.get("start_score")):
        show("No epoch did better on validation than the model it started from, which is kept.")
    show(verdict(figures, len(held_out)))
    show(f"Next: rb-export {shlex.quote(str(run.folder))} --out bundle")
    if SHIPPED in models:
        show("Or keep the shipped model: rb-export shipped --recipes DATA --out bundle")
