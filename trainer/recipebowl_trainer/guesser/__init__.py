"""Fitting and measuring the guesser of courses and cuisines."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.index.guessing import GuesserWeights
from recipebowl_artifacts import STARTER
from recipebowl_trainer.guesser.evaluate import report
from recipebowl_trainer.guesser.examples import Labeller
from recipebowl_trainer.guesser.fit import fit
from recipebowl_trainer.outputs import check_out_file
from recipebowl_trainer.run import Run, read_corpus
from recipebowl_trainer.sources import recipes_in


def main(argv: Sequence[str]) -> int:
    """Run `rb-train guesser`, and give its exit status."""
    parser = argparse.ArgumentParser(
        prog="rb-train guesser", description="Fit or measure the guesser of courses and cuisines."
    )
    parser.add_argument("run", type=Path, metavar="RUN", help="a run folder, or a corpus.npz")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--out", type=Path, metavar="FILE", help="fit a guesser and write it here")
    task.add_argument("--evaluate", type=Path, metavar="FILE", help="measure this guesser")
    parser.add_argument("--split", choices=("validation", "test"), default="test")
    args = parser.parse_args(argv)
    check_out_file(args.out)
    is_corpus = args.run.is_file() and args.run.suffix == ".npz"
    split = read_corpus(args.run).split(0) if is_corpus else Run.open(args.run).split
    if split.train.vocabulary.language != "en":
        raise InputError("The guesser reads only English. Give a run on English recipes.")
    labeller = Labeller()
    if args.out:
        train = labeller.of_corpus(split.train) + labeller.of_recipes(recipes_in([str(STARTER)]))
        fit(labeller, train, labeller.of_corpus(split.validation)).save(args.out)
    weights = GuesserWeights.load(args.out or args.evaluate)
    report(labeller, weights, labeller.of_corpus(getattr(split, args.split)))
    return 0
