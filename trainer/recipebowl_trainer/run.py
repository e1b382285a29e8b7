"""The run folder: what `rb-train` writes, resumes from, and hands to `rb-export`."""

import gzip
import json
import pickle
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from recipebowl.errors import BundleError, InputError
from recipebowl.formats import from_json, to_json
from recipebowl.recipe import Recipe
from recipebowl_trainer.corpus import Corpus, Split
from recipebowl_trainer.mining.mined import Mined

_SETTINGS = "run.json"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is complete."""
    partial = path.with_name(path.name + ".partial")
    yield partial
    partial.replace(path)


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
    with replacing(path) as partial:
        torch.save(state, partial)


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


class Run:
    """A run folder. Each stage's file appears only when that stage is complete."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder = folder
        self.settings = settings
        self.recipes_file = folder / "recipes.jsonl.gz"
        self.corpus_file = folder / "corpus.npz"
        self.pairings_file = folder / "pairings.npz"
        self.encoder_file = folder / "recipe_encoder.pt"
        self.checkpoint_file = folder / "checkpoint.pt"
        self.encoder_checkpoint_file = folder / "recipe_encoder_checkpoint.pt"
        self.model_file = folder / "model.pt"
        self.metrics_file = folder / "metrics.json"
        self.studies_folder = folder / "studies"

    @classmethod
    def open(cls, folder: Path) -> Self:
        """An existing run, finished or not."""
        if not (folder / _SETTINGS).is_file():
            message = f"{folder} is not a training run. Make one with: rb-train --out RUN"
            raise BundleError(message, folder)
        with _reading(folder / _SETTINGS):
            return cls(folder, Settings(**json.loads((folder / _SETTINGS).read_bytes())))

    @classmethod
    def finished(cls, folder: Path) -> Self:
        """An existing run whose training is complete."""
        run = cls.open(folder)
        if not run.metrics_file.exists():
            raise BundleError(
                f"The run in {folder} has not finished. Repeat its rb-train command to resume it.",
                folder,
            )
        return run

    @classmethod
    def start(cls, folder: Path, settings: Settings, *, restart: bool = False) -> Self:
        """A new run, or the one already in `folder` if it has the same settings."""
        run = cls(folder, settings)
        if not (folder / _SETTINGS).is_file():
            if folder.exists() and (folder.is_file() or any(folder.iterdir())):
                raise InputError(f"{folder} holds other files. Give --out a new or empty folder.")
        elif restart:
            run.clear()
        elif (old := cls.open(folder).settings) != settings:
            changed = [name for name, value in vars(old).items() if value != vars(settings)[name]]
            what = ", ".join(dict.fromkeys(n.replace("fingerprint", "data") for n in changed))
            raise InputError(
                f"{folder} holds a run with other settings ({what}). "
                "Give another --out, or add --restart to replace it."
            )
        else:
            return run
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _SETTINGS).write_text(json.dumps(asdict(settings), indent=1), encoding="utf-8")
        return run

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
        with _reading(self.corpus_file):
            return Corpus.load(self.corpus_file)

    @cached_property
    def split(self) -> Split:
        """The corpus under this run's seed."""
        return self.corpus.split(self.settings.seed)

    def sibling(self, folder: Path) -> "Run":
        """Another finished run, which must have trained on the very same recipes."""
        other = Run.finished(folder)
        same = other.corpus.vocabulary == self.corpus.vocabulary
        if not (same and np.array_equal(other.split.train.foods, self.split.train.foods)):
            raise InputError(
                f"{folder} and {self.folder} train on different recipes, so one may know the "
                "other's test split. Use the same data, --seed and release for both."
            )
        return other

    def pairings(self) -> Mined:
        """What was mined from the recipes about foods that go together or replace each other."""
        with _reading(self.pairings_file):
            return Mined.load(self.pairings_file)

    def metrics(self) -> dict[str, Any]:
        """The finished run's history and its figures on the test split."""
        with _reading(self.metrics_file):
            return dict(json.loads(self.metrics_file.read_bytes()))
