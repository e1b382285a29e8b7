"""From a run's folder to its networks: untrained, trained, or as another run's origin."""

from dataclasses import replace
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray

from recipebowl.bundle.features import PAD
from recipebowl.errors import BundleError
from recipebowl_trainer.corpus import Corpus, Names
from recipebowl_trainer.models.base import BowlModel
from recipebowl_trainer.models.cook import SIZES, CookModel
from recipebowl_trainer.models.recipe_encoder import RecipeEncoder
from recipebowl_trainer.origin import Origin
from recipebowl_trainer.presets import PRESETS, Preset, default_preset, fine_tuning_preset
from recipebowl_trainer.run import SCRATCH, Run, load_state


def new_recipe_encoder(corpus: Corpus, outputs: int) -> RecipeEncoder:
    """An untrained recipe encoder for a corpus's foods and words."""
    return RecipeEncoder(len(corpus.vocabulary.foods), len(corpus.vocabulary.words), outputs)


def origin_of(run: Run) -> Origin | None:
    """What a run started from, under the run's own ids."""
    return None if run.settings.start == SCRATCH else Origin.load(run.origin_file)


def build_preset(run: Run) -> Preset:
    """A run's preset under its settings, with the model as it is before training."""
    settings = run.settings
    torch.manual_seed(settings.seed)
    if origin := origin_of(run):
        preset = fine_tuning_preset(run.split, settings.seed, settings.epochs, origin)
    elif settings.size:
        preset = default_preset(run.split, settings.seed, settings.epochs, SIZES[settings.size])
    else:
        preset = PRESETS[settings.preset](run.split, settings.seed, settings.epochs)
    usual = preset.schedule
    schedule = replace(usual, rate=settings.rate or usual.rate, batch=settings.batch or usual.batch)
    return replace(preset, schedule=schedule)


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


def experience(run: Run) -> tuple[Names, NDArray[np.intp]]:
    """The run's names, with "" for each that neither it nor its origin trained on, and how many
    recipes taught it each food."""
    train, origin = run.split.train, origin_of(run)
    names = train.vocabulary
    counts = train.counts + (origin.counts.numpy() if origin else 0)
    used = {names.tags[tag] for tag in np.unique(train.tags) if tag != PAD}
    used.update(origin.names.tags if origin else ())
    foods = [name if count else "" for name, count in zip(names.foods, counts, strict=True)]
    return Names(foods, [name if name in used else "" for name in names.tags], names.words), counts


def recipes_seen(run: Run) -> int:
    """How many recipes the counts of `experience` are out of."""
    origin = origin_of(run)
    return len(run.split.train) + (origin.recipes if origin else 0)


@torch.no_grad()
def as_origin(run: Run) -> Origin:
    """A finished run of the default design, for another to start from."""
    model, encoder = load_trained(run)
    names, counts = experience(run)
    earlier = origin_of(run)
    weights, shipped = cast(CookModel, model).whole_weights(), bool(earlier and earlier.shipped)
    return Origin(
        names, torch.from_numpy(counts), weights, encoder.state_dict(), shipped, recipes_seen(run)
    )
