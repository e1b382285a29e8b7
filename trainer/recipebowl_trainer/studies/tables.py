"""`rb-train compare RUN` and `rb-train ablate RUN`: the paper's Tables 2 and 3."""

import argparse
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import stats

from recipebowl.cli.console import show
from recipebowl.errors import InputError
from recipebowl_trainer.loop import start_machine
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run, load_state, save_state
from recipebowl_trainer.studies.entrants import REFERENCE, TABLE_2, TABLE_3, Entrant, Trial
from recipebowl_trainer.tasks import PAPER_MIN_FOODS, metrics, paper_task, ranks

Ranks = NDArray[np.float64]
"""[2, recipes]: each hidden food's rank among the rarer foods, and among all foods."""


def compare(argv: Sequence[str]) -> int:
    """Train the paper's model, its baselines, EASE and ours, and print the paper's Table 2."""
    return _study(argv, "compare", compare.__doc__, TABLE_2)


def ablate(argv: Sequence[str]) -> int:
    """Train the paper's model with one part out at a time, and print the paper's Table 3."""
    return _study(argv, "ablate", ablate.__doc__, TABLE_3)


def _study(argv: Sequence[str], name: str, about: str | None, table: dict[str, Entrant]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"rb-train {name}",
        description=about,
        epilog="Each result is kept in RUN, so that repeating the command resumes it.",
    )
    parser.add_argument("run", type=Path, metavar="RUN", help="a run whose recipes to use")
    parser.add_argument("--source", metavar="NAME", help="only the recipes of this data file")
    parser.add_argument("--splits", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument("--epochs", type=int, metavar="N", help="default: each preset's")
    parser.add_argument("--only", nargs="+", choices=table, default=table, metavar="ROW")
    args = parser.parse_args(argv)
    for option in ("splits", "epochs"):
        if (value := getattr(args, option)) is not None and value < 1:
            raise InputError(f"--{option} is {value}. Give 1 or more.")
    run = Run.open(args.run)
    corpus = run.corpus.of_source(args.source) if args.source else run.corpus
    corpus = corpus.at_least(PAPER_MIN_FOODS)
    found: dict[str, list[Ranks]] = {row: [] for row in args.only}
    with start_machine() as machine:
        for seed in range(args.splits):
            folder = run.studies_folder / f"{args.source or ''}-{args.epochs or ''}-{seed}"
            folder.mkdir(parents=True, exist_ok=True)
            trial = Trial(corpus.split(seed), seed, args.epochs, machine, folder)
            for row, results in found.items():
                results.append(_ranks(trial, row, table[row]))
    show(f"{len(corpus):,} recipes; mean (deviation) over {args.splits} splits")
    show_table("Model", summary(found))
    return 0


def _ranks(trial: Trial, row: str, entrant: Entrant) -> Ranks:
    kept, checkpoint = trial.folder / f"{row}.ranks", trial.folder / f"{row}.pt"
    if not kept.exists():
        show(f"Split {trial.seed + 1}: {row}")
        torch.manual_seed(trial.seed)
        scorer, split = entrant(trial, checkpoint), trial.split
        tasks = (
            paper_task(split.test, split.train, tags=True, rarer_only=r) for r in (True, False)
        )
        save_state(kept, {"ranks": torch.from_numpy(np.stack([ranks(scorer, t) for t in tasks]))})
        checkpoint.unlink(missing_ok=True)
    return np.asarray(load_state(kept)["ranks"].numpy())


def summary(found: Mapping[str, Sequence[Ranks]]) -> dict[str, dict[str, str]]:
    """Each row's figures over its splits, and paired t-tests of its MRR against RecipeBowl's."""
    table = {}
    for row, splits in found.items():
        figures = [
            {**metrics(rarer), "MRR, all foods": np.mean(1 / all_)} for rarer, all_ in splits
        ]
        table[row] = {name: _spread([each[name] for each in figures]) for name in figures[0]}
        if REFERENCE in found:
            gains = [1 / a[0] - 1 / b[0] for a, b in zip(splits, found[REFERENCE], strict=True)]
            table[row]["p, by recipe"] = _p(np.concatenate(gains))
            table[row]["p, by split"] = _p(np.array([gain.mean() for gain in gains]))
    return table


def _spread(values: Sequence[float]) -> str:
    deviation = f" ({np.std(values, ddof=1):.3f})" if len(values) > 1 else ""
    return f"{np.mean(values):.3f}{deviation}"


def _p(gains: NDArray[np.float64]) -> str:
    if len(gains) < 2 or not gains.any():
        return ""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # equal gains
        p = stats.ttest_1samp(gains, 0).pvalue
    return "<0.001" if p < 0.001 else f"{p:.3f}"
