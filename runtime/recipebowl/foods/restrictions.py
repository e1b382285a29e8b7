"""What is kept off the table, worked out into the foods and marks that rule a recipe out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipebowl.foods.facts import ANIMAL, BIT, FACTS, facts_of, mask_of, places
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.phrases import foods_named
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.rules import Rule, read_as, read_rules
from recipebowl.foods.table import FoodTable

# Facts that many foods share, so that "contains tree nuts" leaves open which one.
_FAMILIES = ANIMAL | BIT["tree-nut"]

Causes = dict[int, int]
"""For each food that holds an avoided food, that avoided food."""


def mark_count(table: FoodTable) -> int:
    """How many marks there are: one a food, then one a fact, then one for "not understood"."""
    return len(table) + len(FACTS) + 1


def fact_mark(table: FoodTable, fact: str) -> int:
    """The mark of a fact."""
    return len(table) + FACTS.index(fact)


@dataclass(frozen=True, slots=True)
class Restriction:
    """Facts and foods to avoid. It is false when there are none.

    A recipe contains something avoided if its sure marks meet `sure_marks`. Otherwise it is
    unknown if any of its marks meets `doubt_marks`. `allows` is true for each food that is neither.
    """

    labels: tuple[str, ...]
    facts: int
    apart: tuple[tuple[str, str], ...]
    """Pairs of facts that are allowed, but not in one recipe: meat and milk."""
    read_as: tuple[str, ...] = field(compare=False)
    """For each label, a sentence that says what it was taken to mean."""
    sure_marks: tuple[int, ...] = field(compare=False, repr=False)
    doubt_marks: tuple[int, ...] = field(compare=False, repr=False)
    apart_marks: tuple[tuple[int, int], ...] = field(compare=False, repr=False)
    allows: NDArray[np.bool_] = field(compare=False, repr=False)
    causes: Causes = field(compare=False, repr=False)

    def __bool__(self) -> bool:
        return bool(self.labels)

    def surely_rules_out(self, table: FoodTable, food: int) -> bool:
        """False if a food is allowed, or if that depends on the brand."""
        return bool(table.rows[food].sure & self.facts) or food in self.causes

    @staticmethod
    def of(
        reader: FoodReader,
        avoid: str | Iterable[str] | None = (),
        diet: str | Iterable[str] | None = None,
    ) -> "Restriction":
        """Understand allergens, foods, families and diets, or raise `RestrictionError`."""
        table = reader.table
        rules = read_rules(table, avoid, diet)
        parts = {part for rule in rules for part in rule.parts}
        facts = mask_of(parts & BIT.keys())
        pairs = (part.partition(" with ")[::2] for part in sorted(parts))
        apart = tuple(pair for pair in pairs if pair[0] in BIT and pair[1] in BIT)
        sure: Causes = {}
        doubt: Causes = {}
        for rule in rules:
            found = _foods_of(table, rule)
            sure, doubt = found.sure | sure, found.doubt | doubt
        fact_marks = [len(table) + place for place in places(facts)]
        learned = _links(table).learned if rules else []
        unread = [mark_count(table) - 1] if rules else []
        allows = ~_holding(table, facts)
        for one, other in apart:
            allows &= ~(_holding(table, BIT[one]) & _holding(table, BIT[other]))
        allows[[*sure, *doubt, *learned]] = False
        if rules:  # a cook who is offered "biscuit" may take it for a cookie
            named, meant = _links(table).also_means
            allows[named[~allows[meant]]] = False
        allows.flags.writeable = False
        return Restriction(
            labels=tuple(rule.label for rule in rules),
            facts=facts,
            apart=apart,
            read_as=tuple(read_as(table, rule) for rule in rules),
            sure_marks=(*sorted(sure), *fact_marks),
            doubt_marks=tuple(sorted({*sure, *doubt, *fact_marks, *learned, *unread})),
            apart_marks=tuple((fact_mark(table, a), fact_mark(table, b)) for a, b in apart),
            allows=allows,
            causes=doubt | sure,
        )

    def allows_beside(self, table: FoodTable, foods: Iterable[int]) -> NDArray[np.bool_]:
        """`allows`, less the foods that must be kept apart from these."""
        allows, others = self.allows, list(foods)
        for pair in self.apart:
            for one, other in (pair, pair[::-1]):
                if _holding(table, BIT[one])[others].any():
                    allows = allows & ~_holding(table, BIT[other])
        return allows

    def keeps_apart(self, table: FoodTable, food: int, stand_in: int) -> bool:
        """Whether a stand-in can be used wherever the food is: it brings no side of a pair."""
        brought = int(_links(table).facts[stand_in]) & ~table.rows[food].sure
        return not brought & mask_of(fact for pair in self.apart for fact in pair)


class _Links(NamedTuple):
    """Each food's possible facts, the foods with no known facts, and names with two meanings."""

    facts: NDArray[np.int64]
    learned: list[int]
    also_means: NDArray[np.intp]
    """[2, N]: a food, over another that its name can mean."""


class _Found(NamedTuple):
    sure: Causes
    doubt: Causes


@lru_cache(maxsize=4)
def _used_in(table: FoodTable) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """For each food, the foods that surely hold it, and those that may."""
    surely_in: dict[int, list[int]] = defaultdict(list)
    maybe_in: dict[int, list[int]] = defaultdict(list)
    for food, row in enumerate(table.rows):
        for part in row.made_with:
            surely_in[part].append(food)
        for part in (*row.made_with, *row.maybe_with):
            maybe_in[part].append(food)
    return surely_in, maybe_in


@lru_cache(maxsize=4)
def _links(table: FoodTable) -> _Links:
    facts = np.array([row.sure | row.maybe for row in table.rows], np.int64)
    learned = [food for food, row in enumerate(table.rows) if row.learned]
    pairs = [
        (named, other)
        for words, names in table.lexicon.lists["readings"].items()
        if (named := table.lexicon.food(words)) is not None
        and phrase_key(table.language, table.names[named]) == words
        for other, _ in foods_named(table, names)
    ]
    return _Links(facts, learned, np.array(pairs, np.intp).reshape(-1, 2).T)


def _holding(table: FoodTable, facts: int) -> NDArray[np.bool_]:
    """For each food, whether it has or may have any of some facts."""
    return np.asarray(_links(table).facts & facts != 0) if facts else np.zeros(len(table), bool)


def _foods_of(table: FoodTable, rule: Rule) -> _Found:
    """The foods that hold one of a rule's foods, and those that may."""

    def marked(sign: str) -> list[int]:
        names = (part.removeprefix(sign) for part in rule.parts if part.startswith(sign))
        return [table.ids[name] for name in names if name in table.ids and name not in BIT]

    def with_kinds(foods: list[int]) -> Causes:
        return {kind: food for food in foods for kind in (food, *table.descendants(food))}

    plain = marked("")
    if not (plain or marked("!") or marked("?")):  # an allergen is only a fact
        return _Found({}, {})
    surely_in, maybe_in = _used_in(table)
    spared = with_kinds(marked("-"))
    sure = _spread(with_kinds(plain + marked("!")), surely_in, spared)
    doubt = with_kinds(marked("?")) | sure
    for food, cause in sure.items():
        if not table.groups[food]:  # a kind of pesto is likely to hold what pesto does
            doubt |= {kind: cause for kind in table.descendants(food) if kind not in doubt}
    for food in plain:  # "mushrooms" may be shiitake, and a lemon may be used for its zest
        broader = (*table.ancestors(food), *table.rows[food].made_from, *_unspecific(table, food))
        doubt |= {kind: food for kind in broader if kind not in doubt}
    return _Found(sure, _spread(doubt, maybe_in, spared))


def _spread(start: Causes, used_in: dict[int, list[int]], spared: Causes) -> Causes:
    causes = {food: cause for food, cause in start.items() if food not in spared}
    waiting = list(causes)
    while waiting:
        part = waiting.pop()
        for food in used_in.get(part, ()):
            if food not in causes and food not in spared:
                causes[food] = causes[part]
                waiting.append(food)
    return causes


def _unspecific(table: FoodTable, food: int) -> list[int]:
    """Foods that hold some meat, say, without saying which, when `food` is a meat."""
    row = table.rows[food]
    family = row.sure & _FAMILIES
    if row.made_with or len(facts_of(family)) != 1:
        return []
    root = table.root(food)
    members = {root, *table.descendants(root)}
    return [
        other
        for other in np.flatnonzero(_holding(table, family)).tolist()
        if other not in members
        and (
            table.rows[other].maybe & family
            or not any(table.rows[part].sure & family for part in table.rows[other].made_with)
        )
    ]
