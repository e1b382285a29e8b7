"""What a text may mean beyond its main reading. Only the check looks at this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from recipebowl.foods import lexicon as lex
from recipebowl.foods.facts import FACTS, facts_of, mask_of
from recipebowl.foods.phrases import Named, Part, foods_named
from recipebowl.foods.table import FoodTable

Quote = Callable[[Part, int, int], str]
"""Gives the text behind a part's keys, from the first up to the one after the last."""


@dataclass(frozen=True, slots=True)
class Further:
    """A food that `words`, as written, can also mean or may hold.

    `main` is the food that the words are first read as, if any. A `reading` is another meaning of
    the name, and is `sure` if it is as likely as the first. `lifted` is the mask of facts that a
    word such as "vegan" takes away, and `adds` of those that the words may bring by themselves.
    """

    food: int
    words: str
    main: int | None = None
    reading: bool = False
    sure: bool = False
    lifted: int = 0
    adds: int = 0


def settle_names(table: FoodTable, tokens: list[str], parts: list[Part]) -> None:
    """Read the names that their keys do not settle: "mince" by itself, and plural "peppers"."""
    lists = table.lexicon.lists
    first = parts[0].phrases[0]
    if first.matches and not first.head:
        code, _, _, words = first.matches[-1]
        if code == lex.DESCRIPTOR and (
            main := foods_named(table, lists["readings"].get(words, ()))
        ):
            first.name(-1, main[0][0])
    for part in parts:
        for named in (named for phrase in part.phrases for named in phrase.foods):
            last = named.end - 1
            if (
                named.words in lists["plurals"]
                and tokens[part.places[last]].lower() != part.keys[last]
            ):
                named.food = table.ids.get(lists["plurals"][named.words][0], named.food)


def readings_of(table: FoodTable, named: Named, words: str) -> list[Further]:
    """The other meanings of a name: "lady fingers" are okra, but sponge fingers too."""
    return [
        Further(food, words, named.food, True, sure and named.sure, named.lifted)
        for food, sure in foods_named(table, table.lexicon.lists["readings"].get(named.words, ()))
        if food != named.food
    ]


def other_readings(table: FoodTable, parts: list[Part], quote: Quote) -> Iterator[Further]:
    """The other meanings of each name in a line, unless the line says which is meant."""
    readings = table.lexicon.lists["readings"]
    for part in parts:
        for phrase in part.phrases:
            for named in phrase.foods:
                if named.words in readings:
                    others = readings_of(table, named, quote(part, named.start, named.end))
                    yield from _settled(table, named, others, list(_glosses(part, parts)))


def _settled(
    table: FoodTable, named: Named, others: list[Further], glosses: list[Named]
) -> list[Further]:
    """The other meanings that are left once the glosses have chosen: "lady fingers (okra)"."""
    for gloss in glosses:
        if gloss.words in table.lexicon.lists["readings"]:
            continue
        kinds = (gloss.food, *table.ancestors(gloss.food))
        if named.food in kinds:
            return []
        for other in others:
            if other.sure and other.food in kinds and _is_apart(table, named, other.food):
                named.food = other.food
                return []
    return others


def _is_apart(table: FoodTable, named: Named, food: int) -> bool:
    """Whether a meaning is another thing altogether, unlike the beef in "steak pie (beef)"."""
    row = table.rows[food]
    return not (row.sure or row.name in named.words or row.aisle == table.rows[named.food].aisle)


def _glosses(part: Part, parts: list[Part]) -> Iterator[Named]:
    """The names that explain a part: a bracket's for the main text, and the reverse."""
    main = parts[0]
    if sum(bool(phrase.head) for phrase in main.phrases) != 1:
        return
    if part is main:
        yield from (head for bracket in parts[1:] if (head := _only_a_name(bracket)))
    elif _only_a_name(part):
        yield from (phrase.head for phrase in main.phrases if phrase.head)


def _only_a_name(bracket: Part) -> Named | None:
    """The food in "(okra)" or "(bhindi/okra)", but not in "(or okra)" or "(not okra)"."""
    names = all(
        phrase.joint in ("", "/") and [found[0] >= 0 for found in phrase.matches] == [True]
        for phrase in bracket.phrases
    )
    return bracket.phrases[-1].head if names else None


def claim_in_name(table: FoodTable, named: Named) -> tuple[int, int]:
    """What is lifted from a food and brought to it, by the words inside its name too."""
    claim = (named.lifted, named.brings)
    for words in lifts_in(table, named.words):
        claim = lex.both_claims(claim, table.lexicon.lifts[words])
    return claim


def stand_ins(table: FoodTable, food: int, lifted: int, words: str) -> list[Further]:
    """The foods that may replace what is lifted from a food: corn, in gluten-free pasta."""
    row, sets = table.rows[food], table.lexicon.lists["stand ins"]
    names = (
        name
        for fact in facts_of(lifted & (row.sure | row.maybe))
        for name in sets.get(fact.replace("-", " "), ())
    )
    # The word that lifts says which facts may come, so these bring only themselves.
    return [
        Further(other, words, food, lifted=mask_of(FACTS))
        for other, _ in foods_named(table, list(dict.fromkeys(names)))
    ]


def lifts_in(table: FoodTable, words: str) -> list[str]:
    """The entries such as "gluten free" inside a name's look-up key."""
    padded = f" {words} "
    return [lift for lift in table.lexicon.lifts if lift in words and f" {lift} " in padded]
