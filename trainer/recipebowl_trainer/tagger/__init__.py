"""Training and measuring the CRF tagger."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from recipebowl.cli.console import needing_extra
from recipebowl.errors import InputError
from recipebowl.text.language import LANGUAGES
from recipebowl.text.tagger import Tagger
from recipebowl_trainer.outputs import check_out_file


def main(argv: Sequence[str]) -> int:
    """Run `rb-train tagger`, and give its exit status."""
    parser = argparse.ArgumentParser(
        prog="rb-train tagger", description="Train or measure a tagger."
    )
    parser.add_argument(
        "data", type=Path, metavar="DATA", help="holds labelled/ and recipes/, or korean/"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--out", type=Path, metavar="FILE", help="train a tagger and write it here")
    task.add_argument("--evaluate", type=Path, metavar="FILE", help="measure this tagger")
    parser.add_argument("--epochs", type=int, default=8, help="passes over the data (default: 8)")
    parser.add_argument(
        "--refit",
        action="store_true",
        help="also fit and measure with each publisher left out, and on TASTEset's own labels",
    )
    _run(parser.parse_args(argv))
    return 0


def _run(args: argparse.Namespace) -> None:
    with needing_extra("Training the tagger", "train"):
        import torch

        from recipebowl_trainer.tagger import english, evaluate, korean

    torch.set_num_threads(1)
    check_out_file(args.out)
    tagger = Tagger.load(args.evaluate) if args.evaluate else None
    if (tagger.language.code if tagger else args.language) == "ko":
        if args.refit:
            raise InputError("--refit needs the English labelled sets. Leave it out for Korean.")
        labelled = korean.read_data(args.data)
        if tagger is None:
            tagger = korean.train(labelled, args.epochs)
            tagger.save(args.out)
        print(*korean.report(tagger, labelled), sep="\n")
        return
    data = english.read_data(args.data)
    if tagger is None:
        tagger = english.train(data, args.epochs)
        tagger.save(args.out)
    for line in evaluate.report(tagger, data):
        print(line, flush=True)
    for line in evaluate.report_refits(data) if args.refit else ():
        print(line, flush=True)
