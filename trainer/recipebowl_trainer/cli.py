"""`rb-train [DATA...] --out RUN`."""

import argparse
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from recipebowl.cli.console import show
from recipebowl.errors import InputError, RecipeBowlError
from recipebowl.text.language import LANGUAGES, language_of
from recipebowl_artifacts import STARTER
from recipebowl_trainer.loop import start_machine
from recipebowl_trainer.presets import PRESETS
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run, Settings
from recipebowl_trainer.sources import fingerprint, recipes_in
from recipebowl_trainer.training import prepare_run, train_run

_SAMPLE = 200


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rb-train",
        description="Train a model on recipes. Repeat the command to resume an interrupted run.",
        epilog="More commands, with --help: "
        "evaluate, compare, ablate, figures, tagger, guesser, weights",
    )
    parser.add_argument("data", nargs="*", metavar="DATA", help="default: the starter cookbook")
    parser.add_argument("--out", required=True, type=Path, metavar="RUN", help="the run's folder")
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument("--epochs", type=int, metavar="N", help="default: the preset's")
    parser.add_argument("--seed", type=int, default=0, help="for the split and the weights")
    parser.add_argument("--language", choices=LANGUAGES, help="default: by the recipes' script")
    parser.add_argument("--vectors", metavar="FILE", help="ingredient vectors in word2vec format")
    parser.add_argument(
        "--teacher", type=Path, metavar="RUN", help="a run on the same data to learn from too"
    )
    parser.add_argument("--device", choices=("cuda", "mps", "cpu"), help="default: the fastest")
    parser.add_argument("--restart", action="store_true", help="replace the run that is in RUN")
    return parser


def _teacher(args: argparse.Namespace) -> Run:
    teacher = Run.finished(args.teacher)
    if "paper" in (args.preset, teacher.settings.preset):
        raise InputError("The paper preset neither teaches nor is taught. Leave out --teacher.")
    if args.teacher.resolve() == args.out.resolve():
        raise InputError(f"{args.out} is the teacher's own folder. Give another --out.")
    return teacher


def main(argv: Sequence[str]) -> int:
    """Train, or resume training, and print the figures on the test split."""
    args = _parser().parse_args(argv)
    if args.epochs is not None and args.epochs < 1:
        raise InputError(f"--epochs is {args.epochs}. Give 1 or more.")
    if not 0 <= args.seed < 2**32:
        raise InputError(f"--seed is {args.seed}. Give 0 to {2**32 - 1}.")
    sources = args.data or [str(STARTER)]
    if any(Path(source).resolve() in args.out.resolve().parents for source in sources):
        raise InputError(f"{args.out} is inside the data folder. Give --out a folder outside it.")
    taught = args.teacher and str(_teacher(args).model_file)
    digest = fingerprint([*sources, *filter(None, [args.vectors, taught])])
    recipes = recipes_in(sources)
    first = [] if args.language else list(islice(recipes, _SAMPLE))
    settings = Settings(
        [Path(source).name for source in sources],
        digest,
        args.preset,
        args.language or language_of("".join(line for r in first for line in r.ingredients)),
        args.seed,
        args.epochs,
    )
    with start_machine(args.device) as machine:
        with machine.leader_first():
            run = Run.start(args.out, settings, restart=args.restart and not machine.rank)
            try:
                prepare_run(run, chain(first, recipes))
                teacher = args.teacher and run.sibling(args.teacher)
            except RecipeBowlError:
                run.clear()  # so that the command can be repeated with better data
                raise
        if not machine.rank:
            parts = " / ".join(f"{len(part):,}" for part in vars(run.split).values())
            show(f"{len(run.corpus):,} distinct recipes, split {parts}; on {machine.device.type}")
        train_run(run, machine, args.vectors and Path(args.vectors), teacher)
        if not machine.rank:
            show_table("Test split", run.metrics()["test"])
            show(f"Next: rb-export {args.out} --out bundle")
    return 0
