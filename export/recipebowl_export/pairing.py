"""Writes a run's mined counts into a bundle, in the bundle's own food ids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.counts import FOLDER, TOTALS, CountTable, save_rows
from recipebowl.foods.table import FoodTable
from recipebowl_trainer.mining.mined import Mined, broadening, matching

_ALIKE = 24
_FEWEST_OFFERS, _OFFER_SHARE = 4, 0.005
_LIKE_ITS_PARENT, _LIKE_A_SIBLING = 0.58, 0.72
_OTHER_AISLE = 0.8
_COMPANY = 800  # the commonest foods, by which a food's company is described
_ACTIVITIES = 600
_WELL_KNOWN = 50  # in a large corpus, a food in this many recipes is half trusted

Matrix = NDArray[np.float32]
Marks = NDArray[np.bool_]


@dataclass
class _Tallies:
    """The counts that a bundle keeps, which can be added to another's."""

    recipes: int
    activities: Counter[str]
    """In the order of `done`'s columns."""
    done: sparse.csr_array
    pairs: dict[str, sparse.csr_array]
    """Under the name of each one's file."""

    def add(self, other: "_Tallies") -> None:
        self.recipes += other.recipes
        names = list(dict.fromkeys([*self.activities, *other.activities]))
        own, others = (t.done @ matching(list(t.activities), names) for t in (self, other))
        self.done = own + others
        self.activities.update(other.activities)
        self.pairs = {name: counts + other.pairs[name] for name, counts in self.pairs.items()}


def _of_run(mined: Mined, table: FoodTable) -> _Tallies:
    rename = matching(mined.foods, table.names)
    # A food's row takes in those of its kinds: what is done to pork chops is done to pork.
    gather = (rename @ broadening(table)).T
    totals = Counter(dict(zip(mined.activities, map(int, mined.done.sum(axis=0)), strict=True)))
    pairs = {
        "together": rename.T @ mined.together @ rename,
        "alternatives": gather @ (mined.alternatives + mined.alternatives.T) @ rename,
        "versions": gather @ mined.versions @ rename,
    }
    return _Tallies(mined.recipes, totals, gather @ mined.done, pairs)


def _of_bundle(bundle: Bundle, table: FoodTable) -> _Tallies:
    counts, rename = bundle.pairing, matching(bundle.table.names, table.names)

    def read(rows: CountTable) -> sparse.csr_array:
        return sparse.csr_array(np.array([rows[food] for food in range(len(bundle.table))]))

    lower = read(counts.pairs)
    pairs = {
        "together": lower.maximum(lower.T),
        **{
            name: read(getattr(counts, name)) for name in ("alternatives", "versions", "stands_for")
        },
    }
    pairs = {name: rename.T @ matrix @ rename for name, matrix in pairs.items()}
    return _Tallies(counts.recipes, Counter(counts.activities), rename.T @ read(counts.done), pairs)


def write_pairing(
    mined: Mined, table: FoodTable, bundle_folder: Path, inherited: Bundle | None = None
) -> None:
    """Write the `pairing` folder, with the counts of the `inherited` bundle added in."""
    folder = bundle_folder / FOLDER
    folder.mkdir()
    tallies, known_swaps = _of_run(mined, table), sparse.csr_array((len(table), len(table)))
    if inherited:
        earlier = _of_bundle(inherited, table)
        tallies.add(earlier)
        known_swaps = earlier.pairs["stands_for"]
    activities = dict(tallies.activities.most_common(_ACTIVITIES))
    together = _dense(tallies.pairs["together"])
    done = _dense(tallies.done @ matching(list(tallies.activities), list(activities)))
    (folder / TOTALS).write_bytes(
        msgpack.packb({"recipes": tallies.recipes, "activities": activities})
    )
    save_rows(folder, "together", (row[: food + 1] for food, row in enumerate(together)))
    save_rows(folder, "done", done)
    likeness = _likeness(together, done, tallies.recipes, table)
    save_rows(folder, "alike", np.rint(100 * _leading(likeness * ~_variants(table))))
    for name in ("alternatives", "versions"):
        save_rows(folder, name, _dense(tallies.pairs[name]))
    rename = matching(mined.foods, table.names)
    offered = _dense(rename.T @ mined.alternatives @ rename)
    sound = _sound(offered, together.diagonal(), likeness, table)
    save_rows(
        folder, "stands_for", map(np.logical_or, _stands_for(sound, table), _dense(known_swaps))
    )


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
