"""Writes a run's mined counts into a bundle, in the bundle's own food ids."""

from collections.abc import Iterator
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.bundle.counts import FOLDER, TOTALS, save_rows
from recipebowl.foods.table import FoodTable
from recipebowl_trainer.mining.mined import Mined, broadening, renaming

_ALIKE = 24
_FEWEST_OFFERS, _OFFER_SHARE = 4, 0.005
_LIKE_ITS_PARENT, _LIKE_A_SIBLING = 0.58, 0.72
_OTHER_AISLE = 0.8
_COMPANY = 800  # the commonest foods, by which a food's company is described
_ACTIVITIES = 600
_WELL_KNOWN = 50  # in a large corpus, a food in this many recipes is half trusted

Matrix = NDArray[np.float32]
Marks = NDArray[np.bool_]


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
    likeness = _likeness(together, done, mined.recipes, table)
    save_rows(folder, "alike", np.rint(100 * _leading(likeness * ~_variants(table))))
    either_way = mined.alternatives + mined.alternatives.T
    save_rows(folder, "alternatives", _dense(gather @ either_way @ rename))
    save_rows(folder, "versions", _dense(gather @ mined.versions @ rename))
    offered = _dense(rename.T @ mined.alternatives @ rename)
    sound = _sound(offered, together.diagonal(), likeness, table)
    save_rows(folder, "stands_for", _stands_for(sound, table))


def _dense(matrix: sparse.csr_array) -> Matrix:
    return np.asarray(matrix.astype(np.float32).toarray())


def _cosines(rows: Matrix) -> Matrix:
    unit = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return np.asarray(unit @ unit.T)


def _likeness(together: Matrix, done: Matrix, recipes: int, table: FoodTable) -> Matrix:
    """How far two foods keep the same company and have the same things done to them."""
    each = together.diagonal()
    pmi = np.log((together + 1) / (np.outer(each, each) / recipes + 1))
    company = _cosines(pmi[:, np.argsort(-each, kind="stable")[:_COMPANY]]).clip(min=0)
    usual = np.outer(done.sum(axis=1), done.sum(axis=0)) / max(1, done.sum())
    telling = np.log((done + 1) / (usual + 1)).clip(min=0) * np.sqrt(done)
    treatment = (_cosines(np.sqrt(done)) + _cosines(np.sqrt(telling))) / 2
    scores = np.sqrt(company * (treatment + 0.05) / 1.05)
    # Foods that are used together keep the same company too, but need not replace each other.
    scores *= 1 - 0.5 * together / np.sqrt(np.outer(each, each)).clip(min=1)
    aisles = np.unique([row.aisle for row in table.rows], return_inverse=True)[1]
    scores *= np.where(aisles[:, None] == aisles, 1, _OTHER_AISLE)
    scores *= each / (each + min(_WELL_KNOWN, recipes / 500)) * ~table.groups
    return np.asarray(scores)


def _variants(table: FoodTable) -> Marks:
    variants = np.zeros((len(table), len(table)), bool)
    for food, row in enumerate(variants):
        row[list(table.variants(food))] = True
    return variants


def _leading(scores: Matrix) -> Matrix:
    """The few highest scores of each row, with zeros for the rest."""
    return scores * (scores > np.sort(scores, axis=1)[:, -_ALIKE - 1, None])


def _sound(offered: Matrix, each: Matrix, likeness: Matrix, table: FoodTable) -> Marks:
    """Row A marks the foods that can replace A whatever the dish.

    Either recipes that ask for A often add "or B", or the two are variants that recipes treat
    alike, as with onion for red onion. The runtime lays its labelled swaps over these.
    """
    variants, mutual = _variants(table), np.minimum(likeness, likeness.T)
    sound = (offered >= _FEWEST_OFFERS) & (offered >= _OFFER_SHARE * each[:, None])
    sound &= variants | (_leading(likeness * ~variants) > 0)
    sound |= variants & (mutual >= _LIKE_A_SIBLING)
    for food, row in enumerate(sound):
        for parent in table.ancestors(food)[:1]:
            row[parent] |= mutual[food, parent] >= _LIKE_ITS_PARENT
    return sound


def _stands_for(sound: Marks, table: FoodTable) -> Iterator[Marks]:
    """For each food at hand, what it can replace: a lime is lime juice, so also lemon juice."""
    for food in range(len(table)):
        met = list(table.satisfies(food))
        row = np.asarray(sound[:, [kind for kind in met if not table.groups[kind]]].any(axis=1))
        row[met] = False
        yield row
