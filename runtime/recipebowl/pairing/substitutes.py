"""Ranks the foods that can take another's place in a dish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import whole_number
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import pad
from recipebowl.bundle.model import log, softmax
from recipebowl.foods.facts import ANIMAL
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.nutrients import Nutrients
from recipebowl.pairing.allergens import allergen_note, safest_first
from recipebowl.pairing.backing import (
    STRONG,
    borrowed_swaps,
    broader_foods,
    is_variety,
    mined_swaps,
    support,
)
from recipebowl.pairing.free_from import allowed_name, own_version
from recipebowl.pairing.swaps import Fit, LabelledSwap, labelled_swaps, worse

# A score is its fit's floor and four small parts, which never lift it into the next fit.
_FLOORS: dict[Fit, float] = {"close": 0.78, "fair": 0.5, "weak": 0.2}
_UNLABELLED_FLOOR = 0.05  # of a weak one that only recipes offer, so that labelled ones lead
_FOR_PLACE, _FOR_SUPPORT, _FOR_COMMON, _FOR_DISH = 0.09, 0.06, 0.04, 0.03
_LIFT_RANGE = 4.0
_SUITS_THE_DISH = 0.6
_ROLES = {
    "": "",
    "baking": "In baking.",
    "savoury": "In savoury dishes.",
    "binder": "To bind a mixture.",
    "seasoning": "For a few spoonfuls.",
}
_KNOWN, _BORROWED = "a known swap", "a known swap for foods of its kind"
_FORM, _VERSION, _MINED = "another form of it", "a free-from version of it", ""


@dataclass(frozen=True, slots=True)
class Substitute:
    """A stand-in. `foods` has one name, or several used together, which `name` joins with "+".

    `fit` is "close" (the dish is much the same), "fair" (different, but good) or "weak" (it only
    gets a cook by). `score` says the same from 0 to 1, whatever else is on the list.
    `note` gives the ratio or the method, or is empty if neither is known. `nutrition_change` is an
    estimate of what it adds, or takes away, in place of 100 g of the original.
    """

    name: str
    score: float
    evidence: tuple[str, ...]
    note: str
    foods: tuple[str, ...]
    fit: Fit
    nutrition_change: Nutrients | None = None


class _Offer(NamedTuple):
    """An allowed swap, the names under which its foods are allowed, and why it is offered."""

    swap: LabelledSwap
    names: tuple[str, ...]
    source: str


class Substituter:
    """Weighs the labelled swaps, what recipes offer, and the rest of the dish."""

    def __init__(self, bundle: Bundle, reader: FoodReader) -> None:
        self._reader = reader
        self._bundle = bundle

    def rank(
        self, food: int, context: Sequence[int], restriction: Restriction, k: int
    ) -> tuple[Substitute, ...]:
        """Up to `k` allowed stand-ins, best first. None is already in the dish."""
        from recipebowl.nutrition.changes import swap_change

        whole_number(k, "k")
        table, rest = self._bundle.table, [other for other in context if other != food]
        backing, suits = support(self._bundle, food), self._suits(rest)
        offers = _in_dish(table, self._offers(food, restriction, backing), rest)
        clashing = restriction.allows & ~restriction.allows_beside(table, rest)
        offers = [offer for offer in offers if not clashing[[*offer.swap.foods]].any()]
        scores = _scores(offers, self._merits(backing, suits))
        ranked = {offer.swap: offer for offer in sorted(offers, key=lambda each: -scores[each])}
        found: list[Substitute] = []
        ceiling = 1.0  # one that is put back for its allergen scores no more than those before it
        for swap in safest_first(table, food, ranked, restriction)[:k]:
            offer = ranked[swap]
            ceiling = min(ceiling, round(scores[offer], 4))
            evidence = tuple(self._evidence(food, offer, suits))
            note = _note(table, food, offer, restriction)
            name = " + ".join(offer.names)
            change = swap_change(table, food, swap.foods, swap.ratios, swap.unit)
            found.append(Substitute(name, ceiling, evidence, note, offer.names, swap.fit, change))
        return tuple(found)

    def _offers(
        self, food: int, restriction: Restriction, backing: NDArray[np.float64]
    ) -> list[_Offer]:
        """The food's own swaps, or failing those its family's, and then what recipes offer."""
        swaps = labelled_swaps(self._bundle.table).get(food, ())
        own = self._allowed(swaps, restriction, _KNOWN)
        offers = own or self._from_family(food, restriction)
        if version := own_version(self._reader, food, restriction):
            # A free-from version leads, unless a close swap is allowed whatever its brand.
            bettered = any(s.fit == "close" and restriction.allows[[*s.foods]].all() for s in swaps)
            swap = _plain(food, "fair" if bettered else "close")
            offers = [_Offer(swap, (version,), _VERSION), *offers]
        mined = [
            _plain(other, "fair" if backing[other] >= STRONG and not own else "weak")
            for other in mined_swaps(self._bundle, food)
            if restriction.allows[other]
        ]
        return self._once_each(food, offers + self._allowed(mined, restriction, _MINED))

    def _once_each(self, food: int, offers: list[_Offer]) -> list[_Offer]:
        """Less any that is a second name: "vegan margarine" is the vegan butter."""
        names = self._bundle.table.names
        plain = {food, *(o.swap.foods[0] for o in offers if o.names == (names[o.swap.foods[0]],))}

        def is_second(offer: _Offer) -> bool:
            if len(offer.names) > 1 or offer.names[0] == names[offer.swap.foods[0]]:
                return False
            read = self._reader.read(offer.names[0]).mentions
            return any(m.food in plain and m.food not in offer.swap.foods for m in read)

        return [offer for offer in offers if not is_second(offer)]

    def _from_family(self, food: int, restriction: Restriction) -> list[_Offer]:
        table = self._bundle.table
        # A broader food with no swaps of its own, such as "soup mix", is too vague to cook with.
        kinds = [kind for kind in broader_foods(table, food) if kind in labelled_swaps(table)]
        broader = [_plain(kind, "fair") for kind in kinds[:1] if is_variety(table, food, kind)]
        borrowed = borrowed_swaps(table, food)
        return [
            *self._allowed(broader, restriction, _FORM),
            *self._allowed(borrowed, restriction, _BORROWED),
        ]

    def _allowed(
        self, swaps: Sequence[LabelledSwap], restriction: Restriction, source: str
    ) -> list[_Offer]:
        offers = []
        for swap in swaps:
            names = [allowed_name(self._reader, each, restriction) for each in swap.foods]
            if all(names):
                offers.append(_Offer(swap, tuple(filter(None, names)), source))
        return offers

    def _suits(self, rest: Sequence[int]) -> NDArray[np.float64]:
        """From 0 to 1, how far the dish's other foods raise each food's probability."""
        model, counts = self._bundle.model, self._bundle.counts + 0.5
        if not rest:
            return np.full(len(counts), 0.5)
        likely = log(softmax(model.logits(model.context(pad([rest]))))[0])
        lift = (likely - np.log(counts / counts.sum())).clip(-_LIFT_RANGE, _LIFT_RANGE)
        lift[list(rest)] = 0
        return np.asarray(0.5 + lift / (2 * _LIFT_RANGE))

    def _merits(
        self, backing: NDArray[np.float64], suits: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """What speaks for each food within its fit. A common one is likelier to be in the house."""
        counts = self._bundle.counts
        backed = np.log1p(backing) / np.log1p(max(backing.max(), STRONG))
        common = np.log1p(counts) / np.log1p(max(counts.max(), 1))
        return np.asarray(_FOR_SUPPORT * backed + _FOR_COMMON * common + _FOR_DISH * suits)

    def _evidence(self, food: int, offer: _Offer, suits: NDArray[np.float64]) -> Iterator[str]:
        counts, main = self._bundle.pairing, offer.swap.foods[0]
        if offer.source:
            yield offer.source
        if main == food or offer.swap.foods[1:]:
            return
        if lines := int(counts.alternatives[food][main]):
            yield f'offered with "or" in {lines:,} line{"s" * (lines > 1)}'
        if pairs := int(counts.versions[food][main]):
            yield f"the one difference in {pairs:,} pair{'s' * (pairs > 1)} of recipes"
        if suits[main] > _SUITS_THE_DISH:
            yield "suits this dish"


def _plain(food: int, fit: Fit) -> LabelledSwap:
    return LabelledSwap((food,), (Fraction(1),), None, "", "", fit)


def _in_dish(table: FoodTable, offers: list[_Offer], rest: Sequence[int]) -> list[_Offer]:
    """For each main food that the dish lacks, the offer that suits this sort of dish best."""
    wrong_role = _wrong_role(table, rest)
    kept: dict[int, _Offer] = {}
    for offer in sorted(offers, key=lambda offer: offer.swap.role == wrong_role):
        swap = offer.swap
        if swap.role == wrong_role:
            swap = replace(swap, fit=worse(swap.fit))
        if swap.foods[1:] or swap.foods[0] not in rest:
            kept.setdefault(swap.foods[0], offer._replace(swap=swap))
    return list(kept.values())


def _wrong_role(table: FoodTable, rest: Sequence[int]) -> str | None:
    """The role that does not hold in a dish of these foods, if they show what sort it is."""
    vegetable = table.ids.get("vegetable")
    baking = sum(table.rows[food].aisle == "baking" for food in rest)
    savoury = sum(
        bool(table.rows[food].sure & ANIMAL) or vegetable in table.ancestors(food) for food in rest
    )
    return None if baking == savoury else "savoury" if baking > savoury else "baking"


def _scores(offers: list[_Offer], merits: NDArray[np.float64]) -> dict[_Offer, float]:
    scores, places = {}, dict.fromkeys(_FLOORS, 0)
    for offer in offers:
        fit = offer.swap.fit
        places[fit] += 1
        if offer.source == _MINED:
            start = _UNLABELLED_FLOOR if fit == "weak" else _FLOORS[fit]
        else:
            start = _FLOORS[fit] + _FOR_PLACE / places[fit]
        scores[offer] = float(start + merits[offer.swap.foods[0]])
    return scores


def _note(table: FoodTable, food: int, offer: _Offer, restriction: Restriction) -> str:
    swap = offer.swap
    how = swap.note
    if not how and (swap.ratio != 1 or swap.unit):
        how = f"Use {swap.ratio} {f'{swap.unit} for each' if swap.unit else 'times as much'}."
    elif not how and offer.source != _MINED:
        how = "Use the same amount."
    by_brand = any(not restriction.allows[each] for each in swap.foods)
    sentences = (
        _ROLES[swap.role],
        how,
        "Check the label, as brands differ." if by_brand else "",
        allergen_note(table, food, swap.foods) if restriction else "",
    )
    return " ".join(filter(None, sentences))
