"""Ranks the foods that can take another's place in a dish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.ranking.recommender import Recommender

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
_ENOUGH = ((0, 5), (0.01, 3), (0.55, 2), (0.67, 1), (0.74, 0))
"""The more alike two foods are, the less support they need from lines and versions."""
_RARE = 1000
_RECIPES_TO_A_STRAY_LINE = 20_000
_FALLBACKS = 5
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

    def __init__(self, recommender: Recommender) -> None:
        self._recommender = recommender
        self._bundle = recommender.bundle

    @cached_property
    def _unit_vectors(self) -> NDArray[np.float32]:
        vectors = self._bundle.model.food_vectors.astype(np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))

    @cached_property
    def _usual(self) -> Scores:
        counts = self._bundle.counts + 0.5
        return np.asarray(np.log(counts / counts.sum()))

    def _labelled(self, food: int, restriction: Restriction) -> dict[int, LabelledSwap]:
        """For each main food, best first, the best labelled swap that the restriction allows."""
        swaps: dict[int, LabelledSwap] = {}
        for swap in labelled_swaps(self._bundle.table).get(food, ()):
            if restriction.allows[list(swap.foods)].all():
                swaps.setdefault(swap.foods[0], swap)
        return swaps

    def _signals(self, food: int, rest: Sequence[int], labelled: Sequence[int]) -> _Signals:
        """The signals for a food in a dish that also holds `rest`."""
        table, counts = self._bundle.table, self._bundle.pairing
        listed, variant, fit = np.zeros((3, len(table)))
        listed[list(labelled)] = 0.5 + 0.5 / np.sqrt(1 + np.arange(len(labelled)))
        variant[list(table.variants(food))] = 1
        if rest:
            lift = self._recommender.log_probabilities([rest], ())[0] - self._usual
            fit = lift.clip(-_FIT_RANGE, _FIT_RANGE)
            fit[list(rest)] = 0
        # The nearest relative that the corpus has speaks for a food that it lacks.
        relatives = (*table.variants(food), *table.ancestors(food))
        known = next((other for other in relatives if counts.alike[other].any()), food)
        return _Signals(
            listed,
            np.log1p(counts.alternatives[food]),
            np.log1p(counts.versions[food]),
            counts.alike[known] / 100,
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
        variant is more than that if it needs a ratio or a note, or if it escapes the restriction.
        """
        whole_number(k, "k")
        table = self._bundle.table
        rest = [other for other in context if other != food]
        labelled = self._labelled(food, restriction)
        signals = self._signals(food, rest, list(labelled))
        scores = np.einsum("s,sv->v", _WEIGHTS, np.array(signals))
        backed = _backed(signals, self._bundle.counts, food)
        with_variants = variants or not restriction.allows[food]
        backed |= with_variants & (signals.variant > 0)
        taken = {food, *rest} - {main for main, swap in labelled.items() if swap.foods[1:]}
        if not with_variants:
            distinct = {f for f, swap in labelled.items() if _distinct(table, food, swap)}
            taken |= set(table.variants(food)) - distinct
        if not variants:
            backed &= ~table.groups
        candidates = np.flatnonzero(backed & restriction.allows)
        chosen: list[int] = []
        for other in candidates[np.argsort(-scores[candidates], kind="stable")].tolist():
            if len(chosen) < k and other not in taken:
                chosen.append(other)
                taken.update(() if variants else table.variants(other))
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


def _backed(signals: _Signals, recipes: NDArray[np.int32], food: int) -> NDArray[np.bool_]:
    """The foods with one strong piece of evidence, or several that agree.

    A food in few `recipes` may have none for want of them. Then the foods most alike are taken.
    """
    lines, pairs = np.rint(np.expm1([signals.alternatives, signals.versions]))
    lines[lines < np.maximum(recipes, recipes[food]) / _RECIPES_TO_A_STRAY_LINE] = 0
    # Versions of a dish also differ in their extras, so they only add to what lines say.
    support = lines + np.minimum(pairs / 3, np.minimum(2 * lines, 2))
    backed = signals.labelled > 0
    for least_alike, least_support in _ENOUGH:
        backed |= (signals.alike >= least_alike) & (support >= least_support)
    if recipes[food] < _RARE and not (backed & (signals.variant == 0)).any():
        backed |= (signals.alike > 0) & (signals.alike >= np.sort(signals.alike)[-_FALLBACKS])
    return np.asarray(backed)


def _distinct(table: FoodTable, food: int, swap: LabelledSwap) -> bool:
    """Whether a swap for a variant is worth telling: dried basil, or half-and-half for cream."""
    words, others = (set(table.names[each].split()) for each in (food, swap.foods[0]))
    return swap.ratio != 1 or (bool(swap.note) and words.isdisjoint(others))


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
