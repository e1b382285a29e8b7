"""Writes a bundle, which appears whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from recipebowl import Recipe, __version__
from recipebowl.bundle.bundle import PROFILE_AXES, Bundle
from recipebowl.bundle.features import PAD
from recipebowl.bundle.manifest import MANIFEST, write_manifest
from recipebowl.bundle.model import Floats, Model, softmax
from recipebowl.cli.progress import Bar
from recipebowl.errors import InputError
from recipebowl.foods.edition import edition
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.index.entries import index_version
from recipebowl.index.stored import StoredRecipes, write_recipes
from recipebowl.lines.weighing import get_scales
from recipebowl_artifacts import BUNDLE, TAGGERS
from recipebowl_export.graphs import write_graphs
from recipebowl_export.networks import arrange
from recipebowl_export.pairing import write_pairing
from recipebowl_export.reference import write_reference
from recipebowl_export.refresh import write_model
from recipebowl_export.suggesting import write_suggesting
from recipebowl_export.verify import verify
from recipebowl_trainer.corpus import Corpus, places
from recipebowl_trainer.mining.mined import matching
from recipebowl_trainer.run import SCRATCH, SHIPPED, Run
from recipebowl_trainer.sources import counted, recipes_in
from recipebowl_trainer.trained import experience, load_trained, origin_of, recipes_seen

_BASELINE_BOWLS = 20_000
# Added to every food's mean probability, so that no food looks surprising for being very rare.
_BASELINE_FLOOR = 1e-4
_SHIPPED_BOWLS = 1000  # how many of a run's own bowls the shipped baseline counts for


@contextmanager
def _staging(target: Path) -> Iterator[Path]:
    """A folder to build in, which replaces `target` only if the build succeeds."""
    target = target.resolve()
    occupied = target.is_file() or (target.exists() and any(target.iterdir()))
    if occupied and not (target / MANIFEST).is_file():
        raise InputError(f"{target} holds other files. Give --out a new folder or a bundle.")
    if Path.cwd().is_relative_to(target):
        raise InputError(f"{target} is replaced whole. Run rb-export from outside it.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        if not target.exists():
            new.rename(target)
            return
        for path in target.iterdir():  # what a user keeps beside an old bundle's files stays
            if not (new / path.name).exists():
                (shutil.copytree if path.is_dir() else shutil.copy2)(path, new / path.name)
        target.rename(old)
        try:
            new.rename(target)
        finally:
            if not target.exists():
                old.rename(target)


def _baseline(model: Model, train: Corpus, table: FoodTable, shipped: Bundle | None) -> Floats:
    """The log of each food's mean probability, over bowls of one to four foods of a recipe.

    A few recipes say little about the foods that they lack, so a model that descends from the
    `shipped` one leans on its baseline.
    """
    random = np.random.default_rng(0)
    foods = places(train.vocabulary.foods, table.names)[train.foods[:_BASELINE_BOWLS]]
    order = (random.random(foods.shape) + (foods == PAD)).argsort(axis=1)
    bowls = np.take_along_axis(foods, order[:, :4], axis=1)
    bowls[np.arange(4) > random.integers(0, 4, (len(bowls), 1))] = PAD
    total = np.zeros(len(table))
    for part in np.array_split(bowls, -(-len(bowls) // 512)):
        logits = model.logits(model.context(part))
        rows, columns = np.nonzero(part != PAD)
        logits[rows, part[rows, columns]] = -np.inf
        total += softmax(logits).sum(axis=0)
    count = len(bowls)
    if shipped:
        usual = (np.exp(shipped.baseline) - _BASELINE_FLOOR).clip(min=0)
        total += _SHIPPED_BOWLS * usual @ matching(shipped.table.names, table.names)
        count += _SHIPPED_BOWLS
    return np.asarray(np.log(total / count + _BASELINE_FLOOR), np.float32)


def _facts(run: Run, recipe_width: int) -> dict[str, Any]:
    measured = run.metrics()
    training = {
        "data": run.settings.data,
        "recipes": recipes_seen(run),
        "preset": run.settings.preset,
        "start": run.settings.start if run.settings.start in (SCRATCH, SHIPPED) else "run",
        "seed": run.settings.seed,
        "epochs": len(measured["history"]),
        "device": measured["device"],
    }
    return {
        "language": run.settings.language,
        "recipe_width": recipe_width,
        "training": training,
        "quality": measured["test"],
    }


def export(run_folder: Path, target: Path, recipes: Sequence[str] | None = None) -> int:
    """Write a run as a bundle, and return how many recipes it serves."""
    run = Run.finished(run_folder)
    names, train = run.corpus.vocabulary, run.split.train
    table = FoodTable.builtin(names.language).with_learned(names.foods)
    tags = TagTable.builtin(names.language).with_learned(names.tags)
    model, encoder = load_trained(run)
    networks = arrange(model, encoder, *experience(run), table, tags)
    origin = origin_of(run)
    shipped = Bundle.open(BUNDLE) if origin and origin.shipped else None
    with _staging(target) as folder:
        (folder / "foods.msgpack").write_bytes(table.pack())
        (folder / "tags.msgpack").write_bytes(tags.pack())
        (folder / "words.msgpack").write_bytes(msgpack.packb(names.words))
        shutil.copyfile(TAGGERS / f"{names.language}.tagger", folder / "tagger.msgpack")
        np.save(folder / "food_vectors.npy", networks.food_vectors.numpy())
        np.save(folder / "food_counts.npy", networks.counts.numpy())
        write_pairing(run.pairings(), table, folder, shipped)
        write_graphs(networks, len(tags), folder)
        served_model = Model(folder, len(tags))
        verify(served_model, networks, len(tags), len(names.words))
        np.save(folder / "food_baseline.npy", _baseline(served_model, train, table, shipped))
        del served_model  # Windows cannot move a folder that holds a mapped file
        chosen = recipes_in(recipes) if recipes else counted(run.recipes())
        return _finish(folder, _facts(run, encoder.skip.out_features), chosen)


def refresh(source: Path, target: Path, recipes: Sequence[str] | None = None) -> int:
    """Write a bundle again for this release, and return how many recipes it serves."""
    old = Bundle.open(source)
    chosen = recipes_in(recipes) if recipes else counted(StoredRecipes(old))
    with _staging(target) as folder:
        write_model(old, folder)
        facts = {
            key: old.manifest[key] for key in ("language", "recipe_width", "training", "quality")
        }
        return _finish(folder, facts, chosen)


def _finish(folder: Path, facts: dict[str, Any], recipes: Iterable[Recipe]) -> int:
    """The runtime indexes the recipes with the bundle so far, as it would a cook's own."""
    facts = {
        "written_by": f"recipebowl {__version__}",
        "edition": edition(facts["language"]),
        "index_version": index_version(facts["language"]),
        **facts,
    }
    write_manifest(folder, facts)
    bundle = Bundle.open(folder)
    np.save(folder / PROFILE_AXES, bundle.profile_space.axes.astype(np.float16))
    (folder / "weights.msgpack").write_bytes(get_scales(bundle.table).weights.pack())
    write_suggesting(bundle, folder)
    with closing(Bar("Indexing")) as bar:
        served = write_recipes(bundle, recipes, folder, bar)
    del bundle  # Windows cannot move a folder that holds a mapped file
    write_reference(folder)
    write_manifest(folder, {**facts, "recipes": served})
    return served
