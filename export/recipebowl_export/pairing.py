"""Writes a run's mined counts into a bundle, in the bundle's own food ids."""

from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.foods.table import FoodTable
from recipebowl.pairing.counts import FOLDER, TOTALS, save_rows
from recipebowl.pairing.swaps import labelled_swaps
from recipebowl_trainer.mining.mined import Mined, broadening, renaming

_ALIKE = 24
_FEWEST_OFFERS, _OFFER_SHARE = 4, 0.005
_COMPANY = 800  # the commonest foods, by which a food's company is described
_ACTIVITIES = 600
_WELL_KNOWN = 50  # in a large corpus, a food in this many recipes is half trusted

Matrix = NDArray[np.float32]


def write_pairing(mined: Mined, table: FoodTable, bundle_folder: Path) -> None:
    """Write the `pairing` folder."""
    folder = bundle_folder / FOLDER
    folder.mkdir()
    rename = renaming(mined.foods, table)
    # A food's row takes in those of its kinds: what is done to pork chops is done to pork.
    gather = (rename @ broadening(table)).T
    totals = mined.done.sum(axis=0)
    kept = np.argsort(-totals, kind="stable")[:_ACTIVITIES]
    together = _dense(rename.T @ mined.together @ rename)
    done = _dense(gather @ mined.done[:, kept])
    activities = {mined.activities[at]: int(totals[at]) for at in kept}
    (folder / TOTALS).write_bytes(
        msgpack.packb({"recipes": mined.recipes, "activities": activities})
    )
    save_rows(folder, "together", (row[: food + 1] for food, row in enumerate(together)))
    save_rows(folder, "done", done)
    alike = _alike(together, done, mined.recipes, table)
    save_rows(folder, "alike", np.rint(100 * alike))
    either_way = mined.alternatives + mined.alternatives.T
    save_rows(folder, "alternatives", _dense(gather @ either_way @ rename))
    save_rows(folder, "versions", _dense(gather @ mined.versions @ rename))
    offered = _dense(rename.T @ mined.alternatives @ rename)
    save_rows(folder, "stands_for", _stands_for(offered, together.diagonal(), alike, table))


def _dense(matrix: sparse.csr_array) -> Matrix:
    return np.asarray(matrix.astype(np.float32).toarray())


def _cosines(rows: Matrix) -> Matrix:
    unit = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return np.asarray(unit @ unit.T)


def _alike(together: Matrix, done: Matrix, recipes: int, table: FoodTable) -> Matrix:
    """For each food, the few others most like it in their company and in what is done to them."""
    each = together.diagonal()
    common = np.argsort(-each, kind="stable")[:_COMPANY]
    expected = np.outer(each, each[common]) / recipes
    company = _cosines(np.log((together[:, common] + 1) / (expected + 1))).clip(min=0)
    usual = done.sum(axis=0) + 1
    treatment = _cosines(np.sqrt(done / np.sqrt(usual)))
    scores = np.sqrt(company * (treatment + 0.05) / 1.05)
    scores *= (each / (each + min(_WELL_KNOWN, recipes / 500))) * ~table.groups
    for food, row in enumerate(scores):
        row[list(table.variants(food))] = 0
        row[np.argsort(-row, kind="stable")[_ALIKE:]] = 0
    return np.asarray(scores)


def _stands_for(offered: Matrix, each: Matrix, alike: Matrix, table: FoodTable) -> Matrix:
    """Row B marks the foods that B can replace whatever the dish, so that a result may say so.

    Either a labelled swap holds anywhere, or recipes that ask for A often add "or B", and the two
    are alike or variants.
    """
    sound = (offered >= _FEWEST_OFFERS) & (offered >= _OFFER_SHARE * each[:, None])
    labelled = labelled_swaps(table)
    for food, row in enumerate(sound):
        close = alike[food] > 0
        close[list(table.variants(food))] = True
        row &= close
        for swap in labelled.get(food, ()):
            row[swap.foods[0]] = not (swap.role or swap.foods[1:])
    marks = np.zeros_like(offered)
    for food, row in enumerate(marks):
        met = list(table.satisfies(food))
        row[sound[:, [kind for kind in met if not table.groups[kind]]].any(axis=1)] = 1
        row[met] = 0
    return marks
