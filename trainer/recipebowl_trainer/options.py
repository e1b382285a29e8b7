"""The options of `rb-train`, checked and turned into a run's settings."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.recipe import Recipe
from recipebowl.text.language import LANGUAGES, language_of
from recipebowl_artifacts import STARTER
from recipebowl_trainer.models.cook import SIZES
from recipebowl_trainer.presets import DISTILLED, LONG, PRESETS
from recipebowl_trainer.run import SCRATCH, SHIPPED, Run, Settings
from recipebowl_trainer.sources import fingerprint

_SHIPPED_LANGUAGE = "en"
# So many of the lines must name a known food. In English 98% do, and in Italian half may.
_UNDERSTOOD = 0.7


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that decide what a run is."""
    add = parser.add_argument
    add(
        "data",
        nargs="*",
        default=[str(STARTER)],
        metavar="DATA",
        help="default: the starter cookbook",
    )
    add("--out", required=True, type=Path, metavar="RUN", help="the run's folder")
    add(
        "--from",
        dest="start",
        metavar="shipped|scratch|RUN",
        help="the model to start from; default: shipped, for English",
    )
    add("--preset", choices=PRESETS, default="default")
    add("--epochs", type=int, metavar="N", help="default: the preset's; more extend a finished run")
    add("--rate", type=float, metavar="X", help="the peak learning rate")
    add("--batch", type=int, metavar="N", help="recipes in a step of each process")
    add("--size", choices=SIZES, help="of a model from scratch; default: by the corpus")
    add("--seed", type=int, default=0, help="for the weights and the order of training")
    add("--split-seed", type=int, metavar="SEED", help="for the split; default: 0")
    add("--language", choices=LANGUAGES, help="default: by the recipes' script")
    add("--vectors", metavar="FILE", help="ingredient vectors in word2vec format")
    add(
        "--teacher",
        type=Path,
        action="append",
        default=[],
        metavar="RUN",
        help="a run on the same data to learn from too; can be repeated",
    )
    add("--restart", action="store_true", help="replace the run that is in RUN")


def check(args: argparse.Namespace) -> None:
    """Refuse options that no data could make right."""
    for name, least in (("epochs", 1), ("batch", 2)):
        if (value := getattr(args, name)) is not None and value < least:
            raise InputError(f"--{name} is {value}. Give {least} or more.")
    for name, seed in (("seed", args.seed), ("split-seed", args.split_seed or 0)):
        if not 0 <= seed < 2**32:
            raise InputError(f"--{name} is {seed}. Give 0 to {2**32 - 1}.")
    if args.rate is not None and not 0 < args.rate < math.inf:
        raise InputError(f"--rate is {args.rate}. Give a number above 0, such as 0.001.")
    if args.size and args.preset != "default":
        raise InputError(f"The {args.preset} preset has one size. Leave out --size.")
    if args.vectors and args.preset == DISTILLED:
        raise InputError(f"The {DISTILLED} preset starts as its teacher. Leave out --vectors.")
    if any(Path(source).resolve() in args.out.resolve().parents for source in args.data):
        raise InputError(f"{args.out} is inside the data folder. Give --out a folder outside it.")


def settings_of(args: argparse.Namespace, sample: Sequence[Recipe]) -> Settings:
    """The settings for some options and the first few recipes."""
    language = args.language or _language(sample)
    # A repeated command resumes its run, whatever the defaults of the release that began it.
    begun = Run.open(args.out).settings if Run.is_in(args.out) and not args.restart else None
    start = _start(args, language, begun)
    split_seed = begun.split_seed if begun else 0
    if start not in (SCRATCH, SHIPPED) and not begun:
        split_seed = _parent(Path(start), args, language).settings.split_seed
    taught = [str(teacher.model_file) for teacher in _teachers(args)]
    return Settings(
        [Path(source).name for source in args.data],
        fingerprint([*args.data, *filter(None, [args.vectors, *taught])]),
        args.preset,
        language,
        args.seed,
        args.epochs,
        start,
        split_seed if args.split_seed is None else args.split_seed,
        args.rate,
        args.batch,
        args.size,
        args.vectors and str(Path(args.vectors).resolve()),
        [str(teacher.resolve()) for teacher in args.teacher],
    )


def _language(sample: Sequence[Recipe]) -> str:
    """The script gives the language, but many languages share a script."""
    lines = [line for recipe in sample for line in recipe.ingredients]
    language = language_of("".join(lines))
    read = FoodReader(FoodTable.builtin(language)).read
    unknown = [line for line in lines if not read(line).needs and read(line).name]
    known = sum(bool(read(line).needs) for line in lines)
    if known < _UNDERSTOOD * (known + len(unknown)):
        raise InputError(
            f"These recipes seem to be in a language that is not understood: {len(unknown):,} of "
            f"the first {known + len(unknown):,} lines, such as {unknown[0][:60]!r}, name no known "
            "food, so a model could check no allergen. Give recipes in English or Korean; "
            f"if these are, add --language {language}."
        )
    return language


def _start(args: argparse.Namespace, language: str, begun: Settings | None) -> str:
    fresh = [f"--{name}" for name in ("size", "vectors", "teacher") if getattr(args, name)]
    fresh += [f"--preset {args.preset}"] * (args.preset != "default")
    if args.start is None and not fresh and begun:
        return begun.start
    if args.start is None:
        return SHIPPED if language == _SHIPPED_LANGUAGE and not fresh else SCRATCH
    if args.start != SCRATCH and fresh:
        raise InputError(f"{fresh[0]} is for a model from scratch. Leave out --from.")
    if args.start == SHIPPED and language != _SHIPPED_LANGUAGE:
        raise InputError(
            "The shipped model is English, and these recipes are not. Leave out --from."
        )
    return str(args.start if args.start in (SCRATCH, SHIPPED) else Path(args.start).resolve())


def _parent(folder: Path, args: argparse.Namespace, language: str) -> Run:
    if folder == args.out.resolve():
        raise InputError(f"{args.out} is the run to start from. Give another --out.")
    parent = Run.finished(folder)
    if parent.settings.preset == "paper":
        raise InputError(
            f"{folder} has the paper preset, which is not fine-tuned. Give another run."
        )
    if parent.settings.language != language:
        raise InputError(f"{folder} is in another language than these recipes. Give another run.")
    return parent


def _teachers(args: argparse.Namespace) -> list[Run]:
    teachers = list(map(Run.finished, args.teacher))
    presets = [teacher.settings.preset for teacher in teachers]
    if teachers and "paper" in (args.preset, *presets):
        raise InputError("The paper preset neither teaches nor is taught. Leave out --teacher.")
    if args.out.resolve() in map(Path.resolve, args.teacher):
        raise InputError(f"{args.out} is a teacher's own folder. Give another --out.")
    if args.preset == DISTILLED and presets[:1] not in ([LONG], [DISTILLED]):
        raise InputError(
            f"The {DISTILLED} preset starts as its first --teacher. Give a run of --preset {LONG}."
        )
    return teachers
