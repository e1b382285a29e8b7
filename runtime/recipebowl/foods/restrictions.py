"""What a household keeps off the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import InputError
from recipebowl.foods import lexicon as lex
from recipebowl.foods.facts import ANIMAL, BIT, FACTS, facts_of, mask_of, places
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import split_list
from recipebowl.text.offers import spelt_like

_MOST_TERMS = 500
# Facts that many foods share, so that "contains tree nuts" leaves open which one.
_FAMILIES = ANIMAL | BIT["tree-nut"]


def mark_count(table: FoodTable) -> int:
    """How many marks there are: one a food, then one a fact, then one for "not understood"."""
    return len(table) + len(FACTS) + 1


def diets(table: FoodTable) -> tuple[str, ...]:
    """The names of the diets that a restriction can follow."""
    return tuple(dict.fromkeys(entry[0] for entry in table.lexicon.lists["diets"].values()))


def diet_named(table: FoodTable, text: str) -> str | None:
    """The diet that a word or a tag names, if any: "Gluten Free" gives "gluten-free"."""
    entry = table.lexicon.lists["diets"].get(lex.phrase_key(table.language, text))
    return entry[0] if entry else None


@dataclass(frozen=True, slots=True)
class Restriction:
    """Facts and foods to avoid. It is false when there are none.

    A recipe contains something avoided if its sure marks meet `sure_marks`. Otherwise it is
    unknown if any of its marks meets `doubt_marks`. `allows` is true for each food that is neither.
    """

    labels: tuple[str, ...]
    facts: int
    foods: tuple[int, ...]
    sure_marks: tuple[int, ...] = field(compare=False, repr=False)
    doubt_marks: tuple[int, ...] = field(compare=False, repr=False)
    allows: NDArray[np.bool_] = field(compare=False, repr=False)
    causes: dict[int, int] = field(compare=False, repr=False)
    """For each food that is or may be made with an avoided food, that avoided food."""

    def __bool__(self) -> bool:
        return bool(self.labels)

    @staticmethod
    def of(
        reader: FoodReader,
        avoid: str | Sequence[str] | None = (),
        diet: str | Sequence[str] | None = None,
    ) -> "Restriction":
        """Understand allergens, foods, families and diets, or raise `InputError`."""
        table = reader.table
        meanings: dict[str, Sequence[str]] = {}
        for text in _terms(table, diet, "diet"):
            meanings |= _diet(table, text)
        for text in _terms(table, avoid, "avoid"):
            meanings |= _avoided(reader, text)
        names = {name for meaning in meanings.values() for name in meaning}
        facts = mask_of(names & BIT.keys())
        foods = sorted(table.ids[name] for name in names - BIT.keys() if name in table.ids)
        return _restriction(table, tuple(meanings), facts, tuple(foods))


def _terms(table: FoodTable, given: str | Sequence[str] | None, what: str) -> list[str]:
    if given is None:
        return []
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    terms = []
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"`{what}` takes text, not {type(text).__name__}. Pass names.")
        terms += split_list(text.replace(";", ",").replace("\n", ","))
    if len(terms) > _MOST_TERMS:
        raise InputError(f"`{what}` has {len(terms)} entries. Give at most {_MOST_TERMS}.")
    return terms


def _diet(table: FoodTable, text: str) -> dict[str, Sequence[str]]:
    known, words = table.lexicon.lists["diets"], lex.phrase_key(table.language, text)
    entry = known.get(words)
    if entry is None:
        names = {key: meaning[0] for key, meaning in known.items()}
        offer = _offer(spelt_like(words, names))
        raise InputError(
            f"The diet {text[:60]!r} is not known.{offer} The diets are "
            f"{', '.join(diets(table))}. For any other, name the foods to avoid."
        )
    return {entry[0]: entry[1:]}


def _avoided(reader: FoodReader, text: str) -> dict[str, Sequence[str]]:
    """What one entry of `avoid` means: for each label, names of facts and foods."""
    table = reader.table
    lexicon = table.lexicon
    known = lexicon.lists["avoid"]
    whole = lex.phrase_key(table.language, text)
    bare = " ".join(key for key in whole.split() if key not in lexicon.lists["avoid fillers"])
    for words in (whole, bare):
        if words in known:
            return {known[words][0]: known[words][1:]}
        if (food := lexicon.food(words)) is not None:
            return _food_meaning(table, food)
    tokens = table.language.split(text)
    for at, token in enumerate(tokens[1:-1], 1):
        if len(tokens) < 50 and lexicon.index.get(table.language.key(token)) in (lex.AND, lex.OR):
            left, right = " ".join(tokens[:at]), " ".join(tokens[at + 1 :])
            return _avoided(reader, left) | _avoided(reader, right)
    reading = reader.read(text)
    if len(reading.mentions) == 1 and reading.needs and not reading.unread:
        return _food_meaning(table, reading.mentions[0].food)
    if diet_named(table, text):
        raise InputError(f"{text!r} is a diet, not something to avoid. Give it as the diet.")
    labels = {words: entry[0] for words, entry in known.items()}
    near = (*spelt_like(bare, labels, 2), *table.near(bare))
    raise InputError(
        f"Cannot avoid {text[:60]!r}: it is not a known allergen, food or family.{_offer(near)} "
        "Name one thing an entry."
    )


def _food_meaning(table: FoodTable, food: int) -> dict[str, Sequence[str]]:
    """A food by itself, or its allergen when it is one: "groundnuts" means peanuts in any form."""
    for source in (food, *table.rows[food].made_from):
        words = lex.phrase_key(table.language, table.names[source])
        if entry := table.lexicon.lists["avoid"].get(words):
            return {entry[0]: entry[1:]}
    return {table.names[food]: [table.names[food]]}


def _offer(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))[:3]
    return f" Did you mean {' or '.join(map(repr, distinct))}?" if distinct else ""


def _restriction(
    table: FoodTable, labels: tuple[str, ...], facts: int, foods: tuple[int, ...]
) -> Restriction:
    sure, doubt = _made_with(table, foods) if foods else ({}, {})
    fact_marks = [len(table) + place for place in places(facts)]
    doubt_marks = {*sure, *doubt, *fact_marks}
    allows = np.ones(len(table), dtype=bool)
    if labels:
        learned = [food for food, row in enumerate(table.rows) if row.learned]
        doubt_marks |= {*learned, mark_count(table) - 1}
        allows[:] = [not (row.sure | row.maybe) & facts for row in table.rows]
        allows[[*sure, *doubt, *learned]] = False
    allows.flags.writeable = False
    sure_marks = (*sorted(sure), *fact_marks)
    return Restriction(
        labels, facts, foods, sure_marks, tuple(sorted(doubt_marks)), allows, doubt | sure
    )


def _made_with(table: FoodTable, avoided: tuple[int, ...]) -> tuple[dict[int, int], dict[int, int]]:
    """The foods that hold an avoided food, and those that may, each with that avoided food."""
    surely_in: dict[int, list[int]] = {}
    maybe_in: dict[int, list[int]] = {}
    for food, row in enumerate(table.rows):
        for part in row.made_with:
            surely_in.setdefault(part, []).append(food)
        for part in (*row.made_with, *row.maybe_with):
            maybe_in.setdefault(part, []).append(food)

    sure = {kind: food for food in avoided for kind in (food, *table.descendants(food))}
    _spread(sure, surely_in)
    doubt = dict(sure)
    for food, cause in sure.items():
        if not table.groups[food]:  # a kind of pesto is likely to hold what pesto does
            doubt |= {kind: cause for kind in table.descendants(food) if kind not in doubt}
    for food in avoided:  # "mushrooms" may be shiitake, and a lemon may be used for its zest
        broader = (*table.ancestors(food), *table.rows[food].made_from)
        doubt |= {kind: food for kind in broader if kind not in doubt}
        doubt |= {vague: food for vague in _unspecific(table, food) if vague not in doubt}
    _spread(doubt, maybe_in)
    return sure, doubt


def _spread(causes: dict[int, int], used_in: dict[int, list[int]]) -> None:
    waiting = list(causes)
    while waiting:
        part = waiting.pop()
        for food in used_in.get(part, ()):
            if food not in causes:
                causes[food] = causes[part]
                waiting.append(food)


def _unspecific(table: FoodTable, food: int) -> list[int]:
    """Foods that hold some meat, say, without saying which, when `food` is a meat."""
    row = table.rows[food]
    family = row.sure & _FAMILIES
    if row.made_with or len(facts_of(family)) != 1:
        return []
    root = (food, *table.ancestors(food))[-1]
    members = {root, *table.descendants(root)}
    return [
        other
        for other, candidate in enumerate(table.rows)
        if other not in members
        and (
            candidate.maybe & family
            or (
                candidate.sure & family
                and not any(table.rows[part].sure & family for part in candidate.made_with)
            )
        )
    ]
