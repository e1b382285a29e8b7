"""Strange words whose place in a line shows what they can be: "2 Kanzi apples", "zorb (cumin)".

Such a word stays unread. But the check doubts only the foods that it may stand for, and not all.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Part, Phrase, foods_named, is_kind
from recipebowl.foods.remarks import is_adjective
from recipebowl.foods.slips import Slips
from recipebowl.foods.table import FoodTable

_AMOUNT = (lex.NUMBER, lex.MEASURE)
_PLAIN = (*_AMOUNT, lex.DESCRIPTOR, lex.PREPARATION, lex.OPTIONAL, lex.UNKNOWN)
_QUOTES = frozenset("'\"‘“")
_LONGEST_NAME = 4
# A word in the names of more foods than this, such as "pudding", says too much to be a variety.
_MOST_NAMESAKES = 12

_Foods = list[int] | None
"""The foods that some words may stand for, or None if they may stand for any."""


@dataclass(frozen=True, slots=True)
class _Place:
    """A phrase with strange words, which are `matches` at `strange` and were written as `words`."""

    part: Part
    phrase: Phrase
    strange: list[int]
    words: list[str]
    quoted: bool
    earlier: list[Phrase]
    parts: list[Part]
    said: set[str]
    """Every entry and key in the line."""

    @property
    def is_bare(self) -> bool:
        """Whether the phrase has nothing but its strange words, an amount and descriptors."""
        return all(found[0] in _PLAIN for found in self.phrase.matches)

    @property
    def food_before(self) -> Named | None:
        """The nearest food before the phrase."""
        return next((phrase.head for phrase in reversed(self.earlier) if phrase.head), None)


class StrangeWords:
    """Works out what a line's unknown words may stand for."""

    def __init__(self, table: FoodTable) -> None:
        self.table, self.lists, self.slips = table, table.lexicon.lists, Slips(table)
        self._sorts = lru_cache(maxsize=1 << 10)(self._find_sorts)

    def foods(self, tokens: list[str], parts: list[Part]) -> Iterator[tuple[str, _Foods]]:
        """Each phrase's unknown words, as written, and the foods that they may stand for."""
        phrases = [(part, phrase) for part in parts for phrase in part.phrases]
        phrases = [(part, phrase) for part, phrase in phrases if phrase.matches or phrase.joint]
        said = {found[3] for _, phrase in phrases for found in phrase.matches}
        said.update(*(part.keys for part in parts))
        for at, (part, phrase) in enumerate(phrases):
            strange = [i for i, found in enumerate(phrase.matches) if found[0] == lex.UNKNOWN]
            if strange:
                places = [part.places[phrase.matches[i][1]] for i in strange]
                words = [tokens[place] for place in places]
                quoted = tokens[places[0] - 1] in _QUOTES and words[0].islower()
                earlier = [each for _, each in phrases[:at]]
                place = _Place(part, phrase, strange, words, quoted, earlier, parts, said)
                yield " ".join(words), self._stand_for(place)

    def _stand_for(self, place: _Place) -> _Foods:
        keys = [place.phrase.matches[at][3] for at in place.strange]
        if len(keys) > _LONGEST_NAME or not all(map(self._may_be_a_name, keys)):
            return None
        names = (self._variety, self._other_name, self._example, self._glossed)
        answers = (rule(place) for rule in (self._no_food, *names))
        foods = next((answer for answer in answers if answer is not None), None)
        if foods is None or (namesakes := self._namesakes(keys)) is None:
            return None
        return list(dict.fromkeys((*foods, *namesakes)))

    def _namesakes(self, keys: list[str]) -> _Foods:
        """The foods in whose names these words are, or nearly are, and those that show in them."""
        near = (word for key in keys for word in (key, *self.slips.near(key)))
        found = [self.table.lexicon.known_by.get(word, []) for word in near]
        found += ([food for name, food in self._telling if name in f" {key}"] for key in keys)
        if any(len(foods) > _MOST_NAMESAKES for foods in found):
            return None
        return [food for foods in found for food in foods]

    def _may_be_a_name(self, key: str) -> bool:
        """False of a word that is known to leave a food unsaid, or that tells of a dish."""
        lists = self.lists
        listed = (self.table.lexicon.index, lists["vague"], lists["shapes"], lists["dish words"])
        if any(key in each for each in (*listed, lists["dishes"])):
            return False
        treated = any(key.endswith(ending) for ending in lists["treated"])  # "frosted", "glacéed"
        return key.replace("'", "").isalpha() and not treated

    def _no_food(self, place: _Place) -> _Foods:
        """Read "a revolving cake tin", "beans (not zorb)" and "oil, for the zorb"."""
        phrase, matches = place.phrase, place.phrase.matches
        if not phrase.foods and matches[-1][3] in self.lists["tools"]:
            return []
        if not (place.food_before and self.lists["offers"].keys().isdisjoint(place.said)):
            return None
        codes = [found[0] for found in matches]
        purpose = phrase.opener in self.lists["for"] and place.is_bare and lex.NUMBER not in codes
        return [] if purpose or codes == [lex.NEGATION, lex.UNKNOWN] else None

    def _variety(self, place: _Place) -> _Foods:
        """Read "Kanzi apples" and "Zorbo vinegar", but not "Zorbo apples", which may be a dish."""
        phrase, head = place.phrase, place.phrase.head
        if not head or phrase.misread or phrase.matches[place.strange[-1]][1] > head.start:
            return None
        if any(found[0] >= 0 for found in phrase.matches[: place.strange[-1]]):
            return None
        if all(word.islower() and is_adjective(self.table.language, word) for word in place.words):
            return self._sorts(head.food, head.words)
        return self._as_sort(place, head)

    def _other_name(self, place: _Place) -> _Foods:
        """Read a bracket that names the line's food again: "fenugreek seeds (methi zorb)"."""
        table, phrase, main = self.table, place.phrase, place.parts[0].phrases[0].head
        if not (main and phrase.head) or place.part is place.parts[0] or phrase.joint:
            return None
        if len(place.part.phrases) > 1 or not self._is_among(main.food, "never a dish"):
            return None
        same = phrase.head.food in table.variants(main.food)
        return self._sorts(main.food, main.words) if same else None

    def _as_sort(self, place: _Place, head: Named) -> _Foods:
        """The sorts of a food, if a strange word beside it can only say which sort."""
        if self._is_among(head.food, "family"):
            return self._sorts(head.food, head.words)
        keys = [place.phrase.matches[at][3] for at in place.strange]
        known = self._is_cultivar(" ".join(keys), head) or all(
            self._is_cultivar(key, head) for key in keys
        )
        return self._sorts(head.food, "") if known else None

    def _is_cultivar(self, key: str, head: Named) -> bool:
        return is_kind(self.table, head.food, self.lists["cultivars"].get(key, ()))

    def _example(self, place: _Place) -> _Foods:
        """Read "cheese, such as Zorbo", "cheese (I use Zorbo)" and "cumin (zorb)"."""
        phrase, lists = place.phrase, self.lists
        if not place.is_bare or self._is_followed(place):
            return None
        # The examples may be a list: "such as Gala, Zorbo or Fuji".
        named = all(word[0].isupper() for word in place.words)
        opening = _list_start(place) if named or place.part is not place.parts[0] else phrase
        since = place.earlier[: place.earlier.index(opening)] if opening is not phrase else None
        food = _food_ending(self.table, since or place.earlier)
        if food is None:
            return None
        before = [found[3] for found in opening.matches]
        # "I use Zorbo" names a sort of cheese, but may name something else in place of rice.
        cues = (*lists["own"], *(lists["offers"] if self._is_among(food.food, "family") else ()))
        own = named and (opening.opener in lists["from"] or any(cue in before for cue in cues))
        liked = opening.joiner == lex.EXAMPLE and (named or "i" not in place.said)
        if liked or own or not lists["called"].keys().isdisjoint(before):
            return self._sorts(food.food, food.words)
        return self._translation(place, opening, food)

    def _translation(self, place: _Place, opening: Phrase, food: Named) -> _Foods:
        """Read a bracket that only gives the food's name in another language, or its sort."""
        only = all(found[0] == lex.UNKNOWN for found in place.phrase.matches)
        if not only or place.part is place.parts[0] or opening is not place.part.phrases[0]:
            return None
        if opening.joint or any(each.head for each in place.part.phrases if each.joint != "/"):
            return None
        measured = any(found[0] in _AMOUNT for found in place.earlier[0].matches)
        raw = self._is_among(food.food, "whole food") and self._is_raw(place)
        if raw or ((place.quoted or measured) and self._is_among(food.food, "never a dish")):
            return self._sorts(food.food, food.words)
        return self._as_sort(place, food)

    def _glossed(self, place: _Place) -> _Foods:
        """Read "zorb (cumin)" and "zorb / cumin", but not "2 zorbs (strawberry)"."""
        if place.part is not place.parts[0] or place.food_before or not place.is_bare:
            return None
        gloss = _gloss(place)
        head = gloss.head if gloss and not gloss.misread else None
        if not (gloss and head) or not self.lists["packs"].keys().isdisjoint(place.said):
            return None
        raw = self._is_among(head.food, "whole food") and self._is_raw(place)
        called = not self.lists["called"].keys().isdisjoint(place.said)
        # A flavour is a bare word, and a definition says more: "Hungarian sausage".
        styled = any(found[3].split()[0] in self.lists["styles"] for found in gloss.matches)
        if called or (styled and self._is_among(head.food, "defining")):
            return self._sorts(head.food, head.words)
        # What is counted may be a cake or a fritter that is made of the food.
        if raw or (self._is_among(head.food, "no flavour") and not _is_counted(place.parts[0])):
            return self._sorts(head.food, "")
        return None

    def _is_followed(self, place: _Place) -> bool:
        """Whether the words go on to say where the thing goes: "I like Zorbo on top"."""
        after = place.part.phrases[place.part.phrases.index(place.phrase) + 1 :]
        joins = (self.lists["in"], self.lists["with"])
        return any(phrase.opener in words for phrase in after[:1] for words in joins)

    def _is_raw(self, place: _Place) -> bool:
        return not self.lists["raw"].keys().isdisjoint(place.said)

    def _is_among(self, food: int, kinds: str) -> bool:
        return is_kind(self.table, food, self.lists["kinds"].get(kinds, ()))

    def _find_sorts(self, food: int, words: str) -> list[int]:
        """A food's kinds, the foods that go by its name, and what [sorts] adds."""
        table = self.table
        found = [food, *table.descendants(food)]
        alike = table.lexicon.known_by.get(words.rpartition(" ")[2], ())
        found += (other for other in alike if table.names[other].endswith(f" {words}"))
        kinds = (table.names[kind] for kind in (food, *table.ancestors(food)))
        for key in (f"any {words}", *(lex.phrase_key(table.language, kind) for kind in kinds)):
            found += (other for other, _ in foods_named(table, self.lists["sorts"].get(key, ())))
        return found

    @cached_property
    def _telling(self) -> list[tuple[str, int]]:
        """The one-word foods with an allergen or the like, which may show in a name: "Nutzo"."""
        rows = enumerate(self.table.rows)
        names = ((row.name, food) for food, row in rows if row.sure and " " not in row.name)
        # A very short name counts only at the start: there is no ham in Nottingham.
        return [(name if len(name) > 3 else f" {name}", food) for name, food in names]


def _gloss(place: _Place) -> Phrase | None:
    """The phrase after a slash that follows the words, or else the one that opens a bracket."""
    main = place.parts[0].phrases
    after = main[main.index(place.phrase) + 1 :]
    if after and after[0].joint == "/":
        return after[0]
    start = place.part.places[place.phrase.matches[place.strange[-1]][1]]
    return next((p.phrases[0] for p in place.parts[1:] if p.places and p.places[0] > start), None)


def _is_counted(main: Part) -> bool:
    codes = [found[0] for found in main.phrases[0].matches]
    return lex.NUMBER in codes and lex.MEASURE not in codes


def _list_start(place: _Place) -> Phrase:
    """The phrase that opens the list of which this one is an item."""
    phrases = place.part.phrases
    at = phrases.index(place.phrase)
    while at and phrases[at].joiner in (lex.OR, lex.COMMA, lex.COLON) and phrases[at - 1].matches:
        at -= 1
    return phrases[at] if at or place.part is not place.parts[0] else place.phrase


def _food_ending(table: FoodTable, phrases: list[Phrase]) -> Named | None:
    """The food that these phrases end on, unless they go on to "something" or the like."""
    for phrase in reversed(phrases):
        if phrase.head:
            return phrase.head
        vague = any(found[3] in table.lexicon.lists["vague"] for found in phrase.matches)
        if vague or (phrase.matches and phrase.joiner != lex.COMMA):
            break
    return None
