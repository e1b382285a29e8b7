"""Foods named in titles, headings, steps and notes."""

from dataclasses import replace

from recipebowl.foods import lexicon as lex
from recipebowl.foods.matching import Match, match
from recipebowl.foods.phrases import Named, extends, implied, is_host
from recipebowl.foods.table import FoodTable

# In prose a full stop or a dash parts two foods, but these marks still join the words of a name.
_JOINING = frozenset(["", *"-‐‑®™'’"])
_ENDS = frozenset(",.;:!?()")
_NO_CLAIM = (0, 0)


def named_in_prose(table: FoodTable, tokens: list[str]) -> list[Named]:
    """The foods that these tokens name, with `start` and `end` counted in tokens."""
    return read_prose(table, tokens)[0]


def read_prose(table: FoodTable, tokens: list[str]) -> tuple[list[Named], list[str]]:
    """The foods that these tokens name, and the look-up keys of the brands."""
    lexicon = table.lexicon
    keys = list(map(table.language.key, tokens))
    places: range | list[int] = range(len(keys))
    if not _JOINING.isdisjoint(keys):
        places = [at for at in places if keys[at] not in _JOINING]
        keys = [keys[at] for at in places]
    found: list[Named] = []
    brands: list[str] = []
    claim, seen = _NO_CLAIM, 0
    for entry in match(lexicon, keys, prose=True):
        code, start, end, words = entry
        if claim[0] and any(_parts_phrases(table, key) for key in keys[seen:start]):
            claim = _NO_CLAIM
        seen = start
        if code >= 0:
            plural = tokens[places[end - 1]].casefold() != keys[end - 1]
            if not _is_verb(table, keys, start, words, plural):
                _add_food(table, keys, found, entry, claim)
        elif words in lexicon.lists["brands"]:
            # "At a steady pace" names no salsa, nor "Nestle the fish in" chocolate.
            if tokens[places[start]][0].isupper() and words not in lexicon.lists["usually verbs"]:
                brands.append(words)
        else:
            claim = _apply_word(table, keys, found, entry, claim)
    for named in found:
        named.start, named.end = places[named.start], places[named.end - 1] + 1
    return found, brands


def _add_food(
    table: FoodTable, keys: list[str], found: list[Named], entry: Match, claim: tuple[int, int]
) -> None:
    code, start, end, words = entry
    last = found[-1] if found and found[-1].end >= start else None
    if last and (
        (words in table.lexicon.lists["parts"] and is_host(table, words, last.food))
        or extends(table, keys, found, last, entry)
    ):
        last.end = end
    else:
        found.append(Named(code, start, end, words, *claim))


def _apply_word(
    table: FoodTable, keys: list[str], found: list[Named], entry: Match, claim: tuple[int, int]
) -> tuple[int, int]:
    """Do what a word that is no food does. Gives what is lifted and brought after it."""
    lexicon = table.lexicon
    code, start, _, words = entry
    if code == lex.LIFT and not (start and lexicon.index.get(keys[start - 1]) == lex.NEGATION):
        return lex.both_claims(claim, lexicon.lifts[words])
    if code == lex.FREE and found and found[-1].end == start:
        found.pop()
    elif code == lex.IMPLIED and words not in lexicon.lists["usually verbs"]:
        found += (replace(food, lifted=claim[0], brings=claim[1]) for food in implied(table, entry))
    return claim


def _parts_phrases(table: FoodTable, key: str) -> bool:
    return key in _ENDS or table.lexicon.index.get(key, 0) <= lex.COMMA


def _is_verb(table: FoodTable, keys: list[str], at: int, word: str, plural: bool) -> bool:
    lists = table.lexicon.lists
    if plural or (word not in lists["verbs"] and word not in lists["usually verbs"]):
        return False
    if at and keys[at - 1] in lists["before nouns"]:
        return False
    if word in lists["usually verbs"]:
        return True
    after = keys[at + 1] if at + 1 < len(keys) else "."
    is_food = table.lexicon.food
    if at and is_food(keys[at - 1]) is not None:
        return False
    if (
        at > 1
        and table.lexicon.index.get(keys[at - 1]) == lex.AND
        and is_food(keys[at - 2]) is not None
    ):
        return after == lists["verbs"][word][0]  # "milk and cream together" names two foods
    return after in lists["verbs"][word] or (
        (not at or keys[at - 1] in _ENDS) and (after[0].isdigit() or is_food(after) is not None)
    )
