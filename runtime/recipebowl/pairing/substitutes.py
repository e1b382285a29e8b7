"""Ranks the foods that can take another's place in a dish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.model import log, softmax
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.backing import allowed_swaps, backed, likeness
from recipebowl.pairing.swaps import LabelledSwap

Scores = NDArray[np.float64]


class _Signals(NamedTuple):
    """What speaks for each food as a stand-in."""

    labelled: Scores
    alternatives: Scores
    versions: Scores
    alike: Scores
    vectors: Scores
    variant: Scores
    common: Scores
    fit: Scores


_WEIGHTS = np.array([2.5, 0.5, 0.4, 1.5, 1.0, 0.1, 0.6, 0.6])
"""One for each of the signals, in order."""
_FIT_RANGE = 4.0
_SOFTENING = 4.0
_ROLES = {
    "": "",
    "baking": "In baking.",
    "savoury": "In savoury dishes.",
    "binder": "To bind a mixture.",
    "seasoning": "As a seasoning.",
}


@dataclass(frozen=True, slots=True)
class Substitute:
    """A stand-in. `score` is its strength beside the best, which has 1.

    `foods` has one name, or several that are used together; then `name` joins them with "+".
    `note` gives the ratio or the method, or is empty.
    """

    name: str
    score: float
    evidence: tuple[str, ...]
    note: str
    foods: tuple[str, ...]


class Substituter:
    """Weighs the mined counts, the model and the labelled swaps."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle

    @cached_property
    def _unit_vectors(self) -> NDArray[np.float32]:
        vectors = self._bundle.model.food_vectors.astype(np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))

    @cached_property
    def _usual(self) -> Scores:
        counts = self._bundle.counts + 0.5
        return np.asarray(np.log(counts / counts.sum()))

    def _signals(self, food: int, rest: Sequence[int], labelled: Sequence[int]) -> _Signals:
        """The signals for a food in a dish that also holds `rest`."""
        table, counts = self._bundle.table, self._bundle.pairing
        listed, variant, fit = np.zeros((3, len(table)))
        listed[list(labelled)] = 0.5 + 0.5 / np.sqrt(1 + np.arange(len(labelled)))
        variant[list(table.variants(food))] = 1
        if rest:
            model = self._bundle.model
            lift = log(softmax(model.logits(model.context(pad([rest]))))[0]) - self._usual
            fit = lift.clip(-_FIT_RANGE, _FIT_RANGE)
            fit[list(rest)] = 0
        return _Signals(
            listed,
            np.log1p(counts.alternatives[food]),
            np.log1p(counts.versions[food]),
            likeness(self._bundle, food),
            np.einsum("vd,d->v", self._unit_vectors, self._unit_vectors[food]),
            variant,
            self._usual,
            fit,
        )

    def rank(
        self,
        food: int,
        context: Sequence[int],
        restriction: Restriction,
        k: int,
        *,
        variants: bool = False,
    ) -> tuple[Substitute, ...]:
        """Up to `k` stand-ins, each with evidence. None is already in the dish.

        Unless `variants` is set, none is a mere variant of the food or of a better stand-in. A
        variant is more than that if it escapes the restriction, or if it is a labelled swap with a
        ratio, a note or other ingredients.
        """
        whole_number(k, "k")
        table = self._bundle.table
        rest = [other for other in context if other != food]
        labelled = allowed_swaps(table, food, restriction)
        signals = self._signals(food, rest, list(labelled))
        scores = np.einsum("s,sv->v", _WEIGHTS, np.array(signals))
        offered = backed(self._bundle, food, restriction)
        offered = offered | (signals.variant > 0) if variants else offered & ~table.groups
        taken = {food, *rest} - {main for main, swap in labelled.items() if swap.foods[1:]}
        if restriction.allows[food] and not variants:
            distinct = {f for f, swap in labelled.items() if _distinct(table, food, swap)}
            taken |= set(table.variants(food)) - distinct
        candidates = np.flatnonzero(offered & restriction.allows)
        chosen: list[int] = []
        for other in candidates[np.argsort(-scores[candidates], kind="stable")].tolist():
            if len(chosen) < k and other not in taken:
                chosen.append(other)
                taken.update(
                    twin
                    for twin in (() if variants else table.variants(other))
                    if twin not in labelled or _made_alike(table, twin, other)
                )
        strengths = np.exp((scores[chosen] - scores[chosen[:1]]) / _SOFTENING).tolist()
        return tuple(
            self._describe(other, strength, signals, labelled.get(other))
            for other, strength in zip(chosen, strengths, strict=True)
        )

    def _describe(
        self, food: int, strength: float, signals: _Signals, swap: LabelledSwap | None
    ) -> Substitute:
        names = tuple(self._bundle.table.names[each] for each in (swap.foods if swap else [food]))
        evidence = tuple(_evidence(signals, food))
        return Substitute(
            " + ".join(names), round(strength, 4), evidence, _note(swap) if swap else "", names
        )


def _distinct(table: FoodTable, food: int, swap: LabelledSwap) -> bool:
    """Whether a swap for a variant is worth telling: dried basil, or half-and-half for cream."""
    words, others = (set(table.names[each].split()) for each in (food, swap.foods[0]))
    told = swap.ratio != 1 or (bool(swap.note) and words.isdisjoint(others))
    return told or not _made_alike(table, food, swap.foods[0])


def _made_alike(table: FoodTable, food: int, other: int) -> bool:
    """False for variants such as oat milk and soy milk, between which a cook must choose."""
    first, second = table.rows[food], table.rows[other]
    return (first.made_with, first.maybe_with) == (second.made_with, second.maybe_with)


def _note(swap: LabelledSwap) -> str:
    how = swap.note
    if not how and (swap.ratio != 1 or swap.unit):
        how = f"Use {swap.ratio} {f'{swap.unit} for each' if swap.unit else 'times as much'}."
    return f"{_ROLES[swap.role]} {how}".strip()


def _evidence(signals: _Signals, food: int) -> Iterator[str]:
    if signals.labelled[food]:
        yield "a model-labelled swap"
    if lines := round(np.expm1(signals.alternatives[food])):
        yield f'offered with "or" in {lines:,} line{"s" * (lines > 1)}'
    if pairs := round(np.expm1(signals.versions[food])):
        yield f"the one difference in {pairs:,} pair{'s' * (pairs > 1)} of recipes"
    if signals.alike[food]:
        yield "used in the same way"
    if signals.variant[food]:
        yield "another form of it"
    if signals.vectors[food] > 0.5:
        yield "alike to the model"
    if signals.fit[food] > 0.5:
        yield "suits this dish"
