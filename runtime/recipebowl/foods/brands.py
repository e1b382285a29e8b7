"""Brands: one stands for what its maker sells, unless the line names such a food."""

from collections.abc import Iterable, Iterator

from recipebowl.foods import lexicon as lex
from recipebowl.foods.facts import ANIMAL
from recipebowl.foods.further import Further, Quote, claim_in_name
from recipebowl.foods.matching import Match, match
from recipebowl.foods.phrases import Named, Part, Phrase, foods_named
from recipebowl.foods.table import FoodTable


def read_brands(table: FoodTable, parts: list[Part], quote: Quote) -> Iterator[Further]:
    """Make a brand in a food's place that food, and give what any other brand may bring."""
    brands = table.lexicon.lists["brands"]
    for part in parts:
        for phrase in part.phrases:
            for at, (_, start, end, words) in _brands_in(table, part, phrase):
                sold, brand = foods_named(table, brands[words]), quote(part, start, end)
                if brand.split()[-1].islower():  # "three crabs" may be no fish sauce
                    literal = (table.lexicon.food(word) for word in words.split())
                    yield from (Further(food, brand) for food in literal if food is not None)
                if phrase.head:
                    yield from _beside(table, sold, phrase.head, brand)
                elif not _stands_alone(table, sold, parts, phrase, at):
                    yield from _remarked(table, sold, parts, brand)
                elif at + 1 < len(phrase.matches):  # "Cadbury Picnic" may be any of its foods
                    yield from (Further(food, f"food from {brand}") for food, _ in sold[1:])


def _brands_in(table: FoodTable, part: Part, phrase: Phrase) -> Iterator[tuple[int, Match]]:
    """Each brand, after its place among the matches. One may split a name: "can Heinz tomato"."""
    brands = table.lexicon.lists["brands"]
    for at, found in enumerate(phrase.matches):
        code, start, end, words = found
        if code == lex.DESCRIPTOR and words in brands:
            yield at, found
        elif code >= 0 and phrase.head and end - start > words.count(" ") + 1:
            inside = start + 1
            for _, first, last, skipped in match(table.lexicon, part.keys[inside : end - 1]):
                if skipped in brands:
                    yield at, (lex.DESCRIPTOR, inside + first, inside + last, skipped)


def is_sold(table: FoodTable, sold: list[tuple[int, bool]], foods: Iterable[int]) -> bool:
    """Whether any of the foods is of a kind that a maker sells."""
    kinds = {kind for food in foods for kind in (food, *table.ancestors(food))}
    return any(food in kinds for food, _ in sold)


def _beside(
    table: FoodTable, sold: list[tuple[int, bool]], head: Named, brand: str
) -> list[Further]:
    """Nothing for "Cadbury chocolate", but chocolate for "Cadbury Mini Eggs"."""
    if is_sold(table, sold, [head.food]):
        # A maker of both plain and breaded shrimp may mean either by "shrimp".
        kinds = (
            {head.food, *table.ancestors(head.food)}
            if table.rows[head.food].sure & ANIMAL
            else set()
        )
        sold = [each for each in sold if not kinds.isdisjoint(table.rows[each[0]].made_with)]
    lifted, _ = claim_in_name(table, head)
    return [Further(food, f"food from {brand}", head.food, lifted=lifted) for food, _ in sold]


def _remarked(
    table: FoodTable, sold: list[tuple[int, bool]], parts: list[Part], brand: str
) -> list[Further]:
    """Read "ketchup, such as Heinz" as "Heinz ketchup"."""
    heads = _heads(parts)
    if is_sold(table, sold, (head.food for head in heads)):
        return []
    return _beside(table, sold, heads[0], brand)


def _stands_alone(
    table: FoodTable, sold: list[tuple[int, bool]], parts: list[Part], phrase: Phrase, at: int
) -> bool:
    """Settle a brand that has a food's place, as in "50 g Lurpak". False if it is a remark."""
    heads = _heads(parts)
    if heads and not _is_offered(table, parts, phrase):
        listed = phrase in parts[0].phrases and phrase.joiner == lex.COMMA
        if not listed or is_sold(table, sold, (head.food for head in heads)):
            return False
    if is_sold(table, sold[:1], (head.food for head in heads if not head.lifted)):
        return False  # "Kerrygold or Lurpak butter"
    if sold and sold[0][1]:
        phrase.name(at, sold[0][0])
    else:
        phrase.mark(at, lex.UNKNOWN)
    return True


def _is_offered(table: FoodTable, parts: list[Part], phrase: Phrase) -> bool:
    """Whether a phrase opens the line, or follows a food with "and", "or" or "with"."""
    phrases = [each for part in parts for each in part.phrases if each.matches]
    place = phrases.index(phrase)
    if not place:
        return True
    joined = phrase.joiner in (lex.AND, lex.OR) or phrase.opener in table.lexicon.lists["with"]
    return joined and phrases[place - 1].head is not None


def _heads(parts: list[Part]) -> list[Named]:
    return [phrase.head for part in parts for phrase in part.phrases if phrase.head]
