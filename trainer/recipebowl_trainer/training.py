"""A run's stages in order: prepare, pretrain the recipe encoder, train, and measure."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path
from platform import python_version
from statistics import mean
from typing import Any, cast

import torch
from torch import Tensor

from recipebowl import __version__
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import PAD
from recipebowl.recipe import Recipe
from recipebowl_artifacts import BUNDLE
from recipebowl_trainer.corpus import Corpus, prepare
from recipebowl_trainer.food_vectors import graph_vectors, read_word2vec
from recipebowl_trainer.loop import History, Machine, Schedule, best_epoch, fit, weights_of
from recipebowl_trainer.mining.mined import mine
from recipebowl_trainer.models.base import Batch
from recipebowl_trainer.models.cook import CookModel
from recipebowl_trainer.models.recipe_encoder import WIDTH, RecipeEncoder
from recipebowl_trainer.optimizers import adamw
from recipebowl_trainer.origin import Origin
from recipebowl_trainer.presets import DISTILLED, Preset, batch_size
from recipebowl_trainer.run import SCRATCH, SHIPPED, Run, replacing, save_state, write_json
from recipebowl_trainer.tasks import (
    device_scorer,
    metrics,
    model_scorer,
    mrr,
    ranks,
    standard_tasks,
)
from recipebowl_trainer.teachers import SMALL_CORPUS, teach_by_ease, teach_by_networks
from recipebowl_trainer.trained import (
    as_origin,
    build_preset,
    load_trained,
    new_recipe_encoder,
    origin_of,
)

_EXTENSION_RATE = 0.3  # of the usual peak, which would undo much of what a finished run has learned
_PARALLEL_BATCH = 256
_CUDA_BATCH = 4096  # with fewer recipes a step, a large GPU waits for the host to launch its work


def _rows(ids: Tensor, rows: Tensor) -> Tensor:
    """Some rows of a padded matrix, without the columns that none of them uses."""
    taken = ids[rows].long()
    return taken[:, : max(1, int((taken != PAD).any(0).sum()))] if ids.is_cpu else taken


def _on_device(corpus: Corpus, machine: Machine) -> list[Tensor]:
    arrays = (corpus.foods, corpus.title, corpus.steps, corpus.tags)
    return [torch.from_numpy(array).to(machine.device) for array in arrays]


def pretrain_recipe_encoder(
    train: Corpus, outputs: int, seed: int, machine: Machine, checkpoint: Path | None = None
) -> RecipeEncoder:
    """Train the recipe encoder contrastively. It is frozen from then on, so it cannot collapse."""
    torch.manual_seed(seed)
    encoder = new_recipe_encoder(train, outputs)
    encoder.foods.data += graph_vectors(train, WIDTH)
    *fields, _ = _on_device(train, machine)
    epochs = min(max(4, 1_000_000 // len(train)), 12)
    batch = min(batch_size(len(train)) * 2, _CUDA_BATCH if machine.device.type == "cuda" else 512)
    fit(
        encoder,
        lambda rows: [_rows(field, rows) for field in fields],
        len(train),
        Schedule(epochs, batch, lambda model: adamw(model, 0.05), 6e-3, seed=seed),
        machine,
        label="Recipe encoder",
        checkpoint=checkpoint,
    )
    return encoder


def train_model(
    preset: Preset, encoder: RecipeEncoder, machine: Machine, checkpoint: Path | None = None
) -> History:
    """Train a preset's model against the frozen encoder's recipe vectors."""
    foods, title, steps, tags = _on_device(preset.train, machine)
    encoder.to(machine.device)
    vectors = torch.empty(len(foods), preset.recipe_width, dtype=torch.half, device=machine.device)
    with torch.no_grad():
        for rows in torch.split(torch.arange(len(foods), device=machine.device), 4096):
            fields = (_rows(field, rows) for field in (foods, title, steps))
            vectors[rows] = encoder.embed(*fields).half()
    return fit(
        preset.model,
        lambda rows: [
            Batch(_rows(foods, rows), _rows(tags, rows), _rows(title, rows), vectors[rows].float())
        ],
        len(foods),
        preset.schedule,
        machine,
        label="Model",
        validate=lambda: _validation_score(preset),
        checkpoint=checkpoint,
    )


def _validation_score(preset: Preset) -> float:
    scorer = device_scorer(preset.model, len(preset.train.vocabulary.tags))
    return mean(mrr(scorer, task) for task in preset.validation)


def prepare_run(run: Run, recipes: Iterable[Recipe]) -> None:
    """Read, encode and mine the recipes, unless an earlier start already did."""
    start = run.settings.start
    if run.pairings_file.exists() and run.corpus_file.exists():
        return
    if not run.recipes_file.exists():
        run.write_recipes(recipes)
    parent = None if start in (SCRATCH, SHIPPED) else Run.finished(Path(start))
    if not run.corpus_file.exists():
        origin = as_origin(parent) if parent else None
        if start == SHIPPED:
            origin = Origin.of_shipped(Bundle.open(BUNDLE))
        corpus = prepare(run.recipes, run.settings.language, origin.trained if origin else None)
        if origin:
            origin.arranged_for(corpus.vocabulary).save(run.origin_file)
        with replacing(run.corpus_file) as partial:
            corpus.save(partial)
    if parent and _same_recipes(parent, run):
        mined = parent.pairings()  # which has counted these very recipes
    else:
        mined = mine(run.corpus, run.recipes())
        mined = mined.plus(parent.pairings()) if parent else mined
    with replacing(run.pairings_file) as partial:
        mined.save(partial)


def _same_recipes(one: Run, other: Run) -> bool:
    """Fingerprints that differ do not settle it, since they also cover teachers and vectors."""
    if one.settings.fingerprint == other.settings.fingerprint:
        return True
    pairs = zip_longest(one.recipes(), other.recipes())
    return one.recipes_file.exists() and all(first == second for first, second in pairs)


def _start_from_vectors(run: Run, preset: Preset) -> None:
    train = run.split.train
    vectors = graph_vectors(train, preset.food_width)
    if run.settings.vectors:
        given = read_word2vec(Path(run.settings.vectors), train.vocabulary, preset.food_width)
        vectors = torch.where(given.any(1, keepdim=True), given, vectors)
    preset.model.start_from(vectors)


@torch.no_grad()
def _admit_new_foods(model: CookModel, train: Corpus, origin: Origin) -> None:
    """Let the model predict the foods that only the new recipes have.

    One that borrows a relative's vector starts as a rarity, or it would crowd that relative out.
    """
    counts = torch.from_numpy(train.counts)
    new = (counts > 0) & (origin.counts == 0)
    uses = counts.sum() + origin.counts.sum() * origin.model["targets"].any(1)
    model.bias[new] = (counts / uses).log()[new]


def _appoint_teacher(run: Run, preset: Preset, origin: Origin | None, machine: Machine) -> None:
    """A model that goes on from another learns from it too, which keeps it from forgetting."""
    model, device = preset.model, machine.device
    if not isinstance(model, CookModel):
        return
    if run.settings.teachers:
        teach_by_networks(model, [load_trained(each)[0] for each in run.teachers()], device)
    elif origin:
        teach_by_networks(model, [deepcopy(model)], device)
    elif len(preset.train) < SMALL_CORPUS:
        teach_by_ease(model, preset.train, device)


def _extended(preset: Preset, done: int) -> Preset:
    """The preset for the epochs that a finished run is given beyond those that it has `done`."""
    whole = preset.schedule
    rate = whole.rate * (_EXTENSION_RATE if whole.decay else 1)
    rest = replace(whole, epochs=whole.epochs - done, rate=rate, seed=whole.seed + done)
    return replace(preset, schedule=rest)


def train_run(run: Run, machine: Machine) -> None:
    """Do the training stages that a prepared run still lacks."""
    if run.metrics_file.exists():
        return
    preset, origin, earlier = build_preset(run), origin_of(run), run.earlier_metrics()
    if machine.device.type == "cuda" and run.settings.preset != "paper" and not run.settings.batch:
        batch = batch_size(len(preset.train), _CUDA_BATCH)
        preset = replace(preset, schedule=replace(preset.schedule, batch=batch))
    model, train, record = preset.model, run.split.train, _record(preset, machine)
    if preset.schedule.batch < _PARALLEL_BATCH:
        # Threads gain little on small steps, and on a busy machine they wait on each other.
        torch.set_num_threads(1)
    # Trained weights compete with every epoch that follows from them.
    rival = weights_of(model) if origin else None
    start_score = _validation_score(preset) if origin else None
    if origin:
        _admit_new_foods(cast(CookModel, model), train, origin)
    _appoint_teacher(run, preset, origin, machine)
    history: History = earlier.get("history", [])
    if earlier:
        finished, encoder = load_trained(run)
        rival = weights_of(finished)
        if kept_epoch(history, start_score):
            model.load_state_dict(rival)  # else it is the origin, whose new foods are shut out
        preset = _extended(preset, len(history))
    elif origin:
        encoder = new_recipe_encoder(train, preset.recipe_width)
        encoder.load_state_dict(origin.encoder)
    elif run.settings.preset == DISTILLED:
        first, encoder = load_trained(run.teachers()[0])
        model.load_state_dict(first.state_dict())
    else:
        _start_from_vectors(run, preset)
        encoder = pretrain_recipe_encoder(
            train, preset.recipe_width, run.settings.seed, machine, run.encoder_checkpoint_file
        )
    done = len(history)
    history = _joined(history, train_model(preset, encoder, machine, run.checkpoint_file))
    kept = kept_epoch(history, start_score)
    if rival and kept <= done:
        model.load_state_dict(rival)
    if not machine.rank:
        _finish(run, preset, encoder, {**record, "start_score": start_score, "history": history})


def kept_epoch(history: History, start_score: float | None) -> int:
    """The number of the best epoch, where 0 is the model that training started from."""
    best = best_epoch(history)
    return 0 if start_score is not None and start_score > history[best]["score"] else best + 1


def _joined(earlier: History, later: History) -> History:
    """One history, whose clocks run on."""
    clocks = ("seconds", "cpu_seconds") if earlier else ()
    return earlier + [e | {name: e[name] + earlier[-1][name] for name in clocks} for e in later]


def _record(preset: Preset, machine: Machine) -> dict[str, Any]:
    """The settings as they were worked out, and the software that they ran on."""
    schedule = preset.schedule
    return {
        "device": machine.device.type,
        "processes": machine.processes,
        "settings": {
            **{name: getattr(schedule, name) for name in ("epochs", "batch", "rate")},
            "weights": sum(weight.numel() for weight in preset.model.parameters()),
        },
        "versions": {
            "recipebowl": __version__,
            "python": python_version(),
            **{name: version(name) for name in ("torch", "numpy", "scipy")},
        },
    }


def _finish(run: Run, preset: Preset, encoder: RecipeEncoder, record: dict[str, Any]) -> None:
    save_state(run.encoder_file, encoder.state_dict())
    save_state(run.model_file, preset.model.state_dict())
    scorer = model_scorer(preset.model, len(run.corpus.vocabulary.tags))
    tasks = standard_tasks(run.split.test, run.split.train)
    test = {name: metrics(ranks(scorer, task)) for name, task in tasks.items()}
    write_json(run.metrics_file, {**record, "test": test})
    for path in (run.checkpoint_file, run.encoder_checkpoint_file, run.earlier_metrics_file):
        path.unlink(missing_ok=True)
