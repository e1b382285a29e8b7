"""The run folder: what `rb-train` writes, resumes from, and hands to `rb-export`."""

import errno
import gzip
import io
import json
import pickle
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from recipebowl.errors import BundleError, InputError, RecipeBowlError
from recipebowl.formats import from_json, to_json
from recipebowl.recipe import Recipe
from recipebowl_trainer.corpus import Corpus, Split
from recipebowl_trainer.mining.mined import Mined

SCRATCH, SHIPPED = "scratch", "shipped"
_SETTINGS = "run.json"
_OPTIONS = {"fingerprint": "data", "start": "from", "split_seed": "split-seed"}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is complete."""
    partial = path.with_name(path.name + ".partial")
    try:
        yield partial
    except OSError as error:
        partial.unlink(missing_ok=True)
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise RecipeBowlError(
            f"The disk is full, so {path} cannot be written. "
            "Free some space, and repeat the command to resume."
        ) from error
    partial.replace(path)


def write_json(path: Path, value: object) -> None:
    """Write a whole file or none."""
    with replacing(path) as partial:
        partial.write_text(json.dumps(value, indent=1), encoding="utf-8")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        RuntimeError,
        pickle.UnpicklingError,
        zipfile.BadZipFile,
    ) as error:
        raise BundleError(
            f"{path} is missing or damaged ({type(error).__name__}). "
            "Run rb-train again with --restart.",
            path,
        ) from error


def save_state(path: Path, state: dict[str, Any]) -> None:
    """Write tensors and plain values."""
    packed = io.BytesIO()  # torch's own writer hides why a write failed
    torch.save(state, packed)
    with replacing(path) as partial:
        partial.write_bytes(packed.getbuffer())


def load_state(path: Path) -> dict[str, Any]:
    """Read what `save_state` wrote, without running any code from the file."""
    with _reading(path):
        return dict(torch.load(path, map_location="cpu", weights_only=True))


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run's result. A run resumes only under the same settings."""

    data: list[str]
    """The names of the files or folders given."""
    fingerprint: str
    preset: str = "default"
    language: str = "en"
    seed: int = 0
    epochs: int | None = None
    start: str = SCRATCH
    """Or SHIPPED, or the folder of another run."""
    split_seed: int = 0
    rate: float | None = None
    batch: int | None = None
    size: str | None = None
    vectors: str | None = field(default=None, compare=False)
    teachers: list[str] = field(default_factory=list, compare=False)
    """These two are paths. What they hold is in the fingerprint, so they may move."""

    def differences(self, other: "Settings") -> list[str]:
        """The options that differ."""
        names = (each.name for each in fields(self) if each.compare)
        changed = (name for name in names if getattr(self, name) != getattr(other, name))
        return list(dict.fromkeys(_OPTIONS.get(name, name) for name in changed))


class Run:
    """A run folder. Each stage's file appears only when that stage is complete."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder = folder
        self.settings = settings
        self.recipes_file = folder / "recipes.jsonl.gz"
        self.corpus_file = folder / "corpus.npz"
        self.pairings_file = folder / "pairings.npz"
        self.origin_file = folder / "origin.pt"
        self.encoder_file = folder / "recipe_encoder.pt"
        self.checkpoint_file = folder / "checkpoint.pt"
        self.encoder_checkpoint_file = folder / "recipe_encoder_checkpoint.pt"
        self.model_file = folder / "model.pt"
        self.metrics_file = folder / "metrics.json"
        self.earlier_metrics_file = folder / "earlier_metrics.json"
        """Present while a finished run is being extended."""
        self.studies_folder = folder / "studies"

    @staticmethod
    def is_in(folder: Path) -> bool:
        """Whether a folder holds a run."""
        return (folder / _SETTINGS).is_file()

    @classmethod
    def open(cls, folder: Path) -> Self:
        """An existing run, finished or not."""
        if not cls.is_in(folder):
            message = f"{folder} is not a training run. Make one with: rb-train --out RUN"
            raise BundleError(message, folder)
        with _reading(folder / _SETTINGS):
            stored = json.loads((folder / _SETTINGS).read_bytes())
            if teacher := stored.pop("teacher", None):  # 0.1.0 took only one
                stored["teachers"] = [teacher]
            # A run that names no seed for its split was split by its one seed.
            return cls(folder, Settings(**{"split_seed": stored["seed"], **stored}))

    @classmethod
    def finished(cls, folder: Path) -> Self:
        """An existing run whose training is complete."""
        run = cls.open(folder)
        if not run.metrics_file.exists():
            advice = "Repeat its rb-train command to resume it"
            if done := len(run.earlier_metrics().get("history", ())):
                advice += f", or repeat it with --epochs {done} to give up the added epochs"
            raise BundleError(f"The run in {folder} has not finished. {advice}.", folder)
        return run

    @classmethod
    def start(cls, folder: Path, settings: Settings) -> Self:
        """A new run, or the one already in `folder` if it has the same settings.

        A finished run may be given more epochs, and until they are done it can be given others.
        """
        run = cls(folder, settings)
        if not cls.is_in(folder):
            if folder.exists() and (folder.is_file() or any(folder.iterdir())):
                raise InputError(f"{folder} holds other files. Give --out a new or empty folder.")
        elif not (changed := cls.open(folder).settings.differences(settings)):
            return run
        elif changed != ["epochs"] or not run._take_new_epochs():
            raise InputError(
                f"{folder} holds a run with other settings ({', '.join(changed)}). "
                "Give another --out, or add --restart to replace it."
            )
        folder.mkdir(parents=True, exist_ok=True)
        write_json(folder / _SETTINGS, asdict(settings))
        return run

    def _take_new_epochs(self) -> bool:
        """Begin an extension, or give one up. False if the settings' epochs ask for neither."""
        extending = not self.metrics_file.exists()
        record = self.earlier_metrics_file if extending else self.metrics_file
        if not record.exists():
            return False
        done = len(_read_json(record)["history"])
        wanted = self.settings.epochs or done
        if wanted < done or (wanted == done and not extending):
            return False
        self.checkpoint_file.unlink(missing_ok=True)
        record.replace(self.metrics_file if wanted == done else self.earlier_metrics_file)
        return True

    @classmethod
    @contextmanager
    def restarting(cls, folder: Path, settings: Settings) -> Iterator[Self]:
        """A new run to prepare, which replaces the one in `folder` only if that succeeds."""
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            yield cls.start(Path(scratch), settings)
            cls(folder, settings).clear()
            for path in Path(scratch).iterdir():
                path.replace(folder / path.name)

    def clear(self) -> None:
        """Delete the run's own files, and no others."""
        own = [path for name, path in vars(self).items() if name.endswith("_file")]
        for path in (*own, *self.folder.glob("*.partial"), self.folder / _SETTINGS):
            path.unlink(missing_ok=True)
        shutil.rmtree(self.studies_folder, ignore_errors=True)

    def write_recipes(self, recipes: Iterable[Recipe]) -> None:
        """Keep a copy of the recipes, so that exporting does not depend on the original files."""
        with (
            replacing(self.recipes_file) as partial,
            gzip.open(partial, "wt", compresslevel=1, encoding="utf-8") as file,
        ):
            file.writelines(json.dumps(to_json(recipe)) + "\n" for recipe in recipes)

    def recipes(self) -> Iterator[Recipe]:
        """Every recipe that was read, in the order of `Corpus.position`."""
        with _reading(self.recipes_file), gzip.open(self.recipes_file, "rb") as file:
            yield from (from_json(json.loads(line)) for line in file)

    @cached_property
    def corpus(self) -> Corpus:
        """The prepared recipes."""
        return read_corpus(self.corpus_file)

    @cached_property
    def split(self) -> Split:
        """The corpus under this run's seed for the split."""
        return self.corpus.split(self.settings.split_seed)

    def sibling(self, folder: Path) -> "Run":
        """Another finished run, which must have trained on the very same recipes."""
        other = Run.finished(folder)
        own, others = self.corpus.vocabulary, other.corpus.vocabulary
        same = (own.foods, own.tags) == (others.foods, others.tags)
        if not (same and np.array_equal(other.split.train.foods, self.split.train.foods)):
            raise InputError(
                f"{folder} and {self.folder} train on different recipes, so one may know the "
                "other's test split. Use the same data, --split-seed and release for both."
            )
        return other

    def teachers(self) -> list["Run"]:
        """The runs that this one learns from."""
        return [self.sibling(Path(folder)) for folder in self.settings.teachers]

    def pairings(self) -> Mined:
        """What was mined from the recipes about foods that go together or replace each other."""
        with _reading(self.pairings_file):
            return Mined.load(self.pairings_file)

    def metrics(self) -> dict[str, Any]:
        """The finished run's history and its figures on the test split."""
        return _read_json(self.metrics_file)

    def earlier_metrics(self) -> dict[str, Any]:
        """The same from before the run was given more epochs, or nothing."""
        return _read_json(self.earlier_metrics_file) if self.earlier_metrics_file.exists() else {}


def read_corpus(path: Path) -> Corpus:
    """The prepared recipes in a run's corpus.npz."""
    with _reading(path):
        return Corpus.load(path)


def _read_json(path: Path) -> dict[str, Any]:
    with _reading(path):
        return dict(json.loads(path.read_bytes()))
