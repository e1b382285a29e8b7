"""A run's stages in order: prepare, pretrain the recipe encoder, train, and measure."""

import json
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor

from recipebowl.bundle.features import PAD
from recipebowl.errors import BundleError
from recipebowl.recipe import Recipe
from recipebowl_trainer.corpus import Corpus, prepare
from recipebowl_trainer.food_vectors import graph_vectors, read_word2vec
from recipebowl_trainer.loop import History, Machine, Schedule, fit
from recipebowl_trainer.mining.mined import mine
from recipebowl_trainer.models.base import Batch, BowlModel
from recipebowl_trainer.models.cook import CookModel
from recipebowl_trainer.models.recipe_encoder import WIDTH, RecipeEncoder
from recipebowl_trainer.presets import PRESETS, Preset, adamw, batch_size
from recipebowl_trainer.run import Run, load_state, replacing, save_state
from recipebowl_trainer.tasks import metrics, model_scorer, mrr, ranks, standard_tasks

_PARALLEL_BATCH = 256


def _rows(ids: Tensor, rows: Tensor) -> Tensor:
    """Some rows of a padded matrix, without the columns that none of them uses."""
    taken = ids[rows].long()
    return taken[:, : max(1, int((taken != PAD).any(0).sum()))] if ids.is_cpu else taken


def _on_device(corpus: Corpus, machine: Machine) -> list[Tensor]:
    arrays = (corpus.foods, corpus.title, corpus.steps, corpus.tags)
    return [torch.from_numpy(array).to(machine.device) for array in arrays]


def new_recipe_encoder(corpus: Corpus, outputs: int) -> RecipeEncoder:
    """An untrained recipe encoder for a corpus's foods and words."""
    return RecipeEncoder(len(corpus.vocabulary.foods), len(corpus.vocabulary.words), outputs)


def pretrain_recipe_encoder(
    train: Corpus, outputs: int, seed: int, machine: Machine, checkpoint: Path | None = None
) -> RecipeEncoder:
    """Train the recipe encoder contrastively. It is frozen from then on, so it cannot collapse."""
    torch.manual_seed(seed)
    encoder = new_recipe_encoder(train, outputs)
    encoder.foods.data += graph_vectors(train, WIDTH)
    *fields, _ = _on_device(train, machine)
    epochs = min(max(4, 1_000_000 // len(train)), 12)
    batch = min(batch_size(len(train)) * 2, 512)
    fit(
        encoder,
        lambda rows: [_rows(field, rows) for field in fields],
        len(train),
        Schedule(epochs, batch, lambda model: adamw(model, 6e-3, 0.05), seed=seed),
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
    scorer = model_scorer(preset.model, len(preset.train.vocabulary.tags))
    return fit(
        preset.model,
        lambda rows: [
            Batch(_rows(foods, rows), _rows(tags, rows), _rows(title, rows), vectors[rows].float())
        ],
        len(foods),
        preset.schedule,
        machine,
        label="Model",
        validate=lambda: mean(mrr(scorer, task) for task in preset.validation),
        checkpoint=checkpoint,
    )


def build_preset(run: Run) -> Preset:
    """A run's preset, with an untrained model."""
    torch.manual_seed(run.settings.seed)
    return PRESETS[run.settings.preset](run.split, run.settings.seed, run.settings.epochs)


def load_trained(run: Run) -> tuple[BowlModel, RecipeEncoder]:
    """A finished run's two networks, on the CPU."""
    preset = build_preset(run)
    encoder = new_recipe_encoder(run.corpus, preset.recipe_width)
    try:
        preset.model.load_state_dict(load_state(run.model_file))
        encoder.load_state_dict(load_state(run.encoder_file))
    except RuntimeError as error:
        raise BundleError(
            f"The weights in {run.folder} do not fit this release's {run.settings.preset} preset. "
            "Run rb-train again with --restart.",
            run.folder,
        ) from error
    return preset.model.eval(), encoder.eval()


def prepare_run(run: Run, recipes: Iterable[Recipe]) -> None:
    """Read, encode and mine the recipes, unless an earlier start already did."""
    if not run.recipes_file.exists():
        run.write_recipes(recipes)
    if not run.corpus_file.exists():
        corpus = prepare(run.recipes, run.settings.language)
        with replacing(run.corpus_file) as partial:
            corpus.save(partial)
    if not run.pairings_file.exists():
        mined = mine(run.corpus, run.recipes())
        with replacing(run.pairings_file) as partial:
            mined.save(partial)


def train_run(
    run: Run, machine: Machine, vectors_file: Path | None = None, teacher: Run | None = None
) -> None:
    """Do the training stages that a prepared run still lacks."""
    if run.metrics_file.exists():
        return
    split, leader = run.split, machine.rank == 0
    preset = build_preset(run)
    if preset.schedule.batch < _PARALLEL_BATCH:
        # Threads gain little on small steps, and on a busy machine they wait on each other.
        torch.set_num_threads(1)
    vectors = graph_vectors(split.train, preset.food_width)
    if vectors_file:
        given = read_word2vec(vectors_file, split.train.vocabulary, preset.food_width)
        vectors = torch.where(given.any(1, keepdim=True), given, vectors)
    preset.model.start_from(vectors)
    if teacher:
        assert isinstance(preset.model, CookModel)
        other = load_trained(teacher)[0].to(machine.device)
        preset.model.teacher = lambda bowls, tags: other.logits(other.encode(bowls, tags))
    encoder = pretrain_recipe_encoder(
        split.train, preset.recipe_width, run.settings.seed, machine, run.encoder_checkpoint_file
    )
    history = train_model(preset, encoder, machine, run.checkpoint_file)
    if not leader:
        return
    save_state(run.encoder_file, encoder.state_dict())
    save_state(run.model_file, preset.model.state_dict())
    scorer = model_scorer(preset.model, len(split.train.vocabulary.tags))
    tasks = standard_tasks(split.test, split.train)
    report = {
        "device": machine.device.type,
        "history": history,
        "test": {name: metrics(ranks(scorer, task)) for name, task in tasks.items()},
    }
    with replacing(run.metrics_file) as partial:
        partial.write_text(json.dumps(report, indent=1), encoding="utf-8")
    run.checkpoint_file.unlink()
    run.encoder_checkpoint_file.unlink()
